//! The way that a fast fixture went in one step, and what it met on that way.

use glam::{Affine2, Vec2, Vec3};
use smallvec::{SmallVec, smallvec};

use super::{Fixture, Solidity};
use crate::geometry::{Rect, Separation};

const MAX_ADVANCES: usize = 64;

/// Whether a shape of this width, by going so far, can miss more than a graze.
pub(crate) fn is_fast(distance: f32, width: f32) -> bool {
    distance > width / 4.0
}

pub(in crate::gameplay) struct Path {
    /// One need not start where the last has ended.
    legs: SmallVec<[Leg; 2]>,
    /// It has been stopped by solids already.
    pub is_sliding: bool,
    /// Whatever lay on it has been shoved away.
    pub(super) has_shoved: bool,
}

#[derive(Clone, Copy)]
struct Leg {
    /// The origin in the world, and the angle from that which the collider has now.
    poses: [Vec3; 2],
    /// As parts of the step.
    times: [f32; 2],
}

/// How one fixture first overlapped another.
pub(super) struct Impact {
    /// As a part of the step.
    pub time: f32,
    pub separation: Separation,
    pub point: Vec2,
    /// How far the first has to go along the normal to end the step on the side that it met.
    pub overshoot: f32,
    pub is_one_way: bool,
}

impl Path {
    /// `None` if it goes nowhere, or is not finite.
    pub fn of_legs(ends: impl IntoIterator<Item = [Vec3; 2]>) -> Option<Self> {
        let (mut legs, mut length) = (SmallVec::<[Leg; 2]>::new(), 0.0);
        for poses in ends.into_iter().filter(|[from, to]| from != to) {
            let start = length;
            length += poses[0].distance(poses[1]);
            legs.push(Leg { poses, times: [start, length] });
        }
        legs.iter_mut().for_each(|leg| leg.times = leg.times.map(|time| time / length));
        length.is_normal().then_some(Self { legs, is_sliding: false, has_shoved: false })
    }

    fn still(fixture: &Fixture) -> Self {
        let poses = [fixture.to_world.translation.extend(0.0); 2];
        Self {
            legs: smallvec![Leg { poses, times: [0.0, 1.0] }],
            is_sliding: false,
            has_shoved: false,
        }
    }

    /// Whether it leads from about this point to about where a fixture is.
    pub(super) fn spans(&self, start: Vec2, fixture: &Fixture) -> bool {
        let ends = self.legs.first().zip(self.legs.last()).map(|(a, b)| [a.poses[0], b.poses[1]]);
        let Some([from, to]) = ends.map(|pose| pose.map(Vec3::truncate)) else { return false };
        !is_fast(
            from.distance(start) + to.distance(fixture.to_world.translation),
            fixture.width().max(fixture.skin()),
        )
    }

    /// From its start to its end.
    pub(super) fn shift(&self) -> Vec2 {
        self.legs.iter().map(|leg| (leg.poses[1] - leg.poses[0]).truncate()).sum()
    }

    /// All that a fixture has covered on it, and where that is now.
    pub(super) fn area_of(&self, fixture: &Fixture) -> Rect {
        let (reach, origin) = (fixture.shape.reach(), fixture.to_world.translation);
        self.legs.iter().flat_map(|leg| leg.poses).fold(reach, |area, pose| {
            let swing = pose.z.abs().min(2.0) * fixture.arm();
            area.union(reach.moved_by(pose.truncate() - origin).grown(swing))
        })
    }
}

impl Leg {
    fn at(&self, time: f32) -> Vec3 {
        self.poses[0] + self.velocity() * (time - self.times[0])
    }

    fn velocity(&self) -> Vec3 {
        (self.poses[1] - self.poses[0]) / (self.times[1] - self.times[0])
    }

    /// The fixture as it stood then.
    fn place(&self, fixture: &Fixture, time: f32) -> Fixture {
        let (pose, back) =
            (self.at(time), Affine2::from_translation(-fixture.to_world.translation));
        fixture.moved(Affine2::from_angle_translation(pose.z, pose.truncate()) * back)
    }
}

impl Impact {
    /// The first between two fixtures, of which one without a path has stood still. `counts` chooses among their pieces.
    pub fn between(
        [(a, path_a), (b, path_b)]: [(&Fixture, Option<&Path>); 2],
        counts: impl Fn(&Fixture, &Fixture) -> bool,
    ) -> Option<Self> {
        let still = [a, b].map(Path::still);
        let paths = [path_a.unwrap_or(&still[0]), path_b.unwrap_or(&still[1])];
        // Parts are asked for as they stand now, so the other's area goes with them.
        let area_for = |own: usize, owner: &Fixture, other: &Fixture| {
            if owner.is_body() {
                return owner.shape.reach();
            }
            let (area, origin) = (paths[1 - own].area_of(other), owner.to_world.translation);
            let poses = paths[own].legs.iter().flat_map(|leg| leg.poses);
            poses.fold(area, |all, pose| all.union(area.moved_by(origin - pose.truncate())))
        };
        let mut first = None::<Self>;
        a.pieces_near(area_for(0, a, b), |mine| {
            b.pieces_near(area_for(1, b, &mine), |theirs| {
                if counts(&mine, &theirs)
                    && let Some(found) = Self::of_pieces([&mine, &theirs], paths)
                    && first.as_ref().is_none_or(|old| found.time < old.time)
                {
                    first = Some(found);
                }
            });
        });
        first
    }

    fn of_pieces(fixtures: [&Fixture; 2], [a, b]: [&Path; 2]) -> Option<Self> {
        let mut pairs = a.legs.iter().flat_map(|a| b.legs.iter().map(move |b| [a, b]));
        let found = pairs.find_map(|legs| Self::on_legs(fixtures, legs))?;
        // What leaves a solid has not met it.
        let has_solid = fixtures.iter().any(|side| side.solidity != Solidity::None);
        (found.time > 0.0 || !has_solid).then_some(found)
    }

    /// Conservative advancement: it is safe to close the gap along any axis that parts the two.
    fn on_legs([a, b]: [&Fixture; 2], legs: [&Leg; 2]) -> Option<Self> {
        let (start, end) =
            (legs[0].times[0].max(legs[1].times[0]), legs[0].times[1].min(legs[1].times[1]));
        let [own, other] = legs.map(Leg::velocity);
        let velocity = (own - other).truncate();
        let swing = own.z.abs() * a.arm() + other.z.abs() * b.arm();
        let leaning = |a: &Fixture, b: &Fixture| if a.leans_on(b, 0.0) { a.skin() } else { 0.0 };
        let allowed = leaning(a, b).max(leaning(b, a));
        let stride = (end - start) / MAX_ADVANCES as f32;

        let mut time = start;
        for _ in 0..=MAX_ADVANCES {
            if time > end || start == end {
                break;
            }
            let (mine, theirs) = (legs[0].place(a, time), legs[1].place(b, time));
            let separation @ Separation { gap, normal } =
                mine.shape.separation(Vec2::ZERO, &theirs.shape);
            let closing = swing - velocity.dot(normal);
            if gap < -allowed {
                if mine.admits(&theirs.shape) && theirs.admits(&mine.shape) {
                    return Some(Self {
                        time,
                        separation,
                        point: mine.shape.meeting_point(&theirs.shape, separation),
                        overshoot: a.shape.depth_along(&b.shape, normal),
                        is_one_way: b.is_one_way(),
                    });
                }
                time += stride;
            } else if closing > 0.0 {
                let safe = (gap + allowed + a.skin().min(b.skin())) / closing;
                // A turn's bound is loose, and would take too many advances.
                time += if swing > 0.0 { safe.max(stride) } else { safe };
            } else {
                break;
            }
        }
        None
    }
}
