//! Writing prefabs, and editing their files in place.

use footlight::prelude::*;
use footlight::{Assets, Document, Factory, Patch, Random};

use crate::kinds::*;
use crate::support::*;

fn random_color(random: &mut Random) -> Color {
    Color::from_bytes([(); 4].map(|()| 64 + random.below(192) as u8))
}

fn random_entity(
    assets: &Assets,
    parent: EntityId,
    random: &mut Random,
    scene: &mut Scene,
) -> EntityId {
    let image: Image = assets.load("page.png").unwrap();
    let (color, size) = (random_color(random), random.range(4.0..30.0));
    let words = *random.pick(&["plain", "a \"quote\" \\ é 星", "two\nlines", "/* // */"]).unwrap();
    match random.below(11) {
        0 => scene.add_to(parent, Group::new()).id(),
        1 => scene
            .add_to(parent, ImageSprite::new(image).with_grid(2, 2).with_filter(Filter::Nearest))
            .id(),
        2 => {
            scene.add_to(parent, TextSprite::new(words).with_font_size(size).with_color(color)).id()
        }
        3 => scene.add_to(parent, ShapeSprite::circle(size).with_fill(color)).id(),
        4 => {
            let points = [(); 3].map(|()| random.point_in(Rect::new(-20.0, -20.0, 40.0, 40.0)));
            scene
                .add_to(
                    parent,
                    ShapeSprite::new(Outline::polygon(points)).with_stroke(Stroke::new(2.0, color)),
                )
                .id()
        }
        5 => scene
            .add_to(
                parent,
                NineSlice::new(image, Rect::new(4.0, 4.0, 8.0, 8.0), vec2(size + 10.0, 20.0)),
            )
            .id(),
        6 => {
            let motion =
                Motion::new().with_velocity(vec2(size, 0.0)).with_mover(Gravity::new(size));
            scene.add_to(parent, MovingEntity::new(ImageSprite::new(image), motion)).id()
        }
        7 => scene.add_to(parent, Button::sending(words, "go")).id(),
        8 => scene.add_to(parent, ProgressBar::new(size / 30.0)).id(),
        9 => scene
            .add_to(
                parent,
                ParticleEmitter::new(image)
                    .with_seed(random.bits())
                    .with_rate(size)
                    .with_speed(5.0..size + 5.0),
            )
            .id(),
        _ => {
            let spin = Tween::rotate_by(size, 2.0)
                .eased(Easing::QuadOut)
                .then(Tween::fade_to(0.5, 1.0))
                .forever();
            scene
                .add_to(parent, RepeatingSprite::new(image, Vec2::splat(size)).with_animation(spin))
                .id()
        }
    }
}

fn add_random_tree(assets: &Assets, random: &mut Random, scene: &mut Scene) -> EntityId {
    let mut all = vec![scene.add(Group::new().at(Vec2::splat(50.0))).id()];
    for number in 0..random.below(12) {
        let id = random_entity(assets, *random.pick(&all).unwrap(), random, scene);
        let placed = scene[id].expect::<dyn Transformable>();
        placed.set_position(random.point_in(Rect::new(-30.0, -30.0, 60.0, 60.0)));
        match random.below(8) {
            0 => placed.set_rotation(random.range(-3.0..3.0)),
            1 => placed.set_scale(Vec2::splat(random.range(0.5..2.0))),
            2 => scene[id].expect::<dyn Renderable>().set_tint(random_color(random)),
            3 => scene.set_z(id, random.below(5) as i32 - 2),
            4 => scene.set_name(id, &format!("part {number}")),
            5 => scene.attach(id, Health::new(random.range(1.0..9.0))),
            6 => scene.attach(id, Collider::new(Shape::circle(Vec2::ZERO, 4.0)).with_mask(0)),
            _ => scene.attach(id, Delay::new(Signal::new("a").with_payload((1, "b")), 3.0)),
        }
        all.push(id);
    }
    all[0]
}

#[test]
fn a_random_scene_written_and_loaded_has_an_equal_document_and_the_same_frame() {
    let assets = assets_with(&[]);
    let factory = Factory::new(assets.clone());
    for seed in 0..60 {
        let (mut first, mut second) = (empty_game(), empty_game());
        let top = first.with_context(|cx| add_random_tree(&assets, &mut Random::new(seed), cx));
        let document = factory.describe(first.scene(), top).unwrap();
        let text = factory.write(&document).unwrap();
        let copy = second.with_context(|cx| spawn_text(&factory, &text, cx));
        assert_eq!(factory.describe(second.scene(), copy), Ok(document), "{text}");

        let [a, b] = [&mut first, &mut second].map(|game| {
            game.advance(0.5);
            game.screenshot()
        });
        assert!(a.pixels() == b.pixels(), "{text}");
    }
}

#[test]
fn a_prefab_is_written_as_a_person_would() {
    const TEXT: &str = r##"Tower(
    name: "fort",
    image: "page.png",
    grid: (2, 1),
    price: 50,
    aim: Weakest,
    target: "label",
    tint: "#ff0000",
    animation: (frames: [0, 1], frame_delay: 0.25),
    components: [Health(max: 10), Collider(shape: Circle(radius: 4))],
    children: [TextSprite(name: "label", text: "Fort", position: (0, -12.5))],
)
"##;
    let (factory, mut scene) = (factory_with(&[]), Scene::new());
    let fort = spawn_text(&factory, TEXT, &mut scene);
    scene.send(fort, Damage::new(1.0));
    assert_eq!(factory.write(&factory.describe(&scene, fort).unwrap()).unwrap(), TEXT);
}

#[test]
fn what_a_layout_works_out_is_not_written() {
    const TEXT: &str = r#"Layout(
    components: [Anchored(margin: 4)],
    children: [Button(text: "Play", signal: "play"), TextField(hint: "Name")],
)
"#;
    let (factory, mut game) = (factory_with(&[]), roomy_game());
    let menu = game.with_context(|cx| spawn_text(&factory, TEXT, cx));
    game.advance(0.1);
    assert_eq!(factory.write(&factory.describe(game.scene(), menu).unwrap()).unwrap(), TEXT);
}

#[test]
fn a_copy_of_a_prefab_extends_it() {
    let rat = r#"TextSprite(text: "r", components: [Health(max: 5), Ears], children: [Sprite(name: "tail")])"#;
    let (factory, mut scene) = (factory_with(&[("rat.ron", rat)]), Scene::new());
    let prefab = factory.load("rat.ron").unwrap();
    let rat = scene.with_context(|cx| cx.spawn(&prefab, cx.root(), Vec2::ZERO));
    let patch = Patch::new().set("Health.max", 8).remove("Ears").set("tail/z", 2);
    factory.patch(&mut scene, rat, &patch).unwrap();
    let text = factory.write(&factory.describe(&scene, rat).unwrap()).unwrap();
    assert_eq!(
        text.replace([' ', '\n'], "").replace(",)", ")"),
        r#"(extends:"rat.ron",without:["Ears"],components:[Health(max:8)],children:[(name:"tail",z:2)])"#
    );
}

#[test]
fn what_no_prefab_can_hold_is_an_error_that_names_it() {
    let (factory, mut scene) = (factory_with(&[]), Scene::new());
    for (entity, expected) in [
        (scene.add(Bare).id(), "`Bare`"),
        (scene.add(Button::new("Go", |_, _| {})).id(), "a closure"),
        (scene.add(ImageSprite::new(plain_image(1, 1, RED))).id(), "`image`"),
    ] {
        let message =
            factory.write(&factory.describe(&scene, entity).unwrap()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

const RAT: &str = "// A rat, é.
TextSprite(
\ttext : \"r\",   /* small */
\tcomponents: [
\t\tHealth( max:0x05 ), // weak
\t\tEars,
\t],
\tchildren: [ Sprite(name: \"tail\", z: 1) ],
)";

#[test]
fn changing_one_field_changes_only_its_bytes_however_the_file_was_saved() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(bytes))
    };
    type Form<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Form; 6] = [
        &|text| text.into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| format!("\u{feff}{text}\n\n").into(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
    ];
    let (factory, new) = (factory_with(&[]), Patch::new);
    for (patch, old, new) in [
        (new().set("Health.max", 8), "0x05", "8"),
        (new().set("text", "a \"b\""), "\"r\"", r#""a \"b\"""#),
        (new().set("tail/z", -3), "z: 1", "z: -3"),
        (new().set("tail/alpha", 0.5), "z: 1", "z: 1, alpha: 0.5"),
        (new().remove("Ears"), "\t\tEars,\n", ""),
        (new().add("", Document::new("Anchored")), "\t\tEars,\n", "\t\tEars,\n\t\tAnchored,\n"),
        (new(), "", ""),
    ] {
        for form in forms {
            let edited = factory.edit("rat.ron", form(RAT), &patch).unwrap();
            assert!(
                edited == form(&RAT.replacen(old, new, 1)),
                "{}",
                String::from_utf8_lossy(&edited)
            );
        }
    }
}

#[test]
fn editing_an_heir_overrides_what_it_inherits() {
    let factory = factory_with(&[("rat.ron", RAT)]);
    let patch = Patch::new().set("Health.max", 9).set("tail/z", 4).remove("Ears");
    let edited = factory.edit("king.ron", "(extends: \"rat.ron\") // royal", &patch).unwrap();
    let king = factory.read("king.ron", &edited).unwrap().document();
    assert_eq!(
        (king.get("Health.max"), king.get("tail/z"), king.components().len()),
        (Ok(9), Ok(4), 1)
    );
    assert!(edited.starts_with(b"(extends: \"rat.ron\", ") && edited.ends_with(b") // royal"));
}

#[test]
fn an_edit_that_would_break_the_file_is_refused() {
    let factory = factory_with(&[]);
    for (patch, expected) in [
        (Patch::new().set("txet", "a"), "did you mean `text`?"),
        (Patch::new().set("Health.max", "many"), "a plain number"),
        (Patch::new().set("taill/z", 1), "did you mean `tail`?"),
    ] {
        let message = factory.edit("rat.ron", RAT, &patch).unwrap_err().to_string();
        assert!(message.starts_with("rat.ron") && message.contains(expected), "{message}");
    }
}

#[test]
fn an_object_of_a_map_is_written_with_its_source() {
    let assets = crate::village::assets("");
    let (game, factory) =
        (crate::village::visiting(&assets, "inn/t"), Factory::new(assets.clone()));
    let document = factory.describe(game.scene(), game.scene().named("t").unwrap()).unwrap();
    assert!(factory.write(&document).unwrap().contains(r#"MapObject(source: ("inn.tmx", 116))"#));
}
