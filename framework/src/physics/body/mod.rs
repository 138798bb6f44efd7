#[cfg(feature = "prefab")]
mod kind;

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use glam::Vec2;

use super::Physics;
use crate::custom_behaviors;
use crate::gameplay::{Collider, Index, RigidBody, Role};
use crate::geometry::{Rect, Shape};
use crate::scene::{Component, Context, CustomBehavior, Entity, EntityExt, Transformable};

/// Of mass, friction and the like. The solver multiplies them, and must not overflow.
const MAX_AMOUNT: f32 = 1e9;

/// A component that puts its owner in the scene's [`Physics`], until either is removed. It needs the
/// feature `physics`.
///
/// Its shapes are in the owner's local space. Velocities, forces and points are in the world's. The owner
/// gets a [`Collision`](crate::Collision) for each body, [`Collider`] or tile map in its mask that it
/// touches, and [queries](Context::overlapping) find it as they do a collider. Being moved does not wake the owner, so one that looks at its place in `update` stays awake.
///
/// ```
/// # use footlight::{Body, prelude::*};
/// let mut scene = Scene::new();
/// let floor = scene.add(Sprite::new().at(vec2(0.0, 100.0)));
/// scene.attach(floor, Body::fixed(Shape::rect(Rect::new(-500.0, 0.0, 1000.0, 20.0))));
///
/// let ball = scene.add(TextSprite::new("o"));
/// scene.attach(ball, Body::dynamic(Shape::circle(Vec2::ZERO, 8.0)).with_restitution(0.3));
///
/// scene.advance(5.0);
/// assert_eq!(scene[ball].position().round(), vec2(0.0, 92.0));
/// assert!(scene.component::<Body>(ball).unwrap().is_asleep());
/// ```
///
/// A velocity, force or place that is not finite is ignored.
///
/// If only one of two dynamic bodies has the other in its mask, they pass through each other, and that one gets the
/// `Collision`. A dynamic body gets no `Collision` from a solid collider whose entity has a body of its own.
///
/// # Panics
/// When it is attached, if its owner is not [`Transformable`].
#[doc(alias("RigidBody2D", "StaticBody2D", "BodyComponent", "Box2D"))]
pub struct Body {
    pub(super) shapes: Rc<[Shape]>,
    /// The same shapes, for the collision world.
    outline: Collider,
    pub(super) settings: Settings,
    pub(super) link: Rc<Link>,
}

/// Whether a [`Body`] is moved by the simulation, by the game or not at all.
///
/// ```
/// # use footlight::{Body, BodyKind, prelude::*};
/// let mut scene = Scene::new();
/// let icicle = scene.add(Sprite::new());
/// scene.attach(icicle, Body::new(BodyKind::Fixed, Shape::circle(Vec2::ZERO, 8.0)));
///
/// // It breaks off.
/// scene.component_mut::<Body>(icicle).unwrap().set_kind(BodyKind::Dynamic);
/// scene.advance(0.5);
/// assert!(scene[icicle].position().y > 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum BodyKind {
    /// Gravity, forces and other bodies do. Setting its entity's transform teleports it.
    Dynamic,
    /// Only the game does, by its velocity or its entity's transform. It pushes and carries dynamic
    /// bodies on its way.
    Kinematic,
    /// Nothing does: it is static. Setting its entity's transform teleports it.
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Settings {
    pub kind: BodyKind,
    pub mass: f32,
    pub friction: f32,
    pub restitution: f32,
    pub damping: f32,
    pub spin_damping: f32,
    pub gravity_scale: f32,
    pub layers: u32,
    pub mask: u32,
    pub is_sensor: bool,
    pub is_upright: bool,
    pub is_bullet: bool,
}

/// Shared with the simulation, which can then write it without waking the owner.
#[derive(Default)]
pub(super) struct Link {
    pub velocity: Cell<Vec2>,
    pub spin: Cell<f32>,
    pub is_asleep: Cell<bool>,
    pub commands: Cell<Option<Commands>>,
}

/// What the game has asked for, besides the link's velocity and spin.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Commands {
    pub force: Vec2,
    pub torque: f32,
    /// The sum of the impulses that were applied at points, and of their moments about the origin.
    pub off_center: (Vec2, f64),
    pub destination: Option<Vec2>,
}

impl Body {
    /// One of a shape, or of several such as [`Shape::pieces`] gives. It has a mass of 1 and a friction
    /// of 0.5, does not bounce, is on layer `1` and meets every layer.
    pub fn new(kind: BodyKind, shapes: impl Into<Vec<Shape>>) -> Self {
        let settings = Settings {
            kind,
            mass: 1.0,
            friction: 0.5,
            restitution: 0.0,
            damping: 0.0,
            spin_damping: 0.0,
            gravity_scale: 1.0,
            layers: 1,
            mask: u32::MAX,
            is_sensor: false,
            is_upright: false,
            is_bullet: false,
        };
        let shapes = Rc::<[Shape]>::from(shapes.into());
        Self { outline: outline_of(Rc::clone(&shapes)), shapes, settings, link: Rc::default() }
    }

    /// A new [dynamic](BodyKind::Dynamic) one.
    pub fn dynamic(shapes: impl Into<Vec<Shape>>) -> Self {
        Self::new(BodyKind::Dynamic, shapes)
    }

    /// A new [kinematic](BodyKind::Kinematic) one.
    pub fn kinematic(shapes: impl Into<Vec<Shape>>) -> Self {
        Self::new(BodyKind::Kinematic, shapes)
    }

    /// A new [fixed](BodyKind::Fixed) one.
    pub fn fixed(shapes: impl Into<Vec<Shape>>) -> Self {
        Self::new(BodyKind::Fixed, shapes)
    }

    /// Sets its mass, which is spread evenly over its shapes.
    ///
    /// # Panics
    /// If that is not above 0, or not finite.
    #[must_use]
    #[track_caller]
    pub fn with_mass(mut self, mass: f32) -> Self {
        assert!(mass > 0.0 && mass.is_finite(), "a body cannot have a mass of {mass}");
        self.settings.mass = mass.clamp(1.0 / MAX_AMOUNT, MAX_AMOUNT);
        self
    }

    /// Sets how it grips, from 0 for ice. Two that touch use the mean of theirs.
    #[must_use]
    pub fn with_friction(mut self, friction: f32) -> Self {
        self.settings.friction = amount(friction);
        self
    }

    /// Sets the part of its speed that it rebounds with, from 0 to 1. Two that touch use the greater.
    #[must_use]
    pub fn with_restitution(mut self, restitution: f32) -> Self {
        self.settings.restitution = amount(restitution);
        self
    }

    /// Slows it as air or a floor would: after `t` seconds, about e<sup>−damping·t</sup> is left of its
    /// velocity and its spin.
    #[must_use]
    pub fn with_damping(mut self, of_velocity: f32, of_spin: f32) -> Self {
        (self.settings.damping, self.settings.spin_damping) =
            (amount(of_velocity), amount(of_spin));
        self
    }

    /// Multiplies the gravity that it feels.
    #[must_use]
    pub fn with_gravity_scale(mut self, scale: f32) -> Self {
        self.settings.gravity_scale = if scale.is_finite() { scale } else { 1.0 };
        self
    }

    /// Sets the layers that it is on, one to a bit.
    #[must_use]
    pub fn with_layers(mut self, layers: u32) -> Self {
        self.set_layers(layers);
        self
    }

    /// Sets the layers that it gets events about, and that can stop it, as a [`Collider`]'s mask does. Two dynamic
    /// bodies push each other only if each is on a layer in the other's mask.
    #[must_use]
    pub fn with_mask(mut self, mask: u32) -> Self {
        self.set_mask(mask);
        self
    }

    /// Sets its velocity while building.
    #[must_use]
    pub fn with_velocity(mut self, velocity: Vec2) -> Self {
        self.set_velocity(velocity);
        self
    }

    /// Makes it a trigger: everything passes through it, while collisions are still reported.
    #[must_use]
    pub fn sensor(mut self) -> Self {
        self.settings.is_sensor = true;
        self
    }

    /// Keeps the simulation from turning it.
    #[must_use]
    pub fn upright(mut self) -> Self {
        self.settings.is_upright = true;
        self
    }

    /// No body passes through another along its way. This also follows how it and those that it meets
    /// turn, as a ball among flippers needs, at some cost.
    #[must_use]
    pub fn bullet(mut self) -> Self {
        self.settings.is_bullet = true;
        self
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.settings.kind
    }

    /// Changes what moves it, as when a crate is picked up.
    pub fn set_kind(&mut self, kind: BodyKind) {
        self.settings.kind = kind;
    }

    /// Changes the layers.
    pub fn set_layers(&mut self, layers: u32) {
        self.settings.layers = layers;
    }

    /// Changes the mask.
    pub fn set_mask(&mut self, mask: u32) {
        self.settings.mask = mask;
    }

    /// Its mass.
    pub fn mass(&self) -> f32 {
        self.settings.mass
    }

    /// Of its centre of mass, in units a second.
    pub fn velocity(&self) -> Vec2 {
        self.link.velocity.get()
    }

    /// Changes the velocity.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.command(velocity, |link, _| link.velocity.set(velocity));
    }

    /// In radians a second, clockwise.
    pub fn spin(&self) -> f32 {
        self.link.spin.get()
    }

    /// Changes the spin.
    pub fn set_spin(&mut self, spin: f32) {
        self.command(Vec2::splat(spin), |link, _| link.spin.set(spin));
    }

    /// Whether it has come to rest. It then costs nothing, and hears no more of what it rests on, until something moves it.
    pub fn is_asleep(&self) -> bool {
        self.link.is_asleep.get()
    }

    /// Pushes a dynamic body throughout the next step. For a steady push, call it in `fixed_update`.
    pub fn apply_force(&mut self, force: Vec2) {
        self.command(force, |_, commands| commands.force += force);
    }

    /// Like [`apply_force`](Self::apply_force), to turn it clockwise.
    pub fn apply_torque(&mut self, torque: f32) {
        self.command(Vec2::splat(torque), |_, commands| commands.torque += torque);
    }

    /// Adds `impulse / mass` to a dynamic body's velocity.
    pub fn apply_impulse(&mut self, impulse: Vec2) {
        if self.kind() == BodyKind::Dynamic {
            self.set_velocity(self.velocity() + impulse / self.mass());
        }
    }

    /// Like [`apply_impulse`](Self::apply_impulse), at a point. That also changes its spin, from the next step.
    pub fn apply_impulse_at(&mut self, impulse: Vec2, point: Vec2) {
        self.apply_impulse(impulse);
        self.command(impulse + point, |_, Commands { off_center: (sum, moment), .. }| {
            *sum += impulse;
            *moment += point.as_dvec2().perp_dot(impulse.as_dvec2());
        });
    }

    /// Puts its entity at a point by the next step, with nothing pushed or drawn on the way. It keeps
    /// its velocity.
    pub fn teleport(&mut self, point: Vec2) {
        self.command(point, |_, commands| commands.destination = Some(point));
    }

    fn command(&mut self, numbers: Vec2, change: impl FnOnce(&Link, &mut Commands)) {
        if numbers.is_finite() {
            let mut commands = self.link.commands.get().unwrap_or_default();
            change(&self.link, &mut commands);
            self.link.commands.set(Some(commands));
        }
    }
}

fn outline_of(shapes: Rc<[Shape]>) -> Collider {
    if let [only] = &*shapes {
        return Collider::new(only.clone());
    }
    let bounds = shapes.iter().map(Shape::bounds).fold(Rect::EMPTY, Rect::union);
    Collider::from_parts(bounds, move |_, add| {
        shapes.iter().for_each(|shape| add(Collider::new(shape.clone()).solid()));
    })
}

fn amount(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(0.0, MAX_AMOUNT) }
}

impl Component for Body {
    fn on_attach(&mut self, owner: &mut dyn Entity, cx: &mut Context) {
        owner.expect::<dyn Transformable>();
        Physics::install(cx);
        cx.watch::<Physics>(cx.me());
        Index::enter(cx, true);
    }

    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        let me = cx.me();
        cx.unwatch::<Physics>(me);
        Physics::with(cx, |simulation, cx| simulation.remove(me, cx));
        Index::leave(cx, true);
    }

    fn custom_behaviors(&self) -> &'static [CustomBehavior] {
        custom_behaviors![RigidBody]
    }
}

impl RigidBody for Body {
    fn as_collider(&self) -> (Collider, Role) {
        let Settings { kind, layers, mask, is_sensor, .. } = self.settings;
        let role = match kind {
            BodyKind::Fixed => Role::Fixed,
            BodyKind::Dynamic if !is_sensor => Role::Dynamic,
            _ => Role::Kinematic,
        };
        let collider = self.outline.clone().with_layers(layers).with_mask(mask);
        (if is_sensor || role == Role::Dynamic { collider } else { collider.solid() }, role)
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Body");
        fields.field("shapes", &self.shapes).field("settings", &self.settings);
        fields.field("velocity", &self.velocity()).finish_non_exhaustive()
    }
}
