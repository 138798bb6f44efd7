//! Whole lines against HarfBuzz, which is given their runs one by one, in the order that they are seen.

use std::process::Command;

use serde_json::Value;

use super::*;

const LATIN: &str = "/usr/share/fonts/truetype/noto/NotoSerif-Regular.ttf";
const ARABIC: &str = "/usr/share/fonts/truetype/noto/NotoNaskhArabic-Regular.ttf";
const HEBREW: &str = "/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf";
const DEVANAGARI: &str = "/usr/share/fonts/truetype/noto/NotoSansDevanagari-Regular.ttf";
const JAPANESE: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

/// Each glyph's id and origin, in thousandths of an em, which are these fonts' own units.
fn reference(runs: &[(&str, &str, &str)]) -> Vec<(u16, [i64; 2])> {
    let (mut glyphs, mut pen) = (Vec::new(), 0);
    for (font, direction, text) in runs {
        let flags = [
            "--output-format=json",
            "--no-glyph-names",
            "--language=und",
            "--direction",
            direction,
            "--text",
            text,
            font,
        ];
        // It reads its arguments in the locale's encoding.
        let output =
            Command::new("hb-shape").env("LC_ALL", "C.UTF-8").args(flags).output().unwrap();
        for glyph in serde_json::from_slice::<Vec<Value>>(&output.stdout).unwrap() {
            let [id, x, y, advance] =
                ["g", "dx", "dy", "ax"].map(|key| glyph[key].as_i64().unwrap());
            glyphs.push((id as u16, [pen + x, -y]));
            pen += advance;
        }
    }
    glyphs
}

#[test]
#[ignore = "needs hb-shape and the Noto fonts"]
fn glyphs_and_their_places_are_harfbuzzs() {
    let hebrew = [(HEBREW, "rtl", " מַטְבְּעוֹת"), (LATIN, "ltr", "120"), (HEBREW, "rtl", "יֵשׁ לְךָ ")];
    let cases: [(&str, &[_]); 5] = [
        (
            "To AVOID a baffling offer, Wa\u{301}lk",
            &[(LATIN, "ltr", "To AVOID a baffling offer, Wa\u{301}lk")],
        ),
        ("السَّلَامُ عَلَيْكُمْ يا أهل القرية", &[(ARABIC, "rtl", "السَّلَامُ عَلَيْكُمْ يا أهل القرية")]),
        ("יֵשׁ לְךָ 120 מַטְבְּעוֹת", &hebrew),
        ("क्षत्रिय की द्वितीय श्रृंखला", &[(DEVANAGARI, "ltr", "क्षत्रिय की द्वितीय श्रृंखला")]),
        ("「夕暮れ」にランタンを灯す。", &[(JAPANESE, "ltr", "「夕暮れ」にランタンを灯す。")]),
    ];
    for (text, runs) in cases {
        let font = Font::load(runs[0].0).unwrap().with_fallback(Font::load(LATIN).unwrap());
        let (layout, baseline) = (TextLayout::new(&font, text, 1.0), Vec2::Y * font.ascent(1.0));
        let ours = layout.arranged().glyphs.iter().map(|glyph| {
            let origin = ((glyph.origin() - baseline) * 1e3).round();
            (glyph.id.0, [origin.x as i64, origin.y as i64])
        });
        assert_eq!(Vec::from_iter(ours), reference(runs), "{text}");
        // Also those that only a substitution leads to.
        for Letter { glyph, .. } in layout.letters() {
            assert!(font.face(glyph.face).rasterize(glyph.id, 32.0, 0.0).is_some(), "{text}");
        }
    }
}
