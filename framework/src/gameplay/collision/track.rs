//! Tells travel from teleports, for a collider whose own motion has not given its path.
//!
//! Tweens and physics vouch for their moves, but setting a position says nothing of the way there. Such a move counts
//! as travel if the one before it or after it is much like it, so a respawn, a wrap round the screen or a hop across
//! a board hits nothing on the way.

use glam::{Affine2, Mat2, Vec2, Vec3};

use super::Fixture;
use super::path::{Path, is_fast};
use crate::scene::MoveKind;

/// How many times as fast as its neighbour a move can be, and still be the same journey.
const MAX_SPEED_RATIO: f32 = 4.0;

/// How many steps and frames a scene has had.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Moment {
    pub step: u64,
    pub frame: u64,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Track {
    /// Where it stood when collisions were last looked for.
    origin: Vec2,
    axes: Mat2,
    /// How much of its move since then has been vouched for.
    #[cfg_attr(feature = "prefab", serde(skip))]
    move_kind: MoveKind,
    last: Option<Move>,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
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
        Self {
            origin: to_world.translation,
            axes: to_world.matrix2,
            move_kind: MoveKind::Unknown,
            last: None,
        }
    }

    #[cfg(feature = "prefab")]
    pub fn is_fast(&self, fixture: &Fixture) -> bool {
        let is_brisk = |last: Move| is_fast(MAX_SPEED_RATIO * last.way.length(), fixture.width());
        self.last.is_some_and(is_brisk)
    }

    pub fn note(&mut self, move_kind: MoveKind) {
        if move_kind != MoveKind::Jump {
            self.move_kind = self.move_kind.followed_by(move_kind);
        }
    }

    pub fn awaits_sweep(&self, fixture: &Fixture) -> bool {
        let last = self.last.filter(|last| !last.is_swept).map_or(Vec3::ZERO, |last| last.way);
        is_fast(self.way_to(fixture).length().max(last.length()), fixture.width())
    }

    /// Notes where it stands now, and returns its path if that needs sweeping and is better than the `known` one.
    pub fn follow(&mut self, fixture: &Fixture, now: Moment, known: Option<&Path>) -> Option<Path> {
        let (way, move_kind) = (self.way_to(fixture), std::mem::take(&mut self.move_kind));
        if way == Vec3::ZERO {
            self.axes = fixture.to_world.matrix2;
            return None;
        }
        // A parent that moves too, or a teleport, makes up the rest.
        let is_all = |shift: Vec2| {
            !is_fast(shift.distance(way.truncate()), fixture.width().max(fixture.skin()))
        };
        let is_known = known.is_some_and(|path| path.spans(self.origin, fixture));
        let is_just_before = |last: &Move| {
            now.step.abs_diff(last.when.step) <= 1 || now.frame.abs_diff(last.when.frame) <= 1
        };
        let last = self.last.filter(is_just_before);
        let steps = last.map(|last| now.step.abs_diff(last.when.step).max(1) as f32);
        let [goes_on, bears_out] = last.zip(steps).map_or([false; 2], |(last, steps)| {
            let speed = way.length() / steps;
            let before = last.way.length() / last.steps.unwrap_or(steps);
            let is_same_way = way.dot(last.way) > 0.0;
            [speed <= MAX_SPEED_RATIO * before, before <= MAX_SPEED_RATIO * speed]
                .map(|fits| fits && is_same_way)
        });
        let goes_on = goes_on || matches!(move_kind, MoveKind::Travel(shift) if is_all(shift));
        let this = Move { way, when: now, steps, is_swept: is_known || goes_on };
        *self = Self { last: Some(this), ..Self::at(fixture.to_world) };

        // The first move of a journey is swept a step late.
        let late =
            last.filter(|last| bears_out && !last.is_swept).map_or(Vec3::ZERO, |last| last.way);
        let own = if goes_on { way } else { Vec3::ZERO };
        if is_known || !is_fast(late.length().max(own.length()), fixture.width()) {
            return None;
        }
        let arm = fixture.arm();
        let per_arm = Vec3::new(1.0, 1.0, if arm > 0.0 { arm.recip() } else { 0.0 });
        let ago = |way: Vec3| self.origin.extend(0.0) - way * per_arm;
        let mut path = Path::of_legs([[ago(way + late), ago(way)], [ago(way), ago(way - own)]])?;
        path.is_sliding = known.is_some_and(|path| path.is_sliding);
        Some(path)
    }

    fn way_to(&self, fixture: &Fixture) -> Vec3 {
        let (before, now) = (self.axes, fixture.to_world.matrix2);
        // A mirror image has not swung round.
        let has_turned = before != now && before.determinant() * now.determinant() > 0.0;
        let angle = || before.x_axis.perp_dot(now.x_axis).atan2(before.x_axis.dot(now.x_axis));
        let turn = if has_turned { angle() * fixture.arm() } else { 0.0 };
        (fixture.to_world.translation - self.origin).extend(turn)
    }
}
