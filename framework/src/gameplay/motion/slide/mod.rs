#[cfg(feature = "prefab")]
mod kind;

use std::f32::consts::FRAC_PI_2;
use std::mem;

use glam::{Affine2, Vec2, vec2};
use smallvec::SmallVec;

use super::bounce::Bounce;
use super::sweep::{Hit, Sweeper, UP};
use super::{Motion, Mover, Moving, parent_to_world};
use crate::gameplay::collision::{Index, Shove};
use crate::geometry::invert;
use crate::scene::{Context, EntityExt, EntityId, Transformable};

const MAX_DEFLECTIONS: usize = 4;
/// The cosine past which two solids press from opposite sides, and leave no way out along them.
const OPPOSED: f32 = -0.9;
const DEFAULT_MAX_SLOPE: f32 = 50_f32.to_radians();

/// A [`Mover`] that stops its entity's [`Collider`](crate::Collider) at solid ones and slides it
/// along them. It never passes through one, whichever of them moves and at any speed.
///
/// For those it gets a [`Bump`] and no [`Collision`](crate::Collision). Its own descendants never stop
/// it, and it slides with the shape of its collider, or else of its physics `Body`. With neither it does nothing.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let floor = scene.add(Sprite::new());
/// scene.attach(floor, Collider::new(Shape::rect(Rect::new(-500.0, 100.0, 1000.0, 1.0))).solid());
///
/// let motion = Motion::new().with_mover(Gravity::new(900.0)).with_mover(Slide::platformer());
/// let hero = scene.add(MovingEntity::new(Sprite::new(), motion));
/// scene.attach(hero, Collider::new(Shape::rect(Anchor::BOTTOM.place(vec2(12.0, 20.0)))));
///
/// scene.advance(1.0);
/// assert!(scene[hero].motion().mover::<Slide>().unwrap().is_on_ground());
/// assert_eq!(scene[hero].position().y.round(), 100.0);
/// ```
///
/// The collider comes to rest within 0.2% of its own size from a solid, which lets it glide over the seams between
/// tiles and fit a gap of its own size. A solid that moves after the slider's turn, as a physics body does,
/// overlaps the slider until the next step.
#[derive(Clone, Debug, Default)]
#[doc(alias("CharacterBody2D", "KinematicBody2D", "move_and_slide"))]
pub struct Slide {
    /// `None` when seen from above.
    max_slope: Option<f32>,
    bounce: Bounce,
    ground: Option<Ground>,
    seconds_in_air: f32,
    is_dropping: bool,
    /// Whether it has been crushed in this step, and in the last.
    is_crushed: [bool; 2],
    touched: SmallVec<[Bump; 2]>,
    touched_before: SmallVec<[Bump; 2]>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
struct Ground {
    solid: EntityId,
    is_one_way: bool,
    /// Where it was when it was last stood on, in the space that the slider moves in.
    to_parent: Affine2,
}

/// The event that an entity with a [`Slide`] gets on meeting a solid that it did not touch in the
/// last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Bump {
    /// What it met.
    pub solid: EntityId,
    /// The direction in the world that leads away from that.
    pub normal: Vec2,
}

/// The event that an entity with a [`Slide`] gets when a solid begins to press it into another, and leaves it no
/// room. Unless the game removes or moves the entity, one of the solids then passes through it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crushed {
    /// One of the two.
    pub solid: EntityId,
}

impl Bump {
    /// The floor and the walls of a collider that is made of parts count as different solids.
    fn is_among(&self, others: &[Self], index: &Index) -> bool {
        let has_parts = || index.get(self.solid).is_some_and(|solid| solid.has_parts());
        others.iter().any(|old| {
            old.solid == self.solid && (old.normal.dot(self.normal) > 0.5 || !has_parts())
        })
    }
}

impl Slide {
    /// For a game seen from above, where every solid is a wall.
    pub fn new() -> Self {
        Self::default()
    }

    /// For a game seen from the side. It stands still on slopes of up to 50°, walks up and down them
    /// at its full speed across, stands on one-way platforms and rides on moving ones.
    pub fn platformer() -> Self {
        Self::new().with_max_slope(DEFAULT_MAX_SLOPE)
    }

    /// Makes it a platformer's, for which ground is no steeper than this many radians.
    #[must_use]
    pub fn with_max_slope(self, radians: f32) -> Self {
        // A wall is never ground.
        Self { max_slope: Some(radians.clamp(0.0, FRAC_PI_2 - 0.02)), ..self }
    }

    /// Has it bounce off all that is not ground, and keep this part of the speed that it met that with:
    /// from 0, as at first, to 1. A solid that moves gives it none of its own speed.
    #[must_use]
    pub fn with_restitution(self, restitution: f32) -> Self {
        Self { bounce: Bounce::new(restitution), ..self }
    }

    /// Whether the last step ended on ground.
    pub fn is_on_ground(&self) -> bool {
        self.ground.is_some()
    }

    /// How long ago it left the ground, or 0 while it is there. A jump that is still allowed in the first tenth of
    /// a second forgives a late press.
    pub fn seconds_in_air(&self) -> f32 {
        self.seconds_in_air
    }

    /// The solids that it pressed on in the last step: ground, walls and ceilings.
    pub fn touched(&self) -> &[Bump] {
        &self.touched
    }

    /// Lets it fall through the one-way platform that it stands on.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// Goes with the ground, wherever that has moved since the last step.
    fn ride(&self, sweeper: &mut Sweeper, world_to_parent: Affine2) {
        let Some(ground) = self.ground else { return };
        let (Some(now), Some(back)) = (sweeper.index.get(ground.solid), invert(ground.to_parent))
        else {
            return;
        };
        if world_to_parent * now.to_world != ground.to_parent {
            let place = sweeper.fixture.to_world.translation;
            sweeper.ignored = Some(ground.solid);
            sweeper
                .advance((now.to_world * back * world_to_parent).transform_point2(place) - place);
            sweeper.ignored = None;
        }
    }

    fn slide(&mut self, sweeper: &mut Sweeper, mut way: Vec2, velocity: &mut Vec2) {
        let wanted = way;
        for _ in 0..MAX_DEFLECTIONS {
            let Some(hit) = sweeper.advance(way) else { break };
            way *= 1.0 - hit.fraction;
            self.touch(hit, sweeper, velocity);
            way = if sweeper.is_ground(hit.normal) {
                vec2(way.x, -way.x * hit.normal.x / hit.normal.y)
            } else {
                self.bounce.deflect(way, self.wall_normal(hit.normal, way))
            };
            // In a corner, each wall would turn it back along the other.
            if way.dot(wanted) <= 0.0 && !self.bounce.is_lively() {
                break;
            }
        }
    }

    /// A slope that is too steep to stand on must not be climbed by walking into it.
    fn wall_normal(&self, normal: Vec2, way: Vec2) -> Vec2 {
        let would_climb = way.reject_from_normalized(normal).y < way.y.min(0.0);
        if self.max_slope.is_some() && would_climb { vec2(normal.x.signum(), 0.0) } else { normal }
    }

    fn touch(&mut self, Hit { solid, normal, .. }: Hit, sweeper: &Sweeper, velocity: &mut Vec2) {
        if sweeper.is_ground(normal) {
            velocity.y = velocity.y.min(0.0);
        } else if velocity.dot(normal) < 0.0 {
            let wall = self.wall_normal(normal, *velocity);
            self.bounce.meet(*velocity, wall);
            *velocity = self.bounce.deflect(*velocity, wall);
        }
        let bump = Bump { solid, normal };
        if !bump.is_among(&self.touched, sweeper.index) {
            self.touched.push(bump);
        }
    }

    /// Finds the ground underfoot, and follows it `reach` downwards if it falls away.
    fn land(&mut self, sweeper: &mut Sweeper, reach: f32, velocity: &mut Vec2) -> Option<Hit> {
        let way = -UP * reach;
        let hit = sweeper.first_hit(way).filter(|hit| sweeper.is_ground(hit.normal))?;
        sweeper.moved += sweeper.way_to(hit, way);
        self.touch(hit, sweeper, velocity);
        Some(hit)
    }

    /// All in the world's space. Returns a solid that it cannot get out of.
    fn step(
        &mut self,
        sweeper: &mut Sweeper,
        world_to_parent: Affine2,
        way: Vec2,
        velocity: &mut Vec2,
    ) -> Option<EntityId> {
        self.ride(sweeper, world_to_parent);
        let is_on_one_way = self.ground.is_some_and(|ground| ground.is_one_way);
        if mem::take(&mut self.is_dropping) && is_on_one_way {
            sweeper.ignores_one_way = true;
            sweeper.advance(-UP * 4.0 * sweeper.skin);
        }
        let crusher = self.leave_solids(sweeper, velocity);
        self.slide(sweeper, way, velocity);

        let was_on_ground = self.ground.take().is_some();
        if let Some(slope) = self.max_slope.filter(|_| velocity.y >= 0.0) {
            let downhill = if was_on_ground { way.x.abs() * slope.tan() } else { 0.0 };
            let reach = downhill + 2.0 * sweeper.skin / slope.cos();
            let hit = self.land(sweeper, reach, velocity);
            self.ground = hit.and_then(|hit| Ground::of(hit, sweeper.index, world_to_parent));
        }
        crusher
    }

    /// Returns one that it is still thrown back from by another.
    fn leave_solids(&mut self, sweeper: &mut Sweeper, velocity: &mut Vec2) -> Option<EntityId> {
        let mut hits = [None; 2];
        for _ in 0..MAX_DEFLECTIONS {
            let hit = sweeper.leave_solid(self.ground.map(|ground| ground.solid))?;
            self.touch(hit, sweeper, velocity);
            hits = [Some(hit), hits[0]];
        }
        let (last, before) = hits[0].zip(hits[1])?;
        (last.normal.dot(before.normal) < OPPOSED).then_some(last.solid)
    }

    /// Gets out of a fast solid's way. Returns that solid if it cannot.
    fn give_way(
        &mut self,
        Shove { solid, is_one_way, normal, distance }: Shove,
        sweeper: &mut Sweeper,
        world_to_parent: Affine2,
        velocity: &mut Vec2,
    ) -> Option<EntityId> {
        let is_ridden = self.ground.is_some_and(|ground| ground.solid == solid);
        if is_ridden || (is_one_way && !sweeper.is_ground(normal)) {
            return None;
        }
        let hit = Hit { solid, normal, is_one_way, fraction: 0.0 };
        sweeper.ignored = Some(solid);
        self.slide(sweeper, normal * distance, velocity);
        self.touch(hit, sweeper, velocity);
        if sweeper.is_ground(normal) {
            self.ground = Ground::of(hit, sweeper.index, world_to_parent);
        }
        let is_stuck = sweeper.moved.dot(normal) < distance - 2.0 * sweeper.skin
            && self.touched.iter().any(|bump| bump.normal.dot(normal) < OPPOSED);
        (is_stuck && !is_one_way).then_some(solid)
    }

    /// Has `act` move it among the solids, and sends the events. Returns how far it went and where it was
    /// turned, in its parent's space as `velocity` is.
    fn among_solids(
        &mut self,
        velocity: &mut Vec2,
        before: &[Bump],
        to_world: Affine2,
        cx: &mut Context,
        act: impl FnOnce(&mut Self, &mut Sweeper, Affine2, &mut Vec2) -> Option<EntityId>,
    ) -> Option<(Vec2, SmallVec<[Vec2; 4]>)> {
        let me = cx.me();
        Index::current(cx);
        let (index, to_parent) = (cx.try_resource::<Index>()?, invert(to_world)?);
        let mut sweeper = Sweeper::new(cx, index, index.get(me)?, self.max_slope.map(f32::cos));
        let mut in_world = to_world.transform_vector2(*velocity);
        let crusher = act(self, &mut sweeper, to_parent, &mut in_world);
        *velocity = to_parent.transform_vector2(in_world);

        let Sweeper { moved, mut corners, .. } = sweeper;
        corners.iter_mut().for_each(|corner| *corner = to_parent.transform_vector2(*corner));
        let new = self.touched.iter().filter(|bump| !bump.is_among(before, index));
        for bump in SmallVec::<[Bump; 2]>::from_iter(new.copied()) {
            cx.send(me, bump);
        }
        if let Some(solid) = crusher {
            if !self.is_crushed.contains(&true) {
                cx.send(me, Crushed { solid });
            }
            self.is_crushed[0] = true;
        }
        Some((to_parent.transform_vector2(moved), corners))
    }

    fn hear_shove(shove: &mut Shove, cx: &mut Context) {
        cx.lend(cx.me(), |entity, cx| {
            let motion = entity.behavior_mut::<dyn Moving>()?.motion_mut();
            let mut velocity = motion.velocity;
            let slide = motion.mover_mut::<Self>()?;
            let before = SmallVec::<[Bump; 4]>::from_iter(
                slide.touched.iter().chain(&slide.touched_before).copied(),
            );
            let (moved, _) = slide.among_solids(
                &mut velocity,
                &before,
                parent_to_world(cx),
                cx,
                |slide, sweeper, to_parent, velocity| {
                    slide.give_way(*shove, sweeper, to_parent, velocity)
                },
            )?;
            motion.velocity = velocity;
            entity.expect::<dyn Transformable>().move_by(moved);
            Some(())
        });
    }
}

impl Ground {
    fn of(
        Hit { solid, is_one_way, .. }: Hit,
        index: &Index,
        world_to_parent: Affine2,
    ) -> Option<Self> {
        Some(Self { solid, is_one_way, to_parent: world_to_parent * index.get(solid)?.to_world })
    }
}

impl Mover for Slide {
    fn constrain(&mut self, offset: Vec2, motion: &mut Motion, cx: &mut Context) -> Vec2 {
        if !cx.is_heard::<Shove>(cx.me()) {
            cx.transient(|cx| cx.listen_to(cx.me(), 0, Self::hear_shove));
        }
        let (before, to_world) = (mem::take(&mut self.touched), parent_to_world(cx));
        let way = to_world.transform_vector2(offset);
        self.is_crushed = [false, self.is_crushed[0]];
        let outcome = self.among_solids(
            &mut motion.velocity,
            &before,
            to_world,
            cx,
            |slide, sweeper, to_parent, velocity| {
                slide.bounce.begin_step(*velocity);
                let crusher = slide.step(sweeper, to_parent, way, velocity);
                slide.bounce.end_step(*velocity);
                crusher
            },
        );
        self.touched_before = before;
        let Some((moved, corners)) = outcome else { return offset };
        self.seconds_in_air = if self.is_on_ground() { 0.0 } else { self.seconds_in_air + cx.dt() };
        motion.corners.extend(corners.iter().map(|corner| motion.position + corner));
        moved
    }
}
