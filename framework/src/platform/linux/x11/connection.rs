//! Xlib, and one connection to its server.

use std::env;
use std::ffi::{CStr, c_int, c_ulong};
use std::ptr::{null, null_mut};

use x11_dl::xlib::{self, Atom, Display, XErrorEvent, Xlib};

use crate::error::Result;
use crate::platform::linux::{is_set, no_display, not_installed};

/// It is cheap to copy, and stays open until the process ends: drivers use it up to then.
#[derive(Clone, Copy)]
pub(super) struct Connection {
    pub x: &'static Xlib,
    pub display: *mut Display,
}

impl Connection {
    pub fn open() -> Result<Self> {
        if !is_set("DISPLAY") {
            return Err(no_display("DISPLAY is not set"));
        }
        let x = &*Box::leak(Box::new(Xlib::open().map_err(|_| not_installed("libX11.so.6"))?));
        // SAFETY: these come before any other call to Xlib, and a null name means the one in DISPLAY.
        let display = unsafe {
            (x.XInitThreads)();
            (x.XSetErrorHandler)(Some(carry_on));
            (x.XOpenDisplay)(null())
        };
        if display.is_null() {
            let name = env::var("DISPLAY").unwrap_or_default();
            return Err(no_display(format!("the X server {name} does not answer")));
        }
        Ok(Self { x, display })
    }

    pub fn atom(self, name: &CStr) -> Atom {
        // SAFETY: the display is open.
        unsafe { (self.x.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    /// The items are bytes, or else longs.
    pub fn set_property<T>(self, window: c_ulong, name: Atom, kind: Atom, items: &[T]) {
        let bits = if size_of::<T>() == 1 { 8 } else { 32 };
        let (data, count) = (items.as_ptr().cast(), items.len() as c_int);
        // SAFETY: the pointer and count are those of one slice.
        unsafe {
            (self.x.XChangeProperty)(
                self.display,
                window,
                name,
                kind,
                bits,
                xlib::PropModeReplace,
                data,
                count,
            )
        };
    }

    /// Reads and deletes a property. Returns its type and, if it is of bytes, its first MiB.
    pub fn take_property(self, window: c_ulong, name: Atom) -> (Atom, Vec<u8>) {
        let (mut kind, mut bits, mut count, mut left, mut data) = (0, 0, 0, 0, null_mut());
        // SAFETY: Xlib gives `count` items, which are freed once they are copied.
        unsafe {
            (self.x.XGetWindowProperty)(
                self.display,
                window,
                name,
                0,
                1 << 18,
                xlib::False,
                0,
                &mut kind,
                &mut bits,
                &mut count,
                &mut left,
                &mut data,
            );
            (self.x.XDeleteProperty)(self.display, window, name);
            let bytes =
                (bits == 8).then(|| std::slice::from_raw_parts(data, count as usize).to_vec());
            (self.x.XFree)(data.cast());
            (kind, bytes.unwrap_or_default())
        }
    }

    /// Desktops set `Xft.dpi` to 96 times their scale.
    pub fn density(self) -> f32 {
        // SAFETY: the display is open, and owns the string.
        let resources = unsafe {
            let resources = (self.x.XResourceManagerString)(self.display);
            if resources.is_null() { c"" } else { CStr::from_ptr(resources) }
        };
        let resources = resources.to_string_lossy();
        let dots = resources
            .lines()
            .find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse::<f32>().ok());
        dots.filter(|dots| dots.is_normal() && *dots > 0.0).map_or(1.0, |dots| dots / 96.0)
    }
}

/// By default Xlib ends the process, even when another program has only closed while it was pasting.
extern "C" fn carry_on(_: *mut Display, _: *mut XErrorEvent) -> c_int {
    0
}
