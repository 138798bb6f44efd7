//! The lizards, toadstools and stars, and what they can do to the hero.

use footlight::Factory;
use footlight::prelude::*;

use super::dusk::Light;
use super::{Hero, START, Spark};
use crate::lizards::{Bite, Lizard, LizardMind};
use crate::powers::{Faction, HealthBar, Poison, Shield, StarPickup, Toadstool};
use crate::res;

const PLACES: [(&str, &[Vec2]); 4] = [
    (
        "prefabs/lizard.ron",
        &[vec2(190.0, 215.0), vec2(215.0, 200.0), vec2(560.0, 215.0), vec2(250.0, 400.0)],
    ),
    ("prefabs/old_lizard.ron", &[vec2(545.0, 400.0)]),
    ("prefabs/star.ron", &[vec2(384.0, 395.0), vec2(500.0, 125.0)]),
    (
        "prefabs/toadstool.ron",
        &[vec2(250.0, 175.0), vec2(150.0, 290.0), vec2(585.0, 250.0), vec2(470.0, 385.0)],
    ),
];

/// Knows the demo's own kinds.
pub fn factory() -> Factory {
    Factory::new(res::all())
        .with_component("Bite", |bite: Bite| bite)
        .with_component("HealthBar", |bar: HealthBar| bar)
        .with_component("Light", |light: Light| light)
        .with_component("Lizard", |()| Lizard)
        .with_component("StarPickup", |()| StarPickup)
        .with_component("Toadstool", |()| Toadstool)
        .with_drone("LizardMind", |()| LizardMind)
}

pub(super) fn release(cx: &mut Context, parent: Handle<Group>) {
    let factory = factory();
    for (path, places) in PLACES {
        let prefab = factory.load(path).expect("the prefabs are part of the program");
        for &place in places {
            cx.spawn(&prefab, parent, place);
        }
    }
}

/// A hero who faints wakes up where the game began.
pub(super) fn make_mortal(cx: &mut Context, hero: Handle<Hero>) {
    cx.attach(hero, Collider::new(Shape::circle(Vec2::ZERO, 6.0)));
    cx.attach(hero, Faction::Lamplighters);
    cx.attach(hero, Health::new(100.0));
    cx.attach(hero, HealthBar::new(27.0));
    cx.attach(hero, Shield::new(30.0, 4.0));
    cx.listen_to(hero, 0, move |_: &mut Died, cx| {
        let place = cx[hero].position();
        Spark::burst(cx, place, 24);
        cx[hero].set_position(START);
        cx[hero].walk_to(START);
        cx.skip_interpolation(hero);
        cx.detach::<Poison>(hero);
        cx.component_mut::<Health>(hero).into_iter().for_each(Health::revive);
        Propagation::Continue
    });
}
