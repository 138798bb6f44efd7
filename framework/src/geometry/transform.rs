use std::f32::consts::{PI, TAU};
use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use glam::{Affine2, Mat2, Vec2, Vec2Swizzles, Vec4};

/// The position, rotation and scale of something in its parent's space. It is scaled first, then rotated, then
/// moved.
///
/// ```
/// # use footlight::prelude::*;
/// let turned = Transform::IDENTITY.with_rotation(std::f32::consts::FRAC_PI_2);
/// // Clockwise on a screen whose y points down: right becomes down.
/// assert!(turned.matrix().transform_point2(Vec2::X).abs_diff_eq(Vec2::Y, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transform {
    /// The place of the origin, in the parent's units.
    pub position: Vec2,
    /// The stretch along each local axis. A negative value mirrors.
    pub scale: Vec2,
    /// Radians, clockwise.
    pub rotation: f32,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self { position: Vec2::ZERO, scale: Vec2::ONE, rotation: 0.0 };

    /// The same with another position.
    #[inline]
    #[must_use]
    pub const fn with_position(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// The same with another scale.
    #[inline]
    #[must_use]
    pub const fn with_scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// The same with another rotation.
    #[inline]
    #[must_use]
    pub const fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The matrix from local space to the parent's.
    #[inline]
    pub fn matrix(self) -> Affine2 {
        // Most things never turn, and sine and cosine are the dearest part.
        if self.rotation == 0.0 {
            return Affine2::from_mat2_translation(Mat2::from_diagonal(self.scale), self.position);
        }
        let ([cos], [sin]) = cosines_and_sines(&[self.rotation]);
        self.matrix_with(cos, sin)
    }

    /// The matrix, for a caller that has the rotation's cosine and sine.
    #[inline]
    pub(crate) fn matrix_with(self, cos: f32, sin: f32) -> Affine2 {
        let axes = Vec4::new(cos, sin, -sin, cos) * self.scale.xxyy();
        Affine2::from_mat2_translation(Mat2::from_cols_array(&axes.to_array()), self.position)
    }

    /// The transform `t` of the way to `other`, turning by the shorter arc.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let arc = (other.rotation - self.rotation + PI).rem_euclid(TAU) - PI;
        Self {
            position: self.position.lerp(other.position, t),
            scale: self.scale.lerp(other.scale, t),
            rotation: self.rotation + arc * t,
        }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// To the last bit or two. Unlike the system's they are the same on every platform, and take no branch, so the
/// compiler works out several at once.
#[inline]
pub(crate) fn cosines_and_sines<const N: usize>(angles: &[f32; N]) -> ([f32; N], [f32; N]) {
    let (mut cosines, mut sines, mut has_huge) = ([0.0; N], [0.0; N], false);
    for (turn, &angle) in angles.iter().enumerate() {
        (cosines[turn], sines[turn]) = cos_sin(angle);
        has_huge |= angle.abs() > HUGE_ANGLE;
    }
    if has_huge {
        for (turn, angle) in angles.iter().enumerate().filter(|pair| pair.1.abs() > HUGE_ANGLE) {
            (sines[turn], cosines[turn]) = angle.sin_cos();
        }
    }
    (cosines, sines)
}

/// Beyond it, `cos_sin` loses digits.
const HUGE_ANGLE: f32 = 1e6;

#[inline(always)]
fn cos_sin(angle: f32) -> (f32, f32) {
    /// Adding it leaves a number rounded, with the whole part in the low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let quarters = f64::from(angle) * FRAC_2_PI + ROUNDER;
    let x = (f64::from(angle) - (quarters - ROUNDER) * FRAC_PI_2) as f32;
    // Taylor's series, within an eighth of a turn.
    let (x2, x4) = (x * x, x * x * (x * x));
    let sin = x + x
        * x2
        * ((x2 * (1.0 / 120.0) - 1.0 / 6.0) + x4 * (x2 * (1.0 / 362_880.0) - 1.0 / 5_040.0));
    let cos = (1.0 - 0.5 * x2) + x4 * ((1.0 / 24.0 - x2 * (1.0 / 720.0)) + x4 * (1.0 / 40_320.0));
    let quarters = quarters.to_bits() as u32;
    let (cos, sin) = if quarters & 1 == 0 { (cos, sin) } else { (sin, cos) };
    let signed =
        |value: f32, quarters: u32| f32::from_bits(value.to_bits() ^ ((quarters & 2) << 30));
    (signed(cos, quarters.wrapping_add(1)), signed(sin, quarters))
}

/// The inverse, unless the matrix flattens the plane or holds a NaN.
pub(crate) fn invert(matrix: Affine2) -> Option<Affine2> {
    let determinant = matrix.matrix2.determinant();
    (determinant.is_normal()).then(|| matrix.inverse()).filter(Affine2::is_finite)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_are_the_cosine_and_sine() {
        let heading = |angle| Transform::IDENTITY.with_rotation(angle).matrix().x_axis;
        for angle in
            (-200_000..200_000).flat_map(|count| [1e-4, 0.037, 7.0].map(|step| count as f32 * step))
        {
            let exact = glam::DVec2::from_angle(angle.into());
            assert!(heading(angle).as_dvec2().abs_diff_eq(exact, 1.5e-7), "{angle}");
        }
        assert!(heading(f32::NAN).is_nan() && heading(f32::INFINITY).is_nan());
    }

    #[test]
    fn blending_crosses_the_seam_by_the_short_way() {
        let turned = |angle| Transform::IDENTITY.with_rotation(angle);
        let halfway = turned(PI - 0.1).lerp(turned(0.1 - PI), 0.5);
        assert!((halfway.rotation - PI).abs() < 1e-5);
    }
}
