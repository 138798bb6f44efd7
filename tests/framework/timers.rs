use footlight::prelude::*;

use crate::support::*;

fn note_signals(scene: &mut Scene, target: impl Into<EntityId>, log: &Log) {
    let log = log.clone();
    scene.listen_to(target, 0, move |signal: &mut Signal, _| {
        log.note(signal.name());
        Propagation::Continue
    });
}

#[test]
fn a_repeater_fires_exactly_as_often_as_it_should_under_uneven_frames() {
    let mut random = Random::new(4);
    for interval in [0.003, 0.1, 100.0 / 60.0] {
        let (mut scene, mut seconds) = (Scene::new(), 0.0);
        let target = scene.add(Bare);
        scene.attach(target, Health::new(1e6));
        scene.attach(target, Repeater::new(Damage::new(1.0), interval));
        for _ in 0..500 {
            let dt = random.range(0.0..0.5_f32).powi(2);
            scene.advance(dt);
            seconds += f64::from(dt);
            let (fired, due) = (
                1e6 - scene.component::<Health>(target).unwrap().current(),
                seconds / f64::from(interval),
            );
            // A timer may fire within a rounding error of its time.
            assert!(
                (due.floor()..=(due * (1.0 + 1e-6)).floor()).contains(&fired.into()),
                "{fired} by {due}"
            );
        }
    }
}

#[test]
fn a_time_that_ends_on_a_frame_fires_in_that_frame_at_any_rate() {
    for rate in [30, 50, 60, 90, 144] {
        let (mut scene, log) = (Scene::new(), Log::default());
        let target = scene.add(Bare);
        note_signals(&mut scene, target, &log);
        scene.attach(target, Delay::new(Signal::new("now"), 5.0));
        (1..5 * rate).for_each(|_| scene.advance(1.0 / rate as f32));
        assert_eq!(log.take(), "");
        scene.advance(1.0 / rate as f32);
        assert!(log.take() == "now" && !scene.has_component::<Delay<Signal>>(target), "at {rate}");
    }
}

#[test]
fn timers_fire_in_order_of_time_within_one_frame_and_end_with_their_component() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let target = scene.add(Bare);
    note_signals(&mut scene, target, &log);
    scene.attach(target, Repeater::new(Signal::new("tick"), 0.4));
    scene.attach(target, Delay::new(Signal::new("late"), 0.9));
    scene.attach(target, Delay::new(Signal::new("early"), 0.5));
    assert!(scene.try_attach(target, Delay::new(Signal::new("early"), 0.1)).is_err());
    scene.advance(1.0);
    assert_eq!(log.take(), "tick, early, tick, late");
    scene.detach::<Repeater<Signal>>(target);
    scene.advance(1.0);
    assert_eq!(log.take(), "");
}

#[test]
fn timers_stand_still_while_an_ancestor_is_paused() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let group = scene.add(Group::new());
    let target = scene.add_to(group, Bare);
    note_signals(&mut scene, target, &log);
    scene.attach(target, Delay::new(Signal::new("before"), 1.0));
    scene.advance(0.75);
    scene.set_paused(group, true);
    scene.attach(target, Delay::new(Signal::new("during"), 0.5));
    scene.advance(10.0);
    scene.set_paused(group, false);
    let heard = [0.2, 0.1, 0.2].map(|dt| {
        scene.advance(dt);
        log.take()
    });
    assert_eq!(heard, ["", "before", "during"]);
}

#[test]
fn a_timer_that_always_sets_another_cannot_hang_a_frame_and_one_can_be_cancelled() {
    fn again(cx: &mut Context) {
        *cx.shared_mut::<u32>() += 1;
        cx.after(0.0, again);
    }
    let mut scene = Scene::new();
    scene.with_context(|cx| {
        cx.set_shared(0_u32);
        cx.after(-1.0, again);
        let cancelled = cx.every(0.01, |_| panic!("it was cancelled"));
        assert!(cx.cancel_timer(cancelled) && !cx.cancel_timer(cancelled));
    });
    scene.advance(0.1005);
    assert_eq!(scene.with_context(|cx| *cx.shared::<u32>()), 100);
}

#[test]
fn a_hundred_thousand_waiting_timers_wake_nothing() {
    let mut game = empty_game();
    game.with_context(|cx| {
        for index in 0..100_000 {
            let sleeper = cx.add(Bare);
            cx.attach(sleeper, Delay::new(Kill::new(), if index == 7 { 1.0 } else { 1e3 }));
        }
    });
    game.frame(FRAME);
    let updated = (0..120).map(|_| {
        game.frame(FRAME);
        game.stats().entities_updated
    });
    assert_eq!(updated.sum::<usize>(), 1);
    assert_eq!(game.scene().all_with::<Delay<Kill>>().count(), 99_999);
}

#[test]
fn a_timer_keeps_its_me_and_its_time_and_can_be_given_to_the_scene() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let inner = log.clone();
    let doomed = scene.add(Scripted::on(Hook::Attach, move |cx| {
        let log = inner.clone();
        cx.after(2.0, |_| panic!("it ends with its entity"));
        cx.with_context(|cx| cx.after(2.0, move |cx| log.note(format!("respawn at {}", cx.now()))));
    }));
    scene.listen_to(doomed, 0, |_: &mut Signal, cx| {
        cx.after(1.0, |cx| assert!(cx.remove(cx.me())));
        Propagation::Continue
    });
    scene.attach(doomed, Delay::new(Signal::new("kept"), 0.5));
    scene.attach(doomed, Delay::new(Signal::new("dropped"), 0.1));
    assert!(scene.detach_variant::<Delay<Signal>>(doomed, "dropped"));
    scene.advance(1.4);
    assert!(scene.contains(doomed));
    scene.advance(5.0);
    assert_eq!(log.take(), "respawn at 2");
}
