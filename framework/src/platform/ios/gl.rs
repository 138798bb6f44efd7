//! An OpenGL ES 3 context, and the framebuffer that stands for the window. No crate has bindings for EAGL.

use std::ffi::CString;
use std::mem::transmute;

use glam::{IVec2, UVec2};
use objc2::rc::{Allocated, Retained};
use objc2::runtime::AnyObject;
use objc2::{class, msg_send};
use objc2_quartz_core::CALayer;

use crate::error::{Error, ErrorKind, Result};

const API_ES_3: usize = 3;
const COLOR_ATTACHMENT: u32 = 0x8ce0;
const FRAMEBUFFER: u32 = 0x8d40;
const RENDERBUFFER: u32 = 0x8d41;
const WIDTH: u32 = 0x8d42;
const HEIGHT: u32 = 0x8d43;

#[link(name = "OpenGLES", kind = "framework")]
unsafe extern "C" {
    safe fn glGenFramebuffers(count: i32, name: &mut u32);
    safe fn glGenRenderbuffers(count: i32, name: &mut u32);
    safe fn glBindFramebuffer(target: u32, name: u32);
    safe fn glBindRenderbuffer(target: u32, name: u32);
    safe fn glFramebufferRenderbuffer(target: u32, attachment: u32, kind: u32, name: u32);
    safe fn glGetRenderbufferParameteriv(target: u32, name: u32, value: &mut i32);
    safe fn glFinish();
}

pub(super) struct Gl {
    context: Retained<AnyObject>,
    renderbuffer: u32,
}

impl Gl {
    /// Leaves the framebuffer bound, so that miniquad takes it for the window's.
    pub fn new() -> Result<Self> {
        // SAFETY: each message has its signature in `EAGL.h`.
        let context = unsafe {
            let blank: Allocated<AnyObject> = msg_send![class!(EAGLContext), alloc];
            let context: Option<Retained<AnyObject>> = msg_send![blank, initWithAPI: API_ES_3];
            context.filter(|context| msg_send![class!(EAGLContext), setCurrentContext: &**context])
        };
        let context = context.ok_or_else(|| {
            Error::new(ErrorKind::Graphics, "OpenGL ES 3 is not available", "EAGL has refused")
        })?;
        // SAFETY: a symbol that is missing is null, which is `None`.
        miniquad::gl::load_gl_funcs(|name| unsafe {
            transmute(libc::dlsym(
                libc::RTLD_DEFAULT,
                CString::new(name).unwrap_or_default().as_ptr(),
            ))
        });
        let (mut framebuffer, mut renderbuffer) = (0, 0);
        glGenFramebuffers(1, &mut framebuffer);
        glGenRenderbuffers(1, &mut renderbuffer);
        glBindFramebuffer(FRAMEBUFFER, framebuffer);
        glBindRenderbuffer(RENDERBUFFER, renderbuffer);
        glFramebufferRenderbuffer(FRAMEBUFFER, COLOR_ATTACHMENT, RENDERBUFFER, renderbuffer);
        Ok(Self { context, renderbuffer })
    }

    /// Gives the framebuffer the pixels of a `CAEAGLLayer`, and returns how many there are.
    pub fn attach(&self, layer: &CALayer) -> UVec2 {
        self.bind();
        // SAFETY: this is its signature in `EAGLDrawable.h`.
        let _: bool = unsafe {
            msg_send![&self.context, renderbufferStorage: RENDERBUFFER as usize, fromDrawable: layer]
        };
        let mut size = IVec2::ZERO;
        glGetRenderbufferParameteriv(RENDERBUFFER, WIDTH, &mut size.x);
        glGetRenderbufferParameteriv(RENDERBUFFER, HEIGHT, &mut size.y);
        size.as_uvec2()
    }

    pub fn present(&self) {
        self.bind();
        // SAFETY: this is its signature in `EAGLDrawable.h`.
        let _: bool =
            unsafe { msg_send![&self.context, presentRenderbuffer: RENDERBUFFER as usize] };
    }

    pub fn finish(&self) {
        glFinish();
    }

    fn bind(&self) {
        glBindRenderbuffer(RENDERBUFFER, self.renderbuffer);
    }
}
