//! TMX, as elements that keep every byte.

use std::collections::BTreeMap;

use std::ops::Range;

use glam::{UVec2, Vec2};
use quick_xml::Reader;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::Event;

use super::syntax::{CellChanges, List, ObjectShape, Scalar, Style, Syntax, line_break};
use super::tiles::{change_text, text_of};

const SHAPES: [&str; 5] = ["point", "ellipse", "capsule", "polygon", "polyline"];

#[derive(Clone, Default)]
pub(super) struct Xml {
    /// The space, comments and text before it. One that is new is laid out as its siblings are.
    lead: Option<String>,
    /// Its start tag, up to the `>` or `/>`.
    tag: String,
    children: Vec<Xml>,
    /// What comes after its last child.
    tail: Option<String>,
    /// `None` if it closed itself.
    end: Option<String>,
    /// What follows the root.
    trailer: String,
}

impl Xml {
    fn new(name: &str) -> Self {
        Self { tag: format!("<{name}"), ..Self::default() }
    }

    fn full_name(&self) -> &str {
        self.tag[1..].split(char::is_whitespace).next().unwrap_or_default()
    }

    fn name(&self) -> &str {
        self.full_name().rsplit(':').next().unwrap_or_default()
    }

    /// The bytes of an attribute with the space before it, and those of its value.
    fn find(&self, key: &str) -> Option<(Range<usize>, Range<usize>)> {
        let mut start = 1 + self.full_name().len();
        loop {
            let open = start + self.tag[start..].find(['"', '\''])?;
            let close = open + 1 + self.tag[open + 1..].find(&self.tag[open..=open])?;
            if self.tag[start..open].trim().trim_end_matches('=').trim_end() == key {
                return Some((start..close + 1, open + 1..close));
            }
            start = close + 1;
        }
    }

    fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == name)
    }

    /// One that is missing is added first, where Tiled has properties.
    fn child_mut(&mut self, name: &str) -> &mut Self {
        let place =
            self.children.iter().position(|child| child.name() == name).unwrap_or_else(|| {
                let place = if name == "properties" { 0 } else { self.children.len() };
                self.children.insert(place, Self::new(name));
                place
            });
        &mut self.children[place]
    }

    /// Comments stay behind.
    fn extract(&mut self, mut picks: impl FnMut(&Self) -> bool) -> Vec<Self> {
        let (mut taken, mut left) = (Vec::new(), String::new());
        for mut child in std::mem::take(&mut self.children) {
            if picks(&child) {
                left += child.lead.take().unwrap_or_default().trim_end();
                taken.push(child);
            } else {
                if !left.is_empty() {
                    child.lead.get_or_insert_default().insert_str(0, &std::mem::take(&mut left));
                }
                self.children.push(child);
            }
        }
        if !left.is_empty() {
            self.tail.get_or_insert_default().insert_str(0, &left);
        } else if !taken.is_empty()
            && self.children.is_empty()
            && self.tail.iter().all(|tail| tail.trim().is_empty())
        {
            (self.tail, self.end) = (None, None);
        }
        taken
    }

    /// The element that holds a list, or a layer's or a chunk's cells.
    fn holder(&mut self, is_data: bool) -> &mut Self {
        if is_data && self.name() == "layer" { self.child_mut("data") } else { self }
    }

    fn is_in(&self, list: List) -> bool {
        match list {
            List::Layers => matches!(self.name(), "layer" | "objectgroup" | "imagelayer" | "group"),
            List::Objects => self.name() == "object",
            List::Chunks => self.name() == "chunk",
        }
    }

    fn own_properties(&self) -> impl Iterator<Item = &Self> {
        let all = self.children.iter().filter(|child| child.name() == "properties");
        all.flat_map(|all| &all.children).filter(|child| child.name() == "property")
    }

    fn property_mut(&mut self, name: &str) -> Option<&mut Self> {
        let all = self.children.iter_mut().filter(|child| child.name() == "properties");
        all.flat_map(|all| &mut all.children)
            .rfind(|property| property.get("name").as_deref() == Some(name))
    }

    /// The class property that has `class.member`, and that member's name.
    fn class_with<'n>(&mut self, name: &'n str) -> Option<(&mut Self, &'n str)> {
        let (class, member) = name.split_once('.')?;
        let class = self.property_mut(class)?;
        class.property_mut(member).is_some().then_some((class, member))
    }

    /// `own` is the line break before it.
    fn write(&self, text: &mut String, own: &str, style: &Style) {
        text.push_str(&self.tag);
        if self.end.is_none() && self.children.is_empty() && self.tail.is_none() {
            return text.push_str("/>");
        }
        text.push('>');
        let usual = self.children.iter().find_map(|child| child.lead.as_deref()).map(line_break);
        let usual = usual.map_or_else(|| style.deeper(own), String::from);
        for child in &self.children {
            let lead = child.lead.as_deref().unwrap_or(&usual);
            text.push_str(lead);
            child.write(text, line_break(lead), style);
        }
        match &self.tail {
            // Cells that are new have plain line feeds.
            Some(tail) if self.end.is_none() => text.push_str(&tail.replace('\n', style.newline)),
            Some(tail)
                if !tail.is_empty() || self.children.iter().all(|child| child.lead.is_some()) =>
            {
                text.push_str(tail)
            }
            _ => text.push_str(if usual.is_empty() { "" } else { own }),
        }
        text.push_str(&self.end.clone().unwrap_or_else(|| format!("</{}>", self.full_name())));
    }
}

impl Syntax for Xml {
    const WRITES_DEFAULTS: bool = false;

    fn parse(text: &str) -> Option<Self> {
        let (mut reader, mut open, mut kept) = (Reader::from_str(text), Vec::<Self>::new(), 0);
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().ok().filter(|event| *event != Event::Eof)?;
            let end = reader.buffer_position() as usize;
            let (before, whole) = (Some(text.get(kept..start)?.to_owned()), text.get(start..end)?);
            let finished = match event {
                Event::Start(_) => {
                    open.push(Self {
                        lead: before,
                        tag: whole.strip_suffix('>')?.into(),
                        ..Self::default()
                    });
                    None
                }
                Event::Empty(_) => Some(Self {
                    lead: before,
                    tag: whole.strip_suffix("/>")?.into(),
                    ..Self::default()
                }),
                Event::End(_) => {
                    Some(Self { tail: before, end: Some(whole.into()), ..open.pop()? })
                }
                _ => continue,
            };
            kept = end;
            match (finished, open.last_mut()) {
                (Some(root), None) => return Some(Self { trailer: text[end..].into(), ..root }),
                (child, parent) => parent?.children.extend(child),
            }
        }
    }

    fn print(&self, style: &Style) -> String {
        let mut text = self.lead.clone().unwrap_or_default();
        self.write(&mut text, style.newline, style);
        text + &self.trailer
    }

    fn blank(list: List) -> Self {
        Self::new(if list == List::Chunks { "chunk" } else { "object" })
    }

    fn get(&self, key: &str) -> Option<String> {
        let raw = &self.tag[self.find(key)?.1];
        Some(unescape(raw).unwrap_or(raw.into()).into_owned())
    }

    fn set(&mut self, key: &str, value: Scalar) {
        let words = if let Scalar::Flag(flag) = value {
            u8::from(flag).to_string()
        } else {
            value.into_words()
        };
        let is_same = |old: String| {
            old == words
                || old
                    .parse::<f64>()
                    .is_ok_and(|old| key != "name" && key != "value" && words.parse() == Ok(old))
        };
        if self.get(key).is_some_and(is_same) {
            return;
        }
        // A reader would take these for spaces.
        let escaped =
            escape(&words).replace('\n', "&#10;").replace('\r', "&#13;").replace('\t', "&#9;");
        match self.find(key) {
            Some((_, old)) => self.tag.replace_range(old, &escaped),
            None => {
                self.tag.insert_str(self.tag.trim_end().len(), &format!(" {key}=\"{escaped}\""))
            }
        }
    }

    fn unset(&mut self, key: &str) {
        self.find(key).into_iter().for_each(|(whole, _)| self.tag.replace_range(whole, ""));
    }

    fn items(&mut self, list: List) -> Vec<&mut Self> {
        self.holder(list == List::Chunks)
            .children
            .iter_mut()
            .filter(|child| child.is_in(list))
            .collect()
    }

    fn insert(&mut self, list: List, index: usize, items: Vec<Self>) {
        let children = &mut self.holder(list == List::Chunks).children;
        let place = children.iter().enumerate().filter(|(_, child)| child.is_in(list)).nth(index);
        let place = place.map_or(children.len(), |(place, _)| place);
        children.splice(place..place, items.into_iter().map(|item| Self { lead: None, ..item }));
    }

    fn take(&mut self, list: List, picks: &dyn Fn(usize) -> bool) -> Vec<Self> {
        let mut indices = 0..;
        self.holder(list == List::Chunks)
            .extract(|child| child.is_in(list) && indices.next().is_some_and(picks))
    }

    fn shape(&self) -> Option<ObjectShape> {
        let Some(shape) = self.children.iter().find(|child| SHAPES.contains(&child.name())) else {
            return (self.child("text").is_none() && self.get("template").is_none())
                .then_some(ObjectShape::Rectangle);
        };
        let point = |pair: &str| {
            pair.split_once(',')
                .and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)))
        };
        let points =
            shape.get("points").unwrap_or_default().split_whitespace().filter_map(point).collect();
        Some(match shape.name() {
            "point" => ObjectShape::Point,
            "ellipse" => ObjectShape::Ellipse,
            "capsule" => ObjectShape::Capsule,
            "polygon" => ObjectShape::Polygon(points),
            _ => ObjectShape::Polyline(points),
        })
    }

    fn set_shape(&mut self, shape: &ObjectShape) {
        let (name, points) = shape.name_and_points();
        self.extract(|child| SHAPES.contains(&child.name()) && Some(child.name()) != name);
        let Some(element) = name.map(|name| self.child_mut(name)) else { return };
        if let Some(points) = points {
            // A number that is as it was keeps its spelling.
            let (old, words) = (element.get("points").unwrap_or_default(), |number| {
                Scalar::measure(number).into_words()
            });
            let spelt =
                old.split([' ', ',']).filter_map(|text| Some((words(text.parse().ok()?), text)));
            let spelt = BTreeMap::from_iter(spelt);
            let spell = |number| {
                spelt.get(&words(number)).map_or_else(|| words(number), |text| text.to_string())
            };
            let pairs = points.iter().map(|point| point.to_array().map(spell).join(","));
            element.set("points", Scalar::Text(Vec::from_iter(pairs).join(" ")));
        }
    }

    fn properties(&self) -> Vec<(String, String)> {
        let mut all = Vec::new();
        for property in self.own_properties() {
            let name = property.get("name").unwrap_or_default();
            all.extend(
                property
                    .properties()
                    .into_iter()
                    .map(|(member, kind)| (format!("{name}.{member}"), kind)),
            );
            all.push((name, property.get("type").unwrap_or("string".into())));
        }
        all
    }

    fn set_property(&mut self, name: &str, kind: &str, value: Scalar) {
        if let Some((class, member)) = self.class_with(name) {
            return class.set_property(member, kind, value);
        }
        if self.property_mut(name).is_none() {
            let (mut property, all) =
                (Self::new("property"), &mut self.child_mut("properties").children);
            property.set("name", Scalar::text(name));
            // Tiled keeps them in order of name.
            let place =
                all.iter().position(|other| other.get("name").is_some_and(|other| *other > *name));
            all.insert(place.unwrap_or(all.len()), property);
        }
        let property = self.property_mut(name).expect("it has just been added");
        if property.get("type").as_deref().unwrap_or("string") != kind {
            property.unset("propertytype");
            property.put("type", Scalar::text(kind), Scalar::text("string"));
        }
        if property.get("value").is_none() {
            (property.children, property.tail, property.end) = (Vec::new(), None, None);
        }
        property.set("value", Scalar::Text(value.into_words()));
    }

    fn remove_property(&mut self, name: &str) {
        if let Some((class, member)) = self.class_with(name) {
            return class.remove_property(member);
        }
        let mut has_emptied = false;
        for all in self.children.iter_mut().filter(|child| child.name() == "properties") {
            has_emptied |=
                !all.extract(|property| property.get("name").as_deref() == Some(name)).is_empty();
        }
        self.extract(|all| {
            has_emptied
                && all.name() == "properties"
                && all.children.is_empty()
                && all.tail.is_none()
        });
    }

    fn encoding(&self) -> String {
        let [encoding, compression] = ["encoding", "compression"]
            .map(|key| self.child("data")?.get(key).filter(|word| !word.is_empty()));
        encoding.unwrap_or("xml".into())
            + &compression.map(|name| format!("+{name}")).unwrap_or_default()
    }

    fn has_cells(&self) -> bool {
        let has_text = |data: &Self| {
            data.children.is_empty()
                && data.tail.as_ref().is_some_and(|tail| !tail.trim().is_empty())
        };
        self.child("data").is_some_and(|data| has_text(data) || data.child("tile").is_some())
    }

    fn change_cells(&mut self, encoding: &str, changes: &CellChanges) -> Result<(), String> {
        let block = self.holder(true);
        if encoding != "xml" {
            block.tail =
                Some(change_text(block.tail.as_deref().unwrap_or_default(), encoding, changes)?);
        }
        for (index, id) in changes {
            block
                .children
                .get_mut(*index)
                .into_iter()
                .for_each(|tile| tile.put("gid", Scalar::whole(*id), Scalar::whole(0)));
        }
        Ok(())
    }

    fn set_cells(&mut self, encoding: &str, size: UVec2, ids: &[u32]) -> Result<(), String> {
        let block = self.holder(true);
        (block.children, block.tail, block.end) = (Vec::new(), None, None);
        if encoding == "xml" {
            block.children = vec![Self::new("tile"); ids.len()];
            return self.change_cells(encoding, &ids.iter().copied().enumerate().collect());
        }
        block.tail = Some(format!("\n{}\n", text_of(ids, encoding, size, [",", ",\n"])?));
        Ok(())
    }
}
