//! Names that every file system takes, tells apart and keeps inside their folder.

use std::collections::BTreeSet;

use crate::error::{Error, ErrorKind, Result};

const MAX_SLOT_BYTES: usize = 64;
const ENDINGS: [&str; 2] = [".save", ".previous"];

/// A slot's latest file, and the one before.
pub(super) fn files_of(stem: &str) -> [String; 2] {
    ENDINGS.map(|ending| format!("{stem}{ending}"))
}

/// `None` for a file that holds no save.
pub(super) fn stem_in(file: &str) -> Option<&str> {
    ENDINGS.iter().find_map(|ending| file.strip_suffix(ending))
}

pub(super) fn stems_among(files: &[String]) -> BTreeSet<&str> {
    files.iter().filter_map(|file| stem_in(file)).collect()
}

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
    String::from_utf8(bytes).ok().filter(|slot| stem_of(slot).is_ok_and(|escaped| escaped == stem))
}

/// For a game's id or title: its words in lower case, joined by dashes.
pub(crate) fn folder_name(id: &str) -> String {
    const MAX_FOLDER_CHARS: usize = 60;
    let id = String::from_iter(id.to_lowercase().chars().take(MAX_FOLDER_CHARS));
    let words = id
        .split(|letter: char| !letter.is_alphanumeric() && letter != '.')
        .map(|word| word.trim_matches('.'));
    match Vec::from_iter(words.filter(|word| !word.is_empty())).join("-") {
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
