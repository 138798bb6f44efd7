use footlight::prelude::*;

use crate::res;

/// The part of the picture that stretches.
const MIDDLE: Rect = Rect::new(12.0, 12.0, 152.0, 104.0);

/// A dialog's column, in a frame that grows with it.
pub struct Panel {
    layout: Layout,
    frame: Image,
}

impl Panel {
    /// Adds one in the middle of the screen.
    pub fn add(cx: &mut Context, width: f32, gap: f32) -> Handle<Self> {
        let layout = Layout::column().with_size(vec2(width, 0.0)).with_padding(14.0).with_gap(gap);
        let panel = cx.add_to(cx.hud(), Self { layout, frame: res::ui::PANEL_PNG.into() });
        cx.attach(panel, Anchored::to(Anchor::CENTER));
        panel
    }
}

#[entity(extends(layout: Layout), implements(Renderable))]
impl Entity for Panel {}

#[inherit]
impl Renderable for Panel {
    fn render(&self, canvas: &mut Canvas) {
        NineSlice::new(&self.frame, MIDDLE, self.size())
            .with_filter(Filter::Nearest)
            .render(canvas);
    }
}
