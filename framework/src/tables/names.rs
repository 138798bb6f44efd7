//! How the names that people write meet those in a game's code.

/// The fields of a struct, or the choices of an enum.
pub(super) type Names = &'static [&'static str];

/// Whether a column or a JSON field that no type asks for is only there for people and editors.
pub(super) fn is_note(name: &str) -> bool {
    let words = ["note", "notes", "comment", "comments"];
    name.starts_with(['#', '_', '$']) || words.iter().any(|word| name.eq_ignore_ascii_case(word))
}

/// The name itself, or else the only one that differs by case and word breaks alone, as `max_health`
/// does from `Max Health`.
pub(super) fn find(name: &str, known: Names) -> Option<&'static str> {
    let exact = known.iter().find(|other| **other == name);
    let mut alike = known.iter().filter(|other| letters(other).eq(letters(name)));
    exact.or_else(|| alike.next().filter(|_| alike.next().is_none())).copied()
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    // A mark at the start makes a note, and is no word break.
    let is_break =
        |place, letter: char| place > 0 && (letter.is_whitespace() || "_-".contains(letter));
    let kept = name.char_indices().filter(move |(place, letter)| !is_break(*place, *letter));
    kept.flat_map(|(_, letter)| letter.to_lowercase())
}
