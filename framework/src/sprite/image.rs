use glam::{UVec2, Vec2, uvec2, vec2};

use super::Sprite;
use crate::assets::Image;
use crate::draw::{Canvas, Filter};
use crate::geometry::{Anchor, Rect, Transform};
use crate::scene::{Entity, Renderable};
use crate::{entity, inherit};

/// A [`Sprite`] that shows an image, or one frame of a grid, at one logical unit per pixel.
///
/// ```
/// # use footlight::prelude::*;
/// # let sheet = Image::from_fn(64, 48, |_, _| Color::WHITE);
/// let mut hero = ImageSprite::new(sheet)
///     .with_grid(4, 2)
///     .with_anchor(Anchor::BOTTOM)
///     .with_filter(Filter::Nearest);
/// hero.goto_frame(5);
/// assert_eq!(hero.bounds(), Rect::new(-8.0, -24.0, 16.0, 24.0));
/// ```
#[derive(Debug)]
pub struct ImageSprite {
    sprite: Sprite,
    image: Image,
    /// Columns and rows.
    grid: UVec2,
    frame: u32,
    /// The frame's pixels.
    part: Rect,
    anchor: Anchor,
    filter: Filter,
    flip_x: bool,
    flip_y: bool,
}

impl ImageSprite {
    /// A sprite that shows the whole image, centred on its position, with [`Filter::Linear`].
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn new(image: impl Into<Image>) -> Self {
        let image = image.into();
        Self {
            sprite: Sprite::new(),
            part: Rect::from_corners(Vec2::ZERO, image.size()),
            image,
            grid: UVec2::ONE,
            frame: 0,
            anchor: Anchor::CENTER,
            filter: Filter::Linear,
            flip_x: false,
            flip_y: false,
        }
    }

    /// Divides the image into frames, numbered from 0 along each row, and shows the first.
    ///
    /// # Panics
    /// If the image does not divide evenly.
    #[must_use]
    #[track_caller]
    pub fn with_grid(mut self, columns: u32, rows: u32) -> Self {
        self.set_grid(columns, rows);
        self
    }

    /// Sets the anchor while building.
    #[must_use]
    pub fn with_anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Sets the filter while building.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The image.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Shows the whole of another image.
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn set_image(&mut self, image: impl Into<Image>) {
        self.image = image.into();
        self.set_grid(1, 1);
    }

    /// Divides the image into frames, and shows the first.
    ///
    /// # Panics
    /// If the image does not divide evenly.
    #[track_caller]
    pub fn set_grid(&mut self, columns: u32, rows: u32) {
        let image = &self.image;
        assert!(
            image.width().is_multiple_of(columns) && image.height().is_multiple_of(rows),
            "{}: {}×{} pixels do not divide into {columns} columns and {rows} rows",
            image.name(),
            image.width(),
            image.height(),
        );
        self.grid = uvec2(columns, rows);
        self.goto_frame(0);
    }

    /// The number of the frame that is shown.
    pub fn frame(&self) -> usize {
        self.frame as usize
    }

    /// How many frames there are.
    pub fn frame_count(&self) -> usize {
        self.grid.element_product() as usize
    }

    /// Shows a frame.
    ///
    /// # Panics
    /// If there is no such frame.
    #[track_caller]
    pub fn goto_frame(&mut self, frame: usize) {
        let (name, last) = (self.image.name(), self.frame_count() - 1);
        assert!(
            frame <= last,
            "{name}: there is no frame {frame}; the last of this sprite's grid is {last}"
        );
        self.frame = frame as u32;
        let size = self.image.size() / self.grid.as_vec2();
        let min = uvec2(self.frame % self.grid.x, self.frame / self.grid.x).as_vec2() * size;
        self.part = Rect::from_corners(min, min + size);
    }

    /// The size of a frame, before scaling.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.part.size()
    }

    /// The point of the frame that stands at the sprite's position.
    pub fn anchor(&self) -> Anchor {
        self.anchor
    }

    /// Sets the anchor.
    pub fn set_anchor(&mut self, anchor: Anchor) {
        self.anchor = anchor;
    }

    /// How the image is sampled.
    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// Sets the filter.
    pub fn set_filter(&mut self, filter: Filter) {
        self.filter = filter;
    }

    /// Whether left and right are swapped.
    pub fn flip_x(&self) -> bool {
        self.flip_x
    }

    /// Swaps left and right within the bounds. Unlike a negative scale, it leaves children alone.
    pub fn set_flip_x(&mut self, flipped: bool) {
        self.flip_x = flipped;
    }

    /// Whether top and bottom are swapped.
    pub fn flip_y(&self) -> bool {
        self.flip_y
    }

    /// Swaps top and bottom within the bounds.
    pub fn set_flip_y(&mut self, flipped: bool) {
        self.flip_y = flipped;
    }

    /// The transform that flips the bounds onto themselves.
    #[inline(never)]
    fn mirror(&self) -> Transform {
        let flipped = vec2(self.flip_x.into(), self.flip_y.into());
        Transform::IDENTITY
            .with_scale(1.0 - 2.0 * flipped)
            .with_position(2.0 * self.bounds().center() * flipped)
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for ImageSprite {}

#[inherit]
impl Renderable for ImageSprite {
    fn render(&self, canvas: &mut Canvas) {
        let area = self.bounds();
        let draw =
            |canvas: &mut Canvas| canvas.image_part(&self.image, self.part, area, self.filter);
        if self.flip_x || self.flip_y {
            canvas.with_transform(self.mirror(), draw);
        } else {
            draw(canvas);
        }
    }

    #[inline]
    fn bounds(&self) -> Rect {
        self.anchor.place(self.size())
    }
}
