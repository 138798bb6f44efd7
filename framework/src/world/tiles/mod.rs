//! Grids of tiles, whatever made them.

mod cells;
mod layer;
mod layout;
mod map;
mod tile;
mod tileset;

pub use layout::{Stagger, TileLayout};
pub use map::TileMap;
pub use tile::Tile;
pub use tileset::Tileset;
#[cfg(feature = "tiled")]
pub(super) use {
    cells::{CHUNK_SIDE, CellRange, Cells, MAX_CELL},
    layer::{Solidity, TileLayer},
    tileset::{Fit, Solid, TileKind},
};
