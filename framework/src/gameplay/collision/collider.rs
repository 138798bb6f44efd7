use std::fmt;
use std::rc::Rc;

use super::Index;
use crate::geometry::{Rect, Shape};
use crate::scene::{Component, Context, Entity};

pub(super) const DEFAULT_LAYER: u32 = 1;

/// A component that gives its owner a shape, which moves, turns and stretches with it.
///
/// After the entities' part of each fixed step, the owner gets a [`Collision`](crate::Collision)
/// for each collider, tile map or physics `Body` on a layer in its mask that it overlaps or has passed through. One that
/// is not [solid](Self::solid) is a trigger. [`Context::overlapping`] finds colliders at any time.
/// A collider that stands still and has no contacts costs nothing.
///
/// Both entities of a contact get their event, even if one of them is removed meanwhile. A paused
/// entity gets none until it is unpaused. Colliders in the HUD meet only each other.
///
/// ```
/// # use footlight::prelude::*;
/// const COINS: u32 = 1 << 1;
///
/// let mut scene = Scene::new();
/// let [hero, coin] = [0.0, 12.0].map(|x| scene.add(Sprite::new().at(vec2(x, 0.0))));
/// scene.attach(hero, Collider::new(Shape::circle(Vec2::ZERO, 8.0)).with_mask(COINS));
/// scene.attach(coin, Collider::new(Shape::circle(Vec2::ZERO, 5.0)).with_layers(COINS));
/// scene.listen_to(hero, 0, |collision: &mut Collision, cx| {
///     cx.remove(collision.other);
///     Propagation::Continue
/// });
/// scene.advance(0.1);
/// assert!(!scene.contains(coin));
/// ```
///
/// A circle stays round under an uneven scale, and takes the larger of the two factors.
///
/// A move by a tween is swept, so that the collider meets what lay on its way. That includes the last move before
/// the tween removes the entity, though that one pushes no body. A move by a parent or by the game is swept only if
/// the move before or after it is much like it, so the first of a run is swept a step late.
#[derive(Clone)]
#[doc(alias("Area2D", "CollisionShape2D", "Hitbox", "Trigger"))]
pub struct Collider {
    shape: Shape,
    layers: u32,
    mask: u32,
    pub(in crate::gameplay) solidity: Solidity,
    pub(super) test: Option<Test>,
    pub(super) parts: Option<Parts>,
    #[cfg_attr(not(feature = "prefab"), expect(dead_code))]
    source: PartSource,
}

/// Where its parts come from, which decides what a snapshot does with them.
#[derive(Clone, Copy, PartialEq)]
enum PartSource {
    Closure,
    /// They never change, so they can be stored.
    #[cfg(feature = "prefab")]
    List,
    /// The owner gives them again as it is attached.
    Owner,
}

pub(super) type Test = Rc<dyn Fn(&Shape) -> bool>;
pub(super) type Parts = Rc<dyn Fn(Rect, &mut dyn FnMut(Collider))>;

pub(super) fn is_same<T: ?Sized>(a: &Option<Rc<T>>, b: &Option<Rc<T>>) -> bool {
    a.as_ref().map(|rc| Rc::as_ptr(rc).cast::<()>()) == b.as_ref().map(|rc| Rc::as_ptr(rc).cast())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gameplay) enum Solidity {
    None,
    OneWay,
    Solid,
}

impl Collider {
    /// One of this shape in its owner's local space, on layer `1`, that detects every layer.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            layers: DEFAULT_LAYER,
            mask: u32::MAX,
            solidity: Solidity::None,
            test: None,
            parts: None,
            source: PartSource::Closure,
        }
    }

    /// One that is made of many, such as a concave wall or a whole map, all within `bounds`.
    ///
    /// `parts` is asked for those near a rectangle of the owner's local space, and hands each to its
    /// second argument. Of a part, only the shape counts and whether it is solid or one-way. When the parts
    /// change, replace the collider, so that physics asks for them again. If none is a trigger, mark the whole as
    /// [`solid`](Self::solid), and bodies are not tested against it a second time.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// let posts = [0.0, 50.0, 100.0].map(|x| Shape::circle(vec2(x, 0.0), 4.0));
    /// let fence = Collider::from_parts(Rect::new(-4.0, -4.0, 108.0, 8.0), move |_, add| {
    ///     posts.iter().for_each(|post| add(Collider::new(post.clone()).solid()));
    /// });
    /// ```
    ///
    /// Such a collider, like a tile map's, is not swept as it turns, nor against physics bodies.
    pub fn from_parts(
        bounds: Rect,
        parts: impl Fn(Rect, &mut dyn FnMut(Collider)) + 'static,
    ) -> Self {
        Self { parts: Some(Rc::new(parts)), ..Self::new(Shape::rect(bounds)) }
    }

    pub(crate) fn kept_by_owner(self) -> Self {
        Self { source: PartSource::Owner, ..self }
    }

    /// Sets the layers that it is on, one to a bit.
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets the layers that it gets events about, and that can stop it.
    #[must_use]
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Makes it stop whatever has a [`Slide`](crate::Slide), and physics bodies.
    #[must_use]
    pub fn solid(self) -> Self {
        Self { solidity: Solidity::Solid, ..self }
    }

    /// Makes it a platform that a platformer's [`Slide`](crate::Slide) can stand on, and pass
    /// through from below and from the sides.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { solidity: Solidity::OneWay, ..self }
    }

    /// Adds the game's own test, for a ring, a ragged outline or several parts. It is asked about
    /// each shape that overlaps the collider's, given in the owner's local space. Sliding and rays ignore it.
    #[must_use]
    pub fn with_test(self, overlaps: impl Fn(&Shape) -> bool + 'static) -> Self {
        Self { test: Some(Rc::new(overlaps)), ..self }
    }

    /// The shape, in the owner's local space.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its shape or, if it is [made of many](Self::from_parts), at least those that reach into an area of its owner's local space.
    pub fn shapes_near(&self, area: Rect) -> Vec<Shape> {
        let Some(parts) = &self.parts else { return vec![self.shape.clone()] };
        let mut shapes = Vec::new();
        parts(area, &mut |part| shapes.push(part.shape));
        shapes
    }

    /// Whether it is a [one-way](Self::one_way) platform.
    pub fn is_one_way(&self) -> bool {
        self.solidity == Solidity::OneWay
    }

    /// Changes the shape.
    pub fn set_shape(&mut self, shape: Shape) {
        self.shape = shape;
    }

    /// The layers that it is on.
    pub fn layers(&self) -> u32 {
        self.layers
    }

    /// Changes the layers.
    pub fn set_layers(&mut self, layers: u32) {
        self.layers = layers;
    }

    /// The layers that it detects.
    pub fn mask(&self) -> u32 {
        self.mask
    }

    /// Changes the mask.
    pub fn set_mask(&mut self, mask: u32) {
        self.mask = mask;
    }
}

impl Component for Collider {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        Index::enter(cx, false);
    }

    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        Index::leave(cx, false);
    }
}

impl fmt::Debug for Collider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Collider");
        fields.field("shape", &self.shape).field("layers", &self.layers).field("mask", &self.mask);
        fields.field("solidity", &self.solidity).finish_non_exhaustive()
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::gameplay::collision::with_collisions;
    use crate::inspect::{Inspect, KindBuilder, fields};

    /// A shape, and whether it is solid and whether one-way.
    type Part = (Shape, bool, bool);

    impl Collider {
        pub(crate) fn of_list(parts: Vec<Self>) -> Self {
            let bounds = parts.iter().fold(Rect::EMPTY, |all, part| all.union(part.shape.bounds()));
            let whole = Self::from_parts(bounds, move |area, add| {
                parts
                    .iter()
                    .filter(|part| part.shape.bounds().overlaps(area))
                    .cloned()
                    .for_each(add);
            });
            Self { source: PartSource::List, ..whole }
        }

        fn listed(&self) -> Vec<Part> {
            let mut listed = Vec::new();
            if let Some(parts) = self.parts.as_ref().filter(|_| self.source == PartSource::List) {
                parts(Rect::EVERYTHING, &mut |part| {
                    listed.push((
                        part.shape.clone(),
                        part.solidity == Solidity::Solid,
                        part.is_one_way(),
                    ));
                });
            }
            listed
        }

        fn put_listed(&mut self, listed: Vec<Part>) {
            let part = |(shape, is_solid, is_one_way)| {
                let mut part = Self::new(shape);
                part.put_solidity(Solidity::Solid, is_solid);
                part.put_solidity(Solidity::OneWay, is_one_way);
                part
            };
            if !listed.is_empty() {
                let Self { shape, parts, source, .. } =
                    Self::of_list(listed.into_iter().map(part).collect());
                (self.shape, self.parts, self.source) = (shape, parts, source);
            } else if self.source == PartSource::List {
                (self.parts, self.source) = (None, PartSource::Closure);
            }
        }

        fn put_solidity(&mut self, solidity: Solidity, is_so: bool) {
            if is_so {
                self.solidity = solidity;
            } else if self.solidity == solidity {
                self.solidity = Solidity::None;
            }
        }
    }

    impl Inspect for Collider {
        fn kind() -> KindBuilder<Self> {
            let kind = fields!(KindBuilder::new(|arguments| arguments.take("shape").map(Self::new)), |collider| {
                /// In its owner's local space.
                param shape: Shape => collider.shape;
                /// The layers that it is on, one to a bit.
                param layers: u32 = DEFAULT_LAYER => collider.layers;
                /// The layers that it hears of and is stopped by.
                param mask: u32 = u32::MAX => collider.mask;
                /// Whether it stops sliders and bodies.
                param solid: bool = false => collider.solidity == Solidity::Solid, collider.put_solidity(Solidity::Solid, solid);
                /// Whether it is a platform that can be passed from below.
                param one_way: bool = false => collider.is_one_way(), collider.put_solidity(Solidity::OneWay, one_way);
                /// The shapes that it is made of, each with whether it is solid and whether one-way.
                param parts: Vec<Part> = Vec::new() => collider.listed(), collider.put_listed(parts);
            })
            .closure("test", |collider| {
                collider.test.is_some() || (collider.parts.is_some() && collider.source == PartSource::Closure)
            });
            with_collisions(kind).component()
        }
    }
}
