//! Reads a text view of AppKit or UIKit, whose places count UTF-16 units.

use objc2_foundation::NSString;

use super::typing::FieldText;

/// What is being composed, if anything is, runs from `composing_from` to the end.
pub(super) fn field_text(text: &NSString, composing_from: Option<usize>) -> FieldText {
    let units = Vec::from_iter((0..text.length()).map(|place| text.characterAtIndex(place)));
    let (settled, composing) =
        units.split_at(composing_from.unwrap_or(usize::MAX).min(units.len()));
    FieldText {
        settled: String::from_utf16_lossy(settled),
        composing: String::from_utf16_lossy(composing),
        is_seed: false,
    }
}
