//! Bringing the cached world transforms, colours and bounds up to date.

use std::mem;
use std::rc::Rc;

use glam::Affine2;

use super::Layer;
use super::enclosure::NO_ENCLOSURE;
use crate::color::Color;
use crate::draw::{BlendMode, Ink, Recording};
use crate::geometry::{Rect, Transform};
use crate::scene::behavior::Treatment;
use crate::scene::graph::Flags;
use crate::scene::{EntityId, RenderKey, Scene};

pub(super) struct Placement {
    /// As drawn, so blended between fixed steps.
    pub world: Affine2,
    /// The product of its own and its ancestors' tint and alpha, up to the nearest that has effects.
    pub color: Color,
    pub blend_mode: BlendMode,
    /// Those two, ready for drawing.
    pub ink: Ink,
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
        world: Affine2::IDENTITY,
        color: Color::WHITE,
        blend_mode: BlendMode::Normal,
        ink: Ink::PLAIN,
        enclosure: NO_ENCLOSURE,
        local: Transform::IDENTITY,
        sort_y: 0.0,
        render_key: None,
    };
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
        self.mark(slot, Flags::MISPLACED | Flags::HANDLED);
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

    /// Places an entity that may differ in any way now, and its children later.
    #[inline]
    pub(in crate::scene) fn place_changed(&mut self, slot: usize) {
        if self.place(slot, Flags::HANDLED) {
            let mut next = self.tree.next_within(slot, slot, true);
            while let Some(child) = next {
                self.mark_misplaced(child);
                next = self.tree.next_within(slot, child, false);
            }
        }
    }

    /// Reads what placing these will, so that their cache misses overlap instead of coming one by one.
    pub(in crate::scene) fn fetch_ahead(&self, ids: &[EntityId]) {
        let mut sum = 0;
        for slot in ids.iter().map(|it| it.slot()) {
            let Placement { world, sort_y, .. } = &self.view.placements[slot];
            sum ^= self.nodes[slot].flags.bits()
                ^ self.tree.z(slot) as u32
                ^ world.x_axis.x.to_bits()
                ^ sort_y.to_bits()
                ^ self.view.grids[0].peek(slot);
        }
        for entity in ids.iter().filter_map(|it| self.nodes[it.slot()].entity.as_ref()) {
            sum ^= entity.__peek();
        }
        std::hint::black_box(sum);
    }

    /// Called before the slot's layer flag changes.
    pub(in crate::scene) fn leave_layer(&mut self, slot: usize) {
        self.view.grids[Layer::of(self.nodes[slot].flags) as usize].remove(slot);
        self.mark_misplaced(slot);
    }

    pub(in crate::scene) fn forget_placement(&mut self, slot: usize) {
        self.view.grids[Layer::of(self.nodes[slot].flags) as usize].remove(slot);
        self.view.recordings[slot] = Recording::default();
        self.view.placements[slot].render_key = None;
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
        for top in misplaced.drain(..).map(|slot| slot as usize) {
            let mut next = self.nodes[top].flags.contains(Flags::MISPLACED).then_some(top);
            while let Some(slot) = next {
                let affects_children = self.place(slot, Flags::empty());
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

    /// Places one entity in its parent, and returns whether anything that children inherit changed.
    #[inline(always)]
    fn place(&mut self, slot: usize, marks: Flags) -> bool {
        let node = &self.nodes[slot];
        let (Some(entity), Some(parent)) = (&node.entity, self.tree.parent(slot)) else {
            self.nodes[slot].flags.remove(Flags::MISPLACED);
            return false;
        };
        let mut pose = entity.__pose();
        if node.flags.contains(Flags::HAS_COMPONENTS) {
            let drawn = self.components.bounds(slot);
            (pose.extent, pose.draws) = (pose.extent.union(drawn), pose.draws || !drawn.is_empty());
        }
        let (id, old_flags) = (node.id, node.flags);
        let parent_flags = self.nodes[parent].flags;

        let drawn = self.blended(slot, pose.transform);
        let inherited = &self.view.placements[parent];
        let (world, mut color) = (inherited.world * drawn.matrix(), inherited.color * pose.color);
        let mut blend_mode = if pose.blend_mode == BlendMode::Normal {
            inherited.blend_mode
        } else {
            pose.blend_mode
        };
        let encloses = pose.treatment.is_some();
        let enclosure = if encloses { slot as u32 } else { inherited.enclosure };
        if encloses || old_flags.contains(Flags::ENCLOSES) {
            (color, blend_mode) = self.enclose(slot, pose.treatment, color, blend_mode);
        }

        let shown = pose.visible && parent_flags.contains(Flags::SHOWN);
        let mut flags = (old_flags - Flags::MISPLACED - Flags::HANDLED) | Flags::CAN_BLEND;
        if (old_flags | marks).contains(Flags::HANDLED) {
            let key = pose
                .render_key
                .filter(|_| !pose.volatile && !old_flags.contains(Flags::HAS_COMPONENTS));
            if mem::replace(&mut self.view.placements[slot].render_key, key) != key || key.is_none()
            {
                flags.insert(Flags::RECORDING_STALE);
            }
        }
        flags.set(Flags::SHOWN, shown);
        flags.set(Flags::ENCLOSES, encloses);
        flags.set(Flags::DRAWS, pose.draws && color.a > 0.0);
        flags.set(Flags::TOUCHABLE, pose.touchable);
        flags.set(Flags::HIT_THROUGH_SUBTREE, pose.hit_through_subtree);
        flags.set(Flags::SORTS_CHILDREN_BY_Y, pose.sorts_children_by_y);
        if pose.volatile && !flags.contains(Flags::VOLATILE) {
            flags.insert(Flags::VOLATILE);
            self.view.volatile.push(id);
        }
        self.nodes[slot].flags = flags;

        let bounds = if shown { pose.extent.transformed(world) } else { Rect::EMPTY };
        self.view.grids[Layer::of(flags) as usize].set(slot, bounds);

        let toggled = flags ^ old_flags;
        let old = &mut self.view.placements[slot];
        if toggled.contains(Flags::SORTS_CHILDREN_BY_Y)
            || (parent_flags.contains(Flags::SORTS_CHILDREN_BY_Y) && old.sort_y != drawn.position.y)
        {
            self.tree.reorder();
        }
        let has_new_ink = old.color != color || old.blend_mode != blend_mode;
        if has_new_ink {
            (old.color, old.blend_mode, old.ink) = (color, blend_mode, Ink::new(color, blend_mode));
        }
        let has_new_enclosure = mem::replace(&mut old.enclosure, enclosure) != enclosure;
        let affects_children = toggled.contains(Flags::SHOWN)
            || old.world != world
            || has_new_ink
            || has_new_enclosure;
        (old.world, old.local, old.sort_y) = (world, pose.transform, drawn.position.y);
        affects_children
    }

    /// Returns what the entity and its children are drawn with. Under effects, its own is kept for their picture.
    #[cold]
    fn enclose(
        &mut self,
        slot: usize,
        treatment: Option<Rc<Treatment>>,
        color: Color,
        mode: BlendMode,
    ) -> (Color, BlendMode) {
        let has_effects = treatment.as_ref().is_some_and(|it| !it.effects.is_empty());
        self.view.enclosures.set(slot, treatment.map(|it| (it, Ink::new(color, mode))));
        if has_effects && color.a > 0.0 { (Color::WHITE, BlendMode::Normal) } else { (color, mode) }
    }
}
