//! Entities, their behaviours, and the graph that holds them.

mod behavior;
mod callbacks;
mod component;
mod context;
mod entity;
mod entity_map;
mod event;
mod frame;
mod graph;
mod handler;
mod host;
mod id;
mod merge;
mod move_kind;
mod origin;
mod prefetch;
mod profiler;
mod reload;
mod resources;
#[cfg(feature = "prefab")]
mod restoring;
mod schedule;
mod service;
mod subscriptions;
mod tasks;
mod timer;
mod touch;
mod value;
mod view;
mod watch;

pub use behavior::{
    Animatable, AnimatableExt, Appearance, Behavior, BehaviorId, Collidable, CustomBehavior,
    HitShape, RenderKey, Renderable, Touchable, Transformable,
};
pub use component::{AttachError, Component};
pub use context::Context;
pub(crate) use entity::short_name;
pub use entity::{Activity, Entity, EntityExt, macro_support};
pub(crate) use entity_map::EntityMap;
pub use event::{Collision, CollisionPhase, ComponentExt, ListenerId, Outcome, SendError, Signal};
pub use graph::{LookupError, ReparentError};
pub use handler::{
    Animate, AnimationHandler, AnimationId, Animations, Progress, Tick, Transient, animate,
};
pub(crate) use host::{HeldScreen, Host};
pub use id::{EntityId, EntityRef, Handle};
pub(crate) use move_kind::{MoveKind, SweepDue};
pub(crate) use profiler::Profiler;
pub use reload::AssetsReloaded;
pub(crate) use schedule::Clock;
pub use service::Service;
pub(crate) use tasks::TaskBoard;
pub use tasks::Tasks;
pub use timer::TimerId;
pub(crate) use touch::{Back, InputChanged, Overheard, Tapped};
pub use touch::{Click, Hover, HoverPhase, Propagation, Touch, Wheel};
pub use value::{Opaque, Value};
pub use view::Coverage;
pub(crate) use view::{Inspection, Sight};
#[cfg(feature = "prefab")]
pub(crate) use {
    origin::{Counts, Made, Origin, SCREEN},
    restoring::{Listed, Maker},
    subscriptions::Subscribed,
    timer::TimerState,
    value::{Invalid, is_identifier, mismatch, with_links},
};

use crate::draw::{Scaling, Viewport};

/// A tree of boxed [`Entity`] objects.
///
/// It has two roots: [`root`](Self::root) for the world, seen through the camera, and
/// [`hud`](Self::hud) for what stays fixed on screen above it. Transform, appearance, time scale
/// and pause pass down the tree. A parent is drawn under its children, but for those that are set
/// [behind](Self::set_behind_parent) it. Siblings are drawn in order of [z](Self::set_z), then in the order they joined
/// the parent.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let ship = scene.add(Group::new().at(vec2(100.0, 0.0)));
/// let flag = scene.add_to(ship, TextSprite::new("Hi").at(vec2(0.0, -20.0)));
/// scene.set_name(flag, "flag");
///
/// assert_eq!(scene.world_position(flag), Some(vec2(100.0, -20.0)));
/// assert_eq!(scene.find::<TextSprite>("flag").unwrap().text(), "Hi");
/// ```
///
/// # The order of a frame
/// 1. [`Tasks`] that have news run their callbacks. Then input since the last frame is delivered in order: touches to
///    entities, Back to the screen.
/// 2. For each fixed step that is due: the timers up to its time, then `fixed_update` of the awake
///    entities with their components, the services (which report collisions) and the screen.
///    A [time scale](Self::set_time_scale) above 1 makes more steps due. Once one of them has asked for a change of screen, further steps wait for a later frame.
/// 3. The remaining timers. Then `update` of each awake entity, followed at once by its animation
///    handlers and its components. With the root in fast forward, 2 and 3 run several times, for parts of the frame.
/// 4. `update` of the services, then of the screen, which so sees how the frame came out. Then
///    `late_update` of the services.
/// 5. Touches on whatever has been hidden, disabled or paused are cancelled.
/// 6. The scene is drawn. `render` runs for those on screen that have changed.
///
/// Entities take their turns in the order they were added. One that is added or woken during a
/// round has its first turn in the next, so none is skipped or visited twice.
///
/// # The life of an entity
/// Adding, removing and reparenting are legal in every callback and take effect at once. The hooks
/// that follow from them wait until the outermost callback has returned, and then run in the order
/// of the edits and of any [events](Self::send). Outside any callback they run at once.
///
/// - `add` gives a handle that works at once; then `on_attach` runs.
/// - `remove` makes the subtree's handles find nothing, and it gets no more turns. Then its touches
///   are cancelled, and `on_detach` runs for children before their parents. During that, the
///   subtree can be reached by handle again. Then it is dropped, with its handlers, components,
///   listeners and timers.
/// - Each `on_attach` is matched by exactly one `on_detach`. An entity that is removed before its
///   `on_attach` gets neither.
/// - When the scene [ends](Self::is_ending), all entities stay in it until each has had its
///   `on_detach`. One that is added meanwhile gets no hooks.
///
/// While its callback runs an entity is *lent out*: it is `self` there, so fetching it panics and
/// queries that hand out entities pass over it. It is still [counted](Self::count), and its name, links and last world transform can still be read.
#[doc(alias("SceneTree", "FlameGame"))]
pub struct Scene {
    /// The entities, and how they are linked.
    graph: graph::Graph,
    components: component::Components,
    /// Which callback is running, and what waits for it to return.
    callbacks: callbacks::Callbacks,
    /// Listeners and timers, and what each ends with.
    subscriptions: subscriptions::Subscriptions,
    /// The time, and who has a turn in it.
    schedule: schedule::Schedule,
    /// The camera, and where and how each entity was last drawn.
    view: view::View,
    watches: watch::Watches,
    pointers: Vec<touch::Pointer>,
    /// What the mouse is over, and where on screen.
    hovered: Option<(EntityId, glam::Vec2)>,
    services: service::Services,
    resources: resources::Resources,
    /// Which hook has made what.
    origins: origin::Origins,
    #[cfg(feature = "prefab")]
    restoring: restoring::Restoring,
    /// The stage's screen, whose type the scene does not know. `None` while it is lent out.
    pub(crate) screen: Option<Box<dyn HeldScreen>>,
    pub(crate) host: Box<Host>,
}

impl Scene {
    /// The world's root, then the HUD's.
    const ROOT_IDS: [EntityId; 2] = [EntityId::new(1, 0), EntityId::new(2, 1)];

    #[cfg(all(feature = "prefab", feature = "physics"))]
    pub(crate) const ROOT: EntityId = Self::ROOT_IDS[0];

    /// An empty scene that belongs to no stage, for a test. A game gets its scenes from its
    /// [`Screen`](crate::Screen)s.
    pub fn new() -> Self {
        let viewport = Viewport::new(Viewport::DEFAULT_SIZE, Scaling::Fit);
        Self::with_setup(viewport, Clock::new(Clock::DEFAULT_STEPS_PER_SECOND))
    }

    pub(crate) fn with_setup(viewport: Viewport, clock: Clock) -> Self {
        Self {
            graph: graph::Graph::new(),
            components: Default::default(),
            callbacks: callbacks::Callbacks::new(),
            subscriptions: Default::default(),
            schedule: schedule::Schedule::new(clock),
            view: view::View::new(viewport),
            watches: Default::default(),
            pointers: Vec::new(),
            hovered: None,
            services: Default::default(),
            resources: Default::default(),
            origins: Default::default(),
            #[cfg(feature = "prefab")]
            restoring: Default::default(),
            screen: None,
            host: Box::new(Host::new()),
        }
    }

    /// The root of the world, which the camera looks at. It has no behaviours and cannot be
    /// removed.
    pub fn root(&self) -> EntityId {
        Self::ROOT_IDS[0]
    }

    /// The root of the HUD, which is in screen coordinates and is drawn above the world.
    pub fn hud(&self) -> EntityId {
        Self::ROOT_IDS[1]
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}
