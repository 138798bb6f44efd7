//! Once the hooks have run: takes away what they have made and play had ended, and undoes what they have changed.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::conform::conform;
use super::place::transient_handlers;
use super::timers::restore_subscriptions;
use super::{Item, Plan};
use crate::document::SCREEN;
use crate::document::describe::transform_of;
use crate::document::slots::object_of;
use crate::inspect::{Document, History, Role};
use crate::scene::{EntityId, Listed, Made, Origin, Scene};

/// What the hooks made the first time.
struct Record<'a> {
    /// By the serial that each maker has now.
    makers: FxHashMap<u64, &'a History>,
    /// Each entity and component that was still there: whether it is a component, its maker and its ordinal.
    survivors: FxHashSet<(bool, u64, u32)>,
}

impl Record<'_> {
    /// `None` if its maker is not of the plan.
    fn has_ended(&self, origin: Origin, made: Made) -> Option<bool> {
        let maker = self.makers.get(&origin.maker()?)?;
        let key = (matches!(made, Made::Component), maker.serial, origin.ordinal());
        Some(origin.ordinal() < maker.made[made as usize] && !self.survivors.contains(&key))
    }
}

impl Plan {
    /// Runs once the scene is at rest. If `is_whole_scene`, nothing else has run since `begin`, so all else that has been
    /// added comes of the hooks.
    pub fn finish(&mut self, scene: &mut Scene, is_whole_scene: bool) {
        self.place_the_rest(scene);
        let strays = scene.end_restoring();
        self.abandon(scene);
        self.remove_extras(scene, strays, is_whole_scene);
        scene.flush();
        for item in self.items.iter().filter(|item| item.document.history.serial > 0) {
            if scene.is_live(item.id) {
                self.arrange_children(item, scene);
                let outcome =
                    item.conform_live(&self.factory, scene).and_then(|()| item.settle(scene));
                self.failures.extend(outcome.err());
            }
        }
    }

    fn record(&self, scene: &Scene) -> Record<'_> {
        let mut record = Record { makers: FxHashMap::default(), survivors: FxHashSet::default() };
        for item in
            self.items.iter().filter(|item| item.kind.is_some() && item.document.history.serial > 0)
        {
            record.makers.insert(item.id.serial(), &item.document.history);
            record.survivors.extend(
                item.document.history.origin.map(|(maker, ordinal)| (false, maker, ordinal)),
            );
            for (part, Document { history, .. }) in item.parts.iter().zip(&item.document.components)
            {
                record.makers.extend(part.find(scene, item.id).map(|serial| (serial, history)));
                record
                    .survivors
                    .extend(history.origin.map(|(maker, ordinal)| (true, maker, ordinal)));
            }
        }
        record
    }

    fn remove_extras(&self, scene: &mut Scene, mut strays: Vec<EntityId>, is_whole_scene: bool) {
        let is_transient = |live: &Listed| self.factory.leaves_out(live);
        let mut components = Vec::new();
        for item in self.items.iter().filter(|item| item.document.history.serial > 0) {
            let is_extra =
                |live: &Listed| !item.parts.iter().any(|part| part.is(live)) && !is_transient(live);
            components.extend(
                scene
                    .listed_components(item.id)
                    .filter(is_extra)
                    .map(|live| (item.id, live.serial, live.origin)),
            );
            if !item.old_handlers.is_empty() && scene.is_live(item.id) {
                // The hook has added its own again, which were the last that it had.
                let added = transient_handlers(item.id, scene, &self.factory)
                    .len()
                    .saturating_sub(item.old_handlers.len());
                let animations =
                    scene[item.id].as_animatable_mut().expect("it has handlers").animations_mut();
                item.old_handlers
                    .iter()
                    .rev()
                    .take(added)
                    .for_each(|number| _ = animations.take(*number));
            }
        }
        strays.retain(|id| scene.is_live(*id) && !is_transient(&object_of(scene, *id).0));
        if strays.is_empty() && components.is_empty() {
            return;
        }
        let record = self.record(scene);
        // A hook that looks at its fields can make what play made the first time.
        let is_plays = |item: &&Item| {
            scene.origin_of(item.id).maker().is_none() && item.document.prefab.is_none()
        };
        let twins = FxHashSet::from_iter(
            self.items.iter().filter(is_plays).map(|item| (item.parent, item.type_id())),
        );
        strays.retain(|&id| {
            let (origin, place) = (
                scene.origin_of(id),
                scene.parent(id).map(|parent| (parent, Some(scene[id].as_any().type_id()))),
            );
            let is_doubled = place.is_some_and(|place| twins.contains(&place));
            let verdict =
                record.has_ended(origin, Made::Entity).map(|has_ended| has_ended || is_doubled);
            verdict.unwrap_or(is_whole_scene && origin.maker().is_none())
        });
        components.retain(|(.., origin)| {
            record
                .has_ended(*origin, Made::Component)
                .unwrap_or(is_whole_scene && origin.maker().is_none())
        });
        strays.into_iter().for_each(|id| _ = scene.remove(id));
        components.into_iter().for_each(|(owner, serial, _)| scene.detach_serial(owner, serial));
    }

    fn arrange_children(&self, parent: &Item, scene: &mut Scene) {
        let stored = || parent.children.iter().map(|child| &self.items[*child]);
        if parent.children.is_empty()
            || scene.all_children(parent.id).eq(stored().map(|child| child.id))
        {
            return;
        }
        for child in
            stored().filter(|child| scene.parent(child.id) != Some(parent.id)).collect::<Vec<_>>()
        {
            let _ = scene.reparent(child.id, parent.id);
        }
        let own = FxHashSet::from_iter(stored().map(|child| child.id));
        let others =
            Vec::from_iter(scene.all_children(parent.id).filter(|child| !own.contains(child)));
        // What an update has added to `on_enter` goes where that has put it.
        let turn = |id: EntityId| {
            Some(scene.origin_of(id))
                .filter(|origin| origin.maker() == Some(SCREEN) && !origin.is_transient())
                .map(Origin::ordinal)
        };
        let (mut newcomers, others): (Vec<_>, Vec<_>) = others.into_iter().partition(|id| {
            turn(*id).is_some() && !self.factory.is_transient(object_of(scene, *id).0.type_id)
        });
        newcomers.sort_by_key(|id| turn(*id));
        let mut newcomers = newcomers.into_iter().peekable();
        let (remade, rest): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|id| scene.origin_of(*id).maker().is_some());
        let (mut order, mut passed) = (Vec::new(), 0);
        // Drones come last, and are not drawn, so their places tell nothing.
        for child in stored()
            .filter(|child| scene.parent(child.id) == Some(parent.id) && scene.is_live(child.id))
        {
            let before =
                (child.document.history.transients_before as usize).clamp(passed, remade.len());
            order.extend(&remade[std::mem::replace(&mut passed, before)..before]);
            order.extend(std::iter::from_fn(|| newcomers.next_if(|id| turn(*id) < turn(child.id))));
            order.push(child.id);
        }
        order.extend(newcomers);
        order.extend(remade[passed..].iter().chain(&rest));
        scene.order_children(parent.id, &order);
    }
}

impl Item {
    /// Sees to its components, its timers and how it is drawn between steps.
    fn settle(&self, scene: &mut Scene) -> Result<(), String> {
        let context = |cause| format!("{}: {cause}", self.document.label());
        let mut serials = SmallVec::<[u64; 8]>::new();
        for (part, document) in self.parts.iter().zip(&self.document.components) {
            let Role::Component { .. } = part.kind.role else { continue };
            let Some(serial) = part.find(scene, self.id) else { continue };
            serials.push(serial);
            if let Some(object) =
                scene.component_by_serial(self.id, serial).filter(|_| document.history.serial > 0)
            {
                conform(&part.kind, object, document).map_err(context)?;
                restore_subscriptions(&document.history, self.id, serial, scene)
                    .map_err(context)?;
            }
        }
        if serials.len() > 1 {
            scene.order_components(self.id, &serials);
        }
        let now =
            scene[self.id].as_transformable().map(|placed| placed.transform()).unwrap_or_default();
        let mut ends = self.document.history.last_step.iter().copied().map(transform_of);
        scene.set_last_step(self.id, ends.next().map(|from| [from, ends.next().unwrap_or(now)]));
        restore_subscriptions(&self.document.history, self.id, 0, scene).map_err(context)
    }
}
