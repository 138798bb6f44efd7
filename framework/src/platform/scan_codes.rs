//! The numbers that Linux, and so Android, gives the places on a keyboard. Windows has the same for keys that type.

use crate::input::Key::{self, *};

/// Keys whose codes follow one another, from the first one's. The codes are those of `input-event-codes.h`.
#[rustfmt::skip]
const RUNS: [(u32, &[Key]); 9] = [
    (2, &[
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal, Backspace,
        Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter,
        LeftControl, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote,
        LeftShift, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift,
        NumpadMultiply, LeftAlt, Space, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10,
    ]),
    (71, &[
        Numpad7, Numpad8, Numpad9, NumpadSubtract, Numpad4, Numpad5, Numpad6, NumpadAdd,
        Numpad1, Numpad2, Numpad3, Numpad0, NumpadDecimal,
    ]),
    (87, &[F11, F12]),
    (96, &[NumpadEnter, RightControl, NumpadDivide]),
    (100, &[RightAlt]),
    (102, &[Home, Up, PageUp, Left, Right, End, Down, PageDown, Insert, Delete]),
    (119, &[Pause]),
    (125, &[LeftSuper, RightSuper]),
    (127, &[Menu]),
];

#[cfg(not(windows))]
pub(super) fn key_at(code: u32) -> Option<Key> {
    RUNS.iter().find_map(|(first, keys)| keys.get(code.checked_sub(*first)? as usize).copied())
}

#[cfg(not(target_os = "android"))]
pub(super) fn code_of(key: Key) -> Option<u32> {
    RUNS.iter()
        .find_map(|(first, keys)| Some(first + keys.iter().position(|other| *other == key)? as u32))
}
