//! What a bus does to its sound.

use std::f32::consts::TAU;

use footlight::prelude::*;
use footlight::{Bus, BusEffects, Playback, Sound};

use crate::physics::assert_within;
use crate::sound::{hear, level, now};
use crate::support::*;

fn peak(heard: &[[f32; 2]]) -> f32 {
    heard.iter().map(|frame| frame[0].abs()).fold(0.0, f32::max)
}

fn playing(sound: Sound, bus: Bus, effects: BusEffects) -> Harness {
    let mut game = empty_game();
    game.with_context(|cx| {
        cx.audio().set_bus_effects(bus, effects);
        cx.audio().play(sound);
    });
    game
}

#[test]
fn filters_have_butterworths_response() {
    for hertz in [125.0_f32, 500.0, 2_000.0] {
        let (none, ratio) = (BusEffects::new(), hertz / 500.0);
        for (bus, effects, ratio) in [
            (Bus::EFFECTS, none.with_low_pass(500.0), ratio),
            (Bus::MASTER, none.with_high_pass(500.0), 1.0 / ratio),
            (Bus::MUSIC, none.with_low_pass(500.0), 0.0),
        ] {
            let tone = Sound::from_fn(1.0, |time| 0.5 * (hertz * TAU * time).sin());
            let mut game = playing(tone, bus, effects);
            hear(&mut game, 0.2);
            assert_within(peak(&hear(&mut game, 0.1)), 0.5 / (1.0 + ratio.powi(4)).sqrt(), 0.005);

            game.with_context(|cx| cx.audio().set_bus_effects(bus, none));
            hear(&mut game, 0.2);
            assert_within(peak(&hear(&mut game, 0.1)), 0.5, 0.005);
        }
    }
}

#[test]
fn a_larger_room_rings_for_longer() {
    let [dry, small, large] = [(0.0, 1.0), (0.5, 0.0), (0.5, 0.8)].map(|(amount, room)| {
        let clap = Sound::from_fn(0.05, |time| 0.5 * (700.0 * TAU * time).sin());
        let mut game = playing(clap, Bus::EFFECTS, BusEffects::new().with_reverb(amount, room));
        hear(&mut game, 0.3);
        [0.3, 0.3].map(|seconds| peak(&hear(&mut game, seconds)))
    });
    assert_eq!(dry, [0.0; 2]);
    assert!(0.0 < small[1] && small[1] / small[0] < large[1] / large[0] && large[1] < large[0]);
}

#[test]
fn a_bus_is_ducked_while_another_plays() {
    const VOICES: Bus = Bus::named("voices");
    let mut game =
        playing(level(9.0, 0.8), Bus::EFFECTS, BusEffects::new().ducked_by(VOICES, 0.25));
    assert_near(now(&mut game), Vec2::splat(0.8));
    game.with_context(|cx| cx.audio().play(Playback::new(level(0.5, 0.0)).with_bus(VOICES)));
    let falling = hear(&mut game, 0.3);
    assert!(falling.windows(2).all(|pair| (pair[1][0] - pair[0][0]).abs() < 1e-3));
    assert_near(now(&mut game), Vec2::splat(0.2));
    hear(&mut game, 0.8);
    assert_near(now(&mut game), Vec2::splat(0.8));
}
