//! The mix, sample by sample.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2, TAU};

use footlight::prelude::*;
use footlight::{Audio, Bus, Playback, Sound};

use crate::support::*;

pub const RATE: usize = 48_000;

/// Stays at one level, so that what is heard is the gain.
pub fn level(seconds: f32, level: f32) -> Sound {
    Sound::from_fn(seconds, |_| level)
}

/// Rises by 1 in a second, so that what is heard is the position.
pub fn ramp() -> Sound {
    Sound::from_fn(1.0, |time| time)
}

pub fn hear(game: &mut Harness, seconds: f32) -> Vec<[f32; 2]> {
    game.record_sound(|game| game.advance(seconds))
}

/// Once any change has settled.
pub fn now(game: &mut Harness) -> Vec2 {
    Vec2::from(*hear(game, 0.05).last().unwrap())
}

fn with_audio() -> (Harness, Audio) {
    let mut game = empty_game();
    let audio = game.with_context(|cx| cx.audio());
    (game, audio)
}

#[track_caller]
fn assert_follows(heard: &[[f32; 2]], tolerance: f32, formula: impl Fn(f32) -> f32) {
    for (index, frame) in heard.iter().enumerate() {
        let expected = formula(index as f32 / RATE as f32);
        let is_near = frame.iter().all(|sample| (sample - expected).abs() <= tolerance);
        assert!(is_near, "frame {index} is {frame:?}, and should be {expected}");
    }
}

#[test]
fn an_effect_is_heard_once_as_it_was_recorded() {
    let (mut game, audio) = with_audio();
    let tone = |time: f32| 0.5 * (440.0 * TAU * time).sin();
    assert_follows(&hear(&mut game, 0.1), 0.0, |_| 0.0);
    let voice = audio.play(Sound::from_fn(0.25, tone));
    let first = hear(&mut game, 0.2);
    assert!(audio.is_playing(voice));
    let heard = [first, hear(&mut game, 0.2)].concat();
    assert_follows(&heard, 1e-4, |time| if time < 0.25 { tone(time) } else { 0.0 });
    assert!(!audio.is_playing(voice) && audio.voice_count() == 0);
}

#[test]
fn pitch_scales_frequency_and_length() {
    for pitch in [0.5, 1.5, 2.0] {
        let (mut game, audio) = with_audio();
        let tone = |time: f32| (100.0 * TAU * time).sin();
        let voice = audio.play(Playback::new(Sound::from_fn(0.6, tone)).with_pitch(pitch));
        assert_follows(&hear(&mut game, 0.6 / pitch - 0.05), 2e-3, |time| tone(time * pitch));
        assert!(audio.is_playing(voice));
        assert!(now(&mut game).is_finite() && now(&mut game) == Vec2::ZERO);
        assert!(!audio.is_playing(voice));
    }
}

#[test]
fn panning_keeps_the_power() {
    let (mut game, audio) = with_audio();
    let voice = audio.play(Playback::new(level(1.0, 0.5)).looping().with_pan(-1.0));
    assert_near(now(&mut game), vec2(0.5 * SQRT_2, 0.0));
    for pan in [-0.5_f32, 0.0, 0.25, 1.0] {
        audio.set_pan(voice, pan);
        assert_near(now(&mut game), 0.5 * vec2((1.0 - pan).sqrt(), (1.0 + pan).sqrt()));
    }
}

#[test]
fn a_loop_has_no_seam_at_any_pitch_and_whether_or_not_it_is_streamed() {
    let tone = |time: f32| 0.5 * (50.0 * TAU * time).sin();
    let file = |frames: usize| {
        let levels = (0..frames).map(|frame| tone((frame % 160) as f32 / 8_000.0));
        Sound::from_bytes("tone.wav", &crate::sound_files::wav(1, 8_000, levels)).unwrap()
    };
    for (sound, pitch, seconds) in
        [(file(160), 1.0, 1.0), (file(800), 1.37, 1.0), (file(528_000), 16.0, 9.0)]
    {
        assert_eq!(sound.is_streamed(), sound.frame_count() > 1 << 19);
        let (mut game, audio) = with_audio();
        audio.play(Playback::new(sound).looping().with_pitch(pitch));
        let heard = hear(&mut game, seconds);
        // Every sine, and nothing with a jump or a gap, has x[n - 1] + x[n + 1] = 2 cos(w) x[n].
        let twice_cosine = 2.0 * (50.0 * TAU * pitch / RATE as f32).cos();
        for (index, frames) in heard.windows(3).enumerate().skip(20) {
            let miss = frames[0][0] + frames[2][0] - twice_cosine * frames[1][0];
            assert!(miss.abs() < 2e-4, "at pitch {pitch}, frame {index} is off by {miss}");
        }
        assert!(heard[heard.len() - 1_000..].iter().any(|frame| frame[0] > 0.49));
    }
}

#[test]
fn fades_follow_a_quarter_of_a_sine() {
    let (mut game, audio) = with_audio();
    let voice = audio.play(Playback::new(level(5.0, 1.0)).with_fade_in(0.5));
    assert_follows(&hear(&mut game, 1.0), 1e-3, |time| ((time / 0.5).min(1.0) * FRAC_PI_2).sin());
    audio.stop(voice, 0.25);
    assert!(!audio.is_playing(voice));
    assert_follows(&hear(&mut game, 1.0), 1e-3, |time| ((time / 0.25).min(1.0) * FRAC_PI_2).cos());
}

#[test]
fn music_cross_fades_at_a_constant_power_and_is_not_restarted() {
    let (mut game, audio) = with_audio();
    let tune = level(0.1, 0.5);
    audio.play_music(Playback::new(&tune).with_pan(-1.0), 0.0);
    let first = audio.play_music(&tune, 1.0);
    assert_near(now(&mut game), vec2(0.5 * SQRT_2, 0.0));

    audio.play_music(Playback::new(level(0.1, 0.5)).with_pan(1.0), 1.0);
    assert!(!audio.is_playing(first));
    let heard = hear(&mut game, 1.5);
    assert!(heard.iter().all(|frame| (Vec2::from(*frame).length() - 0.5 * SQRT_2).abs() < 1e-3));
    assert_near(heard[RATE / 2].into(), Vec2::splat(0.5 * SQRT_2 * FRAC_PI_4.sin()));
    assert_near(now(&mut game), vec2(0.0, 0.5 * SQRT_2));
    audio.stop_music(0.0);
    assert_eq!(now(&mut game), Vec2::ZERO);
}

#[test]
fn a_stop_or_a_change_of_volume_does_not_click() {
    let (mut game, audio) = with_audio();
    let voice = audio.play(level(5.0, 1.0));
    let heard = game.record_sound(|game| {
        game.advance(0.1);
        audio.set_volume(voice, 0.2);
        game.advance(0.1);
        audio.set_volume(voice, 1.0);
        game.advance(0.1);
        audio.stop(voice, 0.0);
        game.advance(0.1);
    });
    assert!(heard.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.01));
    assert_eq!(heard.last(), Some(&[0.0; 2]));
}

#[test]
fn buses_multiply_their_voices_and_the_sum_is_clipped() {
    const SPEECH: Bus = Bus::named("speech");
    let (mut game, audio) = with_audio();
    audio.set_bus_volume(SPEECH, 0.5);
    audio.play_music(level(1.0, 0.1), 0.0);
    audio.play(Playback::new(level(1.0, 0.4)).with_volume(0.5).looping());
    audio.play(Playback::new(level(1.0, 0.8)).with_bus(SPEECH).looping());
    assert_near(now(&mut game), Vec2::splat(0.1 + 0.2 + 0.4));
    for (bus, volume, expected) in [
        (Bus::MUSIC, 0.0, 0.6),
        (Bus::EFFECTS, 0.25, 0.45),
        (Bus::MASTER, 0.5, 0.225),
        (Bus::MASTER, 10.0, 1.0),
    ] {
        audio.set_bus_volume(bus, volume);
        assert_eq!(audio.bus_volume(bus), volume);
        assert_near(now(&mut game), Vec2::splat(expected));
    }
}

#[test]
fn past_the_limit_the_oldest_effect_gives_way_and_loops_and_music_do_not() {
    let (mut game, audio) = with_audio();
    audio.set_voice_limit(3);
    audio.play_music(level(1.0, 0.01), 0.0);
    let play = |volume| audio.play(level(9.0, volume));
    let play_looped = |volume| audio.play(Playback::new(level(1.0, volume)).looping());
    let mut voices = vec![play_looped(0.02), play(0.04), play(0.08)];
    assert_near(now(&mut game), Vec2::splat(0.15));
    voices.push(play(0.16));
    assert_near(now(&mut game), Vec2::splat(0.27));
    assert_eq!(
        Vec::from_iter(voices.iter().map(|voice| audio.is_playing(*voice))),
        [true, false, true, true]
    );

    let [.., left_out] = [play_looped(0.1), play_looped(0.2), play(0.4)];
    assert!(!audio.is_playing(left_out) && audio.voice_count() == 3);
    assert_near(now(&mut game), Vec2::splat(0.33));
}

#[test]
fn a_flood_of_effects_sounds_no_more_than_the_limit() {
    let (mut game, audio) = with_audio();
    let tick = level(1.0, 0.01);
    for _ in 0..30 {
        (0..2_000).for_each(|_| _ = audio.play(&tick));
        game.frame(FRAME);
    }
    assert_near(now(&mut game), Vec2::splat(0.32));
}

#[test]
fn the_background_is_silent_and_sounds_go_on_from_where_they_were() {
    let (mut game, audio) = with_audio();
    let voice = audio.play(ramp());
    game.advance(0.25);
    game.pause();
    assert_follows(&hear(&mut game, 3.0), 0.0, |_| 0.0);
    game.resume();
    assert!(audio.is_playing(voice));
    assert_follows(&hear(&mut game, 0.25), 1e-4, |time| 0.25 + time);

    audio.set_paused(voice, true);
    assert_follows(&hear(&mut game, 3.0)[RATE / 100..], 0.0, |_| 0.0);
    audio.set_paused(voice, false);
    assert!((now(&mut game).x - 0.55).abs() < 0.01);
}

#[test]
fn numbers_that_make_no_sense_never_reach_the_speakers() {
    let (mut game, audio) = with_audio();
    for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, f32::MAX] {
        let sound = Playback::new(level(0.1, number)).with_volume(number).with_pitch(number);
        audio.play(sound.with_pan(number).with_fade_in(number));
        let voice = audio.play(level(0.1, 0.5));
        audio.set_bus_volume(Bus::EFFECTS, number);
        audio.set_volume(voice, number);
        audio.set_pitch(voice, number);
        audio.set_pan(voice, number);
        assert!(
            hear(&mut game, 0.05).as_flattened().iter().all(|sample| sample.abs() <= 1.0),
            "{number}"
        );
        audio.stop(voice, number);
    }
}
