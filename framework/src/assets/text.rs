//! Text files, as tools on any system write them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use serde::de::DeserializeOwned;

use crate::error::{Error, ErrorKind, Result};

const MAX_MIB: usize = 64;

/// UTF-8, or what a byte order mark names. Every line then ends in a line feed.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_MIB << 20 {
        let cause = format!("the file is larger than the limit of {MAX_MIB} MiB");
        return Err(Error::new(ErrorKind::TooLarge, name, cause));
    }
    let text = decode_unlimited(name, bytes)?;
    if text.contains('\0') {
        let cause =
            "the text has zero bytes, as UTF-16 with no byte order mark has; save it as UTF-8";
        return Err(Error::new(ErrorKind::InvalidData, name, cause));
    }
    Ok(text)
}

/// For a caller with its own rules for size and for zeros.
pub(crate) fn decode_unlimited(name: &str, bytes: &[u8]) -> Result<String> {
    let text = decode_verbatim(name, bytes)?;
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into()
    })
}

/// With its line endings as they are.
pub(crate) fn decode_verbatim<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    // `Encoding::decode` can reach every legacy encoding, and would link their tables into each game.
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    let text = if encoding == UTF_8 {
        Cow::from(str::from_utf8(bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
            let cause = "the text is not UTF-8; save it as that";
            Error::new(ErrorKind::InvalidData, format!("{name}:{line}"), cause)
        })?)
    } else {
        let unit = if encoding == UTF_16BE { u16::from_be_bytes } else { u16::from_le_bytes };
        let (pairs, odd_byte) = bytes.as_chunks();
        let text = String::from_utf16(&Vec::from_iter(pairs.iter().copied().map(unit)));
        let cause = "the UTF-16 text is cut off or damaged";
        let text = text.ok().filter(|_| odd_byte.is_empty());
        Cow::from(text.ok_or_else(|| Error::new(ErrorKind::InvalidData, name, cause))?)
    };
    Ok(text)
}

/// The line ending that a text has.
#[cfg(feature = "prefab")]
pub(crate) fn newline_of(text: &str) -> &'static str {
    ["\r\n", "\r"].into_iter().find(|ending| text.contains(ending)).unwrap_or("\n")
}

/// The bytes of a text, in the encoding and with the byte order mark of `original`.
#[cfg(feature = "prefab")]
pub(crate) fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let mut bytes = original[..mark].to_vec();
    if encoding == UTF_8 {
        bytes.extend(text.bytes());
    } else {
        let unit = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        bytes.extend(text.encode_utf16().flat_map(unit));
    }
    bytes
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
