//! Reading one Fluent file.

use fluent_bundle::FluentResource;
use intl_pluralrules::{PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

use crate::assets::text;
use crate::error::{Error, ErrorKind, Result};

const MAX_BYTES: usize = 16 << 20;
/// The parser calls itself for each, and a stack is not endless.
const MAX_NESTING: usize = 64;

/// By its name, unless only its folder is named after a known language, as in `en/ui.ftl`.
pub(super) fn language_of(file: &str) -> Result<(String, LanguageIdentifier)> {
    let parse = |name: &str| {
        let tag = name.split('.').next()?.replace('_', "-");
        let id = tag.parse::<LanguageIdentifier>().ok()?;
        (id.language.as_str().len() <= 3).then_some((tag, id))
    };
    let known = PluralRules::get_locales(PluralRuleType::CARDINAL);
    let names = || file.rsplit(['/', '\\']).take(2).map(parse);
    let found = names()
        .flatten()
        .find(|(_, tag)| known.iter().any(|locale| locale.language == tag.language))
        .or_else(|| names().next()?);
    let cause =
        "its name is not a language's tag, such as en.ftl or pt-BR.ftl, and nor is its folder's";
    found.ok_or_else(|| Error::new(ErrorKind::InvalidData, file, cause))
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<FluentResource> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::new(ErrorKind::TooLarge, file, "a Fluent file can have at most 16 MiB"));
    }
    let source = text::decode(file, bytes)?;
    let at = |byte: usize| {
        format!("{file}:{}", source.bytes().take(byte).filter(|byte| *byte == b'\n').count() + 1)
    };
    if let Some(byte) = too_deep(&source) {
        let cause = format!("brackets are nested over {MAX_NESTING} deep");
        return Err(Error::new(ErrorKind::TooLarge, at(byte), cause));
    }
    FluentResource::try_new(source.clone()).map_err(|(_, errors)| {
        let byte = errors[0].pos.start.min(source.trim_end().len());
        Error::new(ErrorKind::InvalidData, at(byte), &errors[0])
    })
}

/// A message begins at the start of a line, and so starts the count afresh.
fn too_deep(source: &str) -> Option<usize> {
    let mut depth = 0_usize;
    source.as_bytes().windows(2).position(|pair| {
        depth = match pair {
            [b'\n', next] if next.is_ascii_alphabetic() && depth < MAX_NESTING / 2 => 0,
            [b'{' | b'(', _] => depth + 1,
            [b'}' | b')', _] => depth.saturating_sub(1),
            _ => depth,
        };
        depth > MAX_NESTING
    })
}
