//! The places in which a live entity has objects with fields.

use std::any::Any;

use crate::gameplay::{DroneHost, Motion, Moving};
use crate::scene::{Entity, EntityExt, EntityId, Listed, Origin, Scene};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    Entity,
    Motion,
    Mover(usize),
    Handler(u64),
    Component(u64),
    Drone(EntityId),
}

pub(super) fn listed<'a>(object: &'a dyn Any, type_name: &'static str) -> Listed<'a> {
    Listed {
        serial: 0,
        origin: Origin::default(),
        type_id: object.type_id(),
        type_name,
        variant: "",
        object: Some(object),
    }
}

/// The entity itself or, if it is there to run a drone, that.
pub(super) fn object_of(scene: &Scene, id: EntityId) -> (Listed<'_>, bool) {
    let entity = &scene[id];
    let host = scene.internal_flags(id)[0].then(|| entity.behavior::<dyn DroneHost>()).flatten();
    let object = match host {
        Some(host) => listed(host.drone(), host.drone_type()),
        None => listed(entity.as_any(), entity.__type_name()()),
    };
    (Listed { serial: id.serial(), origin: scene.origin_of(id), ..object }, host.is_some())
}

/// Visits an entity's motion, movers, handlers and components, in that order.
pub(super) fn for_each_part<'a>(
    scene: &'a Scene,
    id: EntityId,
    mut visit: impl FnMut(Slot, Listed<'a>),
) {
    for_each_inner(&scene[id], &mut visit);
    scene.listed_components(id).for_each(|part| visit(Slot::Component(part.serial), part));
}

/// Those that the entity itself holds.
fn for_each_inner<'a>(entity: &'a dyn Entity, mut visit: impl FnMut(Slot, Listed<'a>)) {
    if let Some(motion) = entity.behavior::<dyn Moving>().map(Moving::motion) {
        visit(Slot::Motion, listed(motion, std::any::type_name::<Motion>()));
        for (place, mover) in motion.movers.iter().enumerate() {
            mover.iter().for_each(|mover| {
                visit(Slot::Mover(place), listed((**mover).as_any(), mover.__type_name()))
            });
        }
    }
    for (number, handler) in
        entity.as_animatable().into_iter().flat_map(|holder| holder.animations().numbered())
    {
        visit(
            Slot::Handler(number),
            Listed { serial: number + 1, ..listed(handler.as_any(), handler.__type_name()) },
        );
    }
}

/// Those of `for_each_part`, and then its drones.
pub(super) fn parts_of(scene: &Scene, id: EntityId) -> Vec<(Slot, Listed<'_>)> {
    parts_with(&scene[id], Some(scene), id)
}

/// Like `parts_of`, for an entity that may be lent out.
pub(super) fn parts_with<'a>(
    entity: &'a dyn Entity,
    scene: Option<&'a Scene>,
    id: EntityId,
) -> Vec<(Slot, Listed<'a>)> {
    let mut parts = Vec::new();
    for_each_inner(entity, |slot, part| parts.push((slot, part)));
    let Some(scene) = scene else { return parts };
    parts.extend(scene.listed_components(id).map(|part| (Slot::Component(part.serial), part)));
    for child in scene.all_children(id).filter(|child| scene.try_get(*child).is_ok()) {
        if let (drone, true) = object_of(scene, child) {
            parts.push((Slot::Drone(child), drone));
        }
    }
    parts
}

/// The children that are not drones.
pub(super) fn children_of(scene: &Scene, id: EntityId) -> Vec<EntityId> {
    scene.all_children(id).filter(|child| !scene.is_a::<dyn DroneHost>(*child)).collect()
}

pub(super) fn own_object(entity: &mut dyn Entity, is_drone: bool) -> &mut dyn Any {
    if is_drone { entity.expect::<dyn DroneHost>().drone_mut() } else { entity.as_any_mut() }
}

/// It wakes the entity.
pub(super) fn object_mut(scene: &mut Scene, id: EntityId, slot: Slot) -> Option<&mut dyn Any> {
    match slot {
        Slot::Component(serial) => scene.component_by_serial(id, serial),
        Slot::Drone(node) => Some(own_object(scene.get_mut(node)?, true)),
        _ => inner_mut(scene.get_mut(id)?, slot),
    }
}

/// The entity, or a part that it holds itself.
pub(super) fn inner_mut(entity: &mut dyn Entity, slot: Slot) -> Option<&mut dyn Any> {
    Some(match slot {
        Slot::Entity => entity.as_any_mut(),
        Slot::Motion => entity.behavior_mut::<dyn Moving>()?.motion_mut(),
        Slot::Mover(place) => entity
            .behavior_mut::<dyn Moving>()?
            .motion_mut()
            .movers
            .get_mut(place)?
            .as_deref_mut()?
            .as_any_mut(),
        Slot::Handler(number) => {
            entity.as_animatable_mut()?.animations_mut().numbered_mut(number)?.as_any_mut()
        }
        Slot::Component(_) | Slot::Drone(_) => return None,
    })
}

/// Takes out a mover or a handler.
pub(super) fn remove_inner(entity: &mut dyn Entity, slot: Slot) {
    match slot {
        Slot::Mover(place) => _ = entity.expect::<dyn Moving>().motion_mut().movers.remove(place),
        Slot::Handler(number) => {
            _ = entity.as_animatable_mut().map(|holder| holder.animations_mut().take(number))
        }
        _ => {}
    }
}
