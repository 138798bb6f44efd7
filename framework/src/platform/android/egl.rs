//! An OpenGL ES 3 context that outlives its windows, and is replaced when Android takes it away.

use std::mem::transmute;

use khronos_egl::Error::ContextLost;
use khronos_egl::{self as egl, API, Config, Context, Display, Surface};

use super::native_window::NativeWindow;
use crate::error::{Error, ErrorKind, Result};

// khronos-egl leaves this to pkg-config, which is turned off.
#[link(name = "EGL")]
unsafe extern "C" {}

pub(super) struct Egl {
    display: Display,
    config: Config,
    /// `None` if a lost one could not be replaced.
    context: Option<Context>,
    generation: u32,
    /// `None` unless it is current.
    surface: Option<Surface>,
    window: Option<NativeWindow>,
}

impl Egl {
    pub fn new() -> Result<Self> {
        // SAFETY: the default display is no pointer.
        let display = unsafe { API.get_display(egl::DEFAULT_DISPLAY) };
        let display = display.ok_or_else(|| failure("eglGetDisplay", egl::Error::BadDisplay))?;
        API.initialize(display).map_err(|cause| failure("eglInitialize", cause))?;
        let config = choose_config(display).map_err(|cause| failure("eglChooseConfig", cause))?;
        let context = Some(create_context(display, config)?);
        // SAFETY: "system" is "C" on Android.
        miniquad::gl::load_gl_funcs(|name| unsafe { transmute(API.get_proc_address(name)) });
        Ok(Self { display, config, context, generation: 0, surface: None, window: None })
    }

    pub fn window(&self) -> Option<&NativeWindow> {
        self.window.as_ref()
    }

    /// `None` while there is no surface to draw on.
    pub fn generation(&self) -> Option<u32> {
        self.surface.map(|_| self.generation)
    }

    pub fn set_window(&mut self, window: Option<NativeWindow>) -> Result<()> {
        self.disconnect();
        self.window = window;
        self.connect()
    }

    /// Makes a surface for the window if it has none. A window that refuses is no error: it may be
    /// going away, or accept later.
    pub fn connect(&mut self) -> Result<()> {
        if self.try_to_connect() == Err(ContextLost) { self.replace_context() } else { Ok(()) }
    }

    pub fn swap(&mut self) -> Result<()> {
        let swapped = self.surface.map(|surface| API.swap_buffers(self.display, surface));
        let Some(Err(cause)) = swapped else { return Ok(()) };
        self.disconnect();
        if cause == ContextLost {
            return self.replace_context();
        }
        log::warn!("the window refused a frame (EGL error {:#x})", cause.native());
        Ok(())
    }

    fn try_to_connect(&mut self) -> Result<(), egl::Error> {
        self.make_surface().inspect_err(|&cause| {
            self.disconnect();
            if cause != ContextLost {
                log::warn!("the window cannot be drawn on (EGL error {:#x})", cause.native());
            }
        })
    }

    fn make_surface(&mut self) -> Result<(), egl::Error> {
        let (Some(window), None) = (&self.window, self.surface) else { return Ok(()) };
        let Self { display, config, .. } = *self;
        window.set_format(attribute(display, config, egl::NATIVE_VISUAL_ID));
        // SAFETY: the window is kept until the surface has been destroyed.
        let surface =
            unsafe { API.create_window_surface(display, config, window.as_ptr().cast(), None) };
        self.surface = Some(surface?);
        API.make_current(display, self.surface, self.surface, self.context)
    }

    fn replace_context(&mut self) -> Result<()> {
        log::info!("the GL context was lost, and is being replaced");
        self.destroy_context();
        self.context = Some(create_context(self.display, self.config)?);
        self.generation += 1;
        // If this fails too, the loop tries again later.
        let _ = self.try_to_connect();
        Ok(())
    }

    fn disconnect(&mut self) {
        if let Some(surface) = self.surface.take() {
            let _ = API.make_current(self.display, None, None, None);
            let _ = API.destroy_surface(self.display, surface);
        }
    }

    fn destroy_context(&mut self) {
        if let Some(context) = self.context.take() {
            let _ = API.destroy_context(self.display, context);
        }
    }
}

/// The display stays initialised, since the rest of the process shares it.
impl Drop for Egl {
    fn drop(&mut self) {
        self.disconnect();
        self.destroy_context();
    }
}

/// Opaque and 8 bits a channel if there is such a one. EGL lists deeper colours first, and among
/// equals those with no multisampling, depth or stencil.
fn choose_config(display: Display) -> Result<Config, egl::Error> {
    let wanted = [
        [egl::RENDERABLE_TYPE, egl::OPENGL_ES3_BIT],
        [egl::SURFACE_TYPE, egl::WINDOW_BIT],
        [egl::RED_SIZE, 8],
        [egl::GREEN_SIZE, 8],
        [egl::BLUE_SIZE, 8],
        [egl::NONE, egl::NONE],
    ];
    // The capacity is how many are asked for.
    let mut configs = Vec::with_capacity(256);
    API.choose_config(display, wanted.as_flattened(), &mut configs)?;
    let sizes = |config: &Config| {
        [egl::RED_SIZE, egl::ALPHA_SIZE].map(|channel| attribute(display, *config, channel))
    };
    configs.into_iter().min_by_key(sizes).ok_or(egl::Error::BadConfig)
}

fn attribute(display: Display, config: Config, name: egl::Int) -> egl::Int {
    API.get_config_attrib(display, config, name).unwrap_or(0)
}

fn create_context(display: Display, config: Config) -> Result<Context> {
    API.create_context(display, config, None, &[egl::CONTEXT_CLIENT_VERSION, 3, egl::NONE])
        .map_err(|cause| failure("eglCreateContext", cause))
}

fn failure(call: &str, cause: egl::Error) -> Error {
    let cause = format!("{call} failed with EGL error {:#x}", cause.native());
    Error::new(ErrorKind::Graphics, "OpenGL ES 3 is not available", cause)
}
