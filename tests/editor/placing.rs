//! The palette, copies, and new prefabs and maps.

use footlight::prelude::*;
use footlight::{Assets, Role, Saves};
use footlight_editor::Editor;

use crate::designer::{Designer, MAP};
use crate::game;

#[test]
fn a_prefab_is_found_in_the_palette_and_dropped_on_the_map() {
    let mut designer = Designer::new();
    assert_eq!(designer.game.labelled(Role::Slot, "lizard").description.value, "pictured");
    designer.set("Search the palette", "liz");
    assert!(!designer.words().contains("\nplayer\n"));
    designer.place("lizard", vec2(260.0, 120.0));
    let [_, new] = designer.changed_lines(MAP);
    assert!(new[0].contains("nextobjectid=\"9\""), "{new:?}");
    assert_eq!(
        new[new.len() - 3..],
        [r#"<object id="8" type="Lizard" x="260" y="120">"#, "<point/>", "</object>"]
    );
    let placed = designer.editor().selection()[0];
    assert_eq!(designer.game.scene().world_position(placed), Some(vec2(260.0, 120.0)));
}

#[test]
fn the_palette_starts_with_the_games_own_things_and_then_the_plain_sprites() {
    let mut designer = Designer::with_prefab("Group()");
    let nodes = designer.game.front_scene().accessibility_tree().into_iter();
    let cards = nodes.filter(|node| node.description.role == Role::Slot);
    let cards = Vec::from_iter(cards.map(|card| card.description.label));
    let order =
        ["coin", "Hero", "coin.png", "ImageSprite", "TextSprite", "ShapeSprite", "ActionButton"];
    let places = order.map(|name| cards.iter().position(|card| card == name).expect(name));
    assert!(places.is_sorted() && places[6] == places[3] + 3, "{cards:?}");

    designer.place("hero.png", vec2(40.0, 40.0));
    let draft = designer.draft("prefabs/room.ron");
    assert!(draft.contains(r#"ImageSprite(image: "hero.png""#), "{draft}");
    designer.open(MAP);
    designer.area(Role::Slot, "Marker");
    assert!(!designer.words().contains("\nhero.png\n"));
}

#[test]
fn every_card_can_be_placed_in_a_map_and_in_a_prefab() {
    for (mut designer, file) in
        [(Designer::new(), MAP), (Designer::with_prefab("Group()"), "prefabs/room.ron")]
    {
        let cards = designer.game.front_scene().accessibility_tree().into_iter();
        let cards = Vec::from_iter(cards.filter(|node| node.description.role == Role::Slot));
        assert!(cards.len() > 10);
        let middle = designer.area(Role::Group, "View").center();
        for card in cards {
            let area = designer.area(Role::Slot, &card.description.label);
            designer.drag_on_screen(area.center(), middle);
            assert_ne!(
                designer.draft(file),
                designer.on_disk(file),
                "{}: {}",
                card.description.label,
                designer.words()
            );
            designer.control(Key::Z);
        }
    }
}

#[test]
fn things_are_duplicated_deleted_and_pasted_into_another_level() {
    let mut designer = Designer::with_files([("prefabs/room.ron", "Group()")]);
    designer.select("lizard");
    designer.control(Key::D);
    assert_eq!(designer.selected(), ["lizard 2"]);
    assert_eq!(designer.position("lizard 2"), designer.position("lizard") + 16.0);
    designer.control(Key::X);
    assert_eq!(designer.game.scene().named("lizard 2"), None);

    designer.open("prefabs/room.ron");
    designer.control(Key::V);
    assert_eq!(designer.field::<f32>("lizard 2", "Wander.speed"), 24.0);
    assert!(designer.draft("prefabs/room.ron").contains("extends: \"prefabs/lizard.ron\""));
    designer.keys(&[Key::Delete]);
    assert_eq!(designer.game.scene().named("lizard 2"), None);
}

#[test]
fn a_selection_becomes_a_prefab_that_stands_in_its_place() {
    let mut designer = Designer::new();
    designer.drag(vec2(80.0, 30.0), vec2(160.0, 80.0));
    designer.control(Key::G);
    designer.enter("../pair");
    designer.assert_says("a name has up to 64 small letters");
    designer.control(Key::A);
    designer.enter("pair");
    designer.control(Key::S);

    let designer = designer.restart();
    assert_eq!(
        ["first coin", "second coin"].map(|name| designer.position(name)),
        [vec2(104.0, 56.0), vec2(136.0, 56.0)]
    );
    assert!(
        designer.on_disk(MAP).contains(r#"type="Pair" x="120" y="56""#),
        "{}",
        designer.on_disk(MAP)
    );
    assert_eq!(designer.on_disk("prefabs/pair.ron").matches("prefabs/coin.ron").count(), 2);
}

#[test]
fn a_prefab_is_not_made_if_that_would_lose_a_shape_or_take_over_a_class() {
    let mut designer = Designer::new();
    for (thing, name, cause) in [
        ("patrol", "zone", "only a map can hold its shape"),
        ("den", "zone", "only a map can hold its shape"),
        ("lizard", "hero", "the class `Hero`"),
    ] {
        designer.select(thing);
        designer.control(Key::G);
        designer.enter(name);
        designer.assert_says(cause);
        designer.press("Cancel");
        assert!(!designer.game.labelled(Role::Button, "Save").is_enabled);
    }
}

fn in_a_screen_of_code() -> Designer {
    let home = Designer::new().home;
    let factory = game::factory(Assets::from_folder(home.path().join("assets")));
    let enter = |cx: &mut Context| {
        for (name, x) in [("a", 300.0), ("b", 500.0)] {
            let text = cx.add(TextSprite::new(name).at(vec2(x, 200.0)));
            cx.set_name(text, name);
        }
    };
    let app = App::new("Code", enter).with_tool(Editor::new(factory.clone()).opened());
    Designer::of(app, factory, home, Saves::in_memory())
}

#[test]
fn what_is_placed_in_a_screen_with_no_file_is_given_one_and_outlasts_a_reset() {
    let mut designer = in_a_screen_of_code();
    designer.place("coin", vec2(400.0, 300.0));
    designer.assert_says("This goes in a new file, prefabs/level.ron.");
    designer.control(Key::Z);
    designer.place("coin", vec2(400.0, 300.0));
    designer.set("name", "mine");
    designer.keys(&[Key::F7]);
    assert_eq!(designer.position("mine"), vec2(400.0, 300.0));
    designer.control(Key::S);

    let mut designer = designer.restart();
    designer.open("prefabs/level.ron");
    assert_eq!(designer.position("mine"), vec2(400.0, 300.0));
}

#[test]
fn a_prefab_of_what_code_has_made_has_each_thing_where_it_stood() {
    let mut designer = in_a_screen_of_code();
    designer.control(Key::A);
    designer.control(Key::G);
    designer.enter("words");
    designer.open("prefabs/words.ron");
    designer.assert_says("prefabs/words.ron");
    assert_eq!(
        ["a", "b"].map(|name| designer.position(name)),
        [vec2(300.0, 200.0), vec2(500.0, 200.0)]
    );
}

#[test]
fn a_level_that_the_screen_spawns_with_a_factory_of_its_own_is_edited() {
    let home = Designer::with_files([("prefabs/level.ron", "Group()")]).home;
    let assets = Assets::from_folder(home.path().join("assets"));
    let factory = footlight::Factory::new(assets.clone());
    let enter = move |cx: &mut Context| {
        let level = footlight::Factory::new(assets.clone()).load("prefabs/level.ron").unwrap();
        cx.spawn(&level, cx.root(), Vec2::ZERO);
    };
    let app = App::new("Code", enter).with_tool(Editor::new(factory.clone()).opened());
    let mut designer = Designer::of(app, factory, home, Saves::in_memory());
    designer.place("coin.png", vec2(400.0, 300.0));
    assert!(designer.draft("prefabs/level.ron").contains("coin.png"));
    assert_eq!(designer.game.scene().count::<ImageSprite>(), 1);
}
