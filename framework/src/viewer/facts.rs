//! What was read from a file, as JSON.

use glam::Vec2;
use serde_json::{Value, json};

use super::picture::frame_of;
use crate::assets::sheet::{Frame, Layout, SheetData, Tag, Turn};
use crate::assets::{Image, path};
use crate::color::Color;
use crate::text::Font;
use crate::world::tiled::{Content, MapData};

const KERNINGS_SHOWN: usize = 10;

/// Leaves out the optional fields that have no value.
fn with(
    mut object: Value,
    optional: impl IntoIterator<Item = (&'static str, Option<Value>)>,
) -> Value {
    for (name, value) in optional.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        object[name] = value;
    }
    object
}

/// Whole numbers have no point.
fn pair(point: Vec2) -> Value {
    point
        .to_array()
        .map(|it| if it.fract() == 0.0 { json!(it as i64) } else { json!(it) })
        .into_iter()
        .collect()
}

fn page(file: &str, image: &Image) -> Value {
    let file = if file.is_empty() { path::file_name(image.name()) } else { file };
    json!({ "file": file, "size": pair(image.size()) })
}

pub(super) fn of_image(image: &Image) -> Value {
    json!({ "file": path::file_name(image.name()), "width": image.width(), "height": image.height() })
}

pub(super) fn of_sheet(sheet: &SheetData) -> Value {
    let Layout { pages, frames, tags, animations, form } = &sheet.layout;
    let facts = json!({
        "file": path::file_name(&sheet.name),
        "frames": Value::from_iter(frames.iter().map(|frame| of_frame(frame, pages.len()))),
        "images": Value::from_iter(pages.iter().zip(&sheet.images).map(|(it, image)| page(&it.file, image))),
    });
    let tags = form.map(|_| tags.iter().map(|tag| of_tag(tag, frames)).collect());
    let animations = (!animations.is_empty()).then(|| json!(animations));
    with(facts, [("layout", form.map(Value::from)), ("tags", tags), ("animations", animations)])
}

fn of_frame(frame: &Frame, pages: usize) -> Value {
    let facts = json!({
        "name": frame.name,
        "size": frame.size.to_array(),
        "rect": [frame.corner.x, frame.corner.y, frame.stored_size.x, frame.stored_size.y],
        "rotated": frame.turn.map(|turn| match turn {
            Turn::Clockwise => "cw",
            Turn::CounterClockwise => "ccw",
            Turn::Half => "180",
        }),
        "offset": pair(frame.offset),
    });
    let page = (frame.index.is_some() || pages > 1).then(|| frame.page.into());
    with(
        facts,
        [
            ("duration_ms", frame.milliseconds.map(Value::from)),
            ("page", page),
            ("index", frame.index.map(Value::from)),
        ],
    )
}

fn of_tag(tag: &Tag, frames: &[Frame]) -> Value {
    let cycle = tag.clip().frames;
    let milliseconds: Option<u64> =
        cycle.iter().map(|it| frames[*it].milliseconds.map(u64::from)).sum();
    let facts = json!({ "name": tag.name, "from": tag.from, "to": tag.to, "direction": tag.direction, "cycle": cycle });
    with(
        facts,
        [("repeat", tag.repeat.map(Value::from)), ("cycle_ms", milliseconds.map(Value::from))],
    )
}

pub(super) fn of_font(font: &Font) -> Value {
    let file = path::file_name(font.name());
    let Some(font) = font.bitmaps() else { return json!({ "file": file, "layout": "outlines" }) };
    let glyphs = font.glyphs.iter().map(|it| {
        let (corner, size) = (it.region.min, it.region.size());
        json!([
            it.id,
            corner.x,
            corner.y,
            size.x,
            size.y,
            it.offset.x,
            it.offset.y,
            it.advance,
            it.page
        ])
    });
    json!({
        "file": file,
        "layout": if font.is_xml { "xml" } else { "text" },
        "face": font.face,
        "line_height": font.line_height,
        "base": font.base,
        "glyph_count": font.glyphs.len(),
        "kerning_count": font.kernings.len(),
        "glyph_fields": ["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page"],
        "glyphs": Value::from_iter(glyphs),
        "first_kernings": font.kernings[..font.kernings.len().min(KERNINGS_SHOWN)],
        "images": Value::from_iter(font.pages.iter().map(|(_, file, image)| page(file, image))),
    })
}

pub(super) fn of_map(map: &MapData) -> Value {
    let (frame, layers) = (frame_of(map), || map.layers.iter());
    let object_layers = layers().filter(|layer| matches!(layer.content, Content::Objects { .. }));
    let facts = json!({
        "map": path::file_name(&map.name),
        "size": pair(frame.size()),
        "origin": pair(Vec2::ZERO - frame.min),
        "orientation": map.format.orientation,
        "infinite": map.format.is_infinite,
        "encodings": map.format.encodings,
        "objects": map.objects().count(),
        "hidden_layers": Value::from_iter(object_layers.map(|layer| &*layer.name)),
    });
    let uses = [
        ("fractional_offset", layers().any(|layer| layer.offset.fract() != Vec2::ZERO)),
        ("tint", layers().any(|layer| layer.tint != Color::WHITE)),
        ("opacity", layers().any(|layer| layer.opacity != 1.0)),
        ("parallax", layers().any(|layer| layer.total_parallax != Vec2::ONE)),
        (
            "repeat",
            layers().any(
                |layer| matches!(layer.content, Content::Image { repeats, .. } if repeats.any()),
            ),
        ),
    ];
    let uses =
        Vec::from_iter(uses.into_iter().filter_map(|(name, is_used)| is_used.then_some(name)));
    let is_blank = layers().all(|layer| match &layer.content {
        Content::Tiles(tiles) => tiles.cells.range.is_none(),
        Content::Image { image, .. } => image.is_none(),
        Content::Group | Content::Objects { .. } => true,
    });
    with(
        facts,
        [
            ("uses", (!uses.is_empty()).then(|| uses.into())),
            ("blank", is_blank.then_some(true.into())),
        ],
    )
}
