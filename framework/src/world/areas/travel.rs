//! Unloading one area and loading another.

use std::rc::Rc;

use super::World;
use super::loaded_area::{AreaRoot, LoadedArea};
use super::memory::Memory;
use super::route::Location;
use crate::error::Result;
use crate::scene::{Context, EntityId};
use crate::sprite::Group;
use crate::world::tiled::MapRoot;
use crate::world::{FollowCamera, TiledMap};

/// The event that is broadcast once the player has entered an area, and its entities have been attached.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AreaEntered {
    /// The area's name.
    pub name: String,
    /// Its map.
    pub map: TiledMap,
}

/// # Areas
impl Context<'_> {
    /// Unloads the scene's area, if it has one, and loads that of `place`, such as `"inn/entrance"`. It
    /// needs the feature `paths`.
    ///
    /// `player` is moved there, among the area's actors, and from then on goes through the doors that it
    /// steps into. Any earlier player goes with the old area. The map's background colour becomes the
    /// scene's, and its bounds those of any [`FollowCamera`]. Then [`AreaEntered`] is broadcast.
    ///
    /// # Errors
    /// If there is no such place, or its map cannot be [spawned](Self::spawn_map). Nothing changes then.
    ///
    /// # Panics
    /// If no [`World`] is shared.
    #[track_caller]
    pub fn enter_area(&mut self, place: &str, player: impl Into<EntityId>) -> Result<()> {
        LoadedArea::follow_file(self);
        let world = self.shared::<World>();
        let location = world.plan.find(place).map_err(|cause| world.invalid(cause))?;
        travel(self, location, player.into())
    }
}

pub(super) fn travel(cx: &mut Context, location: Location, player: EntityId) -> Result<()> {
    LoadedArea::note_changes(cx);
    enter(cx, location, player, |_| {})
}

/// `change` is made to the world between leaving and arriving, once nothing can fail.
pub(super) fn enter(
    cx: &mut Context,
    location: Location,
    player: EntityId,
    change: impl FnOnce(&mut World),
) -> Result<()> {
    let world = cx.shared::<World>();
    let area = &world.plan.areas[location.area];
    let (name, file) = (area.name.clone(), world.plan.assets.load::<TiledMap>(&area.map)?);
    let checked = MapRoot::check(file.clone(), Some(&world.factory))?;

    // The old area goes first, so that its hooks remember before the new one's recall.
    let root = cx.root();
    let _ = cx.reparent(player, root);
    LoadedArea::end(cx).into_iter().for_each(|old| _ = cx.remove(old));
    let world = cx.shared_mut::<World>();
    change(world);
    let memory: Memory = world.memories.get(&name).cloned().unwrap_or_default();
    let top = AreaRoot { name: name.clone(), playthrough: Some(Rc::clone(&world.playthrough)) };

    let root = cx.add(Group::new()).id();
    let map = checked.spawn(cx, root, &memory.removed);
    memory.restore_tiles(map, cx);
    cx.attach(root, top);
    // Beneath whatever else the game has in its world, however often areas change.
    cx.set_z(root, -1);
    LoadedArea::begin(cx, location, root, map, player);

    file.background().into_iter().for_each(|color| cx.set_background(color));
    if let Some(camera) = cx.service_mut::<FollowCamera>() {
        camera.bounds = file.bounds();
        camera.jump();
    }
    cx.broadcast(AreaEntered { name, map: file });
    Ok(())
}
