//! Saves, in memory and in real folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use footlight::prelude::*;
use footlight::{ErrorKind, OldSave, Save, Saves};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::support::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct First {
    level: u32,
    coins: u64,
}

impl Save for First {}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Second {
    level: u32,
    pennies: u64,
}

impl Save for Second {
    const VERSION: u32 = 2;

    fn migrate(old: &OldSave) -> footlight::Result<Self> {
        old.read().map(|First { level, coins }| Self { level, pennies: 12 * coins })
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Third(String);

impl Save for Third {
    const VERSION: u32 = 3;

    fn migrate(old: &OldSave) -> footlight::Result<Self> {
        let Second { level, pennies } = old.read()?;
        Ok(Self(format!("{level}/{pennies} from {}", old.version())))
    }
}

struct Disk {
    parent: TempDir,
    saves: Saves,
}

impl Disk {
    fn new() -> Self {
        let parent = TempDir::new().unwrap();
        Self { saves: Saves::in_folder(parent.path().join("my game/saves")), parent }
    }

    /// Slot "a" has had 1 and then 2.
    fn used() -> Self {
        let disk = Self::new();
        [1_u32, 2].iter().for_each(|value| disk.saves.save("a", value).unwrap());
        disk
    }

    fn path(&self, file: &str) -> PathBuf {
        self.parent.path().join("my game/saves").join(file)
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let paths = fs::read_dir(self.path("")).unwrap().map(|entry| entry.unwrap().path());
        paths
            .map(|path| {
                (path.file_name().unwrap().to_str().unwrap().into(), fs::read(&path).unwrap())
            })
            .collect()
    }

    fn has_kept(&self, bytes: &[u8]) -> bool {
        self.files().iter().any(|(name, kept)| name.starts_with("a.damaged-") && kept == bytes)
    }
}

#[test]
fn slots_keep_their_values_until_they_are_deleted() {
    let disk = Disk::new();
    for saves in [&disk.saves, &Saves::in_memory()] {
        assert_eq!((saves.load::<u32>("b"), saves.slots()), (Ok(None), Ok(Vec::new())));
        for number in [0.1 + 0.2, f64::MIN_POSITIVE, -1.0 / 3.0] {
            saves.save("b", &number).unwrap();
            assert_eq!(saves.load("b"), Ok(Some(number)));
        }
        saves.save("a", &String::from("line\nbreak \u{0} 星")).unwrap();
        assert_eq!(saves.slots().unwrap(), ["a", "b"]);
        assert_eq!([saves.delete("b"), saves.delete("b")], [Ok(()), Ok(())]);
        assert_eq!((saves.load::<f64>("b"), saves.slots()), (Ok(None), Ok(vec!["a".into()])));
        assert_eq!(saves.load::<String>("a").unwrap().unwrap(), "line\nbreak \u{0} 星");
    }
}

#[test]
fn each_harness_has_saves_of_its_own_that_outlast_its_screens() {
    let (mut game, mut other) = (empty_game(), empty_game());
    game.with_context(|cx| cx.saves().save("a", &true).unwrap());
    game.with_context(|cx| cx.replace_screen(|_: &mut Context| {}));
    assert_eq!(game.with_context(|cx| cx.saves().load("a")), Ok(Some(true)));
    assert_eq!(other.with_context(|cx| cx.saves().load::<bool>("a")), Ok(None));
}

/// Python's zlib gave the checksums. These files never change.
#[test]
fn the_files_of_format_1_open_and_are_what_is_written() {
    let (disk, progress) = (Disk::new(), First { level: 3, coins: 120 });
    disk.saves.save("progress", &progress).unwrap();
    let fixture = fs::read_to_string("tests/saves/format-1/progress.save").unwrap();
    assert_eq!(
        fs::read_to_string(disk.path("progress.save")).unwrap().trim_end(),
        fixture.trim_end()
    );
    assert!(fs::read_to_string("docs/saves.md").unwrap().contains(fixture.trim_end()));

    let kept = Saves::in_folder("tests/saves/format-1");
    assert_eq!(kept.slots().unwrap(), ["Slot 2/é", "bindings", "level", "progress", "world"]);
    assert_eq!(kept.load("progress"), Ok(Some(progress)));
    assert_eq!(kept.load("Slot 2/é"), Ok(Some(Second { level: 7, pennies: u64::MAX })));
}

#[test]
fn a_save_is_migrated_through_every_version_between() {
    let saves = Saves::in_memory();
    saves.save("a", &First { level: 4, coins: 5 }).unwrap();
    assert_eq!(saves.load("a"), Ok(Some(Third("4/60 from 1".into()))));
    saves.save("a", &Second { level: 4, pennies: 7 }).unwrap();
    assert_eq!(saves.load("a"), Ok(Some(Third("4/7 from 2".into()))));
}

#[test]
fn any_damage_gives_the_save_before_and_is_kept_aside() {
    let disk = Disk::used();
    let good = fs::read(disk.path("a.save")).unwrap();
    let flipped = (0..good.len()).map(|place| {
        let mut bytes = good.clone();
        bytes[place] ^= 1;
        bytes
    });
    let cut = (0..good.len() - 1).map(|length| good[..length].to_vec());
    for damaged in flipped.chain(cut).chain([vec![0; good.len()]]) {
        fs::write(disk.path("a.save"), &damaged).unwrap();
        assert_eq!(
            disk.saves.load("a"),
            Ok(Some(1_u32)),
            "{:?}",
            String::from_utf8_lossy(&damaged)
        );
        assert!(disk.has_kept(&damaged));
    }
}

#[test]
fn saving_over_damage_keeps_both_the_damage_and_the_last_good_save() {
    let disk = Disk::used();
    fs::write(disk.path("a.save"), "first").unwrap();
    disk.saves.save("a", &3_u32).unwrap();
    assert_eq!(disk.saves.load("a"), Ok(Some(3_u32)));
    fs::write(disk.path("a.save"), "second").unwrap();
    assert_eq!(disk.saves.load("a"), Ok(Some(1_u32)));

    fs::write(disk.path("a.previous"), "third").unwrap();
    let cause =
        format!("{}: the save is damaged: it does not begin", disk.path("a.save").display());
    assert_fails(disk.saves.load::<u32>("a"), &cause);
    disk.saves.save("a", &4_u32).unwrap();
    assert_eq!(disk.saves.load("a"), Ok(Some(4_u32)));
    assert!(["first", "second", "third"].iter().all(|text| disk.has_kept(text.as_bytes())));
}

#[test]
fn a_save_of_another_type_is_an_error_and_is_kept_aside() {
    let disk = Disk::used();
    assert_eq!(disk.saves.load::<First>("a").unwrap_err().kind(), ErrorKind::InvalidData);
    assert!(disk.has_kept(&fs::read(disk.path("a.save")).unwrap()));
}

#[test]
fn a_save_from_a_newer_game_is_refused_and_left_alone() {
    let disk = Disk::used();
    disk.saves.save("a", &Third("later".into())).unwrap();
    let mut checksum = flate2::Crc::new();
    checksum.update(b"2 anything");
    fs::write(disk.path("b.save"), format!("footlight-save {:08x} 2 anything", checksum.sum()))
        .unwrap();
    let before = disk.files();
    for slot in ["a", "b"] {
        let failures =
            [disk.saves.load::<u32>(slot).unwrap_err(), disk.saves.save(slot, &5_u32).unwrap_err()];
        assert_eq!(failures.map(|error| error.kind()), [ErrorKind::TooNew; 2]);
    }
    assert_eq!(disk.files(), before);
}

#[test]
fn a_file_that_an_editor_has_saved_again_is_whole() {
    let disk = Disk::new();
    disk.saves.save("a", &String::from("é 星")).unwrap();
    let line = fs::read_to_string(disk.path("a.save")).unwrap().trim_end().to_owned();
    let wide = format!("\u{feff}{line}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [line.clone().into(), format!("\u{feff}{line}\r\n\r\n").into_bytes(), wide] {
        fs::write(disk.path("a.save"), bytes).unwrap();
        assert_eq!(disk.saves.load("a"), Ok(Some(String::from("é 星"))));
    }
}

#[test]
fn no_name_leaves_the_folder_or_meets_another() {
    let disk = Disk::new();
    let longest = "星".repeat(21);
    let mut names = [
        "..", ".", "../../up", "..\\up", "/", "a", "A", "%41", "a.save", "nul", "\0", ".lock",
        &longest,
    ];
    names.sort_unstable();
    (0_u32..).zip(names).for_each(|(number, name)| disk.saves.save(name, &number).unwrap());
    (0_u32..)
        .zip(names)
        .for_each(|(number, name)| assert_eq!(disk.saves.load(name), Ok(Some(number))));
    assert_eq!(disk.saves.slots().unwrap(), names);
    assert_eq!(
        disk.files()
            .keys()
            .filter(|name| name.ends_with(".save") && **name == name.to_lowercase())
            .count(),
        names.len()
    );
    assert!(!disk.path("nul.save").exists());
    for name in [String::new(), "x".repeat(65)] {
        assert!(
            disk.saves
                .save(&name, &0)
                .unwrap_err()
                .to_string()
                .ends_with("a slot's name has 1 to 64 bytes")
        );
    }
}

#[test]
fn a_value_that_could_not_come_back_is_refused_and_the_old_one_stays() {
    let disk = Disk::used();
    let before = disk.files();
    assert_eq!(disk.saves.save("a", &f32::NAN).unwrap_err().kind(), ErrorKind::InvalidData);
    assert_eq!(
        disk.saves.save("a", &"x".repeat(32 << 20)).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
    assert_eq!(disk.files(), before);
}

#[test]
fn a_number_that_json_lacks_is_refused_at_any_depth() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    enum Record {
        Laps { times: Vec<(u8, Option<f32>)> },
    }
    impl Save for Record {}

    let (saves, record) =
        (Saves::in_memory(), |time| Record::Laps { times: vec![(1, Some(time))] });
    saves.save("best", &record(1.5)).unwrap();
    for time in [f32::NAN, f32::INFINITY] {
        let expected =
            format!("best.save: the value could not be loaded again: JSON has no {time}");
        assert_fails(saves.save("best", &record(time)), &expected);
    }
    assert_eq!(saves.load("best"), Ok(Some(record(1.5))));
}
