//! Moving, turning, scaling, and the points of colliders and paths.

use std::f32::consts::FRAC_PI_2;

use footlight::prelude::*;

use crate::designer::{Designer, MAP};

const ROOM: &str = "prefabs/room.ron";
/// Its parent is turned by 30°, stretched and mirrored.
const ASKEW: &str = r#"Group(children: [
    Group(name: "shelf", position: (10, 5), rotation: 0.5235988, scale: (-2, 3), children: [
        ImageSprite(name: "coin", image: "coin.png", position: (4, 2)),
    ]),
])"#;

fn in_world(designer: &Designer, name: &str, point: Vec2) -> Vec2 {
    designer.game.scene().world_transform(designer.entity(name)).unwrap().transform_point2(point)
}

#[test]
fn a_drag_is_one_step_that_changes_only_its_numbers() {
    let mut designer = Designer::new();
    designer.drag(vec2(104.0, 56.0), vec2(75.0, 131.0));
    assert_eq!(designer.position("first coin"), vec2(75.0, 131.0));
    assert_eq!(
        designer.draft(MAP),
        designer.on_disk(MAP).replace(r#"x="104" y="56""#, r#"x="75" y="131""#)
    );

    designer.control(Key::Z);
    assert_eq!(
        (designer.position("first coin"), designer.draft(MAP)),
        (vec2(104.0, 56.0), designer.on_disk(MAP))
    );
    designer.control(Key::Y);
    assert_eq!(designer.position("first coin"), vec2(75.0, 131.0));
}

#[test]
fn moves_snap_keep_to_an_axis_and_go_by_the_arrows() {
    let mut designer = Designer::new();
    designer
        .holding(Key::LeftControl, |designer| designer.drag(vec2(104.0, 56.0), vec2(75.0, 131.0)));
    assert_eq!(designer.position("first coin"), vec2(80.0, 128.0));
    designer
        .holding(Key::LeftShift, |designer| designer.drag(vec2(80.0, 128.0), vec2(121.0, 137.0)));
    assert_eq!(designer.position("first coin"), vec2(121.0, 128.0));
    designer.keys(&[Key::Left]);
    designer.keys(&[Key::LeftShift, Key::Up]);
    assert_eq!(designer.position("first coin"), vec2(120.0, 112.0));
}

#[test]
fn escape_ends_a_drag_with_nothing_changed() {
    let mut designer = Designer::new();
    let [from, to] =
        [vec2(104.0, 56.0), vec2(60.0, 60.0)].map(|point| designer.editor().world_to_screen(point));
    designer.game.touch(0, TouchPhase::Down, from);
    designer.game.touch(0, TouchPhase::Move, to);
    assert_eq!(designer.position("first coin"), vec2(60.0, 60.0));
    designer.game.back();
    designer.game.touch(0, TouchPhase::Up, to);
    assert_eq!(
        (designer.position("first coin"), designer.draft(MAP)),
        (vec2(104.0, 56.0), designer.on_disk(MAP))
    );
}

#[test]
fn handles_follow_the_mouse_under_a_parent_that_is_turned_stretched_and_mirrored() {
    let mut designer = Designer::with_prefab(ASKEW);
    designer.select("coin");
    let start = designer.position("coin");
    designer.drag(start, start + vec2(7.0, -9.0));
    designer.keys(&[Key::Right]);
    assert!(designer.position("coin").abs_diff_eq(start + vec2(8.0, -9.0), 0.01));

    let [corner, wanted] =
        [vec2(8.0, 8.0), vec2(12.0, 4.0)].map(|point| in_world(&designer, "coin", point));
    designer.drag(corner, wanted);
    assert_eq!(designer.field::<Vec2>("coin", "scale"), vec2(1.5, 0.5));
    designer.control(Key::Z);

    // The knob stands 20 pixels beyond the middle of the top edge.
    let on_screen = |point| designer.editor().world_to_screen(in_world(&designer, "coin", point));
    let (top, middle, right) =
        (on_screen(vec2(0.0, -8.0)), on_screen(Vec2::ZERO), on_screen(vec2(8.0, 0.0)));
    designer.drag_on_screen(top + 20.0 * (top - middle).normalize(), right);
    assert!((designer.field::<f32>("coin", "rotation") - FRAC_PI_2).abs() < 1e-5);
}

#[test]
fn the_points_of_a_maps_path_are_dragged_added_and_removed() {
    let mut designer = Designer::new();
    designer.select("patrol");
    designer.keys(&[Key::P]);
    let line = |designer: &Designer| designer.changed_lines(MAP)[1].concat();
    designer.drag(vec2(248.0, 152.0), vec2(250.0, 160.0));
    assert_eq!(line(&designer), r#"<polyline points="0,0 34,24 64,0"/>"#);
    designer.drag(vec2(233.0, 148.0), vec2(220.0, 156.0));
    assert_eq!(line(&designer), r#"<polyline points="0,0 4,20 34,24 64,0"/>"#);
    designer.holding(Key::LeftAlt, |designer| designer.click(vec2(280.0, 136.0)));
    assert_eq!(line(&designer), r#"<polyline points="0,0 4,20 34,24"/>"#);
}

#[test]
fn the_points_of_a_collider_are_dragged_in_its_own_space() {
    let text =
        ASKEW.replace("(4, 2))", "(4, 2), components: [Collider(shape: Circle(radius: 5))])");
    let mut designer = Designer::with_prefab(&text);
    designer.select("coin");
    designer.keys(&[Key::P]);
    let [rim, wider] =
        [vec2(5.0, 0.0), vec2(9.0, 0.0)].map(|point| in_world(&designer, "coin", point));
    designer.drag(rim, wider);
    let radius = designer.field::<Shape>("coin", "Collider.shape").radius();
    // The mouse is rounded to a unit of the world, which is at most half of one here.
    assert!((radius - 9.0).abs() <= 0.4, "{radius}");
    assert!(
        designer.draft(ROOM).contains(&format!("shape: Circle(radius: {radius})")),
        "{}",
        designer.draft(ROOM)
    );
}
