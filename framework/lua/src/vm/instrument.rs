//! Adds two things to a script, and keeps its lines as they are. Each function, loop and `goto` counts a step, so that none runs
//! for ever. Each new table and function gets a serial, so that `pairs` has an order for them that is not their addresses'.

const RESERVED: &str = "__footlight";
pub const FUEL_NAME: &str = "__footlight_fuel";
const HEAD: &str = "local __footlight_refuel, __footlight_new = ...; local __footlight_fuel = 0; return function(...) ";
const STEP: &str = " do local __footlight_left = __footlight_fuel - 1 __footlight_fuel = __footlight_left \
    if __footlight_left < 0 then __footlight_fuel = __footlight_refuel() end end; ";
const NEW: &str = " __footlight_new";
/// After any other word, a brace begins the argument of a call.
const OPERATORS: [&str; 10] =
    ["and", "or", "not", "return", "in", "if", "elseif", "while", "until", "then"];

/// Source that returns the script as a function, when it is given `refuel` and `stamp`. `source` has no syntax error.
pub fn instrument(name: &str, source: &str) -> Result<String, String> {
    let tokens = tokens(source);
    let text = |place: usize| tokens.get(place).map_or("", |(start, end)| &source[*start..*end]);
    let (mut out, mut copied) = (format!("{HEAD}{STEP}"), 0);
    // What follows the `end` or the brace that closes each open block or table.
    let mut closers = Vec::<String>::new();
    let mut is_in_heading = false;
    for (place, &(start, end)) in tokens.iter().enumerate() {
        let (mut before, mut after) = (String::new(), String::new());
        match text(place) {
            "function" if text(place + 1) == "(" => {
                (before, is_in_heading) = (format!("{NEW}("), true);
                closers.push(")".into());
            }
            "function" => {
                let path = String::from_iter(
                    (place + 1..tokens.len()).map(text).take_while(|token| *token != "("),
                );
                closers.push(format!(";{NEW}({});", path.replace(':', ".")));
                let is_method = path.contains(':') && !path.contains(":__");
                is_in_heading = !is_method
                    || has_call(
                        (place + 1..tokens.len()).map(text).skip_while(|token| *token != ")"),
                    );
            }
            ")" if std::mem::take(&mut is_in_heading) => after = STEP.into(),
            "do" => {
                after = STEP.into();
                closers.push(";".into());
            }
            "if" => closers.push(";".into()),
            "repeat" => after = STEP.into(),
            "goto" => before = STEP.into(),
            "{" if place > 0 && ends_a_value(text(place - 1)) => {
                before = format!("({NEW}");
                closers.push(") ".into());
            }
            "{" => {
                before = NEW.into();
                closers.push(String::new());
            }
            "end" | "}" => {
                after = closers.pop().unwrap_or_default();
                // A bracket after a table or a function begins a statement, but would call what we have made a call.
                if text(place + 1) == "(" && matches!(&*after, "" | ")") {
                    after.push(';');
                }
            }
            word if word.starts_with(RESERVED) => {
                let line = source[..start].matches('\n').count() + 1;
                return Err(format!("{name}:{line}: a name cannot begin with `{RESERVED}`"));
            }
            _ => continue,
        }
        out.extend([&source[copied..start], &before, &source[start..end], &after]);
        copied = end;
    }
    Ok(out + &source[copied..] + "\nend")
}

/// Whether the body that follows a closing bracket may call anything. A method that does not cannot recurse, and needs no step.
fn has_call<'a>(mut tokens: impl Iterator<Item = &'a str>) -> bool {
    let (mut depth, mut last) = (1, tokens.next().map_or("", |_| "then"));
    for token in tokens {
        let is_argument =
            token.starts_with(['(', '{', '"', '\'']) || (token.starts_with('[') && token.len() > 1);
        if token == "function" || (is_argument && ends_a_value(last)) {
            return true;
        }
        depth += i32::from(matches!(token, "do" | "if")) - i32::from(token == "end");
        if depth == 0 {
            break;
        }
        last = token;
    }
    false
}

fn ends_a_value(token: &str) -> bool {
    let is_word = token.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_');
    (is_word && !OPERATORS.contains(&token)) || token.ends_with([')', ']', '}', '"', '\''])
}

/// Where each word, string and other character begins and ends, without comments.
pub fn tokens(source: &str) -> Vec<(usize, usize)> {
    let (bytes, mut tokens, mut start) = (source.as_bytes(), Vec::new(), 0);
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let length = if let Some(comment) = rest.strip_prefix("--") {
            2 + long_bracket(comment).or(comment.find('\n')).unwrap_or(comment.len())
        } else if matches!(first, '"' | '\'') {
            let mut is_escaped = false;
            let is_close = |byte: &u8| {
                let was_escaped = std::mem::replace(&mut is_escaped, false);
                is_escaped = !was_escaped && *byte == b'\\';
                !was_escaped && *byte == bytes[start]
            };
            bytes[start + 1..].iter().position(is_close).map_or(rest.len(), |close| close + 2)
        } else {
            let word = bytes[start..].iter().take_while(|byte| is_in_word(byte)).count();
            long_bracket(rest).unwrap_or(word.max(first.len_utf8()))
        };
        if !rest.starts_with("--") && !first.is_whitespace() {
            tokens.push((start, start + length));
        }
        start += length;
    }
    tokens
}

/// The length of the `[==[ … ]==]` that the text begins with.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take_while(|byte| *byte == b'=').count();
    let inside = text[1 + level..].strip_prefix('[')?;
    Some(2 * (level + 2) + inside.find(&format!("]{}]", "=".repeat(level)))?)
}
