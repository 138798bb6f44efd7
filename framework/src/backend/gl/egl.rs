//! A GLES context with no surface. The library is opened at run time, so building needs no headers.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use libloading::Library;

use crate::error::{Error, ErrorKind, Result};

const PLATFORM_SURFACELESS_MESA: u32 = 0x31dd;
const CONTEXT_CLIENT_VERSION: i32 = 0x3098;
const NONE: i32 = 0x3038;

type Object = *mut c_void;
type Function = unsafe extern "C" fn();

/// The functions of EGL 1.5 that are used, and the one display.
struct Egl {
    display: Object,
    create_context: unsafe extern "C" fn(Object, Object, Object, *const i32) -> Object,
    destroy_context: unsafe extern "C" fn(Object, Object) -> u32,
    make_current: unsafe extern "C" fn(Object, Object, Object, Object) -> u32,
    get_current_context: unsafe extern "C" fn() -> Object,
    /// Keeps the functions loaded.
    _library: Library,
}

// SAFETY: EGL lets any thread use a display.
unsafe impl Send for Egl {}
// SAFETY: as above, and nothing here changes after loading.
unsafe impl Sync for Egl {}

static EGL: LazyLock<Result<Egl, String>> =
    LazyLock::new(|| Egl::load().map_err(|cause| cause.to_string()));

impl Egl {
    fn load() -> Result<Self, Box<dyn std::error::Error>> {
        // SAFETY: this is the system's EGL, and each type is that of the function in the
        // specification.
        unsafe {
            let library =
                Library::new("libEGL.so.1").map_err(|_| "libEGL.so.1 is not installed")?;
            let get_display: unsafe extern "C" fn(u32, Object, *const isize) -> Object =
                *library.get("eglGetPlatformDisplay")?;
            let initialize: unsafe extern "C" fn(Object, *mut i32, *mut i32) -> u32 =
                *library.get("eglInitialize")?;
            let get_function: unsafe extern "C" fn(*const c_char) -> Option<Function> =
                *library.get("eglGetProcAddress")?;

            let display = get_display(PLATFORM_SURFACELESS_MESA, null_mut(), null());
            if display.is_null() || initialize(display, null_mut(), null_mut()) == 0 {
                return Err("EGL has no surfaceless platform here".into());
            }
            miniquad::gl::load_gl_funcs(|name| get_function(CString::new(name).ok()?.as_ptr()));
            Ok(Self {
                display,
                create_context: *library.get("eglCreateContext")?,
                destroy_context: *library.get("eglDestroyContext")?,
                make_current: *library.get("eglMakeCurrent")?,
                get_current_context: *library.get("eglGetCurrentContext")?,
                _library: library,
            })
        }
    }
}

/// The raw pointer keeps it on the thread that made it.
pub(super) struct EglContext {
    egl: &'static Egl,
    context: Object,
}

impl EglContext {
    /// A new context, made current.
    pub fn new() -> Result<Self> {
        let failed = |cause: &str| {
            let advice = format!("{cause}; install Mesa's EGL, or use the CPU back end");
            Error::new(ErrorKind::Graphics, "OpenGL without a window", advice)
        };
        let egl = EGL.as_ref().map_err(|cause| failed(cause))?;
        let attributes = [CONTEXT_CLIENT_VERSION, 3, NONE];
        // SAFETY: the display is initialised and the list is terminated. A context that never gets
        // a surface needs no config, and GLES is the default API.
        let context = unsafe {
            (egl.create_context)(egl.display, null_mut(), null_mut(), attributes.as_ptr())
        };
        if context.is_null() {
            return Err(failed("no GLES 3 context could be made"));
        }
        let made = Self { egl, context };
        if made.bind(context) {
            Ok(made)
        } else {
            Err(failed("a context with no surface was refused"))
        }
    }

    pub fn make_current(&self) {
        assert!(self.bind(self.context), "EGL refused a context that it had accepted before");
    }

    fn bind(&self, context: Object) -> bool {
        // SAFETY: the context is this one or null, and is current on no other thread.
        unsafe { (self.egl.make_current)(self.egl.display, null_mut(), null_mut(), context) != 0 }
    }
}

impl Drop for EglContext {
    fn drop(&mut self) {
        // SAFETY: the context was made on this display and is not used again.
        unsafe {
            if (self.egl.get_current_context)() == self.context {
                self.bind(null_mut());
            }
            (self.egl.destroy_context)(self.egl.display, self.context);
        }
    }
}
