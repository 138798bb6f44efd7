//! `math.random`, from the scene's source.

use footlight::Random;

use super::{Call, Library};
use crate::site;
use crate::vm::{Outcome, Val};

pub const MATH: Library = &[
    ("random", random),
    ("randomseed", |call| {
        let seed = call.optional(0, Call::integer)?;
        site::with(call.runtime, |site| {
            seed.into_iter().for_each(|seed| *site.random() = Random::new(seed.cast_unsigned()));
            Ok(Val::Nil)
        })
    }),
];

fn random(call: &Call) -> Outcome {
    let range = match call.arguments.len() {
        0 => None,
        1 if call.integer(0)? == 0 => Some((i64::MIN, i64::MAX)),
        1 => Some((1, call.integer(0)?)),
        _ => Some((call.integer(0)?, call.integer(1)?)),
    };
    if range.is_some_and(|(least, most)| least > most) {
        return call.error("the interval is empty");
    }
    let bits = site::with(call.runtime, |site| Ok(site.random().bits()))?;
    Ok(match range {
        None => Val::Float((bits >> 11) as f64 / (1_u64 << 53) as f64),
        Some((least, most)) => {
            let offset = (u128::from(bits) * (u128::from(most.abs_diff(least)) + 1)) >> 64;
            Val::Int(least.wrapping_add_unsigned(offset as u64))
        }
    })
}
