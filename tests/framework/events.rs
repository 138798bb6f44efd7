use std::cell::Cell;
use std::rc::Rc;

use footlight::prelude::*;
use footlight::{ListenerId, SendError};

use crate::support::*;

#[derive(Clone, Debug, PartialEq)]
struct Ping(u32);
#[derive(Clone)]
struct Pong;

fn note_pings(
    scene: &mut Scene,
    target: impl Into<EntityId>,
    priority: i32,
    log: &Log,
    name: &'static str,
) -> ListenerId {
    let log = log.clone();
    scene.listen_to(target, priority, move |Ping(number), _| {
        log.note(format!("{name} {number}"));
        Propagation::Continue
    })
}

#[test]
fn listeners_hear_by_priority_then_by_age_and_a_broadcast_is_one_order() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let [x, y] = [(); 2].map(|()| scene.add(Bare).id());
    for (target, priority, name) in
        [(x, 0, "a"), (y, 0, "b"), (x, -1, "c"), (y, 9, "d"), (x, 0, "e"), (x, 5, "f")]
    {
        note_pings(&mut scene, target, priority, &log, name);
    }
    scene.send(x, Ping(1));
    assert_eq!(log.take(), "f 1, a 1, e 1, c 1");
    scene.broadcast(Ping(2));
    assert_eq!(log.take(), "d 2, f 2, a 2, b 2, e 2, c 2");
}

#[test]
fn a_stop_ends_only_the_event_being_heard_and_the_sender_reads_the_result() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let target = scene.add(Bare);
    note_pings(&mut scene, target, 0, &log, "low");
    scene.listen_to(target, 1, |Ping(number), cx| {
        *number += 10;
        if *number != 11 {
            return Propagation::Continue;
        }
        cx.send(cx.me(), Ping(2));
        Propagation::Stop
    });
    let results = log.clone();
    scene.with_context(|cx| {
        cx.send_then(target, Ping(1), move |sent, _| {
            results.note(format!("{:?} {}", sent.event, sent.was_stopped))
        });
        cx.send(target, Ping(3));
        assert_eq!(log.take(), "");
    });
    assert_eq!(log.take(), "Ping(11) true, low 13, low 12");
    let outcome = scene.send_now(target, Ping(4)).unwrap();
    assert_eq!((outcome.event, outcome.was_stopped), (Ping(14), false));
}

#[test]
fn listeners_can_come_and_go_in_the_middle_of_an_event() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let target = scene.add(Bare);
    let doomed = note_pings(&mut scene, target, 0, &log, "doomed");
    let (own, inner) = (Rc::new(Cell::new(None)), log.clone());
    let token = Rc::clone(&own);
    own.set(Some(scene.listen_to(target, 1, move |_: &mut Ping, cx| {
        assert!(cx.unlisten(doomed) && cx.unlisten(token.get().unwrap()));
        let me = cx.me();
        note_pings(cx, me, 0, &inner, "new");
        Propagation::Continue
    })));
    scene.send(target, Ping(1));
    scene.send(target, Ping(2));
    assert_eq!(log.take(), "new 2");
    assert!(!scene.unlisten(doomed));
}

/// Listens to its owner, and to another entity.
struct Ear(Log, EntityId);

impl Component for Ear {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        note_pings(cx, self.1, 0, &self.0, "afar");
        self.listen(cx, 0, |ear, _: &mut Ping, owner, _| {
            ear.0.note(owner.type_name());
            Propagation::Continue
        });
    }
}

#[test]
fn listeners_end_with_their_component_their_entity_or_their_target_and_are_dropped() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let [owner, other] = [(); 2].map(|()| scene.add(Bare).id());
    for ending in 0..3 {
        scene.attach(owner, Ear(log.clone(), other));
        scene.broadcast(Ping(1));
        assert_eq!(log.take(), if ending == 2 { "Bare" } else { "afar 1, Bare" });
        match ending {
            0 => scene.detach::<Ear>(owner),
            1 => scene.remove(other) && scene.detach::<Ear>(owner),
            _ => scene.remove(owner),
        };
        scene.broadcast(Ping(2));
        assert_eq!(log.take(), "");
    }

    let (target, held) = (scene.add(Bare), Rc::new(()));
    let kept = Rc::clone(&held);
    scene.listen_to(target, 0, move |_: &mut Ping, _| {
        if Rc::strong_count(&kept) > 0 { Propagation::Stop } else { Propagation::Continue }
    });
    scene.remove(target);
    assert_eq!(Rc::strong_count(&held), 1);
}

#[test]
fn send_now_refuses_before_any_listener_runs_if_one_is_busy() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let (other, inner) = (scene.add(Sprite::new()).id(), log.clone());
    let sender = scene.add(Scripted::on(Hook::Update, move |cx| {
        inner.note(format!("{:?}", cx.send_now(cx.me(), Ping(1)).err()));
        inner.note(format!("{:?}", cx.send_now(other, Ping(2)).err()));
    }));
    note_pings(&mut scene, sender, 9, &log, "own");
    scene.attach(other, Ear(log.clone(), other));
    scene.listen_to(other, -1, |_: &mut Ping, cx| {
        assert_eq!(cx.send_now(cx.me(), Ping(3)), Err(SendError::Busy));
        Propagation::Continue
    });
    scene.advance(FRAME);
    assert_eq!(log.take(), "Some(Busy), afar 2, Sprite, None");
    scene.remove(other);
    assert_eq!(scene.send_now(other, Ping(4)), Err(SendError::Stale));
}

#[test]
fn a_chain_of_send_now_cannot_overflow_the_stack() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let first = (0..10_000).fold(scene.root(), |next, _| {
        let (link, log) = (scene.add(Bare).id(), log.clone());
        scene.listen_to(link, 0, move |_: &mut Pong, cx| {
            cx.send_now(next, Pong)
                .err()
                .into_iter()
                .for_each(|error| log.note(format!("{error:?}")));
            Propagation::Continue
        });
        link
    });
    scene.send(first, Pong);
    assert_eq!(log.take(), "TooDeep");
}

#[test]
fn a_handler_sends_events_ahead_of_its_own_removal() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let sprite = scene.add(Sprite::new().with_animation(animate(|_: &mut Sprite, tick| {
        tick.send(tick.me(), Ping(1));
        tick.broadcast(Ping(2));
        tick.remove(tick.me());
        Progress::Running
    })));
    note_pings(&mut scene, sprite, 0, &log, "heard");
    scene.advance(FRAME);
    assert!(log.take() == "heard 1, heard 2" && !scene.contains(sprite));
}

#[test]
fn a_reaction_from_damage_to_trigger_sets_off_a_bomb() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let bomb = scene.add(Bare);
    scene.attach(bomb, Reaction::<Damage, _>::new(Signal::new("trigger")));
    scene.attach(bomb, Reaction::to_signal(Signal::new("trigger"), Ping(1)));
    scene.attach(bomb, Reaction::to_signal(Signal::new("defuse"), Ping(2)));
    note_pings(&mut scene, bomb, 0, &log, "bang");
    scene.send(bomb, Damage::new(1.0));
    assert_eq!(log.take(), "bang 1");
}

#[test]
fn reactions_that_feed_each_other_are_cut_off_with_an_error_that_names_them() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let target = scene.add(Bare);
    scene.attach(target, Reaction::<Pong, _>::new(Signal::new("echo")));
    scene.attach(target, Reaction::to_signal(Signal::new("echo"), Pong));
    scene.send(target, Pong);
    let message = scene.take_error().unwrap().to_string();
    assert!(message.contains("`Pong`") && message.contains("the signal \"echo\""), "{message}");

    note_pings(&mut scene, target, 0, &log, "still");
    scene.send(target, Ping(1));
    assert!(log.take() == "still 1" && scene.take_error().is_none());
}

#[test]
fn events_that_multiply_are_cut_off_too_but_a_long_chain_that_ends_is_not() {
    let mut scene = Scene::new();
    scene.listen_to(scene.root(), 0, |Ping(left), cx| {
        left.checked_sub(1).into_iter().for_each(|left| cx.broadcast(Ping(left)));
        Propagation::Continue
    });
    scene.broadcast(Ping(9_000));
    assert!(scene.take_error().is_none());

    scene.listen_to(scene.root(), 0, |Pong, cx| {
        (0..3).for_each(|_| cx.broadcast(Pong));
        Propagation::Continue
    });
    scene.broadcast(Pong);
    assert!(
        scene
            .take_error()
            .unwrap()
            .to_string()
            .starts_with("`Pong`: these events keep causing more")
    );
}

#[test]
fn send_now_counts_a_listeners_maker_as_its_owner() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let (minion, inner) = (scene.add(Bare), log.clone());
    scene.add(Scripted::on(Hook::Attach, move |cx| {
        note_pings(cx, minion, 0, &inner, "boss");
        inner.note(format!("{:?}", cx.send_now(minion, Ping(1))));
    }));
    assert_eq!(log.take(), "Err(Busy)");
}

#[test]
fn a_reaction_to_death_is_heard_before_the_dead_are_removed() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let bomb = scene.add(Bare);
    scene.attach(bomb, Health::new(1.0));
    scene.attach(bomb, Reaction::to_signal(Signal::new("death"), Ping(1)));
    note_pings(&mut scene, bomb, 0, &log, "bang");
    scene.listen_to(bomb, 0, |_: &mut Died, cx| {
        cx.remove(cx.me());
        Propagation::Continue
    });
    scene.send(bomb, Kill::new());
    assert!(log.take() == "bang 1" && !scene.contains(bomb));
}
