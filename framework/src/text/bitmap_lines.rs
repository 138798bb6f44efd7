//! The text form of BMFont files.

use std::rc::Rc;

use crate::assets::xml::{Element, Place};
use crate::error::Result;

const TAGS: [&str; 4] = ["chars", "char", "kernings", "kerning"];
/// A glyph's line has so many, and then those that it can do without.
const REQUIRED_VALUES: usize = 8;
const OPTIONAL_KEYS: [&str; 2] = ["page", "chnl"];

/// Each line of `tag key=value key="some words"` as an element.
pub(super) fn parse(name: &str, source: &str) -> Result<Element> {
    Element::check_counts(name, source.lines().count(), source.matches('=').count())?;
    let file = Rc::<str>::from(name);
    let mut root = Element::new("font", Place(file.clone(), 0));
    for (number, line) in source.lines().enumerate() {
        let (tag, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
        let mut element = Element::new(tag, Place(file.clone(), number + 1));
        while let Some((key, tail)) = rest.split_once('=') {
            let split = match tail.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"'),
                None => tail.split_once(char::is_whitespace),
            };
            let value;
            (value, rest) = split.unwrap_or((tail, ""));
            // The last word, since `letter="""` leaves a quote behind.
            let key = key.split_whitespace().last().unwrap_or_default();
            element.attributes.push((key.into(), value.into()));
        }
        root.children.push(element);
    }
    check_last_line(source, &root.children)?;
    check_last_count(&root.children)?;
    Ok(root)
}

/// Some tools end the last line with no line break, so it has to lack something too.
fn check_last_line(source: &str, lines: &[Element]) -> Result<()> {
    let text = source.rsplit('\n').next().unwrap_or_default().trim();
    let Some((last, earlier)) = lines.split_last().filter(|_| !text.is_empty()) else {
        return Ok(());
    };
    let previous = earlier.last().filter(|line| line.name == last.name);
    let has_lost = |key: &&str| {
        last.get(key).is_none() && previous.is_some_and(|line| line.get(key).is_some())
    };
    let has_no_values = last.attributes.is_empty()
        && TAGS.iter().any(|tag| tag.starts_with(text) || *tag == last.name);
    let has_fewer_values = previous
        .is_some_and(|line| last.attributes.len() < line.attributes.len().min(REQUIRED_VALUES));
    // Only packed glyphs are in single channels.
    let has_lost_a_digit =
        text.ends_with("chnl=1") && previous.is_some_and(|line| line.get("chnl") == Some("15"));
    if has_no_values
        || has_lost_a_digit
        || has_fewer_values
        || text.ends_with('=')
        || OPTIONAL_KEYS.iter().any(has_lost)
    {
        return Err(last.place.error("the font is cut off in the middle of this line"));
    }
    Ok(())
}

/// Tools miscount by one or two, and only the last list can have been cut short.
fn check_last_count(lines: &[Element]) -> Result<()> {
    let is_heading = |line: &Element| matches!(&*line.name, "chars" | "kernings");
    let Some(start) = lines.iter().rposition(is_heading) else { return Ok(()) };
    let (heading, list) = (&lines[start], &lines[start + 1..]);
    let is_of_glyphs = heading.name == "chars";
    if is_of_glyphs && list.iter().any(|line| line.name == "kerning") {
        return Ok(());
    }
    let declared: usize = heading.get("count").and_then(|count| count.parse().ok()).unwrap_or(0);
    let count = list.iter().filter(|line| matches!(&*line.name, "char" | "kerning")).count();
    if declared.saturating_sub(count) > (declared / 20).max(2) {
        let what = if is_of_glyphs { "glyphs" } else { "kerning pairs" };
        let cause = format!("the font is cut off: it has {count} of its {declared} {what}");
        return Err(heading.place.error(cause));
    }
    Ok(())
}
