use glam::{IVec2, Vec2, ivec2, vec2};
use serde::{Deserialize, Deserializer, Serialize};

use super::cells::{CellRange, MAX_CELL};
use crate::geometry::{Anchor, Positive, Rect, Shape};

/// The shape of a [`TileMap`](crate::TileMap)'s cells, and where each lies in its local space.
///
/// ```
/// # use footlight::{TileLayout, glam::ivec2, prelude::*};
/// let diamonds = TileLayout::isometric(vec2(64.0, 32.0));
/// assert_eq!(diamonds.center_of(ivec2(1, 0)), vec2(32.0, 32.0));
/// assert_eq!(diamonds.cell_at(vec2(40.0, 30.0)), ivec2(1, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileLayout {
    #[serde(deserialize_with = "positive_size")]
    cell_size: Vec2,
    #[serde(default)]
    orientation: Orientation,
}

fn positive_size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec2, D::Error> {
    Deserialize::deserialize(deserializer)
        .map(|(Positive(width), Positive(height))| vec2(width, height))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Orientation {
    #[default]
    Orthogonal,
    /// With the x of the top corner of the first cell.
    Isometric(f32),
    Staggered(Stagger),
    /// With the length of the two straight sides.
    Hexagonal(Stagger, f32),
}

/// Which lines of a staggered or hexagonal [`TileLayout`] are shifted by half a cell, to the right or down.
///
/// ```
/// # use footlight::{Stagger, TileLayout, glam::ivec2, prelude::*};
/// let hexagons = TileLayout::hexagonal(vec2(28.0, 32.0), 16.0, Stagger::OddRows);
/// assert_eq!(hexagons.center_of(ivec2(0, 0)).x, 14.0);
/// assert_eq!(hexagons.center_of(ivec2(0, 1)).x, 28.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Stagger {
    /// Rows 1, 3, 5… Hexagons have a point at the top.
    OddRows,
    /// Rows 0, 2, 4…
    EvenRows,
    /// Columns 1, 3, 5… Hexagons have a flat top.
    OddColumns,
    /// Columns 0, 2, 4…
    EvenColumns,
}

impl Stagger {
    /// The axis along which the lines are counted.
    fn axis(self) -> usize {
        usize::from(matches!(self, Self::OddRows | Self::EvenRows))
    }

    fn shifts(self, cell: IVec2) -> bool {
        (cell[self.axis()] & 1 == 1) == matches!(self, Self::OddRows | Self::OddColumns)
    }
}

/// Each of these panics unless the size is positive and finite.
impl TileLayout {
    /// Rectangles, with the first one's top left corner at the origin.
    #[track_caller]
    pub fn orthogonal(cell_size: Vec2) -> Self {
        Self::new(cell_size, Orientation::Orthogonal)
    }

    /// Diamonds, with the first one's top corner at the origin. x runs down to the right, and y down to
    /// the left.
    #[track_caller]
    pub fn isometric(cell_size: Vec2) -> Self {
        Self::new(cell_size, Orientation::Isometric(0.0))
    }

    /// Diamonds in lines that zigzag, so that a map is a rectangle.
    #[track_caller]
    pub fn staggered(cell_size: Vec2, stagger: Stagger) -> Self {
        Self::new(cell_size, Orientation::Staggered(stagger))
    }

    /// Hexagons, each with two level or upright sides of length `side`.
    #[track_caller]
    pub fn hexagonal(cell_size: Vec2, side: f32, stagger: Stagger) -> Self {
        let side = if side.is_finite() { side.max(0.0) } else { 0.0 };
        Self::new(cell_size, Orientation::Hexagonal(stagger, side))
    }

    #[track_caller]
    fn new(cell_size: Vec2, orientation: Orientation) -> Self {
        let is_valid = cell_size.is_finite() && cell_size.min_element() > 0.0;
        assert!(is_valid, "a cell cannot be of size {cell_size}");
        Self { cell_size, orientation }
    }
}

impl TileLayout {
    /// The size of the box around a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The middle of a cell.
    pub fn center_of(&self, cell: IVec2) -> Vec2 {
        self.box_of(cell).center()
    }

    /// The cell that a point is in.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let size = self.cell_size;
        let distance = |cell: &IVec2| {
            // How far the point is towards the cell's edge, which is at 1.
            let away = (point - self.center_of(*cell)).abs() / (size / 2.0);
            let Some((stagger, side)) = self.stagger() else { return 0.0 };
            let (along, across) = (away[stagger.axis()], away[1 - stagger.axis()]);
            across.max(along + across * (1.0 - side / size[stagger.axis()]))
        };
        let guess = self.rough_cell_at(point);
        let near =
            [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_Y, IVec2::NEG_ONE].map(|step| guess + step);
        near.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(guess)
    }

    #[cfg(feature = "tiled")]
    pub(crate) fn isometric_from(cell_size: Vec2, top_x: f32) -> Self {
        Self::new(cell_size, Orientation::Isometric(top_x))
    }

    pub(crate) fn is_orthogonal(&self) -> bool {
        self.orientation == Orientation::Orthogonal
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        matches!(self.orientation, Orientation::Hexagonal(..))
    }

    pub(crate) fn box_of(&self, cell: IVec2) -> Rect {
        let (size, Vec2 { x, y }) = (self.cell_size, cell.as_vec2());
        let mut min = match self.orientation {
            Orientation::Isometric(top_x) => {
                vec2(x - y - 1.0, x + y) * size / 2.0 + vec2(top_x, 0.0)
            }
            _ => vec2(x, y) * self.pitch(),
        };
        if let Some((stagger, _)) = self.stagger().filter(|(stagger, _)| stagger.shifts(cell)) {
            min[1 - stagger.axis()] += size[1 - stagger.axis()] / 2.0;
        }
        Rect { min, max: min + size }
    }

    /// Around all the cells of a block.
    pub(crate) fn box_around(&self, CellRange { first, last }: CellRange) -> Rect {
        let Some((stagger, _)) = self.stagger() else {
            let corners = [first, last, ivec2(first.x, last.y), ivec2(last.x, first.y)];
            return corners.into_iter().fold(Rect::EMPTY, |all, cell| all.union(self.box_of(cell)));
        };
        let (min, mut max) =
            (first.as_vec2() * self.pitch(), last.as_vec2() * self.pitch() + self.cell_size);
        // As in Tiled, a single line is taken not to be shifted.
        if first[stagger.axis()] != last[stagger.axis()] {
            max[1 - stagger.axis()] += self.cell_size[1 - stagger.axis()] / 2.0;
        }
        Rect { min, max }
    }

    /// A block that holds every cell whose box touches an area.
    pub(super) fn cells_around(&self, area: Rect) -> CellRange {
        let corners =
            [area.min, area.max, vec2(area.min.x, area.max.y), vec2(area.max.x, area.min.y)];
        let cells = corners.map(|corner| self.rough_cell_at(corner));
        let margin = i32::from(!self.is_orthogonal());
        let [first, last] =
            [IVec2::min, IVec2::max].map(|pick| cells.into_iter().fold(cells[0], pick));
        CellRange { first: first - margin, last: last + margin }
    }

    pub(super) fn outline(&self, cell: IVec2) -> Shape {
        let area = self.box_of(cell);
        if self.is_orthogonal() {
            return Shape::rect(area);
        }
        let mut straight = Vec2::ZERO;
        if let Some((stagger, side)) = self.stagger() {
            straight[stagger.axis()] = side / 2.0;
        }
        let anchors = [Anchor::TOP, Anchor::BOTTOM, Anchor::LEFT, Anchor::RIGHT];
        let [top, bottom, left, right] = anchors.map(|anchor| area.point(anchor));
        let (across, down) = (straight.with_y(0.0), straight.with_x(0.0));
        let sides = [(top, across), (bottom, across), (left, down), (right, down)];
        Shape::polygon(sides.into_iter().flat_map(|(middle, half)| [middle - half, middle + half]))
    }

    fn stagger(&self) -> Option<(Stagger, f32)> {
        match self.orientation {
            Orientation::Orthogonal | Orientation::Isometric(_) => None,
            Orientation::Staggered(stagger) => Some((stagger, 0.0)),
            Orientation::Hexagonal(stagger, side) => Some((stagger, side)),
        }
    }

    /// From one cell to the next along each axis.
    fn pitch(&self) -> Vec2 {
        let mut pitch = self.cell_size;
        if let Some((stagger, side)) = self.stagger() {
            pitch[stagger.axis()] = (pitch[stagger.axis()] + side) / 2.0;
        }
        pitch
    }

    /// Where lines are staggered, the true cell can be one less along each axis.
    fn rough_cell_at(&self, point: Vec2) -> IVec2 {
        let exact = match self.orientation {
            Orientation::Isometric(top_x) => {
                let Vec2 { x, y } = (point - vec2(top_x, 0.0)) / self.cell_size;
                vec2(y + x, y - x)
            }
            _ => point / self.pitch(),
        };
        exact.floor().as_ivec2().clamp(IVec2::splat(-2 * MAX_CELL), IVec2::splat(2 * MAX_CELL))
    }
}
