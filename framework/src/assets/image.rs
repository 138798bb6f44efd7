use std::fmt;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};

use super::decode::{check_dimensions, decode, is_svg};
use super::density::Variants;
use super::{Bitmap, Decode, Reading, Versions, impl_asset, path, read_file, svg, unique_key};
use crate::color::{Color, multiply_bytes};
use crate::error::{Error, ErrorKind, Result};

/// A picture in memory. It needs no window and no GPU.
///
/// Cloning is cheap: clones share the pixels. When the last one is dropped the pixels are freed,
/// and each stage frees its copy on its next frame.
///
/// PNG, JPEG, GIF (the first frame), BMP, WebP and TGA are read, with EXIF orientation applied and
/// colour profiles converted to sRGB.
/// The format is told by content; only a TGA without a footer needs a name that ends in `.tga`.
/// With the feature `svg`, so is SVG. An image can be 16,384 pixels a side and 8,192 × 8,192 in all, from a file of up to 256 MiB.
///
/// Where it is drawn larger than it is, `hero.png` is drawn from a `hero@2x.png`, `@3x` or `@4x`
/// beside it among the [`Assets`](crate::Assets), and an SVG is rasterised to suit. Its size and
/// [`pixels`](Self::pixels) stay the same.
///
/// ```
/// # use footlight::prelude::*;
/// let stripes = Image::from_fn(8, 4, |x, _| if x % 2 == 0 { Color::WHITE } else { Color::BLACK });
/// assert_eq!(stripes.size(), vec2(8.0, 4.0));
/// assert_eq!(stripes.pixel(1, 0), Some(Color::BLACK));
/// ```
///
/// Colours that sRGB cannot show are clipped, and HDR is not tone-mapped. A PNG's colour space comes from the first
/// that it has of `cICP`, `iCCP`, `sRGB`, and `cHRM` with `gAMA`. A broken profile is ignored, with a warning.
///
/// An SVG is rasterised at the next of twelve scales from ⅛ to 16.
#[derive(Clone)]
#[doc(alias("Texture", "Bitmap", "Pixmap", "Drawable"))]
pub struct Image(pub(crate) Arc<Versions<ImageData>>);

/// What the handles of one image share.
pub struct ImageData {
    pub(crate) key: u64,
    name: Box<str>,
    /// Counted apart from the handles, so that an atlas can hold the pixels and still see the last
    /// handle go.
    pub(crate) bitmap: Arc<Bitmap>,
    pub(crate) variants: Variants,
    /// With the image's own alpha.
    pub(crate) normal_map: Option<Image>,
}

impl ImageData {
    fn new(name: &str, bitmap: Bitmap, variants: Variants) -> Self {
        Self {
            key: unique_key(),
            name: name.into(),
            bitmap: Arc::new(bitmap),
            variants,
            normal_map: None,
        }
    }

    /// `name` is the normal map's.
    fn with_normal_map(self, name: &str, mut normals: Bitmap) -> Result<Self> {
        if normals.size != self.bitmap.size {
            let UVec2 { x, y } = self.bitmap.size;
            let cause = format!("a normal map must be as large as its image, which is {x}×{y}");
            return Err(Error::new(ErrorKind::InvalidData, name, cause));
        }
        let pairs = normals.pixels.iter_mut().zip(&self.bitmap.pixels);
        pairs.for_each(|(normal, own)| normal[3] = multiply_bytes(normal[3], own[3]));
        Ok(Self { normal_map: Some(Image::from_bitmap(name, normals)), ..self })
    }
}

impl Image {
    /// Reads and decodes a file.
    ///
    /// # Errors
    /// If the file is unreadable, cut off, too large or not an image.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&path.display().to_string(), &read_file(path)?)
    }

    /// Decodes the contents of a file. `name` stands for it in messages.
    ///
    /// # Errors
    /// If the data is cut off, too large or not an image.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        Reading::alone(name, bytes)
    }

    /// Paints an image by asking for the colour at each `x` and `y`.
    ///
    /// # Panics
    /// If a side is zero or past the limit.
    #[track_caller]
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        const NAME: &str = "Image::from_fn";
        let size = uvec2(width, height);
        if let Err(error) = check_dimensions(NAME, size) {
            panic!("{error}");
        }
        Self::from_bitmap(NAME, Bitmap::from_fn(size, |point| color(point.x, point.y).to_bytes()))
    }

    pub(crate) fn from_bitmap(name: &str, bitmap: Bitmap) -> Self {
        Self(Versions::new(ImageData::new(name, bitmap, Variants::default())))
    }

    /// A copy with each pixel changed, at every density.
    pub(crate) fn mapped(
        &self,
        change: impl Fn([u8; 4]) -> [u8; 4] + Clone + Send + Sync + 'static,
    ) -> Self {
        let ImageData { name, bitmap, variants, normal_map, .. } = self.data();
        let bitmap = Bitmap::clone(bitmap).mapped(&change);
        let data = ImageData::new(name, bitmap, variants.mapped(change));
        Self(Versions::new(ImageData { normal_map: normal_map.clone(), ..data }))
    }

    /// A copy that [`Light`](crate::Light)s shade by a normal map, whose green points up. A file such as `hero.normal.png`
    /// beside `hero.png` among the assets is used unasked.
    ///
    /// # Errors
    /// If the two differ in size.
    pub fn with_normal_map(&self, normal_map: &Self) -> Result<Self> {
        let ImageData { name, bitmap, variants, .. } = self.data();
        let data = ImageData::new(name, Bitmap::clone(bitmap), variants.mapped(|pixel| pixel));
        let normals = Bitmap::clone(&normal_map.data().bitmap);
        Ok(Self(Versions::new(data.with_normal_map(normal_map.name(), normals)?)))
    }

    #[inline]
    pub(crate) fn data(&self) -> &ImageData {
        self.0.latest()
    }

    /// What to draw it from when each of its pixels covers `scale` of the screen's.
    pub(crate) fn for_scale(&self, scale: f32) -> &Self {
        self.data().variants.choose(self.name(), scale).unwrap_or(self)
    }

    /// The file name or other label that messages use.
    pub fn name(&self) -> &str {
        &self.data().name
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.pixel_size().x
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.pixel_size().y
    }

    /// Width and height. A sprite shows one pixel as one logical unit.
    #[inline]
    pub fn size(&self) -> Vec2 {
        // Signed numbers convert in one instruction.
        self.pixel_size().as_ivec2().as_vec2()
    }

    #[inline]
    pub(crate) fn pixel_size(&self) -> UVec2 {
        self.data().bitmap.size
    }

    /// The colour of one pixel, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        let point = uvec2(x, y);
        let inside = point.cmplt(self.pixel_size()).all();
        inside.then(|| Color::from_bytes(self.data().bitmap.at(point)))
    }

    /// All pixels, row by row from the top, as red, green, blue and straight alpha.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.data().bitmap.pixels
    }

    /// Writes a PNG file, making its folder if need be.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let write = || -> io::Result<()> {
            if let Some(folder) = path.parent() {
                std::fs::create_dir_all(folder)?;
            }
            self.data().bitmap.write_png(File::create(path)?)
        };
        write().map_err(|cause| {
            Error::new(ErrorKind::Io, path.display(), format!("cannot write it: {cause}"))
        })
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({:?}, {}×{})", self.name(), self.width(), self.height())
    }
}

impl_asset!(Image);

impl Decode for Image {
    type Data = ImageData;
    const RELOAD_ORDER: Option<u8> = Some(0);

    fn decode(file: &Reading) -> Result<ImageData> {
        let (bitmap, variants) = if is_svg(file.name(), file.bytes()) {
            svg::read(file)?
        } else {
            (decode(file.name(), file.bytes(), file.assets().0.open_image)?, Variants::beside(file))
        };
        let (data, assets) = (ImageData::new(file.name(), bitmap, variants), file.assets());
        let stem = path::split_extension(file.path()).0;
        let Some(path) = file.find(&format!("{stem}.normal.png")) else { return Ok(data) };
        let name = assets.name_of(&path);
        data.with_normal_map(&name, decode(&name, &assets.bytes(&path)?, assets.0.open_image)?)
    }

    fn images(&self) -> Vec<Image> {
        vec![self.clone()]
    }
}
