//! A prefab as a game holds it, which follows its files as they are saved again.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use glam::Vec2;

use super::Factory;
use super::description::Reader;
use super::record::Record;
use super::template::{Peers, Template};
use crate::error::Result;
use crate::scene::{Context, EntityId, Scene};
use crate::sprite::Sprite;

/// An entity with its components and children, ready to be made any number of times. Get one from
/// [`Factory::load`], and pass it to [`Context::spawn`]. Clones share it, and it keeps its images loaded.
///
/// ```
/// # use footlight::{Assets, Factory, prelude::*};
/// let factory = Factory::new(Assets::from_files([("coin.ron", r#"TextSprite(text: "$")"#)]));
/// let coin = factory.load("coin.ron")?;
///
/// let mut scene = Scene::new();
/// for x in [0.0, 20.0, 40.0] {
///     scene.with_context(|cx| cx.spawn(&coin, cx.root(), vec2(x, 100.0)));
/// }
/// assert_eq!(scene.count::<TextSprite>(), 3);
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("PackedScene", "template"))]
pub struct Prefab(Rc<Loaded>);

struct Loaded {
    factory: Factory,
    origin: Origin,
    template: RefCell<Rc<Template>>,
    /// The files that it was read from, each with its revision.
    inputs: RefCell<Vec<(String, u64)>>,
}

pub(super) enum Origin {
    Path(String),
    /// An entity, and the components that a map's object adds to it.
    Record(Record, Vec<Record>),
}

impl Origin {
    fn read(&self, factory: &Factory, inputs: &mut Vec<(String, u64)>) -> Result<Template> {
        let assets = factory.assets();
        let mut reader = Reader::new(assets);
        let description = match self {
            Self::Path(path) => reader.file(path),
            Self::Record(entity, components) => reader.record(entity.clone(), components.clone()),
        };
        let with_revision = |path: &String| (path.clone(), assets.revision_of(path));
        *inputs = reader.inputs.iter().map(with_revision).collect();
        Template::new(&description?, factory)
    }
}

impl Prefab {
    pub(super) fn read(factory: &Factory, origin: Origin) -> Result<Self> {
        let mut inputs = Vec::new();
        let template = Rc::new(origin.read(factory, &mut inputs)?).into();
        let loaded = Loaded { factory: factory.clone(), origin, template, inputs: inputs.into() };
        Ok(Self(Rc::new(loaded)))
    }

    pub(crate) fn factory(&self) -> &Factory {
        &self.0.factory
    }

    /// Whether it is a file of the assets, and not a record from elsewhere.
    #[cfg(feature = "design")]
    pub(super) fn is_file(&self) -> bool {
        matches!(self.0.origin, Origin::Path(_))
    }

    /// A scene in which no hook runs, with one copy of it. The other entities stand for those that it names.
    pub(crate) fn mock_up(&self) -> (Scene, EntityId) {
        let (template, mut scene) = (self.template(), Scene::new());
        scene.end();
        for name in template.outside_names() {
            let stand_in = scene.add(Sprite::new());
            scene.set_name(stand_in, name);
        }
        let copy = scene.with_context(|cx| {
            template.spawn(self.factory(), cx, cx.root(), Vec2::ZERO, Peers::NONE)[0]
        });
        (scene, copy)
    }

    pub(super) fn template(&self) -> Rc<Template> {
        let Loaded { factory, origin, template, inputs } = &*self.0;
        let has_changed =
            |(path, revision): &(String, u64)| factory.assets().revision_of(path) != *revision;
        if factory.assets().can_change() && inputs.borrow().iter().any(has_changed) {
            match origin.read(factory, &mut inputs.borrow_mut()) {
                Ok(new) => _ = template.replace(Rc::new(new)),
                Err(error) => log::error!("{error}; the last good version stays"),
            }
        }
        Rc::clone(&template.borrow())
    }
}

impl Context<'_> {
    /// Adds a copy of a prefab under `parent`, moved by `offset` from where its file puts it. All
    /// its parts are there by the time that any hook runs.
    pub fn spawn(
        &mut self,
        prefab: &Prefab,
        parent: impl Into<EntityId>,
        offset: Vec2,
    ) -> EntityId {
        self.spawn_among(prefab, parent.into(), offset, Peers::NONE)
    }

    pub(crate) fn spawn_among(
        &mut self,
        prefab: &Prefab,
        parent: EntityId,
        offset: Vec2,
        peers: Peers,
    ) -> EntityId {
        let entities = prefab.template().spawn(&prefab.0.factory, self, parent, offset, peers);
        prefab.follow(&entities, offset, self);
        entities[0]
    }
}

impl fmt::Debug for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Prefab").field(&self.0.template.borrow().top.kind).finish()
    }
}
