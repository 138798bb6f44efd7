//! Holds a map's kinds of tile to their limit, before they take any memory.

use std::fmt::Display;

use glam::uvec2;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::assets::Image;
use crate::assets::xml::Element;
use crate::error::{Error, ErrorKind, Result};
use crate::world::tiles::TileKind;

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
        return tiles.len() + tilesets.iter().map(|it| it.tiles.len()).sum::<usize>();
    }
    // A layer's cells can have the same tag, with a `gid`.
    let tags = source.split("<tile").skip(1).filter(|it| it.starts_with(char::is_whitespace));
    let has_id = |tag: &&str| {
        let attributes = tag.split('>').next().unwrap_or_default();
        attributes.split_whitespace().any(|it| it == "id" || it.starts_with("id="))
    };
    tags.filter(has_id).count()
}

/// `sheet` is the image that it is cut from, unless it is a collection.
pub(super) fn in_tileset(tileset: &Element, sheet: Option<&Image>) -> Result<usize> {
    let size = uvec2(tileset.number("tilewidth")?, tileset.number("tileheight")?);
    let (margin, spacing) = (tileset.number("margin")?, tileset.number("spacing")?);
    Ok(match sheet.filter(|_| size.min_element() > 0) {
        Some(image) => TileKind::cut(image, size, margin, spacing).len(),
        None => tileset.children.iter().filter(|it| it.name == "tile").count(),
    })
}
