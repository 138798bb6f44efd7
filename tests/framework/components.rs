use footlight::prelude::*;
use footlight::{AttachError, Backend, CustomBehavior, custom_behaviors};

use crate::support::*;

trait Numbered {
    fn number(&self) -> u8;
}

type Script = Box<dyn FnMut(&mut Context)>;

/// Logs its hooks, and runs a script in its update. Each `N` is another type.
struct Part<const N: u8>(Log, Script);

fn part<const N: u8>(log: &Log) -> Part<N> {
    Part(log.clone(), Box::new(|_| {}))
}

impl<const N: u8> Numbered for Part<N> {
    fn number(&self) -> u8 {
        N
    }
}

impl<const N: u8> Component for Part<N> {
    fn on_attach(&mut self, _: &mut dyn Entity, _: &mut Context) {
        self.0.note(format!("attach {N}"));
    }

    fn on_detach(&mut self, _: &mut dyn Entity, _: &mut Context) {
        self.0.note(format!("detach {N}"));
    }

    fn update(&mut self, _: &mut dyn Entity, cx: &mut Context) -> Activity {
        self.0.note(format!("update {N}"));
        (self.1)(cx);
        Activity::Awake
    }

    fn custom_behaviors(&self) -> &'static [CustomBehavior] {
        custom_behaviors![Numbered]
    }
}

#[test]
fn components_are_found_by_type_or_trait_and_a_second_of_a_type_is_refused() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let [a, b] = [(); 2].map(|()| scene.add(Bare));
    scene.attach(b, part::<1>(&log));
    assert_eq!(scene.try_attach(b, part::<1>(&log)), Err(AttachError::Duplicate("Part<1>".into())));
    assert_eq!(scene.try_attach(scene.root(), part::<1>(&log)), Err(AttachError::Root));
    scene.attach(b, part::<1>(&log));
    assert_eq!(log.take(), "attach 1");

    assert!(scene.component::<Part<1>>(b).is_some() && scene.component::<Part<2>>(b).is_none());
    assert_eq!(Vec::from_iter(scene.all_with::<dyn Numbered>()), [b.id()]);
    assert!(format!("{scene:?}").contains("Bare [] +Part<1>"));
    scene.swap_component::<dyn Numbered>(b, part::<2>(&log));
    assert_eq!(scene.component_mut::<dyn Numbered>(b).unwrap().number(), 2);
    assert_eq!(log.take(), "detach 1, attach 2");

    assert!(!scene.detach::<dyn Numbered>(a));
    scene.remove(b);
    assert_eq!(scene.try_attach(b, part::<1>(&log)), Err(AttachError::Stale));
    let successor = scene.add(Bare);
    assert!(!scene.has_component::<Part<2>>(b) && !scene.has_component::<Part<2>>(successor));
}

#[test]
fn components_follow_their_owner_in_and_precede_it_out() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let add = |scene: &mut Scene| {
        scene.with_context(|cx| {
            let owner = cx.add(Scripted::logging(&log, "owner"));
            cx.attach(owner, part::<1>(&log));
            cx.attach(owner, part::<2>(&log));
            cx.attach(owner, part::<3>(&log));
            cx.detach::<Part<3>>(owner);
            assert!(cx.has_component::<Part<1>>(owner) && log.take().is_empty());
            owner
        })
    };
    let owner = add(&mut scene);
    scene.advance(FRAME);
    scene.remove(owner);
    assert_eq!(
        log.take(),
        "Attach owner, attach 1, attach 2, Update owner, update 1, update 2, detach 2, detach 1, Detach owner"
    );
    add(&mut scene);
    drop(scene);
    assert_eq!(log.take(), "Attach owner, attach 1, attach 2, detach 2, detach 1, Detach owner");
}

#[test]
fn a_component_can_swap_itself_and_its_siblings_in_its_own_turn() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let (owner, inner) = (scene.add(Bare), log.clone());
    let script = move |cx: &mut Context| {
        assert_eq!(cx.component::<Part<3>>(cx.me()).unwrap().number(), 3);
        cx.detach::<Part<2>>(cx.me());
        cx.swap_component::<Part<1>>(cx.me(), part::<1>(&inner));
    };
    scene.attach(owner, Part::<1>(log.clone(), Box::new(script)));
    scene.attach(owner, part::<2>(&log));
    scene.attach(owner, part::<3>(&log));
    log.take();
    scene.advance(FRAME);
    assert_eq!(log.take(), "update 1, detach 2, detach 1, attach 1, update 3");
    scene.advance(FRAME);
    assert_eq!(log.take(), "update 3, update 1");
}

#[test]
fn a_component_that_removes_its_owner_ends_its_siblings_turns() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let owner = scene.add(Bare);
    scene.attach(owner, Part::<1>(log.clone(), Box::new(|cx| _ = cx.remove(cx.me()))));
    scene.attach(owner, part::<2>(&log));
    scene.advance(FRAME);
    assert_eq!(log.take(), "attach 1, attach 2, update 1, detach 2, detach 1");
}

#[test]
fn fetching_a_component_in_its_own_callback_panics_by_name() {
    let mut scene = Scene::new();
    let owner = scene.add(Bare);
    scene.attach(
        owner,
        Part::<1>(Log::default(), Box::new(|cx| _ = cx.component::<Part<1>>(cx.me()))),
    );
    assert_panics("the component `Part<1>` is lent out", || scene.advance(FRAME));
}

#[test]
fn siblings_hear_of_each_other_and_see_the_outermost_owner() {
    struct Nosy(Log);
    impl Component for Nosy {
        fn on_sibling_attached(
            &mut self,
            sibling: &dyn Component,
            owner: &mut dyn Entity,
            _: &mut Context,
        ) {
            self.0.note(format!("{} on {}", sibling.is::<Part<2>>(), owner.type_name()));
        }

        fn on_sibling_detached(
            &mut self,
            sibling: &dyn Component,
            _: &mut dyn Entity,
            _: &mut Context,
        ) {
            self.0.note(format!("lost {}", sibling.is::<Part<1>>()));
        }
    }
    let (mut scene, log) = (Scene::new(), Log::default());
    let owner = scene.add(Plain(Sprite::new()));
    scene.attach(owner, part::<1>(&log));
    scene.attach(owner, Nosy(log.clone()));
    scene.attach(owner, part::<2>(&log));
    scene.detach::<Part<1>>(owner);
    scene.remove(owner);
    assert_eq!(
        log.take(),
        "attach 1, attach 2, true on Plain<Sprite>, detach 1, lost true, detach 2"
    );
}

#[test]
fn components_sleep_and_pause_with_their_owner() {
    let (mut game, log) = (empty_game(), Log::default());
    let owner = game.with_context(|cx| cx.add(Sprite::new()));
    game.with_context(|cx| cx.attach(owner, Health::new(5.0)));
    game.advance(0.1);
    assert_eq!(game.stats().entities_updated, 0);

    game.with_context(|cx| cx.attach(owner, part::<1>(&log)));
    for (paused, expected) in [(true, "attach 1"), (false, "update 1")] {
        game.with_context(|cx| cx.set_paused(owner, paused));
        game.frame(FRAME);
        assert_eq!(log.take(), expected);
    }
}

/// A bar along the x axis from the owner's origin.
struct Bar<const PRIORITY: i32>(f32, Color);

impl<const PRIORITY: i32> Component for Bar<PRIORITY> {
    fn render(&self, canvas: &mut Canvas) {
        canvas.rect(self.bounds(), self.1);
    }

    fn bounds(&self) -> Rect {
        Rect::new(0.0, -2.0, self.0, 4.0)
    }

    fn draw_priority(&self) -> i32 {
        PRIORITY
    }
}

fn components_draw_under_and_over_their_owner_by_priority(backend: Backend) {
    let mut game = game_on(backend);
    let owner = game.with_context(|cx| {
        let owner = cx.add(Painter::square(60.0, Color::WHITE).at(vec2(0.0, 50.0)));
        cx.attach(owner, Bar::<-2>(10.0, RED));
        cx.attach(owner, Bar::<-1>(20.0, GREEN));
        cx.attach(owner, Bar::<1>(40.0, BLUE));
        cx.attach(owner, Bar::<2>(50.0, RED));
        owner
    });
    assert_eq!(
        [5, 15, 25, 35, 45].map(|x| color_at(&mut game, x, 50)),
        [RED, GREEN, Color::WHITE, BLUE, RED]
    );

    game.with_context(|cx| cx.detach::<Bar<-2>>(owner));
    assert_eq!(color_at(&mut game, 5, 50), GREEN);
    // The owner itself is far off screen.
    game.with_context(|cx| cx[owner].set_position(vec2(-500.0, 50.0)));
    game.advance(0.1);
    game.with_context(|cx| cx.component_mut::<Bar<1>>(owner).unwrap().0 = 600.0);
    assert_eq!(color_at(&mut game, 50, 50), BLUE);
}
on_both_backends!(components_draw_under_and_over_their_owner_by_priority);

#[test]
fn a_wrapper_keeps_its_hook_when_it_calls_an_inner_components_default() {
    struct Wrapper(Health, Log);
    impl Component for Wrapper {
        fn update(&mut self, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
            self.0.update(owner, cx);
            self.1.note("update");
            Activity::Awake
        }
    }
    let (mut scene, log) = (Scene::new(), Log::default());
    let owner = scene.add(Bare);
    scene.attach(owner, Wrapper(Health::new(1.0), log.clone()));
    run_for(&mut scene, 2.0 * FRAME);
    assert_eq!(log.take(), "update, update");
}
