use glam::{Vec2, uvec2, vec2};

use super::Sprite;
use crate::assets::Image;
use crate::color::Color;
use crate::draw::{Canvas, Filter, Mesh, Vertex};
use crate::geometry::{Anchor, Rect};
use crate::scene::{Entity, Renderable};
use crate::{entity, inherit};

/// On screen, along each axis.
const MAX_COPIES: f32 = 512.0;

/// A [`Sprite`] that fills a rectangle with copies of an image: a floor, a belt or a sky that scrolls.
/// Only those on screen are drawn, so it can be as large as a level.
///
/// ```
/// # use footlight::prelude::*;
/// # let clouds = Image::from_fn(64, 64, |_, _| Color::WHITE);
/// let drift = Tween::new(8.0, |sky: &mut RepeatingSprite, way| sky.set_offset(vec2(64.0 * way, 0.0)));
/// let sky = RepeatingSprite::new(clouds, vec2(960.0, 200.0)).with_animation(drift.forever());
/// ```
#[derive(Debug)]
pub struct RepeatingSprite {
    sprite: Sprite,
    image: Image,
    size: Vec2,
    offset: Vec2,
    anchor: Anchor,
    filter: Filter,
}

impl RepeatingSprite {
    /// One that is centred on its position, with a whole copy at its top left.
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn new(image: impl Into<Image>, size: Vec2) -> Self {
        Self {
            sprite: Sprite::new(),
            image: image.into(),
            size,
            offset: Vec2::ZERO,
            anchor: Anchor::CENTER,
            filter: Filter::Linear,
        }
    }

    /// Sets the point of it that stands at its position.
    #[must_use]
    pub fn with_anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Sets how the image is sampled. [`Filter::Mipmapped`] acts like `Linear` here.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Its size, before scaling.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Sets the size.
    pub fn set_size(&mut self, size: Vec2) {
        self.size = size;
    }

    /// How far the pattern is moved within it.
    pub fn offset(&self) -> Vec2 {
        self.offset
    }

    /// Sets the offset.
    pub fn set_offset(&mut self, offset: Vec2) {
        self.offset = offset;
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for RepeatingSprite {}

#[inherit]
impl Renderable for RepeatingSprite {
    fn render(&self, canvas: &mut Canvas) {
        let (bounds, step) = (self.bounds(), self.image.size());
        let (shown, origin) =
            (bounds.intersection(canvas.visible_rect()), bounds.min + self.offset.rem_euclid(step));
        let first = ((shown.min - origin) / step).floor();
        let count =
            (((shown.max - origin) / step).ceil() - first).min(Vec2::splat(MAX_COPIES)).as_uvec2();
        // As triangles, since a copy can be cut anywhere within a texel.
        let vertices = (0..count.element_product()).flat_map(|index| {
            let cell = first + uvec2(index % count.x, index / count.x).as_vec2();
            let whole = Rect { min: origin + cell * step, max: origin + (cell + 1.0) * step };
            let Rect { min, max } = whole.intersection(bounds);
            [min, vec2(max.x, min.y), max, vec2(min.x, max.y)].map(|corner| {
                Vertex::new(corner, Color::WHITE).with_uv((corner - whole.min) / step)
            })
        });
        let triangles = (0..count.element_product()).flat_map(|quad| {
            [[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|corner| 4 * quad + corner))
        });
        canvas.mesh(&Mesh::new(vertices, triangles).with_image(&self.image, self.filter));
    }

    fn bounds(&self) -> Rect {
        self.anchor.place(self.size)
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for RepeatingSprite {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| {
                Ok(Self::new(arguments.take::<Image>("image")?, arguments.take("size")?))
            });
            fields!(kind, |sprite| {
                /// The picture that is repeated.
                param image: Image => sprite.image;
                /// Its size, before scaling.
                param size: Vec2 => sprite.size;
                /// How far the pattern is moved within it.
                param offset: Vec2 = Vec2::ZERO => sprite.offset;
                /// The point of it that stands at its position.
                param anchor: Anchor = Anchor::CENTER => sprite.anchor;
                /// How the image is sampled.
                param filter: Filter = Filter::Linear => sprite.filter;
            })
            .entity()
        }
    }
}
