//! The chunks in which a PNG can name its colour space.

use std::io::Cursor;

use moxcms::{Chromaticity, CicpColorPrimaries, ColorPrimaries, ToneReprCurve};
use png::{CodingIndependentCodePoints, Decoder, ScaledFloat, SourceChromaticities};

use super::step::Step;
use super::{Profile, to_xyz};

const SRGB_CURVE: [f32; 5] = [2.4, 1.0 / 1.055, 0.055 / 1.055, 1.0 / 12.92, 0.040_45];

/// By the specification's order: `cICP`, `iCCP`, `sRGB`, and then `cHRM` with `gAMA`.
pub(super) fn read(bytes: &[u8], embedded: impl FnOnce() -> Option<Profile>) -> Option<Profile> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_ignore_text_chunk(true);
    let reader = decoder.read_info().ok()?;
    let info = reader.info();
    info.coding_independent_code_points.and_then(from_code_points).or_else(embedded).or_else(|| {
        // A gamma alone names no colour space, and editors such as Tiled pass it over.
        from_chromaticities(info.chrm_chunk.filter(|_| info.srgb.is_none())?, info.gama_chunk?)
    })
}

/// The numbers are those of ITU-T H.273. `None` for high dynamic range.
fn from_code_points(points: CodingIndependentCodePoints) -> Option<Profile> {
    let white = match points.color_primaries {
        1 | 5..=7 | 9 | 12 | 22 => Chromaticity::D65,
        11 => Chromaticity::new(0.314, 0.351),
        _ => return None,
    };
    let curve: &[f32] = match points.transfer_function {
        // As a screen for video shows them, by ITU-R BT.1886.
        1 | 6 | 14 | 15 => &[2.4],
        4 => &[2.2],
        5 => &[2.8],
        8 => &[1.0],
        13 => &SRGB_CURVE,
        _ => return None,
    };
    let primaries = CicpColorPrimaries::try_from(points.color_primaries).ok()?.try_into().ok()?;
    from_parts(curve, primaries, white).filter(|_| points.is_video_full_range_image)
}

fn from_chromaticities(source: SourceChromaticities, gamma: ScaledFloat) -> Option<Profile> {
    let [red, green, blue, white] = [source.red, source.green, source.blue, source.white]
        .map(|(x, y)| Chromaticity::new(x.into_value(), y.into_value()));
    let (primaries, power) = (ColorPrimaries { red, green, blue }, gamma.into_value().recip());
    // The specification has writers describe sRGB so, as ImageMagick does in every file.
    let is_srgb =
        (power - 2.2).abs() < 0.01 && from_parts(&SRGB_CURVE, primaries, white)?.is_srgb();
    from_parts(&[power], primaries, white).filter(|_| power.is_finite() && !is_srgb)
}

fn from_parts(curve: &[f32], primaries: ColorPrimaries, white: Chromaticity) -> Option<Profile> {
    let matrix = to_xyz(primaries, white);
    let curves = vec![ToneReprCurve::Parametric(curve.into()); 3];
    (matrix.matrix3.determinant().is_normal())
        .then(|| Profile::through_xyz(curves, vec![Step::Matrix(matrix)]))
}
