//! Lua's values, as Rust sees them.

use footlight::Vec2;
use lua_types::{GcRef, LuaString, LuaTable, LuaValue};

use crate::lookahead::Extent;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Val {
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Text),
    Table(Table),
    Vector(Vec2),
    /// A key that no script can make or see.
    Hidden(usize),
    /// A function or a coroutine.
    Code(Code),
}

#[derive(Clone, Copy)]
pub struct Text(pub(super) GcRef<LuaString>);

#[derive(Clone, Copy)]
pub struct Table(pub(super) GcRef<LuaTable>);

#[derive(Clone, Copy, PartialEq)]
pub struct Code(pub(super) LuaValue);

impl Val {
    #[inline(always)]
    pub(super) fn of(raw: LuaValue) -> Self {
        match raw {
            LuaValue::Nil => Self::Nil,
            LuaValue::Bool(flag) => Self::Bool(flag),
            LuaValue::Int(number) => Self::Int(number),
            LuaValue::Float(number) => Self::Float(number),
            LuaValue::Str(text) => Self::Text(Text(text)),
            LuaValue::Table(table) => Self::Table(Table(table)),
            LuaValue::LightUserData(key) => Self::Hidden(key.addr()),
            // Vectors are the only userdata.
            LuaValue::UserData(vector) => match vector.data.as_chunks().0 {
                [x, y] => Self::Vector(Vec2::new(f32::from_ne_bytes(*x), f32::from_ne_bytes(*y))),
                _ => Self::Nil,
            },
            LuaValue::Function(_) | LuaValue::Thread(_) => Self::Code(Code(raw)),
        }
    }

    /// Fails with a vector, which has to be allocated.
    #[inline(always)]
    pub(super) fn raw(self) -> Result<LuaValue, Vec2> {
        Ok(match self {
            Self::Nil => LuaValue::Nil,
            Self::Bool(flag) => LuaValue::Bool(flag),
            Self::Int(number) => LuaValue::Int(number),
            Self::Float(number) => LuaValue::Float(number),
            Self::Text(text) => LuaValue::Str(text.0),
            Self::Table(table) => LuaValue::Table(table.0),
            Self::Vector(vector) => return Err(vector),
            Self::Hidden(key) => LuaValue::LightUserData(std::ptr::without_provenance_mut(key)),
            Self::Code(code) => code.0,
        })
    }

    pub fn is_nil(self) -> bool {
        matches!(self, Self::Nil)
    }

    pub fn is_true(self) -> bool {
        !matches!(self, Self::Nil | Self::Bool(false))
    }

    pub fn is_function(self) -> bool {
        matches!(self, Self::Code(Code(LuaValue::Function(_))))
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn table(self) -> Option<Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { str::from_utf8(text.0.as_bytes()).ok() } else { None }
    }

    /// What it is, with its article, for messages.
    pub fn sort(self) -> &'static str {
        match self {
            Self::Nil | Self::Hidden(_) => "nil",
            Self::Bool(_) => "a boolean",
            Self::Int(_) | Self::Float(_) => "a number",
            Self::Text(_) if self.text().is_none() => "a string that is not UTF-8",
            Self::Text(_) => "a string",
            Self::Table(_) => "a table",
            Self::Vector(_) => "a vec2",
            Self::Code(_) if self.is_function() => "a function",
            Self::Code(_) => "a coroutine",
        }
    }
}

impl From<f32> for Val {
    fn from(number: f32) -> Self {
        Self::Float(number.into())
    }
}

impl From<Text> for Val {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<Table> for Val {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_bytes() == other.0.as_bytes()
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        GcRef::ptr_eq(&self.0, &other.0)
    }
}

/// None of these runs a metamethod.
impl Table {
    #[inline]
    pub fn get(self, key: Val) -> Val {
        key.raw().map_or(Val::Nil, |key| Val::of(self.0.get(&key)))
    }

    /// Puts a number or nil under a short key, if the table has a place for that key already.
    #[inline(always)]
    pub fn update(self, key: Text, number: Option<f64>) -> bool {
        self.0.try_update_short_str(&key.0, number.map_or(LuaValue::Nil, LuaValue::Float)).is_ok()
    }

    /// Where it lies in memory, and where its named fields do.
    #[inline(always)]
    pub fn extents(self) -> [Extent; 2] {
        [Extent::of(&*self.0), self.0.with_inner(|inner| Extent::of(&*inner.node))]
    }

    /// Leaves nil under a short key.
    #[inline(always)]
    pub fn take_number(self, key: Text) -> Option<f64> {
        let value = self.0.get_short_str(&key.0);
        self.update(key, None);
        value.as_float().or(value.as_int().map(|number| number as f64))
    }

    /// In an order that can depend on addresses.
    pub fn entries(self) -> Vec<(Val, Val)> {
        let mut entries = Vec::new();
        self.0.for_each_entry(|key, value| entries.push((Val::of(*key), Val::of(*value))));
        entries
    }

    pub fn items(self) -> impl Iterator<Item = Val> {
        (1..).map(move |place| self.get(Val::Int(place))).take_while(|item| !item.is_nil())
    }

    pub fn metatable(self) -> Option<Self> {
        self.0.metatable().map(Self)
    }
}
