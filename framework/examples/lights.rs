//! A cellar at night: a lamp that follows the finger, a turning beam, soft shadows and a floor with a normal map.

use std::f32::consts::TAU;

use footlight::prelude::*;
use footlight::{AmbientLight, Light};

const STONE: u32 = 48;

/// A cobble, with the way that each of its pixels faces. In a game these are `cobble.png` and `cobble.normal.png`.
fn cobble() -> footlight::Result<Image> {
    let from_middle = |x: u32, y: u32| (vec2(x as f32, y as f32) + 0.5) / STONE as f32 * 2.0 - 1.0;
    let color = Image::from_fn(STONE, STONE, |x, y| {
        Color::hex(if from_middle(x, y).abs().max_element() > 0.93 { 0x5a524c } else { 0xb9aa98 })
    });
    let normals = Image::from_fn(STONE, STONE, |x, y| {
        let slope = from_middle(x, y).map(|offset| 0.8 * offset.powi(3));
        Color::rgb(0.5 + slope.x / 2.0, 0.5 - slope.y / 2.0, 1.0)
    });
    color.with_normal_map(&normals)
}

/// It carries the lamp to wherever it is touched.
struct Floor {
    sprite: RepeatingSprite,
    lamp: Handle<Light>,
}

#[entity(extends(sprite: RepeatingSprite), implements(Touchable))]
impl Entity for Floor {}

impl Touchable for Floor {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        cx[self.lamp].set_position(touch.world_position());
        Propagation::Stop
    }
}

fn add_pillar(place: Vec2, is_round: bool, cx: &mut Context) {
    let side = Rect::centered(Vec2::ZERO, Vec2::splat(40.0));
    let (look, shape) = match is_round {
        true => (ShapeSprite::circle(22.0), Shape::circle(Vec2::ZERO, 22.0)),
        false => (ShapeSprite::new(Outline::rect(side)), Shape::rect(side)),
    };
    let pillar = cx.add(look.with_fill(Color::hex(0xe0d6c8)).at(place));
    cx.attach(pillar, Collider::new(shape).solid());
}

fn enter(cobble: &Image, cx: &mut Context) {
    let flicker = Tween::fade_to(0.85, 0.3).eased(Easing::SineInOut).yoyo().forever();
    let lamp = Light::point(330.0).with_tint(Color::hex(0xffc880)).at(vec2(330.0, 250.0));
    let lamp = cx.add(lamp.with_animation(flicker));
    let floor = RepeatingSprite::new(cobble, vec2(960.0, 540.0)).at(vec2(480.0, 270.0));
    cx.add(Floor { sprite: floor, lamp });
    for number in 0..8_u8 {
        let place =
            vec2(210.0 + 180.0 * f32::from(number % 4), 170.0 + 200.0 * f32::from(number / 4));
        add_pillar(place, number % 3 == 0, cx);
    }
    let beam = Light::cone(520.0, 0.8).with_tint(Color::hex(0x80b8ff)).at(vec2(840.0, 270.0));
    cx.add(beam.with_rotation(2.2).with_animation(Tween::rotate_by(TAU, 9.0).forever()));
    cx.add(AmbientLight::new(Color::hex(0x24243a)));
    cx.add_to(cx.hud(), TextSprite::new("Drag to move the lamp").at(vec2(480.0, 28.0)));
}

fn main() -> footlight::Result<()> {
    let cobble = cobble()?;
    App::new("Lights", move |cx: &mut Context| enter(&cobble, cx)).run_with(Flags::from_args())
}
