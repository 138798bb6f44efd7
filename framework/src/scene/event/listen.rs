//! The ways to listen: as an entity, a component or a screen, and from outside.

use std::any::{TypeId, type_name};

use super::ListenerId;
use crate::scene::entity::short_name;
use crate::scene::{Component, Context, Entity, EntityExt, EntityId, Propagation, Scene};

impl Scene {
    /// Listens for the events of type `E` that are sent to `target` or broadcast. For broadcasts
    /// alone, listen to the [`root`](Self::root). See [`send`](Self::send) for the rules. A listener returns a
    /// [`Propagation`], or nothing to let the event go on.
    ///
    /// In the listener, [`me`](Context::me) is the target, and nothing is lent out. It ends with the
    /// target, or with the entity or component whose callback made it.
    pub fn listen_to<E: 'static, P: Into<Propagation>>(
        &mut self,
        target: impl Into<EntityId>,
        priority: i32,
        mut listener: impl FnMut(&mut E, &mut Context) -> P + 'static,
    ) -> ListenerId {
        self.add_listener(target.into(), priority, move |event, cx| listener(event, cx).into())
    }
}

impl Context<'_> {
    /// The scene's half of [`ScreenExt::listen`](crate::ScreenExt::listen).
    pub(crate) fn listen_as_screen<E: 'static>(
        &mut self,
        priority: i32,
        listener: impl FnMut(&mut E, &mut Context) -> Propagation + 'static,
    ) -> ListenerId {
        let id = self.with_context(|cx| {
            let root = cx.root();
            cx.add_listener(root, priority, listener)
        });
        self.subscriptions
            .listeners
            .get_mut(id)
            .into_iter()
            .for_each(|added| added.needs_screen = true);
        id
    }

    /// The body of [`EntityExt::listen`].
    #[track_caller]
    pub(in crate::scene) fn listen_as_entity<T: ?Sized + 'static, E: 'static>(
        &mut self,
        priority: i32,
        mut listener: impl FnMut(&mut T, &mut E, &mut Context) -> Propagation + 'static,
    ) -> ListenerId {
        let (me, scope) = (self.me(), self.callbacks.scope());
        let is_lent = self.graph.get(me).is_some_and(|node| node.entity.is_none());
        assert!(is_lent, "`listen` is for an entity's own hooks; elsewhere, use `listen_to`");
        self.add_listener(me, priority, move |event, cx| {
            cx.wake(me);
            cx.call_for(scope, |entity, cx| listener(entity.expect(), event, cx))
        })
    }
}

/// Lets a component listen to its owner.
pub trait ComponentExt: Component + Sized {
    /// Listens for the events of type `E` that are sent to the owner or broadcast, until the
    /// component is detached. The listener gets the component, the event and the owner. See
    /// [`Scene::send`] for the rules.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// struct Armor { thickness: f32 }
    ///
    /// impl Component for Armor {
    ///     fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
    ///         self.listen(cx, 5, |armor, damage: &mut Damage, _owner, _cx| {
    ///             damage.amount -= armor.thickness;
    ///             if damage.amount > 0.0 { Propagation::Continue } else { Propagation::Stop }
    ///         });
    ///     }
    /// }
    ///
    /// let mut scene = Scene::new();
    /// let knight = scene.add(Sprite::new());
    /// scene.attach(knight, Health::new(100.0));
    /// scene.attach(knight, Armor { thickness: 4.0 });
    /// scene.send(knight, Damage::new(10.0));
    /// assert_eq!(scene.component::<Health>(knight).unwrap().current(), 94.0);
    /// ```
    ///
    /// # Panics
    /// Unless it is called from one of this component's own callbacks.
    #[track_caller]
    fn listen<E: 'static, P: Into<Propagation>>(
        &self,
        cx: &mut Context,
        priority: i32,
        mut listener: impl FnMut(&mut Self, &mut E, &mut dyn Entity, &mut Context) -> P + 'static,
    ) -> ListenerId {
        let scope = cx.callbacks.scope();
        assert!(
            cx.part_mut(scope).is_some_and(|part| part.kind.type_id == TypeId::of::<Self>()),
            "`listen` is for the hooks of an attached `{}`; elsewhere, use `listen_to`",
            short_name(type_name::<Self>())
        );
        cx.add_listener(scope.entity, priority, move |event, cx| {
            cx.wake(scope.entity);
            cx.call_component(scope, |component, owner, cx| {
                listener(component.downcast_mut().expect("its type was checked"), event, owner, cx)
                    .into()
            })
        })
    }
}

impl<C: Component> ComponentExt for C {}
