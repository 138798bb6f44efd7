//! Cards that any number of fingers can drag, each with a button of its own.

use footlight::prelude::*;

struct Card {
    sprite: Sprite,
    color: Color,
}

#[entity(extends(sprite: Sprite), implements(Renderable, Touchable))]
impl Entity for Card {
    fn on_attach(&mut self, cx: &mut Context) {
        let me = cx.me();
        let label = TextSprite::new("Turn").with_font_size(32.0);
        cx.add_to(
            me,
            TouchButton::new(label, move |_, cx| cx[me].expect::<dyn Transformable>().rotate(0.3)),
        );
    }
}

#[inherit]
impl Renderable for Card {
    fn render(&self, canvas: &mut Canvas) {
        canvas.rect(self.bounds(), Color::WHITE);
        canvas.rect(self.bounds().grown(-5.0), self.color);
    }

    fn bounds(&self) -> Rect {
        Anchor::CENTER.place(vec2(180.0, 240.0))
    }
}

impl Touchable for Card {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.phase() == TouchPhase::Down {
            let top = cx.children(cx.root()).filter_map(|card| cx.z(card)).max().unwrap_or(0);
            cx.set_z(cx.me(), top + 1);
        }
        self.move_by(touch.delta());
        Propagation::Stop
    }

    /// A drag that starts on the button moves the card, and the button is cancelled.
    fn captures(&self, touch: &Touch) -> bool {
        touch.is_drag()
    }
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    for (color, offset) in [(0xb13e53, -1.0), (0x257179, 0.0), (0x5d4aa0, 1.0)] {
        let card = Card { sprite: Sprite::new(), color: Color::hex(color) };
        cx.add(card.at(vec2(480.0 + 160.0 * offset, 300.0)).with_rotation(0.2 * offset));
    }
    cx.add_to(cx.hud(), TextSprite::new("Drag the cards, or tap Turn.").at(vec2(480.0, 40.0)));
}

fn main() -> footlight::Result<()> {
    App::new("Touch", enter).run_with(Flags::from_args())
}
