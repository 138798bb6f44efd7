//! The `CLIPBOARD` selection, as the ICCCM describes it.

use std::ffi::c_ulong;

use x11_dl::xlib::{self, Atom, XEvent, XSelectionEvent, XSelectionRequestEvent};

use super::Connection;

const MOST_BYTES: usize = 1 << 20;

pub(super) struct Clipboard {
    server: Connection,
    window: c_ulong,
    selection: Atom,
    utf8: Atom,
    copied: String,
    /// What has come of a text that is sent in parts.
    parts: Option<Vec<u8>>,
}

impl Clipboard {
    pub fn new(server: Connection, window: c_ulong) -> Self {
        let (selection, utf8) = (server.atom(c"CLIPBOARD"), server.atom(c"UTF8_STRING"));
        Self { server, window, selection, utf8, copied: String::new(), parts: None }
    }

    pub fn copy(&mut self, text: String) {
        self.copied = text;
        let Connection { x, display } = self.server;
        // SAFETY: the display is open.
        unsafe { (x.XSetSelectionOwner)(display, self.selection, self.window, xlib::CurrentTime) };
    }

    pub fn paste(&mut self) {
        let Self { server: Connection { x, display }, window, selection, utf8, .. } = *self;
        self.parts = None;
        // SAFETY: the display is open.
        unsafe {
            (x.XConvertSelection)(display, selection, utf8, selection, window, xlib::CurrentTime)
        };
    }

    /// Another program, or this one, wants to paste.
    pub fn serve(&self, request: &XSelectionRequestEvent) {
        let XSelectionRequestEvent {
            requestor,
            selection,
            target,
            mut property,
            time,
            display,
            ..
        } = *request;
        let targets = self.server.atom(c"TARGETS");
        if target == targets {
            self.server.set_property(requestor, property, xlib::XA_ATOM, &[targets, self.utf8]);
        } else if target == self.utf8 {
            self.server.set_property(requestor, property, self.utf8, self.copied.as_bytes());
        } else {
            property = 0;
        }
        let type_ = xlib::SelectionNotify;
        let answer = XSelectionEvent {
            type_,
            serial: 0,
            send_event: xlib::True,
            display,
            requestor,
            selection,
            target,
            property,
            time,
        };
        // SAFETY: the display is open.
        unsafe {
            (self.server.x.XSendEvent)(
                display,
                requestor,
                xlib::False,
                0,
                &mut XEvent::from(answer),
            )
        };
    }

    /// Returns the text, unless it is to come in parts.
    pub fn receive(&mut self) -> Option<String> {
        let (kind, bytes) = self.server.take_property(self.window, self.selection);
        self.parts = (kind == self.server.atom(c"INCR")).then(Vec::new);
        self.parts.is_none().then(|| String::from_utf8_lossy(&bytes).into())
    }

    /// A property of the window has been set. Returns the text if that was its last part.
    pub fn receive_part(&mut self, property: Atom) -> Option<String> {
        let parts = self.parts.as_mut().filter(|_| property == self.selection)?;
        let (_, part) = self.server.take_property(self.window, property);
        if part.is_empty() {
            return self.parts.take().map(|whole| String::from_utf8_lossy(&whole).into());
        }
        parts.extend(part.iter().take(MOST_BYTES - parts.len()));
        None
    }
}
