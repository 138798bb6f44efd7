//! Looks into miniquad's queue of events, which can be done only under X11.
//!
//! miniquad swaps after every `draw`, and its blocking loop cannot be woken by a timer. So a game rests by not
//! returning from `draw` until there are events.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};

use crate::platform::library::functions;

functions!(Glx in "libGL.so.1" { glXGetCurrentDisplay() -> *mut c_void; });
functions!(Xlib in "libX11.so.6" { XPending(*mut c_void) -> c_int; });

pub(super) struct EventQueue {
    xlib: &'static Xlib,
    display: *mut c_void,
}

impl EventQueue {
    /// That of the current GLX context's display. Under EGL there is none.
    pub fn find() -> Option<Self> {
        let (glx, xlib) = (Glx::get().ok()?, Xlib::get().ok()?);
        // SAFETY: it takes nothing, and gives null if there is no context.
        let display = unsafe { (glx.glXGetCurrentDisplay)() };
        (!display.is_null()).then_some(Self { xlib, display })
    }

    pub fn has_events(&self) -> bool {
        // SAFETY: the display is open for as long as miniquad calls the game, and this is its thread.
        unsafe { (self.xlib.XPending)(self.display) > 0 }
    }
}
