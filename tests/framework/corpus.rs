//! Public images, against the results of other decoders.

use std::path::{Path, PathBuf};

use footlight::{Color, Image};
use serde_json::Value;

use crate::color_profiles::level;

/// Lossy decoders may round and upsample colour differently.
const MAX_LOSSY_MEAN_ERROR: f64 = 1.0;

/// It declares sRGB's primaries and a gamma of 1, which its expected picture passes over.
const LINEAR_FILE: &str = "ccwn3p08.png";

fn from_linear(image: &Image) -> Image {
    Image::from_fn(image.width(), image.height(), |x, y| {
        let [r, g, b, a] = image.pixel(x, y).unwrap().to_bytes();
        let [r, g, b] = [r, g, b].map(|byte| level(f64::from(byte) / 255.0));
        Color::from_bytes([r, g, b, a])
    })
}

fn corpus() -> Vec<(PathBuf, PathBuf)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/images");
    let index: Vec<Value> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(index.len() > 100);
    let path = |entry: &Value, key| folder.join(entry[key].as_str().unwrap());
    index.iter().map(|entry| (path(entry, "file"), path(entry, "expected"))).collect()
}

/// For each channel that can be seen.
fn errors(expected: &Image, actual: &Image) -> Vec<u8> {
    let pairs = expected.pixels().iter().zip(actual.pixels());
    pairs
        .flat_map(|(a, b)| {
            (if a[3] == 0 { 3 } else { 0 }..4).map(|channel| a[channel].abs_diff(b[channel]))
        })
        .collect()
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn every_image_matches_its_expected_picture() {
    for (file, expected) in corpus() {
        let (actual, mut expected) = (Image::load(&file).unwrap(), Image::load(expected).unwrap());
        let is_linear = file.ends_with(LINEAR_FILE);
        if is_linear {
            expected = from_linear(&expected);
        }
        assert_eq!(actual.size(), expected.size(), "{actual:?}");

        let bytes = std::fs::read(&file).unwrap();
        let is_lossy =
            bytes.starts_with(b"\xff\xd8") || bytes.windows(4).any(|chunk| chunk == b"VP8 ");
        let errors = errors(&expected, &actual);
        if is_lossy {
            let mean =
                errors.iter().map(|&error| f64::from(error)).sum::<f64>() / errors.len() as f64;
            assert!(mean <= MAX_LOSSY_MEAN_ERROR, "{actual:?} has a mean error of {mean}");
        } else {
            let is_16_bit = file.file_name().unwrap().to_string_lossy().contains("16");
            assert!(
                errors.iter().all(|&error| error <= u8::from(is_16_bit || is_linear)),
                "{actual:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn no_image_is_misread_when_it_is_cut_off() {
    for (file, _) in corpus() {
        let (name, bytes) = (file.display().to_string(), std::fs::read(&file).unwrap());
        let whole = Image::from_bytes(&name, &bytes).unwrap();
        for length in
            (0..40).map(|part| bytes.len() * part / 40).chain(bytes.len() - 6..bytes.len())
        {
            match Image::from_bytes(&name, &bytes[..length]) {
                Ok(cut) => assert!(cut.pixels() == whole.pixels(), "{name} cut to {length} bytes"),
                Err(error) => assert!(error.to_string().starts_with(&name), "{error}"),
            }
        }
    }
}
