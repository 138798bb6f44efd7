use std::any::{Any, type_name};

use downcast_rs::{Downcast, impl_downcast};

use crate::scene::{Context, HeldScreen, ListenerId, Propagation, Scene, short_name};

/// One screen of a game, such as a menu, a level or a dialog. It drives a [`Scene`](crate::Scene)
/// of its own, much as an Android activity drives its views.
///
/// Only the top screen runs and gets input. A closure is a screen that has only `on_enter`.
///
/// ```
/// # use footlight::prelude::*;
/// # use std::any::Any;
/// struct Level;
/// struct AreYouSure;
/// struct Yes;
///
/// impl Screen for Level {
///     fn on_enter(&mut self, _: &mut Context) {}
///
///     fn on_back(&mut self, cx: &mut Context) {
///         cx.push_dialog(AreYouSure);
///     }
///
///     fn on_result(&mut self, result: Box<dyn Any>, cx: &mut Context) {
///         if result.is::<Yes>() {
///             cx.pop_screen();
///         }
///     }
/// }
///
/// impl Screen for AreYouSure {
///     fn on_enter(&mut self, cx: &mut Context) {
///         let label = TextSprite::new("Leave").at(vec2(100.0, 100.0));
///         cx.add(TouchButton::new(label, |_, cx| cx.pop_screen_with(Yes)));
///     }
/// }
///
/// let mut game = Harness::new(App::new("Exit", Level));
/// game.back();
/// game.tap(vec2(100.0, 100.0));
/// assert!(!game.is_running());
/// ```
///
/// # The life of a screen
/// `on_enter` and `on_resize` come first. Then `on_pause` and `on_resume` alternate as it stops and
/// starts running. However it leaves, it is paused first, once. Then comes `on_exit`, followed by
/// `on_detach` of its entities.
#[expect(unused_variables, reason = "the names are documentation")]
#[doc(alias("Activity", "Route", "Level", "State"))]
pub trait Screen: Downcast {
    /// Fills the new scene.
    fn on_enter(&mut self, cx: &mut Context);

    /// Called after `on_enter` and whenever the [viewport](crate::Scene::viewport) changes, also
    /// while covered: the place to lay out the HUD.
    fn on_resize(&mut self, cx: &mut Context) {}

    /// Called every frame, after the entities and services.
    fn update(&mut self, cx: &mut Context) {}

    /// Called on every fixed step, after the entities and services.
    fn fixed_update(&mut self, cx: &mut Context) {}

    /// Called for Android's Back, or Escape. By default the screen closes.
    fn on_back(&mut self, cx: &mut Context) {
        cx.pop_screen();
    }

    /// Receives what the screen above gave to [`pop_screen_with`](Context::pop_screen_with),
    /// before `on_resume`. If it then closes, it is still resumed and paused first.
    fn on_result(&mut self, result: Box<dyn Any>, cx: &mut Context) {}

    /// Called when it stops running, and so the place to save: another screen covers it, the game goes
    /// to the [background](Context::is_in_background), or it is [closing](crate::Scene::is_ending), alone or
    /// with the game. Its touches have been cancelled. One that is closing cannot change screens from here.
    fn on_pause(&mut self, cx: &mut Context) {}

    /// Called when it is on top and in the foreground again.
    fn on_resume(&mut self, cx: &mut Context) {}

    /// Called on every screen when the system is short of memory: drop the assets that can be
    /// loaded again. Desktops and browsers give no such notice.
    fn on_low_memory(&mut self, cx: &mut Context) {}

    /// Called when it closes, while its entities are still there.
    fn on_exit(&mut self, cx: &mut Context) {}

    /// The name of its type or, for one of ours that only holds a game's screen, of that one's.
    #[doc(hidden)]
    fn __screen_type(&self) -> &'static str {
        type_name::<Self>()
    }
}
impl_downcast!(Screen);

/// Lets a screen listen to its scene.
pub trait ScreenExt: Screen + Sized {
    /// Listens for the events of type `E` that are broadcast or sent to the root, until the screen closes.
    /// See [`Scene::send`] for the rules.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// struct Leaked;
    /// struct Level { lives: u32 }
    ///
    /// impl Screen for Level {
    ///     fn on_enter(&mut self, cx: &mut Context) {
    ///         self.listen(cx, 0, |level, _: &mut Leaked, _cx| level.lives -= 1);
    ///     }
    /// }
    ///
    /// let mut game = Harness::new(App::new("Siege", Level { lives: 3 }));
    /// game.with_context(|cx| cx.broadcast(Leaked));
    /// assert_eq!(game.screen::<Level>().unwrap().lives, 2);
    /// ```
    ///
    /// # Panics
    /// At the first event, if this is not the screen of the context's scene.
    fn listen<E: 'static, P: Into<Propagation>>(
        &self,
        cx: &mut Context,
        priority: i32,
        mut listener: impl FnMut(&mut Self, &mut E, &mut Context) -> P + 'static,
    ) -> ListenerId {
        cx.listen_as_screen(priority, move |event, cx| {
            let heard =
                lend(cx, |screen, cx| Some(listener(screen.downcast_mut()?, event, cx).into()));
            heard.flatten().unwrap_or_else(|| {
                let name = short_name(type_name::<Self>());
                panic!(
                    "`{name}` is not this scene's screen; have that one listen, or use `listen_to`"
                )
            })
        })
    }
}

impl<S: Screen> ScreenExt for S {}

/// A screen is kept in its scene, where its listeners can reach it.
pub(super) struct Held(pub Box<dyn Screen>);

impl HeldScreen for Held {
    fn object(&mut self) -> &mut dyn Any {
        (*self.0).as_any_mut()
    }

    fn type_name(&self) -> &'static str {
        self.0.__screen_type()
    }
}

pub(super) fn screen_of(scene: &Scene) -> Option<&dyn Screen> {
    Some(&*(scene.screen.as_deref()? as &dyn Any).downcast_ref::<Held>()?.0)
}

/// Lends the scene's screen out to a callback, as an entity is to its own.
pub(super) fn lend<R>(
    cx: &mut Context,
    callback: impl FnOnce(&mut dyn Screen, &mut Context) -> R,
) -> Option<R> {
    let mut screen = cx.screen.take()?;
    let account = cx.begin_charge(|_| Some(screen.type_name()));
    let result = (&mut *screen as &mut dyn Any)
        .downcast_mut()
        .map(|Held(screen)| callback(&mut **screen, cx));
    cx.end_charge(account);
    cx.screen = Some(screen);
    result
}

/// Runs a hook of the scene's screen.
pub(super) fn call(scene: &mut Scene, hook: impl FnOnce(&mut dyn Screen, &mut Context)) {
    scene.with_context(|cx| lend(cx, hook));
}

impl<F: FnMut(&mut Context) + 'static> Screen for F {
    fn on_enter(&mut self, cx: &mut Context) {
        self(cx);
    }
}

/// For a screen whose type is not known, as from a table of levels.
impl Screen for Box<dyn Screen> {
    fn on_enter(&mut self, cx: &mut Context) {
        (**self).on_enter(cx);
    }

    fn on_resize(&mut self, cx: &mut Context) {
        (**self).on_resize(cx);
    }

    fn update(&mut self, cx: &mut Context) {
        (**self).update(cx);
    }

    fn fixed_update(&mut self, cx: &mut Context) {
        (**self).fixed_update(cx);
    }

    fn on_back(&mut self, cx: &mut Context) {
        (**self).on_back(cx);
    }

    fn on_pause(&mut self, cx: &mut Context) {
        (**self).on_pause(cx);
    }

    fn on_resume(&mut self, cx: &mut Context) {
        (**self).on_resume(cx);
    }

    fn on_exit(&mut self, cx: &mut Context) {
        (**self).on_exit(cx);
    }

    fn on_low_memory(&mut self, cx: &mut Context) {
        (**self).on_low_memory(cx);
    }

    fn on_result(&mut self, result: Box<dyn Any>, cx: &mut Context) {
        (**self).on_result(result, cx);
    }

    fn __screen_type(&self) -> &'static str {
        (**self).__screen_type()
    }
}

/// A resource for a title screen, which says that Back leaves the game from there. While that screen is the only
/// one, Android shows the home screen behind the player's gesture and does not call [`Screen::on_back`]. Other
/// platforms ignore it.
///
/// ```
/// # use footlight::{BackLeavesGame, prelude::*};
/// App::new("Title", |cx: &mut Context| cx.set_resource(BackLeavesGame));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias("predictive back", "OnBackInvokedCallback"))]
pub struct BackLeavesGame;
