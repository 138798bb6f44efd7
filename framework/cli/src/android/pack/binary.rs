//! Android's binary XML and resource table, as `ResourceTypes.h` lays them out: nested chunks of
//! little-endian words. Two 16-bit fields that share a word are written here as one.

use super::document::{ANDROID_NAMESPACE, APP_PACKAGE, Attribute, Element, Resource, Value};

const STRING_POOL: u16 = 0x001;
const TABLE: u16 = 0x002;
const XML: u16 = 0x003;
const START_NAMESPACE: u16 = 0x100;
const END_NAMESPACE: u16 = 0x101;
const START_ELEMENT: u16 = 0x102;
const END_ELEMENT: u16 = 0x103;
const RESOURCE_MAP: u16 = 0x180;
const PACKAGE: u16 = 0x200;
const TYPE: u16 = 0x201;
const TYPE_SPEC: u16 = 0x202;

const NO_STRING: u32 = u32::MAX;
const CHUNK_START_BYTES: usize = 8;

pub fn xml(root: &Element) -> Vec<u8> {
    // The resource map gives an id to each of the first strings.
    let mut named = Vec::new();
    collect_android_attributes(root, &mut named);
    let mut strings = Strings(named.iter().map(|attribute| attribute.0.into()).collect());
    let ids = Vec::from_iter(named.iter().filter_map(|attribute| attribute.1));

    let namespace = [strings.index("android"), strings.index(ANDROID_NAMESPACE)];
    let elements = element(root, &mut strings);
    let body = [
        strings.pool(),
        chunk(RESOURCE_MAP, &[], &words(&ids)),
        node(START_NAMESPACE, &namespace),
        elements,
        node(END_NAMESPACE, &namespace),
    ];
    chunk(XML, &[], &body.concat())
}

pub fn table(package: &str, resources: &[Resource]) -> Vec<u8> {
    let (mut values, mut type_names, mut names) = <(Strings, Strings, Strings)>::default();
    let mut types = Vec::new();
    for resource in resources {
        assert_eq!(type_names.index(resource.type_name) + 1, resource.type_id());
        types.extend(chunk(TYPE_SPEC, &[resource.type_id(), 1], &words(&[0])));

        let mut configuration = [0; 16];
        configuration[0] = size_of_val(&configuration) as u32;
        configuration[3] = u32::from(resource.density) << 16;
        // The entries start after the header and the one entry's offset.
        let entries_start = (CHUNK_START_BYTES + 12 + size_of_val(&configuration) + 4) as u32;
        let header = [&[resource.type_id(), 1, entries_start][..], &configuration].concat();
        let [kind, data] = value(&resource.value, &mut values);
        let (offset, entry_bytes) = (0, 8);
        types.extend(chunk(
            TYPE,
            &header,
            &words(&[offset, entry_bytes, names.index(resource.name), kind, data]),
        ));
    }

    let mut name = [0; 64];
    for (place, unit) in package.encode_utf16().take(127).enumerate() {
        name[place / 2] |= u32::from(unit) << (place % 2 * 16);
    }
    let (type_names, names) = (type_names.pool(), names.pool());
    let type_names_start = (CHUNK_START_BYTES + 4 + size_of_val(&name) + 20) as u32;
    let starts = [type_names_start, 0, type_names_start + type_names.len() as u32, 0, 0];
    let header = [&[APP_PACKAGE][..], &name, &starts].concat();
    let package = chunk(PACKAGE, &header, &[type_names, names, types].concat());
    chunk(TABLE, &[1], &[values.pool(), package].concat())
}

fn collect_android_attributes(element: &Element, found: &mut Vec<Attribute>) {
    for (attribute, _) in &element.attributes {
        if attribute.1.is_some() && !found.contains(attribute) {
            found.push(*attribute);
        }
    }
    element.children.iter().for_each(|child| collect_android_attributes(child, found));
}

fn element(element: &Element, strings: &mut Strings) -> Vec<u8> {
    // Attributes start 20 bytes in, and take 20 each.
    const ATTRIBUTE_LAYOUT: u32 = 20 | 20 << 16;
    let name = strings.index(element.name);
    let mut start = vec![NO_STRING, name, ATTRIBUTE_LAYOUT, element.attributes.len() as u32, 0];
    for (Attribute(name, id), given) in &element.attributes {
        let namespace = id.map_or(NO_STRING, |_| strings.index(ANDROID_NAMESPACE));
        let [kind, data] = value(given, strings);
        let raw = if matches!(given, Value::Text(_)) { data } else { NO_STRING };
        start.extend([namespace, strings.index(name), raw, kind, data]);
    }
    let mut bytes = node(START_ELEMENT, &start);
    bytes.extend(element.children.iter().flat_map(|child| self::element(child, strings)));
    bytes.extend(node(END_ELEMENT, &[NO_STRING, name]));
    bytes
}

/// A `Res_value`: its size and type, then its data.
fn value(value: &Value, strings: &mut Strings) -> [u32; 2] {
    let (kind, data) = match value {
        Value::Reference(id) => (0x01, *id),
        Value::Text(text) => (0x03, strings.index(text)),
        Value::Png(path, _) | Value::Xml(path, _) => (0x03, strings.index(path)),
        Value::Number(number) => (0x10, *number),
        Value::Flags(flags) => (0x11, *flags),
        Value::Bool(truth) => (0x12, if *truth { u32::MAX } else { 0 }),
        Value::Color(color) => (0x1c, *color),
    };
    [8 | kind << 24, data]
}

/// Every node claims line 1, and has no comment.
fn node(kind: u16, body: &[u32]) -> Vec<u8> {
    chunk(kind, &[1, NO_STRING], &words(body))
}

fn chunk(kind: u16, header: &[u32], body: &[u8]) -> Vec<u8> {
    let header_bytes = (CHUNK_START_BYTES + size_of_val(header)) as u32;
    let start = [u32::from(kind) | header_bytes << 16, header_bytes + body.len() as u32];
    [&words(&start), &words(header), body].concat()
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[derive(Default)]
struct Strings(Vec<String>);

impl Strings {
    fn index(&mut self, text: &str) -> u32 {
        let known = self.0.iter().position(|known| known == text);
        known.unwrap_or_else(|| {
            self.0.push(text.into());
            self.0.len() - 1
        }) as u32
    }

    /// In UTF-16. No setting is long enough to need a second unit for its length.
    fn pool(&self) -> Vec<u8> {
        let (mut offsets, mut data) = (Vec::new(), Vec::new());
        for text in &self.0 {
            offsets.push(data.len() as u32);
            let units = Vec::from_iter(text.encode_utf16());
            data.extend(
                [&[units.len() as u16][..], &units, &[0]]
                    .concat()
                    .into_iter()
                    .flat_map(u16::to_le_bytes),
            );
        }
        data.resize(data.len().next_multiple_of(4), 0);
        let data_start = (CHUNK_START_BYTES + 20 + 4 * offsets.len()) as u32;
        chunk(
            STRING_POOL,
            &[offsets.len() as u32, 0, 0, data_start, 0],
            &[words(&offsets), data].concat(),
        )
    }
}
