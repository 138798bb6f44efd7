//! Layout, sharpness and the glyph atlas.

use footlight::prelude::*;
use footlight::{Backend, Tolerance};

use crate::square_font;
use crate::support::*;

const GLYPH_BUDGET: usize = 12 << 20;
const GLYPH_PAGE: usize = 4 << 20;

on_both_backends!(
    glyphs_are_sharp_at_any_density_and_offset,
    sleeping_text_survives_zoom_and_eviction
);

/// One font pixel is one unit.
fn squares(text: &str) -> TextSprite {
    TextSprite::new(text)
        .with_font(square_font::font())
        .with_font_size(8.0)
        .with_anchor(Anchor::TOP_LEFT)
}

/// The box around the lit pixels of some rows, all of which must be fully lit.
fn ink(picture: &Image, rows: std::ops::Range<u32>) -> Rect {
    let points = rows.flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
    points.filter(|&(x, y)| picture.pixel(x, y) != Some(Color::BLACK)).fold(
        Rect::EMPTY,
        |ink, (x, y)| {
            assert_eq!(picture.pixel(x, y), Some(Color::WHITE), "({x}, {y}) is blurred");
            ink.union(Rect::new(x as f32, y as f32, 1.0, 1.0))
        },
    )
}

#[test]
fn text_is_measured_by_the_fonts_metrics() {
    for (text, size) in [
        ("", vec2(0.0, 8.0)),
        ("A", vec2(6.0, 8.0)),
        ("AAA", vec2(16.0, 8.0)),
        ("A A", vec2(14.0, 8.0)),
        ("A\tA", vec2(14.0, 8.0)),
        ("\u{feff}A\u{200b}\u{7}", vec2(6.0, 8.0)),
        ("A\nAA\n", vec2(11.0, 24.0)),
        ("A\r\nAA\rA", vec2(11.0, 24.0)),
    ] {
        assert_eq!(squares(text).size(), size, "{text:?}");
        assert_eq!(squares(text).with_font_size(20.0).size(), size * 2.5);
    }
}

#[test]
fn lines_are_aligned_within_the_block() {
    for (align, left) in [(Align::Left, 1.0), (Align::Center, 6.0), (Align::Right, 11.0)] {
        let mut game = empty_game();
        game.with_context(|cx| cx.add(squares("AAA\nA").with_align(align)));
        let picture = game.screenshot();
        assert_eq!(ink(&picture, 0..8), Rect::new(1.0, 2.0, 14.0, 4.0));
        assert_eq!(ink(&picture, 8..16), Rect::new(left, 10.0, 4.0, 4.0), "{align:?}");
    }
}

fn glyphs_are_sharp_at_any_density_and_offset(backend: Backend) {
    let mut game = game_on(backend);
    let label = game.with_context(|cx| cx.add(squares("AA")));
    for density in [1, 2, 3] {
        game.resize(100 * density, 100 * density);
        for offset in [10.0, 10.1, 10.3, 10.9] {
            game.with_context(|cx| cx[label].set_position(Vec2::splat(offset)));
            let scale = density as f32;
            let expected = Rect::new(scale, 2.0 * scale, 9.0 * scale, 4.0 * scale)
                .moved_by(Vec2::splat((offset * scale).round()));
            assert_eq!(ink(&game.screenshot(), 0..100 * density), expected, "at density {density}");
        }
        assert_eq!(game.scene()[label].size(), vec2(11.0, 8.0));
    }
}

#[test]
fn text_past_the_largest_raster_size_is_magnified() {
    let mut game = Harness::new(empty_app().with_size(vec2(1_000.0, 1_000.0)));
    game.with_context(|cx| cx.add(squares("A").with_font_size(1_024.0)));
    let picture = game.screenshot();
    let seen = [124, 132, 636, 644].map(|x| picture.pixel(x, 500).unwrap());
    assert_eq!(seen, [Color::BLACK, Color::WHITE, Color::WHITE, Color::BLACK]);
}

fn sleeping_text_survives_zoom_and_eviction(backend: Backend) {
    let mut game = game_on(backend);
    let growing = game.with_context(|cx| {
        cx.add(TextSprite::new("Sleeper").at(vec2(50.0, 50.0)));
        // Its middle is blank, so it is on screen and draws nothing there.
        cx.add(TextSprite::new("Quick brown\n\n\n\n\n\n\n\n\n\n\n\nfox JUMPS").at(vec2(50.0, 50.0)))
    });
    game.advance(0.1);
    let before = game.screenshot();
    assert!(before.pixels().contains(&[255; 4]));

    let (mut evictions, mut last_bytes) = (0, 0);
    for size in 8..=300 {
        game.with_context(|cx| cx[growing].set_font_size(size as f32));
        game.frame(FRAME);
        let bytes = game.stats().glyph_bytes;
        assert!(bytes <= GLYPH_BUDGET, "{bytes} bytes at size {size}");
        if bytes < std::mem::replace(&mut last_bytes, bytes) {
            evictions += 1;
            Tolerance::new(1, 0.0).compare(&before, &game.screenshot()).unwrap();
        }
    }
    assert!(evictions >= 3);

    for zoom in [3.0, 0.5, 1.0] {
        game.with_context(|cx| cx.camera_mut().zoom = zoom);
        game.frame(FRAME);
    }
    Tolerance::new(1, 0.0).compare(&before, &game.screenshot()).unwrap();
}

#[test]
fn zooming_rasterises_sleeping_text_again_but_panning_and_turning_do_not() {
    let mut game = empty_game();
    game.with_context(|cx| cx.add(squares("A").at(vec2(50.0, 50.0))));
    game.advance(0.1);
    game.with_context(|cx| cx.camera_mut().zoom = 5.0);
    assert_eq!(ink(&game.screenshot(), 0..100), Rect::new(55.0, 60.0, 20.0, 20.0));

    game.with_context(|cx| {
        (cx.camera_mut().rotation, cx.camera_mut().position) = (0.7, vec2(51.0, 52.0))
    });
    game.frame(FRAME);
    assert_eq!((game.stats().entities_drawn, game.stats().entities_rendered), (1, 0));
}

#[test]
fn a_frame_that_needs_more_than_the_budget_is_not_refilled_every_frame() {
    let mut game = empty_game();
    game.with_context(|cx| {
        for size in 0..8 {
            cx.add(
                TextSprite::new("ABCDEFGHIJKLMNOPQRSTUVWXYZ").with_font_size(500.0 + size as f32),
            );
        }
    });
    game.advance(4.0 * FRAME);
    let stats = game.stats();
    assert!(stats.glyph_bytes > GLYPH_BUDGET);
    assert_eq!((stats.quads, stats.entities_rendered), (8 * 26, 0));

    game.with_context(|cx| cx.camera_mut().position = vec2(0.0, 10_000.0));
    game.frame(FRAME);
    assert_eq!(game.stats().glyph_bytes, 0);
}

#[test]
fn no_frame_loses_a_glyph_to_the_budget() {
    let mut game = empty_game();
    let label = game.with_context(|cx| cx.add(TextSprite::new("ABCDEFGHIJKLMNOPQRSTUVWXYZ")));
    // Each of these frames adds more than a page.
    for size in 400..408 {
        game.with_context(|cx| cx[label].set_font_size(size as f32));
        game.frame(FRAME);
        assert!(game.stats().glyph_bytes <= GLYPH_BUDGET, "at size {size}");
        assert_eq!(game.stats().quads, 26);
    }
}

#[test]
fn a_bad_font_is_refused_by_name() {
    let message = |bytes: &[u8]| Font::from_bytes("title.ttf", bytes).unwrap_err().to_string();
    assert_eq!(message(b"hello, world"), "title.ttf: not a TrueType, OpenType or BMFont font");
    assert!(message(b"wOF2 and so on").starts_with("title.ttf: WOFF fonts are not supported"));
    let whole = square_font::bytes();
    for length in 4..whole.len() {
        assert_eq!(message(&whole[..length]), "title.ttf: the font is cut off");
    }
}

#[test]
#[ignore = "needs Debian's fonts-freefont-otf"]
fn an_opentype_font_with_cff_outlines_is_drawn() {
    let font = Font::load("/usr/share/fonts/opentype/freefont/FreeMono.otf").unwrap();
    let label = TextSprite::new("iMi").with_font(font).with_font_size(50.0).at(vec2(50.0, 50.0));
    // Like Courier, it advances 0.6 em for every character.
    assert!((label.size().x - 3.0 * 0.6 * 50.0).abs() < 1e-3);
    let mut game = empty_game();
    game.with_context(|cx| cx.add(label));
    assert!(game.screenshot().pixels().contains(&[255; 4]));
}

#[test]
fn low_memory_frees_the_glyphs_that_are_not_shown() {
    let mut game = empty_game();
    let label = game.with_context(|cx| cx.add(TextSprite::new("Quick fox").at(vec2(50.0, 50.0))));
    let before = game.screenshot();
    let mut size = 300.0;
    while game.stats().glyph_bytes <= GLYPH_PAGE {
        size += 1.0;
        game.with_context(|cx| cx[label].set_font_size(size));
        game.frame(FRAME);
    }
    game.with_context(|cx| cx[label].set_font_size(24.0));
    game.send(footlight::StageEvent::LowMemory);
    game.frame(FRAME);
    assert_eq!(game.stats().glyph_bytes, GLYPH_PAGE);
    Tolerance::new(1, 0.0).compare(&before, &game.screenshot()).unwrap();
}
