//! What the game's loop needs from a platform, and what a platform tells it.

use std::time::Duration;

use glam::UVec2;
use serde::Deserialize;

use super::typing::{Caret, FieldText};
use crate::draw::Insets;
use crate::error::Error;
use crate::input::{CalendarTime, DeviceRequest, Key};
use crate::stage::{Stage, StageEvent};

/// A page sends these as JSON.
#[derive(Debug, Deserialize)]
pub(super) enum Report {
    Event(StageEvent),
    Field(FieldText),
    Focus(bool),
    /// The window has lost its picture.
    Outdated,
    CloseRequest,
}

pub(super) trait System {
    /// Whether typing comes as [`Report::Field`].
    const HAS_HIDDEN_FIELD: bool = false;

    fn pixel_size(&self) -> UVec2;

    fn density(&self) -> f32;

    fn insets(&self) -> Insets {
        Insets::default()
    }

    /// A number that changes when the GL context is replaced, or `None` while there is nothing to
    /// draw on.
    fn gl_generation(&self) -> Option<u32> {
        Some(0)
    }

    fn locale(&self) -> Option<String>;

    fn calendar_time(&self) -> CalendarTime;

    /// As it is when the game starts. A change is an event.
    fn keyboard_layout(&self) -> Vec<(Key, char)> {
        Vec::new()
    }

    /// Returns the answer, if there is one at once.
    fn carry_out(&mut self, request: DeviceRequest) -> Option<StageEvent>;

    /// The input method is on only while there is one.
    fn set_caret(&mut self, caret: Option<Caret>);

    /// Replaces the hidden field's text, which is then reported as a seed.
    fn seed_field(&mut self, _text: &str) {}

    /// Reports what gamepads have done since the last call, where they do not send events themselves.
    fn poll_gamepads(&mut self, _send: &mut dyn FnMut(StageEvent)) {}

    /// After each frame, for what a platform needs to know of the game.
    fn follow(&mut self, _stage: &Stage) {}

    /// Whether sounds are to run their course unheard.
    #[cfg(feature = "audio")]
    fn is_muted(&self) -> bool {
        false
    }

    /// Has a browser leave its shortcuts to a tool that is open, and ask before unsaved work is left.
    #[cfg(feature = "design")]
    fn guard_page(&mut self, _has_open_tool: bool, _has_unsaved_work: bool) {}

    /// For a replay, whose picture has the size that was recorded, or for a tool.
    fn ask_for_size(&mut self, _pixels: UVec2) {}

    /// Returns whether the time has passed. If it has not, the frame is left out.
    fn wait(&mut self, seconds: f64) -> bool {
        std::thread::sleep(Duration::from_secs_f64(seconds));
        true
    }

    /// A frame has been drawn into the window's back buffer.
    fn frame_drawn(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// The game has ended, with this error if it failed.
    fn close(&mut self, _error: Option<&Error>) {}
}
