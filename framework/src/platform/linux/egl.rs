//! A window's OpenGL context.

use std::ffi::c_void;
use std::mem::transmute;

use khronos_egl::{self as egl, Config, Context, Display, DynamicInstance, EGL1_5, Surface};

use super::not_installed;
use crate::error::{Error, ErrorKind, Result};

pub(super) const PLATFORM_X11: u32 = 0x31d5;
pub(super) const PLATFORM_WAYLAND: u32 = 0x31d8;

pub(super) struct Egl {
    /// It is never unloaded, since drivers leave handlers to run at exit.
    api: &'static DynamicInstance<EGL1_5>,
    display: Display,
    config: Config,
    context: Context,
    surface: Option<Surface>,
}

impl Egl {
    /// # Safety
    /// `server` is a connection of that platform, which outlives the result.
    pub unsafe fn new(platform: u32, server: *mut c_void) -> Result<Self> {
        // SAFETY: it is the system's own library.
        let api = unsafe { DynamicInstance::<EGL1_5>::load_required_from_filename("libEGL.so.1") };
        let api =
            &*Box::leak(Box::new(api.map_err(|_| not_installed("libEGL.so.1, of EGL 1.5,"))?));
        // SAFETY: the caller vouches for it.
        let display = unsafe { api.get_platform_display(platform, server, &[egl::ATTRIB_NONE]) };
        let display = display.map_err(failure)?;
        api.initialize(display).map_err(failure)?;
        let make = |api_kind, bit, version: &[egl::Int]| {
            api.bind_api(api_kind)?;
            let config = choose_config(api, display, bit)?;
            Ok((config, api.create_context(display, config, None, version)?))
        };
        // Old cards have no ES 3, and some boards have nothing else.
        let (config, context) = make(egl::OPENGL_API, egl::OPENGL_BIT, &[egl::NONE])
            .or_else(|_: egl::Error| {
                make(
                    egl::OPENGL_ES_API,
                    egl::OPENGL_ES3_BIT,
                    &[egl::CONTEXT_CLIENT_VERSION, 3, egl::NONE],
                )
            })
            .map_err(failure)?;
        Ok(Self { api, display, config, context, surface: None })
    }

    /// The id of the X11 visual that a window must have.
    pub fn visual(&self) -> egl::Int {
        self.api.get_config_attrib(self.display, self.config, egl::NATIVE_VISUAL_ID).unwrap_or(0)
    }

    /// # Safety
    /// `window` is one of the server's, and outlives this.
    pub unsafe fn attach(&mut self, window: *mut c_void, swap_waits: bool) -> Result<()> {
        let Self { api, display, config, context, .. } = *self;
        // SAFETY: the caller vouches for it.
        let surface = unsafe { api.create_window_surface(display, config, window, None) };
        self.surface = Some(surface.map_err(failure)?);
        api.make_current(display, self.surface, self.surface, Some(context)).map_err(failure)?;
        let _ = api.swap_interval(display, swap_waits.into());
        // SAFETY: "system" is "C" on Linux.
        miniquad::gl::load_gl_funcs(|name| unsafe { transmute(api.get_proc_address(name)) });
        Ok(())
    }

    /// A window that is going away can refuse a frame.
    pub fn swap(&self) {
        let _ = self.surface.map(|surface| self.api.swap_buffers(self.display, surface));
    }
}

impl Drop for Egl {
    fn drop(&mut self) {
        let _ = self.api.make_current(self.display, None, None, None);
        let _ = self.api.terminate(self.display);
    }
}

/// Opaque and 8 bits a channel. Among those, EGL lists first the one with no multisampling, depth or stencil.
fn choose_config(
    api: &DynamicInstance<EGL1_5>,
    display: Display,
    bit: egl::Int,
) -> Result<Config, egl::Error> {
    // The capacity is how many are asked for.
    let mut configs = Vec::with_capacity(1_024);
    api.choose_config(
        display,
        &[egl::RENDERABLE_TYPE, bit, egl::RED_SIZE, 1, egl::NONE],
        &mut configs,
    )?;
    let size =
        |config: &Config, channel| api.get_config_attrib(display, *config, channel).unwrap_or(0);
    let flaws = |config: &Config| (size(config, egl::RED_SIZE) != 8, size(config, egl::ALPHA_SIZE));
    configs.into_iter().min_by_key(flaws).ok_or(egl::Error::BadConfig)
}

fn failure(cause: egl::Error) -> Error {
    Error::new(ErrorKind::Graphics, "OpenGL is not available", cause)
}
