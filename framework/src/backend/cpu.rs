//! Draws without a GPU. It mirrors the shaders in `gl/`, step for step.

use glam::{Mat2, UVec2, Vec2, Vec4};

use super::page_cache::{PageCache, TextureStore};
use super::raster::for_each_span;
use crate::assets::{Bitmap, Image, Region};
use crate::color::Color;
use crate::draw::{Corner, DrawList, Page, Primitive, Sampling, Slot};
use crate::geometry::Rect;

/// Keeps a pixel centre that lies exactly between two texels from falling either way by chance.
const NEAREST_BIAS: f32 = 1.0 / 256.0;

pub(crate) struct CpuRenderer {
    /// Premultiplied, unlike other bitmaps.
    textures: PageCache<Bitmap>,
}

impl CpuRenderer {
    pub fn new() -> Self {
        Self { textures: PageCache::new() }
    }

    pub fn render(&mut self, list: &DrawList) -> Image {
        Image::from_bitmap("screenshot", self.rasterize(list))
    }

    /// The pixels are premultiplied, which shows only if the background is not opaque.
    pub fn rasterize(&mut self, list: &DrawList) -> Bitmap {
        self.textures.sync(list.pages(), &mut Memory);
        let mut target = Bitmap::from_fn(list.size, |point| {
            let inside = point.cmpge(list.clip.min).all() && point.cmplt(list.clip.max).all();
            if inside { list.background } else { Color::BLACK.to_bytes() }
        });
        for batch in list.batches() {
            let texture = batch.page.map(|page| self.textures.get(page));
            let mut fill = |corners: &[Corner]| {
                for triangle in corners.as_chunks().0 {
                    fill_triangle(&mut target, list.clip, triangle, texture);
                }
            };
            match batch.primitive {
                Primitive::Quads => {
                    list.quads[batch.range].iter().for_each(|quad| fill(&quad.corners()))
                }
                Primitive::Triangles => fill(&list.corners[batch.range]),
            }
        }
        target
    }
}

fn fill_triangle(
    target: &mut Bitmap,
    clip: Region,
    [a, b, c]: &[Corner; 3],
    texture: Option<&Bitmap>,
) {
    let sides = Mat2::from_cols(b.position - a.position, c.position - a.position);
    if !sides.determinant().is_normal() {
        return;
    }
    let to_weights = sides.inverse();
    let to_texel = Mat2::from_cols(b.texel - a.texel, c.texel - a.texel) * to_weights;
    let [color_a, color_b, color_c] = [a, b, c].map(|corner| channels(corner.fill.color) / 255.0);
    let centres = a.fill.source_rect().grown(-0.5);
    let texture = texture.filter(|_| a.fill.sampling != Sampling::Solid);

    for_each_span([a.position, b.position, c.position], clip, |row, columns| {
        let line = row as usize * target.size.x as usize;
        for column in columns {
            let offset = UVec2::new(column, row).as_vec2() + 0.5 - a.position;
            let weights = to_weights * offset;
            let color = color_a + (color_b - color_a) * weights.x + (color_c - color_a) * weights.y;
            let texel = match texture {
                Some(texture) => {
                    sample(texture, a.texel + to_texel * offset, centres, a.fill.sampling)
                }
                None => Vec4::splat(255.0),
            };
            let source = texel * color;
            let pixel = &mut target.pixels[line + column as usize];
            let blended = source + channels(*pixel) * (1.0 - source.w / 255.0);
            *pixel = (blended + 0.5).to_array().map(|channel| channel as u8);
        }
    });
}

/// `centres` spans the centres of the texels that may be read.
#[inline]
fn sample(texture: &Bitmap, texel: Vec2, centres: Rect, sampling: Sampling) -> Vec4 {
    let texel = texel.max(centres.min).min(centres.max);
    if sampling == Sampling::Nearest {
        return channels(texture.at((texel + NEAREST_BIAS).as_uvec2()));
    }
    let first = (texel - 0.5).as_uvec2();
    let second = (first + 1).min(centres.max.as_uvec2());
    let mix = texel - 0.5 - first.as_vec2();
    let row = |y| {
        channels(texture.at(first.with_y(y))).lerp(channels(texture.at(second.with_y(y))), mix.x)
    };
    row(first.y).lerp(row(second.y), mix.y)
}

#[inline]
fn channels([r, g, b, a]: [u8; 4]) -> Vec4 {
    Vec4::new(r.into(), g.into(), b.into(), a.into())
}

struct Memory;

impl TextureStore for Memory {
    type Texture = Bitmap;

    fn create(&mut self, page: &Page) -> Bitmap {
        Bitmap { size: page.size, pixels: vec![[0; 4]; page.size.element_product() as usize] }
    }

    fn upload(&mut self, texture: &mut Bitmap, slot: &Slot) {
        let Region { min, max } = slot.region;
        let rows = texture.pixels.chunks_mut(texture.size.x as usize).skip(min.y as usize);
        for (row, texels) in rows.zip(slot.texels().chunks(slot.region.size().x as usize)) {
            row[min.x as usize..max.x as usize].copy_from_slice(texels);
        }
    }

    fn delete(&mut self, _: Bitmap) {}
}
