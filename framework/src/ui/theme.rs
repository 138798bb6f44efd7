use std::sync::Arc;

use super::Skin;
use crate::assets::{Image, Versions};
use crate::color::Color;
use crate::text::Font;

/// The look of every [`Widget`](crate::Widget). Give one to [`App::with_shared`](crate::App::with_shared).
/// A widget takes the theme that is shared when it joins a scene.
///
/// ```
/// # use footlight::prelude::*;
/// let theme = Theme::default().scaled(0.5).with_accent(Color::hex(0xff9933));
/// let app = App::new("Small", |_: &mut Context| {}).with_shared(theme);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(alias("Style"))]
pub struct Theme {
    /// The font of labels.
    pub font: Font,
    /// Their size.
    pub font_size: f32,
    /// The colour of labels, knobs and the ring around the focus.
    pub text_color: Color,
    /// The colour of buttons, fields and tracks.
    pub surface: Color,
    /// The colour of what is pressed, on or filled.
    pub accent: Color,
    /// The height of a button or a field.
    pub control_size: f32,
    /// The radius of corners.
    pub corner_radius: f32,
    /// The room between a widget's edge and what it holds.
    pub padding: f32,
    /// The room between the children of a [`Layout`](crate::Layout).
    pub gap: f32,
    /// Whether widgets run from right to left. By default they do if the language of the stage's `Translations` does.
    pub mirror: Option<bool>,
    /// What a text field's menu calls cutting, copying, pasting and selecting all.
    pub edit_menu: Arc<[String; 4]>,
    skins: Arc<Vec<(String, Skin)>>,
    pub(super) icons: Arc<Vec<(String, Image)>>,
    /// Each version of the file that it came from.
    pub(crate) file: Option<Arc<Versions<Theme>>>,
}

impl Theme {
    /// Sets the [`font`](Self::font) while building.
    #[must_use]
    pub fn with_font(self, font: impl Into<Font>) -> Self {
        Self { font: font.into(), ..self }
    }

    /// Sets the [`font_size`](Self::font_size) while building.
    #[must_use]
    pub fn with_font_size(self, font_size: f32) -> Self {
        Self { font_size, ..self }
    }

    /// Sets the [`text_color`](Self::text_color) while building.
    #[must_use]
    pub fn with_text_color(self, text_color: Color) -> Self {
        Self { text_color, ..self }
    }

    /// Sets the [`surface`](Self::surface) while building.
    #[must_use]
    pub fn with_surface(self, surface: Color) -> Self {
        Self { surface, ..self }
    }

    /// Sets the [`accent`](Self::accent) while building.
    #[must_use]
    pub fn with_accent(self, accent: Color) -> Self {
        Self { accent, ..self }
    }

    /// Sets the [`corner_radius`](Self::corner_radius) while building.
    #[must_use]
    pub fn with_corner_radius(self, corner_radius: f32) -> Self {
        Self { corner_radius, ..self }
    }

    /// Sets [`mirror`](Self::mirror) while building.
    #[must_use]
    pub fn with_mirror(self, mirror: bool) -> Self {
        Self { mirror: Some(mirror), ..self }
    }

    /// Has a part be drawn from a picture: `bar`, `button`, `divider`, `dot`, `field`, `fill`, `focus`, `knob`, `panel`, `popup`, `row`,
    /// `stick`, `switch`, `tab`, `thumb`, `track`, or one that a game [draws](crate::Widget::draw_part). For one state alone, add `.hovered`,
    /// `.focused`, `.pressed` or `.disabled`. What is on or chosen counts as pressed.
    #[must_use]
    pub fn with_skin(mut self, part: impl Into<String>, skin: Skin) -> Self {
        Arc::make_mut(&mut self.skins).push((part.into(), skin));
        self
    }

    /// Gives `<icon=name>` a picture in every [`Label`](crate::Label).
    #[must_use]
    #[track_caller]
    pub fn with_icon(mut self, name: impl Into<String>, image: impl Into<Image>) -> Self {
        Arc::make_mut(&mut self.icons).insert(0, (name.into(), image.into()));
        self
    }

    /// `state` has its dot, or is empty.
    pub(super) fn skin(&self, part: &str, state: &str) -> Option<&Skin> {
        Some(&self.skins.iter().rfind(|(name, _)| name.strip_prefix(part) == Some(state))?.1)
    }

    /// As its file now has it, if that has been saved again.
    pub(super) fn latest(&self) -> Self {
        match self.file.as_ref().filter(|file| file.has_several()) {
            Some(file) => Self { file: self.file.clone(), ..file.latest().clone() },
            None => self.clone(),
        }
    }

    /// Multiplies every length. The default suits a game whose logical unit is about a density-independent pixel.
    #[must_use]
    pub fn scaled(mut self, factor: f32) -> Self {
        Arc::make_mut(&mut self.skins).iter_mut().for_each(|(_, skin)| skin.scale *= factor);
        Self {
            font_size: self.font_size * factor,
            control_size: self.control_size * factor,
            corner_radius: self.corner_radius * factor,
            padding: self.padding * factor,
            gap: self.gap * factor,
            ..self
        }
    }

    /// The width of rings, carets and scroll bars.
    pub(super) fn line_width(&self) -> f32 {
        self.control_size / 24.0
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            font: Font::default(),
            font_size: 18.0,
            text_color: Color::hex(0xf2f4f8),
            surface: Color::hex(0x39415a),
            accent: Color::hex(0x2f7fe0),
            control_size: 48.0,
            corner_radius: 8.0,
            padding: 12.0,
            gap: 8.0,
            mirror: None,
            edit_menu: Arc::new(["Cut", "Copy", "Paste", "Select all"].map(String::from)),
            skins: Arc::default(),
            icons: Arc::default(),
            file: None,
        }
    }
}
