//! A prefab as a game holds it, which follows its files as they are saved again.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use glam::Vec2;

use super::Factory;
use super::description::Reader;
use super::record::Record;
use super::template::{Peers, Template};
use crate::error::Result;
use crate::scene::{AssetsReloaded, Context, EntityId, Propagation, Scene, Service};
use crate::sprite::Sprite;

/// An entity with its components and children, ready to be made any number of times. Get one from
/// [`Factory::load`], and pass it to [`Context::spawn`]. Clones share it, and it keeps its images loaded.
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

    /// Has a copy of it be made afresh whenever its files are saved again.
    pub(crate) fn follow_with(&self, copy: EntityId, cx: &mut Context) {
        if self.factory().assets().can_change() {
            Instances::of(cx).0.insert(copy, (self.clone(), self.template()));
        }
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
            template.spawn(self.factory(), cx, cx.root(), Vec2::ZERO, Peers::NONE)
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
        let id = prefab.template().spawn(&prefab.0.factory, self, parent, offset, peers);
        prefab.follow_with(id, self);
        id
    }
}

/// The scene's copies of prefabs, each with the version that it was made from.
#[derive(Default)]
struct Instances(BTreeMap<EntityId, (Prefab, Rc<Template>)>);

impl Instances {
    fn of<'a>(cx: &'a mut Context) -> &'a mut Self {
        if cx.service::<Self>().is_none() {
            cx.install(|cx| {
                cx.add_service(Self::default());
                cx.listen_to(cx.root(), 2, |_: &mut AssetsReloaded, cx| {
                    Self::reload(cx);
                    Propagation::Continue
                });
            });
        }
        cx.service_mut().expect("it was just added")
    }

    fn reload(cx: &mut Context) {
        let mut outdated = Vec::new();
        for (&id, (prefab, used)) in &mut Self::of(cx).0 {
            let new = prefab.template();
            if !Rc::ptr_eq(&new, used) {
                outdated.push((id, prefab.clone(), std::mem::replace(used, Rc::clone(&new)), new));
            }
        }
        for (id, prefab, old, new) in outdated {
            new.reload(&old, prefab.factory(), id, cx);
        }
    }
}

impl Service for Instances {
    fn on_entity_removed(&mut self, entity: EntityId, _: &mut Context) {
        self.0.remove(&entity);
    }
}

impl fmt::Debug for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Prefab").field(&self.0.template.borrow().top.kind).finish()
    }
}
