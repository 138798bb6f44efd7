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
        let (image, anchor, filter) = (image.into(), Anchor::CENTER, Filter::Linear);
        let mut slices = Self { sprite: Sprite::new(), image, middle, size, anchor, filter };
        if let Err(cause) = slices.check_middle() {
            panic!("{cause}");
        }
        slices
    }

    fn check_middle(&mut self) -> Result<(), String> {
        whole_middle(&self.image, self.middle).map(|middle| self.middle = middle)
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

/// In whole pixels, if it is within the image.
pub(crate) fn whole_middle(image: &Image, middle: Rect) -> Result<Rect, String> {
    let (min, max, pixels) = (middle.min.round(), middle.max.round(), image.size());
    let middle = Rect { min, max };
    if middle.is_empty() || middle.intersection(Rect::from_corners(Vec2::ZERO, pixels)) != middle {
        return Err(format!(
            "{}: a middle from {min} to {max} is not within its {pixels} pixels",
            image.name()
        ));
    }
    Ok(middle)
}

pub(crate) fn draw_nine_slice(
    canvas: &mut Canvas,
    image: &Image,
    middle: Rect,
    area: Rect,
    filter: Filter,
) {
    let Rect { min, max } = area;
    let (before, after) = (middle.min, image.size() - middle.max);
    let fit = (area.size() / (before + after)).min(Vec2::ONE);
    let in_image = [Vec2::ZERO, middle.min, middle.max, image.size()];
    let on_screen = [min, min + before * fit, max - after * fit, max];
    for (column, row) in (0..9).map(|cell| (cell % 3, cell / 3)) {
        let [part, area] = [in_image, on_screen].map(|cuts| Rect {
            min: vec2(cuts[column].x, cuts[row].y),
            max: vec2(cuts[column + 1].x, cuts[row + 1].y),
        });
        if !area.is_empty() {
            let placement = Affine2::from_scale_angle_translation(area.size(), 0.0, area.min);
            canvas.tile(image, part, placement, filter);
        }
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for NineSlice {}

#[inherit]
impl Renderable for NineSlice {
    fn render(&self, canvas: &mut Canvas) {
        draw_nine_slice(canvas, &self.image, self.middle, self.bounds(), self.filter);
    }

    fn bounds(&self) -> Rect {
        self.anchor.place(self.size)
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for NineSlice {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| {
                let (image, middle, size) =
                    (arguments.take("image")?, arguments.take("middle")?, arguments.take("size")?);
                Ok(Self {
                    sprite: Sprite::new(),
                    image,
                    middle,
                    size,
                    anchor: Anchor::CENTER,
                    filter: Filter::Linear,
                })
            });
            fields!(kind, |slices| {
                /// The picture.
                param image: Image => slices.image;
                /// The part of it that stretches both ways, in pixels.
                param middle: Rect => slices.middle;
                /// Its size, before scaling.
                param size: Vec2 => slices.size;
                /// The point of it that stands at its position.
                param anchor: Anchor = Anchor::CENTER => slices.anchor;
                /// How the image is sampled.
                param filter: Filter = Filter::Linear => slices.filter;
            })
            .check(Self::check_middle)
            .entity()
        }
    }
}
