//! Text files, as tools on any system write them.

use serde::de::DeserializeOwned;

use crate::error::{Error, ErrorKind, Result};

const MAX_MIB: usize = 64;

/// UTF-8 or UTF-16, with or without a mark of byte order. Every line then ends in a line feed.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_MIB << 20 {
        let cause = format!("the file is larger than the limit of {MAX_MIB} MiB");
        return Err(Error::new(ErrorKind::TooLarge, name, cause));
    }
    decode_any_size(name, bytes)
}

/// For a caller with a limit of its own.
pub(crate) fn decode_any_size(name: &str, bytes: &[u8]) -> Result<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit));
        String::from_utf16(&units)
            .map_err(|_| Error::new(ErrorKind::InvalidData, name, "the text is damaged"))
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [(1..), 0, ..] => utf16(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, (1..), ..] => utf16(u16::from_be_bytes)?,
        _ => str::from_utf8(bytes).map(String::from).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
            let cause = "the text is not UTF-8; save it as that";
            Error::new(ErrorKind::InvalidData, format!("{name}:{line}"), cause)
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// `what` is the kind of file that it should be, with its article.
pub(crate) fn parse_json<T: DeserializeOwned>(name: &str, text: &str, what: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let cause = json_cause(&error);
        let cause = match error.classify() {
            serde_json::error::Category::Eof => "the file ends too soon".into(),
            serde_json::error::Category::Data => format!("this is not {what}: {cause}"),
            _ => format!("the JSON is damaged: {cause}"),
        };
        Error::new(ErrorKind::InvalidData, format!("{name}:{}", error.line()), cause)
    })
}

/// The message without its place.
pub(crate) fn json_cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).into()
}
