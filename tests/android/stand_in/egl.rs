//! Android's EGL on Mesa's. A window's surface is a pbuffer, which each swap reads back.

use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use footlight::{Color, Image};

use super::window::{self, Window};

exports!(
    eglGetError eglGetDisplay eglInitialize eglChooseConfig eglGetConfigAttrib eglGetProcAddress
    eglCreateContext eglDestroyContext eglCreateWindowSurface eglDestroySurface eglMakeCurrent
    eglSwapBuffers
);

type Handle = usize;

const BAD_ALLOC: i32 = 0x3003;
const CONTEXT_LOST: i32 = 0x300e;
const ALPHA_SIZE: i32 = 0x3021;
const RED_SIZE: i32 = 0x3024;
const NATIVE_VISUAL_ID: i32 = 0x302e;
const SAMPLES: i32 = 0x3031;
const SURFACE_TYPE: i32 = 0x3033;
const NONE: i32 = 0x3038;
const HEIGHT: i32 = 0x3056;
const WIDTH: i32 = 0x3057;
const PLATFORM_SURFACELESS_MESA: usize = 0x31dd;
const PBUFFER_BIT: i32 = 1;
const WINDOW_BIT: i32 = 4;
const GL_UNSIGNED_BYTE: usize = 0x1401;
const GL_RGBA: usize = 0x1908;
/// A pbuffer cannot be resized, so a window takes a corner of one this large.
const PBUFFER_SIDE: i32 = 1_024;
const REFRESH: Duration = Duration::from_millis(16);

pub struct Gpu {
    pub swaps: u64,
    pub last_frame: Option<Image>,
    pub is_context_lost: bool,
    pub fails_next_swap: bool,
    pub has_context: bool,
    /// The last to ask for the display, which is the game's.
    pub thread: i32,
    surface: Option<(Handle, &'static Window)>,
}

pub fn gpu() -> MutexGuard<'static, Gpu> {
    static GPU: Mutex<Gpu> = Mutex::new(Gpu {
        swaps: 0,
        last_frame: None,
        is_context_lost: false,
        fails_next_swap: false,
        has_context: false,
        thread: 0,
        surface: None,
    });
    GPU.lock().unwrap()
}

thread_local! {
    static ERROR: Cell<Option<i32>> = const { Cell::new(None) };
    static CURRENT_SURFACE: Cell<Handle> = const { Cell::new(0) };
}

/// Calls Mesa's EGL or GL. Every function used here takes and returns integers and pointers, and
/// the x86_64 convention lets a caller pass more of those than are read.
fn mesa(name: &CStr, arguments: &[usize]) -> usize {
    type Function = extern "C" fn(usize, usize, usize, usize, usize, usize, usize) -> usize;
    let [a, b, c, d, e, f, g] =
        std::array::from_fn(|place| arguments.get(place).copied().unwrap_or(0));
    let library =
        if name.to_bytes().starts_with(b"egl") { c"libEGL.so.1" } else { c"libGLESv2.so.2" };
    // SAFETY: as above; each caller gives the arguments that the specification asks for.
    let function = unsafe {
        let found = libc::dlsym(libc::dlopen(library.as_ptr(), libc::RTLD_NOW), name.as_ptr());
        std::mem::transmute::<*mut libc::c_void, Option<Function>>(found)
    };
    function.expect("Mesa is installed")(a, b, c, d, e, f, g)
}

fn fail_if_lost() -> bool {
    let is_lost = gpu().is_context_lost;
    ERROR.set(is_lost.then_some(CONTEXT_LOST));
    is_lost
}

fn attribute(display: Handle, config: Handle, name: i32) -> i32 {
    if name == NATIVE_VISUAL_ID {
        return match [RED_SIZE, ALPHA_SIZE].map(|channel| attribute(display, config, channel)) {
            [8, 8] => window::RGBA_8888,
            [8, 0] => window::RGBX_8888,
            _ => window::RGB_565,
        };
    }
    let mut value = 0;
    mesa(c"eglGetConfigAttrib", &[display, config, name as usize, &raw mut value as usize]);
    value
}

extern "C" fn eglGetError() -> i32 {
    ERROR.take().unwrap_or_else(|| mesa(c"eglGetError", &[]) as i32)
}

extern "C" fn eglGetDisplay(native: Handle) -> Handle {
    assert_eq!(native, 0, "Android has only the default display");
    // SAFETY: it has no preconditions.
    gpu().thread = unsafe { libc::gettid() };
    mesa(c"eglGetPlatformDisplay", &[PLATFORM_SURFACELESS_MESA])
}

extern "C" fn eglInitialize(display: Handle, major: usize, minor: usize) -> u32 {
    mesa(c"eglInitialize", &[display, major, minor]) as u32
}

extern "C" fn eglGetProcAddress(name: *const c_char) -> usize {
    mesa(c"eglGetProcAddress", &[name as usize])
}

unsafe extern "C" fn eglChooseConfig(
    display: Handle,
    list: *const i32,
    configs: usize,
    capacity: i32,
    count: usize,
) -> u32 {
    // SAFETY: the caller's list is of pairs, and ends with NONE.
    let read = |place: usize| unsafe { *list.add(place) };
    let pairs = (0..)
        .step_by(2)
        .take_while(|&place| read(place) != NONE)
        .map(|place| [read(place), read(place + 1)]);
    let for_mesa = pairs.map(|pair| {
        if pair == [SURFACE_TYPE, WINDOW_BIT] { [SURFACE_TYPE, PBUFFER_BIT] } else { pair }
    });
    let for_mesa = Vec::from_iter(for_mesa.flatten().chain([NONE]));
    mesa(
        c"eglChooseConfig",
        &[display, for_mesa.as_ptr() as usize, configs, capacity as usize, count],
    ) as u32
}

extern "C" fn eglGetConfigAttrib(
    display: Handle,
    config: Handle,
    name: i32,
    value: &mut i32,
) -> u32 {
    *value = attribute(display, config, name);
    1
}

extern "C" fn eglCreateContext(
    display: Handle,
    config: Handle,
    share: Handle,
    list: usize,
) -> Handle {
    let mut gpu = gpu();
    assert!(!gpu.has_context, "the last context was leaked");
    (gpu.has_context, gpu.is_context_lost) = (true, false);
    mesa(c"eglCreateContext", &[display, config, share, list])
}

extern "C" fn eglDestroyContext(display: Handle, context: Handle) -> u32 {
    gpu().has_context = false;
    mesa(c"eglDestroyContext", &[display, context]) as u32
}

extern "C" fn eglCreateWindowSurface(
    display: Handle,
    config: Handle,
    window: &'static Window,
    _: usize,
) -> Handle {
    let (mut gpu, mut state) = (gpu(), window.state());
    assert!(gpu.surface.is_none(), "the last surface was leaked");
    assert_eq!(
        state.format,
        attribute(display, config, NATIVE_VISUAL_ID),
        "the window has another format"
    );
    assert_eq!(state.format, window::RGBX_8888, "the window would be banded or see-through");
    assert_eq!(attribute(display, config, SAMPLES), 0, "multisampling only costs a 2D game");
    let size = [WIDTH, PBUFFER_SIDE, HEIGHT, PBUFFER_SIDE, NONE];
    let surface = mesa(c"eglCreatePbufferSurface", &[display, config, size.as_ptr() as usize]);
    (gpu.surface, state.has_surface) = (Some((surface, window)), true);
    surface
}

extern "C" fn eglDestroySurface(display: Handle, surface: Handle) -> u32 {
    assert_ne!(CURRENT_SURFACE.get(), surface, "a current surface keeps hold of its window");
    let (_, window) = gpu().surface.take_if(|held| held.0 == surface).expect("the surface exists");
    window.state().has_surface = false;
    mesa(c"eglDestroySurface", &[display, surface]) as u32
}

extern "C" fn eglMakeCurrent(display: Handle, draw: Handle, read: Handle, context: Handle) -> u32 {
    if context != 0 && fail_if_lost() {
        return 0;
    }
    CURRENT_SURFACE.set(draw);
    mesa(c"eglMakeCurrent", &[display, draw, read, context]) as u32
}

extern "C" fn eglSwapBuffers(_: Handle, surface: Handle) -> u32 {
    let (_, window) = gpu().surface.filter(|held| held.0 == surface).expect("the surface exists");
    assert_eq!(CURRENT_SURFACE.get(), surface, "the surface is not current");
    let [width, height] = window.size().map(|side| side as usize);
    if fail_if_lost() {
        return 0;
    }
    if std::mem::take(&mut gpu().fails_next_swap) {
        ERROR.set(Some(BAD_ALLOC));
        return 0;
    }
    let mut pixels = vec![[0_u8; 4]; width * height];
    mesa(
        c"glReadPixels",
        &[0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.as_mut_ptr() as usize],
    );
    assert_eq!(mesa(c"glGetError", &[]) as u32, 0, "the frame made a GL error");
    let frame = Image::from_fn(width as u32, height as u32, |x, y| {
        let [r, g, b, _] = pixels[(height - 1 - y as usize) * width + x as usize];
        Color::hex(u32::from_be_bytes([0, r, g, b]))
    });
    let mut gpu = gpu();
    (gpu.swaps, gpu.last_frame) = (gpu.swaps + 1, Some(frame));
    drop(gpu);
    std::thread::sleep(REFRESH);
    1
}
