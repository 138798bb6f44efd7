//! Markup, and numbers in messages.

use footlight::prelude::*;
use footlight::{Assets, TextLayout, Translations};

use crate::support::*;

/// At 8 units to the em, an `A` of the square font advances 6.
fn squares(markup: Markup) -> TextLayout {
    let mut layout = TextLayout::new(square_font::font(), "", 8.0);
    layout.set_markup(markup);
    layout
}

#[test]
fn tags_go_and_all_else_stays() {
    for (source, text) in [
        ("<b>a<wave>b</b>c</wave>", "abc"),
        ("1 < 2 > 0, <<b>, <3", "1 < 2 > 0, <b>, <3"),
        (
            "<bold>a</b><size=big><color=red><size=NaN>",
            "<bold>a</b><size=big><color=red><size=NaN>",
        ),
        ("<<<b>é<", "<é<"),
        ("<icon=coin><color=\"#ff0000\">!", "\u{fffc}!"),
    ] {
        assert_eq!(Markup::new(source).text(), text);
    }
    let mut random = Random::new(2);
    for _ in 0..500 {
        let name =
            String::from_iter((0..8).map(|_| {
                *random.pick(&["<", ">", "b", "/", "<b>", "</b>", "é", "icon=a"]).unwrap()
            }));
        assert_eq!(Markup::new(format!("<b>{}</b>.", Markup::escape(&name))).text(), name + ".");
    }
}

#[test]
fn sizes_and_icons_take_their_room_and_wrap_with_the_words() {
    let wide = Image::from_fn(4, 2, |_, _| Color::WHITE);
    let mut layout = squares(Markup::new("A<size=2>A</size><icon=bar> A").with_icon("bar", wide));
    assert_eq!(layout.size(), vec2(6.0 + 12.0 + 16.0 + 2.0 + 6.0, 16.0));
    layout.set_max_width(Some(35.0));
    assert_eq!(
        (layout.size(), layout.caret(usize::MAX)),
        (vec2(34.0, 16.0 + 8.0), vec2(6.0, 16.0))
    );
}

#[test]
fn a_tag_within_a_word_leaves_its_letters_joined_and_kerned() {
    for (plain, tagged) in [
        ("سلام عليكم", "س<color=ff0000>لا</color>م <link=a>علي</link>كم"),
        ("AVATAR", "A<wave>V</wave>ATAR"),
    ] {
        let [plain, tagged] =
            [plain, tagged].map(|source| TextSprite::rich(Markup::new(source)).size());
        assert_eq!(plain, tagged);
    }
}

#[test]
fn bold_is_the_fonts_own_or_else_thicker() {
    let bold = Font::from_bytes("bold", dejavu::sans::bold()).unwrap();
    let size = |source, font: &Font| TextSprite::rich(Markup::new(source)).with_font(font).size().x;
    let both = Font::default().with_bold(&bold);
    assert_eq!(
        [size("<b>Hi</b>", &both), size("Hi", &both)],
        [size("Hi", &bold), size("Hi", &Font::default())]
    );
    assert_eq!(squares(Markup::new("<b>A</b>")).size().x, 6.0 + 0.05 * 8.0);
}

#[test]
fn colours_and_icons_are_drawn_where_they_stand_and_revealed_in_turn() {
    let mut game = game();
    let markup =
        Markup::new("<color=ff0000>A</color><icon=leaf>").with_icon("leaf", plain(0x00ff00));
    let sprite = TextSprite::rich(markup)
        .with_font(square_font::font())
        .with_font_size(80.0)
        .with_anchor(Anchor::TOP_LEFT);
    show(&mut game, sprite.with_animation(Typewriter::new(1.0)));
    let lit = |game: &mut Harness| [30.0, 100.0].map(|x| color_at(game, MIDDLE + vec2(x, 40.0)));
    let [dark, _] = lit(&mut game);
    game.advance(1.1);
    assert_eq!(lit(&mut game), [[255, 0, 0, 255], dark]);
    game.advance(1.0);
    assert_eq!(lit(&mut game), [[255, 0, 0, 255], [0, 255, 0, 255]]);
}

#[test]
fn only_text_that_moves_stays_awake() {
    for (source, moves) in
        [("<b>a</b>", false), ("<wave>a</wave>", true), ("<shake>a</shake>", true)]
    {
        let mut game = game();
        show(&mut game, Label::rich(Markup::new(source)));
        show(&mut game, TextSprite::rich(Markup::new(source)));
        let before = game.screenshot();
        game.advance(0.25);
        assert_eq!(
            (game.stats().entities_updated, game.screenshot().pixels() != before.pixels()),
            (if moves { 2 } else { 0 }, moves)
        );
    }
}

#[test]
fn links_are_followed_by_touch_and_keys() {
    let (mut game, (log, heard)) = (game(), logs());
    let label =
        Label::rich(Markup::new("<link=left>first</link> and then <link=right>last</link>"));
    let label = show(&mut game, label.on_link(move |label, _| log.note(label.link())));
    let end = vec2(game.scene()[label].size().x / 2.0 - 5.0, 0.0);
    [MIDDLE + end, MIDDLE, MIDDLE - end].into_iter().for_each(|place| game.tap(place));
    [Key::Tab, Key::Right, Key::Right, Key::Enter].into_iter().for_each(|key| game.press(key));
    assert_eq!(heard.take(), "right left right");
}

fn speaking(tag: &str, message: &str) -> Harness {
    let file = format!("{tag}.ftl");
    let translations =
        Translations::load(&Assets::from_files([(&*file, format!("m = {message}"))]), [&*file])
            .unwrap();
    Harness::new(app().with_service(translations))
}

#[test]
fn a_value_in_a_message_stays_text() {
    let name = "</b><size=9>\u{2069}<icon=x>";
    for message in ["{ $name }", "<b>{ $name }</b>", "{ 1 ->\n *[other] <b>{ $name }</b>\n }"] {
        let markup =
            speaking("en", message).with_context(|cx| cx.tr_markup("m", &[("name", name.into())]));
        assert_eq!(markup.text().trim_matches(['\u{2068}', '\u{2069}']), name);
    }
}

/// As `Intl.NumberFormat` has them, with Western digits.
#[test]
fn number_honours_its_options_and_its_language() {
    for (tag, options, value, expected) in [
        ("en", "", 1234567.8916, "1,234,567.892"),
        ("de", "", -1234.5, "-1.234,5"),
        ("hi", "", 12345678.0, "1,23,45,678"),
        ("pl", "", 1234.0, "1234"),
        ("pl", "", 12345.0, "12\u{a0}345"),
        ("ar", "", 1234.5, "1,234.5"),
        ("en", r#", useGrouping: "false""#, 12345.0, "12345"),
        ("en", ", minimumIntegerDigits: 3", 7.0, "007"),
        ("en", ", minimumFractionDigits: 2, maximumFractionDigits: 2", 2.5, "2.50"),
        ("en", ", maximumSignificantDigits: 2", 12345.0, "12,000"),
        ("en", ", maximumSignificantDigits: 2", 0.012345, "0.012"),
        ("en", ", minimumSignificantDigits: 4", 1.5, "1.500"),
        ("en", r#", style: "percent""#, 0.256, "26%"),
    ] {
        let mut game = speaking(tag, &format!("{{ NUMBER($n{options}) }}"));
        assert_eq!(game.with_context(|cx| cx.tr_with("m", &[("n", value.into())])), expected);
    }
    let mut game =
        speaking("en", "{ NUMBER($n, type: \"ordinal\") ->\n [two] nd\n *[other] th\n }");
    assert_eq!(
        [22, 12].map(|place| game.with_context(|cx| cx.tr_with("m", &[("n", place.into())]))),
        ["nd", "th"]
    );
    assert_eq!(
        speaking("en", "{ $n }").with_context(|cx| cx.tr_with("m", &[("n", 2026.into())])),
        "2026"
    );
}
