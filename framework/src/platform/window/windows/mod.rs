//! What Windows needs beside miniquad's window.
#![allow(unsafe_code)]

mod input_method;
mod layout;
mod messages;

use std::ptr::{null, null_mut};

use glam::{Vec2, vec2};
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE,
};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::w;

use crate::input::Key;
use crate::platform::pacer::REST;
use crate::platform::system::Report;
use crate::platform::typing::Caret;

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
        Self { window }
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

    pub fn keyboard_layout() -> Vec<(Key, char)> {
        layout::current()
    }

    pub fn set_caret(&mut self, caret: Option<Caret>) {
        input_method::set_caret(self.window, caret);
    }
}
