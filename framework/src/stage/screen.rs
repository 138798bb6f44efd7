use std::any::Any;

use downcast_rs::{Downcast, impl_downcast};

use crate::scene::Context;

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
pub trait Screen: Downcast + TypeName {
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
    /// before `on_resume`.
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
}
impl_downcast!(Screen);

/// It cannot be named outside the crate.
pub trait TypeName {
    #[doc(hidden)]
    fn __screen_type(&self) -> &'static str;
}

impl<T: Screen> TypeName for T {
    fn __screen_type(&self) -> &'static str {
        std::any::type_name::<T>()
    }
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
}
