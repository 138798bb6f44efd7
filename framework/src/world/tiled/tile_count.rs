//! Holds a map's kinds of tile to their limit, before they take any memory.

use std::fmt::Display;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::{Error, ErrorKind, Result};

const MAX_TILES: usize = 262_144;

pub(super) fn check(count: usize, subject: impl Display) -> Result<()> {
    if count > MAX_TILES {
        let cause = format!("a map's tilesets can have at most {MAX_TILES} tiles");
        return Err(Error::new(ErrorKind::TooLarge, subject, cause));
    }
    Ok(())
}

/// Those that a file lists. Its elements would take many times the memory of its text.
pub(super) fn in_text(source: &str, is_json: bool) -> usize {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Lists {
        /// Its items have no size.
        tiles: Vec<IgnoredAny>,
        tilesets: Vec<Lists>,
    }

    if is_json {
        let Lists { tiles, tilesets } = serde_json::from_str(source).unwrap_or_default();
        return tiles.len() + tilesets.iter().map(|tileset| tileset.tiles.len()).sum::<usize>();
    }
    // A layer's cells can have the same tag, with a `gid`.
    let tags = source.split("<tile").skip(1).filter(|rest| rest.starts_with(char::is_whitespace));
    let has_id = |tag: &&str| {
        let attributes = tag.split('>').next().unwrap_or_default();
        attributes.split_whitespace().any(|word| word == "id" || word.starts_with("id="))
    };
    tags.filter(has_id).count()
}
