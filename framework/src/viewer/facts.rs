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

/// Leaves out the fields that have no value.
fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

/// Whole numbers have no point.
fn pair(point: Vec2) -> Value {
    let number = |x: f32| if x.fract() == 0.0 { json!(x as i64) } else { json!(x) };
    json!([number(point.x), number(point.y)])
}

fn page(file: &str, image: &Image) -> Value {
    let file = if file.is_empty() { path::file_name(image.name()) } else { file };
    json!({ "file": file, "size": pair(image.size()) })
}

pub(super) fn of_image(image: &Image) -> Value {
    json!({ "file": path::file_name(image.name()), "width": image.width(), "height": image.height() })
}

pub(super) fn of_sheet(sheet: &SheetData) -> Value {
    let Layout { pages, frames, tags, animations, form, .. } = &sheet.layout;
    let images = pages.iter().zip(&sheet.images).map(|(named, image)| page(&named.file, image));
    without_nulls(json!({
        "file": path::file_name(&sheet.name),
        "frames": Value::from_iter(frames.iter().map(|frame| of_frame(frame, pages.len()))),
        "images": Value::from_iter(images),
        "layout": form,
        "tags": form.map(|_| Value::from_iter(tags.iter().map(|tag| of_tag(tag, frames)))),
        "animations": (!animations.is_empty()).then_some(animations),
    }))
}

fn of_frame(frame: &Frame, pages: usize) -> Value {
    let mut facts = without_nulls(json!({
        "name": frame.name,
        "size": frame.size.to_array(),
        "rect": [frame.corner.x, frame.corner.y, frame.stored_size.x, frame.stored_size.y],
        "offset": pair(frame.offset),
        "duration_ms": frame.milliseconds,
        "page": (frame.index.is_some() || pages > 1).then_some(frame.page),
        "index": frame.index,
    }));
    facts["rotated"] = json!(frame.turn.map(|turn| match turn {
        Turn::Clockwise => "cw",
        Turn::CounterClockwise => "ccw",
        Turn::Half => "180",
    }));
    facts
}

fn of_tag(tag: &Tag, frames: &[Frame]) -> Value {
    let cycle = tag.clip().frames;
    let durations = cycle.iter().map(|number| frames[*number].milliseconds.map(u64::from));
    without_nulls(json!({
        "name": tag.name,
        "from": tag.from,
        "to": tag.to,
        "direction": tag.direction,
        "repeat": tag.repeat,
        "cycle": cycle,
        "cycle_ms": durations.sum::<Option<u64>>(),
    }))
}

pub(super) fn of_font(font: &Font) -> Value {
    let file = path::file_name(font.name());
    let Some(font) = font.bitmaps() else { return json!({ "file": file, "layout": "outlines" }) };
    let glyphs = font.glyphs.iter().map(|glyph| {
        let (min, size, offset) = (glyph.region.min, glyph.region.size(), glyph.offset);
        json!([
            glyph.id,
            min.x,
            min.y,
            size.x,
            size.y,
            offset.x,
            offset.y,
            glyph.advance,
            glyph.page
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
    let repeats = |content: &_| matches!(content, Content::Image { repeats, .. } if repeats.any());
    let uses = [
        ("fractional_offset", layers().any(|layer| layer.offset.fract() != Vec2::ZERO)),
        ("tint", layers().any(|layer| layer.tint != Color::WHITE)),
        ("opacity", layers().any(|layer| layer.opacity != 1.0)),
        ("parallax", layers().any(|layer| layer.total_parallax != Vec2::ONE)),
        ("repeat", layers().any(|layer| repeats(&layer.content))),
    ];
    let uses =
        Vec::from_iter(uses.into_iter().filter_map(|(name, is_used)| is_used.then_some(name)));
    let is_blank = layers().all(|layer| match &layer.content {
        Content::Tiles(tiles) => tiles.cells.range.is_none(),
        Content::Image { image, .. } => image.is_none(),
        Content::Group | Content::Objects { .. } => true,
    });
    without_nulls(json!({
        "map": path::file_name(&map.name),
        "size": pair(frame.size()),
        "origin": pair(Vec2::ZERO - frame.min),
        "orientation": map.format.orientation,
        "infinite": map.format.is_infinite,
        "encodings": map.format.encodings,
        "objects": map.objects().count(),
        "hidden_layers": Value::from_iter(object_layers.map(|layer| &*layer.name)),
        "uses": (!uses.is_empty()).then_some(uses),
        "blank": is_blank.then_some(true),
    }))
}
