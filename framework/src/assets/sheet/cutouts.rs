//! A sheet that has no file, and is made of parts of any images.

use super::{Frame, Layout, SheetData, SpriteSheet};
use crate::assets::Image;
use crate::geometry::Rect;

/// An image, the pixels of it that are shown, and for how many milliseconds.
pub(crate) type Cutout = (Image, Rect, Option<u32>);

impl SpriteSheet {
    pub(crate) fn of_cutouts(cutouts: Vec<Cutout>) -> Result<Self, String> {
        let (mut layout, mut images) =
            (Layout { is_of_cutouts: true, ..Layout::default() }, Vec::new());
        for (page, (image, part, milliseconds)) in cutouts.into_iter().enumerate() {
            let (corner, size) = (part.min.as_uvec2(), part.size().as_uvec2());
            layout.frames.push(Frame {
                page,
                corner,
                stored_size: size,
                size,
                milliseconds,
                ..Frame::default()
            });
            images.push(image);
        }
        let name = images.first().ok_or("a sheet needs at least one frame")?.name().to_owned();
        SheetData::new(&name, layout, images).map(Self::from_data)
    }

    pub(crate) fn cutouts(&self) -> Option<Vec<Cutout>> {
        let frames = (0..self.frame_count()).map(|number| self.frame(number));
        let cutouts = frames
            .map(|(frame, image)| (image.clone(), frame.region().as_rect(), frame.milliseconds));
        self.data().layout.is_of_cutouts.then(|| cutouts.collect())
    }
}
