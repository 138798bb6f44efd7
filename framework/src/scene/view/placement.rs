//! Bringing the cached world transforms, colours and bounds up to date.

use std::mem;

use glam::{Affine2, Mat2, Vec2, Vec4};

use super::Layer;
use super::enclosure::NO_ENCLOSURE;
use crate::color::Color;
use crate::draw::{BlendMode, Ink, Recording};
use crate::geometry::{Rect, Transform};
use crate::scene::entity::Pose;
use crate::scene::graph::{Flags, Node};
use crate::scene::prefetch::prefetch;
use crate::scene::{RenderKey, Scene};

pub(super) struct Placement {
    /// The world's matrix in two parts, which take less room than one.
    axes: Mat2,
    origin: Vec2,
    /// The product of its own and its ancestors' tint and alpha, up to the nearest that has effects.
    color: Color,
    /// That colour as its [`Ink`] has it.
    pub tint: [u8; 4],
    /// The slot of the nearest that has a clip or effects, which can be its own.
    pub enclosure: u32,
    /// As the entity last reported it.
    pub local: Transform,
    /// Its y as drawn, in its parent's space.
    pub sort_y: f32,
    render_key: Option<RenderKey>,
}

impl Placement {
    pub const ROOT: Self = Self {
        axes: Mat2::IDENTITY,
        origin: Vec2::ZERO,
        color: Color::WHITE,
        tint: Ink::PLAIN.tint,
        enclosure: NO_ENCLOSURE,
        local: Transform::IDENTITY,
        sort_y: 0.0,
        render_key: None,
    };

    /// As drawn, so blended between fixed steps.
    #[inline]
    pub fn world(&self) -> Affine2 {
        Affine2::from_mat2_translation(self.axes, self.origin)
    }

    /// Whether the pose differs from what was placed in nothing but its transform and its extent.
    #[inline(always)]
    pub fn has_only_moved(&self, node: &Node, pose: &Pose, above: &Heritage) -> bool {
        const UNUSUAL: Flags = Flags::HAS_COMPONENTS
            .union(Flags::VOLATILE)
            .union(Flags::ENCLOSES)
            .union(Flags::BLENDING);
        ((node.flags ^ pose.traits) & Pose::TRAITS | (node.flags | pose.traits) & UNUSUAL)
            .is_empty()
            && above.flags.contains(Flags::SHOWN)
            && self.color.channels() == above.color * pose.color
            && node.blend_mode == pose.blend_mode_under(above.blend_mode)
            && self.enclosure == above.enclosure
    }

    /// Takes over the rest of a pose, and returns its bounds in the world.
    #[inline(always)]
    pub fn move_to(&mut self, flags: &mut Flags, pose: &Pose, world: Affine2, sort_y: f32) -> Rect {
        let mut placed = (*flags - Flags::MISPLACED - Flags::MAY_HAVE_CHANGED) | Flags::CAN_BLEND;
        if (self.render_key != pose.render_key || pose.render_key.is_none())
            && flags.contains(Flags::MAY_HAVE_CHANGED)
        {
            self.render_key = pose.render_key;
            placed.insert(Flags::RECORDING_STALE);
        }
        *flags = placed;
        (self.axes, self.origin) = (world.matrix2, world.translation);
        (self.local, self.sort_y) = (pose.transform, sort_y);
        if placed.contains(Flags::SHOWN) { pose.extent.transformed(world) } else { Rect::EMPTY }
    }
}

/// What a parent hands down.
pub(super) struct Heritage {
    pub world: Affine2,
    pub flags: Flags,
    color: Vec4,
    blend_mode: BlendMode,
    enclosure: u32,
}

impl Heritage {
    #[inline]
    pub fn of(node: &Node, placement: &Placement) -> Self {
        Self {
            world: placement.world(),
            flags: node.flags,
            color: placement.color.channels(),
            blend_mode: node.blend_mode,
            enclosure: placement.enclosure,
        }
    }
}

impl Scene {
    /// Notes that the entity may differ in any way.
    #[inline]
    pub(in crate::scene) fn mark_changed(&mut self, slot: usize) {
        self.mark_outdated(slot);
        self.note_change(slot);
    }

    /// Like `mark_changed`, but no watcher is told.
    #[inline]
    pub(in crate::scene) fn mark_outdated(&mut self, slot: usize) {
        self.mark(slot, Flags::MISPLACED | Flags::MAY_HAVE_CHANGED);
    }

    #[inline]
    pub(super) fn mark_misplaced(&mut self, slot: usize) {
        self.mark(slot, Flags::MISPLACED);
    }

    #[inline]
    fn mark(&mut self, slot: usize, marks: Flags) {
        let flags = &mut self.nodes[slot].flags;
        if !mem::replace(flags, *flags | marks).contains(Flags::MISPLACED) {
            self.view.misplaced.push(slot as u32);
        }
    }

    /// Begins to fetch what placing `far` reads, and goes on with `near`, for which it has begun.
    #[inline]
    pub(in crate::scene) fn prefetch_placement(&self, far: usize, near: usize) {
        prefetch(&self.view.placements[far]);
        self.tree.prefetch(far);
        let (place, entry) = self.view.grids[Layer::World as usize].memory_of(far, near);
        place.map(prefetch);
        entry.map(prefetch);
    }

    /// Called before the slot's layer flag changes.
    pub(in crate::scene) fn leave_layer(&mut self, slot: usize) {
        self.view.grids[Layer::of(self.nodes[slot].flags) as usize].remove(slot);
        self.mark_misplaced(slot);
    }

    pub(in crate::scene) fn forget_placement(&mut self, slot: usize) {
        self.view.grids[Layer::of(self.nodes[slot].flags) as usize].remove(slot);
        self.view.recordings[slot] = Recording::default();
        self.view.standing.forget(slot);
        self.view.placements[slot] = Placement::ROOT;
        if self.nodes[slot].flags.contains(Flags::ENCLOSES) {
            self.view.enclosures.set(slot, None);
        }
    }

    /// Places all that has changed. No entity may be lent out.
    pub(in crate::scene) fn settle(&mut self) {
        for position in 0..self.view.volatile.len() {
            let id = self.view.volatile[position];
            if let Some(node) = self.live_node_mut(id) {
                // Placing it puts it back on the list if it is still volatile.
                node.flags.remove(Flags::VOLATILE);
                self.mark_changed(id.slot());
            }
        }
        self.view.volatile.clear();

        let mut misplaced = mem::take(&mut self.view.misplaced);
        self.slack.note_work(misplaced.len());
        let mut pose = Pose::BLANK;
        for top in misplaced.drain(..).map(|slot| slot as usize) {
            let mut next = self.nodes[top].flags.contains(Flags::MISPLACED).then_some(top);
            while let Some(slot) = next {
                let affects_children =
                    self.begin_placing(slot, &mut pose) && self.place(slot, &mut pose);
                next = self.tree.next_within(top, slot, affects_children);
            }
        }
        self.view.misplaced = misplaced;
    }

    /// Files whatever did not move in this frame, so that culling need not look at it again.
    pub(in crate::scene) fn rest_still_entities(&mut self) {
        self.settle();
        self.view.grids.iter_mut().for_each(super::Grid::rest);
    }

    /// Drops its standing copy, and fills in the pose. Returns false for a free slot or a root, which need no placing.
    #[inline(always)]
    pub(super) fn begin_placing(&mut self, slot: usize, pose: &mut Pose) -> bool {
        self.view.standing.forget(slot);
        let node = &mut self.nodes[slot];
        let entity = node.entity.as_ref().filter(|_| self.tree.parent(slot).is_some());
        match entity {
            Some(entity) => entity.__report(pose),
            None => node.flags.remove(Flags::MISPLACED),
        }
        entity.is_some()
    }

    /// Places one entity in its parent, and returns whether it has children that inherit a change.
    pub(super) fn place(&mut self, slot: usize, pose: &mut Pose) -> bool {
        let Some(parent) = self.tree.parent(slot) else { return false };
        let above = Heritage::of(&self.nodes[parent], &self.view.placements[parent]);
        let is_restyled =
            !self.view.placements[slot].has_only_moved(&self.nodes[slot], pose, &above)
                && self.restyle(slot, parent, pose);
        let drawn = self.blended(slot, pose.transform);
        let world = above.world * drawn.matrix();

        let (placement, flags) = (&mut self.view.placements[slot], &mut self.nodes[slot].flags);
        if above.flags.contains(Flags::SORTS_CHILDREN_BY_Y) && placement.sort_y != drawn.position.y
        {
            self.tree.reorder();
        }
        let affects_children =
            self.tree.has_children(slot) && (is_restyled || placement.world() != world);
        let bounds = placement.move_to(flags, pose, world, drawn.position.y);
        self.view.grids[Layer::of(*flags) as usize].set(slot, bounds);
        affects_children
    }

    /// Takes over all of a pose but its place, and returns whether anything that children inherit changed.
    #[inline(never)]
    fn restyle(&mut self, slot: usize, parent: usize, pose: &mut Pose) -> bool {
        let (old_flags, old_mode) = (self.nodes[slot].flags, self.nodes[slot].blend_mode);
        let inherited = &self.view.placements[parent];
        let (mut color, mut enclosure) =
            (inherited.color * Color::from_channels(pose.color), inherited.enclosure);
        let mut mode = pose.blend_mode_under(self.nodes[parent].blend_mode);
        if (old_flags | pose.traits).intersects(Flags::HAS_COMPONENTS | Flags::VOLATILE) {
            self.complete_pose(slot, pose);
        }
        if (old_flags | pose.traits).contains(Flags::ENCLOSES) {
            (color, mode, enclosure) = self.enclose(slot, color, mode, enclosure);
        }

        let mut flags = (old_flags - Pose::TRAITS) | pose.traits;
        flags &= self.nodes[parent].flags | !Flags::SHOWN;
        flags.set(Flags::DRAWS, flags.contains(Flags::DRAWS) && color.a > 0.0);
        (self.nodes[slot].flags, self.nodes[slot].blend_mode) = (flags, mode);
        let toggled = flags ^ old_flags;
        if toggled.contains(Flags::SORTS_CHILDREN_BY_Y) {
            self.tree.reorder();
        }
        let placement = &mut self.view.placements[slot];
        let has_new_ink = placement.color.channels() != color.channels() || old_mode != mode;
        if has_new_ink {
            (placement.color, placement.tint) = (color, Ink::new(color, mode).tint);
        }
        let has_new_enclosure = mem::replace(&mut placement.enclosure, enclosure) != enclosure;
        has_new_ink || has_new_enclosure || toggled.contains(Flags::SHOWN)
    }

    /// Adds what its components draw, and lists it if it is volatile. No key stands for either.
    fn complete_pose(&mut self, slot: usize, pose: &mut Pose) {
        let node = &self.nodes[slot];
        pose.render_key.take_if(|_| pose.traits.contains(Flags::VOLATILE));
        if node.flags.contains(Flags::HAS_COMPONENTS) {
            let drawn = self.components.bounds(slot);
            pose.render_key.take_if(|_| !drawn.is_empty());
            pose.extent = pose.extent.union(drawn);
            pose.traits.set(Flags::DRAWS, pose.traits.contains(Flags::DRAWS) || !drawn.is_empty());
        }
        if (pose.traits - node.flags).contains(Flags::VOLATILE) {
            self.view.volatile.push(node.id);
        }
    }

    /// Returns what the entity and its children are drawn with, and in. Under effects, its own ink is kept for their picture.
    #[cold]
    fn enclose(
        &mut self,
        slot: usize,
        color: Color,
        mode: BlendMode,
        around: u32,
    ) -> (Color, BlendMode, u32) {
        let renderable = self.nodes[slot].entity.as_ref().and_then(|it| it.as_renderable());
        let treatment = renderable.and_then(|it| it.appearance().treatment);
        let enclosure = if treatment.is_some() { slot as u32 } else { around };
        let has_effects = treatment.as_ref().is_some_and(|it| !it.effects.is_empty());
        self.view.enclosures.set(slot, treatment.map(|it| (it, Ink::new(color, mode))));
        if has_effects && color.a > 0.0 {
            (Color::WHITE, BlendMode::Normal, enclosure)
        } else {
            (color, mode, enclosure)
        }
    }
}
