use std::ffi::c_void;
use std::fmt;
use std::sync::Arc;

/// An Android activity and its Java VM, as raw pointers that suit any JNI crate. Get it from
/// [`Device::java_activity`](crate::Device::java_activity).
///
/// The game's thread is attached to the VM already. It is not the UI thread, so calls that touch
/// views must be posted there.
///
/// ```
/// # use footlight::prelude::*;
/// fn show_leaderboard(cx: &Context) {
///     if let Some(activity) = cx.device().java_activity() {
///         let (vm, object) = (activity.vm(), activity.object());
///         // With the `jni` crate: `JavaVM::from_raw(vm.cast())`, `JObject::from_raw(object.cast())`.
///     }
/// }
/// ```
#[derive(Clone)]
pub struct JavaActivity(pub(crate) Arc<dyn JavaHandles>);

/// Implemented by the platform, which owns the references.
pub(crate) trait JavaHandles: Send + Sync {
    fn vm(&self) -> *mut c_void;
    fn object(&self) -> *mut c_void;
}

impl JavaActivity {
    /// The `JavaVM*`, which is valid as long as the process.
    pub fn vm(&self) -> *mut c_void {
        self.0.vm()
    }

    /// The `org.footlight.GameActivity`, as a global `jobject` that is valid as long as this value
    /// or a clone of it. Do not delete it.
    pub fn object(&self) -> *mut c_void {
        self.0.object()
    }
}

impl fmt::Debug for JavaActivity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("JavaActivity").field(&self.object()).finish()
    }
}
