//! Converts a picture that has a colour profile to sRGB.
//!
//! moxcms reads the profiles. Its transforms are left out, since they come with code for every layout and
//! instruction set, which each game would carry.

mod cmyk;
mod icc;
mod png;
mod step;

use std::sync::LazyLock;

pub(super) use cmyk::cmyk_decoder;
use glam::{Affine3A, DMat3, Vec3};
use icc::Channels;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageFormat};
use moxcms::{Chromaticity, ColorPrimaries, ColorProfile, Matrix3d, ToneReprCurve};
use step::{Step, evaluate};

/// Profiles of sRGB differ by so many levels, from the rounding of their numbers.
const SRGB_TOLERANCE: u8 = 2;
/// A fifth of a level apart where sRGB's curve is steepest.
const LINEAR_LEVELS: usize = 1 << 14;

/// The way from a file's samples to linear sRGB.
pub(super) struct Profile {
    /// These come first, and so can be looked up by the sample. There are three, or four for CMYK.
    curves: Vec<ToneReprCurve>,
    steps: Vec<Step>,
}

impl Profile {
    /// `None` if the picture is in sRGB, whose pixels must stay exact. As in browsers, so is one whose
    /// profile is broken.
    pub fn of(
        name: &str,
        format: ImageFormat,
        bytes: &[u8],
        decoder: &mut dyn ImageDecoder,
    ) -> Option<Self> {
        let mut embedded = || {
            let channels = match decoder.original_color_type() {
                ExtendedColorType::Cmyk8 => Channels::Cmyk,
                _ if decoder.color_type().has_color() => Channels::Rgb,
                _ => Channels::Grey,
            };
            let icc = match format {
                ImageFormat::Bmp => embedded_in_bmp(bytes)?.into(),
                _ => decoder.icc_profile().ok()??,
            };
            let profile = icc::read(&icc, channels);
            if profile.is_none() {
                log::warn!("{name}: its colour profile cannot be used, so it is taken as sRGB");
            }
            profile
        };
        let profile =
            if format == ImageFormat::Png { png::read(bytes, embedded) } else { embedded() };
        profile.filter(|profile| !profile.is_srgb())
    }

    /// `steps` lead to XYZ, with the white of D50.
    fn through_xyz(curves: Vec<ToneReprCurve>, mut steps: Vec<Step>) -> Self {
        let from_xyz = to_xyz(ColorPrimaries::BT_709, Chromaticity::D65).inverse();
        match steps.last_mut() {
            Some(Step::Matrix(last)) => *last = from_xyz * *last,
            _ => steps.push(Step::Matrix(from_xyz)),
        }
        Self { curves, steps }
    }

    /// A picture's pixels. Samples of 16 bits are converted before they are rounded.
    pub fn convert(&self, picture: &DynamicImage) -> Vec<[u8; 4]> {
        let color = picture.color();
        let is_wide = color.bytes_per_pixel() > color.channel_count();
        let most = if is_wide { u16::MAX } else { u8::MAX.into() };
        let fraction = |sample: u16| f32::from(sample) / f32::from(most);
        let table =
            |curve| Vec::from_iter((0..=most).map(|sample| evaluate(curve, fraction(sample))));
        let tables = Vec::from_iter(self.curves.iter().map(table));
        let channels = if color.has_color() { [0, 1, 2] } else { [0; 3] };
        let has_black = tables.len() == 4;
        let alpha =
            (color.has_alpha() && !has_black).then(|| usize::from(color.channel_count()) - 1);

        let pixels = picture.as_bytes().chunks_exact(color.bytes_per_pixel().into());
        Vec::from_iter(pixels.map(|pixel| {
            let sample = |channel: usize| {
                if is_wide {
                    u16::from_ne_bytes(pixel.as_chunks().0[channel])
                } else {
                    pixel[channel].into()
                }
            };
            let curved = [0, 1, 2].map(|axis| tables[axis][usize::from(sample(channels[axis]))]);
            let black = if has_black { tables[3][usize::from(sample(3))] } else { 0.0 };
            let [r, g, b] = self.finish(curved.into(), black);
            [r, g, b, alpha.map_or(u8::MAX, |last| (fraction(sample(last)) * 255.0 + 0.5) as u8)]
        }))
    }

    /// What sRGB cannot show is clipped.
    #[inline]
    fn finish(&self, curved: Vec3, black: f32) -> [u8; 3] {
        static ENCODED: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let levels = (0..=LINEAR_LEVELS).map(|level| level as f32 / LINEAR_LEVELS as f32);
            levels.map(|level| (encode_srgb(level) * 255.0 + 0.5) as u8).collect()
        });
        let linear = self.steps.iter().fold(curved, |color, step| step.apply(color, black));
        let places = (linear * LINEAR_LEVELS as f32 + 0.5).to_array();
        places.map(|place| ENCODED[(place as usize).min(LINEAR_LEVELS)])
    }

    fn is_srgb(&self) -> bool {
        let stays = |color: [u8; 3]| {
            let curved =
                [0, 1, 2].map(|axis| evaluate(&self.curves[axis], f32::from(color[axis]) / 255.0));
            let converted = self.finish(curved.into(), 0.0);
            (0..3).all(|axis| converted[axis].abs_diff(color[axis]) <= SRGB_TOLERANCE)
        };
        let ramps = |level| [[level, 0, 0], [0, level, 0], [0, 0, level], [level; 3]];
        self.curves.len() == 3 && (0..=u8::MAX).step_by(15).flat_map(ramps).all(stays)
    }
}

/// Version 5 of the header can point to one, which the decoder passes over.
fn embedded_in_bmp(file: &[u8]) -> Option<&[u8]> {
    const HEADER_AT: usize = 14;
    let from_header = file.get(HEADER_AT..)?;
    let fields = from_header.first_chunk::<124>()?.as_chunks::<4>().0;
    let [size, start, length] = [0, 28, 29].map(|index| u32::from_le_bytes(fields[index]) as usize);
    from_header.get(start..)?.get(..length).filter(|_| size == 124 && &fields[14] == b"DEBM")
}

fn encode_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// From linear light to XYZ, with the white of D50.
fn to_xyz(primaries: ColorPrimaries, white: Chromaticity) -> Affine3A {
    affine(ColorProfile::colorants_matrix(white.to_xyyb(), primaries), Vec3::ZERO)
}

fn affine(rows: Matrix3d, offset: Vec3) -> Affine3A {
    let matrix = DMat3::from_cols_array_2d(&rows.v).transpose().as_mat3();
    Affine3A::from_mat3_translation(matrix, offset)
}
