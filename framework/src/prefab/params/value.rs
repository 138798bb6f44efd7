//! Hands one of a tree's values to serde. Brackets mean what they do to ron, which reads all else.

use std::any::type_name;
use std::iter;

use serde::de::value::{BorrowedStrDeserializer, MapDeserializer};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, Visitor,
};
use serde_json::Value as Property;

use super::entries::Entries;
use super::error::{ReadError, Result};
use super::reader::Reader;
use super::tree::{Node, NodeKind, ROOT};
use crate::prefab::source;

pub(super) const NOT_FINITE: &str = "a number here is too large, or is not a number";

pub(super) type Names = &'static [&'static str];

#[derive(Clone, Copy)]
pub(super) struct Value<'de> {
    pub reader: &'de Reader<'de>,
    pub id: usize,
    /// The fields of the struct that it is in.
    known: Names,
    /// It is `Choice(...)`, whose brackets are also those of what the choice holds.
    is_variant: bool,
}

impl<'de> Value<'de> {
    pub fn of_record(reader: &'de Reader) -> Self {
        Self { reader, id: ROOT, known: &[], is_variant: false }
    }

    pub fn node(self) -> &'de Node {
        &self.reader.tree[self.id]
    }

    pub fn at(self, id: usize) -> Self {
        Self { id, known: &[], is_variant: false, ..self }
    }

    /// What a choice holds, for a type that has no round brackets to share.
    fn held(self) -> Self {
        self.node().only_child().filter(|_| self.is_variant).map_or(self, |child| self.at(child))
    }

    /// What a map's text property stands for, to a type that is no string.
    fn or_ron(self) -> Self {
        self.node().as_ron.map_or(self, |node| self.at(node))
    }

    /// Whether it has this kind, and no name but that of the type.
    fn is(self, kind: NodeKind, name: &str) -> bool {
        let node = self.node();
        let is_kind =
            node.kind == kind || (node.kind == NodeKind::Tuple && node.children.is_empty());
        is_kind && (self.is_variant || ["", name].contains(&node.name()))
    }

    pub fn read<S: DeserializeSeed<'de>>(self, known: Names, seed: S) -> Result<S::Value> {
        seed.deserialize(Self { known, ..self }).map_err(|error| error.at(self.id))
    }

    /// Reads it whole. A map's property is a value already, and ron reads all else.
    fn leaf<V: Visitor<'de>>(
        self,
        visitor: V,
        by_ron: impl FnOnce(&mut ron::Deserializer<'de>, V) -> ron::Result<V::Value>,
    ) -> Result<V::Value> {
        let span = &self.node().span;
        match span.property() {
            None => source::read(span.text(), |ron| by_ron(ron, visitor))
                .map_err(|error| ReadError::custom(source::explanation(&error.code))),
            Some(Property::String(text)) => visitor.visit_borrowed_str(text),
            Some(Property::Array(_)) => self.visit_seq(visitor),
            Some(Property::Object(_)) => self.visit_map(&[], visitor),
            Some(Property::Bool(flag)) => visitor.visit_bool(*flag),
            Some(number) => match (number.as_i64(), number.as_f64()) {
                (Some(whole), _) => visitor.visit_i64(whole),
                (None, Some(number)) => visitor.visit_f64(number),
                (None, None) => Err(ReadError::custom(NOT_FINITE)),
            },
        }
    }

    /// RON has `inf` and `NaN`, and nothing in a scene has a use for them.
    fn finite(self) -> Result<Self> {
        let mut waiting = Vec::from_iter(self.node().span.parse::<ron::Value>());
        while let Some(value) = waiting.pop() {
            match value {
                ron::Value::Number(number) if !(number.into_f64() as f32).is_finite() => {
                    return Err(ReadError::custom(NOT_FINITE));
                }
                ron::Value::Seq(items) => waiting.extend(items),
                ron::Value::Map(map) => waiting.extend(map.into_iter().map(|(_, value)| value)),
                ron::Value::Option(Some(inner)) => waiting.push(*inner),
                _ => {}
            }
        }
        Ok(self)
    }

    fn integer<T: DeserializeOwned>(self) -> Result<T> {
        let span = &self.held().or_ron().node().span;
        span.parse().map_err(|_| ReadError::not_an_integer::<T>(span.text()))
    }

    pub fn visit_map<V: Visitor<'de>>(self, known: Names, visitor: V) -> Result<V::Value> {
        visitor.visit_map(Entries::new(self, known))
    }

    fn visit_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut entries = Entries::new(self, &[]);
        let value = visitor.visit_seq(&mut entries)?;
        let refuse = |extra| Err(ReadError::custom("there are too many values here").at(extra));
        entries.extra().map_or(Ok(value), refuse)
    }

    /// As ron fills serde's buffer, but with the brackets taken apart here, so that they can be changed.
    fn buffer<V: Visitor<'de>>(self, keeps_name: bool, visitor: V) -> Result<V::Value> {
        let node = self.node();
        let has_name = !self.is_variant && !node.name().is_empty();
        match (node.kind, node.only_child()) {
            (_, Some(child)) if has_name && node.name() == "Some" => {
                visitor.visit_some(self.at(child))
            }
            (NodeKind::Tuple | NodeKind::Struct, _) if has_name && keeps_name => {
                let choice = (node.name(), Self { is_variant: true, ..self });
                visitor.visit_map(MapDeserializer::new(iter::once(choice)))
            }
            (NodeKind::Tuple, _) if node.children.is_empty() => visitor.visit_unit(),
            (NodeKind::Tuple | NodeKind::List, _) => self.visit_seq(visitor),
            _ => self.visit_map(&[], visitor),
        }
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.integer()?)
        }
    )*};
}

macro_rules! plain_values {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.held().or_ron().finite()?.leaf(visitor, |ron, visitor| ron.$method(visitor))
        }
    )*};
}

macro_rules! texts {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.held().leaf(visitor, |ron, visitor| ron.$method(visitor))
        }
    )*};
}

impl<'de> Deserializer<'de> for Value<'de> {
    type Error = ReadError;

    integers! {
        deserialize_i8 visit_i8, deserialize_i16 visit_i16, deserialize_i32 visit_i32,
        deserialize_i64 visit_i64, deserialize_u8 visit_u8, deserialize_u16 visit_u16,
        deserialize_u32 visit_u32, deserialize_u64 visit_u64,
    }
    plain_values! { deserialize_bool deserialize_f32 deserialize_f64 deserialize_i128 deserialize_u128 }
    texts! { deserialize_char deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        // serde has no other way to tell its buffer. With a tag, that is one of a pair.
        let (value, made) = (self.held(), type_name::<V::Value>());
        let is_buffer = made.contains("::content::Content");
        if is_buffer && !value.is_variant {
            self.reader.buffered.borrow_mut().push(value.id);
        }
        if is_buffer && value.node().kind != NodeKind::Leaf {
            value.buffer(!made.starts_with('('), visitor)
        } else {
            value.finite()?.leaf(visitor, |ron, visitor| ron.deserialize_any(visitor))
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.node().span.text().contains('"') {
            self.deserialize_str(visitor)
        } else {
            self.leaf(visitor, |ron, visitor| ron.deserialize_identifier(visitor))
        }
    }

    /// A field that the type would pass over in silence is refused.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
        Err(ReadError::unknown_field(self.reader.tree.key(self.id), self.known))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let node = self.held().node();
        match node.only_child() {
            Some(child) if node.name() == "Some" => visitor.visit_some(self.at(child)),
            _ if node.span.text() == "None" => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_unit_struct("", visitor)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        if self.is(NodeKind::Tuple, name) && self.node().children.is_empty() {
            visitor.visit_unit()
        } else {
            self.held()
                .or_ron()
                .leaf(visitor, |ron, visitor| ron.deserialize_unit_struct(name, visitor))
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        // A crate's private type, such as ron's own `RawValue`.
        if name.starts_with('$') {
            return self
                .held()
                .leaf(visitor, |ron, visitor| ron.deserialize_newtype_struct(name, visitor));
        }
        let child = self.node().only_child().filter(|_| self.is(NodeKind::Tuple, name));
        visitor.visit_newtype_struct(child.map_or(self, |child| self.at(child)))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.held().or_ron() {
            list if list.node().kind == NodeKind::List => list.visit_seq(visitor),
            other => other.leaf(visitor, |ron, visitor| ron.deserialize_seq(visitor)),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_tuple_struct("", length, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        match self.or_ron() {
            tuple if tuple.is(NodeKind::Tuple, name) => tuple.visit_seq(visitor),
            _ if self.is_variant => Err(ReadError::custom("the values here take no names")),
            other => other
                .leaf(visitor, |ron, visitor| ron.deserialize_tuple_struct(name, length, visitor)),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.held().or_ron() {
            // A struct with a flattened field asks for a map.
            map if map.node().kind == NodeKind::Map || map.is(NodeKind::Struct, "") => {
                map.visit_map(&[], visitor)
            }
            other => other.leaf(visitor, |ron, visitor| ron.deserialize_map(visitor)),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        known: Names,
        visitor: V,
    ) -> Result<V::Value> {
        let value = self.or_ron();
        match value.node().children.first() {
            _ if value.is(NodeKind::Struct, name) => value.visit_map(known, visitor),
            Some(&first) if value.is(NodeKind::Tuple, name) => {
                let found = self.reader.tree[first].span.text();
                Err(ReadError::custom(format!(
                    "expected the name of a field or a choice, not `{found}`"
                )))
            }
            _ => value
                .finite()?
                .leaf(visitor, |ron, visitor| ron.deserialize_struct(name, known, visitor)),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        known: Names,
        visitor: V,
    ) -> Result<V::Value> {
        let value = self.held().or_ron();
        let has_brackets = matches!(value.node().kind, NodeKind::Tuple | NodeKind::Struct);
        if has_brackets && !value.node().name().is_empty() {
            visitor.visit_enum(Self { is_variant: true, ..value })
        } else {
            value.leaf(visitor, |ron, visitor| ron.deserialize_enum(name, known, visitor))
        }
    }
}

impl<'de> IntoDeserializer<'de, ReadError> for Value<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> de::EnumAccess<'de> for Value<'de> {
    type Error = ReadError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<ReadError>::new(self.node().name()))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Value<'de> {
    type Error = ReadError;

    fn unit_variant(self) -> Result<()> {
        Err(ReadError::custom(format!("`{}` takes no brackets", self.node().name())))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, known: Names, visitor: V) -> Result<V::Value> {
        self.deserialize_struct("", known, visitor)
    }
}
