use glam::Vec2;

use crate::geometry::Transform;
use crate::scene::Entity;

/// The behaviour of having a position, scale and rotation, which pass down to children.
///
/// Every other method is built on [`transform`](Self::transform) and
/// [`set_transform`](Self::set_transform), so override those two and no other:
///
/// ```
/// # use footlight::prelude::*;
/// struct Paddle { sprite: Sprite }
///
/// #[entity(extends(sprite: Sprite), implements(Transformable))]
/// impl Entity for Paddle {}
///
/// #[inherit]
/// impl Transformable for Paddle {
///     fn set_transform(&mut self, mut transform: Transform) {
///         transform.position.x = transform.position.x.clamp(0.0, 100.0);
///         self.sprite.set_transform(transform);
///     }
/// }
///
/// let mut paddle = Paddle { sprite: Sprite::new() };
/// paddle.move_by(vec2(500.0, 0.0));
/// assert_eq!(paddle.position().x, 100.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Transformable`",
    note = "write `impl Transformable for {Self}`, or extend a type that has it, such as `Sprite`"
)]
pub trait Transformable: Entity {
    /// Where the entity stands in its parent. [`inherit`](macro@crate::inherit) writes it for a
    /// subclass.
    fn transform(&self) -> Transform;

    /// Puts the entity somewhere else. [`inherit`](macro@crate::inherit) writes it for a subclass.
    fn set_transform(&mut self, transform: Transform);

    /// The place of its origin, in the parent's units.
    #[inline]
    fn position(&self) -> Vec2 {
        self.transform().position
    }

    /// Sets the position.
    #[inline]
    fn set_position(&mut self, position: Vec2) {
        self.set_transform(self.transform().with_position(position));
    }

    /// Adds to the position.
    #[inline]
    fn move_by(&mut self, offset: Vec2) {
        self.set_position(self.position() + offset);
    }

    /// The stretch along each local axis.
    #[inline]
    fn scale(&self) -> Vec2 {
        self.transform().scale
    }

    /// Sets the scale.
    #[inline]
    fn set_scale(&mut self, scale: Vec2) {
        self.set_transform(self.transform().with_scale(scale));
    }

    /// Radians, clockwise.
    #[inline]
    fn rotation(&self) -> f32 {
        self.transform().rotation
    }

    /// Sets the rotation.
    #[inline]
    fn set_rotation(&mut self, rotation: f32) {
        self.set_transform(self.transform().with_rotation(rotation));
    }

    /// Adds to the rotation.
    #[inline]
    fn rotate(&mut self, angle: f32) {
        self.set_rotation(self.rotation() + angle);
    }

    /// Sets the position while building.
    #[must_use]
    fn at(mut self, position: Vec2) -> Self
    where
        Self: Sized,
    {
        self.set_position(position);
        self
    }

    /// Sets the scale while building.
    #[must_use]
    fn with_scale(mut self, scale: Vec2) -> Self
    where
        Self: Sized,
    {
        self.set_scale(scale);
        self
    }

    /// Sets the rotation while building.
    #[must_use]
    fn with_rotation(mut self, rotation: f32) -> Self
    where
        Self: Sized,
    {
        self.set_rotation(rotation);
        self
    }
}
