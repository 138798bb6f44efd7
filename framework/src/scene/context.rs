use std::any::type_name;
use std::fmt;
use std::ops::{Deref, DerefMut};

use super::entity::short_name;
use super::{
    AttachError, Component, Entity, EntityId, EntityRef, Handle, ListenerId, LookupError, Outcome,
    Propagation, ReparentError, Scene, SendError, Service, Tick,
};
use crate::color::Color;
use crate::error::Error;
use crate::input::{Controls, Device, Keyboard, Mouse};
use crate::random::Random;

/// What every callback is handed: the rest of the scene, time, input, randomness and shared state.
///
/// It dereferences to the [`Scene`], so `cx.add(..)`, `cx.find(..)` and `cx[handle]` all work.
///
/// ```
/// # use footlight::prelude::*;
/// struct Fuse { seconds_left: f32 }
///
/// #[entity]
/// impl Entity for Fuse {
///     fn update(&mut self, cx: &mut Context) -> Activity {
///         self.seconds_left -= cx.dt();
///         if self.seconds_left <= 0.0 {
///             cx.add(TextSprite::new("Bang"));
///             cx.remove(cx.me());
///         }
///         Activity::Awake
///     }
/// }
/// ```
#[doc(alias("Gdx"))]
pub struct Context<'a> {
    scene: &'a mut Scene,
    me: EntityId,
}

impl<'a> Context<'a> {
    #[inline]
    pub(super) fn new(scene: &'a mut Scene, me: EntityId) -> Self {
        Self { scene, me }
    }

    /// The entity whose callback is running, or the component's owner. For a screen or a service it is the scene's
    /// [`root`](Scene::root).
    #[inline]
    pub fn me(&self) -> EntityId {
        self.me
    }

    /// The seconds of game time in this frame or, during a fixed step, in one step. For an entity or
    /// a component, it follows the entity's [time scale](Scene::set_time_scale).
    #[inline]
    #[doc(alias("delta", "getDeltaTime"))]
    pub fn dt(&self) -> f32 {
        self.dt_of(self.me)
    }

    /// The seconds that this scene has run, up to the end of the current frame.
    /// It stands still while the scene is covered or the game is in the background.
    pub fn elapsed(&self) -> f64 {
        self.schedule.clock.elapsed
    }

    /// The game time of the step or timer that is running, and otherwise [`elapsed`](Self::elapsed).
    /// What a fixed step works out from this is the same at any frame rate.
    pub fn now(&self) -> f64 {
        self.schedule.clock.now
    }

    /// How far the frame lies between the last fixed step and the next, from 0 to 1.
    /// Transforms are blended by it already; use it to blend other state.
    pub fn step_fraction(&self) -> f32 {
        self.schedule.clock.step_fraction()
    }

    /// The keyboard.
    pub fn keyboard(&self) -> &Keyboard {
        &self.host.input.keyboard
    }

    /// The mouse.
    pub fn mouse(&self) -> &Mouse {
        &self.host.input.mouse
    }

    /// The game's actions.
    pub fn controls(&self) -> &Controls {
        &self.host.input.controls
    }

    /// The game's actions, to rebind or to hold from an on-screen control.
    pub fn controls_mut(&mut self) -> &mut Controls {
        &mut self.host.input.controls
    }

    /// The machine's locale and calendar.
    pub fn device(&self) -> &Device {
        &self.host.device
    }

    /// The machine, to ask things of.
    pub fn device_mut(&mut self) -> &mut Device {
        &mut self.host.device
    }

    /// The stage's seeded random source.
    pub fn random(&mut self) -> &mut Random {
        &mut self.host.random
    }

    /// Whether the player has left the game: for another app, another window or the home screen.
    pub fn is_in_background(&self) -> bool {
        self.host.in_background
    }

    /// The stage's one value of type `T`, which all screens share. One that should end with its screen is a
    /// [resource](Scene::resource).
    ///
    /// # Panics
    /// If none was given to [`App::with_shared`](crate::App::with_shared) or
    /// [`set_shared`](Self::set_shared).
    #[track_caller]
    pub fn shared<T: 'static>(&self) -> &T {
        let Some(value) = self.try_shared() else { not_shared(type_name::<T>()) };
        value
    }

    /// Like [`shared`](Self::shared), for a value that the game may not have.
    pub fn try_shared<T: 'static>(&self) -> Option<&T> {
        self.host.shared.get()
    }

    /// Like [`try_shared`](Self::try_shared), to change.
    pub fn try_shared_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.host.shared.get_mut()
    }

    /// Like [`shared`](Self::shared), to change.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn shared_mut<T: 'static>(&mut self) -> &mut T {
        let Some(value) = self.try_shared_mut() else { not_shared(type_name::<T>()) };
        value
    }

    /// Shares a value with all screens, in place of any earlier one of its type.
    pub fn set_shared<T: 'static>(&mut self, value: T) {
        self.host.set_shared(value);
    }

    /// Adds a service that lasts as long as the game, as [`App::with_service`](crate::App::with_service) does.
    ///
    /// # Panics
    /// If the stage has one of this type already.
    #[track_caller]
    pub fn add_stage_service(&mut self, service: impl Service) {
        self.host.add_service(service);
    }

    /// Reports a fault in the game's own scripts or data, and goes on. It is logged, and it fails a [`Harness`](crate::Harness)
    /// test or a run with `--headless`. A debug build shows it over the game until files are next reloaded.
    pub fn fail(&mut self, error: Error) {
        log::error!("{error}");
        self.host.shown_failure = Some(error.to_string());
        self.host.failure.get_or_insert(error);
    }

    #[inline]
    pub(super) fn tick(&mut self) -> Tick<'_> {
        let dt = self.dt();
        let Scene { host, callbacks, graph, .. } = self.scene;
        let (random, profiler) = (&mut host.random, &mut host.profiler);
        Tick { dt, me: self.me, random, changes: &mut callbacks.queue, graph, profiler }
    }
}

/// Repeats methods of the scene. Reached through `DerefMut`, they would borrow the context before
/// their arguments are worked out, and `cx.remove(cx.me())` would not compile.
/// `= T` passes on a type that cannot be inferred.
macro_rules! forward_to_scene {
    ($($name:ident $([$($generics:tt)*])? ($($argument:ident: $ty:ty),*) $(-> $result:ty)? $(= $chosen:ident)?;)*) => {
        /// # Editing the scene
        impl Context<'_> {$(
            #[doc = concat!("See [`Scene::", stringify!($name), "`].")]
            #[inline]
            #[track_caller]
            pub fn $name$(<$($generics)*>)?(&mut self, $($argument: $ty),*) $(-> $result)? {
                self.scene.$name$(::<$chosen>)?($($argument),*)
            }
        )*}
    };
}

forward_to_scene! {
    add[T: Entity](entity: T) -> Handle<T>;
    add_to[T: Entity](parent: impl Into<EntityId>, entity: T) -> Handle<T>;
    add_internal[T: Entity](parent: impl Into<EntityId>, entity: T) -> Handle<T>;
    add_boxed(parent: impl Into<EntityId>, entity: Box<dyn Entity>) -> EntityId;
    remove(entity: impl Into<EntityId>) -> bool;
    clear_children(parent: impl Into<EntityId>);
    reparent(entity: impl Into<EntityId>, parent: impl Into<EntityId>) -> Result<(), ReparentError>;
    set_name(entity: impl Into<EntityId>, name: &str);
    set_z(entity: impl Into<EntityId>, z: i32);
    set_behind_parent(entity: impl Into<EntityId>, is_behind: bool);
    bring_to_front(entity: impl Into<EntityId>);
    lend[R: EntityRef, T](entity: R, call: impl FnOnce(&mut R::Target, &mut Context) -> T) -> T;
    set_paused(entity: impl Into<EntityId>, paused: bool);
    set_time_scale(entity: impl Into<EntityId>, scale: f32);
    set_touch_enabled(entity: impl Into<EntityId>, enabled: bool);
    skip_interpolation(entity: impl Into<EntityId>);
    get_mut[R: EntityRef](entity: R) -> Option<&mut R::Target>;
    try_get_mut[R: EntityRef](entity: R) -> Result<&mut R::Target, LookupError>;
    set_background(color: Color);
    add_service(service: impl Service);
    set_resource[T: 'static](value: T);
    attach(entity: impl Into<EntityId>, component: impl Component);
    try_attach(entity: impl Into<EntityId>, component: impl Component) -> Result<(), AttachError>;
    detach[T: ?Sized + 'static](entity: impl Into<EntityId>) -> bool = T;
    detach_variant[T: ?Sized + 'static](entity: impl Into<EntityId>, variant: &str) -> bool = T;
    swap_component[Old: ?Sized + 'static](entity: impl Into<EntityId>, new: impl Component) = Old;
    component_mut[T: ?Sized + 'static](entity: impl Into<EntityId>) -> Option<&mut T>;
    send[E: 'static](target: impl Into<EntityId>, event: E);
    broadcast[E: 'static](event: E);
    send_now[E: 'static](target: impl Into<EntityId>, event: E) -> Result<Outcome<E>, SendError>;
    listen_to[E: 'static, P: Into<Propagation>](
        target: impl Into<EntityId>,
        priority: i32,
        listener: impl FnMut(&mut E, &mut Context) -> P + 'static
    ) -> ListenerId;
    watch[W: 'static](entity: impl Into<EntityId>) = W;
    unwatch[W: 'static](entity: impl Into<EntityId>) = W;
}

#[track_caller]
fn not_shared(type_name: &str) -> ! {
    panic!("no `{}` is shared; pass one to `App::with_shared`", short_name(type_name))
}

impl Deref for Context<'_> {
    type Target = Scene;

    #[inline]
    fn deref(&self) -> &Scene {
        self.scene
    }
}

impl DerefMut for Context<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Scene {
        self.scene
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scene.fmt(f)
    }
}
