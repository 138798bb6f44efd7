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
        levels.into_iter().flat_map(|level| ((level * 32_768.0).round() as i16).to_le_bytes()),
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
fn a_wav_that_is_cut_off_is_refused_and_one_that_miscounts_is_not() {
    let whole = wav(1, 8_000, [0.5; 5_000]);
    assert_fails(
        Sound::from_bytes("a.wav", &whole[..9_044]),
        "a.wav: the sound is cut off: it has 9000 of its 10000 bytes",
    );
    // The lengths of the whole and of the samples: with the header, of SoX in a pipe, and of only one wrong.
    for lengths in [[10_080, 10_044], [0x7fff_f024, 0x7fff_f000], [10_036, 12_000_u32]] {
        let mut file = whole.clone();
        file[4..8].copy_from_slice(&lengths[0].to_le_bytes());
        file[40..44].copy_from_slice(&lengths[1].to_le_bytes());
        assert_eq!(Sound::from_bytes("a.wav", &file).unwrap().frame_count(), 5_000);
    }
}

#[test]
fn an_ogg_that_is_cut_anywhere_is_refused() {
    let whole = fs::read("assets/sounds/kindle.ogg").unwrap();
    let pages = (1..whole.len()).filter(|start| whole[*start..].starts_with(b"OggS"));
    for length in (4..whole.len()).step_by(97).chain(pages.flat_map(|page| page..page + 5)) {
        assert_fails(Sound::from_bytes("a.ogg", &whole[..length]), "a.ogg: the sound ");
    }
    assert!(Sound::from_bytes("a.ogg", &[&whole[..], b"TAG", &[0; 125]].concat()).is_ok());
}

/// Stereo noise that turns to silence, as another program encodes it.
fn encoded(seconds: usize, command: &str) -> Vec<u8> {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), footlight::Random::new(1));
    let levels = (0..2 * seconds * RATE)
        .map(|index| random.range(-0.5..0.5) * f32::from(index < seconds * RATE));
    fs::write(folder.path().join("a.wav"), wav(2, RATE as u32, levels)).unwrap();
    let words = Vec::from_iter(command.split(' '));
    let output = Command::new(words[0]).args(&words[1..]).current_dir(&folder).output().unwrap();
    assert!(output.status.success());
    fs::read(folder.path().join(words[words.len() - 1])).unwrap()
}

#[test]
#[ignore = "needs SoX and LAME"]
fn what_real_encoders_write_is_refused_when_it_is_cut_off_and_not_when_a_tag_follows() {
    // The last writes no count of its frames.
    let commands =
        ["sox a.wav a.flac", "sox a.wav a.ogg", "lame a.wav a.mp3", "lame -t -V2 a.wav a.mp3"];
    for (seconds, command) in
        [1, 7].into_iter().flat_map(|seconds| commands.map(|command| (seconds, command)))
    {
        let whole = encoded(seconds, command);
        let ape =
            [&b"APETAGEX"[..], &[2_000, 32, 0, 0, 0, 0].map(u32::to_le_bytes).concat()].concat();
        for tag in [Vec::new(), [&b"TAG"[..], &[0; 125]].concat(), ape] {
            let frames = Sound::from_bytes("a", &[&whole[..], &tag].concat())
                .expect(command)
                .frame_count() as usize;
            assert!(
                (seconds * RATE..seconds * RATE + 3_000).contains(&frames),
                "{command}: {frames}"
            );
        }
        for length in [whole.len() / 3 + 1, whole.len() * 9 / 10 + 1, whole.len() - 5] {
            assert_fails(
                Sound::from_bytes(command, &whole[..length]),
                &format!("{command}: the sound is cut off"),
            );
        }
    }
}

#[test]
#[ignore = "needs SoX"]
fn a_flac_is_held_to_its_count_of_frames_but_not_to_the_last_few() {
    let counted = |frames: usize| {
        let mut file = encoded(1, "sox a.wav a.flac");
        file[22..26].copy_from_slice(&(frames as u32).to_be_bytes());
        Sound::from_bytes("a.flac", &file).map(|sound| sound.frame_count())
    };
    for frames in [0, RATE - 100, RATE + 1, RATE + 4_096] {
        assert_eq!(counted(frames).unwrap(), RATE as u64);
    }
    assert_fails(
        counted(2 * RATE),
        "a.flac: the sound is cut off: it has 1.00 of its 2.00 seconds",
    );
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
            wav(2, RATE as u32, (0..2 * seconds * RATE).map(|index| tone(index / 2))),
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
            let misses =
                heard.iter().enumerate().map(|(frame, samples)| (samples[0] - tone(frame)).abs());
            let worst = misses.fold(0.0, f32::max);
            assert!(worst < tolerance, "{seconds} s of {file} are off by {worst}");
        }
    }
}
