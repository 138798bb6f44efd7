//! Text files, as editors save them.

use footlight::Assets;
use footlight::prelude::*;

use crate::support::*;

const FONT: &str = r#"common lineHeight=10
info face="Étoile 🌟"
page id=0 file="é.png"
char id=65 x=0 y=0 width=4 height=5 xoffset=0 yoffset=0 xadvance=6
"#;

fn load(name: &str, bytes: Vec<u8>) -> footlight::Result<Font> {
    Assets::from_files([(name, bytes), ("é.png", png(&numbered_image(8, 8)))]).load(name)
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn utf8_and_marked_utf16_read_alike_with_any_line_endings() {
    for ending in ["\n", "\r\n", "\r"] {
        let plain = FONT.replace('\n', ending);
        let marked = format!("\u{feff}{plain}");
        let [little, big] = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(&marked, order));
        for bytes in [plain.into(), marked.into(), little, big] {
            // With no telling name, the text itself has to show that it is a font.
            let text = TextSprite::new("AA").with_font(load("f", bytes).unwrap());
            assert_eq!(text.size(), vec2(12.0, 10.0));
        }
    }
}

#[test]
fn other_bytes_are_refused_with_the_file_and_the_cause() {
    let latin_1 = Vec::from_iter(FONT.chars().filter_map(|letter| u8::try_from(letter).ok()));
    let marked = utf16(&format!("\u{feff}{FONT}"), u16::to_le_bytes);
    for (bytes, expected) in [
        (latin_1, ":2: the text is not UTF-8"),
        (utf16("common lineHeight=10", u16::to_le_bytes), ": the text has zero bytes"),
        (marked[..marked.len() - 1].into(), ": the UTF-16 text is cut off or damaged"),
        ([&marked[..], b"\x00\xd8"].concat(), ": the UTF-16 text is cut off or damaged"),
    ] {
        for name in ["f.fnt", "f.xml"] {
            assert_fails(load(name, bytes.clone()), &format!("{name}{expected}"));
        }
    }
}
