//! The [`Scene`]: who is in it, how they are linked, and how they come and go.

mod debug;
mod edit;
mod kinds;
mod lifecycle;
mod lookup;
mod names;
mod node;
mod slack;
mod tree;

use std::any::Any;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::VecDeque;

pub use edit::ReparentError;
use kinds::Kinds;
pub(super) use lifecycle::Change;
pub use lookup::LookupError;
use names::Names;
pub(super) use node::{Flags, Life, Node};
use rustc_hash::FxHashMap;
pub(super) use slack::{Room, Slack};
pub(super) use tree::Tree;

use super::component::Components;
use super::entity::HookLog;
use super::event::Listeners;
use super::frame::AwakeList;
use super::resources::Resources;
use super::service::Services;
use super::ties::{Holder, Ties};
use super::timer::Timers;
use super::touch::Pointer;
use super::view::View;
use super::virtual_call::VirtualCalls;
use super::watch::Watches;
use super::{Clock, Entity, EntityId, Host};
use crate::draw::{Scaling, Viewport};
use crate::error::Error;
use crate::geometry::Transform;

/// A tree of boxed [`Entity`] objects.
///
/// It has two roots: [`root`](Self::root) for the world, seen through the camera, and
/// [`hud`](Self::hud) for what stays fixed on screen above it. Transform, appearance, time scale
/// and pause pass down the tree. A parent is drawn under its children, and siblings are drawn in
/// order of [z](Self::set_z), then in the order they joined the parent.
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
/// 1. Input since the last frame is delivered in order: touches to entities, Back to the screen.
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
    pub(super) nodes: Vec<Node>,
    /// Lowest first, so that entities that are added together lie in order in memory.
    free_slots: BinaryHeap<Reverse<u32>>,
    pub(super) tree: Tree,
    names: Names,
    pub(super) kinds: Kinds,
    pub(super) slack: Slack,

    pub(super) changes: VecDeque<Change>,
    /// What handlers that have moved their entity ask for, which waits until that move has been swept.
    pub(super) after_travel: Vec<Change>,
    pub(super) callback_depth: u32,
    /// Whose callback is running, and so who owns the listeners and timers that it makes.
    pub(super) holder: Holder,
    /// The slots and transforms of the entities that are lent out, if changed since they were placed.
    pub(super) lent_transforms: Vec<(usize, Transform)>,
    /// Entities that cannot be removed just now, and the removals that wait for them.
    held: Vec<EntityId>,
    held_removals: Vec<EntityId>,
    /// Its screen is having its last hooks.
    is_closing: bool,
    /// Its entities are having, or have had, their `on_detach`.
    pub(super) has_ended: bool,
    pub(super) error: Option<Error>,

    pub(super) components: Components,
    pub(super) listeners: Listeners,
    pub(super) timers: Timers,
    /// By slot, for those that have one of their own.
    pub(super) time_scales: FxHashMap<usize, f32>,
    pub(super) ties: Ties,
    pub(super) watches: Watches,

    pub(super) awake: AwakeList,
    pub(super) entities_updated: usize,
    pub(super) clock: Clock,
    pub(super) services: Services,
    pub(super) resources: Resources,
    pub(super) virtual_calls: VirtualCalls,
    pub(super) hook_log: HookLog,
    /// The stage's screen, whose type the scene does not know. `None` while it is lent out.
    pub(crate) screen: Option<Box<dyn Any>>,
    pub(super) pointers: Vec<Pointer>,
    pub(super) view: View,
    pub(crate) host: Box<Host>,
}

/// The entity at each root.
struct Root;

impl Entity for Root {}

impl Scene {
    /// The world's root, then the HUD's.
    pub(super) const ROOT_IDS: [EntityId; 2] = [EntityId::new(1, 0), EntityId::new(2, 1)];

    /// An empty scene that belongs to no stage, for a test. A game gets its scenes from its
    /// [`Screen`](crate::Screen)s.
    pub fn new() -> Self {
        let viewport = Viewport::new(Viewport::DEFAULT_SIZE, Scaling::Fit);
        Self::with_setup(viewport, Clock::new(Clock::DEFAULT_STEPS_PER_SECOND))
    }

    pub(crate) fn with_setup(viewport: Viewport, clock: Clock) -> Self {
        let mut scene = Self {
            nodes: Vec::new(),
            free_slots: BinaryHeap::new(),
            tree: Tree::default(),
            names: Names::default(),
            kinds: Kinds::default(),
            slack: Slack::default(),
            changes: VecDeque::new(),
            callback_depth: 0,
            holder: Holder::entity(Self::ROOT_IDS[0]),
            lent_transforms: Vec::new(),
            error: None,
            components: Components::default(),
            listeners: Listeners::default(),
            timers: Timers::default(),
            time_scales: FxHashMap::default(),
            ties: Ties::default(),
            watches: Watches::default(),
            held: Vec::new(),
            held_removals: Vec::new(),
            is_closing: false,
            has_ended: false,
            awake: AwakeList::default(),
            entities_updated: 0,
            clock,
            services: Services::default(),
            resources: Resources::default(),
            virtual_calls: Vec::new(),
            hook_log: HookLog::default(),
            after_travel: Vec::new(),
            screen: None,
            pointers: Vec::new(),
            view: View::new(viewport),
            host: Box::new(Host::new()),
        };
        for (id, layer) in Self::ROOT_IDS.into_iter().zip([Flags::empty(), Flags::IN_HUD]) {
            let mut node = Node::new(id, Box::new(Root), scene.kinds.of(&Root));
            // A root counts as awake, so that it is never put on the list of those to update.
            node.flags |= layer | Flags::SHOWN | Flags::AWAKE;
            scene.push_slot(node);
        }
        scene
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

    fn push_slot(&mut self, node: Node) {
        self.nodes.push(node);
        self.tree.push_slot();
        self.view.push_slot();
    }

    /// The node, even if it is on its way out.
    #[inline]
    pub(super) fn node(&self, id: EntityId) -> Option<&Node> {
        self.nodes.get(id.slot()).filter(|node| node.id == id && node.life != Life::Free)
    }

    #[inline]
    pub(super) fn live_node_mut(&mut self, id: EntityId) -> Option<&mut Node> {
        live(&mut self.nodes, id)
    }

    #[inline]
    pub(super) fn is_live(&self, id: EntityId) -> bool {
        self.node(id).is_some_and(|node| node.life == Life::Live)
    }

    /// Whether it is still there to own listeners and timers.
    pub(super) fn is_holding(&self, holder: Holder) -> bool {
        if holder.is_component() { self.is_active(holder) } else { self.is_live(holder.entity) }
    }

    /// Gives a live entity a turn in the next frame and step.
    #[inline]
    pub(super) fn wake(&mut self, id: EntityId) {
        let Some(node) = live(&mut self.nodes, id) else { return };
        node.want_updates();
        self.awake.wants_step |= node.flags.contains(Flags::WANTS_STEP);
        if !node.flags.contains(Flags::AWAKE) {
            node.flags.insert(Flags::AWAKE);
            self.awake.woken.push(id);
        }
    }
}

#[inline]
fn live(nodes: &mut [Node], id: EntityId) -> Option<&mut Node> {
    nodes.get_mut(id.slot()).filter(|node| node.id == id && node.life == Life::Live)
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}
