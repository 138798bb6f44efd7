//! The `.atlas` of libGDX and Spine, in its older and newer forms.
//!
//! A line with no colon names a page if it is first or follows a blank line, and otherwise a region.
//! The `key: values` lines below it belong to it.

mod truncation;

use std::str::FromStr;

use glam::{UVec2, Vec2, uvec2, vec2};

use super::{Frame, Layout, Page, Turn, turned};
use crate::assets::xml::{Element, Place};
use crate::error::Result;

pub(super) fn count_regions(text: &str) -> usize {
    let lines = text.lines().map(str::trim);
    let is_region = |(before, line): &(&str, &str)| {
        !before.is_empty() && !line.is_empty() && !line.contains(':')
    };
    lines.clone().zip(lines.skip(1)).filter(is_region).count()
}

pub(super) fn read(name: &str, text: &str) -> Result<Layout> {
    Element::check_counts(name, text.lines().count(), 0)?;
    let mut layout = Layout::default();
    let entries = entries(name, text);
    for entry in &entries {
        let name = entry.text.clone();
        if entry.name == "page" {
            let is_premultiplied = entry.get("pma") == Some("true");
            layout.pages.push(Page { file: name, is_premultiplied });
        } else {
            layout.frames.push(Frame { name, page: layout.pages.len() - 1, ..frame(entry)? });
        }
    }
    truncation::check(text, &entries, &layout.frames)?;
    Ok(layout)
}

fn entries(name: &str, text: &str) -> Vec<Element> {
    let (mut entries, mut starts_page, file) = (Vec::<Element>::new(), true, name.into());
    for (number, line) in text.lines().map(str::trim).enumerate() {
        match line.split_once(':') {
            _ if line.is_empty() => starts_page = true,
            Some((key, value)) => {
                let Some(entry) = entries.last_mut() else { continue };
                entry.attributes.push((key.trim().into(), value.trim().into()));
            }
            None => {
                let kind = if std::mem::take(&mut starts_page) { "page" } else { "region" };
                let place = Place(std::rc::Rc::clone(&file), number + 1);
                entries.push(Element { text: line.into(), ..Element::new(kind, place) });
            }
        }
    }
    entries
}

fn frame(region: &Element) -> Result<Frame> {
    let newer =
        numbers::<u32, 4>(region, "bounds")?.map(|[x, y, width, height]| ([x, y], [width, height]));
    let Some((corner, [width, height])) =
        newer.or(numbers(region, "xy")?.zip(numbers(region, "size")?))
    else {
        let name = &region.text;
        let cause =
            format!("{name:?} has no `bounds`, nor `xy` and `size`; is this a sprite sheet?");
        return Err(region.place.error(cause));
    };
    let upright = uvec2(width, height);
    let (from_bottom_left, size) = match numbers::<i32, 4>(region, "offsets")? {
        Some([x, y, width, height]) => {
            ([x, y], Some([width, height].map(|side| side.max(0) as u32)))
        }
        None => (numbers(region, "offset")?.unwrap_or_default(), numbers(region, "orig")?),
    };
    let size = size.map(UVec2::from).filter(|size| *size != UVec2::ZERO).unwrap_or(upright);
    let Vec2 { x, y } = glam::IVec2::from(from_bottom_left).as_vec2();
    let turn = match region.get("rotate") {
        None | Some("false" | "0" | "360") => None,
        Some("true" | "90" | "-270") => Some(Turn::CounterClockwise),
        Some("180" | "-180") => Some(Turn::Half),
        Some("270" | "-90") => Some(Turn::Clockwise),
        Some(other) => {
            return Err(region.place.error(format!("a frame cannot be turned by {other:?}")));
        }
    };
    Ok(Frame {
        corner: corner.into(),
        stored_size: turned(upright, turn),
        turn,
        size,
        offset: vec2(x, size.y as f32 - height as f32 - y),
        index: Some(region.optional_number("index")?.unwrap_or(-1)),
        ..Frame::default()
    })
}

fn numbers<T: FromStr, const N: usize>(region: &Element, key: &str) -> Result<Option<[T; N]>> {
    let Some(text) = region.get(key) else { return Ok(None) };
    let parsed: Option<Vec<T>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    let cause = || format!("`{key}` of {:?} needs {N} whole numbers, not {text:?}", region.text);
    let numbers = parsed.and_then(|list| list.try_into().ok());
    numbers.map(Some).ok_or_else(|| region.place.error(cause()))
}
