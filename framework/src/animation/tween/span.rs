//! One change over one stretch of time.

use std::f32::consts::TAU;
use std::rc::Rc;

use glam::{Vec2, Vec4, vec2};

use super::property::{Property, widened};
use crate::animation::Easing;
use crate::geometry::Outline;
use crate::scene::{Animatable, EntityExt, Transformable};

/// Frame times are `f32`, so their sum falls a hair short of a span's length as often as not.
const TOLERANCE: f64 = 1e-6;
/// Of x and y. They share no beat, so that a shake does not run along a line.
const SHAKES_PER_SECOND: Vec2 = vec2(13.0, 17.7);

/// For each property, all that one tween has changed it *by*. A change *to* a value carries that along.
pub(super) type Drift = [Vec4; 5];
type Setter = Rc<dyn Fn(&mut dyn Animatable, f32)>;

#[derive(Clone)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Change {
    Nothing,
    To {
        property: Property,
        from: Option<Vec4>,
        to: Vec4,
    },
    /// It adds each frame's share, so that several add up.
    By {
        property: Property,
        amount: Vec4,
    },
    /// It turns into `By` as it begins.
    Times {
        property: Property,
        factor: Vec4,
    },
    Shake(f32),
    Follow {
        path: Outline,
        turning: bool,
    },
    #[cfg_attr(
        feature = "prefab",
        serde(skip_deserializing, serialize_with = "crate::inspect::refuse_closure")
    )]
    Custom(Setter),
}

#[derive(Clone)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Span {
    pub change: Change,
    pub seconds: f64,
    pub easing: Easing,
    elapsed: f64,
    /// The part of the way that has been gone.
    progress: f32,
    is_backwards: bool,
    first_drift: Option<Vec4>,
}

impl Span {
    pub fn new(change: Change, seconds: f32) -> Self {
        Self {
            change,
            seconds: seconds.max(0.0).into(),
            easing: Easing::Linear,
            elapsed: 0.0,
            progress: 0.0,
            is_backwards: false,
            first_drift: None,
        }
    }

    pub fn wait(seconds: f32) -> Self {
        Self::new(Change::Nothing, seconds)
    }

    /// Shows the first state of one that does not start from the target's own.
    pub fn start(&self, target: &mut dyn Animatable) {
        if let Change::To { property: Property::Alpha, from: Some(from), .. } = self.change
            && !self.is_backwards
            && target.as_renderable().is_some()
        {
            Property::Alpha.set(target, from);
        }
    }

    /// Once it has finished, returns the time that is left of `dt`.
    pub fn advance(
        &mut self,
        target: &mut dyn Animatable,
        drift: &mut Drift,
        dt: f64,
    ) -> Option<f64> {
        self.elapsed += dt;
        let unused = Some(self.elapsed - self.seconds).filter(|over| *over >= -TOLERANCE);
        let time = if unused.is_some() { 1.0 } else { (self.elapsed / self.seconds) as f32 };
        let progress = self.easing.apply(if self.is_backwards { 1.0 - time } else { time });
        self.go_to(progress, target, drift);
        unused.map(|unused| unused.clamp(0.0, dt))
    }

    /// Reads what it starts from, unless it has.
    pub fn capture_start(&mut self, target: &mut dyn Animatable, drift: &Drift) {
        match &mut self.change {
            &mut Change::Times { property, factor } => {
                self.change = Change::By { property, amount: property.get(target) * (factor - 1.0) }
            }
            Change::To { property, from, .. } => {
                from.get_or_insert_with(|| property.get(target));
                self.first_drift.get_or_insert(drift[*property as usize]);
            }
            _ => {}
        }
    }

    fn go_to(&mut self, progress: f32, target: &mut dyn Animatable, drift: &mut Drift) {
        self.capture_start(target, drift);
        let before = std::mem::replace(&mut self.progress, progress);
        let (property, step) = match &mut self.change {
            Change::Nothing | Change::Times { .. } => return,
            Change::Custom(set) => return set(target, progress),
            Change::Follow { path, turning } => {
                let (place, target) =
                    (path.place_at(progress), target.expect::<dyn Transformable>());
                return if *turning {
                    target.set_transform(place.with_scale(target.scale()))
                } else {
                    target.set_position(place.position)
                };
            }
            Change::To { property, from, to } => {
                let from = from.unwrap_or(*to);
                let carried = drift[*property as usize] - self.first_drift.unwrap_or_default();
                let value = if progress == 1.0 { *to } else { from + (*to - from) * progress };
                return property.set(target, carried + value);
            }
            Change::By { property, amount } => (*property, *amount * (progress - before)),
            Change::Shake(strength) => {
                let cycles = SHAKES_PER_SECOND * self.seconds.min(1e4) as f32;
                let offset =
                    |progress: f32| (cycles * progress * TAU).map(f32::sin) * (1.0 - progress);
                (Property::Position, widened(*strength * (offset(progress) - offset(before))))
            }
        };
        let value = property.get(target);
        property.set(target, value + step);
        drift[property as usize] += step;
    }

    /// Whether its next advance makes no leap. A custom one may begin far from where its target is.
    pub fn is_smooth(&self) -> bool {
        self.seconds > 0.0
            && (self.has_begun()
                || !matches!(self.change, Change::Custom(_) | Change::Follow { .. }))
    }

    pub fn has_begun(&self) -> bool {
        self.elapsed > 0.0
    }

    pub fn seconds_left(&self) -> f64 {
        self.seconds - self.elapsed
    }

    pub fn is_a_wait(&self) -> bool {
        matches!(self.change, Change::Nothing)
    }

    /// Of one that has finished.
    pub fn reverse(&mut self) {
        (self.elapsed, self.is_backwards) = (0.0, !self.is_backwards);
    }
}
