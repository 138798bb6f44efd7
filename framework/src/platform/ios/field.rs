//! The hidden field of `typing`, which brings up the keyboard.

use objc2::MainThreadOnly;
use objc2::rc::Retained;
use objc2_foundation::{NSPoint, NSRect, NSSize, NSString};
use objc2_ui_kit::{
    UITextAutocapitalizationType, UITextInput, UITextInputTraits, UITextView, UIView,
};

use crate::platform::cocoa_text::field_text;
use crate::platform::typing::FieldText;

pub(super) struct Field {
    view: Retained<UITextView>,
    last: FieldText,
}

impl Field {
    pub fn new(game: &UIView) -> Self {
        // Out of sight, but wide, so that its lines are not a letter long.
        let frame = NSRect::new(NSPoint::new(0.0, -100.0), NSSize::new(300.0, 20.0));
        let view = UITextView::initWithFrame(UITextView::alloc(game.mtm()), frame);
        view.setAutocapitalizationType(UITextAutocapitalizationType::None);
        game.addSubview(&view);
        Self { view, last: FieldText::default() }
    }

    pub fn show_keyboard(&self, show: bool) {
        _ = if show { self.view.becomeFirstResponder() } else { self.view.resignFirstResponder() };
    }

    /// Returns the report of it.
    pub fn seed(&mut self, text: &str) -> FieldText {
        self.view.setText(Some(&NSString::from_str(text)));
        self.last = FieldText { settled: text.into(), ..FieldText::default() };
        FieldText { is_seed: true, ..self.last.clone() }
    }

    pub fn take_change(&mut self) -> Option<FieldText> {
        let view = Some(&self.view).filter(|view| view.isFirstResponder())?;
        let offset = |start: Retained<_>| {
            view.offsetFromPosition_toPosition(&view.beginningOfDocument(), &start) as usize
        };
        let now =
            field_text(&view.text(), view.markedTextRange().map(|range| offset(range.start())));
        (std::mem::replace(&mut self.last, now.clone()) != now).then_some(now)
    }
}
