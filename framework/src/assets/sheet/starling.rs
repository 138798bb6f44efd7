//! The XML of Starling and Sparrow, which Kenney's packs use too.

use glam::{UVec2, Vec2, uvec2, vec2};

use super::{Frame, Layout, Page, Turn, turned};
use crate::assets::xml::Element;
use crate::error::Result;

pub(super) fn read(name: &str, text: &str) -> Result<Layout> {
    let atlas = Element::parse(name, text)?;
    if atlas.name != "TextureAtlas" {
        let cause =
            format!("this is not a sprite sheet: `{}` should be `TextureAtlas`", atlas.name);
        return Err(atlas.place.error(cause));
    }
    let frames = atlas.children.iter().filter(|child| child.name == "SubTexture").map(frame);
    let page = Page { file: atlas.get("imagePath").unwrap_or_default().into(), ..Page::default() };
    Ok(Layout { pages: vec![page], frames: frames.collect::<Result<_>>()?, ..Layout::default() })
}

fn frame(element: &Element) -> Result<Frame> {
    let pair = |x, y| -> Result<Option<Vec2>> {
        let [x, y] = [element.optional_number(x)?, element.optional_number(y)?];
        Ok(x.or(y).map(|_| vec2(x.unwrap_or(0.0), y.unwrap_or(0.0))))
    };
    let stored_size = uvec2(element.number("width")?, element.number("height")?);
    let is_rotated =
        element.get("rotated").is_some_and(|flag| flag.eq_ignore_ascii_case("true") || flag == "1");
    let turn = is_rotated.then_some(Turn::Clockwise);
    let untrimmed = pair("frameWidth", "frameHeight")?.filter(|size| size.min_element() > 0.0);
    let size = untrimmed.map_or(turned(stored_size, turn), |size| size.round().as_uvec2());
    Ok(Frame {
        name: element.require("name")?.into(),
        corner: uvec2(element.number("x")?, element.number("y")?),
        stored_size,
        turn,
        size,
        // It tells where the whole frame lies from the stored part.
        offset: Vec2::ZERO - untrimmed.and(pair("frameX", "frameY")?).unwrap_or_default(),
        pivot: pair("pivotX", "pivotY")?.map(|pivot| pivot / size.max(UVec2::ONE).as_vec2()),
        ..Frame::default()
    })
}
