use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::path::{self, Step};
use super::{Fields, get, is_default, with_assets};
use crate::assets::Assets;
use crate::error::{Error, ErrorKind, Result, no_such};
use crate::scene::{Counts, EntityId, TimerState, Value};

/// An entity or a component as data: its kind, its prefab, its fields, and its components and children. It needs
/// the feature `prefab`.
///
/// Get one from [`Factory::describe`](crate::Factory::describe) or [`Prefab::document`](crate::Prefab::document), or
/// build one for a [`Patch`](crate::Patch) to add. A *path* names a field in it, as in `"position"`,
/// `"Health.max"` or `"turret/label/text"`. `"Delay[1].seconds"` is of the second `Delay`, and `"[0]/alpha"` of the
/// first child.
///
/// ```
/// # use footlight::{Assets, Factory};
/// let assets = Assets::from_files([("rat.ron", r#"TextSprite(text: "r", components: [Health(max: 5)])"#)]);
/// let rat = Factory::new(assets).load("rat.ron")?.document();
/// assert_eq!((rat.kind(), rat.get("Health.max")?), ("TextSprite", 5));
/// # Ok::<(), footlight::Error>(())
/// ```
///
/// Two are equal if their kinds, prefabs, fields, components and children are.
#[derive(Clone, Default)]
pub struct Document {
    pub(crate) kind: Arc<str>,
    pub(crate) prefab: Option<Arc<str>>,
    pub(crate) id: u64,
    pub(crate) fields: Fields,
    pub(crate) components: Vec<Document>,
    pub(crate) children: Vec<Document>,
    pub(crate) history: History,
    pub(crate) notes: Option<Box<Notes>>,
}

/// What a running scene knows of it besides its fields. Each part is left out of a snapshot while it is empty.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct History {
    /// That of an entity or a component, or a handler's number plus 1. It is 0 for what was never in a scene.
    #[serde(skip)]
    pub serial: u64,
    /// The serial of the maker whose hook made it, and its ordinal.
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Option<(u64, u32)>,
    /// What its own hook has made.
    #[serde(skip)]
    pub made: Counts,
    /// Those of that hook's timers that still run, by ordinal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub timers: Vec<(u32, TimerState)>,
    /// The scene's time when the timers were read.
    #[serde(skip)]
    pub time: Option<f64>,
    /// The ordinals of that hook's listeners that have ended.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ended_listeners: Vec<u32>,
    /// The number of its next animation handler.
    #[serde(skip_serializing_if = "is_default")]
    pub animations: u64,
    /// Whether it is internal, and whether its parent made it so.
    #[serde(skip_serializing_if = "is_default")]
    pub internal: [bool; 2],
    /// How many of its earlier siblings are transient and will be made again.
    #[serde(skip_serializing_if = "is_default")]
    pub transients_before: u32,
    /// The transform that the last step moved it from and, unless that is its present one, to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub last_step: Vec<[f32; 5]>,
}

impl History {
    /// Whether it has no more than its serial and what it has made, which a snapshot keeps apart.
    pub fn is_in_head(&self) -> bool {
        let Self {
            serial: _,
            made: _,
            time: _,
            origin,
            timers,
            ended_listeners,
            animations,
            internal,
            transients_before,
            last_step,
        } = self;
        (*origin, *animations, *internal, *transients_before) == Default::default()
            && timers.is_empty()
            && ended_listeners.is_empty()
            && last_step.is_empty()
    }
}

/// What no file holds.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    pub entity: Option<EntityId>,
    pub assets: Option<Assets>,
    /// Its type is not a kind.
    pub is_unknown: bool,
    pub is_transient: bool,
    /// Why it cannot be stored.
    pub problem: Option<String>,
    /// Why it can be stored only if a hook makes it again.
    pub needs_code: Option<String>,
    /// The names of the entities outside the document that its fields refer to.
    pub outside: Vec<(EntityId, String)>,
}

impl Document {
    /// One of a kind, with no fields.
    pub fn new(kind: &str) -> Self {
        Self::of(kind.into())
    }

    pub(crate) fn of(kind: Arc<str>) -> Self {
        let (prefab, id, fields, components, children, history, notes) = Default::default();
        Self { kind, prefab, id, fields, components, children, history, notes }
    }

    /// [Sets a field](Self::set) while building.
    #[must_use]
    #[track_caller]
    pub fn with(mut self, field: &str, value: impl Serialize) -> Self {
        self.set(field, value);
        self
    }

    /// Adds a component while building.
    #[must_use]
    pub fn with_component(mut self, component: Self) -> Self {
        self.components.push(component);
        self
    }

    /// Adds a child while building.
    #[must_use]
    pub fn with_child(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    /// The name of its kind or, if its type is not one, of that type.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Changes the kind, as a migration does.
    pub fn set_kind(&mut self, kind: &str) {
        self.kind = kind.into();
    }

    /// The path of the prefab that it was spawned from.
    pub fn prefab(&self) -> Option<&str> {
        self.prefab.as_deref()
    }

    /// Changes the prefab, or has it forget that it had one.
    pub fn set_prefab(&mut self, path: Option<&str>) {
        self.prefab = path.map(Into::into);
    }

    /// What a [`Value::Node`] of the same document calls it. Entities are numbered from 0, parents first.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The entity that it describes, if it was read from a scene.
    pub fn entity(&self) -> Option<EntityId> {
        self.notes.as_ref()?.entity
    }

    /// Its own fields, by name.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.fields.iter().map(|(name, value)| (&**name, value))
    }

    /// Its motion and movers, animation handlers, components and drones, in that order.
    pub fn components(&self) -> &[Self] {
        &self.components
    }

    /// Its children.
    pub fn children(&self) -> &[Self] {
        &self.children
    }

    /// The field at a path.
    ///
    /// # Errors
    /// If there is none, suggesting the nearest name, or it is not a `T`.
    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        let error = |cause| Error::new(ErrorKind::InvalidData, self.label(), cause);
        let value = self.value(path).map_err(error)?;
        let read = || value.read().map_err(|cause| error(format!("{cause} (in `{path}`)")));
        match self.notes.as_ref().and_then(|notes| notes.assets.as_ref()) {
            Some(assets) => with_assets(assets, read),
            None => read(),
        }
    }

    fn value(&self, path: &str) -> Result<&Value, String> {
        let (children, part, field) = path::of_field(path);
        let mut owner = self;
        for step in children {
            owner = &owner.children[step.find("child", owner.children.iter().map(Self::name))?];
        }
        if let Some(step) = part.map(Step::new) {
            owner = &owner.components
                [step.find("component", owner.components.iter().map(Self::kind))?];
        }
        get(&owner.fields, field)
            .ok_or_else(|| no_such("field", field, owner.fields().map(|field| field.0)))
    }

    /// Sets one of its own fields.
    ///
    /// # Panics
    /// If the value's own `Serialize` fails.
    #[track_caller]
    pub fn set(&mut self, field: &str, value: impl Serialize) {
        match Value::write(&value) {
            Ok(value) => self.put(field, value),
            Err(cause) => panic!("`{field}` cannot be set: {cause}"),
        }
    }

    /// Takes one of its own fields out. A snapshot lacks those that were at their defaults.
    pub fn remove(&mut self, field: &str) -> Option<Value> {
        let position = self.fields.iter().position(|(name, _)| name == field)?;
        Some(self.fields.remove(position).1)
    }

    /// Keeps only the components and children that `keep` picks, as a migration does to drop a kind.
    pub fn retain(&mut self, mut keep: impl FnMut(&Self) -> bool) {
        self.components.retain(&mut keep);
        self.children.retain(keep);
    }

    pub(crate) fn put(&mut self, field: &str, value: Value) {
        match self.fields.iter_mut().find(|(name, _)| name == field) {
            Some((_, old)) => *old = value,
            None => self.fields.push((field.to_owned().into(), value)),
        }
    }

    /// Empty if it has none.
    pub(crate) fn name(&self) -> &str {
        if let Some(Value::Text(name)) = get(&self.fields, "name") { name } else { "" }
    }

    /// What messages call it.
    pub(crate) fn label(&self) -> String {
        match self.name() {
            "" => format!("`{}`", self.kind),
            name => format!("`{}` {name:?}", self.kind),
        }
    }

    pub(crate) fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    pub(crate) fn has_note(&self, test: impl FnOnce(&Notes) -> bool) -> bool {
        self.notes.as_deref().is_some_and(test)
    }

    /// Visits it, then its components and then its children, each in the same way.
    pub(crate) fn for_each<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        self.components.iter().chain(&self.children).for_each(|part| part.for_each(visit));
    }

    pub(crate) fn for_each_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        visit(self);
        self.components
            .iter_mut()
            .chain(&mut self.children)
            .for_each(|part| part.for_each_mut(visit));
    }

    pub(crate) fn for_each_reference(&mut self, change: &mut dyn FnMut(&mut Value)) {
        self.fields.iter_mut().for_each(|(_, value)| value.for_each_reference(change));
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        (&self.kind, &self.prefab, self.fields.len())
            == (&other.kind, &other.prefab, other.fields.len())
            && self.fields().all(|(name, value)| get(&other.fields, name) == Some(value))
            && (&self.components, &self.children) == (&other.components, &other.children)
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut record = f.debug_struct(&self.kind);
        self.prefab.iter().for_each(|path| _ = record.field("extends", path));
        self.fields().for_each(|(name, value)| _ = record.field(name, value));
        for (name, list) in [("components", &self.components), ("children", &self.children)] {
            if !list.is_empty() {
                record.field(name, list);
            }
        }
        record.finish()
    }
}
