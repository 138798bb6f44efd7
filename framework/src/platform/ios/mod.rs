//! Runs a game in a scene of UIKit, all on the main thread.
//!
//! miniquad's own loop there has no scenes, which Apple now requires, and no pause, density or cancelled touches.
#![allow(unsafe_code)]

mod delegates;
mod field;
mod gl;
mod phone;
mod view;

use std::cell::RefCell;

use objc2::{ClassType, MainThreadMarker};
use objc2_foundation::NSString;
use objc2_ui_kit::UIApplication;
use phone::Phone;

pub(super) use super::desktop::{data_folder, prepare_console, read_packaged, write_log};
use super::game_loop::{GameLoop, WindowOptions};
use super::system::Report;
use crate::error::{Error, ErrorKind, Result};
use crate::stage::Setup;

thread_local! {
    /// Until there is a view to start the game in.
    static WAITING: RefCell<Option<(Setup, WindowOptions)>> = const { RefCell::new(None) };
    static GAME: RefCell<Option<GameLoop<Phone>>> = const { RefCell::new(None) };
    /// What UIKit reports before the game starts, or while it is running a frame.
    static REPORTS: RefCell<Vec<Report>> = const { RefCell::new(Vec::new()) };
}

/// It returns only if it fails.
pub(crate) fn run_window(setup: Setup, options: WindowOptions) -> Result<()> {
    let wrong_thread =
        || Error::new(ErrorKind::Usage, "App::run", "on iOS it must be called from `main`");
    let main_thread = MainThreadMarker::new().ok_or_else(wrong_thread)?;
    WAITING.set(Some((setup, options)));
    // UIKit finds both classes by name, and this registers them. Info.plist names the scene's.
    let [app, _] = [delegates::AppDelegate::class(), delegates::SceneDelegate::class()];
    UIApplication::main(None, Some(&NSString::from_str(&app.name().to_string_lossy())), main_thread)
}

/// At once if that can be done, since a pause is followed by no frame.
fn report(report: Report) {
    REPORTS.with_borrow_mut(|reports| reports.push(report));
    with_game(|_| {});
}

fn with_game(act: impl FnOnce(&mut GameLoop<Phone>)) {
    GAME.with(|game| {
        if let Ok(Some(game)) = game.try_borrow_mut().as_deref_mut() {
            REPORTS.take().into_iter().for_each(|report| game.hear(report));
            act(game);
        }
    });
}

/// `view` has been laid out. It is not the first if iOS has let the scene go while the game was in the background.
fn show_in(view: &view::GameView) {
    if let Some((setup, options)) = WAITING.take() {
        let game = GameLoop::new(
            setup,
            options,
            Phone::new(view).unwrap_or_else(|error| exit(Err(error))),
        );
        GAME.set(Some(game));
    }
    with_game(|game| game.system.move_to(view));
}

fn run_frame() {
    with_game(|game| {
        if game.system.follow_view() {
            game.hear(Report::Outdated);
        }
        if let Some(outcome) = game.frame() {
            exit(outcome)
        }
    });
}

/// An app has no other way to close itself.
fn exit(outcome: Result<()>) -> ! {
    std::process::exit(outcome.inspect_err(|error| log::error!("{error}")).is_err().into())
}
