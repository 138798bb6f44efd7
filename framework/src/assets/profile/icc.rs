//! ICC profiles of RGB, grey and CMYK.

use glam::{Affine3A, Vec3, vec3};
use moxcms::{
    ColorProfile, DataColorSpace, LutDataType, LutMultidimensionalType, LutStore, LutType,
    LutWarehouse, ToneReprCurve,
};

use super::step::{Grid, Step};
use super::{Profile, affine};

/// Tags can share their data, which the parser would copy for each.
const MAX_TAGS: u32 = 100;
const TAG_COUNT_AT: usize = 128;

type Curves = Vec<ToneReprCurve>;

/// What a picture's samples are.
#[derive(Clone, Copy)]
pub(super) enum Channels {
    Grey,
    Rgb,
    Cmyk,
}

/// `None` if it is broken, or is for another kind of picture.
pub(super) fn read(bytes: &[u8], channels: Channels) -> Option<Profile> {
    if u32::from_be_bytes(*bytes.get(TAG_COUNT_AT..)?.first_chunk()?) > MAX_TAGS {
        return None;
    }
    let icc = ColorProfile::new_from_slice(bytes).ok()?;
    match (icc.color_space, channels) {
        (DataColorSpace::Gray, Channels::Grey) if icc.pcs == DataColorSpace::Xyz => {
            Some(Profile { curves: vec![icc.gray_trc?; 3], steps: Vec::new() })
        }
        (DataColorSpace::Rgb, Channels::Grey | Channels::Rgb) => {
            from_tables(&icc, 3).or_else(|| from_matrix(icc))
        }
        (DataColorSpace::Cmyk, Channels::Cmyk) => from_tables(&icc, 4),
        _ => None,
    }
}

fn from_matrix(icc: ColorProfile) -> Option<Profile> {
    let matrix = affine(icc.colorant_matrix(), Vec3::ZERO);
    let curves = vec![icc.red_trc?, icc.green_trc?, icc.blue_trc?];
    (matrix.matrix3.determinant() != 0.0)
        .then(|| Profile::through_xyz(curves, vec![Step::Matrix(matrix)]))
}

fn from_tables(icc: &ColorProfile, inputs: usize) -> Option<Profile> {
    let tables = icc.lut_a_to_b_perceptual.as_ref().or(icc.lut_a_to_b_colorimetric.as_ref())?;
    let (curves, mut steps) = match tables {
        LutWarehouse::Lut(lut) => older_steps(lut, inputs)?,
        LutWarehouse::Multidimensional(lut) => newer_steps(lut, inputs)?,
    };
    if icc.pcs == DataColorSpace::Lab {
        // In these alone, the largest value is 0xff00.
        let is_legacy = matches!(tables, LutWarehouse::Lut(lut) if lut.lut_type == LutType::Lut16);
        let scale = vec3(100.0, 255.0, 255.0) * if is_legacy { 65_535.0 / 65_280.0 } else { 1.0 };
        let to_lab =
            Affine3A::from_translation(vec3(0.0, -128.0, -128.0)) * Affine3A::from_scale(scale);
        steps.extend([Step::Matrix(to_lab), Step::LabToXyz]);
    } else {
        steps.push(Step::Matrix(Affine3A::from_scale(Vec3::splat(65_535.0 / 32_768.0))));
    }
    (curves.len() == inputs).then(|| Profile::through_xyz(curves, steps))
}

/// The types `lut8` and `lut16`.
fn older_steps(lut: &LutDataType, inputs: usize) -> Option<(Curves, Vec<Step>)> {
    let curves = |tables: &LutStore, length: u16| {
        let samples = samples(tables);
        Vec::from_iter(samples.chunks(length.into()).map(|table| ToneReprCurve::Lut(table.into())))
    };
    let grid = Grid::new(&vec![lut.num_clut_grid_points; inputs], &samples(&lut.clut_table))?;
    let last = curves(&lut.output_table, lut.num_output_table_entries).try_into().ok()?;
    let first = curves(&lut.input_table, lut.num_input_table_entries);
    Some((first, vec![Step::Grid(grid), Step::Curves(last)]))
}

/// The type `lutAToB`, of which most parts can be left out.
fn newer_steps(lut: &LutMultidimensionalType, inputs: usize) -> Option<(Curves, Vec<Step>)> {
    let curves = |all: &[ToneReprCurve]| match all {
        [] => vec![ToneReprCurve::Lut(Vec::new()); 3],
        _ => all.to_vec(),
    };
    let mut steps = Vec::new();
    if let Some(table) = &lut.clut {
        steps.push(Step::Grid(Grid::new(&lut.grid_points[..inputs], &samples(table))?));
    }
    steps.extend([
        Step::Curves(curves(&lut.m_curves).try_into().ok()?),
        Step::Matrix(affine(lut.matrix, lut.bias.v.map(|bias| bias as f32).into())),
        Step::Curves(curves(&lut.b_curves).try_into().ok()?),
    ]);
    Some((curves(&lut.a_curves), steps))
}

fn samples(store: &LutStore) -> Vec<u16> {
    match store {
        LutStore::Store8(narrow) => narrow.iter().map(|sample| u16::from(*sample) * 257).collect(),
        LutStore::Store16(wide) => wide.clone(),
    }
}
