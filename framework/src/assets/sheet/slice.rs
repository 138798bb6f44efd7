//! The named rectangles of Aseprite's files.

use glam::Vec2;

use super::SpriteSheet;
use crate::assets::{Bitmap, Image};
use crate::geometry::Rect;

/// A rectangle that an artist has marked in an Aseprite file, such as a hit box, a hand or a panel, as it is in one frame.
/// All of it is in pixels from the frame's top left. Get it from [`SpriteSheet::slice`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slice {
    /// What it covers.
    pub bounds: Rect,
    /// The part that stretches, if it is marked as nine slices.
    pub center: Option<Rect>,
    /// Its pivot, if it has one.
    pub pivot: Option<Vec2>,
    frame: Image,
}

/// How a slice is from one frame on. The centre and the pivot count from its own corner.
pub(crate) struct SliceKey {
    pub frame: usize,
    pub bounds: Rect,
    pub center: Option<Rect>,
    pub pivot: Option<Vec2>,
}

impl SliceKey {
    /// Of keys that are in order. One of no size hides the slice.
    pub fn at(keys: &[Self], frame: usize) -> Option<&Self> {
        keys[..keys.partition_point(|key| key.frame <= frame)]
            .last()
            .filter(|key| !key.bounds.is_empty())
    }
}

impl Slice {
    /// A copy of the pixels that it covers, as for a [`NineSlice`](crate::NineSlice). `None` if it lies outside the frame.
    pub fn image(&self) -> Option<Image> {
        let area = self.bounds.intersection(Rect::from_corners(Vec2::ZERO, self.frame.size()));
        let pixel = |point| self.frame.data().bitmap.at(area.min.as_uvec2() + point);
        let copy = || Bitmap::from_fn(area.size().as_uvec2(), pixel);
        (!area.is_empty()).then(|| Image::from_bitmap(self.frame.name(), copy()))
    }
}

impl SpriteSheet {
    /// The slice of this name in an `.aseprite` file, unless there is none in that frame. It needs the feature `aseprite`.
    pub fn slice(&self, name: &str, frame: usize) -> Option<Slice> {
        let (_, keys) = self.data().layout.slices.iter().find(|slice| slice.0 == name)?;
        let SliceKey { bounds, center, pivot, .. } = *SliceKey::at(keys, frame)?;
        (frame < self.frame_count()).then(|| Slice {
            bounds,
            center: center.map(|center| center.moved_by(bounds.min)),
            pivot: pivot.map(|pivot| pivot + bounds.min),
            frame: self.frame(frame).1.clone(),
        })
    }
}
