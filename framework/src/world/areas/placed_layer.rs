//! A layer of tiles, and where it stands in its area.

use glam::Affine2;

use crate::world::tiled::MapData;
use crate::world::tiles::TileLayer;

pub(super) struct PlacedLayer {
    pub tiles: TileLayer,
    /// `None` while it has no collider.
    pub placement: Option<Affine2>,
}

impl PlacedLayer {
    /// Each with its id, as the map's file has them.
    pub fn all_of(map: &MapData) -> impl Iterator<Item = (u32, Self)> {
        map.layers.iter().filter_map(|layer| {
            let tiles = layer.tiles()?.clone();
            let placement =
                tiles.has_solids().then(|| Affine2::from_translation(layer.total_offset));
            Some((layer.id, Self { tiles, placement }))
        })
    }
}
