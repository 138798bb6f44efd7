//! Changes over a set time, and ways to join them.

mod branch;
mod compose;
#[cfg(feature = "prefab")]
mod kind;
mod part;
mod property;
mod span;

use std::any::Any;
use std::fmt;
use std::rc::Rc;

use glam::{Vec2, Vec4};
use part::{Call, Nested, Part, Run};
use property::{Property, widened};
use span::{Change, Drift, Span};

use super::Easing;
use crate::color::Color;
use crate::geometry::Outline;
use crate::scene::{Animatable, AnimationHandler, EntityExt, Progress, Signal, Tick};

/// An [`AnimationHandler`] that changes something over a set time, or several such joined into one.
///
/// One that goes *to* a value starts from what it finds when its turn comes. Those that go *by* an amount
/// add up when they run together. Time that one part does not need goes to the next, so the outcome is the
/// same at any frame rate. A time that is negative or NaN counts as 0.
///
/// ```
/// # use footlight::prelude::*;
/// let hop = Tween::move_by(vec2(0.0, -20.0), 0.25).eased(Easing::QuadOut).yoyo();
/// let farewell = hop.repeat(2).then(Tween::fade_out(0.5)).then(Tween::remove());
///
/// let mut scene = Scene::new();
/// let frog = scene.add(Sprite::new().with_animation(farewell));
/// scene.advance(0.75);
/// assert_eq!(scene[frog].position().y, -20.0);
/// scene.advance(0.75);
/// assert!(!scene.contains(frog));
/// ```
#[derive(Clone)]
#[must_use = "a tween does nothing until it is added to an entity"]
#[doc(alias("Action", "ObjectAnimator", "ValueAnimator", "AnimationPlayer", "MoveEffect"))]
pub struct Tween {
    part: Part,
    drift: Drift,
    /// What `part` was before it began, since playing rewrites it.
    #[cfg(feature = "prefab")]
    original: Option<Box<Part>>,
}

/// # Changes
impl Tween {
    /// Moves to a position.
    pub fn move_to(position: Vec2, seconds: f32) -> Self {
        Self::to(Property::Position, widened(position), seconds)
    }

    /// Moves by an offset.
    pub fn move_by(offset: Vec2, seconds: f32) -> Self {
        Self::span(Change::By { property: Property::Position, amount: widened(offset) }, seconds)
    }

    /// Goes to a scale.
    pub fn scale_to(scale: Vec2, seconds: f32) -> Self {
        Self::to(Property::Scale, widened(scale), seconds)
    }

    /// Multiplies the scale that it finds. Of two at once, the changes add up.
    pub fn scale_by(factor: Vec2, seconds: f32) -> Self {
        Self::span(Change::Times { property: Property::Scale, factor: widened(factor) }, seconds)
    }

    /// Turns to a rotation, through all the turns that lie between the two numbers.
    pub fn rotate_to(rotation: f32, seconds: f32) -> Self {
        Self::to(Property::Rotation, Vec4::X * rotation, seconds)
    }

    /// Turns by an angle.
    pub fn rotate_by(angle: f32, seconds: f32) -> Self {
        Self::span(Change::By { property: Property::Rotation, amount: Vec4::X * angle }, seconds)
    }

    /// Goes to an alpha.
    pub fn fade_to(alpha: f32, seconds: f32) -> Self {
        Self::to(Property::Alpha, Vec4::X * alpha, seconds)
    }

    /// Adds to the alpha.
    pub fn fade_by(amount: f32, seconds: f32) -> Self {
        Self::span(Change::By { property: Property::Alpha, amount: Vec4::X * amount }, seconds)
    }

    /// Jumps to an alpha of 0 as it or its [delay](Self::delayed) begins, and goes to 1.
    pub fn fade_in(seconds: f32) -> Self {
        let from = Some(Vec4::ZERO);
        Self::span(Change::To { property: Property::Alpha, from, to: Vec4::X }, seconds)
    }

    /// Goes to an alpha of 0.
    pub fn fade_out(seconds: f32) -> Self {
        Self::fade_to(0.0, seconds)
    }

    /// Goes to a tint.
    pub fn tint_to(tint: Color, seconds: f32) -> Self {
        Self::to(Property::Tint, tint.channels(), seconds)
    }

    /// Multiplies the tint that it finds. Of two at once, the changes add up.
    pub fn tint_by(factor: Color, seconds: f32) -> Self {
        Self::span(Change::Times { property: Property::Tint, factor: factor.channels() }, seconds)
    }

    /// Moves along an outline in the parent's space, at an even speed.
    pub fn follow(path: &Outline, seconds: f32) -> Self {
        Self::span(Change::Follow { path: path.clone(), turning: false }, seconds)
    }

    /// Like [`follow`](Self::follow), and turns the entity's x axis the way that it goes.
    pub fn follow_turning(path: &Outline, seconds: f32) -> Self {
        Self::span(Change::Follow { path: path.clone(), turning: true }, seconds)
    }

    /// Trembles by up to `strength` units, less and less, and ends where it began. To shake what is on its way
    /// *to* a position, join the two with [`alongside`](Self::alongside).
    pub fn shake(strength: f32, seconds: f32) -> Self {
        Self::span(Change::Shake(strength), seconds)
    }

    /// Changes anything: `set` is handed the base or behaviour that it asks for, and the part of the way
    /// that is gone, from 0 to 1.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// let count_up = Tween::new(2.0, |label: &mut TextSprite, way| label.set_text(format!("{:.0}", 500.0 * way)));
    /// ```
    pub fn new<T: ?Sized + 'static>(seconds: f32, set: impl Fn(&mut T, f32) + 'static) -> Self {
        Self::span(
            Change::Custom(Rc::new(move |target, progress| set(target.expect(), progress))),
            seconds,
        )
    }

    /// Does nothing for a while.
    pub fn wait(seconds: f32) -> Self {
        Self::span(Change::Nothing, seconds)
    }

    /// Calls a closure, and takes no time. If that stops the tween, no later part runs.
    pub fn call<T: ?Sized + 'static>(call: impl Fn(&mut T, &mut Tick) + 'static) -> Self {
        Self::from_part(Part::Call(Call::Closure(Rc::new(move |target, tick| {
            call(target.expect(), tick)
        }))))
    }

    /// Sends the entity an event, and takes no time.
    pub fn send(event: impl Clone + 'static) -> Self {
        Self::from_part(Part::Call(match <dyn Any>::downcast_ref::<Signal>(&event) {
            Some(signal) => Call::Send(Box::new(signal.clone())),
            None => Call::Closure(Rc::new(move |_, tick| tick.send(tick.me(), event.clone()))),
        }))
    }

    /// Removes the entity, and takes no time.
    pub fn remove() -> Self {
        Self::from_part(Part::Call(Call::Remove))
    }

    /// Sets the easing of each change in it.
    pub fn eased(mut self, easing: Easing) -> Self {
        self.part.for_each(&mut |part| {
            if let Part::Span(span) = part {
                span.easing = easing;
            }
        });
        self
    }

    /// The handlers among its parts that have begun.
    pub(super) fn for_each_nested(&mut self, visit: &mut impl FnMut(&mut dyn AnimationHandler)) {
        self.part.for_each(&mut |part| {
            if let Part::Handler(Nested { running: Some(handler), .. }) = part {
                visit(&mut **handler);
            }
        });
    }

    fn from_part(part: Part) -> Self {
        Self {
            part,
            drift: Drift::default(),
            #[cfg(feature = "prefab")]
            original: None,
        }
    }

    fn to(property: Property, to: Vec4, seconds: f32) -> Self {
        Self::span(Change::To { property, from: None, to }, seconds)
    }

    fn span(change: Change, seconds: f32) -> Self {
        Self::from_part(Part::Span(Span::new(change, seconds)))
    }
}

impl AnimationHandler for Tween {
    fn on_start(&mut self, target: &mut dyn Animatable) {
        self.part.start(target);
    }

    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        #[cfg(feature = "prefab")]
        self.original.get_or_insert_with(|| Box::new(self.part.clone()));
        let dt = tick.dt().into();
        match self.part.advance(&mut Run { target, tick, drift: &mut self.drift, rounds: 0 }, dt) {
            Some(unused) => Progress::Finished { unused: unused as f32 },
            None => Progress::Running,
        }
    }
}

impl fmt::Debug for Tween {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tween").finish_non_exhaustive()
    }
}
