//! What is playing, in game time.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use kira::command::{CommandWriter, command_writer_and_reader};

use super::mix::{Mix, Mixer};
use super::player::{Controls, Player};
use super::sound::Content;
use super::{Bus, Playback, Sound};

const DEFAULT_LIMIT: usize = 32;
/// Of the sounds that were played last, so many stay loaded: 16 MiB.
const KEPT_SAMPLES: usize = 1 << 22;
const KEPT_SOUNDS: usize = 256;

/// Names one playing of a sound, for [`Audio`](crate::Audio) to change or stop. Once that has ended, it
/// names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Voice(u64);

pub(super) struct Voices {
    /// Oldest first.
    playing: Vec<Playing>,
    last_id: u64,
    pub limit: usize,
    pub music: Option<Voice>,
    volumes: BTreeMap<Bus, f32>,
    /// Made for the first sound, so that a silent game opens no device.
    mixer: Option<Mixer>,
    is_paused: bool,
    recent: VecDeque<Sound>,
}

pub(super) struct Playing {
    id: Voice,
    pub playback: Playback,
    pub controls: Controls,
    /// At the sound's own pitch.
    seconds_left: f32,
    /// With what it was last told. A voice starts at the end of its frame, unless it is gone by then.
    player: Option<(CommandWriter<Controls>, Controls)>,
}

impl Playing {
    pub fn stop(&mut self, fade: f32) {
        (self.controls.is_stopping, self.controls.fade) = (true, fade);
    }
}

impl Voices {
    pub fn new() -> Self {
        Self {
            playing: Vec::new(),
            last_id: 0,
            limit: DEFAULT_LIMIT,
            music: None,
            volumes: BTreeMap::new(),
            mixer: None,
            is_paused: false,
            recent: VecDeque::new(),
        }
    }

    pub fn mix(&self) -> Option<Arc<Mix>> {
        self.mixer.as_ref().map(|it| Arc::clone(&it.mix))
    }

    pub fn get(&mut self, voice: Voice) -> Option<&mut Playing> {
        self.playing.iter_mut().find(|it| it.id == voice && !it.controls.is_stopping)
    }

    /// Those that count against the limit.
    pub fn effects(&mut self) -> impl Iterator<Item = &mut Playing> {
        let music = self.music;
        self.playing.iter_mut().filter(move |it| {
            !it.controls.is_stopping && !it.controls.is_paused && Some(it.id) != music
        })
    }

    /// Ends the oldest that do not loop until there is room for one more, and returns whether there is.
    pub fn make_room(&mut self) -> bool {
        let excess = (self.effects().count() + 1).saturating_sub(self.limit);
        let ended = self
            .effects()
            .filter(|it| !it.playback.is_looping)
            .take(excess)
            .map(|it| it.stop(0.0))
            .count();
        self.playing.retain(|it| it.player.is_some() || !it.controls.is_stopping);
        ended == excess
    }

    /// One that has ended already.
    pub fn unused_id(&mut self) -> Voice {
        self.last_id += 1;
        Voice(self.last_id)
    }

    pub fn add(&mut self, playback: Playback) -> Voice {
        self.keep(&playback.sound);
        let Playback { volume, pan, pitch, fade_in: fade, .. } = playback;
        let controls = Controls { volume, pan, pitch, fade, is_stopping: false, is_paused: false };
        let seconds_left =
            if playback.is_looping { f32::INFINITY } else { playback.sound.seconds() };
        let id = self.unused_id();
        self.playing.push(Playing { id, playback, controls, seconds_left, player: None });
        id
    }

    /// Or else a sound that is played by its id would be decoded each time.
    fn keep(&mut self, sound: &Sound) {
        let size = |it: &Sound| match &it.data().content {
            Content::Samples(samples) => samples.len(),
            Content::File(bytes) => bytes.len() / size_of::<f32>(),
        };
        self.recent.retain(|it| !Arc::ptr_eq(it.data(), sound.data()));
        self.recent.push_front(sound.clone());
        let mut total = 0;
        let fitting = self.recent.iter().take(KEPT_SOUNDS).take_while(|it| {
            total += size(it);
            total <= KEPT_SAMPLES
        });
        self.recent.truncate(fitting.count());
    }

    pub fn volume(&self, bus: Bus) -> f32 {
        self.volumes.get(&bus).copied().unwrap_or(1.0)
    }

    pub fn set_volume(&mut self, bus: Bus, volume: f32) {
        self.volumes.insert(bus, volume);
        self.mixer.iter_mut().for_each(|mixer| mixer.set_volume(bus, volume));
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.mixer.iter().for_each(|mixer| mixer.mix.set_paused(is_paused));
    }

    /// One that ends here is left to play out in the mixer, whose clock is its own.
    pub fn advance(&mut self, dt: f32) {
        self.playing.retain_mut(|it| {
            if it.player.is_some() && !it.controls.is_paused {
                it.seconds_left -= dt * it.controls.pitch;
            }
            it.seconds_left > 0.0 || it.controls.is_stopping
        });
    }

    /// Tells the mixer what has changed. With no speaker there is no mixer, and voices only keep time.
    pub fn flush(&mut self, has_speaker: bool) {
        let mut playing = std::mem::take(&mut self.playing);
        playing.retain_mut(|it| {
            match &mut it.player {
                Some((_, sent)) if *sent == it.controls => {}
                Some((writer, sent)) => {
                    *sent = it.controls;
                    writer.write(*sent);
                }
                None if it.controls.is_stopping => {}
                None if !has_speaker => {
                    it.player = Some((command_writer_and_reader().0, it.controls))
                }
                None => it.player = Some((self.start(it), it.controls)),
            }
            !it.controls.is_stopping
        });
        self.playing = playing;
    }

    fn start(&mut self, voice: &Playing) -> CommandWriter<Controls> {
        let Playback { sound, bus, is_looping, .. } = &voice.playback;
        let (player, writer, stream) = Player::new(sound.data(), *is_looping, voice.controls);
        let bus = bus.unwrap_or(Bus::EFFECTS);
        let (volume, master) = (self.volume(bus), self.volume(Bus::MASTER));
        let mixer = self.mixer.get_or_insert_with(|| Mixer::new(master));
        mixer.mix.set_paused(self.is_paused);
        mixer.play(player, stream, bus, volume);
        writer
    }
}
