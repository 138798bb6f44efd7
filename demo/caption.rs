use footlight::prelude::*;

use crate::style::{self, INK};

const PADDING: f32 = 3.0;

/// Words on a dark plate, to be read against any ground.
pub struct Caption {
    text: TextSprite,
}

impl Caption {
    pub fn new(cx: &Context, words: &str, size: f32, anchor: Anchor) -> Self {
        Self { text: style::text(cx, words, size).with_anchor(anchor) }
    }
}

#[entity(extends(text: TextSprite), implements(Renderable))]
impl Entity for Caption {}

#[inherit]
impl Renderable for Caption {
    fn render(&self, canvas: &mut Canvas) {
        canvas.rect(self.bounds(), INK.with_alpha(0.8));
        self.text.render(canvas);
    }

    fn bounds(&self) -> Rect {
        if self.text().is_empty() { Rect::EMPTY } else { self.text.bounds().grown(PADDING) }
    }
}
