//! What a prefab blocks, found without spawning it.

use std::any::TypeId;

use glam::{Affine2, Vec2};

use super::Prefab;
use super::template::Template;
use crate::gameplay::{Collider, Moving};
use crate::geometry::{Shape, Transform};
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
        let template = self.template();
        let entity = template.entity(Vec2::ZERO);
        let mut solids = Vec::new();
        template.add_solids(&*entity, Affine2::IDENTITY, &mut solids);
        let has_collider =
            template.identities().any(|part| part.type_id == TypeId::of::<Collider>());
        let takes_solids = !has_collider && !moves(&*entity);
        Footprint { transform: transform_of(&*entity), solids, takes_solids }
    }
}

impl Template {
    fn add_solids(&self, entity: &dyn Entity, placement: Affine2, solids: &mut Vec<Shape>) {
        if moves(entity) {
            return;
        }
        let own =
            self.identities().filter_map(|part| part.collider.as_deref()).flat_map(solid_parts);
        solids.extend(own.map(|shape| shape.transformed(placement)));
        for child in &self.children {
            let entity = child.entity(Vec2::ZERO);
            child.add_solids(&*entity, placement * transform_of(&*entity).matrix(), solids);
        }
    }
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
