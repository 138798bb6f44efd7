//! Adds and removes a patch's components and children.

use std::any::Any;
use std::rc::Rc;

use super::{Patcher, Successors};
use crate::document::build::{Plan, accept_fields, conform, restore_subscriptions};
use crate::document::invalid;
use crate::document::patch::{Action, Change};
use crate::document::slots::{self, Slot};
use crate::document::storable::Losses;
use crate::gameplay::Moving;
use crate::inspect::path::{self, Step};
use crate::inspect::{Document, Kind, Role, with_assets};
use crate::prefab::{BuiltIn, Factory, attach, check_owner};
use crate::scene::{Context, EntityExt, EntityId, Scene};

pub(super) struct Removal {
    owner: EntityId,
    /// A child or a drone, or else another part.
    target: Result<EntityId, Slot>,
    document: Document,
    /// Among the owner's children, or its parts of the same sort.
    place: usize,
}

pub(super) enum Addition {
    Subtree {
        plan: Box<Plan>,
        parent: EntityId,
        place: Option<usize>,
    },
    Part {
        owner: EntityId,
        kind: Rc<Kind>,
        object: Box<dyn Any>,
        document: Box<Document>,
        place: Option<usize>,
    },
}

impl Removal {
    pub fn takes(&self, entity: EntityId, slot: Slot, scene: &Scene) -> bool {
        match self.target {
            Ok(top) => slot == Slot::Drone(top) || scene.lineage(entity).any(|above| above == top),
            Err(own) => (self.owner, own) == (entity, slot),
        }
    }
}

impl Addition {
    pub fn abandon(&self, scene: &mut Scene) {
        if let Self::Subtree { plan, .. } = self {
            plan.abandon(scene);
        }
    }
}

impl Patcher<'_> {
    pub(super) fn removal(&self, change: &Change, scene: &Scene) -> Result<Removal, String> {
        let (way, last) = path::split_last(&change.path);
        let (mut owner, step) = (self.find(change, path::steps(way), scene)?, Step::new(last));
        let part = Some(step)
            .filter(|step| !step.name.is_empty())
            .map(|step| self.find_part(owner, step, scene));
        let target = match part {
            Some(Ok((Slot::Motion, _))) => {
                return Err("an entity that moves cannot do without its `Motion`".into());
            }
            Some(Ok((Slot::Drone(node), _))) => Ok(node),
            Some(Ok((slot, _))) => Err(slot),
            _ if last.is_empty() && change.start.is_none() => {
                return Err("a patch cannot remove the entity that it is for".into());
            }
            // The hint is that for a component only if no child's name is near.
            _ => match (self.find(change, path::steps(&change.path), scene), part) {
                (Err(cause), Some(Err(other))) if !cause.ends_with('?') => {
                    return Err(other.replacen("component", "component or child", 1));
                }
                (child, _) => Ok(child?),
            },
        };
        let describe = |id| self.factory.describe(scene, id).map_err(|error| error.to_string());
        let (mut document, place) = match target {
            Ok(child) => {
                owner = scene.parent(child).ok_or("a scene's roots cannot be removed")?;
                (describe(child)?, scene.all_children(owner).position(|other| other == child))
            }
            Err(slot) => {
                let parts = slots::parts_of(scene, owner);
                let index =
                    parts.iter().position(|part| part.0 == slot).expect("it was just found");
                let whole = describe(owner)?;
                let mut document = whole.components[index].clone();
                restore_references(&mut document, &whole);
                let is_alike =
                    |other: &Slot| std::mem::discriminant(other) == std::mem::discriminant(&slot);
                (
                    document,
                    parts
                        .iter()
                        .map(|part| part.0)
                        .filter(is_alike)
                        .position(|other| other == slot),
                )
            }
        };
        let mut losses = Losses::default();
        document.notes_mut().is_transient = false;
        losses.add_trees(std::slice::from_ref(&document));
        losses
            .into_lines()
            .map_err(|lines| format!("removing `{}` could not be undone:{lines}", change.path))?;
        Ok(Removal { owner, target, document, place: place.unwrap_or(0) })
    }

    pub(super) fn addition(
        &self,
        owner: EntityId,
        document: &Document,
        place: Option<usize>,
        (removals, additions): (&[Removal], &[Addition]),
        scene: &mut Scene,
    ) -> Result<Addition, String> {
        let (kind, mut document) =
            (Rc::clone(self.factory.require_kind(document.kind())?), document.clone());
        if removals.iter().any(|removal| removal.takes(owner, Slot::Entity, scene)) {
            return Err(format!("`{}` is added to an entity that is removed", kind.name()));
        }
        document.for_each_mut(&mut |part| {
            part.for_each_reference(&mut |reference| {
                if let crate::scene::Value::Entity(entity) = reference {
                    *entity = super::current(*entity, scene);
                }
            });
        });
        if kind.role.is_node() {
            let plan = Box::new(Plan::of_subtree(self.factory, document, owner, scene)?);
            return Ok(Addition::Subtree { plan, parent: owner, place });
        }
        let context = |cause| format!("`{}`: {cause}", kind.name());
        if !kind.role.is_part()
            || matches!(kind.role, Role::Motion)
            || scene.parent(owner).is_none()
        {
            return Err(format!("`{}` cannot be added to this entity", kind.name()));
        }
        check_owner(kind.role, &scene[owner], &scene[owner].type_name())
            .map_err(|cause| format!("`{}` {cause}", kind.name()))?;
        if document.history.serial == 0 && place.is_none() {
            accept_fields(&kind, &mut document, scene).map_err(context)?;
        }
        let object = kind.create(&document.fields, true, self.factory).map_err(context)?;
        kind.check_fit(&*object, &scene[owner]).map_err(context)?;
        let identity = (kind.type_id, kind.role.variant(&*object));
        let stays = |serial| {
            !removals.iter().any(|removal| removal.takes(owner, Slot::Component(serial), scene))
        };
        let is_added = |other: &Addition| matches!(other, Addition::Part { owner: to, kind, object, .. } if *to == owner && (kind.type_id, kind.role.variant(&**object)) == identity);
        let is_there = scene
            .listed_components(owner)
            .any(|old| (old.type_id, old.variant) == identity && stays(old.serial));
        if matches!(kind.role, Role::Component { .. })
            && (is_there || additions.iter().any(is_added))
        {
            return Err(format!("it has a `{}` already", kind.name()));
        }
        Ok(Addition::Part { owner, kind, object, document: Box::new(document), place })
    }

    /// Returns the changes that undo them.
    pub(super) fn restructure(
        &self,
        mut removals: Vec<Removal>,
        additions: Vec<Addition>,
        cx: &mut Context,
    ) -> Vec<Change> {
        // Places are those from before, so the inverse fills them from the first up.
        removals.sort_by_key(|removal| (removal.place, removal.owner));
        removals.dedup_by(|a, b| (a.owner, a.target) == (b.owner, b.target));
        let is_within_another = |removal: &Removal| {
            removals.iter().any(|other| other.takes(removal.owner, Slot::Entity, cx))
        };
        let are_within = Vec::from_iter(removals.iter().map(is_within_another));
        let mut inverse = Vec::new();
        for (Removal { owner, target, document, place }, is_within) in
            removals.into_iter().zip(are_within).rev()
        {
            match target {
                _ if is_within => continue,
                Ok(child) => _ = cx.remove(child),
                Err(Slot::Component(serial)) => cx.detach_serial(owner, serial),
                Err(slot) => slots::remove_inner(&mut cx[owner], slot),
            }
            inverse.push(Change {
                start: Some(owner),
                path: String::new(),
                action: Action::Add(Box::new(document), Some(place)),
            });
        }
        inverse.reverse();
        for addition in additions {
            let (start, path) = match addition {
                Addition::Subtree { plan, parent, place } => {
                    (add_subtree(*plan, parent, place, self.factory, cx), String::new())
                }
                Addition::Part { owner, kind, object, document, place } => {
                    let slot = add_part(owner, (kind, object), *document, place, self.factory, cx);
                    (owner, self.path_among(owner, slot, cx, |_| true))
                }
            };
            inverse.push(Change { start: Some(start), path, action: Action::Remove });
        }
        inverse
    }
}

/// Has a part that is taken out of a document refer to entities by their ids.
fn restore_references(part: &mut Document, whole: &Document) {
    part.for_each_reference(&mut |reference| {
        if let crate::scene::Value::Node(id) = *reference {
            whole.for_each(&mut |node| {
                node.entity()
                    .filter(|_| node.id() == id)
                    .into_iter()
                    .for_each(|entity| *reference = crate::scene::Value::Entity(entity));
            });
        }
    });
}

fn add_subtree(
    mut plan: Plan,
    parent: EntityId,
    place: Option<usize>,
    factory: &Factory,
    cx: &mut Context,
) -> EntityId {
    let top = plan.top();
    cx.begin_restoring();
    plan.begin(cx);
    if let Some(place) = place {
        let later =
            Vec::from_iter(cx.all_children(parent).skip(place).filter(|child| *child != top));
        cx.order_children(parent, &later);
        if cx.try_resource::<Successors>().is_none() {
            cx.install(|cx| cx.set_resource(Successors::default()));
        }
        cx.resource_mut::<Successors>().0.extend(plan.successors());
    }
    let factory = factory.clone();
    cx.defer(move |cx| {
        with_assets(factory.assets(), || plan.finish(cx, false));
        plan.failures.into_iter().for_each(|cause| cx.report(invalid("a patch", cause)));
    });
    top
}

fn add_part(
    owner: EntityId,
    (kind, object): (Rc<Kind>, Box<dyn Any>),
    document: Document,
    place: Option<usize>,
    factory: &Factory,
    cx: &mut Context,
) -> Slot {
    match kind.role {
        Role::Handler(boxed) => {
            let animations =
                cx[owner].as_animatable_mut().expect("the owner has been checked").animations_mut();
            let old_number = document
                .history
                .serial
                .checked_sub(1)
                .filter(|number| animations.numbered_mut(*number).is_none());
            let number = old_number.unwrap_or(animations.next_number());
            if document.history.serial > 0 {
                animations.put(number, boxed(object));
            } else {
                BuiltIn::default().add(kind.role, object, &mut cx[owner]);
            }
            Slot::Handler(number)
        }
        Role::Mover(_) => {
            BuiltIn::default().add(kind.role, object, &mut cx[owner]);
            let movers = &mut cx[owner].expect::<dyn Moving>().motion_mut().movers;
            let place = place.unwrap_or(usize::MAX).min(movers.len() - 1);
            movers[place..].rotate_right(1);
            Slot::Mover(place)
        }
        _ => {
            attach(kind.role, object, owner, cx);
            let mut serials = Vec::from_iter(cx.listed_components(owner).map(|part| part.serial));
            let place = place.unwrap_or(usize::MAX).min(serials.len() - 1);
            serials[place..].rotate_right(1);
            cx.order_components(owner, &serials);
            let (serial, assets) = (serials[place], factory.assets().clone());
            if document.history.serial > 0 {
                // Once its hook has run.
                cx.defer(move |cx| {
                    let Some(object) =
                        cx.is_live(owner).then(|| cx.component_by_serial(owner, serial)).flatten()
                    else {
                        return;
                    };
                    let outcome = with_assets(&assets, || conform(&kind, object, &document));
                    let outcome = outcome
                        .and_then(|_| restore_subscriptions(&document.history, owner, serial, cx));
                    outcome.unwrap_or_else(|cause| cx.report(invalid("a patch", cause)));
                });
            }
            Slot::Component(serial)
        }
    }
}
