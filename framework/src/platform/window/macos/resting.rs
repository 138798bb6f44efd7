//! miniquad shows the back buffer after every frame, drawn or not. So its context is given a class that can refuse.
#![expect(deprecated, reason = "miniquad draws with OpenGL")]

use std::sync::atomic::{AtomicBool, Ordering};

use objc2::runtime::AnyObject;
use objc2::{ClassType, define_class, msg_send};
use objc2_app_kit::NSOpenGLContext;

static IS_RESTING: AtomicBool = AtomicBool::new(false);

define_class!(
    // SAFETY: the class may be subclassed, and this adds no fields.
    #[unsafe(super(NSOpenGLContext))]
    #[name = "FootlightRestingContext"]
    struct RestingContext;

    impl RestingContext {
        #[unsafe(method(flushBuffer))]
        fn flush_buffer(&self) {
            if !IS_RESTING.load(Ordering::Relaxed) {
                // SAFETY: it takes and returns nothing.
                unsafe { msg_send![super(self), flushBuffer] }
            }
        }
    }
);

pub(super) fn allow() {
    if let Some(context) = NSOpenGLContext::currentContext() {
        // SAFETY: miniquad made it as a plain `NSOpenGLContext`, which the subclass is laid out as.
        unsafe { AnyObject::set_class(&context, RestingContext::class()) };
    }
}

pub(super) fn set(is_resting: bool) {
    IS_RESTING.store(is_resting, Ordering::Relaxed);
}
