use ndk_sys::*;

use crate::input::Key::{self, *};
use crate::input::US_LAYOUT;
use crate::platform::scan_codes::key_at;

/// Keys whose codes follow one another, from the first one's.
#[rustfmt::skip]
const RUNS: [(u32, &[Key]); 4] = [
    (AKEYCODE_A, &[A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z]),
    (AKEYCODE_0, &[Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]),
    (AKEYCODE_F1, &[F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]),
    (AKEYCODE_NUMPAD_0, &[Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9]),
];

/// A key that types goes by its place, since a layout changes its code. An input method's keys have no place.
pub(super) fn identify(code: i32, scan_code: i32) -> Option<Key> {
    let by_place =
        key_at(scan_code as u32).filter(|key| US_LAYOUT.iter().any(|usual| usual.0 == *key));
    by_place.or_else(|| translate(code as u32))
}

fn translate(code: u32) -> Option<Key> {
    Some(match code {
        AKEYCODE_DPAD_LEFT => Left,
        AKEYCODE_DPAD_RIGHT => Right,
        AKEYCODE_DPAD_UP => Up,
        AKEYCODE_DPAD_DOWN => Down,
        AKEYCODE_SPACE => Space,
        AKEYCODE_ENTER | AKEYCODE_DPAD_CENTER => Enter,
        AKEYCODE_TAB => Tab,
        AKEYCODE_DEL => Backspace,
        AKEYCODE_INSERT => Insert,
        AKEYCODE_FORWARD_DEL => Delete,
        AKEYCODE_MOVE_HOME => Home,
        AKEYCODE_MOVE_END => End,
        AKEYCODE_PAGE_UP => PageUp,
        AKEYCODE_PAGE_DOWN => PageDown,
        AKEYCODE_SHIFT_LEFT => LeftShift,
        AKEYCODE_SHIFT_RIGHT => RightShift,
        AKEYCODE_CTRL_LEFT => LeftControl,
        AKEYCODE_CTRL_RIGHT => RightControl,
        AKEYCODE_ALT_LEFT => LeftAlt,
        AKEYCODE_ALT_RIGHT => RightAlt,
        AKEYCODE_META_LEFT => LeftSuper,
        AKEYCODE_META_RIGHT => RightSuper,
        AKEYCODE_CAPS_LOCK => CapsLock,
        AKEYCODE_BREAK => Pause,
        AKEYCODE_MENU => Menu,
        AKEYCODE_APOSTROPHE => Apostrophe,
        AKEYCODE_COMMA => Comma,
        AKEYCODE_MINUS => Minus,
        AKEYCODE_PERIOD => Period,
        AKEYCODE_SLASH => Slash,
        AKEYCODE_SEMICOLON => Semicolon,
        AKEYCODE_EQUALS => Equal,
        AKEYCODE_LEFT_BRACKET => LeftBracket,
        AKEYCODE_RIGHT_BRACKET => RightBracket,
        AKEYCODE_BACKSLASH => Backslash,
        AKEYCODE_GRAVE => Backquote,
        AKEYCODE_NUMPAD_DOT => NumpadDecimal,
        AKEYCODE_NUMPAD_DIVIDE => NumpadDivide,
        AKEYCODE_NUMPAD_MULTIPLY => NumpadMultiply,
        AKEYCODE_NUMPAD_SUBTRACT => NumpadSubtract,
        AKEYCODE_NUMPAD_ADD => NumpadAdd,
        AKEYCODE_NUMPAD_ENTER => NumpadEnter,
        _ => *RUNS.iter().find_map(|(first, keys)| keys.get(code.checked_sub(*first)? as usize))?,
    })
}
