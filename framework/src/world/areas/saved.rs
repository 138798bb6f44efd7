//! A world as it is stored. Everything is named and not numbered, so that a save outlasts edits to the plan.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::World;
use super::loaded_area::LoadedArea;
use super::memory::Memory;
use super::population::Population;
use super::route::Location;
use super::travel;
use crate::error::Result;
use crate::inspect::{Inspect, KindBuilder, fields};
use crate::scene::{Context, EntityId};

const VERSION: u32 = 1;
/// Some two million years, short of where minutes lose their fractions.
const MAX_MINUTES: f64 = 1e12;

/// All that has changed in a [`World`]: its time, the player's place, its NPCs, and what each area
/// remembers. Keep it in [`Saves`](crate::Saves), alone or as a field of the game's own.
///
/// It refers to areas, tilesets and NPCs by their names, and to layers and objects by their ids in Tiled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedWorld {
    version: u32,
    minutes: f64,
    player: SavedLocation,
    npcs: SavedPeople,
    areas: BTreeMap<String, Memory>,
}

impl crate::storage::Save for SavedWorld {}

/// An area, and x and y.
pub(super) type SavedLocation = (String, f32, f32);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedPeople {
    places: BTreeMap<String, SavedLocation>,
    gone: Vec<String>,
}

impl World {
    fn saved(&self) -> Option<SavedWorld> {
        Some(SavedWorld {
            version: VERSION,
            minutes: self.now,
            player: self.player.clone()?,
            npcs: self.saved_people(),
            areas: self.memories.clone(),
        })
    }

    /// Returns the player's place.
    fn check(&self, saved: &SavedWorld) -> Result<Location, String> {
        let location = match saved.version {
            VERSION if (0.0..MAX_MINUTES).contains(&saved.minutes) => self.location(&saved.player),
            VERSION => Err(format!("the time cannot be {} minutes", saved.minutes)),
            other => Err(format!("it is of version {other}, and only {VERSION} can be read")),
        };
        location.map_err(|cause| format!("the saved world does not fit: {cause}"))
    }

    fn take_up(&mut self, saved: &SavedWorld) {
        (self.now, self.memories) = (saved.minutes.abs(), saved.areas.clone());
        self.terrain.recall_all(&self.memories);
        self.repopulate(&saved.npcs);
    }

    pub(super) fn note_player(&mut self, Location { area, position }: Location) {
        self.player = Some((self.plan.areas[area].name.clone(), position.x, position.y));
    }

    pub(super) fn saved_people(&self) -> SavedPeople {
        let places = self
            .npcs()
            .map(|npc| (npc.name.into(), (npc.area.into(), npc.position.x, npc.position.y)));
        let gone = self.plan.people_by_name.keys().filter(|name| self.npc(name).is_none());
        SavedPeople { places: places.collect(), gone: gone.cloned().collect() }
    }

    /// One that is new, or whose place can no longer be walked from, is where its schedule has it.
    pub(super) fn repopulate(&mut self, saved: &SavedPeople) {
        let gone = std::collections::BTreeSet::from_iter(&saved.gone);
        self.population = Population::new(&self.plan, self.now, |npc| {
            let name = &self.plan.people[npc].name;
            let location = saved.places.get(name).and_then(|location| self.location(location).ok());
            let can_be_left = |location: &Location| self.terrain.region_at(*location).is_some();
            (!gone.contains(name)).then(|| location.filter(can_be_left))
        });
    }

    fn location(&self, (area, x, y): &SavedLocation) -> Result<Location, String> {
        let position = Vec2::new(*x, *y);
        if !position.is_finite() {
            return Err("a position is not a number".into());
        }
        Ok(Location { area: self.plan.area_named(area)?, position })
    }
}

/// # Saving a world
/// These need the feature `paths`, and panic if no [`World`] is shared.
impl Context<'_> {
    /// The shared world as it is now, or `None` if no area has been entered yet. It works from a
    /// dialog or any other screen.
    #[track_caller]
    pub fn save_world(&mut self) -> Option<SavedWorld> {
        LoadedArea::note_changes(self);
        self.shared::<World>().saved()
    }

    /// Puts the shared world back as it was saved, and [enters](Self::enter_area) the area where the
    /// player was.
    ///
    /// # Errors
    /// If the save is damaged or from a later version of Footlight, or its area cannot be entered.
    /// Nothing changes then.
    #[track_caller]
    pub fn restore_world(&mut self, saved: &SavedWorld, player: impl Into<EntityId>) -> Result<()> {
        LoadedArea::follow_file(self);
        let world = self.shared::<World>();
        let location = world.check(saved).map_err(|cause| world.invalid(cause))?;
        travel::enter(self, location, player.into(), |world| {
            world.playthrough = Rc::new(());
            world.take_up(saved);
        })
    }
}

impl Inspect for World {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::<Self>::existing(), |world| {
            /// Its time, its people and what its areas remember.
            state saved: Option<SavedWorld> => world.saved(), saved.map_or(Ok(()), |saved| {
                let location = world.check(&saved)?;
                world.take_up(&saved);
                world.note_player(location);
                Ok(())
            });
            /// The area that is loaded.
            state area: Option<String> => world.area().map(Into::into), {
                let area = area.map(|name| world.plan.area_named(&name)).transpose();
                area.map(|area| world.population.watch(area))
            };
        })
    }
}
