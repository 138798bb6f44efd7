//! Tells what kind of asset a file holds, without parsing it.

use std::path::Path;
use std::{fs, io};

/// `cargo footlight view` tells files apart by this too.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Image,
    Font,
    Sheet,
    /// Aseprite's own file.
    Drawing,
    Timeline,
    Map,
    World,
    Sound,
    Other,
}

impl Kind {
    /// By its name or, where many formats share an extension, by the words in it.
    pub fn of(file: &Path) -> io::Result<Self> {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match name.rsplit('.').next().unwrap_or_default() {
            "png" | "jpg" | "jpeg" | "jfif" | "gif" | "bmp" | "webp" | "tga" | "svg" => Self::Image,
            "ttf" | "otf" | "ttc" | "otc" | "fnt" => Self::Font,
            "wav" | "wave" | "ogg" | "oga" | "mp3" | "flac" => Self::Sound,
            "ase" | "aseprite" => Self::Drawing,
            "ron" if name.ends_with(".timeline.ron") => Self::Timeline,
            "atlas" => Self::Sheet,
            "txt" if name.ends_with(".atlas.txt") => Self::Sheet,
            "tmx" | "tmj" => Self::Map,
            "ron" if name == "world.ron" || name.ends_with(".world.ron") => Self::World,
            "json" | "xml" => Self::of_text(&fs::read(file)?),
            _ => Self::Other,
        })
    }

    fn of_text(bytes: &[u8]) -> Self {
        // Text that is not valid keeps its kind, so that its reader can say what is wrong.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let has = |words: &[&str]| words.iter().all(|word| text.contains(word));
        if has(&["\"tilewidth\"", "\"layers\""]) || has(&["<map", "tilewidth"]) {
            Self::Map
        } else if has(&["\"frames\"", "\"frame\"", "\"w\""]) || has(&["<TextureAtlas"]) {
            Self::Sheet
        } else if has(&["<font", "lineHeight"]) {
            Self::Font
        } else {
            Self::Other
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_and_xml_are_told_apart_by_their_words() {
        for (text, kind) in [
            (r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}"#, Kind::Sheet),
            (r#"{"layers": [], "tilewidth": 16}"#, Kind::Map),
            (r#"{"tilewidth": 16, "type": "tileset"}"#, Kind::Other),
            (r#"{"frames": 60}"#, Kind::Other),
            (r#"<TextureAtlas imagePath="a.png"/>"#, Kind::Sheet),
            (r#"<font><common lineHeight="9"/></font>"#, Kind::Font),
        ] {
            let marked = format!("\u{feff}{text}");
            let [little, big] = [u16::to_le_bytes, u16::to_be_bytes]
                .map(|order| Vec::from_iter(marked.encode_utf16().flat_map(order)));
            let latin_1 = [text.as_bytes(), b"\xe9"].concat();
            let saved = [text.as_bytes(), marked.as_bytes(), &little, &big, &latin_1];
            assert_eq!(saved.map(Kind::of_text), [kind; 5], "{text}");
        }
    }
}
