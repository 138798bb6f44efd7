#[cfg(feature = "prefab")]
mod kind;

use glam::Vec2;

use super::Sprite;
use super::keyed::Keyed;
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::{Anchor, Rect};
use crate::scene::{Activity, Context, Entity, RenderKey, Renderable};
use crate::text::{Align, Font, Markup, TextLayout};
use crate::{entity, inherit};

const DEFAULT_FONT_SIZE: f32 = 24.0;

/// A [`Sprite`] that shows text, sharp at any density and zoom.
///
/// The text is shaped and laid out when it changes, not when it is drawn. Only a [`Markup`] has tags.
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
#[doc(alias("Label", "TextView", "TextComponent"))]
pub struct TextSprite {
    sprite: Sprite,
    state: Keyed<RenderState>,
}

#[derive(Debug)]
struct RenderState {
    layout: TextLayout,
    anchor: Anchor,
    color: Color,
    /// A width and a colour.
    outline: Option<(f32, Color)>,
    /// An offset and a colour.
    shadow: Option<(Vec2, Color)>,
    has_chosen_size: bool,
}

impl TextSprite {
    /// White text in the default font at size 24, centred on its position.
    pub fn new(text: impl AsRef<str>) -> Self {
        let state = RenderState {
            layout: TextLayout::new(Font::default(), text.as_ref(), DEFAULT_FONT_SIZE),
            outline: None,
            shadow: None,
            anchor: Anchor::CENTER,
            color: Color::WHITE,
            has_chosen_size: false,
        };
        Self { sprite: Sprite::new(), state: Keyed::new(state) }
    }

    /// Like [`new`](Self::new), with rich text. To change that later, use [`TextLayout::set_markup`].
    pub fn rich(markup: Markup) -> Self {
        let mut sprite = Self::new("");
        sprite.layout_mut().set_markup(markup);
        sprite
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
    pub fn with_anchor(mut self, anchor: Anchor) -> Self {
        self.state.anchor = anchor;
        self
    }

    /// Sets the colour while building.
    #[must_use]
    pub fn with_color(mut self, color: Color) -> Self {
        self.state.color = color;
        self
    }

    /// Has lines [wrap](TextLayout::set_max_width) at a width.
    #[must_use]
    pub fn with_max_width(mut self, width: f32) -> Self {
        self.state.layout.set_max_width(Some(width));
        self
    }

    /// Keeps only so many lines, with an [ellipsis](TextLayout::set_max_lines) if that leaves any out.
    #[must_use]
    pub fn with_max_lines(mut self, lines: usize) -> Self {
        self.state.layout.set_max_lines(Some(lines));
        self
    }

    /// Adds text in a colour of its own. See also [`TextLayout::set_color_at`].
    #[must_use]
    pub fn with_span(mut self, text: &str, color: Color) -> Self {
        let start = self.text().len();
        self.state.layout.push_str(text);
        self.state.layout.set_color_at(start..start + text.len(), color);
        self
    }

    /// Draws a border around the letters, of up to a quarter of their size.
    #[must_use]
    pub fn with_outline(mut self, width: f32, color: Color) -> Self {
        self.state.outline = Some((width.max(0.0), color));
        self
    }

    /// Draws a sharp shadow beneath the letters. Unlike an [`Effect`](crate::Effect), it takes no texture.
    #[must_use]
    pub fn with_shadow(mut self, offset: Vec2, color: Color) -> Self {
        self.state.shadow = Some((offset, color));
        self
    }

    /// The text.
    pub fn text(&self) -> &str {
        self.state.layout.text()
    }

    /// Sets the text. If it differs, it is laid out, and shown whole and with no coloured parts.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        if self.text() != text.as_ref() || self.layout().markup().is_some() {
            self.state.layout.set_text(text.as_ref());
        }
    }

    /// How its text is arranged.
    pub fn layout(&self) -> &TextLayout {
        &self.state.layout
    }

    /// How its text is arranged, to wrap, colour or reveal.
    pub fn layout_mut(&mut self) -> &mut TextLayout {
        &mut self.state.layout
    }

    /// The font.
    pub fn font(&self) -> &Font {
        self.state.layout.font()
    }

    /// Sets the font. Unless a size has been set, a BMFont is shown at its [own](Font::native_size).
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn set_font(&mut self, font: impl Into<Font>) {
        let font = font.into();
        let default_size = font.native_size().unwrap_or(DEFAULT_FONT_SIZE);
        let size = if self.state.has_chosen_size { self.font_size() } else { default_size };
        self.state.layout.set_font_size(size);
        self.state.layout.set_font(font);
    }

    /// Logical units per em.
    pub fn font_size(&self) -> f32 {
        self.state.layout.font_size()
    }

    /// Sets the font size. One that is not a positive, finite number counts as zero.
    pub fn set_font_size(&mut self, font_size: f32) {
        self.state.has_chosen_size = true;
        self.state.layout.set_font_size(font_size);
    }

    /// How the lines stand against each other.
    pub fn align(&self) -> Align {
        self.state.layout.align()
    }

    /// Sets the alignment. Where the block of lines stands is up to the anchor.
    pub fn set_align(&mut self, align: Align) {
        self.state.layout.set_align(align);
    }

    /// The point of the block of lines that stands at the sprite's position.
    pub fn anchor(&self) -> Anchor {
        self.state.anchor
    }

    /// Sets the anchor.
    pub fn set_anchor(&mut self, anchor: Anchor) {
        self.state.set(|state| &mut state.anchor, anchor);
    }

    /// The colour of the letters.
    pub fn color(&self) -> Color {
        self.state.color
    }

    /// Sets the colour. Unlike the tint, it does not pass down to children.
    pub fn set_color(&mut self, color: Color) {
        self.state.set(|state| &mut state.color, color);
    }

    /// The width of the longest line and the height of all lines, before scaling.
    pub fn size(&self) -> Vec2 {
        self.state.layout.size()
    }

    fn top_left(&self) -> Vec2 {
        self.state.anchor.place(self.size()).min
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for TextSprite {
    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        // Asked first, since changing the layout has it drawn again.
        let moves = self.layout().moves() && self.layout_mut().advance(cx.dt());
        if moves { Activity::Awake } else { Activity::Asleep }
    }
}

/// Another entity that shows a text, which a `Typewriter` can reveal too.
pub(crate) trait Lettered: Entity {
    fn lettering(&mut self) -> &mut TextLayout;
}

#[inherit]
impl Renderable for TextSprite {
    #[inline]
    fn render_key(&self) -> Option<RenderKey> {
        Some(self.state.key())
    }

    fn render(&self, canvas: &mut Canvas) {
        let (corner, spread) =
            (self.top_left(), self.state.outline.map_or(0.0, |(width, _)| width));
        let outline = self.state.outline.map(|(_, color)| (Vec2::ZERO, color));
        for (offset, color) in self.state.shadow.into_iter().chain(outline) {
            canvas.text_silhouette(&self.state.layout, corner + offset, spread, color);
        }
        canvas.text(&self.state.layout, corner, self.state.color);
    }

    fn bounds(&self) -> Rect {
        let spread = self.state.outline.map_or(0.0, |(width, _)| width.min(self.font_size()));
        let letters = self.state.layout.bounds().moved_by(self.top_left()).grown(spread);
        self.state.shadow.map_or(letters, |(offset, _)| letters.union(letters.moved_by(offset)))
    }
}
