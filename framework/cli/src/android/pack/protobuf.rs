//! An app bundle's documents. Field numbers are those of aapt2's `Resources.proto` and bundletool's
//! `config.proto` and `files.proto`.

use std::collections::BTreeSet;

use super::document::{ANDROID_NAMESPACE, APP_PACKAGE, Attribute, Element, Resource, Value};
use crate::android::Abi;

/// bundletool picks its defaults by the version that a bundle names.
const BUNDLETOOL_VERSION: &str = "1.17.2";

/// An `XmlNode`.
pub fn xml(root: &Element) -> Vec<u8> {
    let namespace = Message::new().bytes(1, "android").bytes(2, ANDROID_NAMESPACE);
    Message::new().bytes(1, element(root).bytes(1, namespace)).0
}

/// A `ResourceTable`.
pub fn table(package: &str, resources: &[Resource]) -> Vec<u8> {
    let id = |number: u32| Message::new().number(1, number);
    let types = resources.iter().map(|resource| {
        let configuration = Message::new().number(18, resource.density.into());
        let value = Message::new().bytes(4, item(&resource.value));
        let configured = Message::new().bytes(1, configuration).bytes(2, value);
        let entry = Message::new().bytes(1, id(0)).bytes(2, resource.name).bytes(6, configured);
        Message::new().bytes(1, id(resource.type_id())).bytes(2, resource.type_name).bytes(3, entry)
    });
    Message::new()
        .bytes(2, Message::new().bytes(1, id(APP_PACKAGE)).bytes(2, package).each(3, types))
        .0
}

/// A `BundleConfig` that keeps libraries uncompressed and aligned to 16 KB.
pub fn bundle_config() -> Vec<u8> {
    const PAGE_ALIGNMENT_16K: u32 = 2;
    let uncompressed = Message::new().number(1, true.into()).number(2, PAGE_ALIGNMENT_16K);
    let tool = Message::new().bytes(2, BUNDLETOOL_VERSION);
    Message::new().bytes(1, tool).bytes(2, Message::new().bytes(2, uncompressed)).0
}

/// A `NativeLibraries`, which says which phones get which folder.
pub fn native_folders(abis: impl Iterator<Item = Abi>) -> Vec<u8> {
    let folders = BTreeSet::from_iter(abis).into_iter().map(|abi| {
        let alias = match abi {
            Abi::Arm32 => 2,
            Abi::Arm64 => 3,
            Abi::X86_64 => 5,
        };
        let targeting = Message::new().bytes(1, Message::new().number(1, alias));
        Message::new().bytes(1, format!("lib/{}", abi.name())).bytes(2, targeting)
    });
    Message::new().each(1, folders).0
}

fn element(element: &Element) -> Message {
    let attributes = element.attributes.iter().map(|(Attribute(name, id), value)| {
        // bundletool reads text from the source form, and aapt2 would look for escapes in that.
        let source = if let Value::Text(text) = value { text.as_str() } else { "" };
        let attribute = Message::new().bytes(2, name).bytes(3, source);
        match id {
            Some(id) => attribute.bytes(1, ANDROID_NAMESPACE).number(5, *id).bytes(6, item(value)),
            None => attribute,
        }
    });
    let children =
        element.children.iter().map(|child| Message::new().bytes(1, self::element(child)));
    Message::new().bytes(3, element.name).each(4, attributes).each(5, children)
}

fn item(value: &Value) -> Message {
    let file = |path: &str, kind: u32| (5, Message::new().bytes(1, path).number(2, kind));
    let primitive = |field: u32, data: u32| (7, Message::new().number(field, data));
    let (field, contents) = match value {
        Value::Reference(id) => (1, Message::new().number(2, *id)),
        Value::Text(text) => (2, Message::new().bytes(1, text)),
        Value::Png(path, _) => file(path, 1),
        Value::Xml(path, _) => file(path, 3),
        Value::Number(number) => primitive(6, *number),
        Value::Flags(flags) => primitive(7, *flags),
        Value::Bool(truth) => primitive(8, (*truth).into()),
        Value::Color(color) => primitive(9, *color),
    };
    Message::new().bytes(field, contents)
}

/// The two wire types that these documents use.
struct Message(Vec<u8>);

impl Message {
    fn new() -> Self {
        Self(Vec::new())
    }

    fn number(self, field: u32, number: u32) -> Self {
        self.varint(field << 3).varint(number)
    }

    /// A string or a message.
    fn bytes(self, field: u32, bytes: impl AsRef<[u8]>) -> Self {
        let mut longer = self.varint(field << 3 | 2).varint(bytes.as_ref().len() as u32);
        longer.0.extend(bytes.as_ref());
        longer
    }

    fn each(self, field: u32, messages: impl Iterator<Item = Self>) -> Self {
        messages.fold(self, |all, message| all.bytes(field, message))
    }

    fn varint(mut self, mut number: u32) -> Self {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
        self
    }
}

impl AsRef<[u8]> for Message {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}
