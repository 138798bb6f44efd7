//! A screen that outlives its process.

use crate::prefab::Factory;
use crate::scene::{Context, Service};

/// Saves its scene whenever that stops running.
struct Resume {
    factory: Factory,
    slot: String,
    is_stopped: bool,
}

impl Service for Resume {
    fn on_pause(&mut self, cx: &mut Context) {
        if self.is_stopped {
            return;
        }
        if cx.is_ending() && !cx.host.is_quitting {
            return forget(&self.slot, cx);
        }
        self.factory
            .save(cx, &self.slot, |saved, cx| saved.unwrap_or_else(|error| cx.report(error)));
    }
}

fn forget(slot: &str, cx: &mut Context) {
    cx.saves().delete(slot).unwrap_or_else(|error| cx.report(error));
}

/// # Resuming
impl Factory {
    /// Has this screen go on where it was, however the game was ended. Call it in `on_enter`, which should fill the scene as
    /// for a new game.
    ///
    /// The scene is [restored](Self::restore) from the slot if that has a snapshot, and `then` is told whether it was. From
    /// then on it is [saved](Self::save) each time that it pauses: under a dialog, in the background, and as the game
    /// quits. When the player leaves the screen, the slot is emptied. A failure is logged, and kept for
    /// [`take_error`](crate::Scene::take_error).
    ///
    /// ```
    /// # use footlight::{Assets, Factory, Saves, prelude::*};
    /// fn level(cx: &mut Context) {
    ///     let clock = Tween::rotate_by(1.0, 1.0).forever();
    ///     cx.add(TextSprite::new("|").with_animation(clock));
    ///     Factory::new(Assets::default()).resume(cx, "level", |_, _| {});
    /// }
    ///
    /// let saves = Saves::in_memory();
    /// let mut game = Harness::new(App::new("Clock", level).with_service(saves.clone()));
    /// game.advance(2.0);
    /// drop(game);
    ///
    /// let game = Harness::new(App::new("Clock", level).with_service(saves));
    /// assert_eq!(game.scene().all::<TextSprite>().next().unwrap().1.rotation().round(), 2.0);
    /// ```
    ///
    /// # Panics
    /// If the screen resumes already.
    #[doc(alias("onRestoreInstanceState", "autosave"))]
    #[track_caller]
    pub fn resume(
        &self,
        cx: &mut Context,
        slot: &str,
        then: impl FnOnce(bool, &mut Context) + 'static,
    ) {
        let resume = Resume { factory: self.clone(), slot: slot.into(), is_stopped: false };
        cx.transient(|cx| cx.add_service(resume));
        self.restore(cx, slot, |restored, cx| {
            let is_restored = restored.unwrap_or_else(|error| {
                cx.report(error);
                false
            });
            then(is_restored, cx);
        });
    }

    /// Empties the slot that this screen [resumes](Self::resume) from, and saves to it no more, as when its game is over.
    pub fn stop_resuming(cx: &mut Context) {
        if let Some(resume) = cx.service_mut::<Resume>() {
            resume.is_stopped = true;
            forget(&resume.slot.clone(), cx);
        }
    }
}
