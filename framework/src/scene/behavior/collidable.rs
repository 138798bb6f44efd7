use crate::scene::{Collision, Context, Entity};

/// The behaviour of hearing one's own collisions, whether a [`Collider`](crate::Collider) or a physics `Body` gives the shape.
///
/// ```
/// # use footlight::prelude::*;
/// struct Coin { sprite: Sprite }
///
/// #[entity(extends(sprite: Sprite), implements(Collidable))]
/// impl Entity for Coin {
///     fn on_attach(&mut self, cx: &mut Context) {
///         cx.attach(cx.me(), Collider::new(Shape::circle(Vec2::ZERO, 8.0)));
///     }
/// }
///
/// impl Collidable for Coin {
///     fn on_collision(&mut self, collision: &Collision, cx: &mut Context) {
///         if cx.name(collision.other) == Some("hero") {
///             cx.remove(cx.me());
///         }
///     }
/// }
///
/// let mut scene = Scene::new();
/// let coin = scene.add(Coin { sprite: Sprite::new() });
/// let hero = scene.add(Sprite::new());
/// scene.set_name(hero, "hero");
/// scene.attach(hero, Collider::new(Shape::point(Vec2::ZERO)));
/// scene.advance(0.1);
/// assert!(!scene.contains(coin));
/// ```
#[doc(alias("CollisionCallbacks", "ContactListener", "body_entered", "OnTriggerEnter"))]
pub trait Collidable: Entity {
    /// Hears each [`Collision`] that is sent to the entity, as the first listener of priority 0. That wakes it.
    fn on_collision(&mut self, collision: &Collision, cx: &mut Context);
}
