//! The kinds that every factory knows. docs/prefabs.md lists their fields.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use serde::Deserialize;

use super::Factory;
use super::factory::Part;
use super::values::Positive;
use crate::assets::{Image, SpriteSheet};
use crate::color::Color;
use crate::draw::Filter;
use crate::gameplay::{
    ArmorTable, Bounds, Collider, Delay, FollowPath, Gravity, Health, Motion, MovingEntity,
    Reaction, Repeater, Separate, Slide, Wander,
};
use crate::geometry::{Anchor, Shape};
use crate::scene::Signal;
use crate::sprite::{Group, ImageSprite, TextSprite};
use crate::text::{Align, Font};

pub(super) fn register(factory: Factory) -> Factory {
    #[cfg(feature = "audio")]
    let factory = factory.with_component("Soundable", super::soundable::SoundableParams::soundable);
    #[cfg(feature = "physics")]
    let factory = factory.with_component("Body", super::body::BodyParams::body);
    factory
        .with_entity(
            "Group",
            |it: GroupParams| if it.y_sorted { Group::y_sorted() } else { Group::new() },
        )
        .with_entity("ImageSprite", Picture::sprite)
        .with_entity("ParticleEmitter", super::particles::EmitterParams::emitter)
        .with_entity("TextSprite", Label::sprite)
        .with_entity("MovingSprite", |it: Picture| MovingEntity::new(it.sprite(), Motion::new()))
        .with_entity("MovingGroup", |()| MovingEntity::new(Group::new(), Motion::new()))
        .with_component("Collider", ColliderParams::collider)
        .with_component("Health", HealthParams::health)
        .with_component("Delay", |it: Timed| Delay::new(Signal::new(it.signal), it.seconds.0))
        .with_component("Repeater", |it: Timed| Repeater::new(Signal::new(it.signal), it.seconds.0))
        .with_component("Reaction", |it: Answer| {
            Reaction::to_signal(Signal::new(it.on), Signal::new(it.signal))
        })
        .with_part(
            "Motion",
            |it: MotionParams| it,
            |make| Part::Moves(Box::new(move |motion| make().apply(motion))),
        )
        .with_mover("Gravity", |it: Fall| {
            maybe(Gravity::new(it.strength), it.terminal_speed, Gravity::with_terminal_speed)
        })
        .with_mover("Slide", SlideParams::slide)
        .with_mover("Wander", |it: Speed| Wander::new(it.speed))
        .with_part(
            "FollowPath",
            |it: Path| it,
            |make| Part::Moves(Box::new(move |motion| make().add_to(motion))),
        )
        .with_mover("Separate", |it: Spacing| {
            maybe(Separate::new(it.radius.0, it.speed), it.mask, Separate::with_mask)
        })
}

pub(super) fn maybe<T, V>(built: T, value: Option<V>, with: impl Fn(T, V) -> T) -> T {
    value.into_iter().fold(built, with)
}

pub(super) fn when<T>(built: T, is_wanted: bool, with: fn(T) -> T) -> T {
    if is_wanted { with(built) } else { built }
}

#[derive(Clone, Deserialize)]
struct GroupParams {
    #[serde(default)]
    y_sorted: bool,
}

#[derive(Clone, Deserialize)]
struct PictureParams {
    image: Option<Image>,
    sheet: Option<SpriteSheet>,
    grid: Option<(u32, u32)>,
    #[serde(default)]
    frame: usize,
    frame_name: Option<String>,
    anchor: Option<Anchor>,
    filter: Option<Filter>,
    #[serde(default)]
    flip_x: bool,
    #[serde(default)]
    flip_y: bool,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "PictureParams")]
struct Picture(PictureParams);

impl TryFrom<PictureParams> for Picture {
    type Error = String;

    fn try_from(mut it: PictureParams) -> Result<Self, String> {
        let count = match (&it.image, &it.sheet, it.grid, &it.frame_name) {
            (None, Some(sheet), None, name) => {
                it.frame = name.as_ref().map_or(Ok(it.frame), |name| sheet.require_frame(name))?;
                sheet.frame_count()
            }
            (Some(image), None, grid, None) => {
                let ((columns, rows), width, height) =
                    (grid.unwrap_or((1, 1)), image.width(), image.height());
                if !width.is_multiple_of(columns) || !height.is_multiple_of(rows) {
                    return Err(format!(
                        "{width}×{height} pixels do not divide into a `grid` of {columns} by {rows}"
                    ));
                }
                (columns * rows) as usize
            }
            (None, None, ..) => return Err("it needs the field `image` or `sheet`".into()),
            _ => return Err("`image` and `grid` do not go with `sheet` and `frame_name`".into()),
        };
        if it.frame >= count {
            return Err(format!("there is no `frame` {} among its {count}", it.frame));
        }
        Ok(Self(it))
    }
}

impl Picture {
    fn sprite(self) -> ImageSprite {
        let PictureParams { image, sheet, grid, frame, anchor, filter, flip_x, flip_y, .. } =
            self.0;
        let sprite = image.map(ImageSprite::new).or(sheet.map(ImageSprite::from_sheet));
        let sprite = sprite.expect("one of the two was checked for");
        let sprite = maybe(sprite, grid, |it, (columns, rows)| it.with_grid(columns, rows));
        let mut sprite = maybe(
            maybe(sprite, anchor, ImageSprite::with_anchor),
            filter,
            ImageSprite::with_filter,
        );
        sprite.goto_frame(frame);
        sprite.set_flip_x(flip_x);
        sprite.set_flip_y(flip_y);
        sprite
    }
}

#[derive(Clone, Deserialize)]
struct Label {
    text: String,
    font: Option<Font>,
    font_size: Option<Positive>,
    color: Option<Color>,
    align: Option<Align>,
    max_width: Option<Positive>,
    max_lines: Option<usize>,
    outline: Option<(Positive, Color)>,
    shadow: Option<(Vec2, Color)>,
    anchor: Option<Anchor>,
}

impl Label {
    fn sprite(self) -> TextSprite {
        let sprite = maybe(TextSprite::new(self.text), self.font, TextSprite::with_font);
        let sprite = maybe(sprite, self.font_size, |it, size| it.with_font_size(size.0));
        let sprite = maybe(sprite, self.color, TextSprite::with_color);
        let sprite = maybe(sprite, self.max_width, |it, width| it.with_max_width(width.0));
        let sprite = maybe(sprite, self.max_lines, TextSprite::with_max_lines);
        let sprite =
            maybe(sprite, self.outline, |it, (width, color)| it.with_outline(width.0, color));
        let sprite =
            maybe(sprite, self.shadow, |it, (offset, color)| it.with_shadow(offset, color));
        maybe(
            maybe(sprite, self.align, TextSprite::with_align),
            self.anchor,
            TextSprite::with_anchor,
        )
    }
}

#[derive(Clone, Deserialize)]
struct ColliderParams {
    shape: Shape,
    layers: Option<u32>,
    mask: Option<u32>,
    #[serde(default)]
    solid: bool,
    #[serde(default)]
    one_way: bool,
}

impl ColliderParams {
    fn collider(self) -> Collider {
        let collider = maybe(Collider::new(self.shape), self.layers, Collider::with_layers);
        let collider = maybe(collider, self.mask, Collider::with_mask);
        when(when(collider, self.solid, Collider::solid), self.one_way, Collider::one_way)
    }
}

#[derive(Clone, Deserialize)]
struct HealthParams {
    max: Positive,
    /// This entity's row of an armour table.
    #[serde(default)]
    multipliers: BTreeMap<String, f32>,
}

impl HealthParams {
    fn health(self) -> Health {
        let table = self
            .multipliers
            .iter()
            .fold(ArmorTable::new(), |table, (kind, by)| table.with("", kind, *by));
        Health::new(self.max.0).with_armor("", &table)
    }
}

#[derive(Clone, Deserialize)]
struct Timed {
    signal: String,
    seconds: Positive,
}

#[derive(Clone, Deserialize)]
struct Answer {
    on: String,
    signal: String,
}

#[derive(Clone, Deserialize)]
struct MotionParams {
    velocity: Option<Vec2>,
    friction: Option<f32>,
    max_speed: Option<Positive>,
    agility: Option<Positive>,
    bounds: Option<Bounds>,
    rotates_with_heading: Option<bool>,
}

impl MotionParams {
    fn apply(self, motion: &mut Motion) {
        motion.velocity = self.velocity.unwrap_or(motion.velocity);
        motion.friction = self.friction.unwrap_or(motion.friction);
        motion.max_speed = self.max_speed.map_or(motion.max_speed, |speed| speed.0);
        motion.agility = self.agility.map_or(motion.agility, |agility| agility.0);
        motion.bounds = self.bounds.unwrap_or(motion.bounds);
        motion.rotates_with_heading =
            self.rotates_with_heading.unwrap_or(motion.rotates_with_heading);
    }
}

#[derive(Clone, Deserialize)]
struct Fall {
    strength: f32,
    terminal_speed: Option<f32>,
}

#[derive(Clone, Deserialize)]
struct SlideParams {
    #[serde(default)]
    platformer: bool,
    max_slope: Option<Slope>,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "f32")]
struct Slope(f32);

impl TryFrom<f32> for Slope {
    type Error = String;

    fn try_from(radians: f32) -> Result<Self, String> {
        let is_slope = (0.0..=FRAC_PI_2).contains(&radians);
        is_slope
            .then_some(Self(radians))
            .ok_or(format!("it must be from 0 to 1.57 radians, not {radians}"))
    }
}

impl SlideParams {
    fn slide(self) -> Slide {
        maybe(
            if self.platformer { Slide::platformer() } else { Slide::new() },
            self.max_slope.map(|it| it.0),
            Slide::with_max_slope,
        )
    }
}

#[derive(Clone, Deserialize)]
struct Speed {
    speed: f32,
}

#[derive(Clone, Deserialize)]
struct Path {
    points: Vec<Vec2>,
    speed: Positive,
    #[serde(default)]
    looping: bool,
}

impl Path {
    /// The points are from where the entity starts, so that each copy has its own beat.
    fn add_to(self, motion: &mut Motion) {
        let path =
            FollowPath::new(self.points.iter().map(|point| point + motion.position), self.speed.0);
        motion.add_mover(when(path, self.looping, FollowPath::looping));
    }
}

#[derive(Clone, Deserialize)]
struct Spacing {
    radius: Positive,
    speed: f32,
    mask: Option<u32>,
}
