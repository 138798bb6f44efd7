//! Makes the entity of one object of a map.

use glam::Affine2;

use super::MapObject;
use crate::draw::Filter;
use crate::gameplay::Collider;
use crate::prefab::{Peers, Recipe};
use crate::scene::{Context, Entity, EntityId};

#[derive(Clone, Copy)]
pub(crate) struct Placing<'a> {
    pub object: &'a MapObject,
    pub layer: EntityId,
    pub filter: Filter,
    pub peers: Peers<'a>,
}

impl Placing<'_> {
    pub fn add(self, recipe: Recipe, cx: &mut Context) -> EntityId {
        let id = match &recipe {
            Recipe::Prefab(prefab) => {
                cx.spawn_among(prefab, self.layer, self.object.position(), self.peers)
            }
            Recipe::Plain(_) => {
                self.object.put_plain(self.filter, cx, |entity, cx| match self.peers.own {
                    Some(id) => {
                        cx.add_as(id, self.layer, entity);
                        id
                    }
                    None => cx.add_boxed(self.layer, entity),
                })
            }
        };
        self.finish(id, &recipe, cx);
        id
    }

    /// Makes the entity of an earlier version afresh. Unless this is a reset, it stands and faces as play has left it, where the
    /// file has not changed that.
    pub fn renew(
        self,
        id: EntityId,
        old: &MapObject,
        recipe: Recipe,
        is_reset: bool,
        cx: &mut Context,
    ) {
        let (was, new) = (&*old.0, &*self.object.0);
        let now = cx[id].as_transformable().map(|placed| placed.transform());
        cx.detach::<MapObject>(id);
        if !was.solids.is_empty() || !was.triggers.is_empty() {
            cx.detach::<Collider>(id);
        }
        if old.name() != self.object.name() {
            cx.set_name(id, "");
        }
        match &recipe {
            Recipe::Prefab(prefab) => prefab.take_over(id, new.position, is_reset, self.peers, cx),
            Recipe::Plain(_) => {
                self.object.put_plain(self.filter, cx, |entity, cx| {
                    cx.replace_entity(id, entity, &Default::default());
                    id
                });
            }
        }
        self.finish(id, &recipe, cx);
        let placed = cx.get_mut(id).and_then(Entity::as_transformable_mut);
        if let Some((placed, now)) = placed.zip(now).filter(|_| !is_reset) {
            if was.position == new.position {
                placed.set_position(now.position);
            }
            if was.rotation == new.rotation {
                placed.set_rotation(now.rotation);
            }
        }
    }

    fn finish(self, id: EntityId, recipe: &Recipe, cx: &mut Context) {
        let data = &*self.object.0;
        if let Recipe::Plain(Some(drone)) = recipe {
            drone.attach(id, self.peers, cx);
        }
        if !self.object.name().is_empty() {
            cx.set_name(id, self.object.name());
        }
        cx.attach(id, self.object.clone());

        let Some(entity) = cx.get_mut(id) else { return };
        if let Some(drawn) = entity.as_renderable_mut() {
            drawn.set_alpha(drawn.alpha() * data.opacity);
            drawn.set_visible(drawn.is_visible() && data.is_visible);
        }
        let Some(placed) = entity.as_transformable_mut() else { return };
        placed.rotate(data.rotation);
        let unscaled = Affine2::from_scale(placed.scale().recip());
        let solids = data.solids.iter().map(|solid| solid.transformed(unscaled).collider());
        let triggers = data.triggers.iter().map(|shape| Collider::new(shape.transformed(unscaled)));
        let parts = Vec::from_iter(solids.chain(triggers));
        if !parts.is_empty() && !cx.has_component::<Collider>(id) {
            cx.attach(id, Collider::of_list(parts).with_mask(0));
        }
    }
}
