//! The fields of a placed sound.

use serde::{Deserialize, Serialize};

use super::{Ears, Soundable};
use crate::audio::{Bus, Playback, Sound};
use crate::inspect::{Inspect, KindBuilder, fields};

const USUAL_RANGE: (f32, f32) = (100.0, 600.0);

/// A [`Playback`] as data, which may lack its sound.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Recipe {
    sound: Option<Sound>,
    volume: f32,
    pitch: f32,
    pan: f32,
    fade_in: f32,
    range: (f32, f32),
    looping: bool,
    bus: Option<String>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            sound: None,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            fade_in: 0.0,
            range: USUAL_RANGE,
            looping: false,
            bus: None,
        }
    }
}

impl Recipe {
    pub fn of(Playback { sound, controls, bus, range, is_looping }: &Playback) -> Self {
        Self {
            sound: Some(sound.clone()),
            volume: controls.volume,
            pitch: controls.pitch,
            pan: controls.pan,
            fade_in: controls.fade,
            range: *range,
            looping: *is_looping,
            bus: bus.map(|bus| bus.0.into()),
        }
    }

    fn playback(&self) -> Option<Playback> {
        let playback =
            Playback::new(self.sound.as_ref()?).with_volume(self.volume).with_pitch(self.pitch);
        let playback = playback
            .with_pan(self.pan)
            .with_fade_in(self.fade_in)
            .with_range(self.range.0, self.range.1);
        Some(Playback {
            is_looping: self.looping,
            bus: self.bus.as_deref().map(Bus::from),
            ..playback
        })
    }
}

impl Inspect for Soundable {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::new(|_| Ok(Self::new())), |own| {
            /// What it plays at once.
            param sound: Option<Sound> => own.first.sound.clone(), own.redesign(|first| first.sound = sound);
            /// Whether that plays on for good.
            param looping: bool = false => own.first.looping, own.redesign(|first| first.looping = looping);
            /// What its loudness is multiplied by.
            param volume: f32 = 1.0 => own.first.volume, own.redesign(|first| first.volume = volume);
            /// What its speed is multiplied by.
            param pitch: f32 = 1.0 => own.first.pitch, own.redesign(|first| first.pitch = pitch);
            /// From left to right, besides what its place gives.
            param[usually(-1.0..=1.0)] pan: f32 = 0.0 => own.first.pan, own.redesign(|first| first.pan = pan);
            /// The seconds that it takes to swell.
            param fade_in: f32 = 0.0 => own.first.fade_in, own.redesign(|first| first.fade_in = fade_in);
            /// The distances at which it begins to fade, and falls silent.
            param range: (f32, f32) = USUAL_RANGE => own.first.range, own.redesign(|first| first.range = range);
            /// The name of the bus that it plays on.
            param bus: Option<String> => own.first.bus.clone(), own.redesign(|first| first.bus = bus);
            /// The loops that it is playing, once it has been attached.
            state loops: Option<Vec<Recipe>> => own.recipes(), loops.into_iter().for_each(|loops| {
                own.stop();
                own.loops = Some(Vec::new());
                own.waiting = loops.iter().filter_map(Recipe::playback).collect();
            });
        })
        .component()
    }
}

impl Soundable {
    /// Starts afresh with what it was made to play, changed.
    fn redesign(&mut self, change: impl FnOnce(&mut Recipe)) {
        change(&mut self.first);
        self.stop();
        self.waiting.extend(self.first.playback());
    }

    fn recipes(&self) -> Option<Vec<Recipe>> {
        let waiting = self.waiting.iter().filter(|playback| playback.is_looping);
        Some(self.loops.as_ref()?.iter().chain(waiting).map(Recipe::of).collect())
    }
}

impl Inspect for Ears {
    fn kind() -> KindBuilder<Self> {
        KindBuilder::new(|_| Ok(Self)).component()
    }
}
