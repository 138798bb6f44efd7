//! The mistakes that the compiler lets through, and input that is too much for it.

use std::collections::BTreeSet;

use serde_json::Value;

const MAX_MIB: usize = 8;
/// The compiler calls itself for each, and a stack is not endless.
const MAX_NESTING: usize = 32;

pub fn check_size(path: &str, text: &str) -> Result<(), String> {
    if text.len() > MAX_MIB << 20 {
        return Err(format!("{path}: an ink file can have at most {MAX_MIB} MiB"));
    }
    let mut braces = 0_usize;
    for (number, line) in (1..).zip(text.lines()) {
        let bullets = line
            .chars()
            .take_while(|sign| "*+ \t".contains(*sign))
            .filter(|sign| !sign.is_whitespace())
            .count();
        let (mut brackets, mut deepest) = (0_usize, bullets);
        for sign in line.bytes() {
            match sign {
                b'{' => braces += 1,
                b'}' => braces = braces.saturating_sub(1),
                b'(' => brackets += 1,
                b')' => brackets = brackets.saturating_sub(1),
                _ => {}
            }
            deepest = deepest.max(braces + brackets);
        }
        if deepest > MAX_NESTING {
            return Err(format!(
                "{path}:{number}: brackets or choices are nested over {MAX_NESTING} deep"
            ));
        }
    }
    Ok(())
}

/// `declared` has the knots and variables of the lines before, in any file.
pub fn check_line(
    line: &str,
    declared: &mut BTreeSet<(&'static str, String)>,
) -> Result<(), String> {
    let code = line.split("//").next().unwrap_or_default().trim();
    if code.contains("<color=#") {
        return Err("a `#` begins a tag in ink, so write the colour without one".into());
    }
    let knot = code
        .strip_prefix("==")
        .map(|rest| ("knot", rest.trim_start_matches(['=', ' ']).trim_start_matches("function ")));
    let Some((sort, rest)) = knot.or(code.strip_prefix("VAR ").map(|rest| ("variable", rest)))
    else {
        return Ok(());
    };
    let name = rest.trim_start().split([' ', '(', '=']).next().unwrap_or_default();
    if declared.insert((sort, name.into())) {
        Ok(())
    } else {
        Err(format!("there is a {sort} `{name}` already"))
    }
}

/// One unknown name would keep the whole story from loading.
pub fn check_names(json: &str) -> Result<(), String> {
    let story: Value = serde_json::from_str(json)
        .map_err(|cause| format!("its choices are nested too deep ({cause})"))?;
    let (mut known, mut used, mut waiting) = (BTreeSet::new(), Vec::new(), vec![&story]);
    while let Some(value) = waiting.pop() {
        waiting.extend(value.as_array().into_iter().flatten());
        for (key, inner) in value.as_object().into_iter().flatten() {
            match (key.as_str(), inner.as_str()) {
                ("f()", Some(name)) => used.push(("function", name)),
                ("->" | "->t->" | "^->", Some(name)) if name.parse::<u32>().is_err() => {
                    used.push(("knot", name))
                }
                ("VAR?", Some(name)) => used.push(("variable", name)),
                ("VAR=", Some(name)) if value.get("re").is_some() => used.push(("variable", name)),
                ("VAR=" | "temp=", Some(name)) => _ = known.insert(name),
                // A knot, a stitch or an item of a list.
                (name, _) => _ = known.insert(name),
            }
            waiting.push(inner);
        }
    }
    match used.into_iter().find(|(_, name)| !name.contains('.') && !known.contains(name)) {
        Some((sort, name)) => Err(format!("there is no {sort} '{name}'")),
        None => bladeink::story::Story::new_with_seed(json, 0)
            .map(drop)
            .map_err(|cause| format!("a divert leads nowhere ({cause})")),
    }
}
