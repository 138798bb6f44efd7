//! A seat's keyboard. Under Wayland each program follows the layout, and repeats keys, itself.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::ptr::NonNull;
use std::time::{Duration, Instant};

use xkbcommon_dl::{
    xkb_keymap, xkb_keymap_compile_flags, xkb_keymap_format, xkb_state, xkb_state_component,
};

use super::protocol::Event;
use crate::input::Key;
use crate::platform::linux::Keyboard;
use crate::platform::linux::keyboard::{CODE_OFFSET, Stroke};
use crate::platform::system::Report;
use crate::stage::StageEvent;

pub(super) struct Keys {
    keyboard: Keyboard,
    map: Option<(NonNull<xkb_keymap>, NonNull<xkb_state>)>,
    group: u32,
    /// Before a key's first repeat, and between the others.
    repeat_times: Option<(Duration, Duration)>,
    repeating: Option<(u32, Instant)>,
}

impl Keys {
    pub fn new(keyboard: Keyboard) -> Self {
        Self { keyboard, map: None, group: 0, repeat_times: None, repeating: None }
    }

    pub fn read(&mut self, event: Event, reports: &mut Vec<Report>) {
        match (&*event.name, &event.numbers[..]) {
            ("keymap", &[_, size]) => self.load_map(event.file.map(File::from), size as usize),
            ("repeat_info", &[rate, delay]) => {
                let times = || {
                    (
                        Duration::from_millis(delay.max(0) as u64),
                        Duration::from_secs(1) / rate as u32,
                    )
                };
                self.repeat_times = (rate > 0).then(times);
            }
            ("modifiers", &[_, held, latched, locked, group]) => {
                self.group = group as u32;
                let [held, latched, locked] = [held, latched, locked].map(i32::cast_unsigned);
                if let Some((_, state)) = self.map {
                    // SAFETY: the state is alive.
                    unsafe {
                        (self.keyboard.xkb.xkb_state_update_mask)(
                            state.as_ptr(),
                            held,
                            latched,
                            locked,
                            0,
                            0,
                            self.group,
                        )
                    };
                }
                reports.push(Report::Event(StageEvent::Layout(self.layout())));
            }
            ("enter" | "leave", _) => {
                self.keyboard.forget_held();
                self.repeating = None;
                reports.push(Report::Focus(event.name == "enter"));
            }
            ("key", &[_, _, code, 0]) => {
                let code = code as u32 + CODE_OFFSET;
                self.repeating.take_if(|(repeating, _)| *repeating == code);
                reports.extend(self.keyboard.release(code).map(Report::Event));
            }
            ("key", &[_, _, code, _]) => self.press(
                code as u32 + CODE_OFFSET,
                self.repeat_times.map(|times| times.0),
                reports,
            ),
            _ => {}
        }
    }

    /// Call it when all events have been read, so that a slow frame repeats no key that has come up.
    pub fn repeat(&mut self, reports: &mut Vec<Report>) {
        if let Some((code, _)) = self.repeating.filter(|(_, due)| *due <= Instant::now()) {
            self.press(code, self.repeat_times.map(|times| times.1), reports);
        }
    }

    pub fn layout(&self) -> Vec<(Key, char)> {
        let Some((map, _)) = self.map else { return Vec::new() };
        // SAFETY: the map is alive, and owns the list of symbols.
        self.keyboard.layout(|code| unsafe {
            let mut symbols = std::ptr::null();
            (self.keyboard.xkb.xkb_keymap_key_get_syms_by_level)(
                map.as_ptr(),
                code,
                self.group,
                0,
                &mut symbols,
            );
            symbols.as_ref().copied().unwrap_or(0)
        })
    }

    fn press(&mut self, code: u32, until_repeat: Option<Duration>, reports: &mut Vec<Report>) {
        let (Some((map, state)), xkb) = (self.map, self.keyboard.xkb) else { return };
        // SAFETY: the map and the state are alive.
        let (stroke, repeats) = unsafe {
            let is_held = |name: &std::ffi::CStr| {
                (xkb.xkb_state_mod_name_is_active)(
                    state.as_ptr(),
                    name.as_ptr(),
                    xkb_state_component::XKB_STATE_MODS_EFFECTIVE,
                ) > 0
            };
            let symbol = (xkb.xkb_state_key_get_one_sym)(state.as_ptr(), code);
            let stroke =
                Stroke { code, symbol, is_shortcut: is_held(c"Control") || is_held(c"Mod4") };
            (stroke, (xkb.xkb_keymap_key_repeats)(map.as_ptr(), code) != 0)
        };
        if repeats {
            self.repeating = until_repeat.map(|wait| (code, Instant::now() + wait));
        }
        reports.extend(self.keyboard.press(&stroke, None).into_iter().map(Report::Event));
    }

    fn load_map(&mut self, file: Option<File>, size: usize) {
        self.unload_map();
        // One more byte ends the string. The file is shared with other programs, so its position is left alone.
        let (mut text, xkb) = (vec![0; size + 1], self.keyboard.xkb);
        file.into_iter().for_each(|file| _ = file.read_exact_at(&mut text[..size], 0));
        let (format, flags) = (
            xkb_keymap_format::XKB_KEYMAP_FORMAT_TEXT_V1,
            xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS,
        );
        // SAFETY: the context is alive, and the text ends with a NUL.
        self.map = unsafe {
            let map = NonNull::new((xkb.xkb_keymap_new_from_string)(
                self.keyboard.context,
                text.as_ptr().cast(),
                format,
                flags,
            ));
            map.and_then(|map| Some((map, NonNull::new((xkb.xkb_state_new)(map.as_ptr()))?)))
        };
    }

    fn unload_map(&mut self) {
        if let Some((map, state)) = self.map.take() {
            // SAFETY: each is given back once.
            unsafe {
                (self.keyboard.xkb.xkb_state_unref)(state.as_ptr());
                (self.keyboard.xkb.xkb_keymap_unref)(map.as_ptr());
            }
        }
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        self.unload_map();
    }
}
