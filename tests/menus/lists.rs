//! Lists and trees that build only what is in sight.

use footlight::prelude::*;
use footlight::{ListView, Role, TreeView};

use crate::support::*;

const SIZE: Vec2 = vec2(200.0, 240.0);

fn numbered(count: usize) -> ListView {
    ListView::new((0..count).map(|number| number.to_string())).with_size(SIZE)
}

#[test]
fn a_frame_visits_as_many_entities_with_100_000_rows_as_with_100() {
    let visits = |tree: bool, count: usize| {
        let mut game = game();
        match tree {
            true => {
                _ = show(
                    &mut game,
                    TreeView::new((0..count).map(|number| (0, number.to_string()))).with_size(SIZE),
                )
            }
            false => _ = show(&mut game, numbered(count)),
        }
        game.touch(0, TouchPhase::Down, MIDDLE);
        Vec::from_iter((1..40).map(|step| {
            game.touch(0, TouchPhase::Move, MIDDLE - vec2(0.0, 13.0 * step as f32));
            (
                game.scene().count::<dyn Entity>(),
                game.stats().entities_updated,
                game.stats().entities_rendered,
            )
        }))
    };
    for tree in [false, true] {
        assert_eq!(visits(tree, 100), visits(tree, 100_000));
        assert!(visits(tree, 100).iter().all(|(entities, ..)| *entities < 16));
    }
}

#[test]
fn the_last_of_100_000_rows_stands_at_the_foot_and_a_tap_selects_it() {
    let (mut game, (log, heard)) = (game(), logs());
    let list = show(
        &mut game,
        numbered(100_000).on_select(move |list, _| log.note(list.selected().unwrap())),
    );
    game.with_context(|cx| cx[list].set_offset(f32::INFINITY));
    game.frame(0.0);
    assert_eq!(game.labelled(Role::Row, "99999").area, Rect::new(100.0, 272.0, 200.0, 48.0));
    game.tap_labelled(Role::Row, "99998");
    assert_eq!(heard.take(), "99998");
}

#[test]
fn keys_and_a_pad_walk_through_rows_that_were_not_there() {
    let mut game = game();
    let list = show(&mut game, numbered(1_000));
    (0..31).for_each(|_| game.press_pad(PadButton::Down));
    game.press_pad(PadButton::South);
    assert_eq!(game.scene()[list].selected(), Some(30));
    (0..20).for_each(|_| game.press(Key::Up));
    (0..3).for_each(|_| game.press(Key::Tab));
    game.press(Key::Enter);
    assert_eq!(game.scene()[list].selected(), Some(13));
    assert!(game.labelled(Role::Row, "13").has_focus);
}

#[test]
fn a_games_own_rows_are_laid_out_in_the_frame_that_shows_them() {
    let (mut game, (log, heard)) = (game(), logs());
    let list = ListView::with_rows(500, move |number, row, cx| {
        let log = log.clone();
        cx.add_to(
            row,
            Button::new(format!("Buy {number}"), move |_, _| log.note(number)).with_grow(1.0),
        );
    });
    let list = show(&mut game, list.with_size(SIZE));
    game.with_context(|cx| cx[list].set_selected(Some(300)));
    game.frame(0.0);
    assert_eq!(game.labelled(Role::Button, "Buy 300").area, Rect::new(104.0, 276.0, 192.0, 40.0));
    game.tap_labelled(Role::Button, "Buy 299");
    assert_eq!(heard.take(), "299");
    game.with_context(|cx| cx[list].set_count(2));
    game.frame(0.0);
    assert_eq!(labels(&game, Role::Button), ["Buy 0", "Buy 1"]);
}

#[test]
fn a_tree_folds_by_its_arrows_and_by_keys() {
    let (mut game, (log, heard)) = (game(), logs());
    let tree = TreeView::new([(0, "Arms"), (1, "Swords"), (2, "Rapier"), (1, "Bows"), (0, "Food")]);
    let tree = show(
        &mut game,
        tree.with_size(SIZE).on_select(move |tree, _| log.note(tree.selected().unwrap())),
    );
    assert_eq!(labels(&game, Role::Row), ["Arms", "Food"]);
    game.tap(game.labelled(Role::Row, "Arms").area.point(Anchor::LEFT) + vec2(20.0, 0.0));
    assert_eq!(labels(&game, Role::Row), ["Arms", "Swords", "Bows", "Food"]);
    game.tap_labelled(Role::Row, "Food");
    [Key::Up, Key::Up, Key::Right, Key::Down, Key::Enter]
        .into_iter()
        .for_each(|key| game.press(key));
    assert_eq!(heard.take(), "4 2");
    [Key::Up, Key::Up, Key::Left].into_iter().for_each(|key| game.press(key));
    assert_eq!(game.labelled(Role::Row, "Arms").description.value, "closed");
    game.with_context(|cx| cx[tree].set_selected(Some(2)));
    game.frame(0.0);
    assert_eq!(labels(&game, Role::Row), ["Arms", "Swords", "Rapier", "Bows", "Food"]);
}

#[test]
fn the_focus_keeps_its_place_when_a_row_has_the_list_filled_again() {
    let mut game = game();
    let list = ListView::with_rows(3, |number, row, cx| {
        cx.add_to(row, Button::new("Look", |_, _| {}));
        cx.add_to(
            row,
            Button::new(format!("Sell {number}"), |_, cx| {
                cx.for_each_mut::<ListView>(|_, list| list.set_count(2))
            }),
        );
    });
    show(&mut game, list.with_size(SIZE));
    for label in ["Sell 2", "Sell 1"] {
        let button = game.labelled(Role::Button, label).entity;
        focus(&mut game, button);
        game.press(Key::Enter);
        assert!(game.labelled(Role::Button, "Sell 1").has_focus);
    }
}
