use std::f32::consts::FRAC_PI_3;
use std::fmt;
use std::num::NonZeroU32;

use glam::{Mat2, Vec2, vec2};

/// What a cell of a [`TileMap`](crate::TileMap) holds: a tile's number, and how it is flipped.
///
/// ```
/// # use footlight::{Tile, TileLayout, TileMap, Tileset, glam::ivec2, prelude::*};
/// # let tileset = Tileset::new(Image::from_fn(64, 16, |_, _| Color::WHITE), 16, 16);
/// let mut map = TileMap::new(tileset, TileLayout::orthogonal(vec2(16.0, 16.0)));
/// let slope = Tile::new(3);
/// map.set_tile(ivec2(0, 0), slope);
/// map.set_tile(ivec2(1, 0), slope.flipped_x());
/// assert_eq!(map.tile(ivec2(1, 0)).map(Tile::number), Some(3));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(NonZeroU32);

// The bits are those of Tiled's global ids.
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// A turn by 60° on a hexagonal map.
const DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
const NUMBER: u32 = TURN_120 - 1;

impl Tile {
    /// The tile with this number in the map's [`Tileset`](crate::Tileset), upright.
    ///
    /// # Panics
    /// If the number is 2²⁸ − 1 or more.
    #[track_caller]
    pub fn new(number: u32) -> Self {
        assert!(number < NUMBER, "there can be no tile {number}");
        Self(NonZeroU32::MIN.saturating_add(number))
    }

    /// Its number in the tileset.
    pub fn number(self) -> u32 {
        (self.bits() & NUMBER) - 1
    }

    /// The same with left and right swapped.
    #[must_use]
    pub fn flipped_x(self) -> Self {
        self.toggled(FLIP_X)
    }

    /// The same with top and bottom swapped.
    #[must_use]
    pub fn flipped_y(self) -> Self {
        self.toggled(FLIP_Y)
    }

    /// The same with x and y swapped, before any other flip; with `flipped_x`, that is a quarter turn
    /// clockwise. On a hexagonal map it is a turn by 60° instead.
    #[must_use]
    pub fn flipped_diagonally(self) -> Self {
        self.toggled(DIAGONAL)
    }

    pub(crate) fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).filter(|_| bits & NUMBER != 0).map(Self)
    }

    pub(crate) fn bits(self) -> u32 {
        self.0.get()
    }

    fn toggled(self, flag: u32) -> Self {
        Self::from_bits(self.bits() ^ flag).expect("the number stays")
    }

    fn has(self, flag: u32) -> bool {
        self.bits() & flag != 0
    }

    /// How it is flipped and turned about its centre, and the size of the box that it then stands in.
    pub(super) fn pose(self, size: Vec2, is_hexagonal: bool) -> (Mat2, Vec2) {
        let sign = |flag| if self.has(flag) { -1.0 } else { 1.0 };
        let flips = Mat2::from_diagonal(vec2(sign(FLIP_X), sign(FLIP_Y)));
        let sixths = u8::from(self.has(DIAGONAL)) + 2 * u8::from(self.has(TURN_120));
        if is_hexagonal && sixths > 0 {
            (Mat2::from_angle(f32::from(sixths) * FRAC_PI_3) * flips, size)
        } else if self.has(DIAGONAL) {
            (flips * Mat2::from_cols(Vec2::Y, Vec2::X), vec2(size.y, size.x))
        } else {
            (flips, size)
        }
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({}", self.number())?;
        let flags = [(FLIP_X, "x"), (FLIP_Y, "y"), (DIAGONAL, "diagonal"), (TURN_120, "120°")];
        for (_, name) in flags.iter().filter(|(flag, _)| self.has(*flag)) {
            write!(f, ", {name}")?;
        }
        f.write_str(")")
    }
}
