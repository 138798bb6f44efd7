use std::collections::BTreeMap;

use glam::UVec2;

use super::Harness;
use crate::draw::Insets;
use crate::input::{CalendarTime, DeviceRequest, Message};
use crate::stage::StageEvent;

/// By the name of the message that each takes, as JSON.
pub(super) type Fakes = BTreeMap<&'static str, Box<dyn FnMut(&str) -> StageEvent>>;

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

    /// Stands in for the game's Java or JavaScript. From now on, each `M` that the game [sends](crate::Device::send) goes
    /// to `fake`, whose answer the game can receive in the next frame. To send one unasked, use [`StageEvent::message`].
    pub fn answer<M: Message, A: Message>(&mut self, mut fake: impl FnMut(M) -> A + 'static) {
        let on_json = move |json: &str| match serde_json::from_str(json) {
            Ok(message) => StageEvent::message(&fake(message)),
            Err(cause) => panic!("the message `{}` does not fit the fake's type: {cause}", M::NAME),
        };
        self.fakes.insert(M::NAME, Box::new(on_json));
    }

    pub(super) fn serve_requests(&mut self) {
        let is_ours = |request: &mut DeviceRequest| match request {
            DeviceRequest::Message { name, .. } => self.fakes.contains_key(&**name),
            other => matches!(other, DeviceRequest::Copy(_) | DeviceRequest::Paste),
        };
        for request in Vec::from_iter(self.stage.device_mut().requests.extract_if(.., is_ours)) {
            match request {
                DeviceRequest::Copy(text) => self.clipboard = text,
                DeviceRequest::Message { name, json } => {
                    self.fakes
                        .get_mut(&*name)
                        .into_iter()
                        .for_each(|fake| self.stage.send(fake(&json)));
                }
                _ => self.stage.send(StageEvent::Paste(self.clipboard.clone())),
            }
        }
    }

    /// What the game has asked of its [`Device`](crate::Device) since the last call, apart from its clipboard and the messages
    /// that have been [answered](Self::answer).
    pub fn take_device_requests(&mut self) -> Vec<DeviceRequest> {
        std::mem::take(&mut self.stage.device_mut().requests)
    }
}
