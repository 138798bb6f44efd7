//! The view, picking, and the tree.

use footlight::prelude::*;
use footlight::{Assets, Factory, MouseButton, Role, Saves, StageEvent};
use footlight_editor::Editor;

use crate::designer::{Designer, MAP};

#[test]
fn a_click_picks_a_thing_and_another_what_lies_beneath() {
    let mut designer = Designer::new();
    let lizard = designer.position("lizard");
    let picked = [(); 3].map(|()| {
        designer.click(lizard);
        designer.selected().concat()
    });
    assert_eq!(picked, ["lizard", "den", "lizard"]);

    // A part of a prefab comes after the whole.
    let picked = [(); 2].map(|()| {
        designer.click(designer.position("chest"));
        designer.selected().concat()
    });
    assert_eq!(picked, ["hoard", "chest"]);
    designer.click(vec2(40.0, 160.0));
    assert_eq!(designer.selected(), [""; 0]);
}

#[test]
fn a_box_and_shift_pick_several_but_not_what_is_locked_or_hidden() {
    let mut designer = Designer::new();
    let around_the_coins =
        |designer: &mut Designer| designer.drag(vec2(80.0, 30.0), vec2(160.0, 80.0));
    around_the_coins(&mut designer);
    assert_eq!(designer.selected(), ["first coin", "second coin"]);
    designer.holding(Key::LeftShift, |designer| {
        designer.click(designer.position("hero"));
        designer.click(designer.position("first coin"));
    });
    assert_eq!(designer.selected(), ["second coin", "hero"]);

    designer.keys(&[Key::L]);
    around_the_coins(&mut designer);
    assert_eq!(designer.selected(), ["first coin"]);
    let place = designer.editor().world_to_screen(designer.position("first coin") + 2.0).as_uvec2();
    let shown = designer.game.screenshot().pixel(place.x, place.y);
    designer.keys(&[Key::H]);
    around_the_coins(&mut designer);
    assert_eq!(designer.selected(), [""; 0]);
    assert_ne!(designer.game.screenshot().pixel(place.x, place.y), shown);
    assert_eq!(designer.draft(MAP), designer.on_disk(MAP));
}

#[test]
fn the_camera_zooms_about_the_mouse_and_pans_with_it_and_the_games_own_stays() {
    let mut designer = Designer::new();
    let (point, camera) = (vec2(56.0, 104.0), *designer.game.scene().camera());
    let place = |designer: &Designer, point| designer.editor().world_to_screen(point);
    let (pixel, unit) =
        (place(&designer, point), place(&designer, point + 1.0) - place(&designer, point));
    designer.game.send(StageEvent::Wheel { pixel, notches: vec2(0.0, -2.0) });
    designer.settle();
    assert!(place(&designer, point).abs_diff_eq(pixel, 0.01));
    assert!((place(&designer, point + 1.0) - pixel).abs_diff_eq(unit * 1.2 * 1.2, 0.01));

    designer.game.hover(pixel);
    designer.game.send(StageEvent::MouseButton {
        button: MouseButton::Right,
        is_down: true,
        pixel,
    });
    designer.settle();
    designer.game.hover(pixel + vec2(30.0, -20.0));
    assert!(place(&designer, point).abs_diff_eq(pixel + vec2(30.0, -20.0), 0.01));
    assert_eq!(*designer.game.scene().camera(), camera);
}

#[test]
fn a_level_is_framed_again_when_the_window_changes_unless_the_camera_has_been_moved() {
    let mut designer = Designer::new();
    let zoom_after = |designer: &mut Designer, width, height| {
        designer.game.resize(width, height);
        designer.settle();
        (designer.editor().world_to_screen(Vec2::X) - designer.editor().world_to_screen(Vec2::ZERO))
            .x
    };
    assert!(zoom_after(&mut designer, 800, 500) < zoom_after(&mut designer, 1280, 720));
    designer.keys(&[Key::Equal]);
    assert_eq!(zoom_after(&mut designer, 800, 500), zoom_after(&mut designer, 1280, 720));
}

#[test]
fn a_preview_gives_the_game_a_phones_size_and_safe_area_until_the_editor_closes() {
    let mut designer = Designer::new();
    designer.choose("View", "Wide phone");
    let viewport = designer.game.scene().viewport();
    let size = viewport.pixel_size().as_vec2();
    assert!((size.x / size.y - 852.0 / 393.0).abs() < 0.01, "{size}");
    assert!(viewport.safe_area().size().y < viewport.visible().size().y);

    designer.keys(&[Key::F4]);
    let viewport = designer.game.scene().viewport();
    assert_eq!(viewport.pixel_size().to_array(), [1280, 720]);
    assert_eq!(viewport.safe_area(), viewport.visible());
}

#[test]
fn the_tree_renames_reorders_and_reparents() {
    let mut designer = Designer::with_prefab(
        r#"Group(children: [
    Group(name: "shelf", position: (20, 0), rotation: 1.5707964, scale: (2, 2)),
    ImageSprite(name: "a", image: "coin.png"), // The first.
    ImageSprite(name: "b", image: "coin.png", position: (20, 10)),
])"#,
    );
    let children = |designer: &Designer, of: &str| {
        let (scene, shelf) = (designer.game.scene(), designer.entity("shelf"));
        let parent = if of == "shelf" { shelf } else { scene.parent(shelf).unwrap() };
        Vec::from_iter(scene.children(parent).map(|child| scene.name(child).unwrap())).join(" ")
    };
    let [shelf, a, b] = ["shelf", "a", "b"].map(|row| designer.area(Role::Row, row));
    designer.drag_on_screen(b.center(), vec2(a.center().x, a.min.y + 2.0));
    assert_eq!(children(&designer, "room"), "shelf b a");

    designer.drag_on_screen(a.center(), shelf.center());
    assert_eq!([children(&designer, "room"), children(&designer, "shelf")], ["shelf a", "b"]);
    assert!(designer.position("b").abs_diff_eq(vec2(20.0, 10.0), 1e-3));
    assert_eq!(designer.field::<Vec2>("b", "scale"), Vec2::splat(0.5));

    designer.keys(&[Key::F2]);
    designer.enter("\"b\" 星");
    assert_eq!(children(&designer, "shelf"), "\"b\" 星");
    assert!(designer.draft("prefabs/room.ron").contains("\"coin.png\"), // The first.\n"));
}

#[test]
fn of_a_hundred_thousand_entities_only_the_rows_in_sight_are_made_and_any_is_found() {
    let factory = Factory::new(Assets::default());
    let enter = |cx: &mut Context| {
        for number in 0..100_000 {
            let entity = cx.add(Group::new().at(vec2(number as f32, 0.0)));
            cx.set_name(entity, &format!("thing {number}"));
        }
    };
    let app = App::new("Crowd", enter).with_tool(Editor::new(factory.clone()).opened());
    let mut designer =
        Designer::of(app, factory, tempfile::tempdir().unwrap().into(), Saves::in_memory());
    assert!(designer.game.front_scene().count::<dyn Entity>() < 500);
    designer.assert_says("thing 0");
    designer.select("thing 87654");
    assert_eq!(designer.selected(), ["thing 87654"]);
    designer.assert_says("thing 87653");
}

#[test]
fn the_keys_are_listed() {
    let mut designer = Designer::new();
    designer.keys(&[Key::F1]);
    designer.assert_says("Duplicate\nCtrl+D\n");
    designer.game.back();
    designer.settle();
    assert!(!designer.words().contains("Ctrl+D"));
}
