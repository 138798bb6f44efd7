//! Walking, gathering and pushing.

use emberfield::autopilot::light;
use emberfield::lizards::Lizard;
use emberfield::world::{Ember, Lantern};
use footlight::Bus;
use footlight::prelude::*;

use crate::support::*;

#[test]
fn the_hero_walks_by_keys_and_stops_at_the_forest() {
    let mut game = on_the_field(0);
    let first_place = hero(&game);
    game.key_down(Key::Right);
    game.advance(59.0 / 60.0);
    assert!(hero(&game).abs_diff_eq(first_place + vec2(96.0, 0.0), 0.01));

    game.advance(10.0);
    let at_the_edge = hero(&game);
    game.advance(1.0);
    assert_eq!(hero(&game), at_the_edge);
}

#[test]
fn the_hero_walks_to_a_tap() {
    let mut game = on_the_field(0);
    let destination = hero(&game) + vec2(-60.0, 30.0);
    game.tap(game.scene().world_to_screen(destination));
    game.advance(1.0);
    assert!(hero(&game).abs_diff_eq(destination, 0.5));
}

#[test]
fn a_lantern_takes_three_embers() {
    let mut game = on_the_field(0);
    let lantern = game.scene().all::<Lantern>().next().unwrap().1.position();
    for expected in [["1/3", "0/5", "10"], ["2/3", "0/5", "20"], ["0/3", "1/5", "130"]] {
        let ember = game.scene().all::<Ember>().next().unwrap().1.position();
        put_hero(&mut game, ember);
        put_hero(&mut game, lantern);
        assert_eq!(counts(&game), expected);
    }
}

#[test]
fn the_hero_pushes_one_crate_into_another() {
    let mut game = on_the_field(0);
    let before = crates(&game);
    push_the_first_crate_east(&mut game);
    let after = crates(&game);
    assert!(hero(&game).x < after[0].x && after[0].x + 13.5 < after[1].x, "{after:?}");
    assert!(after[1].x > before[1].x + 10.0 && after[2] == before[2], "{after:?}");
}

#[test]
fn a_lit_lantern_crackles_louder_as_the_hero_nears_it() {
    let mut game = on_the_field(0);
    light(&mut game, 1);
    game.with_context(|cx| {
        cx.audio().set_bus_volume(Bus::MUSIC, 0.0);
        let others = cx.all_with::<Lizard>().chain(cx.all::<Ember>().map(|(ember, _)| ember.id()));
        Vec::from_iter(others).into_iter().for_each(|id| _ = cx.remove(id));
    });
    game.advance(4.0);
    let lantern =
        game.scene().all::<Lantern>().find(|(_, lantern)| lantern.is_lit()).unwrap().1.position();
    let [far, middle, near] = [170.0, 90.0, 20.0].map(|distance| {
        put_hero(&mut game, lantern + vec2(distance, 0.0));
        let heard = game.record_sound(|game| game.advance(4.0));
        heard.into_iter().map(|frame| Vec2::from(frame).abs()).sum::<Vec2>()
    });
    assert!(
        far == Vec2::ZERO && middle.x > 1.5 * middle.y && near.x > 2.0 * middle.x,
        "{far} {middle} {near}"
    );
}
