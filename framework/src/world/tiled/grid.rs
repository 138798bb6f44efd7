//! Where a map's cells and objects lie, in pixels.

use glam::{Affine2, IVec2, Vec2, uvec2, vec2};

use super::outline::isometric_projection;
use crate::assets::xml::Element;
use crate::error::Result;
use crate::geometry::{Anchor, Rect};
use crate::world::tiles::{CellRange, MAX_CELL};
use crate::world::{Stagger, TileLayout};

pub(super) struct Grid {
    pub layout: TileLayout,
    /// As the file has it, which a staggered layout rounds.
    pub tile_size: Vec2,
    /// The direction in which cells are drawn along each axis.
    pub order: Vec2,
    /// From the measure of its objects to its pixels.
    pub projection: Affine2,
    /// Those of a finite map.
    pub cells: CellRange,
    /// How much smaller Tiled takes the map to be than the layout does.
    trim: Vec2,
}

impl Grid {
    pub fn read(map: &Element) -> Result<Self> {
        let size = uvec2(map.number("width")?, map.number("height")?);
        if size.max_element() > MAX_CELL as u32 {
            let cause = format!("a map can be at most {MAX_CELL} cells a side");
            return Err(map.place.too_large(cause));
        }
        let orientation = map.require("orientation")?;
        let tile_size = uvec2(map.number("tilewidth")?, map.number("tileheight")?);
        // Tiled makes staggered cells even, so that half of one is a whole number of pixels.
        let is_staggered = matches!(orientation, "staggered" | "hexagonal");
        let cell_size = if is_staggered { tile_size & !1 } else { tile_size }.as_vec2();
        if cell_size.min_element() == 0.0 {
            let cause = format!("a tile cannot be {}×{} pixels", tile_size.x, tile_size.y);
            return Err(map.place.error(cause));
        }

        let (stagger, axis) = stagger(map)?;
        let mut grid = Self {
            layout: TileLayout::orthogonal(cell_size),
            tile_size: tile_size.as_vec2(),
            order: Vec2::ONE,
            projection: Affine2::IDENTITY,
            cells: CellRange { first: IVec2::ZERO, last: (size.as_ivec2() - 1).max(IVec2::ZERO) },
            trim: Vec2::ZERO,
        };
        match orientation {
            "orthogonal" => grid.order = map.choice("renderorder", &RENDER_ORDERS)?,
            "isometric" => {
                let left = (size.y as f32 * cell_size.x / 2.0).floor();
                grid.layout = TileLayout::isometric_from(cell_size, left);
                let top = grid.layout.box_of(IVec2::ZERO).point(Anchor::TOP);
                grid.projection =
                    Affine2::from_mat2_translation(isometric_projection(cell_size), top);
            }
            "staggered" => grid.layout = TileLayout::staggered(cell_size, stagger),
            "hexagonal" => {
                let side: i32 = map.number_or("hexsidelength", 0)?;
                grid.layout = TileLayout::hexagonal(cell_size, (side & !1) as f32, stagger);
                // Tiled rounds a hexagon's slopes down where its side is odd.
                grid.trim = axis * f32::from(side % 2 == 1);
            }
            "oblique" => return Err(map.place.error("oblique maps are not supported")),
            _ => {
                let known = ["orthogonal", "isometric", "staggered", "hexagonal"];
                return Err(map.bad_value("orientation", known));
            }
        }
        Ok(grid)
    }

    pub fn bounds(&self, cells: CellRange) -> Rect {
        let Rect { min, max } = self.layout.box_around(cells);
        Anchor::TOP_LEFT.place((max - self.trim - min).floor()).moved_by(min.ceil())
    }
}

const RENDER_ORDERS: [(&str, Vec2); 4] = [
    ("right-down", vec2(1.0, 1.0)),
    ("right-up", vec2(1.0, -1.0)),
    ("left-down", vec2(-1.0, 1.0)),
    ("left-up", vec2(-1.0, -1.0)),
];

/// With the axis along which the shifted rows or columns follow each other.
fn stagger(map: &Element) -> Result<(Stagger, Vec2)> {
    let rows = (Stagger::OddRows, Stagger::EvenRows, Vec2::Y);
    let columns = (Stagger::OddColumns, Stagger::EvenColumns, Vec2::X);
    let (odd, even, axis) = map.choice("staggeraxis", &[("y", rows), ("x", columns)])?;
    Ok((map.choice("staggerindex", &[("odd", odd), ("even", even)])?, axis))
}
