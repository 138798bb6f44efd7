//! The accelerometer, heard on the UI thread.

use std::ffi::{c_int, c_void};
use std::ptr::{NonNull, null_mut};

use glam::{Vec2, vec2};
use ndk_sys::{self as ndk, ASensorEvent, ASensorEventQueue, ASensorManager};

use super::ui_thread::{self, Ui};

const PERIOD_MICROSECONDS: i32 = 20_000;
const STANDARD_GRAVITY: f32 = 9.806_65;

/// It draws power for as long as it lives.
pub(super) struct Accelerometer {
    manager: *mut ASensorManager,
    queue: *mut ASensorEventQueue,
}

impl Accelerometer {
    /// `None` on a device that has none.
    pub fn start() -> Option<Self> {
        // SAFETY: the UI thread has a looper, and each pointer is checked before it is used.
        unsafe {
            let manager = ndk::ASensorManager_getInstanceForPackage(c"".as_ptr());
            let manager = NonNull::new(manager)?.as_ptr();
            let sensor =
                ndk::ASensorManager_getDefaultSensor(manager, ndk::ASENSOR_TYPE_ACCELEROMETER);
            let sensor = NonNull::new(sensor.cast_mut())?.as_ptr();
            let queue = ndk::ASensorManager_createEventQueue(
                manager,
                ndk::ALooper_forThread(),
                ndk::ALOOPER_POLL_CALLBACK,
                Some(on_reading),
                null_mut(),
            );
            let started = Self { manager, queue: NonNull::new(queue)?.as_ptr() };
            let status =
                ndk::ASensorEventQueue_registerSensor(queue, sensor, PERIOD_MICROSECONDS, 0);
            (status >= 0).then_some(started)
        }
    }

    /// The newest reading, for a picture that is turned by so many quarters.
    pub fn read(&self, quarter_turns: i32) -> Option<Vec2> {
        let mut newest = None;
        // SAFETY: an event is plain data, the queue is alive, and one event is asked for.
        unsafe {
            let mut event: ASensorEvent = std::mem::zeroed();
            while ndk::ASensorEventQueue_getEvents(self.queue, &mut event, 1) > 0 {
                let [x, y, ..] = event.__bindgen_anon_1.__bindgen_anon_1.data;
                // It reads the push against gravity, with y up.
                newest = Some(vec2(-x, y) / STANDARD_GRAVITY);
            }
        }
        newest.map(|upright| (0..quarter_turns).fold(upright, |tilt, _| -tilt.perp()))
    }
}

impl Drop for Accelerometer {
    fn drop(&mut self) {
        // SAFETY: the queue is this manager's, and is destroyed once. That turns its sensors off.
        unsafe { ndk::ASensorManager_destroyEventQueue(self.manager, self.queue) };
    }
}

extern "C" fn on_reading(_: c_int, _: c_int, _: *mut c_void) -> c_int {
    ui_thread::with_ui(Ui::report_tilt);
    1
}
