use glam::Vec2;

use super::{Appearance, RenderKey};
use crate::color::Color;
use crate::draw::{BlendMode, Canvas, Effect};
use crate::geometry::Rect;
use crate::scene::Entity;

/// The behaviour of being drawn, with an [`Appearance`] that passes down to children.
///
/// The getters and setters of its parts are built on `appearance` and `set_appearance`, and are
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
    /// Draws the entity in its local space, leaving its appearance to the scene.
    ///
    /// What it draws is kept, so it must depend only on the entity's fields and on what it reads
    /// from the canvas. It is not called while the entity is off screen.
    fn render(&self, canvas: &mut Canvas);

    /// A rectangle of local space around all that `render` draws. The entity is drawn only while
    /// this is on screen, so an empty one hides it and [`Rect::EVERYTHING`] never does.
    fn bounds(&self) -> Rect;

    /// Its alpha, tint and the rest. [`inherit`](macro@crate::inherit) writes it for a subclass.
    fn appearance(&self) -> Appearance;

    /// Sets alpha, tint and the rest. [`inherit`](macro@crate::inherit) writes it for a subclass.
    fn set_appearance(&mut self, appearance: Appearance);

    /// Return a key that is replaced whenever anything that `render` reads changes. The scene then keeps what was
    /// drawn while the entity is only moved, tinted or woken. A subclass has its base's key unless it writes `render`.
    ///
    /// [`ImageSprite`](crate::ImageSprite) and [`TextSprite`](crate::TextSprite) have a key. While an entity has a
    /// component that draws, its key is ignored and it is redrawn after every change.
    #[inline]
    fn render_key(&self) -> Option<RenderKey> {
        None
    }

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

    /// Whether it hides what lies beneath its bounds from touches and the wheel, as a panel does until it has faded out. It need not
    /// be [`Touchable`](crate::Touchable), and its ancestors still hear. The default is the base's answer, or else false.
    fn blocks_touches(&self) -> bool {
        self.base().and_then(Entity::as_renderable).is_some_and(Renderable::blocks_touches)
    }

    /// Whether its descendants hear no touch, as in a menu that is disabled. They still keep touches from what
    /// lies beneath them. The default is the base's answer, or else false.
    fn disables_descendants(&self) -> bool {
        self.base().and_then(Entity::as_renderable).is_some_and(Renderable::disables_descendants)
    }

    /// How opaque `render` leaves a point within the bounds, for [`HitShape::Opaque`](crate::HitShape::Opaque).
    /// The default is the base's answer, or else 1.
    fn opacity_at(&self, point: Vec2) -> f32 {
        self.base().and_then(Entity::as_renderable).map_or(1.0, |base| base.opacity_at(point))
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

    /// Sets how it and all below it are combined with what lies beneath.
    fn set_blend_mode(&mut self, blend_mode: BlendMode) {
        self.set_appearance(Appearance { blend_mode, ..self.appearance() });
    }

    /// Keeps it and all below it from being drawn or touched outside a rectangle of its local space. One that
    /// is turned on screen is drawn through a texture, as an [`Effect`] is.
    fn set_clip(&mut self, clip: Option<Rect>) {
        let mut appearance = self.appearance();
        appearance.set_clip(clip);
        self.set_appearance(appearance);
    }

    /// Replaces the effects on it and all below it. They come after its clip.
    fn set_effects(&mut self, effects: &[Effect]) {
        let mut appearance = self.appearance();
        appearance.set_effects(effects);
        self.set_appearance(appearance);
    }

    /// Sets the blend mode while building.
    #[must_use]
    fn with_blend_mode(mut self, blend_mode: BlendMode) -> Self
    where
        Self: Sized,
    {
        self.set_blend_mode(blend_mode);
        self
    }

    /// Sets the clip while building.
    #[must_use]
    fn with_clip(mut self, clip: Rect) -> Self
    where
        Self: Sized,
    {
        self.set_clip(Some(clip));
        self
    }

    /// Adds an effect after any others, while building.
    #[must_use]
    fn with_effect(mut self, effect: Effect) -> Self
    where
        Self: Sized,
    {
        self.set_effects(&[self.appearance().effects(), &[effect]].concat());
        self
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
