//! What a class says of itself in `params` and `state`, with what it inherits.

use std::ops::RangeInclusive;

use footlight::{EntityId, Error, Field, HitShape, Value, Vec2};

use crate::class::{Hook, Role};
use crate::runtime::Runtime;
use crate::shorthand::widen;
use crate::vm::{Outcome, Table, Val};
use crate::{convert, hit_shape};

/// The key under which what `field` returns has its description.
pub const DESCRIPTION: Val = Val::Hidden(4);
/// Names that objects have for other things.
const RESERVED: [&str; 3] = ["x", "y", "owner"];

#[derive(Clone)]
pub struct Declaration {
    pub file: String,
    pub role: Role,
    /// Its own name, and then those of its bases in Lua.
    pub lineage: Vec<String>,
    pub fields: Vec<Declared>,
    /// Its defaults for the fields of its base in Rust.
    pub presets: Vec<(String, Value)>,
    /// The default of its `hit_shape`, if it has that and its base in Rust does not.
    pub hit_shape: Option<HitShape>,
}

#[derive(Clone)]
pub struct Declared {
    pub name: String,
    pub sort: Sort,
    pub default: Value,
    pub is_state: bool,
    range: Option<RangeInclusive<f64>>,
    doc: String,
    former_name: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Number,
    Integer,
    Boolean,
    String,
    Vector,
    Entity,
    Any,
}

impl Sort {
    /// With what a script and a tool call each.
    const ALL: [(Self, &str, &str); 7] = [
        (Self::Number, "number", "f64"),
        (Self::Integer, "integer", "i64"),
        (Self::Boolean, "boolean", "bool"),
        (Self::String, "string", "String"),
        (Self::Vector, "vec2", "Vec2"),
        (Self::Entity, "entity", "Option<EntityId>"),
        (Self::Any, "any", "Value"),
    ];

    fn of(default: Val) -> Self {
        match default {
            Val::Int(_) | Val::Float(_) => Self::Number,
            Val::Bool(_) => Self::Boolean,
            Val::Text(_) => Self::String,
            Val::Vector(_) => Self::Vector,
            _ => Self::Any,
        }
    }

    /// What a person has written, in the form that is stored.
    pub fn accept(self, value: &Value) -> Result<Value, String> {
        let wanted = match (self, value) {
            (Self::Any, _) => return Ok(convert::tag_vectors(value)),
            (Self::Number | Self::Integer, Value::Int(number))
                if i64::try_from(*number).is_ok() =>
            {
                return Ok(value.clone());
            }
            (Self::Number, Value::F32(_) | Value::F64(_))
            | (Self::Boolean, Value::Bool(_))
            | (Self::String, Value::Text(_)) => return Ok(value.clone()),
            (Self::Integer, Value::F64(number)) if *number as i64 as f64 == *number => {
                return Ok(Value::Int(*number as i128));
            }
            (Self::String, Value::Choice(word, None)) => return Ok(Value::Text(word.to_string())),
            (Self::Vector, _) if as_vector(value).is_some() => {
                return Ok(Value::Vec2(as_vector(value).unwrap_or_default()));
            }
            (Self::Entity, _) => match value.to::<Option<EntityId>>() {
                Ok(entity) => return Ok(entity.map_or(Value::None, Value::Entity)),
                Err(_) => "the name of an entity",
            },
            (Self::Number, _) => "a number",
            (Self::Integer, _) => "a whole number",
            (Self::Boolean, _) => "true or false",
            (Self::String, _) => "a string",
            (Self::Vector, _) => "a point",
        };
        Err(format!("expected {wanted}, not `{value}`"))
    }

    /// A script can put anything in any field, so only a vector in its own sort of field goes without a tag.
    pub fn store(self, runtime: &Runtime, value: Val) -> Outcome<Value> {
        match value {
            Val::Vector(vector) if self == Self::Vector => Ok(Value::Vec2(vector)),
            _ => convert::stored(runtime, value),
        }
    }

    pub fn load(self, runtime: &Runtime, value: &Value) -> Val {
        let vector = (self == Self::Vector).then(|| as_vector(value)).flatten();
        vector.map_or_else(|| convert::to_lua(runtime, value), Val::Vector)
    }
}

fn as_vector(value: &Value) -> Option<Vec2> {
    value.to().ok()
}

impl Declared {
    /// `given` is a default, or what `field` has returned.
    fn read(
        runtime: &Runtime,
        name: &str,
        given: Val,
        is_state: bool,
        old: Option<&Self>,
    ) -> Outcome<Self> {
        let description = given.table().and_then(|table| table.get(DESCRIPTION).table());
        let part = |name| description.map_or(Val::Nil, |all| runtime.memory().field(all, name));
        let default = if description.is_some() { part("default") } else { given };
        let sort = match part("type") {
            Val::Nil => old.map_or(Sort::of(default), |old| old.sort),
            named => {
                let name = named.text().unwrap_or(named.sort());
                let found = Sort::ALL.iter().find(|sort| sort.1 == name);
                found
                    .ok_or_else(|| {
                        Error::unknown("`field`", "type", name, Sort::ALL.map(|sort| sort.1))
                    })?
                    .0
            }
        };
        let default = match default {
            Val::Nil => Value::None,
            _ if sort == Sort::Entity => return Err("an entity has no default".into()),
            _ => sort.accept(&convert::to_value(runtime, default)?)?,
        };
        let range = convert::to_value(runtime, part("range"))?
            .to::<Option<(f64, f64)>>()
            .map_err(|_| "a `range` is two numbers, such as {1, 99}")?;
        let range = range.map(|(least, most)| least..=most).or_else(|| old?.range.clone());
        let doc = part("doc")
            .text()
            .map(String::from)
            .or_else(|| Some(old?.doc.clone()))
            .unwrap_or_default();
        let former_name = part("was").text().map(String::from).or_else(|| old?.former_name.clone());
        Ok(Self { name: name.into(), sort, default, is_state, range, doc, former_name })
    }

    /// As its kind does for a prefab.
    pub fn accept(&self, value: &Value) -> Result<Value, String> {
        match (&self.range, value.to::<f64>()) {
            (Some(range), Ok(number)) if !range.contains(&number) => {
                Err(format!("it must be from {} to {}, not {value}", range.start(), range.end()))
            }
            _ => self.sort.accept(value),
        }
    }

    pub fn to_field(&self) -> Field {
        let (sort, is_optional) = (self.sort, matches!(self.default, Value::None));
        let accept = move |value: &Value| {
            if is_optional && matches!(value, Value::None) {
                Ok(Value::None)
            } else {
                sort.accept(value)
            }
        };
        let type_name = Sort::ALL.iter().find(|all| all.0 == sort).map_or("", |all| all.2);
        let field = Field::declare(&self.name, type_name, accept)
            .with_default(self.default.clone())
            .with_doc(&self.doc);
        let field = self.range.iter().cloned().fold(field, Field::with_range);
        let field = self.former_name.iter().fold(field, |field, name| field.with_former_name(name));
        if self.is_state { field.into_state() } else { field }
    }
}

impl Declaration {
    pub fn of_role(role: Role) -> Self {
        Self {
            file: String::new(),
            role,
            lineage: Vec::new(),
            fields: Vec::new(),
            presets: Vec::new(),
            hit_shape: None,
        }
    }

    pub fn field(&self, name: &str) -> Option<&Declared> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// That of a class which extends this one.
    pub fn extended(
        &self,
        runtime: &Runtime,
        name: &str,
        file: &str,
        table: Table,
    ) -> Outcome<Self> {
        let mut new = Self { file: file.into(), ..self.clone() };
        new.lineage.insert(0, name.into());
        for (section, is_state) in [("params", false), ("state", true)] {
            let mut entries = match runtime.memory().field(table, section) {
                Val::Nil => continue,
                Val::Table(fields) => fields.entries(),
                other => {
                    return Err(format!(
                        "`{section}` is {}, and not a table of fields",
                        other.sort()
                    )
                    .into());
                }
            };
            entries.sort_by(|a, b| a.0.text().cmp(&b.0.text()));
            for (key, given) in entries {
                let field = key.text().ok_or_else(|| {
                    format!("each field in `{section}` needs a name, as in `speed = 40`")
                })?;
                new.declare(runtime, table, field, given, is_state)
                    .map_err(|cause| format!("{cause} (in `{section}.{field}`)"))?;
            }
        }
        new.check_members(runtime, table).map(|()| new)
    }

    /// Refuses those that would hide a field, or never be called.
    fn check_members(&self, runtime: &Runtime, class: Table) -> Outcome<()> {
        let has = |name: &&str| !runtime.memory().field(class, name).is_nil();
        let base =
            if let Role::Entity(base) = &self.role { runtime.factory.kind(base) } else { None };
        let inherited =
            base.into_iter().flat_map(|base| base.fields().map(Field::name).chain(["x", "y"]));
        if let Some(name) = inherited.chain(self.fields.iter().map(|field| &*field.name)).find(has)
        {
            return Err(format!("`{name}` is a field of its objects; give it a default in `params`, or choose another name").into());
        }
        match ["on_update", "on_fixed_update"].into_iter().find(has) {
            Some(name) => {
                Err(format!("the hook is called `{}`, and not `{name}`", &name[3..]).into())
            }
            None => Ok(()),
        }
    }

    fn declare(
        &mut self,
        runtime: &Runtime,
        class: Table,
        name: &str,
        given: Val,
        is_state: bool,
    ) -> Outcome<()> {
        let base =
            if let Role::Entity(base) = &self.role { runtime.factory.kind(base) } else { None };
        if base.is_some_and(|base| base.fields().any(|field| field.name() == name)) {
            if is_state {
                return Err("its base has this field; give it another default in `params`".into());
            }
            let value = widen(name, convert::to_value(runtime, given)?, || base)?;
            self.presets.push((name.into(), value));
            return Ok(());
        }
        if name == hit_shape::NAME && base.is_some() && self.field(name).is_none() {
            let shape =
                convert::to_value(runtime, given).and_then(|value| Ok(hit_shape::read(&value)?));
            let hears_touches = !runtime.memory().field(class, Hook::Touch.name()).is_nil();
            // Any other class may mean something of its own by the name.
            if shape.is_ok() || hears_touches || self.hit_shape.is_some() {
                self.hit_shape = Some(shape?);
                return Ok(());
            }
        }
        if base.is_some() && matches!(name, "components" | "children") {
            return Err("a class cannot list its parts or children; add them in `on_attach`, with `self:attach` or `scene.spawn`".into());
        }
        let key = runtime.memory().text(name);
        if RESERVED.contains(&name) || !runtime.handles.built_in(key, base.is_some(), true).is_nil()
        {
            return Err("the object has something else of this name".into());
        }
        if !name.starts_with(|letter: char| letter.is_ascii_lowercase())
            || !convert::is_identifier(name)
        {
            return Err(
                "a field's name begins with a small letter, and has only letters, digits and `_`"
                    .into(),
            );
        }
        let place = self.fields.iter().position(|old| old.name == name);
        let old = place.map(|place| &self.fields[place]);
        if old.is_some_and(|old| old.is_state != is_state) {
            return Err("a field cannot be both a parameter and state".into());
        }
        let field = Declared::read(runtime, name, given, is_state, old)?;
        match place {
            Some(place) => self.fields[place] = field,
            None => self.fields.push(field),
        }
        Ok(())
    }
}
