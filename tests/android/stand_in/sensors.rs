//! The accelerometer, and the one queue that can hear it.

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};

use super::looper::{self, Callback};

exports!(
    ASensorManager_getInstanceForPackage ASensorManager_getDefaultSensor ASensorManager_createEventQueue
    ASensorManager_destroyEventQueue ASensorEventQueue_registerSensor ASensorEventQueue_getEvents
);

const MANAGER: usize = 0x200;
const SENSOR: usize = 0x300;
const QUEUE: usize = 0x400;
const TYPE_ACCELEROMETER: c_int = 1;

/// As `sensor.h` lays it out.
#[repr(C)]
struct Event {
    version: i32,
    sensor: i32,
    kind: i32,
    reserved: i32,
    timestamp: i64,
    data: [f32; 16],
    flags_and_reserved: [u32; 4],
}

thread_local! {
    static LISTENER: Cell<Option<(Callback, *mut c_void)>> = const { Cell::new(None) };
    static IS_ON: Cell<bool> = const { Cell::new(false) };
    static WAITING: Cell<Option<[f32; 3]>> = const { Cell::new(None) };
}

pub fn is_on() -> bool {
    IS_ON.get()
}

pub fn report(acceleration: [f32; 3]) {
    let (callback, data) = LISTENER.get().filter(|_| is_on()).expect("the accelerometer is on");
    WAITING.set(Some(acceleration));
    assert_eq!(callback(0, looper::EVENT_INPUT, data), 1, "the callback asked to be removed");
    assert!(WAITING.get().is_none(), "an unread event makes the looper spin");
}

extern "C" fn ASensorManager_getInstanceForPackage(_: &c_char) -> usize {
    MANAGER
}

extern "C" fn ASensorManager_getDefaultSensor(manager: usize, kind: c_int) -> usize {
    assert_eq!((manager, kind), (MANAGER, TYPE_ACCELEROMETER));
    SENSOR
}

extern "C" fn ASensorManager_createEventQueue(
    manager: usize,
    looper: usize,
    _: c_int,
    callback: Option<Callback>,
    data: *mut c_void,
) -> usize {
    looper::assert_is_the_looper(looper);
    assert_eq!(manager, MANAGER);
    let callback = callback.expect("Java's looper allows only callbacks");
    assert!(LISTENER.replace(Some((callback, data))).is_none(), "a queue is leaked");
    QUEUE
}

extern "C" fn ASensorManager_destroyEventQueue(manager: usize, queue: usize) -> c_int {
    assert_eq!((manager, queue), (MANAGER, QUEUE));
    assert!(LISTENER.take().is_some(), "the queue was destroyed already");
    IS_ON.set(false);
    0
}

extern "C" fn ASensorEventQueue_registerSensor(
    queue: usize,
    sensor: usize,
    microseconds: i32,
    _: i64,
) -> c_int {
    assert_eq!((queue, sensor), (QUEUE, SENSOR));
    assert!(microseconds >= 5_000, "more than 200 readings a second need a permission");
    IS_ON.set(true);
    0
}

extern "C" fn ASensorEventQueue_getEvents(queue: usize, event: &mut Event, count: usize) -> isize {
    assert!(queue == QUEUE && count > 0 && LISTENER.get().is_some());
    let Some(acceleration) = WAITING.take() else { return 0 };
    event.kind = TYPE_ACCELEROMETER;
    event.data[..3].copy_from_slice(&acceleration);
    1
}
