//! Makes entities of documents.
//!
//! A plan first makes every object, so that a bad document changes nothing. Then it has them `place`d in the scene, and their
//! hooks run. What a hook has made before, it makes again, closures and all, and the plan takes that in place of its
//! own object. Last it `settle`s them: what the hooks have added or changed is made to `conform` to the documents.

mod conform;
mod namesakes;
mod place;
mod settle;
mod timers;

use std::any::{Any, TypeId};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use conform::Age;
pub(super) use conform::{accept, accept_fields, check_fields, conform};
pub(super) use timers::restore_subscriptions;

use super::SCREEN;
use super::describe::{MAX_DEPTH, ROOT, TRANSIENT_NODE};
use crate::inspect::{Common, Document, Kind, Role};
use crate::prefab::{Factory, check_owner};
use crate::scene::{Entity, EntityId, Scene, Value};

pub(super) struct Plan {
    factory: Factory,
    /// Parents before their children.
    items: Vec<Item>,
    /// The item, and the part, that has each serial. It is empty unless a hook has made something.
    makers: FxHashMap<u64, (usize, Option<usize>)>,
    references: References,
    /// The ids that items have exchanged, in each round that had any.
    moves: Vec<FxHashMap<EntityId, EntityId>>,
    /// It is of a whole scene, whose `on_enter` has made what it made before.
    is_same_screen: bool,
    /// What could not be brought back after all.
    pub failures: Vec<String>,
}

struct Item {
    /// Without its children and drones.
    document: Document,
    /// `None` for a root.
    kind: Option<Rc<Kind>>,
    id: EntityId,
    parent: EntityId,
    children: Vec<usize>,
    object: Option<(Box<dyn Entity>, Common)>,
    /// For each of the document's components.
    parts: Vec<Part>,
    status: Status,
    /// The numbers of the transient handlers that it had before its hook ran again.
    old_handlers: Vec<u64>,
}

struct Part {
    kind: Rc<Kind>,
    /// Only a component's is made ahead.
    object: Option<Box<dyn Any>>,
    /// `None` if it could not be made, and so matches any.
    variant: Option<Box<str>>,
    status: Status,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    /// It is in the scene already, and its hook is to run again.
    Kept,
    /// The plan's own object is to be added.
    New,
    /// A hook should add it.
    Expected,
    Placed,
}

/// The entity for each id of the documents.
#[derive(Default)]
pub(super) struct References(FxHashMap<u64, EntityId>);

impl References {
    /// `transient` is the id that stands for what was left out, if there is one.
    pub fn resolve(&mut self, document: &mut Document, transient: Option<u64>, scene: &mut Scene) {
        document.for_each_reference(&mut |value| {
            if let Value::Node(id) = *value {
                let dead =
                    || if Some(id) == transient { EntityId::nobody(1) } else { scene.dead_id() };
                *value = Value::Entity(*self.0.entry(id).or_insert_with(dead));
            }
        });
    }
}

impl Plan {
    /// For one subtree, or one drone.
    pub fn of_subtree(
        factory: &Factory,
        mut top: Document,
        parent: EntityId,
        scene: &mut Scene,
    ) -> Result<Self, String> {
        top.for_each_mut(&mut |part| {
            part.retain(|inner| !inner.has_note(|notes| notes.is_transient))
        });
        let mut plan = Self::empty(factory, false);
        plan.add(top, 0)?;
        plan.items[0].parent = parent;
        plan.prepare(scene, &FxHashMap::default(), None)
    }

    /// For a scene's two roots. `kept` has the entities that stay, by their stored serials.
    pub fn of_scene(
        factory: &Factory,
        roots: [Document; 2],
        kept: &FxHashMap<u64, EntityId>,
        is_same_screen: bool,
        scene: &mut Scene,
    ) -> Result<Self, String> {
        let mut plan = Self::empty(factory, is_same_screen);
        plan.items.reserve(roots.iter().map(|root| 1 + root.children.len()).sum());
        roots.into_iter().try_for_each(|root| plan.add(root, 0).map(drop))?;
        plan.prepare(scene, kept, Some(TRANSIENT_NODE))
    }

    fn empty(factory: &Factory, is_same_screen: bool) -> Self {
        let (items, makers, references, moves, failures) = Default::default();
        Self {
            factory: factory.clone(),
            items,
            makers,
            references,
            moves,
            is_same_screen,
            failures,
        }
    }

    pub fn top(&self) -> EntityId {
        self.items[0].id
    }

    pub fn references(&mut self) -> &mut References {
        &mut self.references
    }

    /// Each entity that a document was read from, with the one that it is now.
    pub fn successors(&self) -> impl Iterator<Item = (EntityId, EntityId)> {
        self.items.iter().filter_map(|item| Some((item.document.entity()?, item.id)))
    }

    /// Each entity that has a prefab, with that.
    pub fn instances(&self) -> impl Iterator<Item = (EntityId, &str)> {
        self.items.iter().filter_map(|item| Some((item.id, item.document.prefab()?)))
    }

    fn add(&mut self, mut document: Document, depth: usize) -> Result<usize, String> {
        if depth > MAX_DEPTH {
            return Err(format!("entities can be nested at most {MAX_DEPTH} deep"));
        }
        let is_root = depth == 0
            && document.kind() == ROOT
            && document.history.serial <= 2
            && document.entity().is_none();
        let kind = if is_root {
            None
        } else {
            Some(Rc::clone(self.factory.require_kind(document.kind())?))
        };
        let mut below = std::mem::take(&mut document.children);
        let mut parts = Vec::with_capacity(document.components.len());
        let mut place = 0;
        while let Some(part) = document.components.get(place) {
            let kind = self.factory.require_kind(part.kind())?;
            if matches!(kind.role, Role::Drone(..)) {
                below.push(document.components.remove(place));
            } else if kind.role.is_part() && !is_root {
                parts.push(Part {
                    kind: Rc::clone(kind),
                    object: None,
                    variant: None,
                    status: Status::New,
                });
                place += 1;
            } else {
                return Err(format!(
                    "`{}` cannot be a component of {}",
                    part.kind(),
                    document.label()
                ));
            }
        }
        let (index, nobody) = (self.items.len(), EntityId::nobody(1));
        let (children, old_handlers) = Default::default();
        let status = Status::New;
        self.items.push(Item {
            document,
            kind,
            id: nobody,
            parent: nobody,
            children,
            object: None,
            parts,
            status,
            old_handlers,
        });
        for child in below {
            let child = self.add(child, depth + 1)?;
            self.items[index].children.push(child);
        }
        Ok(index)
    }

    fn prepare(
        mut self,
        scene: &mut Scene,
        kept: &FxHashMap<u64, EntityId>,
        transient: Option<u64>,
    ) -> Result<Self, String> {
        // In the order that they were added, which is that of their turns.
        let ages = self.items.iter().map(|item| item.document.history.serial.wrapping_sub(1));
        let mut by_age = Vec::from_iter(ages.zip(0_usize..));
        by_age.sort_unstable();
        if transient.is_some()
            && by_age.windows(2).any(|pair| pair[0].0 == pair[1].0 && pair[0].0 < u64::MAX)
        {
            return Err("two entities have one id".into());
        }
        self.references.0.reserve(by_age.len());
        for (_, index) in by_age {
            let item: &mut Item = &mut self.items[index];
            (item.id, item.status) = match kept.get(&item.document.history.serial) {
                Some(id) if item.kind.is_none() => (*id, Status::Placed),
                Some(id) => (*id, Status::Kept),
                None => (scene.reserve_id(), Status::New),
            };
            self.references.0.entry(item.document.id).or_insert(item.id);
        }
        self.find_makers();
        let outcome = (0..self.items.len()).try_for_each(|index| {
            let item = &mut self.items[index];
            self.references.resolve(&mut item.document, transient, scene);
            item.document
                .components
                .iter_mut()
                .for_each(|part| self.references.resolve(part, transient, scene));
            let (id, children) = (item.id, std::mem::take(&mut item.children));
            children.iter().for_each(|child| self.items[*child].parent = id);
            self.items[index].children = children;
            self.make_objects(index, scene)
                .map_err(|cause| format!("{}: {cause}", self.items[index].document.label()))
        });
        match outcome {
            Ok(()) => Ok(self),
            Err(cause) => {
                self.abandon(scene);
                Err(cause)
            }
        }
    }

    /// Gives back the ids that have not been used.
    pub fn abandon(&self, scene: &mut Scene) {
        self.items.iter().for_each(|item| scene.release_id(item.id));
    }

    fn find_makers(&mut self) {
        for (index, item) in self.items.iter().enumerate().filter(|(_, item)| item.kind.is_some()) {
            let parts = item
                .document
                .components
                .iter()
                .enumerate()
                .map(|(place, part)| (part, Some(place)));
            for (document, place) in [(&item.document, None)].into_iter().chain(parts) {
                if document.history.made[..2] != [0, 0] {
                    self.makers.insert(document.history.serial, (index, place));
                }
            }
        }
    }

    fn make_objects(&mut self, index: usize, scene: &Scene) -> Result<(), String> {
        let (factory, makers, item) = (&self.factory, &self.makers, &mut self.items[index]);
        let is_expected = |document: &Document| {
            document.history.origin.is_some_and(|(maker, _)| makers.contains_key(&maker))
        };
        let Some(kind) = &item.kind else {
            let is_root = [scene.root(), scene.hud()].contains(&item.id);
            return if is_root {
                check_fields(factory.common(), &item.document)
            } else {
                Err("it cannot be added".into())
            };
        };
        let is_fresh = item.document.history.serial == 0;
        if item.status == Status::New && is_expected(&item.document) {
            item.status = Status::Expected;
        }
        if is_fresh {
            accept_fields(kind, &mut item.document, scene)?;
        }
        for (part, document) in item.parts.iter_mut().zip(&mut item.document.components) {
            let context = |cause| format!("`{}`: {cause}", part.kind.name());
            if document.history.serial == 0 && is_fresh {
                accept_fields(&part.kind, document, scene).map_err(context)?;
            }
            let Role::Component { .. } = part.kind.role else {
                part.status = Status::Placed;
                conform::check_names(&part.kind, document).map_err(context)?;
                continue;
            };
            let is_screens = item.status == Status::Kept
                && document.history.origin.is_some_and(|(maker, _)| maker == SCREEN);
            let is_there = is_screens
                && scene.listed_components(item.id).any(|own| own.type_id == part.kind.type_id);
            part.object = make(&part.kind, document, is_there || is_expected(document), factory)
                .map_err(context)?;
            part.variant =
                part.object.as_ref().map(|object| part.kind.role.variant(&**object).into());
            part.status = if is_expected(document) { Status::Expected } else { Status::New };
        }
        let Some(object) = make(kind, &item.document, item.status != Status::New, factory)? else {
            return Ok(());
        };
        let (Role::Entity(boxed) | Role::Drone(boxed, _)) = kind.role else {
            return Err("it is not an entity".into());
        };
        let mut entity = boxed(object);
        for part in &item.parts {
            check_owner(part.kind.role, &*entity, kind.name())
                .map_err(|cause| format!("`{}` {cause}", part.kind.name()))?;
            part.object.iter().try_for_each(|object| part.kind.check_fit(&**object, &*entity))?;
        }
        let mut common = Common::of(&*entity);
        item.conform_outside(
            factory,
            &mut *entity,
            &mut common,
            if is_fresh { Age::Fresh } else { Age::Remade },
        )?;
        item.object = Some((entity, common));
        Ok(())
    }
}

impl Item {
    /// That of the entity, which for a drone is its host.
    fn type_id(&self) -> Option<TypeId> {
        self.kind.as_deref().map(entity_type)
    }
}

pub(super) fn entity_type(kind: &Kind) -> TypeId {
    if let Role::Drone(_, host) = kind.role { host } else { kind.type_id }
}

/// An object of its own, unless only the game's code can make one, and `is_remade` says that that will.
fn make(
    kind: &Kind,
    document: &Document,
    is_remade: bool,
    factory: &Factory,
) -> Result<Option<Box<dyn Any>>, String> {
    conform::check_names(kind, document)?;
    let coded = document
        .fields
        .iter()
        .find(|(_, value)| value.needs_code())
        .map(|(name, _)| &**name)
        .or(kind.unfilled);
    match coded {
        None => kind.create(&document.fields, true, factory).map(Some),
        Some(_) if is_remade => check_fields(kind, document).map(|()| None),
        Some(field) => Err(format!(
            "only the game's code can give its `{field}`, and that has not made it again"
        )),
    }
}
