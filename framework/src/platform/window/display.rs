//! Finds out whether a window can be opened on Linux, since miniquad panics if it cannot.
#![allow(unsafe_code)]

use std::env;
use std::ffi::{c_char, c_int, c_void};
use std::os::unix::net::UnixStream;
use std::path::Path;

use miniquad::conf::LinuxBackend;

use crate::error::{Error, ErrorKind, Result};
use crate::platform::library::{self, functions};

functions!(Xlib in "libX11.so.6" {
    XInitThreads() -> c_int;
    XOpenDisplay(*const c_char) -> *mut c_void;
    XCloseDisplay(*mut c_void) -> c_int;
});

/// It is held while the game runs: a server may reset when its last client leaves.
pub(super) struct XConnection(&'static Xlib, *mut c_void);

/// Tells miniquad which kind of server answers.
pub(super) fn connect(backend: &mut LinuxBackend) -> Result<Option<XConnection>> {
    let refuse = |cause| Error::new(ErrorKind::NoDisplay, "no display to open a window on", cause);
    let connection = match XConnection::open() {
        Ok(connection) => Some(connection),
        Err(_) if wayland_answers() => None,
        Err(cause) => return Err(refuse(cause)),
    };
    library::open("libxkbcommon.so.0").map_err(refuse)?;
    library::open("libGL.so.1").or_else(|_| library::open("libEGL.so.1")).map_err(refuse)?;
    *backend = if connection.is_some() { LinuxBackend::X11Only } else { LinuxBackend::WaylandOnly };
    Ok(connection)
}

impl XConnection {
    fn open() -> Result<Self, String> {
        let name = env::var_os("DISPLAY").filter(|name| !name.is_empty());
        let name = name.ok_or("DISPLAY is not set")?;
        let xlib = Xlib::get()?;
        library::open("libXi.so.6")?;
        // SAFETY: a null name means the one in DISPLAY.
        let handle = unsafe {
            // miniquad calls it too, but it must come before any other call to Xlib.
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(std::ptr::null())
        };
        if handle.is_null() {
            return Err(format!("the X server {} does not answer", name.display()));
        }
        Ok(Self(xlib, handle))
    }
}

impl Drop for XConnection {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.0.XCloseDisplay)(self.1) };
    }
}

fn wayland_answers() -> bool {
    let folder = env::var_os("XDG_RUNTIME_DIR").unwrap_or_default();
    env::var_os("WAYLAND_DISPLAY")
        .is_some_and(|socket| UnixStream::connect(Path::new(&folder).join(socket)).is_ok())
}
