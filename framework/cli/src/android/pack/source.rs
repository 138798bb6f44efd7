//! Android's XML as text, for a Gradle project.

use super::document::{ANDROID_NAMESPACE, Attribute, Element, Resource, Value};
use crate::markup;
use crate::output::File;

pub fn xml(root: &Element) -> Vec<u8> {
    element(root, &format!(" xmlns:android=\"{ANDROID_NAMESPACE}\""), "").into()
}

pub fn resource(resource: &Resource) -> Option<File> {
    let Resource { type_name, name, value, .. } = resource;
    match value {
        Value::Color(color) => {
            let xml = format!(
                "<resources>\n  <{type_name} name=\"{name}\">#{color:08x}</{type_name}>\n</resources>\n"
            );
            Some((format!("res/values/{name}.xml"), xml.into()))
        }
        Value::Png(path, bytes) => Some((path.to_string(), bytes.clone())),
        Value::Xml(path, root) => Some((path.to_string(), xml(root))),
        _ => None,
    }
}

fn element(element: &Element, namespace: &str, indent: &str) -> String {
    let Element { name, attributes, spellings, children } = element;
    let attributes =
        String::from_iter(attributes.iter().map(|(attribute @ Attribute(name, id), value)| {
            let spelling =
                spellings.iter().find(|spelt| spelt.0 == *attribute).map(|spelt| spelt.1.into());
            let prefix = if id.is_some() { "android:" } else { "" };
            format!(" {prefix}{name}=\"{}\"", spelling.unwrap_or_else(|| spell(value)))
        }));
    if children.is_empty() {
        return format!("{indent}<{name}{namespace}{attributes} />\n");
    }
    let children = String::from_iter(
        children.iter().map(|child| self::element(child, "", &format!("{indent}  "))),
    );
    format!("{indent}<{name}{namespace}{attributes}>\n{children}{indent}</{name}>\n")
}

fn spell(value: &Value) -> String {
    // Android's tools would take these for references, escapes and placeholders.
    let plain = |letter: char| {
        if r"@?\$".contains(letter) {
            format!("\\u{:04x}", u32::from(letter))
        } else {
            letter.into()
        }
    };
    match value {
        Value::Text(text) => markup::escape(&String::from_iter(text.chars().map(plain))),
        Value::Number(number) => number.to_string(),
        Value::Flags(bits) => format!("{bits:#010x}"),
        Value::Bool(truth) => truth.to_string(),
        _ => unreachable!("other values are given a spelling"),
    }
}
