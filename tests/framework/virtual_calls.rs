//! A base that calls an override, and a game's own behaviour that is inherited method by method.

use footlight::prelude::*;

use crate::support::*;

#[behavior]
trait Weapon: Entity {
    fn fire(&mut self, cx: &mut Context);

    fn log(&self) -> &Log;

    fn sell(&mut self);

    fn range(&self) -> u32 {
        1
    }

    fn describe(&self, (before, mut after): (&str, String)) -> String {
        after.insert(0, ' ');
        format!("{before} {}{after}", self.range())
    }
}

struct Tower(Log);

#[entity(implements(Weapon))]
impl Entity for Tower {
    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        cx.send(cx.me(), Signal::new("event"));
        cx.call_virtual(<dyn Weapon>::fire);
        self.0.note("aim");
        Activity::Asleep
    }
}

#[inherit]
impl Weapon for Tower {
    fn fire(&mut self, _: &mut Context) {
        self.0.note("arrow");
    }

    fn log(&self) -> &Log {
        &self.0
    }
}

struct IceTower(Tower);

#[entity(extends(0: Tower), implements(Weapon))]
impl Entity for IceTower {}

#[inherit]
impl Weapon for IceTower {
    fn fire(&mut self, _: &mut Context) {
        self.log().note("icicle");
    }

    fn range(&self) -> u32 {
        2
    }
}

/// With a level between that knows nothing of the behaviour.
struct BlizzardTower(Plain<IceTower>);

#[entity(extends(0: Plain<IceTower>), implements(Weapon))]
impl Entity for BlizzardTower {}

#[inherit]
impl Weapon for BlizzardTower {
    fn fire(&mut self, cx: &mut Context) {
        self.0.fire(cx);
        self.log().note("snow");
    }
}

fn blizzard(log: &Log) -> BlizzardTower {
    BlizzardTower(Plain(IceTower(Tower(log.clone()))))
}

#[test]
fn a_base_calls_the_outermost_override_before_any_event_or_other_turn() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let tower = || Tower(log.clone());
    for id in
        [scene.add(tower()).id(), scene.add(IceTower(tower())).id(), scene.add(blizzard(&log)).id()]
    {
        let log = log.clone();
        scene.listen_to(id, 0, move |_: &mut Signal, _| log.note("event"));
    }
    scene.advance(FRAME);
    assert_eq!(log.take(), "aim, arrow, event, aim, icicle, event, aim, icicle, snow, event");
}

#[test]
fn a_call_is_made_at_once_from_a_timer_and_not_at_all_on_what_has_been_removed() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let (tower, noter) = (scene.add(blizzard(&log)), log.clone());
    scene.lend(tower, |_, cx| {
        cx.after(0.001, move |cx| {
            cx.call_virtual(<dyn Weapon>::fire);
            noter.note("after");
        })
    });
    scene.advance(0.002);
    assert_eq!(log.take(), "icicle, snow, after");
    scene.lend(tower, |_, cx| {
        cx.call_virtual(<dyn Weapon>::fire);
        cx.remove(cx.me());
        cx.call_virtual(<dyn Weapon>::fire);
    });
    assert_eq!(log.take(), "icicle, snow");

    let bare = scene.add(Bare);
    let misuse = || scene.lend(bare, |_, cx| cx.call_virtual(<dyn Weapon>::fire));
    assert_panics("`Bare` does not have the behaviour `Weapon`", misuse);
}

#[test]
fn an_animation_that_a_call_starts_runs() {
    let mut scene = Scene::new();
    let sprite = scene.add(Scripted::on(Hook::Attach, |cx| {
        cx.call_virtual(|sprite: &mut Sprite, _| {
            _ = sprite.add_animation(Tween::move_by(Vec2::X, 0.5))
        });
    }));
    run_for(&mut scene, 1.0);
    assert_near(scene[sprite].position(), Vec2::X);
}

#[test]
fn a_method_comes_from_the_nearest_base_that_has_it_or_else_from_the_trait() {
    let log = Log::default();
    let words = || ("reaches", String::from("tiles"));
    assert_eq!(Tower(log.clone()).describe(words()), "reaches 1 tiles");
    let mut tower = blizzard(&log);
    assert_eq!(tower.describe(words()), "reaches 2 tiles");
    assert_eq!(tower.behavior::<dyn Weapon>().unwrap().describe(words()), "reaches 2 tiles");
    assert_panics(
        "`BlizzardTower` has no `sell`, and nor has any base; write it in `impl Weapon`",
        || tower.sell(),
    );
}
