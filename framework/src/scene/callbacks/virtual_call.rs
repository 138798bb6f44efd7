//! Calls from a base to the outermost object.
//!
//! A base lies inside its subclass, so Rust cannot hand it that while its own `&mut self` lives. The call waits
//! for the callback to return, when the scene holds the whole entity again.

use crate::scene::{Activity, Context, Entity, EntityExt, EntityId, Scene};

/// How many one callback may lead to.
const MAX_CALLS: usize = 100_000;

type Call = Box<dyn FnOnce(&mut dyn Entity, &mut Context) -> Activity>;

/// In the order they were made, each with its entity.
pub(super) type VirtualCalls = Vec<(EntityId, Call)>;

impl Context<'_> {
    /// Calls a behaviour on [`me`](Self::me) with all its overrides, as `this.fire()` would in a Java base class.
    ///
    /// If that entity is in a callback, the call is made as soon as that returns, before any event or other
    /// entity's turn, even if it is removed later in that callback. Otherwise, as in a timer, it is made at once. `call` returns
    /// an [`Activity`] to keep the entity awake, or nothing.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// #[behavior]
    /// trait Weapon: Entity {
    ///     fn fire(&mut self, cx: &mut Context);
    /// }
    ///
    /// struct Tower;
    ///
    /// #[entity(implements(Weapon))]
    /// impl Entity for Tower {
    ///     fn on_attach(&mut self, cx: &mut Context) {
    ///         cx.every(1.0, |cx| cx.call_virtual(<dyn Weapon>::fire));
    ///     }
    /// }
    ///
    /// #[inherit]
    /// impl Weapon for Tower {
    ///     fn fire(&mut self, cx: &mut Context) {
    ///         cx.add(TextSprite::new("arrow"));
    ///     }
    /// }
    ///
    /// struct IceTower { tower: Tower }
    ///
    /// #[entity(extends(tower: Tower), implements(Weapon))]
    /// impl Entity for IceTower {}
    ///
    /// #[inherit]
    /// impl Weapon for IceTower {
    ///     fn fire(&mut self, cx: &mut Context) {
    ///         cx.add(TextSprite::new("icicle"));
    ///     }
    /// }
    ///
    /// let mut scene = Scene::new();
    /// scene.add(IceTower { tower: Tower });
    /// scene.advance(1.0);
    /// assert_eq!(scene.all::<TextSprite>().next().unwrap().1.text(), "icicle");
    /// ```
    ///
    /// # Panics
    /// When the call is made, if the entity does not have the behaviour.
    #[doc(alias("super", "override", "virtual"))]
    pub fn call_virtual<B: ?Sized + 'static, R: Into<Activity>>(
        &mut self,
        call: impl FnOnce(&mut B, &mut Context) -> R + 'static,
    ) {
        let me = self.me();
        let node = self.graph.get(me).filter(|_| self.contains(me));
        let Some(is_lent) = node.map(|node| node.entity.is_none()) else { return };
        self.callbacks
            .virtual_calls
            .push((me, Box::new(|entity, cx| call(entity.expect(), cx).into())));
        if !is_lent {
            self.wake(me);
            self.call(me, |_, _| {});
        }
    }
}

impl Scene {
    /// Ends a callback of the entity, which is still lent out.
    #[inline(never)]
    pub(super) fn make_virtual_calls(&mut self, id: EntityId, entity: &mut dyn Entity) {
        for _ in 0..MAX_CALLS {
            let Some(next) = self.callbacks.virtual_calls.iter().position(|call| call.0 == id)
            else {
                return;
            };
            let (_, call) = self.callbacks.virtual_calls.remove(next);
            let activity = call(entity, &mut Context::new(self, id));
            let is_animated =
                || entity.as_animatable().is_some_and(|holder| !holder.animations().is_empty());
            if activity == Activity::Awake || is_animated() {
                self.wake(id);
            }
        }
        panic!("the virtual calls of a `{}` lead to each other without end", entity.type_name());
    }
}
