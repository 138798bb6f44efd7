//! An editor that opens inside a running Footlight game, and saves to the maps and prefabs that the game loads.
//!
//! ```
//! use footlight::{Assets, Factory, prelude::*};
//! use footlight_editor::Editor;
//!
//! // Pass it `res::all()`.
//! fn app(assets: Assets) -> App {
//!     let factory = Factory::new(assets);
//!     App::new("Cave", |_: &mut Context| {}).with_tool(Editor::new(factory))
//! }
//! ```
//!
//! F4 opens it, and F1 then lists its keys. The manual's page on the editor has the rest.

mod command;
mod dispatch;
mod files;
mod panels;
mod shortcuts;
mod view;
mod workspace;

use std::fmt;

use command::Command;
use footlight::prelude::*;
use footlight::{Factory, Saves, Tool, Workbench};
use panels::Panels;
use view::View;
use workspace::Workspace;

/// `cargo footlight edit` sets it to the file to open, or to nothing.
const OPEN_VARIABLE: &str = "FOOTLIGHT_EDIT";

/// What an action gives, or why it is refused.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The editor. Give it to [`App::with_tool`], behind a feature of the game's own so that a shipped build has none of it.
///
/// ```
/// # use footlight::{Factory, prelude::*};
/// # use footlight_editor::Editor;
/// // The factory is the one that the game spawns with.
/// fn with_editor(app: App, factory: &Factory) -> App {
///     app.with_tool(Editor::new(factory.clone()).with_key(Key::F12))
/// }
/// ```
pub struct Editor {
    workspace: Workspace,
    view: View,
    /// From its first opening.
    panels: Option<Panels>,
    key: Key,
    /// If it opens as the game starts, the file that it opens on, which can be empty.
    start: Option<String>,
}

impl Editor {
    /// Give it the factory that the game spawns with, which knows its kinds and assets. Make it before anything is spawned.
    pub fn new(factory: Factory) -> Self {
        let (workspace, start) = (Workspace::new(factory), std::env::var(OPEN_VARIABLE).ok());
        Self { workspace, view: View::default(), panels: None, key: Key::F4, start }
    }

    /// Sets the key that opens and closes it. The default is F4.
    #[must_use]
    pub fn with_key(self, key: Key) -> Self {
        Self { key, ..self }
    }

    /// Has it be open as the game starts, as `cargo footlight edit` does.
    #[must_use]
    pub fn opened(self) -> Self {
        Self { start: self.start.or(Some(String::new())), ..self }
    }

    /// Says which screen plays a map or a prefab that has been opened by itself, given its path. Without this, or for `None`, it
    /// plays alone in an empty screen. A game needs it if its entities expect a hero, a service or a shared value.
    #[must_use]
    pub fn with_screen(
        mut self,
        screen_for: impl Fn(&str) -> Option<Box<dyn Screen>> + 'static,
    ) -> Self {
        self.workspace.screen_for = Box::new(screen_for);
        self
    }

    /// Sets where unsaved edits are kept against a crash. The default is beside the game's own saves, or in a test nowhere.
    #[must_use]
    pub fn with_recovery(mut self, saves: Saves) -> Self {
        self.workspace.recovery = Some(saves);
        self
    }

    /// The entities of the game that are selected.
    pub fn selection(&self) -> &[EntityId] {
        &self.workspace.selection
    }

    /// Where a point of the game's world is shown among the editor's widgets, for a test to click.
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        self.view.camera.to_screen().transform_point2(point)
    }
}

impl Tool for Editor {
    fn on_open(&mut self, cx: &mut Context, game: &mut Workbench) {
        self.workspace.is_playing = false;
        self.workspace.touch();
        if self.panels.is_some() {
            return;
        }
        command::listen(cx);
        self.panels = Some(Panels::add(cx));
        let saves = self.workspace.recovery.get_or_insert_with(|| cx.saves());
        if let Some(found) = files::recovery::load(saves, &self.workspace.design) {
            Command::Ask(panels::Question::recovery(found)).send(cx);
        }
        let scene = game.scene();
        match self.start.take() {
            Some(file) if !file.is_empty() => Command::Open(file).send(cx),
            // There is nothing to edit until it has been played past its menus.
            Some(_) if scene.children(scene.root()).next().is_none() => {
                [Command::SwapView, Command::PlayOrPause]
                    .into_iter()
                    .for_each(|command| command.send(cx));
            }
            _ => {}
        }
    }

    fn update(&mut self, cx: &mut Context, game: &mut Workbench) {
        let Self { workspace, view, panels: Some(panels), .. } = self else { return };
        dispatch::Frame { workspace, view, panels, cx, game }.run();
    }

    fn on_close(&mut self, _: &mut Context, game: &mut Workbench) {
        self.view.cancel(&mut self.workspace, game);
        if self.workspace.is_showing_a_still() {
            self.workspace.close_file(game);
        }
    }

    fn on_back(&mut self, cx: &mut Context, _: &mut Workbench) {
        Command::Cancel.send(cx);
    }

    fn key(&self) -> Key {
        self.key
    }

    fn starts_open(&self) -> bool {
        self.start.is_some()
    }

    fn has_unsaved_work(&self) -> bool {
        self.workspace.files.unsaved().next().is_some()
            || self.panels.as_ref().is_some_and(|panels| panels.was_typing)
    }

    fn on_quit_request(&mut self, cx: &mut Context, _: &mut Workbench) {
        Command::Quit.send(cx);
    }
}

impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Editor").field("selection", &self.selection()).finish_non_exhaustive()
    }
}

/// Compiles and runs the code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/editor.md")]
struct Manual;
