use std::collections::BTreeSet;
use std::sync::Mutex;

use super::Sound;
use super::player::Controls;
use crate::assets::{AssetId, lock};

const MAX_VOLUME: f32 = 16.0;
const MAX_PITCH: f32 = 16.0;

/// A group of voices that has one [volume](crate::Audio::set_bus_volume) and one set of [`BusEffects`](crate::BusEffects).
///
/// ```
/// # use footlight::{Bus, Playback, Sound, prelude::*};
/// const SPEECH: Bus = Bus::named("speech");
///
/// fn whisper(line: &Sound, cx: &mut Context) {
///     cx.audio().set_bus_volume(SPEECH, 0.3);
///     cx.audio().play(Playback::new(line).with_bus(SPEECH));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bus(pub(super) &'static str);

impl Bus {
    /// All the others go through this.
    pub const MASTER: Self = Self("master");
    /// Where a sound goes unless it is told otherwise.
    pub const EFFECTS: Self = Self("effects");
    /// Where music goes unless it is told otherwise.
    pub const MUSIC: Self = Self("music");

    /// One of the game's own.
    pub const fn named(name: &'static str) -> Self {
        Self(name)
    }
}

/// For a name from a file or a script. A bus has its name for good, so each is kept once.
impl From<&str> for Bus {
    fn from(name: &str) -> Self {
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let mut names = lock(&NAMES);
        let name = names.get(name).copied().unwrap_or_else(|| String::from(name).leak());
        names.insert(name);
        Self(name)
    }
}

/// A [`Sound`] with the settings to play it with, such as volume and pitch. A method that takes a `Playback` also
/// takes a plain sound or its asset id.
///
/// ```
/// # use footlight::{Playback, Sound, prelude::*};
/// fn thud(sound: &Sound, cx: &mut Context) {
///     // A little different each time.
///     let pitch = cx.random().range(0.9..1.1);
///     cx.audio().play(Playback::new(sound).with_volume(0.5).with_pitch(pitch));
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "a sound is silent until it is played"]
pub struct Playback {
    pub(super) sound: Sound,
    pub(super) controls: Controls,
    pub(super) bus: Option<Bus>,
    pub(super) range: (f32, f32),
    pub(super) is_looping: bool,
}

impl Playback {
    /// Once through, as it was recorded.
    #[track_caller]
    pub fn new(sound: impl Into<Sound>) -> Self {
        let controls = Controls { volume: 1.0, pitch: 1.0, ..Controls::default() };
        Self { sound: sound.into(), controls, bus: None, range: (100.0, 600.0), is_looping: false }
    }

    /// Multiplies its samples, by 0 to 16.
    pub fn with_volume(self, volume: f32) -> Self {
        Self { controls: Controls { volume: as_volume(volume), ..self.controls }, ..self }
    }

    /// Multiplies its speed, by 1/16 to 16. At 2 it is an octave higher and half as long.
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { controls: Controls { pitch: as_pitch(pitch), ..self.controls }, ..self }
    }

    /// Moves it from -1 for left to 1 for right, at a constant power.
    pub fn with_pan(self, pan: f32) -> Self {
        Self { controls: Controls { pan: within(pan, -1.0, 1.0), ..self.controls }, ..self }
    }

    /// Has it rise from silence over so many seconds.
    pub fn with_fade_in(self, seconds: f32) -> Self {
        Self { controls: Controls { fade: as_seconds(seconds), ..self.controls }, ..self }
    }

    /// Sends it to another bus.
    pub fn with_bus(self, bus: Bus) -> Self {
        Self { bus: Some(bus), ..self }
    }

    /// For one that has a place, sets the distance up to which it is at full volume, and that at which
    /// it is silent. They are 100 and 600 at first. See [`Soundable`](crate::Soundable).
    pub fn with_range(self, near: f32, far: f32) -> Self {
        let near = within(near, 0.0, 1e30);
        Self { range: (near, far.max(near.next_up())), ..self }
    }

    /// Has it go round, with no gap, until it is stopped.
    pub fn looping(self) -> Self {
        Self { is_looping: true, ..self }
    }
}

/// NaN counts as 0.
pub(super) fn within(number: f32, least: f32, most: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number }.clamp(least, most)
}

pub(super) fn as_volume(volume: f32) -> f32 {
    within(volume, 0.0, MAX_VOLUME)
}

pub(super) fn as_pitch(pitch: f32) -> f32 {
    within(pitch, 1.0 / MAX_PITCH, MAX_PITCH)
}

pub(super) fn as_seconds(seconds: f32) -> f32 {
    within(seconds, 0.0, 3_600.0)
}

impl From<Sound> for Playback {
    fn from(sound: Sound) -> Self {
        Self::new(sound)
    }
}

impl From<&Sound> for Playback {
    fn from(sound: &Sound) -> Self {
        Self::new(sound)
    }
}

/// Loads the sound unless a handle to it is alive, and panics if it is broken.
impl From<AssetId<Sound>> for Playback {
    #[track_caller]
    fn from(id: AssetId<Sound>) -> Self {
        Self::new(id)
    }
}
