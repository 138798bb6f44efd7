//! One call from a script, with its arguments read and checked.

use std::fmt::Display;
use std::rc::Rc;

use footlight::{Context, EntityId, Value, Vec2};
use serde::de::DeserializeOwned;

use crate::convert;
use crate::handles;
use crate::runtime::Runtime;
use crate::site::{self, Site};
use crate::vm::{Memory, Outcome, Table, Val};

/// What a call that reaches the scene counts as.
const STEPS: usize = 20;

pub struct Call<'a> {
    pub runtime: &'a Rc<Runtime>,
    /// In two parts, as in `scene.` and `find`.
    pub name: [&'static str; 2],
    pub arguments: &'a [Val],
}

impl Call<'_> {
    pub fn name(&self) -> String {
        format!("`{}`", self.name.concat())
    }

    pub fn memory(&self) -> &Memory {
        self.runtime.memory()
    }

    pub fn error<T>(&self, cause: impl Display) -> Outcome<T> {
        Err(format!("{}: {cause}", self.name()).into())
    }

    #[inline]
    pub fn get(&self, place: usize) -> Val {
        self.arguments.get(place).copied().unwrap_or_default()
    }

    pub fn refuse<T>(&self, place: usize, wanted: &str) -> Outcome<T> {
        let (is_method, found) = (self.name[0].ends_with(':'), self.get(place).sort());
        match place + usize::from(!is_method) {
            0 => self.error(format_args!(
                "it is called on {found}; is there a `.` where a `:` belongs?"
            )),
            number => self.error(format_args!("argument {number} must be {wanted}, not {found}")),
        }
    }

    pub fn optional<'s, T>(
        &'s self,
        place: usize,
        read: fn(&'s Self, usize) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        (!self.get(place).is_nil()).then(|| read(self, place)).transpose()
    }

    #[inline]
    pub fn number(&self, place: usize) -> Outcome<f32> {
        self.get(place)
            .number()
            .map_or_else(|| self.refuse(place, "a number"), |number| Ok(number as f32))
    }

    pub fn integer(&self, place: usize) -> Outcome<i64> {
        match self.get(place) {
            Val::Int(number) => Ok(number),
            Val::Float(number) if number as i64 as f64 == number => Ok(number as i64),
            _ => self.refuse(place, "a whole number"),
        }
    }

    pub fn text(&self, place: usize) -> Outcome<&str> {
        self.arguments
            .get(place)
            .and_then(Val::text)
            .map_or_else(|| self.refuse(place, "a string"), Ok)
    }

    #[inline]
    pub fn vector(&self, place: usize) -> Outcome<Vec2> {
        if let Val::Vector(vector) = self.get(place) {
            Ok(vector)
        } else {
            self.refuse(place, "a vec2")
        }
    }

    pub fn table(&self, place: usize) -> Outcome<Table> {
        self.get(place).table().map_or_else(|| self.refuse(place, "a table"), Ok)
    }

    pub fn entity(&self, place: usize) -> Outcome<EntityId> {
        self.get(place)
            .table()
            .and_then(handles::entity_of)
            .map_or_else(|| self.refuse(place, "an entity"), Ok)
    }

    pub fn value(&self, place: usize) -> Outcome<Value> {
        convert::to_value(self.runtime, self.get(place)).or_else(|cause| self.error(cause))
    }

    pub fn read<T: DeserializeOwned>(&self, place: usize) -> Outcome<T> {
        self.value(place)?.to().or_else(|error| self.error(cause_of(&error)))
    }

    /// A table of values by name, or nil for none.
    pub fn fields(&self, place: usize) -> Outcome<Vec<(String, Value)>> {
        match self.value(place)? {
            Value::Record(fields) => {
                Ok(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
            }
            Value::None => Ok(Vec::new()),
            Value::List(items) if items.is_empty() => Ok(Vec::new()),
            _ => self.refuse(place, "a table of fields by name"),
        }
    }

    pub fn handle(&self, entity: impl Into<Option<EntityId>>) -> Val {
        entity
            .into()
            .map_or(Val::Nil, |entity| self.runtime.handles.of_entity(self.memory(), entity).into())
    }

    pub fn handles(&self, entities: Vec<EntityId>) -> Outcome {
        self.memory().spend(entities.len())?;
        Ok(self.memory().list(entities.into_iter().map(|entity| self.handle(entity))).into())
    }

    pub fn with_site<R>(&self, work: impl FnOnce(&mut Site) -> Outcome<R>) -> Outcome<R> {
        self.memory().spend(STEPS)?;
        site::with(self.runtime, work)
    }

    pub fn with_cx<R>(&self, work: impl FnOnce(&mut Context) -> Outcome<R>) -> Outcome<R> {
        self.with_site(|site| work(site.cx()?))
    }

    /// For a function that only acts.
    pub fn act(&self, work: impl FnOnce(&mut Context)) -> Outcome {
        self.with_cx(|cx| {
            work(cx);
            Ok(Val::Nil)
        })
    }
}

/// Without the subject that `Value::to` gives.
pub fn cause_of(error: &footlight::Error) -> String {
    let message = error.to_string();
    message.strip_prefix("a value: ").unwrap_or(&message).into()
}
