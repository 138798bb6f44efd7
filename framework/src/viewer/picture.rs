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
use crate::scene::{Clock, EntityId, Renderable, Scene};
use crate::sprite::TextSprite;
use crate::text::Font;
use crate::world::TiledMap;
use crate::world::tiled::{Content, MapData, MapRoot};

const MAX_PIXELS: f32 = 16_384.0 * 16_384.0;
/// The tiles, or copies of an image, along each side of what is drawn at once.
const PIECES_PER_BLOCK: f32 = 256.0;
const GLYPHS_PER_LINE: usize = 32;

fn checked(name: &str, size: Vec2) -> Result<UVec2> {
    if size.element_product() > MAX_PIXELS {
        let (Vec2 { x, y }, limit) = (size, MAX_PIXELS as u32);
        let cause = format!("a picture of {x}×{y} is past the limit of {limit} pixels");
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
pub fn specimen(font: &Font) -> TextSprite {
    let mut characters = match font.bitmaps() {
        Some(font) => Vec::from_iter(
            font.glyphs.iter().filter_map(|glyph| char::from_u32(glyph.id.try_into().ok()?)),
        ),
        None => Vec::from_iter(' '..='~'),
    };
    characters.retain(|character| !character.is_control());
    characters.sort_unstable();
    let lines = Vec::from_iter(characters.chunks(GLYPHS_PER_LINE).map(String::from_iter));
    TextSprite::new(lines.join("\n")).with_font(font).with_anchor(Anchor::TOP_LEFT)
}

pub(super) fn of_font(font: &Font) -> Result<Image> {
    let text = specimen(font);
    let Rect { min, max } = text.bounds();
    let mut offscreen = Offscreen::new(font.name(), Rect { min: min.floor(), max: max.ceil() })?;
    let text = offscreen.scene.add(text);
    Ok(offscreen.paint(text.id(), Vec2::INFINITY).finish(font.name()))
}

/// The map's bounds, widened by its layers' offsets, as Tiled frames it.
pub(super) fn frame_of(map: &MapData) -> Rect {
    let leaves = map.layers.iter().filter(|layer| !matches!(layer.content, Content::Group));
    let offsets = leaves.map(|layer| layer.total_offset);
    let (before, after) = offsets
        .fold((Vec2::ZERO, Vec2::ZERO), |(min, max), offset| (min.min(offset), max.max(offset)));
    Rect { min: map.bounds.min + before.floor(), max: map.bounds.max + after.ceil() }
}

/// A tile takes about 100 bytes while it is drawn, so only a block of one layer is drawn at a time.
pub(super) fn of_map(map: &TiledMap) -> Result<Image> {
    let mut offscreen = Offscreen::new(map.name(), frame_of(map.data()))?;
    let objects = BTreeSet::from_iter(map.objects().map(|object| object.id()));
    let checked = MapRoot::check(map.clone(), None)?;
    let root = offscreen.scene.with_context(|cx| checked.spawn(cx, cx.root(), &objects));
    let spawned = &offscreen.scene[root].spawned;
    let leaves = Vec::from_iter(spawned.version.layers.iter().filter_map(|layer| {
        let piece = match &layer.content {
            Content::Tiles(tiles) => tiles.layout.cell_size(),
            Content::Image { image, .. } => image.as_ref()?.size(),
            Content::Group | Content::Objects { .. } => return None,
        };
        layer.is_visible.then_some((spawned.layers[&layer.id], piece))
    }));
    leaves.iter().for_each(|(layer, _)| offscreen.set_visible(*layer, false));
    for (layer, piece) in leaves {
        offscreen = offscreen.paint(layer, piece * PIECES_PER_BLOCK);
    }
    Ok(offscreen.finish(map.name()))
}

/// A picture that a scene's entities are drawn on one by one. No frame is run, so nothing is animated
/// or scrolled.
struct Offscreen {
    scene: Scene,
    /// Premultiplied.
    picture: Bitmap,
    list: DrawList,
    renderer: CpuRenderer,
}

impl Offscreen {
    fn new(name: &str, area: Rect) -> Result<Self> {
        let size = checked(name, area.size())?;
        let viewport = Viewport { pixel_size: size, ..Viewport::new(size.as_vec2(), Scaling::Fit) };
        let mut scene = Scene::with_setup(viewport, Clock::new(Clock::DEFAULT_STEPS_PER_SECOND));
        scene.camera_mut().position = area.min + size.as_vec2() / 2.0;
        let picture = Bitmap::from_fn(size, |_| [0; 4]);
        Ok(Self { scene, picture, list: DrawList::new(), renderer: CpuRenderer::new() })
    }

    fn set_visible(&mut self, entity: EntityId, is_visible: bool) {
        if let Some(renderable) = self.scene[entity].as_renderable_mut() {
            renderable.set_visible(is_visible);
        }
    }

    /// Draws an entity in blocks of a size, and then removes it with all that it keeps of that.
    fn paint(mut self, entity: EntityId, block: Vec2) -> Self {
        self.set_visible(entity, true);
        let size = self.picture.size;
        let block = block.as_uvec2().min(size);
        for place in Region::new(UVec2::ZERO, (size + block - 1) / block).points() {
            let clip = Region { min: place * block, max: ((place + 1) * block).min(size) };
            self.list.begin(size, clip, Color::BLACK);
            self.scene.paint_world(&mut self.list);
            self.picture = self.renderer.draw_over(self.picture, &self.list);
        }
        self.scene.remove(entity);
        self
    }

    fn finish(self, name: &str) -> Image {
        Image::from_bitmap(name, self.picture.mapped(unpremultiply))
    }
}
