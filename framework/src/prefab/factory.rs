//! The kinds that prefab files can name.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::loaded::Origin;
use super::record::Record;
use super::source::{Span, no_such};
use super::template::COMMON_FIELDS;
use super::{Prefab, built_in, params};
use crate::assets::Assets;
use crate::error::Result;
use crate::gameplay::{Collider, Drone, Motion, Mover, solid_outline};
use crate::scene::{Component, Context, Entity, EntityId, Scene};

/// Loads [`Prefab`]s, and knows the kinds of entity and component that their files can name.
///
/// A game registers each of its own with a function from that kind's parameters, which are any type
/// that serde can read. The function also runs to check a file, as that is loaded or a world is made.
///
/// ```
/// # use footlight::{Assets, Factory, prelude::*};
/// #[derive(Clone, serde::Deserialize)]
/// struct Bounty { coins: u32 }
///
/// impl Component for Bounty {}
///
/// let assets = Assets::from_files([
///     ("rat.ron", r#"TextSprite(text: "r", components: [Health(max: 5), Bounty(coins: 1)])"#),
///     ("king.ron", r#"(extends: "rat.ron", text: "R", components: [Bounty(coins: 50)])"#),
/// ]);
/// let factory = Factory::new(assets).with_component("Bounty", |bounty: Bounty| bounty);
///
/// let prefab = factory.load("king.ron")?;
///
/// let mut scene = Scene::new();
/// let king = scene.with_context(|cx| cx.spawn(&prefab, cx.root(), vec2(40.0, 0.0)));
/// assert_eq!(scene.component::<Bounty>(king).unwrap().coins, 50);
/// assert_eq!(scene.component::<Health>(king).unwrap().max(), 5.0);
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone)]
pub struct Factory {
    assets: Assets,
    entities: Rc<Kinds<MakeEntity>>,
    parts: Rc<Kinds<Part>>,
}

/// For each name, what reads its parameters.
type Kinds<T> = BTreeMap<String, Read<T>>;
type Read<T> = Rc<dyn Fn(&Record) -> Result<T>>;

pub(super) type MakeEntity = Box<dyn Fn() -> Box<dyn Entity>>;

/// An entry under `components`.
pub(super) enum Part {
    /// With its identity, if it is a component.
    Attachment(Option<Identity>, Attach),
    Motion(Box<dyn Fn(&mut Motion)>),
}

pub(super) struct Identity {
    pub type_id: TypeId,
    pub variant: String,
    pub detach: fn(&mut Scene, EntityId, &str) -> bool,
    /// The component itself if it is a collider, or its shapes if it is a body that stands in the way.
    #[cfg_attr(not(feature = "paths"), expect(dead_code))]
    pub collider: Option<Box<Collider>>,
}

type Attach = Box<dyn Fn(EntityId, &mut Context)>;

impl Factory {
    /// One that knows the built-in kinds, and finds prefabs and their images in `assets`.
    pub fn new(assets: Assets) -> Self {
        built_in::register(Self { assets, entities: Rc::default(), parts: Rc::default() })
    }

    /// Registers a kind of entity, in place of any other of this name.
    #[must_use]
    pub fn with_entity<P, E>(mut self, kind: &str, make: impl Fn(P) -> E + 'static) -> Self
    where
        P: DeserializeOwned + Clone + 'static,
        E: Entity,
    {
        let read = reader(COMMON_FIELDS, make, |make| -> MakeEntity {
            Box::new(move || Box::new(make()))
        });
        Rc::make_mut(&mut self.entities).insert(kind.into(), read);
        self
    }

    /// Registers a kind of component, in place of any other of this name.
    #[must_use]
    pub fn with_component<P, C>(self, kind: &str, make: impl Fn(P) -> C + 'static) -> Self
    where
        P: DeserializeOwned + Clone + 'static,
        C: Component,
    {
        self.with_part(kind, make, |make| {
            let trial = make();
            let (variant, body) = (trial.variant().into(), solid_outline(&trial).map(Box::new));
            let collider = body.or((Box::new(trial) as Box<dyn Any>).downcast().ok());
            let detach = Scene::detach_variant::<C>;
            let identity = Identity { type_id: TypeId::of::<C>(), variant, detach, collider };
            Part::Attachment(Some(identity), Box::new(move |entity, cx| cx.attach(entity, make())))
        })
    }

    /// Registers a kind of mover, which a file lists among the components of a moving entity.
    #[must_use]
    pub fn with_mover<P, M>(self, kind: &str, make: impl Fn(P) -> M + 'static) -> Self
    where
        P: DeserializeOwned + Clone + 'static,
        M: Mover,
    {
        self.with_part(kind, make, |make| {
            Part::Motion(Box::new(move |motion| motion.add_mover(make())))
        })
    }

    /// Registers a kind of drone, which a file lists among the components to have it linked.
    #[must_use]
    pub fn with_drone<P, D>(self, kind: &str, make: impl Fn(P) -> D + 'static) -> Self
    where
        P: DeserializeOwned + Clone + 'static,
        D: Drone,
    {
        self.with_part(kind, make, |make| {
            let link = move |entity, cx: &mut Context| {
                // As the entity's own, so that a reload does not leave it with two.
                if cx.contains(entity) {
                    cx.lend(entity, |_, cx| cx.link_drone(entity, make()));
                }
            };
            Part::Attachment(None, Box::new(link))
        })
    }

    /// Reads and checks the prefab at a path of the assets, with all that it extends and names.
    ///
    /// # Errors
    /// For anything that is wrong in any of them, naming the file, the line and the cause.
    pub fn load(&self, path: &str) -> Result<Prefab> {
        Prefab::read(self, Origin::Path(path.into()))
    }

    /// Like [`load`](Self::load), for a file that is not among the assets. Errors call it `name`.
    ///
    /// # Errors
    /// As for `load`.
    pub fn read(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<Prefab> {
        self.read_span(Span::of_file(name, contents.as_ref())?)
    }

    pub(crate) fn read_span(&self, span: Span) -> Result<Prefab> {
        Prefab::read(self, Origin::Record(Record::read(&span)?, Vec::new()))
    }

    pub(crate) fn assets(&self) -> &Assets {
        &self.assets
    }

    #[cfg(feature = "tiled")]
    pub(super) fn has_entity(&self, kind: &str) -> bool {
        self.entities.contains_key(kind)
    }

    pub(super) fn with_part<P, T>(
        mut self,
        kind: &str,
        make: impl Fn(P) -> T + 'static,
        wrap: fn(Make<T>) -> Part,
    ) -> Self
    where
        P: DeserializeOwned + Clone + 'static,
        T: 'static,
    {
        Rc::make_mut(&mut self.parts).insert(kind.into(), reader(&[], make, wrap));
        self
    }

    pub(super) fn entity(&self, record: &Record) -> Result<MakeEntity> {
        look_up(&self.entities, "entity", record)
    }

    pub(super) fn part(&self, record: &Record) -> Result<Part> {
        look_up(&self.parts, "component", record)
    }
}

/// A kind's function, with its parameters given.
type Make<T> = Box<dyn Fn() -> T>;

fn reader<P: DeserializeOwned + Clone + 'static, T: 'static, R: 'static>(
    shared: &'static [&str],
    make: impl Fn(P) -> T + 'static,
    wrap: fn(Make<T>) -> R,
) -> Read<R> {
    let make = Rc::new(make);
    Rc::new(move |record| {
        let (params, make) = (params::read::<P>(record, shared)?, Rc::clone(&make));
        Ok(wrap(Box::new(move || make(params.clone()))))
    })
}

fn look_up<T>(kinds: &Kinds<T>, what: &str, record: &Record) -> Result<T> {
    let Record { kind, span, .. } = record;
    match kinds.get(kind) {
        Some(read) => read(record),
        None if kind.is_empty() => {
            Err(span.error(format!("the kind of {what} is missing before the bracket")))
        }
        None => Err(span.error(no_such(&format!("kind of {what}"), kind, kinds.keys()))),
    }
}

impl fmt::Debug for Factory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Factory")
            .field("entities", &self.entities.keys())
            .field("components", &self.parts.keys())
            .finish()
    }
}
