//! Puts users' text into HTML and XML, where it stays text.

pub fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities
        .into_iter()
        .fold(text.into(), |text, (character, entity)| text.replace(character, entity))
}

/// Replaces each `{{name}}`. A value is not searched in its turn.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut parts = template.split("{{");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |filled, part| {
        let (name, rest) = part.split_once("}}").expect("a placeholder is closed");
        filled
            + values.iter().find(|value| value.0 == name).expect("a placeholder has a value").1
            + rest
    })
}
