use std::cell::RefCell;
use std::rc::Rc;

use footlight::{AmbientLight, Response, Saves};

use super::*;
use crate::beetle::Beetle;
use crate::board::{CELL, FIELD};
use crate::ending::Ending;
use crate::level::{Level, Purse};
use crate::server::{Score, rank};
use crate::tower::Tower;

const URL: &str = "https://example.invalid/scores";

fn new_game() -> Harness {
    Harness::new(app(URL.into()).unwrap())
}

fn tap_cell(game: &mut Harness, (column, row): (u8, u8)) {
    game.tap(FIELD.min + (vec2(column.into(), row.into()) + 0.5) * CELL);
}

fn purse(game: &Harness) -> &Purse {
    game.scene().resource()
}

fn shows(game: &Harness, words: &str) -> bool {
    game.scene().all::<Label>().any(|(_, label)| label.text().contains(words))
}

/// Returns the scores that are posted.
fn fake_server(game: &mut Harness) -> Rc<RefCell<Vec<u32>>> {
    let posted = Rc::<RefCell<Vec<u32>>>::default();
    let seen = Rc::clone(&posted);
    game.serve(move |request| {
        assert_eq!((request.method(), request.url()), ("POST", URL));
        let score: Score = request.json().unwrap();
        seen.borrow_mut().push(score.points);
        Response::new(200).with_json(&rank(&score))
    });
    posted
}

/// Plays by taps alone. Before each wave it buys what it can of a zigzag, and then upgrades for that.
fn play(game: &mut Harness, builds: bool, mut look: impl FnMut(&mut Harness)) {
    let line =
        |column: u8, rows: &'static [u8], ware| rows.iter().map(move |row| ((column, *row), ware));
    let maze = line(10, &[0, 1, 2, 3, 4], "Wall 4")
        .chain(line(10, &[5, 6, 7, 8], "Arrow 25"))
        .chain(line(12, &[9, 8, 6, 4, 3, 2, 1], "Wall 4"))
        .chain(line(12, &[7], "Frost 40"))
        .chain(line(12, &[5], "Arrow 25"))
        .chain(line(8, &[9, 8, 5, 4, 3, 2, 1], "Wall 4"))
        .chain(line(8, &[7, 6], "Mortar 70"));
    let maze = Vec::from_iter(maze.filter(|_| builds));
    let guns = maze.iter().filter(|step| step.1 != "Wall 4");
    let mut plan = maze.iter().chain(guns.clone()).chain(guns).peekable();
    game.tap_text("Faster");
    while let Some(level) = game.screen::<Level>() {
        if !level.is_fighting {
            while let Some(&&(cell, ware)) = plan.peek() {
                let gold = purse(game).gold;
                game.tap_text(ware);
                tap_cell(game, cell);
                if plan.next_if(|_| purse(game).gold < gold).is_none() {
                    break;
                }
            }
            game.tap_text("Next wave");
        }
        game.frame(0.1);
        look(game);
    }
    game.advance(0.1);
}

#[test]
fn a_bot_wins_through_lit_nights_and_its_score_is_posted_once_though_it_is_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("win.replay");
    let mut game = Harness::recording(app(URL.into()).unwrap(), &replay).unwrap();
    let (posted, mut darkest) = (fake_server(&mut game), 0.0_f32);
    play(&mut game, true, |game| {
        darkest =
            darkest.max(game.scene().find::<AmbientLight>("night").map_or(0.0, Renderable::alpha));
    });
    let ending = game.screen::<Ending>().unwrap();
    assert!(ending.has_won && darkest == 1.0, "lost with {} points", ending.score);
    assert_eq!(*posted.borrow(), [ending.score]);
    assert!(shows(&game, "You are number"));

    let mut replayed = Harness::replay(app(URL.into()).unwrap(), &replay).unwrap();
    let posted_again = fake_server(&mut replayed);
    replayed.advance(0.1);
    assert!(shows(&replayed, "You are number") && posted_again.borrow().is_empty());
}

#[test]
fn with_no_towers_it_is_lost_and_offline_it_says_so() {
    let mut game = new_game();
    play(&mut game, false, |_| {});
    assert!(!game.screen::<Ending>().unwrap().has_won && shows(&game, "cannot be reached"));
    game.tap_text("Play again");
    assert_eq!((purse(&game).lives, game.screen::<Level>().unwrap().wave), (12, 0));
}

#[test]
fn the_last_gap_in_a_wall_cannot_be_built_on_until_another_is_sold() {
    let mut game = new_game();
    game.tap_text("Wall 4");
    (0..10).for_each(|row| tap_cell(&mut game, (5, row)));
    assert!(game.scene().count::<Tower>() == 9 && shows(&game, "must have a way"));
    game.tap_text("Sell");
    tap_cell(&mut game, (5, 0));
    game.tap_text("Wall 4");
    tap_cell(&mut game, (5, 9));
    assert_eq!((game.scene().count::<Tower>(), purse(&game).gold), (9, 110 - 10 * 4 + 2));
}

#[test]
fn a_game_that_is_killed_in_a_wave_goes_on_as_it_would_have() {
    let folder = tempfile::tempdir().unwrap();
    let start =
        || Harness::new(app(URL.into()).unwrap().with_service(Saves::in_folder(folder.path())));
    let state = |game: &Harness| {
        let beetles = game.scene().all::<Beetle>().map(|(_, beetle)| beetle.position().round());
        (
            Vec::from_iter(beetles),
            purse(game).gold,
            purse(game).lives,
            game.scene().count::<Tower>(),
        )
    };
    let mut game = start();
    tap_cell(&mut game, (6, 4));
    game.tap_text("Frost 40");
    tap_cell(&mut game, (8, 5));
    game.tap_text("Next wave");
    game.advance(6.0);
    game.pause();
    assert!(game.with_context(|cx| cx.take_error()).is_none());
    let kept = tempfile::tempdir().unwrap();
    std::fs::copy(folder.path().join("level.save"), kept.path().join("level.save")).unwrap();
    game.resume();

    let mut resumed =
        Harness::new(app(URL.into()).unwrap().with_service(Saves::in_folder(kept.path())));
    assert_eq!(state(&resumed), state(&game));
    game.advance(4.0);
    resumed.advance(4.0);
    assert!(state(&game).1 > 45 && !state(&game).0.is_empty());
    assert_eq!(state(&resumed), state(&game));
}

#[test]
fn its_own_server_answers() {
    let mut game = Harness::new(app(server::start()).unwrap());
    game.use_real_network();
    game.with_context(|cx| cx.push_dialog(Ending { has_won: true, score: 1_300 }));
    while shows(&game, "Posting") {
        game.advance(0.02);
    }
    assert!(shows(&game, "number 3 of 7"));
}
