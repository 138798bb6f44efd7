//! Doors, what an area remembers, and saving it all.

use footlight::glam::ivec2;
use footlight::prelude::*;
use footlight::{AreaEntered, Assets, FollowCamera, SavedWorld, Tile, TileMap, World};

use crate::support::*;
use crate::village::*;

fn hero(game: &mut Harness) -> (String, Vec2) {
    let position = game.scene().world_position(game.scene().named("hero").unwrap()).unwrap();
    (ask(game, |world| world.area().unwrap().into()), position)
}

fn step_to(game: &mut Harness, position: Vec2) {
    game.with_context(|cx| cx.find_mut::<Sprite>("hero").unwrap().set_position(position));
    game.advance(0.1);
}

fn change_the_farm(game: &mut Harness) {
    game.with_context(|cx| {
        cx.remove(cx.named("b").unwrap());
        cx.remember(cx.named("c").unwrap(), "loot", ("key", 3));
        let walls = cx.find_mut::<TileMap>("Walls").unwrap();
        walls.set_tile(ivec2(2, 2), None);
        walls.set_tile(ivec2(-40, 0), Tile::new(0).flipped_y());
    });
}

fn assert_farm_is_changed(game: &mut Harness) {
    game.with_context(|cx| {
        assert!(cx.named("a").is_some() && cx.named("b").is_none());
        let loot =
            ["a", "c"].map(|name| cx.recall::<(String, u8)>(cx.named(name).unwrap(), "loot"));
        assert_eq!(loot, [None, Some(("key".into(), 3))]);
        let tiles = [(2, 2), (2, 1), (-40, 0)]
            .map(|cell| cx.find::<TileMap>("Walls").unwrap().tile(cell.into()));
        assert_eq!(tiles, [None, Some(Tile::new(0)), Some(Tile::new(0).flipped_y())]);
    });
}

#[test]
fn a_door_swaps_the_loaded_area_once_and_takes_the_camera_along() {
    let (mut game, log) = (visiting(&assets(""), "farm/a"), Log::default());
    let heard = log.clone();
    game.with_context(|cx| {
        cx.add_service(FollowCamera::new(cx.named("hero").unwrap()).with_smoothing(9.0));
        cx.listen_to(cx.root(), 0, move |entered: &mut AreaEntered, _| {
            heard.note(&entered.name);
            Propagation::Continue
        });
    });
    game.advance(0.1);
    step_to(&mut game, middle(9, 0));
    game.advance(1.0);
    assert_eq!((hero(&mut game), log.take()), (("lane".into(), middle(0, 0)), "lane".into()));
    assert!(game.scene().named("a").is_none() && game.scene().all::<TileMap>().count() == 1);
    assert_eq!(game.scene().camera().position, vec2(50.0, 15.0));

    step_to(&mut game, middle(1, 0));
    step_to(&mut game, middle(0, 0));
    assert_eq!(hero(&mut game), ("farm".into(), middle(9, 0)));

    game.with_context(|cx| cx.remove(cx.named("D").unwrap()));
    step_to(&mut game, middle(8, 0));
    step_to(&mut game, middle(9, 0));
    assert_eq!(hero(&mut game).0, "farm");
}

#[test]
fn the_player_can_enter_an_area_from_its_own_callback() {
    let mut game = visiting(&assets(""), "farm/a");
    let enter = |cx: &mut Context| cx.enter_area("inn/t", cx.me()).unwrap();
    let player = game.with_context(|cx| cx.add(Scripted::on(Hook::Attach, enter)));
    assert_eq!(game.scene().world_position(player), Some(middle(5, 0)));
}

#[test]
fn changes_outlast_a_visit_elsewhere_and_the_scene() {
    let mut game = visiting(&assets(""), "farm/a");
    change_the_farm(&mut game);
    go(&mut game, "inn/t");
    go(&mut game, "farm/a");
    go(&mut game, "farm/a");
    assert_farm_is_changed(&mut game);

    let mut game = visiting(&assets(""), "farm/a");
    change_the_farm(&mut game);
    game.with_context(|cx| {
        cx.replace_screen(|cx: &mut Context| {
            let hero = cx.add(Sprite::new());
            cx.enter_area("farm/a", hero).unwrap();
        });
    });
    assert_farm_is_changed(&mut game);
}

/// Counts how often its area has been left.
struct Diary;

impl Component for Diary {
    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        cx.remember(cx.me(), "left", cx.recall(cx.me(), "left").unwrap_or(0) + 1);
    }
}

fn times_left(game: &mut Harness) -> Option<u8> {
    game.with_context(|cx| cx.recall(cx.named("a").unwrap(), "left"))
}

fn showing(place: &'static str) -> impl Screen {
    move |cx: &mut Context| {
        let hero = cx.add(Sprite::new());
        cx.set_name(hero, "hero");
        cx.enter_area(place, hero).unwrap();
    }
}

fn save(game: &mut Harness) -> SavedWorld {
    game.with_context(|cx| cx.save_world().unwrap())
}

fn restored(saved: &SavedWorld, assets: &Assets) -> Harness {
    let mut game = visiting(assets, "inn/t");
    game.with_context(|cx| cx.restore_world(saved, cx.named("hero").unwrap())).unwrap();
    game
}

#[test]
fn an_object_can_remember_as_its_area_is_left_but_not_into_a_restored_game() {
    let mut game = visiting(&assets(""), "farm/a");
    game.with_context(|cx| cx.attach(cx.named("a").unwrap(), Diary));
    go(&mut game, "inn/t");
    go(&mut game, "farm/a");
    assert_eq!(times_left(&mut game), Some(1));

    let saved = save(&mut game);
    game.with_context(|cx| {
        cx.attach(cx.named("a").unwrap(), Diary);
        cx.restore_world(&saved, cx.named("hero").unwrap()).unwrap();
    });
    assert_eq!(times_left(&mut game), Some(1));
}

#[test]
fn a_new_world_takes_nothing_from_the_scene_that_it_replaces() {
    let mut game = visiting(&assets(&npc("Ada", r#""06:00": "farm/a""#)), "farm/a");
    change_the_farm(&mut game);
    game.with_context(|cx| {
        cx.attach(cx.named("a").unwrap(), Diary);
        cx.set_shared(world(&assets("")).unwrap());
        cx.replace_screen(showing("farm/a"));
    });
    assert!(game.scene().named("b").is_some());
    assert_eq!(times_left(&mut game), None);
}

#[test]
fn screens_over_an_area_see_its_changes_and_it_sees_theirs() {
    let assets = assets("");
    let mut game = visiting(&assets, "farm/a");
    change_the_farm(&mut game);
    step_to(&mut game, middle(1, 0));
    game.with_context(|cx| cx.push_dialog(|_: &mut Context| {}));
    let mut again = restored(&save(&mut game), &assets);
    assert_farm_is_changed(&mut again);
    assert_eq!(hero(&mut again), ("farm".into(), middle(1, 0)));

    let mut game = visiting(&assets, "farm/a");
    game.with_context(|cx| cx.push_screen(showing("farm/a")));
    change_the_farm(&mut game);
    game.back();
    game.advance(0.1);
    assert_farm_is_changed(&mut game);
}

#[test]
fn what_the_player_carries_off_is_not_there_twice_on_return() {
    let mut game = visiting(&assets(""), "farm/a");
    let b = game.scene().named("b").unwrap();
    game.with_context(|cx| cx.reparent(b, cx.named("hero").unwrap())).unwrap();
    go(&mut game, "inn/t");
    go(&mut game, "farm/a");
    game.with_context(|cx| cx.remove(b));
    assert_eq!(game.scene().named("b"), None);
}

#[test]
fn what_the_player_carries_in_does_not_remember_for_the_object_that_has_its_id() {
    let [here, there] = [["a"], ["ab"]].map(|rows| map(&rows, &[]));
    let world = r#"(areas: {"here": "here.tmx", "there": "there.tmx"})"#;
    let texts = [("world.ron", world), ("here.tmx", &here), ("there.tmx", &there)];
    let mut game = visiting(&files(&texts, &[("wall.png", plain_image(10, 10, RED))]), "here/a");
    let carried = game.scene().named("a").unwrap();
    game.with_context(|cx| {
        cx.set_name(carried, "carried");
        cx.reparent(carried, cx.named("hero").unwrap()).unwrap();
    });
    go(&mut game, "there/b");
    game.with_context(|cx| cx.remember(carried, "left", 1));
    assert_eq!(times_left(&mut game), None);
}

#[test]
fn a_save_has_the_place_of_a_player_who_is_gone_or_has_yet_to_be_moved() {
    let assets = assets("");
    let mut game = visiting(&assets, "farm/a");
    step_to(&mut game, middle(3, 0));
    game.with_context(|cx| cx.remove(cx.named("hero").unwrap()));
    assert_eq!(hero(&mut restored(&save(&mut game), &assets)), ("farm".into(), middle(3, 0)));

    let enter_and_save = |cx: &mut Context| {
        cx.enter_area("lane/e", cx.me()).unwrap();
        let saved = cx.save_world().unwrap();
        cx.set_shared(saved);
    };
    let _ = game.with_context(|cx| cx.add(Scripted::on(Hook::Attach, enter_and_save)));
    let saved = game.with_context(|cx| cx.shared::<SavedWorld>().clone());
    assert_eq!(hero(&mut restored(&saved, &assets)), ("lane".into(), middle(11, 2)));
}

#[test]
fn an_edited_tile_stays_the_same_tile_when_an_earlier_tileset_grows() {
    let with_floors = |count: u32| {
        let tilesets = format!(
            "<tileset firstgid='1' name='floors' tilewidth='10' tileheight='10'><image source='floors.png'/></tileset>
             <tileset firstgid='{}' name='walls'", count + 1);
        let farm = map(&["t."], &[]).replace("<tileset firstgid='1'", &tilesets);
        let texts = [("world.ron", r#"(areas: {"inn": "inn.tmx"})"#), ("inn.tmx", &farm)];
        let floors = plain_image(10 * count, 10, GREEN);
        files(&texts, &[("wall.png", plain_image(10, 10, RED)), ("floors.png", floors)])
    };
    let mut game = visiting(&with_floors(2), "inn/t");
    let (cell, wall) = (ivec2(1, 0), |floors| Tile::new(floors).flipped_x());
    game.with_context(|cx| cx.find_mut::<TileMap>("Walls").unwrap().set_tile(cell, wall(2)));
    let game = restored(&save(&mut game), &with_floors(5));
    assert_eq!(game.scene().find::<TileMap>("Walls").unwrap().tile(cell), Some(wall(5)));
}

/// It must open in every later release.
const SAVE: &str = r#"{"version":1,"minutes":1085.0,"player":["farm",15.0,5.0],
    "npcs":{"places":{"Ada":["farm",55.0,5.0]},"gone":["Bo"]},
    "areas":{"farm":{"removed":[98],"tiles":[[1073741824,-40,0,1073741825],[1073741824,2,2,0]],"tilesets":[["",0]],"values":{"99/loot":"[\"key\",3]"}}}}"#;

#[test]
fn a_save_brings_back_the_clock_the_player_the_areas_and_the_npcs() {
    let assets = assets(
        &(npc("Ada", r#""06:00": "farm/a", "18:00": "inn/t""#)
            + &npc("Bo", r#""06:00": "farm/h""#)),
    );
    let mut game = visiting(&assets, "farm/a");
    change_the_farm(&mut game);
    game.with_context(|cx| cx.remove(cx.named("Bo").unwrap()));
    step_to(&mut game, middle(1, 0));
    game.advance(14.9);
    let saved = serde_json::to_string(&game.with_context(|cx| cx.save_world().unwrap())).unwrap();

    for text in [&saved, SAVE] {
        let mut game = visiting(&assets, "inn/t");
        let saved: SavedWorld = serde_json::from_str(text).unwrap();
        game.with_context(|cx| cx.restore_world(&saved, cx.named("hero").unwrap())).unwrap();
        assert_farm_is_changed(&mut game);
        assert_eq!(hero(&mut game), ("farm".into(), middle(1, 0)));
        assert_eq!(
            ask(&mut game, |world| (world.time().to_string(), world.npcs().count())),
            ("18:05".into(), 1)
        );
        game.advance(2.0);
        assert_near(game.scene().find::<Group>("Ada").unwrap().position(), middle(7, 0));
    }
}

#[test]
fn a_save_or_a_place_that_does_not_fit_changes_nothing() {
    let mut game = visiting(&assets(""), "inn/t");
    for (old, new, cause) in [
        (":1,", ":2,", "it is of version 2"),
        ("1085.0", "-1", "the time cannot be"),
        ("\"farm\",15", "\"barn\",15", "there is no area `barn`"),
    ] {
        let saved: SavedWorld = serde_json::from_str(&SAVE.replacen(old, new, 1)).unwrap();
        let outcome = game.with_context(|cx| cx.restore_world(&saved, cx.named("hero").unwrap()));
        assert_fails(outcome, &format!("world.ron: the saved world does not fit: {cause}"));
    }
    assert_fails(
        game.with_context(|cx| cx.enter_area("farm/z", cx.root())),
        "world.ron: farm.tmx has no object named `z`",
    );
    assert_eq!(
        (hero(&mut game), ask(&mut game, World::time).minute()),
        (("inn".into(), middle(5, 0)), 50)
    );
}

#[test]
fn a_mistake_in_the_worlds_file_names_its_line() {
    let ada = npc("Ada", r#""06:00": "farm/a""#);
    for (npcs, expected) in [
        (ada.replace("06:00", "6pm"), ":3: \"6pm\" is not a time"),
        (ada.replace("06:00", "24:00"), ":3: \"24:00\" is not a time"),
        (ada.replace("farm/a", "fram/a"), ":3: there is no area `fram`; did you mean `farm`?"),
        (ada.replace("farm/a", "farm"), ":3: \"farm\" is not a place"),
        (ada.replace("\"}", "\", \"6:00\": \"farm/b\"}"), ":3: Ada has two places to go at 6:00"),
        (ada.replace("speed", "sped"), ":3: there is no field `sped`; did you mean `speed`?"),
        (ada.replace("10", "0"), ":3: it must be above 0"),
        (ada.replace("Group", "Gruop"), ": Ada's prefab: there is no kind of entity `Gruop`"),
        (npc("Ada", ""), ":3: Ada's schedule needs at least one place"),
        (format!("{ada}\n{ada}"), ":4: there are two NPCs named \"Ada\""),
    ] {
        assert_fails(world(&assets(&npcs)), &format!("world.ron{expected}"));
    }
    let hasty = [("world.ron", "(seconds_per_day: 1e-9, areas: {})")];
    assert_fails(world(&files(&hasty, &[])), "world.ron:1: a day takes at least 1 second");
    let far = map(&["a"], &[]).replace("name='to' value=''", "name='drone' value='Lurker'");
    let far = [("world.ron", r#"(areas: {"a": "a.tmx"})"#), ("a.tmx", &far)];
    assert_fails(
        world(&files(&far, &[("wall.png", plain_image(10, 10, RED))])),
        "a.tmx: object 97",
    );
    let astray =
        [("world.ron", r#"(areas: {"a": "a.tmx"})"#), ("a.tmx", &map(&["D"], &[('D', "b/D")]))];
    assert_fails(
        world(&files(&astray, &[("wall.png", plain_image(10, 10, RED))])),
        "a.tmx: object 68 (D): there is no area `b`",
    );
}
