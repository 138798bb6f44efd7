use glam::Vec2;

use crate::geometry::Rect;
use crate::scene::{Context, Entity, Propagation, Touch};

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
}

/// Where a [`Touchable`] can be hit, in its local space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum HitShape {
    /// The entity's own [bounds](crate::Renderable::bounds), which leave out its children.
    Bounds,
    /// The bounds of the entity and of each visible entity below it.
    Subtree,
    /// A rectangle.
    Rect(Rect),
    /// A disc.
    Circle {
        /// Its middle.
        center: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// The whole screen.
    Everywhere,
}

impl HitShape {
    pub(in crate::scene) fn extent(&self, bounds: Rect) -> Rect {
        match *self {
            Self::Bounds | Self::Subtree => bounds,
            Self::Rect(rect) => rect,
            Self::Circle { center, radius } => Rect::centered(center, Vec2::splat(2.0 * radius)),
            Self::Everywhere => Rect::EVERYTHING,
        }
    }

    /// For `Subtree`, this is only the entity's own part.
    pub(in crate::scene) fn contains(&self, point: Vec2, bounds: Rect) -> bool {
        match *self {
            Self::Circle { center, radius } => center.distance(point) < radius,
            Self::Bounds | Self::Subtree | Self::Rect(_) | Self::Everywhere => {
                self.extent(bounds).contains(point)
            }
        }
    }
}
