//! Fluent's `NUMBER`. The crate's own reads the options, and then follows only one.

use fluent_bundle::types::{FluentNumber, FluentNumberOptions, FluentNumberStyle};
use fluent_bundle::{FluentArgs, FluentValue};
use intl_memoizer::{IntlLangMemoizer, Memoizable};
use num_format::{Grouping, Locale};
use unic_langid::LanguageIdentifier;

/// Plural rules hold the fraction in a `u64`.
const MAX_DIGITS: usize = 18;
/// These write 1234 with no separator, and 12 345 with one.
const LATE_GROUPERS: [&str; 7] = ["be", "bg", "es", "et", "ka", "lv", "pl"];

/// Rounds it and settles its digits, so that the plural is that of what is shown.
pub(super) fn number<'a>(values: &[FluentValue<'a>], given: &FluentArgs) -> FluentValue<'a> {
    let Some(FluentValue::Number(FluentNumber { mut value, mut options })) =
        values.first().cloned()
    else {
        return FluentValue::Error;
    };
    options.merge(given);
    let is_percent = options.style == FluentNumberStyle::Percent;
    if is_percent {
        value *= 100.0;
    }
    let held = |digits: usize| digits.min(MAX_DIGITS) as i32;
    let whole_digits =
        |value: f64| if value.is_normal() { value.abs().log10().floor() as i32 + 1 } else { 1 };
    let mut least = options.minimum_fraction_digits.map_or(0, held);
    let most = match (options.minimum_significant_digits, options.maximum_significant_digits) {
        (None, None) => {
            options.maximum_fraction_digits.map_or(least.max(if is_percent { 0 } else { 3 }), held)
        }
        (_, most) => held(most.unwrap_or(15)).max(1) - whole_digits(value),
    };
    let scale = 10_f64.powi(most.min(MAX_DIGITS as i32).abs());
    let rounded =
        if most < 0 { (value / scale).round() * scale } else { (value * scale).round() / scale };
    value = if rounded.is_finite() { rounded + 0.0 } else { value };
    if let Some(digits) = options.minimum_significant_digits {
        least = (held(digits) - whole_digits(value)).min(MAX_DIGITS as i32);
    }
    options.minimum_fraction_digits = (least > 0).then_some(least as usize);
    // It also tells `format` that the number has been here.
    options.minimum_integer_digits =
        Some(options.minimum_integer_digits.unwrap_or(1).min(MAX_DIGITS));
    FluentValue::Number(FluentNumber { value, options })
}

pub(super) fn format(value: &FluentValue, language: &IntlLangMemoizer) -> Option<String> {
    let FluentValue::Number(number) = value else { return None };
    let width = number.options.minimum_integer_digits.filter(|_| number.value.is_finite())?;
    language.with_try_get((), |custom: &Custom| custom.write(number, width)).ok()
}

/// How a language writes numbers.
struct Custom {
    locale: Locale,
    least_grouped: usize,
}

impl Memoizable for Custom {
    type Args = ();
    type Error = ();

    fn construct(tag: LanguageIdentifier, (): ()) -> Result<Self, ()> {
        let language = tag.language.as_str();
        // The table has their own digits' signs, which do not go with Western ones.
        let is_usable = |locale: &Locale| locale.decimal().is_ascii();
        let found =
            [&tag.to_string(), language].into_iter().find_map(|name| Locale::from_name(name).ok());
        let least_grouped = if LATE_GROUPERS.contains(&language) { 5 } else { 4 };
        Ok(Self { locale: found.filter(is_usable).unwrap_or(Locale::en), least_grouped })
    }
}

impl Custom {
    fn write(&self, number: &FluentNumber, width: usize) -> String {
        let (FluentNumberOptions { style, use_grouping, .. }, plain) =
            (&number.options, number.as_string());
        let digits = plain.trim_start_matches('-');
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let whole = format!("{whole:0>width$}");
        let mut text = String::from(if number.value < 0.0 { self.locale.minus_sign() } else { "" });
        for (digit, following) in whole.chars().zip((0..whole.len()).rev()) {
            text.push(digit);
            let ends_group = match self.locale.grouping() {
                Grouping::Standard => following % 3 == 0,
                Grouping::Indian => following % 2 == 1,
                Grouping::Posix => false,
            };
            if ends_group && following >= 3 && *use_grouping && whole.len() >= self.least_grouped {
                text += self.locale.separator();
            }
        }
        if !fraction.is_empty() {
            text = text + self.locale.decimal() + fraction;
        }
        text + if *style == FluentNumberStyle::Percent { "%" } else { "" }
    }
}
