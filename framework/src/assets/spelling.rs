//! Names that look the same but are spelt differently, as `é` is one character or two.

use harfrust::unicode::{Decomposed, combining_class, decompose};

/// Unicode's normal form D. The shaper has the tables for it, so they cost a game nothing more.
pub(super) fn decomposed(name: &str) -> String {
    if name.is_ascii() {
        return name.into();
    }
    let mut points = Vec::new();
    name.chars().for_each(|letter| push_parts(letter.into(), &mut points));
    for marks in points.split_mut(|point| combining_class(*point) == 0) {
        marks.sort_by_key(|point| combining_class(*point));
    }
    points.into_iter().filter_map(char::from_u32).collect()
}

/// The same for names that differ only in their normal form and their case.
pub(super) fn folded(name: &str) -> String {
    decomposed(name).to_lowercase()
}

fn push_parts(point: u32, parts: &mut Vec<u32>) {
    match decompose(point) {
        None => parts.push(point),
        Some(Decomposed::Singleton(only)) => push_parts(only, parts),
        Some(Decomposed::Pair(base, mark)) => {
            push_parts(base, parts);
            push_parts(mark, parts);
        }
    }
}
