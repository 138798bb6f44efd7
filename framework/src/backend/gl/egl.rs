//! A GLES context with no surface. The library is opened at run time, so building needs no headers.
#![allow(unsafe_code)]

use std::mem::transmute;
use std::ptr::null_mut;
use std::sync::LazyLock;

use khronos_egl::api::EGL1_5 as _;
use khronos_egl::{
    ATTRIB_NONE, CONTEXT_CLIENT_VERSION, Config, Context, DEFAULT_DISPLAY, Display, Dynamic,
    DynamicInstance, EGL1_5, NONE,
};
use libloading::Library;

use crate::error::{Error, ErrorKind, Result};

const PLATFORM_SURFACELESS_MESA: u32 = 0x31dd;

struct Egl {
    api: DynamicInstance<EGL1_5>,
    display: Display,
}

// SAFETY: EGL lets any thread use a display.
unsafe impl Send for Egl {}
// SAFETY: as above, and nothing here changes after loading.
unsafe impl Sync for Egl {}

static EGL: LazyLock<Result<Egl, &str>> = LazyLock::new(Egl::load);

impl Egl {
    fn load() -> Result<Self, &'static str> {
        // SAFETY: this is the system's EGL, and the list is terminated.
        let (api, display) = unsafe {
            let library =
                Library::new("libEGL.so.1").map_err(|_| "libEGL.so.1 is not installed")?;
            let raw = Dynamic::<_, EGL1_5>::load_required(library)
                .map_err(|_| "libEGL.so.1 is older than EGL 1.5")?;
            // EGL may give no display and no error, at which `get_platform_display` panics.
            let display =
                raw.eglGetPlatformDisplay(PLATFORM_SURFACELESS_MESA, DEFAULT_DISPLAY, &ATTRIB_NONE);
            (DynamicInstance::new(raw), Display::from_ptr(display))
        };
        api.initialize(display).map_err(|_| "EGL has no surfaceless platform here")?;
        // SAFETY: "system" is "C" on Linux.
        miniquad::gl::load_gl_funcs(|name| unsafe { transmute(api.get_proc_address(name)) });
        Ok(Self { api, display })
    }
}

/// The context's raw pointer keeps it on the thread that made it.
pub(super) struct EglContext {
    egl: &'static Egl,
    context: Context,
}

impl EglContext {
    /// A new context, made current.
    pub fn new() -> Result<Self> {
        let failed = |cause: &str| {
            let advice = format!("{cause}; install Mesa's EGL, or use the CPU back end");
            Error::new(ErrorKind::Graphics, "OpenGL without a window", advice)
        };
        let egl = EGL.as_ref().map_err(|cause| failed(cause))?;
        // SAFETY: a context that never gets a surface needs no config.
        let no_config = unsafe { Config::from_ptr(null_mut()) };
        // GLES is the default API.
        let attributes = [CONTEXT_CLIENT_VERSION, 3, NONE];
        let context = egl.api.create_context(egl.display, no_config, None, &attributes);
        let context = context.map_err(|_| failed("no GLES 3 context could be made"))?;
        let made = Self { egl, context };
        made.bind(Some(context)).map_err(|_| failed("a context with no surface was refused"))?;
        Ok(made)
    }

    pub fn make_current(&self) {
        self.bind(Some(self.context)).expect("EGL has accepted this context before");
    }

    fn bind(&self, context: Option<Context>) -> Result<(), khronos_egl::Error> {
        self.egl.api.make_current(self.egl.display, None, None, context)
    }
}

impl Drop for EglContext {
    fn drop(&mut self) {
        if self.egl.api.get_current_context() == Some(self.context) {
            let _ = self.bind(None);
        }
        let _ = self.egl.api.destroy_context(self.egl.display, self.context);
    }
}
