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
    let rest = format!("{FORMAT} {schema} {json}");
    format!("{MARK} {:08x} {rest}\n", crc32fast::hash(rest.as_bytes())).into()
}

pub(super) fn read(bytes: &[u8]) -> Contents {
    let Ok(text) = text::decode("", bytes) else {
        return Contents::Damaged("it is not text in UTF-8, or in UTF-16 with a byte order mark");
    };
    let Some((MARK, Some((checksum, rest)))) =
        split(text.trim_ascii()).map(|(mark, rest)| (mark, split(rest)))
    else {
        return Contents::Damaged(if bytes.is_empty() {
            "it is empty"
        } else {
            "it does not begin as a save does"
        });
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

fn split(text: &str) -> Option<(&str, &str)> {
    text.split_once(' ')
}

fn split_number(text: &str) -> Option<(u32, &str)> {
    split(text).and_then(|(number, rest)| Some((number.parse().ok()?, rest)))
}
