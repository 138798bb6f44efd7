//! Plays the game as a player would, for tests and for machines with no display.

use std::path::{Path, PathBuf};

use footlight::prelude::*;

use crate::lizards::Lizard;
use crate::night::{NIGHTS, Tally};
use crate::screens::{Field, Title};
use crate::world::{Lantern, next_errand};

const SECONDS_BETWEEN_TAPS: f32 = 0.125;
const MAX_TAPS: usize = 2_400;
/// It steers round lizards that are nearer.
const BERTH: f32 = 44.0;

/// Starts the game, and waits for its title.
///
/// # Panics
/// If that does not come.
pub fn start(app: App) -> Harness {
    let mut game = Harness::new(app);
    game.advance(0.25);
    assert!(game.screen::<Title>().is_some(), "the title has not come: {game:?}");
    game
}

/// Taps the entity with this name, wherever it is on screen, and waits out any transition.
///
/// # Panics
/// If there is none.
pub fn tap(game: &mut Harness, name: &str) {
    let Some(entity) = game.scene().named(name) else {
        panic!("nothing is named {name:?} in {game:?}")
    };
    game.tap(game.place_of(entity));
    game.finish_transition();
}

/// Walks the field until `lanterns` are lit, or it gives up after five minutes of game time.
pub fn light(game: &mut Harness, lanterns: u32) {
    walk(game, |cx| {
        let (hero, goal) =
            next_errand(cx).filter(|_| cx.shared::<Tally>().lanterns_lit < lanterns)?;
        let near = lizards(cx).map(|lizard| hero - lizard).filter(|away| away.length() < BERTH);
        let fear: Vec2 = near.map(|away| away.normalize_or_zero() * (BERTH - away.length())).sum();
        Some(hero + (goal - hero).clamp_length_max(30.0) + fear)
    });
}

/// Runs to light every lantern, and waits for the ending.
pub fn win_the_night(game: &mut Harness) {
    game.key_down(Key::LeftShift);
    light(game, Lantern::COUNT);
    game.key_up(Key::LeftShift);
    game.advance(4.0);
}

/// Walks into the lizards until the hero faints, and waits for the ending.
pub fn lose(game: &mut Harness) {
    walk(game, |cx| lizards(cx).last());
    game.advance(2.0);
}

fn lizards(scene: &Scene) -> impl Iterator<Item = Vec2> {
    scene.all_with::<Lizard>().filter_map(|lizard| scene.world_position(lizard))
}

/// Keeps tapping the ground on the way to where `destination` says, until that is nowhere.
fn walk(game: &mut Harness, destination: impl Fn(&Context) -> Option<Vec2>) {
    for _ in 0..MAX_TAPS {
        let step = game.screen::<Field>().is_some().then(|| {
            game.with_context(|cx| {
                let hero = cx.world_position(cx.named("hero")?)?;
                Some(cx.world_to_screen(hero + (destination(cx)? - hero).clamp_length_max(30.0)))
            })
        });
        let Some(step) = step.flatten() else { return };
        game.tap(step);
        game.advance(SECONDS_BETWEEN_TAPS);
    }
}

/// Shows `look` each screen of a game that is won, and of one that is lost.
pub fn play_through(mut look: impl FnMut(&mut Harness, &str)) {
    let mut game = start(crate::app());
    game.advance(2.0);
    look(&mut game, "title");
    tap(&mut game, "settings");
    look(&mut game, "settings");
    tap(&mut game, "done");
    tap(&mut game, "play");
    look(&mut game, "dusk");
    light(&mut game, 2);
    game.advance(0.7);
    look(&mut game, "field");
    tap(&mut game, "pause");
    look(&mut game, "pause");
    tap(&mut game, "resume");
    win_the_night(&mut game);
    look(&mut game, "dawn");
    for night in 2..=NIGHTS.len() {
        // A frame's rounding can change a long game's course, so any night may be the last.
        if game.scene().named("next-night").is_some() {
            tap(&mut game, "next-night");
            if night == NIGHTS.len() {
                light(&mut game, 1);
                look(&mut game, "midnight");
            }
            win_the_night(&mut game);
        }
    }
    look(&mut game, "victory");
    tap(&mut game, "play-again");
    lose(&mut game);
    look(&mut game, "defeat");
}

/// Plays from the title to the end, and saves a picture of each screen in `folder`.
///
/// # Errors
/// If a picture cannot be written.
pub fn tour(folder: &Path) -> footlight::Result<Vec<PathBuf>> {
    let mut pictures = Vec::new();
    play_through(|game, screen| {
        pictures.push((folder.join(format!("{screen}.png")), game.screenshot()))
    });
    pictures.into_iter().map(|(path, picture)| picture.save_png(&path).map(|()| path)).collect()
}
