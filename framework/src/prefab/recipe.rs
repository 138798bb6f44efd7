//! A record that has been checked against its kind, and so makes objects without fail.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::rc::Rc;

use super::Factory;
use super::params::read_value;
use super::record::Record;
use super::source::Span;
use crate::error::{Error, Result, suggestion};
use crate::inspect::{Field, Fields, Kind, Role};
use crate::scene::{EntityId, Invalid, Value, with_links};

/// A registered function, with its parameters given.
pub(super) type Make = Box<dyn Fn() -> Box<dyn Any>>;

pub(super) struct Recipe {
    pub role: Role,
    pub type_id: TypeId,
    pub source: Source,
    /// One that it has made. It keeps the assets loaded.
    pub trial: Box<dyn Any>,
}

pub(super) enum Source {
    /// A [`Value::Node`] among the fields is a place in the prefab's links.
    Kind(Rc<Kind>, Fields),
    Function(Make),
}

/// The names of the entities that a prefab's fields refer to.
pub(super) type Links = Vec<String>;

impl Recipe {
    /// `shared` are the fields that the caller reads.
    pub fn of_kind(
        kind: &Rc<Kind>,
        record: &Record,
        shared: &[&str],
        links: &mut Links,
        factory: &Factory,
    ) -> Result<Self> {
        let params = || kind.fields.iter().filter(|field| !field.is_state());
        let mut fields = Fields::new();
        for (name, span) in
            record.fields.iter().filter(|(name, _)| !shared.contains(&name.as_str()))
        {
            let Some(field) = params().find(|field| field.name() == name) else {
                let is_state = kind.all_fields().any(|field| field.name() == name);
                let hint = match is_state {
                    true => "; only play and patches set that".into(),
                    false => {
                        suggestion(name, params().map(Field::name).chain(shared.iter().copied()))
                    }
                };
                return Err(span.error(format!("`{}` has no field `{name}`{hint}", record.kind)));
            };
            read_field(field, span, links, &mut fields)?;
        }
        let is_missing =
            |field: &&Field| field.default_value().is_none() && record.get(field.name()).is_none();
        if let Some(field) = params().find(is_missing) {
            return Err(record.span.error(format!(
                "`{}` needs the field `{}`",
                record.kind,
                field.name()
            )));
        }
        let trial = kind.create(&fields, false, factory).map_err(|cause| blame(record, &cause))?;
        Ok(Self {
            role: kind.role,
            type_id: kind.type_id,
            source: Source::Kind(Rc::clone(kind), fields),
            trial,
        })
    }

    pub fn kind(&self) -> Option<&Rc<Kind>> {
        if let Source::Kind(kind, _) = &self.source { Some(kind) } else { None }
    }

    /// `targets` has the entity for each of the prefab's links.
    pub fn make(&self, targets: &[EntityId], factory: &Factory) -> Box<dyn Any> {
        match &self.source {
            Source::Kind(kind, fields) => {
                let fields = linked(fields, targets);
                let create = |kind: &Kind| kind.create(&fields, false, factory);
                // A class may have changed so much that the file no longer fits it.
                match create(factory.newest_of(kind)).or_else(|_| create(kind)) {
                    Ok(object) => object,
                    Err(cause) => panic!("a `{}` can no longer be made: {cause}", kind.name()),
                }
            }
            Source::Function(make) => make(),
        }
    }
}

/// Adds a field's value to `fields`, as its type writes it.
pub(super) fn read_field(
    field: &Field,
    span: &Span,
    links: &mut Links,
    fields: &mut Fields,
) -> Result<()> {
    let mut accept = |value: &Value| {
        // Any field that has a default can be written as an `Option`.
        let accept = |value| with_links(links, || field.accept(value));
        let mut accept = accept;
        accept(value).or_else(|invalid: Invalid| match (value, field.default_value()) {
            (Value::Choice(name, Some(held)), Some(_)) if name == "Some" => accept(held),
            (Value::None, Some(default)) => Ok(default.clone()),
            _ => Err(invalid),
        })
    };
    let mut value = read_value(span, field.name(), &mut accept)?;
    value.for_each_reference(&mut |reference| {
        if let Value::Entity(link) = *reference {
            *reference = Value::Node(link.serial() - 1);
        }
    });
    fields.push((field.static_name().into(), value));
    Ok(())
}

fn linked<'a>(fields: &'a Fields, targets: &[EntityId]) -> Cow<'a, Fields> {
    let mut fields = Cow::Borrowed(fields);
    if !targets.is_empty() && fields.iter().any(|(_, value)| value.has_reference()) {
        for (_, value) in fields.to_mut() {
            value.for_each_reference(&mut |reference| {
                if let Value::Node(link) = *reference {
                    *reference = Value::Entity(targets[link as usize]);
                }
            });
        }
    }
    fields
}

/// Puts an error about a whole record at the first of its fields that the cause names.
pub(super) fn blame(record: &Record, cause: &str) -> Error {
    let named = cause.split('`').skip(1).step_by(2).find_map(|name| record.get(name));
    match cause.ends_with("`)") {
        true => named.unwrap_or(&record.span).error(cause),
        false => {
            named.unwrap_or(&record.span).error(format!("`{}` is not right: {cause}", record.kind))
        }
    }
}
