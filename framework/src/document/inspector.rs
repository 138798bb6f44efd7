//! One live entity's fields and parts by name, also while it is lent out.

use std::any::Any;
use std::fmt;
use std::rc::Rc;

use super::build::{accept, accept_fields};
use super::describe::Describer;
use super::invalid;
use super::slots::{self, Slot};
use crate::error::{Result, suggestion};
use crate::gameplay::Moving;
use crate::inspect::path::Step;
use crate::inspect::{Common, Document, Field, Kind, Role, with_assets};
use crate::prefab::{BuiltIn, Factory, attach, check_owner};
use crate::scene::{
    AnimationId, Context, Entity, EntityExt, EntityId, Listed, Scene, Value, short_name,
};

/// Reads and changes one entity by name as a game plays, which is what a scripting language needs. It needs the feature
/// `prefab`.
///
/// Unlike a [`Patch`](crate::Patch), it works in the entity's own callbacks, and keeps nothing to undo. A path is a
/// field of the entity, such as `"alpha"`, or of a part, such as `"Health.max"` or `"Delay[1].seconds"`.
///
/// ```
/// # use footlight::{Assets, Document, Factory, Value, prelude::*};
/// let (factory, mut scene) = (Factory::new(Assets::default()), Scene::new());
/// let sign = scene.add(TextSprite::new("Shut"));
///
/// let mut inspector = factory.inspect(&mut scene, sign)?;
/// inspector.set("text", &Value::Text("Open".into()))?;
/// inspector.add(Document::new("Health").with("max", 5))?;
/// assert_eq!(inspector.get("Health.current")?.to::<f32>()?, 5.0);
/// assert_eq!(scene[sign].text(), "Open");
/// # Ok::<(), footlight::Error>(())
/// ```
pub struct Inspector<'a> {
    factory: &'a Factory,
    id: EntityId,
    /// One of these two is there, or both.
    scene: Option<&'a mut Scene>,
    lent: Option<&'a mut dyn Entity>,
}

/// What [`Inspector::add`] has added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Added {
    /// A child.
    Child(EntityId),
    /// An animation handler.
    Animation(AnimationId),
    /// A component, a mover or a drone.
    Part,
}

const NO_SCENE: &str = "an animation handler can reach only its entity, and not the scene";
const IS_LENT: &str = "it is in its own callback";

impl Factory {
    /// An inspector for an entity of a scene.
    ///
    /// # Errors
    /// If the entity is gone, or is in its own callback.
    pub fn inspect<'a>(
        &'a self,
        scene: &'a mut Scene,
        entity: impl Into<EntityId>,
    ) -> Result<Inspector<'a>> {
        let id = entity.into();
        scene.try_get(id).map_err(|cause| invalid(format_args!("{id:?}"), cause))?;
        Ok(Inspector { factory: self, id, scene: Some(scene), lent: None })
    }

    /// An inspector for the entity whose callback is running, given as its outermost object. An animation handler has no
    /// context, and so cannot reach the name, z or components.
    pub fn inspect_lent<'a>(
        &'a self,
        entity: &'a mut dyn Entity,
        cx: Option<&'a mut Context<'_>>,
    ) -> Inspector<'a> {
        let id = cx.as_ref().map_or(EntityId::nobody(1), |cx| cx.me());
        Inspector { factory: self, id, scene: cx.map(|cx| &mut **cx), lent: Some(entity) }
    }
}

impl Inspector<'_> {
    /// The name of the entity's kind or, if its type is not one, of that type.
    pub fn kind(&self) -> String {
        self.factory.name_of(&self.own())
    }

    /// The path of the prefab that it was spawned from.
    pub fn prefab(&self) -> Option<&str> {
        self.scene()?.prefab_of(self.id).map(|path| &**path)
    }

    /// Its fields and those of its parts, and no children. A reference to an entity is a [`Value::Entity`].
    ///
    /// # Errors
    /// If it is in its own callback.
    pub fn describe(&self) -> Result<Document> {
        let scene =
            self.scene().filter(|_| self.lent.is_none()).ok_or_else(|| self.error(IS_LENT))?;
        let describer = Describer { factory: self.factory, scene, is_storing: false };
        with_assets(self.factory.assets(), || {
            let mut document = describer.without_children(self.id, 0)?;
            let drones = self.parts().into_iter().filter(|part| matches!(part.0, Slot::Drone(_)));
            document.components.extend(drones.map(|(_, drone)| describer.part(&drone)));
            Ok(document)
        })
    }

    /// Whether a path names a field or a part.
    pub fn has(&self, path: &str) -> bool {
        // A script asks for what is not there all the time, so this works out no message.
        let (part, name) = split(path);
        let object = part.map_or_else(|| Some(self.own()), |part| Some(self.find_part(part)?.1));
        let kind = object.and_then(|object| self.factory.kind_of(&object));
        let is_common = || self.factory.common().field(name).is_some_and(|field| self.fits(field));
        kind.is_some_and(|kind| kind.field(name).is_some())
            || (part.is_none() && (is_common() || self.find_part(path).is_some()))
    }

    /// A part such as `"Health"`, unless there is none or it is in its own callback.
    pub fn part(&self, name: &str) -> Option<&dyn Any> {
        self.find_part(name)?.1.object
    }

    /// The value of a field.
    ///
    /// # Errors
    /// If there is no such field, suggesting the nearest.
    pub fn get(&self, path: &str) -> Result<Value> {
        let read = || {
            let (part, name) = split(path);
            if let Some(field) = self.common_field(part, name)? {
                return Ok(field.get(&self.common()));
            }
            let (_, listed, kind) = self.object(part, name)?;
            Ok(kind.require(name)?.get(listed.object.ok_or(IS_LENT)?))
        };
        with_assets(self.factory.assets(), read).map_err(|cause: String| self.error(cause))
    }

    /// Changes a field. An asset can be given as its path, and an entity as its name.
    ///
    /// # Errors
    /// If there is no such field, or the value is not right for it. The field then stays as it was.
    pub fn set(&mut self, path: &str, value: &Value) -> Result<()> {
        with_assets(self.factory.assets(), || self.write(path, value))
            .map_err(|cause| self.error(cause))
    }

    /// Adds a child or a part, whichever the document's kind is, with the document's own fields. An entity that has such a component
    /// already keeps that one.
    ///
    /// # Errors
    /// If the kind or a field is not right, or the entity cannot have such a part.
    pub fn add(&mut self, document: Document) -> Result<Added> {
        let name = format!("`{}`", document.kind());
        let kind = self.factory.require_kind(document.kind()).map_err(|cause| self.error(cause))?;
        with_assets(self.factory.assets(), || self.create(kind, document))
            .map_err(|cause| invalid(name, cause))
    }

    /// Removes a part such as `"Health"`, and returns whether there was one. An entity that moves keeps its `Motion`.
    pub fn remove(&mut self, part: &str) -> bool {
        let (slot, id) = (self.find_part(part).map(|part| part.0), self.id);
        match (slot, self.scene.as_deref_mut()) {
            (Some(Slot::Component(serial)), Some(scene)) => scene.detach_serial(id, serial),
            (Some(Slot::Drone(node)), Some(scene)) => _ = scene.remove(node),
            (Some(slot @ (Slot::Mover(_) | Slot::Handler(_))), _) => {
                slots::remove_inner(self.entity_mut(), slot)
            }
            _ => return false,
        }
        true
    }

    fn entity(&self) -> &dyn Entity {
        self.lent
            .as_deref()
            .unwrap_or_else(|| &self.scene.as_ref().expect("it has one of the two")[self.id])
    }

    fn entity_mut(&mut self) -> &mut dyn Entity {
        match (&mut self.lent, &mut self.scene) {
            (Some(entity), _) => *entity,
            (None, scene) => &mut scene.as_mut().expect("it has one of the two")[self.id],
        }
    }

    fn scene(&self) -> Option<&Scene> {
        self.scene.as_deref()
    }

    fn error(&self, cause: impl fmt::Display) -> crate::Error {
        invalid(format_args!("`{}`", self.kind()), cause)
    }

    fn own(&self) -> Listed<'_> {
        slots::listed(self.entity().as_any(), self.entity().__type_name()())
    }

    fn common(&self) -> Common {
        self.scene().map_or_else(
            || Common::of(self.entity()),
            |scene| Common::of_node(self.entity(), scene, self.id),
        )
    }

    fn fits(&self, field: &Field) -> bool {
        field.needs.is_none_or(|needed| self.entity().has_behavior(needed))
    }

    fn parts(&self) -> Vec<(Slot, Listed<'_>)> {
        slots::parts_with(self.entity(), self.scene(), self.id)
    }

    fn find_part(&self, name: &str) -> Option<(Slot, Listed<'_>)> {
        let step = Step::new(name);
        let is_named = |part: &(Slot, Listed)| {
            self.factory.kind_of(&part.1).is_some_and(|kind| kind.name() == step.name)
        };
        self.factory
            .kind(step.name)
            .and_then(|_| self.parts().into_iter().filter(is_named).nth(step.index))
    }

    /// The field, if it is one that every entity has.
    fn common_field(&self, part: Option<&str>, name: &str) -> Result<Option<Field>, String> {
        let Some(field) = self.factory.common().field(name).filter(|_| part.is_none()) else {
            return Ok(None);
        };
        match field.needs {
            Some(needed) if !self.fits(field) => {
                Err(format!("it is not `{needed:?}`, so it has no `{name}`"))
            }
            None if self.scene.is_none() => Err(NO_SCENE.into()),
            _ => Ok(Some(field.clone())),
        }
    }

    /// The entity or its part, whose field `name` is wanted.
    fn object(
        &self,
        part: Option<&str>,
        name: &str,
    ) -> Result<(Slot, Listed<'_>, Rc<Kind>), String> {
        let (slot, listed) = match part {
            Some(part) => {
                let parts = self.parts();
                let names = Vec::from_iter(parts.iter().map(|part| self.factory.name_of(&part.1)));
                parts[Step::new(part).find("component", names.iter().map(String::as_str))?]
            }
            None => (Slot::Entity, self.own()),
        };
        let kind = self.factory.kind_of(&listed).cloned().ok_or_else(|| {
            let hint = suggestion(name, self.factory.common().fields.iter().map(Field::name));
            format!(
                "`{}` is not a kind, so it has no field `{name}`{hint}",
                short_name(listed.type_name)
            )
        })?;
        Ok((slot, listed, kind))
    }

    fn object_mut(&mut self, slot: Slot) -> Result<&mut dyn Any, String> {
        let object = match slot {
            Slot::Component(_) | Slot::Drone(_) => {
                self.scene.as_mut().and_then(|scene| slots::object_mut(scene, self.id, slot))
            }
            _ => slots::inner_mut(self.entity_mut(), slot),
        };
        object.ok_or_else(|| IS_LENT.into())
    }

    fn accepted(&self, field: &Field, value: &Value) -> Result<Value, String> {
        match &self.scene {
            Some(scene) => accept(field, value, scene),
            None => field.accept(value).map_err(|cause| field.blame(&cause)),
        }
    }

    fn write(&mut self, path: &str, value: &Value) -> Result<(), String> {
        let ((part, name), id) = (split(path), self.id);
        if let Some(field) = self.common_field(part, name)? {
            let mut common = self.common();
            field.set(&mut common, &self.accepted(&field, value)?)?;
            if field.needs.is_some() {
                common.write_entity(self.entity_mut());
            } else if let Some(scene) = self.scene.as_mut().filter(|scene| scene.contains(id)) {
                common.write_node(scene, id);
            }
            return Ok(());
        }
        let (slot, _, kind) = self.object(part, name)?;
        let field = kind.require(name)?;
        let [new, old] = [self.accepted(field, value)?, field.get(self.object_mut(slot)?)]
            .map(|value| vec![(field.static_name().into(), value)]);
        let outcome = kind.set(self.object_mut(slot)?, &new).and_then(|()| self.check_parts());
        if outcome.is_err() {
            let _ = kind.set(self.object_mut(slot)?, &old);
        } else if let Some(scene) = &mut self.scene {
            scene.redraw(id);
            if let Slot::Component(serial) = slot
                && kind.restarts
                && new != old
            {
                scene.restart_component(id, serial);
            }
        }
        outcome
    }

    fn check_parts(&self) -> Result<(), String> {
        self.parts().iter().try_for_each(|(_, part)| self.factory.check_fit(part, self.entity()))
    }

    fn create(&mut self, kind: &Kind, mut document: Document) -> Result<Added, String> {
        let id = self.id;
        if self.scene().is_some_and(|scene| !scene.contains(id)) {
            return Err("the entity has been removed".into());
        }
        accept_fields(kind, &mut document, self.scene.as_ref().ok_or(NO_SCENE)?)?;
        let object = kind.create(&document.fields, false, self.factory)?;
        if let Role::Entity(boxed) = kind.role {
            let mut entity = boxed(object);
            let mut common = Common::of(&*entity);
            self.factory.common().set(&mut common, kind.presets())?;
            self.factory.common().set(&mut common, &document.fields)?;
            common.write_entity(&mut *entity);
            if let Some(moving) = entity.behavior_mut::<dyn Moving>() {
                moving.motion_mut().position = moving.position();
            }
            let scene = self.scene.as_mut().ok_or(NO_SCENE)?;
            let child = scene.as_callback(|scene| {
                let child = scene.add_boxed(id, entity);
                common.write_node(scene, child);
                child
            });
            return Ok(Added::Child(child));
        }
        self.check_addition(kind, &*object)?;
        if let Role::Handler(_) | Role::Mover(_) = kind.role {
            let next = self.entity().as_animatable().map(|holder| holder.animations().next_id());
            BuiltIn::default().add(kind.role, object, self.entity_mut());
            return Ok(next
                .filter(|_| matches!(kind.role, Role::Handler(_)))
                .map_or(Added::Part, Added::Animation));
        }
        let (scene, own) =
            (self.scene.as_mut().ok_or(NO_SCENE)?, (kind.type_id, kind.role.variant(&*object)));
        if !scene.listed_components(id).any(|old| (old.type_id, old.variant) == own) {
            attach(kind.role, object, id, scene);
        }
        Ok(Added::Part)
    }

    fn check_addition(&self, kind: &Kind, object: &dyn Any) -> Result<(), String> {
        let is_root = self.scene().is_some_and(|scene| scene.parent(self.id).is_none());
        let is_possible = match kind.role {
            Role::Drone(..) => true,
            Role::Component { .. } | Role::Motion | Role::Mover(_) | Role::Handler(_) => !is_root,
            _ => false,
        };
        if !is_possible {
            return Err("it cannot be added to this entity".into());
        }
        check_owner(kind.role, self.entity(), &self.kind())
            .map_err(|cause| format!("it {cause}"))?;
        if matches!(kind.role, Role::Motion) {
            return Err(
                "the entity has one already; set its fields, as in `entity.Motion.velocity`".into(),
            );
        }
        kind.check_fit(object, self.entity())
    }
}

/// The part, if the path has one, and the field.
fn split(path: &str) -> (Option<&str>, &str) {
    path.rsplit_once('.').map_or((None, path), |(part, field)| (Some(part), field))
}

impl fmt::Debug for Inspector<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Inspector").field(&self.id).finish()
    }
}
