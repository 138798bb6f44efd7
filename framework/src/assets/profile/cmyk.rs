//! CMYK JPEGs. The usual decoder mixes their inks by a plain formula, and a profile needs them apart.

use image::error::DecodingError;
use image::metadata::Orientation;
use image::{ColorType, ExtendedColorType, ImageDecoder, ImageError, ImageFormat, ImageResult};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::icc::{self, Channels};

/// Gives the four inks in the place of RGBA.
struct CmykDecoder<'a> {
    decoder: JpegDecoder<ZCursor<&'a [u8]>>,
    fallback: Box<dyn ImageDecoder + 'a>,
}

/// A decoder of inks if the JPEG has a profile for them, and otherwise the usual one.
pub(in crate::assets) fn cmyk_decoder<'a>(
    bytes: &'a [u8],
    fallback: Box<dyn ImageDecoder + 'a>,
) -> Box<dyn ImageDecoder + 'a> {
    let options =
        DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let has_profile = decoder.decode_headers().is_ok()
        && matches!(decoder.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK))
        && decoder.icc_profile().is_some_and(|icc| icc::read(&icc, Channels::Cmyk).is_some());
    if has_profile { Box::new(CmykDecoder { decoder, fallback }) } else { fallback }
}

impl ImageDecoder for CmykDecoder<'_> {
    fn dimensions(&self) -> (u32, u32) {
        self.fallback.dimensions()
    }

    fn color_type(&self) -> ColorType {
        ColorType::Rgba8
    }

    fn original_color_type(&self) -> ExtendedColorType {
        ExtendedColorType::Cmyk8
    }

    fn icc_profile(&mut self) -> ImageResult<Option<Vec<u8>>> {
        Ok(self.decoder.icc_profile())
    }

    fn orientation(&mut self) -> ImageResult<Orientation> {
        self.fallback.orientation()
    }

    fn read_image(mut self, inks: &mut [u8]) -> ImageResult<()> {
        let failed =
            |cause| ImageError::Decoding(DecodingError::new(ImageFormat::Jpeg.into(), cause));
        self.decoder.decode_into(inks).map_err(failed)?;
        // As Photoshop began it, full ink is stored as 0.
        inks.iter_mut().for_each(|ink| *ink = !*ink);
        Ok(())
    }

    fn read_image_boxed(self: Box<Self>, inks: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(inks)
    }
}
