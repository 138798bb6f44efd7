//! Curves from the time that has passed to the way that has been gone.

use std::f32::consts::{FRAC_PI_2, TAU};

/// The usual one, which overshoots by a tenth.
const OVERSHOOT: f32 = 1.70158;

/// Each family is a curve that starts slowly, and perhaps another for the halves of its `InOut`.
macro_rules! easings {
    ($($about:literal $in:ident $out:ident $both:ident $curve:expr $(, $half:expr)?;)*) => {
        /// How a [`Tween`](crate::Tween) speeds up and slows down. The named ones are Robert Penner's.
        ///
        /// ```
        /// # use footlight::prelude::*;
        /// assert_eq!(Easing::QuadOut.apply(0.5), 0.75);
        /// ```
        #[derive(Clone, Copy, Debug, Default)]
        #[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        #[doc(alias("Interpolation", "Interpolator", "Curve"))]
        pub enum Easing {
            /// An even pace.
            #[default]
            Linear,
            $(
                #[doc = concat!($about, " at the start.")]
                $in,
                #[doc = concat!($about, " at the end.")]
                $out,
                #[doc = concat!($about, " at both ends.")]
                $both,
            )*
            /// CSS's `cubic-bezier(x1, y1, x2, y2)`. Each x is held between 0 and 1.
            CubicBezier(f32, f32, f32, f32),
            /// A curve of the game's own.
            #[cfg_attr(feature = "prefab", serde(skip_deserializing, serialize_with = "crate::inspect::refuse_closure"))]
            Custom(fn(f32) -> f32),
        }

        impl Easing {
            /// The part of the way that is gone at a part of the time. Up to 0 that is exactly 0, and
            /// from 1 exactly 1.
            pub fn apply(self, time: f32) -> f32 {
                match self {
                    _ if time >= 1.0 => 1.0,
                    _ if time <= 0.0 || time.is_nan() => 0.0,
                    Self::Linear => time,
                    $(
                        Self::$in => $curve(time),
                        Self::$out => 1.0 - $curve(1.0 - time),
                        Self::$both => mirrored(easings!(@first $($half,)? $curve), time),
                    )*
                    Self::CubicBezier(x1, y1, x2, y2) => cubic_bezier([x1, x2], [y1, y2], time),
                    Self::Custom(curve) => curve(time),
                }
            }
        }
    };
    (@first $first:expr $(, $second:expr)?) => { $first };
}

easings! {
    "Gently slow" SineIn SineOut SineInOut sine;
    "Slow as a square" QuadIn QuadOut QuadInOut power::<2>;
    "Slow as a cube" CubicIn CubicOut CubicInOut power::<3>;
    "Slow as a fourth power" QuartIn QuartOut QuartInOut power::<4>;
    "Slow as a fifth power" QuintIn QuintOut QuintInOut power::<5>;
    "Exponentially slow" ExpoIn ExpoOut ExpoInOut exponential;
    "Slow as a circle's arc" CircIn CircOut CircInOut circular;
    "Overshoots" BackIn BackOut BackInOut back::<1_000>, back::<1_525>;
    "Wobbles" ElasticIn ElasticOut ElasticInOut elastic::<300>, elastic::<450>;
    "Bounces" BounceIn BounceOut BounceInOut bounce;
}

fn mirrored(curve: fn(f32) -> f32, time: f32) -> f32 {
    if time < 0.5 { curve(2.0 * time) / 2.0 } else { 1.0 - curve(2.0 - 2.0 * time) / 2.0 }
}

fn sine(time: f32) -> f32 {
    1.0 - (time * FRAC_PI_2).cos()
}

fn power<const EXPONENT: i32>(time: f32) -> f32 {
    time.powi(EXPONENT)
}

fn exponential(time: f32) -> f32 {
    (10.0 * (time - 1.0)).exp2()
}

fn circular(time: f32) -> f32 {
    1.0 - (1.0 - time * time).sqrt()
}

fn back<const THOUSANDTHS: u16>(time: f32) -> f32 {
    time * time * (time + (time - 1.0) * OVERSHOOT * f32::from(THOUSANDTHS) / 1e3)
}

fn elastic<const PERIOD_IN_THOUSANDTHS: u16>(time: f32) -> f32 {
    exponential(time) * (TAU * (time - 1.0) * 1e3 / f32::from(PERIOD_IN_THOUSANDTHS)).cos()
}

/// Arcs of one parabola, each half as wide as the next, of which the last ends at its top.
fn bounce(time: f32) -> f32 {
    let from_end = 2.75 * (1.0 - time);
    let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125_f32)];
    arcs.map(|(top, half)| half * half - (from_end - top).powi(2)).into_iter().fold(0.0, f32::max)
}

fn cubic_bezier(x: [f32; 2], y: [f32; 2], time: f32) -> f32 {
    let at = |[a, b]: [f32; 2], t: f64| {
        3.0 * t * (1.0 - t) * ((1.0 - t) * f64::from(a) + t * f64::from(b)) + t.powi(3)
    };
    // By halving, since Newton's method is lost where the curve is upright.
    let (x, mut low, mut high) = (x.map(|x| x.clamp(0.0, 1.0)), 0.0_f64, 1.0);
    for _ in 0..32 {
        let middle = low.midpoint(high);
        if at(x, middle) < time.into() { low = middle } else { high = middle }
    }
    at(y, high) as f32
}
