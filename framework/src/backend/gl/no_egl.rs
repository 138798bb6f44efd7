//! Stands in for `egl` on systems that have no surfaceless platform.

use crate::error::{Error, ErrorKind, Result};

pub(super) enum EglContext {}

impl EglContext {
    pub fn new() -> Result<Self> {
        Err(Error::new(
            ErrorKind::Graphics,
            "OpenGL",
            "without a window it needs Linux; use the CPU back end",
        ))
    }

    pub fn make_current(&self) {
        match *self {}
    }
}
