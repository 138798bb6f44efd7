//! Looks into miniquad's queue of events, where that can be done.
//!
//! miniquad swaps after every `draw`, and its blocking loop cannot be woken by a timer. So a game rests by not
//! returning from `draw` until there are events.

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod glx {
    use std::ffi::{c_int, c_void};

    use libloading::Library;

    pub struct EventQueue {
        display: *mut c_void,
        pending: unsafe extern "C" fn(*mut c_void) -> c_int,
        _xlib: Library,
    }

    impl EventQueue {
        /// That of the current GLX context's display. Under EGL there is none.
        pub fn find() -> Option<Self> {
            // SAFETY: these are the system's libraries, and the types are those of their manuals.
            unsafe {
                let (gl, xlib) =
                    (Library::new("libGL.so.1").ok()?, Library::new("libX11.so.6").ok()?);
                let current: unsafe extern "C" fn() -> *mut c_void =
                    *gl.get(b"glXGetCurrentDisplay").ok()?;
                Some(Self {
                    display: Some(current()).filter(|display| !display.is_null())?,
                    pending: *xlib.get(b"XPending").ok()?,
                    _xlib: xlib,
                })
            }
        }

        pub fn has_events(&self) -> bool {
            // SAFETY: the display is open for as long as miniquad calls the game, and this is its thread.
            unsafe { (self.pending)(self.display) > 0 }
        }
    }
}

#[cfg(target_os = "linux")]
pub(super) use glx::EventQueue;

#[cfg(not(target_os = "linux"))]
pub(super) enum EventQueue {}

#[cfg(not(target_os = "linux"))]
impl EventQueue {
    pub fn find() -> Option<Self> {
        None
    }

    pub fn has_events(&self) -> bool {
        match *self {}
    }
}
