//! Undoes what play has done to a level.

use rustc_hash::FxHashSet;

use super::Design;
use crate::prefab::Instances;
use crate::scene::{Context, EntityId, Origin};
use crate::world::MapObject;
use crate::world::areas::forget_loaded_area;
use crate::world::tiled::MapRoot;

pub(super) fn follow_maps(is_reset: bool, cx: &mut Context) {
    for map in Vec::from_iter(cx.handles::<MapRoot>()) {
        if cx.contains(map) {
            cx.lend(map, |map, cx| map.follow_file(is_reset, cx));
        }
    }
}

/// # Resetting
impl Design {
    /// Makes every entity of the world that a map or a prefab has afresh, as that has it, and brings back those that play has
    /// removed. Those that are still there keep their ids.
    ///
    /// What play has added to the world or among them is removed, unless it has a name. What the screen made as it was entered stays
    /// as it is, as do the game's own values, such as a score.
    pub fn reset(&self, cx: &mut Context) {
        let tops = cx.handles::<MapRoot>().map(|map| map.id()).chain(self.level(cx));
        let holders = FxHashSet::from_iter(tops.flat_map(|top| cx.lineage(top)));
        self.remove_strays(cx.root(), &holders, cx);
        forget_loaded_area(cx);
        let is_own = |top: &EntityId| !cx.has_component::<MapObject>(*top) && !cx.is_in_hud(*top);
        for top in Vec::from_iter(Instances::tops(cx).map(|(top, _)| top).filter(is_own)) {
            Instances::reset(top, cx);
        }
        follow_maps(true, cx);
    }

    fn remove_strays(&self, parent: EntityId, holders: &FxHashSet<EntityId>, cx: &mut Context) {
        for child in Vec::from_iter(cx.children(parent)) {
            let is_designed = holders.contains(&child)
                || self.source_of(cx, child).is_some_and(|source| !source.is_top());
            if is_designed {
                self.remove_strays(child, holders, cx);
            } else if cx.origin_of(child) == Origin::default() && cx.name(child).is_none() {
                cx.remove(child);
            }
        }
    }
}
