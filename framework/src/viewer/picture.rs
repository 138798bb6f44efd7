//! An asset as one picture, with straight alpha.

use std::collections::BTreeSet;

use glam::{UVec2, Vec2, uvec2};

use crate::assets::sheet::Turn;
use crate::assets::{Bitmap, Image, Region, SpriteSheet, unpremultiply};
use crate::backend::CpuRenderer;
use crate::color::Color;
use crate::draw::{DrawList, Scaling, Viewport};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Anchor, Rect};
use crate::scene::{Clock, Context, Renderable, Scene};
use crate::sprite::TextSprite;
use crate::text::Font;
use crate::world::TiledMap;
use crate::world::tiled::{Content, MapData, MapRoot};

const MAX_PIXELS: f32 = 16_384.0 * 16_384.0;
const GLYPHS_PER_LINE: usize = 32;

fn checked(name: &str, size: Vec2) -> Result<UVec2> {
    if size.element_product() > MAX_PIXELS {
        let cause = format!(
            "a picture of {}×{} is past the limit of {} pixels",
            size.x, size.y, MAX_PIXELS as u32
        );
        return Err(Error::new(ErrorKind::TooLarge, name, cause));
    }
    Ok(size.as_uvec2().max(UVec2::ONE))
}

/// The pixels are copied, so that they come out exactly.
pub(super) fn of_sheet(sheet: &SpriteSheet) -> Result<Image> {
    let frames = || (0..sheet.frame_count()).map(|number| sheet.frame(number));
    let size = frames()
        .fold(UVec2::ZERO, |all, (frame, _)| uvec2(all.x + frame.size.x, all.y.max(frame.size.y)));
    let mut strip = Bitmap::from_fn(checked(sheet.name(), size.as_vec2())?, |_| [0; 4]);
    let mut left = 0;
    for (frame, page) in frames() {
        let (upright, offset) = (frame.trimmed_size(), frame.offset.round().as_ivec2());
        for point in Region::new(UVec2::ZERO, frame.size).points() {
            let UVec2 { x, y } = point.as_ivec2().saturating_sub(offset).as_uvec2();
            if x < upright.x && y < upright.y {
                let stored = match frame.turn {
                    None => uvec2(x, y),
                    Some(Turn::Clockwise) => uvec2(upright.y - 1 - y, x),
                    Some(Turn::CounterClockwise) => uvec2(y, upright.x - 1 - x),
                    Some(Turn::Half) => upright - 1 - uvec2(x, y),
                };
                let place = point.y as usize * size.x as usize + (left + point.x) as usize;
                strip.pixels[place] = page.data().bitmap.at(frame.corner + stored);
            }
        }
        left += frame.size.x;
    }
    Ok(Image::from_bitmap(sheet.name(), strip))
}

/// A bitmap font's own characters, or else those of ASCII.
pub(super) fn specimen(font: &Font) -> TextSprite {
    let mut characters = match font.bitmaps() {
        Some(font) => Vec::from_iter(
            font.glyphs.iter().filter_map(|it| char::from_u32(it.id.try_into().ok()?)),
        ),
        None => Vec::from_iter(' '..='~'),
    };
    characters.retain(|it| !it.is_control());
    characters.sort_unstable();
    let lines = Vec::from_iter(characters.chunks(GLYPHS_PER_LINE).map(String::from_iter));
    TextSprite::new(lines.join("\n")).with_font(font).with_anchor(Anchor::TOP_LEFT)
}

pub(super) fn of_font(font: &Font) -> Result<Image> {
    let text = specimen(font);
    let Rect { min, max } = text.bounds();
    render(font.name(), Rect { min: min.floor(), max: max.ceil() }, |cx| Ok(_ = cx.add(text)))
}

/// The map's bounds, widened by its layers' offsets, as Tiled frames it.
pub(super) fn frame_of(map: &MapData) -> Rect {
    let leaves = map.layers.iter().filter(|layer| !matches!(layer.content, Content::Group));
    let offsets = leaves.map(|layer| layer.total_offset);
    let (before, after) =
        offsets.fold((Vec2::ZERO, Vec2::ZERO), |(min, max), it| (min.min(it), max.max(it)));
    Rect { min: map.bounds.min + before.floor(), max: map.bounds.max + after.ceil() }
}

pub(super) fn of_map(map: &TiledMap) -> Result<Image> {
    let objects = BTreeSet::from_iter(map.objects().map(|object| object.id()));
    render(map.name(), frame_of(map.data()), |cx| {
        MapRoot::check(map.clone(), None).map(|it| _ = it.spawn(cx, cx.root(), &objects))
    })
}

/// No frame is run, so nothing is animated or scrolled.
fn render(name: &str, area: Rect, fill: impl FnOnce(&mut Context) -> Result<()>) -> Result<Image> {
    let size = checked(name, area.size())?;
    let viewport = Viewport { pixel_size: size, ..Viewport::new(size.as_vec2(), Scaling::Fit) };
    let mut scene = Scene::with_setup(viewport, Clock::new(Clock::DEFAULT_STEPS_PER_SECOND));
    scene.with_context(fill)?;
    scene.camera_mut().position = area.min + size.as_vec2() / 2.0;

    let mut list = DrawList::new();
    list.begin(size, viewport.clip(), Color::BLACK);
    list.background = [0; 4];
    scene.paint_world(&mut list);
    Ok(Image::from_bitmap(name, CpuRenderer::new().rasterize(&list).mapped(unpremultiply)))
}
