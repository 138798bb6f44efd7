//! What macOS needs beside miniquad's window.
#![allow(unsafe_code)]

mod field;
mod layout;
mod resting;

use field::Field;
use glam::Vec2;
use objc2::rc::Retained;
use objc2::{MainThreadMarker, MainThreadOnly};
use objc2_app_kit::{NSApplication, NSView};

use crate::input::Key;
use crate::platform::pacer::REST;
use crate::platform::system::Report;
use crate::platform::typing::Caret;
use crate::stage::StageEvent;

pub(super) struct MacOs {
    view: Retained<NSView>,
    field: Field,
    layout: layout::Watch,
}

impl MacOs {
    pub fn new() -> Self {
        MainThreadMarker::new().expect("miniquad runs on the main thread");
        // SAFETY: it is miniquad's view, which its window holds.
        let view = unsafe { Retained::retain(miniquad::window::apple_view().cast::<NSView>()) };
        let view = view.expect("miniquad has a view");
        resting::allow();
        Self { field: Field::new(&view), view, layout: layout::Watch::default() }
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        let layout = self.layout.take_change().map(StageEvent::Layout).map(Report::Event);
        layout.into_iter().chain(self.field.take_changes().into_iter().map(Report::Field)).collect()
    }

    /// What miniquad reports for one notch towards the right, and one towards the bottom of a page.
    pub fn wheel_notch(&self) -> Vec2 {
        let event = NSApplication::sharedApplication(self.view.mtm()).currentEvent();
        // A touchpad counts points. For a wheel, miniquad gives ten times its lines.
        Vec2::splat(if event.is_some_and(|event| event.hasPreciseScrollingDeltas()) {
            -100.0
        } else {
            -10.0
        })
    }

    pub fn has_focus(&self) -> bool {
        let is_active = NSApplication::sharedApplication(self.view.mtm()).isActive();
        is_active && self.view.window().is_some_and(|window| window.isKeyWindow())
    }

    pub fn rest(&self, is_resting: bool) {
        resting::set(is_resting);
        if is_resting {
            // miniquad waits for the display too, where it can.
            std::thread::sleep(REST / 2);
        }
    }

    pub fn keyboard_layout() -> Vec<(Key, char)> {
        layout::current()
    }

    pub fn set_caret(&mut self, caret: Option<Caret>) {
        self.field.set_caret(caret, miniquad::window::dpi_scale());
    }

    pub fn seed_field(&mut self, text: &str) {
        self.field.seed(text);
    }
}
