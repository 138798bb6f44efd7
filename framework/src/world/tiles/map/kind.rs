//! A tile map's fields.

use glam::{IVec2, ivec2};

use super::TileMap;
use crate::draw::Filter;
use crate::inspect::{Arguments, Inspect, KindBuilder, fields};
#[cfg(feature = "tiled")]
use crate::world::TiledMap;
use crate::world::tiles::cells::{Cells, MAX_CELL};
use crate::world::tiles::layer::{Solidity, TileLayer};
use crate::world::{Tile, TileLayout, Tileset};

/// The x and y of a cell, and the tiles from there to the right. A tile is its number, with Tiled's bits for flips.
type Run = (i32, i32, Vec<Option<u32>>);

impl Inspect for TileMap {
    fn kind() -> KindBuilder<Self> {
        let kind = KindBuilder::new(create);
        #[cfg(feature = "tiled")]
        let kind = fields!(kind, |map| {
            /// A Tiled map and the id of its layer that this shows, in place of `tileset` and `layout`.
            param source: Option<(TiledMap, u32)> => map.source.clone(), map.put_source(source);
        });
        fields!(kind, |map| {
            /// An `image` and the `size` of a tile, with those that are `solid`, `colliders` and `animations`.
            param tileset: Option<Tileset> => map.original().is_none().then(|| map.tileset()),
                tileset.into_iter().for_each(|tileset| map.layer.borrow_mut().tileset = tileset);
            /// The `cell_size` and `orientation` of its cells.
            param layout: Option<TileLayout> => map.original().is_none().then(|| map.layout()),
                layout.into_iter().for_each(|layout| map.layer.borrow_mut().layout = layout);
            /// Runs of tiles, each an x, a y and the numbers from there to the right. With a `source`, those that differ.
            param tiles: Vec<Run> = Vec::new() => map.runs(), map.put_runs(tiles);
            /// How the tiles are sampled.
            param filter: Filter = Filter::Nearest => map.filter;
            /// Whether every cell that has a tile is solid, whatever the tileset says.
            param solid: bool = false => map.is_solid(), map.put_solid(solid);
            /// What time scales have added to the scene's time, and when that was.
            state time: (f64, f64) = (0.0, 0.0) => if map.layer.borrow().has_animations { (map.seconds_ahead, map.updated_at) } else { (0.0, 0.0) }, {
                (map.seconds_ahead, map.updated_at) = time;
                map.milliseconds = ((time.0 + time.1) * 1e3).round() as u64;
            };
        })
        .check(Self::check_tiles)
        .entity()
    }
}

fn create(arguments: &mut Arguments) -> Result<TileMap, String> {
    #[cfg(feature = "tiled")]
    if let Some((map, id)) = arguments.take::<Option<(TiledMap, u32)>>("source")? {
        return Ok(TileMap::from_layer(layer_of(&map, id)?.clone()).with_source(&map, id));
    }
    match (arguments.take("tileset")?, arguments.take("layout")?) {
        (Some(tileset), Some(layout)) => Ok(TileMap::new(tileset, layout)),
        _ => Err("it needs the fields `tileset` and `layout`".into()),
    }
}

#[cfg(feature = "tiled")]
fn layer_of(map: &TiledMap, id: u32) -> Result<&TileLayer, String> {
    let layer =
        map.data().layers.iter().find(|layer| layer.id == id).and_then(|layer| layer.tiles());
    layer.ok_or_else(|| format!("{} has no layer of tiles with the id {id}", map.name()))
}

impl TileMap {
    #[cfg(feature = "tiled")]
    pub(crate) fn with_source(self, map: &TiledMap, layer: u32) -> Self {
        Self { source: Some((map.clone(), layer)), ..self }
    }

    #[cfg(feature = "tiled")]
    fn put_source(&mut self, source: Option<(TiledMap, u32)>) -> Result<(), String> {
        if let Some((map, id)) = &source {
            self.layer.replace(layer_of(map, *id)?.clone());
        }
        self.source = source;
        Ok(())
    }

    /// The layer as its Tiled map has it.
    fn original(&self) -> Option<&TileLayer> {
        #[cfg(feature = "tiled")]
        return self.source.as_ref().and_then(|(map, id)| layer_of(map, *id).ok());
        #[cfg(not(feature = "tiled"))]
        None
    }

    fn is_solid(&self) -> bool {
        self.layer.borrow().solidity == Solidity::EveryCell
            && self.original().is_none_or(|layer| layer.solidity != Solidity::EveryCell)
    }

    fn put_solid(&mut self, is_solid: bool) {
        let usual = self.original().map_or(Solidity::OfTiles, |layer| layer.solidity);
        self.layer.borrow_mut().solidity = if is_solid { Solidity::EveryCell } else { usual };
    }

    fn runs(&self) -> Vec<Run> {
        let (mut runs, empty) = (Vec::<Run>::new(), Cells::default());
        let original = self.original().map_or(&empty, |layer| &layer.cells);
        for (IVec2 { x, y }, tile) in self.layer.borrow().cells.changes_from(original) {
            let number = tile.map(|tile| tile.bits() - 1);
            match runs.last_mut() {
                Some((start, row, tiles)) if (*start + tiles.len() as i32, *row) == (x, y) => {
                    tiles.push(number)
                }
                _ => runs.push((x, y, vec![number])),
            }
        }
        runs
    }

    fn put_runs(&mut self, runs: Vec<Run>) -> Result<(), String> {
        let mut cells = self.original().map(|layer| layer.cells.clone()).unwrap_or_default();
        for (start, y, numbers) in runs {
            for (x, number) in (i64::from(start)..).zip(numbers) {
                if x.abs().max(i64::from(y).abs()) > MAX_CELL.into() {
                    return Err(format!(
                        "the cell ({x}, {y}) is more than {MAX_CELL} from the origin"
                    ));
                }
                let tile = |number: u32| {
                    let tile = Tile::from_bits(number.wrapping_add(1));
                    tile.ok_or_else(|| format!("there can be no tile {number}"))
                };
                cells.set(ivec2(x as i32, y), number.map(tile).transpose()?);
            }
        }
        self.layer.borrow_mut().cells = cells;
        Ok(())
    }

    fn check_tiles(&mut self) -> Result<(), String> {
        let empty = Cells::default();
        let original = self.original().map_or(&empty, |layer| &layer.cells);
        let changes = self.layer.borrow().cells.changes_from(original);
        self.has_given_collider = false;
        let mut layer = self.layer.borrow_mut();
        for number in changes.into_iter().filter_map(|(_, tile)| Some(tile?.number())) {
            let kind = layer.tileset.get(number);
            let kind =
                kind.ok_or_else(|| format!("the tileset has no tile {number} (in `tiles`)"))?;
            layer.has_animations |= !kind.frames.is_empty();
        }
        Ok(())
    }
}
