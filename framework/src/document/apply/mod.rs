//! Applies a patch to a scene. All that can fail comes first: finding the paths, making what is to be added, and setting
//! `fields`, which are put back if one is refused. Only then does the `structure` change.

mod fields;
mod structure;

use rustc_hash::FxHashMap;

use super::invalid;
use super::patch::{Action, Change, Patch};
use super::slots::{self, Slot};
use crate::error::Result;
use crate::inspect::path::{self, Step};
use crate::inspect::with_assets;
use crate::prefab::Factory;
use crate::scene::{Context, EntityExt, EntityId, Listed, Scene};

impl Factory {
    /// Makes the changes of a patch to an entity, and returns the patch that undoes them.
    ///
    /// Paths name things as they were before it. Fields are set first, then things are removed, and then added. A
    /// child that an inverse brings back has a new id, which later inverses follow.
    ///
    /// Setting a field of a [`Delay`](crate::Delay) or a [`Repeater`](crate::Repeater) restarts its timer.
    ///
    /// # Errors
    /// If a name or a value is not right, suggesting the nearest name; if an entity is in its own callback; or if a change
    /// could not be undone, as removing a closure cannot. Nothing has changed then.
    pub fn patch(
        &self,
        scene: &mut Scene,
        entity: impl Into<EntityId>,
        patch: &Patch,
    ) -> Result<Patch> {
        let entity = entity.into();
        scene.with_context(|cx| {
            let top = current(entity, cx);
            let outcome =
                with_assets(self.assets(), || Patcher { factory: self, top }.apply(patch, cx));
            outcome.map_err(|cause| invalid(label(top, cx), cause))
        })
    }
}

fn label(id: EntityId, scene: &Scene) -> String {
    match (scene.try_get(id), scene.name(id)) {
        (Ok(entity), Some(name)) => format!("`{}` {name:?}", entity.type_name()),
        (Ok(entity), None) => format!("`{}`", entity.type_name()),
        (Err(_), _) => format!("{id:?}"),
    }
}

/// What each entity that a patch has removed and an inverse has brought back is now.
#[derive(Default)]
struct Successors(FxHashMap<EntityId, EntityId>);

fn current(mut id: EntityId, scene: &Scene) -> EntityId {
    while !scene.contains(id)
        && let Some(next) = scene.try_resource::<Successors>().and_then(|all| all.0.get(&id))
    {
        id = *next;
    }
    id
}

struct Patcher<'a> {
    factory: &'a Factory,
    top: EntityId,
}

impl Patcher<'_> {
    fn apply(&self, patch: &Patch, cx: &mut Context) -> Result<Patch, String> {
        let (mut settings, mut removals, mut additions) = (Vec::new(), Vec::new(), Vec::new());
        for change in &patch.0 {
            match &change.action {
                Action::Set(value) => {
                    self.read_setting(change, Some(value.as_ref()?), &mut settings, cx)?
                }
                Action::Unset => self.read_setting(change, None, &mut settings, cx)?,
                Action::Remove => removals.push(self.removal(change, cx)?),
                Action::Add(..) => {}
            }
        }
        let made = patch.0.iter().try_for_each(|change| {
            let Action::Add(document, place) = &change.action else { return Ok(()) };
            let owner = self.find(change, path::steps(&change.path), cx)?;
            self.addition(owner, document, *place, (&removals, &additions), cx)
                .map(|new| additions.push(new))
        });
        let mut inverse = match made.and_then(|()| self.set_all(settings, &removals, cx)) {
            Ok(inverse) => inverse,
            Err(cause) => {
                additions.iter().for_each(|addition| addition.abandon(cx));
                return Err(cause);
            }
        };
        inverse.extend(self.restructure(removals, additions, cx));
        Ok(Patch(inverse))
    }

    /// The entity at the end of a way, which is not lent out.
    fn find<'s>(
        &self,
        change: &Change,
        way: impl Iterator<Item = Step<'s>>,
        scene: &Scene,
    ) -> Result<EntityId, String> {
        let mut id = change.start.map_or(self.top, |start| current(start, scene));
        for step in way {
            let children = slots::children_of(scene, id);
            id = children[step.find(
                "child",
                children.iter().map(|child| scene.name(*child).unwrap_or_default()),
            )?];
        }
        scene.try_get(id).map(|_| id).map_err(|cause| cause.to_string())
    }

    fn find_part<'s>(
        &self,
        id: EntityId,
        step: Step,
        scene: &'s Scene,
    ) -> Result<(Slot, Listed<'s>), String> {
        let parts = slots::parts_of(scene, id);
        let names = Vec::from_iter(parts.iter().map(|(_, part)| self.factory.name_of(part)));
        Ok(parts[step.find("component", names.iter().map(String::as_str))?])
    }

    /// The path of one of an entity's parts, counting only those that `counts` picks.
    fn path_among(
        &self,
        id: EntityId,
        slot: Slot,
        scene: &Scene,
        counts: impl Fn(Slot) -> bool,
    ) -> String {
        let mut parts = slots::parts_of(scene, id);
        parts.retain(|part| counts(part.0));
        let Some(place) = parts.iter().position(|part| part.0 == slot) else {
            return String::new();
        };
        let name = self.factory.name_of(&parts[place].1);
        let earlier =
            parts[..place].iter().filter(|part| self.factory.name_of(&part.1) == name).count();
        format!("{name}[{earlier}]")
    }
}
