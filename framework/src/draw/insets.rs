//! Pictures that are drawn before a tree, for its entities to show: those of second cameras.

use std::mem;

use glam::{Affine2, UVec2};

use super::{DrawList, DrawParams};
use crate::assets::Region;
use crate::color::Color;
use crate::geometry::Rect;

impl DrawList {
    /// Has `paint` draw on a window of its own, and keeps that until the next tree has been drawn.
    pub(crate) fn paint_inset(
        &mut self,
        key: u64,
        size: UVec2,
        background: Color,
        paint: impl FnOnce(&mut Self),
    ) {
        let whole = Region::new(UVec2::ZERO, size);
        if !self.budget.admits(whole.as_rect(), self.screen()) {
            return;
        }
        let (outer_clip, others) =
            (mem::replace(&mut self.clip, whole), mem::take(&mut self.insets));
        self.set_overscan(0.0);
        let picture = self.drawn_aside(whole.as_rect(), 1.0, |list| {
            list.veil(background);
            paint(list);
        });
        (self.clip, self.insets) = (outer_clip, others);
        self.set_overscan(0.0);
        self.insets.push((key, picture));
    }

    pub(super) fn push_inset(&mut self, key: u64, area: Rect, params: &DrawParams) {
        // Its texture is freed after its one reader.
        let Some(place) = self.insets.iter().position(|inset| inset.0 == key) else { return };
        let (_, picture) = self.insets.swap_remove(place);
        let fit =
            Affine2::from_scale_angle_translation(area.size() / picture.area.size(), 0.0, area.min);
        self.push_picture(
            &picture,
            picture.area.corners(),
            params.local_to_pixels * fit,
            params.blending,
        );
    }
}
