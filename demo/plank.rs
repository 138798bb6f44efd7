use footlight::prelude::*;

use crate::res;

/// The game's button: a painted plank in place of the theme's face.
pub struct Plank {
    button: Button,
    face: Image,
}

impl Plank {
    /// Adds one that shows a message, and is named after it.
    pub fn add(
        cx: &mut Context,
        parent: impl Into<EntityId>,
        message: &str,
        on_click: impl Fn(&mut Context) + 'static,
    ) -> Handle<Self> {
        let face = Image::from(res::ui::BUTTON_PNG);
        let button = Button::new(cx.tr(message), move |_, cx| {
            cx.audio().play(res::sounds::CLICK_WAV);
            on_click(cx);
        });
        let plank = cx.add_to(parent, Self { button: button.with_size(face.size()), face });
        cx.set_name(plank, message);
        plank
    }
}

#[entity(extends(button: Button), implements(Renderable))]
impl Entity for Plank {}

#[inherit]
impl Renderable for Plank {
    fn render(&self, canvas: &mut Canvas) {
        let light = if self.is_pressed() { 0.7 } else { 1.0 };
        self.paint(canvas, |canvas, theme| {
            canvas.with_tint(Color::rgb(light, light, light), |canvas| {
                let whole = Anchor::TOP_LEFT.place(self.face.size());
                canvas.image_part(&self.face, whole, self.bounds(), Filter::Nearest);
                canvas.text(self.label(), -self.label().size() / 2.0 - Vec2::Y, theme.text_color);
            });
        });
    }
}
