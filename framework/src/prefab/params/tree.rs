//! A record's values, split at their brackets. ron does the splitting, and later reads the leaves.

use std::iter::successors;
use std::ops::Index;

use ron::value::RawValue;

use crate::error::Result;
use crate::prefab::record::Record;
use crate::prefab::source::Span;

/// The record itself.
pub(super) const ROOT: usize = 0;

pub(super) struct Tree(Vec<Node>);

pub(super) struct Node {
    pub span: Span,
    pub parent: usize,
    pub key: Option<Key>,
    pub kind: NodeKind,
    pub children: Vec<usize>,
    /// For a map's text property, the node that it is when read as RON.
    pub as_ron: Option<usize>,
}

pub(super) enum Key {
    Name(String),
    Node(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NodeKind {
    Leaf,
    /// `(1, 2)`, which can have a name before it.
    Tuple,
    /// `(a: 1)`, which can too.
    Struct,
    List,
    Map,
}

impl Node {
    /// What stands before its round bracket.
    pub fn name(&self) -> &str {
        let text = if self.span.property().is_some() { "" } else { self.span.text() };
        let name = before_bracket(text);
        name.strip_prefix("r#").unwrap_or(name)
    }

    /// What `Name(value)` holds.
    pub fn only_child(&self) -> Option<usize> {
        (self.kind == NodeKind::Tuple && self.children.len() == 1).then(|| self.children[0])
    }
}

fn before_bracket(text: &str) -> &str {
    let is_past_name = |letter: char| matches!(letter, '(' | '/') || letter.is_whitespace();
    text.split(is_past_name).next().unwrap_or_default()
}

impl Tree {
    pub fn new(record: &Record) -> Self {
        let mut tree = Self(Vec::new());
        tree.add_leaf(record.span.clone(), ROOT);
        tree.0[ROOT].kind = NodeKind::Struct;
        for (name, value) in &record.fields {
            tree.add_child(ROOT, Some(Key::Name(name.clone())), value.clone());
        }
        tree
    }

    /// One whose root is any value, and not a record.
    pub fn of_value(span: &Span) -> Self {
        let mut tree = Self(Vec::new());
        tree.add(span.clone(), ROOT);
        tree
    }

    pub fn node_count(&self) -> usize {
        self.0.len()
    }

    /// The name that a value has among its siblings, or else nothing.
    pub fn key(&self, node: usize) -> &str {
        match &self[node].key {
            Some(Key::Name(name)) => name,
            Some(Key::Node(key)) => self[*key].span.text().trim_matches('"'),
            None => "",
        }
    }

    /// A node and those above it, up to a field of the record.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), |node| Some(self[*node].parent)).take_while(|node| *node != ROOT)
    }

    fn add_leaf(&mut self, span: Span, parent: usize) -> usize {
        let (key, children, as_ron) = Default::default();
        self.0.push(Node { span, parent, key, kind: NodeKind::Leaf, children, as_ron });
        self.0.len() - 1
    }

    fn add_child(&mut self, parent: usize, key: Option<Key>, span: Span) {
        let child = self.add(span, parent);
        self.0[child].key = key;
        self.0[parent].children.push(child);
    }

    fn add(&mut self, span: Span, parent: usize) -> usize {
        let node = self.add_leaf(span.clone(), parent);
        if let Some(text) = span.as_ron() {
            self.0[node].as_ron = Some(match text.parse::<&RawValue>() {
                Ok(value) => self.add(text.inner(value), node),
                Err(_) => self.add_leaf(text, node),
            });
        } else if let Ok(kind) = self.split(node, &span) {
            self.0[node].kind = kind;
        }
        node
    }

    /// What cannot be split stays a leaf, for ron to judge.
    fn split(&mut self, node: usize, span: &Span) -> Result<NodeKind> {
        Ok(match span.text().chars().next_back() {
            Some(']') => {
                span.items()?.into_iter().for_each(|item| self.add_child(node, None, item));
                NodeKind::List
            }
            Some('}') if span.property().is_some() => {
                for (name, value) in span.fields()? {
                    self.add_child(node, Some(Key::Name(name)), value);
                }
                // As in RON, where empty brackets can be either.
                if self[node].children.is_empty() { NodeKind::Tuple } else { NodeKind::Struct }
            }
            Some('}') => {
                for (key, value) in span.split::<&RawValue>()? {
                    let key = key.map(|key| Key::Node(self.add(span.inner(key), node)));
                    self.add_child(node, key, value);
                }
                NodeKind::Map
            }
            Some(')') => {
                let brackets = span.part(&span.text()[before_bracket(span.text()).len()..]);
                let entries = brackets.split::<String>()?;
                let has_names = entries.first().is_some_and(|(key, _)| key.is_some());
                for (key, value) in entries {
                    self.add_child(node, key.map(Key::Name), value);
                }
                if has_names { NodeKind::Struct } else { NodeKind::Tuple }
            }
            _ => NodeKind::Leaf,
        })
    }
}

impl Index<usize> for Tree {
    type Output = Node;

    fn index(&self, node: usize) -> &Node {
        &self.0[node]
    }
}
