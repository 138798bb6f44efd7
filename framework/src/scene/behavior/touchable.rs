use std::rc::Rc;

use glam::Vec2;

use crate::geometry::{Rect, Shape};
use crate::scene::{Context, Entity, Propagation, Renderable, Touch};

/// The behaviour of hearing fingers and the mouse.
///
/// When a pointer goes down, it is offered to the topmost entity under it, then to that entity's
/// touchable ancestors, then to the next entity beneath, until one returns [`Propagation::Stop`].
/// Those that heard it hear the rest of it in the same order, wherever it goes. Each of them gets
/// exactly one `Up` or `Cancel`; the latter if it is hidden, disabled, paused or removed first.
///
/// ```
/// # use footlight::prelude::*;
/// struct Card { sprite: TextSprite }
///
/// #[entity(extends(sprite: TextSprite), implements(Touchable))]
/// impl Entity for Card {}
///
/// impl Touchable for Card {
///     fn on_touch(&mut self, touch: &Touch, _: &mut Context) -> Propagation {
///         self.move_by(touch.delta());
///         Propagation::Stop
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Touchable`",
    note = "write `impl Touchable for {Self}`, or wrap it in a `TouchButton`"
)]
#[doc(alias("OnTouchListener", "InputListener", "TapCallbacks"))]
pub trait Touchable: Entity {
    /// Hears one phase of a touch.
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation;

    /// Where a touch can begin. The default is the base's shape, or else [`HitShape::Bounds`].
    fn hit_shape(&self) -> HitShape {
        self.base().and_then(Entity::as_touchable).map_or(HitShape::Bounds, Touchable::hit_shape)
    }

    /// Asked, outermost ancestor first, before a descendant hears a `Down` or a `Move`.
    /// Return true to capture the pointer, as a scrolling list does once [`Touch::is_drag`].
    ///
    /// Whoever else was hearing it gets a `Cancel`, and this entity gets the `Down` if it had not.
    /// The default is the base's answer, or else false.
    fn captures(&self, touch: &Touch) -> bool {
        self.base().and_then(Entity::as_touchable).is_some_and(|base| base.captures(touch))
    }

    /// Return true to keep ancestors from capturing a pointer that is on this entity or below it, as a
    /// slider in a scrolling list does. So where a parent and a child both want a drag, the child wins.
    /// The default is the base's answer, or else false.
    fn keeps(&self, touch: &Touch) -> bool {
        self.base().and_then(Entity::as_touchable).is_some_and(|base| base.keeps(touch))
    }

    /// The least width and height of its target, in density-independent pixels, up to 64. If it is
    /// smaller on screen, a touch beside it counts as on it, unless that is on or nearer to another
    /// entity that has a least size. The default is the base's, or else 0.
    fn min_target_size(&self) -> f32 {
        self.base().and_then(Entity::as_touchable).map_or(0.0, Touchable::min_target_size)
    }
}

/// Where a [`Touchable`] can be hit, in its local space.
///
/// ```
/// # use footlight::prelude::*;
/// let mut game = Harness::new(App::new("Fly", |cx: &mut Context| {
///     let fly = TouchButton::new(TextSprite::new("*").at(vec2(200.0, 120.0)), |_, cx| _ = cx.remove(cx.me()));
///     // Easier to hit than its small picture.
///     cx.add(fly.with_hit_shape(HitShape::Shape(Shape::circle(Vec2::ZERO, 60.0))));
/// }));
/// game.tap(vec2(250.0, 120.0));
/// assert_eq!(game.scene().count::<TextSprite>(), 0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum HitShape {
    /// The entity's own [bounds](crate::Renderable::bounds), which leave out its children.
    Bounds,
    /// The bounds of the entity and of each visible entity below it.
    Subtree,
    /// A box, a disc or another convex shape.
    Shape(Shape),
    /// Any of these, such as the [pieces](Shape::pieces) of an outline.
    Shapes(Rc<[Shape]>),
    /// Where the entity is at least half [opaque](Renderable::opacity_at), as an image's alpha has it.
    Opaque,
    /// The whole screen. On an entity beneath all the others, it catches the touches that hit nothing else.
    Everywhere,
}

impl HitShape {
    pub(in crate::scene) fn extent(&self, bounds: Rect) -> Rect {
        match *self {
            Self::Bounds | Self::Subtree | Self::Opaque => bounds,
            Self::Shapes(ref shapes) => {
                shapes.iter().fold(Rect::EMPTY, |all, shape| all.union(shape.bounds()))
            }
            Self::Shape(ref shape) => shape.bounds(),
            Self::Everywhere => Rect::EVERYTHING,
        }
    }

    /// For `Subtree`, this is only the entity's own part.
    pub(in crate::scene) fn contains(&self, point: Vec2, look: Option<&dyn Renderable>) -> bool {
        let bounds = look.map_or(Rect::EMPTY, Renderable::bounds);
        match *self {
            Self::Shapes(ref shapes) => {
                shapes.iter().any(|shape| shape.overlaps(&Shape::point(point)))
            }
            Self::Opaque => {
                bounds.contains(point) && look.is_some_and(|look| look.opacity_at(point) >= 0.5)
            }
            Self::Shape(ref shape) => shape.overlaps(&Shape::point(point)),
            Self::Bounds | Self::Subtree => bounds.contains(point),
            Self::Everywhere => Rect::EVERYTHING.contains(point),
        }
    }
}
