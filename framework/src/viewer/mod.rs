//! What `cargo footlight view` shows. It is public only for that tool's sake, and can change at any time.

mod facts;
mod picture;
mod sound;
mod window;

use serde_json::Value;

use crate::app::App;
pub use crate::assets::output::write_output;
use crate::assets::{Assets, Image, SpriteSheet};
use crate::audio::Sound;
use crate::error::Result;
use crate::text::Font;
use crate::world::TiledMap;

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

    /// A window that shows it, and follows changes to `assets`.
    pub fn app(self, title: &str, assets: Assets) -> App {
        window::app(title, self, assets)
    }
}

/// So that warnings about a file are seen with no window too.
pub fn log_to_console() {
    crate::platform::log_to_console();
}
