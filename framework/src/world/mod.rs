//! Places to play in: tile maps, Tiled's maps, paths, areas with people in them, cameras and lights.

#[cfg(feature = "paths")]
pub(crate) mod areas;
mod camera_view;
mod follow_camera;
mod lights;
#[cfg(feature = "paths")]
mod navigation;
mod pan_camera;
mod parallax;
#[cfg(feature = "paths")]
mod roster;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;
mod tiles;

#[cfg(feature = "paths")]
pub use areas::{
    AreaEntered, GoalUnreachable, Npc, NpcStatus, SavedWorld, World, WorldPlan, WorldTime,
};
pub use camera_view::CameraView;
pub use follow_camera::FollowCamera;
pub use lights::{AmbientLight, Light};
#[cfg(feature = "paths")]
pub use navigation::{Arrived, FlowField, NavArea, NavGrid, Navigate, NoRoute};
pub use pan_camera::PanCamera;
pub use parallax::Parallax;
#[cfg(feature = "tiled")]
pub use tiled::{MapObject, Properties, TiledMap};
pub use tiles::{Stagger, Tile, TileLayout, TileMap, Tileset};
