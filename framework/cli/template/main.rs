//! Catch the star.

use footlight::prelude::*;

footlight::assets!();

const SIZE: Vec2 = vec2(360.0, 640.0);

struct Star {
    sprite: ImageSprite,
    score: Handle<TextSprite>,
    catches: u32,
}

#[entity(extends(sprite: ImageSprite), implements(Touchable))]
impl Entity for Star {
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.rotate(cx.dt());
        Activity::Awake
    }
}

impl Touchable for Star {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.is_tap() {
            self.catches += 1;
            cx[self.score].set_text(self.catches.to_string());
            cx.device_mut().vibrate(0.03);
            let sky = Rect::from_corners(Vec2::ZERO, SIZE).grown(-80.0);
            self.set_position(cx.random().point_in(sky));
        }
        Propagation::Stop
    }
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    let score = cx.add_to(cx.hud(), TextSprite::new("Tap the star").at(vec2(SIZE.x / 2.0, 40.0)));
    cx.set_name(score, "score");
    cx.add(Star { sprite: ImageSprite::new(res::STAR_PNG), score, catches: 0 }.at(SIZE / 2.0));
}

fn app() -> App {
    // The title is free to change. Saves are filed under the id.
    App::new(env!("CARGO_PKG_NAME"), enter).with_id(env!("CARGO_PKG_NAME")).with_size(SIZE).with_scaling(Scaling::Expand)
}

fn main() -> footlight::Result<()> {
    app().run_with(Flags::from_args())
}

#[test]
fn tapping_the_star_scores() {
    let mut game = Harness::new(app());
    game.tap(SIZE / 2.0);
    assert_eq!(game.scene().find::<TextSprite>("score").unwrap().text(), "1");
}
