//! Maps from the Tiled editor.
//!
//! Each file is read into elements, from XML or `json`, and `prepare`d for the `tiled` crate, which
//! works out defaults, templates and properties. Its result is `convert`ed into a `map`, to `spawn`.

mod convert;
mod documents;
mod image_layer;
mod json;
mod map;
mod object;
mod outline;
mod prepare;
mod properties;
mod spawn;
mod tile_count;
mod tile_data;
mod tile_sprite;
mod tilesets;

pub use map::TiledMap;
pub use object::MapObject;
pub use properties::Properties;
#[cfg(any(feature = "paths", feature = "__viewer"))]
pub(crate) use {
    map::{Content, MapData},
    spawn::MapRoot,
};
