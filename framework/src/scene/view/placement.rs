//! Bringing the cached world transforms, colours and bounds up to date.

use std::mem;

use glam::{Affine2, Mat2, Vec2, Vec4};

use super::composite::NO_COMPOSITE;
use super::{Layer, View, ViewFlags};
use crate::color::Color;
use crate::draw::{BlendMode, Blending, Recording};
use crate::geometry::{Rect, Transform};
use crate::scene::entity::Pose;
use crate::scene::graph::{Flags, Node};
use crate::scene::prefetch::prefetch;
use crate::scene::{RenderKey, Scene};

/// All that drawing an entity reads, in two lines of the processor's cache.
#[repr(align(64))]
pub(super) struct Placement {
    /// The world's matrix in two parts, which take less room than one.
    axes: Mat2,
    origin: Vec2,
    /// The product of its own and its ancestors' tint and alpha, up to the nearest that has effects.
    pub color: Color,
    /// That colour as its [`Blending`] has it.
    pub tint: [u8; 4],
    /// The slot of the nearest that has a clip or effects, which can be its own.
    pub composite: u32,
    /// As the entity last reported it.
    pub local: Transform,
    /// Its y as drawn, in its parent's space.
    pub sort_y: f32,
    render_key: Option<RenderKey>,
    pub recording: Recording,
}

const _: () = assert!(size_of::<Placement>() == 128);

impl Placement {
    pub const ROOT: Self = Self {
        axes: Mat2::IDENTITY,
        origin: Vec2::ZERO,
        color: Color::WHITE,
        tint: Blending::PLAIN.tint,
        composite: NO_COMPOSITE,
        local: Transform::IDENTITY,
        sort_y: 0.0,
        render_key: None,
        recording: Recording::EMPTY,
    };

    /// As drawn, so blended between fixed steps.
    #[inline]
    pub fn world(&self) -> Affine2 {
        Affine2::from_mat2_translation(self.axes, self.origin)
    }

    /// Whether the pose differs from what was placed in nothing but its transform and its extent.
    #[inline(always)]
    pub fn has_only_moved(&self, node: &Node, pose: &Pose, above: &Inherited) -> bool {
        const UNUSUAL: ViewFlags =
            ViewFlags::VOLATILE.union(ViewFlags::IS_COMPOSITE).union(ViewFlags::INTERPOLATING);
        ((node.view ^ pose.traits) & Pose::TRAITS | (node.view | pose.traits) & UNUSUAL).is_empty()
            && !node.flags.contains(Flags::HAS_COMPONENTS)
            && above.flags.contains(ViewFlags::SHOWN)
            && self.color.channels() == above.color * pose.color
            && node.blend_mode == pose.blend_mode_under(above.blend_mode)
            && self.composite == above.composite
    }

    /// Takes over the rest of a pose, and returns its bounds in the world.
    #[inline(always)]
    pub fn move_to(
        &mut self,
        flags: &mut ViewFlags,
        pose: &Pose,
        world: Affine2,
        sort_y: f32,
    ) -> Rect {
        let mut placed =
            (*flags - ViewFlags::DIRTY - ViewFlags::MAY_HAVE_CHANGED) | ViewFlags::CAN_INTERPOLATE;
        if (self.render_key != pose.render_key || pose.render_key.is_none())
            && flags.contains(ViewFlags::MAY_HAVE_CHANGED)
        {
            self.render_key = pose.render_key;
            placed.insert(ViewFlags::RECORDING_STALE);
        }
        *flags = placed;
        (self.axes, self.origin) = (world.matrix2, world.translation);
        (self.local, self.sort_y) = (pose.transform, sort_y);
        if placed.contains(ViewFlags::SHOWN) { pose.extent.transformed(world) } else { Rect::EMPTY }
    }
}

/// What a parent hands down.
pub(super) struct Inherited {
    pub world: Affine2,
    pub flags: ViewFlags,
    color: Vec4,
    blend_mode: BlendMode,
    composite: u32,
}

impl Inherited {
    #[inline]
    pub fn of(node: &Node, placement: &Placement) -> Self {
        Self {
            world: placement.world(),
            flags: node.view,
            color: placement.color.channels(),
            blend_mode: node.blend_mode,
            composite: placement.composite,
        }
    }
}

impl View {
    /// Like `mark_changed`, but no watcher is told.
    #[inline]
    pub fn mark_outdated(&mut self, node: &mut Node) {
        node.view.insert(ViewFlags::MAY_HAVE_CHANGED);
        self.mark_dirty(node);
    }

    #[inline]
    pub(super) fn mark_dirty(&mut self, node: &mut Node) {
        if !node.view.contains(ViewFlags::DIRTY) {
            node.view.insert(ViewFlags::DIRTY);
            self.dirty.push(node.id.slot() as u32);
        }
    }

    /// Has the entity drawn afresh, also if its render key stays.
    #[cfg(feature = "prefab")]
    pub fn mark_recording_stale(&mut self, node: &mut Node) {
        node.view.insert(ViewFlags::RECORDING_STALE);
        if self.display_list.is_on() {
            self.display_list.note(node.id.slot());
        }
    }

    /// Begins to fetch what placing `far` reads, and goes on with `near`, for which it has begun.
    #[inline]
    pub fn prefetch_placement(&self, far: usize, near: usize) {
        prefetch(&self.placements[far]);
        let (place, entry) = self.grids[Layer::World as usize].memory_of(far, near);
        place.map(prefetch);
        entry.map(prefetch);
        self.display_list.prefetch(far, near);
    }

    /// Called before the node's layer flag changes.
    pub fn leave_layer(&mut self, node: &mut Node) {
        self.grids[Layer::of(node) as usize].remove(node.id.slot());
        self.display_list.remove(node.id.slot());
        self.mark_dirty(node);
    }

    pub fn forget(&mut self, node: &Node) {
        let slot = node.id.slot();
        self.grids[Layer::of(node) as usize].remove(slot);
        self.display_list.remove(slot);
        self.placements[slot] = Placement::ROOT;
        if node.view.contains(ViewFlags::IS_COMPOSITE) {
            self.composites.set(slot, None);
        }
    }
}

impl Scene {
    /// Notes that the entity may differ in any way.
    #[inline]
    pub(in crate::scene) fn mark_changed(&mut self, slot: usize) {
        self.view.mark_outdated(&mut self.graph[slot]);
        self.note_change(slot);
    }

    /// Places all that has changed. No entity may be lent out.
    pub(in crate::scene) fn settle(&mut self) {
        for position in 0..self.view.volatile.len() {
            let id = self.view.volatile[position];
            if let Some(node) = self.graph.live_mut(id) {
                // Placing it puts it back on the list if it is still volatile.
                node.view.remove(ViewFlags::VOLATILE);
                self.mark_changed(id.slot());
            }
        }
        self.view.volatile.clear();

        let mut dirty = mem::take(&mut self.view.dirty);
        self.schedule.trimmer.note_work(dirty.len());
        let mut pose = Pose::BLANK;
        for top in dirty.drain(..).map(|slot| slot as usize) {
            let mut next = self.graph[top].view.contains(ViewFlags::DIRTY).then_some(top);
            while let Some(slot) = next {
                let affects_children =
                    self.begin_placing(slot, &mut pose) && self.place(slot, &mut pose);
                next = self.graph.tree.next_within(top, slot, affects_children);
            }
        }
        self.view.dirty = dirty;
    }

    /// Files whatever did not move in this frame, so that culling need not look at it again.
    pub(in crate::scene) fn rest_still_entities(&mut self) {
        self.settle();
        self.view.grids.iter_mut().for_each(super::Grid::rest);
    }

    /// Fills in the pose. Returns false for a free slot or a root, which need no placing.
    #[inline(always)]
    pub(super) fn begin_placing(&mut self, slot: usize, pose: &mut Pose) -> bool {
        let (has_parent, node) = (self.graph.tree.parent(slot).is_some(), &mut self.graph[slot]);
        let entity = node.entity.as_ref().filter(|_| has_parent);
        match entity {
            Some(entity) => entity.__report(pose),
            None => node.view.remove(ViewFlags::DIRTY),
        }
        entity.is_some()
    }

    /// Places one entity in its parent, and returns whether it has children that inherit a change.
    pub(super) fn place(&mut self, slot: usize, pose: &mut Pose) -> bool {
        let Some(parent) = self.graph.tree.parent(slot) else { return false };
        let above = Inherited::of(&self.graph[parent], &self.view.placements[parent]);
        let is_restyled =
            !self.view.placements[slot].has_only_moved(&self.graph[slot], pose, &above)
                && self.restyle(slot, parent, pose);
        let drawn = self.interpolated(slot, pose.transform);
        let world = above.world * drawn.matrix();

        let placement = &mut self.view.placements[slot];
        if above.flags.contains(ViewFlags::SORTS_CHILDREN_BY_Y)
            && placement.sort_y != drawn.position.y
        {
            self.graph.tree.reorder(slot);
        }
        let affects_children =
            self.graph.tree.has_children(slot) && (is_restyled || placement.world() != world);
        let (node, display_list) = (&mut self.graph[slot], &mut self.view.display_list);
        let bounds = placement.move_to(&mut node.view, pose, world, drawn.position.y);
        self.view.grids[Layer::of(node) as usize].set(slot, bounds);
        if display_list.is_on() && Layer::of(node) == Layer::World {
            display_list.follow(slot, node.view, placement, bounds);
            if is_restyled {
                display_list.note(slot);
            }
        }
        affects_children
    }

    /// Takes over all of a pose but its place, and returns whether anything that children inherit changed.
    #[inline(never)]
    fn restyle(&mut self, slot: usize, parent: usize, pose: &mut Pose) -> bool {
        let (old_flags, old_mode) = (self.graph[slot].view, self.graph[slot].blend_mode);
        let inherited = &self.view.placements[parent];
        let (mut color, mut composite) =
            (inherited.color * Color::from_channels(pose.color), inherited.composite);
        let mut mode = pose.blend_mode_under(self.graph[parent].blend_mode);
        self.complete_pose(slot, pose);
        if (old_flags | pose.traits).contains(ViewFlags::IS_COMPOSITE) {
            (color, mode, composite) = self.make_composite(slot, color, mode, composite);
        }

        let mut flags = (old_flags - Pose::TRAITS) | pose.traits;
        flags &= self.graph[parent].view | !ViewFlags::SHOWN;
        flags.set(ViewFlags::DRAWS, flags.contains(ViewFlags::DRAWS) && color.a > 0.0);
        (self.graph[slot].view, self.graph[slot].blend_mode) = (flags, mode);
        let toggled = flags ^ old_flags;
        if toggled.contains(ViewFlags::SORTS_CHILDREN_BY_Y) {
            self.graph.tree.reorder(slot);
        }
        let placement = &mut self.view.placements[slot];
        let has_new_blending = placement.color.channels() != color.channels() || old_mode != mode;
        if has_new_blending {
            (placement.color, placement.tint) = (color, Blending::new(color, mode).tint);
        }
        let has_new_composite = mem::replace(&mut placement.composite, composite) != composite;
        has_new_blending || has_new_composite || toggled.contains(ViewFlags::SHOWN)
    }

    /// Adds what its components draw, and lists it if it is volatile. No key stands for either.
    fn complete_pose(&mut self, slot: usize, pose: &mut Pose) {
        let node = &self.graph[slot];
        pose.render_key.take_if(|_| pose.traits.contains(ViewFlags::VOLATILE));
        if node.flags.contains(Flags::HAS_COMPONENTS) {
            let drawn = self.components.bounds(slot);
            pose.render_key.take_if(|_| !drawn.is_empty());
            pose.extent = pose.extent.union(drawn);
            pose.traits
                .set(ViewFlags::DRAWS, pose.traits.contains(ViewFlags::DRAWS) || !drawn.is_empty());
        }
        if (pose.traits - node.view).contains(ViewFlags::VOLATILE) {
            self.view.volatile.push(node.id);
        }
    }

    /// Returns what the entity and its children are drawn with, and in. Under effects, its own blending is kept for their picture.
    #[cold]
    fn make_composite(
        &mut self,
        slot: usize,
        color: Color,
        mode: BlendMode,
        around: u32,
    ) -> (Color, BlendMode, u32) {
        let renderable = self.graph[slot].entity.as_ref().and_then(|entity| entity.as_renderable());
        let compositing = renderable.and_then(|look| look.appearance().compositing);
        let composite = if compositing.is_some() { slot as u32 } else { around };
        let has_effects = compositing.as_ref().is_some_and(|of| !of.effects.is_empty());
        self.view.composites.set(slot, compositing.map(|of| (of, Blending::new(color, mode))));
        if has_effects && color.a > 0.0 {
            (Color::WHITE, BlendMode::Normal, composite)
        } else {
            (color, mode, composite)
        }
    }
}
