//! Reading sounds.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};
use std::fs;
use std::process::Command;

use footlight::prelude::*;
use footlight::{Playback, Sound};

use crate::sound::{RATE, hear, now};
use crate::support::*;

/// A WAV file of 16 bits.
pub fn wav(channels: u16, rate: u32, levels: impl IntoIterator<Item = f32>) -> Vec<u8> {
    let data = Vec::from_iter(
        levels.into_iter().flat_map(|it| ((it * 32_768.0).round() as i16).to_le_bytes()),
    );
    let (length, block) = (data.len() as u32, 2 * u32::from(channels));
    let format = [16, 1 | u32::from(channels) << 16, rate, rate * block, block | 16 << 16];
    let format = format.map(u32::to_le_bytes).concat();
    [
        b"RIFF",
        &(36 + length).to_le_bytes()[..],
        b"WAVEfmt ",
        &format,
        b"data",
        &length.to_le_bytes(),
        &data,
    ]
    .concat()
}

fn playing(playback: Playback) -> Harness {
    let mut game = empty_game();
    game.with_context(|cx| cx.audio().play(playback));
    game
}

#[test]
fn any_channels_are_folded_into_two() {
    let surround = vec2(0.1 + (0.05 + 0.2) * FRAC_1_SQRT_2, -0.1 + 0.05 * FRAC_1_SQRT_2);
    for (frame, expected) in [
        (&[0.25][..], vec2(0.25, 0.25)),
        (&[0.25, -0.5], vec2(0.25, -0.5)),
        (&[0.1, -0.1, 0.05, 0.9, 0.2, 0.0], surround),
    ] {
        let sound =
            Sound::from_bytes("a.wav", &wav(frame.len() as u16, 22_050, frame.repeat(4_410)))
                .unwrap();
        assert_eq!(
            (sound.channel_count(), sound.sample_rate(), sound.frame_count(), sound.seconds()),
            (frame.len(), 22_050, 4_410, 0.2)
        );
        assert_near(now(&mut playing(sound.into())), expected);
    }
}

#[test]
fn a_wav_whose_length_was_never_filled_in_is_read_to_its_end() {
    let mut file = wav(1, 8_000, [0.5; 5_000]);
    for unknown in [0, 0xff] {
        [4, 40].into_iter().for_each(|place| file[place..place + 4].fill(unknown));
        assert_eq!(Sound::from_bytes("piped.wav", &file).unwrap().frame_count(), 5_000);
    }
}

#[test]
fn a_bad_file_is_refused_by_name_and_cause() {
    for (bytes, expected) in [
        (Vec::new(), "a.ogg: not a sound that can be read"),
        (b"<html>Not found</html>".into(), "a.ogg: not a sound that can be read"),
        (wav(1, 8_000, []), "a.ogg: the sound has no samples"),
        (wav(1, 8_000, [0.0])[..30].into(), "a.ogg: the sound is cut off"),
        (wav(1, 50, [0.0]), "a.ogg: it has 1 channels at 50 Hz"),
        (wav(9, 8_000, [0.0; 9]), "a.ogg: it has 9 channels at 8000 Hz"),
    ] {
        assert_fails(Sound::from_bytes("a.ogg", &bytes), expected);
    }
    assert_fails(Sound::load("no such.wav"), "no such.wav: cannot read it");
}

#[test]
#[ignore = "needs SoX and LAME"]
fn what_real_encoders_write_has_its_exact_length_and_loops_without_a_gap() {
    let folder = tempfile::tempdir().unwrap();
    for seconds in [1, 7] {
        let tone = |frame: usize| 0.5 * (TAU * (frame % 240) as f32 / 240.0).sin();
        fs::write(
            folder.path().join("a.wav"),
            wav(2, RATE as u32, (0..2 * seconds * RATE).map(|it| tone(it / 2))),
        )
        .unwrap();
        for (encoder, file, tolerance) in
            [("sox", "a.flac", 1e-4), ("sox", "a.ogg", 0.05), ("lame", "a.mp3", 0.08)]
        {
            assert!(
                Command::new(encoder)
                    .args(["a.wav", file])
                    .current_dir(&folder)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            let sound = Sound::load(folder.path().join(file)).unwrap();
            assert_eq!(
                (sound.frame_count(), sound.is_streamed()),
                ((seconds * RATE) as u64, seconds == 7),
                "{file}"
            );
            let heard = hear(&mut playing(Playback::new(sound).looping()), 2.5 * seconds as f32);
            let misses = heard.iter().enumerate().map(|(frame, it)| (it[0] - tone(frame)).abs());
            let worst = misses.fold(0.0, f32::max);
            assert!(worst < tolerance, "{seconds} s of {file} are off by {worst}");
        }
    }
}
