//! The one line of a save's file. docs/saves.md describes it.

use crate::assets::text;

const MARK: &str = "footlight-save";
/// The mark and the checksum stay as they are in every version, so that a later one is told from damage.
const FORMAT: u32 = 1;

pub(super) enum Contents {
    Good { schema: u32, json: String },
    LaterFormat(u32),
    Damaged(&'static str),
}

pub(super) fn write(schema: u32, json: &str) -> Vec<u8> {
    let (versions, mut checksum) = (format!("{FORMAT} {schema} "), crc32fast::Hasher::new());
    [&versions, json].iter().for_each(|part| checksum.update(part.as_bytes()));
    [&format!("{MARK} {:08x} {versions}", checksum.finalize()), json, "\n"].concat().into()
}

pub(super) fn read(bytes: &[u8]) -> Contents {
    if bytes.is_empty() {
        return Contents::Damaged("it is empty");
    }
    let Ok(text) = text::decode("", bytes) else {
        return Contents::Damaged("it is not text in UTF-8, or in UTF-16 with a byte order mark");
    };
    let marked = text.trim_ascii().strip_prefix(MARK).and_then(|rest| rest.strip_prefix(' '));
    let Some((checksum, rest)) = marked.and_then(|rest| rest.split_once(' ')) else {
        return Contents::Damaged("it does not begin as a save does");
    };
    if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(rest.as_bytes())) {
        return Contents::Damaged("its checksum is wrong");
    }
    match split_number(rest).map(|(format, rest)| (format, split_number(rest))) {
        Some((FORMAT, Some((schema, json)))) => Contents::Good { schema, json: json.into() },
        Some((format, _)) if format > FORMAT => Contents::LaterFormat(format),
        _ => Contents::Damaged("its versions are not numbers"),
    }
}

fn split_number(text: &str) -> Option<(u32, &str)> {
    text.split_once(' ').and_then(|(number, rest)| Some((number.parse().ok()?, rest)))
}
