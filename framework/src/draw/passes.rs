//! Effects, as passes that each draw an earlier one's picture. So a back end knows no effect, only shadings.

use glam::{Affine2, UVec2, Vec2, Vec4};

use super::batch::{BatchTexture, Equation, Pass, Shading};
use super::effect::{EffectKind, deviation};
use super::primitive::Fill;
use super::recording::largest_stretch;
use super::{BlendMode, Blending, Corner, DrawList, Effect, Sampling};
use crate::assets::Region;
use crate::geometry::{Rect, invert};

/// In texels. A wider blur is done on a smaller copy.
const WIDEST_DEVIATION: f32 = Shading::BLUR_TAPS as f32 / 3.0;
/// Below it, no level of a neighbour changes.
const NARROWEST_DEVIATION: f32 = 0.25;

/// A pass's texture, with what is still to be done to it as it is read.
#[derive(Clone)]
pub(super) struct Picture {
    pub pass: usize,
    /// The window's pixels that it stands for.
    pub area: Rect,
    /// How many of those a texel spans.
    pub shrink: f32,
    shading: Option<Shading>,
}

impl DrawList {
    /// Moves the batches from this one on into a pass.
    pub(super) fn pass_of(
        &mut self,
        first_batch: usize,
        area: Rect,
        original: Option<usize>,
    ) -> Picture {
        let (pass, start) = (self.passes.len(), self.offscreen.len());
        self.offscreen.extend(self.batches.closed.drain(first_batch..));
        for batch in &self.offscreen[start..] {
            if let BatchTexture::Pass { pass: read, .. } = batch.source {
                self.passes[read].last_reader = Some(pass);
            }
        }
        self.passes.push(Pass {
            area,
            background: [0; 4],
            batches: start..self.offscreen.len(),
            last_reader: None,
            original,
        });
        Picture { pass, area, shrink: 1.0, shading: None }
    }

    pub(super) fn apply(
        &mut self,
        effect: &Effect,
        picture: Picture,
        local_to_pixels: Affine2,
    ) -> Picture {
        let scale = largest_stretch(&local_to_pixels);
        match &effect.0 {
            EffectKind::Flatten | EffectKind::Ghosting(_) => picture,
            EffectKind::Matrix(rows) => {
                Picture { shading: Some(Shading::Matrix(*rows)), ..self.resolved(picture) }
            }
            EffectKind::Blur(blur) => self.blurred(picture, deviation(*blur, scale)),
            EffectKind::Shadow { offset, blur, color } => {
                let picture = self.resolved(picture);
                let blurred = self.blurred(picture.clone(), deviation(*blur, scale));
                let silhouette =
                    Picture { shading: Some(Shading::Matrix([Vec4::W; 3])), ..blurred };
                let (corners, blending) =
                    (picture.area.corners(), Blending::new(*color, BlendMode::Normal));
                self.redrawn(&picture, 1.0, |list| {
                    list.push_picture(
                        &silhouette,
                        corners,
                        Affine2::from_translation(offset * scale),
                        blending,
                    );
                    list.push_picture(&picture, corners, Affine2::IDENTITY, Blending::PLAIN);
                })
            }
            EffectKind::Mask(mask) => {
                let within = Blending { equation: Equation::Within, ..Blending::PLAIN };
                self.redrawn(&picture, 1.0, |list| {
                    mask.draw(local_to_pixels, list);
                    list.push_picture(&picture, picture.area.corners(), Affine2::IDENTITY, within);
                })
            }
            EffectKind::Custom(shader) => {
                let (picture, to_local) =
                    (self.resolved(picture), invert(local_to_pixels).unwrap_or_default());
                let texels_to_local = to_local * self.pixels_to_texels(&picture).inverse();
                Picture {
                    shading: Some(Shading::Custom { shader: shader.clone(), texels_to_local }),
                    ..picture
                }
            }
        }
    }

    pub(super) fn blurred(&mut self, picture: Picture, deviation: f32) -> Picture {
        let mut picture = self.resolved(picture);
        if deviation / picture.shrink < NARROWEST_DEVIATION {
            return picture;
        }
        let first_shrink = picture.shrink;
        while deviation / picture.shrink > WIDEST_DEVIATION {
            picture = self.copied(&picture, 2.0 * picture.shrink);
        }
        // Shrinking, and stretching back, do some of the blurring.
        let variance = deviation.powi(2) - (picture.shrink.powi(2) - first_shrink.powi(2)) / 4.0;
        let deviation = variance.sqrt() / picture.shrink;
        Vec2::AXES.into_iter().fold(picture, |picture, axis| {
            self.resolved(Picture { shading: Some(Shading::Blur { axis, deviation }), ..picture })
        })
    }

    /// With nothing left to be done to it.
    fn resolved(&mut self, picture: Picture) -> Picture {
        match picture.shading {
            None => picture,
            Some(Shading::Custom { .. }) => self.copied(&picture, 1.0),
            Some(_) => self.copied(&picture, picture.shrink),
        }
    }

    fn copied(&mut self, picture: &Picture, shrink: f32) -> Picture {
        let Rect { min, max } = shrunk(picture.area, shrink);
        let (corners, placement) = (
            Rect { min: min * shrink, max: max * shrink }.corners(),
            Affine2::from_scale(Vec2::splat(1.0 / shrink)),
        );
        self.redrawn(picture, shrink, |list| {
            list.push_picture(picture, corners, placement, Blending::PLAIN)
        })
    }

    fn redrawn(&mut self, picture: &Picture, shrink: f32, draw: impl FnOnce(&mut Self)) -> Picture {
        let original = self.passes[picture.pass].original;
        let redrawn = self.drawn_aside(picture.area, shrink, draw);
        self.passes[redrawn.pass].original = original;
        redrawn
    }

    /// What `draw` draws, which is in the window's pixels divided by `shrink`.
    pub(super) fn drawn_aside(
        &mut self,
        area: Rect,
        shrink: f32,
        draw: impl FnOnce(&mut Self),
    ) -> Picture {
        let outer_clip = self.batches.clip();
        let first_batch = self.batches.end_batch(Rect::EVERYTHING);
        draw(self);
        self.batches.end_batch(outer_clip);
        Picture { area, shrink, ..self.pass_of(first_batch, shrunk(area, shrink), None) }
    }

    fn pixels_to_texels(&self, picture: &Picture) -> Affine2 {
        Affine2::from_scale_angle_translation(
            Vec2::splat(1.0 / picture.shrink),
            0.0,
            -self.passes[picture.pass].area.min,
        )
    }

    /// Draws the part that lies between four corners, where `placement` puts those.
    pub(super) fn push_picture(
        &mut self,
        picture: &Picture,
        corners: [Vec2; 4],
        placement: Affine2,
        blending: Blending,
    ) {
        let to_texels = self.pixels_to_texels(picture);
        let is_texel_for_pixel = placement.matrix2 == to_texels.matrix2
            && placement.translation == placement.translation.round();
        let sampling = if is_texel_for_pixel { Sampling::Nearest } else { Sampling::Linear };
        let fill = Fill::textured(
            0,
            Region::new(UVec2::ZERO, self.passes[picture.pass].size()),
            sampling,
            blending.tint,
        );
        let corners = corners.map(|corner| Corner {
            position: placement.transform_point2(corner),
            texel: to_texels.transform_point2(corner),
            fill,
        });
        if corners.iter().all(|corner| (corner.position + corner.texel).is_finite()) {
            let shading = picture.shading.clone().map(|shading| {
                self.shadings.push(shading);
                self.shadings.len() - 1
            });
            self.batches.set_equation(blending.equation);
            self.batches.push_corners(
                BatchTexture::Pass { pass: picture.pass, shading },
                [0, 1, 2, 0, 2, 3].map(|index| corners[index]),
            );
        }
    }
}

/// On a grid that stays where it is as the area moves, so that a blur does not shimmer.
fn shrunk(area: Rect, shrink: f32) -> Rect {
    Rect { min: (area.min / shrink).floor(), max: (area.max / shrink).ceil() }
}
