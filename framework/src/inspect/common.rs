//! The fields that every entity has, whatever its kind.

use glam::Vec2;

use super::{Inspect, KindBuilder, fields, is_same};
use crate::color::Color;
use crate::draw::{BlendMode, Effect};
use crate::geometry::{Rect, Transform};
use crate::scene::Behavior::{Renderable, Transformable};
use crate::scene::{Appearance, Entity, EntityId, Scene};

/// A copy of them, since they are reached through behaviours and the scene.
pub(crate) struct Common {
    name: String,
    z: i32,
    is_behind_parent: bool,
    is_paused: bool,
    is_touch_enabled: bool,
    time_scale: f32,
    pub transform: Transform,
    appearance: Appearance,
}

impl Common {
    /// Of an entity that is in no scene.
    pub fn of(entity: &dyn Entity) -> Self {
        Self {
            name: String::new(),
            z: 0,
            is_behind_parent: false,
            is_paused: false,
            is_touch_enabled: true,
            time_scale: 1.0,
            transform: entity.as_transformable().map(|own| own.transform()).unwrap_or_default(),
            appearance: entity.as_renderable().map(|own| own.appearance()).unwrap_or_default(),
        }
    }

    pub fn in_scene(scene: &Scene, id: EntityId) -> Self {
        Self::of_node(&scene[id], scene, id)
    }

    /// Of an entity that may be lent out.
    pub fn of_node(entity: &dyn Entity, scene: &Scene, id: EntityId) -> Self {
        let (is_paused, is_touch_enabled) = scene.own_flags(id);
        Self {
            name: scene.name(id).unwrap_or_default().into(),
            z: scene.z(id).unwrap_or(0),
            is_behind_parent: scene.is_behind_parent(id),
            is_paused,
            is_touch_enabled,
            time_scale: scene.own_time_scale(id),
            ..Self::of(entity)
        }
    }

    pub fn write_entity(&self, entity: &mut dyn Entity) {
        if let Some(placed) = entity.as_transformable_mut() {
            placed.set_transform(self.transform);
        }
        if let Some(drawn) = entity.as_renderable_mut() {
            drawn.set_appearance(self.appearance.clone());
        }
    }

    /// Writes what the scene keeps for the entity.
    pub fn write_node(&self, scene: &mut Scene, id: EntityId) {
        if !is_same(scene.name(id).unwrap_or_default(), &self.name) {
            scene.set_name(id, &self.name);
        }
        scene.set_z(id, self.z);
        scene.set_behind_parent(id, self.is_behind_parent);
        if scene.own_flags(id) != (self.is_paused, self.is_touch_enabled) {
            scene.set_paused(id, self.is_paused);
            scene.set_touch_enabled(id, self.is_touch_enabled);
        }
        if scene.own_time_scale(id) != self.time_scale {
            scene.set_time_scale(id, self.time_scale);
        }
    }
}

impl Inspect for Common {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::<Self>::existing(), |all| {
            /// What saves and files know it by.
            param name: String = String::new() => all.name;
            /// Where it stands in its parent.
            param[needs(Transformable)] position: Vec2 = Vec2::ZERO => all.transform.position;
            /// In radians, clockwise.
            param[needs(Transformable)] rotation: f32 = 0.0 => all.transform.rotation;
            /// The stretch along each of its axes.
            param[needs(Transformable)] scale: Vec2 = Vec2::ONE => all.transform.scale;
            /// Its place among its siblings. A larger one is drawn later.
            param z: i32 = 0 => all.z;
            /// Whether it is drawn before its parent.
            param behind_parent: bool = false => all.is_behind_parent;
            /// Its opacity.
            param[usually(0.0..=1.0).needs(Renderable)] alpha: f32 = 1.0 => all.appearance.alpha;
            /// The colour that its drawing is multiplied by.
            param[needs(Renderable)] tint: Color = Color::WHITE => all.appearance.tint;
            /// Whether it is shown.
            param[needs(Renderable)] visible: bool = true => all.appearance.visible;
            /// How it is combined with what lies beneath.
            param[needs(Renderable)] blend_mode: BlendMode = BlendMode::Normal => all.appearance.blend_mode;
            /// The rectangle outside which it and its children are not drawn.
            param[needs(Renderable)] clip: Option<Rect> => all.appearance.clip(), all.appearance.set_clip(clip);
            /// What is done to its picture, with its children.
            param[needs(Renderable)] effects: Vec<Effect> = Vec::new()
                => all.appearance.effects().into(), all.appearance.set_effects(&effects);
            /// Whether it is itself paused.
            state paused: bool = false => all.is_paused;
            /// Whether touches reach it.
            state touch_enabled: bool = true => all.is_touch_enabled;
            /// How fast its time passes, against its parent's.
            state time_scale: f32 = 1.0 => all.time_scale;
        })
    }
}
