//! Files as each release wrote or read them. They never change, and must open in every later one.

use std::fs;

use footlight::prelude::*;
use footlight::{Assets, Bindings, Body, BodyKind, Factory, Save, SavedWorld, Saves, Soundable};
use serde::{Deserialize, Serialize};

use crate::support::*;
use crate::{sound_files, village};

pub const PREFABS: &str = "tests/prefabs/format-1";
pub const WORLD: &str = "tests/prefabs/format-1/world.ron";
pub const SAVES: &str = "tests/saves/format-1";

pub fn prefab_assets() -> Assets {
    let read = |path: &str| fs::read(path).unwrap();
    Assets::from_files([
        ("sprites.ron", read(&format!("{PREFABS}/sprites.ron"))),
        ("sheet.xml", read("tests/samples/starling.xml")),
        ("font.fnt", read("tests/samples/text.fnt")),
        ("page.png", png(&numbered_image(16, 16))),
        ("beep.wav", sound_files::wav(1, 8_000, [0.5; 80])),
    ])
}

fn spawned(name: &str) -> Scene {
    let file = fs::read(format!("{PREFABS}/{name}")).unwrap();
    let prefab = Factory::new(prefab_assets()).read(name, file).unwrap();
    let mut scene = Scene::new();
    scene.with_context(|cx| cx.spawn(&prefab, cx.root(), Vec2::ZERO));
    scene
}

fn part<'a, T: Component>(scene: &'a Scene, name: &str) -> &'a T {
    scene.component(scene.named(name).unwrap()).unwrap()
}

#[test]
fn sprites_of_format_1_open_whole() {
    let mut scene = spawned("sprites.ron");
    let (all, group) = (scene.named("all").unwrap(), scene.find::<Group>("all").unwrap());
    assert_eq!(
        (group.position(), group.rotation(), group.scale()),
        (vec2(10.0, 20.0), 0.5, vec2(2.0, 3.0))
    );
    let look = group.appearance();
    assert_eq!(
        (look.alpha, look.tint.to_bytes(), look.visible, look.blend_mode),
        (0.5, [255, 0, 0, 128], false, BlendMode::Add)
    );
    assert!(group.sorts_children_by_y() && scene.z(all) == Some(4));
    let collider = part::<Collider>(&scene, "all");
    assert_eq!(*collider.shape(), Shape::circle(vec2(0.0, -5.0), 5.0));
    assert_eq!((collider.layers(), collider.mask(), collider.is_one_way()), (2, 6, true));

    let grid = scene.find::<ImageSprite>("grid").unwrap();
    assert_eq!(
        (grid.frame(), grid.size(), grid.anchor()),
        (6, vec2(4.0, 8.0), Anchor::BOTTOM_LEFT)
    );
    assert!(grid.flip_x() && grid.flip_y() && grid.filter() == Filter::Nearest);
    let label = scene.find::<TextSprite>("label").unwrap();
    assert_eq!(
        (label.font_size(), label.color(), label.align(), label.anchor()),
        (16.0, GREEN, Align::Right, Anchor::TOP_RIGHT)
    );
    assert_eq!((label.font().name(), label.layout().lines().count()), ("font.fnt", 2));

    let log = Log::default();
    let heard = log.clone();
    scene.listen_to(all, 0, move |signal: &mut Signal, _| {
        heard.note(signal.name());
        Propagation::Continue
    });
    run_for(&mut scene, 0.7);
    assert_eq!(log.take(), "once, again, again");
    let frames =
        ["grid", "still", "running"].map(|name| scene.find::<ImageSprite>(name).unwrap().frame());
    assert_eq!(frames, [7, 1, 1]);
    assert_eq!(scene.with_context(|cx| cx.audio().voice_count()), 1);
    scene.send(all, Damage::new(15.0).with_kind("fire"));
    assert_eq!(log.take(), "damage, death, mourn");
}

#[test]
fn an_heir_of_format_1_opens_whole() {
    let scene = spawned("heir.ron");
    assert_eq!(part::<Health>(&scene, "all").max(), 60.0);
    let label = scene.find::<TextSprite>("label").unwrap();
    assert_eq!((label.text(), label.color()), ("B", GREEN));
    assert!(scene.named("still").is_none() && scene.all_with::<Soundable>().next().is_none());
}

#[test]
fn movers_bodies_and_emitters_of_format_1_open_whole() {
    let mut scene = spawned("movers.ron");
    run_for(&mut scene, 2.0);
    let place = |name| scene.world_position(scene.named(name).unwrap()).unwrap();
    assert_near(place("thrown"), vec2(20.0, 0.0));
    assert_near(place("guard"), vec2(20.0, 0.0));
    assert_eq!(place("falling").round(), vec2(0.0, 6.0));
    assert!(place("roaming").length() > 5.0);

    let scene = spawned("bodies.ron");
    let [pill, bowl, alarm] = ["pill", "bowl", "alarm"].map(|name| part::<Body>(&scene, name));
    assert_eq!((pill.mass(), pill.velocity()), (2.0, vec2(5.0, 60.0)));
    assert_eq!(
        [pill, bowl, alarm].map(Body::kind),
        [BodyKind::Dynamic, BodyKind::Fixed, BodyKind::Kinematic]
    );

    let mut scene = spawned("particles.ron");
    let counts =
        |scene: &Scene| ["spray", "puff"].map(|name| scene.find(name).map(ParticleEmitter::count));
    run_for(&mut scene, 0.25);
    assert_eq!(counts(&scene), [Some(5), Some(8)]);
    run_for(&mut scene, 0.75);
    assert_eq!(counts(&scene), [Some(20), None]);
}

#[derive(Serialize, Deserialize)]
pub struct Options {
    pub bindings: Bindings,
}

impl Save for Options {}

pub fn controls() -> Controls {
    Controls::new().with_action("keys", []).with_action("others", [])
}

/// From a copy, since loading can write beside a save.
fn load<T: Save>(slot: &str) -> T {
    let (folder, file) = (tempfile::tempdir().unwrap(), format!("{slot}.save"));
    fs::copy(format!("{SAVES}/{file}"), folder.path().join(file)).unwrap();
    Saves::in_folder(folder.path()).load(slot).unwrap().unwrap()
}

/// The file names every key, button and stick, so none of their stored names can change unnoticed.
#[test]
fn bindings_of_format_1_open_whole() {
    let mut controls = controls();
    controls.set_bindings(&load::<Options>("bindings").bindings);
    let [keys, others] = ["keys", "others"].map(|action| controls.inputs(action));
    assert_eq!((keys.len(), keys[0], others.len()), (100, Key::A.into(), 16 + 3 * 4));
    assert_eq!((others[0], &others[24..]), (PadButton::South.into(), &Input::TILT[..]));
}

#[test]
fn a_world_of_format_1_opens_whole_with_its_save() {
    let assets = village::assets_with_world(&fs::read(WORLD).unwrap());
    let mut game = village::visiting(&assets, "inn/t");
    let saved: SavedWorld = load("world");
    game.with_context(|cx| cx.restore_world(&saved, cx.named("hero").unwrap()).unwrap());

    let scene = game.scene();
    assert_eq!(scene.find::<Sprite>("hero").unwrap().position(), village::middle(9, 4));
    let walls = scene.find::<footlight::TileMap>("Walls").unwrap();
    assert!(walls.tile(footlight::glam::ivec2(0, 4)).is_none() && scene.named("c").is_none());
    assert_eq!(game.with_context(|cx| cx.recall(cx.named("b").unwrap(), "open")), Some(true));
    assert_eq!(village::ask(&mut game, |world| world.time().to_string()), "18:02");
    // She set out at 18:00, and walks a cell in each minute.
    assert_near(village::whereabouts(&mut game, "Ada").1.round(), village::middle(2, 0));
    game.advance(30.0);
    assert_eq!(village::whereabouts(&mut game, "Ada"), ("inn".into(), village::middle(5, 0)));
    assert_eq!(village::whereabouts(&mut game, "Bram"), ("farm".into(), village::middle(0, 2)));
}
