//! The fonts of an SVG's text. None comes from the machine, so it looks the same on every one.

use std::sync::{Arc, Mutex};

use resvg::usvg::{self, FontData, FontFamily, FontKey, FontStyle};

use crate::assets::{Assets, default_font_file, lock, path};

/// The built-in font. Any other key is one more than a place among the named files.
const DEFAULT: FontKey = FontKey(0);
const LEAST_BOLD_WEIGHT: u16 = 600;

pub(super) struct Fonts<'a> {
    assets: &'a Assets,
    /// The files that the picture has used.
    named: &'a Mutex<Vec<String>>,
}

impl<'a> Fonts<'a> {
    pub fn new(assets: &'a Assets, named: &'a Mutex<Vec<String>>) -> Self {
        Self { assets, named }
    }

    /// `Noto-Sans_Bold.ttf` is the file of "Noto Sans" in bold.
    fn find(&self, family: &str, font: &usvg::Font) -> Option<String> {
        let letters =
            |name: &str| name.to_lowercase().replace(|sign: char| !sign.is_alphanumeric(), "");
        let weight = if font.weight() >= LEAST_BOLD_WEIGHT { "bold" } else { "" };
        let slant = if font.style() == FontStyle::Normal { "" } else { "italic" };
        let files = self.assets.0.source.paths(self.assets.0.source.listed.is_empty());
        [&[weight, slant].concat(), weight, "regular", ""].into_iter().find_map(|style| {
            let wanted =
                [".ttf", ".otf"].map(|ending| letters(&format!("{family}{style}{ending}")));
            files.iter().find(|file| wanted.contains(&letters(path::file_name(file)))).cloned()
        })
    }
}

impl usvg::FontResolver for Fonts<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let found = font.families().iter().find_map(|family| match family {
            FontFamily::Named(name) => self.find(name, font),
            _ => None,
        });
        let (Some(file), mut named) = (found, lock(self.named)) else { return Some(DEFAULT) };
        let place = named.iter().position(|known| *known == file).unwrap_or_else(|| {
            named.push(file);
            named.len() - 1
        });
        Some(FontKey(place as u64 + 1))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        Some(DEFAULT)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let bytes = match key.0.checked_sub(1) {
            Some(place) => self.assets.bytes(&lock(self.named)[place as usize]).ok()?.into_owned(),
            None => default_font_file(),
        };
        Some(FontData { data: Arc::new(bytes), index: 0 })
    }
}
