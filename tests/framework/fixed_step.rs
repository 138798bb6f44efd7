//! The fixed step, and drawing between steps.

use footlight::prelude::*;

use crate::support::*;

/// Moves 10 units on each of its steps.
struct Walker {
    painter: Painter,
    steps_left: u32,
    teleports: bool,
}

impl Walker {
    fn new(steps_left: u32) -> Self {
        Self {
            painter: Painter::square(2.0, RED).at(vec2(10.0, 50.0)),
            steps_left,
            teleports: false,
        }
    }
}

#[entity(extends(painter: Painter))]
impl Entity for Walker {
    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        assert_eq!(cx.dt(), 0.1);
        if self.steps_left == 0 {
            return Activity::Asleep;
        }
        self.steps_left -= 1;
        self.move_by(vec2(10.0, 0.0));
        if self.teleports {
            cx.skip_interpolation(cx.me());
        }
        Activity::Awake
    }
}

fn slow_game(walker: Walker) -> (Harness, Handle<Plain<Walker>>) {
    let mut game = Harness::new(empty_app().with_fixed_rate(10));
    let walker = game.with_context(|cx| cx.add(Plain(walker)));
    (game, walker)
}

#[test]
fn the_number_of_steps_does_not_depend_on_the_frame_rate() {
    for rate in [5, 10, 30, 60, 144] {
        let (mut game, walker) = slow_game(Walker::new(1_000));
        (0..3 * rate).for_each(|_| game.frame(1.0 / rate as f32));
        assert_eq!(game.scene()[walker].steps_left, 1_000 - 30, "at {rate} frames a second");
    }
}

#[test]
fn a_step_is_drawn_gradually_and_then_the_entity_sleeps() {
    let (mut game, walker) = slow_game(Walker::new(2));
    game.frame(0.1);
    for drawn_x in [12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 30, 30] {
        game.frame(0.02);
        assert_near(
            game.scene().drawn_transform(walker).unwrap().translation,
            vec2(drawn_x as f32, 50.0),
        );
        assert_eq!(color_at(&mut game, drawn_x, 50), RED);
        assert_eq!(
            game.scene().world_position(walker).unwrap().x % 10.0,
            0.0,
            "logic sees whole steps"
        );
    }
    assert_eq!(game.stats().entities_updated, 0);
}

#[test]
fn a_teleport_and_a_move_outside_the_step_show_at_once() {
    let (mut game, _) = slow_game(Walker { teleports: true, ..Walker::new(1) });
    game.frame(0.11);
    assert_eq!(color_at(&mut game, 20, 50), RED);

    let (mut game, walker) = slow_game(Walker::new(1));
    game.frame(0.11);
    game.with_context(|cx| cx[walker].set_position(vec2(80.0, 50.0)));
    assert_eq!(color_at(&mut game, 80, 50), RED);
}

#[test]
fn a_frame_time_is_held_in_range_and_catching_up_is_capped() {
    for (dt, counted, steps) in
        [(3_600.0, 0.25, 2), (f32::INFINITY, 0.25, 2), (-5.0, 0.0, 0), (f32::NAN, 0.0, 0)]
    {
        let (mut game, walker) = slow_game(Walker::new(100));
        game.frame(dt);
        assert_eq!(game.with_context(|cx| (cx.dt(), cx.elapsed())), (counted, counted.into()));
        assert_eq!(game.scene()[walker].steps_left, 100 - steps);
    }
}

#[test]
fn a_slow_frame_does_not_repeat_a_sleepers_step_or_a_change_of_screen() {
    struct Once(Log, Activity, fn(&mut Context));

    #[entity]
    impl Entity for Once {
        fn fixed_update(&mut self, cx: &mut Context) -> Activity {
            self.0.note("step");
            (self.2)(cx);
            self.1
        }
    }

    let log = Log::default();
    let open_dialog = |cx: &mut Context| cx.push_dialog(|_: &mut Context| {});
    for entity in [
        Once(log.clone(), Activity::Asleep, |_| {}),
        Once(log.clone(), Activity::Awake, open_dialog),
    ] {
        let mut game = empty_game();
        game.with_context(|cx| cx.add(entity));
        game.frame(0.2);
        assert_eq!(log.take(), "step");
    }
}

#[test]
fn a_scene_without_a_stage_steps_on_after_asking_for_a_screen() {
    let mut scene = Scene::new();
    scene.add_service(Steps(0));
    scene.with_context(|cx| cx.pop_screen());
    scene.advance(1.0);
    assert_eq!(scene.service::<Steps>().unwrap().0, 60);

    struct Steps(u32);

    impl Service for Steps {
        fn fixed_update(&mut self, _: &mut Context) {
            self.0 += 1;
        }
    }
}
