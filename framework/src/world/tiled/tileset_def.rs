//! A tileset as its file defines it, and the kinds of tile that it gives.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, ivec2, uvec2, vec2};

use super::loader::Loader;
use super::object_def::ObjectDef;
use super::outline::{Outline, isometric_projection};
use super::properties::{self, Properties, SolidFlags};
use super::tileset_list::TilesetList;
use crate::assets::Image;
use crate::assets::xml::Element;
use crate::error::Result;
use crate::geometry::{Anchor, Rect, Shape};
use crate::world::tiles::{Fit, Solid, TileKind};

const ALIGNMENTS: [(&str, Option<Anchor>); 10] = [
    ("unspecified", None),
    ("topleft", Some(Anchor::TOP_LEFT)),
    ("top", Some(Anchor::TOP)),
    ("topright", Some(Anchor::TOP_RIGHT)),
    ("left", Some(Anchor::LEFT)),
    ("center", Some(Anchor::CENTER)),
    ("right", Some(Anchor::RIGHT)),
    ("bottomleft", Some(Anchor::BOTTOM_LEFT)),
    ("bottom", Some(Anchor::BOTTOM)),
    ("bottomright", Some(Anchor::BOTTOM_RIGHT)),
];

pub(super) struct TilesetDef {
    pub name: String,
    /// The point of a tile object that its position gives.
    pub alignment: Option<Anchor>,
    /// Whether a layer draws its tiles at the size of the map's cells.
    pub fills_cells: bool,
    fit: Fit,
    /// The size of its grid, if its tiles' shapes are drawn on an isometric one.
    isometric_grid: Option<Vec2>,
    /// A collection of images has none.
    sheet: Option<Sheet>,
    /// Those that the file lists, by id.
    tiles: BTreeMap<u32, TileDef>,
    /// Made when first needed, so that a map's tiles are counted before they take memory.
    kinds: OnceCell<BTreeMap<u32, TileKind>>,
}

struct Sheet {
    image: Image,
    tile_size: UVec2,
    margin: u32,
    spacing: u32,
}

struct TileDef {
    image: Option<(Image, Rect)>,
    /// Each id with its milliseconds.
    frames: Vec<(u32, u32)>,
    shapes: Vec<ObjectDef>,
    flags: SolidFlags,
    labels: Option<Arc<(String, Properties)>>,
}

impl TilesetDef {
    pub fn read(tileset: &Element, loader: &mut Loader) -> Result<Self> {
        let name = tileset.get("name").unwrap_or_default();
        let sheet = loader.image(tileset)?.map(|image| Sheet::read(tileset, image)).transpose()?;
        let tiles = tileset.children_named("tile").map(|tile| {
            let id = tile.number("id")?;
            let owner = format!("{}: tileset {name:?}: tile {id}", tileset.place.0);
            Ok((id, TileDef::read(tile, &owner, loader)?))
        });
        let offset = match tileset.child("tileoffset") {
            Some(offset) => ivec2(offset.number("x")?, offset.number("y")?),
            None => IVec2::ZERO,
        };
        let isometric_grid = match tileset.child("grid") {
            Some(grid) if grid.get("orientation") == Some("isometric") => {
                Some(vec2(grid.number("width")?, grid.number("height")?).max(Vec2::ONE))
            }
            _ => None,
        };
        let keeps_shape =
            tileset.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?;
        Ok(Self {
            name: name.into(),
            alignment: tileset.choice("objectalignment", &ALIGNMENTS)?,
            fills_cells: tileset.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            fit: Fit { keeps_shape, offset: offset.as_vec2() },
            isometric_grid,
            sheet,
            tiles: tiles.collect::<Result<_>>()?,
            kinds: OnceCell::new(),
        })
    }

    /// Tiled counts those of a sheet in the image as it is now, whatever the file says.
    pub fn tile_count(&self) -> usize {
        self.sheet.as_ref().map_or(self.tiles.len(), |sheet| sheet.cut().len())
    }

    /// By their ids in the tileset.
    pub fn kinds(&self) -> &BTreeMap<u32, TileKind> {
        self.kinds.get_or_init(|| self.make_kinds())
    }

    fn make_kinds(&self) -> BTreeMap<u32, TileKind> {
        let mut kinds = BTreeMap::from_iter((0..).zip(self.sheet.iter().flat_map(Sheet::cut)));
        for (&id, tile) in &self.tiles {
            kinds.extend(tile.image.iter().map(|(image, part)| (id, TileKind::new(image, *part))));
        }
        for (&id, tile) in &self.tiles {
            // Tiled leaves a deleted tile in the animations that showed it.
            let frames = tile.frames.iter().filter(|(frame, _)| kinds.contains_key(frame));
            let frames = frames.copied().collect();
            let Some(kind) = kinds.get_mut(&id) else { continue };
            kind.frames = frames;
            kind.solids = self.solids(id, kind.part.size(), SolidFlags::default());
            kind.labels.clone_from(&tile.labels);
        }
        kinds.values_mut().for_each(|kind| kind.fit = self.fit);
        kinds
    }

    /// In the pixels of a tile's picture, which has this size. An `object` that shows it has the last word.
    pub fn solids(&self, id: u32, size: Vec2, object: SolidFlags) -> Vec<Solid> {
        let tile = self.tiles.get(&id);
        let whole = tile.map(|tile| tile.flags).unwrap_or_default();
        let is_solid = object.is_solid.or(whole.is_solid);
        let is_one_way =
            |shape: Option<bool>| object.is_one_way.or(shape).or(whole.is_one_way) == Some(true);

        // An isometric grid stands on the picture's bottom edge.
        let grid = self.isometric_grid;
        let top = grid.map_or(Vec2::ZERO, |grid| vec2(grid.x / 2.0, size.y - grid.y));
        let projection = grid.map_or(Mat2::IDENTITY, isometric_projection);
        let mut solids = Vec::new();
        for drawn in tile.iter().flat_map(|tile| &tile.shapes) {
            let own = SolidFlags::of(&drawn.properties);
            if own.is_solid.or(is_solid) != Some(false) {
                let position = top + projection * drawn.position;
                let placement =
                    Affine2::from_angle_translation(drawn.degrees.to_radians(), position);
                let is_one_way = is_one_way(own.is_one_way);
                let pieces = Outline::new(drawn, projection).pieces().into_iter();
                solids
                    .extend(pieces.map(|shape| Solid { shape, is_one_way }.transformed(placement)));
            }
        }
        if solids.is_empty() && (is_solid == Some(true) || whole.is_one_way == Some(true)) {
            let shape = Shape::rect(Rect::from_corners(Vec2::ZERO, size));
            solids.push(Solid { shape, is_one_way: is_one_way(None) });
        }
        solids
    }
}

impl Sheet {
    fn read(tileset: &Element, image: Image) -> Result<Self> {
        let tile_size = uvec2(tileset.number("tilewidth")?, tileset.number("tileheight")?);
        if tile_size.min_element() == 0 {
            let cause = format!("a tile cannot be {}×{} pixels", tile_size.x, tile_size.y);
            return Err(tileset.place.error(cause));
        }
        let (margin, spacing) = (tileset.number_or("margin", 0)?, tileset.number_or("spacing", 0)?);
        Ok(Self { image, tile_size, margin, spacing })
    }

    fn cut(&self) -> impl ExactSizeIterator<Item = TileKind> {
        TileKind::cut(&self.image, self.tile_size, self.margin, self.spacing)
    }
}

impl TileDef {
    /// `owner` is what messages call it.
    fn read(tile: &Element, owner: &str, loader: &mut Loader) -> Result<Self> {
        let with_part = |image: Image| {
            let pixels = |name, default| tile.number_or(name, default as i32).map(|n| n as f32);
            let size = vec2(pixels("width", image.width())?, pixels("height", image.height())?);
            Ok((image, Rect::new(pixels("x", 0)?, pixels("y", 0)?, size.x, size.y)))
        };
        let image = loader.image(tile)?.map(with_part).transpose()?;
        let frames = tile.children_named("animation").flat_map(|all| all.children_named("frame"));
        let frames = frames.map(|frame| Ok((frame.number("tileid")?, frame.number("duration")?)));
        let values = properties::read(tile, loader.path())?;
        let shapes =
            tile.children_named("objectgroup").flat_map(|all| all.children_named("object"));
        let shapes = shapes.map(|shape| ObjectDef::read(shape, &TilesetList::default(), loader));
        let class = tile.class().unwrap_or_default();
        Ok(Self {
            image,
            frames: frames.collect::<Result<_>>()?,
            shapes: shapes.collect::<Result<_>>()?,
            flags: SolidFlags::of(&values),
            labels: (!class.is_empty() || !values.is_empty())
                .then(|| Arc::new((class.into(), Properties::new(owner, values)))),
        })
    }
}
