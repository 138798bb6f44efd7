//! Sums of whole numbers that would make the interpreter panic, which ends a game on a phone or in a browser.

use bladeink::story::external_functions::{ExternalFunctionError, ExternalFunctionResult};
use bladeink::value_type::ValueType;

/// Each operator, and the external function that takes its place.
pub(super) const OPERATORS: [(&str, &str); 3] =
    [("/", "__divide"), ("%", "__remainder"), ("*", "__multiply")];

/// One instruction takes the place of one, so saved places stay right. Within a string, a quote would be escaped.
pub(super) fn guarded(json: &str) -> String {
    OPERATORS.iter().fold(json.into(), |json: String, (sign, name)| {
        json.replace(&format!(r#","{sign}""#), &format!(r#",{{"x()":"{name}","exArgs":2}}"#))
    })
}

pub(super) fn calculate(name: &str, arguments: &[ValueType]) -> ExternalFunctionResult {
    let whole = |value: &ValueType| match *value {
        ValueType::Int(number) => Some(number),
        ValueType::Bool(flag) => Some(flag.into()),
        _ => None,
    };
    let real = |value: &ValueType| {
        if let ValueType::Float(number) = *value {
            Some(number)
        } else {
            whole(value).map(|number| number as f32)
        }
    };
    let both = || arguments.first().zip(arguments.get(1));
    let result = match (
        both().and_then(|(a, b)| whole(a).zip(whole(b))),
        both().and_then(|(a, b)| real(a).zip(real(b))),
        name,
    ) {
        (_, Some((_, 0.0)), "__divide" | "__remainder") => {
            return Err(ExternalFunctionError::new("it divides by zero"));
        }
        (Some((a, b)), _, "__divide") => a.wrapping_div(b).into(),
        (Some((a, b)), _, "__remainder") => a.wrapping_rem(b).into(),
        (Some((a, b)), ..) => a.wrapping_mul(b).into(),
        (_, Some((a, b)), "__divide") => (a / b).into(),
        (_, Some((a, b)), "__remainder") => (a % b).into(),
        (_, Some((a, b)), _) => (a * b).into(),
        _ => return Err(ExternalFunctionError::new("only numbers can be multiplied or divided")),
    };
    Ok(Some(result))
}
