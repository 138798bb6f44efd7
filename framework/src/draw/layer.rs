//! Shapes that are clipped together, or drawn to a texture and from there as one picture.

use glam::{Affine2, Vec2};

use super::effect::EffectKind;
use super::recording::largest_stretch;
use super::{Blending, DrawList, Effect, Viewport};
use crate::geometry::Rect;

/// How many pixels past the window are drawn, for effects to spread in from.
pub(crate) const OVERSCAN: f32 = 128.0;
/// Of one frame's layers, leaving out those of whole screens.
const MAX_LAYERS: usize = 1_024;
const MAX_WINDOWS_OF_PIXELS: f32 = 16.0;
/// So that a small window still has room for a few layers with their margins.
const LEAST_WINDOW_PIXELS: f32 = 1e6;

/// What was being drawn when a layer or a clip was opened. A layer can be closed again, around
/// its own picture and all that has come since.
#[derive(Clone, Copy)]
pub(crate) struct OpenLayer {
    first_batch: usize,
    outer_clip: Rect,
    is_scissor: bool,
}

/// How a layer is drawn once it is closed.
#[derive(Clone, Copy)]
pub(crate) struct LayerStyle<'a> {
    pub effects: &'a [Effect],
    pub blending: Blending,
    pub local_to_pixels: Affine2,
    /// Of local space. Nothing outside it is drawn.
    pub mask: Option<Rect>,
    /// Moves the finished picture, in pixels.
    pub placement: Affine2,
    /// It fills the screen, whose edges go on for ever.
    pub is_whole: bool,
    /// Tells its ghosts from others'.
    pub owner: u64,
    pub time: f64,
}

impl LayerStyle<'static> {
    pub fn whole(viewport: &Viewport) -> Self {
        Self { is_whole: true, ..Self::plain(viewport.screen_to_pixels()) }
    }

    pub fn plain(local_to_pixels: Affine2) -> Self {
        Self {
            effects: &[],
            blending: Blending::PLAIN,
            local_to_pixels,
            mask: None,
            placement: Affine2::IDENTITY,
            is_whole: false,
            owner: 0,
            time: 0.0,
        }
    }
}

/// What the frame's layers have used.
#[derive(Default)]
pub(super) struct Budget {
    layers: usize,
    pixels: f32,
    has_warned: bool,
}

impl Budget {
    pub fn begin_frame(&mut self) {
        (self.layers, self.pixels) = (0, 0.0);
    }

    pub fn admits(&mut self, area: Rect, window: Rect) -> bool {
        (self.layers, self.pixels) = (self.layers + 1, self.pixels + area.size().element_product());
        let most_pixels =
            MAX_WINDOWS_OF_PIXELS * window.size().element_product().max(LEAST_WINDOW_PIXELS);
        let fits = self.layers <= MAX_LAYERS && self.pixels <= most_pixels;
        if !fits && !std::mem::replace(&mut self.has_warned, true) {
            log::warn!(
                "over {MAX_LAYERS} entities on screen have effects, or they cover it over {MAX_WINDOWS_OF_PIXELS} times; the rest are drawn without"
            );
        }
        fits
    }
}

impl DrawList {
    pub(crate) fn open_layer(&mut self) -> OpenLayer {
        self.open_within(Rect::EVERYTHING, false)
    }

    /// One that is upright on screen needs no texture.
    pub(crate) fn open_clip(&mut self, area: Rect, local_to_pixels: Affine2) -> OpenLayer {
        let Affine2 { matrix2: sides, .. } = local_to_pixels;
        let is_level = |side: Vec2| side.abs().min_element() <= 1e-6 * side.abs().max_element();
        if (is_level(sides.x_axis) && is_level(sides.y_axis))
            || area.is_empty()
            || !area.size().is_finite()
        {
            let Rect { min, max } = area.transformed(local_to_pixels);
            // The pixels whose centres are inside.
            let clip = Rect { min: (min - 0.5).ceil(), max: (max - 0.5).ceil() };
            self.open_within(self.batches.clip().intersection(clip), true)
        } else {
            self.open_layer()
        }
    }

    fn open_within(&mut self, clip: Rect, is_scissor: bool) -> OpenLayer {
        let outer_clip = self.batches.clip();
        OpenLayer { first_batch: self.batches.end_batch(clip), outer_clip, is_scissor }
    }

    pub(crate) fn close(
        &mut self,
        OpenLayer { first_batch, outer_clip, is_scissor }: OpenLayer,
        style: &LayerStyle,
    ) {
        if !is_scissor
            && let Some(EffectKind::Ghosting(ghosting)) = style
                .effects
                .iter()
                .map(|effect| &effect.0)
                .find(|kind| matches!(kind, EffectKind::Ghosting(_)))
        {
            self.add_ghosts(first_batch, *ghosting, style);
        }
        self.batches.end_batch(outer_clip);
        if is_scissor {
            return;
        }
        let scale = largest_stretch(&style.local_to_pixels);
        let area = self.area_for(first_batch, style, scale);
        if area.is_empty() {
            return self.batches.closed.truncate(first_batch);
        }
        if !style.is_whole && !self.budget.admits(area, self.screen()) {
            return self.dissolve(first_batch, outer_clip, style.blending);
        }
        let original = self.pass_of(first_batch, area, Some(self.passes.len()));
        let picture = style
            .effects
            .iter()
            .fold(original, |picture, effect| self.apply(effect, picture, style.local_to_pixels));
        let corners = match style.mask {
            Some(mask) => {
                mask.corners().map(|corner| style.local_to_pixels.transform_point2(corner))
            }
            None => area.corners(),
        };
        self.push_picture(&picture, corners, style.placement, style.blending);
    }

    fn area_for(&self, first_batch: usize, style: &LayerStyle, scale: f32) -> Rect {
        let reach: f32 = style.effects.iter().map(|effect| effect.reach(scale)).sum();
        let wanted = match style.mask {
            _ if style.is_whole => return self.screen(),
            Some(mask) => mask.transformed(style.local_to_pixels),
            None => self.batches.closed[first_batch..]
                .iter()
                .map(|batch| self.batches.bounds_of(batch))
                .fold(Rect::EMPTY, Rect::union),
        };
        // With a clear pixel all round, for whatever samples past the edge.
        let Rect { min, max } = wanted.grown(reach + 1.0).intersection(self.window());
        if wanted.is_empty() { Rect::EMPTY } else { Rect { min: min.floor(), max: max.ceil() } }
    }

    /// Leaves a layer's shapes among its parent's, with as much of its look as that allows.
    fn dissolve(&mut self, first_batch: usize, clip: Rect, blending: Blending) {
        for index in first_batch..self.batches.closed.len() {
            let batch = self.batches.closed[index].clone();
            self.batches.tint(&batch, blending.tint);
            self.batches.closed[index].clip = batch.clip.intersection(clip);
        }
    }
}
