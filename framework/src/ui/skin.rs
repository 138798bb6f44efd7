use glam::Vec2;

use crate::assets::Image;
use crate::draw::{Canvas, Filter};
use crate::geometry::{Rect, Transform};
use crate::sprite::{draw_nine_slice, whole_middle};

/// A picture that takes the place of one of a [`Theme`](crate::Theme)'s plain shapes. It stretches as a
/// [`NineSlice`](crate::NineSlice) does.
///
/// ```
/// # use footlight::{Skin, prelude::*};
/// # let (up, down) = (Image::from_fn(24, 24, |_, _| Color::WHITE), Image::from_fn(24, 24, |_, _| Color::BLACK));
/// let middle = Rect::new(8.0, 8.0, 8.0, 8.0);
/// let theme = Theme::default().with_skin("button", Skin::new(up, middle)).with_skin("button.pressed", Skin::new(down, middle));
/// ```
#[derive(Clone, Debug)]
#[doc(alias("StyleBox", "Drawable"))]
pub struct Skin {
    image: Image,
    middle: Rect,
    filter: Filter,
    pub(super) scale: f32,
}

impl Skin {
    /// `middle` is the part that stretches both ways, in pixels.
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken, or `middle` is empty or not within the image.
    #[track_caller]
    pub fn new(image: impl Into<Image>, middle: Rect) -> Self {
        match Self::checked(image.into(), middle) {
            Ok(skin) => skin,
            Err(cause) => panic!("{cause}"),
        }
    }

    pub(crate) fn checked(image: Image, middle: Rect) -> Result<Self, String> {
        Ok(Self {
            middle: whole_middle(&image, middle)?,
            image,
            filter: Filter::Linear,
            scale: 1.0,
        })
    }

    /// Sets how the image is sampled.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Sets how many units a pixel of its corners takes. The default is 1.
    #[must_use]
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let area = Rect { min: area.min / self.scale, max: area.max / self.scale };
        canvas.with_transform(Transform::default().with_scale(Vec2::splat(self.scale)), |canvas| {
            draw_nine_slice(canvas, &self.image, self.middle, area, self.filter);
        });
    }
}
