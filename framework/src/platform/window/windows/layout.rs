use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyboardLayout, MAPVK_VSC_TO_VK, MapVirtualKeyExW, ToUnicodeEx,
};

use crate::input::Key;
use crate::platform::layout::read_layout;
use crate::platform::scan_codes::code_of;

/// Has `ToUnicodeEx` leave alone a dead key that waits for its letter.
const KEEP_STATE: u32 = 1 << 2;

pub(super) fn current() -> Vec<(Key, char)> {
    read_layout(|key| {
        let (code, nothing_held, mut text) = (code_of(key)?, [0; 256], [0; 4]);
        // SAFETY: the state has 256 keys, and no more is written than the buffer holds.
        let length = unsafe {
            let layout = GetKeyboardLayout(0);
            let key = MapVirtualKeyExW(code, MAPVK_VSC_TO_VK, layout);
            ToUnicodeEx(key, code, nothing_held.as_ptr(), text.as_mut_ptr(), 4, KEEP_STATE, layout)
        };
        // That of a dead key is negative.
        char::from_u32(text[0].into()).filter(|_| length != 0)
    })
}
