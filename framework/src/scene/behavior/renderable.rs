use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::Rect;
use crate::scene::Entity;

/// The behaviour of being drawn, with an alpha, tint and visibility that pass down to children.
///
/// The getters and setters of those three are built on `appearance` and `set_appearance`, and are
/// not for overriding. A subclass of [`Sprite`](crate::Sprite) writes only `render` and `bounds`:
///
/// ```
/// # use footlight::prelude::*;
/// struct Brick { sprite: Sprite, color: Color }
///
/// #[entity(extends(sprite: Sprite), implements(Renderable))]
/// impl Entity for Brick {}
///
/// #[inherit]
/// impl Renderable for Brick {
///     fn render(&self, canvas: &mut Canvas) {
///         canvas.rect(self.bounds(), self.color);
///     }
///
///     fn bounds(&self) -> Rect {
///         Rect::centered(Vec2::ZERO, vec2(48.0, 16.0))
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Renderable`",
    note = "write `impl Renderable for {Self}`, or extend a type that has it, such as `Sprite`"
)]
pub trait Renderable: Entity {
    /// Draws the entity in its local space, leaving alpha, tint and visibility to the scene.
    ///
    /// What it draws is kept, so it must depend only on the entity's fields and on what it reads
    /// from the canvas. It is not called while the entity is off screen.
    fn render(&self, canvas: &mut Canvas);

    /// A rectangle of local space around all that `render` draws. The entity is drawn only while
    /// this is on screen, so an empty one hides it and [`Rect::EVERYTHING`] never does.
    fn bounds(&self) -> Rect;

    /// Its alpha, tint and visibility. [`inherit`](macro@crate::inherit) writes it for a subclass.
    fn appearance(&self) -> Appearance;

    /// Sets alpha, tint and visibility. [`inherit`](macro@crate::inherit) writes it for a subclass.
    fn set_appearance(&mut self, appearance: Appearance);

    /// Return true to be drawn and placed afresh every frame. That is for an entity whose look
    /// depends on shared or interior state, which changes without the scene's knowing.
    #[inline]
    fn is_volatile(&self) -> bool {
        self.base().and_then(Entity::as_renderable).is_some_and(Renderable::is_volatile)
    }

    /// Whether children of equal z are drawn from the smallest y to the largest, so that the lower
    /// one stands in front. See [`Group::y_sorted`](crate::Group::y_sorted).
    #[inline]
    fn sorts_children_by_y(&self) -> bool {
        self.base().and_then(Entity::as_renderable).is_some_and(Renderable::sorts_children_by_y)
    }

    /// Opacity, from 0 to 1.
    fn alpha(&self) -> f32 {
        self.appearance().alpha
    }

    /// Sets the opacity. An entity at 0 can still be touched.
    fn set_alpha(&mut self, alpha: f32) {
        self.set_appearance(Appearance { alpha, ..self.appearance() });
    }

    /// The colour that all it draws is multiplied by.
    fn tint(&self) -> Color {
        self.appearance().tint
    }

    /// Sets the tint.
    fn set_tint(&mut self, tint: Color) {
        self.set_appearance(Appearance { tint, ..self.appearance() });
    }

    /// Whether it is shown, as far as it has a say: an ancestor may be hidden.
    fn is_visible(&self) -> bool {
        self.appearance().visible
    }

    /// Shows or hides it. A hidden subtree is still updated, but is neither drawn nor touched.
    fn set_visible(&mut self, visible: bool) {
        self.set_appearance(Appearance { visible, ..self.appearance() });
    }

    /// Sets the opacity while building.
    #[must_use]
    fn with_alpha(mut self, alpha: f32) -> Self
    where
        Self: Sized,
    {
        self.set_alpha(alpha);
        self
    }

    /// Sets the tint while building.
    #[must_use]
    fn with_tint(mut self, tint: Color) -> Self
    where
        Self: Sized,
    {
        self.set_tint(tint);
        self
    }
}

/// The part of a [`Renderable`]'s look that passes down to its children.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    /// Opacity, from 0 to 1. Values outside that are drawn as the nearer end.
    pub alpha: f32,
    /// The colour that all drawing is multiplied by.
    pub tint: Color,
    /// Whether it is shown.
    pub visible: bool,
}

impl Appearance {
    #[inline]
    pub(in crate::scene) fn color(self) -> Color {
        self.tint.with_alpha((self.tint.a * self.alpha).clamp(0.0, 1.0))
    }
}

/// Opaque, untinted and visible.
impl Default for Appearance {
    #[inline]
    fn default() -> Self {
        Self { alpha: 1.0, tint: Color::WHITE, visible: true }
    }
}
