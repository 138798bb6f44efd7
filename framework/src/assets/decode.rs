//! Turns the bytes of an image file into pixels.

use std::io::Cursor;

use glam::{UVec2, uvec2};
use image::codecs::png::PngDecoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult, Limits,
};

use super::profile::{Profile, cmyk_decoder};
use super::{Bitmap, check_size};
use crate::error::{Error, ErrorKind, Result};

const MAX_SIDE: u32 = 16_384;
const MAX_PIXELS: u64 = 8_192 * 8_192;
/// Room for the largest image at 16 bits a channel, twice over.
const MAX_DECODER_BYTES: u64 = MAX_PIXELS * 16;
const FORMATS: &str = "PNG, JPEG, GIF, BMP, WebP and TGA";

/// A set of assets holds one of the two below, so that the linker can drop the decoders that a game has no use for.
pub(super) type Opener = fn(ImageFormat, &[u8], Limits) -> ImageResult<Box<dyn ImageDecoder + '_>>;

pub(super) fn open_any(
    format: ImageFormat,
    bytes: &[u8],
    limits: Limits,
) -> ImageResult<Box<dyn ImageDecoder + '_>> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let decoder = Box::new(reader.into_decoder()?);
    Ok(if format == ImageFormat::Jpeg { cmyk_decoder(bytes, decoder) } else { decoder })
}

pub(super) fn open_png(
    _: ImageFormat,
    bytes: &[u8],
    limits: Limits,
) -> ImageResult<Box<dyn ImageDecoder + '_>> {
    Ok(Box::new(PngDecoder::with_limits(Cursor::new(bytes), limits)?))
}

pub(super) fn decode(name: &str, bytes: &[u8], open: Opener) -> Result<Bitmap> {
    check_size(name, bytes.len() as u64)?;
    let invalid = |cause: String| Error::new(ErrorKind::InvalidData, name, cause);
    let (format, label) = identify(name, bytes).map_err(invalid)?;
    let damaged =
        |cause: &str| invalid(format!("the {label} image is cut off or damaged ({cause})"));
    let failed = |error: ImageError| match error {
        ImageError::Limits(_) => too_large(name, "the image"),
        ImageError::Unsupported(cause) => {
            invalid(format!("the {label} image is damaged or of an unsupported kind ({cause})"))
        }
        error => damaged(error.to_string().trim()),
    };

    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    let mut decoder = open(format, bytes, limits).map_err(failed)?;
    check_dimensions(name, decoder.dimensions().into())?;
    if !is_complete(format, bytes) {
        return Err(damaged("the file ends before the picture does"));
    }

    // Viewers show a picture whose metadata is broken as it is stored.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    // A normal map holds directions, whatever profile an editor has put on it.
    let profile =
        Profile::of(name, format, bytes, &mut *decoder).filter(|_| !name.ends_with(".normal.png"));
    let mut picture = DynamicImage::from_decoder(decoder).map_err(failed)?;
    picture.apply_orientation(orientation);
    let size = uvec2(picture.width(), picture.height());
    let pixels = match profile {
        Some(profile) => profile.convert(&picture),
        None => picture.into_rgba8().as_chunks().0.to_vec(),
    };
    Ok(Bitmap { size, pixels })
}

pub(super) fn check_dimensions(name: &str, size: UVec2) -> Result<()> {
    let described = || format!("an image of {}×{} pixels", size.x, size.y);
    if size.min_element() == 0 {
        return Err(Error::new(ErrorKind::InvalidData, name, described() + " is empty"));
    }
    if size.max_element() > MAX_SIDE || u64::from(size.x) * u64::from(size.y) > MAX_PIXELS {
        return Err(too_large(name, &described()));
    }
    Ok(())
}

fn too_large(name: &str, what: &str) -> Error {
    let cause =
        format!("{what} is past the limit of {MAX_SIDE} pixels a side and {MAX_PIXELS} in all");
    Error::new(ErrorKind::TooLarge, name, cause)
}

fn identify(name: &str, bytes: &[u8]) -> Result<(ImageFormat, &'static str), String> {
    // TGA has no signature at its start, and only its later version has one at the end.
    let may_be_tga =
        bytes.ends_with(b"TRUEVISION-XFILE.\0") || name.to_lowercase().ends_with(".tga");
    match image::guess_format(bytes) {
        Ok(format @ ImageFormat::Png) => Ok((format, "PNG")),
        Ok(format @ ImageFormat::Jpeg) => Ok((format, "JPEG")),
        Ok(format @ ImageFormat::Gif) => Ok((format, "GIF")),
        Ok(format @ ImageFormat::Bmp) => Ok((format, "BMP")),
        Ok(format @ ImageFormat::WebP) => Ok((format, "WebP")),
        _ if bytes.is_empty() => Err("not an image: the file is empty".into()),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            Err("not an image but a Git LFS pointer; run `git lfs pull`".into())
        }
        _ if may_be_tga => Ok((ImageFormat::Tga, "TGA")),
        Ok(other) => {
            let other = format!("{other:?}").to_uppercase();
            Err(format!("{other} images are not supported; the formats are {FORMATS}"))
        }
        Err(_) => Err(format!("not an image; the formats are {FORMATS}")),
    }
}

/// The JPEG and WebP decoders make up whatever is missing from a short file, so its end is checked
/// here.
fn is_complete(format: ImageFormat, bytes: &[u8]) -> bool {
    match format {
        ImageFormat::Jpeg => reaches_jpeg_end(bytes),
        ImageFormat::WebP => bytes[4..].first_chunk().is_some_and(|declared| {
            // The length leaves out the first 8 bytes, and counts a last byte of padding that some
            // writers omit.
            bytes.len() as u64 >= u64::from(u32::from_le_bytes(*declared)) + 7
        }),
        _ => true,
    }
}

/// Walks the markers, stepping over segments, since an EXIF thumbnail has an end marker of its own.
fn reaches_jpeg_end(bytes: &[u8]) -> bool {
    const END_OF_IMAGE: u8 = 0xd9;
    let mut rest = bytes;
    loop {
        let skipped = match rest {
            [] => return false,
            [0xff, END_OF_IMAGE, ..] => return true,
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([*high, *low]))
            }
            _ => 1,
        };
        rest = rest.get(skipped..).unwrap_or_default();
    }
}

/// SVG is text, with no signature at a fixed place.
pub(super) fn is_svg(name: &str, bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(1_024)];
    let has_tag = start.windows(4).any(|word| word == b"<svg")
        && !start.windows(5).any(|word| word == b"<html");
    (has_tag || name.to_lowercase().ends_with(".svg")) && image::guess_format(bytes).is_err()
}

#[cfg(test)]
mod tests {
    use image::{Rgba, RgbaImage};

    use super::*;

    #[test]
    fn a_png_reads_the_same_without_the_other_decoders() {
        let picture = RgbaImage::from_fn(3, 2, |x, y| Rgba([x as u8, y as u8, 7, 200]));
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, ImageFormat::Png).unwrap();
        let file = file.into_inner();
        for open in [open_any as Opener, open_png] {
            assert_eq!(
                decode("a.png", &file, open).unwrap().pixels.as_flattened(),
                *picture.as_raw()
            );
            let error = decode("a.png", &file[..50], open).err().unwrap().to_string();
            assert!(error.starts_with("a.png") && error.contains("cut off"), "{error}");
        }
    }
}
