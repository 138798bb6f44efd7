//! Finding widgets as a player would name them.

use super::Harness;
use crate::error::suggestion;
use crate::ui::{AccessNode, Role};

/// # By role and label
impl Harness {
    /// The first node of the [accessibility tree](crate::Scene::accessibility_tree) that has this role and label, and is in sight.
    ///
    /// # Panics
    /// If the top screen has none, suggesting the nearest label.
    #[track_caller]
    pub fn labelled(&self, role: Role, label: &str) -> AccessNode {
        let mut all = self.front_scene().accessibility_tree();
        all.retain(|node| node.description.role == role);
        let is_named = |node: &&AccessNode| node.description.label == label;
        let hint = || suggestion(label, all.iter().map(|node| &*node.description.label));
        assert!(
            all.iter().any(|node| is_named(&node)),
            "no {role:?} is labelled `{label}`{}",
            hint()
        );
        match all.iter().filter(is_named).find(|node| self.is_in_sight(node.entity)) {
            Some(node) => node.clone(),
            None => panic!("the {role:?} labelled `{label}` is clipped or off screen"),
        }
    }

    /// [Taps](Self::tap) what [`labelled`](Self::labelled) finds.
    ///
    /// # Panics
    /// As that does.
    #[track_caller]
    pub fn tap_labelled(&mut self, role: Role, label: &str) {
        self.tap(self.labelled(role, label).area.center());
    }
}
