//! The few of Wayland's interfaces that a game needs, over libwayland. Events are queued as plain values.
//!
//! The crates that generate bindings for all of them would add half a minute to every game's first build.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ffi::{CStr, CString, c_int, c_void};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::ptr::{null, null_mut};
use std::time::Duration;

use wayland_sys::client::{
    WaylandClient, wayland_client_handle, wayland_client_option, wl_display, wl_proxy,
};
use wayland_sys::common::{wl_argument, wl_interface, wl_message};

use super::interfaces;
use crate::error::Result;
use crate::platform::linux::{no_display, not_installed};

thread_local! {
    static EVENTS: RefCell<VecDeque<Event>> = RefCell::default();
}

/// One of the server's objects. Nothing uses one after it has been [destroyed](Self::destroy).
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Object {
    pub proxy: *mut wl_proxy,
    interface: &'static str,
}

pub(super) enum Argument<'a> {
    Number(i32),
    Text(&'a CStr),
    Object(*mut wl_proxy),
    File(BorrowedFd<'a>),
    /// The place of the object that the request makes.
    New,
}

pub(super) struct Event {
    pub from: *mut wl_proxy,
    pub interface: String,
    pub name: String,
    /// In order. Fixed-point ones are in 256ths.
    pub numbers: Vec<i32>,
    pub text: String,
    pub object: *mut wl_proxy,
    pub file: Option<OwnedFd>,
}

/// It stays open until the process ends: drivers use it up to then.
#[derive(Clone, Copy)]
pub(super) struct Connection(pub *mut wl_display);

fn api() -> &'static WaylandClient {
    wayland_client_handle()
}

impl Connection {
    pub fn open() -> Result<Self> {
        let api = wayland_client_option().ok_or_else(|| not_installed("libwayland-client.so.0"))?;
        // SAFETY: a null name means the one in WAYLAND_DISPLAY.
        let display = unsafe { (api.wl_display_connect)(null()) };
        (!display.is_null())
            .then_some(Self(display))
            .ok_or_else(|| no_display("the Wayland server does not answer"))
    }

    pub fn registry(self) -> Object {
        Object { proxy: self.0.cast(), interface: "wl_display" }.make(
            "get_registry",
            "wl_registry",
            &[Argument::New],
        )
    }

    /// Waits until the server has answered all that was sent.
    pub fn round_trip(self) {
        // SAFETY: the display is open.
        unsafe { (api().wl_display_roundtrip)(self.0) };
    }

    /// Sends what waits, and queues what has come or comes first within `patience`. Returns whether the server is still there.
    pub fn exchange(self, patience: Duration) -> bool {
        // SAFETY: the display is open, and each read that is prepared is done or cancelled.
        unsafe {
            if (api().wl_display_prepare_read)(self.0) == 0 {
                (api().wl_display_flush)(self.0);
                if is_readable((api().wl_display_get_fd)(self.0), patience) {
                    (api().wl_display_read_events)(self.0);
                } else {
                    (api().wl_display_cancel_read)(self.0);
                }
            }
            (api().wl_display_dispatch_pending)(self.0) >= 0
                && (api().wl_display_get_error)(self.0) == 0
        }
    }

    pub fn next_event(self) -> Option<Event> {
        EVENTS.with_borrow_mut(VecDeque::pop_front)
    }

    pub fn has_event_from(self, object: Object) -> bool {
        EVENTS.with_borrow(|events| events.iter().any(|event| event.from == object.proxy))
    }
}

pub(super) fn is_readable(fd: c_int, patience: Duration) -> bool {
    // SAFETY: the list is one long.
    unsafe {
        libc::poll(
            &mut libc::pollfd { fd, events: libc::POLLIN, revents: 0 },
            1,
            patience.as_millis() as c_int,
        ) > 0
    }
}

impl Object {
    /// For an object that has come in an event.
    pub fn of(proxy: *mut wl_proxy, interface: &'static str) -> Self {
        Self { proxy, interface }
    }

    pub fn send(self, request: &str, arguments: &[Argument]) {
        let opcode = self.opcode(request, arguments);
        // SAFETY: the arguments have been held against the request's signature.
        unsafe { (api().wl_proxy_marshal_array)(self.proxy, opcode, raw(arguments).as_mut_ptr()) };
    }

    /// Sends a request that makes an object.
    pub fn make(self, request: &str, interface: &'static str, arguments: &[Argument]) -> Self {
        // SAFETY: the object is alive.
        let version = unsafe { (api().wl_proxy_get_version)(self.proxy) };
        self.make_at(version, request, interface, arguments)
    }

    /// On the registry: the global of this number.
    pub fn bind(self, number: i32, interface: &'static str, version: i32) -> Self {
        let name = CString::new(interface).unwrap_or_default();
        let arguments = [
            Argument::Number(number),
            Argument::Text(&name),
            Argument::Number(version),
            Argument::New,
        ];
        self.make_at(version as u32, "bind", interface, &arguments)
    }

    pub fn destroy(self) {
        if interfaces::request(self.interface, "destroy").is_some() {
            self.send("destroy", &[]);
        }
        EVENTS.with_borrow_mut(|events| events.retain(|event| event.from != self.proxy));
        // SAFETY: the object is alive, and is not used again.
        unsafe { (api().wl_proxy_destroy)(self.proxy) };
    }

    fn make_at(
        self,
        version: u32,
        request: &str,
        interface: &'static str,
        arguments: &[Argument],
    ) -> Self {
        let (opcode, table) = (self.opcode(request, arguments), interfaces::table(interface));
        // SAFETY: the arguments have been held against the request's signature, and the table is never freed.
        unsafe {
            let make = &api().wl_proxy_marshal_array_constructor_versioned;
            let proxy = make(self.proxy, opcode, raw(arguments).as_mut_ptr(), table, version);
            assert!(!proxy.is_null(), "out of memory");
            (api().wl_proxy_add_dispatcher)(proxy, queue_event, null(), null_mut());
            Self { proxy, interface }
        }
    }

    fn opcode(self, request: &str, arguments: &[Argument]) -> u32 {
        let (opcode, signature) =
            interfaces::request(self.interface, request).expect("the interface has this request");
        let given = arguments.iter().map(|argument| match argument {
            Argument::Number(_) => 'i',
            Argument::Text(_) => 's',
            Argument::Object(_) => 'o',
            Argument::File(_) => 'h',
            Argument::New => 'n',
        });
        assert!(
            given.eq(signature.replace('u', "i").chars().filter(char::is_ascii_alphabetic)),
            "{request} takes {signature}"
        );
        opcode
    }
}

fn raw(arguments: &[Argument]) -> Vec<wl_argument> {
    let raw = arguments.iter().map(|argument| match *argument {
        Argument::Number(i) => wl_argument { i },
        Argument::Text(text) => wl_argument { s: text.as_ptr() },
        Argument::Object(proxy) => wl_argument { o: proxy.cast() },
        Argument::File(file) => wl_argument { h: file.as_raw_fd() },
        Argument::New => wl_argument { o: null() },
    });
    raw.collect()
}

unsafe extern "C" fn queue_event(
    _: *const c_void,
    target: *mut c_void,
    _: u32,
    message: *const wl_message,
    arguments: *const wl_argument,
) -> c_int {
    // SAFETY: libwayland gives one argument for each letter of the signature, of that letter's type. Files and new objects are
    // the receiver's.
    unsafe {
        let string = |text: *const _| {
            if std::ptr::eq(text, null()) {
                String::new()
            } else {
                CStr::from_ptr(text).to_string_lossy().into()
            }
        };
        let mut event = Event {
            from: target.cast(),
            interface: string((api().wl_proxy_get_class)(target.cast())),
            name: string((*message).name),
            numbers: Vec::new(),
            text: String::new(),
            object: null_mut(),
            file: None,
        };
        for (place, kind) in
            string((*message).signature).chars().filter(char::is_ascii_alphabetic).enumerate()
        {
            let argument = &*arguments.add(place);
            match kind {
                'i' | 'u' | 'f' => event.numbers.push(argument.i),
                's' => event.text = string(argument.s),
                'o' | 'n' => event.object = argument.o.cast_mut().cast(),
                'h' => event.file = Some(OwnedFd::from_raw_fd(argument.h)),
                _ => {}
            }
            if kind == 'n' {
                (api().wl_proxy_add_dispatcher)(event.object, queue_event, null(), null_mut());
            }
        }
        EVENTS.with_borrow_mut(|events| events.push_back(event));
    }
    0
}

/// What libwayland reads an interface from.
pub(super) fn leak_table(
    name: &str,
    requests: &str,
    events: &str,
    made: *const wl_interface,
) -> *const wl_interface {
    let text = |text: &str| CString::new(text).unwrap_or_default().into_raw().cast_const();
    // Only the type of an object that an event makes is needed, and that is always its first argument.
    let types = |signature: &str| {
        vec![if signature == "n" { made } else { null() }; signature.len()].leak().as_ptr()
    };
    let [requests, events] = [requests, events].map(|list| {
        let messages = interfaces::messages(list).map(|(name, signature)| wl_message {
            name: text(name),
            signature: text(signature),
            types: types(signature),
        });
        Vec::from_iter(messages).leak()
    });
    Box::leak(Box::new(wl_interface {
        name: text(name),
        version: c_int::MAX,
        request_count: requests.len() as c_int,
        requests: requests.as_ptr(),
        event_count: events.len() as c_int,
        events: events.as_ptr(),
    }))
}
