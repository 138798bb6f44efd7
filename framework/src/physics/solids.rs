//! The scene's solid colliders as obstacles. Only those near a body are loaded, so a map can be any size.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use glam::{IVec2, Vec2};
use rapier2d::prelude as rapier;
use rustc_hash::FxHashMap;

use super::member::MARGIN;
use super::{Body, piece};
use crate::gameplay::Collider;
use crate::geometry::{Rect, Shape};
use crate::scene::{Context, EntityId};

/// The side of a chunk, in metres.
const CHUNK: f32 = 4.0;
/// How many chunks one body can hold to each side of its own.
const MAX_REACH: i32 = 16;

type Cell = (i32, i32);

#[derive(Default)]
pub(super) struct Solids {
    chunk_size: f32,
    /// The first and last chunk that each member holds.
    held: Vec<Option<[IVec2; 2]>>,
    chunks: BTreeMap<Cell, Chunk>,
    outdated: BTreeSet<Cell>,
    /// With how many chunks each reaches into.
    pieces: BTreeMap<Piece, (rapier::ColliderHandle, u32)>,
    owners: FxHashMap<rapier::ColliderHandle, EntityId>,
    by_owner: BTreeMap<EntityId, Vec<rapier::ColliderHandle>>,
}

#[derive(Default)]
struct Chunk {
    holders: u32,
    /// All in it and next to it, on which its pieces and their seams depend.
    around: Vec<Piece>,
    pieces: Vec<Piece>,
}

/// A solid's owner and every number that describes it, as bits.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Piece(EntityId, Vec<u32>);

impl Piece {
    fn new((owner, solid): &(EntityId, Collider)) -> Self {
        let shape = solid.shape();
        let numbers = shape.corners().iter().flat_map(Vec2::to_array).chain([shape.radius()]);
        Self(
            *owner,
            numbers
                .map(f32::to_bits)
                .chain([solid.layers(), solid.mask(), solid.is_one_way().into()])
                .collect(),
        )
    }
}

fn cells([first, last]: [IVec2; 2]) -> impl Iterator<Item = Cell> {
    (first.x..=last.x).flat_map(move |x| (first.y..=last.y).map(move |y| (x, y)))
}

/// One whose entity has a body counts as that.
fn solids_in(area: Rect, cx: &mut Context) -> Vec<(EntityId, Collider)> {
    let mut solids = cx.solids_in(area);
    solids.retain(|(owner, _)| !cx.has_component::<Body>(*owner));
    solids
}

impl Solids {
    pub fn owner(&self, collider: rapier::ColliderHandle) -> Option<EntityId> {
        self.owners.get(&collider).copied()
    }

    pub fn by_owner(&self) -> impl Iterator<Item = (EntityId, &[rapier::ColliderHandle])> {
        self.by_owner.iter().map(|(owner, colliders)| (*owner, &colliders[..]))
    }

    pub fn of(&self, owner: EntityId) -> &[rapier::ColliderHandle] {
        self.by_owner.get(&owner).map_or(&[], Vec::as_slice)
    }

    fn range(&self, area: Rect) -> [IVec2; 2] {
        [area.min, area.max].map(|corner| (corner / self.chunk_size).floor().as_ivec2())
    }

    /// Keeps the solids of an area loaded for a member, in place of those that it held.
    #[inline]
    pub fn hold(&mut self, slot: usize, area: Rect, meter: f32) {
        self.chunk_size = CHUNK * meter;
        // Holding a little too much spares most steps the rest.
        if let Some(Some([first, last])) = self.held.get(slot)
            && area.min.cmpge(first.as_vec2() * self.chunk_size).all()
            && area.max.cmple((last.as_vec2() + 1.0) * self.chunk_size).all()
        {
            return;
        }
        let most =
            Rect::centered(area.center(), Vec2::splat(self.chunk_size * 2.0 * MAX_REACH as f32));
        let range = self.range(Rect { min: area.min.max(most.min), max: area.max.min(most.max) });
        if self.held.get(slot) != Some(&Some(range)) {
            for cell in cells(range) {
                let chunk = self.chunks.entry(cell).or_default();
                chunk.holders += 1;
                if chunk.holders == 1 {
                    self.outdated.insert(cell);
                }
            }
            self.let_go(slot);
            self.held.resize(self.held.len().max(slot + 1), None);
            self.held[slot] = Some(range);
        }
    }

    pub fn let_go(&mut self, slot: usize) {
        for cell in self.held.get_mut(slot).and_then(Option::take).into_iter().flat_map(cells) {
            let chunk = self.chunks.get_mut(&cell).expect("it was held");
            chunk.holders -= 1;
            if chunk.holders == 0 {
                self.outdated.insert(cell);
            }
        }
    }

    pub fn outdate(&mut self, area: Rect) {
        if !self.chunks.is_empty() && !area.is_empty() {
            let [first, last] = self.range(area.grown(self.chunk_size * MARGIN));
            let near =
                self.chunks.range((first.x, first.y)..=(last.x, last.y)).map(|(cell, _)| *cell);
            self.outdated.extend(near.filter(|(_, y)| (first.y..=last.y).contains(y)));
        }
    }

    /// For an entity that gains or loses a body.
    pub fn outdate_collider_of(&mut self, entity: EntityId, cx: &Context) {
        if let Some((collider, to_world)) =
            cx.component::<Collider>(entity).zip(cx.world_transform(entity))
        {
            self.outdate(collider.shape().transformed(to_world).bounds());
        }
    }

    /// Returns whether anything was loaded or unloaded.
    pub fn catch_up(&mut self, world: &mut rapier::PhysicsWorld, cx: &mut Context) -> bool {
        let (margin, mut has_changed) = (MARGIN * world.integration_parameters.length_unit, false);
        for cell in mem::take(&mut self.outdated) {
            let mut chunk = self.chunks.remove(&cell).expect("only this unloads a chunk");
            let min = IVec2::from(cell).as_vec2() * self.chunk_size;
            let area = Rect { min, max: min + self.chunk_size };
            let solids = if chunk.holders > 0 {
                solids_in(area.grown(2.0 * margin), cx)
            } else {
                Vec::new()
            };
            let around = Vec::from_iter(solids.iter().map(Piece::new));
            if around != chunk.around {
                let inside =
                    solids.iter().filter(|(_, solid)| solid.shape().bounds().overlaps(area));
                let pieces =
                    inside.filter_map(|solid| self.load(solid, margin, world, cx)).collect();
                mem::replace(&mut chunk.pieces, pieces)
                    .iter()
                    .for_each(|old| self.unload(old, world));
                (chunk.around, has_changed) = (around, true);
            }
            if chunk.holders > 0 {
                self.chunks.insert(cell, chunk);
            }
        }
        has_changed
    }

    fn load(
        &mut self,
        found @ (owner, solid): &(EntityId, Collider),
        margin: f32,
        world: &mut rapier::PhysicsWorld,
        cx: &mut Context,
    ) -> Option<Piece> {
        let is_filled = |point, with_one_way: bool| {
            let near = solids_in(Rect::centered(point, Vec2::splat(margin)), cx);
            let fills = |other: &Collider| {
                other.layers() == solid.layers()
                    && (with_one_way || !other.is_one_way())
                    && other.shape().overlaps(&Shape::point(point))
            };
            near.iter().any(|(_, other)| fills(other))
        };
        let collider = piece::collider(solid.shape(), margin, solid.is_one_way(), is_filled)?;
        let mut piece = Piece::new(found);
        piece.1.extend([0, 32, 64, 96].map(|shift| (collider.user_data >> shift) as u32));
        let (_, chunks) = self.pieces.entry(piece.clone()).or_insert_with(|| {
            let collider = collider.collision_groups(piece::solid_groups(solid.layers()));
            let handle = world.insert_collider(collider, None);
            self.owners.insert(handle, *owner);
            self.by_owner.entry(*owner).or_default().push(handle);
            (handle, 0)
        });
        *chunks += 1;
        Some(piece)
    }

    fn unload(&mut self, piece: &Piece, world: &mut rapier::PhysicsWorld) {
        let (handle, chunks) = self.pieces.get_mut(piece).expect("it was loaded");
        *chunks -= 1;
        if *chunks == 0 {
            let handle = *handle;
            world.remove_collider(handle);
            self.pieces.remove(piece);
            self.owners.remove(&handle);
            let others = self.by_owner.entry(piece.0).or_default();
            others.retain(|other| *other != handle);
            if others.is_empty() {
                self.by_owner.remove(&piece.0);
            }
        }
    }
}
