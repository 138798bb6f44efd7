//! Lays RON out: on one line if that is short enough, and else an item to a line.

use crate::scene::{Value, is_identifier};

const WIDTH: usize = 100;
const INDENT: &str = "    ";

pub(super) enum Printed {
    Line(String),
    /// With its kind, which can be empty.
    Record(String, Vec<(String, Printed)>),
    List(Vec<Printed>),
    /// `Name([…])`.
    Wrapped(String, Box<Printed>),
}

impl Printed {
    /// Refuses what a prefab cannot hold, and says what that is.
    pub fn checked(value: &Value) -> Result<Self, String> {
        let is_unwritable = &mut |part: &Value| match *part {
            Value::F32(number) => !number.is_finite(),
            Value::F64(number) => !number.is_finite(),
            Value::Vec2(pair) => !pair.is_finite(),
            _ => matches!(part, Value::Entity(_) | Value::Node(_) | Value::Opaque(_)),
        };
        match value.find(is_unwritable) {
            None => Ok(Self::of(value)),
            Some(Value::Opaque(opaque)) => Err(opaque.to_string()),
            Some(Value::Entity(_) | Value::Node(_)) => {
                Err("an entity that no name picks out; give that a name of its own".into())
            }
            Some(number) => Err(format!("{number}, which is not finite")),
        }
    }

    pub fn of(value: &Value) -> Self {
        let record = |kind: &str, fields: &[(crate::inspect::Name, Value)]| {
            let are_names =
                !fields.is_empty() && fields.iter().all(|(name, _)| is_identifier(name));
            are_names.then(|| {
                Self::Record(
                    kind.into(),
                    fields
                        .iter()
                        .map(|(name, value)| (name.to_string(), Self::of(value)))
                        .collect(),
                )
            })
        };
        let nested = match value {
            Value::List(items) => Some(Self::List(items.iter().map(Self::of).collect())),
            Value::Record(fields) => record("", fields),
            Value::Choice(name, Some(held)) if is_identifier(name) => match &**held {
                Value::Record(fields) => record(name, fields),
                Value::List(_) => Some(Self::Wrapped(name.to_string(), Box::new(Self::of(held)))),
                _ => None,
            },
            _ => None,
        };
        nested.unwrap_or_else(|| Self::Line(value.to_string()))
    }

    pub fn line(&self) -> String {
        let mut text = String::new();
        self.write_line(&mut text, usize::MAX);
        text
    }

    /// It gives up once the text is longer than `limit`.
    fn write_line(&self, text: &mut String, limit: usize) {
        let (open, items, close) = self.parts();
        text.push_str(&open);
        for (index, (name, item)) in items.enumerate() {
            if text.len() > limit {
                return;
            }
            text.extend([
                if index > 0 { ", " } else { "" },
                name,
                if name.is_empty() { "" } else { ": " },
            ]);
            item.write_line(text, limit);
        }
        text.push_str(close);
    }

    /// `taken` is how much of the line has been used.
    pub fn write(&self, text: &mut String, depth: usize, taken: usize) {
        let mut line = String::new();
        self.write_line(&mut line, 4 * WIDTH);
        let (open, items, close) = self.parts();
        match self {
            Self::Line(_) => text.push_str(&line),
            _ if taken + line.chars().count() < WIDTH => text.push_str(&line),
            Self::Wrapped(_, list) => {
                text.push_str(&open);
                list.write(text, depth, WIDTH);
                text.push_str(close);
            }
            _ => {
                text.push_str(&open);
                for (name, item) in items {
                    let lead =
                        INDENT.repeat(depth + 1) + name + if name.is_empty() { "" } else { ": " };
                    text.extend(["\n", &lead]);
                    item.write(text, depth + 1, lead.len());
                    text.push(',');
                }
                if !close.is_empty() {
                    text.extend(["\n", &INDENT.repeat(depth), close]);
                }
            }
        }
    }

    fn parts(&self) -> (String, Box<dyn Iterator<Item = (&str, &Self)> + '_>, &'static str) {
        match self {
            Self::Line(line) => (line.clone(), Box::new([].into_iter()), ""),
            Self::Record(kind, fields) if fields.is_empty() && !kind.is_empty() => {
                (kind.clone(), Box::new([].into_iter()), "")
            }
            Self::Record(kind, fields) => (
                format!("{kind}("),
                Box::new(fields.iter().map(|(name, item)| (&**name, item))),
                ")",
            ),
            Self::List(items) => ("[".into(), Box::new(items.iter().map(|item| ("", item))), "]"),
            Self::Wrapped(name, list) => {
                (format!("{name}("), Box::new([("", &**list)].into_iter()), ")")
            }
        }
    }
}
