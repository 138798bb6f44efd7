//! `Tower` picks a beetle and decides when to fire. Its subclasses override how.

use footlight::prelude::*;
use footlight::{AmbientLight, Inspect, Light};
use serde::{Deserialize, Serialize};

use crate::beetle::{self, Beetle};
use crate::board::footprint;

const TOP_RANK: u32 = 3;

/// What the shop has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Model {
    Wall,
    #[default]
    Arrow,
    Frost,
    Mortar,
}

pub struct Stats {
    pub price: u32,
    pub color: Color,
    reach: f32,
    seconds_to_reload: f32,
    damage: f32,
}

impl Model {
    pub const ALL: [Self; 4] = [Self::Wall, Self::Arrow, Self::Frost, Self::Mortar];

    pub fn stats(self) -> Stats {
        let (price, color, reach, seconds_to_reload, damage) = match self {
            Self::Wall => (4, 0x8a8f98, 0.0, 0.0, 0.0),
            Self::Arrow => (25, 0xffd27a, 110.0, 0.45, 7.0),
            Self::Frost => (40, 0x8fd8ff, 85.0, 1.2, 3.0),
            Self::Mortar => (70, 0xff8a5c, 150.0, 1.7, 26.0),
        };
        Stats { price, color: Color::hex(color), reach, seconds_to_reload, damage }
    }

    pub fn build(self, parent: EntityId, place: Vec2, cx: &mut Context) {
        let tower = Tower::new(self).at(place);
        match self {
            Self::Wall | Self::Arrow => _ = cx.add_to(parent, tower),
            Self::Frost => _ = cx.add_to(parent, FrostTower { tower }),
            Self::Mortar => _ = cx.add_to(parent, Mortar { tower }),
        }
    }
}

#[behavior]
trait Weapon: Entity {
    fn fire(&mut self, target: EntityId, cx: &mut Context);
}

#[derive(Inspect)]
#[inspect(new = Self::new(Model::Wall))]
pub struct Tower {
    #[inspect(base)]
    sprite: Sprite,
    pub model: Model,
    #[inspect(state)]
    pub rank: u32,
    #[inspect(state)]
    reload: f32,
    #[inspect(state)]
    aim: f32,
}

impl Tower {
    fn new(model: Model) -> Self {
        Self { sprite: Sprite::new(), model, rank: 1, reload: 0.0, aim: 0.0 }
    }

    /// Of the next rank, if it has one.
    pub fn upgrade_price(&self) -> Option<u32> {
        (self.model != Model::Wall && self.rank < TOP_RANK)
            .then(|| self.model.stats().price * self.rank)
    }

    pub fn reach(&self) -> f32 {
        self.model.stats().reach * (0.9 + 0.1 * self.rank as f32)
    }

    fn damage(&self) -> Damage {
        Damage::new(self.model.stats().damage * (1 << (self.rank - 1)) as f32)
    }
}

fn beetles_near(place: Vec2, radius: f32, cx: &mut Context) -> Vec<EntityId> {
    cx.overlapping(&Shape::circle(place, radius), beetle::LAYER)
}

/// Something to look at for a moment. It shines in the dark, and is not worth saving.
fn show(flash: ShapeSprite, tween: Tween, cx: &mut Context) {
    let flash = cx.transient(|cx| cx.add(flash.with_animation(tween.then(Tween::remove()))));
    cx.set_z(flash, AmbientLight::Z + 1);
}

fn show_blast(place: Vec2, radius: f32, color: Color, cx: &mut Context) {
    let ring = ShapeSprite::circle(radius)
        .with_fill(color.with_alpha(0.4))
        .at(place)
        .with_scale(Vec2::splat(0.3));
    show(
        ring,
        Tween::scale_to(Vec2::ONE, 0.3).eased(Easing::QuadOut).alongside(Tween::fade_out(0.3)),
        cx,
    );
}

#[entity(extends(sprite: Sprite), implements(Renderable, Weapon))]
impl Entity for Tower {
    fn on_attach(&mut self, cx: &mut Context) {
        cx.attach(cx.me(), Collider::new(footprint(Vec2::ZERO)).solid().with_mask(0));
        if self.model != Model::Wall {
            cx.add_to(
                cx.me(),
                Light::point(130.0).with_tint(self.model.stats().color).with_alpha(0.7),
            );
        }
    }

    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        if self.model == Model::Wall {
            return Activity::Asleep;
        }
        self.reload -= cx.dt();
        let in_reach = beetles_near(self.position(), self.reach(), cx).into_iter();
        let measured =
            in_reach.filter_map(|id| Some((cx[id.cast::<Beetle>()].distance_left()?, id)));
        if let Some((_, foremost)) = measured.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.aim = (cx[foremost.cast::<Beetle>()].position() - self.position()).to_angle();
            if self.reload <= 0.0 {
                self.reload = self.model.stats().seconds_to_reload;
                // `self.fire` would be this type's own.
                cx.call_virtual(move |weapon: &mut dyn Weapon, cx| weapon.fire(foremost, cx));
            }
        }
        Activity::Awake
    }
}

#[inherit]
impl Renderable for Tower {
    fn render(&self, canvas: &mut Canvas) {
        let color = self.model.stats().color;
        canvas.rect(self.bounds(), Color::hex(0x3d4250));
        canvas.rect(self.bounds().grown(-3.0), Model::Wall.stats().color);
        if self.model != Model::Wall {
            canvas.with_transform(Transform::IDENTITY.with_rotation(self.aim), |canvas| {
                canvas.rect(Rect::new(0.0, -3.0, 17.0, 6.0), Color::hex(0x23262f));
                canvas.rect(Rect::centered(Vec2::ZERO, Vec2::splat(16.0)), color);
            });
            for pip in 1..self.rank {
                canvas.rect(Rect::new(7.0 * pip as f32 - 21.0, 9.0, 5.0, 5.0), Color::WHITE);
            }
        }
    }

    fn bounds(&self) -> Rect {
        footprint(Vec2::ZERO).bounds()
    }
}

#[inherit]
impl Weapon for Tower {
    fn fire(&mut self, target: EntityId, cx: &mut Context) {
        let bolt = ShapeSprite::circle(3.0).with_fill(self.model.stats().color).at(self.position());
        show(bolt, Tween::move_to(cx[target.cast::<Beetle>()].position(), 0.08), cx);
        cx.send(target, self.damage());
    }
}

/// It chills all that it reaches.
#[derive(Inspect)]
pub struct FrostTower {
    #[inspect(base)]
    tower: Tower,
}

#[entity(extends(tower: Tower), implements(Weapon))]
impl Entity for FrostTower {}

#[inherit]
impl Weapon for FrostTower {
    fn fire(&mut self, _: EntityId, cx: &mut Context) {
        show_blast(self.position(), self.reach(), self.model.stats().color, cx);
        for beetle in beetles_near(self.position(), self.reach(), cx) {
            cx[beetle.cast::<Beetle>()].chill(0.6 + 0.4 * self.rank as f32);
            cx.send(beetle, self.damage());
        }
    }
}

/// It fires as a plain tower does, and also hurts those around its target.
#[derive(Inspect)]
pub struct Mortar {
    #[inspect(base)]
    tower: Tower,
}

#[entity(extends(tower: Tower), implements(Weapon))]
impl Entity for Mortar {}

#[inherit]
impl Weapon for Mortar {
    fn fire(&mut self, target: EntityId, cx: &mut Context) {
        const SPLASH: f32 = 48.0;
        self.tower.fire(target, cx);
        let place = cx[target.cast::<Beetle>()].position();
        show_blast(place, SPLASH, self.model.stats().color, cx);
        for other in beetles_near(place, SPLASH, cx).into_iter().filter(|other| *other != target) {
            cx.send(other, self.damage());
        }
    }
}
