//! Files that are saved again while the game runs.

use std::fs;

use footlight::prelude::*;
use footlight::{Assets, Factory, TileMap, TiledMap};
use tempfile::TempDir;

use crate::support::*;
use crate::village::{self, middle};

struct Studio {
    folder: TempDir,
    assets: Assets,
    game: Harness,
    saves: u64,
}

impl Studio {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { assets: Assets::from_folder(folder.path()), folder, game: empty_game(), saves: 0 }
    }

    /// Each save gets a time of its own, however coarse the file system's clock.
    fn save(&mut self, name: &str, contents: impl AsRef<[u8]>) -> bool {
        crate::resave::resave(&self.folder.path().join(name), contents, &mut self.saves);
        self.game.with_context(|cx| cx.reload_assets(&self.assets))
    }

    fn colors<const N: usize>(&mut self, columns: [u32; N]) -> [Color; N] {
        columns.map(|x| color_at(&mut self.game, x, 1))
    }
}

#[test]
fn a_saved_image_shows_on_a_sleeping_sprite_under_a_dialog_and_a_broken_one_does_not() {
    let mut studio = Studio::new();
    studio.save("a.png", png(&plain_image(4, 4, RED)));
    let image: Image = studio.assets.load("a.png").unwrap();
    studio.game.with_context(|cx| {
        cx.add(ImageSprite::new(&image).with_anchor(Anchor::TOP_LEFT));
        cx.push_dialog(|_: &mut Context| {});
    });
    assert_eq!(studio.colors([1, 6]), [RED, Color::BLACK]);
    assert!(!studio.save("unused.png", ""));

    let green = png(&plain_image(8, 4, GREEN));
    assert!(studio.save("a.png", &green));
    assert_eq!((studio.colors([1, 6]), image.width()), ([GREEN; 2], 8));
    studio.save("a.png", &green[..30]);
    assert_eq!(studio.colors([1, 6]), [GREEN; 2]);
    studio.save("a.png", png(&plain_image(4, 4, BLUE)));
    assert_eq!(studio.colors([1, 6]), [BLUE, Color::BLACK]);
}

#[test]
fn a_file_is_followed_when_it_is_saved_in_another_normal_form() {
    let mut studio = Studio::new();
    studio.save("\u{e9}.png", png(&plain_image(1, 1, RED)));
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'><image href='e\u{301}.png'/></svg>";
    studio.save("a.svg", svg);
    let images = ["e\u{301}.png", "a.svg"].map(|path| studio.assets.load::<Image>(path).unwrap());
    fs::remove_file(studio.folder.path().join("\u{e9}.png")).unwrap();
    assert!(studio.save("e\u{301}.png", png(&plain_image(1, 1, GREEN))));
    assert_eq!(images.map(|image| image.pixel(0, 0)), [Some(GREEN); 2]);
}

#[test]
fn a_sheet_follows_its_file_and_an_image_that_comes_later_and_survives_losing_frames() {
    let sheet = |image: &str, frames: &[(&str, u8)]| {
        let frames = frames.iter().map(|(name, x)| {
            format!("<SubTexture name='{name}' x='{x}' y='0' width='2' height='2'/>")
        });
        format!("<TextureAtlas imagePath='{image}'>{}</TextureAtlas>", String::from_iter(frames))
    };
    let mut studio = Studio::new();
    studio.save("a.png", png(&Image::from_fn(4, 2, |x, _| if x < 2 { RED } else { GREEN })));
    studio.save("s.xml", sheet("a.png", &[("idle", 0), ("run1", 0)]));
    let sprite = ImageSprite::from_sheet(studio.assets.load::<SpriteSheet>("s.xml").unwrap());
    studio.game.with_context(|cx| {
        cx.add(sprite.with_anchor(Anchor::TOP_LEFT).with_animation(ImageAnimation::named("run")))
    });

    studio.save("s.xml", sheet("a.png", &[("idle", 0), ("run1", 2)]));
    assert_eq!(studio.colors([1]), [GREEN]);
    studio.save("s.xml", sheet("b.png", &[("idle", 0)]));
    assert_eq!(studio.colors([1]), [GREEN]);
    studio.save("b.png", png(&plain_image(2, 2, BLUE)));
    studio.game.advance(0.5);
    assert_eq!(studio.colors([1]), [BLUE]);
}

#[test]
fn a_copy_of_a_prefab_is_made_afresh_where_it_stands() {
    let rat = |text: &str, health: u8| {
        format!(
            "TextSprite(text: \"{text}\", components: [Health(max: {health})], children: [Group()])"
        )
    };
    let mut studio = Studio::new();
    studio.save("base.ron", rat("old", 5));
    studio.save("rat.ron", r#"(extends: "base.ron", name: "rat")"#);
    let prefab = Factory::new(studio.assets.clone()).load("rat.ron").unwrap();
    let first = studio.game.with_context(|cx| cx.spawn(&prefab, cx.root(), vec2(30.0, 40.0)));
    studio.game.with_context(|cx| cx.attach(first, Collider::new(Shape::point(Vec2::ZERO))));
    studio.game.with_context(|cx| cx[first.cast::<TextSprite>()].set_visible(false));

    studio.save("base.ron", rat("new", 9));
    studio.save("base.ron", "TextSprite(txet");
    let second = studio.game.with_context(|cx| cx.spawn(&prefab, cx.root(), vec2(30.0, 40.0)));
    studio.game.advance(FRAME);
    let scene = studio.game.scene();
    for rat in [first, second] {
        let text = &scene[rat.cast::<TextSprite>()];
        assert_eq!(
            (text.text(), text.position(), scene.name(rat)),
            ("new", vec2(30.0, 40.0), Some("rat"))
        );
        assert_eq!(
            (scene.component::<Health>(rat).unwrap().max(), scene.children(rat).count()),
            (9.0, 1)
        );
    }
    assert!(scene.has_component::<Collider>(first));
    assert!(!scene[first.cast::<TextSprite>()].is_visible());
}

#[test]
fn only_what_a_change_to_a_level_concerns_is_made_afresh() {
    let level = |children: &[&str]| format!("Group(children: [{}])", children.join(", "));
    let rat = r#"Sprite(name: "rat", components: [Health(max: 5)])"#;
    let (bat, cat) = (r#"Sprite(name: "bat")"#, r#"Sprite(name: "cat")"#);
    let mut studio = Studio::new();
    studio.save("level.ron", level(&[rat, r#"TextSprite(name: "sign", text: "Old")"#, bat, cat]));
    let prefab = Factory::new(studio.assets.clone()).load("level.ron").unwrap();
    let (top, [rat_id, sign]) = studio.game.with_context(|cx| {
        let top = cx.spawn(&prefab, cx.root(), Vec2::ZERO);
        let [rat, sign, bat] = ["rat", "sign", "bat"].map(|name| cx.named(name).unwrap());
        cx.send(rat, Damage::new(2.0));
        cx[sign.cast::<TextSprite>()].set_position(vec2(7.0, 0.0));
        cx.remove(bat);
        (top, [rat, sign])
    });

    let (sign_now, owl) = (r#"TextSprite(name: "sign", text: "New")"#, r#"Group(name: "owl")"#);
    studio.save("level.ron", level(&[owl, sign_now, rat, bat]));
    let scene = studio.game.scene();
    let names = Vec::from_iter(scene.children(top).map(|child| scene.name(child).unwrap()));
    assert_eq!(names, ["owl", "sign", "rat"]);
    assert_eq!(scene.component::<Health>(rat_id).unwrap().current(), 3.0);
    let sign = &scene[sign.cast::<TextSprite>()];
    assert_eq!((sign.text(), sign.position()), ("New", vec2(7.0, 0.0)));
}

#[test]
fn an_object_whose_properties_change_keeps_its_id_and_stays_where_play_has_put_it() {
    let map = |x: u8, health: u8| {
        format!(
            r#"<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"><objectgroup id="1">
            <object id="1" name="rat" type="Rat" x="{x}" y="0"><properties>
            <property name="Health.max" type="int" value="{health}"/></properties></object></objectgroup></map>"#
        )
    };
    let mut studio = Studio::new();
    studio.save("prefabs/rat.ron", "Sprite(components: [Health(max: 1)])");
    studio.save("m.tmx", map(10, 5));
    let (file, factory) =
        (studio.assets.load::<TiledMap>("m.tmx").unwrap(), Factory::new(studio.assets.clone()));
    let rat = studio.game.with_context(|cx| {
        cx.spawn_map(file, cx.root(), &factory).unwrap();
        let rat = cx.named("rat").unwrap().cast::<Sprite>();
        cx[rat].move_by(vec2(0.0, 3.0));
        rat
    });
    for (x, health, place) in [(10, 8, vec2(10.0, 3.0)), (20, 9, vec2(20.0, 0.0))] {
        studio.save("m.tmx", map(x, health));
        let scene = studio.game.scene();
        let most = scene.component::<Health>(rat).unwrap().max();
        assert_eq!((scene[rat].position(), most), (place, health.into()));
    }
}

#[test]
fn a_map_changes_in_place_and_keeps_what_the_game_has_in_it() {
    let mut studio = Studio::new();
    studio.save("wall.png", png(&plain_image(10, 10, RED)));
    studio.save("m.tmx", village::map(&["#.abc"], &[]));
    let (map, factory) =
        (studio.assets.load::<TiledMap>("m.tmx").unwrap(), Factory::new(studio.assets.clone()));
    let (hero, a, walls) = studio.game.with_context(|cx| {
        cx.spawn_map(map, cx.root(), &factory).unwrap();
        (
            cx.add_to(cx.named("Things").unwrap(), Sprite::new()),
            cx.named("a"),
            cx.named("Walls").unwrap(),
        )
    });

    studio.save("m.tmx", village::map(&[".#a.b"], &[]));
    studio.save("wall.png", png(&plain_image(10, 10, GREEN)));
    studio.save("m.tmx", "<map");
    studio.game.advance(FRAME);
    assert_eq!(studio.colors([5, 15]), [Color::BLACK, GREEN]);
    let scene = studio.game.scene();
    assert!(scene.contains(hero) && scene.get(walls.cast::<TileMap>()).is_some());
    assert_eq!((scene.named("a"), scene.named("c")), (a, None));
    assert_eq!(scene.world_position(scene.named("b").unwrap()), Some(vec2(40.0, 0.0)));
    let solids = [5.0, 15.0].map(|x| {
        studio.game.with_context(|cx| cx.overlapping(&Shape::point(vec2(x, 5.0)), 1).len())
    });
    assert_eq!(solids, [0, 1]);
}

#[test]
fn npcs_take_a_way_that_has_been_opened_in_the_editor() {
    let mut studio = Studio::new();
    studio.save("wall.png", png(&plain_image(10, 10, RED)));
    studio.save("m.tmx", village::map(&["a#b"], &[]));
    let ada = village::npc("Ada", r#""06:00": "m/a", "08:01": "m/b""#);
    studio.save("world.ron", format!(r#"(areas: {{"m": "m.tmx"}}, npcs: [{ada}])"#));
    studio.game = village::visiting(&studio.assets, "m/a");
    studio.game.advance(5.0);
    assert_eq!(village::whereabouts(&mut studio.game, "Ada").1, middle(0, 0));

    studio.save("m.tmx", village::map(&["a.b"], &[]));
    studio.game.advance(3.0);
    assert_eq!(studio.game.scene().find::<Group>("Ada").unwrap().position(), middle(2, 0));
}

#[test]
fn every_screen_follows_the_worlds_file_and_so_does_an_area_entered_later() {
    let mut studio = Studio::new();
    studio.save("wall.png", png(&plain_image(10, 10, RED)));
    studio.save("m.tmx", village::map(&["a.b"], &[]));
    let ada = village::npc("Ada", r#""06:00": "m/a""#);
    studio.save("world.ron", format!(r#"(areas: {{"m": "m.tmx"}}, npcs: [{ada}])"#));
    studio.game = Harness::new(empty_app().with_shared(village::world(&studio.assets).unwrap()));
    studio.save("m.tmx", village::map(&[".ab"], &[]));
    let enter = |cx: &mut Context| {
        let hero = cx.add(Sprite::new());
        cx.enter_area("m/a", hero).unwrap();
        assert_eq!(cx[hero].position(), middle(1, 0));
    };
    studio.game.with_context(enter);
    studio.game.with_context(|cx| cx.push_screen(enter));

    studio.save("world.ron", r#"(areas: {"l": "m.tmx", "m": "m.tmx"})"#);
    for _ in 0..2 {
        studio.game.advance(0.1);
        assert_eq!(studio.game.scene().named("Ada"), None);
        assert_eq!(
            village::ask(&mut studio.game, |world| world.area().map(String::from)).unwrap(),
            "m"
        );
        studio.game.back();
    }
}

#[test]
fn a_copy_that_becomes_another_kind_steps_is_named_and_keeps_the_drones_that_others_gave_it() {
    struct Ticker(Log, &'static str);

    impl Drone for Ticker {
        fn update(&mut self, _: DroneId, _: &mut Context) {
            self.0.note(self.1);
        }
    }

    struct Walker(Sprite, Log);

    #[entity(extends(0: Sprite))]
    impl Entity for Walker {
        fn on_attach(&mut self, cx: &mut Context) {
            cx.link_drone(cx.me(), Ticker(self.1.clone(), "own"));
        }

        fn fixed_update(&mut self, _: &mut Context) -> Activity {
            self.1.note("step");
            Activity::Awake
        }
    }

    #[derive(Clone, serde::Deserialize)]
    struct Nothing {}

    let (mut studio, log) = (Studio::new(), Log::default());
    let [noter, listed] = [log.clone(), log.clone()];
    let factory = Factory::new(studio.assets.clone())
        .with_drone("Ticker", move |Nothing {}| Ticker(listed.clone(), "listed"))
        .with_entity("Post", |Nothing {}| Sprite::new())
        .with_entity("Walker", move |Nothing {}| Walker(Sprite::new(), noter.clone()));
    studio.save("a.ron", "Post()");
    let prefab = factory.load("a.ron").unwrap();
    let copy = studio.game.with_context(|cx| cx.spawn(&prefab, cx.root(), Vec2::ZERO));
    studio.game.with_context(|cx| cx.link_drone(copy, Ticker(log.clone(), "given")));
    for text in ["Walker(components: [Ticker()])", "Walker(z: 1, components: [Ticker()])"] {
        studio.save("a.ron", text);
        studio.game.frame(FRAME);
        assert_eq!(log.take(), "step, given, listed, own");
    }
    studio.game.with_context(|cx| {
        cx.lend(copy, |_, cx| {
            assert_eq!(cx.count::<Walker>(), 1);
            assert_panics("the `Walker`", || cx.get(copy).is_some());
        });
    });
}

#[test]
fn an_aseprite_file_shows_as_soon_as_it_is_saved() {
    let mut studio = Studio::new();
    studio.save("a.aseprite", crate::aseprite::walker(RED));
    let sheet: SpriteSheet = studio.assets.load("a.aseprite").unwrap();
    let sprite = ImageSprite::from_sheet(sheet).with_filter(Filter::Nearest).at(vec2(2.0, 3.0));
    studio.game.with_context(|cx| cx.add(sprite));
    assert_eq!(studio.colors([0]), [RED]);
    assert!(studio.save("a.aseprite", crate::aseprite::walker(BLUE)));
    assert_eq!(studio.colors([0]), [BLUE]);
}

#[test]
fn a_saved_timeline_poses_a_puppet_that_had_come_to_rest() {
    let mut studio = Studio::new();
    let pose = |x| {
        format!(
            r#"(start: "a", clips: {{"a": (seconds: 0, tracks: {{"position": [(0, ({x}, 0))]}})}})"#
        )
    };
    studio.save("a.timeline.ron", pose(1));
    let timeline: footlight::Timeline = studio.assets.load("a.timeline.ron").unwrap();
    let animator = footlight::Animator::new(timeline, &Factory::new(studio.assets.clone()));
    let puppet = studio.game.with_context(|cx| cx.add(Sprite::new()));
    studio.game.with_context(|cx| cx.attach(puppet, animator));
    studio.game.advance(0.1);
    assert!(studio.save("a.timeline.ron", pose(2)));
    studio.game.advance(0.1);
    assert_eq!(studio.game.scene()[puppet].position().x, 2.0);
}

#[derive(footlight::Inspect)]
struct Armor {
    strength: f32,
}

impl Component for Armor {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        cx.attach(cx.me(), Health::new(self.strength));
    }
}

#[test]
fn what_a_component_has_attached_is_made_afresh_with_it() {
    let knight = |strength: u8| format!("Sprite(components: [Armor(strength: {strength})])");
    let mut studio = Studio::new();
    studio.save("knight.ron", knight(5));
    let factory = Factory::new(studio.assets.clone()).with_kind::<Armor>("Armor");
    let prefab = factory.load("knight.ron").unwrap();
    let copy = studio.game.with_context(|cx| cx.spawn(&prefab, cx.root(), Vec2::ZERO));
    studio.save("knight.ron", knight(9));
    studio.game.advance(FRAME);
    assert_eq!(studio.game.scene().component::<Health>(copy).unwrap().max(), 9.0);
}
