//! Animation handlers.

use footlight::Animations;
use footlight::prelude::*;

use crate::support::*;

/// Notes its name on each turn, then does something to its target.
fn noting(
    log: &Log,
    name: &'static str,
    mut then: impl FnMut(&mut dyn Animatable) + 'static,
) -> impl AnimationHandler {
    let log = log.clone();
    animate(move |target: &mut dyn Animatable, _| {
        log.note(name);
        then(target);
        Progress::Running
    })
}

fn run_frames(scene: &mut Scene, count: usize) {
    (0..count).for_each(|_| scene.advance(FRAME));
}

#[test]
fn several_run_in_order_and_each_can_be_stopped_or_replaced() {
    let (log, mut scene) = (Log::default(), Scene::new());
    let sprite = scene.add(Sprite::new());
    let [a, b, _] =
        ["a", "b", "c"].map(|name| scene[sprite].add_animation(noting(&log, name, |_| {})));
    scene.advance(FRAME);
    assert_eq!(log.take(), "a, b, c");

    assert!(scene[sprite].stop_animation(b) && !scene[sprite].stop_animation(b));
    scene[sprite].replace_animation(a, noting(&log, "z", |_| {}));
    scene.advance(FRAME);
    assert_eq!(log.take(), "z, c");
    assert!(scene[sprite].animations().contains(a) && scene[sprite].animations().len() == 2);

    scene[sprite].set_animation(noting(&log, "only", |_| {}));
    scene.advance(FRAME);
    assert_eq!(log.take(), "only");
}

#[test]
fn one_that_clears_everything_is_not_revived() {
    let (log, mut scene) = (Log::default(), Scene::new());
    let clearing = noting(&log, "clear", |target| target.clear_animations());
    let sprite = scene.add(Sprite::new().with_animation(clearing).with_animation(noting(
        &log,
        "later",
        |_| {},
    )));
    run_frames(&mut scene, 3);
    assert_eq!(log.take(), "clear");
    assert!(scene[sprite].animations().is_empty());
}

#[test]
fn one_set_from_inside_another_starts_on_the_next_frame() {
    let (log, mut scene) = (Log::default(), Scene::new());
    let inner_log = log.clone();
    scene.add(Sprite::new().with_animation(noting(&log, "old", move |target| {
        target.set_animation(noting(&inner_log, "new", |_| {}));
    })));
    scene.advance(FRAME);
    assert_eq!(log.take(), "old");
    run_frames(&mut scene, 2);
    assert_eq!(log.take(), "new, new");
}

#[test]
fn one_that_replaces_itself_and_finishes_leaves_its_successor() {
    let (log, mut scene) = (Log::default(), Scene::new());
    let mut sprite = Sprite::new();
    let id = sprite.add_animation(noting(&log, "placeholder", |_| {}));
    let inner_log = log.clone();
    sprite.replace_animation(
        id,
        animate(move |target: &mut dyn Animatable, _| {
            target.replace_animation(id, noting(&inner_log, "successor", |_| {}));
            Progress::Finished { unused: 0.0 }
        }),
    );
    scene.add(sprite);
    run_frames(&mut scene, 3);
    assert_eq!(log.take(), "successor, successor");
}

#[test]
fn a_handler_is_found_by_its_type() {
    struct Speed(f32);

    impl AnimationHandler for Speed {
        fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
            target.expect::<dyn Transformable>().rotate(self.0 * tick.dt());
            Progress::Running
        }
    }

    let mut scene = Scene::new();
    let from_a_factory: Box<dyn AnimationHandler> = Box::new(Speed(1.0));
    let wheel = scene.add(Sprite::new().with_animation(from_a_factory));
    scene[wheel].animation_mut::<Speed>().unwrap().0 = 3.0;
    scene.advance(2.0);
    assert_eq!(scene[wheel].rotation(), 6.0);
    assert!(scene[wheel].animation::<ImageAnimation>().is_none());
}

#[test]
fn a_handler_kept_by_the_base_sees_the_outermost_object() {
    let mut scene = Scene::new();
    let base = Sprite::new().with_animation(animate(|outer: &mut Plain<Plain<Sprite>>, _| {
        outer.move_by(Vec2::X);
        Progress::Running
    }));
    let outer = scene.add(Plain(Plain(base)));
    scene.advance(FRAME);
    assert_eq!(scene[outer].position(), Vec2::X);
}

#[test]
fn a_target_that_lacks_what_the_handler_needs_panics_by_name() {
    #[derive(Default)]
    struct Ghost(Animations);

    #[entity(implements(Animatable))]
    impl Entity for Ghost {}

    impl Animatable for Ghost {
        fn animations(&self) -> &Animations {
            &self.0
        }

        fn animations_mut(&mut self) -> &mut Animations {
            &mut self.0
        }
    }

    let mut scene = Scene::new();
    scene.add(
        Ghost::default().with_animation(animate(|_: &mut dyn Transformable, _| Progress::Running)),
    );
    assert_panics("`Ghost` does not have the behaviour `Transformable`", || scene.advance(FRAME));

    let mut scene = Scene::new();
    scene.add(Plain(Sprite::new()).with_animation(ImageAnimation::new([0])));
    assert_panics("`Plain<Sprite>` is not `ImageSprite`", || scene.advance(FRAME));
}

#[test]
fn removal_ends_the_handlers_of_the_whole_subtree() {
    let (log, mut scene) = (Log::default(), Scene::new());
    let parent = scene.add(Group::new().with_animation(animate(|_: &mut Group, tick| {
        tick.remove(tick.me());
        Progress::Running
    })));
    let child = scene.add_to(parent, Sprite::new().with_animation(noting(&log, "child", |_| {})));
    run_frames(&mut scene, 2);
    assert_eq!(log.take(), "");
    assert!(!scene.contains(parent) && !scene.contains(child));
}
