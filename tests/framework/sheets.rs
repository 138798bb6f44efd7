//! Sprite sheets in each format, and their animations.

use footlight::prelude::*;
use footlight::{Backend, ErrorKind, Factory};

use crate::support::*;

fn load(name: &str, text: &str) -> footlight::Result<SpriteSheet> {
    let images = ["art/page.png", "art/two.png"].map(|path| (path, numbered_image(16, 16)));
    files(&[(name, text)], &images).load(name)
}

/// Frames 0 to 3 last 100, 200, 300 and 400 ms.
fn aseprite(tag: &str) -> SpriteSheet {
    let frame = |n: u32| {
        format!(
            r#""f {}.ase": {{"frame": {{"x": {n}, "y": 0, "w": 1, "h": 1}}, "duration": {}}}"#,
            9 - n,
            100 * (n + 1)
        )
    };
    let frames = [0, 1, 2, 3].map(frame).join(",");
    let meta = format!(
        r#"{{"image": "page.png", "frameTags": [{{"name": "go", "from": 1, "to": 3, {tag}}}]}}"#
    );
    load("art/a.json", &format!(r#"{{"frames": {{{frames}}}, "meta": {meta}}}"#)).unwrap()
}

/// The frame in the middle of each tenth of a second.
fn played(sheet: &SpriteSheet, animation: ImageAnimation, tenths: usize) -> String {
    let mut scene = Scene::new();
    let sprite = scene.add(ImageSprite::from_sheet(sheet).with_animation(animation));
    let steps = [0.05].into_iter().chain([0.1].repeat(tenths - 1));
    String::from_iter(steps.map(|dt| {
        scene.advance(dt);
        scene[sprite].frame().to_string()
    }))
}

#[test]
fn a_tag_plays_in_its_direction_at_its_frames_own_pace() {
    for (tag, expected) in [
        (r#""direction": "forward""#, "11222333311222333311"),
        (r#""direction": "reverse""#, "33332221133332221133"),
        (r#""direction": "pingpong""#, "11222333322211222333"),
        (r#""direction": "pingpong_reverse""#, "33332221122233332221"),
        (r#""direction": "reverse", "repeat": "1""#, "33332221111111111111"),
        (r#""direction": "pingpong", "repeat": "2""#, "11222333322211111111"),
    ] {
        assert_eq!(played(&aseprite(tag), ImageAnimation::named("go"), 20), expected, "{tag}");
    }
    let sheet = aseprite(r#""repeat": "1""#);
    assert_eq!(
        played(
            &sheet,
            ImageAnimation::named("go").with_frame_delay(0.1).with_trend(Trend::Loop),
            5
        ),
        "12312"
    );
    assert_eq!(played(&sheet, ImageAnimation::new([1, 0]), 5), "11011");
    // By the numbers in the names, which here run against the file's order.
    assert_eq!(played(&sheet, ImageAnimation::named("f").with_frame_delay(0.1), 4), "3210");
}

#[test]
fn numbered_frames_are_a_run_in_the_order_of_their_numbers() {
    let names = ["walk_10.png", "walk_9.png", "tree", "fly/2", "fly/1", "Hit (1)", "7", "v1.5"];
    let frames = names
        .map(|name| format!(r#"<SubTexture name="{name}" x="0" y="0" width="1" height="1"/>"#));
    let sheet = load(
        "art/page.xml",
        &format!(r#"<TextureAtlas imagePath="sheet.png">{}</TextureAtlas>"#, frames.concat()),
    )
    .unwrap();
    assert_eq!(Vec::from_iter(sheet.animation_names()), ["Hit", "fly", "page", "v1", "walk"]);
    assert_eq!(played(&sheet, ImageAnimation::named("walk"), 3), "101");
    assert_eq!(
        [sheet.frame_named("walk_9"), sheet.frame_named("walk_9.png"), sheet.frame_named("walk")],
        [Some(1), Some(1), None]
    );
    assert_panics("art/page.xml has no animation `wlak`; did you mean `walk`?", || {
        played(&sheet, ImageAnimation::named("wlak"), 1)
    });
    assert_panics("has no frame `three`; did you mean `tree`?", || {
        ImageSprite::from_sheet(&sheet).goto_frame_named("three")
    });
}

/// In each, 3 × 2 pixels that belong at (1, 2) of 6 × 5 are stored turned, at (4, 8).
fn turned_and_trimmed_frames_are_shown_as_they_were_drawn(backend: Backend) {
    let json = r#"{"frames": [{"filename": "a", "frame": {"x": 4, "y": 8.0, "w": 3, "h": 2}, "rotated": true,
        "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 6, "h": 5}, "pivot": {"x": 0, "y": 0}}],
        "meta": {"image": "C:\\Users\\me\\page.png"}}"#;
    let xml = r#"<TextureAtlas imagePath="..\ART\Page.PNG"><SubTexture name="a" x="4" y="8" width="2" height="3" rotated="true"
        frameX="-1" frameY="-2" frameWidth="6" frameHeight="5" pivotX="0" pivotY="0"/></TextureAtlas>"#;
    let older = "\r\ntwo.png\r\nsize: 16,16\r\nb\r\n  xy: 0, 0\r\n  size: 1, 1\r\n\r\npage.png\r\na\r\n  rotate: true\r\n  xy: 4, 8\r\n  size: 3, 2\r\n  orig: 6, 5\r\n  offset: 1, 1\r\n";
    let newer = "\u{feff}page.png\na\nbounds:4,8,3,2\noffsets:1,1,6,5\nrotate:90";
    for (name, text, is_clockwise) in [
        ("a.json", json, true),
        ("a.xml", xml, true),
        ("a.atlas", older, false),
        ("b.atlas", newer, false),
    ] {
        let mut sprite = ImageSprite::from_sheet(load(&format!("art/{name}"), text).unwrap());
        sprite.goto_frame_named("a");
        assert_eq!(sprite.anchor(), if is_clockwise { Anchor::TOP_LEFT } else { Anchor::CENTER });
        assert_eq!((sprite.size(), sprite.image().name()), (vec2(6.0, 5.0), "art/page.png"));
        let mut game = game_on(backend);
        game.with_context(|cx| cx.add(sprite.with_anchor(Anchor::TOP_LEFT)));
        let picture = game.screenshot();
        for (x, y) in (0..7).flat_map(|x| (0..6).map(move |y| (x, y))) {
            let expected = match (x, y) {
                (1..4, 2..4) if is_clockwise => numbered(4 + (3 - y), 8 + (x - 1)),
                (1..4, 2..4) => numbered(4 + (y - 2), 8 + (3 - x)),
                _ => Color::BLACK,
            };
            assert_eq!(picture.pixel(x, y), Some(expected), "{name} at {x}, {y}");
        }
    }
}

on_both_backends!(turned_and_trimmed_frames_are_shown_as_they_were_drawn);

#[test]
fn a_mistake_in_a_sheet_names_the_file_and_the_cause() {
    let json = |frame: &str, meta: &str| {
        format!(
            "{{\"frames\": [\n{{\"filename\": \"a\", \"frame\": {{{frame}}}}}], \"meta\": {{{meta}}}}}"
        )
    };
    let (whole, page) = (r#""x": 0, "y": 0, "w": 16, "h": 16"#, r#""image": "page.png""#);
    for (text, expected) in [
        (
            json(whole, r#""image": "pgae.png""#),
            ": art/pgae.png: there is no such asset; did you mean `art/page.png`?",
        ),
        (
            json(whole, r#""image": "../../page.png""#),
            ": ../../page.png: the path leads out of the assets",
        ),
        (
            json(r#""x": 1, "y": 0, "w": 16, "h": 16"#, page),
            ": the frame \"a\" reaches past the 16×16 pixels of art/page.png",
        ),
        (json(r#""x": 1"#, page), ":2: this is not a sprite sheet: missing field `y`"),
        (
            json(whole, &format!(r#"{page}, "frameTags": [{{"name": "t", "from": 0, "to": 1}}]"#)),
            ": the tag \"t\" runs from 0 to 1",
        ),
        (json(whole, page)[..30].into(), ":2: the file ends too soon"),
        ("{}".into(), ": there are no frames"),
        (" ".into(), ": the file is empty"),
        (
            "<TextureAtlas>\n<SubTexture name='a' x='left'/></TextureAtlas>".into(),
            ":2: `SubTexture` needs `width`",
        ),
        ("<TextureAtlas>\n<SubTexture/>".into(), ":2: the file ends too soon"),
        ("page.png\na\nbounds: 1,2,3".into(), ":2: `bounds` of \"a\" needs 4 whole numbers"),
    ] {
        assert_fails(load("art/s", &text), &format!("art/s{expected}"));
    }
    assert_eq!(load("art/s", &"<a>".repeat(1_000_000)).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_prefab_names_a_sheet_and_its_animation() {
    let factory = Factory::new(emberfield::res::all());
    let read = |fields: &str| {
        factory.read("a.ron", format!("ImageSprite(sheet: \"villagers.json\", {fields})"))
    };
    let mut scene = Scene::new();
    let sprites =
        [r#"animation: (name: "farmer side")"#, r#"frame_name: "farmer up 1""#].map(|fields| {
            let sprite =
                scene.with_context(|cx| cx.spawn(&read(fields).unwrap(), cx.root(), Vec2::ZERO));
            scene[sprite.cast::<ImageSprite>()].frame()
        });
    assert_eq!(sprites, [4, 9]);
    assert_fails(
        read(r#"animation: (name: "farmer sied")"#),
        "a.ron:1: assets/villagers.json has no animation",
    );
}
