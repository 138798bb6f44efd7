//! Pixels in memory.

use std::io::{self, Write};

use glam::{UVec2, uvec2};

use crate::geometry::Rect;

/// Rows of RGBA pixels from the top, with straight alpha.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Bitmap {
    pub size: UVec2,
    pub pixels: Vec<[u8; 4]>,
}

/// A rectangle of whole pixels; `max` is just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    pub min: UVec2,
    pub max: UVec2,
}

impl Region {
    #[inline]
    pub fn new(min: UVec2, size: UVec2) -> Self {
        Self { min, max: min + size }
    }

    #[inline]
    pub fn size(self) -> UVec2 {
        self.max.saturating_sub(self.min)
    }

    #[inline]
    pub fn as_rect(self) -> Rect {
        Rect { min: self.min.as_vec2(), max: self.max.as_vec2() }
    }

    /// Every pixel, row by row.
    pub fn points(self) -> impl Iterator<Item = UVec2> {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| uvec2(x, y)))
    }
}

impl Bitmap {
    pub fn from_fn(size: UVec2, pixel: impl FnMut(UVec2) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(size.x as usize * size.y as usize);
        pixels.extend(Region::new(UVec2::ZERO, size).points().map(pixel));
        Self { size, pixels }
    }

    pub fn mapped(mut self, change: impl Fn([u8; 4]) -> [u8; 4]) -> Self {
        self.pixels.iter_mut().for_each(|pixel| *pixel = change(*pixel));
        self
    }

    /// Row by row, since a whole PNG can be larger than the picture.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut png = png::Encoder::new(out, self.size.x, self.size.y);
        png.set_color(png::ColorType::Rgba);
        png.set_compression(png::Compression::Fast);
        let mut png = png.write_header()?;
        let mut rows = png.stream_writer_with_size(1 << 16)?;
        rows.write_all(self.pixels.as_flattened())?;
        rows.finish()?;
        Ok(png.finish()?)
    }

    #[inline]
    pub fn at(&self, point: UVec2) -> [u8; 4] {
        self.pixels[point.y as usize * self.size.x as usize + point.x as usize]
    }

    /// A region averaged down to `size`. Colours count by their alpha, so clear pixels leave no
    /// fringe.
    pub fn shrunk(&self, region: Region, size: UVec2) -> Self {
        Self::from_fn(size, |point| {
            let block = Region {
                min: region.min + point * region.size() / size,
                max: region.min + (point + 1) * region.size() / size,
            };
            let mut sums = [0_u64; 3];
            let mut total_alpha = 0;
            for source in block.points() {
                let [r, g, b, a] = self.at(source).map(u64::from);
                sums = [sums[0] + r * a, sums[1] + g * a, sums[2] + b * a];
                total_alpha += a;
            }
            let mean = |sum: u64, count: u64| ((sum + count / 2) / count.max(1)) as u8;
            let [r, g, b] = sums.map(|sum| mean(sum, total_alpha));
            [r, g, b, mean(total_alpha, block.size().element_product().into())]
        })
    }
}

/// A premultiplied pixel with straight alpha.
pub(crate) fn unpremultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let alpha = u32::from(a).max(1);
    let [r, g, b] =
        [r, g, b].map(|value| ((u32::from(value) * 255 + alpha / 2) / alpha).min(255) as u8);
    [r, g, b, a]
}
