//! `vec2`. A vector cannot be changed, so `self.position.x = 5` is an error and not a change to a copy.

use footlight::Vec2;

use super::{Call, Library};
use crate::vm::{Outcome, Val};

/// Where the metatable keeps the methods.
pub const METHODS_KEY: Val = Val::Hidden(5);

pub const GLOBALS: Library =
    &[("vec2", |call| Ok(Val::Vector(Vec2::new(call.number(0)?, call.number(1)?))))];

pub const METAMETHODS: Library = &[
    ("__index", |call| {
        let (vector, key) = (call.vector(0)?, call.get(1));
        Ok(match key.text() {
            Some("x") => vector.x.into(),
            Some("y") => vector.y.into(),
            _ => call
                .memory()
                .vector_metatable()
                .get(METHODS_KEY)
                .table()
                .map_or(Val::Nil, |methods| methods.get(key)),
        })
    }),
    ("__newindex", |_| {
        Err("a vec2 cannot be changed; make a new one, or set an entity's own `x` or `y`".into())
    }),
    ("__add", |call| operate(call, "add", false, |a, b| a + b)),
    ("__sub", |call| operate(call, "subtract", false, |a, b| a - b)),
    ("__mul", |call| operate(call, "multiply", true, |a, b| a * b)),
    ("__div", |call| operate(call, "divide", true, |a, b| a / b)),
    ("__unm", |call| Ok(Val::Vector(-call.vector(0)?))),
    ("__eq", |call| Ok(Val::Bool(call.get(0) == call.get(1)))),
    ("__tostring", |call| {
        call.vector(0).map(|Vec2 { x, y }| call.memory().text(&format!("vec2({x}, {y})")))
    }),
];

pub const METHODS: Library = &[
    ("length", |call| Ok(call.vector(0)?.length().into())),
    ("distance", |call| Ok(call.vector(0)?.distance(call.vector(1)?).into())),
    ("dot", |call| Ok(call.vector(0)?.dot(call.vector(1)?).into())),
    ("angle", |call| Ok(call.vector(0)?.to_angle().into())),
    ("normalized", |call| Ok(Val::Vector(call.vector(0)?.normalize_or_zero()))),
    ("rotated", |call| Ok(Val::Vector(call.vector(0)?.rotate(Vec2::from_angle(call.number(1)?))))),
    ("lerp", |call| Ok(Val::Vector(call.vector(0)?.lerp(call.vector(1)?, call.number(2)?)))),
];

#[inline]
fn operate(
    call: &Call,
    verb: &str,
    takes_numbers: bool,
    operation: fn(Vec2, Vec2) -> Vec2,
) -> Outcome {
    let operand = |value: Val| match value {
        Val::Vector(vector) => Some(vector),
        other => other.number().filter(|_| takes_numbers).map(|number| Vec2::splat(number as f32)),
    };
    let (a, b) = (call.get(0), call.get(1));
    let result = operand(a).zip(operand(b)).map(|(a, b)| Val::Vector(operation(a, b)));
    result.ok_or_else(|| format!("cannot {verb} {} and {}", a.sort(), b.sort()).into())
}
