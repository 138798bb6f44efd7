//! `AInputQueue` and its events.

use std::cell::Cell;
use std::ffi::{c_int, c_void};

use super::looper::{self, Callback};

exports!(
    AInputQueue_attachLooper AInputQueue_detachLooper AInputQueue_getEvent
    AInputQueue_preDispatchEvent AInputQueue_finishEvent AInputEvent_getType AInputEvent_getSource
    AKeyEvent_getAction AKeyEvent_getFlags AKeyEvent_getKeyCode AMotionEvent_getAction
    AMotionEvent_getFlags AMotionEvent_getPointerCount AMotionEvent_getPointerId
    AMotionEvent_getToolType AMotionEvent_getX AMotionEvent_getY AMotionEvent_getAxisValue
    AInputEvent_getDeviceId AKeyEvent_getMetaState
);

/// From `KeyEvent`.
pub mod key {
    pub const BACK: i32 = 4;
    pub const VOLUME_UP: i32 = 24;
    pub const A: i32 = 29;
    pub const C: i32 = 31;
    pub const J: i32 = 38;
    pub const K: i32 = 39;
    pub const L: i32 = 40;
    pub const P: i32 = 44;
    pub const R: i32 = 46;
    pub const S: i32 = 47;
    pub const T: i32 = 48;
    pub const Z: i32 = 54;
    pub const ENTER: i32 = 66;
    pub const DEL: i32 = 67;
    pub const BUTTON_A: i32 = 96;
    pub const BUTTON_MODE: i32 = 110;
}

// From `MotionEvent`. Keys share the first two actions and the flag.
pub const DOWN: i32 = 0;
pub const UP: i32 = 1;
pub const MOVE: i32 = 2;
pub const CANCEL: i32 = 3;
pub const POINTER_DOWN: i32 = 5;
pub const POINTER_UP: i32 = 6;
pub const FLAG_CANCELED: i32 = 0x20;
const SOURCE_KEYBOARD: i32 = 0x101;
const SOURCE_TOUCHSCREEN: i32 = 0x1002;
const SOURCE_GAMEPAD: i32 = 0x401;
const SOURCE_JOYSTICK: i32 = 0x0100_0010;
const TOOL_TYPE_FINGER: i32 = 1;

pub struct Event {
    pub action: i32,
    pub flags: i32,
    pub kind: Kind,
}

pub enum Kind {
    Key(i32),
    Motion(Vec<Finger>),
    /// Each axis that is not at rest, by its number.
    Joystick(Vec<(i32, f32)>),
}

#[derive(Clone, Copy)]
pub struct Finger {
    pub id: i32,
    pub x: f32,
    pub y: f32,
}

#[derive(Default)]
pub struct Queue {
    listener: Cell<Option<(Callback, *mut c_void)>>,
    waiting: Cell<Option<Box<Event>>>,
    was_handled: Cell<Option<bool>>,
}

impl Queue {
    /// Returns whether the app handled it.
    pub fn deliver(&self, event: Event) -> bool {
        let (callback, data) = self.listener.get().expect("the queue is attached");
        self.waiting.set(Some(Box::new(event)));
        assert_eq!(callback(0, looper::EVENT_INPUT, data), 1, "the callback asked to be removed");
        self.was_handled
            .take()
            .expect("an unfinished event makes Android call the app unresponsive")
    }

    pub fn is_attached(&self) -> bool {
        self.listener.get().is_some()
    }
}

impl Event {
    fn key_code(&self) -> i32 {
        let Kind::Key(code) = self.kind else { panic!("it is not a key event") };
        code
    }

    fn fingers(&self) -> &[Finger] {
        match &self.kind {
            Kind::Motion(fingers) => fingers,
            Kind::Joystick(_) => &[Finger { id: 0, x: 0.0, y: 0.0 }],
            Kind::Key(_) => panic!("it is not a motion event"),
        }
    }
}

extern "C" fn AInputQueue_attachLooper(
    queue: &Queue,
    looper: usize,
    _: c_int,
    callback: Option<Callback>,
    data: *mut c_void,
) {
    looper::assert_is_the_looper(looper);
    queue.listener.set(Some((callback.expect("Java's looper allows only callbacks"), data)));
}

extern "C" fn AInputQueue_detachLooper(queue: &Queue) {
    queue.listener.set(None);
}

extern "C" fn AInputQueue_getEvent(queue: &Queue, event: &mut *mut Event) -> i32 {
    let Some(waiting) = queue.waiting.take() else { return -libc::EWOULDBLOCK };
    *event = Box::into_raw(waiting);
    0
}

/// No input method is showing.
extern "C" fn AInputQueue_preDispatchEvent(_: &Queue, _: &Event) -> i32 {
    0
}

extern "C" fn AInputQueue_finishEvent(queue: &Queue, _: Box<Event>, handled: c_int) {
    assert_eq!(queue.was_handled.replace(Some(handled != 0)), None);
}

extern "C" fn AInputEvent_getType(event: &Event) -> i32 {
    if matches!(event.kind, Kind::Key(_)) { 1 } else { 2 }
}

extern "C" fn AInputEvent_getSource(event: &Event) -> i32 {
    match event.kind {
        Kind::Key(key::BUTTON_A..=key::BUTTON_MODE) => SOURCE_GAMEPAD | SOURCE_KEYBOARD,
        Kind::Key(_) => SOURCE_KEYBOARD,
        Kind::Motion(_) => SOURCE_TOUCHSCREEN,
        Kind::Joystick(_) => SOURCE_JOYSTICK,
    }
}

extern "C" fn AInputEvent_getDeviceId(_: &Event) -> i32 {
    7
}

extern "C" fn AKeyEvent_getMetaState(event: &Event) -> i32 {
    event.key_code();
    0
}

extern "C" fn AMotionEvent_getAxisValue(event: &Event, axis: i32, index: usize) -> f32 {
    let (Kind::Joystick(axes), 0) = (&event.kind, index) else {
        panic!("only a joystick's axes are modelled")
    };
    axes.iter().find(|known| known.0 == axis).map_or(0.0, |known| known.1)
}

extern "C" fn AKeyEvent_getAction(event: &Event) -> i32 {
    event.key_code();
    event.action
}

extern "C" fn AKeyEvent_getFlags(event: &Event) -> i32 {
    event.key_code();
    event.flags
}

extern "C" fn AKeyEvent_getKeyCode(event: &Event) -> i32 {
    event.key_code()
}

extern "C" fn AMotionEvent_getAction(event: &Event) -> i32 {
    event.fingers();
    event.action
}

extern "C" fn AMotionEvent_getFlags(event: &Event) -> i32 {
    event.fingers();
    event.flags
}

extern "C" fn AMotionEvent_getPointerCount(event: &Event) -> usize {
    event.fingers().len()
}

extern "C" fn AMotionEvent_getPointerId(event: &Event, index: usize) -> i32 {
    event.fingers()[index].id
}

extern "C" fn AMotionEvent_getToolType(event: &Event, index: usize) -> i32 {
    assert!(index < event.fingers().len());
    TOOL_TYPE_FINGER
}

extern "C" fn AMotionEvent_getX(event: &Event, index: usize) -> f32 {
    event.fingers()[index].x
}

extern "C" fn AMotionEvent_getY(event: &Event, index: usize) -> f32 {
    event.fingers()[index].y
}
