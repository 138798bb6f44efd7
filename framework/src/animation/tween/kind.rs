//! A tween as data: the steps that it plays, and how far it has come.

use glam::{Vec2, Vec4Swizzles};
use serde::{Deserialize, Serialize};

use super::Tween;
use super::part::{Call, Part};
use super::property::Property;
use super::span::{Change, Drift, Span};
use crate::animation::Easing;
use crate::color::Color;
use crate::geometry::Outline;
use crate::inspect::{Inspect, KindBuilder, fields, refuse_closure};
use crate::scene::{Behavior, Entity, EntityExt, Signal};

/// Each is named after the function of `Tween` that makes it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum Step {
    MoveTo(To<Vec2>),
    MoveBy(By<Vec2>),
    ScaleTo(To<Vec2>),
    ScaleBy(By<Vec2>),
    RotateTo(To<f32>),
    RotateBy(By<f32>),
    FadeTo(To<f32>),
    FadeBy(By<f32>),
    TintTo(To<Color>),
    TintBy(By<Color>),
    Shake(By<f32>),
    FadeIn {
        seconds: f32,
        #[serde(default, skip_serializing_if = "is_linear")]
        easing: Easing,
    },
    Follow {
        path: Outline,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        turning: bool,
        seconds: f32,
        #[serde(default, skip_serializing_if = "is_linear")]
        easing: Easing,
    },
    Wait(f32),
    Send(Signal),
    Remove,
    Sequence(Vec<Step>),
    Parallel(Vec<Step>),
    Repeat(u32, Vec<Step>),
    Forever(Vec<Step>),
    Yoyo(Vec<Step>),
    #[serde(skip_deserializing, serialize_with = "refuse_closure")]
    Closure(()),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct To<T> {
    to: T,
    seconds: f32,
    #[serde(default, skip_serializing_if = "is_linear")]
    easing: Easing,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct By<T> {
    by: T,
    seconds: f32,
    #[serde(default, skip_serializing_if = "is_linear")]
    easing: Easing,
}

fn is_linear(easing: &Easing) -> bool {
    matches!(easing, Easing::Linear)
}

impl<T> To<T> {
    fn of(span: &Span, to: T) -> Self {
        Self { to, seconds: span.seconds as f32, easing: span.easing }
    }

    fn tween(self, make: fn(T, f32) -> Tween) -> Tween {
        make(self.to, self.seconds).eased(self.easing)
    }
}

impl<T> By<T> {
    fn of(span: &Span, by: T) -> Self {
        Self { by, seconds: span.seconds as f32, easing: span.easing }
    }

    fn tween(self, make: fn(T, f32) -> Tween) -> Tween {
        make(self.by, self.seconds).eased(self.easing)
    }
}

impl Step {
    /// Those of a part that has not begun.
    fn all_of(part: &Part) -> Vec<Self> {
        match part {
            Part::Sequence { parts, .. } if parts.len() != 1 => {
                parts.iter().map(Self::of).collect()
            }
            other => vec![Self::of(other)],
        }
    }

    fn of(part: &Part) -> Self {
        match part {
            Part::Span(span) => Self::of_span(span),
            Part::Call(Call::Send(signal)) => Self::Send(Signal::clone(signal)),
            Part::Call(Call::Remove) => Self::Remove,
            Part::Call(Call::Closure(_)) | Part::Handler(_) => Self::Closure(()),
            Part::Sequence { parts, .. } => Self::Sequence(parts.iter().map(Self::of).collect()),
            Part::Parallel { branches, .. } => {
                Self::Parallel(branches.iter().map(|branch| Self::of(&branch.part)).collect())
            }
            Part::Repeat(repeat) => match repeat.left {
                Some(times) => Self::Repeat(times, Self::all_of(&repeat.fresh)),
                None => Self::Forever(Self::all_of(&repeat.fresh)),
            },
            Part::Yoyo { part, .. } => Self::Yoyo(Self::all_of(part)),
        }
    }

    fn of_span(span: &Span) -> Self {
        let (seconds, easing) = (span.seconds as f32, span.easing);
        match span.change {
            Change::Nothing => Self::Wait(seconds),
            Change::To { from: Some(_), .. } => Self::FadeIn { seconds, easing },
            Change::To { property, to, .. } => match property {
                Property::Position => Self::MoveTo(To::of(span, to.xy())),
                Property::Scale => Self::ScaleTo(To::of(span, to.xy())),
                Property::Rotation => Self::RotateTo(To::of(span, to.x)),
                Property::Alpha => Self::FadeTo(To::of(span, to.x)),
                Property::Tint => Self::TintTo(To::of(span, Color::from_channels(to))),
            },
            Change::By { property, amount: by } | Change::Times { property, factor: by } => {
                match property {
                    Property::Position => Self::MoveBy(By::of(span, by.xy())),
                    Property::Scale => Self::ScaleBy(By::of(span, by.xy())),
                    Property::Rotation => Self::RotateBy(By::of(span, by.x)),
                    Property::Alpha => Self::FadeBy(By::of(span, by.x)),
                    Property::Tint => Self::TintBy(By::of(span, Color::from_channels(by))),
                }
            }
            Change::Shake(strength) => Self::Shake(By::of(span, strength)),
            Change::Follow { ref path, turning } => {
                Self::Follow { path: path.clone(), turning, seconds, easing }
            }
            Change::Custom(_) => Self::Closure(()),
        }
    }

    fn join(steps: Vec<Self>) -> Tween {
        match <[Self; 1]>::try_from(steps) {
            Ok([only]) => only.tween(),
            Err(steps) => Self::Sequence(steps).tween(),
        }
    }

    fn tween(self) -> Tween {
        match self {
            Self::MoveTo(span) => span.tween(Tween::move_to),
            Self::MoveBy(span) => span.tween(Tween::move_by),
            Self::ScaleTo(span) => span.tween(Tween::scale_to),
            Self::ScaleBy(span) => span.tween(Tween::scale_by),
            Self::RotateTo(span) => span.tween(Tween::rotate_to),
            Self::RotateBy(span) => span.tween(Tween::rotate_by),
            Self::FadeTo(span) => span.tween(Tween::fade_to),
            Self::FadeBy(span) => span.tween(Tween::fade_by),
            Self::TintTo(span) => span.tween(Tween::tint_to),
            Self::TintBy(span) => span.tween(Tween::tint_by),
            Self::Shake(span) => span.tween(Tween::shake),
            Self::FadeIn { seconds, easing } => Tween::fade_in(seconds).eased(easing),
            Self::Follow { path, turning, seconds, easing } => {
                Tween::span(Change::Follow { path, turning }, seconds).eased(easing)
            }
            Self::Wait(seconds) => Tween::wait(seconds),
            Self::Send(signal) => Tween::send(signal),
            Self::Remove => Tween::remove(),
            Self::Sequence(steps) => Tween::sequence(steps.into_iter().map(Self::tween)),
            Self::Parallel(steps) => Tween::parallel(steps.into_iter().map(Self::tween)),
            Self::Repeat(times, steps) => Self::join(steps).repeat(times),
            Self::Forever(steps) => Self::join(steps).forever(),
            Self::Yoyo(steps) => Self::join(steps).yoyo(),
            Self::Closure(()) => unreachable!("no file can hold a closure"),
        }
    }
}

impl Inspect for Tween {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::new(|arguments| arguments.take("steps").map(Step::join)), |tween| {
            /// What it plays, one after another, such as `MoveBy(by: (0, -20), seconds: 0.25, easing: QuadOut)`.
            param steps: Vec<Step> => Step::all_of(tween.unplayed()), *tween = Step::join(steps);
            /// How far it has come.
            state progress: Option<(Part, Drift)> => tween.original.is_some().then(|| (tween.part.clone(), tween.drift)),
                tween.put_progress(progress);
        })
        .fits(|tween, entity| tween.downcast_ref().map_or(Ok(()), |tween: &Self| tween.check_target(entity)))
        .handler()
    }
}

impl Tween {
    fn unplayed(&self) -> &Part {
        self.original.as_deref().unwrap_or(&self.part)
    }

    fn put_progress(&mut self, progress: Option<(Part, Drift)>) -> Result<(), String> {
        let unplayed = self.unplayed().clone();
        let Some((mut part, drift)) = progress else {
            *self = Self::from_part(unplayed);
            return Ok(());
        };
        let mut is_sound = true;
        part.for_each(&mut |part| {
            is_sound &=
                !matches!(part, Part::Sequence { parts, current } if *current > parts.len());
        });
        *self = Self { part, drift, original: Some(Box::new(unplayed)) };
        is_sound.then_some(()).ok_or_else(|| "it has gone past its last step".into())
    }

    fn check_target(&self, entity: &dyn Entity) -> Result<(), String> {
        let mut missing = None;
        self.unplayed().clone().for_each(&mut |part| {
            let Part::Span(Span { change, .. }) = part else { return };
            let needed = match change {
                Change::Nothing | Change::Custom(_) => return,
                Change::To { property, .. }
                | Change::By { property, .. }
                | Change::Times { property, .. }
                    if matches!(property, Property::Alpha | Property::Tint) =>
                {
                    Behavior::Renderable
                }
                _ => Behavior::Transformable,
            };
            missing = missing.or((!entity.has_behavior(needed)).then_some(needed));
        });
        missing.map_or(Ok(()), |needed| Err(format!("it needs an entity that is `{needed:?}`")))
    }
}
