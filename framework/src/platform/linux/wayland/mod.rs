//! A window of Wayland.

mod clipboard;
mod input_method;
mod interfaces;
mod keys;
mod pointers;
mod protocol;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use clipboard::Clipboard;
use glam::{Affine2, IVec2, UVec2, Vec2};
use input_method::InputMethod;
use keys::Keys;
use pointers::Pointers;
use protocol::Argument::{self, New, Number, Text};
use protocol::{Connection, Event, Object};
use wayland_sys::client::wl_proxy;
use wayland_sys::egl::{WaylandEgl, wayland_egl_option, wl_egl_window};

use super::egl::PLATFORM_WAYLAND;
use super::{Egl, Keyboard, Wanted, Window, no_display, not_installed};
use crate::error::Result;
use crate::input::Key;
use crate::platform::system::Report;
use crate::platform::typing::Caret;
use crate::stage::StageEvent;

/// With the newest version of each that `interfaces` lists.
const GLOBALS: [(&str, i32); 8] = [
    ("wl_compositor", 3),
    ("wl_shm", 1),
    ("wl_output", 2),
    ("wl_seat", 5),
    ("wl_data_device_manager", 1),
    ("xdg_wm_base", 1),
    ("zxdg_decoration_manager_v1", 1),
    ("zwp_text_input_manager_v3", 1),
];
const SERVER_SIDE_FRAME: i32 = 2;
/// A window that is hidden is never asked for a frame, and the game must still hear signals.
const LONGEST_WAIT_FOR_DISPLAY: Duration = Duration::from_millis(100);

pub(super) struct Wayland {
    /// Before the surface, which it must not outlive.
    egl: Egl,
    surface: Surface,
    server: Connection,
    registry: Object,
    /// In the surface's units, of which each is `scale` pixels.
    size: IVec2,
    scale: i32,
    /// Each one's scale, and whether the window is on it.
    outputs: BTreeMap<*mut wl_proxy, (i32, bool)>,
    /// A bit for each kind of device that has been asked of the seat.
    devices: i32,
    last_serial: i32,
    next_frame: Option<Object>,
    keys: Keys,
    pointers: Pointers,
    clipboard: Option<Clipboard>,
    input_method: Option<InputMethod>,
    reports: Vec<Report>,
}

struct Surface {
    object: Object,
    /// The objects that make it a window, in the order that they are destroyed.
    roles: Vec<Object>,
    api: &'static WaylandEgl,
    buffers: *mut wl_egl_window,
}

impl Wayland {
    pub fn open(wanted: &Wanted) -> Result<Self> {
        let server = Connection::open()?;
        let registry = server.registry();
        server.round_trip();
        let announced = Vec::from_iter(std::iter::from_fn(|| server.next_event()));
        let globals = Vec::from_iter(announced.iter().filter_map(|event| bind(registry, event)));
        let find = |name| globals.iter().find(|global| global.0 == name).map(|global| global.1);
        let need = |name| {
            find(name).ok_or_else(|| no_display(format!("the Wayland server has no {name}")))
        };
        let (compositor, seat) = (need("wl_compositor")?, find("wl_seat"));
        let new_surface = || compositor.make("create_surface", "wl_surface", &[New]);

        let surface = Surface::new(
            new_surface(),
            need("xdg_wm_base")?,
            find("zxdg_decoration_manager_v1"),
            wanted,
        )?;
        let mut pointers = Pointers::default();
        pointers.load_cursor(new_surface(), need("wl_shm")?);
        let mut window = Self {
            // SAFETY: the connection is never closed.
            egl: unsafe { Egl::new(PLATFORM_WAYLAND, server.0.cast()) }?,
            surface,
            server,
            registry,
            size: wanted.size.as_ivec2(),
            scale: 1,
            outputs: BTreeMap::new(),
            devices: 0,
            last_serial: 0,
            next_frame: None,
            keys: Keys::new(Keyboard::new()?),
            pointers,
            clipboard: find("wl_data_device_manager")
                .zip(seat)
                .map(|(manager, seat)| Clipboard::new(manager, seat)),
            input_method: find("zwp_text_input_manager_v3")
                .zip(seat)
                .map(|(manager, seat)| InputMethod::new(manager, seat)),
            reports: Vec::new(),
        };
        // The first brings the window's size and the seat's devices, and the second the keyboard's layout.
        for _ in 0..2 {
            server.round_trip();
            window.read_events();
        }
        // SAFETY: the surface is dropped after `egl`.
        unsafe { window.egl.attach(window.surface.buffers.cast(), false) }?;
        Ok(window)
    }

    fn read_events(&mut self) {
        let before = (self.size, self.scale);
        while let Some(event) = self.server.next_event() {
            self.read(event);
        }
        let on_screen = self.outputs.values().filter(|output| output.1);
        self.scale = on_screen.map(|output| output.0.max(1)).max().unwrap_or(self.scale);
        if before != (self.size, self.scale) {
            self.surface.resize(self.size, self.scale);
        }
    }

    fn read(&mut self, event: Event) {
        let (from, scale) = (event.from, self.density());
        if let ("key" | "button" | "down", &[serial, ..]) = (&*event.name, &event.numbers[..]) {
            self.last_serial = serial;
        }
        match (&*event.interface, &*event.name, &event.numbers[..]) {
            ("wl_registry", ..) if event.text == "wl_output" => _ = bind(self.registry, &event),
            ("wl_output", "scale", &[scale]) => self.outputs.entry(from).or_default().0 = scale,
            ("wl_surface", name, _) if from == self.surface.object.proxy => {
                self.outputs.entry(event.object).or_default().1 = name == "enter";
            }
            ("wl_callback", ..) => self.next_frame.take().into_iter().for_each(Object::destroy),
            ("xdg_wm_base", _, &[serial]) => {
                Object::of(from, "xdg_wm_base").send("pong", &[Number(serial)])
            }
            ("xdg_surface", _, &[serial]) => {
                Object::of(from, "xdg_surface").send("ack_configure", &[Number(serial)]);
                self.reports.push(Report::Outdated);
            }
            ("xdg_toplevel", _, &[width, height]) if width > 0 && height > 0 => {
                self.size = IVec2::new(width, height)
            }
            ("xdg_toplevel", "close", _) => self.reports.push(Report::CloseRequest),
            ("wl_seat", _, &[devices]) => self.take_devices(Object::of(from, "wl_seat"), devices),
            ("wl_keyboard", ..) => self.keys.read(event, &mut self.reports),
            ("wl_pointer", ..) => {
                self.reports.extend(self.pointers.read_mouse(&event, scale).map(Report::Event))
            }
            ("wl_touch", ..) => self
                .reports
                .extend(self.pointers.read_touch(&event, scale).into_iter().map(Report::Event)),
            ("wl_data_device" | "wl_data_source", ..) => {
                _ = self.clipboard.as_mut().map(|clipboard| clipboard.read(event))
            }
            ("zwp_text_input_v3", ..) => {
                let typed = self.input_method.as_mut().map(|method| method.read(event));
                self.reports.extend(typed.into_iter().flatten().map(Report::Event));
            }
            _ => {}
        }
    }

    fn take_devices(&mut self, seat: Object, devices: i32) {
        let added = devices & !std::mem::replace(&mut self.devices, devices);
        for (bit, request, interface) in [
            (1, "get_pointer", "wl_pointer"),
            (2, "get_keyboard", "wl_keyboard"),
            (4, "get_touch", "wl_touch"),
        ] {
            if added & bit != 0 {
                seat.make(request, interface, &[New]);
            }
        }
    }
}

fn bind(registry: Object, event: &Event) -> Option<(&'static str, Object)> {
    let &[number, version] = &event.numbers[..] else { return None };
    let (interface, newest) = GLOBALS.into_iter().find(|known| known.0 == event.text)?;
    Some((interface, registry.bind(number, interface, version.min(newest))))
}

impl Surface {
    fn new(
        object: Object,
        shell: Object,
        decorator: Option<Object>,
        wanted: &Wanted,
    ) -> Result<Self> {
        let api = wayland_egl_option().ok_or_else(|| not_installed("libwayland-egl.so.1"))?;
        let role =
            shell.make("get_xdg_surface", "xdg_surface", &[New, Argument::Object(object.proxy)]);
        let top = role.make("get_toplevel", "xdg_toplevel", &[New]);
        top.send("set_title", &[Text(&wanted.title)]);
        top.send("set_app_id", &[Text(&wanted.class)]);
        let frame = decorator.map(|decorator| {
            decorator.make(
                "get_toplevel_decoration",
                "zxdg_toplevel_decoration_v1",
                &[New, Argument::Object(top.proxy)],
            )
        });
        frame.iter().for_each(|frame| frame.send("set_mode", &[Number(SERVER_SIDE_FRAME)]));
        object.send("commit", &[]);
        // SAFETY: the surface is alive, and the size is not zero.
        let buffers = unsafe {
            (api.wl_egl_window_create)(object.proxy, wanted.size.x as i32, wanted.size.y as i32)
        };
        Ok(Self { object, roles: frame.into_iter().chain([top, role]).collect(), api, buffers })
    }

    fn resize(&self, size: IVec2, scale: i32) {
        // SAFETY: the buffers are alive.
        unsafe {
            (self.api.wl_egl_window_resize)(self.buffers, size.x * scale, size.y * scale, 0, 0)
        };
        self.object.send("set_buffer_scale", &[Number(scale)]);
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: nothing draws on it any more.
        unsafe { (self.api.wl_egl_window_destroy)(self.buffers) };
        self.roles.drain(..).chain([self.object]).for_each(Object::destroy);
    }
}

impl Window for Wayland {
    fn size(&self) -> UVec2 {
        (self.size * self.scale).as_uvec2()
    }

    fn density(&self) -> f32 {
        self.scale as f32
    }

    fn keyboard_layout(&self) -> Vec<(Key, char)> {
        self.keys.layout()
    }

    fn poll(&mut self, reports: &mut Vec<Report>) -> Result<()> {
        if !self.server.exchange(Duration::ZERO) {
            return Err(no_display("the Wayland server has gone"));
        }
        self.read_events();
        reports.append(&mut self.reports);
        self.keys.repeat(reports);
        reports.extend(
            self.clipboard
                .as_mut()
                .and_then(Clipboard::take_pasted)
                .map(StageEvent::Paste)
                .map(Report::Event),
        );
        Ok(())
    }

    fn present(&mut self) {
        let next_frame = *self
            .next_frame
            .get_or_insert_with(|| self.surface.object.make("frame", "wl_callback", &[New]));
        self.egl.swap();
        let started = Instant::now();
        while let Some(patience) = LONGEST_WAIT_FOR_DISPLAY.checked_sub(started.elapsed())
            && !self.server.has_event_from(next_frame)
            && self.server.exchange(patience)
        {}
    }

    fn resize(&mut self, pixels: UVec2) {
        self.size = (pixels.as_ivec2() / self.scale).max(IVec2::ONE);
        self.surface.resize(self.size, self.scale);
    }

    fn set_caret(&mut self, caret: Option<Caret>) {
        let to_surface = Affine2::from_scale(Vec2::splat(1.0 / self.density()));
        self.input_method.iter_mut().for_each(|method| {
            method.set_caret(caret.map(|caret| caret.area.transformed(to_surface)))
        });
    }

    fn copy(&mut self, text: String) {
        _ = self.clipboard.as_mut().map(|clipboard| clipboard.copy(text, self.last_serial));
    }

    fn paste(&mut self) {
        self.clipboard.iter_mut().for_each(Clipboard::paste);
    }
}
