use footlight::ArmorTable;
use footlight::prelude::*;

use crate::support::*;

#[test]
fn damage_is_multiplied_by_armour_and_type() {
    let table = ArmorTable::new()
        .with_multiplier("plate", "arrow", 0.25)
        .with_multiplier("plate", "bolt", 2.0)
        .with_multiplier("ghost", "arrow", 0.0);
    for (armor, kind, amount, left) in [
        ("plate", "arrow", 40.0, 90.0),
        ("plate", "bolt", 40.0, 20.0),
        ("plate", "club", 40.0, 60.0),
        ("cloth", "arrow", 400.0, 0.0),
        ("ghost", "arrow", f32::INFINITY, 100.0),
        ("cloth", "", -5.0, 100.0),
        ("cloth", "", f32::NAN, 100.0),
    ] {
        let mut scene = Scene::new();
        let unit = scene.add(Bare);
        scene.attach(unit, Health::new(100.0).with_armor(armor, &table));
        scene.send(unit, Damage::new(amount).with_kind(kind));
        assert_eq!(scene.component::<Health>(unit).unwrap().current(), left, "{armor} {kind}");
    }
}

#[test]
fn death_comes_once_and_names_the_killer_until_a_revival() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let [unit, killer] = [(); 2].map(|()| scene.add(Bare).id());
    scene.attach(unit, Health::new(10.0));
    let deaths = log.clone();
    scene.listen_to(unit, 0, move |died: &mut Died, _| {
        deaths.note(format!("{}", died.source == Some(killer)));
        Propagation::Continue
    });
    scene.with_context(|cx| {
        (0..3).for_each(|_| cx.send(unit, Damage::new(6.0).with_source(killer)));
        cx.send(unit, Kill::new());
    });
    scene.component_mut::<Health>(unit).unwrap().heal(5.0);
    scene.send(unit, Kill::new());
    assert_eq!(log.take(), "true");

    let health = scene.component_mut::<Health>(unit).unwrap();
    health.revive();
    health.heal(5.0);
    assert_eq!(health.current(), 10.0);
    scene.send(unit, Kill::new());
    assert_eq!(log.take(), "false");
}

#[test]
fn saved_points_are_held_between_none_and_the_maximum() {
    let restored =
        [40.0, 500.0, -1.0].map(|current| Health::new(100.0).with_current(current).current());
    assert_eq!(restored, [40.0, 100.0, 0.0]);
}
