//! Entities, their behaviours, and the graph that holds them.

mod behavior;
mod clock;
mod component;
mod context;
mod course;
mod entity;
mod event;
mod frame;
mod graph;
mod handler;
mod host;
mod id;
mod merge;
mod prefetch;
mod reload;
mod resources;
mod service;
mod ties;
mod time_scale;
mod timer;
mod touch;
mod view;
mod virtual_call;
mod watch;

pub use behavior::{
    Animatable, AnimatableExt, Appearance, Behavior, BehaviorId, Collidable, CustomBehavior,
    HitShape, RenderKey, Renderable, Touchable, Transformable,
};
pub(crate) use clock::Clock;
pub use component::{AttachError, Component};
pub use context::Context;
pub(crate) use course::{Course, SweepDue};
pub(crate) use entity::short_name;
pub use entity::{Activity, Entity, EntityExt, macro_support};
pub use event::{Collision, CollisionPhase, ComponentExt, ListenerId, Outcome, SendError, Signal};
pub use graph::{LookupError, ReparentError, Scene};
pub use handler::{Animate, AnimationHandler, AnimationId, Animations, Progress, Tick, animate};
pub(crate) use host::Host;
pub use id::{EntityId, EntityRef, Handle};
pub use reload::AssetsReloaded;
pub use service::Service;
pub use timer::TimerId;
pub use touch::{Propagation, Touch, Wheel};
pub use view::Coverage;
pub(crate) use view::Inspection;
