//! A map's object as a prefab: its class names one, and its properties override that one's fields.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use serde_json::{Map, Value};

use super::factory::Part;
use super::record::Record;
use super::source::{Span, quote};
use super::{Factory, Prefab, values};
use crate::error::{Error, ErrorKind, Result};
use crate::scene::{Context, EntityId};

/// Properties that mean something to the map itself.
const RESERVED: [&str; 5] = ["drone", "is_enemy_object", "solid", "one_way", "trigger"];

#[derive(Clone)]
pub(crate) enum Recipe {
    Prefab(Prefab),
    /// No prefab stands for it, but it may have a drone to link.
    Plain(Option<Link>),
}

type Link = Rc<dyn Fn(EntityId, &mut Context)>;

/// Objects that are alike share one recipe.
pub(crate) struct Recipes<'a> {
    factory: &'a Factory,
    by_text: HashMap<String, Recipe>,
    /// How a prefab for each class begins, if there is one.
    openings: HashMap<String, Option<String>>,
}

/// Properties as RON: the entity's fields, and each component's by its kind.
#[derive(Default)]
struct Overrides<'a> {
    fields: String,
    components: BTreeMap<&'a str, String>,
}

impl<'a> Recipes<'a> {
    pub fn new(factory: &'a Factory) -> Self {
        Self { factory, by_text: HashMap::new(), openings: HashMap::new() }
    }

    /// `owner` is what messages call the object.
    pub fn get(
        &mut self,
        owner: &str,
        class: &str,
        properties: &Map<String, Value>,
    ) -> Result<Recipe> {
        let invalid = |cause: String| Error::new(ErrorKind::InvalidData, owner, cause);
        let (factory, drone) = (self.factory, drone(properties).map_err(invalid)?);
        let opening =
            self.openings.entry(class.into()).or_insert_with(|| opening(class, factory)).clone();
        let is_parameter = |name: &str| match opening {
            Some(_) => {
                !(name.starts_with('_')
                    || RESERVED.contains(&name)
                    || (name == "to" && class.eq_ignore_ascii_case("door")))
            }
            None => name.split('.').next() == drone,
        };
        let mut overrides = Overrides::default();
        overrides.components.extend(drone.map(|kind| (kind, String::new())));
        let mut parameters = properties.iter().filter(|(name, _)| is_parameter(name));
        parameters.try_for_each(|(name, value)| overrides.add(name, value)).map_err(invalid)?;

        let components =
            overrides.components.iter().map(|(kind, fields)| format!("{kind}({fields})"));
        let components = Vec::from_iter(components).join(", ");
        let text = match &opening {
            Some(opening) => format!("{opening}{} components: [{components}])", overrides.fields),
            None if drone.is_some() => components,
            None => return Ok(Recipe::Plain(None)),
        };
        if let Some(known) = self.by_text.get(&text) {
            return Ok(known.clone());
        }
        let span = Span::of_text(owner, text.clone(), true)?;
        let recipe = if opening.is_some() {
            factory.read_span(span).map(Recipe::Prefab)
        } else {
            link(&span, factory)
        };
        let recipe = recipe.map_err(|error| {
            if error.to_string().starts_with(owner) { error } else { error.within(owner) }
        })?;
        Ok(self.by_text.entry(text).or_insert(recipe).clone())
    }
}

fn drone(properties: &Map<String, Value>) -> Result<Option<&str>, String> {
    let named = properties.get("drone").filter(|name| *name != "");
    match (properties.get("is_enemy_object").and_then(Value::as_bool), named) {
        (Some(false), _) | (None, None) => Ok(None),
        (_, Some(Value::String(name))) if is_identifier(name) => Ok(Some(name)),
        _ => Err("an enemy needs the property `drone`, with the name of a kind of drone".into()),
    }
}

fn opening(class: &str, factory: &Factory) -> Option<String> {
    let starts_word =
        |(before, letter): (char, char)| before.is_lowercase() && letter.is_uppercase();
    let letters = " ".chars().chain(class.chars()).zip(class.chars());
    let snake_case = String::from_iter(
        letters.flat_map(|pair| starts_word(pair).then_some('_').into_iter().chain([pair.1])),
    );
    let paths =
        [class, &snake_case.replace([' ', '-'], "_")].map(|name| format!("prefabs/{name}.ron"));
    match paths.iter().find_map(|path| factory.assets().resolve(path).ok()) {
        Some(path) => Some(format!("(extends: {}, ", quote(&path))),
        None => factory.has_entity(class).then(|| format!("{class}(")),
    }
}

fn link(span: &Span, factory: &Factory) -> Result<Recipe> {
    let record = Record::read(span)?;
    match values::with_assets(factory.assets(), || factory.part(&record))? {
        Part::Joins(None, link) => Ok(Recipe::Plain(Some(link.into()))),
        _ => Err(span.error(format!("`{}` is not a drone", record.kind))),
    }
}

impl<'a> Overrides<'a> {
    fn add(&mut self, name: &'a str, value: &Value) -> Result<(), String> {
        match (name.split_once('.'), value) {
            (Some((kind, member)), _) if is_identifier(kind) => {
                *self.components.entry(kind).or_default() += &field(member, value)?
            }
            (None, Value::Object(members))
                if is_identifier(name) && name.starts_with(char::is_uppercase) =>
            {
                *self.components.entry(name).or_default() += &fields(members)?;
            }
            _ => self.fields += &field(name, value)?,
        }
        Ok(())
    }
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|it: char| it.is_alphabetic() || it == '_')
        && name.chars().all(|it| it.is_alphanumeric() || it == '_')
}

fn field(name: &str, value: &Value) -> Result<String, String> {
    if !is_identifier(name) {
        return Err(format!(
            "the property {name:?} cannot be a parameter; start its name with `_` to keep it"
        ));
    }
    Ok(format!("{name}: {}, ", to_ron(value)?))
}

fn fields(members: &Map<String, Value>) -> Result<String, String> {
    members.iter().map(|(name, value)| field(name, value)).collect()
}

fn to_ron(value: &Value) -> Result<String, String> {
    Ok(match value {
        Value::String(text) => quote(text),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(to_ron).collect::<Result<Vec<_>, _>>()?.join(", "))
        }
        Value::Object(members) => format!("({})", fields(members)?),
        Value::Null | Value::Bool(_) | Value::Number(_) => value.to_string(),
    })
}
