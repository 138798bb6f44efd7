//! The Rust types that stand for a class's objects, one for each thing that a class can be.

mod entity;
mod parts;
mod screen;

use std::any::Any;
use std::rc::Rc;

pub use entity::Scripted;
use footlight::{Class, Collision, Instance, Value};
use parts::{ScriptedComponent, ScriptedDrone, ScriptedHandler};
pub(crate) use screen::ScriptedScreen;

use crate::class::Role;
use crate::declaration::{Declaration, Declared};
use crate::hit_shape;
use crate::object::Object;
use crate::runtime::Runtime;
use crate::vm::Val;

macro_rules! instances {
    ($($role:ty),*) => {$(
        impl Instance for $role {
            fn class(&self) -> &str {
                &self.object.class.name
            }

            fn field(&self, name: &str) -> Result<Value, String> {
                self.object.field(name)
            }

            fn set_field(&mut self, name: &str, value: &Value) -> Result<(), String> {
                self.object.set_field(name, value)
            }
        }
    )*};
}

instances!(ScriptedComponent, ScriptedHandler, ScriptedDrone, ScriptedScreen);

/// The kind for a class.
pub(crate) fn class_for(runtime: &Rc<Runtime>, name: &str, declaration: &Declaration) -> Class {
    let (runtime, own) = (Rc::downgrade(runtime), name.to_owned());
    let make = move || Object::new(&runtime, &own);
    let class = match &declaration.role {
        Role::Entity(base) => {
            Class::entity(name, base, move |base| Ok(Scripted::new(base, make()?)))
        }
        Role::Component => {
            Class::component(name, move || Ok(ScriptedComponent { object: make()? }))
        }
        Role::Handler => Class::handler(name, move || Ok(ScriptedHandler { object: make()? })),
        Role::Drone => Class::drone(name, move || Ok(ScriptedDrone { object: make()? })),
        Role::Screen => {
            Class::other(name, move || Ok(ScriptedScreen { object: make()?, scripts: None }))
        }
    };
    let class = declaration
        .presets
        .iter()
        .fold(class, |class, (field, value)| class.with_default(field, value.clone()));
    let fields = declaration.fields.iter().map(Declared::to_field);
    fields.chain(declaration.hit_shape.iter().map(hit_shape::field)).fold(class, Class::with_field)
}

/// The object of a component, a handler or a drone, if that is a script.
pub(crate) fn object_in(part: &dyn Any) -> Option<&Rc<Object>> {
    let component = part.downcast_ref().map(|ScriptedComponent { object }| object);
    let handler = || part.downcast_ref().map(|ScriptedHandler { object }| object);
    component
        .or_else(handler)
        .or_else(|| part.downcast_ref().map(|ScriptedDrone { object }| object))
}

pub(crate) fn collision_table(runtime: &Runtime, collision: &Collision) -> [Val; 2] {
    let memory = runtime.memory();
    let fields = [
        ("other", runtime.handles.of_entity(memory, collision.other).into()),
        ("phase", memory.text(&format!("{:?}", collision.phase))),
        ("normal", Val::Vector(collision.normal)),
        ("depth", collision.depth.into()),
        ("point", Val::Vector(collision.point)),
        ("impulse", collision.impulse.into()),
    ];
    [memory.record(fields).into(), Val::Nil]
}

fn nothing(_: &Runtime) -> [Val; 2] {
    [Val::Nil; 2]
}

#[inline]
fn seconds(dt: f32) -> impl FnOnce(&Runtime) -> [Val; 2] {
    move |_| [dt.into(), Val::Nil]
}
