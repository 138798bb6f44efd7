//! Logic with no body.

use std::any::{Any, type_name};
use std::collections::BTreeMap;

use downcast_rs::{Downcast, impl_downcast};

use crate::entity;
use crate::scene::{Activity, Context, Entity, EntityId, Service, short_name};

/// Logic that runs every frame and has no body, so that the entities it drives can stay still.
///
/// | Added with | It lasts |
/// | --- | --- |
/// | [`link_drone`](Context::link_drone) | As long as an entity, and pauses with it |
/// | [`add_drone`](Context::add_drone) | As long as the scene |
/// | [`add_global_drone`](Context::add_global_drone) | As long as the game, and runs in whichever scene is on top |
///
/// The first two are [internal](crate::Scene::add_internal) entities, under the linked one or the root, and the timers
/// and listeners that they make end with them. A global drone's belong to the scene.
///
/// ```
/// # use footlight::prelude::*;
/// struct Patrol;
///
/// impl Drone for Patrol {
///     fn update(&mut self, me: DroneId, cx: &mut Context) {
///         let stride = vec2(10.0 * cx.dt(), 0.0);
///         if let Some(guard) = me.linked() {
///             cx[guard].expect::<dyn Transformable>().move_by(stride);
///         }
///     }
/// }
///
/// let mut scene = Scene::new();
/// let guard = scene.add(Sprite::new());
/// scene.with_context(|cx| cx.link_drone(guard, Patrol));
/// scene.advance(2.0);
/// assert_eq!(scene[guard].position().x, 20.0);
/// ```
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Drone: Downcast {
    /// Called before its first turn in a scene. A global drone gets it in each scene that it meets.
    fn on_start(&mut self, me: DroneId, cx: &mut Context) {}

    /// Called every frame.
    fn update(&mut self, me: DroneId, cx: &mut Context) {}

    /// Called on every fixed step.
    fn fixed_update(&mut self, me: DroneId, cx: &mut Context) {}

    /// Called once for one that has started, when it is removed or its entity or scene ends. A
    /// global drone that lasts to the end of the game is only dropped.
    fn on_end(&mut self, me: DroneId, cx: &mut Context) {}
}
impl_downcast!(Drone);

/// Names a [`Drone`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub struct DroneId(Place);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
enum Place {
    InScene { node: EntityId, linked: Option<EntityId> },
    Global(u64),
}

impl DroneId {
    /// The entity that it is linked to, if it is.
    pub fn linked(self) -> Option<EntityId> {
        match self.0 {
            Place::InScene { linked, .. } => linked,
            Place::Global(_) => None,
        }
    }
}

/// # Drones
impl Context<'_> {
    /// Adds a drone that ends with `entity`.
    pub fn link_drone(&mut self, entity: impl Into<EntityId>, drone: impl Drone) -> DroneId {
        let linked = entity.into();
        let node = self.add_internal(linked, DroneNode { drone, linked: Some(linked) }).id();
        DroneId(Place::InScene { node, linked: Some(linked) })
    }

    /// Adds a drone that ends with the scene.
    pub fn add_drone(&mut self, drone: impl Drone) -> DroneId {
        DroneId(Place::InScene {
            node: self.add_internal(self.root(), DroneNode { drone, linked: None }).id(),
            linked: None,
        })
    }

    /// Adds a drone that outlives scenes. Global drones run after the scene's services.
    pub fn add_global_drone(&mut self, drone: impl Drone) -> DroneId {
        if self.try_shared::<GlobalDrones>().is_none() {
            self.set_shared(GlobalDrones::default());
            self.add_stage_service(GlobalDroneTurns);
        }
        let all = self.shared_mut::<GlobalDrones>();
        all.last_serial += 1;
        all.by_serial
            .insert(all.last_serial, Global { drone: Some(Box::new(drone)), has_started: false });
        DroneId(Place::Global(all.last_serial))
    }

    /// Ends a drone, which can be the caller. Returns false if it had ended already.
    pub fn remove_drone(&mut self, drone: DroneId) -> bool {
        match drone.0 {
            Place::InScene { node, .. } => self.remove(node),
            Place::Global(serial) => {
                let all = self.try_shared_mut::<GlobalDrones>();
                let Some(removed) = all.and_then(|all| all.by_serial.remove(&serial)) else {
                    return false;
                };
                if let Global { drone: Some(mut started), has_started: true } = removed {
                    started.on_end(drone, self);
                }
                true
            }
        }
    }

    /// The drone, if it has not ended and is a `D`.
    ///
    /// # Panics
    /// If it is lent out to its own callback.
    #[track_caller]
    pub fn drone_mut<D: Drone>(&mut self, drone: DroneId) -> Option<&mut D> {
        match drone.0 {
            Place::InScene { node, .. } => {
                Some(&mut self.get_mut(node.cast::<DroneNode<D>>())?.drone)
            }
            Place::Global(serial) => match &mut self.global_drone(serial)?.drone {
                Some(drone) => drone.downcast_mut(),
                None => panic!(
                    "the drone `{}` is lent out to its own callback; use `self`",
                    short_name(type_name::<D>())
                ),
            },
        }
    }

    /// The first `D` that is linked to the entity, other than the caller.
    pub fn drone_of<D: Drone>(&self, entity: impl Into<EntityId>) -> Option<DroneId> {
        let (node, found) = self.children_of::<DroneNode<D>>(entity).next()?;
        Some(DroneId(Place::InScene {
            node: node.id(),
            linked: found.linked.or(self.parent(node).filter(|parent| *parent != self.root())),
        }))
    }

    fn global_drone(&mut self, serial: u64) -> Option<&mut Global> {
        self.try_shared_mut::<GlobalDrones>()?.by_serial.get_mut(&serial)
    }
}

/// The behaviour of an entity that is there only to run a drone.
#[cfg_attr(not(feature = "prefab"), expect(dead_code))]
pub(crate) trait DroneHost {
    fn drone(&self) -> &dyn Any;

    fn drone_mut(&mut self) -> &mut dyn Any;

    fn drone_type(&self) -> &'static str;
}

impl<D: Drone> DroneHost for DroneNode<D> {
    fn drone(&self) -> &dyn Any {
        &self.drone
    }

    fn drone_mut(&mut self) -> &mut dyn Any {
        &mut self.drone
    }

    fn drone_type(&self) -> &'static str {
        type_name::<D>()
    }
}

struct DroneNode<D> {
    drone: D,
    linked: Option<EntityId>,
}

impl<D: Drone> DroneNode<D> {
    fn call(&mut self, hook: fn(&mut D, DroneId, &mut Context), cx: &mut Context) -> Activity {
        hook(&mut self.drone, DroneId(Place::InScene { node: cx.me(), linked: self.linked }), cx);
        Activity::Awake
    }
}

#[entity(implements(DroneHost))]
impl<D: Drone> Entity for DroneNode<D> {
    fn on_attach(&mut self, cx: &mut Context) {
        // One from a file has yet to learn that.
        self.linked = self.linked.or(cx.parent(cx.me()).filter(|parent| *parent != cx.root()));
        self.call(D::on_start, cx);
    }

    fn on_detach(&mut self, cx: &mut Context) {
        self.call(D::on_end, cx);
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        self.call(D::update, cx)
    }

    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        self.call(D::fixed_update, cx)
    }
}

/// Kept apart from the service that runs them, so that they can reach each other meanwhile.
#[derive(Default)]
struct GlobalDrones {
    by_serial: BTreeMap<u64, Global>,
    last_serial: u64,
}

struct Global {
    /// `None` while it runs.
    drone: Option<Box<dyn Drone>>,
    has_started: bool,
}

/// The serial of the newest global drone that has started in this scene.
struct NewestStarted(u64);

struct GlobalDroneTurns;

impl GlobalDroneTurns {
    fn run(hook: fn(&mut dyn Drone, DroneId, &mut Context), cx: &mut Context) {
        let all = cx.shared::<GlobalDrones>();
        let (serials, newest) = (Vec::from_iter(all.by_serial.keys().copied()), all.last_serial);
        let started = cx.try_resource().map_or(0, |NewestStarted(serial)| *serial);
        if started != newest {
            cx.install(|cx| cx.set_resource(NewestStarted(newest)));
        }
        for serial in serials {
            if serial > started {
                Self::call(serial, Drone::on_start, cx);
            }
            Self::call(serial, hook, cx);
        }
    }

    fn call(serial: u64, hook: fn(&mut dyn Drone, DroneId, &mut Context), cx: &mut Context) {
        let me = DroneId(Place::Global(serial));
        let Some(mut drone) = cx.global_drone(serial).and_then(|global| global.drone.take()) else {
            return;
        };
        hook(&mut *drone, me, cx);
        match cx.global_drone(serial) {
            Some(place) => *place = Global { drone: Some(drone), has_started: true },
            None => drone.on_end(me, cx),
        }
    }
}

impl Service for GlobalDroneTurns {
    fn update(&mut self, cx: &mut Context) {
        Self::run(Drone::update, cx);
    }

    fn fixed_update(&mut self, cx: &mut Context) {
        Self::run(Drone::fixed_update, cx);
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Class, Instance, KindBuilder, Role, derive_support::Ask, unbox};

    impl Role {
        pub(crate) fn drone<D: Drone>() -> Self {
            let wrap =
                |object| Box::new(DroneNode { drone: *unbox::<D>(object), linked: None }) as _;
            Self::Drone(wrap, std::any::TypeId::of::<DroneNode<D>>())
        }
    }

    impl<D: Drone> KindBuilder<D> {
        /// Makes it a kind of drone, which a file lists among the components to have it linked.
        pub fn drone(self) -> Self {
            self.with_role(Role::drone::<D>())
        }
    }

    impl Class {
        /// A class of drones.
        pub fn drone<D: Instance + Drone>(
            name: &str,
            make: impl Fn() -> Result<D, String> + 'static,
        ) -> Self {
            Self::of(name, Role::drone::<D>(), move |_| make())
        }
    }

    impl<D: Drone> Ask<D> {
        /// Gives the kind this role.
        pub fn drone(kind: KindBuilder<D>) -> KindBuilder<D> {
            kind.drone()
        }
    }
}
