//! A theme from a RON file.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::Span;
use super::params::whole::read_whole;
use crate::assets::{Asset, Assets, Decode, Image, Reading, Versions, text};
use crate::color::Color;
use crate::draw::Filter;
use crate::error::Result;
use crate::geometry::Rect;
use crate::inspect::with_assets;
use crate::text::Font;
use crate::ui::{Skin, Theme};

const MAX_BYTES: usize = 1 << 20;
const STATES: [&str; 4] = ["hovered", "focused", "pressed", "disabled"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Theme")]
struct Written {
    font: Option<Font>,
    bold_font: Option<Font>,
    fallback_fonts: Vec<Font>,
    font_size: Option<f32>,
    text_color: Option<Color>,
    surface: Option<Color>,
    accent: Option<Color>,
    control_size: Option<f32>,
    corner_radius: Option<f32>,
    padding: Option<f32>,
    gap: Option<f32>,
    mirror: Option<bool>,
    skins: BTreeMap<String, WrittenSkin>,
    icons: BTreeMap<String, Image>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Skin")]
struct WrittenSkin {
    image: Image,
    middle: Rect,
    #[serde(default)]
    filter: Filter,
    scale: Option<f32>,
}

#[derive(Clone)]
struct ThemeFile(Arc<Versions<Theme>>);

impl Theme {
    /// Reads one from a RON file, with the feature `prefab`. When the file is saved again, the widgets that have the theme
    /// follow, and lose any change that code has made to it.
    ///
    /// ```
    /// # use footlight::{Assets, prelude::*};
    /// let assets = Assets::from_files([("theme.ron", r##"Theme(font_size: 14, accent: "#ff9933")"##)]);
    /// assert_eq!(Theme::load(&assets, "theme.ron")?.accent, Color::hex(0xff9933));
    /// # Ok::<(), footlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file, or one that it names, is missing or not right, or it is larger than 1 MiB.
    pub fn load(assets: &Assets, path: &str) -> Result<Self> {
        let ThemeFile(file) = assets.load(path)?;
        let mut theme = file.latest().clone();
        theme.file = Some(file);
        Ok(theme)
    }
}

impl Asset for ThemeFile {
    fn from_shared(shared: Arc<Versions<Theme>>) -> Self {
        Self(shared)
    }

    fn __address(&self) -> *const () {
        Arc::as_ptr(&self.0).cast()
    }
}

impl Decode for ThemeFile {
    type Data = Theme;

    fn decode(file: &Reading) -> Result<Theme> {
        if file.bytes().len() > MAX_BYTES {
            return Err(file.invalid("a theme can have at most 1 MiB"));
        }
        let span = Span::of_text(file.name(), text::decode(file.name(), file.bytes())?, true)?;
        let written: Written = with_assets(file.assets(), || read_whole(&span))?;
        written.into_theme().map_err(|cause| file.invalid(cause))
    }

    fn images(&self) -> Vec<Image> {
        Vec::new()
    }
}

impl Written {
    fn into_theme(self) -> Result<Theme, String> {
        let mut theme = Theme::default();
        theme.font = self
            .fallback_fonts
            .iter()
            .fold(self.font.unwrap_or_default(), |font, other| font.with_fallback(other));
        if let Some(bold) = self.bold_font {
            theme.font = theme.font.with_bold(bold);
        }
        theme.text_color = self.text_color.unwrap_or(theme.text_color);
        theme.surface = self.surface.unwrap_or(theme.surface);
        theme.accent = self.accent.unwrap_or(theme.accent);
        theme.mirror = self.mirror;
        for (name, length, written, can_be_zero) in [
            ("font_size", &mut theme.font_size, self.font_size, false),
            ("control_size", &mut theme.control_size, self.control_size, false),
            ("corner_radius", &mut theme.corner_radius, self.corner_radius, true),
            ("padding", &mut theme.padding, self.padding, true),
            ("gap", &mut theme.gap, self.gap, true),
        ] {
            *length = written.unwrap_or(*length);
            if *length < 0.0 || (*length == 0.0 && !can_be_zero) {
                return Err(format!("`{name}` cannot be {length}"));
            }
        }
        for (part, WrittenSkin { image, middle, filter, scale }) in self.skins {
            if part.split_once('.').is_some_and(|(_, state)| !STATES.contains(&state)) {
                return Err(format!("the skin `{part}`: a state is one of {}", STATES.join(", ")));
            }
            let scale = Some(scale.unwrap_or(1.0)).filter(|scale| *scale > 0.0);
            let scale = scale
                .ok_or_else(|| format!("the skin `{part}`: its `scale` must be more than 0"))?;
            let skin = Skin::checked(image, middle)
                .map_err(|cause| format!("the skin `{part}`: {cause}"))?;
            theme = theme.with_skin(part, skin.with_filter(filter).with_scale(scale));
        }
        Ok(self.icons.into_iter().fold(theme, |theme, (name, image)| theme.with_icon(name, image)))
    }
}
