//! Places to play in: tile maps, Tiled's maps, areas with people in them, and a camera that follows.

#[cfg(feature = "paths")]
pub(crate) mod areas;
mod follow_camera;
mod parallax;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;
mod tiles;

#[cfg(feature = "paths")]
pub use areas::{
    AreaEntered, GoalUnreachable, Npc, NpcStatus, SavedWorld, World, WorldPlan, WorldTime,
};
pub use follow_camera::FollowCamera;
pub use parallax::Parallax;
#[cfg(feature = "tiled")]
pub use tiled::{MapObject, Properties, TiledMap};
pub use tiles::{Stagger, Tile, TileLayout, TileMap, Tileset};
