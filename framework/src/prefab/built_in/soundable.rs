//! How a placed sound is written in a prefab.

use serde::Deserialize;

use super::{maybe, when};
use crate::audio::{Playback, Sound, Soundable};

#[derive(Clone, Deserialize)]
pub(super) struct SoundableParams {
    sound: Option<Sound>,
    volume: Option<f32>,
    pitch: Option<f32>,
    range: Option<(f32, f32)>,
    #[serde(default)]
    looping: bool,
}

impl SoundableParams {
    pub fn soundable(self) -> Soundable {
        let Some(sound) = self.sound else { return Soundable::new() };
        let playback = maybe(Playback::new(sound), self.volume, Playback::with_volume);
        let playback = maybe(playback, self.pitch, Playback::with_pitch);
        let playback =
            maybe(playback, self.range, |playback, (near, far)| playback.with_range(near, far));
        Soundable::playing(when(playback, self.looping, Playback::looping))
    }
}
