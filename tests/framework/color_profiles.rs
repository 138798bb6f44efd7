//! Images in other colour spaces than sRGB.

use std::fs;
use std::process::Command;

use base64::prelude::*;
use footlight::Image;
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{ExtendedColorType, ImageEncoder};

use crate::icc::{self, srgb_to_linear};
use crate::support::*;

/// From linear Display P3 to linear sRGB, by the matrices in CSS Color 4.
const P3_TO_SRGB: [[f64; 3]; 3] =
    [[1.224_94, -0.224_94, 0.0], [-0.042_06, 1.042_06, 0.0], [-0.019_64, -0.078_64, 1.098_27]];
/// The white, red, green and blue of a `cHRM` chunk.
const P3_POINTS: [u32; 8] = [31_270, 32_900, 68_000, 32_000, 26_500, 69_000, 15_000, 6_000];
const SRGB_POINTS: [u32; 8] = [31_270, 32_900, 64_000, 33_000, 30_000, 60_000, 15_000, 6_000];

/// In sRGB.
pub fn level(linear: f64) -> u8 {
    let curved =
        if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (curved * 255.0).round() as u8
}

fn from_p3(color: [u8; 4]) -> [u8; 4] {
    from_p3_primaries(color, srgb_to_linear)
}

fn from_p3_primaries([r, g, b, a]: [u8; 4], curve: fn(f64) -> f64) -> [u8; 4] {
    let linear = [r, g, b].map(|byte| curve(f64::from(byte) / 255.0));
    let [r, g, b] = P3_TO_SRGB.map(|row| level((0..3).map(|axis| row[axis] * linear[axis]).sum()));
    [r, g, b, a]
}

/// Six levels of each channel, with many alphas.
fn swatches() -> Vec<[u8; 4]> {
    (0..216_u8)
        .map(|index| [index / 36 * 51, index / 6 % 6 * 51, index % 6 * 51, 255 - index])
        .collect()
}

/// A picture of one row.
fn encoded(extension: &str, color: ExtendedColorType, samples: &[u8], profile: &[u8]) -> Vec<u8> {
    fn write(
        mut encoder: impl ImageEncoder,
        color: ExtendedColorType,
        samples: &[u8],
        profile: &[u8],
    ) {
        if !profile.is_empty() {
            encoder.set_icc_profile(profile.into()).unwrap();
        }
        let width = samples.len() as u32 * 8 / u32::from(color.bits_per_pixel());
        encoder.write_image(samples, width, 1, color).unwrap();
    }
    let mut file = Vec::new();
    match extension {
        "png" => write(PngEncoder::new(&mut file), color, samples, profile),
        "webp" => write(WebPEncoder::new_lossless(&mut file), color, samples, profile),
        _ => write(JpegEncoder::new_with_quality(&mut file, 100), color, samples, profile),
    }
    file
}

pub fn swatches_in(profile: &[u8]) -> Vec<u8> {
    encoded("png", ExtendedColorType::Rgba8, swatches().as_flattened(), profile)
}

fn pixels(file: &[u8]) -> Vec<[u8; 4]> {
    Image::from_bytes("a", file).unwrap().pixels().into()
}

#[track_caller]
fn assert_colors(file: &[u8], expected: impl IntoIterator<Item = [u8; 4]>, levels: u8) {
    let (actual, expected) = (pixels(file), Vec::from_iter(expected));
    assert_eq!(actual.len(), expected.len());
    for (actual, expected) in actual.into_iter().zip(expected) {
        let is_near = (0..3).all(|channel| actual[channel].abs_diff(expected[channel]) <= levels);
        assert!(is_near && actual[3] == expected[3], "{actual:?} should be {expected:?}");
    }
}

#[test]
fn display_p3_becomes_srgb_in_every_format() {
    let colors = Vec::from_iter(swatches().iter().flat_map(|pixel| &pixel[..3]).copied());
    for extension in ["png", "webp", "jpg"] {
        let file = |profile| encoded(extension, ExtendedColorType::Rgb8, &colors, profile);
        assert_colors(&file(&icc::display_p3()), pixels(&file(&[])).into_iter().map(from_p3), 1);
    }
}

#[test]
fn a_profile_can_be_a_matrix_or_tables_and_leaves_alpha_alone() {
    for profile in [icc::display_p3(), icc::display_p3_as_lut_a_to_b()] {
        assert_colors(&swatches_in(&profile), swatches().into_iter().map(from_p3), 1);
    }
    // A table cannot hold the Z of P3's red, which is below zero.
    assert_colors(
        &swatches_in(&icc::display_p3_as_lut16()),
        swatches().into_iter().map(from_p3),
        5,
    );

    let greys = swatches().into_iter().map(|[red, _, _, alpha]| {
        let lightness = f64::from(red) / 2.55;
        let grey = level(if red == 0 { 0.0 } else { ((lightness + 16.0) / 116.0).powi(3) });
        [grey, grey, grey, alpha]
    });
    assert_colors(&swatches_in(&icc::red_as_lightness()), greys, 1);
}

#[test]
fn grey_follows_its_curve_and_16_bits_are_converted_before_they_are_rounded() {
    let grey = |linear: f64| [level(linear), level(linear), level(linear), 255];
    let ramp = Vec::from_iter(0..=255);
    for extension in ["png", "jpg"] {
        let file = |profile| encoded(extension, ExtendedColorType::L8, &ramp, profile);
        let expected = pixels(&file(&[]))
            .into_iter()
            .map(|pixel| grey((f64::from(pixel[0]) / 255.0).powf(1.75)));
        assert_colors(&file(&icc::grey(1.75)), expected, 1);
    }
    let shadows = Vec::from_iter((0..500_u16).flat_map(u16::to_ne_bytes));
    let file = encoded("png", ExtendedColorType::L16, &shadows, &icc::grey(1.0));
    assert_colors(&file, (0..500).map(|level| grey(f64::from(level) / 65_535.0)), 1);
}

#[test]
fn a_profile_that_is_srgb_or_broken_or_of_another_kind_changes_no_pixel() {
    let (cut, junk) = (icc::display_p3()[..200].to_vec(), vec![7; 300]);
    for profile in [icc::srgb(), cut, junk, icc::grey(1.0)] {
        assert_eq!(pixels(&swatches_in(&profile)), swatches());
    }
}

/// Puts them after the header.
fn with_chunks(png: Vec<u8>, chunks: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let chunks = chunks.iter().flat_map(|(name, data)| {
        let (body, mut checksum) = ([&name[..], data].concat(), flate2::Crc::new());
        checksum.update(&body);
        [&(data.len() as u32).to_be_bytes()[..], &body, &checksum.sum().to_be_bytes()].concat()
    });
    [&png[..33], &Vec::from_iter(chunks), &png[33..]].concat()
}

#[test]
fn the_chunks_of_a_png_count_in_the_order_of_the_specification() {
    let code_points = |primaries, curve| (b"cICP", vec![primaries, curve, 0, 1]);
    let points = |points: [u32; 8]| (b"cHRM", points.map(u32::to_be_bytes).concat());
    let gamma = |gamma: u32| (b"gAMA", gamma.to_be_bytes().to_vec());
    let srgb = || (b"sRGB", vec![0]);
    for (profile, chunks, is_p3) in [
        (icc::srgb(), vec![code_points(12, 13)], true),
        (icc::display_p3(), vec![code_points(1, 13)], false),
        (icc::display_p3(), vec![code_points(2, 2)], true),
        (icc::display_p3(), vec![srgb()], true),
        (icc::srgb(), vec![points(P3_POINTS), gamma(45_455)], false),
        (vec![], vec![srgb(), points(P3_POINTS), gamma(45_455)], false),
        (vec![], vec![points(SRGB_POINTS), gamma(45_455)], false),
        (vec![], vec![points(P3_POINTS)], false),
        (vec![], vec![points([0; 8]), gamma(45_455)], false),
        (vec![], vec![points(P3_POINTS), gamma(0)], false),
        (vec![], vec![(b"iCCP", b"name\0\0not deflated".into())], false),
    ] {
        let expected =
            swatches().into_iter().map(|pixel| if is_p3 { from_p3(pixel) } else { pixel });
        assert_colors(&with_chunks(swatches_in(&profile), &chunks), expected, is_p3.into());
    }

    let file = with_chunks(swatches_in(&[]), &[points(P3_POINTS), gamma(45_455)]);
    assert_colors(
        &file,
        swatches().into_iter().map(|pixel| from_p3_primaries(pixel, |value| value.powf(2.2))),
        1,
    );
}

#[test]
fn a_bmp_can_hold_a_profile() {
    let (profile, mut header) = (icc::display_p3(), [0; 31]);
    // One pixel of 24 bits, and the profile after it.
    header[..4].copy_from_slice(&[124, 1, 1, 1 | 24 << 16]);
    (header[14], header[28], header[29]) =
        (u32::from_be_bytes(*b"MBED"), 128, profile.len() as u32);
    let start = [142 + profile.len() as u32, 0, 138].map(u32::to_le_bytes).concat();
    let file =
        [b"BM", &start[..], &header.map(u32::to_le_bytes).concat(), &[50, 100, 200, 0], &profile]
            .concat();
    assert_colors(&file, [from_p3([200, 100, 50, 255])], 1);
}

#[test]
#[ignore = "needs ImageMagick and Ghostscript's profiles"]
fn real_profiles_give_what_little_cms_gives() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |words: String| {
        let words = words.replace('@', "-profile /usr/share/color/icc/ghostscript/");
        assert!(
            Command::new("convert")
                .args(words.split(' '))
                .current_dir(&folder)
                .status()
                .unwrap()
                .success()
        );
        fs::read(folder.path().join(words.rsplit([' ', ':']).next().unwrap())).unwrap()
    };
    fs::write(folder.path().join("a.png"), swatches_in(&[])).unwrap();
    for (profile, file, levels) in
        [("a98", "b.png", 1), ("rommrgb", "b.bmp", 1), ("default_cmyk", "b.jpg", 8)]
    {
        let ours =
            convert(format!("a.png -alpha off @srgb.icc @{profile}.icc -quality 100 {file}"));
        let theirs = convert(format!(
            "{file} -intent Relative +black-point-compensation @srgb.icc -strip PNG24:c.png"
        ));
        assert_colors(&ours, pixels(&theirs), levels);
    }
}

#[test]
fn a_picture_inside_an_svg_is_converted_too_and_refused_if_it_is_cut_off() {
    let svg = |png: &[u8]| {
        let image = format!(
            "<image href='data:image/png;base64,{}' width='1' height='1'/>",
            BASE64_STANDARD.encode(png)
        );
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'>{image}</svg>")
    };
    let color = [200, 100, 50, 255];
    let png = encoded("png", ExtendedColorType::Rgba8, &color, &icc::display_p3());
    assert_colors(svg(&png).as_bytes(), [from_p3(color)], 1);
    let cut = Image::from_bytes("a.svg", svg(&png[..png.len() - 25]).as_bytes());
    assert_fails(cut, "a.svg: an embedded image: the PNG image is cut off");
}

#[test]
fn a_normal_map_is_left_as_it_is_stored() {
    let file = swatches_in(&crate::icc::display_p3());
    let stored = image::load_from_memory(&file).unwrap().into_rgba8();
    let is_as_stored =
        |name| Image::from_bytes(name, &file).unwrap().pixels().as_flattened() == stored.as_raw();
    assert_eq!(["a.png", "a.normal.png"].map(is_as_stored), [false, true]);
}
