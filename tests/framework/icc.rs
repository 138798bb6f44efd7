//! Colour profiles, written out from the ICC specification.

/// Display P3's red, green and blue in XYZ with the white of D50, as the ICC's registry gives them.
const P3: [[f64; 3]; 3] = [
    [0.515_12, 0.241_20, -0.001_05],
    [0.291_98, 0.692_25, 0.041_89],
    [0.157_10, 0.066_57, 0.784_07],
];
/// The same of sRGB, as most of its profiles have them.
const SRGB: [[f64; 3]; 3] = [
    [0.436_07, 0.222_49, 0.013_92],
    [0.385_15, 0.716_87, 0.097_08],
    [0.143_07, 0.060_61, 0.714_10],
];
/// What stands for 1 in a table of XYZ.
const XYZ_ONE: f64 = 32_768.0 / 65_535.0;

pub fn srgb_to_linear(value: f64) -> f64 {
    if value <= 0.040_45 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

fn fixed(values: &[f64]) -> Vec<u8> {
    values.iter().flat_map(|value| ((value * 65_536.0).round() as i32).to_be_bytes()).collect()
}

fn words(values: impl IntoIterator<Item = f64>) -> Vec<u8> {
    values.into_iter().flat_map(|value| ((value * 65_535.0).round() as u16).to_be_bytes()).collect()
}

fn typed(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    [&kind[..], &[0; 4], &parts.concat()].concat()
}

fn srgb_formula() -> Vec<u8> {
    typed(
        b"para",
        &[&[0, 3, 0, 0], &fixed(&[2.4, 1.0 / 1.055, 0.055 / 1.055, 1.0 / 12.92, 0.040_45])],
    )
}

fn srgb_table() -> Vec<u8> {
    words((0..1_024).map(|index| srgb_to_linear(f64::from(index) / 1_023.0)))
}

fn profile(space: &[u8; 4], connection: &[u8; 4], tags: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let (mut table, mut data) = ((tags.len() as u32).to_be_bytes().to_vec(), Vec::new());
    for (name, tag) in tags {
        let place = [132 + 12 * tags.len() + data.len(), tag.len()]
            .map(|number| (number as u32).to_be_bytes());
        table.extend([**name, place[0], place[1]].concat());
        data.extend(tag);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    let length = ((128 + table.len() + data.len()) as u32).to_be_bytes();
    let start = [length, [0; 4], [4, 0, 0, 0], *b"mntr", *space, *connection].concat();
    let white = fixed(&[0.964_2, 1.0, 0.824_9]);
    [&start[..], &[0; 12], b"acsp", &[0; 28], &white, &[0; 48], &table, &data].concat()
}

fn with_matrix(primaries: [[f64; 3]; 3], curve: Vec<u8>) -> Vec<u8> {
    let [r, g, b] = primaries.map(|primary| typed(b"XYZ ", &[&fixed(&primary)]));
    let curves = [b"rTRC", b"gTRC", b"bTRC"].map(|name| (name, curve.clone()));
    profile(b"RGB ", b"XYZ ", &[[(b"rXYZ", r), (b"gXYZ", g), (b"bXYZ", b)], curves].concat())
}

/// A `lut16` whose grid has two points a side.
fn with_grid(connection: &[u8; 4], curve: &[u8], corner: impl Fn([f64; 3]) -> [f64; 3]) -> Vec<u8> {
    let identity = fixed(&[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]);
    let lengths = [curve.len() as u16 / 2, 2].map(u16::to_be_bytes).concat();
    let grid = words(
        (0..8).flat_map(|index| corner([index >> 2, index >> 1 & 1, index & 1].map(f64::from))),
    );
    let parts = [
        &[3, 3, 2, 0][..],
        &identity,
        &lengths,
        &curve.repeat(3),
        &grid,
        &words([0.0, 1.0]).repeat(3),
    ];
    profile(b"RGB ", connection, &[(b"A2B0", typed(b"mft2", &parts))])
}

pub fn srgb() -> Vec<u8> {
    with_matrix(SRGB, typed(b"curv", &[&1_024_u32.to_be_bytes(), &srgb_table()]))
}

pub fn display_p3() -> Vec<u8> {
    with_matrix(P3, srgb_formula())
}

pub fn display_p3_as_lut16() -> Vec<u8> {
    with_grid(b"XYZ ", &srgb_table(), |color| {
        [0, 1, 2].map(|axis| (0..3).map(|input| color[input] * P3[input][axis] * XYZ_ONE).sum())
    })
}

pub fn display_p3_as_lut_a_to_b() -> Vec<u8> {
    let (straight, curves) = (typed(b"curv", &[&[0; 4]]).repeat(3), srgb_formula().repeat(3));
    let rows = [0, 1, 2].map(|axis| P3.map(|primary| primary[axis] * XYZ_ONE));
    let matrix = [fixed(rows.as_flattened()), vec![0; 12]].concat();
    let places = [32, 32 + straight.len(), 32 + straight.len() + matrix.len(), 0, 0];
    let places = places.map(|offset| (offset as u32).to_be_bytes()).concat();
    let tag = typed(b"mAB ", &[&[3, 3, 0, 0], &places, &straight, &matrix, &curves]);
    profile(b"RGB ", b"XYZ ", &[(b"A2B0", tag)])
}

/// Each colour is the grey whose lightness, L*, is its red.
pub fn red_as_lightness() -> Vec<u8> {
    with_grid(b"Lab ", &words([0.0, 1.0]), |[red, ..]| {
        [red * 65_280.0 / 65_535.0, XYZ_ONE, XYZ_ONE]
    })
}

pub fn grey(gamma: f64) -> Vec<u8> {
    let gamma = ((gamma * 256.0) as u16).to_be_bytes();
    profile(b"GRAY", b"XYZ ", &[(b"kTRC", typed(b"curv", &[&1_u32.to_be_bytes(), &gamma]))])
}
