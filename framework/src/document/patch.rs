use serde::Serialize;

use crate::inspect::Document;
use crate::scene::{EntityId, Value};

/// Changes to an entity and what is below it, by name. [`Factory::patch`](crate::Factory::patch) makes them in a
/// scene, and [`Factory::edit`](crate::Factory::edit) in a prefab's file. [`Document`] explains the paths.
///
/// ```
/// # use footlight::{Assets, Document, Factory, Patch, prelude::*};
/// # let factory = Factory::new(Assets::default());
/// let mut scene = Scene::new();
/// let sign = scene.add(TextSprite::new("Shut"));
///
/// let patch = Patch::new().set("text", "Open").add("", Document::new("Health").with("max", 5));
/// let undo = factory.patch(&mut scene, sign, &patch)?;
/// assert_eq!(scene[sign].text(), "Open");
///
/// factory.patch(&mut scene, sign, &undo)?;
/// assert!(scene[sign].text() == "Shut" && !scene.has_component::<Health>(sign));
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Patch(pub(crate) Vec<Change>);

#[derive(Clone, Debug)]
pub(crate) struct Change {
    /// Where the path starts, in an inverse. Its values were in the scene, so they are not held to a range.
    pub start: Option<EntityId>,
    pub path: String,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Set(Result<Value, String>),
    Unset,
    /// With its place among its like, if it is not to be the last.
    Add(Box<Document>, Option<usize>),
    Remove,
}

impl Patch {
    /// One that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the field at a path. An asset can be given as its path, and an entity as its name.
    #[must_use]
    pub fn set(self, path: &str, value: impl Serialize) -> Self {
        self.with(path, Action::Set(Value::write(&value).map_err(|cause| cause.to_string())))
    }

    /// Has the field at a path be left unsaid. In a file, it then is what the prefab that this extends says, or else its
    /// default. In a scene, it gets its default.
    #[must_use]
    pub fn unset(self, path: &str) -> Self {
        self.with(path, Action::Unset)
    }

    /// Adds a child or a component, whichever the document's kind is, to the entity at a path. The empty path is the patched
    /// entity itself.
    #[must_use]
    pub fn add(self, path: &str, document: Document) -> Self {
        self.with(path, Action::Add(Box::new(document), None))
    }

    /// Removes the component or else the child at a path, such as `"Health"` or `"turret/label"`.
    #[must_use]
    pub fn remove(self, path: &str) -> Self {
        self.with(path, Action::Remove)
    }

    /// Whether it changes nothing. The inverse of a patch that made no difference is empty.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn with(mut self, path: &str, action: Action) -> Self {
        self.0.push(Change { start: None, path: path.into(), action });
        self
    }
}
