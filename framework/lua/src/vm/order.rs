//! The order in which `pairs` gives keys: numbers, strings, booleans, entities by age, and then the rest as they were made.

use std::cmp::Ordering;

use lua_types::{LuaClosure, LuaError, LuaValue};
use lua_vm::api;
use lua_vm::state::{LuaState, LuaTableRefExt};

use super::{Table, Val, trace};

/// The key under which a table keeps the entity that it stands for.
pub const ENTITY: Val = Val::Hidden(1);

#[derive(PartialEq, PartialOrd)]
enum Rank<'a> {
    /// Whole numbers that are too large for a float to tell apart come by the second part.
    Number(f64, i64),
    Text(&'a [u8]),
    Bool(bool),
    Entity(i64),
    Made(usize),
    Coroutine(u64),
    Native(usize),
    Vector([f32; 2]),
    Unknown,
}

fn identity(value: &LuaValue) -> Option<usize> {
    match value {
        LuaValue::Table(table) => Some(table.identity()),
        LuaValue::Function(LuaClosure::Lua(function)) => Some(function.identity()),
        LuaValue::Function(LuaClosure::C(function)) => Some(function.identity()),
        _ => None,
    }
}

fn rank<'a>(key: &'a LuaValue, state: &LuaState) -> Rank<'a> {
    match (key, Val::of(*key)) {
        (LuaValue::Int(number), _) => Rank::Number(*number as f64, *number),
        (LuaValue::Float(number), _) => Rank::Number(*number, 0),
        (LuaValue::Str(text), _) => Rank::Text(text.as_bytes()),
        (LuaValue::Bool(flag), _) => Rank::Bool(*flag),
        (LuaValue::Thread(thread), _) => Rank::Coroutine(thread.id),
        (LuaValue::Function(LuaClosure::LightC(number)), _) => Rank::Native(*number),
        (_, Val::Vector(vector)) if !vector.is_nan() => Rank::Vector(vector.to_array()),
        (_, value) => match value.table().map(|table| table.get(ENTITY)) {
            Some(Val::Int(bits)) => Rank::Entity(bits),
            _ => identity(key)
                .and_then(|key| state.global().heap.allocation_token(key))
                .map_or(Rank::Unknown, Rank::Made),
        },
    }
}

fn compare(a: &Rank, b: &Rank) -> Ordering {
    a.partial_cmp(b).expect("no key is NaN")
}

/// Those of the first argument that a script can see.
fn keys(state: &mut LuaState, keys_per_step: usize) -> Result<Vec<LuaValue>, LuaError> {
    let Val::Table(Table(table)) = Val::of(api::positive_index_value(state, 1)) else {
        let sort = Val::of(api::positive_index_value(state, 1)).sort();
        return Err(trace::error(
            state,
            &format!("only a table can be iterated over, and not {sort}"),
        ));
    };
    let mut keys = Vec::new();
    table.for_each_entry(|key, _| {
        keys.extend((!matches!(key, LuaValue::LightUserData(_))).then_some(*key))
    });
    state
        .sandbox_charge((keys.len() / keys_per_step + table.buffer_bytes() / 4096) as u64)
        .map_or(Ok(keys), Err)
}

/// `ordered_keys(table)`.
pub(super) fn ordered_keys(state: &mut LuaState) -> Result<usize, LuaError> {
    let keys = keys(state, 1)?;
    let mut ranked = Vec::from_iter(keys.iter().map(|key| (rank(key, state), *key)));
    ranked.sort_by(|a, b| compare(&a.0, &b.0));
    if ranked.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return Err(trace::error(
            state,
            "two keys of this table, such as equal vectors, have no order; use numbers or strings",
        ));
    }
    let list = state.new_table();
    for ((_, key), place) in ranked.into_iter().zip(1..) {
        list.raw_set_int(state, place, key)?;
    }
    state.push(LuaValue::Table(list));
    Ok(1)
}

/// `successor(table, key)` is the least key after one that need not be there. After nil, it is the first.
pub(super) fn successor(state: &mut LuaState) -> Result<usize, LuaError> {
    let (keys, after) = (keys(state, 16)?, api::positive_index_value(state, 2));
    let is_nan = matches!(after, LuaValue::Float(number) if number.is_nan());
    let least = (!after.is_nil() && !is_nan).then(|| rank(&after, state));
    let later = keys
        .iter()
        .map(|key| (rank(key, state), *key))
        .filter(|key| least.as_ref().is_none_or(|least| key.0 > *least));
    let next = later.min_by(|a, b| compare(&a.0, &b.0)).map_or(LuaValue::Nil, |key| key.1);
    state.push(next);
    Ok(1)
}

/// Gives its argument a serial, and returns it.
pub(super) fn stamp(state: &mut LuaState) -> Result<usize, LuaError> {
    let value = api::positive_index_value(state, 1);
    identity(&value).map(|value| state.global().heap.register_allocation_token(value));
    state.push(value);
    Ok(1)
}

/// `serial(value)`, which stands in for its address.
pub(super) fn serial(state: &mut LuaState) -> Result<usize, LuaError> {
    let value = api::positive_index_value(state, 1);
    let serial = match value {
        LuaValue::Thread(thread) => thread.id as usize,
        LuaValue::Function(LuaClosure::LightC(number)) => number,
        _ => {
            identity(&value).map_or(0, |value| state.global().heap.register_allocation_token(value))
        }
    };
    state.push(LuaValue::Int(serial as i64));
    Ok(1)
}
