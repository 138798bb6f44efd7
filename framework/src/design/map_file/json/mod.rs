//! Tiled's JSON, in the terms that it shares with TMX.

mod tree;

use glam::{UVec2, Vec2};
use serde_json::Value;
use tree::Body;
pub(super) use tree::Json;

use super::syntax::{CellChanges, List, ObjectShape, Scalar, Style, Syntax};
use super::tiles::{change_text, text_of};

const SHAPES: [&str; 5] = ["point", "ellipse", "capsule", "polygon", "polyline"];

fn key_of(list: List) -> &'static str {
    match list {
        List::Layers => "layers",
        List::Objects => "objects",
        List::Chunks => "chunks",
    }
}

impl Json {
    fn property(&self, name: &str) -> Option<&Self> {
        self.member("properties")?
            .entries()
            .iter()
            .rfind(|property| property.get("name").as_deref() == Some(name))
    }

    fn property_mut(&mut self, name: &str) -> Option<&mut Self> {
        let all = self.member_mut("properties")?.entries_mut();
        all.iter_mut().rfind(|property| property.get("name").as_deref() == Some(name))
    }

    /// The object of plain values by name that holds a property, and its key in that. A class has one, and so had every list of
    /// properties before Tiled 1.2.
    fn plain_holder<'n>(&mut self, name: &'n str) -> Option<(&mut Self, &'n str)> {
        if self.member("properties")?.is_object() {
            return Some((self.member_mut("properties")?, name));
        }
        let (class, member) = name.split_once('.')?;
        let members = self.property_mut(class)?.member_mut("value")?;
        members.member(member).is_some().then_some((members, member))
    }

    fn plain_members(&self, prefix: &str) -> Vec<(String, String)> {
        let kind = |member: &Self| match member.value() {
            Some(Value::Bool(_)) => "bool",
            Some(Value::Number(_)) => "float",
            _ => "string",
        };
        let members = self.entries().iter().filter(|_| self.is_object());
        members.map(|member| (format!("{prefix}{}", member.key()), kind(member).into())).collect()
    }
}

impl Syntax for Json {
    const WRITES_DEFAULTS: bool = true;

    fn parse(mut text: &str) -> Option<Self> {
        Self::read(&mut text, false).filter(|_| text.is_empty())
    }

    fn print(&self, style: &Style) -> String {
        self.print_root(style)
    }

    fn blank(_: List) -> Self {
        Self::object()
    }

    fn get(&self, key: &str) -> Option<String> {
        match self.member(key)?.value()? {
            Value::String(text) => Some(text),
            Value::Bool(flag) => Some(u8::from(flag).to_string()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }

    fn set(&mut self, key: &str, value: Scalar) {
        let new = Self::plain(value);
        let old = self.member_or(key, new.clone());
        let is_same = |(old, new): (Value, Value)| {
            old == new || (old.is_number() && old.as_f64() == new.as_f64())
        };
        if !old.value().zip(new.value()).is_some_and(is_same) {
            old.body = new.body;
        }
    }

    fn unset(&mut self, key: &str) {
        self.extract(|member| member.key() == key);
    }

    fn items(&mut self, list: List) -> Vec<&mut Self> {
        let all = self.member_mut(key_of(list)).into_iter().flat_map(Self::entries_mut);
        all.filter(|item| item.is_object()).collect()
    }

    fn insert(&mut self, list: List, index: usize, items: Vec<Self>) {
        self.member_or(key_of(list), Self::list()).add(index, items);
    }

    fn take(&mut self, list: List, picks: &dyn Fn(usize) -> bool) -> Vec<Self> {
        let mut indices = 0..;
        let all = self.member_mut(key_of(list));
        all.map(|all| all.extract(|item| item.is_object() && indices.next().is_some_and(picks)))
            .unwrap_or_default()
    }

    fn shape(&self) -> Option<ObjectShape> {
        let points = |key| {
            let point =
                |point: &Self| Vec2::new(point.number("x") as f32, point.number("y") as f32);
            Some(self.member(key)?.entries().iter().map(point).collect())
        };
        let marked = [
            ("point", ObjectShape::Point),
            ("ellipse", ObjectShape::Ellipse),
            ("capsule", ObjectShape::Capsule),
        ];
        let marked =
            marked.into_iter().find(|(key, _)| self.number(key) == 1.0).map(|(_, shape)| shape);
        let is_plain = self.member("text").or(self.member("template")).is_none();
        let drawn = points("polygon")
            .map(ObjectShape::Polygon)
            .or(points("polyline").map(ObjectShape::Polyline));
        marked.or(drawn).or(is_plain.then_some(ObjectShape::Rectangle))
    }

    fn set_shape(&mut self, shape: &ObjectShape) {
        let (name, points) = shape.name_and_points();
        self.extract(|member| SHAPES.contains(&member.key()) && Some(member.key()) != name);
        match (name, points) {
            (Some(name), Some(points)) => {
                let (list, mut indices) = (self.member_or(name, Self::list()), 0..);
                list.extract(|_| indices.next() >= Some(points.len()));
                list.add(usize::MAX, vec![Self::object(); points.len() - list.entries().len()]);
                for (entry, point) in list.entries_mut().iter_mut().zip(points) {
                    entry.set_measure("x", point.x);
                    entry.set_measure("y", point.y);
                }
            }
            (Some(name), None) => self.set(name, Scalar::Flag(true)),
            (None, _) => {}
        }
    }

    fn properties(&self) -> Vec<(String, String)> {
        let Some(list) = self.member("properties") else { return Vec::new() };
        let mut all = list.plain_members("");
        for property in list.entries().iter().filter(|_| !list.is_object()) {
            let name = property.get("name").unwrap_or_default();
            all.extend(
                property
                    .member("value")
                    .into_iter()
                    .flat_map(|value| value.plain_members(&format!("{name}."))),
            );
            all.push((name, property.get("type").unwrap_or("string".into())));
        }
        all
    }

    fn set_property(&mut self, name: &str, kind: &str, value: Scalar) {
        if let Some((holder, key)) = self.plain_holder(name) {
            return holder.set(key, value);
        }
        if self.property(name).is_none() {
            let (mut property, all) = (Self::object(), self.member_or("properties", Self::list()));
            property.set("name", Scalar::text(name));
            let place = all
                .entries()
                .iter()
                .position(|other| other.get("name").is_some_and(|other| *other > *name));
            all.add(place.unwrap_or(usize::MAX), vec![property]);
        }
        let property = self.property_mut(name).expect("it has just been added");
        if property.get("type").as_deref() != Some(kind) {
            property.unset("propertytype");
            property.set("type", Scalar::text(kind));
        }
        property.set("value", value);
    }

    fn remove_property(&mut self, name: &str) {
        if let Some((holder, key)) = self.plain_holder(name) {
            return holder.unset(key);
        }
        let Some(all) = self.member_mut("properties") else { return };
        if !all.extract(|property| property.get("name").as_deref() == Some(name)).is_empty()
            && all.entries().is_empty()
        {
            self.unset("properties");
        }
    }

    fn encoding(&self) -> String {
        let [encoding, compression] =
            ["encoding", "compression"].map(|key| self.get(key).filter(|word| !word.is_empty()));
        encoding.unwrap_or("csv".into())
            + &compression.map(|name| format!("+{name}")).unwrap_or_default()
    }

    fn has_cells(&self) -> bool {
        self.member("data").is_some_and(
            |data| matches!(&data.body, Body::Raw(raw) if raw.len() > 2 && raw != "null"),
        )
    }

    fn change_cells(&mut self, encoding: &str, changes: &CellChanges) -> Result<(), String> {
        let text = self.get("data");
        let Some(Json { body: Body::Raw(raw), .. }) = self.member_mut("data") else {
            return Err("it has no cells".into());
        };
        *raw = match text {
            // Tiled writes each slash so.
            Some(text) => Value::from(change_text(&text, encoding, changes)?)
                .to_string()
                .replace('/', if raw.contains("\\/") { "\\/" } else { "/" }),
            None => change_text(raw, encoding, changes)?,
        };
        Ok(())
    }

    fn set_cells(&mut self, encoding: &str, size: UVec2, ids: &[u32]) -> Result<(), String> {
        let text = text_of(ids, encoding, size, [", "; 2])?;
        self.member_or("data", Self::list()).body =
            Body::Raw(if encoding == "csv" { format!("[{text}]") } else { format!("\"{text}\"") });
        Ok(())
    }
}
