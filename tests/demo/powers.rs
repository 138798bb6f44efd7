//! The demo's star, poison, shield and lizards.

use emberfield::autopilot::{start, tap};
use emberfield::lizards::{Aggressive, Lizard, Scared};
use emberfield::night::Tally;
use emberfield::powers::{Faction, Poison, Shield, StarExpired, StarPickup, StarPower};
use emberfield::world::Hero;
use footlight::prelude::*;

const FRAME: f32 = 1.0 / 60.0;

fn add_unit(scene: &mut Scene, x: f32, faction: Faction) -> EntityId {
    let unit = scene.add(Sprite::new().at(vec2(x, 0.0))).id();
    scene.attach(unit, Health::new(1_000.0));
    scene.attach(unit, Collider::new(Shape::circle(Vec2::ZERO, 6.0)));
    scene.attach(unit, faction);
    unit
}

fn one_unit() -> (Scene, EntityId) {
    let mut scene = Scene::new();
    let unit = add_unit(&mut scene, 0.0, Faction::Lamplighters);
    (scene, unit)
}

fn health(scene: &Scene, unit: EntityId) -> f32 {
    scene.component::<Health>(unit).unwrap().current()
}

fn shield(scene: &Scene, unit: EntityId) -> f32 {
    scene.component::<Shield>(unit).unwrap().points()
}

fn run_frames(scene: &mut Scene, count: u32) {
    (0..count).for_each(|_| scene.advance(FRAME));
}

#[test]
fn a_shield_absorbs_passes_the_rest_on_and_regenerates() {
    let (mut scene, unit) = one_unit();
    scene.attach(unit, Shield::new(500.0, 60.0));
    let strike = |scene: &mut Scene, amount| {
        let was_stopped = scene.send_now(unit, Damage::new(amount)).unwrap().was_stopped;
        (was_stopped, shield(scene, unit), health(scene, unit))
    };
    assert_eq!(strike(&mut scene, 200.0), (true, 300.0, 1_000.0));
    assert_eq!(strike(&mut scene, 400.0), (false, 0.0, 900.0));
    run_frames(&mut scene, 100);
    assert!((shield(&scene, unit) - 100.0).abs() < 0.01);
    run_frames(&mut scene, 1_000);
    assert_eq!(strike(&mut scene, 500.0), (true, 0.0, 900.0));
}

#[test]
fn star_power_stops_damage_and_kills_for_five_seconds_and_leaves_no_trace() {
    let (mut scene, hero) = one_unit();
    scene.attach(hero, Shield::new(5.0, 0.0));
    let before = format!("{scene:?}");
    scene.attach(hero, StarPower::default());
    let victim = add_unit(&mut scene, 5.0, Faction::Lizards);
    run_frames(&mut scene, 299);
    scene.send(hero, Damage::new(1e6));
    assert_eq!(
        [health(&scene, hero), shield(&scene, hero), health(&scene, victim)],
        [1_000.0, 5.0, 0.0]
    );

    scene.remove(victim);
    run_frames(&mut scene, 1);
    assert!(
        !scene.has_component::<StarPower>(hero) && !scene.has_component::<Delay<StarExpired>>(hero)
    );
    assert_eq!(format!("{scene:?}"), before);
    let spared = add_unit(&mut scene, 5.0, Faction::Lizards);
    run_frames(&mut scene, 1);
    scene.send(hero, Damage::new(15.0));
    assert_eq!([health(&scene, hero), health(&scene, spared)], [990.0, 1_000.0]);
}

#[test]
fn poison_hurts_for_a_while_and_passes_between_allies_only() {
    let (mut scene, first) = one_unit();
    let [ally, next_ally, far_ally] =
        [10.0, 20.0, 90.0].map(|x| add_unit(&mut scene, x, Faction::Lamplighters));
    let enemy = add_unit(&mut scene, -10.0, Faction::Lizards);
    scene.attach(first, Poison::default());
    assert!(scene.try_attach(first, Poison::default()).is_err());
    run_frames(&mut scene, 120);
    // Six points a second, for four seconds.
    assert_eq!(health(&scene, first).round(), 988.0);
    run_frames(&mut scene, 600);
    let left = [first, ally, next_ally, far_ally, enemy].map(|unit| health(&scene, unit).round());
    assert_eq!(left, [976.0, 976.0, 976.0, 1_000.0, 1_000.0]);
    assert_eq!(scene.all_with::<Poison>().count(), 0);
}

#[test]
fn poison_meets_the_star_and_then_the_shield_first() {
    let (mut scene, unit) = one_unit();
    scene.attach(unit, Poison::default());
    scene.attach(unit, Shield::new(10.0, 0.0));
    scene.attach(unit, StarPower::default());
    run_frames(&mut scene, 60);
    assert_eq!([shield(&scene, unit), health(&scene, unit)], [10.0, 1_000.0]);
    scene.detach::<StarPower>(unit);
    run_frames(&mut scene, 60);
    assert_eq!([shield(&scene, unit).round(), health(&scene, unit)], [4.0, 1_000.0]);
    run_frames(&mut scene, 300);
    assert_eq!([shield(&scene, unit), health(&scene, unit).round()], [0.0, 992.0]);
}

#[test]
fn poisons_bubbles_are_drawn_on_top() {
    let mut game = Harness::new(App::new("Bubbles", |cx: &mut Context| {
        let covering = cx.add(
            ImageSprite::new(Image::from_fn(200, 200, |_, _| Color::WHITE)).at(vec2(50.0, 50.0)),
        );
        cx.attach(covering, Poison::default());
    }));
    assert!(game.screenshot().pixels().contains(&Color::hex(0xb5f04a).to_bytes()));
}

fn put_hero_by(game: &mut Harness, entity: EntityId, offset: Vec2) {
    let place = game.scene().world_position(entity).unwrap() + offset;
    game.with_context(|cx| cx.find_mut::<Hero>("hero").unwrap().set_position(place));
}

#[test]
fn lizards_chase_and_bite_but_flee_from_the_star_and_die_of_it() {
    let mut game = start(emberfield::app());
    tap(&mut game, "play");
    let hero = game.scene().named("hero").unwrap();
    let lizards = Vec::from_iter(game.scene().all_with::<Lizard>());
    let distance = |game: &Harness| {
        let [a, b] = [hero, lizards[0]].map(|id| game.scene().world_position(id).unwrap());
        a.distance(b)
    };
    put_hero_by(&mut game, lizards[0], vec2(40.0, 0.0));
    game.advance(2.5);
    assert!(distance(&game) < 20.0 && health(game.scene(), hero) < 100.0);
    game.with_context(|cx| cx.attach(lizards[1], Poison::default()));
    game.advance(0.5);
    game.assert_frame("tests/frames/bitten.png");

    let star = game.scene().all_with::<StarPickup>().next().unwrap();
    put_hero_by(&mut game, star, Vec2::ZERO);
    game.advance(0.1);
    assert!(!game.scene().contains(star));
    assert_eq!(Vec::from_iter(game.scene().all_with::<Scared>()), lizards);
    put_hero_by(&mut game, lizards[0], vec2(45.0, 0.0));
    game.advance(0.8);
    assert!(distance(&game) > 55.0);
    game.assert_frame("tests/frames/star.png");

    let score = game.with_context(|cx| cx.shared::<Tally>().score);
    put_hero_by(&mut game, lizards[0], Vec2::ZERO);
    game.advance(0.1);
    assert!(
        !game.scene().contains(lizards[0])
            && game.with_context(|cx| cx.shared::<Tally>().score) >= score + 25
    );
    game.advance(5.0);
    assert!(game.scene().all_with::<Lizard>().eq(game.scene().all_with::<Aggressive>()));
}
