//! What a scene takes an object of some kind as.

use std::any::{Any, TypeId};

use crate::scene::{AnimationHandler, Component, Entity, EntityId, Scene, Service};

type Object = Box<dyn Any>;

/// Each has what puts an object of the right type in its place.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Entity(fn(Object) -> Box<dyn Entity>),
    /// The `Motion` that a moving entity has, which is changed where it is.
    Motion,
    /// It is handed the `Motion`.
    Mover(fn(Object, &mut dyn Any)),
    Handler(fn(Object) -> Box<dyn AnimationHandler>),
    Component {
        attach: fn(Object, EntityId, &mut Scene),
        view: fn(&dyn Any) -> Option<&dyn Component>,
    },
    /// It runs inside an entity of this type.
    Drone(fn(Object) -> Box<dyn Entity>, TypeId),
    Service(fn(Object, &mut Scene)),
    /// Any other type, which can also be shared, or be a screen.
    Resource(fn(Object, &mut Scene)),
}

pub(crate) fn unbox<T: 'static>(object: Object) -> Box<T> {
    object.downcast().expect("a kind makes objects of its own type")
}

impl Role {
    pub fn entity<T: Entity>() -> Self {
        Self::Entity(|object| unbox::<T>(object))
    }

    pub fn component<T: Component>() -> Self {
        Self::Component {
            attach: |object, owner, scene| scene.attach(owner, *unbox::<T>(object)),
            view: |object| Some(object.downcast_ref::<T>()?),
        }
    }

    pub fn handler<T: AnimationHandler>() -> Self {
        Self::Handler(|object| unbox::<T>(object))
    }

    pub fn service<T: Service>() -> Self {
        Self::Service(|object, scene| scene.add_service(*unbox::<T>(object)))
    }

    pub fn resource<T: 'static>() -> Self {
        Self::Resource(|object, scene| scene.set_resource(*unbox::<T>(object)))
    }

    /// Whether it has a node of its own in the tree.
    pub fn is_node(self) -> bool {
        matches!(self, Self::Entity(_) | Self::Drone(..))
    }

    pub fn is_entity(self) -> bool {
        matches!(self, Self::Entity(_))
    }

    /// Whether a file lists it under `components`.
    pub fn is_part(self) -> bool {
        !matches!(self, Self::Entity(_) | Self::Service(_) | Self::Resource(_))
    }

    /// A component's, and otherwise nothing.
    pub fn variant(self, object: &dyn Any) -> &str {
        let Self::Component { view, .. } = self else { return "" };
        view(object).map_or("", Component::variant)
    }
}
