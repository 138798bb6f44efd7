//! Turns a copy of one version of a prefab into one of another. Entities keep their ids, and those that the change
//! does not concern play on untouched.

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::Factory;
use super::template::{Node, Peers, Spawning, Template};
use crate::inspect::{get, with_assets};
use crate::pairing::Pairing;
use crate::scene::{Context, Entity, EntityId};

#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// If this is there, the top is made afresh as if it were spawned at this offset.
    pub top_at: Option<Vec2>,
    /// Whether to undo what play has done too.
    pub is_reset: bool,
}

/// What becomes of one entity of the new version.
#[derive(Clone, Copy)]
enum Fate<'a> {
    /// It takes the entity of this one of the old.
    Succeeds(&'a Node, EntityId),
    Added,
    /// Play has removed it.
    Gone,
}

pub(super) struct Renewal<'a> {
    wanted: Wanted,
    /// By their old numbers.
    old_entities: &'a [Option<EntityId>],
    /// By the new.
    fates: Vec<Fate<'a>>,
    dropped: Vec<EntityId>,
    /// Whether a name may now pick out another entity.
    has_new_cast: bool,
}

impl<'a> Renewal<'a> {
    /// Returns the copy's entities, by their new numbers.
    pub fn run(
        new: &Template,
        old: &'a Template,
        old_entities: &'a [Option<EntityId>],
        factory: &Factory,
        wanted: Wanted,
        peers: Peers,
        cx: &mut Context,
    ) -> Vec<EntityId> {
        let fates = vec![Fate::Added; new.entity_count];
        let mut renewal =
            Self { wanted, old_entities, fates, dropped: Vec::new(), has_new_cast: false };
        renewal.plan(&new.top, &old.top, cx);
        let ids = Vec::from_iter(renewal.fates.iter().map(|fate| match *fate {
            Fate::Succeeds(_, id) => id,
            Fate::Added => cx.reserve_id(),
            Fate::Gone => cx.dead_id(),
        }));
        renewal.has_new_cast = !renewal.dropped.is_empty()
            || renewal.fates.iter().any(|fate| matches!(fate, Fate::Added));
        renewal.dropped.iter().for_each(|entity| _ = cx.remove(*entity));
        let spawning = new.link(factory, ids, peers, cx);
        with_assets(factory.assets(), || renewal.carry_out(&new.top, &spawning, cx));
        spawning.ids
    }

    fn plan(&mut self, new: &Node, old: &'a Node, cx: &Context) {
        let Some(id) = self.old_entities[old.number].filter(|id| cx.contains(*id)) else {
            if !self.wanted.is_reset && new.whole_digest == old.whole_digest {
                self.fates[new.number..=new.last_number()].fill(Fate::Gone);
            }
            return;
        };
        self.fates[new.number] = Fate::Succeeds(old, id);
        let (ours, theirs) = (&new.children, &old.children);
        let likeness = |node: &Node| (node.kind.clone(), node.prefab.clone());
        let pairing = Pairing::new(ours.len(), theirs.len())
            .by(|place| ours[place].whole_digest, |place| theirs[place].whole_digest)
            .by(|place| ours[place].digest, |place| theirs[place].digest)
            .by(
                |place| (ours[place].name(), likeness(&ours[place])),
                |place| (theirs[place].name(), likeness(&theirs[place])),
            )
            .by(|place| likeness(&ours[place]), |place| likeness(&theirs[place]));
        for (child, partner) in ours.iter().zip(pairing.partners) {
            partner.into_iter().for_each(|partner| self.plan(child, &theirs[partner], cx));
        }
        let dropped = theirs.iter().zip(pairing.is_taken).filter(|(_, is_taken)| !is_taken);
        self.dropped.extend(dropped.filter_map(|(child, _)| self.old_entities[child.number]));
    }

    fn carry_out(&self, new: &Node, spawning: &Spawning, cx: &mut Context) {
        let Fate::Succeeds(old, id) = self.fates[new.number] else { return };
        if !cx.contains(id) {
            return spawning.ids[new.number..=new.last_number()].iter().for_each(|id| {
                if cx.is_reserved(*id) {
                    cx.release_id(*id);
                }
            });
        }
        let place = self.wanted.top_at.filter(|_| new.number == 0);
        if self.wanted.is_reset
            || place.is_some()
            || new.digest != old.digest
            || (new.has_links && self.has_new_cast)
        {
            let place = place.or((self.wanted.is_reset && new.number > 0).then_some(Vec2::ZERO));
            let entity = match place {
                Some(offset) => new.entity(spawning, offset),
                None => new.entity_in_place_of(old, &cx[id], spawning),
            };
            new.replace(old, id, entity, spawning, cx);
        }
        let mut children = Vec::new();
        for child in &new.children {
            let own = spawning.ids[child.number];
            match self.fates[child.number] {
                Fate::Added => child.spawn(spawning, cx, id, Vec2::ZERO, &mut Default::default()),
                _ if self.wanted.is_reset && cx.parent(own) != Some(id) => _ = cx.reparent(own, id),
                _ => {}
            }
            self.carry_out(child, spawning, cx);
            children.extend((cx.contains(own) && cx.parent(own) == Some(id)).then_some(own));
        }
        let listed = FxHashSet::from_iter(children.iter().copied());
        if !cx.children(id).filter(|child| listed.contains(child)).eq(children.iter().copied()) {
            cx.order_children(id, &children);
        }
    }
}

impl Node {
    /// That of its last descendant, or else its own.
    fn last_number(&self) -> usize {
        self.children.last().map_or(self.number, Self::last_number)
    }

    /// It stands and faces as `current` does, unless the file has changed that.
    fn entity_in_place_of(
        &self,
        old: &Self,
        current: &dyn Entity,
        spawning: &Spawning,
    ) -> Box<dyn Entity> {
        let unlinked = Spawning { factory: spawning.factory, ids: Vec::new(), targets: Vec::new() };
        let before = old.entity(&unlinked, Vec2::ZERO);
        let transform = |entity: &dyn Entity| {
            entity.as_transformable().map(|placed| placed.transform()).unwrap_or_default()
        };
        let (now, start) = (transform(current), transform(&*before));
        // Whoever spawned the top has moved and turned it too.
        let is_kept =
            |field| self.number == 0 || get(&self.common, field) == get(&old.common, field);
        let moved = if is_kept("position") { now.position - start.position } else { Vec2::ZERO };
        let mut entity = self.entity(spawning, moved);
        if let Some(placed) = entity.as_transformable_mut().filter(|_| is_kept("rotation")) {
            placed.set_rotation(now.rotation + (placed.rotation() - start.rotation));
        }
        // As when a map has hidden it.
        let visibility = |entity: &dyn Entity| {
            entity.as_renderable().map(|drawn| (drawn.alpha(), drawn.is_visible()))
        };
        if visibility(&*before) == visibility(&*entity)
            && let Some((alpha, is_visible)) = visibility(current)
            && let Some(drawn) = entity.as_renderable_mut()
        {
            drawn.set_alpha(alpha);
            drawn.set_visible(is_visible);
        }
        entity
    }

    fn replace(
        &self,
        old: &Self,
        id: EntityId,
        entity: Box<dyn Entity>,
        spawning: &Spawning,
        cx: &mut Context,
    ) {
        let was_listed = |type_id, variant: &str| {
            old.components()
                .any(|part| part.type_id == type_id && part.role.variant(&*part.trial) == variant)
        };
        let listed = cx.listed_components(id).filter(|part| was_listed(part.type_id, part.variant));
        for serial in Vec::from_iter(listed.map(|part| part.serial)) {
            cx.detach_serial(id, serial);
        }
        let children = self.children.iter().map(|child| spawning.ids[child.number]);
        cx.replace_entity(id, entity, &children.collect());
        if self.name() != old.name() {
            cx.set_name(id, self.name());
        }
        if get(&old.common, "z").is_some() {
            cx.set_z(id, 0);
        }
        if get(&old.common, "behind_parent").is_some() {
            cx.set_behind_parent(id, false);
        }
        cx.set_prefab(id, self.prefab.as_ref());
        self.add_parts(spawning, id, cx);
    }
}
