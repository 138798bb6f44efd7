//! Plays the game through touches alone, for tests and for machines with no display.

use std::path::{Path, PathBuf};

use footlight::prelude::*;

use crate::screens::{Field, Title};
use crate::world::{Ember, Hero, Lantern, Tally};

const SECONDS_BETWEEN_TAPS: f32 = 0.25;
const MAX_TAPS: usize = 1_200;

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
    let scene = game.scene();
    let place = scene.named(name).and_then(|button| scene.world_position(button));
    game.tap(place.unwrap_or_else(|| panic!("nothing is named {name:?} in {scene:?}")));
    game.finish_transition();
}

/// Walks the field until `lanterns` are lit, or it gives up after five minutes of game time.
pub fn light(game: &mut Harness, lanterns: u32) {
    for _ in 0..MAX_TAPS {
        let tally = game.with_context(|cx| *cx.shared::<Tally>());
        if game.screen::<Field>().is_none() || tally.lanterns_lit >= lanterns {
            return;
        }
        if let Some((hero, goal)) = next_errand(game.scene(), tally) {
            game.tap(game.scene().world_to_screen(hero + (goal - hero).clamp_length_max(40.0)));
        }
        game.advance(SECONDS_BETWEEN_TAPS);
    }
}

/// Where the hero is, and the nearest ember or dark lantern to go to.
pub fn next_errand(scene: &Scene, tally: Tally) -> Option<(Vec2, Vec2)> {
    let hero = scene.find::<Hero>("hero")?.position();
    let goals: Vec<Vec2> = if tally.embers >= Lantern::COST {
        scene.all::<Lantern>().filter(|(_, it)| !it.is_lit()).map(|(_, it)| it.position()).collect()
    } else {
        scene.all::<Ember>().map(|(_, ember)| ember.position()).collect()
    };
    let nearest = goals.into_iter().min_by(|a, b| a.distance(hero).total_cmp(&b.distance(hero)))?;
    Some((hero, nearest))
}

/// Shows `look` each screen of a whole game.
pub fn play_through(mut look: impl FnMut(&mut Harness, &str)) {
    let mut game = start(crate::app());
    game.advance(2.0);
    look(&mut game, "title");
    tap(&mut game, "settings");
    look(&mut game, "settings");
    tap(&mut game, "done");
    tap(&mut game, "play");
    light(&mut game, 2);
    game.advance(0.7);
    look(&mut game, "field");
    tap(&mut game, "pause");
    look(&mut game, "pause");
    tap(&mut game, "resume");
    light(&mut game, Lantern::COUNT);
    game.advance(4.0);
    look(&mut game, "victory");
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
