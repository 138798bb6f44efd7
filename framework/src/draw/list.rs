use std::fmt;

use glam::{Affine2, UVec2, Vec4};

use super::atlas::Atlas;
use super::batch::Pass;
use super::batches::Batches;
use super::ghosts::Ghosts;
use super::layer::Budget;
use super::lighting::Lighting;
use super::page::Content;
use super::passes::Picture;
use super::primitive::{Fill, Snap};
use super::recording::{FrameView, Part, ShapeList, Shapes};
use super::unseen::Unseen;
use super::{
    Batch, BatchTexture, Blending, Canvas, Corner, DrawParams, FrameStats, Page, Quad, Recording,
    Shading,
};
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
    /// For that tree too. It is `None` from where the darkness has been drawn.
    pub(super) lighting: Option<Box<dyn Lighting>>,
    pub(super) insets: Vec<(u64, Picture)>,
    pub(super) budget: Budget,
    pub(super) ghosts: Ghosts,
    pub(super) unseen: Unseen,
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
            lighting: None,
            insets: Vec::new(),
            budget: Budget::default(),
            ghosts: Ghosts::default(),
            stats: FrameStats::default(),
            window: Rect::EMPTY,
            unseen: Unseen::default(),
            atlas: Atlas::default(),
        }
    }

    /// What the frame cost.
    pub fn stats(&self) -> FrameStats {
        FrameStats {
            batches: self.batches.iter().count() + self.offscreen.len(),
            passes: self.passes.len(),
            quads: self.batches.quads.len()
                + self.stats.quads_retained
                + self.batches.stamps.iter().map(|stamps| stamps.all.len()).sum::<usize>(),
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
                BatchTexture::Pass { pass, .. }
                    if self.passes[pass].last_reader == Some(reader) =>
                {
                    Some(pass)
                }
                _ => None,
            }
        })
    }

    pub(crate) fn pages(&self) -> &[Option<Page>] {
        self.atlas.pages()
    }

    /// It changes when recordings can no longer be replayed.
    pub(crate) fn atlas_epoch(&self) -> u32 {
        self.atlas.epoch()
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
        let window = self.window;
        self.draw_through(Affine2::IDENTITY, |canvas| draw(canvas, window));
    }

    /// No light falls on it.
    pub(super) fn draw_through(
        &mut self,
        local_to_pixels: Affine2,
        draw: impl FnOnce(&mut Canvas),
    ) {
        let params = DrawParams { local_to_pixels, blending: Blending::PLAIN };
        let (mut recording, lighting) = (Recording::EMPTY, self.lighting.take());
        self.record(&mut recording, &params, draw);
        self.replay(&mut recording, &params);
        self.lighting = lighting;
    }

    /// Drops what was made for the tree that has been drawn.
    pub(crate) fn end_tree(&mut self) {
        self.lighting = None;
        self.insets.clear();
    }

    /// Whether nothing that the recording depends on has changed, the entity apart.
    #[inline]
    pub(crate) fn can_replay(&self, recording: &Recording, params: &DrawParams) -> bool {
        recording.holds_for(self.atlas.epoch(), params, &self.frame_view())
    }

    #[inline]
    fn frame_view(&self) -> FrameView {
        FrameView { window: self.window, world_to_pixels: self.world_to_pixels }
    }

    #[inline]
    pub(crate) fn record(
        &mut self,
        recording: &mut Recording,
        params: &DrawParams,
        draw: impl FnOnce(&mut Canvas),
    ) {
        recording.restart(self.atlas.epoch());
        let frame_view = self.frame_view();
        draw(&mut Canvas::new(recording, &mut self.atlas, params, &frame_view));
    }

    #[inline(always)]
    pub(crate) fn replay(&mut self, recording: &mut Recording, params: &DrawParams) {
        self.batches.set_equation(params.blending.equation);
        match &mut recording.shapes {
            Shapes::None => {}
            Shapes::One(quad) => self.push_quad(quad, params),
            Shapes::Many(shape_list) => self.replay_shapes(shape_list, params),
        }
    }

    /// Replays recordings for as long as each is one plain quad that joins the open batch, and returns how many were.
    #[inline(never)]
    pub(crate) fn replay_run<'a>(
        &mut self,
        run: impl Iterator<Item = (&'a Recording, DrawParams)>,
    ) -> usize {
        let Some((last, equation)) = self.batches.open_quads() else { return 0 };
        let (epoch, mut quads) = (self.atlas.epoch(), std::mem::take(&mut self.batches.quads));
        // Tested once for all, since a test of each would hold up the next.
        let (before, mut sum, mut count) = (quads.len(), Vec4::ZERO, 0);
        for (recording, params) in run {
            let Some(local) = recording.current_quad(epoch) else { break };
            let Fill { sampling, snap, page, .. } = local.fill;
            if (sampling, snap, page, params.blending.equation)
                != (last.sampling, Snap::None, last.page, equation)
            {
                break;
            }
            quads.extend_from_slice(std::slice::from_ref(local));
            let Some(quad) = quads.last_mut() else { break };
            sum += quad.transform(&params.local_to_pixels);
            quad.fill.color = local.fill.tinted(params.blending.tint).color;
            count += 1;
        }
        if !sum.is_finite() {
            quads.extract_if(before.., |quad| !quad.is_finite()).for_each(drop);
        }
        self.batches.quads = quads;
        count
    }

    #[inline(never)]
    fn replay_shapes(&mut self, shape_list: &mut ShapeList, params: &DrawParams) {
        match shape_list.placed_quads(params) {
            Some(quads) => self.batches.push_quads(quads),
            None => self.place_shapes(shape_list, params),
        }
        if let Some(mut lighting) = self.lighting.take_if(|_| !shape_list.reliefs.is_empty()) {
            lighting.emboss(&shape_list.reliefs, params, self);
            self.lighting = Some(lighting);
        }
    }

    fn place_shapes(&mut self, shape_list: &ShapeList, params: &DrawParams) {
        let mut quads_done = 0;
        for (quads_before, part) in &shape_list.parts {
            shape_list.quads[quads_done..*quads_before]
                .iter()
                .for_each(|quad| self.push_quad(quad, params));
            quads_done = *quads_before;
            match part {
                Part::Mesh(range) => shape_list.corners[range.clone()]
                    .as_chunks()
                    .0
                    .iter()
                    .for_each(|triangle| self.push_triangle(triangle, params)),
                Part::Stamps(stamps) => self
                    .batches
                    .push_stamps(stamps.moved(params.local_to_pixels, params.blending.tint)),
                Part::Inset(key, area) => self.push_inset(*key, *area, params),
                Part::Darkness => {
                    self.lighting.take().into_iter().for_each(|light| light.darken(params, self));
                    self.batches.set_equation(params.blending.equation);
                }
            }
        }
        shape_list.quads[quads_done..].iter().for_each(|quad| self.push_quad(quad, params));
    }

    #[inline(always)]
    fn push_quad(&mut self, local: &Quad, params: &DrawParams) {
        if let Some(quad) = local.placed(params) {
            self.batches.push_quad(quad);
        }
    }

    fn push_triangle(&mut self, local: &[Corner; 3], params: &DrawParams) {
        let triangle = local.map(|corner| Corner {
            position: params.local_to_pixels.transform_point2(corner.position),
            texel: corner.texel,
            fill: corner.fill.tinted(params.blending.tint),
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
