//! A map's object as a prefab: its class names one, and its properties override that one's fields.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use serde_json::{Map, Value};

use super::loaded::Origin;
use super::record::Record;
use super::source::Span;
use super::{Factory, Peers, Prefab, parts};
use crate::error::{Error, ErrorKind, Result};
use crate::inspect::{Role, with_assets};
use crate::scene::{Context, EntityId, is_identifier};

/// Properties that mean something to the map itself.
pub(crate) const RESERVED: [&str; 5] = ["drone", "is_enemy_object", "solid", "one_way", "trigger"];

#[derive(Clone)]
pub(crate) enum Recipe {
    Prefab(Prefab),
    /// No prefab stands for it, but it may have a drone to link.
    Plain(Option<Link>),
}

/// A drone, with the names that it refers to.
#[derive(Clone)]
pub(crate) struct Link {
    drone: Rc<super::recipe::Recipe>,
    names: Vec<String>,
    factory: Factory,
}

impl Recipe {
    /// The names of the entities that it refers to.
    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Prefab(prefab) => prefab.template().outside_names().map(String::from).collect(),
            Self::Plain(link) => link.iter().flat_map(|link| link.names.clone()).collect(),
        }
    }
}

impl Link {
    pub fn attach(&self, entity: EntityId, peers: Peers, cx: &mut Context) {
        let Self { drone, names, factory } = self;
        let targets = Vec::from_iter(
            names.iter().map(|name| peers.find(name, cx).unwrap_or_else(|| cx.dead_id())),
        );
        let object = with_assets(factory.assets(), || drone.make(&targets, factory));
        parts::attach(drone.role, object, entity, cx);
    }
}

/// Objects that are alike share one recipe.
pub(crate) struct Recipes<'a> {
    factory: &'a Factory,
    known: HashMap<Request, Recipe>,
    /// The path of each class's prefab, if it has one.
    paths: HashMap<String, Option<String>>,
}

/// All that a recipe depends on.
#[derive(PartialEq, Eq, Hash)]
struct Request {
    class: String,
    drone: Option<String>,
    parameters: Vec<(String, Value)>,
}

impl<'a> Recipes<'a> {
    pub fn new(factory: &'a Factory) -> Self {
        Self { factory, known: HashMap::new(), paths: HashMap::new() }
    }

    /// `owner` is what messages call the object.
    pub fn get(
        &mut self,
        owner: &str,
        class: &str,
        properties: &Map<String, Value>,
    ) -> Result<Recipe> {
        let invalid = |cause| Error::new(ErrorKind::InvalidData, owner, cause);
        let (factory, drone) = (self.factory, drone(properties).map_err(invalid)?);
        let path = self.paths.entry(class.into()).or_insert_with(|| prefab_path(class, factory));
        let is_prefab = path.is_some() || factory.has_class(class);
        let is_parameter = |name: &str| {
            if is_prefab { is_parameter(class, name) } else { name.split('.').next() == drone }
        };
        let parameters = properties.iter().filter(|(name, _)| is_parameter(name));
        let parameters = parameters.map(|(name, value)| (name.clone(), value.clone())).collect();
        let request = Request { class: class.into(), drone: drone.map(String::from), parameters };
        if let Some(known) = self.known.get(&request) {
            return Ok(known.clone());
        }

        let (entity, components) = request.records(owner, path.as_deref())?;
        let recipe = if is_prefab {
            Prefab::read(factory, Origin::Record(entity, components)).map(Recipe::Prefab)
        } else {
            components.first().map(|drone| link(drone, factory)).transpose().map(Recipe::Plain)
        };
        let recipe = recipe.map_err(|error| {
            if error.to_string().starts_with(owner) { error } else { error.within(owner) }
        })?;
        Ok(self.known.entry(request).or_insert(recipe).clone())
    }
}

impl Request {
    /// The entity, which extends the prefab at `path` or else is of the class's kind, and its components.
    fn records(&self, owner: &str, path: Option<&str>) -> Result<(Record, Vec<Record>)> {
        let span = |value: &Value| Span::of_property(owner, value);
        let mut fields = Vec::from_iter(path.map(|path| ("extends".into(), span(&path.into()))));
        let mut components = BTreeMap::from_iter(self.drone.as_deref().map(|kind| (kind, vec![])));
        for (name, value) in &self.parameters {
            let (is_class, value) = (value.is_object(), span(value));
            match name.split_once('.') {
                Some((kind, member)) if is_identifier(kind) => {
                    components.entry(kind).or_default().push(field(member, value)?);
                }
                None if is_class && is_identifier(name) && name.starts_with(char::is_uppercase) => {
                    components.entry(name).or_default().extend(value.fields()?);
                }
                _ => fields.push(field(name, value)?),
            }
        }
        let record = |(kind, fields): (&str, _)| Record::new(kind, &span(&kind.into()), fields);
        let kind = if path.is_some() { "" } else { &self.class };
        Ok((record((kind, fields))?, components.into_iter().map(record).collect::<Result<_>>()?))
    }
}

/// Whether a property of an object that a prefab or a kind stands for sets one of its fields.
pub(crate) fn is_parameter(class: &str, name: &str) -> bool {
    let is_door = name == "to" && class.eq_ignore_ascii_case("door");
    !(name.starts_with('_') || RESERVED.contains(&name) || is_door)
}

fn drone(properties: &Map<String, Value>) -> Result<Option<&str>, String> {
    let named = properties.get("drone").filter(|name| *name != "");
    match (properties.get("is_enemy_object").and_then(Value::as_bool), named) {
        (Some(false), _) | (None, None) => Ok(None),
        (_, Some(Value::String(name))) if is_identifier(name) => Ok(Some(name)),
        _ => Err("an enemy needs the property `drone`, with the name of a kind of drone".into()),
    }
}

pub(crate) fn prefab_path(class: &str, factory: &Factory) -> Option<String> {
    let starts_word =
        |(before, letter): (char, char)| before.is_lowercase() && letter.is_uppercase();
    let letters = " ".chars().chain(class.chars()).zip(class.chars());
    let snake_case = String::from_iter(
        letters.flat_map(|pair| starts_word(pair).then_some('_').into_iter().chain([pair.1])),
    );
    let paths =
        [class, &snake_case.replace([' ', '-'], "_")].map(|name| format!("prefabs/{name}.ron"));
    paths.iter().find_map(|path| factory.assets().find(path))
}

fn link(record: &Record, factory: &Factory) -> Result<Link> {
    let (mut names, factory) = (Vec::new(), factory.clone());
    let drone = with_assets(factory.assets(), || factory.part(record, &mut names))?;
    if !matches!(drone.role, Role::Drone(..)) {
        return Err(record.span.error(format!("`{}` is not a drone", record.kind)));
    }
    Ok(Link { drone: Rc::new(drone), names, factory })
}

fn field(name: &str, value: Span) -> Result<(String, Span)> {
    if !is_identifier(name) {
        return Err(value.error(format!(
            "the property {name:?} cannot be a parameter; start its name with `_` to keep it"
        )));
    }
    Ok((name.into(), value))
}
