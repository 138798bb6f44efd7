use footlight::prelude::*;

use crate::support::*;

/// Logs its hooks, and removes itself after so many updates.
struct Counter(Log, u32);

impl Drone for Counter {
    fn on_start(&mut self, _: DroneId, _: &mut Context) {
        self.0.note("start");
    }

    fn update(&mut self, me: DroneId, cx: &mut Context) {
        self.0.note("update");
        self.1 -= 1;
        if self.1 == 0 {
            assert!(cx.remove_drone(me));
        }
    }

    fn on_end(&mut self, _: DroneId, _: &mut Context) {
        self.0.note("end");
    }
}

#[test]
fn a_linked_drone_leaves_its_entity_asleep_and_pauses_and_ends_with_it() {
    let (mut game, log) = (empty_game(), Log::default());
    let statue = game.with_context(|cx| cx.add(Sprite::new()));
    let drone = game.with_context(|cx| cx.link_drone(statue, Counter(log.clone(), 9)));
    assert_eq!(
        (drone.linked(), game.with_context(|cx| cx.drone_of::<Counter>(statue))),
        (Some(statue.id()), Some(drone))
    );
    game.advance(2.0 * FRAME);
    assert_eq!(game.stats().entities_updated, 1);
    game.with_context(|cx| cx.set_paused(statue, true));
    game.advance(1.0);
    game.with_context(|cx| cx.remove(statue));
    assert_eq!(log.take(), "start, update, update, end");
    assert!(!game.with_context(|cx| cx.remove_drone(drone)));
}

#[test]
fn a_scenes_drone_ends_with_it_and_a_global_one_meets_the_next() {
    let (mut game, local, global) = (empty_game(), Log::default(), Log::default());
    let drone = game.with_context(|cx| {
        cx.add_drone(Counter(local.clone(), 9));
        cx.add_global_drone(Counter(global.clone(), 9))
    });
    game.frame(FRAME);
    game.with_context(|cx| cx.replace_screen(|_: &mut Context| {}));
    game.advance(2.0 * FRAME);
    assert_eq!(local.take(), "start, update, end");
    assert_eq!(
        game.with_context(|cx| cx.drone_mut::<Counter>(drone).map(|counter| counter.1)),
        Some(6)
    );
    game.with_context(|cx| cx.remove_drone(drone));
    game.frame(FRAME);
    assert_eq!(global.take(), "start, update, start, update, update, end");
}

#[test]
fn a_drone_of_any_kind_can_end_itself() {
    for is_global in [false, true] {
        let (mut game, log) = (empty_game(), Log::default());
        let drone = Counter(log.clone(), 2);
        let id = game.with_context(|cx| {
            if is_global { cx.add_global_drone(drone) } else { cx.add_drone(drone) }
        });
        game.advance(1.0);
        assert_eq!(log.take(), "start, update, update, end");
        assert!(game.with_context(|cx| cx.drone_mut::<Counter>(id).is_none()));
    }
}

#[test]
fn drones_are_not_among_the_children_and_outlast_a_clearing() {
    struct Ticker(Log);

    impl Drone for Ticker {
        fn update(&mut self, _: DroneId, _: &mut Context) {
            self.0.note("tick");
        }
    }

    let (mut scene, log) = (Scene::new(), Log::default());
    let level = scene.add(Group::new());
    scene.add_to(level, Sprite::new());
    scene.with_context(|cx| {
        [cx.add_drone(Ticker(log.clone())), cx.link_drone(level, Ticker(log.clone()))]
    });
    for (parent, ticks) in [(level.id(), "tick, tick"), (scene.root(), "tick")] {
        assert_eq!(scene.children(parent).count(), 1);
        scene.clear_children(parent);
        scene.advance(FRAME);
        assert_eq!((scene.children(parent).count(), log.take().as_str()), (0, ticks));
    }
}
