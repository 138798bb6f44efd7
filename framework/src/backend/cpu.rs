//! Draws without a GPU.

use glam::{Mat2, UVec2, Vec2, Vec4};

use super::Rendered;
use super::page_cache::{PageCache, TextureStore};
use super::raster::for_each_span;
use super::shading::{Directions, Reader, channels};
use crate::assets::{Bitmap, Image, Region};
use crate::color::Color;
use crate::draw::{Batch, BatchTexture, Corner, DrawList, Equation, Page, Sampling, Shading, Slot};
use crate::error::{Error, ErrorKind};
use crate::geometry::Rect;

pub(crate) struct CpuRenderer {
    /// Premultiplied, unlike other bitmaps.
    textures: PageCache<Bitmap>,
}

/// What a batch is drawn on.
struct Target {
    bitmap: Bitmap,
    /// The pixels that it stands for, and those that may be changed.
    area: Rect,
    allowed: Rect,
}

impl CpuRenderer {
    pub fn new() -> Self {
        Self { textures: PageCache::new() }
    }

    pub fn render(&mut self, list: &DrawList) -> Rendered<Image> {
        let problem = list.shadings.iter().find_map(|shading| {
            let Shading::Custom { shader, .. } = shading else { return None };
            let cause = "the CPU back end cannot run a game's own shader; use the GL back end";
            Some(Error::new(ErrorKind::Graphics, &shader.program.name, cause))
        });
        Rendered { picture: Image::from_bitmap("screenshot", self.rasterize(list)), problem }
    }

    fn rasterize(&mut self, list: &DrawList) -> Bitmap {
        let bitmap = Bitmap::from_fn(list.size, |point| {
            let inside = point.cmpge(list.clip.min).all() && point.cmplt(list.clip.max).all();
            if inside { list.background } else { Color::BLACK.to_bytes() }
        });
        self.draw_over(bitmap, list)
    }

    /// Draws a list without its background, on premultiplied pixels of its size.
    pub fn draw_over(&mut self, bitmap: Bitmap, list: &DrawList) -> Bitmap {
        self.textures.sync(list.pages(), &mut Memory);
        let mut pictures = Vec::new();
        for (index, pass) in list.passes.iter().enumerate() {
            let batches = &list.offscreen[pass.batches.clone()];
            let bitmap = Bitmap::from_fn(pass.size(), |_| pass.background);
            let mut target = Target { bitmap, area: pass.area, allowed: pass.area };
            batches.iter().for_each(|batch| self.draw(list, batch, &pictures, &mut target));
            pictures.push(target.bitmap);
            list.passes_freed_by(index).for_each(|read| pictures[read] = clear(UVec2::ZERO));
        }
        let mut target = Target {
            bitmap,
            area: Rect::from_corners(Vec2::ZERO, list.size.as_vec2()),
            allowed: list.screen(),
        };
        list.batches.iter().for_each(|batch| self.draw(list, &batch, &pictures, &mut target));
        target.bitmap
    }

    fn draw(&self, list: &DrawList, batch: &Batch, pictures: &[Bitmap], target: &mut Target) {
        let reader = match batch.source {
            BatchTexture::None => None,
            BatchTexture::Page(page) => Some(Reader::new(self.textures.get(page), None)),
            BatchTexture::Pass { pass, shading } => {
                Some(Reader::new(&pictures[pass], shading.map(|index| &list.shadings[index])))
            }
            BatchTexture::Relief { page, directions: pass, shrink } => {
                let directions = Directions {
                    texture: &pictures[pass],
                    corner: list.passes[pass].area.min,
                    shrink,
                };
                Some(Reader::new(self.textures.get(page), None).under(directions))
            }
        };
        let scissor = batch.scissor(target.area, target.allowed);
        let mut fill = |triangles: &[[Corner; 3]]| {
            for triangle in triangles {
                fill_triangle(target, scissor, triangle, reader.as_ref(), batch.equation);
            }
        };
        fill(list.batches.triangles_of(batch));
        list.batches.for_each_quad(batch, &mut |quad| fill(quad.corners().as_chunks().0));
    }
}

fn fill_triangle(
    target: &mut Target,
    scissor: Region,
    triangle: &[Corner; 3],
    reader: Option<&Reader>,
    equation: Equation,
) {
    let [a, b, c] =
        triangle.map(|corner| Corner { position: corner.position - target.area.min, ..corner });
    let sides = Mat2::from_cols(b.position - a.position, c.position - a.position);
    if !sides.determinant().is_normal() {
        return;
    }
    let to_weights = sides.inverse();
    let to_texel = Mat2::from_cols(b.texel - a.texel, c.texel - a.texel) * to_weights;
    let [color_a, color_b, color_c] = [a, b, c].map(|corner| channels(corner.fill.color) / 255.0);
    let centres = a.fill.source_rect().grown(-0.5);
    let reader = reader.filter(|_| a.fill.sampling != Sampling::Solid);

    for_each_span([a.position, b.position, c.position], scissor, |row, columns| {
        let line = row as usize * target.bitmap.size.x as usize;
        for column in columns {
            let offset = UVec2::new(column, row).as_vec2() + 0.5 - a.position;
            let weights = to_weights * offset;
            let color = color_a + (color_b - color_a) * weights.x + (color_c - color_a) * weights.y;
            let source = reader.map_or(color * 255.0, |reader| {
                let texel = reader.read(a.texel + to_texel * offset, centres, a.fill.sampling);
                reader.shade(texel, color, offset + a.position + target.area.min)
            });
            let pixel = &mut target.bitmap.pixels[line + column as usize];
            *pixel = (blend(source, channels(*pixel), equation) + 0.5)
                .to_array()
                .map(|channel| channel as u8);
        }
    });
}

#[inline]
fn blend(source: Vec4, beneath: Vec4, equation: Equation) -> Vec4 {
    match equation {
        Equation::Over => source + beneath * (1.0 - source.w / 255.0),
        Equation::Multiply => beneath * (1.0 + (source - source.w) / 255.0),
        Equation::Screen => source + beneath * (1.0 - source / 255.0),
        Equation::Within => source * (beneath.w / 255.0),
    }
}

fn clear(size: UVec2) -> Bitmap {
    Bitmap { size, pixels: vec![[0; 4]; size.element_product() as usize] }
}

struct Memory;

impl TextureStore for Memory {
    type Texture = Bitmap;

    fn create(&mut self, page: &Page) -> Bitmap {
        clear(page.size)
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
