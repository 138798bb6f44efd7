use glam::{Affine2, Vec2, vec2};

use super::Sprite;
use crate::assets::Image;
use crate::draw::{Canvas, Filter};
use crate::geometry::{Anchor, Rect};
use crate::scene::{Entity, Renderable};
use crate::{entity, inherit};

/// A [`Sprite`] that stretches an image to any size, and leaves its corners as they are: a panel or a button.
///
/// ```
/// # use footlight::prelude::*;
/// # let frame = Image::from_fn(24, 24, |_, _| Color::WHITE);
/// let panel = NineSlice::new(frame, Rect::new(8.0, 8.0, 8.0, 8.0), vec2(200.0, 120.0));
/// assert_eq!(panel.bounds().size(), vec2(200.0, 120.0));
/// ```
#[derive(Debug)]
#[doc(alias("NinePatch", "NinePatchRect", "NineTileBox"))]
pub struct NineSlice {
    sprite: Sprite,
    image: Image,
    middle: Rect,
    size: Vec2,
    anchor: Anchor,
    filter: Filter,
}

impl NineSlice {
    /// One that is centred on its position. `middle` is the part of the image that stretches both ways, in
    /// pixels. At a size that has no room for the corners, they shrink.
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken, or `middle` is empty or not within the image.
    #[track_caller]
    pub fn new(image: impl Into<Image>, middle: Rect, size: Vec2) -> Self {
        let image: Image = image.into();
        let (min, max, pixels) = (middle.min.round(), middle.max.round(), image.size());
        let middle = Rect { min, max };
        assert!(
            !middle.is_empty()
                && middle.intersection(Rect::from_corners(Vec2::ZERO, pixels)) == middle,
            "{}: a middle from {min} to {max} is not within its {pixels} pixels",
            image.name()
        );
        Self {
            sprite: Sprite::new(),
            image,
            middle,
            size,
            anchor: Anchor::CENTER,
            filter: Filter::Linear,
        }
    }

    /// Sets the point of it that stands at its position.
    #[must_use]
    pub fn with_anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Sets how the image is sampled.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Its size, before scaling.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Sets the size.
    pub fn set_size(&mut self, size: Vec2) {
        self.size = size;
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for NineSlice {}

#[inherit]
impl Renderable for NineSlice {
    fn render(&self, canvas: &mut Canvas) {
        let Rect { min, max } = self.bounds();
        let (before, after) = (self.middle.min, self.image.size() - self.middle.max);
        let fit = (self.size / (before + after)).min(Vec2::ONE);
        let in_image = [Vec2::ZERO, self.middle.min, self.middle.max, self.image.size()];
        let on_screen = [min, min + before * fit, max - after * fit, max];
        for (column, row) in (0..9).map(|cell| (cell % 3, cell / 3)) {
            let [part, area] = [in_image, on_screen].map(|cuts| Rect {
                min: vec2(cuts[column].x, cuts[row].y),
                max: vec2(cuts[column + 1].x, cuts[row + 1].y),
            });
            if !area.is_empty() {
                let placement = Affine2::from_scale_angle_translation(area.size(), 0.0, area.min);
                canvas.tile(&self.image, part, placement, self.filter);
            }
        }
    }

    fn bounds(&self) -> Rect {
        self.anchor.place(self.size)
    }
}
