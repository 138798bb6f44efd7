//! The values that go into a message.

use fluent_bundle::{FluentArgs, FluentValue};

/// Plural rules hold the fraction in a `u64`.
const MAX_FRACTION_DIGITS: usize = 18;

/// What fills a gap in a translation: a number, which also picks a plural, or text, which stays text.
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

/// Fluent's `NUMBER`. The crate's own rounds nothing, and pads with as many zeros as a file asks for.
pub(super) fn number<'a>(values: &[FluentValue<'a>], options: &FluentArgs) -> FluentValue<'a> {
    let Some(FluentValue::Number(mut number)) = values.first().cloned() else {
        return FluentValue::Error;
    };
    number.options.merge(options);
    let held = |digits: Option<usize>| digits.map(|count| count.min(MAX_FRACTION_DIGITS));
    number.options.minimum_fraction_digits =
        held(number.options.minimum_fraction_digits).filter(|count| *count > 0);
    if let Some(digits) = held(number.options.maximum_fraction_digits) {
        let scale = 10_f64.powi(digits as i32);
        let rounded = (number.value * scale).round() / scale;
        number.value = if rounded.is_finite() { rounded + 0.0 } else { number.value };
    }
    FluentValue::Number(number)
}
