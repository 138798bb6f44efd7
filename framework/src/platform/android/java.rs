//! What the NDK has no function for. Only the UI thread calls these.

use std::ffi::c_void;
use std::sync::{Arc, Once};

use jni::errors::Result;
use jni::objects::{GlobalRef, JObject, JString, JValue};
use jni::{JNIEnv, JavaVM};
use log::Level;
use ndk_sys::ANativeActivity;

use super::logcat::write_log;
use crate::draw::Insets;
use crate::input::{JavaActivity, JavaHandles};

/// `View.SYSTEM_UI_FLAG_`: `HIDE_NAVIGATION`, `FULLSCREEN`, the three `LAYOUT_` ones and
/// `IMMERSIVE_STICKY`. Later versions of Android deprecate them, and still obey.
const IMMERSIVE: i32 = 0x2 | 0x4 | 0x100 | 0x200 | 0x400 | 0x1000;
/// `WindowManager.LayoutParams.LAYOUT_IN_DISPLAY_CUTOUT_MODE_`.
const CUTOUT_SHORT_EDGES: i32 = 1;
const CUTOUT_ALWAYS: i32 = 3;
const DEFAULT_AMPLITUDE: i32 = -1;
const LOCAL_REFERENCES: i32 = 16;

pub(super) struct Java {
    vm: JavaVM,
    activity: JObject<'static>,
    api_level: i32,
}

impl Java {
    /// # Safety
    /// The result is dropped before the activity is.
    pub unsafe fn new(activity: &ANativeActivity) -> Self {
        // SAFETY: an activity's VM and object are valid as long as it is.
        let java = unsafe {
            Self {
                vm: JavaVM::from_raw(activity.vm.cast()).expect("an activity has a VM"),
                activity: JObject::from_raw(activity.clazz.cast()),
                api_level: activity.sdkVersion,
            }
        };
        static PUBLISHED: Once = Once::new();
        PUBLISHED.call_once(|| java.publish_context());
        java
    }

    pub fn vm(&self) -> JavaVM {
        // SAFETY: the VM lasts as long as the process.
        unsafe { JavaVM::from_raw(self.vm.get_java_vm_pointer()) }.expect("it is not null")
    }

    pub fn share(&self) -> Option<JavaActivity> {
        let object = self.call("reach the activity", |env| env.new_global_ref(&self.activity))?;
        Some(JavaActivity(Arc::new(SharedActivity { vm: self.vm(), object })))
    }

    /// Other crates find Java through `ndk-context`. It can be set once, so it gets the
    /// application, which no recreation replaces.
    fn publish_context(&self) {
        self.call("reach the application", |env| {
            let context =
                get(env, &self.activity, "getApplicationContext", "android/content/Context")?;
            let context = Box::leak(Box::new(env.new_global_ref(context)?));
            // SAFETY: both pointers last as long as the process, and this runs once.
            unsafe {
                ndk_context::initialize_android_context(
                    self.vm.get_java_vm_pointer().cast(),
                    context.as_raw().cast(),
                );
            }
            Ok(())
        });
    }

    pub fn hide_system_bars(&self) {
        self.call("hide the system bars", |env| {
            let view = self.decor_view(env)?;
            env.call_method(view, "setSystemUiVisibility", "(I)V", &[IMMERSIVE.into()])?.v()
        });
    }

    pub fn extend_into_cutouts(&self) {
        let mode = match self.api_level {
            ..28 => return,
            28..30 => CUTOUT_SHORT_EDGES,
            30.. => CUTOUT_ALWAYS,
        };
        self.call("draw around the notch", |env| {
            const LAYOUT: &str = "android/view/WindowManager$LayoutParams";
            let window = self.window(env)?;
            let layout = get(env, &window, "getAttributes", LAYOUT)?;
            env.set_field(&layout, "layoutInDisplayCutoutMode", "I", mode.into())?;
            set(env, &window, "setAttributes", LAYOUT, &layout)
        });
    }

    /// `None` until the window is attached.
    pub fn insets(&self) -> Option<Insets> {
        let sides = self.call("measure the insets", |env| {
            let view = self.decor_view(env)?;
            let all = get(env, &view, "getRootWindowInsets", "android/view/WindowInsets")?;
            match self.api_level {
                _ if all.is_null() => Ok(None),
                // Before these versions a window is never laid out under a notch.
                ..28 => Ok(Some([0; 4])),
                28..30 => cutout_insets(env, &all).map(Some),
                30.. => bar_and_cutout_insets(env, &all).map(Some),
            }
        })??;
        let [left, top, right, bottom] = sides.map(|side| side.max(0) as u32);
        Some(Insets::new(left, top, right, bottom))
    }

    pub fn locale(&self) -> Option<String> {
        self.call("read the locale", |env| {
            let locale = create(env, "java/util/Locale", "getDefault", "", &[])?;
            let tag = JString::from(get(env, &locale, "toLanguageTag", "java/lang/String")?);
            Ok(String::from(env.get_string(&tag)?))
        })
        .filter(|tag| tag != "und")
    }

    pub fn vibrate(&self, seconds: f32) {
        let milliseconds = ((seconds * 1000.0).round() as i64).max(1);
        self.call("vibrate", |env| {
            let vibrator = self.system_service(env, "vibrator")?;
            let pulse = [milliseconds.into(), DEFAULT_AMPLITUDE.into()];
            let effect = create(env, "android/os/VibrationEffect", "createOneShot", "JI", &pulse)?;
            set(env, &vibrator, "vibrate", "android/os/VibrationEffect", &effect)
        });
    }

    pub fn open_url(&self, url: &str) {
        self.call(&format!("open {url}"), |env| {
            let text = env.new_string(url)?;
            let uri =
                create(env, "android/net/Uri", "parse", "Ljava/lang/String;", &[(&text).into()])?;
            // Intents match a scheme only in lower case.
            let uri = get(env, &uri, "normalizeScheme", "android/net/Uri")?;
            let action = env.new_string("android.intent.action.VIEW")?;
            let signature = "(Ljava/lang/String;Landroid/net/Uri;)V";
            let arguments = [(&action).into(), (&uri).into()];
            let intent = env.new_object("android/content/Intent", signature, &arguments)?;
            set(env, &self.activity, "startActivity", "android/content/Intent", &intent)
        });
    }

    /// The NDK's own call names a view that input methods do not serve.
    pub fn show_soft_keyboard(&self, show: bool) {
        self.call("show or hide the keyboard", |env| {
            let manager = self.system_service(env, "input_method")?;
            let view = self.decor_view(env)?;
            let (method, signature, target) = if show {
                ("showSoftInput", "(Landroid/view/View;I)Z", view)
            } else {
                let token = get(env, &view, "getWindowToken", "android/os/IBinder")?;
                ("hideSoftInputFromWindow", "(Landroid/os/IBinder;I)Z", token)
            };
            env.call_method(manager, method, signature, &[(&target).into(), 0.into()])?.z()
        });
    }

    /// What a key types on this keyboard's layout. A dead key's number is negative, and so is no character.
    pub fn letter(&self, device: i32, code: i32, meta: i32) -> Option<char> {
        let number = self.call("read a key", |env| {
            let map = create(env, "android/view/KeyCharacterMap", "load", "I", &[device.into()])?;
            env.call_method(map, "get", "(II)I", &[code.into(), meta.into()])?.i()
        })?;
        char::from_u32(number as u32).filter(|letter| !letter.is_control())
    }

    /// How far the picture is turned from the device's natural way up.
    pub fn quarter_turns(&self) -> Option<i32> {
        self.call("read the display's rotation", |env| {
            let manager =
                get(env, &self.activity, "getWindowManager", "android/view/WindowManager")?;
            let display = get(env, &manager, "getDefaultDisplay", "android/view/Display")?;
            env.call_method(display, "getRotation", "()I", &[])?.i()
        })
    }

    fn system_service<'a>(&self, env: &mut JNIEnv<'a>, name: &str) -> Result<JObject<'a>> {
        let (name, signature) = (env.new_string(name)?, "(Ljava/lang/String;)Ljava/lang/Object;");
        env.call_method(&self.activity, "getSystemService", signature, &[(&name).into()])?.l()
    }

    fn window<'a>(&self, env: &mut JNIEnv<'a>) -> Result<JObject<'a>> {
        get(env, &self.activity, "getWindow", "android/view/Window")
    }

    fn decor_view<'a>(&self, env: &mut JNIEnv<'a>) -> Result<JObject<'a>> {
        let window = self.window(env)?;
        get(env, &window, "getDecorView", "android/view/View")
    }

    /// Frees local references, and turns an exception into a warning: none is worth the game.
    fn call<T>(&self, purpose: &str, calls: impl FnOnce(&mut JNIEnv) -> Result<T>) -> Option<T> {
        let mut env = self.vm.get_env().ok()?;
        let result = env.with_local_frame(LOCAL_REFERENCES, calls);
        if let Err(cause) = &result {
            if env.exception_check().unwrap_or(false) {
                let _ = env.exception_describe().and_then(|()| env.exception_clear());
            }
            // The first calls come before `main` has set a logger.
            write_log(Level::Warn, &format!("could not {purpose}: {cause}"));
        }
        result.ok()
    }
}

/// Calls a method that takes nothing and returns an object of `class`.
fn get<'a>(
    env: &mut JNIEnv<'a>,
    object: &JObject,
    method: &str,
    class: &str,
) -> Result<JObject<'a>> {
    env.call_method(object, method, format!("()L{class};"), &[])?.l()
}

/// Calls a method that takes an object of `class` and returns nothing.
fn set(
    env: &mut JNIEnv,
    object: &JObject,
    method: &str,
    class: &str,
    value: &JObject,
) -> Result<()> {
    env.call_method(object, method, format!("(L{class};)V"), &[value.into()])?.v()
}

/// Calls a static method that returns an object of its own class.
fn create<'a>(
    env: &mut JNIEnv<'a>,
    class: &str,
    method: &str,
    parameters: &str,
    arguments: &[JValue],
) -> Result<JObject<'a>> {
    env.call_static_method(class, method, format!("({parameters})L{class};"), arguments)?.l()
}

fn cutout_insets(env: &mut JNIEnv, all: &JObject) -> Result<[i32; 4]> {
    let cutout = get(env, all, "getDisplayCutout", "android/view/DisplayCutout")?;
    if cutout.is_null() {
        return Ok([0; 4]);
    }
    let mut side =
        |name: &str| env.call_method(&cutout, format!("getSafeInset{name}"), "()I", &[])?.i();
    Ok([side("Left")?, side("Top")?, side("Right")?, side("Bottom")?])
}

fn bar_and_cutout_insets(env: &mut JNIEnv, all: &JObject) -> Result<[i32; 4]> {
    let mut kind = |name: &str| {
        env.call_static_method("android/view/WindowInsets$Type", name, "()I", &[])?.i()
    };
    let kinds = kind("systemBars")? | kind("displayCutout")? | kind("ime")?;
    let insets =
        env.call_method(all, "getInsets", "(I)Landroid/graphics/Insets;", &[kinds.into()])?.l()?;
    let mut side = |name: &str| env.get_field(&insets, name, "I")?.i();
    Ok([side("left")?, side("top")?, side("right")?, side("bottom")?])
}

struct SharedActivity {
    vm: JavaVM,
    object: GlobalRef,
}

impl JavaHandles for SharedActivity {
    fn vm(&self) -> *mut c_void {
        self.vm.get_java_vm_pointer().cast()
    }

    fn object(&self) -> *mut c_void {
        self.object.as_raw().cast()
    }
}
