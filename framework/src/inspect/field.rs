use std::any::{Any, type_name};
use std::cell::LazyCell;
use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Fields;
use super::class::{Unplaced, intern};
use super::variants::variants_of;
use crate::scene::{Behavior, Invalid, Opaque, Value, short_name};

pub(super) const CLOSURE: &str = "a closure";

/// What a field of a kind can be: any type that serde can write and read.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a field of a kind",
    note = "derive serde's `Serialize` and `Deserialize` for it",
    note = "or mark the field `#[inspect(base)]` if the type extends it, or `#[inspect(skip)]` if it need not be kept"
)]
pub trait FieldValue: Serialize + DeserializeOwned + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned + 'static> FieldValue for T {}

/// One field of a [`Kind`](crate::Kind), as a tool would show it.
///
/// ```
/// # use footlight::{Field, Value};
/// // For a class that is defined at run time.
/// let lives = Field::declare("lives", "integer", |value| match value {
///     Value::Int(_) => Ok(value.clone()),
///     _ => Err("it must be a whole number".into()),
/// });
/// let lives = lives.with_default(Value::Int(3)).with_range(1.0..=9.0);
/// assert_eq!(lives.default_value(), Some(&Value::Int(3)));
/// ```
#[derive(Clone)]
pub struct Field {
    pub(super) name: &'static str,
    pub(super) former_name: Option<&'static str>,
    pub(super) doc: &'static str,
    pub(super) is_state: bool,
    pub(super) range: Option<RangeInclusive<f64>>,
    /// The range is the usual one, and values outside it are taken too.
    pub(super) is_range_loose: bool,
    /// It is worked out when it is first needed, since that can load an image.
    pub(super) default: Option<Rc<LazyValue>>,
    /// A quick test that can find an object's field at its default, with no value made.
    pub(super) default_test: Option<DefaultTest>,
    /// What it is in a snapshot that is older than it, if it has no default.
    pub(super) fallback: Option<Rc<LazyValue>>,
    /// Only an entity with this behaviour has it.
    pub(crate) needs: Option<Behavior>,
    pub(super) access: Rc<dyn Access>,
    pub(super) value_type: &'static ValueType,
    /// Of a class's field, whose Rust type is only `Value`.
    pub(super) declared: Option<Rc<Declared>>,
}

pub(super) type DefaultTest = Rc<dyn Fn(&dyn Any) -> bool>;
pub(super) type LazyValue = LazyCell<Value, Box<dyn FnOnce() -> Value>>;

pub(super) fn lazy(make: impl FnOnce() -> Value + 'static) -> Option<Rc<LazyValue>> {
    Some(Rc::new(LazyCell::new(Box::new(make))))
}

/// What fails to be written is opaque, and says why.
#[inline]
pub(super) fn value_of<V: FieldValue>(value: &V) -> Value {
    // Points and numbers are most of what a snapshot holds, and need no serde.
    let any: &dyn Any = value;
    if let Some(point) = any.downcast_ref() {
        Value::Vec2(*point)
    } else if let Some(number) = any.downcast_ref() {
        Value::F32(*number)
    } else {
        Value::write(value).unwrap_or_else(unwritten)
    }
}

#[cold]
fn unwritten(cause: Invalid) -> Value {
    Value::Opaque(Opaque::named(&cause.to_string()))
}

pub(super) struct ValueType {
    name: fn() -> &'static str,
    variants: fn() -> &'static [&'static str],
    normalize: fn(&Value) -> Result<Value, Invalid>,
}

pub(super) struct Declared {
    type_name: String,
    accept: Box<Accept>,
}

type Accept = dyn Fn(&Value) -> Result<Value, String>;

/// Reaches a field of an object, whose type the caller vouches for.
pub(super) trait Access {
    fn get(&self, object: &dyn Any) -> Value;

    fn set(&self, object: &mut dyn Any, value: &Value) -> Result<(), String>;
}

/// What a built-in field's setter returns.
pub(crate) trait Outcome {
    fn into_result(self) -> Result<(), String>;
}

impl Outcome for () {
    fn into_result(self) -> Result<(), String> {
        Ok(())
    }
}

impl Outcome for Result<(), String> {
    fn into_result(self) -> Self {
        self
    }
}

/// # Declaring
impl Field {
    /// A parameter for a [`Class`](crate::Class). `accept` checks what a file or a patch gives for it, and returns that in the form
    /// that objects have it in. There, [`Value::to`] reads an entity's name as its id, and a path as its asset.
    pub fn declare(
        name: &str,
        type_name: &str,
        accept: impl Fn(&Value) -> Result<Value, String> + 'static,
    ) -> Self {
        let value_type =
            &ValueType { name: || "", variants: || &[], normalize: |value| Ok(value.clone()) };
        let declared =
            Some(Rc::new(Declared { type_name: type_name.into(), accept: Box::new(accept) }));
        Self { declared, ..Self::of_type(intern(name), Rc::new(Unplaced), value_type) }
    }

    /// Lets a file leave it out.
    #[must_use]
    pub fn with_default(mut self, default: Value) -> Self {
        self.set_default(lazy(move || default));
        self
    }

    /// Describes it, for tools.
    #[must_use]
    pub fn with_doc(self, doc: &str) -> Self {
        Self { doc: intern(doc), ..self }
    }

    /// Has prefabs and patches keep it within a range.
    #[must_use]
    pub fn with_range(self, range: RangeInclusive<f64>) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Has it take the value that older snapshots have under another name. They lose a field that the class no longer has.
    #[must_use]
    pub fn with_former_name(self, name: &str) -> Self {
        Self { former_name: Some(intern(name)), ..self }
    }

    /// Makes it [state](Self::is_state).
    #[must_use]
    pub fn into_state(self) -> Self {
        Self { is_state: true, ..self }
    }
}

impl Field {
    pub(super) fn new<V: FieldValue>(name: &'static str, access: Rc<dyn Access>) -> Self {
        let value_type = &const {
            ValueType {
                name: type_name::<V>,
                variants: variants_of::<V>,
                normalize: |value| value.read::<V>().map(|typed| value_of(&typed)),
            }
        };
        Self::of_type(name, access, value_type)
    }

    fn of_type(name: &'static str, access: Rc<dyn Access>, value_type: &'static ValueType) -> Self {
        let is_optional = (value_type.name)().starts_with("core::option::Option<");
        Self {
            name,
            former_name: None,
            doc: "",
            is_state: false,
            range: None,
            is_range_loose: false,
            default: if is_optional { lazy(Value::default) } else { None },
            default_test: None,
            fallback: None,
            needs: None,
            access,
            value_type,
            declared: None,
        }
    }

    /// What files and patches call it.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Its doc comment.
    pub fn doc(&self) -> &str {
        self.doc.trim()
    }

    /// Its type as Rust writes that, without module paths, such as `Option<Vec2>`.
    pub fn type_name(&self) -> String {
        self.declared
            .as_ref()
            .map_or_else(|| short_name((self.value_type.name)()), |own| own.type_name.clone())
    }

    /// The choices, if it is an enum or an `Option` of one.
    pub fn variants(&self) -> &[&str] {
        (self.value_type.variants)()
    }

    /// The numbers that it takes, if it has said.
    pub fn range(&self) -> Option<RangeInclusive<f64>> {
        self.range.clone()
    }

    /// What it is when a file leaves it out.
    #[inline]
    pub fn default_value(&self) -> Option<&Value> {
        self.default.as_deref().map(|value| &**value)
    }

    /// Whether play changes it. A snapshot keeps such a field, and a prefab does not have it.
    pub fn is_state(&self) -> bool {
        self.is_state
    }

    pub(crate) fn static_name(&self) -> &'static str {
        self.name
    }

    #[inline]
    pub(crate) fn get(&self, object: &dyn Any) -> Value {
        self.access.get(object)
    }

    /// Adds it to `fields`, unless it is at its default and that is not wanted.
    #[inline]
    pub(crate) fn read(&self, object: &dyn Any, with_default: bool, fields: &mut Fields) {
        if with_default || !self.is_plainly_default(object) {
            let value = self.get(object);
            if with_default || self.default_value() != Some(&value) {
                fields.push((self.name.into(), value));
            }
        }
    }

    #[inline]
    pub(super) fn is_plainly_default(&self, object: &dyn Any) -> bool {
        self.default_test.as_ref().is_some_and(|test| test(object))
    }

    pub(super) fn set_default(&mut self, default: Option<Rc<LazyValue>>) {
        (self.default, self.default_test) = (default, None);
    }

    pub(crate) fn set(&self, object: &mut dyn Any, value: &Value) -> Result<(), String> {
        self.access.set(object, value).map_err(|cause| self.blame(&cause))
    }

    pub(crate) fn blame(&self, cause: &dyn fmt::Display) -> String {
        format!("{cause} (in `{}`)", self.name)
    }

    /// The value as its type writes it, if that can read it.
    pub(crate) fn normalize(&self, value: &Value) -> Result<Value, Invalid> {
        (self.value_type.normalize)(value)
    }

    /// As `normalize`, for what a person has given, which must also be in range.
    pub(crate) fn accept(&self, value: &Value) -> Result<Value, Invalid> {
        let normal = match &self.declared {
            Some(declared) => {
                (declared.accept)(value).map_err(|cause| Invalid::new(cause).at(value))?
            }
            None => self.normalize(value)?,
        };
        let Some((&least, &most)) = self.range.as_ref().map(|range| (range.start(), range.end()))
        else {
            return Ok(normal);
        };
        let is_within = match normal {
            Value::F32(number) => (least as f32..=most as f32).contains(&number),
            Value::F64(number) => (least..=most).contains(&number),
            Value::Int(number) => (least..=most).contains(&(number as f64)),
            _ => true,
        };
        if is_within || self.is_range_loose {
            return Ok(normal);
        }
        let wanted = match most {
            f64::INFINITY if least == f64::from(f32::MIN_POSITIVE) => "above 0".into(),
            f64::INFINITY => format!("at least {least}"),
            _ => format!("from {least} to {most}"),
        };
        Err(Invalid::new(format_args!("it must be {wanted}, not {normal}")).at(value))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.type_name())
    }
}
