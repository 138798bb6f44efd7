//! Finds out whether a window can be opened, since miniquad panics if it cannot.

#[cfg(target_os = "linux")]
pub(super) use linux::Display;

#[cfg(not(target_os = "linux"))]
pub(super) struct Display;

#[cfg(not(target_os = "linux"))]
impl Display {
    pub fn connect() -> crate::error::Result<Self> {
        Ok(Self)
    }

    pub fn configure(&self, _: &mut miniquad::conf::Platform) {}
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod linux {
    use std::env;
    use std::ffi::{c_char, c_int, c_void};
    use std::os::unix::net::UnixStream;
    use std::path::Path;

    use libloading::Library;
    use miniquad::conf::{LinuxBackend, Platform};

    use crate::error::{Error, ErrorKind, Result};

    /// An X connection is held while the game runs: a server may reset when its last client leaves.
    pub struct Display(Option<XConnection>);

    struct XConnection {
        handle: *mut c_void,
        close: unsafe extern "C" fn(*mut c_void) -> c_int,
        _library: Library,
    }

    impl Display {
        pub fn connect() -> Result<Self> {
            let found = match XConnection::open() {
                Ok(connection) => Ok(Self(Some(connection))),
                Err(_) if wayland_answers() => Ok(Self(None)),
                Err(cause) => Err(cause),
            };
            let usable = found.and_then(|display| {
                open_library("libxkbcommon.so.0")?;
                open_library("libGL.so.1").or_else(|_| open_library("libEGL.so.1"))?;
                Ok(display)
            });
            usable.map_err(|cause| {
                Error::new(ErrorKind::NoDisplay, "no display to open a window on", cause)
            })
        }

        pub fn configure(&self, platform: &mut Platform) {
            platform.linux_backend =
                if self.0.is_some() { LinuxBackend::X11Only } else { LinuxBackend::WaylandOnly };
        }
    }

    impl XConnection {
        fn open() -> Result<Self, String> {
            let name = env::var_os("DISPLAY")
                .filter(|name| !name.is_empty())
                .ok_or("DISPLAY is not set")?;
            let library = open_library("libX11.so.6")?;
            open_library("libXi.so.6")?;
            // SAFETY: the types are those of Xlib's manual. A null name means the one in DISPLAY.
            unsafe {
                let missing = |cause: libloading::Error| cause.to_string();
                let init_threads: unsafe extern "C" fn() -> c_int =
                    *library.get(b"XInitThreads").map_err(missing)?;
                let open: unsafe extern "C" fn(*const c_char) -> *mut c_void =
                    *library.get(b"XOpenDisplay").map_err(missing)?;
                let close = *library.get(b"XCloseDisplay").map_err(missing)?;
                // miniquad calls it too, but it must come before any other call to Xlib.
                init_threads();
                let handle = open(std::ptr::null());
                if handle.is_null() {
                    return Err(format!("the X server {} does not answer", name.display()));
                }
                Ok(Self { handle, close, _library: library })
            }
        }
    }

    impl Drop for XConnection {
        fn drop(&mut self) {
            // SAFETY: the handle is open, and the library is still loaded.
            unsafe { (self.close)(self.handle) };
        }
    }

    fn open_library(name: &str) -> Result<Library, String> {
        // SAFETY: only the system's own window and GL libraries are named, which miniquad loads as
        // well.
        unsafe { Library::new(name) }.map_err(|_| format!("{name} is not installed"))
    }

    fn wayland_answers() -> bool {
        let folder = env::var_os("XDG_RUNTIME_DIR").unwrap_or_default();
        env::var_os("WAYLAND_DISPLAY")
            .is_some_and(|socket| UnixStream::connect(Path::new(&folder).join(socket)).is_ok())
    }
}
