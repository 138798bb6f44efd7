//! Painting a map's tile layers. A stroke is shown on the game's own layer, and goes to the file when it ends.

use std::collections::BTreeMap;

use footlight::glam::{Affine2, IVec2, Mat2, ivec2};
use footlight::prelude::*;
use footlight::{Tile, TileLayout, TileMap, Workbench};

use super::Mode;
use super::marks::Mark;
use crate::Outcome;
use crate::panels::style;
use crate::workspace::Workspace;

/// That one stroke can change.
const MOST_CELLS: usize = 1 << 20;
/// How far from its origin an endless map can be painted.
const REACH: i32 = 1 << 19;

#[derive(Clone, Copy)]
pub enum Flip {
    Across,
    Down,
    Turn,
}

#[derive(Default)]
pub struct Painter {
    /// The level's, from the bottom up.
    pub layers: Vec<EntityId>,
    pub layer: Option<EntityId>,
    /// Tiles by their places in it, from (0, 0).
    pub brush: Vec<(IVec2, Tile)>,
}

/// Cells by row, and then by column.
type Cells = BTreeMap<[i32; 2], Option<Tile>>;

pub struct Stroke {
    layer: EntityId,
    first: IVec2,
    last: IVec2,
    /// What each cell that it has touched held before.
    before: Cells,
}

/// Whether it is flipped across, down and diagonally.
fn flips_of(tile: Tile) -> [bool; 3] {
    let mut all = (0..8).map(|bits| [1, 2, 4].map(|bit| bits & bit != 0));
    all.find(|flips| with_flips(tile, *flips) == tile).unwrap_or_default()
}

fn with_flips(tile: Tile, flips: [bool; 3]) -> Tile {
    let steps: [fn(Tile) -> Tile; 3] = [Tile::flipped_x, Tile::flipped_y, Tile::flipped_diagonally];
    steps
        .into_iter()
        .zip(flips)
        .fold(Tile::new(tile.number()), |tile, (flip, is_on)| if is_on { flip(tile) } else { tile })
}

fn block(a: IVec2, b: IVec2) -> impl Iterator<Item = IVec2> {
    let (min, max) = (a.min(b), a.max(b));
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)))
}

/// The steps to the cells that share a side with one, in any layout. Across a side, a line between their middles can be moved a
/// little either way and still meet no third cell.
fn neighbors(layout: TileLayout, cell: IVec2) -> Vec<IVec2> {
    let shares_a_side = |step: &IVec2| {
        let (from, to) = (layout.center_of(cell), layout.center_of(cell + step));
        let aside =
            (to - from).normalize_or_zero().perp() * layout.cell_size().min_element() * 0.05;
        [aside, -aside].into_iter().all(|aside| {
            [0.35, 0.5, 0.65].into_iter().all(|part| {
                [cell, cell + step].contains(&layout.cell_at(from.lerp(to, part) + aside))
            })
        })
    };
    block(ivec2(-2, -2), ivec2(2, 2))
        .filter(|step| *step != IVec2::ZERO)
        .filter(shares_a_side)
        .collect()
}

impl Painter {
    pub fn catch_up(&mut self, workspace: &Workspace, scene: &Scene) {
        let is_the_levels = |layer: &EntityId| {
            workspace
                .design
                .source_of(scene, *layer)
                .is_some_and(|source| source.is_in_map() && Some(source.file()) == workspace.file())
        };
        let layers = Vec::from_iter(
            scene.handles::<TileMap>().map(|layer| layer.id()).filter(is_the_levels),
        );
        // The same file may have been spawned afresh.
        let place = self
            .layers
            .iter()
            .position(|layer| Some(*layer) == self.layer)
            .and_then(|place| layers.get(place));
        self.layer =
            self.layer.filter(|layer| layers.contains(layer)).or(place.or(layers.first()).copied());
        self.layers = layers;
        let tileset = self.map(scene).map(TileMap::tileset).unwrap_or_default();
        let known = tileset.pictures();
        self.brush.retain(|(_, tile)| {
            known.binary_search_by_key(&tile.number(), |(own, ..)| own.number()).is_ok()
        });
    }

    pub fn map<'a>(&self, scene: &'a Scene) -> Option<&'a TileMap> {
        scene.get(self.layer?.cast::<TileMap>())
    }

    pub fn cell_size(&self, scene: &Scene) -> Option<Vec2> {
        Some(self.map(scene)?.layout().cell_size())
    }

    fn limits(&self, workspace: &Workspace) -> Option<[IVec2; 2]> {
        workspace.design.cells(&workspace.level.as_ref()?.1)
    }

    /// The box around the map's cells in the world, unless it is endless.
    pub fn bounds(&self, workspace: &Workspace, scene: &Scene) -> Option<Rect> {
        let (layout, [first, last]) = (self.map(scene)?.layout(), self.limits(workspace)?);
        let boxes = [first, last, ivec2(first.x, last.y), ivec2(last.x, first.y)]
            .map(|cell| Rect::centered(layout.center_of(cell), layout.cell_size()));
        Some(
            boxes
                .into_iter()
                .fold(Rect::EMPTY, Rect::union)
                .transformed(scene.world_transform(workspace.level.as_ref()?.0)?),
        )
    }

    pub fn cell_at(&self, point: Vec2, scene: &Scene) -> Option<IVec2> {
        let local = scene.world_transform(self.layer?)?.inverse().transform_point2(point);
        Some(
            self.map(scene)?
                .layout()
                .cell_at(local)
                .clamp(IVec2::splat(-REACH), IVec2::splat(REACH)),
        )
    }

    pub fn set_brush(&mut self, tiles: Vec<(IVec2, Tile)>) {
        let corner = tiles.iter().fold(IVec2::MAX, |corner, (place, _)| corner.min(*place));
        self.brush = tiles.into_iter().map(|(place, tile)| (place - corner, tile)).collect();
    }

    fn brush_size(&self) -> IVec2 {
        self.brush.iter().fold(IVec2::ONE, |size, (place, _)| size.max(place + 1))
    }

    pub fn flip(&mut self, flip: Flip) {
        let flipped = |(IVec2 { x, y }, tile): (IVec2, Tile)| match (flip, flips_of(tile)) {
            (Flip::Across, _) => (ivec2(-x, y), tile.flipped_x()),
            (Flip::Down, _) => (ivec2(x, -y), tile.flipped_y()),
            (Flip::Turn, [across, down, diagonal]) => {
                (ivec2(-y, x), with_flips(tile, [!down, across, !diagonal]))
            }
        };
        self.set_brush(self.brush.iter().copied().map(flipped).collect());
    }

    /// The brush with its middle on a cell.
    fn dab(&self, cell: IVec2) -> impl Iterator<Item = (IVec2, Option<Tile>)> {
        let corner = cell - (self.brush_size() - 1) / 2;
        self.brush.iter().map(move |(place, tile)| (corner + place, Some(*tile)))
    }

    /// The brush repeated from a corner, over some cells.
    fn pattern(
        &self,
        corner: IVec2,
        cells: impl Iterator<Item = IVec2>,
    ) -> Vec<(IVec2, Option<Tile>)> {
        let (size, tiles) = (
            self.brush_size(),
            BTreeMap::from_iter(self.brush.iter().map(|(place, tile)| (place.to_array(), *tile))),
        );
        cells
            .filter_map(|cell| {
                Some((cell, Some(*tiles.get(&(cell - corner).rem_euclid(size).to_array())?)))
            })
            .collect()
    }

    fn flood(&self, start: IVec2, workspace: &Workspace, map: &TileMap) -> Outcome<Vec<IVec2>> {
        let (layout, like, limits) = (map.layout(), map.tile(start), self.limits(workspace));
        let steps = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)]
            .map(|cell| neighbors(layout, cell));
        // An endless map is filled as far as it has tiles.
        let is_inside = |cell: IVec2| {
            limits.map_or_else(
                || map.bounds().contains(layout.center_of(cell)),
                |[first, last]| cell.clamp(first, last) == cell,
            )
        };
        let (mut found, mut waiting) = (
            std::collections::HashSet::from([start]),
            Vec::from_iter(is_inside(start).then_some(start)),
        );
        let mut cells = Vec::new();
        while let Some(cell) = waiting.pop() {
            cells.push(cell);
            let near =
                steps[((cell.x & 1) + 2 * (cell.y & 1)) as usize].iter().map(|step| cell + step);
            waiting.extend(
                near.filter(|next| {
                    is_inside(*next) && map.tile(*next) == like && found.insert(*next)
                }),
            );
            if cells.len() > MOST_CELLS {
                return Err(format!("one stroke can change at most {MOST_CELLS} cells").into());
            }
        }
        Ok(cells)
    }

    pub fn begin(
        &self,
        mode: Mode,
        point: Vec2,
        workspace: &Workspace,
        game: &mut Workbench,
    ) -> Outcome<Stroke> {
        let (layer, cell) = self
            .layer
            .zip(self.cell_at(point, game.scene()))
            .ok_or("only a map's tile layers can be painted")?;
        if !workspace.is_within_reach(game.scene(), layer) {
            return Err("this layer is locked or hidden".into());
        }
        if self.brush.is_empty() && !matches!(mode, Mode::Eraser | Mode::Picker) {
            return Err("choose a tile first".into());
        }
        let mut stroke = Stroke { layer, first: cell, last: cell, before: Cells::new() };
        if let Some(map) = self.map(game.scene()).filter(|_| mode == Mode::Fill) {
            let cells = self.pattern(cell, self.flood(cell, workspace, map)?.into_iter());
            stroke.show(cells, self.limits(workspace), game);
        }
        self.extend(&mut stroke, mode, point, workspace, game);
        Ok(stroke)
    }

    pub fn extend(
        &self,
        stroke: &mut Stroke,
        mode: Mode,
        point: Vec2,
        workspace: &Workspace,
        game: &mut Workbench,
    ) {
        let Some(cell) = self.cell_at(point, game.scene()) else { return };
        let (from, limits) = (stroke.last, self.limits(workspace));
        let count = (cell - from).abs().max_element().max(1);
        let line = (0..=count).map(|step| {
            from.as_vec2().lerp(cell.as_vec2(), step as f32 / count as f32).round().as_ivec2()
        });
        let is_vast =
            ((cell - stroke.first).abs() + 1).as_vec2().element_product() > MOST_CELLS as f32;
        match mode {
            Mode::Rectangle | Mode::Picker if is_vast => return,
            Mode::Brush => {
                stroke.show(line.flat_map(|cell| self.dab(cell)).collect(), limits, game)
            }
            Mode::Eraser => stroke.show(line.map(|cell| (cell, None)).collect(), limits, game),
            Mode::Rectangle if cell != from || stroke.before.is_empty() => {
                stroke.take_back(game);
                stroke.show(
                    self.pattern(stroke.first.min(cell), block(stroke.first, cell)),
                    limits,
                    game,
                );
            }
            _ => {}
        }
        stroke.last = cell;
    }

    /// Returns whether the picker has found any tiles.
    pub fn finish(
        &mut self,
        mut stroke: Stroke,
        mode: Mode,
        workspace: &mut Workspace,
        game: &mut Workbench,
    ) -> Outcome<bool> {
        let Some(map) = self.map(game.scene()) else { return Ok(false) };
        if mode == Mode::Picker {
            let tiles_of = |map: &TileMap| {
                Vec::from_iter(
                    block(stroke.first, stroke.last)
                        .filter_map(|cell| Some((cell, map.tile(cell)?))),
                )
            };
            // What is seen there may be on another layer.
            let others = self
                .layers
                .iter()
                .rev()
                .filter(|layer| workspace.is_within_reach(game.scene(), **layer));
            let mut found = [stroke.layer]
                .into_iter()
                .chain(others.copied())
                .map(|layer| (layer, tiles_of(&game.scene()[layer.cast::<TileMap>()])));
            let (layer, tiles) =
                found.find(|(_, tiles)| !tiles.is_empty()).ok_or("there is no tile there")?;
            self.layer = Some(layer);
            self.set_brush(tiles);
            return Ok(true);
        }
        let cells = Vec::from_iter(
            stroke.before.keys().map(|&[y, x]| (ivec2(x, y), map.tile(ivec2(x, y)))),
        );
        stroke.take_back(game);
        workspace.paint(stroke.layer, &cells, game).map(|()| false)
    }

    pub fn mark(
        &self,
        mode: Mode,
        point: Vec2,
        stroke: Option<&Stroke>,
        to_screen: Affine2,
        scene: &Scene,
        marks: &mut Vec<Mark>,
    ) -> Option<()> {
        let (map, cell) = (self.map(scene)?, self.cell_at(point, scene)?);
        let (layout, matrix, tileset) =
            (map.layout(), to_screen * scene.world_transform(self.layer?)?, map.tileset());
        let box_of = |cell| Rect::centered(layout.center_of(cell), layout.cell_size());
        let pictures = tileset.pictures();
        for (cell, tile) in self
            .dab(cell)
            .filter(|_| stroke.is_none() && !matches!(mode, Mode::Eraser | Mode::Picker))
            .take(1_024)
        {
            let (_, image, part) = pictures
                [pictures.binary_search_by_key(&tile?.number(), |(own, ..)| own.number()).ok()?];
            let [across, down, diagonal] = flips_of(tile?);
            let (turn, size) = if diagonal {
                (Mat2::from_cols(Vec2::Y, Vec2::X), vec2(part.size().y, part.size().x))
            } else {
                (Mat2::IDENTITY, part.size())
            };
            let pose =
                Mat2::from_diagonal(size * (1.0 - 2.0 * vec2(across.into(), down.into()))) * turn;
            let middle = box_of(cell).point(Anchor::BOTTOM_LEFT) + size * vec2(0.5, -0.5);
            marks.push(Mark::Picture(
                image.clone(),
                part,
                matrix * Affine2::from_mat2_translation(pose, middle - pose * Vec2::splat(0.5)),
            ));
        }
        let first = stroke
            .filter(|_| matches!(mode, Mode::Rectangle | Mode::Picker))
            .map_or(cell, |stroke| stroke.first);
        let color = if mode == Mode::Eraser { style::ERROR } else { style::SELECTED };
        marks.push(Mark::outline(box_of(first).union(box_of(cell)).corners(), matrix, color, 1.0));
        Some(())
    }
}

impl Stroke {
    fn show(
        &mut self,
        cells: Vec<(IVec2, Option<Tile>)>,
        limits: Option<[IVec2; 2]>,
        game: &mut Workbench,
    ) {
        game.with_context(|cx| {
            let Some(map) = cx.get_mut(self.layer.cast::<TileMap>()) else { return };
            for (cell, tile) in cells.into_iter().filter(|(cell, _)| {
                limits.is_none_or(|[first, last]| cell.clamp(first, last) == *cell)
            }) {
                self.before.entry([cell.y, cell.x]).or_insert(map.tile(cell));
                map.set_tile(cell, tile);
            }
        });
    }

    pub fn take_back(&mut self, game: &mut Workbench) {
        let before =
            std::mem::take(&mut self.before).into_iter().map(|([y, x], tile)| (ivec2(x, y), tile));
        self.show(before.collect(), None, game);
        self.before.clear();
    }
}
