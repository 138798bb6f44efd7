//! BMFont fonts in text sprites.

use footlight::prelude::*;

use crate::support::*;

const TEXT: &str = r#"info face="Two Words" size=-8
common lineHeight=10 base=7 pages=2 packed=0
page id=0 file="page one.png"
page id=1 file="Shapes.PNG"
char id=65 x=2 y=3 width=4 height=5 xoffset=1 yoffset=2 xadvance=6 page=0 chnl=15
char id=34 letter=""" x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=1 chnl=15
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15
kerning first=65 second=65 amount=-1
"#;

const XML: &str = r#"<?xml version="1.0"?><font><info face="Two Words" size="8"/><common lineHeight="10" base="7"/>
<pages><page id="0" file="page one.png"/><page id="1" file="shapes.png"/></pages><chars>
<char id="65" x="2" y="3" width="4" height="5" xoffset="1" yoffset="2" xadvance="6" page="0" letter="&"/>
<char id="34" x="0" y="0" width="2" height="2" xoffset="0" yoffset="0" xadvance="3" page="1"/>
<char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="4" page="0"/>
</chars><kernings><kerning first="65" second="65" amount="-1"/></kernings></font>"#;

fn load(text: &str) -> footlight::Result<Font> {
    let white_on_black =
        Image::from_fn(2, 2, |x, _| if x == 0 { Color::WHITE } else { Color::BLACK });
    files(
        &[("f.fnt", text)],
        &[("page one.png", numbered_image(8, 8)), ("shapes.png", white_on_black)],
    )
    .load("f.fnt")
}

#[test]
fn glyphs_stand_where_the_file_says_and_stay_sharp_at_whole_multiples() {
    for (source, scale) in [(TEXT, 1), (XML, 1), (TEXT, 3)] {
        let mut text = TextSprite::new("AA\n \"")
            .with_font(load(source).unwrap())
            .with_anchor(Anchor::TOP_LEFT);
        assert_eq!((text.font_size(), text.size()), (8.0, vec2(11.0, 20.0)));
        text.set_font_size(8.0 * scale as f32);
        let mut game = empty_game();
        game.with_context(|cx| (cx.set_background(BLUE), cx.add(text)));
        let picture = game.screenshot();
        for (column, row) in (0..40).flat_map(|x| (0..60).map(move |y| (x, y))) {
            let expected = match (column / scale, row / scale) {
                (x @ 1..=4, y @ 2..7) => numbered(x + 1, y + 1),
                (x @ 6..=9, y @ 2..7) => numbered(x - 4, y + 1),
                (4, 10..12) => Color::WHITE,
                _ => BLUE,
            };
            assert_eq!(picture.pixel(column, row), Some(expected), "{column}, {row} at {scale}");
        }
    }
}

#[test]
fn a_mistake_in_a_bitmap_font_names_the_file_and_the_cause() {
    for (old, new, expected) in [
        ("page one", "gone", "f.fnt: gone.png: there is no such asset"),
        ("x=2 ", "x=7 ", "f.fnt:5: glyph 65 reaches past the edge of page one.png"),
        ("page=1 ", "page=2 ", "f.fnt:6: there is no page 2"),
        ("xadvance=6", "xadvance=NaN", "f.fnt:5: `xadvance` of `char` cannot be \"NaN\""),
        ("common", "", "f.fnt: not a BMFont font"),
        ("info", "BMF\u{3}", "f.fnt: binary BMFont files are not supported"),
    ] {
        assert_fails(load(&TEXT.replace(old, new)), expected);
    }
}

#[test]
fn a_font_that_is_cut_off_is_refused_and_one_that_miscounts_is_not() {
    let font = |glyphs: i32, pairs: i32| {
        let glyph = |id| {
            format!("char id={id} x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=2 page=0\n")
        };
        let pair = |id| format!("kerning first=65 second={id} amount=1\n");
        let start = TEXT.split_once("char ").unwrap().0;
        let [all, kerned] =
            [String::from_iter((65..75).map(glyph)), String::from_iter((65..75).map(pair))];
        format!("{start}chars count={glyphs}\n{all}kernings count={pairs}\n{kerned}")
    };
    for (glyphs, pairs) in [(10, 10), (9, -1), (12, 12), (40, 9)] {
        assert!(load(font(glyphs, pairs).trim_end()).unwrap().has_glyph('J'));
    }
    let whole = font(10, 10);
    let up_to = |text| &whole[..whole.find(text).unwrap()];
    assert_fails(
        load(up_to("char id=70")),
        "f.fnt:5: the font is cut off: it has 5 of its 10 glyphs",
    );
    assert_fails(
        load(up_to("kerning first=65 second=70")),
        "f.fnt:16: the font is cut off: it has 5 of",
    );
    for last_line in ["char id=74", "kerning first=65 second=74"] {
        let start = up_to(last_line).len();
        for length in start + 1..start + whole[start..].find('\n').unwrap() {
            let message = load(&whole[..length]).unwrap_err().to_string();
            assert!(message.starts_with("f.fnt:") && message.contains("cut off"), "{message}");
        }
    }
}
