//! A description that has been checked, and so can be spawned without fail.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use glam::Vec2;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Factory;
use super::description::Description;
use super::names::NameIndex;
use super::parts::{self, BuiltIn};
use super::recipe::{Links, Recipe, Source, blame, read_field};
use super::record::Record;
use crate::error::Result;
use crate::gameplay::Moving;
use crate::inspect::{Common, Fields, Role, get, with_assets};
use crate::scene::{Context, Entity, EntityExt, EntityId, Value};

/// Those that every entity has. A kind that is registered by a function lacks the last three, which it may have
/// parameters for.
pub(super) const COMMON_FIELDS: &[&str] = &[
    "name",
    "position",
    "rotation",
    "scale",
    "z",
    "alpha",
    "tint",
    "visible",
    "blend_mode",
    "animation",
    "extends",
    "components",
    "children",
    "without",
    "clip",
    "effects",
    "behind_parent",
];

/// A whole prefab.
pub(super) struct Template {
    pub top: Node,
    /// What each link refers to: one of its entities, by number, or else whichever in the scene has the name.
    links: Vec<Result<usize, String>>,
    pub entity_count: usize,
}

/// One entity of it.
pub(super) struct Node {
    pub kind: String,
    /// Parents come first.
    pub number: usize,
    pub prefab: Option<Arc<str>>,
    recipe: Recipe,
    pub common: Fields,
    /// Of what the files say of it, and of that with all below it.
    pub digest: u64,
    pub whole_digest: u64,
    pub has_links: bool,
    #[cfg(feature = "design")]
    pub span: super::Span,
    pub parts: Vec<Recipe>,
    pub children: Vec<Node>,
}

/// Those of one copy, by number.
pub(super) type Entities = SmallVec<[EntityId; 8]>;

struct Checker<'a> {
    factory: &'a Factory,
    names: NameIndex,
    links: Links,
    /// The entity that has each link.
    linkers: Vec<usize>,
}

/// What one copy is being made with.
pub(super) struct Spawning<'a> {
    pub factory: &'a Factory,
    /// By number, if entities refer to each other.
    pub ids: Vec<EntityId>,
    pub targets: Vec<EntityId>,
}

/// Entities that are added together, as a map's objects are, so that each can name one that comes later.
#[derive(Clone, Copy)]
pub(crate) struct Peers<'a> {
    /// The id that the entity has already.
    pub own: Option<EntityId>,
    pub by_name: &'a BTreeMap<String, EntityId>,
}

impl Peers<'_> {
    pub const NONE: Self = Self { own: None, by_name: &BTreeMap::new() };

    pub fn find(self, name: &str, cx: &Context) -> Option<EntityId> {
        self.by_name.get(name).copied().or_else(|| cx.named(name))
    }
}

impl Template {
    pub fn new(description: &Description, factory: &Factory) -> Result<Self> {
        let mut checker = Checker {
            factory,
            names: NameIndex::default(),
            links: Vec::new(),
            linkers: Vec::new(),
        };
        let top = with_assets(factory.assets(), || checker.node(description, None))?;
        let Checker { names, links, linkers, .. } = checker;
        let links =
            links.into_iter().zip(linkers).map(|(name, from)| names.find(from, &name).ok_or(name));
        Ok(Self { top, links: links.collect(), entity_count: names.count() })
    }

    /// The names that it looks for in the scene.
    pub fn outside_names(&self) -> impl Iterator<Item = &str> {
        self.links.iter().filter_map(|link| link.as_ref().err().map(String::as_str))
    }

    pub fn spawn(
        &self,
        factory: &Factory,
        cx: &mut Context,
        parent: EntityId,
        offset: Vec2,
        peers: Peers,
    ) -> Entities {
        let mut ids = Vec::from_iter(peers.own);
        if self.links.iter().any(Result::is_ok) {
            ids.resize_with(self.entity_count, || cx.reserve_id());
        }
        let (spawning, mut made) = (self.link(factory, ids, peers, cx), Entities::new());
        with_assets(factory.assets(), || self.top.spawn(&spawning, cx, parent, offset, &mut made));
        made
    }

    /// `ids` are those of a copy's entities, as far as they are known.
    pub fn link<'a>(
        &self,
        factory: &'a Factory,
        ids: Vec<EntityId>,
        peers: Peers,
        cx: &mut Context,
    ) -> Spawning<'a> {
        let targets = self.links.iter().map(|link| match link {
            Ok(number) => ids[*number],
            Err(name) => peers.find(name, cx).unwrap_or_else(|| {
                log::warn!("a `{}` refers to {name:?}, and no entity has that name", self.top.kind);
                cx.dead_id()
            }),
        });
        Spawning { factory, targets: targets.collect(), ids }
    }
}

impl Checker<'_> {
    fn node(&mut self, description: &Description, parent: Option<usize>) -> Result<Node> {
        let (record, factory) = (&description.record, self.factory);
        let number = self.names.open(description.name.as_deref().unwrap_or_default(), parent);
        let recipe = factory.entity(record, &mut self.links)?;
        let (prefab, kind) = (description.prefab.clone(), record.kind.clone());
        let records = [record].into_iter().chain(&description.components);
        let digest =
            FxBuildHasher.hash_one((&prefab, Vec::from_iter(records.map(Record::contents))));
        let mut node = Node {
            kind,
            number,
            prefab,
            recipe,
            common: Vec::new(),
            digest,
            whole_digest: digest,
            has_links: false,
            #[cfg(feature = "design")]
            span: description.span.clone(),
            parts: Vec::new(),
            children: Vec::new(),
        };
        let trial = node.bare(&Spawning { factory, ids: Vec::new(), targets: Vec::new() });
        self.read_common(&mut node, record, &*trial)?;
        if let Some(span) = record.get("animation").filter(|span| span.text() != "None") {
            let animation =
                Record { kind: "ImageAnimation".into(), ..Record::read(&span.without_some())? };
            let part = Recipe::of_kind(
                factory.animation_kind(&animation)?,
                &animation,
                &[],
                &mut self.links,
                factory,
            )?;
            if trial.as_animatable().is_none() {
                return Err(span.error(format!(
                    "`{}` is not `Animatable`, so it has no `animation`",
                    node.kind
                )));
            }
            node.add_part(part, &animation, &*trial)?;
        }
        for record in &description.components {
            node.add_part(factory.part(record, &mut self.links)?, record, &*trial)?;
        }
        node.has_links = self.links.len() > self.linkers.len();
        self.linkers.resize(self.links.len(), number);
        for child in &description.children {
            let child = self.node(child, Some(number))?;
            node.whole_digest = FxBuildHasher.hash_one((node.whole_digest, child.whole_digest));
            node.children.push(child);
        }
        self.names.close(number);
        Ok(node)
    }

    fn read_common(&mut self, node: &mut Node, record: &Record, trial: &dyn Entity) -> Result<()> {
        let names = if node.recipe.kind().is_some() {
            COMMON_FIELDS
        } else {
            Factory::FUNCTIONS_COMMON_FIELDS
        };
        for (name, span) in record.fields.iter().filter(|(name, _)| names.contains(&name.as_str()))
        {
            let Some(field) = self
                .factory
                .common()
                .field(name)
                .filter(|_| span.text() != "None" || name == "clip")
            else {
                continue;
            };
            if let Some(needed) = field.needs.filter(|needed| !trial.has_behavior(*needed)) {
                return Err(span.error(format!(
                    "`{}` is not `{needed:?}`, so it has no `{name}`",
                    record.kind
                )));
            }
            read_field(field, span, &mut self.links, &mut node.common)?;
        }
        Ok(())
    }
}

impl Node {
    fn add_part(&mut self, part: Recipe, record: &Record, owner: &dyn Entity) -> Result<()> {
        let refuse = |cause| record.span.error(format!("`{}` {cause}", record.kind));
        parts::check_owner(part.role, owner, &self.kind).map_err(refuse)?;
        let identity = |part: &Recipe| (part.type_id, part.role.variant(&*part.trial).to_owned());
        if self
            .components()
            .any(|old| old.type_id == part.type_id && identity(old) == identity(&part))
        {
            return Err(refuse("is listed twice".into()));
        }
        if let Some(kind) = part.kind() {
            kind.check_fit(&*part.trial, owner).map_err(|cause| blame(record, &cause))?;
        }
        self.parts.push(part);
        Ok(())
    }

    pub fn components(&self) -> impl Iterator<Item = &Recipe> {
        self.parts.iter().filter(|part| matches!(part.role, Role::Component { .. }))
    }

    pub fn spawn(
        &self,
        spawning: &Spawning,
        cx: &mut Context,
        parent: EntityId,
        offset: Vec2,
        made: &mut Entities,
    ) {
        let entity = self.entity(spawning, offset);
        let id = match spawning.ids.get(self.number) {
            Some(&id) => {
                cx.add_as(id, parent, entity);
                id
            }
            None => cx.add_boxed(parent, entity),
        };
        if let Some(Value::Text(name)) = get(&self.common, "name") {
            cx.set_name(id, name);
        }
        cx.set_prefab(id, self.prefab.as_ref());
        self.add_parts(spawning, id, cx);
        made.push(id);
        self.children.iter().for_each(|child| child.spawn(spawning, cx, id, Vec2::ZERO, made));
    }

    /// As its kind makes it.
    fn bare(&self, Spawning { factory, targets, .. }: &Spawning) -> Box<dyn Entity> {
        let Role::Entity(boxed) = self.recipe.role else {
            unreachable!("it was looked up among the entities")
        };
        boxed(self.recipe.make(targets, factory))
    }

    pub fn entity(&self, spawning: &Spawning, offset: Vec2) -> Box<dyn Entity> {
        const CHECKED: &str = "the prefab has been checked";
        let mut entity = self.bare(spawning);
        let mut common = Common::of(&*entity);
        spawning.factory.common().set(&mut common, &self.common).expect(CHECKED);
        common.transform.position += offset;
        common.write_entity(&mut *entity);
        if let Some(moving) = entity.behavior_mut::<dyn Moving>() {
            moving.motion_mut().position = moving.position();
        }
        let mut built_in =
            if self.recipe.kind().is_some() { BuiltIn::of(&*entity) } else { BuiltIn::default() };
        for part in &self.parts {
            match (part.role, &part.source) {
                (Role::Motion, Source::Kind(kind, fields)) => {
                    kind.set(entity.expect::<dyn Moving>().motion_mut(), fields).expect(CHECKED);
                }
                (Role::Mover(_) | Role::Handler(_), _) => {
                    built_in.add(
                        part.role,
                        part.make(&spawning.targets, spawning.factory),
                        &mut *entity,
                    );
                }
                _ => {}
            }
        }
        entity
    }

    pub fn add_parts(&self, spawning: &Spawning, id: EntityId, cx: &mut Context) {
        let preset = |name| get(spawning.factory.newest_of(self.recipe.kind()?).presets(), name);
        let given = |name| get(&self.common, name).or_else(|| preset(name));
        if let Some(z) = given("z").and_then(|z| z.read().ok()) {
            cx.set_z(id, z);
        }
        if given("behind_parent") == Some(&Value::Bool(true)) {
            cx.set_behind_parent(id, true);
        }
        for part in self
            .parts
            .iter()
            .filter(|part| matches!(part.role, Role::Component { .. } | Role::Drone(..)))
        {
            parts::attach(part.role, part.make(&spawning.targets, spawning.factory), id, cx);
        }
    }
}
