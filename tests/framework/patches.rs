//! Describing live entities, and patching them by name.

use footlight::prelude::*;
use footlight::{Body, Document, Factory, Patch, Random, Value};

use crate::kinds::*;
use crate::support::*;

const FORT: &str = r#"Tower(name: "fort", image: "page.png", price: 50, target: "flag",
    components: [Health(max: 10), Delay(signal: "a", seconds: 1), Delay(signal: "b", seconds: 2)],
    children: [
        TextSprite(name: "label", text: "Fort", children: [Sprite(name: "flag")]),
        MovingGroup(name: "guard", components: [Wander(speed: 5), Tween(steps: [RotateBy(by: 1, seconds: 9)])]),
    ],
)"#;

fn fort() -> (Factory, Scene, EntityId) {
    let (factory, mut scene) = (factory_with(&[("fort.ron", FORT)]), Scene::new());
    let prefab = factory.load("fort.ron").unwrap();
    let fort = scene.with_context(|cx| cx.spawn(&prefab, cx.root(), vec2(3.0, 4.0)));
    (factory, scene, fort)
}

#[test]
fn a_document_has_the_kind_prefab_fields_components_and_children() {
    let (factory, mut scene, fort) = fort();
    scene.send(fort, Damage::new(4.0));
    let document = factory.describe(&scene, fort).unwrap();
    assert_eq!(
        (document.kind(), document.prefab(), document.entity()),
        ("Tower", Some("fort.ron"), Some(fort))
    );
    assert_eq!(
        Vec::from_iter(document.components().iter().map(Document::kind)),
        ["Health", "Delay", "Delay"]
    );
    assert_eq!(document.get("position"), Ok(vec2(3.0, 4.0)));
    assert_eq!(document.get("image"), Ok("page.png".to_owned()));
    assert_eq!(
        (document.get("Health.current"), document.get("Delay[1].seconds")),
        (Ok(6.0), Ok(2.0))
    );
    assert_eq!(
        (document.get("guard/Wander.speed"), document.get("[0]/text")),
        (Ok(5.0), Ok("Fort".to_owned()))
    );

    let flag = &document.children()[0].children()[0];
    let target = document.fields().find(|field| field.0 == "target").unwrap().1;
    assert_eq!((target, flag.id()), (&Value::Node(2), 2));
}

#[test]
fn a_type_that_is_no_kind_has_its_name_and_the_common_fields() {
    let (factory, mut scene) = (factory_with(&[]), Scene::new());
    let painter = scene.add(Painter::square(4.0, RED).at(vec2(1.0, 2.0)));
    scene.add_to(painter, Bare);
    let document = factory.describe(&scene, painter).unwrap();
    assert_eq!((document.kind(), document.get("position")), ("Painter", Ok(vec2(1.0, 2.0))));
    let bare = &document.children()[0];
    assert!(
        bare.kind() == "Bare"
            && bare.get::<i32>("z") == Ok(0)
            && bare.get::<Vec2>("position").is_err()
    );

    factory.patch(&mut scene, painter, &Patch::new().set("alpha", 0.5)).unwrap();
    assert_eq!(scene[painter].alpha(), 0.5);
}

#[test]
fn a_patch_sets_fields_and_its_inverse_puts_them_back() {
    let (factory, mut scene, fort) = fort();
    let before = factory.describe(&scene, fort).unwrap();
    let patch = Patch::new()
        .set("image", "red.png")
        .set("aim", Aim::Weakest)
        .set("target", "guard")
        .set("Health.current", 3)
        .set("Delay[1].seconds", 5)
        .set("label/color", GREEN)
        .set("guard/Motion.velocity", (1, 2));
    let undo = factory.patch(&mut scene, fort, &patch).unwrap();

    let tower = scene.find::<Tower>("fort").unwrap();
    assert_eq!(
        (tower.size(), tower.aim, tower.target),
        (Vec2::splat(8.0), Aim::Weakest, scene.named("guard"))
    );
    assert_eq!(scene.component::<Health>(fort).unwrap().current(), 3.0);
    assert_eq!(scene.find::<TextSprite>("label").unwrap().color(), GREEN);
    assert_eq!(scene.find::<dyn Moving>("guard").unwrap().motion().velocity, vec2(1.0, 2.0));
    let after = factory.describe(&scene, fort).unwrap();

    let redo = factory.patch(&mut scene, fort, &undo).unwrap();
    assert_eq!(factory.describe(&scene, fort), Ok(before));
    assert!(!factory.patch(&mut scene, fort, &redo).unwrap().is_empty());
    assert_eq!(factory.describe(&scene, fort), Ok(after));
    assert!(factory.patch(&mut scene, fort, &patch).unwrap().is_empty());
}

#[test]
fn a_patch_adds_and_removes_and_its_inverse_keeps_order_and_state() {
    let (factory, mut scene, fort) = fort();
    scene.send(fort, Damage::new(4.0));
    run_for(&mut scene, 0.5);
    let before = factory.describe(&scene, fort).unwrap();
    let sign = Document::new("TextSprite").with("name", "sign").with("text", "New");
    let patch = Patch::new()
        .remove("Health")
        .remove("Delay[0]")
        .remove("guard")
        .add("label", sign.with_component(Document::new("Health").with("max", 2)))
        .add("", Document::new("Collider").with("shape", Shape::circle(Vec2::ZERO, 3.0)));
    let undo = factory.patch(&mut scene, fort, &patch).unwrap();
    assert!(!scene.has_component::<Health>(fort) && scene.named("guard").is_none());
    assert_eq!(scene.component::<Health>(scene.named("sign").unwrap()).unwrap().current(), 2.0);
    assert!(scene.has_component::<Collider>(fort));

    factory.patch(&mut scene, fort, &undo).unwrap();
    assert_eq!(factory.describe(&scene, fort), Ok(before));
    let log = Log::default();
    let heard = log.clone();
    scene.listen_to(fort, 0, move |signal: &mut Signal, _| heard.note(signal.name()));
    run_for(&mut scene, 0.6);
    assert_eq!(log.take(), "a", "the delay had half a second left");
}

#[test]
fn a_wrong_patch_suggests_the_right_name_and_changes_nothing() {
    let (factory, mut scene, fort) = fort();
    let before = factory.describe(&scene, fort).unwrap();
    let good = || Patch::new().set("price", 60).remove("Delay[0]").add("", Document::new("Sprite"));
    for (patch, expected) in [
        (good().set("prise", 1), "did you mean `price`?"),
        (good().set("Helth.max", 1), "did you mean `Health`?"),
        (good().set("lable/text", "a"), "did you mean `label`?"),
        (good().set("aim", "Wekest"), "did you mean `Weakest`?"),
        (good().set("range", "far"), "a plain number"),
        (good().set("price", 1_000), "from 1 to 999"),
        (good().set("image", "rad.png"), "rad.png"),
        (good().set("grid", (3, 3)), "do not divide"),
        (good().set("target", "nobody"), "no entity is named"),
        (good().add("", Document::new("Colider")), "did you mean `Collider`?"),
        (good().add("", Document::new("Collider")), "needs the field `shape`"),
        (good().add("", Document::new("Health").with("max", 1)), "already"),
        (good().add("", Document::new("Gravity").with("strength", 1)), "Moving"),
        (good().remove("gaurd"), "did you mean `guard`?"),
    ] {
        let message = factory.patch(&mut scene, fort, &patch).unwrap_err().to_string();
        assert!(
            message.starts_with("`Tower` \"fort\": ") && message.contains(expected),
            "{message}"
        );
        assert_eq!(factory.describe(&scene, fort).as_ref(), Ok(&before), "{message}");
    }
}

#[test]
fn a_patch_shows_in_the_next_frame_of_a_sleeping_entity() {
    let (factory, mut game) = (factory_with(&[]), empty_game());
    let text = r##"ShapeSprite(outline: Circle(radius: 9), fill: "#00ff00", position: (50, 50))"##;
    let disc = game.with_context(|cx| spawn_text(&factory, text, cx));
    game.advance(1.0);
    assert_eq!(color_at(&mut game, 50, 50), GREEN);
    game.with_context(|cx| factory.patch(cx, disc, &Patch::new().set("fill", BLUE)).map(drop))
        .unwrap();
    game.advance(FRAME);
    assert_eq!(color_at(&mut game, 50, 50), BLUE);
}

#[test]
fn a_patched_body_and_collider_act_as_their_fields_say() {
    let (factory, mut scene) = (factory_with(&[]), Scene::new());
    let ball =
        spawn_text(&factory, "Sprite(components: [Body(shape: Circle(radius: 4))])", &mut scene);
    let wall = spawn_text(
        &factory,
        "Sprite(position: (0, 90), components: [Collider(shape: Circle(radius: 1))])",
        &mut scene,
    );
    let patch =
        Patch::new().set("Body.gravity_scale", 0).set("Body.velocity", (30, 0)).set("Body.mass", 7);
    factory.patch(&mut scene, ball, &patch).unwrap();
    run_for(&mut scene, 1.0);
    assert_eq!(scene.world_position(ball).unwrap().round(), vec2(30.0, 0.0));
    assert_eq!(scene.component::<Body>(ball).unwrap().mass(), 7.0);

    let wide = Patch::new().set("Collider.shape", Shape::circle(Vec2::ZERO, 200.0));
    factory.patch(&mut scene, wall, &wide).unwrap();
    run_for(&mut scene, 0.1);
    assert!(scene.with_context(|cx| cx.overlaps(ball, wall)));
}

#[test]
fn what_could_not_be_undone_is_refused() {
    let (factory, mut scene) = (factory_with(&[]), Scene::new());
    let group = scene.add(Group::new());
    scene.add_to(group, Button::new("Go", |_, _| {}));
    let message =
        factory.patch(&mut scene, group, &Patch::new().remove("[0]")).unwrap_err().to_string();
    assert!(message.contains("a closure") && scene.count::<Button>() == 1, "{message}");
}

/// Changes a number or a flag.
fn nudged(value: &Value, random: &mut Random) -> Option<Value> {
    let amount = random.range(0.1..0.9);
    Some(match value {
        Value::Bool(flag) => Value::Bool(!flag),
        Value::Int(number) => Value::Int(number ^ 1),
        Value::F32(_) => Value::F32(amount),
        Value::Vec2(point) => Value::Vec2(*point + amount),
        _ => return None,
    })
}

#[test]
fn every_plain_parameter_of_every_kind_is_set_and_undone() {
    let (factory, mut random) = (factory_with(&[]), Random::new(18));
    let parts = PARTS.iter().map(|part| format!("MovingText(text: \"a\", components: [{part}])"));
    let (mut wrong, mut count) = (Vec::new(), 0);
    for text in ENTITIES.iter().map(|text| text.to_string()).chain(parts) {
        let mut scene = Scene::new();
        scene.with_context(|cx| *cx.controls_mut() = controls());
        let entity = spawn_text(&factory, &text, &mut scene);
        let before = factory.describe(&scene, entity).unwrap();
        let part = before.components().last();
        let (owner, prefix) =
            part.map_or((&before, String::new()), |part| (part, format!("{}.", part.kind())));
        for field in factory.kind(owner.kind()).unwrap().fields().filter(|field| !field.is_state())
        {
            let old = owner.fields().find(|own| own.0 == field.name());
            let Some(new) = old.and_then(|old| nudged(old.1, &mut random)) else { continue };
            let path = format!("{prefix}{}", field.name());
            if let Ok(undo) = factory.patch(&mut scene, entity, &Patch::new().set(&path, &new)) {
                count += 1;
                let found = factory.describe(&scene, entity).unwrap().get::<Value>(&path);
                let undone = factory
                    .patch(&mut scene, entity, &undo)
                    .and_then(|_| factory.describe(&scene, entity));
                if found != Ok(new) || undone.as_ref() != Ok(&before) {
                    wrong.push(format!("{path} of {text} became {found:?}"));
                }
            }
        }
    }
    assert!(wrong.is_empty() && count > 250, "{count} {wrong:#?}");
}
