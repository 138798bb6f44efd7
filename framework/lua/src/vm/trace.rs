//! Errors that point into the game's scripts, and never into the prelude.

use std::fmt::Write;

use lua_types::{LuaError, LuaValue};
use lua_vm::api;
use lua_vm::debug::{LuaDebug, get_info, get_stack};
use lua_vm::state::LuaState;

use super::{Limit, Val};

/// What the prelude's files are called.
pub const PRELUDE: &str = "[footlight]";
const HEADING: &str = "\nstack traceback:";
const MOST_FRAMES: usize = 10;
const MOST_LEVELS: i32 = 100;
const LONGEST_MESSAGE: usize = 2_000;

/// The scripts' calls from the innermost out, each as its `file:line` and its function.
fn frames(state: &mut LuaState) -> impl Iterator<Item = (String, String)> {
    let calls = (0..MOST_LEVELS).map_while(|level| {
        let mut call = LuaDebug::default();
        (get_stack(state, level, &mut call) && get_info(state, b"Sln", &mut call)).then_some(call)
    });
    calls.filter_map(|call| {
        let file = str::from_utf8(call.source.as_ref()?.strip_prefix(b"@")?)
            .ok()
            .filter(|file| *file != PRELUDE)?;
        let function = match call.name {
            Some(name) => format!("'{}'", String::from_utf8_lossy(&name)),
            None => format!("the function from line {}", call.linedefined),
        };
        Some((format!("{file}:{}", call.currentline), function))
    })
}

/// Splits `file:line: ` off a message.
fn place_of(message: &str) -> Option<(&str, &str)> {
    let (place, cause) = message.split_once(": ")?;
    let (file, line) = place.rsplit_once(':')?;
    (line.parse::<u32>().is_ok() && (file == PRELUDE || file.to_lowercase().ends_with(".lua")))
        .then_some((place, cause))
}

/// A message of the parser, which cuts a long name short. `reached` is the line for one that names none.
pub(super) fn in_file(name: &str, reached: usize, message: &str) -> String {
    match place_of(message).and_then(|(place, cause)| Some((place.rsplit_once(':')?.1, cause))) {
        Some((line, cause)) => format!("{name}:{line}: {cause}"),
        None if message.starts_with(&format!("{name}:")) => format!("{name}: {message}"),
        None => format!("{name}:{reached}: {message}"),
    }
}

/// An error at the line of the script that is running.
pub(super) fn error(state: &mut LuaState, cause: &str) -> LuaError {
    match frames(state).next() {
        Some((place, _)) => LuaError::runtime(format_args!("{place}: {cause}")),
        None => LuaError::runtime(format_args!("{cause}")),
    }
}

/// `fail(message)`, for the prelude.
pub(super) fn fail(state: &mut LuaState) -> Result<usize, LuaError> {
    let cause = Val::of(api::positive_index_value(state, 1));
    Err(error(state, cause.text().unwrap_or_default()))
}

fn explain(state: &mut LuaState, error: LuaValue) -> String {
    let frames = Vec::from_iter(frames(state).take(MOST_FRAMES + 1));
    let mut message = match (error, Val::of(error)) {
        (LuaValue::Str(text), _) => {
            String::from_utf8_lossy(&text.as_bytes()[..text.len().min(LONGEST_MESSAGE)])
                .into_owned()
        }
        (_, Val::Int(number)) => number.to_string(),
        (_, other) => format!("the error is {}", other.sort()),
    };
    // One that comes from a coroutine has been here before.
    if !message.contains(HEADING) {
        message = Limit::met(state).map_or(message, |limit| limit.to_string());
        let (place, cause) = place_of(&message).unwrap_or((PRELUDE, &message));
        match frames.first().filter(|_| place.starts_with(PRELUDE)) {
            Some((own, _)) => message = format!("{own}: {cause}"),
            None if place.starts_with(PRELUDE) => return cause.into(),
            None => {}
        }
        message += HEADING;
    }
    for (place, function) in frames.iter().take(MOST_FRAMES) {
        let _ = write!(message, "\n\t{place}: in {function}");
    }
    message + if frames.len() > MOST_FRAMES { "\n\t..." } else { "" }
}

/// The message handler of every call.
pub(super) fn explain_here(state: &mut LuaState) -> Result<usize, LuaError> {
    let message = explain(state, api::positive_index_value(state, 1));
    state.push_string(message.as_bytes()).map(|()| 1)
}

/// `explain(coroutine, error)`, for one that has ended with that error.
pub(super) fn explain_coroutine(state: &mut LuaState) -> Result<usize, LuaError> {
    let LuaValue::Thread(thread) = api::positive_index_value(state, 1) else { return Ok(0) };
    let (coroutine, error) = (
        state.global().threads.get(&thread.id).map(|entry| entry.state.clone()),
        api::positive_index_value(state, 2),
    );
    let message = match coroutine.as_ref().and_then(|coroutine| coroutine.try_borrow_mut().ok()) {
        Some(mut coroutine) => explain(&mut coroutine, error),
        None => explain(state, error),
    };
    state.push_string(message.as_bytes()).map(|()| 1)
}
