//! Maps from the Tiled editor.
//!
//! The `loader` opens each file as elements, from XML or `json`. The `reader` makes a `map` of those,
//! with every place in pixels, to `spawn`.

mod attributes;
mod grid;
mod image_layer;
mod json;
mod loader;
mod map;
mod object;
mod object_def;
mod outline;
mod placing;
mod properties;
mod reader;
mod spawn;
mod tile_count;
mod tile_data;
mod tile_sprite;
mod tileset_def;
mod tileset_list;

#[cfg(any(feature = "design", feature = "__viewer"))]
pub(crate) use map::Content;
pub use map::TiledMap;
pub use object::MapObject;
pub use properties::Properties;
#[cfg(any(feature = "paths", feature = "__viewer"))]
pub(crate) use {map::MapData, spawn::MapRoot};

#[cfg(feature = "design")]
pub(crate) use {map::Layer, placing::Placing, tile_data::unpack as unpack_cells};

/// Registers the kinds of what a map spawns.
pub(crate) fn register(factory: crate::prefab::Factory) -> crate::prefab::Factory {
    factory
        .with_kind::<spawn::MapRoot>("MapRoot")
        .with_kind::<image_layer::ImageLayer>("ImageLayer")
        .with_kind::<tile_sprite::TileSprite>("TileSprite")
        .with_kind::<MapObject>("MapObject")
}
