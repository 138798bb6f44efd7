//! Android's compiled XML and resources, before they take an APK's or a bundle's form.

pub const ANDROID_NAMESPACE: &str = "http://schemas.android.com/apk/res/android";
/// The first byte of the id of an app's own resource.
pub const APP_PACKAGE: u32 = 0x7f;

pub struct Element {
    pub name: &'static str,
    /// In ascending order of id, which Android's lookup relies on.
    pub attributes: Vec<(Attribute, Value)>,
    /// What a source file writes for a value, where that is not the value itself.
    pub spellings: Vec<(Attribute, &'static str)>,
    pub children: Vec<Element>,
}

/// A name, and its id if it is in the `android` namespace. Android reads the id alone.
#[derive(Clone, Copy, PartialEq)]
pub struct Attribute(pub &'static str, pub Option<u32>);

pub enum Value {
    Text(String),
    Number(u32),
    Flags(u32),
    Bool(bool),
    /// As `0xaarrggbb`.
    Color(u32),
    /// A resource's id.
    Reference(u32),
    Png(&'static str, Vec<u8>),
    Xml(&'static str, Element),
}

/// The only resource of its type, with one value.
pub struct Resource {
    pub id: u32,
    pub type_name: &'static str,
    pub name: &'static str,
    /// The dots per inch that it is made for, or 0.
    pub density: u16,
    pub value: Value,
}

impl Element {
    pub fn new(name: &'static str) -> Self {
        Self { name, attributes: Vec::new(), spellings: Vec::new(), children: Vec::new() }
    }

    pub fn with(mut self, attribute: Attribute, value: impl Into<Value>) -> Self {
        self.attributes.push((attribute, value.into()));
        self.attributes.sort_by_key(|(Attribute(_, id), _)| id.unwrap_or(u32::MAX));
        self
    }

    pub fn with_spelt(
        mut self,
        attribute: Attribute,
        value: impl Into<Value>,
        spelling: &'static str,
    ) -> Self {
        self.spellings.push((attribute, spelling));
        self.with(attribute, value)
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Element>) -> Self {
        self.children.extend(children);
        self
    }
}

impl Attribute {
    /// `index` is its place among the attributes in Android's `public.xml`.
    pub const fn android(name: &'static str, index: u32) -> Self {
        Self(name, Some(0x0101_0000 + index))
    }
}

impl Resource {
    pub const fn id_of_type(type_id: u32) -> u32 {
        APP_PACKAGE << 24 | type_id << 16
    }

    pub fn type_id(&self) -> u32 {
        self.id >> 16 & 0xff
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}
