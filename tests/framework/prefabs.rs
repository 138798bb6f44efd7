use footlight::prelude::*;
use footlight::{Assets, ErrorKind, Factory, Prefab};

use crate::support::*;

const STRIP: &[u8] = include_bytes!("../../assets/star.png");
const BAT: &str = r##"// A bat.
MovingSprite(
    name: "bat", /* its stable id */
    image: "art/strip.png",
    grid: (4, 1),
    position: (1, 2.5),
    tint: "#ff0000",
    z: 3,
    animation: (frames: [1, 3], frame_delay: 0.5, trend: Once),
    components: [
        Health(max: 10, multipliers: {"fire": 2}),
        Collider(shape: Circle(radius: 4), layers: 0b10),
        Motion(velocity: (60, 0), bounds: Remove(-100, -100, 200, 200)),
        Reaction(on: "damage", signal: "squeak"),
    ],
    children: [
        TextSprite(name: "label", text: "Fledermaus é", font_size: 9),
        Group(name: "wings"),
    ],
)
"##;

/// A game's own kind, with parameters.
#[derive(Clone, serde::Deserialize)]
struct Chest {
    coins: u32,
    lock: Option<Lock>,
}

#[derive(Clone, serde::Deserialize)]
struct Lock {
    #[serde(default)]
    pins: u8,
}

#[entity]
impl Entity for Chest {}

fn factory(files: &[(&str, &str)]) -> Factory {
    let files =
        files.iter().chain(&[("bat.ron", BAT)]).map(|(name, text)| (*name, text.as_bytes()));
    Factory::new(Assets::from_files(files.chain([("art/strip.png", STRIP)])))
        .with_entity("Chest", |chest: Chest| chest)
}

fn spawn(prefab: &Prefab) -> (Scene, EntityId) {
    let mut scene = Scene::new();
    let id = scene.with_context(|cx| cx.spawn(prefab, cx.root(), vec2(10.0, 0.0)));
    (scene, id)
}

#[test]
fn a_file_gives_an_entity_its_children_components_and_animation() {
    let (mut scene, bat) = spawn(&factory(&[]).load("bat.ron").unwrap());
    let sprite = scene.find::<ImageSprite>("bat").unwrap();
    assert_eq!(
        (sprite.position(), sprite.tint(), sprite.frame(), scene.z(bat)),
        (vec2(11.0, 2.5), RED, 1, Some(3))
    );
    assert_eq!(scene.find::<TextSprite>("label").unwrap().text(), "Fledermaus é");
    assert_eq!(scene.component::<Collider>(bat).unwrap().layers(), 2);

    scene.listen_to(bat, 0, |signal: &mut Signal, cx| {
        cx.set_name(cx.me(), signal.name());
        Propagation::Continue
    });
    scene.send(bat, Damage::new(3.0).with_kind("fire"));
    scene.advance(1.0);
    assert_eq!(scene.component::<Health>(bat).unwrap().current(), 4.0);
    let sprite = scene.find::<ImageSprite>("squeak").unwrap();
    assert_eq!((sprite.position().x.round(), sprite.frame()), (71.0, 3));
    scene.advance(1.0);
    assert!(!scene.contains(bat));
}

#[test]
fn a_prefab_extends_another_field_by_field() {
    let big = r#"(extends: "bat.ron", scale: (2, 2), without: ["Collider", "wings"],
        components: [Health(max: 50), Reaction(on: "death", signal: "drop"), Gravity(strength: 9)],
        children: [(name: "label", text: "Big"), Chest(name: "loot", coins: 7, lock: (pins: 3))])"#;
    let nest =
        r#"Group(children: [(extends: ".\\kinds\\big.ron", name: "mother", position: (5, 5))])"#;
    let (mut scene, _) = spawn(&factory(&[("kinds/big.ron", big)]).read("nest.ron", nest).unwrap());
    let mother = scene.named("mother").unwrap();
    assert_eq!(scene.world_transform(mother).unwrap().transform_point2(Vec2::ONE), vec2(17.0, 7.0));
    let label = scene.find::<TextSprite>("label").unwrap();
    assert_eq!((label.text(), label.font_size()), ("Big", 9.0));
    let chest = scene.find::<Chest>("loot").unwrap();
    assert_eq!((chest.coins, chest.lock.as_ref().unwrap().pins), (7, 3));
    assert!(scene.named("wings").is_none() && !scene.has_component::<Collider>(mother));
    assert_eq!(format!("{scene:?}").matches("+Reaction").count(), 2);
    scene.send(mother, Damage::new(5.0).with_kind("fire"));
    assert_eq!(scene.component::<Health>(mother).unwrap().current(), 40.0);
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let describe = |bytes: Vec<u8>| {
        let (scene, _) = spawn(&factory(&[]).read("bat.ron", bytes).unwrap());
        format!("{scene:?} {}", scene.find::<TextSprite>("label").unwrap().text())
    };
    let marked = format!("\u{feff}{}", BAT.replace('\n', "\r\n"));
    for saved in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        BAT.replace('\n', "\r").into_bytes(),
        BAT.replace("    ", "\t").replace("art/", "art\\\\").into_bytes(),
        format!("#![enable(implicit_some)]\n{BAT}// the end").into_bytes(),
    ] {
        assert_eq!(describe(saved), describe(BAT.into()));
    }
}

#[test]
fn a_mistake_names_its_file_line_and_cause() {
    for (right, wrong, expected) in [
        (
            "MovingSprite",
            "MovingSprit",
            "2: there is no kind of entity `MovingSprit`; did you mean `MovingSprite`?",
        ),
        ("MovingSprite", "", "2: the kind of entity is missing"),
        ("MovingSprite", "ImageSprite", "13: `Motion` needs an entity that moves"),
        ("Health(", "Helth(", "11: there is no kind of component `Helth`; did you mean `Health`?"),
        ("Health(max: 10,", "Health(", "11: `Health` needs the field `max`"),
        ("Health(max: 10,", "Health(max: 1), Health(max: 1,", "11: `Health` is listed twice"),
        ("Group(name: \"wings\")", "Group(5)", "18: each value needs the name of its field"),
        ("max: 10", "max: 0", "11: it must be above 0, not 0 (in `max`)"),
        ("max: 10", "max: \"ten\"", "11: expected a plain number, not `\"ten\"` (in `max`)"),
        ("radius: 4", "4", "12: expected the fields of `Circle` by name, not `4`"),
        (
            "Motion(",
            "Slide(max_slope: 45), Motion(",
            "13: it must be from 0 to 1.57 radians, not 45",
        ),
        (
            "Group(name:",
            "(name:",
            "18: this child has no kind, and there is no `wings` to override",
        ),
        ("grid:", "gird:", "5: `MovingSprite` has no field `gird`; did you mean `grid`?"),
        (
            "position:",
            "positon:",
            "6: `MovingSprite` has no field `positon`; did you mean `position`?",
        ),
        ("z: 3", "z: 3, z: 4", "8: `z` is given twice"),
        ("z: 3,", "z: 3", "9: expected comma"),
        ("(1, 2.5)", "(1, NaN)", "6: a number here is too large, or is not a number"),
        ("(1, 2.5)", "(1, 1e60)", "6: a number here is too large"),
        ("(4, 1)", "(5, 1)", "5: `MovingSprite` is not right: 52×13 pixels do not divide"),
        ("(4, 1)", "(0, 1)", "5: `MovingSprite` is not right: 52×13 pixels do not divide"),
        (
            "strip.png",
            "stirp.png",
            "4: art/stirp.png: there is no such asset; did you mean `art/strip.png`?",
        ),
        ("art/strip.png", "../secret.png", "4: ../secret.png: the path leads out of the assets"),
        ("art/strip.png", "bat.ron", "4: bat.ron: not an image"),
        ("#ff0000", "red", "7: \"red\" is not a colour"),
        ("[1, 3]", "[1, 4]", "9: there is no frame 4"),
        ("[1, 3]", "[]", "9: `ImageAnimation` is not right: `frames` needs at least one frame"),
        (
            "frame_delay",
            "frame_dealy",
            "9: `ImageAnimation` has no field `frame_dealy`; did you mean `frame_delay`?",
        ),
        ("Once", "Onec", "9: there is no choice `Onec`; did you mean `Once`?"),
        ("Group(name:", "Chest(coins: 1, lock: (pin: 2), name:", "18: there is no field `pin`"),
        ("Group(name:", "Chest(coins: 1, alpha: 0.5, name:", "18: `Chest` is not `Renderable`"),
        (
            "Group(name:",
            "Group(without: [\"Health\"], name:",
            "18: there is no component or child `Health`",
        ),
        (
            "Group(name:",
            "(extends: \"bta.ron\", name:",
            "18: bta.ron: there is no such asset; did you mean `bat.ron`?",
        ),
        ("    ],\n)\n", "", "18: "),
    ] {
        let broken = BAT.replacen(right, wrong, 1);
        // The line is that of the file with the mistake, whichever file is loaded.
        let files =
            [("broken.ron", broken.as_str()), ("heir.ron", "\n\n(extends: \"broken.ron\")")];
        for name in ["broken.ron", "heir.ron"] {
            let message = factory(&files).load(name).unwrap_err().to_string();
            assert!(message.starts_with(&format!("broken.ron:{expected}")), "{wrong}: {message}");
        }
    }
}

#[test]
fn a_cycle_is_refused_with_its_files() {
    let files = [
        ("a.ron", "(extends: \"b.ron\")"),
        ("b.ron", "Group(\nchildren: [(extends: \"./a.ron\")])"),
    ];
    let message = factory(&files).load("a.ron").unwrap_err().to_string();
    assert_eq!(message, "b.ron:2: a prefab cannot extend or hold itself: a.ron → b.ron → a.ron");
}

#[test]
fn a_prefab_past_a_limit_is_refused_before_it_is_built() {
    let doubling = (1..14)
        .map(|n| format!("Group(children: [{}])", format!("(extends: \"{}\"),", n - 1).repeat(9)));
    let texts = Vec::from_iter(
        ["Group".into()]
            .into_iter()
            .chain(doubling)
            .enumerate()
            .map(|(n, text)| (n.to_string(), text)),
    );
    let factory =
        factory(&Vec::from_iter(texts.iter().map(|(name, text)| (name.as_str(), text.as_str()))));
    assert_eq!(spawn(&factory.load("3").unwrap()).0.all::<Group>().count(), 1 + 9 + 81 + 729);
    assert_eq!(factory.load("13").unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(factory.read("long", " ".repeat(2 << 20)).unwrap_err().kind(), ErrorKind::TooLarge);
    for depth in [40, 10_000] {
        assert!(
            factory.read("deep", "Group(children: [".repeat(depth) + &"])".repeat(depth)).is_err()
        );
    }
}

#[test]
fn a_folder_and_the_embedded_assets_hold_the_same_files() {
    for assets in [Assets::from_folder("assets"), emberfield::res::all()] {
        assert_eq!(assets.load::<Image>("ui\\..\\star.png").unwrap().width(), 52);
        let message = assets.bytes("ui/buton.png").unwrap_err().to_string();
        assert_eq!(message, "ui/buton.png: there is no such asset; did you mean `ui/button.png`?");
        assert!(assets.bytes("../Cargo.toml").is_err() && assets.bytes("ui").is_err());
    }
}

#[test]
fn a_path_starts_where_its_entity_does_and_an_override_is_given_once() {
    let guard =
        "MovingGroup(position: (0, 7), components: [FollowPath(points: [(20, 0)], speed: 50)])";
    let (mut scene, guard) = spawn(&factory(&[]).read("guard", guard).unwrap());
    scene.advance(2.0);
    assert_near(scene.world_position(guard).unwrap(), vec2(30.0, 7.0));

    let twice = factory(&[])
        .read("x", "(extends: \"bat.ron\", components: [Health(max: 1),\nHealth(max: 2)])");
    assert_eq!(twice.unwrap_err().to_string(), "x:2: `Health` is listed twice");
}

/// Parameters of every form that serde reads through a buffer, and so checks less.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
struct Tower {
    #[serde(flatten)]
    weapon: Weapon,
    #[serde(flatten)]
    upkeep: Option<Upkeep>,
    #[serde(default)]
    waves: Vec<Wave>,
}

#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
struct Weapon {
    damage: u8,
    range: Option<f32>,
    #[serde(default)]
    spells: Vec<Spell>,
    reach: Option<Shape>,
}

#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
struct Upkeep {
    wage: u32,
}

#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(tag = "school")]
enum Spell {
    Fire { heat: Option<u32> },
    Ice { chill: Option<u32> },
}

#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
struct Wave {
    count: u32,
    delay: Option<f32>,
    prize: Option<Prize>,
}

#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(untagged)]
enum Prize {
    Coins { coins: u32, bonus: Option<u32> },
    Other { title: Option<String> },
}

impl Component for Tower {}

const TOWER: &str = r#"Group(components: [Tower(
    damage: 3,
    range: 40,
    wage: 2,
    reach: Circle(
        radius: 5,
    ),
    spells: [
        (school: "Fire", heat: 1),
        (school: "Ice",
         chill: 2),
    ],
    waves: [
        (count: 5, prize: (coins: 9,
                           bonus: 1)),
        (
            count: 6,
            delay: 0.5,
        ),
    ],
)])"#;

/// The component that a text gives, where the kind `Tower` is a `T`.
fn read_as<T>(text: &str) -> footlight::Result<T>
where
    T: Component + Clone + serde::de::DeserializeOwned,
{
    let (scene, id) =
        spawn(&factory(&[]).with_component("Tower", |params: T| params).read("t", text)?);
    Ok(scene.component::<T>(id).unwrap().clone())
}

#[test]
fn flattened_and_tagged_parameters_are_read_whole() {
    let spells = vec![Spell::Fire { heat: Some(1) }, Spell::Ice { chill: Some(2) }];
    let reach = Some(Shape::circle(Vec2::ZERO, 5.0));
    let waves = vec![
        Wave { count: 5, delay: None, prize: Some(Prize::Coins { coins: 9, bonus: Some(1) }) },
        Wave { count: 6, delay: Some(0.5), prize: None },
    ];
    let weapon = Weapon { damage: 3, range: Some(40.0), spells, reach };
    assert_eq!(read_as(TOWER), Ok(Tower { weapon, upkeep: Some(Upkeep { wage: 2 }), waves }));
}

#[test]
fn a_mistake_in_flattened_or_nested_data_names_its_own_line() {
    let not_whole = "expected a whole number with no point, not `6.5`";
    let mut wrong_messages = Vec::new();
    for (right, wrong, expected) in [
        ("range", "rnage", "3: `Tower` has no field `rnage`"),
        ("wage", "wgae", "4: `Tower` has no field `wgae`"),
        ("chill", "chil", "11: there is no field `chil` (in `spells`)"),
        ("chill", "heat", "11: there is no field `heat` (in `spells`)"),
        ("bonus", "bonsu", "15: there is no field `bonsu` (in `waves`)"),
        ("delay", "dealy", "18: there is no field `dealy`; did you mean `delay`? (in `waves`)"),
        ("radius", "raduis", "6: there is no field `raduis`; did you mean `radius`?"),
        ("count: 6", "count: 6.5", &format!("17: {not_whole} (in `waves`)")),
        ("damage: 3", "damage: 6.5", &format!("2: {not_whole} (in `damage`)")),
        ("chill: 2", "chill: 6.5", &format!("11: {not_whole} (in `spells`)")),
        ("count: 6", "count: -1", "17: expected a whole number from 0 to 4294967295, not `-1`"),
        ("damage: 3", "damage: 256", "2: expected a whole number from 0 to 255, not `256`"),
        ("count: 6", "count: \"six\"", "17: expected a whole number, not `\"six\"`"),
        ("range: 40", "range: \"far\"", "3: expected a plain number"),
        ("radius: 5", "radius: 0", "6: it must be above 0, not 0 (in `reach`)"),
        ("0.5", "NaN", "18: a number here is too large, or is not a number"),
        ("\"Ice\"", "\"Icy\"", "10: there is no choice `Icy`; did you mean `Ice`?"),
        ("count: 6,", "", "16: the field `count` is missing (in `waves`)"),
        ("damage: 3,", "", "1: `Tower` needs the field `damage`"),
    ] {
        let outcome = read_as::<Tower>(&TOWER.replacen(right, wrong, 1));
        let message = outcome.err().map(|error| error.to_string()).unwrap_or_default();
        if !message.starts_with(&format!("t:{expected}")) {
            wrong_messages.push(format!("{wrong}: {message}"));
        }
    }
    assert!(wrong_messages.is_empty(), "{wrong_messages:#?}");

    let bat = BAT.replace("(frames: [1, 3],", "(\nframes: [1, 4],");
    assert_fails(factory(&[]).read("bat", bat), "bat:10: there is no frame 4");
}

#[test]
fn a_mistake_far_down_a_long_flattened_list_is_found() {
    let spells = "(school: \"Fire\", heat: 1),\n".repeat(2_000);
    for (last, expected) in [("haet: 1", "there is no field `haet`"), ("heat: -1", "expected a")] {
        let text = format!(
            "Group(components: [Tower(damage: 1, spells: [\n{spells}(school: \"Fire\", {last})])])"
        );
        assert_fails(read_as::<Tower>(&text), &format!("t:2002: {expected}"));
    }
}

#[test]
fn a_flattened_map_or_choice_takes_the_fields_that_are_left() {
    #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
    enum Fuel {
        Logs(u8),
    }

    #[derive(Clone, serde::Deserialize)]
    struct Notes {
        #[serde(flatten)]
        fuel: Fuel,
        #[serde(flatten)]
        rest: serde_json::Value,
    }

    impl Component for Notes {}

    let notes: Notes = read_as("Group(components: [Tower(Logs: 3, a: 1, b: (c: [2]))])").unwrap();
    let rest = serde_json::json!({"a": 1, "b": {"c": [2]}});
    assert_eq!((notes.fuel, notes.rest), (Fuel::Logs(3), rest));
}

#[test]
fn parameters_can_take_every_form_of_ron() {
    #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
    struct Coins(u32);

    #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
    struct Pair(i8, char);

    #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
    enum Order {
        Wait,
        Pay(Coins),
        Hire(Upkeep),
        Go(Vec2),
        Swap(u8, u8),
        Maybe(Option<Upkeep>),
    }

    #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
    struct All {
        purses: Vec<Option<Coins>>,
        pair: Pair,
        orders: Vec<Order>,
        named: Upkeep,
        by_cell: std::collections::BTreeMap<(u8, u8), String>,
        span: std::ops::Range<u32>,
        nothing: (),
    }

    impl Component for All {}

    let text = r##"Group(components: [Tower(
        purses: [Coins(1), (0x2), Some(3), None], pair: Pair(-1, ')'), named: Upkeep /* ( */ (wage: 4,),
        orders: [Wait, Pay(5), Hire(wage: 6), Go(7, 8), Swap(9, 10), Maybe(wage: 11), Maybe(None)],
        by_cell: {(1, 2): r#"a)"#}, span: 1..4, nothing: (),
    )])"##;
    let orders = vec![
        Order::Wait,
        Order::Pay(Coins(5)),
        Order::Hire(Upkeep { wage: 6 }),
        Order::Go(vec2(7.0, 8.0)),
        Order::Swap(9, 10),
        Order::Maybe(Some(Upkeep { wage: 11 })),
        Order::Maybe(None),
    ];
    let expected = All {
        purses: vec![Some(Coins(1)), Some(Coins(2)), Some(Coins(3)), None],
        pair: Pair(-1, ')'),
        orders,
        named: Upkeep { wage: 4 },
        by_cell: [((1, 2), "a)".into())].into(),
        span: 1..4,
        nothing: (),
    };
    assert_eq!(read_as(text), Ok(expected));
}

#[test]
fn a_parameter_that_is_named_as_a_common_field_gets_its_value_too() {
    #[derive(Clone, serde::Deserialize)]
    struct Sign {
        name: Option<String>,
    }

    let factory = factory(&[])
        .with_entity("Sign", |sign: Sign| TextSprite::new(sign.name.unwrap_or_default()));
    let (scene, _) = spawn(&factory.read("sign", "Sign(name: \"Inn\", z: 1)").unwrap());
    assert_eq!(scene.find::<TextSprite>("Inn").unwrap().text(), "Inn");
}
