//! Snapshots that are older than the game, or damaged.

use std::fs;

use footlight::prelude::*;
use footlight::{ErrorKind, Factory, Inspect, Saves};

use crate::kinds::*;
use crate::mutator::survives_damage;
use crate::snapshots::*;

const FORMAT_1: &str = "tests/saves/format-1/level.save";

#[derive(Inspect)]
struct OldPurse {
    gold: u32,
}

impl Component for OldPurse {}

#[derive(Inspect)]
struct Purse {
    gold: u32,
    #[inspect(default = 3)]
    gems: u32,
    keys: Vec<String>,
}

impl Component for Purse {}

/// Saves a scene that has one copy of `rat.ron`.
fn saved_rat(factory: &Factory, change: fn(EntityId, &mut Context)) -> Saves {
    let saves = Saves::in_memory();
    let mut game = game_with(factory, &saves, |_| {});
    game.with_context(|cx| {
        let rat = cx.spawn(&factory.load("rat.ron").unwrap(), cx.root(), vec2(5.0, 6.0));
        cx.set_name(rat, "rat");
        change(rat, cx);
    });
    save(&mut game).unwrap();
    saves
}

fn old_purse() -> Saves {
    let factory = factory_with(&[("rat.ron", "Sprite()")]).with_kind::<OldPurse>("Purse");
    saved_rat(&factory, |rat, cx| cx.attach(rat, OldPurse { gold: 7 }))
}

fn purse_in(game: &Harness) -> (u32, u32, usize) {
    let purse = game.scene().component::<Purse>(game.scene().named("rat").unwrap()).unwrap();
    (purse.gold, purse.gems, purse.keys.len())
}

#[test]
fn a_new_field_takes_its_default() {
    let mut game = game_with(&factory_with(&[]).with_kind::<Purse>("Purse"), &old_purse(), |_| {});
    assert_eq!((restore(&mut game), purse_in(&game)), (Ok(true), (7, 3, 0)));
}

#[test]
fn a_renamed_kind_needs_its_migration() {
    let renamed = factory_with(&[]).with_kind::<Purse>("Wallet");
    let message = restore(&mut game_with(&renamed, &old_purse(), |_| {})).unwrap_err().to_string();
    assert!(message.contains("level") && message.contains("there is no kind `Purse`"), "{message}");

    let migrating = renamed.with_migration(2, |old| {
        if old.kind() == "Purse" {
            old.set_kind("Wallet");
            old.set("gold", 10 * old.get::<u32>("gold").unwrap());
        }
    });
    let saves = old_purse();
    let mut game = game_with(&migrating, &saves, |_| {});
    assert_eq!((restore(&mut game), purse_in(&game)), (Ok(true), (70, 3, 0)));
    save(&mut game).unwrap();
    assert_eq!((restore(&mut game), purse_in(&game)), (Ok(true), (70, 3, 0)));

    let refusal = restore(&mut game_with(&factory_with(&[]), &saves, |_| {})).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::TooNew);
}

#[test]
fn a_migration_can_drop_a_resource() {
    let saves = Saves::in_memory();
    save(&mut game_with(&factory(), &saves, |cx| cx.set_resource(Bites(1)))).unwrap();
    let later =
        factory_with(&[]).with_migration(2, |old| old.retain(|part| part.kind() != "Bites"));
    assert_eq!(restore(&mut game_with(&later, &saves, |_| {})), Ok(true));
}

#[test]
fn an_edited_prefab_changes_what_play_has_not() {
    let old = r#"TextSprite(text: "rat", font_size: 9, components: [Health(max: 10), Ears], children: [Sprite(name: "tail")])"#;
    let new = r#"TextSprite(text: "Rat", font_size: 20, alpha: 0.5,
        components: [Health(max: 20), Collider(shape: Circle(radius: 3))], children: [Sprite(name: "hat")])"#;
    let saves = saved_rat(&factory_with(&[("rat.ron", old)]), |rat, cx| {
        cx.send(rat, Damage::new(4.0));
        cx[rat].expect::<TextSprite>().set_text("hurt");
    });
    let factory = factory_with(&[("rat.ron", new)]);
    let mut game = game_with(&factory, &saves, |_| {});
    restore(&mut game).unwrap();
    let rat = factory.describe(game.scene(), game.scene().named("rat").unwrap()).unwrap();
    assert_eq!((rat.get("text"), rat.get("position")), (Ok("hurt".to_owned()), Ok(vec2(5.0, 6.0))));
    let numbers = ["font_size", "alpha", "Health.max", "Health.current"]
        .map(|path| rat.get::<f32>(path).unwrap());
    assert_eq!(numbers, [20.0, 0.5, 20.0, 6.0]);
    assert_eq!(
        Vec::from_iter(rat.components().iter().map(|part| part.kind())),
        ["Health", "Collider"]
    );
    assert!(game.scene().named("hat").is_some() && game.scene().named("tail").is_none());
}

fn level_in(saves: &Saves) -> Harness {
    game_with(&factory(), saves, |cx| fill(&cx.shared::<Factory>().clone(), cx))
}

/// The file is of `fill` after 67 frames.
#[test]
fn a_snapshot_of_format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(FORMAT_1, folder.path().join("level.save")).unwrap();
    let mut game = level_in(&Saves::in_folder(folder.path()));
    assert_eq!(restore(&mut game), Ok(true));

    // A rat hatches each 0.4 seconds, and the cat bites at each 25th step.
    let scene = game.scene();
    let nest = scene.find::<Nest>("nest").unwrap();
    assert_eq!((nest.pulses, nest.young.len(), scene.resource::<Bites>().0), (3, 3, 3));
    let health = nest.young.iter().map(|rat| scene.component(*rat).map_or(-1.0, Health::current));
    assert_eq!(health.sum::<f32>(), 3.0 * 9.0 - 3.0 * 5.0);
    assert!(scene.camera().zoom == 0.9);
    assert_eq!(scene.find::<TextSprite>("tag").unwrap().text(), "rat");
    assert!((game.with_context(|cx| cx.elapsed()) - 67.0 * 0.021).abs() < 1e-4);
    game.advance(0.2);
    assert_eq!(game.scene().find::<Nest>("nest").unwrap().pulses, 4);
    assert_eq!(game.with_context(|cx| cx.take_error()), None);
}

#[test]
fn a_torn_file_is_an_error_and_the_scene_stays() {
    let (folder, file) = (tempfile::tempdir().unwrap(), fs::read(FORMAT_1).unwrap());
    fs::write(folder.path().join("level.save"), &file[..file.len() / 2]).unwrap();
    let mut game = level_in(&Saves::in_folder(folder.path()));
    play(&mut game, 30);
    let before = state(&mut game);
    assert!(restore(&mut game).unwrap_err().to_string().contains("level.save"));
    assert!(state(&mut game) == before);
}

/// The damage is behind the save's checksum, as if the game had written it.
#[test]
fn a_damaged_snapshot_restores_or_leaves_the_scene_as_it_was() {
    let file = fs::read_to_string(FORMAT_1).unwrap();
    survives_damage("level", file.splitn(5, ' ').last().unwrap(), 600, |_, damaged| {
        let saves = Saves::in_memory();
        let json = serde_json::from_slice::<serde_json::Value>(damaged).unwrap_or_default();
        saves.save(SLOT, &Json(json))?;
        let mut game = level_in(&saves);
        let before = state(&mut game);
        let outcome = restore(&mut game).map(drop);
        assert!(outcome.is_ok() || state(&mut game) == before);
        play(&mut game, 2);
        outcome
    });
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Json(serde_json::Value);

impl footlight::Save for Json {}
