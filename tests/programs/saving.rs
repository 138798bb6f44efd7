//! Writers of saves that are killed, or run out of room. Each is a test of this file, run again.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use footlight::{ErrorKind, Random, Saves};

use crate::support::*;

const FOLDER_VARIABLE: &str = "WRITER_FOLDER";

/// Has `command` run the calling test, in which [`as_writer`] then gives the folder's saves.
fn again(command: &mut Command, folder: &Path) {
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture", "--quiet"]);
    command.env(FOLDER_VARIABLE, folder);
}

fn as_writer() -> Option<Saves> {
    env::var_os(FOLDER_VARIABLE).map(Saves::in_folder)
}

/// Long enough to take many blocks.
fn value(number: u32) -> String {
    format!("{number:08}").repeat(8_000)
}

fn number_in(saves: &Saves) -> u32 {
    let text: String = saves.load("slot").unwrap().expect("the save is lost");
    let number = text[..8].parse().unwrap();
    assert!(text == value(number), "save {number} is not whole");
    number
}

#[test]
fn a_writer_killed_at_200_random_moments_loses_nothing() {
    if let Some(saves) = as_writer() {
        for number in number_in(&saves) + 1.. {
            saves.save("slot", &value(number)).unwrap();
            println!("saved {number}");
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let (saves, mut random) = (Saves::in_folder(folder.path()), Random::new(200));
    saves.save("slot", &value(0)).unwrap();
    for _ in 0..200 {
        let mut command = Command::new(env::current_exe().unwrap());
        again(&mut command, folder.path());
        let mut writer = Running(command.stdout(Stdio::piped()).spawn().unwrap());
        let lines = BufReader::new(writer.0.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut confirmed =
            lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u32>().ok());
        let first = confirmed.next().expect("the writer failed");
        thread::sleep(Duration::from_micros(random.bits() % 8_000));
        drop(writer);
        let last = confirmed.last().unwrap_or(first);
        assert!((last..=last + 1).contains(&number_in(&saves)));
    }
    let names = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut left = Vec::from_iter(names.filter(|name| !name.starts_with('.')));
    left.sort();
    assert_eq!(left, ["slot.previous", "slot.save"]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_that_leaves_the_old_save() {
    if let Some(saves) = as_writer() {
        let error = saves.save("slot", &value(1).repeat(20)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NoSpace, "{error}");
        return println!("refused: {error}");
    }
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::in_folder(folder.path());
    saves.save("slot", &value(0)).unwrap();
    // With no room at all, and with room for the copy of the old save alone.
    for blocks in [0, 200] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"")]);
        again(shell.arg(env::current_exe().unwrap()), folder.path());
        assert!(succeed(&mut shell).contains(&format!("refused: {}", folder.path().display())));
        assert_eq!(number_in(&saves), 0);
        assert!(!folder.path().join(".unfinished").exists());
    }
}
