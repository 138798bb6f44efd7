//! What iOS does for the game's loop.

use glam::UVec2;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2::{MainThreadOnly, Message};
use objc2_foundation::{NSArray, NSDictionary, NSRect, NSSize, NSString, NSURL};
use objc2_ui_kit::{
    UIActivityViewController, UIApplication, UIImpactFeedbackGenerator, UIPasteboard, UIView,
};

use super::field::Field;
use super::gl::Gl;
use super::report;
use crate::draw::Insets;
use crate::error::Result;
use crate::input::{CalendarTime, DeviceRequest};
use crate::platform::desktop;
use crate::platform::system::{Report, System};
use crate::platform::typing::Caret;
use crate::stage::{Stage, StageEvent};

pub(super) struct Phone {
    view: Retained<UIView>,
    /// Those that the framebuffer was last made for.
    bounds: NSRect,
    size: UVec2,
    gl: Gl,
    field: Field,
}

impl Phone {
    pub fn new(view: &UIView) -> Result<Self> {
        let gl = Gl::new()?;
        Ok(Self {
            view: view.retain(),
            bounds: view.bounds(),
            size: gl.attach(&view.layer()),
            gl,
            field: Field::new(view),
        })
    }

    /// The framebuffer follows in the next frame, since views are also laid out in the background.
    pub fn move_to(&mut self, view: &UIView) {
        if !std::ptr::eq(view, &*self.view) {
            (self.view, self.bounds, self.field) = (view.retain(), NSRect::ZERO, Field::new(view));
        }
    }

    pub fn follow_view(&mut self) -> bool {
        let has_changed = std::mem::replace(&mut self.bounds, self.view.bounds()) != self.bounds;
        if has_changed {
            self.size = self.gl.attach(&self.view.layer());
        }
        has_changed
    }

    pub fn finish_drawing(&self) {
        self.gl.finish();
    }

    fn share(&self, text: &str) -> Option<()> {
        let items = NSArray::<AnyObject>::from_slice(&[&NSString::from_str(text)]);
        let blank = UIActivityViewController::alloc(self.view.mtm());
        // SAFETY: a string is an item that can be shared.
        let sheet = unsafe {
            UIActivityViewController::initWithActivityItems_applicationActivities(
                blank, &items, None,
            )
        };
        // An iPad shows it in a bubble, and throws unless that points at something.
        if let Some(bubble) = sheet.popoverPresentationController() {
            bubble.setSourceView(Some(&self.view));
            bubble.setSourceRect(NSRect::new(self.view.bounds().mid(), NSSize::ZERO));
        }
        self.view
            .window()?
            .rootViewController()?
            .presentViewController_animated_completion(&sheet, true, None);
        Some(())
    }
}

impl System for Phone {
    const HAS_HIDDEN_FIELD: bool = true;

    fn pixel_size(&self) -> UVec2 {
        self.size
    }

    fn density(&self) -> f32 {
        self.view.contentScaleFactor() as f32
    }

    fn insets(&self) -> Insets {
        let safe = self.view.safeAreaInsets();
        let keyboard = self.view.keyboardLayoutGuide().layoutFrame().size.height;
        let [left, top, right, bottom] =
            [safe.left, safe.top, safe.right, safe.bottom.max(keyboard)]
                .map(|points| (points * self.view.contentScaleFactor()).ceil() as u32);
        Insets::new(left, top, right, bottom)
    }

    fn locale(&self) -> Option<String> {
        desktop::locale()
    }

    fn calendar_time(&self) -> CalendarTime {
        desktop::calendar_time()
    }

    fn carry_out(&mut self, request: DeviceRequest) -> Option<StageEvent> {
        let main_thread = self.view.mtm();
        let app = UIApplication::sharedApplication(main_thread);
        match request {
            DeviceRequest::Vibrate { .. } => {
                UIImpactFeedbackGenerator::new(main_thread).impactOccurred()
            }
            DeviceRequest::KeepScreenOn(keep_on) => app.setIdleTimerDisabled(keep_on),
            DeviceRequest::SoftKeyboard(show) => self.field.show_keyboard(show),
            DeviceRequest::Share(text) => self.share(&text)?,
            DeviceRequest::OpenUrl(url) => {
                let url = NSURL::URLWithString(&NSString::from_str(&url))?;
                // SAFETY: no options are given.
                unsafe { app.openURL_options_completionHandler(&url, &NSDictionary::new(), None) };
            }
            // SAFETY: this is the main thread.
            DeviceRequest::Copy(text) => unsafe {
                UIPasteboard::generalPasteboard().setString(Some(&NSString::from_str(&text)))
            },
            DeviceRequest::Paste => {
                // SAFETY: this is the main thread.
                let text = unsafe { UIPasteboard::generalPasteboard().string() }?;
                return Some(StageEvent::Paste(text.to_string()));
            }
            other => return desktop::carry_out(other),
        }
        None
    }

    fn set_caret(&mut self, _: Option<Caret>) {}

    fn seed_field(&mut self, text: &str) {
        report(Report::Field(self.field.seed(text)));
    }

    fn follow(&mut self, _: &Stage) {
        self.field.take_change().into_iter().for_each(|text| report(Report::Field(text)));
    }

    /// The main thread must not sleep, and the layer keeps the last frame.
    fn wait(&mut self, _: f64) -> bool {
        false
    }

    fn frame_drawn(&mut self) -> Result<()> {
        self.gl.present();
        Ok(())
    }
}
