//! A game's icon, at the sizes that platforms want.

use std::io::Cursor;

use anyhow::Result;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use crate::settings::Settings;

const DEFAULT_ICON: &[u8] = include_bytes!("../template/star.png");
const MAX_PIXEL_ART_SIDE: u32 = 48;

pub fn picture(settings: &Settings) -> Result<RgbaImage> {
    Ok(image::load_from_memory(settings.icon.as_deref().unwrap_or(DEFAULT_ICON))?.into_rgba8())
}

pub fn is_opaque_square(picture: &RgbaImage) -> bool {
    picture.width() == picture.height() && picture.pixels().all(|pixel| pixel[3] == 255)
}

/// The picture with `longer_side`, in the middle of a square of one colour.
pub fn on_square(
    picture: &RgbaImage,
    longer_side: u32,
    side: u32,
    background: [u8; 4],
) -> RgbaImage {
    let (scaled, mut square) =
        (scaled(picture.clone(), longer_side), RgbaImage::from_pixel(side, side, Rgba(background)));
    let [left, top] = [scaled.width(), scaled.height()].map(|length| i64::from(side - length) / 2);
    imageops::overlay(&mut square, &scaled, left, top);
    square
}

pub fn png(picture: impl Into<DynamicImage>) -> Result<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    picture.into().write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

/// As a desktop shows it: whole, on nothing.
pub fn plain_png(settings: &Settings, side: u32) -> Result<Vec<u8>> {
    png(on_square(&picture(settings)?, side, side, [0; 4]))
}

pub fn scaled(mut picture: RgbaImage, longer_side: u32) -> RgbaImage {
    let longer = picture.width().max(picture.height());
    let side = |old: u32| (old * longer_side / longer).max(1);
    let filter =
        if longer <= MAX_PIXEL_ART_SIDE { FilterType::Nearest } else { FilterType::CatmullRom };
    // Premultiplied, so that the colour of clear pixels does not bleed into edges.
    map_colors(&mut picture, |color, alpha| (color * alpha + 127) / 255);
    let mut scaled =
        imageops::resize(&picture, side(picture.width()), side(picture.height()), filter);
    map_colors(&mut scaled, |color, alpha| (color * 255 / alpha.max(1)).min(255));
    scaled
}

fn map_colors(picture: &mut RgbaImage, map: fn(u32, u32) -> u32) {
    for Rgba([colors @ .., alpha]) in picture.pixels_mut() {
        *colors = colors.map(|color| map(color.into(), (*alpha).into()) as u8);
    }
}
