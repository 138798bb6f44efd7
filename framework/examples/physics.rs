//! Bodies of every shape, joints and a sensor, drawn by the debug overlay.

use footlight::prelude::*;
use footlight::{Body, Joint, PhysicsOverlay};

fn add(cx: &mut Context, position: Vec2, body: Body) -> EntityId {
    let entity = cx.add(Sprite::new().at(position));
    cx.attach(entity, body);
    entity.id()
}

fn slab(width: f32, height: f32) -> Shape {
    Shape::rect(Rect::centered(Vec2::ZERO, vec2(width, height)))
}

fn drop_something(position: Vec2, cx: &mut Context) {
    let star = (0..10_u8).map(|corner| {
        let reach = if corner % 2 == 0 { 26.0 } else { 11.0 };
        Vec2::from_angle(f32::from(corner) * std::f32::consts::TAU / 10.0) * reach
    });
    let body = match cx.random().below(4) {
        0 => Body::dynamic(Shape::circle(Vec2::ZERO, 16.0)).with_restitution(0.7),
        1 => Body::dynamic(slab(34.0, 34.0)),
        2 => Body::dynamic(Shape::capsule(vec2(-14.0, 0.0), vec2(14.0, 0.0), 11.0)),
        _ => Body::dynamic(Shape::pieces(&Vec::from_iter(star))),
    };
    add(cx, position, body);
}

struct Dropper;

#[entity(implements(Touchable))]
impl Entity for Dropper {}

impl Touchable for Dropper {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.phase() == TouchPhase::Down {
            drop_something(touch.world_position(), cx);
        }
        Propagation::Stop
    }

    fn hit_shape(&self) -> HitShape {
        HitShape::Everywhere
    }
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    add(cx, vec2(480.0, 480.0), Body::fixed(slab(760.0, 20.0)));

    let seesaw = add(cx, vec2(340.0, 420.0), Body::dynamic(slab(320.0, 12.0)).with_mass(4.0));
    cx.attach(seesaw, Joint::revolute(cx.root(), Vec2::ZERO));

    let hook = cx.add(Sprite::new().at(vec2(660.0, 150.0)));
    let ball =
        add(cx, vec2(900.0, 90.0), Body::dynamic(Shape::circle(Vec2::ZERO, 32.0)).with_mass(20.0));
    cx.attach(ball, Joint::distance(hook, Vec2::ZERO, Vec2::ZERO));

    let pit = add(cx, vec2(480.0, 730.0), Body::fixed(slab(9_000.0, 400.0)).sensor());
    cx.listen_to(pit, 0, |collision: &mut Collision, cx| {
        cx.remove(collision.other);
    });

    for _ in 0..24 {
        let position = cx.random().point_in(Rect::new(160.0, 60.0, 560.0, 300.0));
        drop_something(position, cx);
    }
    cx.add(Dropper);
    cx.add(PhysicsOverlay::new());
    cx.add_to(cx.hud(), TextSprite::new("Tap to drop a body").at(vec2(480.0, 24.0)));
}

fn main() -> footlight::Result<()> {
    App::new("Physics", enter).run_with(Flags::from_args())
}
