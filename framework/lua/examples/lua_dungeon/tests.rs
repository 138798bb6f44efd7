use footlight::Saves;
use footlight_lua::Scripted;

use super::*;

fn playing(app: App) -> Harness {
    let mut game = Harness::new(app);
    game.tap_text("Play");
    game.finish_transition();
    game
}

fn hero(game: &Harness) -> &Scripted {
    game.scene().find("hero").unwrap()
}

fn shows(game: &Harness, words: &str) -> bool {
    game.scene().all::<TextSprite>().any(|(_, label)| label.text() == words)
}

/// Along one axis to each cell in turn, until the hero is there, is stopped, or has left the level.
fn walk(game: &mut Harness, cells: &[(u8, u8)]) {
    for &(column, row) in cells {
        let (goal, walker) =
            (16.0 * vec2(column.into(), row.into()) + 8.0, game.scene().named("hero"));
        let left = |game: &Harness| goal - hero(game).as_transformable().unwrap().position();
        let way = left(game);
        let (axis, keys) = if way.x.abs() > way.y.abs() {
            (0, [Key::Left, Key::Right])
        } else {
            (1, [Key::Up, Key::Down])
        };
        let key = keys[usize::from(way[axis] > 0.0)];
        game.key_down(key);
        for _ in 0..way[axis].abs() as u32 + 10 {
            if game.scene().named("hero") != walker || left(game)[axis] * way[axis].signum() < 1.5 {
                break;
            }
            game.frame(1.0 / 60.0);
        }
        game.key_up(key);
    }
}

fn remove_lizards(game: &mut Harness) {
    game.with_context(|cx| {
        let lizards = Vec::from_iter(
            cx.all::<Scripted>().filter(|(_, entity)| entity.is_a("Lizard")).map(|(id, _)| id),
        );
        lizards.into_iter().for_each(|lizard| _ = cx.remove(lizard));
    });
}

#[test]
fn the_door_needs_the_key() {
    Harness::new(app().unwrap()).assert_frame("examples/lua_dungeon/title.png");
    let mut game = playing(app().unwrap());
    game.assert_frame("examples/lua_dungeon/cellar.png");
    walk(&mut game, &[(9, 4)]);
    // The door's edge, less the hero's radius.
    assert!((hero(&game).as_transformable().unwrap().position().x - 123.0).abs() < 0.5);

    walk(&mut game, &[(6, 4), (6, 2)]);
    assert_eq!(hero(&game).get::<u32>("keys").unwrap(), 1);
    walk(&mut game, &[(6, 4), (9, 4)]);
    game.advance(1.0);
    assert_eq!((hero(&game).get::<u32>("keys").unwrap(), game.scene().named("door")), (0, None));
}

#[test]
fn the_way_out_is_through_both_floors_and_the_score_is_kept() {
    let saves = Saves::in_memory();
    let mut game = playing(app().unwrap().with_service(saves.clone()));
    remove_lizards(&mut game);
    walk(&mut game, &[(2, 4), (2, 2), (2, 4), (6, 4), (6, 2), (6, 4), (16, 4)]);
    game.finish_transition();
    remove_lizards(&mut game);
    walk(&mut game, &[(3, 9), (3, 4), (12, 4), (12, 8)]);
    assert!(game.scene().is_paused(game.scene().named("hero").unwrap()));
    game.advance(2.0);
    walk(&mut game, &[(12, 4), (18, 4)]);

    // Three from the first chest, and one on the way to the stairs.
    assert!(shows(&game, "You are out!") && shows(&game, "Coins: 4"), "{game:?}");
    assert!(shows(&Harness::new(app().unwrap().with_service(saves)), "Most coins: 4"));
}

#[test]
fn a_lizard_that_sees_the_hero_takes_its_three_lives() {
    let mut game = playing(app().unwrap());
    game.with_context(|cx| {
        cx.find_mut::<dyn Transformable>("hero").unwrap().set_position(vec2(216.0, 88.0))
    });
    game.advance(8.0);
    assert!(shows(&game, "The lizards win"), "{game:?}");
    game.tap_text("Again");
    assert_eq!(hero(&game).get::<u32>("lives").unwrap(), 3);
}
