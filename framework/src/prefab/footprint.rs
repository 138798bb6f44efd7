//! What a prefab blocks, found without spawning it.

use std::any::TypeId;

use glam::{Affine2, Vec2};

use super::Prefab;
use super::recipe::Recipe;
use super::template::{Node, Spawning};
use crate::gameplay::{Collider, Moving, solid_outline};
use crate::geometry::{Shape, Transform};
use crate::inspect::{Role, with_assets};
use crate::scene::{Entity, EntityExt, Scene};
use crate::sprite::Sprite;

#[derive(Default)]
pub(crate) struct Footprint {
    /// Of its top entity.
    pub transform: Transform,
    /// In that one's space. What moves by itself is left out.
    pub solids: Vec<Shape>,
    /// Whether the solids that a map draws for it count too. They do not if it has its own, or moves.
    pub takes_solids: bool,
}

impl Prefab {
    /// From the colliders and bodies that its files list. No hook is run.
    pub(crate) fn footprint(&self) -> Footprint {
        let spawning = Spawning { factory: self.factory(), ids: Vec::new(), targets: Vec::new() };
        let (top, mut solids) = (&self.template().top, Vec::new());
        let entity = with_assets(self.factory().assets(), || {
            let entity = top.entity(&spawning, Vec2::ZERO);
            top.add_solids(&spawning, &*entity, Affine2::IDENTITY, &mut solids);
            entity
        });
        let has_collider = top.components().any(|part| part.type_id == TypeId::of::<Collider>());
        let takes_solids = !has_collider && !moves(&*entity);
        Footprint { transform: transform_of(&*entity), solids, takes_solids }
    }
}

impl Node {
    fn add_solids(
        &self,
        spawning: &Spawning,
        entity: &dyn Entity,
        placement: Affine2,
        solids: &mut Vec<Shape>,
    ) {
        if moves(entity) {
            return;
        }
        let own =
            self.components().filter_map(collider_of).flat_map(|collider| solid_parts(&collider));
        solids.extend(own.map(|shape| shape.transformed(placement)));
        for child in &self.children {
            let entity = child.entity(spawning, Vec2::ZERO);
            child.add_solids(
                spawning,
                &*entity,
                placement * transform_of(&*entity).matrix(),
                solids,
            );
        }
    }
}

/// The component itself if it is a collider, or its shapes if it is a body that stands in the way.
fn collider_of(part: &Recipe) -> Option<Collider> {
    let Role::Component { view, .. } = part.role else { return None };
    solid_outline(view(&*part.trial)?).or(part.trial.downcast_ref().cloned())
}

fn moves(entity: &dyn Entity) -> bool {
    entity.behavior::<dyn Moving>().is_some()
}

fn transform_of(entity: &dyn Entity) -> Transform {
    entity.as_transformable().map(|placed| placed.transform()).unwrap_or_default()
}

/// Only a scene can tell, since a collider can be made of parts.
fn solid_parts(collider: &Collider) -> Vec<Shape> {
    let mut scene = Scene::new();
    let owner = scene.add(Sprite::new());
    scene.attach(owner, collider.clone());
    let solids = scene.with_context(|cx| cx.solids_in(collider.shape().bounds()));
    solids.iter().map(|(_, solid)| solid.shape().clone()).collect()
}
