use std::fmt;
use std::rc::Rc;

use glam::{Affine2, UVec2, Vec2, vec2};

use super::atlas::Atlas;
use super::primitive::{Fill, Snap};
use super::recording::{FrameView, Part, largest_stretch};
use super::{Corner, DrawParams, Mesh, Quad, Recording, Sampling, Stamp, Stamps};
use crate::assets::{Image, Region};
use crate::color::Color;
use crate::geometry::{Rect, Transform, invert};

/// How an image is sampled when its pixels do not match the screen's.
///
/// ```
/// # use footlight::prelude::*;
/// # let pixel_art = Image::from_fn(8, 8, |_, _| Color::WHITE);
/// // Its pixels stay square however far the camera zooms in.
/// let hero = ImageSprite::new(pixel_art).with_filter(Filter::Nearest);
/// assert_eq!(hero.filter(), Filter::Nearest);
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[non_exhaustive]
pub enum Filter {
    /// Hard-edged pixels, for pixel art.
    Nearest,
    /// Smooth, down to half size.
    #[default]
    Linear,
    /// Smooth at any size: below half, a smaller copy is made once and drawn instead.
    Mipmapped,
}

/// What an entity draws on, in its own local space. Later shapes cover earlier ones.
///
/// The scene applies the entity's transform, alpha and tint, and keeps what was drawn. So
/// [`render`](crate::Renderable::render) runs again only when the entity has changed, or when
/// something that it read here has: [`pixel_scale`](Self::pixel_scale) or
/// [`visible_rect`](Self::visible_rect). A shape with a NaN or infinite coordinate is not drawn.
///
/// ```
/// # use footlight::prelude::*;
/// fn draw_health_bar(canvas: &mut Canvas, health: f32) {
///     canvas.rect(Rect::new(0.0, 0.0, 40.0, 6.0), Color::BLACK);
///     canvas.rect(Rect::new(1.0, 1.0, 38.0 * health, 4.0), Color::hex(0x66cc55));
/// }
/// ```
#[doc(alias("SpriteBatch", "onDraw"))]
pub struct Canvas<'a> {
    recording: &'a mut Recording,
    pub(super) atlas: &'a mut Atlas,
    params: &'a DrawParams,
    frame_view: &'a FrameView,
    /// Set inside `with_transform`.
    transform: Option<Affine2>,
    tint: Color,
}

impl<'a> Canvas<'a> {
    #[inline]
    pub(super) fn new(
        recording: &'a mut Recording,
        atlas: &'a mut Atlas,
        params: &'a DrawParams,
        frame_view: &'a FrameView,
    ) -> Self {
        Self { recording, atlas, params, frame_view, transform: None, tint: Color::WHITE }
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, area: Rect, color: Color) {
        if !area.is_empty() {
            self.push(Quad::covering(area, Fill::solid(self.tinted(color))));
        }
    }

    /// Draws a straight line with square-cut ends. Its edges are not smoothed.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let across = to - from;
        let down = across.normalize_or_zero().perp() * width.max(0.0);
        self.push(Quad {
            across,
            down,
            origin: from - down / 2.0,
            fill: Fill::solid(self.tinted(color)),
        });
    }

    /// Stretches a whole image over `area`, with [`Filter::Linear`].
    ///
    /// Keep the `Image` in the entity: one that is loaded here and dropped is decoded again each
    /// frame.
    pub fn image(&mut self, image: &Image, area: Rect) {
        self.image_part(image, Rect::from_corners(Vec2::ZERO, image.size()), area, Filter::Linear);
    }

    /// Stretches a part of an image over `area`. The part is rounded to whole pixels and cut to the
    /// image, and nothing outside it ever shows.
    #[inline]
    pub fn image_part(&mut self, image: &Image, part: Rect, area: Rect, filter: Filter) {
        if !area.is_empty()
            && let Some(fill) = self.part_fill(image, part, area.size(), filter)
        {
            self.push_image(Quad::covering(area, fill), image, part, filter);
        }
    }

    /// Like [`image_part`](Self::image_part), for pieces that must meet with no gap at any zoom, as long
    /// as they are upright on screen. The part covers the unit square, as `placement` moves that.
    pub fn tile(&mut self, image: &Image, part: Rect, placement: Affine2, filter: Filter) {
        let (across, down, origin) = (placement.x_axis, placement.y_axis, placement.translation);
        if let Some(fill) =
            self.part_fill(image, part, vec2(across.length(), down.length()), filter)
        {
            let quad = Quad { across, down, origin, fill: Fill { snap: Snap::Edges, ..fill } };
            self.push_image(quad, image, part, filter);
        }
    }

    /// Draws many copies of a whole image, at one unit to the pixel before each is scaled. It is the quickest
    /// way to draw thousands of things that all change in every frame.
    pub fn stamps(&mut self, image: &Image, filter: Filter, stamps: impl Iterator<Item = Stamp>) {
        let size = image.size();
        let Some(fill) = self.part_fill(image, Rect::from_corners(Vec2::ZERO, size), size, filter)
        else {
            return;
        };
        let shape_list = self.recording.shape_list();
        let mut all = shape_list
            .spare_stamps
            .take()
            .filter(|spare| Rc::strong_count(spare) == 1)
            .unwrap_or_default();
        Stamp::refill(Rc::make_mut(&mut all), stamps);
        shape_list.spare_stamps = Some(Rc::clone(&all));
        let stamps = Stamps { all, placement: self.transform.unwrap_or_default(), size, fill };
        self.push_part(Part::Stamps(stamps));
    }

    /// Draws triangles. Their edges are not smoothed, as a [`ShapeSprite`](crate::ShapeSprite)'s are.
    pub fn mesh(&mut self, mesh: &Mesh) {
        let fill = match &mesh.image {
            Some((image, filter)) => {
                let image = if image.data().variants.is_empty() {
                    image
                } else {
                    image.for_scale(self.pixel_scale())
                };
                self.image_fill(image, Region::new(UVec2::ZERO, image.pixel_size()), 0, *filter)
            }
            None => Fill::solid([0; 4]),
        };
        let source = fill.source_rect();
        let transform = self.transform.unwrap_or_default();
        let start = self.recording.shape_list().corners.len();
        for &index in mesh.triangles.as_flattened() {
            let vertex = mesh.vertices[index as usize];
            let corner = Corner {
                position: transform.transform_point2(vertex.position),
                texel: source.min + source.size() * vertex.uv,
                fill: Fill { color: self.tinted(vertex.color), ..fill },
            };
            self.recording.shape_list().corners.push(corner);
        }
        let end = self.recording.shape_list().corners.len();
        self.push_part(Part::Mesh(start..end));
    }

    /// Runs `draw` in a space that is moved, turned or scaled within the present one.
    pub fn with_transform(&mut self, transform: Transform, draw: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = Some(outer.unwrap_or_default() * transform.matrix());
        draw(self);
        self.transform = outer;
    }

    /// Runs `draw` in the space of the world, or of the HUD for an entity there, as a trail that is left
    /// behind needs. The entity then draws again whenever it or the camera moves.
    pub fn in_world(&mut self, draw: impl FnOnce(&mut Self)) {
        self.recording.shape_list().params_read =
            Some((*self.params, self.frame_view.world_to_pixels));
        if let Some(to_local) = invert(self.params.local_to_pixels) {
            let outer = self.transform.replace(to_local * self.frame_view.world_to_pixels);
            draw(self);
            self.transform = outer;
        }
    }

    /// Runs `draw` with all that it draws multiplied by `tint`, alpha included.
    pub fn with_tint(&mut self, tint: Color, draw: impl FnOnce(&mut Self)) {
        let outer = self.tint;
        self.tint = outer * tint;
        draw(self);
        self.tint = outer;
    }

    /// How many of the window's pixels one local unit spans, along the axis that is stretched most.
    /// Reading it makes the entity draw again whenever it changes.
    pub fn pixel_scale(&mut self) -> f32 {
        let scale = *self.recording.shape_list().pixel_scale_read.insert(self.params.pixel_scale());
        scale * self.transform.as_ref().map_or(1.0, largest_stretch)
    }

    /// A rectangle of local space that covers the screen.
    /// Reading it makes the entity draw again whenever it changes.
    pub fn visible_rect(&mut self) -> Rect {
        let visible = *self
            .recording
            .shape_list()
            .visible_rect_read
            .insert(self.params.visible_rect(self.frame_view.window));
        match self.transform {
            Some(transform) => {
                invert(transform).map_or(Rect::EMPTY, |back| visible.transformed(back))
            }
            None => visible,
        }
    }

    /// Shows what a second camera sees.
    pub(crate) fn inset(&mut self, key: u64, area: Rect) {
        self.push_part(Part::Inset(key, area));
    }

    /// Has the tree's lights fall on all that has been drawn.
    pub(crate) fn darkness(&mut self) {
        self.push_part(Part::Darkness);
    }

    fn push_part(&mut self, part: Part) {
        let shape_list = self.recording.shape_list();
        shape_list.parts.push((shape_list.quads.len(), part));
    }

    #[inline(always)]
    fn push_image(&mut self, quad: Quad, image: &Image, part: Rect, filter: Filter) {
        self.push(quad);
        if let Some(normal_map) = &image.data().normal_map {
            self.push_relief(quad, normal_map, part, filter);
        }
    }

    #[inline(never)]
    fn push_relief(&mut self, quad: Quad, normal_map: &Image, part: Rect, filter: Filter) {
        let size = vec2(quad.across.length(), quad.down.length());
        if let Some(fill) = self.part_fill(normal_map, part, size, filter) {
            let quad = Quad { fill: Fill { snap: quad.fill.snap, ..fill }, ..quad };
            let quad = quad.transformed(&self.transform.unwrap_or_default());
            self.recording.shape_list().reliefs.push(quad);
        }
    }

    /// `size` is that of what it is to fill.
    #[inline(always)]
    fn part_fill(&mut self, image: &Image, part: Rect, size: Vec2, filter: Filter) -> Option<Fill> {
        let has_variants = !image.data().variants.is_empty();
        let (image, part) =
            if has_variants { self.variant(image, part, size) } else { (image, part) };
        let pixel = |point: Vec2| (point + 0.5).as_uvec2().min(image.pixel_size());
        let part = Region { min: pixel(part.min), max: pixel(part.max) };
        if part.size().min_element() == 0 {
            return None;
        }
        let level = match filter {
            Filter::Mipmapped => self.mipmap_level(part.size(), size),
            Filter::Nearest | Filter::Linear => 0,
        };
        Some(self.image_fill(image, part, level, filter))
    }

    /// The copy of an image that suits the screen, and the same part of that.
    #[inline(never)]
    fn variant<'i>(&mut self, image: &'i Image, part: Rect, area: Vec2) -> (&'i Image, Rect) {
        let variant = image.for_scale((area / part.size()).max_element() * self.pixel_scale());
        let ratio = variant.size() / image.size();
        (variant, Rect { min: part.min * ratio, max: part.max * ratio })
    }

    /// How often the part can be halved and still have a pixel for each one that it covers.
    fn mipmap_level(&mut self, part: UVec2, area: Vec2) -> u32 {
        let shrinkage = (part.as_vec2() / (area * self.pixel_scale())).min_element();
        (shrinkage as u32).clamp(1, part.max_element()).ilog2()
    }

    #[inline(always)]
    fn image_fill(&mut self, image: &Image, part: Region, level: u32, filter: Filter) -> Fill {
        let sampling = match filter {
            Filter::Nearest => Sampling::Nearest,
            Filter::Linear | Filter::Mipmapped => Sampling::Linear,
        };
        let spot = self.atlas.image(image, part, level);
        Fill::textured(spot.page, spot.region, sampling, self.tint.premultiplied())
    }

    pub(super) fn tinted(&self, color: Color) -> [u8; 4] {
        (color * self.tint).premultiplied()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, quad: Quad) {
        self.recording.push(match &self.transform {
            Some(transform) => quad.transformed(transform),
            None => quad,
        });
    }
}

impl fmt::Debug for Canvas<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Canvas");
        fields.field("transform", &self.transform).field("tint", &self.tint).finish_non_exhaustive()
    }
}
