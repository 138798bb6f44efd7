//! What `cargo footlight view` needs that games cannot reach. It is public only for that tool's sake, and can
//! change at any time.

mod facts;
mod picture;
mod sound;

use std::collections::BTreeSet;

pub use picture::specimen;
use serde_json::Value;
pub use sound::waveform;

pub use crate::assets::output::write_output;
use crate::assets::{Image, SpriteSheet};
use crate::audio::Sound;
use crate::error::Result;
use crate::scene::{Context, EntityId};
use crate::text::Font;
use crate::world::TiledMap;
use crate::world::tiled::MapRoot;

/// An asset of any kind that can be looked at.
#[derive(Clone, Debug)]
pub enum Subject {
    Image(Image),
    Sheet(SpriteSheet),
    Font(Font),
    Map(TiledMap),
    Sound(Sound),
}

impl Subject {
    /// What was read from the file.
    pub fn facts(&self) -> Value {
        match self {
            Self::Image(image) => facts::of_image(image),
            Self::Sheet(sheet) => facts::of_sheet(sheet.data()),
            Self::Font(font) => facts::of_font(font),
            Self::Map(map) => facts::of_map(map.data()),
            Self::Sound(sound) => sound::facts(sound),
        }
    }

    /// At 1:1 on a clear background.
    pub fn picture(&self) -> Result<Image> {
        match self {
            Self::Image(image) => Ok(image.clone()),
            Self::Sheet(sheet) => picture::of_sheet(sheet),
            Self::Font(font) => picture::of_font(font),
            Self::Map(map) => picture::of_map(map),
            Self::Sound(sound) => Ok(sound::waveform(sound)),
        }
    }
}

/// What a sheet's file calls a frame.
pub fn frame_name(sheet: &SpriteSheet, number: usize) -> &str {
    &sheet.frame(number).0.name
}

/// Adds a map with no factory, so that no object needs a prefab.
pub fn add_plain_map(map: &TiledMap, parent: EntityId, cx: &mut Context) {
    let checked = MapRoot::check(map.clone(), None).expect("only a factory can fail");
    checked.spawn(cx, parent, &BTreeSet::new());
}

/// So that warnings about a file are seen with no window too.
pub fn log_to_console() {
    crate::platform::log_to_console();
}

/// As ink has it, with its tags of markup and its line break.
pub fn raw_line(line: &crate::dialogue::Line) -> &str {
    line.raw()
}
