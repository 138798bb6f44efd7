use std::any::type_name;

use super::{Entity, chain, view, view_mut};
use crate::scene::{Behavior, Context, CustomBehavior, ListenerId, Propagation};

/// What can be asked of any entity or `dyn` behaviour. It is all derived from the accessors of
/// [`Entity`] and cannot be overridden, so the answers always agree.
///
/// ```
/// # use footlight::prelude::*;
/// let mut entity: Box<dyn Entity> = Box::new(TextSprite::new("hi"));
/// assert!(entity.has_behavior(Behavior::Transformable));
/// entity.expect::<dyn Transformable>().move_by(vec2(3.0, 0.0));
/// assert_eq!(entity.cast::<Sprite>().unwrap().position(), vec2(3.0, 0.0));
/// assert!(entity.behavior::<dyn Touchable>().is_none());
/// ```
pub trait EntityExt: Entity {
    /// Whether the entity has this behaviour, of its own or from a base.
    fn has_behavior(&self, behavior: Behavior) -> bool {
        match behavior {
            Behavior::Transformable => self.as_transformable().is_some(),
            Behavior::Renderable => self.as_renderable().is_some(),
            Behavior::Animatable => self.as_animatable().is_some(),
            Behavior::Touchable => self.as_touchable().is_some(),
            Behavior::Custom(_) => custom_behaviors(self).any(|custom| custom == behavior),
        }
    }

    /// Every behaviour that the entity has: the built-in ones, then the game's own.
    fn behaviors(&self) -> Vec<Behavior> {
        let mut found = Vec::new();
        for behavior in Behavior::BUILT_IN.into_iter().chain(custom_behaviors(self)) {
            if self.has_behavior(behavior) && !found.contains(&behavior) {
                found.push(behavior);
            }
        }
        found
    }

    /// The behaviour `B`, written as `dyn Trait`, with the outermost overrides.
    fn behavior<B: ?Sized + 'static>(&self) -> Option<&B> {
        view(self)
    }

    /// Like [`behavior`](Self::behavior), to change.
    fn behavior_mut<B: ?Sized + 'static>(&mut self) -> Option<&mut B> {
        view_mut(self)
    }

    /// The entity itself if it is a `T`, or else its nearest base that is.
    /// Calls on a base do not reach its subclasses' overrides.
    fn cast<T: Entity>(&self) -> Option<&T> {
        view(self)
    }

    /// Like [`cast`](Self::cast), to change.
    fn cast_mut<T: Entity>(&mut self) -> Option<&mut T> {
        view_mut(self)
    }

    /// A behaviour or a base that the entity is known to have, as an animation handler knows.
    ///
    /// # Panics
    /// If it is missing, naming both the entity's type and `T`.
    #[inline]
    #[track_caller]
    fn expect<T: ?Sized + 'static>(&mut self) -> &mut T {
        let entity = self.__type_name();
        match view_mut(self) {
            Some(found) => found,
            None => missing(entity(), type_name::<T>()),
        }
    }

    /// Listens for the events of type `E` that are sent to this entity or broadcast, until it is
    /// removed. See [`Scene::send`](crate::Scene::send) for the rules. A listener returns a [`Propagation`], or
    /// nothing to let the event go on.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// struct Collected(u32);
    /// struct Score { label: TextSprite, points: u32 }
    ///
    /// #[entity(extends(label: TextSprite))]
    /// impl Entity for Score {
    ///     fn on_attach(&mut self, cx: &mut Context) {
    ///         self.listen(cx, 0, |score, Collected(value), _| {
    ///             score.points += *value;
    ///             score.label.set_text(score.points.to_string());
    ///             Propagation::Continue
    ///         });
    ///     }
    /// }
    ///
    /// let mut scene = Scene::new();
    /// let score = scene.add(Score { label: TextSprite::new("0"), points: 0 });
    /// scene.broadcast(Collected(5));
    /// assert_eq!(scene[score].text(), "5");
    /// ```
    ///
    /// A closure whose body only panics needs `-> Propagation` written out.
    ///
    /// # Panics
    /// Unless it is called while the entity is lent out to a callback.
    #[track_caller]
    fn listen<E: 'static, P: Into<Propagation>>(
        &self,
        cx: &mut Context,
        priority: i32,
        mut listener: impl FnMut(&mut Self, &mut E, &mut Context) -> P + 'static,
    ) -> ListenerId {
        cx.listen_as_entity(priority, move |me, event, cx| listener(me, event, cx).into())
    }

    /// The name of the entity's type, without module paths: for messages, not for logic.
    fn type_name(&self) -> String {
        short_name(self.__type_name()())
    }
}

impl<T: Entity + ?Sized> EntityExt for T {}

fn custom_behaviors<E: Entity + ?Sized>(entity: &E) -> impl Iterator<Item = Behavior> {
    let inherited = entity.base().into_iter().flat_map(chain).flat_map(Entity::custom_behaviors);
    entity.custom_behaviors().iter().chain(inherited).map(CustomBehavior::behavior)
}

#[cold]
#[track_caller]
pub(super) fn missing(entity: &str, wanted: &str) -> ! {
    let (entity, wanted) = (short_name(entity), short_name(wanted));
    match wanted.strip_prefix("dyn ") {
        Some(behavior) => panic!("`{entity}` does not have the behaviour `{behavior}`"),
        None => panic!("`{entity}` is not `{wanted}` and does not extend it"),
    }
}

/// Turns `game::Glow<footlight::Sprite>` into `Glow<Sprite>`.
pub(crate) fn short_name(type_name: &str) -> String {
    let is_in_segment = |c: char| c.is_alphanumeric() || "_{}".contains(c);
    let parts = type_name.split_inclusive("::");
    parts
        .map(|part| {
            part.strip_suffix("::").map_or(part, |path| path.trim_end_matches(is_in_segment))
        })
        .collect()
}
