//! A patch to an object or a layer, as attributes and properties.

use glam::{Affine2, Vec2};
use serde::de::DeserializeOwned;

use super::describe::{OBJECT, PROPERTIES, unplaced};
use super::syntax::{List, ObjectShape, Scalar, Syntax};
use super::{MapFile, by_place, find_layer};
use crate::assets::path;
use crate::color::Color;
use crate::design::prefab_file::changed_part;
use crate::design::source::Item;
use crate::design::{Design, Source, refuse};
use crate::document::{Action, Change, Patch};
use crate::error::{Result, no_such};
use crate::inspect::{Document, Role};
use crate::prefab::{RESERVED, Span, prefab_path};
use crate::scene::Value;
use crate::world::MapObject;

/// What a change cannot be made for.
type Refusal<T = ()> = Result<T, String>;

const FLIPS: [(&str, u32); 2] = [("flip_x", 1 << 31), ("flip_y", 1 << 30)];

impl<S: Syntax> MapFile<'_, S> {
    pub(super) fn patch(&mut self, patches: &[&(Source, Patch)]) -> Result<()> {
        let (design, path, data) = (self.design, self.path, self.data.clone());
        for (source, patch) in patches {
            let apply = |thing: &mut S, is_layer| {
                patch
                    .0
                    .iter()
                    .try_for_each(|change| change_layer(thing, is_layer, change, path))
                    .map_err(|cause| refuse(path, cause))
            };
            match source.item {
                Item::Map => apply(&mut self.root, false)?,
                Item::Layer(_) => {
                    self.with_layer(find_layer(&data, source)?.0, |layer| apply(layer, true))?
                }
                Item::Object(_) | Item::Node(_) => {}
            }
        }
        let mut patches = by_place(&data, patches.iter().map(|(source, patch)| (source, patch)))?;
        self.for_each_layer(|index, layer| {
            let Some(patches) = patches.remove(&index) else { return Ok(()) };
            let mut written = layer.items(List::Objects);
            for (place, patches) in patches {
                let (object, back) =
                    (&data.layers[index].objects()[place], data.projection.inverse());
                let mut editor = ObjectEditor {
                    design,
                    path,
                    back,
                    object,
                    made: unplaced(design, object)?,
                    written: &mut *written[place],
                };
                let mut changes = patches.iter().flat_map(|patch| &patch.0);
                changes
                    .try_for_each(|change| editor.apply(change))
                    .map_err(|cause| object.properties().error(cause))?;
            }
            Ok(())
        })
    }
}

fn read<T: DeserializeOwned>(value: &Value, field: &str) -> Refusal<T> {
    value.read().map_err(|cause| format!("{cause} (in `{field}`)"))
}

/// Returns whether it was a change to one of the properties that are no parameters.
fn change_property(thing: &mut impl Syntax, change: &Change, file: &str) -> Refusal<bool> {
    let Some(name) = change.path.strip_prefix(PROPERTIES).and_then(|rest| rest.strip_prefix('.'))
    else {
        return Ok(false);
    };
    match &change.action {
        _ if name.trim().is_empty() => return Err("a property needs a name".into()),
        Action::Set(value) => set_property(thing, name, value.as_ref()?, file)?,
        _ => thing.remove_property(name),
    }
    Ok(true)
}

/// It keeps the type that it has, if that can hold the value. What has no type in Tiled is written as in a prefab.
pub(super) fn set_property(
    thing: &mut impl Syntax,
    name: &str,
    value: &Value,
    file: &str,
) -> Refusal {
    let old = thing
        .properties()
        .into_iter()
        .rfind(|(own, _)| own == name)
        .map(|(_, kind)| kind)
        .unwrap_or_default();
    let is_color = old == "color" && value.read::<Color>().is_ok();
    let (kind, scalar) = match value {
        Value::Bool(flag) => ("bool", Scalar::Flag(*flag)),
        Value::Int(whole) if i32::try_from(*whole).is_ok() => (
            ["float", "object"].into_iter().find(|kind| *kind == old).unwrap_or("int"),
            Scalar::Number(whole.to_string()),
        ),
        Value::F32(_) | Value::F64(_) => {
            let number = Some(read::<f32>(value, name)?)
                .filter(|number| number.is_finite())
                .ok_or("it must be finite")?;
            (
                if old == "int" && number.fract() == 0.0 && number.abs() < 1e9 {
                    "int"
                } else {
                    "float"
                },
                Scalar::Number((number + 0.0).to_string()),
            )
        }
        _ if is_color => ("color", Scalar::Text(tiled_color(read(value, name)?))),
        Value::Text(text)
            if text
                .contains(|letter: char| letter.is_control() && !letter.is_ascii_whitespace()) =>
        {
            return Err("a map cannot hold control characters".into());
        }
        Value::Text(target) if old == "file" => ("file", Scalar::Text(relative(file, target))),
        Value::Text(text) => ("string", Scalar::text(text)),
        _ if value.has_reference() || value.opaque().is_some() => {
            return Err(format!("a map cannot hold {value}"));
        }
        _ => ("string", Scalar::Text(value.to_string())),
    };
    thing.set_property(name, kind, scalar);
    Ok(())
}

fn tiled_color(color: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.to_bytes()).rotate_right(8))
}

/// The way from a file's folder to another file.
fn relative(from: &str, target: &str) -> String {
    let (mut folder, mut ups) = (path::folder(from), String::new());
    while !target.starts_with(folder) {
        (folder, ups) = (path::folder(&folder[..folder.len() - 1]), ups + "../");
    }
    ups + &target[folder.len()..]
}

fn change_layer(layer: &mut impl Syntax, is_layer: bool, change: &Change, file: &str) -> Refusal {
    const FIELDS: [&str; 5] = ["name", "position", "alpha", "tint", "visible"];
    if change_property(layer, change, file)? {
        return Ok(());
    }
    let (field, Action::Set(value), true) = (&*change.path, &change.action, is_layer) else {
        return Err("a map and its layers have no components, and no prefab to go back to".into());
    };
    let value = value.as_ref()?;
    match field {
        "name" => layer.set("name", Scalar::Text(read(value, field)?)),
        "position" => {
            let offset = read::<Vec2>(value, field)?;
            layer.put_measure("offsetx", offset.x, 0);
            layer.put_measure("offsety", offset.y, 0);
        }
        "alpha" => {
            let alpha = Some(read(value, field)?)
                .filter(|alpha| (0.0..=1.0).contains(alpha))
                .ok_or("it must be from 0 to 1")?;
            layer.put_measure("opacity", alpha, 1);
        }
        "tint" => match read(value, field)? {
            Color::WHITE => layer.unset("tintcolor"),
            tint => layer.set("tintcolor", Scalar::Text(tiled_color(tint))),
        },
        "visible" => layer.put("visible", Scalar::Flag(read(value, field)?), Scalar::Flag(true)),
        _ => return Err(no_such("field of a layer", field, FIELDS)),
    }
    Ok(())
}

struct ObjectEditor<'a, S> {
    design: &'a Design,
    path: &'a str,
    /// From the map's pixels to the measure of its objects.
    back: Affine2,
    object: &'a MapObject,
    /// `None` for a plain one.
    made: Option<Document>,
    written: &'a mut S,
}

impl<S: Syntax> ObjectEditor<'_, S> {
    fn apply(&mut self, change: &Change) -> Refusal {
        if change_property(self.written, change, self.path)? {
            return Ok(());
        }
        let path = &*change.path;
        match (&change.action, path.split_once('.')) {
            (Action::Set(value), Some((OBJECT, field))) => self.set_own(field, value.as_ref()?),
            (Action::Set(value), None) => self.set_field(path, value.as_ref()?),
            (Action::Add(part, _), _) => self.add_part(part),
            (Action::Remove, _) => self.remove_part(path),
            (action, Some((part, field))) => self.change_part(part, field, action),
            (Action::Unset, None) => {
                self.written.remove_property(path);
                Ok(())
            }
        }
    }

    fn set_property(&mut self, name: &str, value: &Value) -> Refusal {
        set_property(self.written, name, value, self.path)
    }

    /// What the prefab says, to which the map adds its own.
    fn base<T: DeserializeOwned + Default>(&self, field: &str) -> T {
        self.made.as_ref().and_then(|made| made.get(field).ok()).unwrap_or_default()
    }

    fn set_field(&mut self, field: &str, value: &Value) -> Refusal {
        let flip = FLIPS.iter().find(|(name, _)| *name == field).filter(|_| self.made.is_none());
        match (field, flip) {
            ("name", _) => {
                self.written.put("name", Scalar::Text(read(value, field)?), Scalar::text(""))
            }
            ("position", _) => {
                let place = self
                    .back
                    .transform_point2(read::<Vec2>(value, field)? - self.base::<Vec2>(field));
                self.written.set_measure("x", place.x);
                self.written.set_measure("y", place.y);
            }
            ("rotation", _) => {
                let degrees = (read::<f32>(value, field)? - self.base::<f32>(field)).to_degrees();
                self.written.put_measure("rotation", degrees, 0);
            }
            ("visible", _) => {
                let is_visible = read(value, field)?;
                self.written.put("visible", Scalar::Flag(is_visible), Scalar::Flag(true));
                if is_visible && self.made.is_some() && !self.base::<bool>(field) {
                    self.set_property(field, value)?;
                }
            }
            _ if self.made.is_some() && RESERVED.contains(&field) => {
                return Err(format!("`{field}` means something else to a map"));
            }
            _ if self.made.is_some() => self.set_property(field, value)?,
            ("scale", _) => self.stretch(read(value, field)?)?,
            (_, Some((_, bit))) => {
                let gid = self
                    .written
                    .get("gid")
                    .map(|_| self.written.number("gid") as i64 as u32)
                    .ok_or("it has no tile of its own")?;
                self.written.set(
                    "gid",
                    Scalar::whole(if read(value, field)? { gid | bit } else { gid & !bit }),
                );
            }
            _ => {
                return Err(format!(
                    "a map cannot hold `{field}` for an object that has no prefab or kind as its class"
                ));
            }
        }
        Ok(())
    }

    /// A plain object has no scale, so its size or its points change.
    fn stretch(&mut self, scale: Vec2) -> Refusal {
        let factor = scale / self.object.0.tile_pose().map_or(Vec2::ONE, |(scale, _)| scale);
        match self.object.0.outline.is_closed_run() {
            Some(_) => self.set_points(
                self.object.points().iter().map(|point| point * factor).collect(),
                None,
            ),
            None => self.set_size(self.object.size() * factor),
        }
    }

    fn set_size(&mut self, size: Vec2) -> Refusal {
        if !size.cmpgt(Vec2::ZERO).all() {
            return Err("its size must be above 0".into());
        }
        self.written.set_measure("width", size.x);
        self.written.set_measure("height", size.y);
        Ok(())
    }

    fn set_points(&mut self, points: Vec<Vec2>, is_closed: Option<bool>) -> Refusal {
        let is_closed = is_closed
            .or(self.object.0.outline.is_closed_run())
            .ok_or("it is no polygon and no polyline")?;
        if points.len() < 2 + usize::from(is_closed) {
            return Err("a line needs two points, and a polygon three".into());
        }
        let points = points.into_iter().map(|point| self.back.transform_vector2(point)).collect();
        self.written.set_shape(&if is_closed {
            ObjectShape::Polygon(points)
        } else {
            ObjectShape::Polyline(points)
        });
        Ok(())
    }

    fn set_own(&mut self, field: &str, value: &Value) -> Refusal {
        match field {
            "class" => {
                let key = if self.written.get("class").is_some() { "class" } else { "type" };
                self.written.put(key, Scalar::Text(read(value, field)?), Scalar::text(""));
                Ok(())
            }
            "size" => self.set_size(read(value, field)?),
            "points" => self.set_points(read(value, field)?, None),
            "closed" => self.set_points(self.object.points().into(), Some(read(value, field)?)),
            _ => Err(no_such("field", field, ["class", "size", "points", "closed"])),
        }
    }

    /// The items of a property that holds a list in RON.
    fn list(&self, name: &str) -> Vec<String> {
        let text = self.object.properties().get::<String>(name).unwrap_or_default();
        let items =
            Span::of_text(name, text, false).and_then(|list| list.items()).unwrap_or_default();
        items.iter().map(|item| item.text().into()).collect()
    }

    fn set_list(&mut self, name: &str, items: &[String]) -> Refusal {
        if items.is_empty() {
            self.written.remove_property(name);
            return Ok(());
        }
        self.set_property(name, &Value::Text(format!("[{}]", items.join(", "))))
    }

    /// Whether its prefab lists a part of this kind.
    fn inherits(&self, kind: &str) -> bool {
        let prefab = prefab_path(self.object.class(), &self.design.factory)
            .and_then(|file| self.design.prefab(&file).ok());
        prefab.is_some_and(|prefab| {
            prefab.description.components.iter().any(|part| part.kind == kind)
        })
    }

    fn change_part(&mut self, part: &str, field: &str, action: &Action) -> Refusal {
        let old =
            self.made.iter().flat_map(|made| made.components()).find(|own| own.kind() == part);
        match (old, action) {
            _ if part.contains('[') => {
                Err("a map can set only the first component of a kind".into())
            }
            (Some(old), _) if part == "ImageAnimation" && !self.inherits(part) => {
                let animation = changed_part(old, field, action, &self.design.factory);
                self.set_property("animation", &Value::Record(animation.fields))
            }
            (_, Action::Set(value)) => {
                // One that its kind gives it is replaced by one that is listed, so that must say all.
                let is_listed = self.inherits(part)
                    || self
                        .written
                        .properties()
                        .iter()
                        .any(|(name, _)| name.split('.').next() == Some(part));
                let whole = old
                    .filter(|_| !is_listed && part != "Motion")
                    .map(|old| changed_part(old, field, action, &self.design.factory));
                whole.iter().flat_map(Document::fields).try_for_each(|(name, value)| {
                    self.set_property(&format!("{part}.{name}"), value)
                })?;
                self.set_property(&format!("{part}.{field}"), value.as_ref()?)
            }
            _ => {
                self.written.remove_property(&format!("{part}.{field}"));
                Ok(())
            }
        }
    }

    fn add_part(&mut self, part: &Document) -> Refusal {
        let kind = part.kind();
        let is_drone = matches!(self.design.factory.require_kind(kind)?.role, Role::Drone(..));
        let quoted = Value::Text(kind.into());
        let mut without = self.list("without");
        if self.made.iter().flat_map(|made| made.components()).any(|old| old.kind() == kind) {
            return Err(format!("it has a `{kind}` already"));
        } else if without.contains(&quoted.to_string()) {
            without.retain(|other| *other != quoted.to_string());
            return self.set_list("without", &without);
        } else if is_drone && self.object.properties().get::<String>("drone").is_err() {
            self.set_property("drone", &quoted)?;
        } else if self.made.is_none() {
            return Err(
                "only an object that has a prefab or a kind as its class has components".into()
            );
        } else if part.fields.is_empty() {
            self.set_list("components", &[self.list("components"), vec![kind.into()]].concat())?;
        }
        part.fields()
            .try_for_each(|(name, value)| self.set_property(&format!("{kind}.{name}"), value))
    }

    fn remove_part(&mut self, kind: &str) -> Refusal {
        let is_of_it = |name: &str| name.split(['.', '(']).next() == Some(kind);
        let mut own = Vec::from_iter(
            self.written
                .properties()
                .into_iter()
                .map(|(name, _)| name)
                .filter(|name| is_of_it(name)),
        );
        if self.object.properties().get::<String>("drone").is_ok_and(|drone| drone == kind) {
            own.extend(["drone", "is_enemy_object"].map(String::from));
        }
        let (gone, listed): (Vec<_>, Vec<_>) =
            self.list("components").into_iter().partition(|item| is_of_it(item));
        own.iter().for_each(|name| self.written.remove_property(name));
        if !gone.is_empty() {
            self.set_list("components", &listed)?;
        }
        if self.inherits(kind) {
            self.set_list(
                "without",
                &[self.list("without"), vec![Value::Text(kind.into()).to_string()]].concat(),
            )
        } else if own.is_empty() && gone.is_empty() {
            Err(format!("a map cannot take the `{kind}` from it"))
        } else {
            Ok(())
        }
    }
}
