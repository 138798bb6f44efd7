//! What Windows does for the game's loop.
#![allow(unsafe_code)]

mod input_method;
mod layout;
mod messages;

use std::ptr::{null, null_mut};

use glam::{UVec2, Vec2, vec2};
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE,
};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::w;

use crate::error::Error;
use crate::input::{CalendarTime, DeviceRequest, Key};
use crate::platform::desktop;
use crate::platform::pacer::REST;
use crate::platform::system::{Report, System};
use crate::platform::typing::Caret;
use crate::stage::StageEvent;

/// A program that opens no console of its own still logs to the one that it was started from.
pub fn prepare_console() {
    // SAFETY: neither has preconditions.
    unsafe {
        if GetStdHandle(STD_ERROR_HANDLE).is_null() {
            AttachConsole(ATTACH_PARENT_PROCESS);
        }
    }
}

pub(super) struct Windows {
    window: HWND,
    #[cfg(feature = "gamepads")]
    gamepads: crate::platform::gamepads::Gamepads,
}

impl Windows {
    pub fn new() -> Self {
        // SAFETY: miniquad has made its window's context current on this thread. An icon that is not there is null.
        let window = unsafe {
            let window = WindowFromDC(wglGetCurrentDC());
            // The name that `cargo footlight bundle` gives it.
            let icon = LoadIconW(GetModuleHandleW(null()), w!("MAINICON"));
            SendMessageW(window, WM_SETICON, ICON_BIG as usize, icon as isize);
            // miniquad would read whatever is dropped, and abort if it cannot.
            SetWindowLongW(
                window,
                GWL_EXSTYLE,
                GetWindowLongW(window, GWL_EXSTYLE) & !WS_EX_ACCEPTFILES.cast_signed(),
            );
            window
        };
        messages::intercept(window);
        input_method::set_caret(window, None);
        Self {
            window,
            #[cfg(feature = "gamepads")]
            gamepads: crate::platform::gamepads::Gamepads::new(),
        }
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        messages::take_reports()
    }

    /// What miniquad reports for one notch towards the right, and one towards the bottom of a page.
    pub fn wheel_notch(&self) -> Vec2 {
        vec2(1.0, -1.0) * WHEEL_DELTA as f32
    }

    /// Waits for about a frame. Returns whether there are messages, which only miniquad's loop can dispatch.
    pub fn rest(&self) -> bool {
        // SAFETY: it waits for no handles.
        unsafe {
            MsgWaitForMultipleObjectsEx(
                0,
                null_mut(),
                REST.as_millis() as u32,
                QS_ALLINPUT,
                MWMO_INPUTAVAILABLE,
            ) == 0
        }
    }
}

impl System for Windows {
    fn pixel_size(&self) -> UVec2 {
        // That is what miniquad makes of a minimised window, which has none.
        Some(super::pixel_size()).filter(|size| *size != UVec2::ONE).unwrap_or_default()
    }

    fn set_caret(&mut self, caret: Option<Caret>) {
        input_method::set_caret(self.window, caret);
    }

    fn density(&self) -> f32 {
        miniquad::window::dpi_scale()
    }

    fn locale(&self) -> Option<String> {
        desktop::locale()
    }

    fn calendar_time(&self) -> CalendarTime {
        desktop::calendar_time()
    }

    fn keyboard_layout(&self) -> Vec<(Key, char)> {
        layout::current()
    }

    fn carry_out(&mut self, request: DeviceRequest) -> Option<StageEvent> {
        super::carry_out(request)
    }

    #[cfg(feature = "gamepads")]
    fn poll_gamepads(&mut self, send: &mut dyn FnMut(StageEvent)) {
        self.gamepads.poll(send);
    }

    fn ask_for_size(&mut self, pixels: UVec2) {
        miniquad::window::set_window_size(pixels.x, pixels.y);
    }

    fn close(&mut self, _: Option<&Error>) {
        miniquad::window::order_quit();
    }
}
