use std::cell::{RefCell, RefMut};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::playback::{as_pitch, as_seconds, as_volume};
use super::player::Controls;
use super::voices::{Playing, Voices};
use super::{Bus, BusEffects, Mix, Playback, Voice};
use crate::scene::{Context, Service};

const MAX_VOICES: usize = 256;

/// The stage's service that plays sounds and music, from [`Context::audio`]. It needs the feature
/// `audio`. Clones are handles to the same one.
///
/// What it plays goes on from screen to screen, and stands still while the game is in the background.
/// Changes are heard from the end of the frame. No call waits for a device, and what the calls return
/// follows game time alone.
///
/// ```
/// # use footlight::{Bus, Sound, prelude::*};
/// let theme = Sound::from_fn(1.0, |time| (time * 220.0).fract() - 0.5);
/// let mut game = Harness::new(App::new("Tune", move |cx: &mut Context| {
///     cx.audio().set_bus_volume(Bus::MUSIC, 0.5);
///     cx.audio().play_music(&theme, 0.0);
/// }));
///
/// let heard = game.record_sound(|game| game.advance(3.0));
/// assert_eq!(heard.len(), 3 * 48_000);
/// assert!((heard[48_000][0] + 0.25).abs() < 1e-6);
/// ```
///
/// The mix is clipped to ±1. The sound device is closed while the game is in the background. On Android, the mix
/// runs at the device's own sample rate.
#[derive(Clone)]
#[doc(alias("AudioStreamPlayer", "SoundPool", "MediaPlayer", "Music"))]
pub struct Audio(Rc<RefCell<Voices>>);

/// # Sound
impl Context<'_> {
    /// The stage's [`Audio`], which the first call adds. It needs the feature `audio`.
    pub fn audio(&mut self) -> Audio {
        self.service::<Audio>().cloned().unwrap_or_else(|| {
            let audio = Audio(Rc::new(Voices::new().into()));
            audio.voices().set_paused(self.is_in_background());
            self.add_stage_service(audio.clone());
            audio
        })
    }
}

impl Audio {
    /// Starts a sound. At the [limit](Self::set_voice_limit), that ends the oldest which does not loop;
    /// if all do, the new one is left out.
    ///
    /// This decodes nothing. An id is loaded first, as for any asset, unless a handle to it is alive or
    /// it is among the last 16 MiB that were played.
    #[track_caller]
    pub fn play(&self, playback: impl Into<Playback>) -> Voice {
        let (playback, mut voices) = (playback.into(), self.voices());
        if voices.make_room() { voices.add(playback) } else { voices.unused_id() }
    }

    /// Loops a sound on [`Bus::MUSIC`], in place of the last music, and cross-fades to it over
    /// `fade` seconds. If that sound is the music already, it plays on, at the new volume.
    #[track_caller]
    pub fn play_music(&self, playback: impl Into<Playback>, fade: f32) -> Voice {
        let (mut playback, music) = (playback.into().looping(), self.voices().music);
        let is_same =
            |old: &mut Playing| Arc::ptr_eq(old.playback.sound.data(), playback.sound.data());
        if let Some(music) = music.filter(|voice| self.voices().get(*voice).is_some_and(is_same)) {
            self.set_volume(music, playback.controls.volume);
            return music;
        }
        self.stop_music(fade);
        playback.bus.get_or_insert(Bus::MUSIC);
        playback.controls.fade = playback.controls.fade.max(as_seconds(fade));
        let music = self.voices().add(playback);
        *self.voices().music.insert(music)
    }

    /// Fades the music out over so many seconds.
    pub fn stop_music(&self, fade: f32) {
        let music = self.voices().music.take();
        music.into_iter().for_each(|music| self.stop(music, fade));
    }

    /// Fades a voice out over so many seconds. It counts as ended at once.
    pub fn stop(&self, voice: Voice, fade: f32) {
        self.change(voice, |controls| controls.stop(as_seconds(fade)));
    }

    /// Holds a voice where it is, or lets it go on.
    pub fn set_paused(&self, voice: Voice, is_paused: bool) {
        self.change(voice, |controls| controls.is_paused = is_paused);
    }

    /// Changes what [`Playback::with_volume`] has set.
    pub fn set_volume(&self, voice: Voice, volume: f32) {
        self.change(voice, |controls| controls.volume = as_volume(volume));
    }

    /// Changes what [`Playback::with_pitch`] has set.
    pub fn set_pitch(&self, voice: Voice, pitch: f32) {
        self.change(voice, |controls| controls.pitch = as_pitch(pitch));
    }

    /// Changes what [`Playback::with_pan`] has set.
    pub fn set_pan(&self, voice: Voice, pan: f32) {
        self.change(voice, |controls| controls.pan = if pan.is_nan() { 0.0 } else { pan });
    }

    /// Whether a voice has yet to end. One that is paused has not.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.voices().get(voice).is_some()
    }

    /// What a bus multiplies its voices by, which is 1 at first.
    pub fn bus_volume(&self, bus: Bus) -> f32 {
        self.voices().volume(bus)
    }

    /// Changes a bus's volume, from 0 to 16. Up to 0.001 is silent.
    pub fn set_bus_volume(&self, bus: Bus, volume: f32) {
        self.voices().set_volume(bus, as_volume(volume));
    }

    /// Replaces a bus's filters, reverb and ducking. The change glides, so it can be made in every frame.
    pub fn set_bus_effects(&self, bus: Bus, effects: BusEffects) {
        self.voices().bus_effects.insert(bus, effects);
    }

    /// How many voices are playing, besides the music and any that are paused.
    pub fn voice_count(&self) -> usize {
        self.voices().effects().count()
    }

    /// Sets how many can, up to 256. It is 32 at first.
    pub fn set_voice_limit(&self, limit: usize) {
        self.voices().limit = limit.min(MAX_VOICES);
    }

    /// `None` until something has been played.
    pub(crate) fn mix(&self) -> Option<Arc<Mix>> {
        self.voices().mix()
    }

    fn voices(&self) -> RefMut<'_, Voices> {
        self.0.borrow_mut()
    }

    fn change(&self, voice: Voice, change: impl FnOnce(&mut Controls)) {
        if let Some(playing) = self.voices().get(voice) {
            change(&mut playing.playback.controls);
        }
    }
}

impl Service for Audio {
    fn update(&mut self, cx: &mut Context) {
        self.voices().advance(cx.dt());
    }

    fn late_update(&mut self, cx: &mut Context) {
        self.voices().flush(cx.host.has_speaker);
    }

    fn on_pause(&mut self, _: &mut Context) {
        self.voices().set_paused(true);
    }

    fn on_resume(&mut self, _: &mut Context) {
        self.voices().set_paused(false);
    }
}

impl fmt::Debug for Audio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Audio({} voices)", self.voice_count())
    }
}
