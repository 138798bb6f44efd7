//! Learning, winning and losing.

use emberfield::autopilot::{light, lose, start, tap, win_the_night};
use emberfield::lizards::{Lizard, Scared};
use emberfield::night::{NIGHTS, Tally};
use emberfield::screens::{Field, Outcome};
use emberfield::world::{Ember, Lantern, next_errand};
use footlight::Saves;
use footlight::prelude::*;

use crate::support::*;

fn hint(game: &Harness) -> &str {
    game.scene().find::<TextSprite>("hint").unwrap().text()
}

#[test]
fn each_hint_stays_until_the_player_has_followed_it() {
    let mut game = on_the_field(0);
    game.advance(5.0);
    assert!(hint(&game).starts_with("To walk"));
    game.press(Key::Right);
    assert!(hint(&game).starts_with("Walk into embers"));
    game.with_context(|cx| cx.shared_mut::<Tally>().embers = 3);
    game.advance(0.1);
    assert!(hint(&game).starts_with("Follow the arrow"));
    light(&mut game, 1);
    assert!(hint(&game).starts_with("Lizards bite"));
    light(&mut game, 2);
    assert!(hint(&game).starts_with("To run"));
    game.key_down(Key::LeftShift);
    game.press(Key::Down);
    assert_eq!(hint(&game), "");
}

#[test]
fn lizards_multiply_and_embers_never_run_out_while_the_hero_shelters() {
    let mut game = on_the_field(0);
    let lantern = game.scene().all::<Lantern>().next().unwrap().1.position();
    game.with_context(|cx| {
        cx.shared_mut::<Tally>().embers = 3;
        Vec::from_iter(cx.all::<Ember>().map(|ember| ember.0))
            .into_iter()
            .for_each(|id| _ = cx.remove(id));
    });
    put_hero(&mut game, lantern + Vec2::Y * 12.0);
    (0..4 * 110).for_each(|_| game.frame(0.25));

    // Five at first, and one more every 20 s.
    let scene = game.scene();
    assert_eq!((scene.all_with::<Lizard>().count(), scene.all::<Ember>().count()), (10, 8));
    assert!(scene.all_with::<Lizard>().eq(scene.all_with::<Scared>()));
}

#[test]
fn a_hero_who_faints_loses_and_can_begin_again_with_a_score_to_beat() {
    let saves = Saves::in_memory();
    let mut game = start(emberfield::app().with_service(saves.clone()));
    tap(&mut game, "play");
    light(&mut game, 1);
    game.back();
    game.back();
    lose(&mut game);
    assert_eq!(
        (outcome(&game), saves.slots().unwrap()),
        (Some(Outcome::Defeat), vec!["best".into()])
    );
    let score = tally(&mut game).score;

    tap(&mut game, "play-again");
    assert_eq!(tally(&mut game), Tally::default());
    game.with_context(|cx| cx.send(cx.named("hero").unwrap(), Kill::new()));
    game.advance(3.0);
    tap(&mut game, "title");
    assert!(game.scene().find::<TextSprite>("best").unwrap().text().contains(&score.to_string()));
}

#[test]
fn a_night_is_kept_from_the_moment_that_it_is_won() {
    let saves = Saves::in_memory();
    let launch = || start(emberfield::app().with_service(saves.clone()));
    let mut game = launch();
    tap(&mut game, "play");
    light(&mut game, Lantern::COUNT);
    game.pause();
    game.resume();
    game.back();
    assert!(game.screen::<Field>().is_some(), "there is no giving up a night that is won");

    let mut game = launch();
    tap(&mut game, "play");
    game.assert_frame("tests/frames/start_over.png");
    tap(&mut game, "keep");
    tap(&mut game, "continue");
    assert_eq!(counts(&game)[..2], [&format!("0/{}", NIGHTS[1].cost), "0/5"]);

    // It was killed before it had paused.
    let mut game = launch();
    tap(&mut game, "play");
    tap(&mut game, "new-game");
    assert_eq!((tally(&mut game), game.screen::<Field>().is_some()), (Tally::default(), true));
}

#[test]
fn games_run_side_by_side_and_depend_only_on_their_seeds() {
    let play = |seed| {
        let mut game = on_the_field(seed);
        light(&mut game, Lantern::COUNT);
        let end = (hero(&game), format!("{game:?}"));
        win_the_night(&mut game);
        assert_eq!(outcome(&game), Some(Outcome::Dawn), "seed {seed}");
        end
    };
    let [a, b, c, d] = [1, 1, 2, 3]
        .map(|seed| std::thread::spawn(move || play(seed)))
        .map(|run| run.join().unwrap());
    assert!(a == b && a != c && c != d);
}

/// Holds the run button with one thumb and steers with the other, on an upright phone.
fn record_a_winning_run(path: &str) {
    let mut game = Harness::recording(emberfield::app(), path).unwrap();
    game.resize(540, 1_170);
    game.advance(0.25);
    tap(&mut game, "play");
    let [stick, run] = ["stick", "run"]
        .map(|name| game.scene().world_position(game.scene().named(name).unwrap()).unwrap());
    game.touch(0, TouchPhase::Down, stick);
    game.touch(1, TouchPhase::Down, run);
    for _ in 0..2_000 {
        if game.screen::<Field>().is_none() {
            break;
        }
        if let Some((hero, goal)) = game.with_context(|cx| next_errand(cx)) {
            game.touch(
                0,
                TouchPhase::Move,
                stick + (40.0 * (goal - hero).normalize_or_zero()).round(),
            );
        }
        game.frame(0.125);
    }
}

/// After a change to the rules, `EMBERFIELD_RECORD=1` records it afresh.
#[test]
fn a_run_recorded_with_two_thumbs_still_wins_the_first_night() {
    let path = "tests/replays/winning_run.replay";
    if std::env::var_os("EMBERFIELD_RECORD").is_some() {
        record_a_winning_run(path);
    }
    let game = Harness::replay(emberfield::app(), path).unwrap();
    assert_eq!(outcome(&game), Some(Outcome::Dawn));
}
