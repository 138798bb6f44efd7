//! Tells travel from teleports, for a collider that is moved by a tween, a parent or the game's own code.
//!
//! Setting a position says nothing of the way there. A move counts as travel if the one before it or after it
//! is much like it, so a respawn, a wrap round the screen or a hop across a board hits nothing on the way.

use glam::{Affine2, Vec2, Vec3};

use super::Body;
use super::path::{Path, is_fast};

/// How many times as fast as its neighbour a move can be, and still be the same journey.
const MAX_SPEED_RATIO: f32 = 4.0;

/// How many steps and frames a scene has had.
#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    pub step: u64,
    pub frame: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Track {
    /// Where it stood when collisions were last looked for.
    origin: Vec2,
    x_axis: Vec2,
    last: Option<Move>,
}

#[derive(Clone, Copy)]
struct Move {
    /// The shift, and the turn as the distance that its furthest corner went.
    way: Vec3,
    when: Moment,
    /// How many steps it took, if it followed another.
    steps: Option<f32>,
    is_swept: bool,
}

impl Track {
    pub fn at(to_world: Affine2) -> Self {
        Self { origin: to_world.translation, x_axis: to_world.x_axis, last: None }
    }

    pub fn awaits_sweep(&self, body: &Body) -> bool {
        let last = self.last.filter(|it| !it.is_swept).map_or(Vec3::ZERO, |it| it.way);
        is_fast(self.way_to(body).length().max(last.length()), body.width())
    }

    /// Notes where it stands now, and returns its path if that needs sweeping and is not known already.
    pub fn follow(&mut self, body: &Body, now: Moment, is_known: bool) -> Option<Path> {
        let way = self.way_to(body);
        if way == Vec3::ZERO {
            return None;
        }
        let is_just_before =
            |it: &Move| now.step - it.when.step <= 1 || now.frame - it.when.frame <= 1;
        let last = self.last.filter(is_just_before);
        let steps = last.map(|it| (now.step - it.when.step).max(1) as f32);
        let [goes_on, bears_out] = last.zip(steps).map_or([false; 2], |(last, steps)| {
            let speed = way.length() / steps;
            let before = last.way.length() / last.steps.unwrap_or(steps);
            let is_same_way = way.dot(last.way) > 0.0;
            [speed <= MAX_SPEED_RATIO * before, before <= MAX_SPEED_RATIO * speed]
                .map(|it| it && is_same_way)
        });
        let this = Move { way, when: now, steps, is_swept: is_known || goes_on };
        *self = Self { last: Some(this), ..Self::at(body.to_world) };

        // The first move of a journey is swept a step late.
        let late = last.filter(|it| bears_out && !it.is_swept).map_or(Vec3::ZERO, |it| it.way);
        let own = if goes_on { way } else { Vec3::ZERO };
        if is_known || !is_fast(late.length().max(own.length()), body.width()) {
            return None;
        }
        let arm = body.arm();
        let per_arm = Vec3::new(1.0, 1.0, if arm > 0.0 { arm.recip() } else { 0.0 });
        let ago = |way: Vec3| self.origin.extend(0.0) - way * per_arm;
        Path::of_legs([[ago(way + late), ago(way)], [ago(way), ago(way - own)]])
    }

    fn way_to(&self, body: &Body) -> Vec3 {
        let x_axis = body.to_world.x_axis;
        let turn = if x_axis == self.x_axis {
            0.0
        } else {
            self.x_axis.perp_dot(x_axis).atan2(self.x_axis.dot(x_axis)) * body.arm()
        };
        (body.to_world.translation - self.origin).extend(turn)
    }
}
