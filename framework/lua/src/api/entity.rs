//! The methods that every entity has.

use footlight::{Added, Document, Easing, Entity, EntityId, Error, Signal, Value};

use super::{Call, Library, fields};
use crate::shorthand::widen;
use crate::site::{Reach, Site};
use crate::vm::{Outcome, Val};
use crate::{Scripted, events};

pub const METHODS: Library = &[
    ("exists", |call| {
        let id = call.entity(0)?;
        call.with_site(|site| {
            Ok(Val::Bool(site.me() == id && site.cx().is_err() || site.cx()?.contains(id)))
        })
    }),
    ("is", |call| {
        let (id, is_of_kind) = (call.entity(0)?, kind_test(call, call.text(1)?)?);
        call.with_site(|site| {
            site.cx().map(drop).or_else(|_| site.entity(id).map(drop))?;
            Ok(Val::Bool(site.entity(id).is_ok_and(is_of_kind)))
        })
    }),
    ("focus", |call| {
        let id = call.entity(0)?;
        call.with_site(|site| site.cx_with(id).map(|cx| cx.focus(id))).map(|()| Val::Nil)
    }),
    ("remove", |call| {
        let id = call.entity(0)?;
        call.with_site(|site| {
            match &mut site.reach {
                Reach::Scene(cx) => _ = cx.remove(id),
                Reach::Tick(tick) => tick.remove(id),
            }
            Ok(Val::Nil)
        })
    }),
    ("get", |call| {
        let (id, path) = (call.entity(0)?, call.text(1)?);
        call.with_site(|site| fields::get(call, site, id, path))
    }),
    ("set", |call| {
        let (id, path) = (call.entity(0)?, call.text(1)?);
        call.with_site(|site| fields::set(call, site, id, path, call.get(2)))
    }),
    ("parent", |call| in_scene(call, |id, cx| Ok(call.handle(cx.parent(id))))),
    ("set_parent", |call| {
        let parent = call.entity(1)?;
        in_scene(call, |id, cx| {
            cx.reparent(id, parent).map_or_else(|cause| call.error(cause), |()| Ok(Val::Nil))
        })
    }),
    ("children", |call| in_scene(call, |id, cx| call.handles(cx.children(id).collect()))),
    ("child", |call| in_scene(call, |id, cx| Ok(call.handle(cx.child_named(id, call.text(1)?))))),
    ("world_position", world_position),
    ("overlaps", |call| in_scene(call, |id, cx| Ok(Val::Bool(cx.overlaps(id, call.entity(1)?))))),
    ("attach", attach),
    ("detach", |call| {
        let (id, kind, factory) = (call.entity(0)?, call.text(1)?, &call.runtime.factory);
        if factory.kind(kind.split('[').next().unwrap_or(kind)).is_none() {
            return Err(Error::unknown(
                call.name(),
                "kind",
                kind,
                factory.kinds().map(footlight::Kind::name),
            )
            .into());
        }
        call.with_site(|site| Ok(Val::Bool(site.inspect(&call.runtime.factory, id)?.remove(kind))))
    }),
    ("send", |call| send(call, Some(call.entity(0)?), 1)),
    ("tween", tween),
];

/// Finding a part takes as long as there are parts.
const MOST_ALIKE: usize = 256;
/// The fields that a tween can change, each with its step.
const TWEENS: [(&str, &str); 5] = [
    ("position", "MoveTo"),
    ("scale", "ScaleTo"),
    ("rotation", "RotateTo"),
    ("alpha", "FadeTo"),
    ("tint", "TintTo"),
];

fn in_scene(
    call: &Call,
    work: impl FnOnce(EntityId, &mut footlight::Context) -> Outcome,
) -> Outcome {
    let id = call.entity(0)?;
    call.with_site(|site| work(id, site.cx_with(id)?))
}

/// Tells whether an entity is of a class or a kind, or extends it.
pub fn kind_test<'a>(call: &'a Call, name: &'a str) -> Outcome<impl Fn(&dyn Entity) -> bool + 'a> {
    let (factory, is_class) =
        (&call.runtime.factory, call.runtime.classes.borrow().contains_key(name));
    let known = || factory.kinds().filter(|kind| kind.is_entity()).map(footlight::Kind::name);
    let kind = factory
        .kind(name)
        .filter(|kind| kind.is_entity())
        .ok_or_else(|| Error::unknown(call.name(), "kind of entity", name, known()))?;
    Ok(move |entity: &dyn Entity| match is_class {
        true => entity.downcast_ref::<Scripted>().is_some_and(|scripted| scripted.is_a(name)),
        false => kind.is_kind_of(entity),
    })
}

/// The scene knows where a lent entity was when its hook began, so its own place is added to its parent's.
fn world_position(call: &Call) -> Outcome {
    let id = call.entity(0)?;
    call.with_site(|site| {
        let own =
            site.entity(id)?.as_transformable().map(|placed| placed.position()).unwrap_or_default();
        let cx = site.cx()?;
        let parent = cx.parent(id).and_then(|parent| cx.world_transform(parent));
        Ok(Val::Vector(parent.map_or(own, |parent| parent.transform_point2(own))))
    })
}

pub fn document(call: &Call, kind: &str, fields: Vec<(String, Value)>) -> Outcome<Document> {
    fields.into_iter().try_fold(Document::new(kind), |document, (name, value)| {
        Ok(document.with(&name, widen(&name, value, || call.runtime.factory.kind(kind))?))
    })
}

fn attach(call: &Call) -> Outcome {
    let (id, kind, factory) = (call.entity(0)?, call.text(1)?, &call.runtime.factory);
    if factory.kind(kind).is_some_and(footlight::Kind::is_entity) {
        return call.error(format_args!("`{kind}` is an entity; use `scene.spawn`"));
    }
    let document = document(call, kind, call.fields(2)?)?;
    call.with_site(|site| add_part(call, site, id, document))
}

fn add_part(call: &Call, site: &mut Site, id: EntityId, document: Document) -> Outcome {
    call.runtime.count_addition()?;
    let (kind, running) =
        (document.kind().to_owned(), site.this.and_then(|this| call.runtime.object_of(this)));
    let mut inspector = site.inspect(&call.runtime.factory, id)?;
    if inspector.has(&format!("{kind}[{}]", MOST_ALIKE - 1)) {
        return call.error(format_args!("an entity can have at most {MOST_ALIKE} of `{kind}`"));
    }
    Ok(match inspector.add(document)? {
        Added::Animation(animation) => {
            let number = Val::Int(Value::of(&animation)?.to()?);
            call.memory().list([call.handle(id), number]).into()
        }
        _ => {
            let later = (1..MOST_ALIKE)
                .map(|place| format!("{kind}[{place}]"))
                .take_while(|path| inspector.has(path))
                .last();
            fields::part(call, &inspector, id, &later.unwrap_or(kind), running)
        }
    })
}

fn tween(call: &Call) -> Outcome {
    let (id, goals, seconds) = (call.entity(0)?, call.fields(1)?, call.number(2)?);
    let easing = Value::of(&call.read::<Option<Easing>>(3)?.unwrap_or(Easing::Linear))?;
    call.with_site(|site| {
        let position =
            site.entity(id)?.as_transformable().map(|placed| placed.position()).unwrap_or_default();
        let step = |name: &'static str, key: &'static str, goal| {
            let span = [(key, goal), ("seconds", Value::F32(seconds)), ("easing", easing.clone())];
            Value::Choice(
                name.into(),
                Some(Box::new(Value::Record(
                    span.map(|(name, value)| (name.into(), value)).into(),
                ))),
            )
        };
        let mut steps = vec![Value::Choice("Wait".into(), Some(Box::new(Value::F32(seconds))))];
        // One axis goes by an amount, which leaves the other to whatever else moves it.
        let has_one_axis = goals.iter().filter(|(name, _)| name == "x" || name == "y").count() == 1;
        for (name, goal) in with_position(goals, position)? {
            let unknown = || {
                Error::unknown(call.name(), "field to tween", &name, TWEENS.map(|tween| tween.0))
            };
            steps.push(
                match (
                    TWEENS.iter().find(|tween| tween.0 == name).ok_or_else(unknown)?.1,
                    widen(&name, goal, || None)?,
                ) {
                    ("MoveTo", Value::Vec2(goal)) if has_one_axis => {
                        step("MoveBy", "by", Value::Vec2(goal - position))
                    }
                    (name, goal) => step(name, "to", goal),
                },
            );
        }
        let together = Value::Choice("Parallel".into(), Some(Box::new(Value::List(steps))));
        add_part(call, site, id, Document::new("Tween").with("steps", [together]))
    })
}

/// Joins `x` and `y` into a `position`, taking from `start` the one that is not given.
pub fn with_position(
    mut fields: Vec<(String, Value)>,
    start: footlight::Vec2,
) -> Outcome<Vec<(String, Value)>> {
    let mut position = None;
    for (name, value) in fields.extract_if(.., |(name, _)| name == "x" || name == "y") {
        let number = value.to().map_err(|_| format!("`{name}` must be a number"))?;
        position.get_or_insert(start)[usize::from(name == "y")] = number;
    }
    fields.extend(position.map(|position| ("position".into(), Value::Vec2(position))));
    Ok(fields)
}

/// The name is the argument at `first`, and the payload the next.
pub fn send(call: &Call, target: Option<EntityId>, first: usize) -> Outcome {
    let (name, payload) = (call.text(first)?, call.value(first + 1)?);
    let event = call.runtime.events.borrow().get(name).cloned();
    call.with_site(|site| {
        if let Some(target) = target.filter(|_| site.cx().is_ok()) {
            site.entity(target)?;
        }
        match event {
            Some(event) => (event.send)(&payload, target, site).map_err(|cause| {
                format!("`{name}`: {}", cause.to_string().trim_start_matches("a value: "))
            })?,
            None => events::send(Signal::new(name.to_owned()).with_payload(payload), target, site),
        }
        Ok(Val::Nil)
    })
}
