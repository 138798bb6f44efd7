use miniquad::KeyCode;

use crate::input::{Key, for_each_key};

macro_rules! key_code {
    ($same:ident) => {
        KeyCode::$same
    };
    ($ours:ident $theirs:ident) => {
        KeyCode::$theirs
    };
}

macro_rules! define_translate {
    ($($name:ident $(= $theirs:ident)?)*) => {
        pub(super) fn translate(code: KeyCode) -> Option<Key> {
            match code {
                $(key_code!($name $($theirs)?) => Some(Key::$name),)*
                _ => None,
            }
        }
    };
}
for_each_key!(define_translate);
