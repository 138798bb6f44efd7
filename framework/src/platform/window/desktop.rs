//! What a desktop system does for the game's loop.

use glam::UVec2;
use log::Level;

use crate::error::Error;
use crate::input::{CalendarTime, DeviceRequest};
use crate::platform::system::System;
use crate::storage::{Saves, folder_name};

pub fn write_log(level: Level, message: &str) {
    eprintln!("{}: {message}", level.as_str().to_lowercase());
}

/// Panics reach standard error by themselves.
pub fn report_panics() {}

pub(super) struct Desktop {
    #[cfg(target_os = "linux")]
    pub queue: Option<super::event_queue::EventQueue>,
    #[cfg(feature = "gamepads")]
    gamepads: super::gamepads::Gamepads,
}

impl Desktop {
    pub fn new() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            queue: super::event_queue::EventQueue::find(),
            #[cfg(feature = "gamepads")]
            gamepads: super::gamepads::Gamepads::new(),
        }
    }
}

impl System for Desktop {
    fn pixel_size(&self) -> UVec2 {
        super::pixel_size()
    }

    fn density(&self) -> f32 {
        miniquad::window::dpi_scale()
    }

    fn gl_generation(&self) -> Option<u32> {
        Some(0)
    }

    fn locale(&self) -> Option<String> {
        sys_locale::get_locale().filter(|tag| tag != "C" && tag != "POSIX")
    }

    fn calendar_time(&self) -> CalendarTime {
        let now = chrono::Local::now();
        CalendarTime::new(now.timestamp(), now.offset().local_minus_utc())
    }

    fn saves(&self, id: &str) -> Saves {
        // With no home, that leaves the working folder.
        Saves::in_folder(dirs::data_dir().unwrap_or_default().join(folder_name(id)).join("saves"))
    }

    fn carry_out(&mut self, request: DeviceRequest) {
        match request {
            DeviceRequest::OpenUrl(url) => {
                if let Err(cause) = open::that_detached(&url) {
                    log::warn!("{url} could not be opened: {cause}");
                }
            }
            // A NUL would end the C string that it is passed as.
            DeviceRequest::Copy(text) => miniquad::window::clipboard_set(&text.replace('\0', "")),
            #[cfg(feature = "design")]
            DeviceRequest::Download { .. } => {}
            DeviceRequest::Vibrate { .. }
            | DeviceRequest::Paste
            | DeviceRequest::KeepScreenOn(_)
            | DeviceRequest::SoftKeyboard(_) => {}
        }
    }

    #[cfg(feature = "gamepads")]
    fn poll_gamepads(&mut self, send: &mut dyn FnMut(crate::stage::StageEvent)) {
        self.gamepads.poll(send);
    }

    fn clipboard(&mut self) -> Option<String> {
        miniquad::window::clipboard_get()
    }

    fn can_rest(&self) -> bool {
        #[cfg(target_os = "linux")]
        return self.queue.is_some();
        #[cfg(not(target_os = "linux"))]
        false
    }

    fn ask_for_size(&mut self, pixels: UVec2) {
        miniquad::window::set_window_size(pixels.x, pixels.y);
    }

    fn close(&mut self, _: Option<&Error>) {
        miniquad::window::order_quit();
    }
}
