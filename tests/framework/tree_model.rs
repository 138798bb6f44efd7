//! Edits the tree at random from inside every kind of callback, beside a plain model of it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use footlight::ReparentError;
use footlight::prelude::*;

use crate::support::*;

const SEEDS: u64 = 60;
const FRAMES: usize = 50;
const MAX_LIVE: usize = 40;

type Shared = Rc<RefCell<Model>>;

#[derive(Default)]
struct Model {
    /// The children of each live entity and root, in the order they joined.
    children: BTreeMap<EntityId, Vec<EntityId>>,
    z: BTreeMap<EntityId, i32>,
    ever_added: Vec<EntityId>,
    attached: BTreeSet<EntityId>,
    detached: BTreeSet<EntityId>,
    updated: Vec<EntityId>,
    drawn: Vec<EntityId>,
    fingers_held: i32,
    is_in_callback: bool,
    is_over: bool,
}

impl Model {
    fn subtree(&self, top: EntityId) -> Vec<EntityId> {
        let mut children = self.children[&top].clone();
        children.sort_by_key(|child| self.z.get(child).copied().unwrap_or(0));
        [vec![top], children.into_iter().flat_map(|child| self.subtree(child)).collect()].concat()
    }

    fn unlink(&mut self, id: EntityId) {
        self.children.values_mut().for_each(|children| children.retain(|&child| child != id));
    }

    fn is_live(&self, id: EntityId) -> bool {
        self.children.contains_key(&id)
    }

    fn assert_matches(&self, scene: &Scene) {
        for (&parent, children) in &self.children {
            assert_eq!(&scene.children(parent).collect::<Vec<_>>(), children);
            assert!(children.iter().all(|&child| scene.parent(child) == Some(parent)));
        }
    }
}

/// Makes up to two edits, to both the scene and the model.
fn meddle(shared: &Shared, cx: &mut Context) {
    if shared.borrow().is_over {
        return;
    }
    assert!(!std::mem::replace(&mut shared.borrow_mut().is_in_callback, true), "callbacks nested");
    for _ in 0..cx.random().below(3) {
        edit(shared, cx);
    }
    shared.borrow().assert_matches(cx);
    shared.borrow_mut().is_in_callback = false;
}

fn edit(shared: &Shared, cx: &mut Context) {
    let model = &mut *shared.borrow_mut();
    let (me, roots) = (cx.me(), [cx.root(), cx.hud()]);
    let live: Vec<_> = model.children.keys().copied().collect();
    let [a, b] = [(); 2].map(|()| match cx.random().below(8) {
        0 => me,
        1 => cx.random().pick(&model.ever_added).copied().unwrap_or(me),
        _ => *cx.random().pick(&live).unwrap(),
    });

    match cx.random().below(20) {
        0..8 if live.len() < MAX_LIVE => {
            let id = cx
                .add_to(a, Meddler { sprite: Sprite::new(), model: Rc::clone(shared), me: None })
                .id();
            assert_eq!(cx.contains(id), cx.contains(a));
            model.ever_added.push(id);
            if let Some(siblings) = model.children.get_mut(&a) {
                siblings.push(id);
                model.children.insert(id, Vec::new());
            }
        }
        8 => {
            let removable = model.is_live(a) && !roots.contains(&a);
            assert_eq!(cx.remove(a), removable);
            if removable {
                model.subtree(a).iter().for_each(|id| _ = model.children.remove(id));
                model.unlink(a);
            }
        }
        9 if model.is_live(a) && !roots.contains(&a) => {
            cx.clear_children(a);
            model.subtree(a).iter().for_each(|id| _ = model.children.remove(id));
            model.children.insert(a, Vec::new());
        }
        10..16 => {
            let expected = if !model.is_live(a) || !model.is_live(b) {
                Err(ReparentError::Stale)
            } else if roots.contains(&a) {
                Err(ReparentError::Root)
            } else if model.subtree(a).contains(&b) {
                Err(ReparentError::Cycle)
            } else {
                model.unlink(a);
                model.children.get_mut(&b).unwrap().push(a);
                Ok(())
            };
            assert_eq!(cx.reparent(a, b), expected);
        }
        _ => {
            let z = cx.random().below(3) as i32 - 1;
            cx.set_z(a, z);
            model.z.insert(a, z);
        }
    }
}

struct Meddler {
    sprite: Sprite,
    model: Shared,
    me: Option<EntityId>,
}

#[entity(extends(sprite: Sprite), implements(Renderable, Touchable))]
impl Entity for Meddler {
    fn on_attach(&mut self, cx: &mut Context) {
        self.me = Some(cx.me());
        assert!(self.model.borrow_mut().attached.insert(cx.me()), "attached twice");
        meddle(&self.model, cx);
    }

    fn on_detach(&mut self, cx: &mut Context) {
        assert!(self.model.borrow().attached.contains(&cx.me()), "detached but never attached");
        assert!(self.model.borrow_mut().detached.insert(cx.me()), "detached twice");
        meddle(&self.model, cx);
        assert!(cx.contains(cx.me()), "out of reach in its own `on_detach`");
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        assert!(self.model.borrow().is_live(cx.me()), "updated after its removal");
        self.model.borrow_mut().updated.push(cx.me());
        meddle(&self.model, cx);
        Activity::Awake
    }

    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        meddle(&self.model, cx);
        Activity::Awake
    }
}

#[inherit]
impl Renderable for Meddler {
    fn render(&self, _: &mut Canvas) {
        self.model.borrow_mut().drawn.extend(self.me);
    }

    fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, 100.0, 100.0)
    }

    fn is_volatile(&self) -> bool {
        true
    }
}

impl Touchable for Meddler {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        self.model.borrow_mut().fingers_held += match touch.phase() {
            TouchPhase::Down => 1,
            TouchPhase::Move => 0,
            _ => -1,
        };
        meddle(&self.model, cx);
        if cx.random().chance(0.3) { Propagation::Stop } else { Propagation::Continue }
    }

    fn captures(&self, touch: &Touch) -> bool {
        touch.is_drag() && touch.screen_position().x < 20.0
    }
}

fn play_frame(game: &mut Harness, shared: &Shared, random: &mut Random) {
    game.with_context(|cx| meddle(shared, cx));
    let live_before: Vec<_> = shared.borrow().children.keys().copied().collect();
    let phase = *random
        .pick(&[TouchPhase::Down, TouchPhase::Move, TouchPhase::Up, TouchPhase::Cancel])
        .unwrap();
    game.touch(random.below(2) as u64, phase, random.point_in(Rect::new(0.0, 0.0, 100.0, 100.0)));

    let (model, scene) = (&mut *shared.borrow_mut(), game.scene());
    let roots = [scene.root(), scene.hud()];
    model.assert_matches(scene);
    assert!(model.ever_added.iter().all(|&id| scene.contains(id) == model.is_live(id)));

    let updated = std::mem::take(&mut model.updated);
    assert!(updated.is_sorted_by(|a, b| a < b), "visited twice or out of order: {updated:?}");
    let mut survivors =
        live_before.into_iter().filter(|&id| model.is_live(id) && !roots.contains(&id));
    assert!(survivors.all(|id| updated.contains(&id)), "one was skipped");

    let order: Vec<_> =
        roots.into_iter().flat_map(|root| model.subtree(root).split_off(1)).collect();
    assert_eq!(std::mem::take(&mut model.drawn), order);
    assert_eq!(&model.attached - &model.detached, order.into_iter().collect());
}

#[test]
fn random_edits_from_callbacks_match_the_model() {
    let mut detached = 0;
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let (shared, mut random) = (Shared::default(), Random::new(!seed));
        let mut game = Harness::new(empty_app().with_seed(seed));
        shared.borrow_mut().children =
            [game.scene().root(), game.scene().hud()].map(|root| (root, vec![])).into();
        (0..FRAMES).for_each(|_| play_frame(&mut game, &shared, &mut random));

        shared.borrow_mut().is_over = true;
        drop(game);
        let model = shared.borrow();
        assert_eq!(model.attached, model.detached);
        assert_eq!(model.fingers_held, 0, "a down was left without its up or cancel");
        detached += model.detached.len();
    }
    assert!(detached > 10_000, "only {detached} entities came and went");
}
