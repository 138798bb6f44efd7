//! What the scene asks of every entity, compiled once for each entity type.
//!
//! Behind one virtual call, the accessors and behaviour methods of a known type inline into plain
//! field reads. Through `dyn` behaviours the same work would take a dozen calls.

use std::any::Any;

use glam::Vec4;

use super::{Activity, Caster, Entity, Hook};
use crate::draw::{BlendMode, Canvas};
use crate::geometry::{Rect, Transform};
use crate::scene::prefetch::prefetch_lines;
use crate::scene::view::ViewFlags;
use crate::scene::{Context, HitShape, RenderKey};

/// It cannot be named outside the crate, so nothing can replace the impl below.
pub trait Concrete {
    #[doc(hidden)]
    fn __type_name(&self) -> fn() -> &'static str;
    #[doc(hidden)]
    fn __as_entity(&self) -> Option<&dyn Entity>;
    #[doc(hidden)]
    fn __as_entity_mut(&mut self) -> Option<&mut dyn Entity>;
    /// The `Caster<Self>`.
    #[doc(hidden)]
    fn __caster(&self) -> &'static dyn Any;
    #[doc(hidden)]
    fn __run_frame(&mut self, cx: &mut Context) -> Activity;
    #[doc(hidden)]
    fn __report(&self, pose: &mut Pose);
    #[doc(hidden)]
    fn __prefetch_handlers(&self);
    #[doc(hidden)]
    fn __render(&self, canvas: &mut Canvas);
}

/// All that placing an entity needs to know of it.
pub struct Pose {
    pub transform: Transform,
    /// Tint and alpha together.
    pub color: Vec4,
    /// Covers both what it draws and where it can be touched, in local space.
    pub extent: Rect,
    pub blend_mode: BlendMode,
    pub render_key: Option<RenderKey>,
    /// Those of [`Pose::TRAITS`] that it has, its ancestors apart, and `VOLATILE`.
    pub traits: ViewFlags,
}

impl Pose {
    pub const BLANK: Self = Self {
        transform: Transform::IDENTITY,
        color: Vec4::ONE,
        extent: Rect::EMPTY,
        blend_mode: BlendMode::Normal,
        render_key: None,
        traits: ViewFlags::empty(),
    };

    pub const TRAITS: ViewFlags = ViewFlags::SHOWN
        .union(ViewFlags::DRAWS)
        .union(ViewFlags::IS_COMPOSITE)
        .union(ViewFlags::TOUCHABLE)
        .union(ViewFlags::HIT_THROUGH_SUBTREE)
        .union(ViewFlags::SORTS_CHILDREN_BY_Y);

    #[inline]
    pub fn blend_mode_under(&self, parent: BlendMode) -> BlendMode {
        if self.blend_mode == BlendMode::Normal { parent } else { self.blend_mode }
    }
}

impl<T: Entity> Concrete for T {
    fn __type_name(&self) -> fn() -> &'static str {
        std::any::type_name::<T>
    }

    fn __as_entity(&self) -> Option<&dyn Entity> {
        Some(self)
    }

    fn __as_entity_mut(&mut self) -> Option<&mut dyn Entity> {
        Some(self)
    }

    fn __caster(&self) -> &'static dyn Any {
        &const { Caster::<T> { get: <dyn Any>::downcast_ref, get_mut: <dyn Any>::downcast_mut } }
    }

    fn __run_frame(&mut self, cx: &mut Context) -> Activity {
        let activity = Hook::Update.run(self, cx);
        match self.as_animatable_mut() {
            Some(animatable) if !animatable.animations().is_empty() && cx.contains(cx.me()) => {
                let queued = cx.callbacks.queue.len();
                animatable.advance(&mut cx.tick());
                if cx.callbacks.queue.len() > queued {
                    cx.follow_handlers(queued);
                }
                if animatable.animations().is_empty() { activity } else { Activity::Awake }
            }
            _ => activity,
        }
    }

    fn __report(&self, pose: &mut Pose) {
        let renderable = self.as_renderable();
        let appearance = renderable.map(|look| look.appearance()).unwrap_or_default();
        let bounds = renderable.map_or(Rect::EMPTY, |look| look.bounds());
        let hit_shape = self.as_touchable().map(|touch| touch.hit_shape());
        let mut traits = ViewFlags::empty();
        traits.set(ViewFlags::SHOWN, appearance.visible);
        traits.set(ViewFlags::DRAWS, !bounds.is_empty());
        traits.set(ViewFlags::IS_COMPOSITE, appearance.compositing.is_some());
        traits.set(ViewFlags::TOUCHABLE, hit_shape.is_some());
        traits.set(ViewFlags::HIT_THROUGH_SUBTREE, hit_shape == Some(HitShape::Subtree));
        traits.set(ViewFlags::VOLATILE, renderable.is_some_and(|look| look.is_volatile()));
        traits.set(
            ViewFlags::SORTS_CHILDREN_BY_Y,
            renderable.is_some_and(|look| look.sorts_children_by_y()),
        );
        *pose = Pose {
            transform: self
                .as_transformable()
                .map_or(Transform::IDENTITY, |placed| placed.transform()),
            color: appearance.channels(),
            extent: hit_shape.as_ref().map_or(bounds, |shape| bounds.union(shape.extent(bounds))),
            blend_mode: appearance.blend_mode,
            render_key: renderable.and_then(|look| look.render_key()),
            traits,
        };
    }

    fn __prefetch_handlers(&self) {
        if let Some(animatable) = self.as_animatable() {
            animatable.animations().handlers().for_each(|handler| prefetch_lines(handler, 1));
        }
    }

    fn __render(&self, canvas: &mut Canvas) {
        if let Some(renderable) = self.as_renderable() {
            renderable.render(canvas);
        }
    }
}
