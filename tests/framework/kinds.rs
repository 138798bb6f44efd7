//! Kinds: the built-in ones, the derive, and what a tool can learn of them.

use std::collections::BTreeSet;

use footlight::prelude::*;
use footlight::{Assets, Factory, Inspect, Value};
use serde::{Deserialize, Serialize};

use crate::sound_files;
use crate::support::*;

/// Each built-in entity that a prefab can name, with no more than it needs.
pub const ENTITIES: &[&str] = &[
    r#"ActionButton(image: "page.png", action: "jump")"#,
    r#"Button(text: "Go")"#,
    r#"GestureDetector(image: "page.png")"#,
    "Group()",
    r#"ImageSprite(image: "page.png")"#,
    "Layout()",
    "MovingGroup()",
    "MovingShape(outline: Circle(radius: 5))",
    r#"MovingSprite(image: "page.png")"#,
    r#"MovingText(text: "a")"#,
    r#"NineSlice(image: "page.png", middle: (4, 4, 8, 8), size: (40, 20))"#,
    "Pager()",
    r#"ParticleEmitter(image: "page.png")"#,
    "PhysicsOverlay()",
    "ProgressBar()",
    r#"RepeatingSprite(image: "page.png", size: (40, 20))"#,
    "ScrollList()",
    r#"ShapeActionButton(outline: Circle(radius: 5), action: "jump")"#,
    "ShapeSprite(outline: Circle(radius: 5))",
    "Slider()",
    "Sprite()",
    "TextField()",
    r#"TextSprite(text: "a")"#,
    r#"TextTouchButton(text: "a")"#,
    r#"Toggle(text: "a")"#,
    r#"TouchButton(image: "page.png")"#,
    r#"VirtualStick(direction: "walk")"#,
    "Widget()",
    "ColorPicker()",
    r#"DragSlot(text: "a")"#,
    "Dropdown()",
    r#"Label(text: "a")"#,
    "ListView()",
    "NumberField()",
    "SplitPane()",
    r#"Tabs(titles: ["a"])"#,
    "TreeView()",
    "AmbientLight()",
    "CameraView()",
    "Light()",
    "NavArea()",
    "PanCamera()",
];

/// Likewise for what goes under `components`, here of a `MovingText`.
pub const PARTS: &[&str] = &[
    "Anchored",
    r#"Animator(timeline: "a.timeline.ron")"#,
    "Arrive(target: Point(9, 9), speed: 20)",
    "Body(shape: Circle(radius: 4))",
    "Collider(shape: Circle(radius: 4))",
    r#"Delay(signal: "ring", seconds: 2)"#,
    "Ears",
    "Flee(target: Point(9, 9), speed: 20, radius: 50)",
    "FollowPath(points: [(0, 0), (30, 0)], speed: 20)",
    "Gravity(strength: 9)",
    "Health(max: 5)",
    "Joint(kind: Fixed)",
    "Motion(velocity: (1, 2))",
    "Navigate(target: Point(9, 9), speed: 20)",
    "Parallax(factor: (0.5, 1))",
    r#"Reaction(on: "a", signal: "b")"#,
    r#"Repeater(signal: "tick", seconds: 0.25)"#,
    "Seek(target: Point(9, 9), speed: 20)",
    "Separate(radius: 9, speed: 20)",
    "Slide",
    "Soundable",
    "Spring(goal: MoveTo(9, 9))",
    r#"Tooltip(text: "a")"#,
    "Tween(steps: [FadeTo(to: 0.5, seconds: 2)])",
    "Typewriter(per_second: 3)",
    "Wander(speed: 20)",
];

pub fn assets_with(texts: &[(&str, &str)]) -> Assets {
    let texts = texts.iter().map(|(path, text)| (*path, text.as_bytes().to_vec()));
    Assets::from_files(texts.chain([
        ("page.png", png(&numbered_image(16, 16))),
        ("red.png", png(&plain_image(8, 8, RED))),
        ("a.timeline.ron", b"(clips: {})".into()),
        ("beep.wav", sound_files::wav(1, 8_000, [0.5; 80])),
    ]))
}

pub fn factory_with(texts: &[(&str, &str)]) -> Factory {
    Factory::new(assets_with(texts)).with_kind::<Tower>("Tower").with_kind::<IceTower>("IceTower")
}

/// What the samples name.
pub fn controls() -> Controls {
    Controls::new().with_action("jump", []).with_direction("walk", [Input::ARROWS])
}

#[track_caller]
pub fn spawn_text(factory: &Factory, text: &str, scene: &mut Scene) -> EntityId {
    let prefab = factory.read("test.ron", text).unwrap();
    scene.with_context(|cx| cx.spawn(&prefab, cx.root(), Vec2::ZERO))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    #[default]
    Nearest,
    Weakest,
}

#[derive(Inspect)]
pub struct Tower {
    #[inspect(base)]
    pub sprite: ImageSprite,
    /// What the shop asks
    /// for it.
    #[inspect(range = 1..=999)]
    pub price: u32,
    #[inspect(default)]
    pub aim: Aim,
    #[inspect(default = 40.0, rename = "range")]
    pub reach: f32,
    pub target: Option<EntityId>,
    #[inspect(state)]
    pub kills: u32,
    #[inspect(skip)]
    pub attachments: u32,
}

#[entity(extends(sprite: ImageSprite))]
impl Entity for Tower {
    fn on_attach(&mut self, _: &mut Context) {
        self.attachments += 1;
    }
}

#[derive(Inspect)]
#[inspect(check = Self::check)]
pub struct IceTower {
    #[inspect(base)]
    pub tower: Tower,
    pub chill: f32,
}

impl IceTower {
    fn check(&mut self) -> Result<(), String> {
        (self.chill <= self.reach).then_some(()).ok_or("its chill outreaches it".into())
    }
}

#[entity(extends(tower: Tower))]
impl Entity for IceTower {}

fn kind_in(text: &str) -> &str {
    text.split('(').next().unwrap()
}

#[test]
fn every_built_in_kind_is_among_the_samples() {
    let tested_elsewhere = [
        "AreaRoot",
        "DialogueBox",
        "ImageAnimation",
        "ImageLayer",
        "MapObject",
        "MapRoot",
        "Npc",
        "TileMap",
        "TileSprite",
    ];
    let samples = ENTITIES.iter().chain(PARTS).map(|text| kind_in(text)).chain(tested_elsewhere);
    let factory = Factory::new(assets_with(&[]));
    assert_eq!(BTreeSet::from_iter(factory.kinds().map(|kind| kind.name())), samples.collect());
}

/// A default that is not the constructor's would be written out.
#[test]
fn each_default_is_what_the_constructor_gives() {
    let factory = factory_with(&[]);
    let parts = PARTS.iter().map(|part| format!("MovingText(text: \"a\", components: [{part}])"));
    let mut wrong = Vec::new();
    for text in ENTITIES.iter().map(|text| text.to_string()).chain(parts) {
        let written =
            factory.read("a.ron", &text).and_then(|prefab| factory.write(&prefab.document()));
        let bare = |text: &str| text.replace([' ', '\n', ','], "").replace("()", "");
        if written.as_deref().map(bare) != Ok(bare(&text)) {
            wrong.push(format!("{text} gave {written:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_built_in_field_has_a_doc_comment() {
    for kind in Factory::new(assets_with(&[])).kinds() {
        assert!(kind.fields().all(|field| !field.doc().is_empty()), "{kind:?}");
    }
}

#[test]
fn a_kind_tells_its_fields() {
    let factory = factory_with(&[]);
    let kind = factory.kind("IceTower").unwrap();
    let field = |name| kind.fields().find(|field| field.name() == name).unwrap();
    let names = Vec::from_iter(kind.fields().map(|field| field.name()));
    assert!(names.starts_with(&["name", "position"]) && names.contains(&"anchor"), "{names:?}");
    assert!(names.ends_with(&["price", "aim", "range", "target", "kills", "chill"]), "{names:?}");

    let price = field("price");
    assert_eq!((price.doc(), price.range()), ("What the shop asks for it.", Some(1.0..=999.0)));
    assert_eq!((price.type_name(), price.default_value()), ("u32".into(), None));
    assert_eq!(field("aim").variants(), ["Nearest", "Weakest"]);
    assert_eq!(field("range").default_value(), Some(&Value::F32(40.0)));
    assert_eq!(field("target").type_name(), "Option<EntityId>");
    assert!(field("kills").is_state() && !price.is_state());
}

#[test]
fn a_subclass_takes_its_bases_fields() {
    let (factory, mut scene) = (factory_with(&[]), Scene::new());
    let text = r#"Group(children: [
        IceTower(name: "ice", image: "red.png", anchor: (0, 1), price: 70, aim: Weakest, chill: 2, target: "foe"),
        Sprite(name: "foe"),
    ])"#;
    spawn_text(&factory, text, &mut scene);
    let ice = scene.find::<IceTower>("ice").unwrap();
    assert_eq!((ice.size(), ice.anchor()), (Vec2::splat(8.0), Anchor::BOTTOM_LEFT));
    assert_eq!((ice.price, ice.aim, ice.reach, ice.chill), (70, Aim::Weakest, 40.0, 2.0));
    assert_eq!((ice.target, ice.attachments), (scene.named("foe"), 1));
}

#[test]
fn a_wrong_field_of_a_derived_kind_names_its_line() {
    let factory = factory_with(&[]);
    for (fields, expected) in [
        ("price: 5,\nchil: 1", "t.ron:2: `IceTower` has no field `chil`; did you mean `chill`?"),
        ("chill: 1,\nprice: 0", "t.ron:2: it must be from 1 to 999, not 0"),
        (
            "chill: 1, price: 5,\naim: Wekest",
            "t.ron:2: there is no choice `Wekest`; did you mean `Weakest`?",
        ),
        ("chill: 1, price: 5,\nkills: 3", "t.ron:2: "),
        ("chill: 1", "t.ron:1: "),
        ("chill: 41, price: 5", "t.ron:1: "),
    ] {
        assert_fails(
            factory.read("t.ron", format!("IceTower(image: \"red.png\", {fields})")),
            expected,
        );
    }
}

#[test]
fn a_price_is_read_without_spawning() {
    let tower = r#"Tower(image: "red.png", price: 50, components: [Health(max: 9)])"#;
    let factory =
        factory_with(&[("tower.ron", tower), ("dear.ron", r#"(extends: "tower.ron", price: 80)"#)]);
    let dear = factory.load("dear.ron").unwrap().document();
    assert_eq!(
        (dear.get("price"), dear.get("range"), dear.get("Health.max")),
        (Ok(80), Ok(40.0), Ok(9.0))
    );
    assert_eq!(dear.get::<Image>("image").unwrap().size(), Vec2::splat(8.0));
    assert_fails(
        dear.get::<u32>("prize"),
        "`Tower`: there is no field `prize`; did you mean `price`?",
    );
}

#[test]
fn a_menu_is_a_prefab_whose_widgets_send_signals() {
    let (factory, mut game, log) = (factory_with(&[]), roomy_game(), Log::default());
    let text = r#"Layout(position: (200, 200), gap: 8, children: [
        Button(text: "Play", signal: "play"),
        Toggle(text: "Music", on: true, signal: "music"),
    ])"#;
    let heard = log.clone();
    game.with_context(|cx| {
        let menu = spawn_text(&factory, text, cx);
        cx.listen_to(menu, 0, move |signal: &mut Signal, _| {
            heard.note(format!(
                "{} {:?}",
                signal.name(),
                signal.payload::<Option<bool>>().unwrap()
            ));
        });
    });
    game.advance(0.1);
    game.tap_text("Play");
    game.tap_text("Music");
    assert_eq!(log.take(), "play None, music Some(false)");
}

#[test]
fn a_prefabs_signal_carries_its_payload() {
    #[derive(Debug, Deserialize)]
    struct Loot {
        gold: u32,
        aim: Aim,
    }
    let (factory, mut scene, log) = (factory_with(&[]), Scene::new(), Log::default());
    let text = r#"Sprite(components: [Delay(signal: "drop", payload: (gold: 25, aim: Weakest), seconds: 1)])"#;
    let (chest, heard) = (spawn_text(&factory, text, &mut scene), log.clone());
    scene.listen_to(chest, 0, move |signal: &mut Signal, _| {
        let Loot { gold, aim } = signal.payload().unwrap();
        heard.note(format!("{gold} {aim:?}"));
        assert_fails(signal.payload::<bool>(), "the payload of `drop`: ");
    });
    run_for(&mut scene, 1.1);
    assert_eq!(log.take(), "25 Weakest");
}

#[test]
fn a_field_that_every_entity_has_is_refused_with_the_remedy() {
    #[derive(Inspect)]
    struct Clash {
        position: u8,
    }
    #[entity]
    impl Entity for Clash {}
    assert_panics("#[inspect(rename", || factory_with(&[]).with_kind::<Clash>("Clash"));
}

#[test]
fn the_forms_in_the_manual_load() {
    let text = r##"MovingShape(outline: Rect(0, 0, 4, 4), stroke: (width: 2, color: "#ffffff"),
        components: [
            Seek(target: Entity("post"), speed: 1), Body(shape: Circle(radius: 1)),
            Joint(kind: Distance((0, 0), (1, 1)), other: "post"),
            Tween(steps: [MoveBy(by: (0, -9), seconds: 1, easing: QuadOut), Forever([Yoyo([FadeTo(to: 0.5, seconds: 1)])])]),
        ],
        children: [
            ShapeSprite(name: "post", outline: Polygon([(0, 0), (1, 0), (0, 1)]), components: [Joint(kind: Revolute(1, 2))]),
            Slider(range: (1, 5), value: 2),
        ],
    )"##;
    let document = factory_with(&[]).read("forms.ron", text).unwrap().document();
    assert_eq!((document.components().len(), document.get("[1]/value")), (5, Ok(2.0)));
}
