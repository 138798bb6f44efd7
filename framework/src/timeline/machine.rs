//! The rules for changing from clip to clip.

use serde::Deserialize;

use crate::scene::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Transition {
    /// With none, it is from any other clip.
    #[serde(default)]
    from: Vec<String>,
    pub to: String,
    /// All must hold.
    when: Vec<Condition>,
    #[serde(default)]
    pub fade: Option<f32>,
}

#[derive(Deserialize)]
enum Condition {
    Above(String, f32),
    Below(String, f32),
    Is(String),
    Not(String),
    Signal(String),
    Ended,
}

/// What conditions ask about.
pub(super) struct Facts<'a, F> {
    pub clip: &'a str,
    pub has_ended: bool,
    /// Since the last frame.
    pub signals: &'a [String],
    /// A variable or a field, by name. With none, no condition about it holds.
    pub read: F,
}

impl Transition {
    pub fn is_due(&self, facts: &mut Facts<impl FnMut(&str) -> Option<f32>>) -> bool {
        let applies = match &self.from[..] {
            [] => self.to != facts.clip,
            listed => listed.iter().any(|clip| clip == facts.clip),
        };
        applies
            && self.when.iter().all(|condition| match condition {
                Condition::Above(name, limit) => {
                    (facts.read)(name).is_some_and(|level| level > *limit)
                }
                Condition::Below(name, limit) => {
                    (facts.read)(name).is_some_and(|level| level < *limit)
                }
                Condition::Is(name) => (facts.read)(name).is_some_and(|level| level != 0.0),
                Condition::Not(name) => (facts.read)(name) == Some(0.0),
                Condition::Signal(name) => facts.signals.contains(name),
                Condition::Ended => facts.has_ended,
            })
    }

    pub fn clips(&self) -> impl Iterator<Item = &str> {
        self.from.iter().chain([&self.to]).map(String::as_str)
    }
}

/// A field as a number. A vector counts as its length, and anything else that is there as 1.
pub(super) fn level_of(value: &Value) -> f32 {
    match value {
        Value::None | Value::Bool(false) => 0.0,
        Value::Vec2(vector) => vector.length(),
        other => other.read().unwrap_or(1.0),
    }
}
