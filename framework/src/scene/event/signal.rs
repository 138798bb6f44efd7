use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result};
use crate::scene::Value;

/// An event that is a name and perhaps a payload, which a data file can give. A listener hears every signal, and
/// picks its own.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let frog = scene.add(Sprite::new());
/// scene.listen_to(frog, 0, |signal: &mut Signal, cx| {
///     if signal.name() == "vanish" {
///         cx.remove(cx.me());
///     }
///     Propagation::Continue
/// });
/// scene.send(frog, Signal::new("vanish"));
/// assert!(!scene.contains(frog));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[doc(alias("emit"))]
pub struct Signal {
    name: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "is_none")]
    pub(crate) payload: Value,
}

fn is_none(value: &Value) -> bool {
    matches!(value, Value::None)
}

impl Eq for Signal {}

impl Hash for Signal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Signal {
    /// A signal of this name, with no payload.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), payload: Value::None }
    }

    /// Has it carry any value that serde can write, which can hold entities.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// let signal = Signal::new("reward").with_payload(("gold", 25));
    /// assert_eq!(signal.payload::<(String, u32)>()?, ("gold".into(), 25));
    /// # Ok::<(), footlight::Error>(())
    /// ```
    ///
    /// # Panics
    /// If the value's own `Serialize` fails.
    #[must_use]
    #[track_caller]
    pub fn with_payload(self, payload: impl Serialize) -> Self {
        match Value::write(&payload) {
            Ok(payload) => Self { payload, ..self },
            Err(cause) => panic!("the signal `{}` cannot carry its payload: {cause}", self.name),
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it carries. Ask for an `Option` where it may carry nothing.
    ///
    /// # Errors
    /// If that does not have the form of a `T`, as when a prefab has given something else.
    pub fn payload<T: DeserializeOwned>(&self) -> Result<T> {
        self.payload.read().map_err(|cause| {
            Error::new(ErrorKind::InvalidData, format!("the payload of `{}`", self.name), cause)
        })
    }

    /// What it carries, for code that does not know the type.
    pub fn value(&self) -> &Value {
        &self.payload
    }

    /// The name of an event that is a signal.
    pub(crate) fn name_of(event: &dyn std::any::Any) -> Option<&str> {
        event.downcast_ref().map(Self::name)
    }
}
