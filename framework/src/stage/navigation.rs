//! What game code can ask of the stack of screens.

use std::any::Any;

use super::{Screen, Transition};
use crate::assets::Assets;
use crate::scene::Context;

pub(super) enum Request {
    Push {
        screen: Box<dyn Screen>,
        is_dialog: bool,
    },
    /// `kept` lives as long as the new screen.
    Replace {
        screen: Box<dyn Screen>,
        kept: Vec<Box<dyn Any + Send>>,
    },
    ReplaceAll(Box<dyn Screen>),
    Pop {
        result: Option<Box<dyn Any>>,
    },
    Transition(Box<dyn Transition>),
    Quit,
    FollowReload,
}

/// # Screens
/// These take effect, in order, once the current input event or frame is over. "This screen" is the
/// one whose scene the context belongs to, so closing it twice does not close the one beneath.
impl Context<'_> {
    /// Has the changes of screen that follow be shown through a transition, so it comes before them. One
    /// that is still running plays on, as this one's old picture.
    ///
    /// The screens change at once, as they would without it, and the new one runs. The old ones are seen
    /// as they were left. Until it is over the game gets no touch, key or Back, and a key that is still held then
    /// counts as down, but not as pressed.
    ///
    /// ```
    /// # use footlight::{Fade, prelude::*};
    /// fn next_level(level: impl Screen, cx: &mut Context) {
    ///     cx.with_transition(Fade::through(Color::BLACK, 0.6)).replace_screen(level);
    /// }
    /// ```
    pub fn with_transition(&mut self, transition: impl Transition) -> &mut Self {
        self.request(Request::Transition(Box::new(transition)));
        self
    }

    /// Opens a screen that hides and halts those beneath it.
    #[doc(alias("startActivity"))]
    pub fn push_screen(&mut self, screen: impl Screen) {
        self.request(Request::Push { screen: Box::new(screen), is_dialog: false });
    }

    /// Opens a screen over the current one, which stays visible and halted.
    pub fn push_dialog(&mut self, screen: impl Screen) {
        self.request(Request::Push { screen: Box::new(screen), is_dialog: true });
    }

    /// Closes this screen and opens another in its place, as a dialog if this was one.
    #[doc(alias("change_scene", "setScreen"))]
    pub fn replace_screen(&mut self, screen: impl Screen) {
        self.request(Request::Replace { screen: Box::new(screen), kept: Vec::new() });
    }

    /// Closes every screen and opens another, as a dialog's "Play again" does.
    pub fn replace_all_screens(&mut self, screen: impl Screen) {
        self.request(Request::ReplaceAll(Box::new(screen)));
    }

    /// Closes this screen. Closing the last one ends the game.
    pub fn pop_screen(&mut self) {
        self.request(Request::Pop { result: None });
    }

    /// Closes this screen, and hands `result` to [`Screen::on_result`] of the one beneath.
    pub fn pop_screen_with(&mut self, result: impl Any) {
        self.request(Request::Pop { result: Some(Box::new(result)) });
    }

    /// Closes every screen, which ends the game.
    pub fn quit(&mut self) {
        self.request(Request::Quit);
    }

    /// Reads again whatever was loaded from files of `assets` that have changed, and shows it on every
    /// screen. What no longer loads is logged, and stays as it was. Returns whether any file had changed.
    ///
    /// A debug build in a desktop window does this by itself, four times a second.
    pub fn reload_assets(&mut self, assets: &Assets) -> bool {
        let has_changed = assets.reload_changed();
        if has_changed {
            self.request(Request::FollowReload);
        }
        has_changed
    }

    pub(super) fn request(&mut self, request: Request) {
        self.host.requests.push(Box::new(request));
    }
}
