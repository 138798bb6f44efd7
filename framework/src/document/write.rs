//! Prints a document as the prefab that a person would write.

use std::fmt::Write as _;

use rustc_hash::FxHashMap;

use super::describe::ROOT;
use super::print::Printed;
use super::{SCREEN, invalid};
use crate::error::Result;
use crate::inspect::{Computed, Document, Field, Kind, Role, get, with_assets};
use crate::prefab::{BuiltIn, Factory, MAX_DEPTH, NameIndex, identifying_fields};
use crate::scene::{Scene, Value};

impl Factory {
    /// A document as the text of a prefab. It has the parameters that differ from their defaults, and no state. An entity that came from
    /// a prefab `extends` that, unless the document is [told to forget it](Document::set_prefab). What is transient, was
    /// added by an `on_attach` or is worked out by a layout is left out.
    ///
    /// ```
    /// # use footlight::{Assets, Factory, prelude::*};
    /// # let factory = Factory::new(Assets::default());
    /// let mut scene = Scene::new();
    /// let sign = scene.add(TextSprite::new("Exit").at(vec2(40.0, 8.5)));
    /// scene.attach(sign, Health::new(3.0));
    ///
    /// let text = factory.write(&factory.describe(&scene, sign)?)?;
    /// assert_eq!(text, "TextSprite(text: \"Exit\", position: (40, 8.5), components: [Health(max: 3)])\n");
    /// # Ok::<(), footlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has what no prefab can hold: a type that is not a kind, a closure, an image that has no path, or a
    /// reference to an entity that no name picks out.
    pub fn write(&self, document: &Document) -> Result<String> {
        let mut text = String::new();
        let printed = self.print(document).map_err(|cause| invalid(document.label(), cause))?;
        printed.write(&mut text, 0, 0);
        let _ = writeln!(text);
        // So that nothing is written which cannot be read.
        self.read("the prefab", &text).map_err(|error| error.within(document.label()))?;
        Ok(text)
    }

    fn drop_computed(&self, entity: &mut Document) {
        let computes = |part: &Document, what| {
            self.kind(part.kind()).is_some_and(|kind| kind.computes.contains(&what))
        };
        if computes(entity, Computed::Clip) {
            entity.remove("clip");
        }
        if entity.components.iter().any(|part| computes(part, Computed::OwnerPosition)) {
            entity.remove("position");
        }
        if computes(entity, Computed::ChildPositions) {
            entity.children.iter_mut().for_each(|child| _ = child.remove("position"));
        }
    }

    pub(super) fn print(&self, document: &Document) -> Result<Printed, String> {
        let mut document = document.clone();
        document.for_each_mut(&mut |part| {
            let is_remade =
                |inner: &Document| inner.history.origin.is_some_and(|(maker, _)| maker > SCREEN);
            part.retain(|inner| !is_remade(inner) && !inner.has_note(|notes| notes.is_transient));
            self.drop_computed(part);
        });
        name_references(&mut document);
        with_assets(self.assets(), || {
            let writer = Writer(self);
            let is_part = self.kind(document.kind()).is_some_and(|kind| kind.role.is_part());
            if is_part { writer.record(&document, None) } else { writer.entity(&document, 0) }
        })
    }
}

/// Puts its target's name in the place of each reference.
pub(crate) fn name_references(top: &mut Document) {
    fn index(
        entity: &Document,
        parent: Option<usize>,
        names: &mut NameIndex,
        found: &mut FxHashMap<u64, (usize, String)>,
    ) {
        let number = names.open(entity.name(), parent);
        found.entry(entity.id).or_insert((number, entity.name().into()));
        entity.children.iter().for_each(|child| index(child, Some(number), names, found));
        names.close(number);
    }
    fn rename(
        entity: &mut Document,
        next: &mut usize,
        names: &NameIndex,
        found: &FxHashMap<u64, (usize, String)>,
    ) {
        let from = std::mem::replace(next, *next + 1);
        let rename_in = |part: &mut Document| {
            let outside =
                part.notes.as_ref().map(|notes| notes.outside.clone()).unwrap_or_default();
            part.for_each_reference(&mut |reference| {
                let target = match *reference {
                    Value::Node(id) => found.get(&id).map(|(number, name)| (Some(*number), name)),
                    _ => outside
                        .iter()
                        .find(|(id, _)| *reference == Value::Entity(*id))
                        .map(|(_, name)| (None, name)),
                };
                if let Some((_, name)) =
                    target.filter(|(number, name)| names.find(from, name) == *number)
                {
                    *reference = Value::Text(name.clone());
                }
            });
        };
        rename_in(entity);
        entity.components.iter_mut().for_each(rename_in);
        entity.children.iter_mut().for_each(|child| rename(child, next, names, found));
    }
    let (mut names, mut found) = Default::default();
    index(top, None, &mut names, &mut found);
    rename(top, &mut 0, &names, &found);
}

#[derive(Clone, Copy)]
struct Writer<'a>(&'a Factory);

impl<'a> Writer<'a> {
    fn kind(self, document: &Document) -> Result<&'a Kind, String> {
        if document.has_note(|notes| notes.is_unknown) {
            return Err(format!(
                "{} is not of a kind; derive `Inspect` and register it",
                document.label()
            ));
        }
        self.0
            .require_kind(if document.kind() == ROOT { "Group" } else { document.kind() })
            .map(|kind| &**kind)
    }

    /// Its parameters that differ from those of `base`, or else from their defaults. Its own come before those that every
    /// entity has, but for its name.
    fn params(
        self,
        document: &Document,
        base: Option<&Document>,
    ) -> Result<Vec<(String, Printed)>, String> {
        let kind = self.kind(document)?;
        document.fields().try_for_each(|(name, _)| kind.require(name).map(drop))?;
        let common = kind.common.as_ref().map_or(&[][..], |common| &common.fields);
        let (name, common) = common.split_at(common.len().min(1));
        let mut params = Vec::new();
        for field in name.iter().chain(&kind.fields).chain(common) {
            let Some(value) = get(&document.fields, field.name()) else { continue };
            let usual =
                base.and_then(|base| get(&base.fields, field.name())).or(field.default_value());
            let is_closure = field.is_state() && field.type_name() == "Option<()>";
            if usual != Some(value) && (!field.is_state() || is_closure) {
                params.push((
                    field.name().to_owned(),
                    printed(field, value)
                        .map_err(|cause| format!("{}: {cause}", document.label()))?,
                ));
            }
        }
        Ok(params)
    }

    fn record(self, document: &Document, base: Option<&Document>) -> Result<Printed, String> {
        Ok(Printed::Record(self.kind(document)?.name().into(), self.params(document, base)?))
    }

    fn entity(self, document: &Document, depth: usize) -> Result<Printed, String> {
        if depth > MAX_DEPTH {
            return Err(format!("a prefab's children can go at most {MAX_DEPTH} deep"));
        }
        if let Some((path, prefab)) =
            document.prefab().and_then(|path| Some((path, self.0.load(path).ok()?)))
        {
            let mut base = prefab.document();
            name_references(&mut base);
            if let Some(mut fields) = self.differences(document, &base, depth)? {
                fields.insert(0, ("extends".into(), Printed::of(&Value::Text(path.into()))));
                return Ok(Printed::Record(String::new(), fields));
            }
        }
        let mut fields = self.params(document, None)?;
        let (mut components, mut built_in) = (Vec::new(), self.built_in_parts(document)?);
        let mut is_first_handler = true;
        for part in &document.components {
            let (role, base) = (
                self.kind(part)?.role,
                built_in
                    .iter()
                    .position(|own| own.kind == part.kind)
                    .map(|place| built_in.remove(place)),
            );
            let is_handler = matches!(role, Role::Handler(_));
            if base.as_ref().is_some_and(|base| {
                self.params(part, Some(base)).is_ok_and(|params| params.is_empty())
            }) {
                continue;
            }
            match self.record(part, base.as_ref().filter(|_| matches!(role, Role::Motion)))? {
                Printed::Record(kind, params) if kind == "ImageAnimation" && is_first_handler => {
                    fields.push(("animation".into(), Printed::Record(String::new(), params)));
                }
                other => components.push(other),
            }
            is_first_handler &= !is_handler;
        }
        if let Some(lost) = built_in.first().filter(|_| document.history.serial > 0) {
            return Err(format!(
                "{} has lost the `{}` that its kind gives it",
                document.label(),
                lost.kind()
            ));
        }
        let children = document
            .children
            .iter()
            .map(|child| self.entity(child, depth + 1))
            .collect::<Result<_, _>>()?;
        fields.extend(lists([("components", components), ("children", children)]));
        Ok(Printed::Record(self.kind(document)?.name().into(), fields))
    }

    /// The motion, movers and handlers that its kind's constructor gives it.
    fn built_in_parts(self, document: &Document) -> Result<Vec<Document>, String> {
        let kind = self.kind(document)?;
        let Role::Entity(boxed) = kind.role else {
            return Err(format!("{} is not an entity", document.label()));
        };
        let mut names = Vec::new();
        let object =
            crate::scene::with_links(&mut names, || kind.create(&document.fields, true, self.0));
        let entity = boxed(object.map_err(|cause| format!("{}: {cause}", document.label()))?);
        if BuiltIn::is_bare(&*entity) {
            return Ok(Vec::new());
        }
        let mut scene = Scene::new();
        scene.end();
        let blank = scene.add_boxed(scene.root(), entity);
        let mut parts =
            self.0.describe(&scene, blank).map_err(|error| error.to_string())?.components;
        parts.retain(|part| !part.has_note(|notes| notes.is_transient));
        Ok(parts)
    }

    /// What a file that extends `base` must say, unless it cannot say all.
    fn differences(
        self,
        document: &Document,
        base: &Document,
        depth: usize,
    ) -> Result<Option<Vec<(String, Printed)>>, String> {
        if document.kind != base.kind {
            return Ok(None);
        }
        let mut without = Vec::new();
        let Some(components) = self.changed_components(document, base, &mut without)? else {
            return Ok(None);
        };
        let Some(children) = self.changed_children(document, base, &mut without, depth)? else {
            return Ok(None);
        };
        let without =
            without.into_iter().map(|name: String| Printed::of(&Value::Text(name))).collect();
        let mut fields = if document.has_note(|notes| notes.is_unknown) {
            Vec::new()
        } else {
            self.params(document, Some(base))?
        };
        fields.extend(lists([
            ("without", without),
            ("components", components),
            ("children", children),
        ]));
        Ok(Some(fields))
    }

    fn changed_components(
        self,
        document: &Document,
        base: &Document,
        without: &mut Vec<String>,
    ) -> Result<Option<Vec<Printed>>, String> {
        let is_same = |a: &Document, b: &Document| {
            a.kind == b.kind
                && identifying_fields(a.kind())
                    .iter()
                    .all(|field| get(&a.fields, field) == get(&b.fields, field))
        };
        let (mut printed, mut matched) = (Vec::new(), Vec::new());
        for part in &document.components {
            let places = Vec::from_iter(
                (0..base.components.len()).filter(|place| is_same(part, &base.components[*place])),
            );
            let Some(&place) = places.iter().find(|place| !matched.contains(*place)) else {
                // It would be taken for an override, or start after the handlers that it should come before.
                if !places.is_empty() {
                    return Ok(None);
                }
                printed.push(self.record(part, None)?);
                continue;
            };
            let mut params = if part.has_note(|notes| notes.is_unknown) {
                Vec::new()
            } else {
                self.params(part, Some(&base.components[place]))?
            };
            if !params.is_empty() {
                if places.len() > 1 || part.kind() == "ImageAnimation" {
                    return Ok(None);
                }
                let identity = identifying_fields(part.kind())
                    .iter()
                    .filter_map(|field| Some((field, get(&part.fields, field)?)));
                params.splice(
                    0..0,
                    identity.map(|(field, value)| (field.to_string(), Printed::of(value))),
                );
                printed.push(Printed::Record(part.kind().into(), params));
            }
            matched.push(place);
        }
        for (_, lost) in
            base.components.iter().enumerate().filter(|(place, _)| !matched.contains(place))
        {
            let is_listed = self
                .0
                .kind(lost.kind())
                .is_some_and(|kind| matches!(kind.role, Role::Component { .. } | Role::Drone(..)));
            if !is_listed || document.components.iter().any(|part| part.kind == lost.kind) {
                return Ok(None);
            }
            without.extend(
                (!without.iter().any(|old| old == lost.kind())).then(|| lost.kind().into()),
            );
        }
        Ok(matched.is_sorted().then_some(printed))
    }

    fn changed_children(
        self,
        document: &Document,
        base: &Document,
        without: &mut Vec<String>,
        depth: usize,
    ) -> Result<Option<Vec<Printed>>, String> {
        let (mut printed, mut own) = (Vec::new(), document.children.iter().peekable());
        let is_unique = |name: &str| {
            !name.is_empty()
                && base.children.iter().filter(|child| child.name() == name).count() == 1
        };
        for inherited in &base.children {
            let Some(child) = own.next_if(|child| child.name() == inherited.name()) else {
                if !is_unique(inherited.name())
                    || document.children.iter().any(|child| child.name() == inherited.name())
                {
                    return Ok(None);
                }
                without.push(inherited.name().into());
                continue;
            };
            match self.differences(child, inherited, depth + 1)? {
                Some(fields) if fields.is_empty() => {}
                Some(mut fields) if is_unique(child.name()) => {
                    fields
                        .insert(0, ("name".into(), Printed::of(&Value::Text(child.name().into()))));
                    printed.push(Printed::Record(String::new(), fields));
                }
                _ => return Ok(None),
            }
        }
        for added in own {
            if !added.name().is_empty()
                && base.children.iter().any(|child| child.name() == added.name())
            {
                return Ok(None);
            }
            printed.push(self.entity(added, depth + 1)?);
        }
        Ok(Some(printed))
    }
}

fn lists<const N: usize>(
    lists: [(&str, Vec<Printed>); N],
) -> impl Iterator<Item = (String, Printed)> {
    lists
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(name, items)| (name.into(), Printed::List(items)))
}

fn printed(field: &Field, value: &Value) -> Result<Printed, String> {
    Printed::checked(value).map_err(|cause| format!("its field `{}` holds {cause}", field.name()))
}
