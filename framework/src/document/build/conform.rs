//! Makes objects agree with their documents.

use std::any::Any;
use std::mem;

use super::{Item, Part};
use crate::gameplay::{Motion, Moving};
use crate::inspect::{Common, Document, Field, Kind, Role, get};
use crate::prefab::{BuiltIn, Factory, add_mover};
use crate::scene::{Entity, EntityExt, EntityId, Scene, Value, with_links};

/// Whether it refers to transient entities and to nothing else, so that what a hook has put there is better.
fn is_left(value: &Value) -> bool {
    match value {
        Value::Entity(entity) => *entity == EntityId::nobody(1),
        Value::Tuple(items) | Value::List(items) => !items.is_empty() && items.iter().all(is_left),
        _ => false,
    }
}

/// Returns whether anything had to change.
pub(in crate::document) fn conform(
    kind: &Kind,
    object: &mut dyn Any,
    document: &Document,
) -> Result<bool, String> {
    kind.conform(object, &document.fields, &is_left)
}

pub(super) fn check_names(kind: &Kind, document: &Document) -> Result<(), String> {
    document.fields().try_for_each(|(name, _)| kind.require(name).map(drop))
}

/// Checks each field's name and type, with no object.
pub(in crate::document) fn check_fields(kind: &Kind, document: &Document) -> Result<(), String> {
    document.fields().try_for_each(|(name, value)| {
        let field = kind.require(name)?;
        if value.needs_code() {
            Ok(())
        } else {
            field.normalize(value).map(drop).map_err(|cause| field.blame(&cause))
        }
    })
}

/// A value that a person has given, as its field's type writes it. It can name entities of the scene.
pub(in crate::document) fn accept(
    field: &Field,
    value: &Value,
    scene: &Scene,
) -> Result<Value, String> {
    let mut names = Vec::new();
    let mut value =
        with_links(&mut names, || field.accept(value)).map_err(|cause| field.blame(&cause))?;
    let named = names.iter().map(|name| {
        scene.named(name).ok_or_else(|| field.blame(&format_args!("no entity is named {name:?}")))
    });
    let named = named.collect::<Result<Vec<_>, _>>()?;
    value.for_each_reference(&mut |reference| {
        if let Value::Entity(link) = reference
            && link.is_nobody()
            && let Some(entity) = named.get(link.serial() as usize - 1)
        {
            *link = *entity;
        }
    });
    Ok(value)
}

/// For a document that a person has made.
pub(in crate::document) fn accept_fields(
    kind: &Kind,
    document: &mut Document,
    scene: &Scene,
) -> Result<(), String> {
    for (name, value) in &mut document.fields {
        *value = accept(kind.require(name)?, value, scene)?;
    }
    let is_missing = |field: &&Field| {
        !field.is_state()
            && field.default_value().is_none()
            && get(&document.fields, field.name()).is_none()
    };
    kind.fields
        .iter()
        .find(is_missing)
        .map_or(Ok(()), |field| Err(format!("it needs the field `{}`", field.name())))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Age {
    /// Just made, from a document that was never in a scene. What its constructor has given it stays.
    Fresh,
    /// Just made, from the document of one that was.
    Remade,
    Live,
}

impl Item {
    /// Sees to all but the entity's own fields and its components, and leaves `common` for the scene.
    pub(super) fn conform_outside(
        &self,
        factory: &Factory,
        entity: &mut dyn Entity,
        common: &mut Common,
        age: Age,
    ) -> Result<(), String> {
        let is_fresh = age == Age::Fresh;
        let table =
            self.kind.as_ref().and_then(|kind| kind.common.as_deref()).unwrap_or(factory.common());
        // One that has just been made is at its defaults, and is checked once its hooks have run.
        let update = |kind: &Kind, object: &mut dyn Any, document: &Document| match age {
            Age::Live => conform(kind, object, document),
            Age::Fresh | Age::Remade => kind.set(object, &document.fields).map(|()| true),
        };
        if let Some(kind) = self.kind.as_ref().filter(|_| age != Age::Live) {
            table.set(common, kind.presets())?;
        }
        if update(table, common, &self.document)? {
            common.write_entity(entity);
        }
        if let Some(moving) = entity.behavior_mut::<dyn Moving>() {
            moving.motion_mut().position = moving.position();
        }
        let mut built_in = if is_fresh { BuiltIn::of(entity) } else { BuiltIn::default() };
        for (Part { kind, .. }, document) in self.parts.iter().zip(&self.document.components) {
            match kind.role {
                Role::Motion => {
                    let motion: &mut Motion = entity
                        .behavior_mut::<dyn Moving>()
                        .ok_or("it no longer moves")?
                        .motion_mut();
                    update(kind, motion, document)?;
                }
                Role::Mover(_) | Role::Handler(_) if is_fresh => {
                    built_in.add(kind.role, make_part(kind, document, entity, factory)?, entity);
                }
                _ => {}
            }
        }
        if !is_fresh {
            self.conform_movers(factory, entity)?;
            self.conform_handlers(factory, entity)?;
        }
        Ok(())
    }

    fn listed(
        &self,
        is_wanted: fn(Role) -> bool,
    ) -> impl Iterator<Item = (&Kind, &Document)> + Clone {
        let all = self.parts.iter().map(|part| &*part.kind).zip(&self.document.components);
        all.filter(move |(kind, _)| is_wanted(kind.role))
    }

    fn conform_movers(&self, factory: &Factory, entity: &mut dyn Entity) -> Result<(), String> {
        let wanted = self.listed(|role| matches!(role, Role::Mover(_)));
        let Some(moving) = entity.behavior_mut::<dyn Moving>() else { return Ok(()) };
        if moving.motion().movers.is_empty() && wanted.clone().next().is_none() {
            return Ok(());
        }
        let mut old = mem::take(&mut moving.motion_mut().movers);
        for (kind, document) in wanted {
            match old.iter_mut().find_map(|place| {
                place.take_if(|mover| (**mover).as_any().type_id() == kind.type_id)
            }) {
                Some(mut mover) => {
                    conform(kind, (*mover).as_any_mut(), document)?;
                    entity.expect::<dyn Moving>().motion_mut().movers.push(Some(mover));
                }
                None => add_mover(kind.role, make_part(kind, document, entity, factory)?, entity),
            }
        }
        old.retain(|mover| {
            mover.as_ref().is_some_and(|mover| factory.is_transient((**mover).as_any().type_id()))
        });
        entity.expect::<dyn Moving>().motion_mut().movers.append(&mut old);
        Ok(())
    }

    /// Each gets its old number, since the game may have kept that.
    fn conform_handlers(&self, factory: &Factory, entity: &mut dyn Entity) -> Result<(), String> {
        let wanted = self.listed(|role| matches!(role, Role::Handler(_)));
        let Some(holder) = entity.as_animatable_mut() else { return Ok(()) };
        let animations = holder.animations_mut();
        animations.skip_to(self.document.history.animations);
        let wanted_at = |number: u64| {
            wanted.clone().find(|(_, document)| document.history.serial == number + 1)
        };
        let present = animations.numbered().map(|(number, handler)| (number, handler.as_any()));
        let is_misplaced = |&(number, handler): &(u64, &dyn Any)| {
            wanted_at(number)
                .map_or(!factory.is_transient(handler.type_id()), |(kind, _)| !kind.is(handler))
        };
        let misplaced =
            present.filter(is_misplaced).map(|(number, handler)| (number, handler.type_id()));
        for (number, type_id) in Vec::from_iter(misplaced) {
            if let Some(handler) = animations.take(number).filter(|_| factory.is_transient(type_id))
            {
                animations.put(animations.next_number(), handler);
            }
        }
        for (kind, document) in wanted {
            let animations =
                entity.as_animatable_mut().expect("it was just seen to be").animations_mut();
            let number = document.history.serial.checked_sub(1).unwrap_or(animations.next_number());
            if let Some(handler) = animations.numbered_mut(number) {
                if !kind.is(handler.as_any()) {
                    return Err("two of its animations have one number".into());
                }
                conform(kind, handler.as_any_mut(), document)?;
            } else if let Role::Handler(boxed) = kind.role {
                let handler = boxed(make_part(kind, document, entity, factory)?);
                entity
                    .as_animatable_mut()
                    .expect("it was just seen to be")
                    .animations_mut()
                    .put(number, handler);
            }
        }
        Ok(())
    }
}

fn make_part(
    kind: &Kind,
    document: &Document,
    owner: &dyn Entity,
    factory: &Factory,
) -> Result<Box<dyn Any>, String> {
    let made = kind.create(&document.fields, true, factory);
    let fitting = made.and_then(|object| kind.check_fit(&*object, owner).map(|()| object));
    fitting.map_err(|cause| format!("`{}`: {cause}", kind.name()))
}
