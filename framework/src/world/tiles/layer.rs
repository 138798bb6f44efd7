//! Where each tile of a grid stands, and what it blocks.

use glam::{Affine2, IVec2, Mat2, Vec2, vec2};

use super::cells::Cells;
use super::tileset::{Solid, TileKind};
use super::{Tile, TileLayout, Tileset};
use crate::geometry::{Anchor, Rect};

#[derive(Clone)]
pub(crate) struct TileLayer {
    pub tileset: Tileset,
    pub layout: TileLayout,
    pub cells: Cells,
    /// Whether each axis is drawn from its start (1) or from its end (-1).
    pub order: Vec2,
    pub solidity: Solidity,
    pub has_animations: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Solidity {
    /// As the tileset says.
    OfTiles,
    EveryCell,
    #[cfg_attr(not(feature = "tiled"), expect(dead_code))]
    None,
}

impl TileLayer {
    pub fn new(tileset: Tileset, layout: TileLayout) -> Self {
        let (cells, solidity) = (Cells::default(), Solidity::OfTiles);
        Self { tileset, layout, cells, order: Vec2::ONE, solidity, has_animations: false }
    }

    pub fn bounds(&self) -> Rect {
        self.cells
            .range
            .map_or(Rect::EMPTY, |range| self.layout.box_around(range).grown(self.tileset.reach()))
    }

    /// Visits at least the tiles whose pictures or shapes touch an area.
    pub fn for_each_near(&self, area: Rect, visit: impl FnMut(IVec2, Tile)) {
        let area = area.intersection(self.bounds());
        if !area.is_empty() {
            self.cells
                .for_each_in(self.layout.cells_around(area.grown(self.tileset.reach())), visit);
        }
    }

    /// From the pixels of a picture to the layer's space. Each frame of a tile fills that tile's `room`.
    pub fn placement(&self, cell: IVec2, tile: Tile, room: Vec2, picture: &TileKind) -> Affine2 {
        let scale = picture.fit.scale(picture.part.size(), room);
        let (turn, room) = tile.pose(room, self.layout.is_hexagonal());
        let center = self.layout.box_of(cell).point(Anchor::BOTTOM_LEFT)
            + picture.fit.offset * scale
            + room * vec2(0.5, -0.5);
        let matrix = turn * Mat2::from_diagonal(scale);
        Affine2::from_mat2_translation(matrix, center - matrix * picture.part.size() / 2.0)
    }

    /// Around all that a tile in a cell can touch.
    #[cfg(feature = "paths")]
    pub fn reach_of(&self, cell: IVec2) -> Rect {
        self.layout.box_of(cell).grown(self.tileset.reach())
    }

    /// Whether the same tile in the same cell of each would block the same.
    #[cfg(feature = "paths")]
    pub fn is_like(&self, other: &Self) -> bool {
        (self.layout, self.solidity) == (other.layout, other.solidity)
            && self.tileset.is(&other.tileset)
    }

    pub fn has_solids(&self) -> bool {
        self.solidity == Solidity::EveryCell
            || (self.solidity == Solidity::OfTiles && self.tileset.has_solids())
    }

    pub fn for_each_solid_near(&self, area: Rect, mut found: impl FnMut(Solid)) {
        self.for_each_near(area, |cell, tile| {
            match (self.solidity, self.tileset.get(tile.number())) {
                (Solidity::EveryCell, _) => {
                    found(Solid { shape: self.layout.outline(cell), is_one_way: false })
                }
                (Solidity::OfTiles, Some(kind)) => {
                    kind.solids.iter().for_each(|solid| {
                        found(solid.transformed(self.placement(cell, tile, kind.room, kind)))
                    });
                }
                _ => {}
            }
        });
    }
}
