//! Makes an adaptive icon, which each launcher cuts to its own shape, from one picture.

use anyhow::Result;
use image::{Rgba, RgbaImage};

use super::document::{Attribute, Element, Resource, Value};
use crate::icon::{self, scaled};
use crate::settings::Settings;

const BACKGROUND: u32 = Resource::id_of_type(1);
const FOREGROUND: u32 = Resource::id_of_type(2);
pub const ICON: u32 = Resource::id_of_type(3);

const XXXHDPI: u16 = 640;
const ANY_DENSITY: u16 = 0xfffe;
/// At four pixels to the dp, a layer is 108 dp, of which a launcher shows the middle 72.
const LAYER_SIDE: u32 = 432;
const VISIBLE_SIDE: u32 = 288;
/// The square whose corners just fit a round mask.
const UNCUT_SIDE: u32 = 204;

pub fn resources(settings: &Settings) -> Result<[Resource; 3]> {
    let png = icon::png(foreground(icon::picture(settings)?))?;
    let layer = |name, id, spelling| {
        Element::new(name).with_spelt(
            Attribute::android("drawable", 0x199),
            Value::Reference(id),
            spelling,
        )
    };
    let layers = Element::new("adaptive-icon").holding([
        layer("background", BACKGROUND, "@color/icon_background"),
        layer("foreground", FOREGROUND, "@drawable/icon_foreground"),
    ]);

    let color = Value::Color(0xff00_0000 | settings.icon_background);
    let png = Value::Png("res/drawable-xxxhdpi/icon_foreground.png", png);
    let xml = Value::Xml("res/mipmap-anydpi/icon.xml", layers);
    Ok([
        Resource {
            id: BACKGROUND,
            type_name: "color",
            name: "icon_background",
            density: 0,
            value: color,
        },
        Resource {
            id: FOREGROUND,
            type_name: "drawable",
            name: "icon_foreground",
            density: XXXHDPI,
            value: png,
        },
        Resource { id: ICON, type_name: "mipmap", name: "icon", density: ANY_DENSITY, value: xml },
    ])
}

/// An opaque square fills the launcher's shape, and its edges run on under the mask. Any other
/// picture stands whole on the background.
fn foreground(picture: RgbaImage) -> RgbaImage {
    let fills = icon::is_opaque_square(&picture);
    let scaled = scaled(picture, if fills { VISIBLE_SIDE } else { UNCUT_SIDE });
    let (width, height) = scaled.dimensions();
    let (left, top) = ((LAYER_SIDE - width) / 2, (LAYER_SIDE - height) / 2);
    RgbaImage::from_fn(LAYER_SIDE, LAYER_SIDE, |x, y| {
        let nearest = (x.clamp(left, left + width - 1), y.clamp(top, top + height - 1));
        match fills || nearest == (x, y) {
            true => scaled[(nearest.0 - left, nearest.1 - top)],
            false => Rgba([0; 4]),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opaque_square_fills_every_mask() {
        let layer = foreground(RgbaImage::from_pixel(512, 512, Rgba([9, 8, 7, 255])));
        assert!(layer.pixels().all(|pixel| *pixel == Rgba([9, 8, 7, 255])));
    }

    #[test]
    fn other_art_fits_a_round_mask_and_gets_no_dark_fringe() {
        for (width, height) in [(100, 100), (700, 90), (1, 4_096)] {
            let white_with_a_gap = |_, y| Rgba(if y == height / 2 { [0; 4] } else { [255; 4] });
            let layer = foreground(RgbaImage::from_fn(width, height, white_with_a_gap));
            let shown =
                Vec::from_iter(layer.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0));
            assert!(shown.len() >= 200);
            for (x, y, pixel) in shown {
                assert!((x as f32 - 215.5).hypot(y as f32 - 215.5) <= 144.0 && pixel[0] == 255);
            }
        }
    }
}
