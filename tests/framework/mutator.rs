//! Damages files at random, the same way on every run.

use std::panic::catch_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};

use footlight::Random;

/// Only a hang takes this long over one file.
const PATIENCE: Duration = Duration::from_secs(60);
const NUMBERS: &str = "0 -1 1 2 255 256 16385 65535 65536 2147483647 -2147483648 4294967295 \
    18446744073709551615 99999999999999999999 0.5 1e-40 1e9 1e30 -1e30 3e38 1e39 NaN inf";
const PUNCTUATION: &[u8] = b"\"'()[]{}<>,:=/\\&#$-. \n\0\xff";

/// Hands `read` damaged copies of a file. It must give an error that names a file, or succeed, and do
/// both at least once. `FOOTLIGHT_MUTATIONS=100` tries a hundred times as many.
pub fn survives_damage(
    name: &str,
    sample: impl Into<Vec<u8>>,
    count: usize,
    read: fn(&str, &[u8]) -> footlight::Result<()>,
) {
    let (name, sample) = (name.to_owned(), sample.into());
    read(&name, &sample).expect("the sample is sound");
    let count = count * env::var("FOOTLIGHT_MUTATIONS").map_or(1, |factor| factor.parse().unwrap());
    let damaged = move |seed| damage(&sample, &mut Random::new(seed as u64));

    let (sender, outcomes) = mpsc::channel();
    let (work_name, work) = (name.clone(), damaged.clone());
    thread::spawn(move || {
        for file in (0..count).map(work) {
            _ = sender.send(catch_unwind(|| read(&work_name, &file)).ok());
        }
    });

    let (mut refused, mut faults) = (0, Vec::new());
    for seed in 0..count {
        let outcome = outcomes.recv_timeout(PATIENCE);
        let fault = match &outcome {
            Ok(Some(Ok(()))) => continue,
            Ok(Some(Err(error))) if error.to_string().contains(&name) => {
                refused += 1;
                continue;
            }
            Ok(Some(Err(error))) => format!("names no file in \"{error}\""),
            Ok(None) => "panics".into(),
            Err(_) => "hangs".into(),
        };
        let kept = format!("{}/{seed} {name}", env!("CARGO_TARGET_TMPDIR"));
        fs::write(&kept, damaged(seed)).unwrap();
        faults.push(format!("{kept} {fault}"));
        if matches!(outcome, Err(RecvTimeoutError::Timeout)) || faults.len() == 10 {
            break;
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(0 < refused && refused < count, "{refused} of {count} copies of {name} were refused");
}

fn damage(sample: &[u8], random: &mut Random) -> Vec<u8> {
    let (mut file, is_text) = (sample.to_vec(), str::from_utf8(sample).is_ok());
    for _ in 0..=random.below(3) {
        let start = random.below(file.len() + 1);
        let part = start..(start + 1 + random.below(24)).min(file.len());
        let byte = start..(start + 1).min(file.len());
        let (old, new) = match random.below(16) {
            0 => (start..file.len(), Vec::new()),
            1 => (part, Vec::new()),
            2 => (start..start, file[part].repeat(1 + random.below(40))),
            3 => (byte, vec![*random.pick(PUNCTUATION).unwrap()]),
            4 => (byte, vec![random.bits() as u8]),
            5 if is_text => (line_at(&file, start), Vec::new()),
            6 if is_text => (line_at(&file, start), file[line_at(&file, start)].repeat(2)),
            // Most damage to a text only breaks its syntax. Another number gets past that.
            _ if is_text => {
                let numbers = Vec::from_iter(NUMBERS.split(' '));
                (number_after(&file, start), random.pick(&numbers).unwrap().as_bytes().into())
            }
            _ => (byte, vec![*random.pick(&[0, 1, 0x7f, 0x80, 0xff]).unwrap()]),
        };
        file.splice(old, new);
    }
    file
}

fn line_at(file: &[u8], place: usize) -> std::ops::Range<usize> {
    let start = file[..place].iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1);
    let length = file[start..].iter().position(|byte| *byte == b'\n');
    start..length.map_or(file.len(), |end| start + end + 1)
}

fn number_after(file: &[u8], place: usize) -> std::ops::Range<usize> {
    let start = place + file[place..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
    let digits = file[start..].iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'.');
    start..start + digits.count()
}
