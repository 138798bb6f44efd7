//! A tool, such as an editor, that shares the window with the game. The `dock` holds it, and hands it a `workbench`.

mod dock;
mod log_tail;
mod picture;
mod workbench;

pub(crate) use dock::Dock;
use downcast_rs::{Downcast, impl_downcast};
pub(crate) use log_tail::note_log;
pub use workbench::{GameView, Workbench};

use crate::input::Key;
use crate::scene::Context;

/// Something that a key opens over the running game, such as an editor. Give it to
/// [`App::with_tool`](crate::App::with_tool). It needs the feature `design`.
///
/// It has a scene of its own, with its own input and shared values, which fills the window at one unit to the
/// density-independent pixel. While it is open it gets all input, and the game runs only as it says. While it is closed,
/// none of its code runs.
///
/// ```
/// # use footlight::{Tool, Workbench, prelude::*};
/// struct Census(usize);
///
/// impl Tool for Census {
///     fn on_open(&mut self, cx: &mut Context, _: &mut Workbench) {
///         cx.set_background(Color::hex(0x202020));
///     }
///
///     fn update(&mut self, _: &mut Context, game: &mut Workbench) {
///         self.0 = game.scene().count::<TextSprite>();
///     }
/// }
///
/// let app = App::new("Hello", |cx: &mut Context| _ = cx.add(TextSprite::new("Hello")));
/// let mut game = Harness::new(app.with_tool(Census(0)));
/// game.press(Key::F4);
/// assert_eq!(game.tool::<Census>().unwrap().0, 1);
/// ```
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Tool: Downcast {
    /// Called each time that it opens. Its scene is as it left it, and at first empty.
    fn on_open(&mut self, cx: &mut Context, game: &mut Workbench);

    /// Called in every frame while it is open, after its entities and before the game's frame.
    fn update(&mut self, cx: &mut Context, game: &mut Workbench);

    /// Called as its key closes it.
    fn on_close(&mut self, cx: &mut Context, game: &mut Workbench) {}

    /// Called for Escape, unless a widget has taken that.
    fn on_back(&mut self, cx: &mut Context, game: &mut Workbench) {}

    /// The key that opens and closes it.
    fn key(&self) -> Key {
        Key::F4
    }

    /// Whether it opens as the game starts.
    fn starts_open(&self) -> bool {
        false
    }

    /// While this is true, closing the window or ending the game opens the tool and calls `on_quit_request` instead. A browser
    /// asks by itself.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// The place to ask what is to become of that work, and then to call [`Workbench::quit`].
    fn on_quit_request(&mut self, cx: &mut Context, game: &mut Workbench) {}
}
impl_downcast!(Tool);
