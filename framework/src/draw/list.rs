use std::fmt;
use std::ops::Range;

use glam::{Affine2, UVec2};

use super::atlas::Atlas;
use super::page::Content;
use super::primitive::Snap;
use super::recording::{Shapes, Sketch};
use super::{Canvas, Corner, FrameStats, Page, Pen, Primitive, Quad, Recording};
use crate::assets::{Image, Region};
use crate::color::Color;
use crate::geometry::Rect;

/// One frame, ready for a back end: shapes in pixels, in order, and the textures that they use.
///
/// [`Stage::draw`](crate::Stage::draw) gives it. For a picture, use a [`Harness`](crate::Harness).
pub struct DrawList {
    pub(crate) size: UVec2,
    /// The pixels that may be drawn on. The others are black.
    pub(crate) clip: Region,
    /// Opaque.
    pub(crate) background: [u8; 4],

    pub(crate) quads: Vec<Quad>,
    pub(crate) corners: Vec<Corner>,
    pub(crate) stats: FrameStats,
    closed: Vec<Batch>,
    /// The batch that is being added to. It ends where its shapes do, whatever its range says.
    open: Batch,
    /// `clip`, in the form that culling uses.
    window: Rect,
    atlas: Atlas,
}

/// Neighbours in drawing order that one draw call can serve.
#[derive(Clone)]
pub(crate) struct Batch {
    pub primitive: Primitive,
    pub page: Option<u16>,
    /// Into the list's quads or corners.
    pub range: Range<usize>,
}

impl DrawList {
    pub(crate) fn new() -> Self {
        Self {
            size: UVec2::ONE,
            clip: Region::new(UVec2::ZERO, UVec2::ONE),
            background: Color::BLACK.to_bytes(),
            closed: Vec::new(),
            open: Batch::FIRST,
            quads: Vec::new(),
            corners: Vec::new(),
            stats: FrameStats::default(),
            window: Rect::EMPTY,
            atlas: Atlas::default(),
        }
    }

    /// What the frame cost.
    pub fn stats(&self) -> FrameStats {
        FrameStats {
            batches: self.batches().count(),
            quads: self.quads.len(),
            triangles: self.corners.len() / 3,
            image_bytes: self.atlas.bytes(Content::Images),
            glyph_bytes: self.atlas.bytes(Content::Glyphs),
            ..self.stats
        }
    }

    pub(crate) fn batches(&self) -> impl Iterator<Item = Batch> {
        self.closed.iter().cloned().chain(self.open_batch())
    }

    pub(crate) fn pages(&self) -> &[Option<Page>] {
        self.atlas.pages()
    }

    pub(crate) fn window(&self) -> Rect {
        self.window
    }

    pub(crate) fn begin(&mut self, size: UVec2, clip: Region, background: Color) {
        let [r, g, b, _] = background.premultiplied();
        self.size = size;
        self.clip = clip;
        self.window = Rect::from_corners(clip.min.as_vec2(), clip.max.as_vec2());
        self.background = [r, g, b, 255];
        self.closed.clear();
        self.open = Batch::FIRST;
        self.quads.clear();
        self.corners.clear();
        self.stats = FrameStats::default();
        self.atlas.collect_garbage();
    }

    /// Makes this a frame of nothing but `picture`.
    pub(crate) fn show_only(&mut self, picture: &Image) {
        let size = picture.pixel_size();
        self.begin(size, Region::new(UVec2::ZERO, size), Color::BLACK);
        self.draw_in_pixels(|canvas, window| canvas.image(picture, window));
    }

    /// Covers what has been drawn so far with a colour.
    pub(crate) fn veil(&mut self, color: Color) {
        if color.a > 0.0 {
            self.draw_in_pixels(|canvas, window| canvas.rect(window, color));
        }
    }

    fn draw_in_pixels(&mut self, draw: impl FnOnce(&mut Canvas, Rect)) {
        let pen = Pen { local_to_pixels: Affine2::IDENTITY, tint: [255; 4] };
        let mut recording = Recording::default();
        let window = self.window;
        self.record(&mut recording, &pen, |canvas| draw(canvas, window));
        self.replay(&recording, &pen);
    }

    /// Whether nothing that the recording depends on has changed, the entity apart.
    #[inline]
    pub(crate) fn can_replay(&self, recording: &Recording, pen: &Pen) -> bool {
        recording.holds_for(self.atlas.epoch(), pen, self.window)
    }

    #[inline]
    pub(crate) fn record(
        &mut self,
        recording: &mut Recording,
        pen: &Pen,
        draw: impl FnOnce(&mut Canvas),
    ) {
        recording.restart(self.atlas.epoch());
        draw(&mut Canvas::new(recording, &mut self.atlas, pen, self.window));
    }

    #[inline]
    pub(crate) fn replay(&mut self, recording: &Recording, pen: &Pen) {
        match &recording.shapes {
            Shapes::None => {}
            Shapes::One(quad) => self.push_quad(quad, pen),
            Shapes::Many(sketch) => self.replay_sketch(sketch, pen),
        }
    }

    fn replay_sketch(&mut self, sketch: &Sketch, pen: &Pen) {
        let (mut quads_done, mut corners_done) = (0, 0);
        let after_last_mesh = (sketch.quads.len(), sketch.corners.len());
        for &(quads_end, corners_end) in sketch.meshes.iter().chain([&after_last_mesh]) {
            for quad in &sketch.quads[quads_done..quads_end] {
                self.push_quad(quad, pen);
            }
            for triangle in sketch.corners[corners_done..corners_end].as_chunks().0 {
                self.push_triangle(triangle, pen);
            }
            (quads_done, corners_done) = (quads_end, corners_end);
        }
    }

    #[inline(always)]
    fn push_quad(&mut self, local: &Quad, pen: &Pen) {
        let mut quad = local.transformed(&pen.local_to_pixels);
        if !quad.is_finite() {
            return;
        }
        quad.fill.color = local.fill.tinted(pen.tint).color;
        match quad.fill.snap {
            Snap::None => {}
            Snap::Origin => quad.snap(),
            Snap::Edges => quad.weld(
                pen.local_to_pixels.transform_point2(local.origin + local.across + local.down),
            ),
        }
        self.select_batch(Primitive::Quads, quad.fill.texture());
        self.quads.push(quad);
    }

    fn push_triangle(&mut self, local: &[Corner; 3], pen: &Pen) {
        let triangle = local.map(|corner| Corner {
            position: pen.local_to_pixels.transform_point2(corner.position),
            texel: corner.texel,
            fill: corner.fill.tinted(pen.tint),
        });
        if triangle.iter().all(|corner| (corner.position + corner.texel).is_finite()) {
            self.select_batch(Primitive::Triangles, triangle[0].fill.texture());
            self.corners.extend(triangle);
        }
    }

    /// Makes the open batch one that the next shape can join. No earlier batch is ever reopened,
    /// so batching cannot change the order.
    #[inline]
    fn select_batch(&mut self, primitive: Primitive, page: Option<u16>) {
        if self.open.primitive != primitive || (page.is_some() && page != self.open.page) {
            self.switch_batch(primitive, page);
        }
    }

    fn switch_batch(&mut self, primitive: Primitive, page: Option<u16>) {
        if self.open.primitive != primitive || self.open.page.is_some() {
            self.closed.extend(self.open_batch());
            let start = self.count_of(primitive);
            self.open = Batch { primitive, page, range: start..start };
        }
        self.open.page = page;
    }

    fn open_batch(&self) -> Option<Batch> {
        let range = self.open.range.start..self.count_of(self.open.primitive);
        (!range.is_empty()).then_some(Batch { range, ..self.open })
    }

    fn count_of(&self, primitive: Primitive) -> usize {
        match primitive {
            Primitive::Quads => self.quads.len(),
            Primitive::Triangles => self.corners.len(),
        }
    }
}

impl Batch {
    const FIRST: Self = Self { primitive: Primitive::Quads, page: None, range: 0..0 };
}

impl fmt::Debug for DrawList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawList").field("size", &self.size).field("stats", &self.stats()).finish()
    }
}
