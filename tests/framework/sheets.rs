//! Sprite sheets in each format, and their animations.

use footlight::prelude::*;
use footlight::{Backend, ErrorKind, Factory};
use serde_json::{Value, json};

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
fn a_region_that_is_stored_upside_down_is_shown_upright() {
    let sheet = load("art/a.atlas", "page.png\na\nbounds:4,8,3,2\noffsets:1,1,6,5\nrotate:180\n");
    let sprite = ImageSprite::from_sheet(sheet.unwrap()).with_anchor(Anchor::TOP_LEFT);
    let mut game = empty_game();
    game.with_context(|cx| cx.add(sprite));
    let picture = game.screenshot();
    for (x, y) in (0..7).flat_map(|x| (0..6).map(move |y| (x, y))) {
        let is_drawn = (1..4).contains(&x) && (2..4).contains(&y);
        let expected = if is_drawn { numbered(4 + (3 - x), 8 + (3 - y)) } else { Color::BLACK };
        assert_eq!(picture.pixel(x, y), Some(expected), "at {x}, {y}");
    }
}

#[test]
fn a_flip_mirrors_a_frame_about_its_pivot() {
    let xml = r#"<TextureAtlas imagePath="page.png"><SubTexture name="a" x="4" y="8" width="2" height="3" rotated="true"
        frameX="-1" frameY="-2" frameWidth="8" frameHeight="6" pivotX="2" pivotY="6"/></TextureAtlas>"#;
    let sprite = || ImageSprite::from_sheet(load("art/a.xml", xml).unwrap()).at(vec2(50.0, 50.0));
    let (mut flipped, mut scaled) = (empty_game(), empty_game());
    let one = flipped.with_context(|cx| cx.add(sprite()));
    let other = scaled.with_context(|cx| cx.add(sprite()));
    for (scale, corner) in [
        (vec2(1.0, 1.0), vec2(-2.0, -6.0)),
        (vec2(-1.0, 1.0), vec2(-6.0, -6.0)),
        (vec2(1.0, -1.0), vec2(-2.0, 0.0)),
        (vec2(-1.0, -1.0), vec2(-6.0, 0.0)),
    ] {
        scaled.with_context(|cx| cx[other].set_scale(scale));
        flipped.with_context(|cx| {
            cx[one].set_flip_x(scale.x < 0.0);
            cx[one].set_flip_y(scale.y < 0.0);
        });
        assert!(flipped.screenshot().pixels() == scaled.screenshot().pixels(), "{scale}");
        let sprite = &flipped.scene()[one];
        assert_eq!(sprite.bounds(), Rect::new(corner.x, corner.y, 8.0, 6.0));
        let (inked, clear) = (vec2(1.5, -2.5) * scale, vec2(2.5, -2.5) * scale);
        assert_eq!([inked, clear].map(|point| sprite.opacity_at(point)), [1.0, 0.0]);
    }
}

/// The names of the frames that each tag plays, with `|` between tags.
fn tagged(version: &str, names: &str, tags: &[(&str, usize, usize)]) -> footlight::Result<String> {
    let names = Vec::from_iter(names.split(", "));
    let frames = names
        .iter()
        .map(|name| json!({"filename": name, "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}));
    let listed = tags
        .iter()
        .map(|(name, from, to)| json!({"name": name, "from": from, "to": to, "repeat": "1"}));
    let meta =
        json!({"image": "page.png", "version": version, "frameTags": Value::from_iter(listed)});
    let sheet =
        load("art/a.json", &json!({"frames": Value::from_iter(frames), "meta": meta}).to_string())?;
    let shown =
        tags.iter().filter(|tag| sheet.animation_names().any(|name| name == tag.0)).map(|tag| {
            let mut frames = played(&sheet, ImageAnimation::named(tag.0), names.len()).into_bytes();
            frames.dedup();
            Vec::from_iter(frames.iter().map(|digit| names[usize::from(digit - b'0')])).join(", ")
        });
    Ok(Vec::from_iter(shown).join(" | "))
}

#[test]
fn a_tag_plays_its_own_frames_when_aseprite_has_left_some_out() {
    let bat = "bat 0, bat 2, bat 3, bat 4, bat 5";
    let cases: [(&str, &[_], &str); 14] = [
        (bat, &[("a", 3, 4), ("b", 4, 5)], "bat 3, bat 4 | bat 4, bat 5"),
        (bat, &[("a", 0, 2), ("empty", 1, 1), ("b", 5, 7)], "bat 0, bat 2 | bat 5"),
        ("b 1.aseprite, b 2.aseprite, b 3.aseprite", &[("a", 1, 2)], "b 1.aseprite, b 2.aseprite"),
        ("b 0, b 1", &[("a", 0, 2)], "b 0, b 1"),
        ("0, 2, 3", &[("a", 2, 3)], "2, 3"),
        // Counted from 1.
        ("b 1, b 2, b 3", &[("a", 0, 0), ("c", 1, 2)], "b 1 | b 2, b 3"),
        ("b_001, b_002, b_003", &[("a", 1, 1)], "b_002"),
        ("b_001, b_003, b_004", &[("a", 2, 3)], "b_003, b_004"),
        // Split layers, split tags, and names of tags.
        ("b (x) 0, b (x) 2, b (y) 0, b (y) 1", &[("a", 1, 2)], "b (x) 2"),
        (
            "b #up 0, b #down 0, b #down 1",
            &[("up", 1, 1), ("down", 3, 4)],
            "b #up 0 | b #down 0, b #down 1",
        ),
        ("b #down 0, b #down 1", &[("up", 0, 1), ("down", 2, 3)], "b #down 0, b #down 1"),
        ("a:0, a:2, c:0, c:1", &[("a", 0, 2), ("c", 3, 4)], "a:0, a:2 | c:0, c:1"),
        // Two tags of one name, of which the first is played.
        (
            "a:0, c:0, a:0, :3",
            &[("a", 0, 0), ("c", 1, 1), ("a", 2, 2), ("e", 3, 3)],
            "a:0 | c:0 | a:0 | :3",
        ),
        ("a:0, c:0, a:2", &[("a", 0, 2), ("c", 1, 1)], "a:0, c:0, a:2 | c:0"),
    ];
    for (names, tags, expected) in cases {
        assert_eq!(tagged("1.3.14-x64", names, tags).unwrap(), expected, "{names}");
    }
    // This release counted only the frames that it wrote.
    assert_eq!(tagged("1.2.25-x64", bat, &[("a", 2, 3)]).unwrap(), "bat 3, bat 4");
    assert_fails(
        tagged("1.3", "b 0, b 1", &[("a", 0, 99)]),
        "art/a.json: the tag \"a\" runs from 0 to 99",
    );
}

#[test]
fn an_atlas_that_is_cut_off_is_refused_and_a_whole_one_needs_no_last_line_break() {
    let region = |name, x| {
        format!("{name}\n xy: {x}, 0\n size: 2, 12\n orig: 4, 14\n offset: 0, 0\n index: -1\n")
    };
    let older = format!("page.png\nsize: 16, 16\n{}{}", region("a", 0), region("b", 4));
    let start = "page.png\nsize:16,16\na\nbounds:0,0,2,2\n";
    let last_regions = ["b\nbounds:4,0,2,16\n", "b\nbounds:4,0,2,2\noffsets:0,0,4,14\n"];
    for whole in
        last_regions.map(|region| format!("{start}{region}")).into_iter().chain([older.clone()])
    {
        assert_eq!(load("art/s", whole.trim_end()).unwrap().frame_count(), 2);
        // In the newer form, each line but `bounds` can be left out.
        let last_line = whole.trim_end().rfind('\n').unwrap();
        let first = if whole == older { whole.find("b\n").unwrap() } else { last_line + 1 };
        for length in first + 1..whole.len() - 1 {
            assert_fails(load("art/s", &whole[..length]), "art/s:");
        }
    }
    assert_fails(
        load("art/s", &format!("{start}b\nbounds:4,0,2,1")),
        "art/s:5: the atlas is cut off: it stops at `bounds: 4,0,2,1`",
    );
    // There is room for 12 only if it is turned.
    assert_fails(
        load("art/s", &format!("{start}b\nbounds:0,14,2,1")),
        "art/s:5: the atlas is cut off",
    );
    assert_fails(load("art/s", &format!("{start}\ntwo.png\n")), "art/s:6: the atlas is cut off");
}

#[test]
fn the_names_of_images_frames_and_animations_match_in_either_normal_form() {
    for (written, stored) in [("\u{e9}", "e\u{301}"), ("e\u{301}", "\u{e9}")] {
        let atlas = format!("{written}.png\n{written}_1\nbounds:0,0,1,1\n");
        let assets =
            files(&[("a.atlas", &atlas)], &[(&format!("{stored}.png"), numbered_image(1, 1))]);
        let sheet: SpriteSheet = assets.load("a.atlas").unwrap();
        assert_eq!(sheet.frame_named(&format!("{stored}_1")), Some(0));
        assert_eq!(played(&sheet, ImageAnimation::named(stored), 1), "0");
    }
}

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
