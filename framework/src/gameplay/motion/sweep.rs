//! Moving one shape among solids without passing through any.

use std::borrow::Cow;

use glam::Vec2;
use smallvec::SmallVec;

use crate::gameplay::collision::{Fixture, Index, Solidity};
use crate::geometry::{Separation, Shape};
use crate::scene::{EntityId, Scene};

pub(super) const UP: Vec2 = Vec2::NEG_Y;
/// The part of its skin that it can sink into a solid, so that it fits a gap of just its own size.
const GIVE: f32 = 0.75;
/// The cosine of 11°. Within a skin of a circle, a corner's normal leans by half of that at most.
const ALIKE: f32 = 0.98;
const MAX_ADVANCES: usize = 24;

/// A shape in the world, and how far it has gone so far in this step.
pub(super) struct Sweeper<'a> {
    scene: &'a Scene,
    pub index: &'a Index,
    pub fixture: &'a Fixture,
    pub moved: Vec2,
    /// What `moved` was at each solid that has stopped it.
    pub corners: SmallVec<[Vec2; 4]>,
    /// How far it backs off from a hit, so that it glides over the seams between them.
    pub skin: f32,
    /// The least upward part of the normal of ground; `None` where there is no up.
    min_ground_normal: Option<f32>,
    pub ignores_one_way: bool,
    pub ignored: Option<EntityId>,
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub solid: EntityId,
    pub normal: Vec2,
    pub is_one_way: bool,
    /// The part of the way that was free.
    pub fraction: f32,
}

impl<'a> Sweeper<'a> {
    pub fn new(
        scene: &'a Scene,
        index: &'a Index,
        fixture: &'a Fixture,
        min_ground_normal: Option<f32>,
    ) -> Self {
        Self {
            scene,
            index,
            fixture,
            moved: Vec2::ZERO,
            corners: SmallVec::new(),
            skin: fixture.skin(),
            min_ground_normal,
            ignores_one_way: false,
            ignored: None,
        }
    }

    pub fn is_ground(&self, normal: Vec2) -> bool {
        self.min_ground_normal.is_some_and(|least| normal.dot(UP) >= least)
    }

    /// Goes as far along `way` as it can, and returns what stopped it.
    pub fn advance(&mut self, way: Vec2) -> Option<Hit> {
        let hit = self.first_hit(way);
        self.moved += hit.map_or(way, |hit| self.way_to(hit, way));
        self.corners.extend(hit.map(|_| self.moved));
        hit
    }

    /// It backs off from ground straight up, or it would creep down every slope.
    pub fn way_to(&self, Hit { normal, fraction, .. }: Hit, way: Vec2) -> Vec2 {
        way * fraction
            + self.skin * if self.is_ground(normal) { UP / normal.dot(UP) } else { normal }
    }

    pub fn first_hit(&self, way: Vec2) -> Option<Hit> {
        let solids = self.solids_along(way);
        let hits: SmallVec<[Hit; 4]> =
            solids.iter().filter_map(|solid| self.hit(solid, way)).collect();
        let earliest = hits.iter().map(|hit| hit.fraction).reduce(f32::min)?;
        // At a seam, the next tile's side is met as early as the floor. The more glancing hit is real.
        let tied =
            hits.iter().filter(|hit| (hit.fraction - earliest) * way.length() <= self.skin / 2.0);
        let glancing = tied.min_by(|a, b| b.normal.dot(way).total_cmp(&a.normal.dot(way)))?;
        let hit = Hit { fraction: earliest, ..*glancing };
        Some(self.nearest_like(hit, way, &solids).unwrap_or(hit))
    }

    /// Beside a seam, a round shape all but touches the next tile's corner, whose normal leans a little.
    /// Of the solids that face about the same way, the nearest has the true one.
    fn nearest_like(&self, hit: Hit, way: Vec2, solids: &[Cow<Fixture>]) -> Option<Hit> {
        if solids.len() < 2 || self.fixture.shape.radius() == 0.0 {
            return None;
        }
        let near =
            solids.iter().map(|solid| (solid, self.separation(&solid.shape, way * hit.fraction)));
        let alike = near.filter(|(solid, apart)| {
            apart.gap <= self.skin
                && apart.normal.dot(hit.normal) > ALIKE
                && is_closing(way, apart.normal)
                && self.is_stopped_by(solid, *apart)
        });
        let (solid, Separation { normal, .. }) =
            alike.min_by(|a, b| a.1.gap.total_cmp(&b.1.gap))?;
        Some(Hit { solid: solid.entity, normal, is_one_way: solid.is_one_way(), ..hit })
    }

    /// Leaves the deepest solid that it is inside, as when that has moved into it. For a fast one the
    /// shortest way can be out at the back, so that shoves it later, unless it is the `ground`.
    pub fn leave_solid(&mut self, ground: Option<EntityId>) -> Option<Hit> {
        let mut solids = self.solids_along(Vec2::ZERO);
        solids.retain(|solid| Some(solid.entity) == ground || !self.index.is_rushing(solid));
        let overlaps =
            solids.iter().map(|solid| (solid, self.separation(&solid.shape, Vec2::ZERO)));
        let overlaps =
            overlaps.filter(|(solid, apart)| apart.gap < 0.0 && self.is_stopped_by(solid, *apart));
        let (solid, Separation { gap, normal }) =
            overlaps.min_by(|a, b| a.1.gap.total_cmp(&b.1.gap))?;
        self.moved += normal * (self.skin - gap);
        Some(Hit { solid: solid.entity, normal, is_one_way: solid.is_one_way(), fraction: 0.0 })
    }

    /// Oldest first, so that ties go the same way in every run.
    fn solids_along(&self, way: Vec2) -> SmallVec<[Cow<'a, Fixture>; 8]> {
        let start = self.fixture.shape.reach().moved_by(self.moved).grown(self.skin);
        let mut solids = SmallVec::<[_; 8]>::new();
        let area = start.union(start.moved_by(way));
        self.index.near(area, |solid| {
            let mut lineage = self.scene.lineage(solid.entity);
            let can_stop_it = solid.can_be_solid() && self.fixture.detects(solid);
            if can_stop_it
                && Some(solid.entity) != self.ignored
                && lineage.all(|id| id != self.fixture.entity)
            {
                solid.pieces_near(area, |piece| {
                    solids.extend((piece.solidity != Solidity::None).then_some(piece))
                });
            }
        });
        solids.sort_by_key(|solid| solid.entity);
        solids
    }

    /// Conservative advancement: it is safe to close the gap along any axis that parts the two.
    fn hit(&self, solid: &Fixture, way: Vec2) -> Option<Hit> {
        let mut fraction = 0.0;
        for advances in 0.. {
            let separation = self.separation(&solid.shape, way * fraction);
            if !is_closing(way, separation.normal) {
                break;
            }
            if separation.gap <= self.skin / 8.0 || advances == MAX_ADVANCES {
                let hit = Hit {
                    solid: solid.entity,
                    normal: separation.normal,
                    is_one_way: solid.is_one_way(),
                    fraction,
                };
                return self.is_stopped_by(solid, separation).then_some(hit);
            }
            fraction += separation.gap / -way.dot(separation.normal);
            if fraction > 1.0 {
                break;
            }
        }
        None
    }

    fn is_stopped_by(&self, solid: &Fixture, Separation { gap, normal }: Separation) -> bool {
        // A rising platform can overtake feet that were above it a step ago.
        let overtaken = self.index.recent_shift(solid).dot(normal).max(0.0) + self.skin;
        solid.solidity == Solidity::Solid
            || (!self.ignores_one_way && self.is_ground(normal) && gap >= -overtaken)
    }

    fn separation(&self, solid: &Shape, further: Vec2) -> Separation {
        let exact = self.fixture.shape.separation(self.moved + further, solid);
        Separation { gap: exact.gap + GIVE * self.skin, ..exact }
    }
}

fn is_closing(way: Vec2, normal: Vec2) -> bool {
    -way.dot(normal) > way.length() * 1e-5
}
