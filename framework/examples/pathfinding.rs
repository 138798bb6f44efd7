//! A crowd finds its way round rocks and a swamp. A tap puts a rock up or takes one away. It needs the feature `paths`.

use footlight::prelude::*;
use footlight::{Arrived, NavArea, Navigate};

const FIELD: Rect = Rect::new(0.0, 50.0, 960.0, 490.0);
const NEST: Vec2 = vec2(40.0, 300.0);
const HONEY: Vec2 = vec2(910.0, 300.0);
const SWAMP: (Vec2, f32) = (vec2(660.0, 290.0), 110.0);
const ROCK_RADIUS: f32 = 38.0;

type Ant = MovingEntity<ShapeSprite>;

fn add_rock(place: Vec2, cx: &mut Context) {
    let look = ShapeSprite::circle(ROCK_RADIUS).with_fill(Color::hex(0x7c8494)).at(place);
    let rock = cx.add(TouchButton::new(look, |_, cx| _ = cx.remove(cx.me())));
    cx.attach(rock, Collider::new(Shape::circle(Vec2::ZERO, ROCK_RADIUS)).solid());
}

fn add_ant(cx: &mut Context) {
    let (place, speed) =
        (NEST + Vec2::Y * cx.random().range(-220.0..220.0), cx.random().range(90.0..130.0));
    let look = ShapeSprite::circle(5.0).with_fill(Color::hex(0xfff1c1)).at(place);
    let ant = cx.add(Ant::new(look, Motion::new().with_mover(Navigate::new(HONEY, speed))));
    cx.listen_to(ant, 0, |_: &mut Arrived, cx| _ = cx.remove(cx.me()));
}

/// The grass, which shows each ant's route and takes the taps.
struct Meadow {
    sprite: Sprite,
    area: Handle<NavArea>,
    legs: Vec<[Vec2; 2]>,
}

#[entity(extends(sprite: Sprite), implements(Renderable, Touchable))]
impl Entity for Meadow {
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.legs.clear();
        for (_, ant) in cx.all::<Ant>() {
            let route = || ant.motion().mover::<Navigate>().into_iter().flat_map(Navigate::route);
            self.legs.extend(
                [ant.position()].into_iter().chain(route()).zip(route()).map(<[Vec2; 2]>::from),
            );
        }
        Activity::Awake
    }
}

#[inherit]
impl Renderable for Meadow {
    fn render(&self, canvas: &mut Canvas) {
        for &[from, to] in &self.legs {
            canvas.line(from, to, 1.0, Color::WHITE.with_alpha(0.12));
        }
    }

    fn bounds(&self) -> Rect {
        FIELD
    }
}

impl Touchable for Meadow {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        let rock = Shape::circle(touch.world_position(), ROCK_RADIUS);
        if touch.is_tap() && !cx.nav_grid(self.area).would_block(&rock, [NEST], HONEY) {
            add_rock(touch.world_position(), cx);
        }
        Propagation::Stop
    }
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x27402e));
    let area = cx.add(NavArea::new(FIELD, 12.0).with_zone(Shape::circle(SWAMP.0, SWAMP.1), 4));
    cx.add(ShapeSprite::circle(SWAMP.1).with_fill(Color::hex(0x2a3f4a)).at(SWAMP.0));
    cx.add(ShapeSprite::circle(14.0).with_fill(Color::hex(0xffb347)).at(HONEY));
    cx.add(Meadow { sprite: Sprite::new(), area, legs: Vec::new() });
    for (x, y) in [
        (220.0, 180.0),
        (250.0, 240.0),
        (260.0, 400.0),
        (420.0, 310.0),
        (440.0, 130.0),
        (470.0, 460.0),
    ] {
        add_rock(vec2(x, y), cx);
    }
    (0..20).for_each(|_| add_ant(cx));
    cx.every(0.25, add_ant);
    cx.add_to(
        cx.hud(),
        TextSprite::new("Tap the grass for a rock, or a rock to clear it").at(vec2(480.0, 26.0)),
    );
}

fn main() -> footlight::Result<()> {
    App::new("Pathfinding", enter).run_with(Flags::from_args())
}
