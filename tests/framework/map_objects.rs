//! What a map's objects become.

use footlight::prelude::*;
use footlight::{Factory, MapObject, TiledMap};

use crate::support::*;
use crate::tiled::{assets_with, tmx};

const RAT: &str = r#"TextSprite(text: "rat", position: (0, -1), components: [Health(max: 5)])"#;
const TEMPLATE: &str =
    "<template><tileset firstgid='1' source='../sets/t.tsx'/><object class='GiantRat' gid='1'>
    <properties><property name='text' value='from the template'/></properties></object></template>";

#[derive(Clone, serde::Deserialize)]
struct March {
    #[serde(default)]
    pace: f32,
}

impl Drone for March {
    fn update(&mut self, me: DroneId, cx: &mut Context) {
        let stride = vec2(self.pace * cx.dt(), 0.0);
        cx[me.linked().unwrap()].expect::<dyn Transformable>().move_by(stride);
    }
}

/// `properties` has lines of `name type value`.
fn object(attributes: &str, properties: &str) -> String {
    let properties = properties.lines().map(|line| {
        let [name, kind, value] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        format!("<property name='{name}' type='{kind}' value='{value}'/>")
    });
    format!(
        "<object id='4' name='it' {attributes}><properties>{}</properties></object>",
        String::from_iter(properties)
    )
}

fn spawn(scene: &mut Scene, objects: &str) -> footlight::Result<EntityId> {
    let map = tmx(&format!("<objectgroup offsetx='100'>{objects}</objectgroup>"));
    let assets = assets_with(&[
        ("maps/m.tmx", &map),
        ("prefabs/giant_rat.ron", RAT),
        ("maps/rat.tx", TEMPLATE),
    ]);
    let (map, factory) = (
        assets.load::<TiledMap>("maps/m.tmx")?,
        Factory::new(assets).with_drone("March", |march: March| march),
    );
    scene.with_context(|cx| cx.spawn_map(map, cx.root(), &factory))?;
    Ok(scene.named("it").unwrap())
}

#[test]
fn a_class_names_a_prefab_whose_fields_the_properties_override() {
    let mut scene = Scene::new();
    let properties = "Health.max float 50\nanchor string (0, 1)\nalign string Right\ncolor color #ff00ff00\nfont_size int 9\n_note string mine";
    let rat =
        spawn(&mut scene, &object("type='Giant Rat' x='10' y='20' rotation='90'", properties))
            .unwrap();
    let text = &scene[rat.cast::<TextSprite>()];
    assert_eq!(
        (text.text(), text.anchor(), text.align(), text.color(), text.font_size()),
        ("rat", Anchor::BOTTOM_LEFT, Align::Right, GREEN, 9.0)
    );
    assert_eq!(
        (scene.world_position(rat), text.rotation()),
        (Some(vec2(110.0, 19.0)), 90_f32.to_radians())
    );
    assert_eq!(scene.component::<Health>(rat).unwrap().max(), 50.0);
    let object = scene.component::<MapObject>(rat).unwrap();
    assert_eq!((object.id(), object.properties().get("_note")), (4, Ok(String::from("mine"))));
}

#[test]
fn text_stays_text_whatever_is_in_it() {
    for words in [r###"a"#, font_size: 1, b: r#""##"###, "(1, 2)", r"back\slash // é", "", "#"] {
        let mut scene = Scene::new();
        let sign =
            spawn(&mut scene, &object("class='TextSprite'", &format!("text string {words}")))
                .unwrap();
        assert_eq!(scene[sign.cast::<TextSprite>()].text(), words);
    }
}

#[test]
fn lists_and_classes_reach_a_components_own_type() {
    #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
    struct Chest {
        loot: Vec<Loot>,
        owner: Option<String>,
        is_locked: bool,
    }

    #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
    struct Loot {
        coins: u8,
        at: Vec2,
    }

    impl Component for Chest {}

    let spawn = |coins: u32| {
        let map = serde_json::json!({
            "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
            "layers": [{"type": "objectgroup", "objects": [{"id": 4, "name": "chest", "type": "Group", "properties": [
                {"name": "Chest", "type": "class", "value": {"owner": "None", "is_locked": true}},
                {"name": "Chest.loot", "type": "list", "value": [{"type": "class", "value": {"coins": coins, "at": "(4, 8)"}}]},
                {"name": "children", "type": "string", "value": "[Group(name: \"lid\")]"},
            ]}]}],
        });
        let (assets, mut scene) = (assets_with(&[("m.tmj", &map.to_string())]), Scene::new());
        let map: TiledMap = assets.load("m.tmj")?;
        let factory = Factory::new(assets).with_component("Chest", |chest: Chest| chest);
        scene.with_context(|cx| cx.spawn_map(map, cx.root(), &factory))?;
        let chest = scene.parent(scene.named("lid").unwrap()).unwrap();
        Ok(scene.component::<Chest>(chest).unwrap().clone())
    };
    let loot = vec![Loot { coins: 3, at: vec2(4.0, 8.0) }];
    assert_eq!(spawn(3), Ok(Chest { loot, owner: Some("None".into()), is_locked: true }));
    assert_fails(
        spawn(300),
        "m.tmj: object 4 (chest): expected a whole number from 0 to 255, not `300` (in `loot`)",
    );
}

#[test]
fn a_template_gives_its_class_and_properties() {
    let mut scene = Scene::new();
    let rat = spawn(&mut scene, &object("template='rat.tx'", "")).unwrap();
    assert_eq!(scene[rat.cast::<TextSprite>()].text(), "from the template");
}

#[test]
fn an_enemy_is_linked_to_the_drone_that_it_names() {
    for (attributes, is_enemy, expected) in
        [("type='GiantRat'", true, 130.0), ("gid='1'", true, 130.0), ("gid='1'", false, 100.0)]
    {
        let mut scene = Scene::new();
        let properties =
            format!("is_enemy_object bool {is_enemy}\ndrone string March\nMarch.pace int 15");
        let enemy = spawn(&mut scene, &object(attributes, &properties)).unwrap();
        scene.advance(2.0);
        assert_eq!(scene.world_position(enemy).unwrap().x, expected);
    }
}

#[test]
fn a_tile_object_is_a_sprite_with_its_tiles_shapes_and_a_concave_wall_keeps_its_hollow() {
    let mut scene = Scene::new();
    let hollow = "<object x='50' y='0'><properties><property name='solid' type='bool' value='true'/></properties>
        <polygon points='0,0 30,0 30,10 10,10 10,30 0,30'/></object>";
    let wall = spawn(
        &mut scene,
        &(object("gid='2147483650' x='0' y='16' width='32' height='16'", "") + hollow),
    )
    .unwrap();
    assert_eq!(scene.world_bounds(wall), Some(Rect::new(100.0, 0.0, 32.0, 16.0)));
    assert!(scene[wall.cast::<ImageSprite>()].flip_x());
    assert_eq!(scene.component::<MapObject>(wall).unwrap().class(), "Wall");
    for (x, y, is_solid) in [
        (104, 8, false),
        (122, 8, false),
        (126, 8, true),
        (175, 5, true),
        (155, 25, true),
        (165, 15, false),
    ] {
        let found = scene
            .with_context(|cx| cx.overlapping(&Shape::point(vec2(x as f32 + 0.1, y as f32)), 1));
        assert_eq!(found.len(), usize::from(is_solid), "{x}, {y}");
    }
}

#[test]
fn a_mistake_names_the_object_and_adds_nothing() {
    for (properties, expected) in [
        ("txet string a", "`TextSprite` has no field `txet`; did you mean `text`?"),
        ("Health.max int -1", "it must be above 0, not -1 (in `max`)"),
        ("align string Middle", "there is no choice `Middle`"),
        ("max_lines float 6.5", "expected a whole number with no point, not `6.5`"),
        ("position string (NaN, 1)", "a number here is too large, or is not a number"),
        ("Collider.shape string Circle(radius: 1, centre: (1, 1))", "there is no field `centre`"),
        ("font_size float NaN", "a number here is too large, or is not a number"),
        ("text int 5", "expected a string, not `5` (in `text`)"),
        ("a:b int 1", "the property \"a:b\" cannot be a parameter"),
        ("is_enemy_object bool true", "an enemy needs the property `drone`"),
        ("drone string Marsh", "there is no kind of component `Marsh`; did you mean `March`?"),
    ] {
        let mut scene = Scene::new();
        assert_fails(
            spawn(&mut scene, &object("type='GiantRat'", properties)),
            &format!("maps/m.tmx: object 4 (it): {expected}"),
        );
        assert_eq!(scene.children(scene.root()).count(), 0);
    }
}

#[test]
fn a_trigger_is_touched_and_stops_nobody() {
    // The tile's own shape is its left 2 pixels.
    for (attributes, far_edge) in [("width='8' height='8'", 108.0), ("gid='2' y='8'", 102.0)] {
        let (mut scene, log) = (Scene::new(), Log::default());
        let trigger = spawn(&mut scene, &object(attributes, "trigger bool true")).unwrap();
        let motion = Motion::new().with_velocity(vec2(60.0, 0.0)).with_mover(Slide::new());
        let walker = scene.add(MovingEntity::new(Sprite::new().at(vec2(90.25, 4.0)), motion));
        scene.attach(walker, Collider::new(Shape::circle(Vec2::ZERO, 0.5)));
        let heard = log.clone();
        scene.listen_to(walker, 0, move |hit: &mut Collision, cx| {
            if hit.other == trigger && hit.phase != CollisionPhase::Stay {
                heard.note(cx[walker].position().x.floor().to_string());
            }
        });
        run_for(&mut scene, 0.5);
        assert_eq!(log.take(), format!("100, {}", far_edge + 1.0));
    }
}

#[test]
fn a_trigger_hears_a_body() {
    let (mut scene, log) = (crate::physics::weightless(), Log::default());
    let trigger = spawn(&mut scene, &object("width='8' height='8'", "trigger bool true")).unwrap();
    let body = footlight::Body::dynamic(Shape::circle(Vec2::ZERO, 0.5));
    let puck = crate::physics::add(&mut scene, 90.25, 4.0, body.with_velocity(vec2(60.0, 0.0)));
    let heard = log.clone();
    scene.listen_to(puck, 0, move |hit: &mut Collision, cx| {
        if hit.other == trigger && hit.phase != CollisionPhase::Stay {
            heard.note(cx[puck].position().x.floor().to_string());
        }
    });
    run_for(&mut scene, 0.5);
    assert_eq!(log.take(), "100, 109");
}

#[test]
fn a_tile_objects_own_properties_outrank_those_of_its_tile_and_its_shapes() {
    let flags = |list: &str| {
        let each = list.split_whitespace().filter_map(|pair| pair.split_once('='));
        let each = each
            .map(|(name, value)| format!("<property name='{name}' type='bool' value='{value}'/>"));
        format!("<properties>{}</properties>", String::from_iter(each))
    };
    // The tile is 8 wide and its shape 2. Each result is a solid's width, and whether it is one-way.
    for (own, of_tile, of_shape, expected) in [
        ("one_way=true", "", Some(""), Some((2.0, true))),
        ("one_way=true", "one_way=false", Some("one_way=false"), Some((2.0, true))),
        ("one_way=false", "one_way=true", Some(""), Some((2.0, false))),
        ("one_way=false", "", Some("one_way=true"), Some((2.0, false))),
        ("one_way=true", "solid=true", None, Some((8.0, true))),
        ("one_way=false", "one_way=true", None, Some((8.0, false))),
        ("one_way=false", "", None, None),
        ("one_way=true", "solid=false", Some(""), Some((2.0, true))),
        ("solid=true", "solid=false", Some(""), Some((2.0, false))),
        ("solid=false", "one_way=true", Some("solid=true"), None),
        ("", "one_way=true", Some("one_way=false"), Some((2.0, false))),
        ("", "solid=false", Some("solid=true"), Some((2.0, false))),
    ] {
        let shape = of_shape.map_or(String::new(), |list| {
            format!(
                "<objectgroup><object width='2' height='8'>{}</object></objectgroup>",
                flags(list)
            )
        });
        let map = tmx(&format!(
            "<tileset firstgid='9' tilewidth='8' tileheight='8'><image source='../art/tiles.png'/>
               <tile id='0'>{}{shape}</tile></tileset>
             <objectgroup><object gid='9' y='8'>{}</object></objectgroup>",
            flags(of_tile),
            flags(own)
        ));
        let (assets, mut scene) = (assets_with(&[("maps/m.tmx", &map)]), Scene::new());
        let map: TiledMap = assets.load("maps/m.tmx").unwrap();
        scene.with_context(|cx| cx.spawn_map(map, cx.root(), &Factory::new(assets))).unwrap();
        let solids = scene.with_context(|cx| cx.solids_in(Rect::new(0.0, 0.0, 8.0, 8.0)));
        let found =
            solids.iter().map(|(_, solid)| (solid.shape().bounds().size().x, solid.is_one_way()));
        assert_eq!(
            Vec::from_iter(found),
            Vec::from_iter(expected),
            "{own}, {of_tile}, {of_shape:?}"
        );
    }
}

#[test]
fn a_text_wraps_at_its_objects_width_if_it_says_so() {
    for (wrap, lines) in [(0, 1), (1, 3)] {
        let mut scene = Scene::new();
        let text = format!("<text wrap='{wrap}'>moon moon moon</text>");
        spawn(&mut scene, &format!("<object name='it' width='60' height='60'>{text}</object>"))
            .unwrap();
        let text = scene.children(scene.named("it").unwrap()).next().unwrap();
        assert_eq!(scene[text.cast::<TextSprite>()].layout().lines().count(), lines);
    }
}

#[test]
fn a_maps_background_becomes_the_scenes() {
    let map = tmx("").replace("<map ", "<map backgroundcolor='#0000ff' ");
    let (assets, mut scene) = (assets_with(&[("maps/m.tmx", &map)]), Scene::new());
    let map: TiledMap = assets.load("maps/m.tmx").unwrap();
    scene.with_context(|cx| cx.spawn_map(map, cx.root(), &Factory::new(assets))).unwrap();
    assert_eq!(scene.background(), BLUE);
}
