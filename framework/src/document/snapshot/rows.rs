//! Trees of documents as a flat list of rows, parents first, so that no depth is too much for a reader.
//!
//! A scene has thousands of objects that differ only in their values. So all else is a row's *head*, which is written
//! in full once and afterwards as its number.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::{self, DeserializeSeed, Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::document::describe::MAX_DEPTH;
use crate::inspect::{Document, History, Name, is_default};
use crate::prefab::Factory;
use crate::scene::{Counts, Value};

/// A tree can stand two levels down, and its deepest entity can have components.
const MAX_ROW_DEPTH: usize = MAX_DEPTH + 3;

#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Head {
    kind: Arc<str>,
    #[serde(skip_serializing_if = "is_default")]
    depth: usize,
    /// It is among its parent's components.
    #[serde(skip_serializing_if = "is_default")]
    part: bool,
    #[serde(skip_serializing_if = "is_default")]
    prefab: Option<Arc<str>>,
    #[serde(skip_serializing_if = "is_default")]
    made: Counts,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<Name>,
    /// The places of those that are points, which are read with no list made.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    points: Vec<usize>,
}

fn points_of(document: &Document) -> impl Iterator<Item = usize> {
    let is_point = |value: &Value| matches!(value, Value::Vec2(point) if point.is_finite());
    (0..document.fields.len()).filter(move |place| is_point(&document.fields[*place].1))
}

impl Head {
    fn fits(&self, document: &Document, depth: usize, part: bool) -> bool {
        (self.depth, self.part, self.made) == (depth, part, document.history.made)
            && (&self.kind, &self.prefab) == (&document.kind, &document.prefab)
            && self.fields.iter().eq(document.fields.iter().map(|(name, _)| name))
            && points_of(document).eq(self.points.iter().copied())
    }
}

/// Writes the rows as JSON, with commas between them.
#[derive(Default)]
pub(super) struct Writer {
    json: Vec<u8>,
    heads: Vec<Head>,
    numbers: FxHashMap<Head, usize>,
    /// For each head, the one that has last come after it. That is usually the one to come again.
    successors: Vec<usize>,
    last: usize,
}

impl Writer {
    /// Writes a document with all that is below it.
    pub fn tree(&mut self, document: &Document, depth: usize, part: bool) {
        self.row(document, depth, part);
        document.components.iter().for_each(|part| self.tree(part, depth + 1, true));
        document.children.iter().for_each(|child| self.tree(child, depth + 1, false));
    }

    pub fn finish(self) -> String {
        String::from_utf8(self.json).expect("JSON is text")
    }

    fn row(&mut self, document: &Document, depth: usize, part: bool) {
        self.json.extend_from_slice(if self.json.is_empty() { b"[" } else { b",[" });
        self.head(document, depth, part);
        self.item(&document.history.serial);
        document.fields.iter().for_each(|(_, value)| self.item(value));
        if !document.history.is_in_head() {
            self.item(&document.history);
        }
        self.json.push(b']');
    }

    fn head(&mut self, document: &Document, depth: usize, part: bool) {
        let (guess, count) = (self.successors.get(self.last).copied(), self.heads.len());
        let number = guess.filter(|guess| self.heads[*guess].fits(document, depth, part));
        let number = number.unwrap_or_else(|| {
            let (kind, prefab) = (Arc::clone(&document.kind), document.prefab.clone());
            let fields = document.fields.iter().map(|(name, _)| name.clone()).collect();
            let head = Head {
                kind,
                depth,
                part,
                prefab,
                made: document.history.made,
                fields,
                points: points_of(document).collect(),
            };
            *self.numbers.entry(head).or_insert_with_key(|head| {
                self.heads.push(head.clone());
                self.successors.push(0);
                count
            })
        });
        self.successors[std::mem::replace(&mut self.last, number)] = number;
        if number == count {
            write(&self.heads[number], &mut self.json)
        } else {
            write(&number, &mut self.json)
        }
    }

    fn item(&mut self, item: &impl Serialize) {
        self.json.push(b',');
        write(item, &mut self.json);
    }
}

fn write(item: &impl Serialize, json: &mut Vec<u8>) {
    serde_json::to_writer(json, item).expect("every value has a form in JSON");
}

/// Reads a list of rows into the documents of depth 0.
pub(super) struct Reader<'a> {
    factory: &'a Factory,
    heads: Vec<Head>,
    /// The last row and its ancestors, each with whether it is a component and where its own begin among `parts`.
    open: Vec<(Document, bool, usize)>,
    /// The components of those, which wait here so that each list is allocated once and at its size.
    parts: Vec<Document>,
    tops: Vec<Document>,
}

impl<'a> Reader<'a> {
    pub fn new(factory: &'a Factory) -> Self {
        let (heads, open, parts, tops) = Default::default();
        Self { factory, heads, open, parts, tops }
    }

    fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some((mut document, is_part, first_part)) = self.open.pop()
        {
            document.components.reserve_exact(self.parts.len() - first_part);
            document.components.extend(self.parts.drain(first_part..));
            match self.open.last_mut() {
                Some(_) if is_part => self.parts.push(document),
                Some((parent, ..)) => parent.children.push(document),
                None => self.tops.push(document),
            }
        }
    }

    /// With the kind's own names, which are cloned for nothing.
    fn add_head(&mut self, mut head: Head) -> usize {
        if let Some(kind) = self.factory.kind(&head.kind) {
            for name in &mut head.fields {
                if let Some(field) = kind.all_fields().find(|field| field.name() == name) {
                    *name = field.static_name().into();
                }
            }
        }
        self.heads.push(head);
        self.heads.len() - 1
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Vec<Document>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Vec<Document>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self::Value, A::Error> {
        while rows.next_element_seed(RowSeed(&mut self))?.is_some() {}
        self.close_to(0);
        Ok(self.tops)
    }
}

struct RowSeed<'a, 'b>(&'a mut Reader<'b>);

impl<'de> DeserializeSeed<'de> for RowSeed<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for RowSeed<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a row")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut row: A) -> Result<(), A::Error> {
        let (reader, short) = (self.0, || A::Error::custom("a row ends too soon"));
        let number = row.next_element_seed(HeadSeed(reader))?.ok_or_else(short)?;
        let depth = reader.heads[number].depth;
        if depth > reader.open.len().min(MAX_ROW_DEPTH) {
            return Err(A::Error::custom("a row has no parent"));
        }
        reader.close_to(depth);

        let (head, serial) = (&reader.heads[number], row.next_element()?.ok_or_else(short)?);
        let mut fields = Vec::with_capacity(head.fields.len());
        let mut points = head.points.iter().peekable();
        for (place, name) in head.fields.iter().enumerate() {
            let value = match points.next_if_eq(&&place) {
                Some(_) => row.next_element()?.map(Value::Vec2),
                None => row.next_element()?,
            };
            fields.push((name.clone(), value.ok_or_else(short)?));
        }
        let history =
            History { serial, made: head.made, ..row.next_element()?.unwrap_or_default() };
        let (kind, prefab) = (Arc::clone(&head.kind), head.prefab.clone());
        let (components, children, notes) = Default::default();
        let document =
            Document { kind, prefab, id: serial, fields, components, children, history, notes };
        reader.open.push((document, head.part, reader.parts.len()));
        Ok(())
    }
}

/// Gives the head's number.
struct HeadSeed<'a, 'b>(&'a mut Reader<'b>);

impl<'de> DeserializeSeed<'de> for HeadSeed<'_, '_> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for HeadSeed<'_, '_> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a head, or the number of an earlier one")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<usize, E> {
        let known = usize::try_from(number).ok().filter(|number| *number < self.0.heads.len());
        known.ok_or_else(|| E::invalid_value(de::Unexpected::Unsigned(number), &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<usize, A::Error> {
        Head::deserialize(de::value::MapAccessDeserializer::new(map))
            .map(|head| self.0.add_head(head))
    }
}
