//! A fire, a fountain, a whirl and a trail, and a burst wherever the screen is touched.

use std::f32::consts::FRAC_PI_2;

use footlight::prelude::*;

const UP: f32 = -FRAC_PI_2;
const AMBER: Color = Color::hex(0xffb347);
const SKY: Color = Color::hex(0x6cc5e8);

fn fading(from: Color, to: Color) -> [(f32, Color); 3] {
    [(0.0, from), (0.5, to), (1.0, Color::TRANSPARENT)]
}

struct Fireworks {
    puff: Image,
}

#[entity(implements(Touchable))]
impl Entity for Fireworks {}

impl Touchable for Fireworks {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.phase() == TouchPhase::Down {
            let blast = ParticleEmitter::new(&self.puff)
                .with_burst(600)
                .with_speed(20.0..420.0)
                .with_drag(2.0)
                .with_gravity(vec2(0.0, 140.0))
                .with_lifetime(0.6..1.8)
                .with_size(0.15..0.35)
                .with_color_over_life(fading(Color::WHITE, AMBER))
                .removed_when_done();
            cx.add(blast.at(touch.world_position()));
        }
        Propagation::Stop
    }

    fn hit_shape(&self) -> HitShape {
        HitShape::Everywhere
    }
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x14122b));
    let puff = Image::from_fn(32, 32, |x, y| {
        Color::WHITE.with_alpha(1.0 - (vec2(x as f32, y as f32) - 15.5).length() / 16.0)
    });
    let emitter =
        |rate| ParticleEmitter::new(&puff).with_rate(rate).with_blend_mode(BlendMode::Add);

    let fire = emitter(260.0)
        .within(Shape::capsule(vec2(-30.0, 0.0), vec2(30.0, 0.0), 8.0))
        .with_gravity(vec2(0.0, -340.0))
        .with_lifetime(0.5..1.1)
        .with_size_over_life([(0.0, 1.8), (1.0, 0.4)])
        .with_color_over_life(fading(Color::hex(0x7a4a14), Color::hex(0x8a2410)));
    cx.add(fire.at(vec2(160.0, 480.0)));

    let fountain = emitter(500.0)
        .with_direction(UP - 0.16..UP + 0.16)
        .with_speed(380.0..470.0)
        .with_gravity(vec2(0.0, 520.0))
        .with_lifetime(1.5..1.8)
        .with_size(0.15..0.4)
        .with_color_over_life(fading(SKY, Color::hex(0x2a62c8)));
    cx.add(fountain.at(vec2(480.0, 490.0)));

    let whirl = emitter(500.0)
        .along(Outline::circle(Vec2::ZERO, 100.0))
        .with_force(|place, _| 3.0 * place.perp() - 7.0 * place)
        .with_drag(3.0)
        .with_lifetime(0.8..1.6)
        .with_size(0.15..0.3)
        .with_color_over_life(fading(Color::hex(0xb07cf0), Color::hex(0xf07cc0)));
    cx.add(whirl.at(vec2(790.0, 390.0)));

    let orbit = Outline::rounded_rect(Rect::new(180.0, 90.0, 600.0, 110.0), 55.0);
    let comet = emitter(700.0).in_world_space().with_speed(0.0..25.0).with_size(0.2..0.5);
    cx.add(
        comet
            .with_color_over_life(fading(AMBER, Color::hex(0x5ac878)))
            .with_animation(Tween::follow(&orbit, 3.0).forever()),
    );

    cx.add(Fireworks { puff });
    cx.add_to(cx.hud(), TextSprite::new("Touch: fireworks").at(vec2(480.0, 30.0)));
}

fn main() -> footlight::Result<()> {
    App::new("Particles", enter).run_with(Flags::from_args())
}
