//! The JSON of Aseprite and TexturePacker, with Phaser's list of several pages.

use std::collections::BTreeMap;
use std::fmt;

use glam::{Vec2, uvec2, vec2};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::clips::Direction;
use super::{Frame, Layout, Page, Tag, Turn, aseprite, text, turned};
use crate::error::{Error, ErrorKind, Result};

#[derive(Deserialize)]
struct File {
    frames: Option<Frames>,
    #[serde(default)]
    textures: Vec<Texture>,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    image: String,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: String,
    frame_tags: Vec<FrameTag>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: WholeNumber,
    to: WholeNumber,
    #[serde(default)]
    direction: Direction,
    /// Aseprite writes the number as a string.
    repeat: Option<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    #[serde(default)]
    filename: String,
    /// Its width and height are those of the upright frame.
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    duration: Option<WholeNumber>,
}

#[derive(Deserialize)]
struct Area {
    x: WholeNumber,
    y: WholeNumber,
    w: WholeNumber,
    h: WholeNumber,
}

#[derive(Deserialize)]
struct Size {
    w: WholeNumber,
    h: WholeNumber,
}

/// Some JSON writers know no integers, and write `16.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct WholeNumber(u32);

impl TryFrom<f64> for WholeNumber {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = Some(Self(number as u32)).filter(|whole| f64::from(whole.0) == number);
        whole.ok_or_else(|| format!("expected a whole number of 0 or more, and not {number}"))
    }
}

#[derive(Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

pub(super) fn read(name: &str, source: &str) -> Result<Layout> {
    let File { frames, mut textures, animations, meta } =
        text::parse_json(name, source, "a sprite sheet")?;
    textures.extend(frames.map(|frames| Texture { image: meta.image, frames }));
    let form = textures.first().map(|texture| texture.frames.form);
    let mut layout = Layout { animations, form, ..Layout::default() };
    for (page, Texture { image, frames }) in textures.into_iter().enumerate() {
        layout.pages.push(Page { file: image, ..Page::default() });
        layout.frames.extend(frames.entries.into_iter().map(|entry| entry.into_frame(page)));
    }
    let tags = meta.frame_tags.into_iter().map(FrameTag::into_tag).collect::<Result<_, _>>();
    layout.tags = tags.map_err(|cause| Error::new(ErrorKind::InvalidData, name, cause))?;
    if !layout.tags.is_empty() {
        aseprite::fit_tags(&mut layout.tags, &layout.frames, &version(source).unwrap_or_default());
    }
    Ok(layout)
}

/// Read apart from the rest, since other tools write it twice or as a number.
fn version(source: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct File {
        meta: Meta,
    }
    #[derive(Deserialize)]
    struct Meta {
        version: String,
    }
    Some(serde_json::from_str::<File>(source).ok()?.meta.version)
}

impl FrameTag {
    fn into_tag(self) -> Result<Tag, String> {
        let Self { name, from, to, direction, repeat } = self;
        let count = repeat.map_or(Ok(0), |count| count.to_string().trim_matches('"').parse());
        let count =
            count.map_err(|_| format!("`repeat` of the tag {name:?} is not a whole number"))?;
        let repeat = (count > 0).then_some(count);
        Ok(Tag { name, from: from.0 as usize, to: to.0 as usize, direction, repeat })
    }
}

impl Entry {
    fn into_frame(self, page: usize) -> Frame {
        let point = |Point { x, y }| Some(vec2(x, y)).filter(|point| point.is_finite());
        let upright = uvec2(self.frame.w.0, self.frame.h.0);
        let turn = self.rotated.then_some(Turn::Clockwise);
        Frame {
            name: self.filename,
            page,
            corner: uvec2(self.frame.x.0, self.frame.y.0),
            stored_size: turned(upright, turn),
            turn,
            size: self.source_size.map_or(upright, |size| uvec2(size.w.0, size.h.0)),
            offset: self.sprite_source_size.and_then(point).unwrap_or(Vec2::ZERO),
            pivot: self.anchor.or(self.pivot).and_then(point),
            milliseconds: self.duration.map(|duration| duration.0),
            index: None,
        }
    }
}

/// In the file's order, which a map would lose.
#[derive(Default)]
struct Frames {
    entries: Vec<Entry>,
    form: &'static str,
}

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of frames, or frames by name")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self, A::Error> {
        let entries = Vec::deserialize(de::value::SeqAccessDeserializer::new(list))?;
        Ok(Self { entries, form: "array" })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((filename, entry)) = map.next_entry::<_, Entry>()? {
            self.entries.push(Entry { filename, ..entry });
        }
        Ok(Self { form: "hash", ..self })
    }
}
