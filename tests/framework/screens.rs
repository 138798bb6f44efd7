//! The stack of screens.

use std::any::Any;

use footlight::prelude::*;

use crate::support::*;

struct Noting {
    name: &'static str,
    log: Log,
}

impl Noting {
    fn new(log: &Log, name: &'static str) -> Self {
        Self { name, log: log.clone() }
    }

    fn note(&self, hook: &str) {
        self.log.note(format!("{hook} {}", self.name));
    }
}

impl Screen for Noting {
    fn on_enter(&mut self, _: &mut Context) {
        self.note("enter");
    }

    fn on_resize(&mut self, _: &mut Context) {
        self.note("resize");
    }

    fn update(&mut self, _: &mut Context) {
        self.note("update");
    }

    fn on_result(&mut self, result: Box<dyn Any>, _: &mut Context) {
        self.note(&format!("{} for", result.downcast_ref::<i32>().unwrap()));
    }

    fn on_pause(&mut self, _: &mut Context) {
        self.note("pause");
    }

    fn on_resume(&mut self, _: &mut Context) {
        self.note("resume");
    }

    fn on_exit(&mut self, _: &mut Context) {
        self.note("exit");
    }
}

/// Screen `b` over screen `a`.
fn two_screens(log: &Log) -> Harness {
    let mut game = Harness::new(App::new("Screens", Noting::new(log, "a")));
    game.with_context(|cx| cx.push_screen(Noting::new(log, "b")));
    assert_eq!(log.take(), "enter a, resize a, pause a, enter b, resize b");
    game
}

#[test]
fn replace_and_pop_run_the_hooks_in_order() {
    let log = Log::default();
    let mut game = two_screens(&log);
    game.with_context(|cx| cx.add(Scripted::logging(&log, "x")));
    game.with_context(|cx| cx.replace_screen(Box::new(Noting::new(&log, "c")) as Box<dyn Screen>));
    assert_eq!(game.screen::<Noting>().unwrap().name, "c");
    game.frame(FRAME);
    assert_eq!(log.take(), "Attach x, pause b, exit b, Detach x, enter c, resize c, update c");

    game.with_context(|cx| cx.pop_screen_with(42));
    assert_eq!(log.take(), "pause c, exit c, 42 for a, resume a");
}

#[test]
fn back_closes_the_top_screen_and_then_the_game() {
    let log = Log::default();
    let mut game = two_screens(&log);
    game.back();
    assert_eq!(
        (log.take().as_str(), game.is_running()),
        ("pause b, exit b, resume a, update a", true)
    );
    game.back();
    assert_eq!((log.take().as_str(), game.is_running()), ("pause a, exit a", false));
    game.tap(Vec2::ZERO);
    assert_eq!(color_at(&mut game, 0, 0), Color::BLACK);
}

#[test]
fn closing_twice_closes_one_screen() {
    let log = Log::default();
    let mut game = two_screens(&log);
    game.with_context(|cx| [cx.pop_screen(), cx.pop_screen()]);
    assert_eq!(game.screen::<Noting>().unwrap().name, "a");
}

#[test]
fn quitting_or_dropping_exits_every_screen() {
    let log = Log::default();
    two_screens(&log).with_context(|cx| cx.quit());
    assert_eq!(log.take(), "pause b, exit b, exit a");
    drop(two_screens(&log));
    assert_eq!(log.take(), "pause b, exit b, exit a");

    let mut game = two_screens(&log);
    game.pause();
    drop(game);
    assert_eq!(log.take(), "pause b, exit b, exit a");
}

#[test]
fn a_screen_that_saves_in_on_pause_loses_nothing_however_it_leaves() {
    struct Level;

    impl Screen for Level {
        fn on_enter(&mut self, cx: &mut Context) {
            cx.add(Sprite::new());
        }

        fn on_pause(&mut self, cx: &mut Context) {
            let (saves, seen) = (cx.saves(), (cx.count::<Sprite>(), cx.is_ending()));
            assert_eq!(saves.load::<String>("seen"), Ok(None), "it is paused twice");
            saves.save("seen", &format!("{seen:?}")).unwrap();
            cx.push_dialog(|_: &mut Context| panic!("a screen that has left opens its pause menu"));
        }
    }

    let ways: [fn(&mut Harness); 7] = [
        |_| {},
        |game| game.back(),
        |game| game.with_context(|cx| cx.quit()),
        |game| game.with_context(|cx| cx.pop_screen_with(1)),
        |game| game.with_context(|cx| cx.replace_screen(|_: &mut Context| {})),
        |game| game.with_context(|cx| cx.replace_all_screens(|_: &mut Context| {})),
        |game| game.with_context(|cx| cx.with_transition(footlight::Fade::new(1.0)).pop_screen()),
    ];
    for leave in ways {
        let saves = footlight::Saves::in_memory();
        leave(&mut Harness::new(App::new("Level", Level).with_service(saves.clone())));
        assert_eq!(saves.load("seen"), Ok(Some(String::from("(1, true)"))));
    }
}

#[test]
fn the_background_pauses_once_and_stops_time() {
    let log = Log::default();
    let mut game = two_screens(&log);
    game.pause();
    game.pause();
    game.advance(1.0);
    game.back();
    game.resize(300, 200);
    game.resume();
    game.resume();
    assert_eq!(log.take(), "pause b, resize a, resize b, resume b");
    assert_eq!(game.with_context(|cx| cx.elapsed()), 0.0);
}

#[test]
fn a_dialog_shows_the_halted_scene_beneath_and_takes_all_input() {
    let (log, mut game) = (Log::default(), empty_game());
    let button = |color, name: &'static str| {
        let log = log.clone();
        TouchButton::new(Painter::square(20.0, color), move |_, _| log.note(name))
    };
    game.with_context(|cx| {
        cx.add(button(RED, "beneath").at(vec2(20.0, 20.0)));
        cx.add(Scripted::logging(&log, "x"));
        cx.push_dialog(|cx: &mut Context| cx.set_background(Color::BLACK.with_alpha(0.2)));
    });
    game.with_context(|cx| cx.add(button(BLUE, "above").at(vec2(70.0, 70.0))));
    game.tap(vec2(20.0, 20.0));
    game.tap(vec2(70.0, 70.0));
    assert_eq!(log.take(), "Attach x, above");
    assert_eq!(
        [color_at(&mut game, 20, 20), color_at(&mut game, 70, 70)],
        [Color::hex(0xcc0000), BLUE]
    );

    game.with_context(|cx| cx.push_screen(|_: &mut Context| {}));
    assert_eq!(color_at(&mut game, 20, 20), Color::BLACK);
}

#[test]
fn shared_state_outlives_screens() {
    let mut game = Harness::new(empty_app().with_shared(1_u32));
    game.with_context(|cx| cx.replace_screen(|cx: &mut Context| *cx.shared_mut::<u32>() += 1));
    assert_eq!(game.with_context(|cx| *cx.shared::<u32>()), 2);
    assert_panics("no `String` is shared", || game.with_context(|cx| cx.shared::<String>().len()));
}

#[test]
fn screens_that_replace_each_other_without_end_are_cut_off() {
    fn again(cx: &mut Context) {
        cx.replace_screen(again);
    }
    assert_panics("screens keep opening and closing", || Harness::new(App::new("Loop", again)));
}

#[test]
fn all_screens_can_be_replaced_from_the_top_one() {
    let log = Log::default();
    let mut game = two_screens(&log);
    game.with_context(|cx| cx.replace_all_screens(Noting::new(&log, "c")));
    assert_eq!(log.take(), "pause b, exit b, exit a, enter c, resize c");
    game.back();
    assert!(!game.is_running());
}

#[test]
fn the_apps_background_is_behind_every_screen_but_a_dialog() {
    let mut game = Harness::new(empty_app().with_background(BLUE));
    game.with_context(|cx| {
        cx.push_screen(|cx: &mut Context| _ = cx.add(Painter::square(9.0, RED)))
    });
    game.with_context(|cx| cx.push_dialog(|_: &mut Context| {}));
    assert_eq!([0, 50].map(|place| color_at(&mut game, place, place)), [RED, BLUE]);
}

#[test]
fn a_screen_hears_events_as_self_and_its_resources_end_with_it() {
    struct Gold(u32);
    struct Looted(u32);

    #[derive(Default)]
    struct Level {
        loots: u32,
    }

    impl Screen for Level {
        fn on_enter(&mut self, cx: &mut Context) {
            cx.set_resource(Gold(10));
            self.listen(cx, 0, |level, Looted(amount), cx| {
                level.loots += 1;
                cx.resource_mut::<Gold>().0 += *amount;
            });
            // The screen is `self` here, so the event has to wait.
            assert_eq!(cx.send_now(cx.root(), Looted(100)).err(), Some(footlight::SendError::Busy));
            cx.broadcast(Looted(1));
        }
    }

    let mut game = Harness::new(App::new("Loot", Level::default()));
    game.with_context(|cx| {
        cx.add(Scripted::on(Hook::Update, |cx| _ = cx.send_now(cx.root(), Looted(2)).unwrap()))
    });
    game.frame(FRAME);
    assert_eq!((game.screen::<Level>().unwrap().loots, game.scene().resource::<Gold>().0), (2, 13));

    game.with_context(|cx| cx.replace_screen(|_: &mut Context| {}));
    assert!(game.scene().try_resource::<Gold>().is_none());
    assert_panics("the scene has no `Gold`", || game.scene().resource::<Gold>().0);
}

#[test]
fn a_screen_that_leaves_on_a_result_is_paused_after_it() {
    let log = Log::default();
    two_screens(&log).with_context(|cx| [cx.pop_screen_with(7), cx.quit()]);
    assert_eq!(log.take(), "pause b, exit b, 7 for a, resume a, pause a, exit a");
}
