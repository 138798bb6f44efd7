//! Tiled's JSON, as the elements that its XML would have.

use serde_json::{Map, Value};

use crate::assets::text;
use crate::assets::xml::{Element, Place};
use crate::error::Result;
use crate::error::no_such;

/// Each takes 32 bytes while the file is read.
const MAX_VALUES: usize = 20_000_000;

type Fields = Map<String, Value>;

/// `root` is the name of the element that the file should hold.
pub(super) fn parse(name: &str, source: &str, root: &str) -> Result<Element> {
    let place = Place(name.into(), 0);
    if source.matches(',').count() > MAX_VALUES {
        let cause = format!("JSON can have {MAX_VALUES} values; compress the tile layers");
        return Err(place.too_large(cause));
    }
    let fields: Fields = text::parse_json(name, source, &format!("a Tiled {root}"))?;
    check_layers(&fields).map_err(|cause| place.error(cause))?;
    let kind = fields.get("type").and_then(Value::as_str).unwrap_or(root);
    Ok(Converter(place).element(kind, &fields))
}

/// A layer of another type would be passed over, as an unknown element is.
fn check_layers(parent: &Fields) -> Result<(), String> {
    const TYPES: [&str; 4] = ["tilelayer", "objectgroup", "imagelayer", "group"];
    parent.get("layers").into_iter().flat_map(objects).try_for_each(|layer| {
        match layer.get("type").and_then(Value::as_str) {
            Some(kind) if !TYPES.contains(&kind) => Err(no_such("type of layer", kind, TYPES)),
            _ => check_layers(layer),
        }
    })
}

struct Converter(Place);

impl Converter {
    fn element(&self, name: &str, fields: &Fields) -> Element {
        let mut element = Element::new(name, self.0.clone());
        let plain = fields.iter().filter(|(key, _)| *key != "data");
        element
            .attributes
            .extend(plain.filter_map(|(key, value)| Some((key.clone(), scalar(value)?))));
        for (key, value) in fields {
            self.add_children(&mut element, key, value, fields);
        }
        element
    }

    fn add_children(&self, parent: &mut Element, key: &str, value: &Value, fields: &Fields) {
        let each = |name| objects(value).map(move |child| self.element(name, child));
        let sibling = |key| fields.get(key).and_then(scalar);
        match key {
            "tilesets" | "tileset" => parent.children.extend(each("tileset")),
            "objects" | "object" => parent.children.extend(each("object")),
            "objectgroup" | "tileoffset" | "grid" => parent.children.extend(each(key)),
            "layers" => parent.children.extend(objects(value).map(|layer| {
                let kind =
                    layer.get("type").and_then(Value::as_str).filter(|kind| *kind != "tilelayer");
                self.element(kind.unwrap_or("layer"), layer)
            })),
            // Before Tiled 1.2 they were listed by id.
            "tiles" if value.is_object() => {
                for (id, tile) in value.as_object().into_iter().flatten() {
                    let tiles = objects(tile).map(|tile| self.element("tile", tile));
                    parent.children.extend(tiles.map(|tile| with(tile, "id", Some(id.clone()))));
                }
            }
            "tiles" => parent.children.extend(each("tile")),
            "animation" => parent.children.push(self.holding(key, each("frame"))),
            "properties" => parent.children.push(self.properties(value)),
            "image" => {
                let image = with(self.holding(key, []), "source", scalar(value));
                parent.children.push(with(image, "trans", sibling("transparentcolor")));
            }
            "ellipse" | "point" | "capsule" if value == true => {
                parent.children.push(self.holding(key, []))
            }
            "polygon" | "polyline" => {
                let number =
                    |point: &Fields, axis| point.get(axis).and_then(scalar).unwrap_or_default();
                let points = objects(value)
                    .map(|point| format!("{},{} ", number(point, "x"), number(point, "y")));
                parent.children.push(with(self.holding(key, []), "points", Some(points.collect())));
            }
            "text" if parent.name == "text" => parent.text = scalar(value).unwrap_or_default(),
            "text" => parent.children.extend(each(key)),
            "data" if parent.name == "chunk" => parent.text = cells(value),
            "data" | "chunks" => {
                let data = if key == "data" {
                    Element { text: cells(value), ..self.holding(key, []) }
                } else {
                    self.holding("data", each("chunk"))
                };
                let encoding = sibling("encoding").filter(|name| name != "csv");
                let data = with(data, "encoding", encoding.or(Some("array".into())));
                parent.children.push(with(data, "compression", sibling("compression")));
            }
            _ => {}
        }
    }

    /// From a list of typed ones, or from the plain values by name that a class or an old file has.
    fn properties(&self, value: &Value) -> Element {
        let plain = |(name, value): (&String, _)| {
            with(self.property("property", None, value), "name", Some(name.clone()))
        };
        match value {
            Value::Object(by_name) => self.holding("properties", by_name.iter().map(plain)),
            _ => self.holding("properties", objects(value).map(|one| self.typed("property", one))),
        }
    }

    fn typed(&self, tag: &str, fields: &Fields) -> Element {
        let kind = fields.get("type").and_then(Value::as_str);
        let property = self.property(tag, kind, fields.get("value").unwrap_or(&Value::Null));
        with(property, "name", fields.get("name").and_then(scalar))
    }

    fn property(&self, tag: &str, kind: Option<&str>, value: &Value) -> Element {
        let (guess, children) = match value {
            Value::Bool(_) => ("bool", Vec::new()),
            Value::Number(number) => (if number.is_f64() { "float" } else { "int" }, Vec::new()),
            Value::Null | Value::String(_) => ("string", Vec::new()),
            Value::Array(_) => {
                ("list", objects(value).map(|item| self.typed("item", item)).collect())
            }
            Value::Object(_) => ("class", vec![self.properties(value)]),
        };
        let text = value.as_bool().map(|flag| flag.to_string()).or_else(|| scalar(value));
        let element = Element { text: text.unwrap_or_default(), ..self.holding(tag, children) };
        with(element, "type", Some(kind.unwrap_or(guess).into()))
    }

    fn holding(&self, name: &str, children: impl IntoIterator<Item = Element>) -> Element {
        Element { children: children.into_iter().collect(), ..Element::new(name, self.0.clone()) }
    }
}

fn with(mut element: Element, attribute: &str, value: Option<String>) -> Element {
    element.attributes.extend(value.map(|value| (attribute.into(), value)));
    element
}

/// The objects in a list, or the one that it is.
fn objects(value: &Value) -> impl Iterator<Item = &Fields> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Value::as_object)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::Bool(flag) => Some(u8::from(*flag).to_string()),
        Value::Number(number) => Some(number.to_string().trim_end_matches(".0").into()),
        Value::String(text) => Some(text.clone()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}

fn cells(data: &Value) -> String {
    // Some JSON writers know no integers.
    scalar(data).unwrap_or_else(|| {
        data.to_string().replace(']', ",").replace(".0,", ",").trim_matches(['[', ',']).into()
    })
}
