//! A hook that a subclass overrides without calling its base's.

use footlight::prelude::*;

use crate::support::*;

/// Overrides every hook, and calls none of its base's.
struct Forgetful<T>(T);

#[entity(extends(0: T))]
impl<T: Entity> Entity for Forgetful<T> {
    fn on_attach(&mut self, _: &mut Context) {}

    fn on_detach(&mut self, _: &mut Context) {}

    fn update(&mut self, _: &mut Context) -> Activity {
        Activity::Asleep
    }

    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        if cx.dt() > 0.0 {
            return Activity::Asleep;
        }
        unreachable!("a step has a length");
    }
}

/// Its `update` can be replaced, and its `fixed_update` cannot.
struct Base(Log);

#[entity]
impl Entity for Base {
    fn on_attach(&mut self, _: &mut Context) {
        self.0.note("attach");
    }

    fn on_detach(&mut self, _: &mut Context) {
        self.0.note("detach");
    }

    fn update(&mut self, _: &mut Context) -> Activity {
        self.0.note("update");
        Activity::Asleep
    }

    #[always]
    fn fixed_update(&mut self, _: &mut Context) -> Activity {
        self.0.note("step");
        Activity::Asleep
    }
}

fn life_of<T: Entity>(extend: impl FnOnce(Base) -> T) -> String {
    let (mut scene, log) = (Scene::new(), Log::default());
    let entity = scene.add(extend(Base(log.clone())));
    scene.advance(FRAME);
    scene.remove(entity);
    log.take()
}

#[test]
fn a_bases_hooks_run_once_at_any_depth() {
    assert_eq!(life_of(Plain), "attach, step, update, detach");
    assert_eq!(life_of(Forgetful), "attach, step, detach");
    assert_eq!(life_of(|base| Forgetful(Plain(Forgetful(base)))), "attach, step, detach");
}

#[test]
fn a_call_through_another_function_is_not_repeated_and_one_that_is_not_reached_is_made() {
    struct Careful(Base, Base);

    impl Careful {
        fn set_up(&mut self, cx: &mut Context) {
            self.0.on_attach(cx);
        }
    }

    #[entity(extends(0: Base))]
    impl Entity for Careful {
        fn on_attach(&mut self, cx: &mut Context) {
            self.set_up(cx);
        }

        // That of a field does not stand for the base's.
        fn on_detach(&mut self, cx: &mut Context) {
            Base::on_detach(&mut self.1, cx);
        }

        fn fixed_update(&mut self, cx: &mut Context) -> Activity {
            if cx.now() < 1.0 { Activity::Asleep } else { self.0.fixed_update(cx) }
        }
    }

    assert_eq!(life_of(|base| Careful(base, Base(Log::default()))), "attach, step, update, detach");
}

#[test]
fn a_subclass_by_hand_still_attaches_its_base() {
    struct ByHand(Base);

    impl Entity for ByHand {
        fn on_attach(&mut self, _: &mut Context) {}

        fn on_detach(&mut self, _: &mut Context) {}

        fn base(&self) -> Option<&dyn Entity> {
            Some(&self.0)
        }

        fn base_mut(&mut self) -> Option<&mut dyn Entity> {
            Some(&mut self.0)
        }
    }

    assert_eq!(life_of(ByHand), "attach, step, update, detach");
}

#[test]
fn built_in_bases_keep_working() {
    let (log, mut game) = (Log::default(), roomy_game());
    let runner = game.with_context(|cx| {
        let button = cx.add(Forgetful(logging_button(&log, "Go").at(vec2(100.0, 100.0))));
        cx.focus(button);
        let noter = log.clone();
        let pad = GestureDetector::new(Painter::square(40.0, RED).at(vec2(300.0, 300.0)));
        cx.add(Forgetful(pad.on_long_press(move |_, _, _| noter.note("held"))));
        cx.add(Forgetful(MovingEntity::new(Sprite::new(), Motion::new().with_velocity(Vec2::X))))
    });
    game.advance(1.0);
    assert_near(game.scene()[runner].position(), Vec2::X);
    game.tap(vec2(100.0, 100.0));
    game.press(Key::Enter);
    game.touch(0, TouchPhase::Down, vec2(300.0, 300.0));
    game.advance(1.0);
    assert_eq!(log.take(), "Go, Go, held");
}

#[test]
fn a_trait_can_be_left_out_on_purpose() {
    trait Mined: Entity {}

    struct Rock;

    #[entity(omits(Mined))]
    impl Entity for Rock {}

    impl Mined for Rock {}

    assert!((&Rock as &dyn Mined).behavior::<dyn Mined>().is_none());
}
