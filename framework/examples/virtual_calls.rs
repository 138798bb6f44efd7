//! A base that calls overrides: `Tower` decides when to fire, `IceTower` how, and `BlizzardTower` does that thrice.

use footlight::prelude::*;

const SECONDS_TO_RELOAD: f32 = 0.25;
const SHOT_SPEED: f32 = 420.0;
const FIELD: Rect = Rect::new(0.0, 70.0, 960.0, 470.0);

#[behavior]
trait Weapon: Entity {
    fn fire(&mut self, cx: &mut Context);

    fn name(&self) -> &str;
}

struct Tower {
    sprite: ShapeSprite,
    reload: f32,
}

impl Tower {
    fn new(x: f32, color: Color) -> Self {
        Self { sprite: ShapeSprite::circle(26.0).with_fill(color).at(vec2(x, 440.0)), reload: 0.0 }
    }

    fn launch(&self, shot: ShapeSprite, cx: &mut Context) {
        let velocity = Vec2::from_angle(self.rotation()).rotate(Vec2::NEG_Y) * SHOT_SPEED;
        let motion = Motion::new().with_velocity(velocity).with_bounds(Bounds::Remove(FIELD));
        cx.add(MovingEntity::new(shot.at(self.position()), motion));
    }
}

#[entity(extends(sprite: ShapeSprite), implements(Weapon))]
impl Entity for Tower {
    fn on_attach(&mut self, cx: &mut Context) {
        let below = self.position() + vec2(0.0, 56.0);
        cx.call_virtual(move |me: &mut dyn Weapon, cx| {
            _ = cx.add(TextSprite::new(me.name()).at(below))
        });
    }

    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        self.reload -= cx.dt();
        if self.reload <= 0.0 {
            self.reload += SECONDS_TO_RELOAD;
            // `self.fire(cx)` would always be the tower's own.
            cx.call_virtual(<dyn Weapon>::fire);
        }
        Activity::Awake
    }
}

#[inherit]
impl Weapon for Tower {
    fn fire(&mut self, cx: &mut Context) {
        self.launch(ShapeSprite::circle(5.0).with_fill(Color::hex(0xffb347)), cx);
    }

    fn name(&self) -> &str {
        "Tower"
    }
}

struct IceTower {
    tower: Tower,
}

#[entity(extends(tower: Tower), implements(Weapon))]
impl Entity for IceTower {}

#[inherit]
impl Weapon for IceTower {
    fn fire(&mut self, cx: &mut Context) {
        self.launch(ShapeSprite::circle(9.0).with_fill(Color::hex(0x9be7ff)), cx);
    }

    fn name(&self) -> &str {
        "Ice"
    }
}

/// It keeps its base's name.
struct BlizzardTower {
    ice: IceTower,
}

#[entity(extends(ice: IceTower), implements(Weapon))]
impl Entity for BlizzardTower {}

#[inherit]
impl Weapon for BlizzardTower {
    fn fire(&mut self, cx: &mut Context) {
        for angle in [-0.25, 0.25, 0.0] {
            self.set_rotation(angle);
            self.ice.fire(cx);
        }
    }
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    cx.add(
        TextSprite::new("One base decides when. Each subclass decides how.").at(vec2(480.0, 40.0)),
    );
    cx.add(Tower::new(220.0, Color::hex(0xb13e53)));
    cx.add(IceTower { tower: Tower::new(460.0, Color::hex(0x3b5dc9)) });
    cx.add(BlizzardTower { ice: IceTower { tower: Tower::new(740.0, Color::WHITE) } });
}

fn main() -> footlight::Result<()> {
    App::new("Virtual calls", enter).run_with(Flags::from_args())
}
