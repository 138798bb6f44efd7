//! Fields, components and overrides.

use footlight::Role;
use footlight::prelude::*;

use crate::designer::{Designer, MAP};

const LIZARD: &str = "prefabs/lizard.ron";

#[test]
fn a_field_of_the_games_own_kind_has_its_doc_comment_and_is_saved_as_an_override() {
    let mut designer = Designer::new();
    designer.select("hero");
    let label = designer.area(Role::Label, "speed");
    designer.game.hover(label.center());
    designer.game.advance(1.5);
    designer.assert_says("How fast it walks, in units a second.");

    designer.set("speed", "90");
    assert_eq!(designer.field::<f32>("hero", "speed"), 90.0);
    assert_eq!(designer.changed_lines(MAP)[0], [""; 0]);
    assert!(designer.changed_lines(MAP)[1][1].starts_with(r#"<property name="speed" type="#));
    assert_eq!(designer.game.labelled(Role::Label, "speed").description.value, "overridden");

    designer.press("Revert: speed");
    assert_eq!(
        (designer.field::<f32>("hero", "speed"), designer.draft(MAP)),
        (70.0, designer.on_disk(MAP))
    );
}

#[test]
fn a_value_that_cannot_be_right_is_refused_in_its_field() {
    let mut designer = Designer::new();
    designer.select("hero");
    for (field, text, cause) in [
        ("speed", "900", "400"),
        ("grid/0", "0", "rid"),
        ("tint", "reddish", "olour"),
        ("anchor", "(1, ", "It ends too soon"),
        ("Collider.shape/0/0", "-3", "above 0"),
        ("position/0", "1e300", "umber"),
    ] {
        let before = designer.words();
        designer.set(field, text);
        let after = designer.words();
        let said =
            String::from_iter(after.lines().filter(|line| !before.lines().any(|old| old == *line)));
        assert!(said.contains(cause), "{field}: {said}");
        assert_eq!(designer.draft(MAP), designer.on_disk(MAP), "{field}");
    }
    designer.keys(&[Key::F6]);
    assert_eq!(designer.position("hero"), vec2(56.0, 104.0));
}

#[test]
fn an_edit_goes_to_all_that_are_selected_and_leaves_their_other_numbers() {
    let mut designer = Designer::new();
    designer.drag(vec2(80.0, 30.0), vec2(160.0, 80.0));
    designer.set("position/1", "70");
    designer.tap(Role::Toggle, "flip_x");
    designer.choose("blend_mode", "Add");
    for (name, x) in [("first coin", 104.0), ("second coin", 136.0)] {
        assert_eq!(designer.position(name), vec2(x, 70.0));
        assert!(designer.field::<bool>(name, "flip_x"));
        assert_eq!(designer.field::<BlendMode>(name, "blend_mode"), BlendMode::Add);
    }
    assert!(
        designer.draft(MAP).contains(r#"<property name="blend_mode" value="Add"/>"#),
        "{}",
        designer.draft(MAP)
    );
    (0..3).for_each(|_| designer.control(Key::Z));
    assert_eq!(designer.draft(MAP), designer.on_disk(MAP));
}

#[test]
fn a_number_that_is_dragged_applies_as_it_goes_and_is_one_step() {
    let mut designer = Designer::new();
    designer.select("lizard");
    let field = designer.area(Role::NumberField, "Wander.speed").center();
    designer.game.touch(0, TouchPhase::Down, field);
    let speeds = [20.0, 40.0, 60.0].map(|x| {
        designer.game.touch(0, TouchPhase::Move, field + vec2(x, 0.0));
        designer.settle();
        designer.field::<f32>("lizard", "Wander.speed")
    });
    assert!(
        speeds.is_sorted_by(|a, b| a < b) && designer.draft(MAP) == designer.on_disk(MAP),
        "{speeds:?}"
    );
    designer.game.touch(0, TouchPhase::Up, field + vec2(60.0, 0.0));
    designer.settle();
    assert_eq!(
        designer.draft(MAP),
        designer.on_disk(MAP).replace("value=\"24\"", &format!("value=\"{}\"", speeds[2]))
    );
    designer.control(Key::Z);
    assert_eq!(designer.field::<f32>("lizard", "Wander.speed"), 24.0);
}

#[test]
fn an_override_that_is_applied_to_the_prefab_reaches_its_other_copies() {
    let mut designer = Designer::new();
    designer.place("lizard", vec2(260.0, 120.0));
    designer.set("name", "other");
    assert_eq!(designer.field::<f32>("other", "Wander.speed"), 16.0);
    designer.select("lizard");
    designer.press("Apply to the prefab: Wander.speed");
    assert_eq!(
        ["lizard", "other"].map(|name| designer.field::<f32>(name, "Wander.speed")),
        [24.0; 2]
    );
    assert_eq!(
        designer.changed_lines(LIZARD),
        [["Wander(speed: 16), // A stroll."], ["Wander(speed: 24), // A stroll."]]
    );
    assert!(!designer.draft(MAP).contains("Wander.speed"));

    designer.control(Key::Z);
    assert_eq!(
        ["lizard", "other"].map(|name| designer.field::<f32>(name, "Wander.speed")),
        [24.0, 16.0]
    );
}

#[test]
fn components_are_added_and_removed_in_a_map_and_in_a_prefab() {
    let mut designer = Designer::new();
    let has_health = |designer: &Designer, name| {
        designer.game.scene().has_component::<Health>(designer.entity(name))
    };
    for (name, file) in [("hero", MAP), ("chest", "prefabs/hoard.ron")] {
        designer.select(name);
        designer.press("Add a component");
        designer.enter("Health");
        assert!(
            has_health(&designer, name) && designer.draft(file).contains("Health"),
            "{}",
            designer.words()
        );
        designer.press("Remove Health");
        assert!(!has_health(&designer, name) && !designer.draft(file).contains("Health"));
    }
}

#[test]
fn every_component_can_be_added_or_says_why_not() {
    let mut designer = Designer::with_prefab(r#"MovingSprite(name: "it", image: "coin.png")"#);
    designer.select("it");
    let kinds =
        designer.factory.kinds().filter(|kind| !kind.is_entity() && kind.name() != "MapObject");
    let (kinds, mut added) = (Vec::from_iter(kinds.map(|kind| kind.name().to_owned())), 0);
    for kind in &kinds {
        designer.press("Add a component");
        designer.enter(kind);
        if designer.words().contains("Cancel") {
            designer.press("Cancel");
        } else {
            assert!(designer.draft("prefabs/room.ron").contains(kind));
            designer.control(Key::Z);
            added += 1;
        }
    }
    assert!(added * 4 > kinds.len() * 3, "{added} of {kinds:?}");
}
