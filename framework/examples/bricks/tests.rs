use super::*;

fn start() -> Harness {
    let mut game = Harness::new(app());
    game.tap_text("Play");
    game
}

fn position<T: Transformable>(game: &Harness) -> Vec2 {
    game.scene().all::<T>().next().unwrap().1.position()
}

fn shows(game: &Harness, text: &str) -> bool {
    game.scene().all::<TextSprite>().any(|(_, label)| label.text() == text)
}

#[test]
fn the_paddle_follows_a_finger_and_keys_but_stays_in_the_field() {
    let mut game = start();
    game.drag(vec2(200.0, 300.0), vec2(100.0, 400.0), 0.1);
    assert_eq!(position::<Paddle>(&game), vec2(100.0, 550.0));
    game.tap(vec2(359.0, 600.0));
    assert_eq!(position::<Paddle>(&game).x, 320.0);
    game.key_down(Key::Left);
    game.advance(1.0);
    assert_eq!(position::<Paddle>(&game).x, 40.0);
}

#[test]
fn the_ball_leaves_by_the_side_of_the_paddle_that_it_meets() {
    for offset in [-30.0, 0.0, 30.0] {
        let mut game = start();
        game.tap(vec2(180.0 - offset, 600.0));
        game.advance(1.8);
        let velocity = game.scene().all::<Ball>().next().unwrap().1.motion().velocity;
        assert!(velocity.abs_diff_eq(vec2(offset / 40.0, -1.0).normalize() * SPEED, 0.1));
    }
}

#[test]
fn a_bot_wins() {
    let mut game = start();
    game.touch(0, TouchPhase::Down, SIZE / 2.0);
    for _ in 0..120 * 60 {
        let Some((_, brick)) = game.scene().all::<Brick>().last() else { break };
        let ball = position::<Ball>(&game);
        let aim = ((brick.position().x - ball.x) / (550.0 - brick.position().y)).clamp(-0.8, 0.8);
        game.touch(0, TouchPhase::Move, vec2(ball.x - aim * PADDLE.x / 2.0, 600.0));
    }
    game.advance(0.1);
    assert!(shows(&game, "You win!\nScore 240"));
}

#[test]
fn three_misses_lose_and_play_starts_afresh() {
    let mut game = start();
    game.tap(Vec2::ZERO);
    game.advance(7.5);
    assert!(shows(&game, "Game over\nScore 0"));
    game.press(Key::Enter);
    game.advance(0.1);
    assert!(shows(&game, "Score 0      ♥♥♥"));
    assert_eq!(game.scene().count::<Brick>(), 24);
}
