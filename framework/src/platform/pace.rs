//! Where a window's frames get their time.

use crate::error::Result;
use crate::stage::{Replay, Stage, frame_time};

pub(crate) enum Pace {
    Real,
    /// So many frames of one length.
    Counted {
        left: u64,
        dt: f32,
    },
    Replay(Playback),
}

pub(crate) struct Playback {
    replay: Replay,
    frames_left: u64,
    /// How far real time is ahead of the frames that have been played.
    seconds_due: f32,
}

impl Pace {
    pub fn replay(replay: Replay, most_frames: Option<u64>) -> Self {
        let frames_left = most_frames.unwrap_or(u64::MAX);
        Self::Replay(Playback { replay, frames_left, seconds_due: 0.0 })
    }

    pub(super) fn is_real(&self) -> bool {
        matches!(self, Self::Real)
    }

    /// Fails if it is a replay that has drifted.
    pub(super) fn verdict(&mut self, stage: &Stage) -> Result<()> {
        match self {
            Self::Replay(playback) => playback.replay.verdict(stage),
            Self::Real | Self::Counted { .. } => Ok(()),
        }
    }
}

impl Playback {
    /// Runs the recorded frames that fall in `seconds` of real time. Returns whether there may be more.
    pub(super) fn play(&mut self, stage: &mut Stage, seconds: f32) -> bool {
        self.seconds_due += frame_time(seconds);
        while self.seconds_due >= 0.0 && self.frames_left > 0 {
            let Some(dt) = self.replay.next_frame(stage) else { return false };
            stage.advance(dt);
            stage.draw();
            self.seconds_due -= frame_time(dt);
            self.frames_left -= 1;
        }
        self.frames_left > 0
    }
}
