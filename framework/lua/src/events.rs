//! What an object hears: signals, actions and the game's own events. It listens only for those that it has a hook for.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use footlight::{Collidable, Collision, Context, EntityId, ListenerId, Propagation, Signal, Value};
use heck::ToSnakeCase;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::class::{Hook, Role};
use crate::convert;
use crate::object::Object;
use crate::roles::collision_table;
use crate::runtime::Runtime;
use crate::site::{Reach, Site};
use crate::vm::{Outcome, Val};

/// Above that of `Health`, so that a script can be a shield.
const EVENT_PRIORITY: i32 = 1;

/// A type of event that the game has exposed.
#[derive(Clone)]
pub struct Event {
    pub hook: Rc<str>,
    name: Rc<str>,
    listen: fn(&Rc<Object>, Event, &mut Context),
    pub send: fn(&Value, Option<EntityId>, &mut Site) -> Outcome<()>,
}

pub struct ActionChanged {
    pub name: String,
    pub is_down: bool,
}

#[derive(Default)]
pub struct Listeners(RefCell<Vec<(TypeId, ListenerId)>>);

impl Listeners {
    pub fn end_all(&self, cx: &mut Context) {
        self.0.take().into_iter().for_each(|(_, listener)| _ = cx.unlisten(listener));
    }
}

impl Event {
    pub fn of<E: Serialize + DeserializeOwned + 'static>(name: &str) -> Self {
        Self {
            hook: format!("on_{}", name.to_snake_case()).into(),
            name: name.into(),
            listen: |object, own, cx| {
                object.subscribe(EVENT_PRIORITY, cx, move |object, event: &mut E, cx| {
                    object.hear(&own, event, cx)
                })
            },
            send: |value, target, site| {
                let empty = || {
                    matches!(value, Value::None)
                        .then(|| Value::Record(Vec::new()).to().ok())
                        .flatten()
                };
                let event = value.to::<E>().or_else(|error| empty().ok_or(error))?;
                send(event, target, site);
                Ok(())
            },
        }
    }
}

/// With no target, it is broadcast.
pub fn send<E: 'static>(event: E, target: Option<EntityId>, site: &mut Site) {
    match (&mut site.reach, target) {
        (Reach::Scene(cx), Some(target)) => cx.send(target, event),
        (Reach::Scene(cx), None) => cx.broadcast(event),
        (Reach::Tick(tick), Some(target)) => tick.send(target, event),
        (Reach::Tick(tick), None) => tick.broadcast(event),
    }
}

fn stop_if(result: Option<Val>) -> Propagation {
    if result == Some(Val::Bool(true)) { Propagation::Stop } else { Propagation::Continue }
}

impl Object {
    /// Adds the listeners that it lacks.
    pub fn listen(self: &Rc<Self>, runtime: &Runtime, cx: &mut Context) {
        if self.class.has(Hook::Signal) {
            self.listen_for_signals(cx);
        }
        if self.class.has(Hook::Action) {
            self.subscribe(
                0,
                cx,
                |object, ActionChanged { name, is_down }: &mut ActionChanged, cx| {
                    let arguments =
                        |runtime: &Runtime| [runtime.memory().text(name), Val::Bool(*is_down)];
                    stop_if(
                        (!object.is_paused(cx))
                            .then(|| {
                                object.with_site(cx, |site| {
                                    object.call_hook(Hook::Action, site, arguments)
                                })
                            })
                            .flatten(),
                    )
                },
            );
        }
        // The scene tells a component, and an entity that has had the hook from its start.
        let role = self.class.has(Hook::Collision).then(|| self.class.declaration().role.clone());
        let is_collidable =
            self.place.get().is_some_and(|place| cx.is_a::<dyn Collidable>(place.target));
        if matches!(role, Some(Role::Drone))
            || (matches!(role, Some(Role::Entity(_))) && !is_collidable)
        {
            self.subscribe(0, cx, |object, collision: &mut Collision, cx| {
                object.hear_collision(collision, cx);
                Propagation::Continue
            });
        }
        for event in runtime
            .events
            .borrow()
            .values()
            .filter(|event| !self.class.member(runtime.memory().text(&event.hook)).is_nil())
        {
            (event.listen)(self, event.clone(), cx);
        }
    }

    /// For a coroutine that waits for an event or a signal.
    pub fn listen_for(self: &Rc<Self>, runtime: &Runtime, name: &str, cx: &mut Context) {
        match runtime.events.borrow().get(name) {
            Some(event) => (event.listen)(self, event.clone(), cx),
            None => self.listen_for_signals(cx),
        }
    }

    fn listen_for_signals(self: &Rc<Self>, cx: &mut Context) {
        self.subscribe(0, cx, |object, signal: &mut Signal, cx| {
            let (name, payload) = (signal.name(), signal.value());
            let arguments = |runtime: &Runtime| {
                [
                    runtime.memory().text(name),
                    convert::to_lua(runtime, &convert::tag_vectors(payload)),
                ]
            };
            let waiting = object.tasks.hear(name, payload);
            let result = object.class.has(Hook::Signal).then(|| {
                object.with_site(cx, |site| object.call_hook(Hook::Signal, site, arguments))
            });
            object.resume_all(waiting, cx);
            stop_if(result.flatten())
        });
    }

    fn hear_collision(&self, collision: &Collision, cx: &mut Context) {
        self.with_site(cx, |site| {
            site.cause = None;
            self.call_hook(Hook::Collision, site, |runtime| collision_table(runtime, collision))
        });
    }

    fn subscribe<E: 'static>(
        self: &Rc<Self>,
        priority: i32,
        cx: &mut Context,
        hear: impl Fn(&Rc<Self>, &mut E, &mut Context) -> Propagation + 'static,
    ) {
        let (mut listeners, object) = (self.listeners.0.borrow_mut(), Rc::downgrade(self));
        let Some(place) =
            self.place.get().filter(|_| listeners.iter().all(|known| known.0 != TypeId::of::<E>()))
        else {
            return;
        };
        let listener = move |event: &mut E, cx: &mut Context| {
            object.upgrade().map_or(Propagation::Continue, |object| hear(&object, event, cx))
        };
        // It is the scene's, and so outlasts whichever hook is running. `on_attach` makes it again after a restore.
        let id =
            cx.with_context(|cx| cx.transient(|cx| cx.listen_to(place.target, priority, listener)));
        listeners.push((TypeId::of::<E>(), id));
    }

    fn hear<E: Serialize + DeserializeOwned>(
        self: &Rc<Self>,
        own: &Event,
        event: &mut E,
        cx: &mut Context,
    ) -> Propagation {
        let Some((runtime, value)) = self.runtime().zip(Value::of(event).ok()) else {
            return Propagation::Continue;
        };
        let (waiting, function) = (
            self.tasks.hear(&own.name, &value),
            self.class.member(runtime.memory().text(&own.hook)),
        );
        let mut change = |changed: Value| changed.to().map(|changed| *event = changed);
        let result = (!function.is_nil() && !self.is_stopped(&runtime)).then(|| {
            self.with_site(cx, |site| {
                self.call_with_event(&runtime, function, &value, &mut change, site)
            })
        });
        self.resume_all(waiting, cx);
        stop_if(result.flatten())
    }

    /// What the hook changes in its table goes to `change`.
    fn call_with_event(
        &self,
        runtime: &Runtime,
        function: Val,
        event: &Value,
        change: &mut dyn FnMut(Value) -> footlight::Result<()>,
        site: &mut Site,
    ) -> Option<Val> {
        let argument = runtime.memory().root(convert::to_lua(runtime, event));
        let before = convert::to_value(runtime, argument.get()).ok();
        let result = self.call(runtime, function, &[self.table()?.into(), argument.get()], site)?;
        let follow = |after: Value| {
            Ok(if before.as_ref() == Some(&after) { Ok(()) } else { change(after) }?)
        };
        if let Err(cause) = convert::to_value(runtime, argument.get()).and_then(follow) {
            self.stop(runtime, &format!("a hook has spoilt its event: {cause}"), None, site);
        }
        Some(result)
    }
}
