//! A window procedure in front of miniquad's, for the messages that miniquad gets wrong.

use std::cell::{Cell, RefCell};
use std::mem::transmute;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::Ime::{GCS_COMPSTR, GCS_RESULTSTR, ISC_SHOWUICOMPOSITIONWINDOW};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture, VK_PROCESSKEY};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::{input_method, layout};
use crate::platform::system::Report;
use crate::stage::StageEvent;

/// `MK_LBUTTON`, `MK_RBUTTON` and `MK_MBUTTON`.
const ANY_BUTTON: WPARAM = 0x13;

thread_local! {
    static MINIQUADS: Cell<WNDPROC> = const { Cell::new(None) };
    static REPORTS: RefCell<Vec<Report>> = const { RefCell::new(Vec::new()) };
    /// A character past U+FFFF comes in two messages.
    static FIRST_HALF: Cell<Option<u16>> = const { Cell::new(None) };
}

pub(super) fn intercept(window: HWND) {
    // SAFETY: the window is this thread's, and both procedures have one signature.
    unsafe {
        let earlier = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as _);
        MINIQUADS.set(transmute::<usize, WNDPROC>(earlier as usize));
    }
}

pub(super) fn take_reports() -> Vec<Report> {
    REPORTS.take()
}

fn send(event: StageEvent) {
    REPORTS.with_borrow_mut(|reports| reports.push(Report::Event(event)));
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    word: WPARAM,
    long: LPARAM,
) -> LRESULT {
    // SAFETY: the arguments are passed on as Windows gave them, and the window is this thread's.
    unsafe {
        match message {
            // So that a drag goes on, and ends, outside the window.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if word & ANY_BUTTON == 0 => {
                _ = ReleaseCapture()
            }
            WM_KEYDOWN if word == WPARAM::from(VK_PROCESSKEY) => return 0,
            WM_DROPFILES | WM_IME_STARTCOMPOSITION => return 0,
            WM_CHAR => return type_unit(word as u16),
            WM_IME_COMPOSITION => return compose(window, long as u32),
            WM_IME_ENDCOMPOSITION => send(StageEvent::Composing(String::new())),
            // miniquad would force the input method open.
            WM_SETFOCUS | WM_IME_NOTIFY => return DefWindowProcW(window, message, word, long),
            WM_IME_SETCONTEXT => {
                return DefWindowProcW(
                    window,
                    message,
                    word,
                    long & !(ISC_SHOWUICOMPOSITIONWINDOW as LPARAM),
                );
            }
            WM_INPUTLANGCHANGE => send(StageEvent::Layout(layout::current())),
            _ => {}
        }
        CallWindowProcW(MINIQUADS.get(), window, message, word, long)
    }
}

fn type_unit(unit: u16) -> LRESULT {
    let first = FIRST_HALF.replace((0xd800..0xdc00).contains(&unit).then_some(unit));
    char::decode_utf16(first.into_iter().chain([unit]))
        .flatten()
        .map(StageEvent::Char)
        .for_each(send);
    0
}

fn compose(window: HWND, changes: u32) -> LRESULT {
    let text_of =
        |kind| if changes & kind == 0 { String::new() } else { input_method::text(window, kind) };
    text_of(GCS_RESULTSTR).chars().map(StageEvent::Char).for_each(send);
    // No change at all means that it was called off.
    if changes == 0 || changes & (GCS_RESULTSTR | GCS_COMPSTR) != 0 {
        send(StageEvent::Composing(text_of(GCS_COMPSTR)));
    }
    0
}
