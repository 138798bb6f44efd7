use std::ptr::NonNull;

use glam::{IVec2, UVec2};
use jni::JNIEnv;
use jni::objects::JObject;
use ndk_sys as ndk;

/// A counted reference, so that a game that is late in letting go holds no dangling pointer.
pub(super) struct NativeWindow(NonNull<ndk::ANativeWindow>);

// SAFETY: the NDK lets any thread use a window.
unsafe impl Send for NativeWindow {}

impl NativeWindow {
    /// # Safety
    /// The object is null or a `Surface`.
    pub unsafe fn of(env: &JNIEnv, surface: &JObject) -> Option<Self> {
        let surface = Some(surface.as_raw()).filter(|surface| !surface.is_null())?;
        // SAFETY: the caller vouches for it.
        NonNull::new(unsafe {
            ndk::ANativeWindow_fromSurface(env.get_raw().cast(), surface.cast())
        })
        .map(Self)
    }

    pub fn as_ptr(&self) -> *mut ndk::ANativeWindow {
        self.0.as_ptr()
    }

    /// Zero if the window has been abandoned.
    pub fn size(&self) -> UVec2 {
        let window = self.as_ptr();
        // SAFETY: this value holds a reference.
        let size = unsafe {
            IVec2::new(ndk::ANativeWindow_getWidth(window), ndk::ANativeWindow_getHeight(window))
        };
        size.max(IVec2::ZERO).as_uvec2()
    }

    /// The buffers keep following the window's size.
    pub fn set_format(&self, format: i32) {
        // SAFETY: this value holds a reference.
        unsafe { ndk::ANativeWindow_setBuffersGeometry(self.as_ptr(), 0, 0, format) };
    }
}

impl Drop for NativeWindow {
    fn drop(&mut self) {
        // SAFETY: this gives back the reference that `of` took.
        unsafe { ndk::ANativeWindow_release(self.as_ptr()) };
    }
}
