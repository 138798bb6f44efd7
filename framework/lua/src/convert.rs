//! Between Lua's values and Footlight's [`Value`], which is how a script meets serde.

use footlight::Value;

use crate::handles;
use crate::runtime::Runtime;
use crate::vm::{Outcome, Table, Val};

const MAX_DEPTH: usize = 32;
/// A table that holds another twice at each level is small in Lua, and vast once it is copied.
const MAX_SIZE: usize = 1_000_000;
const BYTES_PER_UNIT: usize = 32;
/// What tells a vector from a list of two numbers in a file.
const VECTOR: &str = "Vec2";

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|letter: char| !letter.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// For a Rust type to read.
pub fn to_value(runtime: &Runtime, value: Val) -> Outcome<Value> {
    read(runtime, value, false)
}

fn read(runtime: &Runtime, value: Val, is_kept: bool) -> Outcome<Value> {
    let mut reader = Reader { size: 0, is_kept };
    let value = reader.read(value, 0);
    // Outside a call nothing is being counted, and inside one the script meets its limit at its next step.
    let _ = runtime.memory().spend(reader.size);
    value
}

/// For a file, from which it comes back with no type to guide it.
pub fn stored(runtime: &Runtime, value: Val) -> Outcome<Value> {
    read(runtime, value, true).map(|value| tag_vectors(&value))
}

pub fn tag_vectors(value: &Value) -> Value {
    match value {
        Value::Vec2(_) | Value::Tuple(_) if value.to::<footlight::Vec2>().is_ok() => Value::Choice(
            VECTOR.into(),
            Some(Box::new(Value::Vec2(value.to().unwrap_or_default()))),
        ),
        Value::Tuple(items) | Value::List(items) => {
            Value::List(items.iter().map(tag_vectors).collect())
        }
        Value::Record(fields) if tagged_vector(value).is_none() => Value::Record(
            fields.iter().map(|(name, value)| (name.clone(), tag_vectors(value))).collect(),
        ),
        Value::Map(entries) => Value::Map(
            entries.iter().map(|(key, value)| (tag_vectors(key), tag_vectors(value))).collect(),
        ),
        _ => value.clone(),
    }
}

fn tagged_vector(value: &Value) -> Option<footlight::Vec2> {
    match value {
        Value::Choice(name, Some(held)) if name == VECTOR => held.to().ok(),
        Value::Record(fields) if fields.len() == 1 && fields[0].0 == VECTOR => {
            fields[0].1.to().ok()
        }
        _ => None,
    }
}

pub fn to_lua(runtime: &Runtime, value: &Value) -> Val {
    let (memory, inner) = (runtime.memory(), |value| to_lua(runtime, value));
    if let Some(vector) = tagged_vector(value) {
        return Val::Vector(vector);
    }
    match value {
        Value::Bool(flag) => Val::Bool(*flag),
        Value::Int(number) => i64::try_from(*number).map_or(Val::Float(*number as f64), Val::Int),
        Value::F32(number) => Val::from(*number),
        Value::F64(number) => Val::Float(*number),
        Value::Text(text) => memory.text(text),
        Value::Vec2(vector) => Val::Vector(*vector),
        Value::Tuple(items) if items.is_empty() => Val::Nil,
        Value::Tuple(items) | Value::List(items) => memory.list(items.iter().map(inner)).into(),
        Value::Record(fields) => {
            memory.record(fields.iter().map(|(name, value)| (&**name, inner(value)))).into()
        }
        Value::Map(entries) => {
            let table = memory.table();
            entries.iter().for_each(|(key, value)| memory.set(table, inner(key), inner(value)));
            table.into()
        }
        Value::Choice(name, None) => memory.text(name),
        Value::Choice(name, Some(held)) => memory.record([(&**name, inner(held))]).into(),
        Value::Entity(entity) => runtime.handles.of_entity(memory, *entity).into(),
        _ => Val::Nil,
    }
}

struct Reader {
    size: usize,
    /// It must come back as it was.
    is_kept: bool,
}

impl Reader {
    fn read(&mut self, value: Val, depth: usize) -> Outcome<Value> {
        let text = value.text();
        self.size += 1 + text.map_or(0, str::len) / BYTES_PER_UNIT;
        if self.size > MAX_SIZE {
            return Err(format!("a table of more than {MAX_SIZE} values cannot leave Lua").into());
        }
        Ok(match (value, text) {
            (Val::Nil, _) => Value::None,
            (Val::Bool(flag), _) => Value::Bool(flag),
            (Val::Int(number), _) => Value::Int(number.into()),
            (Val::Float(number), _) => Value::F64(number),
            (Val::Vector(vector), _) => Value::Vec2(vector),
            (_, Some(text)) => Value::Text(text.into()),
            (Val::Table(table), _) => self.read_table(table, depth)?,
            (other, _) => return Err(format!("{} cannot leave Lua", other.sort()).into()),
        })
    }

    fn read_table(&mut self, table: Table, depth: usize) -> Outcome<Value> {
        if let Some(entity) = handles::entity_of(table) {
            return Ok(Value::Entity(entity));
        }
        if depth >= MAX_DEPTH {
            return Err(format!(
                "a table that holds itself, or is more than {MAX_DEPTH} deep, cannot leave Lua"
            )
            .into());
        }
        let mut entries = table.entries();
        if entries.iter().any(|(key, _)| matches!(key, Val::Hidden(_))) {
            return Err("a component, a drone or a screen cannot leave Lua; use its owner".into());
        }
        if self.is_kept && table.metatable().is_some() {
            return Err("a table with a metatable cannot leave Lua".into());
        }
        if table.items().count() == entries.len() {
            return Ok(Value::List(
                table.items().map(|item| self.read(item, depth + 1)).collect::<Outcome<_>>()?,
            ));
        }
        // No order that depends on addresses may reach a file, or a list that Rust hands back.
        entries.sort_by(|a, b| a.0.text().cmp(&b.0.text()));
        let mut pairs = Vec::with_capacity(entries.len());
        for (key, value) in entries {
            pairs.push((self.read(key, depth + 1)?, self.read(value, depth + 1)?));
        }
        if pairs.iter().all(|(key, _)| matches!(key, Value::Text(name) if is_identifier(name))) {
            let field = |(key, value)| {
                if let Value::Text(name) = key { Some((name.into(), value)) } else { None }
            };
            return Ok(Value::Record(pairs.into_iter().filter_map(field).collect()));
        }
        pairs.sort_by_cached_key(|(key, value)| match key {
            Value::Int(number) => (*number, String::new()),
            Value::Entity(entity) => (entity.to_bits().into(), "entity".into()),
            _ => (i128::MAX, format!("{key}{value}")),
        });
        Ok(Value::Map(pairs))
    }
}
