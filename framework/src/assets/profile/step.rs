//! The operations that a colour profile is made of.

use glam::{Affine3A, UVec4, Vec3, Vec4, uvec4, vec3};
use moxcms::{ParametricCurve, ToneReprCurve};

/// The white of every profile, in XYZ.
const D50: Vec3 = vec3(0.964_2, 1.0, 0.824_9);

pub(super) enum Step {
    Curves([ToneReprCurve; 3]),
    Matrix(Affine3A),
    Grid(Grid),
    LabToXyz,
}

/// Colours at even steps along three or four axes, of which the last changes fastest.
pub(super) struct Grid {
    size: UVec4,
    colors: Vec<Vec3>,
}

impl Step {
    /// `black` is the fourth ink of CMYK, which its grid mixes with the others.
    #[inline]
    pub fn apply(&self, color: Vec3, black: f32) -> Vec3 {
        match self {
            Self::Curves(curves) => [0, 1, 2].map(|i| evaluate(&curves[i], color[i])).into(),
            Self::Matrix(matrix) => matrix.transform_point3(color),
            Self::Grid(grid) => grid.interpolate(color.extend(black)),
            Self::LabToXyz => {
                const KNEE: f32 = 6.0 / 29.0;
                let roots = (color.x + 16.0) / 116.0 + vec3(color.y / 500.0, 0.0, -color.z / 200.0);
                let linear = 3.0 * KNEE * KNEE * (roots - 4.0 / 29.0);
                D50 * Vec3::select(roots.cmpgt(Vec3::splat(KNEE)), roots * roots * roots, linear)
            }
        }
    }
}

impl Grid {
    /// `None` unless there are three samples for each point.
    pub fn new(sides: &[u8], samples: &[u16]) -> Option<Self> {
        let side = |axis: usize| u32::from(*sides.get(axis).unwrap_or(&1));
        let size = uvec4(side(0), side(1), side(2), side(3));
        let colors = samples.as_chunks::<3>().0.iter().map(|color| Vec3::from(color.map(fraction)));
        (!samples.is_empty() && samples.len() as u64 == 3 * u64::from(size.element_product()))
            .then(|| Self { size, colors: colors.collect() })
    }

    fn interpolate(&self, color: Vec4) -> Vec3 {
        let (size, last) = (self.size, self.size - 1);
        let place = color.clamp(Vec4::ZERO, Vec4::ONE) * last.as_vec4();
        let corners = (0..if last.w == 0 { 8 } else { 16 })
            .map(|bits| (UVec4::splat(bits) >> uvec4(0, 1, 2, 3)) & 1);
        let weighted = corners.map(|corner| {
            let point = (place.as_uvec4() + corner).min(last);
            let index = ((point.x * size.y + point.y) * size.z + point.z) * size.w + point.w;
            (1.0 - corner.as_vec4() - place.fract()).abs().element_product()
                * self.colors[index as usize]
        });
        weighted.sum()
    }
}

/// Curves run from 0 to 1.
pub(super) fn evaluate(curve: &ToneReprCurve, x: f32) -> f32 {
    let x = x.clamp(0.0, 1.0);
    match curve {
        ToneReprCurve::Lut(table) => match table[..] {
            [] => x,
            [gamma] => x.powf(f32::from(gamma) / 256.0),
            _ => {
                let place = x * (table.len() - 1) as f32;
                let [low, high] = [place, place.ceil()].map(|at| fraction(table[at as usize]));
                low + (high - low) * place.fract()
            }
        },
        ToneReprCurve::Parametric(numbers) => match ParametricCurve::new(numbers) {
            Some(ParametricCurve { c, d, f, .. }) if x < d => c * x + f,
            Some(ParametricCurve { a, b, e, g, .. }) => (a * x + b).max(0.0).powf(g) + e,
            None => x,
        },
    }
}

fn fraction(sample: u16) -> f32 {
    f32::from(sample) / f32::from(u16::MAX)
}
