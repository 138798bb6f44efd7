//! Draws on a game's mix in place of a speaker, and keeps what a test wants to hear.

use crate::audio::Mix;

#[derive(Default)]
pub(super) struct SoundCapture {
    frames: Vec<[f32; 2]>,
    /// How many recordings have begun and not ended.
    recordings: usize,
    /// The part of a frame that rounding has left.
    owed: f64,
}

impl SoundCapture {
    pub fn run(&mut self, mix: Option<&Mix>, seconds: f32) {
        if self.recordings == 0 {
            self.frames.clear();
        }
        self.owed += f64::from(seconds) * f64::from(Mix::FIRST_RATE);
        let (start, count) = (self.frames.len(), self.owed.round().max(0.0));
        self.owed -= count;
        self.frames.resize(start + count as usize, [0.0; 2]);
        mix.into_iter().for_each(|mix| mix.fill_and_render(&mut self.frames[start..]));
    }

    pub fn begin(&mut self) -> usize {
        if self.recordings == 0 {
            self.frames.clear();
            self.owed = 0.0;
        }
        self.recordings += 1;
        self.frames.len()
    }

    pub fn end(&mut self, start: usize) -> Vec<[f32; 2]> {
        self.recordings -= 1;
        self.frames[start..].into()
    }
}
