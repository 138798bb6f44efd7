//! What the game's loop needs from a platform.

use std::time::Duration;

use glam::UVec2;

use crate::draw::Insets;
use crate::error::Error;
use crate::input::{CalendarTime, DeviceRequest};
use crate::stage::StageEvent;
use crate::storage::Saves;

pub(super) trait System {
    fn pixel_size(&self) -> UVec2;

    fn density(&self) -> f32;

    fn insets(&self) -> Insets {
        Insets::default()
    }

    /// A number that changes when the GL context is replaced, or `None` while there is nothing to
    /// draw on.
    fn gl_generation(&self) -> Option<u32>;

    fn locale(&self) -> Option<String>;

    fn calendar_time(&self) -> CalendarTime;

    /// In the usual place for the game of this id.
    fn saves(&self, id: &str) -> Saves;

    fn carry_out(&mut self, request: DeviceRequest);

    /// The text on the system's clipboard, if it can be had.
    fn clipboard(&mut self) -> Option<String> {
        None
    }

    /// Reports what gamepads have done since the last call, where they do not send events themselves.
    fn poll_gamepads(&mut self, _send: &mut dyn FnMut(StageEvent)) {}

    /// Turns the accelerometer on or off, and looks for what no callback reports.
    #[cfg(target_os = "android")]
    fn update_sensors(&mut self, wants_tilt: bool);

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

    /// Whether the window keeps its picture through a frame that draws nothing.
    fn can_rest(&self) -> bool {
        true
    }

    /// A frame has been drawn into the window's back buffer.
    fn frame_drawn(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// The game has ended, with this error if it failed.
    fn close(&mut self, error: Option<&Error>);
}
