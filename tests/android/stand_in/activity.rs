//! `ANativeActivity` and `AConfiguration`, as `native_activity.h` lays them out.

use std::cell::Cell;
use std::ffi::{CString, c_char};

use jni_sys::{JNIEnv, JavaVM, jobject};

use super::input::Queue;
use super::settings::settings;
use super::window::Window;
use super::{jvm, looper};

exports!(
    ANativeActivity_finish ANativeActivity_setWindowFlags AConfiguration_new AConfiguration_delete
    AConfiguration_fromAssetManager AConfiguration_getDensity
);

const FLAG_KEEP_SCREEN_ON: u32 = 0x80;
const ASSET_MANAGER: usize = 0xa55e7;

pub type OnCreate = extern "C" fn(&Activity, usize, usize);

/// The slots of `ANativeActivityCallbacks`.
#[derive(Clone, Copy)]
pub enum Callback {
    Start = 0,
    Resume = 1,
    Pause = 3,
    Stop = 4,
    Destroy = 5,
    WindowFocusChanged = 6,
    WindowCreated = 7,
    WindowResized = 8,
    WindowRedrawNeeded = 9,
    WindowDestroyed = 10,
    InputQueueCreated = 11,
    InputQueueDestroyed = 12,
    ConfigurationChanged = 14,
    LowMemory = 15,
}

/// A callback takes the activity and at most one integer or pointer.
type Slot = Cell<Option<extern "C" fn(&Activity, usize)>>;

/// Activities are never freed, so that a late use is caught and does no harm.
#[repr(C)]
pub struct Activity {
    callbacks: Box<[Slot; 16]>,
    vm: *mut JavaVM,
    env: *mut JNIEnv,
    object: jobject,
    internal_data_path: *const c_char,
    external_data_path: *const c_char,
    api_level: i32,
    instance: Cell<usize>,
    asset_manager: usize,
    obb_path: *const c_char,
    // The app sees nothing past here.
    pub queue: Queue,
    pub window: Cell<Option<&'static Window>>,
    pub is_finishing: Cell<bool>,
    is_destroyed: Cell<bool>,
}

impl Activity {
    pub fn create(on_create: OnCreate) -> &'static Self {
        let mut phone = settings();
        (phone.is_attached, phone.hides_bars, phone.draws_around_notch, phone.keeps_screen_on) =
            Default::default();
        let activity = Box::leak(Box::new(Self {
            callbacks: Box::default(),
            vm: jvm::vm(),
            env: jvm::env(),
            object: jvm::new_activity(),
            internal_data_path: CString::new(super::internal_files()).unwrap().into_raw(),
            external_data_path: std::ptr::null(),
            api_level: phone.api_level,
            instance: Cell::new(0),
            asset_manager: ASSET_MANAGER,
            obb_path: std::ptr::null(),
            queue: Queue::default(),
            window: Cell::new(None),
            is_finishing: Cell::new(false),
            is_destroyed: Cell::new(false),
        }));
        drop(phone);
        on_create(activity, 0, 0);
        activity.call(Callback::InputQueueCreated, &raw const activity.queue as usize);
        activity
    }

    pub fn call(&self, callback: Callback, argument: usize) {
        if let Some(callback) = self.callbacks[callback as usize].get() {
            callback(self, argument);
        }
    }

    pub fn call_about_window(&self, callback: Callback) {
        if let Some(window) = self.window.get() {
            self.call(callback, std::ptr::from_ref(window) as usize);
        }
    }

    pub fn destroy_window(&self) {
        self.call_about_window(Callback::WindowDestroyed);
        self.window.take().into_iter().for_each(Window::destroy);
    }

    pub fn destroy(&self) {
        self.destroy_window();
        self.call(Callback::InputQueueDestroyed, &raw const self.queue as usize);
        assert!(!self.queue.is_attached(), "the input queue is still attached");
        self.call(Callback::Destroy, 0);
        self.is_destroyed.set(true);
        jvm::delete_reference(self.object);
    }

    pub fn object(&self) -> jobject {
        self.object
    }

    #[track_caller]
    fn assert_alive(&self) {
        looper::assert_ui_thread();
        assert!(!self.is_destroyed.get(), "the activity is used after onDestroy");
    }
}

extern "C" fn ANativeActivity_finish(activity: &Activity) {
    activity.assert_alive();
    activity.is_finishing.set(true);
}

extern "C" fn ANativeActivity_setWindowFlags(activity: &Activity, add: u32, remove: u32) {
    activity.assert_alive();
    assert_eq!(add ^ remove, FLAG_KEEP_SCREEN_ON, "no other flag is modelled");
    settings().keeps_screen_on = add != 0;
}

extern "C" fn AConfiguration_new() -> Box<i32> {
    Box::new(0)
}

extern "C" fn AConfiguration_delete(_: Box<i32>) {}

extern "C" fn AConfiguration_fromAssetManager(dots_per_inch: &mut i32, asset_manager: usize) {
    assert_eq!(asset_manager, ASSET_MANAGER);
    *dots_per_inch = settings().dots_per_inch;
}

extern "C" fn AConfiguration_getDensity(dots_per_inch: &i32) -> i32 {
    *dots_per_inch
}
