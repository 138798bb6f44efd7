//! The kinds that prefab files can name.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::DeserializeOwned;

use super::classes::Classes;
use super::description::{Description, Reader};
use super::loaded::Origin;
use super::recipe::{Links, Make, Recipe, Source};
use super::record::Record;
use super::source::Span;
use super::template::COMMON_FIELDS;
use super::{Prefab, params};
use crate::animation::ImageAnimation;
use crate::assets::Assets;
use crate::error::Result;
use crate::error::no_such;
use crate::gameplay::{Drone, Mover};
use crate::inspect::{Common, Document, Inspect, Kind, Role};
use crate::scene::{Component, Entity, Listed, Transient, short_name};

/// Knows kinds by name, and so turns data into entities and entities into data. It needs the feature `prefab`.
/// Cloning is cheap.
///
/// It [loads](Self::load) prefabs, [describes](Self::describe) and [patches](Self::patch) what is in a scene,
/// [writes](Self::write) prefabs, and [saves](Self::save) and [restores](Self::restore) whole scenes.
///
/// ```
/// # use footlight::{Assets, Factory, Inspect, prelude::*};
/// #[derive(Inspect)]
/// struct Bounty { coins: u32 }
///
/// impl Component for Bounty {}
///
/// let assets = Assets::from_files([
///     ("rat.ron", r#"TextSprite(text: "r", components: [Health(max: 5), Bounty(coins: 1)])"#),
///     ("king.ron", r#"(extends: "rat.ron", text: "R", components: [Bounty(coins: 50)])"#),
/// ]);
/// let factory = Factory::new(assets).with_kind::<Bounty>("Bounty");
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
    registry: Rc<Registry>,
    classes: Rc<Classes>,
}

#[derive(Clone)]
struct Registry {
    kinds: BTreeMap<Arc<str>, Rc<Kind>>,
    by_type: FxHashMap<TypeId, Rc<Kind>>,
    /// Those of entities, and then of parts. A prefab takes one of these before a kind of the same name.
    functions: [BTreeMap<String, Function>; 2],
    common: Rc<Kind>,
    transient: FxHashSet<TypeId>,
    /// Kinds of entity that a map's object cannot have as its class.
    no_classes: BTreeSet<Arc<str>>,
    /// In order of version.
    migrations: Vec<Migration>,
}

/// A kind that can only be loaded.
#[derive(Clone)]
struct Function {
    role: Role,
    type_id: TypeId,
    read: ReadParams,
}

type ReadParams = Rc<dyn Fn(&Record) -> Result<Make>>;
pub(crate) type Migration = (u32, Rc<dyn Fn(&mut Document)>);

/// # Kinds
impl Factory {
    /// One that knows only the kinds that it is [given](Self::with_kind). A game that makes its factory so links no
    /// built-in entity that it does not use.
    pub fn bare(assets: Assets) -> Self {
        let registry = Registry {
            kinds: BTreeMap::new(),
            by_type: FxHashMap::default(),
            functions: Default::default(),
            common: Rc::new(Common::kind().build()),
            transient: FxHashSet::from_iter([TypeId::of::<Transient>()]),
            no_classes: BTreeSet::new(),
            migrations: Vec::new(),
        };
        Self { assets, registry: Rc::new(registry), classes: Rc::default() }
    }

    /// Registers a type that derives [`Inspect`](macro@crate::Inspect), in place of any kind of this name. Files and
    /// snapshots know it by that name, so the type's own can change.
    ///
    /// A generic type is a separate kind for each type argument that is registered, as in
    /// `with_kind::<MovingEntity<Sprite>>("Bullet")`.
    ///
    /// # Panics
    /// If it has two fields of one name, counting those of its bases and those that every entity has.
    #[must_use]
    #[track_caller]
    pub fn with_kind<T: Inspect>(self, name: &str) -> Self {
        self.register(name, T::kind().build())
    }

    #[track_caller]
    fn register(mut self, name: &str, kind: Kind) -> Self {
        for (name, companion) in &kind.companions {
            self = self.register(name, companion());
        }
        let registry = Rc::make_mut(&mut self.registry);
        let kind = Rc::new(kind.named(name, &self.assets, &registry.common));
        registry.functions[usize::from(!kind.is_entity())].remove(name);
        registry.no_classes.remove(name);
        if let Some(old) = registry.kinds.insert(Arc::clone(&kind.name), Rc::clone(&kind)) {
            registry.by_type.retain(|_, known| !Rc::ptr_eq(known, &old));
        }
        registry.by_type.insert(kind.type_id, kind);
        self
    }

    /// Registers a function that makes an entity from its parameters, which are any type that serde can read. Unlike
    /// a [kind](Self::with_kind), it only goes one way: what it makes can be described and stored only if its type
    /// is a kind too. The function also runs to check a file, as that is loaded or a world is made.
    ///
    /// A file's field that none of the parameters takes is an error, even under serde's `flatten`, `tag` and
    /// `untagged`. The fields that every entity has, such as `name`, `position` or `alpha`, need no parameter. If a
    /// parameter has the name of one and is not flattened, it gets the value too.
    #[must_use]
    pub fn with_entity<P, E>(self, kind: &str, make: impl Fn(P) -> E + 'static) -> Self
    where
        P: DeserializeOwned + Clone + 'static,
        E: Entity,
    {
        self.with_function(kind, Role::entity::<E>(), make)
    }

    /// Like [`with_entity`](Self::with_entity), for a component.
    #[must_use]
    pub fn with_component<P, C>(self, kind: &str, make: impl Fn(P) -> C + 'static) -> Self
    where
        P: DeserializeOwned + Clone + 'static,
        C: Component,
    {
        self.with_function(kind, Role::component::<C>(), make)
    }

    /// Like [`with_entity`](Self::with_entity), for a mover, which a file lists among the components of a moving entity.
    #[must_use]
    pub fn with_mover<P, M>(self, kind: &str, make: impl Fn(P) -> M + 'static) -> Self
    where
        P: DeserializeOwned + Clone + 'static,
        M: Mover,
    {
        self.with_function(kind, Role::mover::<M>(), make)
    }

    /// Like [`with_entity`](Self::with_entity), for a drone, which a file lists among the components to have it linked.
    #[must_use]
    pub fn with_drone<P, D>(self, kind: &str, make: impl Fn(P) -> D + 'static) -> Self
    where
        P: DeserializeOwned + Clone + 'static,
        D: Drone,
    {
        self.with_function(kind, Role::drone::<D>(), make)
    }

    fn with_function<P, T>(
        mut self,
        kind: &str,
        role: Role,
        make: impl Fn(P) -> T + 'static,
    ) -> Self
    where
        P: DeserializeOwned + Clone + 'static,
        T: 'static,
    {
        let (make, shared) =
            (Rc::new(make), if role.is_entity() { Self::FUNCTIONS_COMMON_FIELDS } else { &[] });
        let read = Rc::new(move |record: &Record| -> Result<Make> {
            let (params, make) = (params::read::<P>(record, shared)?, Rc::clone(&make));
            Ok(Box::new(move || Box::new(make(params.clone()))))
        });
        let functions =
            &mut Rc::make_mut(&mut self.registry).functions[usize::from(!role.is_entity())];
        functions.insert(kind.into(), Function { role, type_id: TypeId::of::<T>(), read });
        self
    }

    /// Has snapshots leave out every `T`, be that an entity with all below it, a component, a mover, a handler, a drone,
    /// a resource, a service or a screen's own fields. For a single one, use
    /// [`Context::transient`](crate::Context::transient).
    #[must_use]
    pub fn with_transient<T: 'static>(mut self) -> Self {
        Rc::make_mut(&mut self.registry).transient.insert(TypeId::of::<T>());
        self
    }

    /// Raises the version of snapshots, which is 1 at first, and says how to bring older ones up to it. `migrate` is
    /// handed each entity, component, service and resource of such a one, parents first. Those that are in no tree have
    /// parents too, of the kinds `Screen`, `Shared`, `Resources` and `Services`, so that [`retain`](Document::retain) can drop any.
    ///
    /// ```
    /// # use footlight::{Assets, Factory};
    /// # let factory = Factory::new(Assets::default());
    /// let factory = factory.with_migration(2, |old| {
    ///     if old.kind() == "Goblin" {
    ///         old.set_kind("Orc");
    ///         old.remove("mood").into_iter().for_each(|mood| old.set("temper", mood));
    ///     }
    ///     old.retain(|part| part.kind() != "Curse");
    /// });
    /// ```
    ///
    /// # Panics
    /// If `version` is below 2.
    #[must_use]
    #[track_caller]
    pub fn with_migration(
        mut self,
        version: u32,
        migrate: impl Fn(&mut Document) + 'static,
    ) -> Self {
        assert!(version > 1, "the first migration is to version 2, and not {version}");
        let migrations = &mut Rc::make_mut(&mut self.registry).migrations;
        migrations.insert(
            migrations.partition_point(|(own, _)| *own <= version),
            (version, Rc::new(migrate)),
        );
        self
    }

    /// The kind of this name, unless only a function is registered for it.
    pub fn kind(&self, name: &str) -> Option<&Kind> {
        self.find_kind(name).map(|kind| &**kind)
    }

    /// The kinds that a prefab can name and that know their fields, by name. [Classes](Self::define) come last.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        let all = self.all_kinds().map(|kind| &**kind);
        all.filter(|kind| kind.is_entity() || kind.role.is_part())
    }
}

/// # Prefabs
impl Factory {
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

    /// The files that it finds prefabs and their images in.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The prefab that `span` holds, laid over all that it extends, and not yet checked against the kinds.
    pub(crate) fn merged(&self, span: &Span) -> Result<Description> {
        Reader::new(&self.assets).record(Record::read(span)?, Vec::new())
    }

    pub(super) const FUNCTIONS_COMMON_FIELDS: &[&str] =
        COMMON_FIELDS.split_at(COMMON_FIELDS.len() - 3).0;

    pub(crate) fn with_no_classes(self, register: impl FnOnce(Self) -> Self) -> Self {
        let classes = BTreeSet::from_iter(self.registry.kinds.keys().cloned());
        let mut factory = register(self);
        let registry = Rc::make_mut(&mut factory.registry);
        registry
            .no_classes
            .extend(registry.kinds.keys().filter(|name| !classes.contains(*name)).cloned());
        factory
    }

    #[cfg(feature = "tiled")]
    pub(crate) fn has_class(&self, class: &str) -> bool {
        let Registry { functions, no_classes, .. } = &*self.registry;
        functions[0].contains_key(class)
            || (self.kind(class).is_some_and(Kind::is_entity) && !no_classes.contains(class))
    }

    /// The kind of [`Common`].
    pub(crate) fn common(&self) -> &Kind {
        &self.registry.common
    }

    pub(super) fn shared_common(&self) -> &Rc<Kind> {
        &self.registry.common
    }

    pub(super) fn classes(&self) -> &Classes {
        self.classes.newest()
    }

    pub(super) fn compiled_kinds(&self) -> impl Iterator<Item = &Rc<Kind>> {
        self.registry.kinds.values()
    }

    pub(super) fn is_compiled(&self, name: &str) -> bool {
        self.registry.kinds.contains_key(name)
            || self.registry.functions.iter().any(|all| all.contains_key(name))
    }

    fn all_kinds(&self) -> impl Iterator<Item = &Rc<Kind>> {
        self.compiled_kinds().chain(self.classes().kinds.values())
    }

    fn find_kind(&self, name: &str) -> Option<&Rc<Kind>> {
        self.registry.kinds.get(name).or_else(|| self.classes().kinds.get(name))
    }

    pub(crate) fn kind_of_type(&self, type_id: TypeId) -> Option<&Rc<Kind>> {
        self.registry.by_type.get(&type_id)
    }

    pub(crate) fn kind_of(&self, listed: &Listed) -> Option<&Rc<Kind>> {
        self.kind_of_type(listed.type_id).or_else(|| self.classes().kind_of(listed))
    }

    /// That of its kind, or else of its type.
    pub(crate) fn name_of(&self, listed: &Listed) -> String {
        self.kind_of(listed).map_or_else(|| short_name(listed.type_name), |kind| kind.name().into())
    }

    /// Whether a part can still be on its entity. A change to a sprite can leave its animation without frames, say.
    pub(crate) fn check_fit(&self, part: &Listed, entity: &dyn Entity) -> Result<(), String> {
        let Some((kind, object)) = self.kind_of(part).zip(part.object) else { return Ok(()) };
        kind.check_fit(object, entity).map_err(|cause| format!("`{}`: {cause}", kind.name()))
    }

    pub(crate) fn require_kind(&self, name: &str) -> Result<&Rc<Kind>, String> {
        self.find_kind(name)
            .ok_or_else(|| no_such("kind", name, self.all_kinds().map(|kind| kind.name())))
    }

    pub(crate) fn is_transient(&self, type_id: TypeId) -> bool {
        self.registry.transient.contains(&type_id)
    }

    /// Whether a snapshot leaves it out, for its type or for how it was made.
    pub(crate) fn leaves_out(&self, listed: &Listed) -> bool {
        listed.origin.is_transient() || self.is_transient(listed.type_id)
    }

    pub(crate) fn migrations(&self) -> &[Migration] {
        &self.registry.migrations
    }

    /// What the field `animation` is read as.
    pub(super) fn animation_kind(&self, record: &Record) -> Result<&Rc<Kind>> {
        let missing = || record.span.error("an `animation` needs the kind `ImageAnimation`");
        self.kind_of_type(TypeId::of::<ImageAnimation>()).ok_or_else(missing)
    }

    pub(super) fn entity(&self, record: &Record, links: &mut Links) -> Result<Recipe> {
        self.recipe(record, true, links)
    }

    pub(super) fn part(&self, record: &Record, links: &mut Links) -> Result<Recipe> {
        self.recipe(record, false, links)
    }

    fn recipe(&self, record: &Record, is_entity: bool, links: &mut Links) -> Result<Recipe> {
        let Record { kind: name, span, .. } = record;
        let functions = &self.registry.functions[usize::from(!is_entity)];
        if let Some(&Function { role, type_id, ref read }) = functions.get(name) {
            let make = read(record)?;
            return Ok(Recipe { role, type_id, trial: make(), source: Source::Function(make) });
        }
        let fits =
            |kind: &&Rc<Kind>| if is_entity { kind.is_entity() } else { kind.role.is_part() };
        let (what, shared) = if is_entity {
            ("kind of entity", COMMON_FIELDS)
        } else {
            ("kind of component", &[][..])
        };
        match self.find_kind(name).filter(fits) {
            Some(kind) => Recipe::of_kind(kind, record, shared, links, self),
            None if name.is_empty() => {
                Err(span.error(format!("the {what} is missing before the bracket")))
            }
            None => {
                let known = self.all_kinds().filter(fits).map(|kind| kind.name());
                Err(span.error(no_such(
                    what,
                    name,
                    known.chain(functions.keys().map(String::as_str)),
                )))
            }
        }
    }
}

impl fmt::Debug for Factory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let functions = self.registry.functions.iter().flat_map(BTreeMap::keys).map(String::as_str);
        f.debug_list().entries(self.kinds().map(Kind::name).chain(functions)).finish()
    }
}
