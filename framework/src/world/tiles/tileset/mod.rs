#[cfg(feature = "prefab")]
mod serde_form;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};
use rustc_hash::FxHashMap;

use super::Tile;
use crate::assets::Image;
use crate::gameplay::Collider;
use crate::geometry::{Rect, Shape};

/// The tiles that a [`TileMap`](crate::TileMap) is made of, by number. Cloning is cheap.
///
/// In one from a Tiled map, a tile's number is its global id less one. For the map's first tileset that
/// is the ID which Tiled shows.
///
/// ```
/// # use footlight::{Tileset, prelude::*};
/// # let image = Image::from_fn(64, 16, |_, _| Color::WHITE);
/// // The image is one row of four tiles: a wall, a ledge and two frames of water.
/// let ledge = Collider::new(Shape::rect(Rect::new(0.0, 0.0, 16.0, 4.0))).one_way();
/// let tileset = Tileset::new(image, 16, 16)
///     .with_solid([0])
///     .with_collider(1, ledge)
///     .with_animation(2, [2, 3], 0.25);
/// assert_eq!(tileset.pictures().len(), 4);
/// ```
#[derive(Clone, Default)]
pub struct Tileset(Arc<Kinds>);

#[derive(Clone, Default)]
struct Kinds {
    by_number: FxHashMap<u32, TileKind>,
    /// How far any picture or shape can lie from the bottom left corner of its cell.
    reach: f32,
    has_solids: bool,
    source: Source,
    /// The tiles that the game has given shapes or frames.
    changed: BTreeSet<u32>,
}

/// What its tiles were made from.
#[derive(Clone, Default)]
#[cfg_attr(not(feature = "prefab"), expect(dead_code))]
enum Source {
    #[default]
    Nothing,
    /// With the size of a tile.
    Image(Image, UVec2),
    /// What messages call it.
    #[cfg(feature = "tiled")]
    Map(String),
}

#[derive(Clone)]
pub(crate) struct TileKind {
    pub image: Image,
    pub part: Rect,
    /// The box that it is centred in, which stands on the cell's bottom left corner.
    pub room: Vec2,
    pub fit: Fit,
    /// The tiles that are shown in its place, each with its milliseconds.
    pub frames: Vec<(u32, u32)>,
    /// In its picture's pixels.
    pub solids: Vec<Solid>,
    #[cfg(feature = "tiled")]
    pub labels: Option<Arc<(String, crate::world::Properties)>>,
}

/// How a picture is put into a box of another size.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Fit {
    pub keeps_shape: bool,
    /// From the middle of the box, in the picture's pixels.
    pub offset: Vec2,
}

impl Fit {
    pub fn scale(self, picture: Vec2, room: Vec2) -> Vec2 {
        let stretch = room / picture.max(Vec2::ONE);
        if self.keeps_shape { Vec2::splat(stretch.min_element()) } else { stretch }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Solid {
    pub shape: Shape,
    pub is_one_way: bool,
}

impl Solid {
    pub fn transformed(&self, matrix: glam::Affine2) -> Self {
        Self { shape: self.shape.transformed(matrix), ..*self }
    }

    pub fn collider(self) -> Collider {
        let collider = Collider::new(self.shape);
        if self.is_one_way { collider.one_way() } else { collider.solid() }
    }
}

impl TileKind {
    pub fn new(image: &Image, part: Rect) -> Self {
        Self {
            image: image.clone(),
            part,
            room: part.size(),
            fit: Fit::default(),
            frames: Vec::new(),
            solids: Vec::new(),
            #[cfg(feature = "tiled")]
            labels: None,
        }
    }

    /// Every whole tile of an image, row by row.
    pub fn cut(
        image: &Image,
        size: UVec2,
        margin: u32,
        spacing: u32,
    ) -> impl ExactSizeIterator<Item = Self> {
        let pitch = size + spacing;
        let count = (image.pixel_size() + spacing).saturating_sub(UVec2::splat(margin)) / pitch;
        (0..count.element_product()).map(move |number| {
            let min = (uvec2(number % count.x, number / count.x) * pitch + margin).as_vec2();
            Self::new(image, Rect { min, max: min + size.as_vec2() })
        })
    }

    /// When it is shown in a box of this size.
    fn reach(&self, room: Vec2) -> f32 {
        let scale = self.fit.scale(self.part.size(), room);
        let whole = Rect::from_corners(Vec2::ZERO, self.part.size());
        let extent = self.solids.iter().fold(whole, |all, solid| all.union(solid.shape.bounds()));
        let from_center =
            (extent.min - whole.center()).abs().max((extent.max - whole.center()).abs());
        (self.fit.offset * scale).abs().max_element()
            + room.max_element() / 2.0
            + (from_center * scale).length()
    }
}

impl Tileset {
    #[cfg(feature = "paths")]
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Cuts an image into tiles of this size in pixels, numbered from 0 along each row.
    ///
    /// # Panics
    /// If a side is 0.
    #[track_caller]
    pub fn new(image: impl Into<Image>, width: u32, height: u32) -> Self {
        assert!(width > 0 && height > 0, "a tile cannot be {width} by {height} pixels");
        let (image, size) = (image.into(), uvec2(width, height));
        let mut tileset = Self::from_kinds((0..).zip(TileKind::cut(&image, size, 0, 0)));
        Arc::make_mut(&mut tileset.0).source = Source::Image(image, size);
        tileset
    }

    /// Makes the whole of these tiles stop whatever has a [`Slide`](crate::Slide).
    ///
    /// # Panics
    /// If there is no such tile.
    #[must_use]
    #[track_caller]
    pub fn with_solid(mut self, numbers: impl IntoIterator<Item = u32>) -> Self {
        for number in numbers {
            let whole = Rect::from_corners(Vec2::ZERO, self.expect(number).part.size());
            self = self.with_collider(number, Collider::new(Shape::rect(whole)).solid());
        }
        self
    }

    /// Adds a solid or [one-way](Collider::one_way) shape to a tile, in the pixels of its picture.
    ///
    /// # Panics
    /// If there is no such tile.
    #[must_use]
    #[track_caller]
    pub fn with_collider(self, number: u32, collider: Collider) -> Self {
        let solid = Solid { shape: collider.shape().clone(), is_one_way: collider.is_one_way() };
        self.with_change(number, |kind| kind.solids.push(solid))
    }

    /// Has a tile show these in turn, each for `frame_delay` seconds.
    ///
    /// # Panics
    /// If there is no such tile.
    #[must_use]
    #[track_caller]
    pub fn with_animation(
        self,
        number: u32,
        frames: impl IntoIterator<Item = u32>,
        frame_delay: f32,
    ) -> Self {
        let milliseconds = (frame_delay * 1e3).round() as u32;
        let frames = Vec::from_iter(frames.into_iter().map(|frame| (frame, milliseconds)));
        for (frame, _) in &frames {
            self.expect(*frame);
        }
        self.with_change(number, |kind| kind.frames = frames)
    }

    #[track_caller]
    fn with_change(mut self, number: u32, change: impl FnOnce(&mut TileKind)) -> Self {
        let mut kind = self.expect(number).clone();
        change(&mut kind);
        let kinds = Arc::make_mut(&mut self.0);
        kinds.insert(number, kind);
        kinds.changed.insert(number);
        self
    }

    pub(crate) fn from_kinds(kinds: impl IntoIterator<Item = (u32, TileKind)>) -> Self {
        let mut all = Kinds::default();
        kinds.into_iter().for_each(|(number, kind)| all.insert(number, kind));
        for kind in all.by_number.values() {
            let frames = kind.frames.iter().filter_map(|(frame, _)| all.by_number.get(frame));
            all.reach = frames.map(|frame| frame.reach(kind.room)).fold(all.reach, f32::max);
        }
        Self(Arc::new(all))
    }

    /// Each tile, in order of number, with the image that it is in and its part of that.
    pub fn pictures(&self) -> Vec<(Tile, &Image, Rect)> {
        let all = self.0.by_number.iter().filter(|(number, _)| {
            Tile::from_bits(number.wrapping_add(1)).is_some_and(|tile| tile.number() == **number)
        });
        let mut all =
            Vec::from_iter(all.map(|(number, kind)| (Tile::new(*number), &kind.image, kind.part)));
        all.sort_unstable_by_key(|(tile, ..)| tile.number());
        all
    }

    pub(crate) fn get(&self, number: u32) -> Option<&TileKind> {
        self.0.by_number.get(&number)
    }

    #[cfg(feature = "tiled")]
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (u32, &TileKind)> {
        self.0.by_number.iter().map(|(number, kind)| (*number, kind))
    }

    #[track_caller]
    pub(super) fn expect(&self, number: u32) -> &TileKind {
        match self.get(number) {
            Some(kind) => kind,
            None => panic!("the tileset has no tile {number}"),
        }
    }

    /// What a tile shows at a time.
    pub(super) fn shown<'a>(
        &'a self,
        kind: &'a TileKind,
        milliseconds: u64,
    ) -> Option<&'a TileKind> {
        let total = kind.frames.iter().map(|(_, length)| u64::from(*length)).sum::<u64>();
        let mut left = milliseconds.checked_rem(total).unwrap_or(0);
        let frame = kind.frames.iter().find(|(_, length)| {
            left.checked_sub(u64::from(*length)).map(|rest| left = rest).is_none()
        });
        frame.or(kind.frames.first()).map_or(Some(kind), |(frame, _)| self.get(*frame))
    }

    pub(super) fn reach(&self) -> f32 {
        self.0.reach
    }

    pub(super) fn has_solids(&self) -> bool {
        self.0.has_solids
    }
}

impl Kinds {
    fn insert(&mut self, number: u32, kind: TileKind) {
        self.reach = self.reach.max(kind.reach(kind.room));
        self.has_solids |= !kind.solids.is_empty();
        self.by_number.insert(number, kind);
    }
}

impl fmt::Debug for Tileset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tileset({} tiles)", self.0.by_number.len())
    }
}
