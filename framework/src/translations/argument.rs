//! The values that go into a message.

use fluent_bundle::FluentValue;

use crate::text::Markup;

/// A value for a variable in a translated message. It is either a number, which also selects the plural form, or
/// text, which is never read as a number.
///
/// ```
/// # use footlight::prelude::*;
/// // For the message `found = { $name } has found { $count } coins`.
/// fn announce(name: &str, count: u32, cx: &Context) -> String {
///     cx.tr_with("found", &[("name", name.into()), ("count", count.into())])
/// }
/// ```
#[derive(Clone, Debug)]
pub struct TextArgument(pub(super) FluentValue<'static>);

macro_rules! numbers {
    ($($kind:ty),*) => {$(
        impl From<$kind> for TextArgument {
            fn from(number: $kind) -> Self {
                Self(number.into())
            }
        }
    )*};
}

/// As it would be printed: 0.1 does not become 0.10000000149.
impl From<f32> for TextArgument {
    fn from(number: f32) -> Self {
        number.to_string().parse::<f64>().unwrap_or(f64::NAN).into()
    }
}

numbers!(i32, i64, u32, u64, usize, f64);

impl From<&str> for TextArgument {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for TextArgument {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl TextArgument {
    /// As it must be written in markup.
    pub(super) fn escaped(&self) -> Self {
        match &self.0 {
            FluentValue::String(text) => Markup::escape(text).into(),
            _ => self.clone(),
        }
    }
}
