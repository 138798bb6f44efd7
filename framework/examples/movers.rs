//! A platformer's hero and a flock, made of movers that combine.

use footlight::prelude::*;
use footlight::{Arrive, FollowPath, Separate};

const SOLID: Color = Color::hex(0x3f7d63);
const ONE_WAY: Color = Color::hex(0x8f9bbd);
const BIRDS: u32 = 1 << 1;

/// Extends `MovingEntity`, and overrides one of its steps.
struct Unit {
    body: MovingEntity<Block>,
}

#[entity(extends(body: MovingEntity<Block>), implements(Moving))]
impl Entity for Unit {}

impl Moving for Unit {
    fn update_velocity(&mut self, cx: &mut Context) {
        self.body.update_velocity(cx);
        let (keys, motion) = (cx.keyboard(), self.motion_mut());
        motion.velocity.x = 240.0 * cx.controls().direction("walk").x.round();
        let Some(slide) = motion.mover_mut::<Slide>().filter(|slide| slide.is_on_ground()) else {
            return;
        };
        if keys.was_pressed(Key::Down) {
            slide.drop_through();
        } else if keys.was_pressed(Key::Up) {
            motion.velocity.y = -620.0;
        }
    }
}

/// A filled four-sided figure.
struct Block {
    sprite: Sprite,
    corners: [Vec2; 4],
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for Block {}

#[inherit]
impl Renderable for Block {
    fn render(&self, canvas: &mut Canvas) {
        canvas.mesh(&Mesh::new(
            self.corners.map(|corner| Vertex::new(corner, Color::WHITE)),
            [[0, 1, 2], [0, 2, 3]],
        ));
    }

    fn bounds(&self) -> Rect {
        Shape::polygon(self.corners).bounds()
    }
}

/// Its top rises by `rise` from left to right.
fn block([x, y, width, height]: [f32; 4], rise: f32, color: Color) -> (Block, Collider) {
    let corners = [Vec2::ZERO, vec2(width, -rise), vec2(width, height), vec2(0.0, height)];
    let sprite = Sprite::new().at(vec2(x, y)).with_tint(color);
    (Block { sprite, corners }, Collider::new(Shape::polygon(corners)))
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    cx.add(TextSprite::new("Left and Right walk, Up jumps, Down drops").at(vec2(480.0, 40.0)));
    for (area, rise) in [
        ([0.0, 460.0, 960.0, 20.0], 0.0),
        ([560.0, 460.0, 200.0, 0.0], 100.0),
        ([760.0, 360.0, 180.0, 100.0], 0.0),
        ([0.0, 0.0, 20.0, 460.0], 0.0),
        ([940.0, 0.0, 20.0, 460.0], 0.0),
    ] {
        let (block, collider) = block(area, rise, SOLID);
        let wall = cx.add(block);
        cx.attach(wall, collider.solid());
    }

    let (plank, collider) = block([100.0, 360.0, 140.0, 10.0], 0.0, ONE_WAY);
    let route = FollowPath::new([vec2(380.0, 260.0), vec2(100.0, 360.0)], 90.0).looping();
    let lift = cx.add(MovingEntity::new(plank, Motion::new().with_mover(route)));
    cx.attach(lift, collider.one_way());

    let (figure, collider) = block([180.0, 280.0, 24.0, 40.0], 0.0, Color::hex(0xffb347));
    let motion = Motion::new().with_mover(Gravity::new(1_500.0)).with_mover(Slide::platformer());
    let hero = cx.add(Unit { body: MovingEntity::new(figure, motion) });
    cx.attach(hero, collider);

    for _ in 0..12 {
        let place = cx.random().point_in(Rect::new(400.0, 100.0, 400.0, 150.0));
        let motion = Motion::new()
            .rotating_with_heading()
            .with_mover(Arrive::new(hero, 110.0))
            .with_mover(Separate::new(60.0, 260.0).with_mask(BIRDS));
        let bird = cx.add(MovingEntity::new(TextSprite::new(">").at(place), motion));
        cx.attach(bird, Collider::new(Shape::point(Vec2::ZERO)).with_layers(BIRDS));
    }
}

fn main() -> footlight::Result<()> {
    let controls = Controls::new().with_direction("walk", [Input::ARROWS]);
    App::new("Movers", enter).with_controls(controls).run_with(Flags::from_args())
}
