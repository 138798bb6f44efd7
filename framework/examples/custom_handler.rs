//! One animation handler that moves anything `Transformable`, beside a handler made of a closure.

use std::f32::consts::TAU;

use footlight::prelude::*;

const CENTER: Vec2 = vec2(480.0, 290.0);

struct Orbit {
    radius: f32,
    angle: f32,
    seconds_per_turn: f32,
}

impl AnimationHandler for Orbit {
    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        self.angle += TAU * tick.dt() / self.seconds_per_turn;
        target
            .expect::<dyn Transformable>()
            .set_position(Vec2::from_angle(self.angle) * self.radius);
        Progress::Running
    }
}

fn disc(color: Color) -> ImageSprite {
    ImageSprite::new(Image::from_fn(64, 64, |x, y| {
        let from_center = vec2(x as f32, y as f32).distance(Vec2::splat(31.5));
        color.with_alpha((31.0 - from_center).clamp(0.0, 1.0))
    }))
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    let sun = cx.add(disc(Color::hex(0xffb347)).at(CENTER));

    let year = Orbit { radius: 150.0, angle: 0.0, seconds_per_turn: 8.0 };
    let planet = cx
        .add_to(sun, disc(Color::hex(0x5aa9e6)).with_scale(Vec2::splat(0.6)).with_animation(year));

    let month = Orbit { radius: 95.0, angle: 0.0, seconds_per_turn: 3.0 };
    let spin = animate(|moon: &mut dyn Transformable, tick| {
        moon.rotate(0.5 * tick.dt());
        Progress::Running
    });
    cx.add_to(
        planet,
        TextSprite::new("moon").with_font_size(36.0).with_animation(month).with_animation(spin),
    );
    cx.add(
        TextSprite::new("One handler type moves both an image and a text.").at(vec2(480.0, 40.0)),
    );
}

fn main() -> footlight::Result<()> {
    App::new("A custom handler", enter).run_with(Flags::from_args())
}
