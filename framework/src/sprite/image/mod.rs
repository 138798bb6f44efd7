#[cfg(feature = "prefab")]
mod kind;

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{UVec2, Vec2, uvec2, vec2};

use super::Sprite;
use super::keyed::Keyed;
use crate::assets::sheet::{Frame, Turn};
use crate::assets::{Image, SpriteSheet};
use crate::draw::{Canvas, Filter};
use crate::geometry::{Anchor, Rect, Transform};
use crate::scene::{Entity, RenderKey, Renderable};
use crate::{entity, inherit};

/// A [`Sprite`] that shows an image, or one frame of a grid or a [`SpriteSheet`], at one logical unit per pixel.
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
#[doc(alias("Sprite2D", "SpriteComponent", "ImageView", "TextureRect"))]
pub struct ImageSprite {
    sprite: Sprite,
    state: Keyed<RenderState>,
}

#[derive(Debug)]
struct RenderState {
    frames: Frames,
    frame: u32,
    anchor: Anchor,
    /// Until then, a sheet's frame has the say.
    has_chosen_anchor: bool,
    filter: Filter,
    flip_x: bool,
    flip_y: bool,
}

#[derive(Debug)]
enum Frames {
    Whole(Image),
    /// With its columns and rows.
    Grid(Image, UVec2),
    Sheet(SpriteSheet),
}

impl ImageSprite {
    /// A sprite that shows the whole image, centred on its position, with [`Filter::Linear`].
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn new(image: impl Into<Image>) -> Self {
        Self::showing(Frames::Whole(image.into()))
    }

    /// A sprite that shows the first frame of a sheet. Trimmed and turned frames are shown as they
    /// were drawn.
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn from_sheet(sheet: impl Into<SpriteSheet>) -> Self {
        Self::showing(Frames::Sheet(sheet.into()))
    }

    fn showing(frames: Frames) -> Self {
        let state = RenderState {
            frames,
            frame: 0,
            anchor: Anchor::CENTER,
            has_chosen_anchor: false,
            filter: Filter::Linear,
            flip_x: false,
            flip_y: false,
        };
        Self { sprite: Sprite::new(), state: Keyed::new(state) }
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
    pub fn with_anchor(mut self, anchor: Anchor) -> Self {
        self.set_anchor(anchor);
        self
    }

    /// Sets the filter while building.
    #[must_use]
    pub fn with_filter(mut self, filter: Filter) -> Self {
        self.state.filter = filter;
        self
    }

    /// The image that the frame is in.
    pub fn image(&self) -> &Image {
        match &self.state.frames {
            Frames::Whole(image) | Frames::Grid(image, _) => image,
            Frames::Sheet(sheet) => sheet.frame(self.frame()).1,
        }
    }

    /// The sheet, if its frames come from one.
    pub fn sheet(&self) -> Option<&SpriteSheet> {
        match &self.state.frames {
            Frames::Sheet(sheet) => Some(sheet),
            Frames::Whole(_) | Frames::Grid(..) => None,
        }
    }

    /// Shows the first frame of another sheet.
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn set_sheet(&mut self, sheet: impl Into<SpriteSheet>) {
        (self.state.frames, self.state.frame) = (Frames::Sheet(sheet.into()), 0);
    }

    /// Shows the whole of another image.
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn set_image(&mut self, image: impl Into<Image>) {
        (self.state.frames, self.state.frame) = (Frames::Whole(image.into()), 0);
    }

    /// Divides the image into frames, and shows the first.
    ///
    /// # Panics
    /// If the image does not divide evenly.
    #[track_caller]
    pub fn set_grid(&mut self, columns: u32, rows: u32) {
        let image = self.image().clone();
        let UVec2 { x: width, y: height } = image.pixel_size();
        assert!(
            width.is_multiple_of(columns) && height.is_multiple_of(rows),
            "{}: {width}×{height} pixels do not divide into {columns} columns and {rows} rows",
            image.name()
        );
        (self.state.frames, self.state.frame) = (Frames::Grid(image, uvec2(columns, rows)), 0);
    }

    /// The number of the frame that is shown.
    pub fn frame(&self) -> usize {
        self.state.frame as usize
    }

    /// How many frames there are.
    pub fn frame_count(&self) -> usize {
        match &self.state.frames {
            Frames::Whole(_) => 1,
            Frames::Grid(_, grid) => grid.element_product() as usize,
            Frames::Sheet(sheet) => sheet.frame_count(),
        }
    }

    /// Shows a frame.
    ///
    /// # Panics
    /// If there is no such frame.
    #[track_caller]
    pub fn goto_frame(&mut self, frame: usize) {
        let last = self.frame_count() - 1;
        if frame > last {
            let name = self.sheet().map_or(self.image().name(), SpriteSheet::name);
            panic!("{name}: there is no frame {frame}; this sprite's last is {last}");
        }
        self.state.set(|state| &mut state.frame, frame as u32);
    }

    /// Shows the frame of its sheet that has this [name](SpriteSheet::frame_named).
    ///
    /// # Panics
    /// If it has no sheet, or that has no such frame.
    #[track_caller]
    pub fn goto_frame_named(&mut self, name: &str) {
        let sheet = self.sheet().expect("only a sprite from a sheet has frames with names");
        match sheet.require_frame(name) {
            Ok(frame) => self.goto_frame(frame),
            Err(message) => panic!("{message}"),
        }
    }

    /// The size of the frame, before scaling.
    #[inline]
    pub fn size(&self) -> Vec2 {
        match &self.state.frames {
            Frames::Whole(image) => image.size(),
            Frames::Grid(image, grid) => image.size() / grid.as_vec2(),
            Frames::Sheet(sheet) => sheet.frame(self.frame()).0.size.as_vec2(),
        }
    }

    /// The point of the frame that stands at the sprite's position. Until one is set, it is the
    /// frame's pivot in its sheet, or else its centre.
    #[inline]
    pub fn anchor(&self) -> Anchor {
        self.pivot().map_or(self.state.anchor, |pivot| Anchor::new(pivot.x, pivot.y))
    }

    /// The frame's, unless an anchor has taken its place.
    #[inline]
    fn pivot(&self) -> Option<Vec2> {
        self.sheet().filter(|_| !self.state.has_chosen_anchor)?.frame(self.frame()).0.pivot
    }

    /// Sets the anchor.
    pub fn set_anchor(&mut self, anchor: Anchor) {
        self.state.set(|state| &mut state.anchor, anchor);
        self.state.set(|state| &mut state.has_chosen_anchor, true);
    }

    /// How the image is sampled.
    pub fn filter(&self) -> Filter {
        self.state.filter
    }

    /// Sets the filter.
    pub fn set_filter(&mut self, filter: Filter) {
        self.state.set(|state| &mut state.filter, filter);
    }

    /// Whether left and right are swapped.
    pub fn flip_x(&self) -> bool {
        self.state.flip_x
    }

    /// Swaps left and right: about the frame's pivot if that is its [anchor](Self::anchor), and otherwise
    /// within the bounds. Unlike a negative scale, it leaves children alone.
    pub fn set_flip_x(&mut self, flipped: bool) {
        self.state.set(|state| &mut state.flip_x, flipped);
    }

    /// Whether top and bottom are swapped.
    pub fn flip_y(&self) -> bool {
        self.state.flip_y
    }

    /// Swaps top and bottom, as [`set_flip_x`](Self::set_flip_x) does left and right.
    pub fn set_flip_y(&mut self, flipped: bool) {
        self.state.set(|state| &mut state.flip_y, flipped);
    }

    #[inline]
    fn draw(&self, canvas: &mut Canvas) {
        match &self.state.frames {
            Frames::Whole(image) | Frames::Grid(image, _) => {
                canvas.image_part(image, self.cell(), self.bounds(), self.state.filter)
            }
            Frames::Sheet(sheet) => self.draw_restored(sheet.frame(self.frame()), canvas),
        }
    }

    /// The part of a whole image or a grid that is shown.
    #[inline]
    fn cell(&self) -> Rect {
        let min = match &self.state.frames {
            Frames::Grid(_, grid) => {
                uvec2(self.state.frame % grid.x, self.state.frame / grid.x).as_vec2() * self.size()
            }
            Frames::Whole(_) | Frames::Sheet(_) => Vec2::ZERO,
        };
        Rect { min, max: min + self.size() }
    }

    fn draw_restored(&self, (frame, page): (&Frame, &Image), canvas: &mut Canvas) {
        let area = Anchor::CENTER.place(frame.stored_size.as_vec2());
        canvas.with_transform(self.restoring(frame), |canvas| {
            canvas.image_part(page, frame.region().as_rect(), area, self.state.filter)
        });
    }

    /// What takes a frame as it is stored, centred on the origin, to where it was drawn.
    fn restoring(&self, frame: &Frame) -> Transform {
        let rotation = match frame.turn {
            None => 0.0,
            Some(Turn::Clockwise) => -FRAC_PI_2,
            Some(Turn::CounterClockwise) => FRAC_PI_2,
            Some(Turn::Half) => PI,
        };
        let center = self.bounds().min + frame.offset + frame.trimmed_size().as_vec2() / 2.0;
        Transform::IDENTITY.with_position(center).with_rotation(rotation)
    }

    /// 1 for each axis that is flipped, and 0 for the others.
    #[inline]
    fn flips(&self) -> Vec2 {
        vec2(self.state.flip_x.into(), self.state.flip_y.into())
    }

    /// The transform that flips the bounds onto themselves.
    #[inline(never)]
    fn mirror(&self) -> Transform {
        let flipped = self.flips();
        Transform::IDENTITY
            .with_scale(1.0 - 2.0 * flipped)
            .with_position(2.0 * self.bounds().center() * flipped)
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for ImageSprite {}

#[inherit]
impl Renderable for ImageSprite {
    #[inline]
    fn render_key(&self) -> Option<RenderKey> {
        Some(self.state.key())
    }

    fn render(&self, canvas: &mut Canvas) {
        if self.state.flip_x || self.state.flip_y {
            canvas.with_transform(self.mirror(), |canvas| self.draw(canvas));
        } else {
            self.draw(canvas);
        }
    }

    #[inline]
    fn bounds(&self) -> Rect {
        // Moved so that a flip within them leaves the pivot where it was.
        let pivot = self.pivot().map(|pivot| pivot + self.flips() * (1.0 - 2.0 * pivot));
        pivot.map_or(self.state.anchor, |pivot| Anchor::new(pivot.x, pivot.y)).place(self.size())
    }

    fn opacity_at(&self, point: Vec2) -> f32 {
        let point = self.mirror().matrix().transform_point2(point);
        let (part, from_middle) = match self.sheet().map(|sheet| sheet.frame(self.frame()).0) {
            Some(frame) => {
                let to_stored = self.restoring(frame).matrix().inverse();
                (frame.region().as_rect(), to_stored.transform_point2(point))
            }
            None => (self.cell(), point - self.bounds().center()),
        };
        let (image, place) = (self.image(), part.center() + from_middle);
        let pixel = (place * image.pixel_size().as_vec2() / image.size()).as_uvec2();
        image.pixel(pixel.x, pixel.y).filter(|_| part.contains(place)).map_or(0.0, |color| color.a)
    }
}
