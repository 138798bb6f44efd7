use glam::UVec2;

use super::Harness;
use crate::draw::Insets;
use crate::input::{CalendarTime, DeviceRequest};
use crate::stage::StageEvent;

/// # Playing the device
impl Harness {
    /// Sends the game to the background. Frames pass without it until [`resume`](Self::resume).
    pub fn pause(&mut self) {
        self.send(StageEvent::Pause);
    }

    /// Brings the game back to the foreground.
    pub fn resume(&mut self) {
        self.send(StageEvent::Resume);
    }

    /// Closes the window, in one frame. That ends the game, unless its tool has unsaved work.
    #[cfg(feature = "design")]
    pub fn close_window(&mut self) {
        if self.stage.may_quit() {
            self.stage.close();
        }
        self.frame(crate::app::SIMULATED_FRAME);
    }

    /// Gives the window another size in pixels.
    pub fn resize(&mut self, width: u32, height: u32) {
        let density = self.stage.viewport().density();
        self.send(StageEvent::Resize { pixels: UVec2::new(width, height), density });
    }

    /// Gives the screen another density, and keeps its size in pixels.
    pub fn set_density(&mut self, density: f32) {
        self.send(StageEvent::Resize { pixels: self.stage.viewport().pixel_size(), density });
    }

    /// Covers edges of the window, as a notch does.
    pub fn set_insets(&mut self, insets: Insets) {
        self.send(StageEvent::Insets(insets));
    }

    /// Sets what [`Device::locale`](crate::Device::locale) gives from now on.
    pub fn set_locale(&mut self, tag: &str) {
        tag.clone_into(&mut self.stage.device_mut().locale);
    }

    /// Sets the calendar, which then stands still.
    pub fn set_calendar_time(&mut self, time: CalendarTime) {
        self.stage.device_mut().calendar = time;
    }

    /// The text on the test's own clipboard.
    pub fn clipboard(&self) -> &str {
        &self.clipboard
    }

    /// Puts text there, as another program would.
    pub fn set_clipboard(&mut self, text: &str) {
        text.clone_into(&mut self.clipboard);
    }

    pub(super) fn serve_clipboard(&mut self) {
        let is_ours = |request: &mut DeviceRequest| {
            matches!(request, DeviceRequest::Copy(_) | DeviceRequest::Paste)
        };
        for request in Vec::from_iter(self.stage.device_mut().requests.extract_if(.., is_ours)) {
            match request {
                DeviceRequest::Copy(text) => self.clipboard = text,
                _ => self.stage.send(StageEvent::Paste(self.clipboard.clone())),
            }
        }
    }

    /// What the game has asked of its [`Device`](crate::Device) since the last call, apart from its clipboard.
    pub fn take_device_requests(&mut self) -> Vec<DeviceRequest> {
        std::mem::take(&mut self.stage.device_mut().requests)
    }
}
