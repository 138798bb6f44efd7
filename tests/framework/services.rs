//! Services of the scene and of the stage.

use footlight::prelude::*;

use crate::support::*;

/// The letter makes each a type of its own.
struct Witness<const NAME: char>(Log);

impl<const NAME: char> Service for Witness<NAME> {
    fn update(&mut self, _: &mut Context) {
        self.0.note(format!("update {NAME}"));
    }

    fn fixed_update(&mut self, _: &mut Context) {
        self.0.note(format!("step {NAME}"));
    }

    fn on_entity_removed(&mut self, entity: EntityId, cx: &mut Context) {
        self.0.note(format!("{NAME} lost {}", cx[entity].type_name()));
    }

    fn on_pause(&mut self, _: &mut Context) {
        self.0.note(format!("pause {NAME}"));
    }

    fn on_resume(&mut self, _: &mut Context) {
        self.0.note(format!("resume {NAME}"));
    }
}

/// `a` belongs to the scene and `b` to the stage.
fn witnessed(log: &Log) -> Harness {
    let mut game = Harness::new(empty_app().with_service(Witness::<'b'>(log.clone())));
    game.with_context(|cx| cx.add_service(Witness::<'a'>(log.clone())));
    game
}

#[test]
fn services_run_after_entities_and_hear_of_each_removal() {
    let log = Log::default();
    let mut game = witnessed(&log);
    let parent = game.with_context(|cx| cx.add(Scripted::logging(&log, "x")));
    game.frame(FRAME);
    assert_eq!(log.take(), "Attach x, step a, step b, Update x, update a, update b");

    game.with_context(|cx| cx.add_to(parent, Bare));
    game.with_context(|cx| cx.remove(parent));
    assert_eq!(log.take(), "a lost Bare, b lost Bare, Detach x, a lost Scripted, b lost Scripted");
}

#[test]
fn a_dialog_halts_the_scenes_services_but_not_the_stages() {
    let log = Log::default();
    let mut game = witnessed(&log);
    game.with_context(|cx| cx.push_dialog(|_: &mut Context| {}));
    game.frame(FRAME);
    assert_eq!(log.take(), "pause a, step b, update b");
    assert!(
        game.with_context(|cx| cx.service::<Witness<'a'>>().is_none()
            && cx.service_mut::<Witness<'b'>>().is_some())
    );

    game.with_context(|cx| cx.pop_screen());
    game.pause();
    game.frame(FRAME);
    game.resume();
    assert_eq!(log.take(), "resume a, pause a, pause b, resume b, resume a");
}

#[test]
fn misuse_panics_by_name() {
    struct Narcissus;

    impl Service for Narcissus {
        fn update(&mut self, cx: &mut Context) {
            cx.service::<Self>();
        }
    }

    let mut scene = Scene::new();
    scene.add_service(Narcissus);
    assert_panics("`Narcissus` was added twice", || scene.add_service(Narcissus));
    assert_panics("`Narcissus` is lent out", || scene.advance(FRAME));
}
