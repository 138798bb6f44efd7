//! Tiled's JSON, as the elements that its XML would have.

use serde_json::{Map, Value};

use crate::assets::text;
use crate::assets::xml::{Element, Place};
use crate::error::{Result, suggestion};

/// Each takes 32 bytes while the file is read.
const MAX_VALUES: usize = 20_000_000;

type Fields = Map<String, Value>;

/// `root` is the name of the element that the file should hold.
pub(super) fn parse(name: &str, source: &str, root: &str) -> Result<Element> {
    let place = Place(name.into(), 0);
    if source.matches(',').count() > MAX_VALUES {
        return Err(
            place.too_large(format!("JSON can have {MAX_VALUES} values; compress the tile layers"))
        );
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
            Some(kind) if !TYPES.contains(&kind) => {
                Err(format!("there is no type of layer `{kind}`{}", suggestion(kind, TYPES)))
            }
            _ => check_layers(layer),
        }
    })
}

struct Converter(Place);

impl Converter {
    fn element(&self, name: &str, fields: &Fields) -> Element {
        let mut element = Element::new(name, self.0.clone());
        let is_own = |key: &str| match key {
            "type" => matches!(name, "object" | "tile"),
            "data" | "image" | "text" => false,
            _ => true,
        };
        let attributes = fields.iter().filter(|(key, _)| is_own(key));
        element
            .attributes
            .extend(attributes.filter_map(|(key, value)| Some((key.clone(), scalar(value)?))));
        // Layers and objects name tiles, so tilesets come first.
        let (first, rest): (Vec<_>, Vec<_>) =
            fields.iter().partition(|(key, _)| key.starts_with("tileset"));
        for (key, value) in first.into_iter().chain(rest) {
            self.add_children(&mut element, key, value, fields);
        }
        element
    }

    fn add_children(&self, parent: &mut Element, key: &str, value: &Value, fields: &Fields) {
        let each = |name| objects(value).map(move |it| self.element(name, it));
        match key {
            "tilesets" | "tileset" => parent.children.extend(each("tileset")),
            "objects" | "object" => parent.children.extend(each("object")),
            "objectgroup" | "tileoffset" | "grid" => parent.children.extend(each(key)),
            "layers" => parent.children.extend(objects(value).map(|layer| {
                let kind =
                    layer.get("type").and_then(Value::as_str).filter(|kind| *kind != "tilelayer");
                self.element(kind.unwrap_or("layer"), layer)
            })),
            "tiles" => match value {
                // Before Tiled 1.2 they were listed by id.
                Value::Object(by_id) => {
                    parent.children.extend(by_id.iter().filter_map(|(id, tile)| {
                        Some(with(self.element("tile", tile.as_object()?), "id", Some(id.clone())))
                    }))
                }
                _ => parent.children.extend(each("tile")),
            },
            "animation" => parent.children.push(self.holding(key, each("frame"))),
            "properties" => parent.children.push(self.properties(value)),
            "image" => {
                let image = with(self.holding(key, []), "source", scalar(value));
                parent.children.push(with(
                    image,
                    "trans",
                    fields.get("transparentcolor").and_then(scalar),
                ));
            }
            "ellipse" | "point" | "capsule" if value == true => {
                parent.children.push(self.holding(key, []))
            }
            "polygon" | "polyline" => {
                let number =
                    |point: &Fields, axis| point.get(axis).and_then(scalar).unwrap_or_default();
                let points =
                    objects(value).map(|it| format!("{},{} ", number(it, "x"), number(it, "y")));
                parent.children.push(with(self.holding(key, []), "points", Some(points.collect())));
            }
            "text" if parent.name == "object" => {
                let text = value.get("text").and_then(scalar).unwrap_or_default();
                parent
                    .children
                    .extend(each(key).map(|element| Element { text: text.clone(), ..element }));
            }
            "data" if parent.name == "chunk" => parent.text = cells(value),
            "data" | "chunks" => {
                let data = if key == "data" {
                    Element { text: cells(value), ..self.holding(key, []) }
                } else {
                    self.holding("data", each("chunk"))
                };
                let encoding = fields.get("encoding").and_then(scalar).filter(|it| it != "csv");
                let data = with(data, "encoding", encoding.or(Some("array".into())));
                parent.children.push(with(
                    data,
                    "compression",
                    fields.get("compression").and_then(scalar),
                ));
            }
            _ => {}
        }
    }

    /// From a list of typed ones, or from the plain values by name that a class or an old file has.
    fn properties(&self, value: &Value) -> Element {
        let named = |element, name: Option<String>| with(element, "name", name);
        match value {
            Value::Object(plain) => {
                let each = plain.iter().map(|(name, it)| {
                    named(self.property("property", None, it), Some(name.clone()))
                });
                self.holding("properties", each)
            }
            _ => {
                let each = objects(value)
                    .map(|it| named(self.typed("property", it), it.get("name").and_then(scalar)));
                self.holding("properties", each)
            }
        }
    }

    fn typed(&self, tag: &str, fields: &Fields) -> Element {
        self.property(
            tag,
            fields.get("type").and_then(Value::as_str),
            fields.get("value").unwrap_or(&Value::Null),
        )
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
        let text = value.as_bool().map(|it| it.to_string()).or_else(|| scalar(value));
        with(
            with(self.holding(tag, children), "type", Some(kind.unwrap_or(guess).into())),
            "value",
            text,
        )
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
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .filter_map(Value::as_object)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::Bool(it) => Some(u8::from(*it).to_string()),
        Value::Number(it) => Some(it.to_string().trim_end_matches(".0").into()),
        Value::String(it) => Some(it.clone()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}

fn cells(data: &Value) -> String {
    // Some JSON writers know no integers.
    scalar(data).unwrap_or_else(|| {
        data.to_string().replace(']', ",").replace(".0,", ",").trim_matches(['[', ',']).into()
    })
}
