use super::*;

fn hero(game: &Harness) -> &Hero {
    game.scene().all::<Hero>().next().unwrap().1
}

fn has_won(game: &Harness) -> bool {
    game.scene().all::<Button>().next().is_some()
}

/// Starts a game with the hero in the middle of a cell of the map.
fn start_at(column: u8, row: u8) -> Harness {
    let mut game = Harness::new(app());
    game.with_context(|cx| {
        let (hero, _) = cx.all::<Hero>().next().unwrap();
        cx[hero].set_position(vec2(column.into(), row.into()) * 16.0 + 8.0);
    });
    game
}

#[test]
fn a_bot_reaches_the_flag_and_plays_again() {
    let mut game = Harness::new(app());
    // The edges of steps, pits and spikes.
    let mut jumps = [200, 335, 440, 545, 630, 760, 875].into_iter().peekable();
    game.key_down(Key::Right);
    for _ in 0..12 * 60 {
        if has_won(&game) {
            break;
        }
        if jumps.next_if(|&x| hero(&game).position().x > x as f32).is_some() {
            game.key_up(Key::Space);
            game.key_down(Key::Space);
        }
        game.frame(1.0 / 60.0);
    }
    assert!(has_won(&game));

    game.key_up(Key::Right);
    game.tap_text("Play again");
    game.finish_transition();
    assert_eq!(hero(&game).coins, 0);
    assert_eq!(hero(&game).position().round(), hero(&game).start);
}

#[test]
fn spikes_pits_and_slimes_send_the_hero_back() {
    for (column, row) in [(35, 10), (29, 12), (44, 10)] {
        let mut game = start_at(column, row);
        game.advance(1.5);
        assert_eq!(hero(&game).position().round(), hero(&game).start, "from column {column}");
    }
}

#[test]
fn slimes_turn_at_walls_and_stay_on_the_ground() {
    let mut game = Harness::new(app());
    game.advance(8.0);
    for (_, slime) in game.scene().all::<Slime>() {
        assert_eq!(slime.position().y.round(), 168.0);
        assert_eq!(slime.motion().velocity.x.abs(), SLIME_SPEED);
    }
}

#[test]
fn a_slime_can_be_stomped() {
    let mut game = start_at(45, 9);
    game.advance(1.0);
    assert_eq!(game.scene().count::<Slime>(), 1);
    assert!(hero(&game).position().x > 700.0);
}

#[test]
fn the_hero_jumps_through_a_platform_to_a_coin() {
    let mut game = start_at(7, 10);
    game.advance(0.1);
    game.key_down(Key::Space);
    game.advance(1.0);
    assert_eq!(hero(&game).position().y.round(), 136.0);
    assert_eq!(game.scene().find::<TextSprite>("coins").unwrap().text(), "1");
}

#[test]
fn a_tap_of_a_pads_button_is_a_short_hop() {
    let mut game = Harness::new(app());
    game.advance(0.1);
    game.press_pad(PadButton::South);
    game.advance(0.15);
    let height = hero(&game).start.y - hero(&game).position().y;
    assert!((8.0..24.0).contains(&height), "rose by {height}");
}

#[test]
fn two_thumbs_run_and_jump() {
    let mut game = Harness::new(app());
    game.touch(0, TouchPhase::Down, vec2(26.0, 154.0));
    game.touch(0, TouchPhase::Move, vec2(60.0, 154.0));
    game.advance(0.1);
    game.touch(1, TouchPhase::Down, vec2(294.0, 154.0));
    game.advance(0.2);
    let moved = hero(&game).position() - hero(&game).start;
    assert!(moved.x > 20.0 && moved.y < -20.0, "moved by {moved}");
}
