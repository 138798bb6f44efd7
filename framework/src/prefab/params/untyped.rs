//! Reads a field as a [`Value`], for a kind to check.

use serde_json::Value as Property;

use super::tree::{Key, NodeKind, Tree};
use super::value::NOT_FINITE;
use crate::error::Result;
use crate::prefab::source::{self, Span};
use crate::scene::{Invalid, Value, is_identifier};

/// Reads the field that `span` holds and hands it to `accept`. An error gets the line of the value that it blames.
pub(in crate::prefab) fn read_value(
    span: &Span,
    name: &str,
    accept: &mut dyn FnMut(&Value) -> Result<Value, Invalid>,
) -> Result<Value> {
    let tree = Tree::of_value(span);
    let mut reader = Reader { tree: &tree, nodes: Vec::new(), as_ron: Vec::new() };
    let error = |node: usize, cause: &str| tree[node].span.error(format!("{cause} (in `{name}`)"));
    loop {
        reader.nodes.clear();
        let value = reader.value(0).map_err(|(node, cause)| error(node, &cause))?;
        let invalid = match accept(&value) {
            Ok(accepted) => return Ok(accepted),
            Err(invalid) => invalid,
        };
        let mut nodes = reader.nodes.iter();
        let mut blamed = 0;
        value.find(&mut |part| {
            nodes.next().filter(|_| invalid.is_at(part)).map(|node| blamed = *node).is_some()
        });
        // A map's text property is RON where no string will do.
        if tree[blamed].as_ron.is_none()
            || reader.as_ron.contains(&blamed)
            || !invalid.is_mismatch()
        {
            return Err(error(blamed, &invalid.to_string()));
        }
        reader.as_ron.push(blamed);
    }
}

struct Reader<'a> {
    tree: &'a Tree,
    /// The node of each value so far, outermost first.
    nodes: Vec<usize>,
    as_ron: Vec<usize>,
}

type Read<T = Value> = Result<T, (usize, String)>;

impl Reader<'_> {
    fn value(&mut self, id: usize) -> Read {
        let node = &self.tree[id];
        if let Some(as_ron) = node.as_ron.filter(|_| self.as_ron.contains(&id)) {
            return self.value(as_ron);
        }
        self.nodes.push(id);
        match (node.kind, node.name()) {
            (NodeKind::Leaf, _) => leaf(&node.span).map_err(|cause| (id, cause)),
            (NodeKind::Tuple | NodeKind::Struct, name) if !name.is_empty() => {
                let held = match node.only_child() {
                    Some(child) => self.value(child)?,
                    None => {
                        self.nodes.push(id);
                        self.brackets(id)?
                    }
                };
                Ok(Value::Choice(name.to_owned().into(), Some(Box::new(held))))
            }
            _ => self.brackets(id),
        }
    }

    fn brackets(&mut self, id: usize) -> Read {
        let (tree, children) = (self.tree, self.tree[id].children.iter().copied());
        match tree[id].kind {
            NodeKind::Struct => {
                let field = |child| Ok((tree.key(child).to_owned().into(), self.value(child)?));
                children.map(field).collect::<Read<_>>().map(Value::Record)
            }
            NodeKind::Map => {
                let entry = |child: usize| match tree[child].key {
                    Some(Key::Node(key)) => Ok((self.value(key)?, self.value(child)?)),
                    _ => Err((child, "each value needs a key".into())),
                };
                children.map(entry).collect::<Read<_>>().map(Value::Map)
            }
            NodeKind::List => {
                children.map(|child| self.value(child)).collect::<Read<_>>().map(Value::List)
            }
            _ => children.map(|child| self.value(child)).collect::<Read<_>>().map(Value::Tuple),
        }
    }
}

fn leaf(span: &Span) -> Result<Value, String> {
    let value = match span.property() {
        Some(Property::Null) => Value::F64(f64::NAN),
        Some(property) => Value::write(property).map_err(|cause| cause.to_string())?,
        None => leaf_of_ron(span.text())?,
    };
    // RON has `inf` and `NaN`, and nothing in a scene has a use for them.
    match value {
        Value::F64(number) if !(number as f32).is_finite() => Err(NOT_FINITE.into()),
        _ => Ok(value),
    }
}

fn leaf_of_ron(text: &str) -> Result<Value, String> {
    let name = text.strip_prefix("r#").filter(|name| !name.contains('"'));
    Ok(match text {
        "None" => Value::None,
        "true" | "false" | "inf" | "NaN" => parse(text)?,
        _ if is_identifier(text) || name.is_some() => {
            Value::Choice(name.unwrap_or(text).to_owned().into(), None)
        }
        _ => parse(text)?,
    })
}

fn parse(text: &str) -> Result<Value, String> {
    let read = source::read(text, |ron| serde::Deserialize::deserialize(ron));
    match read.map_err(|error| source::explanation(&error.code))? {
        // ron narrows a number that loses nothing by that.
        Value::F32(number) => Ok(Value::F64(number.into())),
        other => Ok(other),
    }
}

/// Reads RON as a prefab's field is read. It needs the feature `prefab`.
///
/// ```
/// # use footlight::{Value, prelude::*};
/// let shape: Value = "Circle(radius: 4)".parse()?;
/// assert_eq!(shape.to::<Shape>()?.radius(), 4.0);
/// # Ok::<(), footlight::Error>(())
/// ```
impl std::str::FromStr for Value {
    type Err = crate::error::Error;

    fn from_str(text: &str) -> Result<Self> {
        let span = Span::of_text("a value", text.into(), false)?;
        let tree = Tree::of_value(&span);
        let mut reader = Reader { tree: &tree, nodes: Vec::new(), as_ron: Vec::new() };
        reader.value(0).map_err(|(_, cause)| span.error(cause))
    }
}
