//! Entities, their behaviours, and the graph that holds them.

mod behavior;
mod clock;
mod context;
mod entity;
mod frame;
mod graph;
mod handler;
mod host;
mod id;
mod service;
mod touch;
mod view;

pub use behavior::{
    Animatable, AnimatableExt, Appearance, Behavior, BehaviorId, CustomBehavior, HitShape,
    Renderable, Touchable, Transformable,
};
pub(crate) use clock::Clock;
pub use context::Context;
pub use entity::{Activity, Entity, EntityExt, macro_support};
pub use graph::{LookupError, ReparentError, Scene};
pub use handler::{AnimationHandler, AnimationId, Animations, Progress, Tick, animate};
pub(crate) use host::Host;
pub use id::{EntityId, EntityRef, Handle};
pub use service::Service;
pub use touch::{Propagation, Touch};
