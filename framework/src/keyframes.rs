//! Values at places from 0 to 1, with straight lines between: a gradient's stops, or a curve over a life.

use crate::color::Color;

/// In order of place.
pub(crate) struct Keyframes<T>(Vec<(f32, T)>);

impl<T: Copy> Keyframes<T> {
    pub fn new(keys: impl IntoIterator<Item = (f32, T)>) -> Self {
        let mut keys = Vec::from_iter(keys.into_iter().filter(|key| key.0.is_finite()));
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(keys)
    }

    /// `None` if there are no keys.
    pub fn at(&self, place: f32, lerp: impl Fn(T, T, f32) -> T) -> Option<T> {
        let (before, after) = self.0.split_at(self.0.partition_point(|key| key.0 <= place));
        match (before.last(), after.first()) {
            (Some(a), Some(b)) => Some(lerp(a.1, b.1, (place - a.0) / (b.0 - a.0))),
            (a, b) => a.or(b).map(|key| key.1),
        }
    }
}

impl Keyframes<Color> {
    /// Each colour counts for as much as it is opaque, so that fading to clear black does not darken.
    pub fn color_at(&self, place: f32) -> Color {
        let lerp = |a: Color, b: Color, t: f32| {
            let alpha = a.a + (b.a - a.a) * t;
            a.lerp(b, if alpha > 0.0 { b.a * t / alpha } else { t }).with_alpha(alpha)
        };
        self.at(place, lerp).unwrap_or(Color::WHITE)
    }
}
