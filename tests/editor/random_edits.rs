//! Whatever is done can be undone, and is what a save holds.

use footlight::prelude::*;
use footlight::{Role, TileMap};

use crate::designer::{Designer, MAP, files_in};

const ROOM: &str = r#"// A comment.
Group(children: [
    Group(name: "shelf", position: (40, 20), rotation: 0.5, children: [(extends: "prefabs/coin.ron", name: "a")]),
    (extends: "prefabs/lizard.ron", name: "b", position: (-30, 0)), /* Another. */
    (extends: "prefabs/hoard.ron", name: "c", position: (0, -30))
])"#;
const EDITS: usize = 25;

/// The level as it is in the scene.
fn level(designer: &Designer) -> String {
    let (scene, mut text) = (designer.game.scene(), String::new());
    for layer in scene.handles::<TileMap>() {
        text.extend(
            (0..240).map(|cell| format!("{:?}", scene[layer].tile([cell % 20, cell / 20].into()))),
        );
    }
    let mut waiting = Vec::from_iter(scene.children(scene.root()));
    while let Some(entity) = waiting.pop() {
        match designer
            .factory
            .describe(scene, entity)
            .and_then(|document| designer.factory.write(&document))
        {
            Ok(prefab)
                if !scene.is_a::<TileMap>(entity) && scene.children(entity).next().is_none() =>
            {
                text += &prefab
            }
            _ => text += &format!("{:?} {:?}\n", scene.name(entity), scene.world_transform(entity)),
        }
        waiting.extend(scene.children(entity));
    }
    text
}

fn edit(designer: &mut Designer, random: &mut Random, number: usize) {
    let view = designer.area(Role::Group, "View").grown(-100.0);
    let [from, to] = [(); 2].map(|()| random.point_in(view));
    let mut pick = |designer: &Designer, role: Role| {
        let nodes = designer.game.front_scene().accessibility_tree().into_iter();
        let nodes = Vec::from_iter(nodes.filter(|node| {
            node.description.role == role && (60.0..650.0).contains(&node.area.center().y)
        }));
        random.pick(&nodes).map_or(from, |node| node.area.center())
    };
    let (row, other_row) = (pick(designer, Role::Row), pick(designer, Role::Row));
    designer.game.tap(row);
    designer.game.advance(0.5);
    let (card, field, toggle) = (
        pick(designer, Role::Slot),
        pick(designer, Role::NumberField),
        pick(designer, Role::Toggle),
    );
    match random.below(11) {
        0 => designer.drag_on_screen(card, to),
        1 => designer.drag_on_screen(row, other_row + vec2(0.0, random.range(-10.0..10.0))),
        2 => designer.keys(&[Key::LeftShift, Key::Right]),
        3 => designer.control(Key::D),
        4 => designer.keys(&[Key::Delete]),
        5 => [Key::C, Key::V].into_iter().for_each(|key| designer.control(key)),
        6 => {
            designer.control(Key::G);
            designer.enter(&format!("made_{number}"));
        }
        7 => {
            designer.game.tap(field);
            designer.control(Key::A);
            designer.enter(random.pick(&["0", "-1", "2.5", "7", "1e9"]).unwrap());
        }
        8 => designer.game.tap(toggle),
        9 => {
            designer.keys(&[Key::I]);
            designer.game.tap(to);
            designer.keys(&[*random.pick(&[Key::B, Key::R, Key::G, Key::E, Key::T]).unwrap()]);
            designer.drag_on_screen(from, to);
        }
        _ => designer.control(Key::Z),
    }
    designer.settle();
    // Whatever is still being asked is put away.
    designer.game.back();
    designer.keys(&[Key::V]);
}

#[test]
fn undoing_all_gives_the_first_document_and_saving_and_loading_gives_the_last() {
    let mut changed = 0;
    for seed in 0..6 {
        let (file, mut random) =
            (if seed % 2 == 0 { MAP } else { "prefabs/room.ron" }, Random::new(seed));
        let mut designer = Designer::with_files([("prefabs/room.ron", ROOM)]);
        designer.open(file);
        let (first, files) = (level(&designer), files_in(&designer.folder()));
        (0..EDITS).for_each(|number| edit(&mut designer, &mut random, number));
        let last = level(&designer);
        changed += usize::from(last != first);

        let mut steps = 0;
        while designer.game.labelled(Role::Button, "Undo").is_enabled {
            designer.control(Key::Z);
            steps += 1;
        }
        assert_eq!(level(&designer), first, "seed {seed}");
        assert!(designer.factory.assets().paths().iter().eq(files.keys()), "seed {seed}");
        assert!(
            files
                .iter()
                .all(|(name, bytes)| *designer.factory.assets().bytes(name).unwrap() == **bytes),
            "seed {seed}"
        );

        (0..steps).for_each(|_| designer.control(Key::Y));
        assert_eq!(level(&designer), last, "seed {seed}");
        designer.control(Key::S);
        let mut designer = designer.restart();
        designer.open(file);
        assert_eq!(level(&designer), last, "seed {seed}");
    }
    assert_eq!(changed, 6);
}
