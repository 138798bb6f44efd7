//! The keyboard's layout, which only Carbon tells.

use std::ffi::c_void;
use std::ptr::NonNull;
use std::time::{Duration, Instant};

use objc2_core_foundation::{CFData, CFRetained, CFString, CFType};

use crate::input::Key::{self, *};
use crate::platform::layout::read_layout;

/// The `kVK_ANSI_` codes of `Events.h`.
#[rustfmt::skip]
const CODES: [(Key, u16); 37] = [
    (A, 0), (S, 1), (D, 2), (F, 3), (H, 4), (G, 5), (Z, 6), (X, 7), (C, 8), (V, 9), (B, 11), (Q, 12), (W, 13), (E, 14),
    (R, 15), (Y, 16), (T, 17), (Equal, 24), (Minus, 27), (RightBracket, 30), (O, 31), (U, 32), (LeftBracket, 33), (I, 34),
    (P, 35), (L, 37), (J, 38), (Apostrophe, 39), (K, 40), (Semicolon, 41), (Backslash, 42), (Comma, 43), (Slash, 44),
    (N, 45), (M, 46), (Period, 47), (Backquote, 50),
];
const ACTION_DISPLAY: u16 = 3;
const NO_DEAD_KEYS: u32 = 1;
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: &'static CFString;
    safe fn TISCopyCurrentKeyboardLayoutInputSource() -> Option<NonNull<CFType>>;
    safe fn TISGetInputSourceProperty<'a>(source: &'a CFType, key: &CFString)
    -> Option<&'a CFData>;
    safe fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const c_void,
        code: u16,
        action: u16,
        modifiers: u32,
        keyboard: u32,
        options: u32,
        dead_keys: &mut u32,
        capacity: usize,
        length: &mut usize,
        text: *mut u16,
    ) -> i32;
}

#[derive(Default)]
pub(super) struct Watch(Option<Instant>);

impl Watch {
    /// The stage passes over a layout that it has already.
    pub fn take_change(&mut self) -> Option<Vec<(Key, char)>> {
        self.0.is_none_or(|then| then.elapsed() > BETWEEN_LOOKS).then(|| {
            self.0 = Some(Instant::now());
            current()
        })
    }
}

pub(super) fn current() -> Vec<(Key, char)> {
    // SAFETY: a copy is the caller's to release, and the key is a constant.
    let (source, key) = unsafe {
        (
            TISCopyCurrentKeyboardLayoutInputSource().map(|source| CFRetained::from_raw(source)),
            kTISPropertyUnicodeKeyLayoutData,
        )
    };
    let data = source.as_deref().and_then(|source| TISGetInputSourceProperty(source, key));
    read_layout(|key| {
        let (layout, code) =
            (data?.byte_ptr().cast(), CODES.iter().find(|known| known.0 == key)?.1);
        let (mut text, mut length, kind) = ([0; 4], 0, LMGetKbdType().into());
        // SAFETY: the data is a layout, and no more is written than the buffer holds.
        unsafe {
            UCKeyTranslate(
                layout,
                code,
                ACTION_DISPLAY,
                0,
                kind,
                NO_DEAD_KEYS,
                &mut 0,
                4,
                &mut length,
                text.as_mut_ptr(),
            )
        };
        char::from_u32(text[0].into()).filter(|_| length > 0)
    })
}
