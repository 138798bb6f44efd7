use std::fmt;

use crate::assets::Image;
use crate::color::Color;

/// How far two pictures may differ and still count as the same.
///
/// ```
/// # use footlight::{Tolerance, prelude::*};
/// let grey = |level| Image::from_fn(4, 4, |_, _| Color::from_bytes([level, level, level, 255]));
/// assert!(Tolerance::new(2, 0.0).compare(&grey(100), &grey(102)).is_ok());
/// assert!(Tolerance::new(2, 0.0).compare(&grey(100), &grey(103)).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    levels: u8,
    outliers: f32,
}

impl Tolerance {
    /// Every byte is equal.
    pub const EXACT: Self = Self::new(0, 0.0);
    /// For golden frames: 2 levels, except in 1 pixel of 100,000. It allows for the last bit of a
    /// sine differing between machines, and still catches one changed digit.
    pub const GOLDEN: Self = Self::new(2, 0.000_01);
    /// Between the GL and CPU back ends: 4 levels, except in 1 pixel of 1,000.
    /// The exceptions are pixels whose centres lie within rounding of an edge.
    pub const BACKENDS: Self = Self::new(4, 0.001);

    /// Each channel may be off by `levels` out of 255, except in the fraction `outliers` of all
    /// pixels, which may be anything.
    pub const fn new(levels: u8, outliers: f32) -> Self {
        Self { levels, outliers }
    }

    /// Checks two pictures against each other.
    ///
    /// # Errors
    /// If their sizes differ, or their pixels do by more than this allows.
    pub fn compare(self, expected: &Image, actual: &Image) -> Result<(), Mismatch> {
        let distance = |x, y| {
            let (a, b) = (expected.pixel(x, y)?.to_bytes(), actual.pixel(x, y)?.to_bytes());
            (0..4).map(|channel| a[channel].abs_diff(b[channel])).max()
        };
        let is_wrong = |x, y| distance(x, y).is_none_or(|distance| distance > self.levels);
        let (wanted, found) = (expected.pixel_size(), actual.pixel_size());
        let size = wanted.max(found);

        let message = if wanted == found {
            let points = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
            let mut wrong = points.filter(|&(x, y)| is_wrong(x, y)).peekable();
            let Some(&(x, y)) = wrong.peek() else { return Ok(()) };
            let (count, allowed) =
                (wrong.count(), (self.outliers * size.element_product() as f32) as usize);
            if count <= allowed {
                return Ok(());
            }
            let levels = self.levels;
            format!(
                "{count} pixels are off by more than {levels} levels, and {allowed} may be; the first is at ({x}, {y})"
            )
        } else {
            format!("the size is {}×{} and should be {}×{}", found.x, found.y, wanted.x, wanted.y)
        };
        let picture = Image::from_fn(size.x.min(8_192), size.y.min(8_192), |x, y| {
            match expected.pixel(x, y) {
                Some(color) if !is_wrong(x, y) => color.lerp(Color::BLACK, 0.75),
                _ => Color::rgb(1.0, 0.0, 1.0),
            }
        });
        Err(Mismatch { message, picture })
    }
}

/// How two pictures differ.
#[derive(Clone)]
pub struct Mismatch {
    message: String,
    picture: Image,
}

impl Mismatch {
    /// The expected picture, dimmed, with the pixels that differ in magenta.
    pub fn picture(&self) -> &Image {
        &self.picture
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Mismatch {}
