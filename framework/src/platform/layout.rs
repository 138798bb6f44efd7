//! Reading a keyboard's layout.

use crate::input::{Key, US_LAYOUT};

/// For [`StageEvent::Layout`](crate::StageEvent::Layout), from what each key types by itself.
pub(super) fn read_layout(mut letter_on: impl FnMut(Key) -> Option<char>) -> Vec<(Key, char)> {
    let differing = US_LAYOUT.into_iter().filter_map(|(key, usual)| {
        let letter = letter_on(key)?.to_lowercase().next()?;
        (letter != usual && !letter.is_control() && !letter.is_whitespace())
            .then_some((key, letter))
    });
    differing.collect()
}
