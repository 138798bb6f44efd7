//! Puts what a file lists under `components` where it belongs.

use std::any::{Any, TypeId};

use crate::gameplay::{FollowPath, Moving};
use crate::inspect::Role;
use crate::scene::{AnimatableExt, Behavior, Entity, EntityExt, EntityId, Scene};

/// What an entity lacks that a part in this role needs, if anything.
pub(crate) fn check_owner(role: Role, entity: &dyn Entity, kind: &str) -> Result<(), String> {
    match role {
        Role::Motion | Role::Mover(_) if entity.behavior::<dyn Moving>().is_none() => {
            Err(format!("needs an entity that moves, such as `MovingSprite`, and not `{kind}`"))
        }
        Role::Handler(_) if !entity.has_behavior(Behavior::Animatable) => {
            Err(format!("needs an entity that is `Animatable`, and not `{kind}`"))
        }
        _ => Ok(()),
    }
}

/// The movers and handlers that an entity's constructor has given it. One that is listed takes the place of one of
/// these of its type, so that writing the entity and loading it again does not double them.
#[derive(Default)]
pub(crate) struct BuiltIn {
    movers: Vec<(TypeId, usize)>,
    handlers: Vec<(TypeId, u64)>,
}

fn take<T>(list: &mut Vec<(TypeId, T)>, type_id: TypeId) -> Option<T> {
    Some(list.remove(list.iter().position(|entry| entry.0 == type_id)?).1)
}

impl BuiltIn {
    pub fn of(entity: &dyn Entity) -> Self {
        let movers =
            entity.behavior::<dyn Moving>().into_iter().flat_map(|moving| &moving.motion().movers);
        let handlers =
            entity.as_animatable().into_iter().flat_map(|holder| holder.animations().numbered());
        Self {
            movers: movers.flatten().map(|mover| (**mover).as_any().type_id()).zip(0..).collect(),
            handlers: handlers
                .map(|(number, handler)| (handler.as_any().type_id(), number))
                .collect(),
        }
    }

    /// Whether it has neither a motion nor a handler.
    pub fn is_bare(entity: &dyn Entity) -> bool {
        entity.behavior::<dyn Moving>().is_none()
            && entity.as_animatable().is_none_or(|holder| holder.animations().is_empty())
    }

    /// Adds a mover, or starts a handler.
    pub fn add(&mut self, role: Role, object: Box<dyn Any>, entity: &mut dyn Entity) {
        let type_id = (*object).type_id();
        if let Role::Handler(boxed) = role {
            let holder = entity.as_animatable_mut().expect("the owner has been checked");
            take(&mut self.handlers, type_id).map(|number| holder.animations_mut().take(number));
            holder.add_animation(boxed(object));
        } else {
            add_mover(role, object, entity);
            if let Some(place) = take(&mut self.movers, type_id) {
                entity.expect::<dyn Moving>().motion_mut().movers.swap_remove(place);
            }
        }
    }
}

pub(crate) fn add_mover(role: Role, mut object: Box<dyn Any>, entity: &mut dyn Entity) {
    let (Role::Mover(add), moving) = (role, entity.expect::<dyn Moving>()) else { return };
    if let Some(path) = object.downcast_mut::<FollowPath>() {
        path.start_at(moving.position());
    }
    add(object, moving.motion_mut());
}

/// Attaches a component, or links a drone.
pub(crate) fn attach(role: Role, object: Box<dyn Any>, owner: EntityId, scene: &mut Scene) {
    match role {
        Role::Component { attach, .. } => attach(object, owner, scene),
        Role::Drone(boxed, _) => {
            let node = scene.add_boxed(owner, boxed(object));
            // As the entity's own, so that a reload does not leave it with two.
            scene.set_internal_flags(node, [true, true]);
        }
        _ => {}
    }
}
