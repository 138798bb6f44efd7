//! An OpenGL ES 3 context that outlives its windows, and is replaced when Android takes it away.

use std::ffi::{CString, c_char, c_void};
use std::ptr::{null, null_mut};

use super::native_window::NativeWindow;
use crate::error::{Error, ErrorKind, Result};

type Handle = *mut c_void;

const CONTEXT_LOST: i32 = 0x300e;
const ALPHA_SIZE: i32 = 0x3021;
const BLUE_SIZE: i32 = 0x3022;
const GREEN_SIZE: i32 = 0x3023;
const RED_SIZE: i32 = 0x3024;
const NATIVE_VISUAL_ID: i32 = 0x302e;
const SURFACE_TYPE: i32 = 0x3033;
const NONE: i32 = 0x3038;
const RENDERABLE_TYPE: i32 = 0x3040;
const CONTEXT_CLIENT_VERSION: i32 = 0x3098;
const WINDOW_BIT: i32 = 0x04;
const OPENGL_ES3_BIT: i32 = 0x40;

// SAFETY: these match EGL 1.4. The ones marked safe take only handles, which EGL checks.
#[link(name = "EGL")]
unsafe extern "C" {
    safe fn eglGetError() -> i32;
    safe fn eglGetDisplay(native: Handle) -> Handle;
    safe fn eglMakeCurrent(display: Handle, draw: Handle, read: Handle, context: Handle) -> u32;
    safe fn eglSwapBuffers(display: Handle, surface: Handle) -> u32;
    safe fn eglDestroySurface(display: Handle, surface: Handle) -> u32;
    safe fn eglDestroyContext(display: Handle, context: Handle) -> u32;
    safe fn eglGetConfigAttrib(display: Handle, config: Handle, name: i32, value: &mut i32) -> u32;
    safe fn eglInitialize(display: Handle, major: &mut i32, minor: &mut i32) -> u32;
    fn eglChooseConfig(
        display: Handle,
        attributes: *const i32,
        configs: *mut Handle,
        capacity: i32,
        count: &mut i32,
    ) -> u32;
    fn eglCreateContext(
        display: Handle,
        config: Handle,
        share: Handle,
        attributes: *const i32,
    ) -> Handle;
    fn eglCreateWindowSurface(
        display: Handle,
        config: Handle,
        window: Handle,
        attributes: *const i32,
    ) -> Handle;
    fn eglGetProcAddress(name: *const c_char) -> Option<unsafe extern "C" fn()>;
}

pub(super) struct Egl {
    display: Handle,
    config: Handle,
    context: Handle,
    generation: u32,
    /// Null unless it is current.
    surface: Handle,
    window: Option<NativeWindow>,
}

impl Egl {
    pub fn new() -> Result<Self> {
        let display = eglGetDisplay(null_mut());
        if eglInitialize(display, &mut 0, &mut 0) == 0 {
            return Err(failure("eglInitialize"));
        }
        let config = choose_config(display).ok_or_else(|| failure("eglChooseConfig"))?;
        let context = create_context(display, config)?;
        miniquad::gl::load_gl_funcs(|name| {
            let name = CString::new(name).ok()?;
            // SAFETY: the name is a C string.
            unsafe { eglGetProcAddress(name.as_ptr()) }
        });
        Ok(Self { display, config, context, generation: 0, surface: null_mut(), window: None })
    }

    pub fn window(&self) -> Option<&NativeWindow> {
        self.window.as_ref()
    }

    /// `None` while there is no surface to draw on.
    pub fn generation(&self) -> Option<u32> {
        (!self.surface.is_null()).then_some(self.generation)
    }

    pub fn set_window(&mut self, window: Option<NativeWindow>) -> Result<()> {
        self.disconnect();
        self.window = window;
        self.connect()
    }

    /// Makes a surface for the window if it has none. A window that refuses is no error: it may be
    /// going away, or accept later.
    pub fn connect(&mut self) -> Result<()> {
        if self.try_to_connect() == Err(CONTEXT_LOST) { self.replace_context() } else { Ok(()) }
    }

    pub fn swap(&mut self) -> Result<()> {
        if eglSwapBuffers(self.display, self.surface) != 0 {
            return Ok(());
        }
        let code = eglGetError();
        self.disconnect();
        if code == CONTEXT_LOST {
            return self.replace_context();
        }
        log::warn!("the window refused a frame (EGL error {code:#x})");
        Ok(())
    }

    fn try_to_connect(&mut self) -> Result<(), i32> {
        let Some(window) = self.window.as_ref().filter(|_| self.surface.is_null()) else {
            return Ok(());
        };
        // A NativeActivity's window starts as RGB 565.
        window.set_format(attribute(self.display, self.config, NATIVE_VISUAL_ID));
        // SAFETY: the window is kept until the surface has been destroyed.
        self.surface = unsafe {
            eglCreateWindowSurface(self.display, self.config, window.as_ptr().cast(), null())
        };
        if !self.surface.is_null()
            && eglMakeCurrent(self.display, self.surface, self.surface, self.context) != 0
        {
            return Ok(());
        }
        let code = eglGetError();
        self.disconnect();
        if code != CONTEXT_LOST {
            log::warn!("the window cannot be drawn on (EGL error {code:#x})");
        }
        Err(code)
    }

    fn replace_context(&mut self) -> Result<()> {
        log::info!("the GL context was lost, and is being replaced");
        eglDestroyContext(self.display, std::mem::take(&mut self.context));
        self.context = create_context(self.display, self.config)?;
        self.generation += 1;
        // If this fails too, the loop tries again later.
        let _ = self.try_to_connect();
        Ok(())
    }

    fn disconnect(&mut self) {
        if !self.surface.is_null() {
            eglMakeCurrent(self.display, null_mut(), null_mut(), null_mut());
            eglDestroySurface(self.display, std::mem::take(&mut self.surface));
        }
    }
}

/// The display stays initialised, since the rest of the process shares it.
impl Drop for Egl {
    fn drop(&mut self) {
        self.disconnect();
        if !self.context.is_null() {
            eglDestroyContext(self.display, self.context);
        }
    }
}

/// Opaque and 8 bits a channel if there is such a one. EGL lists deeper colours first, and among
/// equals those with no multisampling, depth or stencil.
fn choose_config(display: Handle) -> Option<Handle> {
    let wanted = [
        [RENDERABLE_TYPE, OPENGL_ES3_BIT],
        [SURFACE_TYPE, WINDOW_BIT],
        [RED_SIZE, 8],
        [GREEN_SIZE, 8],
        [BLUE_SIZE, 8],
        [NONE, 0],
    ];
    let (mut configs, mut count) = ([null_mut(); 256], 0);
    // SAFETY: the list ends with NONE, and the capacity is the array's.
    unsafe {
        eglChooseConfig(
            display,
            wanted.as_ptr().cast(),
            configs.as_mut_ptr(),
            configs.len() as i32,
            &mut count,
        )
    };
    let size = |config, channel| attribute(display, config, channel);
    let found = configs.into_iter().take(count as usize);
    found.min_by_key(|&config| (size(config, RED_SIZE), size(config, ALPHA_SIZE)))
}

fn attribute(display: Handle, config: Handle, name: i32) -> i32 {
    let mut value = 0;
    eglGetConfigAttrib(display, config, name, &mut value);
    value
}

fn create_context(display: Handle, config: Handle) -> Result<Handle> {
    let attributes = [CONTEXT_CLIENT_VERSION, 3, NONE];
    // SAFETY: the list ends with NONE.
    let context = unsafe { eglCreateContext(display, config, null_mut(), attributes.as_ptr()) };
    if context.is_null() { Err(failure("eglCreateContext")) } else { Ok(context) }
}

fn failure(call: &str) -> Error {
    let cause = format!("{call} failed with EGL error {:#x}", eglGetError());
    Error::new(ErrorKind::Graphics, "OpenGL ES 3 is not available", cause)
}
