//! Random pointers against a tree that changes under them, also from inside their own callbacks.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use footlight::PointerId;
use footlight::prelude::*;

use crate::support::*;

#[derive(Default)]
struct Ledger {
    open: HashSet<(EntityId, PointerId)>,
    ups: usize,
    cancels: usize,
}

type Shared = Rc<RefCell<Ledger>>;

struct Meddler {
    look: Painter,
    ledger: Shared,
    captures: bool,
    keeps: bool,
}

#[entity(extends(look: Painter), implements(Touchable))]
impl Entity for Meddler {}

impl Touchable for Meddler {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        assert!(
            touch.position().is_finite()
                && touch.delta().is_finite()
                && touch.velocity().is_finite()
        );
        {
            let (mut ledger, key) = (self.ledger.borrow_mut(), (cx.me(), touch.pointer()));
            match touch.phase() {
                TouchPhase::Down => assert!(ledger.open.insert(key), "a second down"),
                TouchPhase::Move => assert!(ledger.open.contains(&key), "a move with no down"),
                end => {
                    assert!(ledger.open.remove(&key), "an end with no down");
                    *if end == TouchPhase::Up { &mut ledger.ups } else { &mut ledger.cancels } += 1;
                }
            }
        }
        if chance(cx, 0.2) {
            meddle(cx, &self.ledger);
        }
        if chance(cx, 0.5) { Propagation::Stop } else { Propagation::Continue }
    }

    fn captures(&self, touch: &Touch) -> bool {
        self.captures && (touch.is_drag() || touch.fingers() > 1)
    }

    fn keeps(&self, _: &Touch) -> bool {
        self.keeps
    }

    fn min_target_size(&self) -> f32 {
        if self.keeps { 48.0 } else { 0.0 }
    }
}

fn chance(cx: &mut Context, odds: f32) -> bool {
    cx.random().range(0.0..1.0) < odds
}

fn anyone(cx: &mut Context) -> EntityId {
    let all = Vec::from_iter(cx.all::<dyn Entity>().map(|entry| entry.0.id()).chain([cx.me()]));
    all[cx.random().range(0.0..all.len() as f32) as usize]
}

fn add_meddler(cx: &mut Context, parent: EntityId, ledger: &Shared) {
    let meddler = Meddler {
        look: Painter::square(cx.random().range(10.0..120.0), RED),
        ledger: ledger.clone(),
        captures: chance(cx, 0.4),
        keeps: chance(cx, 0.2),
    };
    let place = if parent == cx.root() {
        vec2(cx.random().range(0.0..100.0), 50.0)
    } else {
        Vec2::splat(5.0)
    };
    cx.add_to(parent, meddler.at(place));
}

fn meddle(cx: &mut Context, ledger: &Shared) {
    let (one, other, mostly) = (anyone(cx), anyone(cx), chance(cx, 0.7));
    match cx.random().range(0.0..9.0) as u32 {
        _ if one == cx.root() || !cx.contains(one) => add_meddler(cx, cx.root(), ledger),
        0 => _ = cx.remove(one),
        1 => _ = cx.reparent(one, other),
        2 => cx.set_touch_enabled(one, mostly),
        3 => cx.set_paused(one, !mostly),
        4 => cx
            .try_get_mut(one.cast::<Sprite>())
            .into_iter()
            .for_each(|sprite| sprite.set_visible(mostly)),
        5 => cx
            .try_get_mut(one.cast::<Sprite>())
            .into_iter()
            .for_each(|sprite| sprite.set_scale(Vec2::splat(mostly.into()))),
        6 => add_meddler(cx, cx.root(), ledger),
        _ => add_meddler(cx, one, ledger),
    }
}

#[test]
fn every_down_gets_exactly_one_up_or_cancel() {
    let (mut ups, mut cancels) = (0, 0);
    for seed in 0..150 {
        let (mut game, mut random, ledger) =
            (Harness::new(empty_app().with_seed(seed)), Random::new(seed), Shared::default());
        for _ in 0..300 {
            let (finger, place) = (
                random.range(0.0..4.0) as u64,
                vec2(random.range(0.0..100.0), random.range(20.0..80.0)),
            );
            match random.range(0.0..40.0) as u32 {
                0..9 => game.touch(finger, TouchPhase::Down, place),
                9..21 => game.touch(finger, TouchPhase::Move, place),
                21..28 => game.touch(finger, TouchPhase::Up, place),
                28 => game.touch(finger, TouchPhase::Cancel, place),
                29 => {
                    game.pause();
                    assert!(ledger.borrow().open.is_empty(), "seed {seed}");
                    game.resume();
                }
                30 => {
                    game.with_context(|cx| cx.push_dialog(|_: &mut Context| {}));
                    assert!(ledger.borrow().open.is_empty(), "seed {seed}");
                    game.back();
                }
                _ => game.with_context(|cx| meddle(cx, &ledger)),
            }
        }
        (0..4).for_each(|finger| game.touch(finger, TouchPhase::Up, Vec2::ZERO));
        let ledger = ledger.borrow();
        assert!(ledger.open.is_empty(), "seed {seed}");
        (ups, cancels) = (ups + ledger.ups, cancels + ledger.cancels);
    }
    assert!(ups > 1_000 && cancels > 1_000, "{ups} ups and {cancels} cancels prove little");
}
