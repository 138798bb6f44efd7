//! What TMX and JSON have in common: things with attributes, which hold lists of others.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2};

use crate::assets::text;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    Layers,
    Objects,
    Chunks,
}

#[derive(Clone, PartialEq)]
pub(super) enum Scalar {
    Text(String),
    /// As it is written.
    Number(String),
    Flag(bool),
}

#[derive(Clone, Default, PartialEq)]
pub(in crate::design) enum ObjectShape {
    #[default]
    Point,
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

/// How a file is laid out, for what is added to it.
pub(super) struct Style {
    /// Empty if it is all on one line.
    pub newline: &'static str,
    pub indent: String,
    /// What parts a key from its value in JSON.
    pub colon: &'static str,
}

/// The new global id of some cells of a layer or a chunk, by their index in it.
pub(super) type CellChanges = BTreeMap<usize, u32>;

/// A map, or a layer, an object or a chunk of one.
pub(super) trait Syntax: Clone + 'static {
    /// Whether Tiled writes an attribute that is at its default.
    const WRITES_DEFAULTS: bool;

    fn parse(text: &str) -> Option<Self>;

    fn print(&self, style: &Style) -> String;

    /// An item for a list, with no attributes.
    fn blank(list: List) -> Self;

    fn get(&self, key: &str) -> Option<String>;

    fn set(&mut self, key: &str, value: Scalar);

    fn unset(&mut self, key: &str);

    fn items(&mut self, list: List) -> Vec<&mut Self>;

    fn insert(&mut self, list: List, index: usize, items: Vec<Self>);

    /// Takes out the items that are picked by their indices.
    fn take(&mut self, list: List, picks: &dyn Fn(usize) -> bool) -> Vec<Self>;

    /// `None` for a text, and for an object that leaves it to its template.
    fn shape(&self) -> Option<ObjectShape>;

    fn set_shape(&mut self, shape: &ObjectShape);

    /// The name and type of each. A member of a class is listed as `class.member` too.
    fn properties(&self) -> Vec<(String, String)>;

    fn set_property(&mut self, name: &str, kind: &str, value: Scalar);

    fn remove_property(&mut self, name: &str);

    /// That of a tile layer, such as `csv` or `base64+zlib`.
    fn encoding(&self) -> String;

    /// Whether a tile layer has its cells in one block, and not in chunks.
    fn has_cells(&self) -> bool;

    /// For a tile layer or a chunk.
    fn change_cells(&mut self, encoding: &str, changes: &CellChanges) -> Result<(), String>;

    fn set_cells(&mut self, encoding: &str, size: UVec2, ids: &[u32]) -> Result<(), String>;

    /// Sets an attribute, or leaves it out where Tiled would. A template's value is not the default.
    fn put(&mut self, key: &str, value: Scalar, default: Scalar) {
        if value == default && !Self::WRITES_DEFAULTS && self.get("template").is_none() {
            self.unset(key);
        } else {
            self.set(key, value);
        }
    }

    /// A number that is as it was keeps its spelling, and its finer digits.
    fn set_measure(&mut self, key: &str, number: f32) {
        if !self.has_measure(key, number) {
            self.set(key, Scalar::measure(number));
        }
    }

    fn put_measure(&mut self, key: &str, number: f32, default: u8) {
        if !self.has_measure(key, number) {
            self.put(key, Scalar::measure(number), Scalar::whole(default));
        }
    }

    fn has_measure(&self, key: &str, number: f32) -> bool {
        self.get(key).is_some()
            && Scalar::measure(self.number(key) as f32) == Scalar::measure(number)
    }

    fn number(&self, key: &str) -> f64 {
        self.get(key).and_then(|text| text.trim().parse().ok()).unwrap_or(0.0)
    }
}

impl Scalar {
    /// To a thousandth, which hides what turning and projecting have rounded.
    pub fn measure(number: f32) -> Self {
        Self::Number((((f64::from(number) * 1e3).round() / 1e3) + 0.0).to_string())
    }

    pub fn whole(number: impl Into<i64>) -> Self {
        Self::Number(number.into().to_string())
    }

    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// Flags are `true` and `false`.
    pub fn into_words(self) -> String {
        match self {
            Self::Text(text) | Self::Number(text) => text,
            Self::Flag(flag) => flag.to_string(),
        }
    }
}

impl Style {
    pub fn of(text: &str) -> Self {
        let lines = text.trim().split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        let indents = lines.clone().map(|line| &line[..line.len() - line.trim_start().len()]);
        // XML's first line is a declaration, also where the rest is on one.
        let newline = if lines.take(3).count() == 3 { text::newline_of(text) } else { "" };
        let indent = indents.clone().find(|indent| !indent.is_empty()).unwrap_or_default();
        let colon = if text.split_once("\":").is_some_and(|(_, rest)| rest.starts_with(' ')) {
            ": "
        } else {
            ":"
        };
        Self { newline, indent: indent.into(), colon }
    }

    /// What comes before the items of something that `own` comes before.
    pub fn deeper(&self, own: &str) -> String {
        if own.is_empty() { String::new() } else { format!("{own}{}", self.indent) }
    }
}

/// The last line break in some space, with the indent after it. It is empty if there is none.
pub(super) fn line_break(space: &str) -> &str {
    let start = space
        .rfind("\r\n")
        .filter(|place| !space[place + 2..].contains('\n'))
        .or(space.rfind(['\r', '\n']));
    start.map(|start| &space[start..]).filter(|rest| rest.trim().is_empty()).unwrap_or_default()
}

impl ObjectShape {
    /// What both syntaxes call it, unless it is a rectangle.
    pub(super) fn name_and_points(&self) -> (Option<&'static str>, Option<&[Vec2]>) {
        match self {
            Self::Rectangle => (None, None),
            Self::Point => (Some("point"), None),
            Self::Ellipse => (Some("ellipse"), None),
            Self::Capsule => (Some("capsule"), None),
            Self::Polygon(points) => (Some("polygon"), Some(points)),
            Self::Polyline(points) => (Some("polyline"), Some(points)),
        }
    }
}
