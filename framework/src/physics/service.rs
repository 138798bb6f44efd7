use std::fmt;

use glam::{Vec2, vec2};

use super::simulation::Simulation;
use crate::gameplay::{Index, SolidChanged, SolidSwept, SolveBodies};
use crate::scene::{Context, EntityId, Service};

const DEFAULT_GRAVITY: Vec2 = vec2(0.0, 490.0);
const DEFAULT_METER: f32 = 50.0;

/// The service that simulates a scene's [`Body`](crate::Body) components, on each fixed step after the
/// entities' turns. It needs the feature `physics`.
///
/// The first body adds the default one, so add your own before that.
///
/// ```
/// # use footlight::{Physics, prelude::*};
/// let mut scene = Scene::new();
/// // For a game that is seen from above, with a hero about 24 units tall.
/// scene.add_service(Physics::new(Vec2::ZERO).with_meter(16.0));
/// ```
pub struct Physics {
    /// Taken out while it is worked on, in which time no callback runs.
    simulation: Option<Box<Simulation>>,
}

impl Physics {
    /// One with this gravity, in units a second squared.
    pub fn new(gravity: Vec2) -> Self {
        let mut physics = Self { simulation: Some(Box::default()) }.with_meter(DEFAULT_METER);
        physics.simulation_mut().world.gravity = Vec2::ZERO;
        physics.set_gravity(gravity);
        physics
    }

    /// Sets how many units a metre has, which is 50 at first. That scales what counts as touching, at
    /// rest or too fast: moving bodies do best from a tenth of a metre to ten metres across.
    ///
    /// # Panics
    /// If that is not from 0.001 to 100,000.
    #[must_use]
    #[track_caller]
    pub fn with_meter(mut self, units: f32) -> Self {
        assert!((1e-3..=1e5).contains(&units), "a metre cannot be {units} units");
        self.simulation_mut().world.integration_parameters.length_unit = units;
        self
    }

    /// In units a second squared.
    pub fn gravity(&self) -> Vec2 {
        self.simulation().world.gravity
    }

    /// Changes the gravity, which wakes every body. One that is not finite is ignored.
    pub fn set_gravity(&mut self, gravity: Vec2) {
        if gravity.is_finite() && gravity != self.gravity() {
            let world = &mut self.simulation_mut().world;
            world.gravity = gravity;
            world.wake_up_all(true);
        }
    }

    /// How many bodies had joined by the last step.
    pub fn body_count(&self) -> usize {
        self.simulation().body_count()
    }

    pub(super) fn simulation(&self) -> &Simulation {
        self.simulation.as_ref().expect("no callback runs while it is taken out")
    }

    fn simulation_mut(&mut self) -> &mut Simulation {
        self.simulation.as_mut().expect("no callback runs while it is taken out")
    }

    pub(super) fn install(cx: &mut Context) {
        if cx.service::<Self>().is_none() {
            cx.install(|cx| cx.add_service(Self::default()));
        }
        if Self::with(cx, |state, _| std::mem::replace(&mut state.is_installed, true))
            == Some(false)
        {
            Index::install(cx);
            cx.resource_mut::<Index>().sync_bodies =
                Some(|cx| _ = Self::with(cx, Simulation::catch_up));
            cx.install(|cx| {
                cx.add_service(AfterCollisions);
                cx.listen_to(cx.root(), 0, Self::solve);
                cx.listen_to(cx.root(), 0, |change: &mut SolidChanged, cx| {
                    if !cx.has_component::<super::Body>(change.entity) {
                        Self::with(cx, |simulation, _| {
                            simulation.solids.outdate(change.area);
                            simulation.platforms.changed.insert(change.entity);
                        });
                    }
                });
                cx.listen_to(cx.root(), 0, |solid: &mut SolidSwept, cx| {
                    if !cx.has_component::<super::Body>(solid.entity) {
                        Self::with(cx, |simulation, cx| {
                            simulation.catch_up(cx);
                            simulation.sweep_solid(solid, cx);
                            simulation.platforms.swept.insert(solid.entity);
                        });
                    }
                });
            });
        }
    }

    fn solve(solved: &mut SolveBodies, cx: &mut Context) {
        if cx.time_scale(cx.root()) > 0.0 {
            Self::with(cx, |simulation, cx| {
                solved.has_changed = simulation.step(cx);
                if solved.has_changed {
                    solved.contacts.retain(|contact| simulation.is_frozen(contact, cx));
                    simulation.find_contacts(&mut solved.contacts, cx);
                }
            });
        }
    }

    pub(super) fn with<R>(
        cx: &mut Context,
        work: impl FnOnce(&mut Simulation, &mut Context) -> R,
    ) -> Option<R> {
        let mut simulation = cx.service_mut::<Self>()?.simulation.take()?;
        let result = work(&mut simulation, cx);
        cx.service_mut::<Self>()?.simulation = Some(simulation);
        Some(result)
    }
}

/// With the Earth's gravity, downwards: 490 units a second squared.
impl Default for Physics {
    fn default() -> Self {
        Self::new(DEFAULT_GRAVITY)
    }
}

impl Service for Physics {
    fn on_entity_removed(&mut self, _: EntityId, _: &mut Context) {
        self.simulation_mut().joints.outdate();
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Physics");
        fields.field("gravity", &self.gravity()).field("bodies", &self.body_count()).finish()
    }
}

/// Takes up what listeners have done within the same step, so that a teleport is not drawn as a glide.
struct AfterCollisions;

impl Service for AfterCollisions {
    fn fixed_update(&mut self, cx: &mut Context) {
        Physics::with(cx, Simulation::catch_up);
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Physics {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|_| Ok(Self::default())), |physics| {
                /// In units a second squared.
                param gravity: Vec2 = DEFAULT_GRAVITY => physics.gravity(), physics.set_gravity(gravity);
                /// How many units a metre has.
                param meter: f32 = DEFAULT_METER => physics.simulation().world.integration_parameters.length_unit,
                    physics.simulation_mut().world.integration_parameters.length_unit = if meter.is_nan() { DEFAULT_METER } else { meter.clamp(1e-3, 1e5) };
            })
            .permanent()
            .service()
        }
    }
}
