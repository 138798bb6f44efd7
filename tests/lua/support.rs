//! Small games whose scripts call `note(…)` for a test to read.

use footlight::prelude::*;
use footlight::{Assets, Factory};
use footlight_lua::Scripts;

/// Loaded first, by its name.
pub const PREAMBLE: (&str, &str) = (
    "0.lua",
    r#"
    function note(...)
      local words = table.pack(...)
      for place = 1, words.n do words[place] = tostring(words[place]) end
      game.note(table.concat(words, " "))
    end
    Main = class("Main", "Screen")
    function Main:on_signal(name) if name == "go" then go(self) end end
    "#,
);

#[derive(Default)]
pub struct Notes(Vec<String>);

pub fn assets(files: &[(&str, &str)]) -> Assets {
    Assets::from_files(files.iter().copied().chain([PREAMBLE]))
}

pub fn load(factory: Factory) -> Scripts {
    Scripts::load(factory)
        .unwrap()
        .with_function("note", |words: String, cx| cx.shared_mut::<Notes>().0.push(words))
}

pub fn app(scripts: &Scripts) -> App {
    App::new("Test", scripts.screen("Main").unwrap())
        .with_shared(Notes::default())
        .with_service(scripts.clone())
}

pub fn game(files: &[(&str, &str)]) -> Harness {
    Harness::new(app(&load(Factory::new(assets(files)))))
}

/// Has the screen call the script's function `go`, and returns the notes so far.
pub fn go(game: &mut Harness) -> Vec<String> {
    signal(game, "go")
}

pub fn signal(game: &mut Harness, name: &'static str) -> Vec<String> {
    game.with_context(|cx| cx.broadcast(Signal::new(name)));
    notes(game)
}

pub fn notes(game: &mut Harness) -> Vec<String> {
    game.with_context(take_notes)
}

pub fn take_notes(cx: &mut Context) -> Vec<String> {
    std::mem::take(&mut cx.shared_mut::<Notes>().0)
}

pub fn after(game: &mut Harness, seconds: f32) -> Vec<String> {
    game.advance(seconds);
    notes(game)
}

/// A game whose `go` has this body, from line 1 of a.lua.
pub fn game_of(body: &str) -> Harness {
    game(&[("a.lua", &format!("function go(self) {body}\nend"))])
}

pub fn notes_of(body: &str) -> Vec<String> {
    go(&mut game_of(body))
}

#[track_caller]
pub fn failure(game: &mut Harness) -> String {
    game.expect_failure(|game| _ = go(game)).to_string()
}

/// The first line of the error that a body has.
#[track_caller]
pub fn error_of(body: &str) -> String {
    failure(&mut game_of(body)).lines().next().unwrap().into()
}

pub fn position(game: &Harness, name: &str) -> Vec2 {
    game.scene().find::<dyn Transformable>(name).unwrap().position()
}

pub fn scripts_of(game: &mut Harness) -> Scripts {
    game.with_context(|cx| cx.service::<Scripts>().unwrap().clone())
}
