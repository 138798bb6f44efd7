//! Shaping, direction, wrapping, fallback and decoration. `hb-shape` is the reference of a test beside the shaper.

use footlight::TextLayout;
use footlight::prelude::*;

use crate::square_font;
use crate::support::*;

fn layout(text: &str) -> TextLayout {
    TextLayout::new(Font::default(), text, 20.0)
}

fn width(text: &str) -> f32 {
    layout(text).size().x
}

fn wrapped(text: &str, width: f32, most: Option<usize>) -> Vec<String> {
    let mut layout = layout(text);
    layout.set_max_width(Some(width));
    layout.set_max_lines(most);
    assert!(layout.size().x <= width + 0.01, "{text:?} is {} wide", layout.size().x);
    layout.lines().map(String::from).collect()
}

fn picture(text: TextSprite) -> Image {
    let mut game = empty_game();
    game.with_context(|cx| cx.add(text.at(vec2(50.0, 50.0))));
    game.screenshot()
}

fn count(picture: &Image, color: Color) -> usize {
    picture.pixels().iter().filter(|pixel| **pixel == color.to_bytes()).count()
}

#[test]
fn letters_are_kerned_and_arabic_takes_its_joined_forms() {
    assert!(width("AV") < width("A") + width("V") - 0.5);
    // Unicode's presentation forms: beh initial, yeh medial, teh final.
    assert_eq!(
        picture(TextSprite::new("بيت")).pixels(),
        picture(TextSprite::new("\u{fe91}\u{fef4}\u{fe96}")).pixels()
    );
}

#[test]
fn digits_and_latin_keep_their_order_inside_hebrew() {
    let text = layout("אב 12 cd");
    let after = |start: &str| text.caret(start.len()).x;
    let from_the_left = ["אב 12 c", "אב 12 cd", "אב 1", "אב 12", "אב", "א"].map(after);
    assert!(from_the_left.is_sorted(), "{from_the_left:?}");
}

#[test]
fn lines_break_where_unicode_allows() {
    assert_eq!(wrapped("one two three", width("one two") + 1.0, None), ["one two", "three"]);
    assert_eq!(
        wrapped("a well-known 10\u{a0}km", width("known 10") + 1.0, None),
        ["a well-", "known", "10\u{a0}km"]
    );
    assert_eq!(wrapped("日本語。です", 3.1 * width("日"), None), ["日本", "語。で", "す"]);
    assert_eq!(wrapped("mmmme\u{301}m", width("mm") + 1.0, None), ["mm", "mm", "e\u{301}m"]);
    assert_eq!(wrapped("a\r\n\nb\u{2028}c", 100.0, None), ["a", "", "b", "c"]);
}

#[test]
fn a_soft_hyphen_shows_only_where_a_line_ends_at_it() {
    let drawn = |text: &str, width: f32| {
        let text = TextSprite::new(text).with_font_size(12.0).with_max_width(width);
        picture(text.with_color(RED)).pixels().to_vec()
    };
    let room = |text| TextLayout::new(Font::default(), text, 12.0).size().x;
    for (text, width, expected) in [
        ("Zauber\u{ad}trank", room("Zauber-"), "Zauber-\ntrank"),
        ("Zauber\u{ad}trank", room("Zaubertrank"), "Zaubertrank"),
        ("Zauber\u{ad} trank", room("Zauber-"), "Zauber\ntrank"),
        ("Zauber\u{ad}", room("Zauber-"), "Zauber"),
        // The hyphen needs room too.
        ("Zau\u{ad}ber\u{ad}ei", room("Zauber"), "Zau-\nberei"),
        ("a Zauber\u{ad}trank", room("a Zauber"), "a\nZauber-\ntrank"),
        ("a Zauber\u{ad}i", room("a Zauberi"), "a Zauberi"),
        ("שלום\u{ad}עולם", room("שלום-") + 1.0, "שלום-\nעולם"),
    ] {
        assert!(drawn(text, width) == drawn(expected, 100.0), "{text:?} should be {expected:?}");
    }
}

#[test]
fn an_ellipsis_stands_for_what_is_left_out_and_only_then() {
    let shown = |text, most| {
        picture(
            TextSprite::new(text)
                .with_font_size(20.0)
                .with_max_width(width("one t…") + 1.0)
                .with_max_lines(most),
        )
    };
    assert_eq!(shown("one two three", 1).pixels(), shown("one t…", 9).pixels());
    assert_eq!(shown("one\ntwo", 1).pixels(), shown("one…", 9).pixels());
    assert_ne!(shown("one", 1).pixels(), shown("one…", 9).pixels());
}

#[test]
fn random_text_wraps_within_its_width_and_loses_no_letter() {
    let pieces = [
        "a",
        "fi",
        "AV",
        " ",
        " ",
        "-",
        "سلام",
        "לא",
        "12",
        "(",
        "e\u{301}",
        "日",
        "👨‍👩",
        "\u{202e}",
        "\u{2069}",
        "\n",
        "\u{200d}",
        "\t",
        "\u{ad}",
    ];
    let mut random = Random::new(8);
    for _ in 0..400 {
        let text = String::from_iter(
            (0..30).map(|_| pieces[random.range(0.0..pieces.len() as f32) as usize]),
        );
        let letters = |text: &str| text.replace(char::is_whitespace, "");
        assert_eq!(
            letters(&wrapped(&text, random.range(70.0..200.0), None).concat()),
            letters(&text)
        );
        let whole = layout(&text);
        assert!((0..=text.len() + 1).all(|byte| whole.caret(byte).is_finite()), "{text:?}");
    }
}

#[test]
fn a_fallback_draws_what_the_font_lacks_and_otherwise_there_is_a_box() {
    let both = square_font::font().with_fallback(Font::default());
    assert!(!square_font::font().has_glyph('ж') && both.has_glyph('ж') && !both.has_glyph('日'));
    assert_eq!(TextLayout::new(&both, "ж", 20.0).size().x, width("ж"));
    for font in [square_font::font(), Font::default()] {
        let missing = picture(TextSprite::new("日").with_font(font).with_font_size(64.0));
        assert!(count(&missing, Color::WHITE) > 100);
    }
}

#[test]
fn spans_outlines_and_shadows_have_their_colours_and_nothing_is_markup() {
    let big = |text| TextSprite::new(text).with_font_size(48.0);
    let plain = picture(big("I"));
    let decorated = picture(big("I").with_outline(2.0, RED).with_shadow(vec2(12.0, 0.0), BLUE));
    assert_eq!(count(&decorated, Color::WHITE), count(&plain, Color::WHITE));
    assert!(count(&decorated, RED) > 70 && count(&decorated, BLUE) > count(&plain, Color::WHITE));
    assert_eq!(count(&picture(big("").with_span("I", GREEN)), GREEN), count(&plain, Color::WHITE));
    assert!(width("<b>[red]{x}") > width("bredx") + width("<>[]{}") - 1.0);
}

#[test]
fn a_typewriter_shows_whole_graphemes_where_they_will_stay() {
    let text = |words| TextSprite::new(words).with_anchor(Anchor::LEFT);
    let mut game = empty_game();
    let speech = game.with_context(|cx| {
        cx.add(text("Ie\u{301}\u{323}I").at(vec2(50.0, 50.0)).with_animation(Typewriter::new(2.0)))
    });
    for shown in ["", "I", "Ie\u{301}\u{323}", "Ie\u{301}\u{323}I"] {
        assert_eq!(game.screenshot().pixels(), picture(text(shown)).pixels(), "{shown:?}");
        game.advance(0.5);
    }
    assert!(game.scene()[speech].animations().is_empty());
}
