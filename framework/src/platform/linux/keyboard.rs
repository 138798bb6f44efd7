//! Keys, and what they type, through xkbcommon. X11 and Wayland both number keys as Linux does, plus 8.

use std::env;
use std::ptr::NonNull;

use xkbcommon_dl::{
    XkbCommon, XkbCommonCompose, keysyms, xkb_compose_compile_flags, xkb_compose_state,
    xkb_compose_state_flags, xkb_compose_status, xkb_context, xkb_context_flags, xkb_log_level,
};

use super::{c_string, not_installed};
use crate::error::Result;
use crate::input::Key;
use crate::platform::layout::read_layout;
use crate::platform::scan_codes::{code_of, key_at};
use crate::stage::StageEvent;

pub(super) const CODE_OFFSET: u32 = 8;

pub(super) struct Keyboard {
    pub xkb: &'static XkbCommon,
    pub context: *mut xkb_context,
    /// Dead keys and the Compose key. `None` on a system that has no table for them.
    compose: Option<(&'static XkbCommonCompose, NonNull<xkb_compose_state>)>,
    /// With what each was taken for, which a change of layout must not alter before it comes up.
    held: Vec<(u32, Option<Key>)>,
}

/// A key that has gone down, or repeats.
pub(super) struct Stroke {
    pub code: u32,
    /// What the layout makes of it, with the modifiers that are held.
    pub symbol: u32,
    pub is_shortcut: bool,
}

impl Keyboard {
    pub fn new() -> Result<Self> {
        let xkb =
            xkbcommon_dl::xkbcommon_option().ok_or_else(|| not_installed("libxkbcommon.so.0"))?;
        // SAFETY: it takes only flags, and a context that is not null.
        let context = unsafe {
            let context =
                NonNull::new((xkb.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_FLAGS));
            let context = context.ok_or_else(|| not_installed("xkb-data"))?.as_ptr();
            (xkb.xkb_context_set_log_level)(context, xkb_log_level::XKB_LOG_LEVEL_CRITICAL);
            context
        };
        let compose = xkbcommon_dl::xkbcommon_compose_option().and_then(|api| {
            let set = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().flat_map(env::var);
            // The tables of other locales are not in UTF-8.
            let mut locales = set
                .filter(|name| name.to_lowercase().contains("utf"))
                .chain(["en_US.UTF-8".into()]);
            // SAFETY: the context is alive, and the state holds its own reference to the table.
            locales.find_map(|locale| unsafe {
                let flags = xkb_compose_compile_flags::XKB_COMPOSE_COMPILE_NO_FLAGS;
                let table = (api.xkb_compose_table_new_from_locale)(
                    context,
                    c_string(&locale).as_ptr(),
                    flags,
                );
                let table = NonNull::new(table)?.as_ptr();
                let state = (api.xkb_compose_state_new)(
                    table,
                    xkb_compose_state_flags::XKB_COMPOSE_STATE_NO_FLAGS,
                );
                (api.xkb_compose_table_unref)(table);
                Some((api, NonNull::new(state)?))
            })
        });
        Ok(Self { xkb, context, compose, held: Vec::new() })
    }

    /// `text` is what an input method has made of it, if one is on.
    pub fn press(&mut self, stroke: &Stroke, text: Option<String>) -> Vec<StageEvent> {
        let is_repeat = self.held.iter().any(|held| held.0 == stroke.code);
        let key = key_of(stroke);
        self.held.extend((!is_repeat).then_some((stroke.code, key)));
        let text = text.unwrap_or_else(|| self.text_of(stroke.symbol));
        let letters = text.chars().filter(|_| !stroke.is_shortcut).map(StageEvent::Char);
        let back = (stroke.symbol == keysyms::Escape && !is_repeat).then_some(StageEvent::Back);
        key.map(StageEvent::KeyDown).into_iter().chain(back).chain(letters).collect()
    }

    pub fn release(&mut self, code: u32) -> Option<StageEvent> {
        self.held.extract_if(.., |held| held.0 == code).last()?.1.map(StageEvent::KeyUp)
    }

    /// The game releases its keys when it loses the focus.
    pub fn forget_held(&mut self) {
        self.held.clear();
    }

    /// `symbol_at` gives what a code types by itself.
    pub fn layout(&self, symbol_at: impl Fn(u32) -> u32) -> Vec<(Key, char)> {
        read_layout(|key| match symbol_at(code_of(key)? + CODE_OFFSET) {
            keysyms::dead_grave => Some('`'),
            keysyms::dead_acute => Some('´'),
            keysyms::dead_circumflex => Some('^'),
            keysyms::dead_tilde => Some('~'),
            keysyms::dead_diaeresis => Some('¨'),
            symbol => self.letter_of(symbol),
        })
    }

    fn letter_of(&self, symbol: u32) -> Option<char> {
        // SAFETY: it takes any number.
        char::from_u32(unsafe { (self.xkb.xkb_keysym_to_utf32)(symbol) })
            .filter(|letter| *letter != '\0')
    }

    fn text_of(&mut self, symbol: u32) -> String {
        let plain = String::from_iter(self.letter_of(symbol));
        let Some((api, state)) = self.compose.map(|(api, state)| (api, state.as_ptr())) else {
            return plain;
        };
        let mut text = [0_u8; 64];
        // SAFETY: the state is alive, and no more is written than the buffer holds.
        unsafe {
            (api.xkb_compose_state_feed)(state, symbol);
            match (api.xkb_compose_state_get_status)(state) {
                xkb_compose_status::XKB_COMPOSE_NOTHING => return plain,
                xkb_compose_status::XKB_COMPOSE_COMPOSING => return String::new(),
                _ => (api.xkb_compose_state_get_utf8)(state, text.as_mut_ptr().cast(), text.len()),
            };
            (api.xkb_compose_state_reset)(state);
        }
        String::from_utf8_lossy(&text).trim_end_matches('\0').into()
    }
}

/// By its place, unless the player has made it another modifier, as many do with Caps Lock.
fn key_of(stroke: &Stroke) -> Option<Key> {
    match stroke.symbol {
        keysyms::Escape => None,
        keysyms::Control_L => Some(Key::LeftControl),
        keysyms::Control_R => Some(Key::RightControl),
        keysyms::Caps_Lock => Some(Key::CapsLock),
        keysyms::BackSpace => Some(Key::Backspace),
        _ => key_at(stroke.code.checked_sub(CODE_OFFSET)?),
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // SAFETY: each is given back once.
        unsafe {
            self.compose
                .iter()
                .for_each(|(api, state)| (api.xkb_compose_state_unref)(state.as_ptr()));
            (self.xkb.xkb_context_unref)(self.context);
        }
    }
}
