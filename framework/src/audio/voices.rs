//! What is playing, in game time.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use kira::command::{CommandWriter, command_writer_and_reader};

use super::mix::{Mix, Mixer};
use super::player::{Controls, Player};
use super::sound::Content;
use super::{Bus, BusEffects, Playback, Sound};

const DEFAULT_LIMIT: usize = 32;
/// Of the sounds that were played last, so many stay loaded: 16 MiB.
const KEPT_SAMPLES: usize = 1 << 22;
const KEPT_SOUNDS: usize = 256;

/// Identifies one playing of a sound, so that [`Audio`](crate::Audio) can change or stop it. Once the sound has
/// ended, the voice refers to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Voice(u64);

#[derive(Default)]
pub(super) struct Voices {
    /// Oldest first.
    playing: Vec<Playing>,
    last_id: u64,
    pub limit: usize,
    pub music: Option<Voice>,
    volumes: BTreeMap<Bus, f32>,
    pub bus_effects: BTreeMap<Bus, BusEffects>,
    /// Made for the first sound, so that a silent game opens no device.
    mixer: Option<Mixer>,
    is_paused: bool,
    recent: VecDeque<Sound>,
}

pub(super) struct Playing {
    id: Voice,
    pub playback: Playback,
    /// At the sound's own pitch.
    seconds_left: f32,
    /// A voice starts at the end of its frame, unless it is gone by then.
    player: Option<CommandWriter<Controls>>,
}

impl Playing {
    fn is_stopping(&self) -> bool {
        self.playback.controls.is_stopping
    }
}

impl Voices {
    pub fn new() -> Self {
        Self { limit: DEFAULT_LIMIT, ..Self::default() }
    }

    pub fn mix(&self) -> Option<Arc<Mix>> {
        self.mixer.as_ref().map(|mixer| Arc::clone(&mixer.mix))
    }

    pub fn get(&mut self, voice: Voice) -> Option<&mut Playing> {
        self.playing.iter_mut().find(|playing| playing.id == voice && !playing.is_stopping())
    }

    /// Those that count against the limit.
    pub fn effects(&mut self) -> impl Iterator<Item = &mut Playing> {
        let music = self.music;
        self.playing.iter_mut().filter(move |voice| {
            !voice.is_stopping() && !voice.playback.controls.is_paused && Some(voice.id) != music
        })
    }

    /// Ends the oldest that do not loop until there is room for one more, and returns whether there is.
    pub fn make_room(&mut self) -> bool {
        let excess = (self.effects().count() + 1).saturating_sub(self.limit);
        let one_shots = self.effects().filter(|voice| !voice.playback.is_looping);
        let ended = one_shots.take(excess).map(|voice| voice.playback.controls.stop(0.0)).count();
        self.playing.retain(|voice| voice.player.is_some() || !voice.is_stopping());
        ended == excess
    }

    /// One that has ended already.
    pub fn unused_id(&mut self) -> Voice {
        self.last_id += 1;
        Voice(self.last_id)
    }

    pub fn add(&mut self, playback: Playback) -> Voice {
        self.keep(&playback.sound);
        let seconds_left =
            if playback.is_looping { f32::INFINITY } else { playback.sound.seconds() };
        let id = self.unused_id();
        self.playing.push(Playing { id, playback, seconds_left, player: None });
        id
    }

    /// Or else a sound that is played by its id would be decoded each time.
    fn keep(&mut self, sound: &Sound) {
        let size = |kept: &Sound| match &kept.data().content {
            Content::Samples(samples) => samples.len(),
            Content::File(bytes) => bytes.len() / size_of::<f32>(),
        };
        self.recent.retain(|kept| !Arc::ptr_eq(kept.data(), sound.data()));
        self.recent.push_front(sound.clone());
        let mut total = 0;
        let fitting = self.recent.iter().take(KEPT_SOUNDS).take_while(|kept| {
            total += size(kept);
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
        self.playing.retain_mut(|voice| {
            let Controls { pitch, is_paused, is_stopping, .. } = voice.playback.controls;
            if voice.player.is_some() && !is_paused {
                voice.seconds_left -= dt * pitch;
            }
            voice.seconds_left > 0.0 || is_stopping
        });
    }

    /// Tells the mixer how each voice is to play. With no speaker there is no mixer, and voices only keep time.
    pub fn flush(&mut self, has_speaker: bool) {
        let mut playing = std::mem::take(&mut self.playing);
        playing.retain_mut(|Playing { playback, player, .. }| {
            match player {
                Some(player) => player.write(playback.controls),
                None if playback.controls.is_stopping => {}
                None if has_speaker => *player = Some(self.start(playback)),
                None => *player = Some(command_writer_and_reader().0),
            }
            !playback.controls.is_stopping
        });
        self.playing = playing;
        let is_heard = |bus| {
            let mut heard = self.playing.iter().filter(|voice| !voice.playback.controls.is_paused);
            heard.any(|voice| voice.playback.bus.unwrap_or(Bus::EFFECTS) == bus)
        };
        for (bus, chain) in self.mixer.iter_mut().flat_map(|mixer| &mut mixer.chains) {
            if let Some(&effects) = self.bus_effects.get(bus) {
                chain.follow(effects, effects.ducking.is_some_and(|(other, _)| is_heard(other)));
            }
        }
    }

    fn start(&mut self, playback: &Playback) -> CommandWriter<Controls> {
        let (player, writer, stream) = Player::new(playback);
        let bus = playback.bus.unwrap_or(Bus::EFFECTS);
        let [own, master] = [bus, Bus::MASTER]
            .map(|bus| (self.volume(bus), self.bus_effects.get(&bus).copied().unwrap_or_default()));
        let mixer = self.mixer.get_or_insert_with(|| Mixer::new(master));
        mixer.mix.set_paused(self.is_paused);
        mixer.play(player, stream, bus, own);
        writer
    }
}
