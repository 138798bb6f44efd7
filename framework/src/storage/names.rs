//! Names that every file system takes, tells apart and keeps inside their folder.

use crate::error::{Error, ErrorKind, Result};

const MAX_SLOT_BYTES: usize = 64;

/// Windows takes these for devices, whatever follows a dot.
fn is_reserved(name: &str) -> bool {
    let name = name.split('.').next().unwrap_or_default();
    let numbered = name.strip_suffix(|last: char| last.is_ascii_digit());
    matches!(name, "con" | "prn" | "aux" | "nul") || matches!(numbered, Some("com" | "lpt"))
}

/// Capitals are escaped too, since some file systems ignore case.
pub(super) fn stem_of(slot: &str) -> Result<String> {
    if !(1..=MAX_SLOT_BYTES).contains(&slot.len()) {
        let shown = String::from_iter(slot.chars().take(MAX_SLOT_BYTES));
        let cause = format!("a slot's name has 1 to {MAX_SLOT_BYTES} bytes");
        let kind = if slot.is_empty() { ErrorKind::InvalidData } else { ErrorKind::TooLarge };
        return Err(Error::new(kind, format!("{shown:?}"), cause));
    }
    Ok(String::from_iter(slot.bytes().enumerate().map(|(place, byte)| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' if place > 0 || !is_reserved(slot) => {
            char::from(byte).into()
        }
        _ => format!("%{byte:02x}"),
    })))
}

/// `None` for a file that no slot would have.
pub(super) fn slot_of(stem: &str) -> Option<String> {
    let mut parts = stem.split('%');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok().filter(|slot| stem_of(slot).is_ok_and(|it| it == stem))
}

/// For a game's id or title: its words in lower case, joined by dashes.
#[cfg(not(target_os = "android"))]
pub(crate) fn folder_name(id: &str) -> String {
    const MAX_FOLDER_CHARS: usize = 60;
    let id = String::from_iter(id.to_lowercase().chars().take(MAX_FOLDER_CHARS));
    let words =
        id.split(|it: char| !it.is_alphanumeric() && it != '.').map(|it| it.trim_matches('.'));
    match Vec::from_iter(words.filter(|it| !it.is_empty())).join("-") {
        name if name.is_empty() || is_reserved(&name) => format!("game-{name}"),
        name => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_becomes_one_plain_folder() {
        let titles = ["Star Catcher 2!", "com.example.Game", "../../etc", "..", "NUL", "星の庭"];
        let expected = ["star-catcher-2", "com.example.game", "etc", "game-", "game-nul", "星の庭"];
        assert_eq!(titles.map(folder_name), expected);
    }
}
