//! A layer's earlier looks. They are kept as shapes, and not as textures, so that a frame is still a
//! function of its list alone, and outlives a lost context.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use glam::Affine2;

use super::atlas::AtlasSlot;
use super::batch::{Batch, BatchTexture};
use super::batches::Batches;
use super::effect::Ghosting;
use super::{BlendMode, Blending, DrawList, LayerStyle, Primitive};
use crate::color::Color;
use crate::geometry::{Rect, invert};

/// Of a ghost that has just been left. One that lies over a whole screen has half that.
const FIRST_ALPHA: f32 = 0.5;
/// Of the layers within a layer, a ghost has the shapes without the effects. It has no lights, and no second camera's picture.
const MAX_DEPTH: u32 = 16;

#[derive(Default)]
pub(super) struct Ghosts {
    /// By owner, and oldest first. Only a layer that is drawn in every frame keeps its own.
    last_frame: BTreeMap<u64, VecDeque<Ghost>>,
    this_frame: BTreeMap<u64, VecDeque<Ghost>>,
}

struct Ghost {
    time: f64,
    world_to_pixels: Affine2,
    shapes: Batches,
}

impl Ghosts {
    /// A ghost is of no use once something that it shows has left the atlas.
    pub fn begin_frame(&mut self, freed: &[AtlasSlot]) {
        self.last_frame = mem::take(&mut self.this_frame);
        for AtlasSlot { page, region } in freed {
            let shows_it = |ghost: &Ghost| {
                ghost.shapes.fills().any(|fill| {
                    fill.texture() == Some(*page) && fill.source_rect().overlaps(region.as_rect())
                })
            };
            self.last_frame.values_mut().for_each(|ghosts| ghosts.retain(|ghost| !shows_it(ghost)));
        }
    }
}

impl DrawList {
    /// Adds ghosts to the open layer, whose batches begin at `first_batch`.
    pub(super) fn add_ghosts(
        &mut self,
        first_batch: usize,
        Ghosting { copies, seconds_apart }: Ghosting,
        style: &LayerStyle,
    ) {
        let own_batches = self.batches.end_batch(Rect::EVERYTHING) - first_batch;
        let world_to_pixels = if style.is_whole { Affine2::IDENTITY } else { self.world_to_pixels };
        let (time, lifetime) = (style.time, f64::from(copies) * seconds_apart);
        // A transition can draw a screen twice in a frame.
        let Ghosts { last_frame, this_frame } = &mut self.ghosts;
        let mut ghosts = last_frame
            .remove(&style.owner)
            .or_else(|| this_frame.remove(&style.owner))
            .unwrap_or_default();
        ghosts.retain(|ghost| (0.0..lifetime).contains(&(time - ghost.time)));
        let beat = |time: f64| (time / seconds_apart + 1e-4).floor();
        if ghosts.back().is_none_or(|last| beat(last.time) < beat(time)) {
            let mut shapes = Batches::default();
            self.copy_shapes(
                &self.batches.closed[first_batch..],
                Blending::PLAIN.tint,
                0,
                &mut shapes,
            );
            ghosts.push_back(Ghost { time, world_to_pixels, shapes });
        }

        for ghost in ghosts.iter().filter(|ghost| ghost.time < time) {
            let alpha = FIRST_ALPHA * (1.0 - (time - ghost.time) / lifetime) as f32
                / if style.is_whole { 2.0 } else { 1.0 };
            let moved = world_to_pixels * invert(ghost.world_to_pixels).unwrap_or(Affine2::ZERO);
            let layer = self.open_layer();
            for batch in ghost.shapes.iter() {
                self.batches.push_copy(&ghost.shapes, &batch, moved, Blending::PLAIN.tint);
            }
            self.close(
                layer,
                &LayerStyle {
                    blending: Blending::new(Color::WHITE.with_alpha(alpha), BlendMode::Normal),
                    ..LayerStyle::plain(moved)
                },
            );
        }
        self.batches.end_batch(Rect::EVERYTHING);
        if !style.is_whole {
            self.batches.closed[first_batch..].rotate_left(own_batches);
        }
        self.ghosts.this_frame.insert(style.owner, ghosts);
    }

    fn copy_shapes(&self, batches: &[Batch], tint: [u8; 4], depth: u32, copy: &mut Batches) {
        for batch in batches {
            match batch.source {
                BatchTexture::None | BatchTexture::Page(_) => {
                    copy.push_copy(&self.batches, batch, Affine2::IDENTITY, tint)
                }
                BatchTexture::Pass { pass, .. }
                    if depth < MAX_DEPTH && batch.primitive == Primitive::Triangles =>
                {
                    let Some(pass) = self.passes[pass].original else { continue };
                    let tint = self.batches.corners[batch.range.start].fill.tinted(tint).color;
                    self.copy_shapes(
                        &self.offscreen[self.passes[pass].batches.clone()],
                        tint,
                        depth + 1,
                        copy,
                    );
                }
                BatchTexture::Pass { .. } | BatchTexture::Relief { .. } => {}
            }
        }
    }
}
