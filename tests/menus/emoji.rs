//! Glyphs with colours of their own.

use footlight::TextLayout;
use footlight::prelude::*;

use crate::support::square_font::{with_tables, words};
use crate::support::*;

/// The square font, whose `A` is painted from a palette of red and blue. At size 80 it covers 10 to 50 across, and 20 to 60 down.
fn paint(colr: Vec<u8>) -> impl FnMut(f32, f32) -> [u8; 4] {
    let cpal = [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 255, 0, 0, 255]].concat();
    let font =
        Font::from_bytes("colours.ttf", &with_tables(vec![(b"COLR", colr), (b"CPAL", cpal)]))
            .unwrap();
    let mut game = game();
    show(
        &mut game,
        TextSprite::new("A")
            .with_font(font)
            .with_font_size(80.0)
            .with_color(Color::hex(0x00ff00))
            .with_anchor(Anchor::TOP_LEFT),
    );
    move |x, y| color_at(&mut game, MIDDLE + vec2(x, y))
}

#[test]
fn the_layers_of_a_glyph_keep_their_own_colours() {
    // One base glyph, with a red layer under a blue one.
    let mut at = paint(words(&[0, 1, 0, 14, 0, 20, 2, 1, 0, 2, 1, 0, 1, 1]));
    assert_eq!([at(10.0, 20.0), at(49.0, 59.0)], [[0, 0, 255, 255]; 2]);
    assert_eq!([at(9.0, 40.0), at(30.0, 60.0)], [at(100.0, 100.0); 2]);
}

#[test]
fn a_gradient_runs_across_a_glyph_of_version_1() {
    let header = words(&[1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0]);
    let list = words(&[0, 1, 1, 0, 10]);
    let glyph = [vec![10, 0, 0, 6], words(&[1])].concat();
    let gradient = [vec![4, 0, 0, 16], words(&[128, 0, 640, 0, 128, 100])].concat();
    let stops = [vec![0], words(&[2, 0, 0, 0x4000, 0x4000, 1, 0x4000])].concat();
    let mut at = paint([header, list, glyph, gradient, stops].concat());
    for x in [10.0, 30.0, 49.0] {
        let ([red, green, blue, _], share) = (at(x, 40.0), (x + 0.5 - 10.0) / 40.0);
        assert!(
            green == 0
                && (f32::from(blue) - 255.0 * share).abs() < 2.0
                && red.abs_diff(255 - blue) < 2,
            "{red} {blue}"
        );
    }
}

#[test]
#[ignore = "needs fonts-noto-color-emoji"]
fn a_bitmap_font_gives_one_picture_for_each_joined_sequence() {
    let noto = Font::load("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf").unwrap();
    let font = Font::default().with_fallback(noto);
    let width = |text| TextLayout::new(&font, text, 40.0).size().x;
    // DejaVu has a face and a heart of its own, in outline.
    for sequence in ["👨‍👩‍👧‍👦", "👍🏽", "🇯🇵", "1\u{fe0f}\u{20e3}", "😀", "❤\u{fe0f}"]
    {
        assert_eq!(width(sequence), width("🟥"), "{sequence}");
    }
    assert_eq!(width("❤ 1"), TextLayout::new(Font::default(), "❤ 1", 40.0).size().x);

    let mut game = game();
    show(
        &mut game,
        TextSprite::new("🟥").with_font(&font).with_font_size(40.0).with_color(Color::BLACK),
    );
    let [red, green, blue, _] = color_at(&mut game, MIDDLE);
    assert!(red > 230 && green < 90 && blue < 90, "{red} {green} {blue}");
}
