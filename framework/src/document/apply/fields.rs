//! Sets a patch's fields, all or none.

use std::rc::Rc;

use super::Patcher;
use super::structure::Removal;
use crate::document::build::accept;
use crate::document::patch::{Action, Change};
use crate::document::slots::{self, Slot};
use crate::inspect::path::{self, Step};
use crate::inspect::{Common, Fields, Kind, get};
use crate::scene::{EntityExt, EntityId, Scene, Value};

/// The fields of one object, which are set together.
pub(super) struct Setting {
    entity: EntityId,
    /// `None` for those that every entity has.
    target: Option<(Slot, Rc<Kind>)>,
    fields: Fields,
}

impl Patcher<'_> {
    /// With no value, the field gets its default.
    pub(super) fn read_setting(
        &self,
        change: &Change,
        value: Option<&Value>,
        all: &mut Vec<Setting>,
        scene: &Scene,
    ) -> Result<(), String> {
        let (way, part, name) = path::of_field(&change.path);
        let entity = self.find(change, way, scene)?;
        let (slot, object) = match part {
            Some(part) => self.find_part(entity, Step::new(part), scene)?,
            None => (Slot::Entity, slots::object_of(scene, entity).0),
        };
        let common = self.factory.common().field(name).filter(|_| part.is_none());
        let (field, target) = match (common, self.factory.kind_of(&object)) {
            (Some(field), _) => (field, None),
            (None, Some(kind)) => (kind.require(name)?, Some((slot, Rc::clone(kind)))),
            (None, None) => {
                let hint = crate::error::suggestion(
                    name,
                    self.factory.common().fields.iter().map(|field| field.name()),
                );
                let hint = if hint.ends_with('?') && part.is_none() {
                    &hint
                } else {
                    "; its type does not derive `Inspect`, or is not registered"
                };
                return Err(format!(
                    "`{}` has no field `{name}`{hint}",
                    self.factory.name_of(&object)
                ));
            }
        };
        if let Some(needed) = field.needs.filter(|needed| !scene[entity].has_behavior(*needed)) {
            return Err(format!(
                "`{}` is not `{needed:?}`, so it has no `{name}`",
                self.factory.name_of(&object)
            ));
        }
        let mut value = match value {
            Some(value) if change.start.is_none() => accept(field, value, scene)?,
            _ => value.or(field.default_value()).ok_or(format!("`{name}` has no default"))?.clone(),
        };
        value.for_each_reference(&mut |reference| {
            if let Value::Entity(entity) = reference {
                *entity = super::current(*entity, scene);
            }
        });
        let slot = target.as_ref().map(|target| target.0);
        let place = all.iter().position(|old| {
            (old.entity, old.target.as_ref().map(|target| target.0)) == (entity, slot)
        });
        let place = place.unwrap_or_else(|| {
            all.push(Setting { entity, target, fields: Vec::new() });
            all.len() - 1
        });
        all[place].fields.retain(|(old, _)| old != name);
        all[place].fields.push((field.static_name().into(), value));
        Ok(())
    }

    /// Returns the changes that undo them.
    pub(super) fn set_all(
        &self,
        settings: Vec<Setting>,
        removals: &[Removal],
        scene: &mut Scene,
    ) -> Result<Vec<Change>, String> {
        let before = Vec::from_iter(settings.iter().map(|setting| self.read(setting, scene)));
        for (setting, before) in settings.iter().zip(&before) {
            if let Some((name, old)) = before
                .iter()
                .find(|(name, old)| old.needs_code() && get(&setting.fields, name).is_some())
            {
                return Err(format!(
                    "`{name}` holds {}, which could not be put back",
                    old.opaque().expect("it needs code")
                ));
            }
        }
        let outcome = settings.iter().try_for_each(|setting| {
            self.write(setting, scene, |kind, object| kind.set(object, &setting.fields))
        });
        if let Err(cause) = outcome.and_then(|()| {
            settings
                .iter()
                .try_for_each(|setting| self.check_parts(setting.entity, removals, scene))
        }) {
            for (setting, before) in settings.iter().zip(&before).rev() {
                let _ = self.write(setting, scene, |kind, object| {
                    kind.conform(object, before, &|_| false).map(drop)
                });
            }
            return Err(cause);
        }
        let mut inverse = Vec::new();
        for (setting, before) in settings.iter().zip(before) {
            let slot = setting.target.as_ref().map_or(Slot::Entity, |target| target.0);
            if removals.iter().any(|removal| removal.takes(setting.entity, slot, scene)) {
                continue;
            }
            let after = self.read(setting, scene);
            let changed = Vec::from_iter(
                before.into_iter().zip(after).filter(|(old, new)| old != new).map(|(old, _)| old),
            );
            if let Some((Slot::Component(serial), kind)) = &setting.target
                && kind.restarts
                && !changed.is_empty()
            {
                scene.restart_component(setting.entity, *serial);
            }
            inverse.extend(changed.into_iter().map(|field| (setting.entity, slot, field)));
        }
        let undo =
            |(entity, slot, (name, old)): (EntityId, Slot, (crate::inspect::Name, Value))| {
                let path = if slot == Slot::Entity {
                    name.into()
                } else {
                    format!("{}.{name}", self.path_after(entity, slot, removals, scene))
                };
                Change { start: Some(entity), path, action: Action::Set(Ok(old)) }
            };
        Ok(inverse.into_iter().map(undo).collect())
    }

    /// The path that a part will have once the removals have been made.
    fn path_after(&self, id: EntityId, slot: Slot, removals: &[Removal], scene: &Scene) -> String {
        self.path_among(id, slot, scene, |other| {
            !removals.iter().any(|removal| removal.takes(id, other, scene))
        })
    }

    fn read(&self, Setting { entity, target, .. }: &Setting, scene: &mut Scene) -> Fields {
        let mut fields = Fields::new();
        match target {
            Some((slot, kind)) => slots::object_mut(scene, *entity, *slot)
                .into_iter()
                .for_each(|object| kind.read(object, true, &mut fields)),
            None => {
                self.factory.common().read(&Common::in_scene(scene, *entity), true, &mut fields)
            }
        }
        fields
    }

    fn write(
        &self,
        &Setting { entity, ref target, .. }: &Setting,
        scene: &mut Scene,
        change: impl FnOnce(&Kind, &mut dyn std::any::Any) -> Result<(), String>,
    ) -> Result<(), String> {
        scene.redraw(entity);
        if let Some((slot, kind)) = target {
            return change(
                kind,
                slots::object_mut(scene, entity, *slot).ok_or("it is in its own callback")?,
            );
        }
        let mut common = Common::in_scene(scene, entity);
        let before = common.transform;
        change(self.factory.common(), &mut common)?;
        common.write_entity(&mut scene[entity]);
        common.write_node(scene, entity);
        if common.transform != before {
            scene.skip_interpolation(entity);
        }
        Ok(())
    }

    fn check_parts(
        &self,
        entity: EntityId,
        removals: &[Removal],
        scene: &Scene,
    ) -> Result<(), String> {
        slots::parts_of(scene, entity).into_iter().try_for_each(|(slot, part)| {
            let stays = !removals.iter().any(|removal| removal.takes(entity, slot, scene));
            if stays { self.factory.check_fit(&part, &scene[entity]) } else { Ok(()) }
        })
    }
}
