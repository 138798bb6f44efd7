//! Web Audio, through `web/sound.js`. A page has one thread, so each frame mixes a little ahead.
#![allow(unsafe_code)]

use std::sync::Arc;

use crate::audio::Mix;

// SAFETY: these match `web/sound.js`. The pointer is only used during the call.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn footlight_sound_rate() -> u32;
    safe fn footlight_sound_wanted() -> usize;
    fn footlight_sound_write(frames: *const [f32; 2], count: usize);
}

pub(in crate::platform) struct Speaker {
    mix: Arc<Mix>,
    frames: Vec<[f32; 2]>,
}

impl Speaker {
    pub fn new(mix: Arc<Mix>, _: &str) -> Self {
        Self { mix, frames: Vec::new() }
    }

    /// Called on each frame, and when the game may have paused or resumed.
    pub fn update(&mut self, _is_muted: bool) {
        if !self.mix.is_paused() {
            self.frames.resize(footlight_sound_wanted(), [0.0; 2]);
            self.mix.set_rate(footlight_sound_rate());
            self.mix.fill_and_render(&mut self.frames);
            // SAFETY: the pointer and count are those of one slice.
            unsafe { footlight_sound_write(self.frames.as_ptr(), self.frames.len()) };
        }
    }
}
