//! Puts a plan's objects in the scene, and has their hooks run in the order that they first did.

use super::conform::{Age, conform};
use super::{Item, Part, Plan, Status};
use crate::document::SCREEN;
use crate::document::slots::own_object;
use crate::inspect::{Common, Document, Role, is_same};
use crate::scene::{EntityId, Listed, Made, Maker, Origin, Scene};

/// A serial, and the item and part that had it.
type Start = (u64, usize, Option<usize>);

impl Part {
    pub(super) fn is(&self, live: &Listed) -> bool {
        live.type_id == self.kind.type_id
            && self.variant.as_deref().is_none_or(|variant| is_same(variant, live.variant))
    }

    /// The serial of the component that it is.
    pub(super) fn find(&self, scene: &Scene, owner: EntityId) -> Option<u64> {
        scene.listed_components(owner).find(|live| self.is(live)).map(|live| live.serial)
    }
}

impl Plan {
    /// Halts the entities that stay, and takes from them the components that will not.
    pub fn halt_kept(&mut self, scene: &mut Scene) {
        let factory = &self.factory;
        for item in self.items.iter_mut().rev().filter(|item| item.status == Status::Kept) {
            scene.halt(item.id);
            let mut gone = Vec::new();
            for live in scene.listed_components(item.id) {
                let is_screens = live.origin.maker() == Some(SCREEN);
                let mut parts = item.parts.iter_mut().zip(&item.document.components);
                let part = parts.find(|(part, stored)| {
                    part.is(&live)
                        && stored.history.origin.is_some_and(|(maker, _)| maker == SCREEN)
                });
                if factory.leaves_out(&live) {
                    gone.extend(
                        (live.origin.maker().is_some() && !is_screens).then_some(live.serial),
                    );
                } else if let Some((part, _)) = part.filter(|_| is_screens) {
                    part.status = Status::Kept;
                } else {
                    gone.push(live.serial);
                }
            }
            gone.into_iter().for_each(|serial| scene.detach_serial(item.id, serial));
            item.old_handlers = transient_handlers(item.id, scene, factory);
        }
    }

    /// Adds all that waits for no hook. The hooks are queued.
    pub fn begin(&mut self, scene: &mut Scene) {
        for item in self.items.iter().filter(|item| item.status == Status::Expected) {
            let Some(((maker, ordinal), type_id)) =
                item.document.history.origin.zip(item.type_id())
            else {
                continue;
            };
            let (index, part) = self.makers[&maker];
            let owner = &self.items[index];
            let history = part
                .map_or(&owner.document.history, |part| &owner.document.components[part].history);
            let part = part
                .map(|part| &owner.parts[part])
                .map(|part| (part.kind.type_id, part.variant.clone().unwrap_or_default()));
            let claims = scene.claims_of(Maker(owner.id, part));
            let place = claims.ordinals.partition_point(|earlier| *earlier < ordinal);
            claims.count = history.made[Made::Entity as usize];
            claims.ordinals.insert(place, ordinal);
            claims.open.insert(place, (ordinal, type_id, item.id));
        }
        self.place_round(scene, false);
    }

    /// Runs the hooks, and adds what they have made room for. What no hook has made again is made from its data.
    pub(super) fn place_the_rest(&mut self, scene: &mut Scene) {
        loop {
            scene.flush();
            self.follow_names(scene);
            let is_done = |item: &Item| {
                item.status == Status::Placed
                    && item.parts.iter().all(|part| part.status == Status::Placed)
            };
            if self.items.iter().all(is_done)
                || !(self.place_round(scene, false) || self.place_round(scene, true))
            {
                break;
            }
        }
        for item in &self.items {
            let lost = item
                .parts
                .iter()
                .zip(&item.document.components)
                .find(|(part, _)| part.status != Status::Placed);
            let lost = if item.status == Status::Placed {
                lost.map(|(_, part)| part)
            } else {
                Some(&item.document)
            };
            self.failures.extend(
                lost.map(|lost| {
                    format!("{} is lost, since no hook has made it again", lost.label())
                }),
            );
        }
    }

    /// Returns whether it has placed anything.
    fn place_round(&mut self, scene: &mut Scene, gives_up_waiting: bool) -> bool {
        let (mut starts, mut has_placed) = (Vec::<Start>::new(), false);
        // Only a maker whose hook has run can be given up on.
        let has_run = Vec::from_iter(
            self.items.iter().map(|item| gives_up_waiting && item.status == Status::Placed),
        );
        for index in 0..self.items.len() {
            let is_due = |status, document: &Document| {
                let maker = document.history.origin.and_then(|(maker, _)| self.makers.get(&maker));
                status != Status::Expected || maker.is_some_and(|(maker, _)| has_run[*maker])
            };
            let item = &self.items[index];
            let is_entity_due = is_due(item.status, &item.document);
            let due_parts = item
                .parts
                .iter()
                .zip(&item.document.components)
                .map(|(part, stored)| is_due(part.status, stored));
            let due_parts = smallvec::SmallVec::<[bool; 16]>::from_iter(due_parts);
            let origin = self.origin_for(&item.document);
            let item = &mut self.items[index];
            if item.status == Status::Kept {
                let _ = scene.reparent(item.id, item.parent);
                let outcome = item.conform_live(&self.factory, scene);
                self.failures.extend(outcome.err());
                starts.push((item.document.history.serial, index, None));
            } else if item.status != Status::Placed && !scene.is_live(item.id) {
                let has_room =
                    is_entity_due && scene.is_reserved(item.id) && scene.is_live(item.parent);
                let Some((entity, common)) = item.object.take_if(|_| has_room) else { continue };
                scene.put(item.id, item.parent, entity, origin);
                item.write_node(&common, scene);
                starts.push((item.document.history.serial, index, None));
            }
            has_placed |= std::mem::replace(&mut item.status, Status::Placed) != Status::Placed;
            for (place, part) in
                item.parts.iter_mut().enumerate().filter(|(_, part)| part.status != Status::Placed)
            {
                if part.status != Status::Kept && part.find(scene, item.id).is_some() {
                    (part.status, has_placed) = (Status::Placed, true);
                } else if part.status == Status::Kept || (due_parts[place] && part.object.is_some())
                {
                    starts.push((
                        item.document.components[place].history.serial,
                        index,
                        Some(place),
                    ));
                }
            }
        }
        starts.sort_by_key(|(serial, ..)| serial.wrapping_sub(1));
        starts.iter().for_each(|&(_, index, part)| self.start(index, part, scene));
        has_placed || !starts.is_empty()
    }

    /// What `on_enter` made stays its own, so that the next snapshot fits a scene that it has just filled.
    fn origin_for(&self, document: &Document) -> Origin {
        match document.history.origin {
            Some((SCREEN, ordinal)) if self.is_same_screen => Origin::new(SCREEN, ordinal),
            _ => Origin::default(),
        }
    }

    fn start(&mut self, index: usize, place: Option<usize>, scene: &mut Scene) {
        let id = self.items[index].id;
        let Some(place) = place else {
            scene.queue_attach(id);
            let is_transient = |live: &Listed| self.factory.leaves_out(live);
            for serial in Vec::from_iter(
                scene.listed_components(id).filter(is_transient).map(|live| live.serial),
            ) {
                scene.restart_component(id, serial);
            }
            return;
        };
        let origin = self.origin_for(&self.items[index].document.components[place]);
        let Item { parts, document, .. } = &mut self.items[index];
        let part = &mut parts[place];
        if std::mem::replace(&mut part.status, Status::Placed) == Status::Kept {
            let Some(serial) = part.find(scene, id) else { return };
            let object = scene.component_by_serial(id, serial).expect("it was just found");
            self.failures.extend(conform(&part.kind, object, &document.components[place]).err());
            scene.restart_component(id, serial);
        } else if let (Some(object), Role::Component { attach, .. }) =
            (part.object.take(), part.kind.role)
        {
            attach(object, id, scene);
            if let Some(serial) =
                (origin != Origin::default()).then(|| part.find(scene, id)).flatten()
            {
                scene.set_component_origin(id, serial, origin);
            }
        }
    }
}

impl Item {
    fn is_drone(&self) -> bool {
        self.kind.as_ref().is_some_and(|kind| !kind.is_entity())
    }

    fn write_node(&self, common: &Common, scene: &mut Scene) {
        common.write_node(scene, self.id);
        scene.set_prefab(self.id, self.document.prefab.as_ref());
        let [is_internal, is_parents] = self.document.history.internal;
        scene.set_internal_flags(self.id, [is_internal || self.is_drone(), is_parents]);
    }

    /// Sees to all of an entity in the scene but its components.
    pub(super) fn conform_live(
        &self,
        factory: &crate::prefab::Factory,
        scene: &mut Scene,
    ) -> Result<(), String> {
        let mut common = Common::in_scene(scene, self.id);
        let entity = &mut scene[self.id];
        let own = self
            .kind
            .as_ref()
            .map(|kind| conform(kind, own_object(entity, self.is_drone()), &self.document));
        let outcome = own.unwrap_or(Ok(false)).and_then(|has_changed| {
            self.conform_outside(factory, entity, &mut common, Age::Live).map(|()| has_changed)
        });
        self.write_node(&common, scene);
        if outcome != Ok(false) {
            scene.redraw(self.id);
        }
        outcome.map(drop).map_err(|cause| format!("{}: {cause}", self.document.label()))
    }
}

pub(super) fn transient_handlers(
    id: EntityId,
    scene: &Scene,
    factory: &crate::prefab::Factory,
) -> Vec<u64> {
    let all =
        scene[id].as_animatable().into_iter().flat_map(|holder| holder.animations().numbered());
    all.filter(|(_, handler)| factory.is_transient(handler.as_any().type_id()))
        .map(|(number, _)| number)
        .collect()
}
