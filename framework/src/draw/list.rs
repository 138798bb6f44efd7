use std::fmt;

use glam::{Affine2, UVec2};

use super::atlas::Atlas;
use super::batch::Pass;
use super::batches::Batches;
use super::ghosts::Ghosts;
use super::layer::Budget;
use super::page::Content;
use super::recording::{Outlook, Part, Shapes, Sketch};
use super::{Batch, Canvas, Corner, FrameStats, Ink, Page, Pen, Quad, Recording, Shading, Source};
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

    /// All the shapes, and the batches that go to the window.
    pub(crate) batches: Batches,
    pub(crate) passes: Vec<Pass>,
    /// The batches of the passes.
    pub(crate) offscreen: Vec<Batch>,
    pub(crate) shadings: Vec<Shading>,
    pub(crate) stats: FrameStats,
    /// The pixels that are worth drawing, which effects can draw on from outside `clip`.
    window: Rect,
    /// For the tree that is being drawn.
    pub(crate) world_to_pixels: Affine2,
    pub(super) budget: Budget,
    pub(super) ghosts: Ghosts,
    pub(super) atlas: Atlas,
}

impl DrawList {
    pub(crate) fn new() -> Self {
        Self {
            size: UVec2::ONE,
            clip: Region::new(UVec2::ZERO, UVec2::ONE),
            background: Color::BLACK.to_bytes(),
            batches: Batches::default(),
            passes: Vec::new(),
            offscreen: Vec::new(),
            shadings: Vec::new(),
            world_to_pixels: Affine2::IDENTITY,
            budget: Budget::default(),
            ghosts: Ghosts::default(),
            stats: FrameStats::default(),
            window: Rect::EMPTY,
            atlas: Atlas::default(),
        }
    }

    /// What the frame cost.
    pub fn stats(&self) -> FrameStats {
        FrameStats {
            batches: self.batches.iter().count() + self.offscreen.len(),
            passes: self.passes.len(),
            quads: self.batches.quads.len()
                + self.batches.stamps.iter().map(|it| it.all.len()).sum::<usize>(),
            triangles: self.batches.corners.len() / 3,
            image_bytes: self.atlas.bytes(Content::Images),
            glyph_bytes: self.atlas.bytes(Content::Glyphs),
            ..self.stats
        }
    }

    /// The passes whose textures nothing reads after this one. One can come twice.
    pub(crate) fn passes_freed_by(&self, reader: usize) -> impl Iterator<Item = usize> {
        self.offscreen[self.passes[reader].batches.clone()].iter().filter_map(move |batch| {
            match batch.source {
                Source::Pass { pass, .. } if self.passes[pass].last_reader == Some(reader) => {
                    Some(pass)
                }
                _ => None,
            }
        })
    }

    pub(crate) fn pages(&self) -> &[Option<Page>] {
        self.atlas.pages()
    }

    pub(crate) fn window(&self) -> Rect {
        self.window
    }

    /// `clip`, as a rectangle.
    pub(crate) fn screen(&self) -> Rect {
        self.clip.as_rect()
    }

    /// Has so many pixels around the screen drawn as well.
    pub(crate) fn set_overscan(&mut self, pixels: f32) {
        self.window = self.screen().grown(pixels);
    }

    pub(crate) fn begin(&mut self, size: UVec2, clip: Region, background: Color) {
        (self.size, self.clip, self.window) = (size, clip, clip.as_rect());
        self.background = background.over_black().to_bytes();
        self.batches.clear();
        self.passes.clear();
        self.offscreen.clear();
        self.shadings.clear();
        self.stats = FrameStats::default();
        self.budget.begin_frame();
        self.ghosts.begin_frame(&self.atlas.collect_garbage());
    }

    pub(crate) fn note_low_memory(&mut self) {
        self.atlas.note_low_memory();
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

    pub(crate) fn draw_in_pixels(&mut self, draw: impl FnOnce(&mut Canvas, Rect)) {
        let pen = Pen { local_to_pixels: Affine2::IDENTITY, ink: Ink::PLAIN };
        let mut recording = Recording::default();
        let window = self.window;
        self.record(&mut recording, &pen, |canvas| draw(canvas, window));
        self.replay(&mut recording, &pen);
    }

    /// Whether nothing that the recording depends on has changed, the entity apart.
    #[inline]
    pub(crate) fn can_replay(&self, recording: &Recording, pen: &Pen) -> bool {
        recording.holds_for(self.atlas.epoch(), pen, &self.outlook())
    }

    #[inline]
    fn outlook(&self) -> Outlook {
        Outlook { window: self.window, world_to_pixels: self.world_to_pixels }
    }

    #[inline]
    pub(crate) fn record(
        &mut self,
        recording: &mut Recording,
        pen: &Pen,
        draw: impl FnOnce(&mut Canvas),
    ) {
        recording.restart(self.atlas.epoch());
        let outlook = self.outlook();
        draw(&mut Canvas::new(recording, &mut self.atlas, pen, &outlook));
    }

    #[inline(always)]
    pub(crate) fn replay(&mut self, recording: &mut Recording, pen: &Pen) {
        self.batches.set_equation(pen.ink.equation);
        match &mut recording.shapes {
            Shapes::None => {}
            Shapes::One(quad) => self.push_quad(quad, pen),
            Shapes::Many(sketch) => self.replay_sketch(sketch, pen),
        }
    }

    #[inline(never)]
    fn replay_sketch(&mut self, sketch: &mut Sketch, pen: &Pen) {
        if let Some(quads) = sketch.placed_quads(pen) {
            return self.batches.push_quads(quads);
        }
        let mut quads_done = 0;
        for (quads_before, part) in &sketch.parts {
            sketch.quads[quads_done..*quads_before]
                .iter()
                .for_each(|quad| self.push_quad(quad, pen));
            quads_done = *quads_before;
            match part {
                Part::Mesh(range) => sketch.corners[range.clone()]
                    .as_chunks()
                    .0
                    .iter()
                    .for_each(|it| self.push_triangle(it, pen)),
                Part::Stamps(stamps) => {
                    self.batches.push_stamps(stamps.moved(pen.local_to_pixels, pen.ink.tint))
                }
            }
        }
        sketch.quads[quads_done..].iter().for_each(|quad| self.push_quad(quad, pen));
    }

    #[inline(always)]
    fn push_quad(&mut self, local: &Quad, pen: &Pen) {
        if let Some(quad) = local.placed(pen) {
            self.batches.push_quad(quad);
        }
    }

    fn push_triangle(&mut self, local: &[Corner; 3], pen: &Pen) {
        let triangle = local.map(|corner| Corner {
            position: pen.local_to_pixels.transform_point2(corner.position),
            texel: corner.texel,
            fill: corner.fill.tinted(pen.ink.tint),
        });
        if triangle.iter().all(|corner| (corner.position + corner.texel).is_finite()) {
            self.batches.push_triangle(triangle);
        }
    }
}

impl fmt::Debug for DrawList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawList").field("size", &self.size).field("stats", &self.stats()).finish()
    }
}
