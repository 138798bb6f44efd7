//! An object as its file defines it, laid over its template.

use glam::{Vec2, vec2};

use super::attributes::MAX_NUMBER;
use super::loader::Loader;
use super::properties::{self, Values};
use super::tileset_list::{TileRef, TilesetList};
use crate::assets::xml::Element;
use crate::color::Color;
use crate::error::Result;
use crate::geometry::Anchor;
use crate::text::Align;

const MAX_POINTS: usize = 10_000;

#[derive(Clone, Default)]
pub(super) struct ObjectDef {
    pub name: String,
    pub class: String,
    pub position: Vec2,
    pub degrees: f32,
    pub size: Vec2,
    pub is_visible: bool,
    pub opacity: f32,
    pub shape: ObjectShape,
    pub tile: Option<TileRef>,
    pub properties: Values,
}

#[derive(Clone, Default)]
pub(super) enum ObjectShape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Text(Text),
}

#[derive(Clone, PartialEq)]
pub(super) struct Text {
    pub words: String,
    pub size: f32,
    pub color: Color,
    pub align: Align,
    pub anchor: Anchor,
    pub wraps: bool,
}

impl ObjectDef {
    pub fn read(object: &Element, tilesets: &TilesetList, loader: &mut Loader) -> Result<Self> {
        let mut base = match object.get("template") {
            Some(path) => Self::clone(&*loader.template(object, path)?),
            None => Self { is_visible: true, opacity: 1.0, ..Self::default() },
        };
        base.properties.extend(properties::read(object, loader.path())?);
        let shape = object.children.iter().find_map(|child| shape(child).transpose());
        let shape = shape.transpose()?.unwrap_or(base.shape);
        let size = match shape {
            ObjectShape::Point | ObjectShape::Polygon(_) | ObjectShape::Polyline(_) => Vec2::ZERO,
            _ => object.vec2_or("width", "height", base.size)?,
        };
        Ok(Self {
            name: object.get("name").map_or(base.name, String::from),
            class: object.class().map_or(base.class, String::from),
            position: object.vec2_or("x", "y", Vec2::ZERO)?,
            degrees: object.number_or("rotation", base.degrees)?,
            size,
            is_visible: object.flag_or("visible", base.is_visible)?,
            opacity: object.number_or("opacity", base.opacity)?,
            shape,
            tile: tilesets.find(object.number_or("gid", 0)?).or(base.tile),
            properties: base.properties,
        })
    }

    pub fn read_template(template: &Element, loader: &mut Loader) -> Result<Self> {
        let missing = || template.place.error("the template has no object");
        let object = template.child("object").ok_or_else(missing)?;
        Self::read(object, &TilesetList::read(template, loader)?, loader)
    }
}

/// The one that a child of an object stands for, if any.
fn shape(element: &Element) -> Result<Option<ObjectShape>> {
    Ok(Some(match &*element.name {
        "ellipse" => ObjectShape::Ellipse,
        "capsule" => ObjectShape::Capsule,
        "point" => ObjectShape::Point,
        "polygon" => ObjectShape::Polygon(points(element)?),
        "polyline" => ObjectShape::Polyline(points(element)?),
        "text" => ObjectShape::Text(text(element)?),
        _ => return Ok(None),
    }))
}

fn points(shape: &Element) -> Result<Vec<Vec2>> {
    let pairs = shape.require("points")?.split_whitespace();
    let number = |text: &str| text.parse::<f32>().ok().filter(|number| number.abs() <= MAX_NUMBER);
    let point = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| Some(vec2(number(x)?, number(y)?)));
        point.ok_or_else(|| shape.place.error(format!("{pair:?} cannot be in a list of points")))
    };
    match pairs.clone().count() {
        0 => Ok(vec![Vec2::ZERO]),
        1..=MAX_POINTS => pairs.map(point).collect(),
        _ => Err(shape.place.too_large(format!("a shape can have at most {MAX_POINTS} points"))),
    }
}

fn text(text: &Element) -> Result<Text> {
    let across = [
        ("left", (Align::Left, 0.0)),
        ("center", (Align::Center, 0.5)),
        ("right", (Align::Right, 1.0)),
        ("justify", (Align::Left, 0.0)),
    ];
    let (align, x) = text.choice("halign", &across)?;
    let y = text.choice("valign", &[("top", 0.0), ("center", 0.5), ("bottom", 1.0)])?;
    Ok(Text {
        words: text.text.clone(),
        size: text.number_or("pixelsize", 16_u32)? as f32,
        color: text.color("color")?.unwrap_or(Color::BLACK),
        align,
        anchor: Anchor::new(x, y),
        wraps: text.flag_or("wrap", false)?,
    })
}
