//! Parts that attach to any entity.

mod edit;
mod hooks;
mod store;

use downcast_rs::{Downcast, impl_downcast};
pub use edit::AttachError;
pub(super) use hooks::Turn;
pub(super) use store::{Components, Hooks};

use super::{Activity, Collision, Context, CustomBehavior, Entity};
use crate::draw::Canvas;
use crate::geometry::Rect;

/// A reusable part that attaches to any entity. A power-up, for example, can be one component that its owner's code
/// never mentions. See [`Scene::attach`](crate::Scene::attach).
///
/// Each hook is handed the owner, as its outermost object. [`cx.me()`](Context::me) is the owner's
/// id, so `cx.component::<Health>(cx.me())` reaches a sibling.
///
/// ```
/// # use footlight::prelude::*;
/// struct Dizzy;
///
/// impl Component for Dizzy {
///     fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
///         cx.after(2.0, |cx| cx.detach_self());
///     }
///
///     fn update(&mut self, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
///         owner.expect::<dyn Transformable>().rotate(cx.dt());
///         Activity::Awake
///     }
/// }
///
/// let mut scene = Scene::new();
/// let hero = scene.add(Sprite::new());
/// scene.attach(hero, Dizzy);
/// scene.advance(1.0);
/// assert_eq!(scene[hero].rotation(), 1.0);
/// scene.advance(1.0);
/// assert!(!scene.has_component::<Dizzy>(hero));
/// ```
///
/// # The life of a component
/// As with entities, attaching and detaching take effect at once, and the hooks wait until the
/// outermost callback has returned. Each `on_attach` is matched by one `on_detach`. Detaching ends
/// the listeners and timers that the component made. When the owner is removed, its components are
/// detached last to first, before its own `on_detach`, with no sibling hooks.
///
/// Components take their turns after their owner, in the order they were attached. They and the
/// owner wake and sleep as one.
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Component: Downcast {
    /// Called once, after it has joined its owner. This is the place to [listen](crate::ComponentExt::listen).
    fn on_attach(&mut self, owner: &mut dyn Entity, cx: &mut Context) {}

    /// Called once, before it is dropped.
    fn on_detach(&mut self, owner: &mut dyn Entity, cx: &mut Context) {}

    /// Called each frame while the owner is awake.
    fn update(&mut self, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
        cx.forgo::<Self>(Hooks::UPDATE);
        Activity::Asleep
    }

    /// Called on each fixed step while the owner is awake.
    fn fixed_update(&mut self, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
        cx.forgo::<Self>(Hooks::FIXED_UPDATE);
        Activity::Asleep
    }

    /// Hears the owner's [`Collision`] events, as a listener of priority 0.
    fn on_collision(&mut self, collision: &Collision, owner: &mut dyn Entity, cx: &mut Context) {
        cx.forgo::<Self>(Hooks::COLLISION);
    }

    /// Called after a later sibling's `on_attach`.
    fn on_sibling_attached(
        &mut self,
        sibling: &dyn Component,
        owner: &mut dyn Entity,
        cx: &mut Context,
    ) {
    }

    /// Called after a sibling's `on_detach`.
    fn on_sibling_detached(
        &mut self,
        sibling: &dyn Component,
        owner: &mut dyn Entity,
        cx: &mut Context,
    ) {
    }

    /// Draws in the owner's local space, with the owner's tint, alpha and visibility, and inside
    /// [`bounds`](Self::bounds). It runs again after any of the component's callbacks, or after it
    /// is fetched mutably.
    fn render(&self, canvas: &mut Canvas) {}

    /// The area that `render` draws in. While it is empty, as by default, `render` is not called.
    fn bounds(&self) -> Rect {
        Rect::EMPTY
    }

    /// Higher priorities draw first. The owner has 0, so above that is under it, and the rest are
    /// over it but under its children. The default is -1.
    fn draw_priority(&self) -> i32 {
        -1
    }

    /// An entity has one component of a type, or one for each variant of it.
    fn variant(&self) -> &str {
        ""
    }

    /// The traits that it can be found by, as in `cx.component::<dyn Brain>(entity)`. The body is a
    /// call of [`custom_behaviors!`](crate::custom_behaviors).
    fn custom_behaviors(&self) -> &'static [CustomBehavior] {
        &[]
    }
}
impl_downcast!(Component);
