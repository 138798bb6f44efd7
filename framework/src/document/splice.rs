//! Adds an item between some brackets of a file, or takes one out, in the style that they are written in.

use std::ops::Range;

/// Bytes to replace, and with what. Several are in order.
pub(crate) type Splices = Vec<(Range<usize>, String)>;

pub(crate) fn line_start(text: &str, place: usize) -> usize {
    text[..place].rfind('\n').map_or(0, |before| before + 1)
}

/// The space that the line of a place begins with.
pub(crate) fn indent_at(text: &str, place: usize) -> &str {
    let line = &text[line_start(text, place)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The place just past the comma that follows an item, if one does.
fn past_comma(text: &str, mut place: usize) -> Option<usize> {
    loop {
        let rest = text[place..].trim_start();
        place = text.len() - rest.len();
        match rest.get(..2) {
            Some("//") => place += rest.find('\n')?,
            Some("/*") => place += rest.find("*/")? + 2,
            _ => return rest.starts_with(',').then_some(place + 1),
        }
    }
}

/// `whole` is a list or a record, whose last item, or field's value, is `last`. Lines end in `newline`.
pub(crate) fn append(
    text: &str,
    whole: Range<usize>,
    last: Option<Range<usize>>,
    item: &str,
    newline: &str,
) -> Splices {
    let at = |place: usize, new: String| (place..place, new);
    if !text[whole.clone()].ends_with([')', ']', '}']) {
        return vec![at(whole.end, format!("({item})"))];
    }
    let close = whole.end - 1;
    let Some(last) = last else { return vec![at(close, item.into())] };
    let closing_line = line_start(text, close);
    if closing_line <= last.end || !text[closing_line..close].trim().is_empty() {
        return vec![at(last.end, format!(", {item}"))];
    }
    let indent = indent_at(text, last.start);
    let has_comma = past_comma(text, last.end).is_some();
    let line =
        at(closing_line, format!("{indent}{item}{}{newline}", if has_comma { "," } else { "" }));
    (!has_comma).then(|| at(last.end, ",".into())).into_iter().chain([line]).collect()
}

/// Takes an item out of a list, with its line if it has that to itself.
pub(crate) fn remove(text: &str, item: Range<usize>) -> Splices {
    let comma = past_comma(text, item.end);
    let end = comma.unwrap_or(item.end);
    let (start_of_line, after) =
        (line_start(text, item.start), text[end..].trim_start_matches([' ', '\t', '\r']));
    let before = text[..item.start].trim_end_matches([' ', '\t']);
    let range = match (before.len() <= start_of_line && after.starts_with('\n'), comma) {
        (true, _) => start_of_line..text.len() - after.len() + 1,
        (false, None) if before.ends_with(',') => before.len() - 1..end,
        (false, _) => item.start..text.len() - text[end..].trim_start_matches(' ').len(),
    };
    vec![(range, String::new())]
}
