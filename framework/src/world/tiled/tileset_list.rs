//! The tilesets of a map or a template, whose tiles share one range of numbers.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec2;

use super::loader::Loader;
use super::tile_count;
use super::tileset_def::TilesetDef;
use crate::assets::xml::Element;
use crate::error::Result;
use crate::world::{Tile, Tileset};

/// Each with the number of its first tile, in order of that. Where two claim a number, the one that
/// starts later has it.
#[derive(Default)]
pub(super) struct TilesetList(Vec<(u32, Rc<TilesetDef>)>);

/// The tile that an object shows.
#[derive(Clone)]
pub(super) struct TileRef {
    pub tileset: Rc<TilesetDef>,
    pub id: u32,
    pub flips: [bool; 2],
}

impl TilesetList {
    pub fn read(parent: &Element, loader: &mut Loader) -> Result<Self> {
        let (mut list, mut count) = (Vec::new(), 0);
        for element in parent.children_named("tileset") {
            let first = element.number::<u32>("firstgid")?.saturating_sub(1);
            let tileset = loader.tileset(element)?;
            // A file's tiles count each time that it is listed, since they get new numbers.
            count += tileset.tile_count();
            tile_count::check(count, &element.place)?;
            list.push((first, tileset));
        }
        list.sort_by_key(|(first, _)| *first);
        Ok(Self(list))
    }

    pub fn find(&self, global_id: u32) -> Option<TileRef> {
        let number = Tile::from_bits(global_id)?.number();
        let after = self.0.partition_point(|(first, _)| *first <= number);
        let (first, tileset) = self.0[..after].last()?;
        let flips = [31, 30].map(|bit| global_id & (1 << bit) != 0);
        Some(TileRef { tileset: Rc::clone(tileset), id: number - first, flips })
    }

    /// `tile_size` is that of the map.
    pub fn merged(&self, tile_size: Vec2) -> Tileset {
        let mut merged = BTreeMap::new();
        for &(first, ref tileset) in &self.0 {
            merged.split_off(&first);
            for (id, kind) in tileset.kinds() {
                let mut kind = kind.clone();
                kind.frames.iter_mut().for_each(|(frame, _)| *frame = frame.saturating_add(first));
                if tileset.fills_cells {
                    kind.room = tile_size;
                }
                merged.insert(id.saturating_add(first), kind);
            }
        }
        Tileset::from_kinds(merged)
    }

    /// The name and first number of each. Tiled lets two have one name, so the later are numbered.
    pub fn starts(&self) -> Vec<(String, u32)> {
        let mut counts = BTreeMap::<&str, u32>::new();
        Vec::from_iter(self.0.iter().map(|(first, tileset)| {
            match *counts.entry(&tileset.name).and_modify(|count| *count += 1).or_insert(1) {
                1 => (tileset.name.clone(), *first),
                count => (format!("{}#{count}", tileset.name), *first),
            }
        }))
    }
}
