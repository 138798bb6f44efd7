//! A text view that cannot be seen, for input methods and dead keys, which miniquad's view does not take.

use objc2::rc::Retained;
use objc2::{MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{NSEvent, NSEventModifierFlags, NSTextInputClient, NSTextView, NSView};
use objc2_foundation::{NSPoint, NSRect, NSSize, NSString};

use crate::platform::cocoa_text::field_text;
use crate::platform::typing::{Caret, FieldText};

define_class!(
    // SAFETY: the class may be subclassed, and this adds no fields.
    #[unsafe(super(NSTextView))]
    #[name = "FootlightField"]
    struct TextView;

    impl TextView {
        /// Keys that move, delete or command are the game's, unless an input method is using them.
        #[unsafe(method(keyDown:))]
        fn key_down(&self, event: &NSEvent) {
            let is_shortcut = event.modifierFlags().intersects(NSEventModifierFlags::Command | NSEventModifierFlags::Control);
            let is_special = |letter: char| letter.is_control() || ('\u{f700}'..='\u{f8ff}').contains(&letter);
            if self.hasMarkedText() || !(is_shortcut || event.characters().is_some_and(|text| text.to_string().contains(is_special))) {
                // SAFETY: it takes an event, and returns nothing.
                unsafe { msg_send![super(self), keyDown: event] }
            } else if let Some(game) = self.game() {
                game.keyDown(event);
            }
        }

        #[unsafe(method(keyUp:))]
        fn key_up(&self, event: &NSEvent) {
            self.game().iter().for_each(|game| game.keyUp(event));
        }

        #[unsafe(method(flagsChanged:))]
        fn flags_changed(&self, event: &NSEvent) {
            self.game().iter().for_each(|game| game.flagsChanged(event));
        }

        /// Clicks go through it.
        #[unsafe(method(hitTest:))]
        fn hit_test(&self, _: NSPoint) -> *mut NSView {
            std::ptr::null_mut()
        }
    }
);

impl TextView {
    fn game(&self) -> Option<Retained<NSView>> {
        // SAFETY: the view above is alive while this is in it.
        unsafe { self.superview() }
    }
}

pub(super) struct Field {
    view: Retained<TextView>,
    is_on: bool,
    last: FieldText,
    seed: Option<FieldText>,
}

impl Field {
    pub fn new(game: &NSView) -> Self {
        // SAFETY: it is a view's own initialiser.
        let view: Retained<TextView> =
            unsafe { msg_send![TextView::alloc(game.mtm()), initWithFrame: NSRect::ZERO] };
        view.setAlphaValue(0.0);
        view.setRichText(false);
        view.setEnabledTextCheckingTypes(0);
        view.setVerticallyResizable(false);
        game.addSubview(&view);
        Self { view, is_on: false, last: FieldText::default(), seed: None }
    }

    pub fn set_caret(&mut self, caret: Option<Caret>, density: f32) {
        let Some(game) = self.view.game() else { return };
        if let Some(Caret { area, .. }) = caret {
            // A view's y is up.
            let (left, bottom) = (f64::from(area.min.x / density), f64::from(area.max.y / density));
            let size = NSSize::new(1.0, f64::from(area.size().y / density));
            self.view.setFrame(NSRect::new(
                NSPoint::new(left, game.bounds().size.height - bottom),
                size,
            ));
        }
        if std::mem::replace(&mut self.is_on, caret.is_some()) != caret.is_some() {
            let responder: &NSView = if self.is_on { &self.view } else { &game };
            game.window().iter().for_each(|window| _ = window.makeFirstResponder(Some(responder)));
        }
    }

    pub fn seed(&mut self, text: &str) {
        self.view.setString(&NSString::from_str(text));
        self.last = FieldText { settled: text.into(), ..FieldText::default() };
        self.seed = Some(FieldText { is_seed: true, ..self.last.clone() });
    }

    pub fn take_changes(&mut self) -> Vec<FieldText> {
        // A click gives the keys to miniquad's view. This does nothing if the field has them.
        if let Some(window) = self.view.window().filter(|_| self.is_on) {
            window.makeFirstResponder(Some(&self.view));
        }
        let composing_from = self.view.hasMarkedText().then(|| self.view.markedRange().location);
        let now = self
            .is_on
            .then(|| field_text(&self.view.string(), composing_from))
            .filter(|now| *now != self.last);
        now.iter().for_each(|now| self.last.clone_from(now));
        self.seed.take().into_iter().chain(now).collect()
    }
}
