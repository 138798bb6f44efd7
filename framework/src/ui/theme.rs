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
#[doc(alias("Skin", "Style"))]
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

    /// Multiplies every length. The default suits a game whose logical unit is about a density-independent pixel.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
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
        }
    }
}
