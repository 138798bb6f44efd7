//! The library's entry point, and the callbacks that Android makes on its UI thread.

use std::ffi::{c_int, c_void};

use ndk_sys::{AInputQueue, ANativeActivity, ANativeWindow, ARect};

use super::input;
use super::link::Message;
use super::native_window::NativeWindow;
use super::ui_thread::{self, Ui};
use crate::stage::StageEvent;

/// # Safety
/// Only Android calls this, on the UI thread, with an activity that lives until `onDestroy`.
#[unsafe(no_mangle)]
unsafe extern "C" fn ANativeActivity_onCreate(
    activity: *mut ANativeActivity,
    _: *mut c_void,
    _: usize,
) {
    // SAFETY: Android gives the table for this function to fill.
    let callbacks = unsafe { &mut *(*activity).callbacks };
    callbacks.onResume = Some(on_resume);
    callbacks.onPause = Some(on_pause);
    callbacks.onDestroy = Some(on_destroy);
    callbacks.onWindowFocusChanged = Some(on_focus_changed);
    callbacks.onNativeWindowCreated = Some(on_window_created);
    callbacks.onNativeWindowResized = Some(on_window_outdated);
    callbacks.onNativeWindowRedrawNeeded = Some(on_window_outdated);
    callbacks.onNativeWindowDestroyed = Some(on_window_destroyed);
    callbacks.onInputQueueCreated = Some(on_input_queue_created);
    callbacks.onInputQueueDestroyed = Some(on_input_queue_destroyed);
    callbacks.onContentRectChanged = Some(on_content_rect_changed);
    callbacks.onConfigurationChanged = Some(on_configuration_changed);
    callbacks.onLowMemory = Some(on_low_memory);
    // SAFETY: `on_destroy` releases it.
    unsafe { ui_thread::adopt(activity) };
}

/// A finishing activity can get its last callbacks after its successor's first, and is ignored.
fn if_current(activity: *mut ANativeActivity, act: impl FnOnce(&mut Ui)) {
    ui_thread::with_ui(|ui| {
        if ui.activity() == activity {
            act(ui);
        }
    });
}

extern "C" fn on_resume(activity: *mut ANativeActivity) {
    if_current(activity, |ui| ui.set_resumed(true));
}

extern "C" fn on_pause(activity: *mut ANativeActivity) {
    if_current(activity, |ui| ui.set_resumed(false));
}

extern "C" fn on_destroy(activity: *mut ANativeActivity) {
    if_current(activity, Ui::release_activity);
}

extern "C" fn on_focus_changed(activity: *mut ANativeActivity, has_focus: c_int) {
    if_current(activity, |ui| ui.set_focused(has_focus != 0));
}

unsafe extern "C" fn on_window_created(activity: *mut ANativeActivity, window: *mut ANativeWindow) {
    if_current(activity, |ui| {
        ui.measure_insets();
        // SAFETY: the window lives at least until `on_window_destroyed`.
        ui.game.send(Message::Window(unsafe { NativeWindow::acquire(window) }));
    });
}

extern "C" fn on_window_outdated(activity: *mut ANativeActivity, _: *mut ANativeWindow) {
    if_current(activity, |ui| {
        ui.measure_insets();
        ui.game.send_and_wait(Message::Redraw);
    });
}

extern "C" fn on_window_destroyed(activity: *mut ANativeActivity, _: *mut ANativeWindow) {
    if_current(activity, |ui| ui.game.send_and_wait(Message::Window(None)));
}

unsafe extern "C" fn on_input_queue_created(_: *mut ANativeActivity, queue: *mut AInputQueue) {
    // SAFETY: the queue is detached below before it goes.
    unsafe { input::attach(queue) };
}

unsafe extern "C" fn on_input_queue_destroyed(_: *mut ANativeActivity, queue: *mut AInputQueue) {
    // SAFETY: the queue lives until this returns.
    unsafe { ndk_sys::AInputQueue_detachLooper(queue) };
}

extern "C" fn on_content_rect_changed(activity: *mut ANativeActivity, _: *const ARect) {
    if_current(activity, |ui| ui.measure_insets());
}

extern "C" fn on_configuration_changed(activity: *mut ANativeActivity) {
    if_current(activity, |ui| ui.report_configuration());
}

extern "C" fn on_low_memory(activity: *mut ANativeActivity) {
    if_current(activity, |ui| ui.game.send(Message::Event(StageEvent::LowMemory)));
}
