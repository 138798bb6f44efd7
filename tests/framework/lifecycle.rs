//! When hooks run, and what they can see.

use footlight::LookupError;
use footlight::prelude::*;

use crate::support::*;

#[test]
fn hooks_wait_for_the_outermost_callback_but_handles_work_at_once() {
    let (log, mut scene) = (Log::default(), Scene::new());
    scene.with_context(|cx| {
        let parent = cx.add(Scripted::logging(&log, "parent"));
        cx.with_context(|cx| cx.add_to(parent, Scripted::logging(&log, "child")));
        cx[parent].move_by(Vec2::X);
        log.note("returned");
    });
    assert_eq!(log.take(), "returned, Attach parent, Attach child");

    scene.with_context(|cx| {
        cx.clear_children(cx.root());
        log.note(format!("{} left", cx.all::<Scripted>().count()));
    });
    assert_eq!(log.take(), "0 left, Detach child, Detach parent");
}

#[test]
fn a_child_finds_its_parent_in_both_hooks() {
    let (log, mut scene) = (Log::default(), Scene::new());
    let child_log = log.clone();
    let parent = scene.add(Scripted::on(Hook::Attach, move |cx| {
        let log = child_log.clone();
        cx.add_to(
            cx.me(),
            Scripted::new(move |hook, _, cx| {
                log.note(format!("{hook:?} under {}", cx[cx.parent(cx.me()).unwrap()].type_name()));
            }),
        );
    }));
    scene.remove(parent);
    assert_eq!(log.take(), "Attach under Scripted, Detach under Scripted");
}

#[test]
fn one_removed_before_its_attach_gets_neither_hook() {
    let (log, mut scene) = (Log::default(), Scene::new());
    scene.with_context(|cx| {
        let fleeting = cx.add(Scripted::logging(&log, "fleeting"));
        cx.remove(fleeting);
    });
    assert_eq!(log.take(), "");
}

#[test]
fn the_end_of_a_scene_detaches_everything_while_it_is_all_in_reach() {
    let (log, mut scene) = (Log::default(), Scene::new());
    scene.add_to(scene.hud(), Scripted::logging(&log, "a"));
    let late_log = log.clone();
    scene.add(Scripted::on(Hook::Detach, move |cx| {
        let late = cx.add(Scripted::logging(&late_log, "too late"));
        cx[late].move_by(Vec2::X);
        late_log.note(format!(
            "ending: {}, others: {}",
            cx.is_ending(),
            cx.all::<Scripted>().count()
        ));
    }));
    drop(scene);
    assert_eq!(log.take(), "Attach a, ending: true, others: 2, Detach a");
}

#[test]
fn a_lent_entity_cannot_be_fetched_but_its_links_and_place_can_be_read() {
    let (log, mut scene) = (Log::default(), Scene::new());
    let parent = scene.add(Group::new().at(vec2(10.0, 0.0)));
    let inner_log = log.clone();
    let script = move |hook, sprite: &mut Sprite, cx: &mut Context| {
        sprite.move_by(Vec2::Y);
        assert_eq!(cx.try_get(cx.me()).err(), Some(LookupError::Lent));
        assert_eq!((cx.all::<Scripted>().count(), cx.parent(cx.me())), (0, Some(parent.id())));
        assert!(format!("{cx:?}").contains("Scripted (lent out)"));
        if hook == Hook::Update {
            cx.remove(cx.me());
        }
        inner_log.note(format!("{hook:?} {}", cx.world_position(cx.me()).unwrap()));
    };
    scene.add_to(parent, Scripted::new(script).at(vec2(0.0, 5.0)));
    scene.advance(FRAME);
    assert_eq!(log.take(), "Attach [10, 5], Update [10, 6], Detach [10, 7]");
}

#[test]
fn fetching_a_lent_entity_panics_by_name() {
    let fetch = |cx: &mut Context| _ = cx.get_mut(cx.me());
    assert_panics("the `Scripted` #3 is lent out", || {
        Scene::new().add(Scripted::on(Hook::Attach, fetch))
    });
}

#[test]
fn turns_follow_the_order_of_adding_whatever_the_order_of_waking() {
    let (log, mut scene) = (Log::default(), Scene::new());
    let all = ["a", "b", "c", "d"].map(|name| scene.add(Scripted::logging(&log, name)));
    [0, 1, 3].into_iter().for_each(|index| scene.set_paused(all[index], true));
    scene.advance(FRAME);
    [3, 0, 1].into_iter().for_each(|index| scene.set_paused(all[index], false));
    log.take();
    scene.advance(FRAME);
    assert_eq!(log.take(), "Update a, Update b, Update c, Update d");
}

#[test]
fn an_endless_chain_of_hooks_is_cut_off_by_name() {
    struct Phoenix;

    #[entity]
    impl Entity for Phoenix {
        fn on_attach(&mut self, cx: &mut Context) {
            cx.remove(cx.me());
            cx.add(Phoenix);
        }
    }

    assert_panics("without end, lately a `Phoenix`", || Scene::new().add(Phoenix));
}

#[test]
fn a_scene_cannot_be_advanced_from_inside() {
    assert_panics("its own callbacks", || Scene::new().with_context(|cx| cx.advance(FRAME)));
}
