//! What the files in lua/ need of Rust. No script sees these.

use std::rc::Rc;

use footlight::{AnimatableExt, AnimationId, EntityExt, Error, Value};

use super::call::cause_of;
use super::{Call, Library, fields};
use crate::class::Hook;
use crate::object::Object;
use crate::site::{REMOVED, Reach};
use crate::vm::{Outcome, Val};
use crate::{Scripted, convert, handles};

const LOG_STEPS: usize = 1_000;
const LONGEST_LOG: usize = 4_000;

pub const NATIVE: Library = &[
    ("spend", |call| call.memory().spend(call.number(0)? as usize).map(|()| Val::Nil)),
    ("reserve", |call| call.memory().reserve(call.number(0)? as usize).map(|()| Val::Nil)),
    ("metafield", |call| {
        Ok(call
            .get(0)
            .table()
            .and_then(|table| table.metatable())
            .map_or(Val::Nil, |all| all.get(call.get(1))))
    }),
    ("log", |call| {
        let line = format!("{:.LONGEST_LOG$}", call.text(0).unwrap_or(call.get(0).sort()));
        call.runtime.print(line);
        call.memory().spend(LOG_STEPS).map(|()| Val::Nil)
    }),
    ("resolve", |call| {
        let name = call
            .get(0)
            .text()
            .map(String::from)
            .ok_or("`require` takes the path of a script, as a string")?;
        Ok(call.memory().text(&call.runtime.loader.resolve(&name)?))
    }),
    ("exists", |call| Ok(Val::Bool(call.runtime.loader.has_file(call.text(0)?)))),
    ("is_hook", |call| {
        let name = call.get(0);
        let is_event =
            call.runtime.events.borrow().values().any(|event| Some(&*event.hook) == name.text());
        Ok(Val::Bool(is_event || Hook::ALL.iter().any(|hook| Some(hook.name()) == name.text())))
    }),
    ("call_base", call_base),
    ("call_game", call_game),
    ("begin_task", |call| {
        let object = script(call).filter(|object| object.place.get().is_some());
        let object = object
            .ok_or("`start` is a method of a script that is in the scene, as in self:start(…)")?;
        call.with_site(|site| {
            site.cx()?;
            let id = object.tasks.begin(call.runtime, call.get(1));
            site.first_task.get_or_insert(id);
            Ok(Val::Int(id))
        })
    }),
    ("end_task", |call| with_task(call, |object, id, cx| object.tasks.end(id, cx))),
    ("wait", |call| {
        with_task(call, |object, id, cx| object.wait(call.runtime, id, call.get(2), cx))
    }),
    ("has_task", |call| {
        Ok(Val::Bool(
            script(call).zip(call.integer(1).ok()).is_some_and(|(object, id)| object.tasks.has(id)),
        ))
    }),
    ("is_animating", |call| {
        let (id, animation) = (call.entity(0)?, call.read::<AnimationId>(1)?);
        let is_running = |entity: &dyn footlight::Entity| {
            entity.as_animatable().is_some_and(|holder| holder.animations().contains(animation))
        };
        call.with_site(|site| Ok(Val::Bool(site.entity(id).is_ok_and(is_running))))
    }),
    ("stop_animation", |call| {
        let (id, animation) = (call.entity(0)?, call.read::<AnimationId>(1)?);
        call.with_site(|site| {
            site.entity_mut(id)
                .ok()
                .and_then(|entity| entity.as_animatable_mut())
                .map(|holder| holder.stop_animation(animation));
            Ok(Val::Nil)
        })
    }),
];

/// The object of the first argument.
fn script(call: &Call) -> Option<Rc<Object>> {
    let table = call.get(0).table()?;
    let of_entity = || {
        call.with_site(|site| {
            Ok(handles::entity_of(table).and_then(|id| fields::object_of_entity(call, site, id)))
        })
    };
    call.runtime.object_of(table).or_else(|| of_entity().ok()?)
}

fn with_task(call: &Call, work: impl FnOnce(&Rc<Object>, i64, &mut footlight::Context)) -> Outcome {
    let (object, id) = (script(call), call.integer(1)?);
    call.act(|cx| {
        object
            .filter(|object| object.tasks.has(id))
            .into_iter()
            .zip([work])
            .for_each(|(object, work)| work(&object, id, cx))
    })
}

/// Runs the base's version of the hook that is running, once. For any other hook or object there is nothing to do.
fn call_base(call: &Call) -> Outcome {
    let (this, name) = (
        call.get(0)
            .table()
            .ok_or("a hook of `super` needs `self`, as in Chest.super.on_attach(self)")?,
        call.text(1)?,
    );
    call.with_site(|site| {
        let hook = site.hook.filter(|hook| hook.name() == name && site.this == Some(this));
        let Some((hook, cause)) = hook.and_then(|hook| Some((hook, site.cause.take()?))) else {
            return Ok(Val::Nil);
        };
        let entity = site
            .lent
            .as_deref_mut()
            .filter(|_| handles::entity_of(this).is_some())
            .and_then(EntityExt::cast_mut::<Scripted>);
        match (entity, &mut site.reach) {
            (Some(entity), Reach::Scene(cx)) => return Ok(entity.call_base(hook, cause, cx)),
            (None, Reach::Scene(cx)) if hook == Hook::Back => cx.pop_screen(),
            _ => {}
        }
        Ok(Val::Nil)
    })
}

fn call_game(call: &Call) -> Outcome {
    let (name, functions) = (call.get(0), call.runtime.functions.borrow());
    let name = name.text().unwrap_or(name.sort());
    let function = Rc::clone(
        functions
            .get(name)
            .ok_or_else(|| Error::unknown("`game`", "function", name, functions.keys()))?,
    );
    drop(functions);
    let blame = |cause: &dyn std::fmt::Display| format!("`game.{name}`: {cause}");
    let arguments = call.arguments[1..]
        .iter()
        .map(|argument| convert::to_value(call.runtime, *argument).map_err(|cause| blame(&cause)));
    let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
    let result = call.with_cx(|cx| {
        if arguments.iter().any(|argument| has_removed(argument, cx)) {
            return Err(blame(&REMOVED).into());
        }
        Ok((function.call)(&arguments, cx).map_err(|error| blame(&cause_of(&error)))?)
    })?;
    match &result {
        Value::Choice(variant, held) if function.types[1].starts_with("core::result::Result<") => {
            match (&**variant, held.as_deref()) {
                ("Ok", held) => {
                    Ok(held.map_or(Val::Nil, |held| convert::to_lua(call.runtime, held)))
                }
                (_, Some(Value::Text(cause))) => Err(blame(cause).into()),
                _ => Err(blame(&result).into()),
            }
        }
        result => Ok(convert::to_lua(call.runtime, result)),
    }
}

fn has_removed(value: &Value, cx: &footlight::Context) -> bool {
    match value {
        Value::Entity(id) => !cx.contains(*id),
        Value::List(items) => items.iter().any(|item| has_removed(item, cx)),
        Value::Record(fields) => fields.iter().any(|field| has_removed(&field.1, cx)),
        Value::Map(entries) => {
            entries.iter().any(|(key, value)| has_removed(key, cx) || has_removed(value, cx))
        }
        _ => false,
    }
}
