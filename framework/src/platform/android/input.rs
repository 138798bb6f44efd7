//! Turns the activity's input queue into stage events, on the UI thread, so that a slow frame
//! never makes Android call the game unresponsive.

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use glam::vec2;
use ndk_sys::{self as ndk, AInputEvent, AInputQueue};

use super::gamepads::Gamepads;
use super::link::Message;
use super::{gamepads, keys, ui_thread};
use crate::input::{PointerId, TouchPhase};
use crate::stage::StageEvent;

/// `MotionEvent.FLAG_CANCELED`: the finger that came up was a palm.
const MOTION_FLAG_CANCELED: i32 = 0x20;

/// # Safety
/// The queue is detached before it is destroyed.
pub(super) unsafe fn attach(queue: *mut AInputQueue) {
    let ident = ndk::ALOOPER_POLL_CALLBACK;
    // SAFETY: the UI thread has a looper, and the caller vouches for the queue.
    unsafe {
        let looper = ndk::ALooper_forThread();
        ndk::AInputQueue_attachLooper(queue, looper, ident, Some(on_input), queue.cast());
    }
}

unsafe extern "C" fn on_input(_: c_int, _: c_int, queue: *mut c_void) -> c_int {
    let (queue, mut event) = (queue.cast(), null_mut());
    // SAFETY: the queue is the one that was attached, and an event lives until it is finished.
    unsafe {
        while ndk::AInputQueue_getEvent(queue, &mut event) >= 0 {
            // An input method that takes the event finishes it too.
            if ndk::AInputQueue_preDispatchEvent(queue, event) == 0 {
                let is_handled = match ndk::AInputEvent_getType(event) as u32 {
                    ndk::AINPUT_EVENT_TYPE_MOTION => read_motion(event),
                    ndk::AINPUT_EVENT_TYPE_KEY => read_key(event),
                    _ => false,
                };
                ndk::AInputQueue_finishEvent(queue, event, is_handled.into());
            }
        }
    }
    1
}

fn send(event: StageEvent) {
    ui_thread::with_ui(|ui| ui.game.send(Message::Event(event)));
}

fn change_pad(change: impl FnOnce(&mut Gamepads) -> Vec<StageEvent>) {
    ui_thread::with_ui(|ui| change(&mut ui.gamepads)).into_iter().flatten().for_each(send);
}

/// # Safety
/// It is a live motion event.
unsafe fn read_motion(event: *const AInputEvent) -> bool {
    // SAFETY: the caller vouches for it.
    let (device, source, action, flags, count) = unsafe {
        (
            ndk::AInputEvent_getDeviceId(event),
            ndk::AInputEvent_getSource(event) as u32,
            ndk::AMotionEvent_getAction(event) as u32,
            ndk::AMotionEvent_getFlags(event),
            ndk::AMotionEvent_getPointerCount(event),
        )
    };
    if source & ndk::AINPUT_SOURCE_CLASS_JOYSTICK != 0 {
        // SAFETY: a motion event has at least one pointer.
        let axis = |axis| unsafe { ndk::AMotionEvent_getAxisValue(event, axis as i32, 0) };
        // Android cancels what a pad held when it is unplugged.
        let axes = (action != ndk::AMOTION_EVENT_ACTION_CANCEL).then(|| gamepads::read_axes(axis));
        change_pad(|pads| pads.set_axes(device as u32, axes.unwrap_or_default()));
        return true;
    }
    if source & ndk::AINPUT_SOURCE_CLASS_POINTER == 0 {
        return false;
    }
    let index = (action & ndk::AMOTION_EVENT_ACTION_POINTER_INDEX_MASK) as usize >> 8;
    let (one, all) = (index..count.min(index + 1), 0..count);
    let (phase, pointers) = match action & ndk::AMOTION_EVENT_ACTION_MASK {
        ndk::AMOTION_EVENT_ACTION_DOWN | ndk::AMOTION_EVENT_ACTION_POINTER_DOWN => {
            (TouchPhase::Down, one)
        }
        ndk::AMOTION_EVENT_ACTION_UP | ndk::AMOTION_EVENT_ACTION_POINTER_UP => {
            let is_palm = flags & MOTION_FLAG_CANCELED != 0;
            (if is_palm { TouchPhase::Cancel } else { TouchPhase::Up }, one)
        }
        ndk::AMOTION_EVENT_ACTION_MOVE => (TouchPhase::Move, all),
        ndk::AMOTION_EVENT_ACTION_CANCEL => (TouchPhase::Cancel, all),
        _ => return false,
    };
    for index in pointers {
        // SAFETY: the index is below the event's count.
        let (tool, id, pixel) = unsafe {
            (
                ndk::AMotionEvent_getToolType(event, index) as u32,
                ndk::AMotionEvent_getPointerId(event, index),
                vec2(ndk::AMotionEvent_getX(event, index), ndk::AMotionEvent_getY(event, index)),
            )
        };
        let is_mouse = tool == ndk::AMOTION_EVENT_TOOL_TYPE_MOUSE;
        let pointer = if is_mouse { PointerId::Mouse } else { PointerId::Finger(id as u64) };
        send(StageEvent::Touch { pointer, phase, pixel });
    }
    true
}

/// Keys that a game cannot have, such as the volume's, are left to Android.
///
/// # Safety
/// It is a live key event.
unsafe fn read_key(event: *const AInputEvent) -> bool {
    // SAFETY: the caller vouches for it.
    let (device, source, meta, code, action, flags) = unsafe {
        (
            ndk::AInputEvent_getDeviceId(event),
            ndk::AInputEvent_getSource(event) as u32,
            ndk::AKeyEvent_getMetaState(event),
            ndk::AKeyEvent_getKeyCode(event) as u32,
            ndk::AKeyEvent_getAction(event) as u32,
            ndk::AKeyEvent_getFlags(event) as u32,
        )
    };
    if matches!(code, ndk::AKEYCODE_BACK | ndk::AKEYCODE_ESCAPE) {
        // The player can still call off a back gesture until the key comes up.
        if action == ndk::AKEY_EVENT_ACTION_UP && flags & ndk::AKEY_EVENT_FLAG_CANCELED == 0 {
            send(StageEvent::Back);
        }
        return true;
    }
    let is_down = match action {
        ndk::AKEY_EVENT_ACTION_DOWN => true,
        ndk::AKEY_EVENT_ACTION_UP => false,
        _ => return false,
    };
    if let Some(button) = gamepads::button(code, source) {
        change_pad(|pads| pads.set_key(device as u32, button, is_down));
        return true;
    }
    let key = keys::translate(code);
    let letter =
        ui_thread::with_ui(|ui| ui.java().filter(|_| is_down)?.letter(device, code as i32, meta))
            .flatten();
    let stroke = key.map(if is_down { StageEvent::KeyDown } else { StageEvent::KeyUp });
    stroke.into_iter().chain(letter.map(StageEvent::Char)).for_each(send);
    key.is_some() || letter.is_some()
}
