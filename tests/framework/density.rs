//! Images that are drawn from a copy that suits the screen.

use footlight::prelude::*;

use crate::support::*;

const HALVES: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="20" height="10">
    <rect width="10.5" height="10" fill="#f00"/><rect x="15" width="5" height="10" fill="#0f0" opacity="0.5"/></svg>"##;

fn shown(image: &Image) -> Harness {
    let mut game = empty_game();
    game.with_context(|cx| cx.add(ImageSprite::new(image).with_anchor(Anchor::TOP_LEFT)));
    game
}

#[test]
fn the_smallest_variant_that_is_sharp_is_drawn_at_the_size_of_the_base() {
    let images = [
        ("a.png", plain_image(4, 4, RED)),
        ("A@2x.png", plain_image(8, 8, GREEN)),
        ("a@4x.png", plain_image(16, 16, BLUE)),
    ];
    let image: Image = files(&[], &images).load("a.png").unwrap();
    let mut game = shown(&image);
    for (pixels, expected) in
        [(50, RED), (100, RED), (150, GREEN), (200, GREEN), (300, BLUE), (600, BLUE), (100, RED)]
    {
        game.resize(pixels, pixels);
        let edge = 4 * pixels / 100;
        assert_eq!(
            [edge - 1, edge].map(|x| color_at(&mut game, x, 0)),
            [expected, Color::BLACK],
            "at {pixels}"
        );
    }
    assert_eq!(image.size(), vec2(4.0, 4.0));
}

#[test]
fn a_frame_of_a_grid_is_the_same_frame_of_its_variant_and_a_broken_variant_is_passed_over() {
    let sharp = Image::from_fn(8, 4, |x, _| if x < 4 { GREEN } else { BLUE });
    let assets =
        files(&[("a@3x.png", "broken")], &[("a.png", plain_image(4, 2, RED)), ("a@2x.png", sharp)]);
    let mut game = shown(&assets.load("a.png").unwrap());
    game.with_context(|cx| {
        cx.for_each_mut::<ImageSprite>(|_, sprite| {
            sprite.set_grid(2, 1);
            sprite.goto_frame(1);
        });
    });
    for (pixels, expected) in [(200, BLUE), (300, RED)] {
        game.resize(pixels, pixels);
        assert_eq!(color_at(&mut game, 0, 0), expected);
    }
}

#[test]
fn an_svg_is_rasterised_for_the_screen() {
    let image = Image::from_bytes("halves.svg", HALVES.as_bytes()).unwrap();
    assert_eq!(
        (image.size(), image.pixel(17, 5).unwrap().to_bytes()),
        (vec2(20.0, 10.0), [0, 255, 0, 128])
    );
    assert!(image.pixel(10, 5).unwrap().to_bytes()[3].abs_diff(128) <= 1);

    // The edge at 10.5 is soft at 1:1, and falls between two pixels at any even scale.
    let mut game = shown(&image);
    for scale in [2, 4] {
        game.resize(100 * scale, 100 * scale);
        let edge = 21 * scale / 2;
        assert_eq!([edge - 1, edge].map(|x| color_at(&mut game, x, 5)), [RED, Color::BLACK]);
    }
}

#[test]
fn an_svg_reaches_only_other_assets_and_a_bad_one_is_refused_by_name() {
    let load = |text: &str| {
        files(&[("ui/a.svg", text)], &[("blue.png", plain_image(4, 4, BLUE))])
            .load::<Image>("ui/a.svg")
    };
    let holding = |href: &str| {
        HALVES.replace(
            "</svg>",
            &format!(r#"<image xlink:href="{href}" width="4" height="4"/></svg>"#),
        )
    };
    assert_eq!(load(&holding("../blue.png")).unwrap().pixel(2, 2), Some(BLUE));
    let outside = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/hero.png");
    assert_fails(load(&holding(outside)), &format!("ui/a.svg: {outside}: the path leads out"));
    assert_fails(load(&holding("red.png")), "ui/a.svg: ui/red.png: there is no such asset");
    assert_fails(load(&HALVES[..150]), "ui/a.svg:2: the XML is cut off");
    assert_fails(
        load(&HALVES.replace("\"20\"", "\"20000\"")),
        "ui/a.svg: an image of 20000×10 pixels is past the limit",
    );
    for tile in ["width='99999' height='9'", "width='9' height='9' patternTransform='scale(9999)'"]
    {
        let tiled = format!(
            "<pattern id='p' {tile} patternUnits='userSpaceOnUse'><rect width='1' height='1'/></pattern>
             <g opacity='0.5'><rect width='9' height='9' fill='url(#p)'/></g></svg>"
        );
        assert_fails(load(&HALVES.replace("</svg>", &tiled)), "ui/a.svg: a pattern or image in");
    }
    assert_fails(load(&format!("<svg>{}", "<g>".repeat(100_000))), "ui/a.svg:1: XML can be 128");
}
