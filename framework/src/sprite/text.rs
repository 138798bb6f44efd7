use glam::Vec2;

use super::Sprite;
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::{Anchor, Rect};
use crate::scene::{Entity, Renderable};
use crate::text::{Align, Font, TextLayout};
use crate::{entity, inherit};

const DEFAULT_FONT_SIZE: f32 = 24.0;

/// A [`Sprite`] that shows text, sharp at any density and zoom.
///
/// The text is laid out when it changes, not when it is drawn. It is set left to right with the
/// font's `kern` table, so scripts that need shaping, such as Arabic, do not yet join.
///
/// ```
/// # use footlight::prelude::*;
/// let sign = TextSprite::new("Mind\nthe gap")
///     .with_font_size(32.0)
///     .with_align(Align::Center)
///     .with_color(Color::hex(0xffcc33));
/// assert_eq!(sign.size().y, 2.0 * sign.font().line_height(32.0));
/// ```
#[derive(Debug)]
pub struct TextSprite {
    sprite: Sprite,
    text: String,
    align: Align,
    layout: TextLayout,
    anchor: Anchor,
    color: Color,
    has_chosen_size: bool,
}

impl TextSprite {
    /// White text in the default font at size 24, centred on its position.
    pub fn new(text: impl Into<String>) -> Self {
        let (text, align) = (text.into(), Align::Left);
        Self {
            sprite: Sprite::new(),
            layout: TextLayout::new(Font::default(), &text, DEFAULT_FONT_SIZE, align),
            text,
            align,
            anchor: Anchor::CENTER,
            color: Color::WHITE,
            has_chosen_size: false,
        }
    }

    /// Sets the font while building.
    #[must_use]
    #[track_caller]
    pub fn with_font(mut self, font: impl Into<Font>) -> Self {
        self.set_font(font);
        self
    }

    /// Sets the font size while building.
    #[must_use]
    pub fn with_font_size(mut self, font_size: f32) -> Self {
        self.set_font_size(font_size);
        self
    }

    /// Sets the alignment while building.
    #[must_use]
    pub fn with_align(mut self, align: Align) -> Self {
        self.set_align(align);
        self
    }

    /// Sets the anchor while building.
    #[must_use]
    pub fn with_anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Sets the colour while building.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Sets the text, and lays it out if it differs.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        if self.text != text.as_ref() {
            text.as_ref().clone_into(&mut self.text);
            self.layout.set_text(&self.text, self.align);
        }
    }

    /// The font.
    pub fn font(&self) -> &Font {
        self.layout.font()
    }

    /// Sets the font. Unless a size has been set, a BMFont is shown at its [own](Font::native_size).
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn set_font(&mut self, font: impl Into<Font>) {
        let font = font.into();
        let usual_size = font.native_size().unwrap_or(DEFAULT_FONT_SIZE);
        let size = if self.has_chosen_size { self.font_size() } else { usual_size };
        self.layout = TextLayout::new(font, &self.text, size, self.align);
    }

    /// Logical units per em.
    pub fn font_size(&self) -> f32 {
        self.layout.font_size()
    }

    /// Sets the font size. One that is not a positive, finite number counts as zero.
    pub fn set_font_size(&mut self, font_size: f32) {
        self.has_chosen_size = true;
        self.layout.set_font_size(font_size);
    }

    /// How the lines stand against each other.
    pub fn align(&self) -> Align {
        self.align
    }

    /// Sets the alignment. Where the block of lines stands is up to the anchor.
    pub fn set_align(&mut self, align: Align) {
        self.align = align;
        self.layout.set_text(&self.text, align);
    }

    /// The point of the block of lines that stands at the sprite's position.
    pub fn anchor(&self) -> Anchor {
        self.anchor
    }

    /// Sets the anchor.
    pub fn set_anchor(&mut self, anchor: Anchor) {
        self.anchor = anchor;
    }

    /// The colour of the letters.
    pub fn color(&self) -> Color {
        self.color
    }

    /// Sets the colour. Unlike the tint, it does not pass down to children.
    pub fn set_color(&mut self, color: Color) {
        self.color = color;
    }

    /// The width of the longest line and the height of all lines, before scaling.
    pub fn size(&self) -> Vec2 {
        self.layout.size()
    }

    fn top_left(&self) -> Vec2 {
        self.anchor.place(self.size()).min
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for TextSprite {}

#[inherit]
impl Renderable for TextSprite {
    fn render(&self, canvas: &mut Canvas) {
        canvas.text(&self.layout, self.top_left(), self.color);
    }

    fn bounds(&self) -> Rect {
        self.layout.bounds().moved_by(self.top_left())
    }
}
