//! What a script may write for a field of a kind, besides what a prefab may.

use footlight::{Anchor, Error, Kind, Value, Vec2};

use crate::vm::Outcome;

const ANCHORS: [(&str, Anchor); 9] = [
    ("TopLeft", Anchor::TOP_LEFT),
    ("Top", Anchor::TOP),
    ("TopRight", Anchor::TOP_RIGHT),
    ("Left", Anchor::LEFT),
    ("Center", Anchor::CENTER),
    ("Right", Anchor::RIGHT),
    ("BottomLeft", Anchor::BOTTOM_LEFT),
    ("Bottom", Anchor::BOTTOM),
    ("BottomRight", Anchor::BOTTOM_RIGHT),
];

/// Lua's users expect a scale to be one number, a number to do as text, and an anchor to have a name. `kind` gives
/// the one that has the field, which may be at the end of a path.
pub fn widen<'a>(
    path: &str,
    value: Value,
    kind: impl FnOnce() -> Option<&'a Kind>,
) -> Outcome<Value> {
    let number =
        matches!(value, Value::Int(_) | Value::F64(_)).then(|| value.to::<f32>().ok()).flatten();
    let name = path.rsplit('.').next().unwrap_or(path);
    Ok(match (path, number, &value) {
        ("scale", Some(scale), _) => Value::Vec2(Vec2::splat(scale)),
        ("text", Some(_), _) => Value::Text(value.to_string()),
        (_, _, Value::Text(word)) if matches!(name, "anchor" | "align") => {
            if !kind().is_some_and(|kind| is_anchor(kind, name)) {
                return Ok(value);
            }
            let names = ANCHORS.map(|(name, _)| name);
            let unknown = || Error::unknown(format_args!("`{path}`"), "anchor", word, names);
            Value::of(&ANCHORS.iter().find(|(name, _)| name == word).ok_or_else(unknown)?.1)?
        }
        _ => value,
    })
}

fn is_anchor(kind: &Kind, name: &str) -> bool {
    let field = kind.fields().find(|field| field.name() == name);
    field.is_some_and(|field| matches!(&*field.type_name(), "Anchor" | "Option<Anchor>"))
}
