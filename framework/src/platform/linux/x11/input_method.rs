//! XIM, through which IBus, Fcitx and uim serve a window. They show what is being composed themselves, beside the caret.

use std::cell::Cell;
use std::ffi::{c_char, c_ulong, c_void};
use std::ptr::{null, null_mut};

use x11_dl::xlib::{self, XEvent, XIC, XIM, XIMCallback, XKeyEvent, XPoint, XPointer};

use super::Connection;
use crate::platform::typing::Caret;

const END: *const c_void = null();

pub(super) struct InputMethod {
    server: Connection,
    /// Xlib frees both if the input method quits, and they are then set to `None`.
    handles: Box<Cell<Option<(XIM, XIC)>>>,
}

impl InputMethod {
    /// `None` unless the player runs one.
    pub fn open(server: Connection, window: c_ulong) -> Option<Self> {
        std::env::var("XMODIFIERS")
            .ok()
            .filter(|setting| !["", "@im=none"].contains(&&**setting))?;
        let (Connection { x, display }, opened) =
            (server, Self { server, handles: Box::default() });
        let client_data = std::ptr::from_ref(&*opened.handles).cast_mut().cast();
        let on_quit = XIMCallback { client_data, callback: Some(forget_handles) };
        // SAFETY: each list is of names and values as Xlib's manual gives them, and ends with null. Xlib copies the callback,
        // whose data is boxed and outlives the input method.
        unsafe {
            // Xlib looks for the input method by the locale, and converts text through it.
            libc::setlocale(libc::LC_CTYPE, c"".as_ptr());
            (x.XSetLocaleModifiers)(c"".as_ptr());
            let method = Some((x.XOpenIM)(display, null_mut(), null_mut(), null_mut()))
                .filter(|method| !method.is_null())?;
            (x.XSetIMValues)(method, c"destroyCallback".as_ptr(), &on_quit, END);
            let style = (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as c_ulong;
            let context = (x.XCreateIC)(
                method,
                c"inputStyle".as_ptr(),
                style,
                c"clientWindow".as_ptr(),
                window,
                END,
            );
            if context.is_null() {
                (x.XCloseIM)(method);
                return None;
            }
            opened.handles.set(Some((method, context)));
            (x.XSetICFocus)(context);
        }
        Some(opened)
    }

    pub fn place(&self, caret: Caret) {
        let (Some((_, context)), x) = (self.handles.get(), self.server.x) else { return };
        let spot = XPoint { x: caret.area.min.x as i16, y: caret.area.max.y as i16 };
        // SAFETY: the context is alive, and the lists are as above.
        unsafe {
            let list = (x.XVaCreateNestedList)(0, c"spotLocation".as_ptr(), &spot, END);
            (x.XSetICValues)(context, c"preeditAttributes".as_ptr(), list, END);
            (x.XFree)(list);
        }
    }

    /// Whether it takes the event for itself. It sends back the keys that it has no use for.
    pub fn takes(&self, event: &mut XEvent) -> bool {
        // SAFETY: the event is from this display.
        unsafe { (self.server.x.XFilterEvent)(event, 0) != 0 }
    }

    pub fn text_of(&self, key: &mut XKeyEvent) -> Option<String> {
        let (_, context) = self.handles.get()?;
        let (mut text, mut status) = ([0_u8; 4_096], 0);
        // SAFETY: the context is alive, and no more is written than the buffer holds.
        let length = unsafe {
            (self.server.x.Xutf8LookupString)(
                context,
                key,
                text.as_mut_ptr().cast::<c_char>(),
                4_096,
                null_mut(),
                &mut status,
            )
        };
        Some(String::from_utf8_lossy(text.get(..length as usize)?).into())
    }
}

unsafe extern "C" fn forget_handles(_: XIM, handles: XPointer, _: XPointer) {
    // SAFETY: it is the box of an `InputMethod` that is still open.
    unsafe { (*handles.cast::<Cell<Option<(XIM, XIC)>>>()).set(None) };
}

impl Drop for InputMethod {
    fn drop(&mut self) {
        if let Some((method, context)) = self.handles.take() {
            // SAFETY: both are alive, and are not used again.
            unsafe {
                (self.server.x.XDestroyIC)(context);
                (self.server.x.XCloseIM)(method);
            }
        }
    }
}
