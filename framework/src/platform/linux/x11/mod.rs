//! A window of X11.

mod clipboard;
mod connection;
mod input_method;

use std::ffi::{c_long, c_uint, c_ulong};
use std::mem::zeroed;
use std::ptr::null_mut;

use clipboard::Clipboard;
use connection::Connection;
use glam::{IVec2, UVec2, Vec2};
use input_method::InputMethod;
use x11_dl::xlib::{self, Atom, XEvent, XKeyEvent};

use super::egl::PLATFORM_X11;
use super::keyboard::Stroke;
use super::{Egl, Keyboard, Wanted, Window, no_display};
use crate::error::Result;
use crate::input::{Key, MouseButton};
use crate::platform::mouse::Mouse;
use crate::platform::system::Report;
use crate::platform::typing::Caret;
use crate::stage::StageEvent;

const EVENTS: c_long = xlib::KeyPressMask
    | xlib::KeyReleaseMask
    | xlib::ButtonPressMask
    | xlib::ButtonReleaseMask
    | xlib::PointerMotionMask
    | xlib::ExposureMask
    | xlib::FocusChangeMask
    | xlib::StructureNotifyMask
    | xlib::PropertyChangeMask;
const CORE_KEYBOARD: c_uint = 0x100;

pub(super) struct X11 {
    /// `Some` while there is a caret. This and `egl` come before the window, which they must not outlive.
    typing: Option<Option<InputMethod>>,
    egl: Egl,
    window: OwnWindow,
    server: Connection,
    size: UVec2,
    density: f32,
    close_message: Atom,
    mouse: Mouse,
    keyboard: Keyboard,
    /// Which of the player's layouts is in use.
    group: i32,
    clipboard: Clipboard,
}

struct OwnWindow(Connection, c_ulong);

impl X11 {
    pub fn open(wanted: &Wanted) -> Result<Self> {
        let server @ Connection { x, display } = Connection::open()?;
        // SAFETY: the connection is never closed.
        let mut egl = unsafe { Egl::new(PLATFORM_X11, display.cast()) }?;
        let (keyboard, window) = (Keyboard::new()?, create_window(server, egl.visual(), wanted)?);
        let mut close_message = server.atom(c"WM_DELETE_WINDOW");
        // SAFETY: the display is open, the window is dropped after `egl`, and the state is plain data.
        let group = unsafe {
            (x.XSetWMProtocols)(display, window.1, &mut close_message, 1);
            (x.XkbSetDetectableAutoRepeat)(display, xlib::True, null_mut());
            (x.XMapWindow)(display, window.1);
            egl.attach(std::ptr::without_provenance_mut(window.1 as usize), true)?;
            // x11-dl leaves the fields out. The group is the first, and there are 18 bytes in all.
            let mut state = [0_u32; 8];
            (x.XkbGetState)(display, CORE_KEYBOARD, state.as_mut_ptr().cast());
            state[0].to_ne_bytes()[0].into()
        };
        Ok(Self {
            egl,
            clipboard: Clipboard::new(server, window.1),
            window,
            server,
            size: wanted.size,
            density: server.density(),
            close_message,
            mouse: Mouse::default(),
            keyboard,
            group,
            typing: None,
        })
    }

    fn input_method(&self) -> Option<&InputMethod> {
        self.typing.as_ref()?.as_ref()
    }

    fn read(&mut self, mut event: XEvent, reports: &mut Vec<Report>) {
        let is_taken = self.input_method().is_some_and(|method| method.takes(&mut event));
        let mut send = |event| reports.push(Report::Event(event));
        // SAFETY: each arm reads the member of the union that the type names.
        unsafe {
            match event.get_type() {
                xlib::KeyRelease => {
                    self.keyboard.release(event.key.keycode).into_iter().for_each(send)
                }
                _ if is_taken => {}
                xlib::KeyPress => self.press(event.key).into_iter().for_each(send),
                xlib::MappingNotify => {
                    (self.server.x.XRefreshKeyboardMapping)(&mut event.mapping);
                    send(StageEvent::Layout(self.keyboard_layout()));
                }
                xlib::MotionNotify => {
                    send(self.mouse.move_to(IVec2::new(event.motion.x, event.motion.y).as_vec2()))
                }
                kind @ (xlib::ButtonPress | xlib::ButtonRelease) => {
                    self.mouse.pixel = IVec2::new(event.button.x, event.button.y).as_vec2();
                    self.click(event.button.button, kind == xlib::ButtonPress)
                        .into_iter()
                        .for_each(send);
                }
                kind @ (xlib::FocusIn | xlib::FocusOut) => {
                    self.keyboard.forget_held();
                    reports.push(Report::Focus(kind == xlib::FocusIn));
                }
                xlib::Expose => reports.push(Report::Outdated),
                xlib::ConfigureNotify => {
                    self.size = IVec2::new(event.configure.width, event.configure.height).as_uvec2()
                }
                xlib::ClientMessage
                    if event.client_message.data.get_long(0) as Atom == self.close_message =>
                {
                    reports.push(Report::CloseRequest);
                }
                xlib::SelectionRequest => self.clipboard.serve(&event.selection_request),
                xlib::SelectionNotify => {
                    self.clipboard.receive().map(StageEvent::Paste).into_iter().for_each(send)
                }
                xlib::PropertyNotify if event.property.state == xlib::PropertyNewValue => {
                    self.clipboard
                        .receive_part(event.property.atom)
                        .map(StageEvent::Paste)
                        .into_iter()
                        .for_each(send);
                }
                _ => {}
            }
        }
    }

    fn press(&mut self, mut key: XKeyEvent) -> Vec<StageEvent> {
        let text = self.input_method().and_then(|method| method.text_of(&mut key));
        // What an input method has settled comes as a key with no code.
        if key.keycode == 0 {
            return text.unwrap_or_default().chars().map(StageEvent::Char).collect();
        }
        let mut symbol = 0;
        // SAFETY: no text is asked for.
        unsafe { (self.server.x.XLookupString)(&mut key, null_mut(), 0, &mut symbol, null_mut()) };
        let is_shortcut = key.state & (xlib::ControlMask | xlib::Mod4Mask) != 0;
        let stroke = Stroke { code: key.keycode, symbol: symbol as u32, is_shortcut };
        self.group = (key.state >> 13 & 3) as i32;
        let layout = StageEvent::Layout(self.keyboard_layout());
        [layout].into_iter().chain(self.keyboard.press(&stroke, text)).collect()
    }

    fn click(&mut self, button: c_uint, is_down: bool) -> Option<StageEvent> {
        const WHEEL: [Vec2; 4] = [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X];
        match button {
            1..=3 => {
                let button = [None, Some(MouseButton::Middle), Some(MouseButton::Right)]
                    [button as usize - 1];
                Some(self.mouse.set_button(button, is_down))
            }
            4..=7 if is_down => Some(self.mouse.turn_wheel(WHEEL[button as usize - 4])),
            _ => None,
        }
    }
}

fn create_window(server: Connection, visual: i32, wanted: &Wanted) -> Result<OwnWindow> {
    let Connection { x, display } = server;
    // SAFETY: the display is open, the structs are plain data, and the list of visuals is freed once it has been read.
    let window = unsafe {
        let mut pattern = xlib::XVisualInfo { visualid: visual as c_ulong, ..zeroed() };
        let found = (x.XGetVisualInfo)(display, xlib::VisualIDMask, &mut pattern, &mut 0);
        let info =
            *found.as_ref().ok_or_else(|| no_display("the X server has no visual for OpenGL"))?;
        (x.XFree)(found.cast());
        let root = (x.XDefaultRootWindow)(display);
        let colormap = (x.XCreateColormap)(display, root, info.visual, xlib::AllocNone);
        let mut attributes =
            xlib::XSetWindowAttributes { colormap, event_mask: EVENTS, ..zeroed() };
        let given = xlib::CWColormap | xlib::CWEventMask | xlib::CWBorderPixel;
        let (UVec2 { x: width, y: height }, class) = (wanted.size, xlib::InputOutput as c_uint);
        (x.XCreateWindow)(
            display,
            root,
            0,
            0,
            width,
            height,
            0,
            info.depth,
            class,
            info.visual,
            given,
            &mut attributes,
        )
    };
    for name in [xlib::XA_WM_NAME, server.atom(c"_NET_WM_NAME")] {
        server.set_property(window, name, server.atom(c"UTF8_STRING"), wanted.title.as_bytes());
    }
    server.set_property(
        window,
        xlib::XA_WM_CLASS,
        xlib::XA_STRING,
        &wanted.class.as_bytes_with_nul().repeat(2),
    );
    Ok(OwnWindow(server, window))
}

impl Window for X11 {
    fn size(&self) -> UVec2 {
        self.size
    }

    fn density(&self) -> f32 {
        self.density
    }

    fn keyboard_layout(&self) -> Vec<(Key, char)> {
        let Connection { x, display } = self.server;
        // SAFETY: the display is open, and any code is answered.
        self.keyboard.layout(|code| unsafe {
            (x.XkbKeycodeToKeysym)(display, code as u8, self.group, 0)
        } as u32)
    }

    fn poll(&mut self, reports: &mut Vec<Report>) -> Result<()> {
        let Connection { x, display } = self.server;
        // SAFETY: the display is open, and an event is plain data.
        let next = || unsafe {
            let mut event: XEvent = zeroed();
            ((x.XPending)(display) > 0).then(|| (x.XNextEvent)(display, &mut event)).map(|_| event)
        };
        while let Some(event) = next() {
            self.read(event, reports);
        }
        Ok(())
    }

    fn present(&mut self) {
        self.egl.swap();
    }

    fn resize(&mut self, pixels: UVec2) {
        // SAFETY: the display is open.
        unsafe {
            (self.server.x.XResizeWindow)(self.server.display, self.window.1, pixels.x, pixels.y)
        };
    }

    fn set_caret(&mut self, caret: Option<Caret>) {
        let Some(caret) = caret else { return self.typing = None };
        let method =
            self.typing.get_or_insert_with(|| InputMethod::open(self.server, self.window.1));
        method.iter().for_each(|method| method.place(caret));
    }

    fn copy(&mut self, text: String) {
        self.clipboard.copy(text);
    }

    fn paste(&mut self) {
        self.clipboard.paste();
    }
}

impl Drop for OwnWindow {
    fn drop(&mut self) {
        let Self(Connection { x, display }, window) = *self;
        // SAFETY: the display is open.
        unsafe {
            (x.XDestroyWindow)(display, window);
            (x.XFlush)(display);
        }
    }
}
