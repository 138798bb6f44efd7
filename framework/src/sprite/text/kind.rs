//! A text sprite's fields.

use glam::Vec2;

use super::{DEFAULT_FONT_SIZE, TextSprite};
use crate::assets::Image;
use crate::color::Color;
use crate::geometry::Anchor;
use crate::inspect::{Inspect, KindBuilder, fields};
use crate::text::{Align, Font};

impl Inspect for TextSprite {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::new(|arguments| arguments.take::<String>("text").map(Self::new)), |sprite| {
            /// The words.
            param text: String => sprite.layout().source().into(), {
                let is_markup = sprite.layout().markup().is_some();
                sprite.layout_mut().set_source(&text, is_markup);
            };
            /// Whether tags in the words make them rich text.
            param markup: bool = false => sprite.layout().markup().is_some(), {
                let source = sprite.layout().source().to_owned();
                sprite.layout_mut().set_source(&source, markup);
            };
            /// The pictures that its tags can name.
            param icons: Vec<(String, Image)> = Vec::new() => sprite.layout().icons(), sprite.layout_mut().set_icons(icons);
            /// The font, if it is not the default one.
            param font: Option<Font> => Some(sprite.font().clone()).filter(|font| !font.is_default()),
                sprite.set_font(font.unwrap_or_default());
            /// Logical units per em. The default is a bitmap font's own, or else 24.
            param[positive()] font_size: Option<f32> => sprite.chosen_size(), sprite.choose_size(font_size);
            /// The colour of the letters.
            param color: Color = Color::WHITE => sprite.state.color;
            /// How the lines stand against each other.
            param align: Align = Align::Start => sprite.align(), sprite.set_align(align);
            /// The point of the block of lines that stands at its position.
            param anchor: Anchor = Anchor::CENTER => sprite.state.anchor;
            /// The width at which lines wrap.
            param[positive()] max_width: Option<f32> => sprite.layout().limits().0, sprite.layout_mut().set_max_width(max_width);
            /// How many lines are kept.
            param max_lines: Option<usize> => sprite.layout().limits().1, sprite.layout_mut().set_max_lines(max_lines);
            /// The width and colour of a border around the letters.
            param outline: Option<(f32, Color)> => sprite.state.outline,
                sprite.state.outline = outline.map(|(width, color)| (width.max(0.0), color));
            /// The offset and colour of a sharp shadow.
            param shadow: Option<(Vec2, Color)> => sprite.state.shadow;
            /// Parts that have colours of their own, each from one byte of the text up to another.
            param spans: Vec<(usize, usize, Color)> = Vec::new() => sprite.layout().spans(), sprite.layout_mut().set_spans(spans);
            /// How many bytes of the text are shown, unless all are.
            state revealed: Option<usize> => sprite.layout().revealed_bytes(), sprite.layout_mut().reveal_bytes(revealed);
        })
        .entity()
    }
}

impl TextSprite {
    fn usual_size(&self) -> f32 {
        self.font().native_size().unwrap_or(DEFAULT_FONT_SIZE)
    }

    fn chosen_size(&self) -> Option<f32> {
        Some(self.font_size())
            .filter(|size| self.state.has_chosen_size || *size != self.usual_size())
    }

    fn choose_size(&mut self, size: Option<f32>) {
        self.set_font_size(size.unwrap_or(self.usual_size()));
        self.state.has_chosen_size = size.is_some();
    }
}
