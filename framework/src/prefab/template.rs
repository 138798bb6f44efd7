//! A description that has been checked, and so can be spawned without fail.

use glam::Vec2;
use serde::Deserialize;

use super::built_in::maybe;
use super::description::Description;
use super::factory::{Identity, MakeEntity, Part};
use super::record::Record;
use super::values::Positive;
use super::{Factory, params};
use crate::animation::{ImageAnimation, Trend};
use crate::color::Color;
use crate::error::Result;
use crate::gameplay::Moving;
use crate::scene::{AnimatableExt, Behavior, Context, Entity, EntityExt, EntityId};
use crate::sprite::ImageSprite;

/// Those that every entity has.
pub(super) const COMMON_FIELDS: &[&str] = &[
    "name",
    "position",
    "rotation",
    "scale",
    "z",
    "alpha",
    "tint",
    "visible",
    "blend_mode",
    "animation",
    "extends",
    "components",
    "children",
    "without",
];

pub(super) struct Template {
    pub kind: String,
    make: MakeEntity,
    common: Common,
    parts: Vec<Part>,
    pub children: Vec<Template>,
}

#[derive(Deserialize)]
struct Common {
    name: Option<String>,
    position: Option<Vec2>,
    rotation: Option<f32>,
    scale: Option<Vec2>,
    z: Option<i32>,
    alpha: Option<f32>,
    tint: Option<Color>,
    visible: Option<bool>,
    blend_mode: Option<crate::draw::BlendMode>,
    animation: Option<Animation>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Animation {
    name: Option<String>,
    #[serde(default)]
    frames: Vec<usize>,
    frame_delay: Option<Positive>,
    trend: Option<Trend>,
    #[serde(default)]
    start_frame: usize,
}

impl Template {
    pub fn new(description: &Description, factory: &Factory) -> Result<Self> {
        let mut common = description.record.clone();
        common.fields.retain(|(name, _)| COMMON_FIELDS.contains(&name.as_str()));

        let mut template = Self {
            kind: common.kind.clone(),
            make: factory.entity(&description.record)?,
            common: params::read(&common, &[])?,
            parts: Vec::new(),
            children: Vec::new(),
        };
        let trial = (template.make)();
        template.common.check(&*trial, &common)?;
        for record in &description.components {
            let part = factory.part(record)?;
            template
                .check_part(&part, &*trial)
                .map_err(|cause| record.span.error(format!("`{}` {cause}", record.kind)))?;
            template.parts.push(part);
        }
        for child in &description.children {
            template.children.push(Self::new(child, factory)?);
        }
        Ok(template)
    }

    fn check_part(&self, part: &Part, trial: &dyn Entity) -> Result<(), String> {
        let is_there = |new: &Identity| {
            self.identities().any(|old| (old.type_id, &old.variant) == (new.type_id, &new.variant))
        };
        match part {
            Part::Attachment(Some(identity), _) if is_there(identity) => {
                Err("is listed twice".into())
            }
            Part::Motion(_) if trial.behavior::<dyn Moving>().is_none() => Err(format!(
                "needs an entity that moves, such as `MovingSprite`, and not `{}`",
                self.kind
            )),
            Part::Attachment(..) | Part::Motion(_) => Ok(()),
        }
    }

    pub fn identities(&self) -> impl Iterator<Item = &Identity> {
        self.parts.iter().filter_map(|part| match part {
            Part::Attachment(identity, _) => identity.as_ref(),
            Part::Motion(_) => None,
        })
    }

    pub fn spawn(&self, cx: &mut Context, parent: EntityId, offset: Vec2) -> EntityId {
        let id = cx.add_boxed(parent, self.entity(offset));
        self.common.name.iter().for_each(|name| cx.set_name(id, name));
        self.add_parts(id, cx);
        id
    }

    /// Makes a copy of `old` into one of this, where it stands.
    pub fn reload(&self, old: &Self, id: EntityId, cx: &mut Context) {
        let Some(current) = cx.get(id) else { return };
        let now = current.as_transformable().map(|placed| placed.transform()).unwrap_or_default();
        let mut entity = self.entity(now.position - old.common.position.unwrap_or_default());
        if let Some(placed) =
            entity.as_transformable_mut().filter(|_| self.common.rotation == old.common.rotation)
        {
            placed.set_rotation(now.rotation);
        }
        // As when a map has hidden it.
        let visibility = |entity: &dyn Entity| {
            entity.as_renderable().map(|drawn| (drawn.alpha(), drawn.is_visible()))
        };
        if visibility(&*old.entity(Vec2::ZERO)) == visibility(&*entity)
            && let Some((alpha, is_visible)) = visibility(current)
            && let Some(drawn) = entity.as_renderable_mut()
        {
            drawn.set_alpha(alpha);
            drawn.set_visible(is_visible);
        }
        old.identities().for_each(|part| _ = (part.detach)(cx, id, &part.variant));
        cx.replace_entity(id, entity);
        self.add_parts(id, cx);
    }

    pub fn entity(&self, offset: Vec2) -> Box<dyn Entity> {
        let mut entity = (self.make)();
        self.common.apply(&mut *entity, offset);
        for part in &self.parts {
            if let Part::Motion(change) = part {
                let moving = entity.expect::<dyn Moving>();
                moving.motion_mut().position = moving.position();
                change(moving.motion_mut());
            }
        }
        entity
    }

    fn add_parts(&self, id: EntityId, cx: &mut Context) {
        self.common.z.iter().for_each(|&z| cx.set_z(id, z));
        for part in &self.parts {
            if let Part::Attachment(_, attach) = part {
                attach(id, cx);
            }
        }
        for child in &self.children {
            child.spawn(cx, id, Vec2::ZERO);
        }
    }
}

impl Common {
    fn check(&self, trial: &dyn Entity, record: &Record) -> Result<()> {
        for (name, value) in &record.fields {
            let needed = match name.as_str() {
                "position" | "rotation" | "scale" => Behavior::Transformable,
                "alpha" | "tint" | "visible" | "blend_mode" => Behavior::Renderable,
                "animation" => Behavior::Animatable,
                _ => continue,
            };
            if !trial.has_behavior(needed) {
                let cause = format!("`{}` is not `{needed:?}`, so it has no `{name}`", record.kind);
                return Err(value.error(cause));
            }
        }
        let animation = self.animation.as_ref().zip(record.get("animation"));
        animation.map_or(Ok(()), |(animation, span)| {
            animation.check(trial).map_err(|(field, cause)| {
                let record = Record::read(span).ok();
                record.as_ref().and_then(|record| record.get(field)).unwrap_or(span).error(cause)
            })
        })
    }

    fn apply(&self, entity: &mut dyn Entity, offset: Vec2) {
        if let Some(placed) = entity.as_transformable_mut() {
            let mut transform = placed.transform();
            transform.position = self.position.unwrap_or(transform.position) + offset;
            transform.rotation = self.rotation.unwrap_or(transform.rotation);
            transform.scale = self.scale.unwrap_or(transform.scale);
            placed.set_transform(transform);
        }
        if let Some(drawn) = entity.as_renderable_mut() {
            let mut appearance = drawn.appearance();
            appearance.alpha = self.alpha.unwrap_or(appearance.alpha);
            appearance.tint = self.tint.unwrap_or(appearance.tint);
            appearance.visible = self.visible.unwrap_or(appearance.visible);
            appearance.blend_mode = self.blend_mode.unwrap_or(appearance.blend_mode);
            drawn.set_appearance(appearance);
        }
        if let Some((animation, animated)) = self.animation.as_ref().zip(entity.as_animatable_mut())
        {
            animated.add_animation(animation.handler());
        }
    }
}

impl Animation {
    /// A failure names the field that it is about, if there is one.
    fn check(&self, trial: &dyn Entity) -> Result<(), (&str, String)> {
        let Some(sprite) = trial.cast::<ImageSprite>() else {
            let cause = "only an `ImageSprite`, or what extends one, has frames to animate";
            return Err(("", cause.into()));
        };
        let count = sprite.frame_count();
        let (field, cause) = match (&self.name, sprite.sheet(), self.frames.iter().max()) {
            (Some(_), None, _) => {
                ("name", "only a sprite with a `sheet` has animations by `name`".into())
            }
            (Some(name), Some(sheet), None) => {
                return sheet.clip(name).map(drop).map_err(|cause| ("name", cause));
            }
            (Some(_), ..) => ("frames", "give `name` or `frames`, not both".into()),
            (None, _, None) => ("frames", "`frames` needs at least one frame".into()),
            (None, _, Some(last)) if *last >= count => {
                let most = count - 1;
                ("frames", format!("there is no frame {last}; the sprite has frames 0 to {most}"))
            }
            _ if self.start_frame >= self.frames.len() => {
                let end = self.frames.len();
                let cause = format!("`start_frame` must be below {end}, the length of `frames`");
                ("start_frame", cause)
            }
            _ => return Ok(()),
        };
        Err((field, cause))
    }

    fn handler(&self) -> ImageAnimation {
        let handler = match &self.name {
            Some(name) => ImageAnimation::named(name),
            None => ImageAnimation::new(self.frames.clone()),
        };
        let handler = maybe(handler, self.trend, ImageAnimation::with_trend);
        let delay = self.frame_delay.map(|delay| delay.0);
        maybe(handler, delay, ImageAnimation::with_frame_delay).with_start_frame(self.start_frame)
    }
}
