//! A value as a tree, whose leaves each get a widget.

use footlight::Value;
use footlight::prelude::*;

/// What a value holds, each with its name if it has one.
pub fn parts(value: &Value) -> Vec<(String, Value)> {
    let unnamed = |part: Value| (String::new(), part);
    match value {
        Value::Vec2(pair) => pair.to_array().map(|number| unnamed(Value::F32(number))).into(),
        Value::Tuple(items) => items.iter().cloned().map(unnamed).collect(),
        Value::Record(fields) => {
            fields.iter().map(|(name, value)| (name.to_string(), value.clone())).collect()
        }
        Value::Choice(_, Some(held)) => vec![unnamed((**held).clone())],
        _ => Vec::new(),
    }
}

pub fn leaf(value: &Value, trail: &[usize]) -> Option<Value> {
    trail
        .iter()
        .try_fold(value.clone(), |value, index| Some(parts(&value).into_iter().nth(*index)?.1))
}

/// `None` if the value has no such part.
pub fn with_leaf(value: &Value, trail: &[usize], new: &Value) -> Option<Value> {
    let Some((&index, rest)) = trail.split_first() else { return Some(new.clone()) };
    let (part, mut value) = (with_leaf(&leaf(value, &[index])?, rest, new)?, value.clone());
    match &mut value {
        Value::Vec2(pair) => pair[index] = part.to().ok()?,
        Value::Tuple(items) => items[index] = part,
        Value::Record(fields) => fields[index].1 = part,
        Value::Choice(_, Some(held)) => **held = part,
        _ => return None,
    }
    Some(value)
}

/// By way of its digits, so that 0.1 is not shown as 0.10000000149.
pub fn number(value: &Value) -> Option<f64> {
    matches!(value, Value::Int(_) | Value::F32(_) | Value::F64(_))
        .then(|| value.to_string().parse().ok())
        .flatten()
}

/// What a choice can mean when it is picked in the place of another: by itself, or holding something that is like what was there.
pub fn meanings(picked: &Value, old: &Value) -> Vec<Value> {
    let Value::Choice(name, None) = picked else { return vec![picked.clone()] };
    let area = old
        .to::<Shape>()
        .map_or(Rect::centered(Vec2::ZERO, Vec2::splat(16.0)), |shape| shape.bounds());
    let (middle, radius) = (area.center(), area.size().min_element() / 2.0);
    let (reach, Rect { min, max, .. }) = (vec2(0.0, (area.size().y / 2.0 - radius).max(1.0)), area);
    let shapes = [
        Shape::circle(middle, radius),
        Shape::capsule(middle - reach, middle + reach, radius),
        Shape::rect(area),
        Shape::polygon([vec2(middle.x, min.y), max, vec2(min.x, max.y)]),
    ];
    let shapes = shapes
        .iter()
        .filter_map(|shape| Value::of(shape).ok())
        .filter(|shape| matches!(shape, Value::Choice(own, _) if own == name));
    let held = leaf(old, &[0]).into_iter().chain(
        ["(0, 0, 100, 100)", "(0, 0)", "1", "[]"].iter().filter_map(|text| text.parse().ok()),
    );
    [picked.clone()]
        .into_iter()
        .chain(shapes)
        .chain(held.map(|held| Value::Choice(name.clone(), Some(Box::new(held)))))
        .collect()
}
