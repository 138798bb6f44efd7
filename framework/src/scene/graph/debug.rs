//! Printing a scene.

use std::fmt;

use super::{Flags, Life};
use crate::scene::{EntityExt, Scene};

/// Deeper levels are not indented further, or a long chain would print mostly spaces.
const MAX_INDENT: usize = 32;

/// Prints the tree, one entity a line, with its id, type, name, behaviours, components and state.
impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Scene")?;
        for (root, title) in Self::ROOT_IDS.into_iter().zip(["world", "hud"]) {
            write!(f, "\n  {title}")?;
            let slots = self.graph.tree.subtree(root.slot()).skip(1);
            for slot in slots.filter(|&slot| self.graph[slot].life != Life::Leaving) {
                let indent = 2 * self.graph.tree.lineage(slot).take(MAX_INDENT).count();
                write!(f, "\n{:indent$}", "")?;
                self.describe(slot, f)?;
            }
        }
        Ok(())
    }
}

impl Scene {
    pub(in crate::scene) fn describe(
        &self,
        slot: usize,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let node = &self.graph[slot];
        write!(f, "{:?} {}", node.id, self.graph.type_at(slot).name())?;
        if let Some(name) = self.name(node.id) {
            write!(f, " {name:?}")?;
        }
        match node.entity.as_deref() {
            Some(entity) => {
                let behaviors: Vec<_> =
                    entity.behaviors().iter().map(|behavior| format!("{behavior:?}")).collect();
                write!(f, " [{}]", behaviors.join(", "))?;
                if entity.as_renderable().is_some_and(|look| !look.is_visible()) {
                    f.write_str(" hidden")?;
                }
            }
            None => f.write_str(" (lent out)")?,
        }
        for part in self.components.of(slot).iter().filter(|part| !part.is_leaving) {
            write!(f, " +{}", part.type_name())?;
        }
        if self.graph.tree.z(slot) != 0 {
            write!(f, " z={}", self.graph.tree.z(slot))?;
        }
        for (flag, label) in
            [(Flags::PAUSED_ITSELF, " paused"), (Flags::TOUCH_DISABLED_ITSELF, " touch-disabled")]
        {
            if node.flags.contains(flag) {
                f.write_str(label)?;
            }
        }
        Ok(())
    }
}
