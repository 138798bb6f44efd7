//! `thing.name` and `thing.name = value`, for every name that is not in the thing's own table.

use std::rc::Rc;

use footlight::{EntityId, Error, Inspector};

use super::{Call, Library};
use crate::declaration::DESCRIPTION;
use crate::handles::{self, OBJECT, PART};
use crate::object::{Binding, Object};
use crate::shorthand::widen;
use crate::site::{REMOVED, Site};
use crate::vm::{Outcome, Table, Val};
use crate::{Scripted, convert, roles};

pub const METAMETHODS: Library =
    &[("__index", index), ("__newindex", assign), ("__tostring", describe)];
pub const GLOBALS: Library = &[("field", field)];

/// What a class's table has that is not for its objects.
const OF_CLASS: [&str; 3] = ["params", "state", "super"];
/// The fields that go straight to an entity's behaviours.
const DIRECT: [&str; 7] = ["x", "y", "position", "rotation", "scale", "alpha", "visible"];
const DESCRIPTION_KEYS: [&str; 5] = ["default", "type", "range", "doc", "was"];
const ENDED: &str = "this script has ended: it has been detached, or its owner has been removed";

enum Thing {
    Entity(EntityId, Option<Rc<Object>>),
    /// One that is written in Rust, by its owner and its path.
    Part(EntityId, String),
    /// Any other script.
    Script(Rc<Object>),
}

/// The object of a scripted entity. One that has only just been spawned gets its fields now.
pub fn object_of_entity(call: &Call, site: &Site, id: EntityId) -> Option<Rc<Object>> {
    let object = &site.entity(id).ok()?.downcast_ref::<Scripted>()?.object;
    object.bind(call.runtime, Binding::Entity(id));
    Some(Rc::clone(object))
}

fn thing(call: &Call, table: Table) -> Outcome<Thing> {
    let part = || {
        let part = table.get(PART).table()?;
        Some(Thing::Part(
            handles::entity_of(part.get(Val::Int(1)).table()?)?,
            part.get(Val::Int(2)).text()?.into(),
        ))
    };
    match (handles::entity_of(table), call.runtime.object_of(table)) {
        (Some(id), None) => Ok(Thing::Entity(
            id,
            crate::site::with(call.runtime, |site| Ok(object_of_entity(call, site, id)))?,
        )),
        (Some(id), object) => Ok(Thing::Entity(id, object)),
        (None, Some(object)) => Ok(Thing::Script(object)),
        (None, None) => part().ok_or_else(|| ENDED.into()),
    }
}

fn index(call: &Call) -> Outcome {
    let (table, key) = (call.table(0)?, call.get(1));
    let Some(name) = key.text() else { return Ok(Val::Nil) };
    if let Some(id) = handles::entity_of(table).filter(|_| DIRECT.contains(&name)) {
        return call.with_site(|site| get(call, site, id, name));
    }
    let (entity, object) = match thing(call, table)? {
        Thing::Part(owner, part) => {
            return call.with_site(|site| get(call, site, owner, &format!("{part}.{name}")));
        }
        Thing::Entity(id, object) => (Some(id), object),
        Thing::Script(object) => (None, Some(object)),
    };
    if let Some(object) = &object {
        let member = if OF_CLASS.contains(&name) { Val::Nil } else { object.class.member(key) };
        if !member.is_nil() {
            return Ok(member);
        }
        if name.starts_with('_') || object.class.declaration().field(name).is_some() {
            return Ok(table.get(key));
        }
    }
    let method = call.runtime.handles.built_in(key, entity.is_some(), object.is_some());
    match entity.filter(|_| method.is_nil()) {
        Some(id) => call.with_site(|site| get(call, site, id, name)),
        None => Ok(method),
    }
}

fn assign(call: &Call) -> Outcome {
    let (table, key, value) = (call.table(0)?, call.get(1), call.get(2));
    let name =
        key.text().ok_or_else(|| format!("the name of a field is a string, not {}", key.sort()))?;
    if let Some(id) = handles::entity_of(table).filter(|_| DIRECT.contains(&name)) {
        return call.with_site(|site| set(call, site, id, name, value));
    }
    let (entity, object) = match thing(call, table)? {
        Thing::Part(owner, part) => {
            return call.with_site(|site| set(call, site, owner, &format!("{part}.{name}"), value));
        }
        Thing::Entity(id, object) => (Some(id), object),
        Thing::Script(object) => (None, Some(object)),
    };
    if object.as_ref().is_some_and(|object| {
        name.starts_with('_') || object.class.declaration().field(name).is_some()
    }) {
        call.memory().set(table, key, value);
        return Ok(Val::Nil);
    }
    call.with_site(|site| {
        let is_known = |site: &mut Site, id| {
            site.inspect(&call.runtime.factory, id).is_ok_and(|all| all.has(name))
        };
        match (entity, &object) {
            (Some(id), _) if object.is_none() || site.entity(id).is_err() || is_known(site, id) => {
                set(call, site, id, name, value)
            }
            (_, object) => Err(undeclared(call, object.as_deref(), name).into()),
        }
    })
}

pub fn undeclared(call: &Call, object: Option<&Object>, name: &str) -> String {
    let class = object.map_or("", |object| &object.class.name);
    let known = call
        .runtime
        .factory
        .kind(class)
        .into_iter()
        .flat_map(|kind| kind.fields().map(footlight::Field::name));
    let error = Error::unknown(format_args!("`{class}`"), "field", name, known).to_string();
    if error.ends_with('?') {
        error
    } else {
        format!(
            "`{class}` has no field `{name}`; declare it in `{class}.state`, or begin its name with `_`"
        )
    }
}

/// A field or a part by its path, or nil if there is none.
pub fn get(call: &Call, site: &mut Site, id: EntityId, path: &str) -> Outcome {
    let entity = site.entity(id)?;
    let direct = match path {
        "x" => entity.as_transformable().map(|placed| placed.position().x.into()),
        "y" => entity.as_transformable().map(|placed| placed.position().y.into()),
        "position" => entity.as_transformable().map(|placed| Val::Vector(placed.position())),
        "rotation" => entity.as_transformable().map(|placed| placed.rotation().into()),
        "scale" => entity.as_transformable().map(|placed| Val::Vector(placed.scale())),
        "alpha" => entity.as_renderable().map(|drawn| drawn.alpha().into()),
        "visible" => entity.as_renderable().map(|drawn| Val::Bool(drawn.is_visible())),
        _ => {
            let running = site.this.and_then(|this| call.runtime.object_of(this));
            let inspector = site.inspect(&call.runtime.factory, id)?;
            match inspector.has(path) {
                true if path.starts_with(char::is_uppercase) && !path.contains('.') => {
                    Some(part(call, &inspector, id, path, running))
                }
                true => Some(convert::to_lua(call.runtime, &inspector.get(path)?)),
                false => None,
            }
        }
    };
    Ok(direct.unwrap_or_default())
}

/// A script's own table, or else one that leads to the part.
pub fn part(
    call: &Call,
    inspector: &Inspector,
    owner: EntityId,
    path: &str,
    running: Option<Rc<Object>>,
) -> Val {
    let (memory, kind) = (call.memory(), path.split('[').next());
    let script = match inspector.part(path) {
        Some(part) => roles::object_in(part).cloned(),
        None => running.filter(|running| Some(&*running.class.name) == kind),
    };
    let table = script
        .map(|object| object.bind(call.runtime, Binding::PartOf(owner)))
        .unwrap_or_else(|| {
            let table = call.runtime.handles.blank(memory);
            memory.set(table, PART, memory.list([call.handle(owner), memory.text(path)]).into());
            table
        });
    table.into()
}

pub fn set(call: &Call, site: &mut Site, id: EntityId, path: &str, value: Val) -> Outcome {
    let (entity, number) = (site.entity_mut(id)?, value.number().map(|number| number as f32));
    let is_done = match (path, value, number) {
        ("x", _, Some(x)) => entity
            .as_transformable_mut()
            .map(|placed| placed.set_position(placed.position().with_x(x))),
        ("y", _, Some(y)) => entity
            .as_transformable_mut()
            .map(|placed| placed.set_position(placed.position().with_y(y))),
        ("x" | "y", ..) => {
            return Err(format!("`{path}` must be a number, not {}", value.sort()).into());
        }
        ("position", Val::Vector(position), _) => {
            entity.as_transformable_mut().map(|placed| placed.set_position(position))
        }
        ("rotation", _, Some(angle)) => {
            entity.as_transformable_mut().map(|placed| placed.set_rotation(angle))
        }
        ("scale", Val::Vector(scale), _) => {
            entity.as_transformable_mut().map(|placed| placed.set_scale(scale))
        }
        ("alpha", _, Some(alpha)) => entity.as_renderable_mut().map(|drawn| drawn.set_alpha(alpha)),
        _ => None,
    };
    if is_done.is_none() {
        let value = convert::to_value(call.runtime, value)
            .map_err(|cause| format!("{cause} (in `{path}`)"))?;
        let factory = &call.runtime.factory;
        let mut inspector = site.inspect(factory, id)?;
        let value = widen(path, value, || match path.split_once(['.', '[']) {
            Some((part, _)) => factory.kind(part),
            None => factory.kind(&inspector.kind()),
        })?;
        inspector.set(path, &value)?;
    }
    Ok(Val::Nil)
}

fn describe(call: &Call) -> Outcome {
    let table = call.table(0)?;
    let name = match thing(call, table) {
        Ok(Thing::Entity(id, _)) => call.with_site(|site| {
            Ok(format!("{} {id:?}", site.inspect(&call.runtime.factory, id)?.kind()))
        }),
        Ok(Thing::Part(_, path)) => Ok(path),
        Ok(Thing::Script(object)) => Ok(object.class.name.clone()),
        Err(cause) => Err(cause),
    };
    let gone = if table.get(OBJECT).is_nil() || handles::entity_of(table).is_some() {
        REMOVED
    } else {
        ENDED
    };
    Ok(call.memory().text(&name.unwrap_or_else(|_| format!("({gone})"))))
}

fn field(call: &Call) -> Outcome {
    let (description, table) = (call.table(0)?, call.memory().table());
    let mut keys = Vec::from_iter(
        description.entries().iter().map(|(key, _)| key.text().unwrap_or(key.sort()).to_owned()),
    );
    keys.sort();
    if let Some(key) = keys.iter().find(|key| !DESCRIPTION_KEYS.contains(&key.as_str())) {
        return Err(Error::unknown(call.name(), "key", key, DESCRIPTION_KEYS).into());
    }
    call.memory().set(table, DESCRIPTION, description.into());
    Ok(table.into())
}
