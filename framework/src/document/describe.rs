//! Reads entities into documents.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::invalid;
use super::slots::{self, Slot};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Transform;
use crate::inspect::{Common, Document, History, Kind, with_assets};
use crate::prefab::{Factory, Prefab};
use crate::scene::{EntityExt, EntityId, Listed, Made, Scene, Subscribed, Value, short_name};

/// The kind of a scene's two roots.
pub(super) const ROOT: &str = "Root";
/// In a snapshot, a reference to an entity that is transient.
pub(super) const TRANSIENT_NODE: u64 = 0;
pub(super) const MAX_DEPTH: usize = 256;
/// JSON's reader takes 128 brackets, of which the file has some around each value.
const MAX_VALUE_DEPTH: usize = 100;

impl Factory {
    /// An entity with all below it, as data. Every field is there, also those that are at their defaults.
    ///
    /// One whose type is not a kind has that type's name, and the fields that every entity has. Assets are their
    /// paths. A reference to an entity is a [`Value::Node`] if that is in the document, and else a [`Value::Entity`].
    ///
    /// ```
    /// # use footlight::{Assets, Factory, prelude::*};
    /// # let factory = Factory::new(Assets::default());
    /// let mut scene = Scene::new();
    /// let sign = scene.add(TextSprite::new("Keep out"));
    /// scene.attach(sign, Health::new(10.0));
    /// scene.send(sign, Damage::new(4.0));
    ///
    /// let document = factory.describe(&scene, sign)?;
    /// assert_eq!(document.get::<String>("text")?, "Keep out");
    /// assert_eq!(document.get::<f32>("Health.current")?, 6.0);
    /// # Ok::<(), footlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the entity is gone, one of them is in its own callback, or they are nested more than 256 deep.
    pub fn describe(&self, scene: &Scene, entity: impl Into<EntityId>) -> Result<Document> {
        let describer = Describer { factory: self, scene, is_storing: false };
        let mut document = with_assets(self.assets(), || describer.entity(entity.into(), 0))?;
        number(&mut document, scene);
        Ok(document)
    }
}

impl Prefab {
    /// What it would spawn, as data, such as a tower's price for a shop to show. No hook is run.
    ///
    /// ```
    /// # use footlight::{Assets, Factory, prelude::*};
    /// let assets = Assets::from_files([("rat.ron", r#"TextSprite(text: "r", components: [Health(max: 5)])"#)]);
    /// let rat = Factory::new(assets).load("rat.ron")?;
    /// assert_eq!(rat.document().get::<f32>("Health.max")?, 5.0);
    /// # Ok::<(), footlight::Error>(())
    /// ```
    pub fn document(&self) -> Document {
        let (scene, copy) = self.mock_up();
        let mut document =
            self.factory().describe(&scene, copy).expect("a prefab is not nested so deep");
        document.for_each_mut(&mut |part| {
            part.history = History::default();
            part.notes_mut().entity = None;
            // Its scene is gone, so it knows other entities by name.
            let outside = std::mem::take(&mut part.notes_mut().outside);
            part.for_each_reference(&mut |value| {
                if let Some((_, name)) = outside.iter().find(|(id, _)| *value == Value::Entity(*id))
                {
                    *value = Value::Text(name.clone());
                }
            });
        });
        document
    }
}

/// Numbers the entities, and has references among them go by those numbers.
fn number(top: &mut Document, scene: &Scene) {
    let mut numbers = FxHashMap::default();
    top.for_each_mut(&mut |part| {
        if let Some(entity) = part.entity() {
            part.id = numbers.len() as u64;
            numbers.insert(entity, part.id);
        }
    });
    top.for_each_mut(&mut |part| {
        let mut outside = Vec::new();
        part.for_each_reference(&mut |value| {
            let Value::Entity(entity) = *value else { return };
            match numbers.get(&entity) {
                Some(number) => *value = Value::Node(*number),
                None => outside.extend(scene.name(entity).map(|name| (entity, name.to_owned()))),
            }
        });
        part.notes_mut().outside = outside;
    });
}

pub(super) struct Describer<'a> {
    pub factory: &'a Factory,
    pub scene: &'a Scene,
    /// For a snapshot, which leaves out defaults and all that is transient, and numbers entities by their serials.
    pub is_storing: bool,
}

impl Describer<'_> {
    pub fn entity(&self, id: EntityId, depth: usize) -> Result<Document> {
        let mut document = self.without_children(id, depth)?;
        self.for_each_child(id, |child, is_drone, transients| {
            let mut described = self.entity(child, depth + 1)?;
            described.history.transients_before = transients;
            if is_drone { &mut document.components } else { &mut document.children }
                .push(described);
            Ok(())
        })?;
        Ok(document)
    }

    /// Without its drones too.
    pub fn without_children(&self, id: EntityId, depth: usize) -> Result<Document> {
        let scene = self.scene;
        let entity = scene.try_get(id).map_err(|cause| invalid(format_args!("{id:?}"), cause))?;
        if depth > MAX_DEPTH {
            let cause = format!("entities can be nested at most {MAX_DEPTH} deep");
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("`{}`", entity.type_name()),
                cause,
            ));
        }
        let (listed, is_drone) = slots::object_of(scene, id);
        let kind = self.factory.kind_of(&listed).map(|kind| &**kind);
        let mut document = self.blank(kind, &listed);
        (document.id, document.prefab) = (id.serial(), scene.prefab_of(id).cloned());
        document.fields.reserve(8);
        let common = Common::in_scene(scene, id);
        if !is_drone {
            let table =
                kind.and_then(|kind| kind.common.as_deref()).unwrap_or(self.factory.common());
            for field in table
                .fields
                .iter()
                .filter(|field| field.needs.is_none_or(|own| entity.has_behavior(own)))
            {
                field.read(&common, !self.is_storing, &mut document.fields);
            }
        }
        if scene.parent(id).is_some() {
            self.fill(&mut document, kind, &listed);
        } else {
            (document.kind, document.history.serial) = (ROOT.into(), id.serial());
        }
        let history = &mut document.history;
        history.internal = scene.internal_flags(id);
        history.animations =
            entity.as_animatable().map_or(0, |holder| holder.animations().next_number());
        // JSON has no NaN, and there is nothing to blend from one.
        let is_finite = |step: &[Transform; 2]| {
            step.map(numbers_of).as_flattened().iter().all(|number| number.is_finite())
        };
        if let Some([from, to]) = scene.last_step_of(id).filter(is_finite) {
            history.last_step.extend(
                [from].into_iter().chain((to != common.transform).then_some(to)).map(numbers_of),
            );
        }
        if !self.is_storing {
            document.notes_mut().entity = Some(id);
        }

        let subscribed = SmallVec::<[_; 8]>::from_iter(
            scene.subscribed(id).filter(|own| !own.origin.is_transient()),
        );
        self.note_subscriptions(&mut document, subscribed.iter().filter(|own| own.component == 0));
        slots::for_each_part(scene, id, |slot, part| {
            if !(self.is_storing && self.factory.leaves_out(&part)) {
                let mut described = self.part(&part);
                if let Slot::Component(serial) = slot {
                    self.note_subscriptions(
                        &mut described,
                        subscribed.iter().filter(|own| own.component == serial),
                    );
                }
                document.components.push(described);
            }
        });
        Ok(document)
    }

    /// `visit` is told whether each is a drone, and how many before it are transient and will be made again.
    pub fn for_each_child(
        &self,
        id: EntityId,
        mut visit: impl FnMut(EntityId, bool, u32) -> Result<()>,
    ) -> Result<()> {
        let mut transients = 0;
        for child in self.scene.all_children(id) {
            self.scene.try_get(child).map_err(|cause| invalid(format_args!("{child:?}"), cause))?;
            let (listed, is_drone) = slots::object_of(self.scene, child);
            if self.factory.leaves_out(&listed) {
                transients += u32::from(listed.origin.maker().is_some());
                if self.is_storing {
                    continue;
                }
            }
            visit(child, is_drone, transients)?;
        }
        Ok(())
    }

    fn blank(&self, kind: Option<&Kind>, listed: &Listed) -> Document {
        let kind = kind.filter(|_| listed.object.is_some());
        let mut document = Document::of(
            kind.map_or_else(|| short_name(listed.type_name).into(), |kind| Arc::clone(&kind.name)),
        );
        if !self.is_storing {
            document.notes_mut().assets = Some(self.factory.assets().clone());
        }
        document
    }

    /// Anything that is not an entity.
    pub fn part(&self, listed: &Listed) -> Document {
        let kind = self.factory.kind_of(listed).map(|kind| &**kind);
        let mut document = self.blank(kind, listed);
        self.fill(&mut document, kind, listed);
        document
    }

    fn fill(&self, document: &mut Document, kind: Option<&Kind>, listed: &Listed) {
        document.history.serial = listed.serial;
        document.history.origin =
            listed.origin.maker().map(|maker| (maker, listed.origin.ordinal()));
        if !self.is_storing {
            document.notes_mut().is_transient = self.factory.leaves_out(listed);
        }
        let Some((kind, object)) = kind.zip(listed.object) else {
            let cause = "its type is not a kind. Pass it to `Factory::with_kind`, and derive `Inspect` if it is yours";
            (document.notes_mut().is_unknown, document.notes_mut().problem) =
                (true, Some(cause.into()));
            return;
        };
        kind.read(object, !self.is_storing, &mut document.fields);
        if let Some(field) = kind.unfilled {
            document.notes_mut().needs_code =
                Some(format!("its field `{field}` is skipped, and has no default"));
        }
        self.look_over_fields(document);
        // A class's fields hold what play has put there, and no hook makes that again.
        if let Some(notes) =
            document.notes.as_mut().filter(|_| kind.dynamic.is_some() && kind.unfilled.is_none())
        {
            notes.problem = notes.problem.take().or(notes.needs_code.take());
        }
    }

    fn look_over_fields(&self, document: &mut Document) {
        let (mut needs_code, mut problem) = (None, None);
        for (name, value) in &mut document.fields {
            if value.is_flat() {
                continue;
            }
            if let Some(opaque) =
                value.opaque().filter(|opaque| self.is_storing || opaque.is_empty())
            {
                needs_code = Some(format!("its field `{name}` holds {opaque}"));
            }
            if self.is_storing {
                if value.depth() > MAX_VALUE_DEPTH {
                    problem = Some(format!(
                        "its field `{name}` is nested more than {MAX_VALUE_DEPTH} deep"
                    ));
                }
                value.for_each_reference(&mut |reference| {
                    if let Value::Entity(entity) = *reference {
                        *reference = Value::Node(self.node_for(entity));
                    }
                });
            }
        }
        if needs_code.is_some() || problem.is_some() {
            let notes = document.notes_mut();
            (notes.needs_code, notes.problem) = (needs_code.or(notes.needs_code.take()), problem);
        }
    }

    fn node_for(&self, entity: EntityId) -> u64 {
        let is_transient = |id| self.factory.leaves_out(&slots::object_of(self.scene, id).0);
        let is_left_out = entity == EntityId::nobody(1)
            || (self.scene.contains(entity) && self.scene.lineage(entity).any(is_transient));
        if is_left_out { TRANSIENT_NODE } else { entity.serial() }
    }

    /// Notes what its hook has made, and any timer or listener that no hook will make again.
    pub fn note_subscriptions<'s>(
        &self,
        document: &mut Document,
        own: impl Iterator<Item = &'s Subscribed>,
    ) {
        let history = &mut document.history;
        history.made = self.scene.counts_of(history.serial);
        let (mut listeners, mut stray) = (SmallVec::<[u32; 8]>::new(), None);
        for &subscribed in own {
            match (subscribed.origin.maker(), subscribed.timer()) {
                (None, _) => stray = Some(subscribed),
                (_, Some(timer)) => history
                    .timers
                    .push((subscribed.origin.ordinal(), self.scene.timer_state(timer))),
                (_, None) => listeners.push(subscribed.origin.ordinal()),
            }
        }
        history.time = Some(self.scene.clock().now());
        let ordinals = 0..history.made[Made::Listener as usize];
        history
            .ended_listeners
            .extend(ordinals.filter(|ordinal| listeners.binary_search(ordinal).is_err()));
        if let Some(stray) = stray {
            let what = self.scene.name_of_subscription(stray);
            let or_delay =
                if stray.timer().is_some() { ", or attach a `Delay` or a `Repeater`" } else { "" };
            let cause = format!(
                "it has {what} that was made in play. Make that in its own `on_attach` or `on_enter`{or_delay}"
            );
            document.notes_mut().problem.get_or_insert(cause);
        }
    }
}

fn numbers_of(Transform { position, scale, rotation }: Transform) -> [f32; 5] {
    [position.x, position.y, scale.x, scale.y, rotation]
}

pub(super) fn transform_of([x, y, across, down, rotation]: [f32; 5]) -> Transform {
    Transform { position: [x, y].into(), scale: [across, down].into(), rotation }
}
