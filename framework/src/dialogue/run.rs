//! One playing of a story. Nothing outside this file names the interpreter.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use bladeink::story::error::StoryError;
use bladeink::story::external_functions::{ExternalFunctionError, ExternalFunctionResult};
use bladeink::value_type::ValueType;
use scoped_tls_hkt::scoped_thread_local;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::arithmetic;
use super::file::Compiled;
use crate::error::{Error, ErrorKind, Result};
use crate::scene::Value;
use crate::text::Markup;

const MAX_STEPS: u64 = 1_000_000;

/// Calls one of the game's functions by name.
pub(super) type Call<'a> = dyn FnMut(&str, &[Value]) -> Result<Value> + 'a;

scoped_thread_local!(static mut CALL: for<'a> &'a mut Call<'a>);

/// A line of a story, or one of its choices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    source: String,
    tags: Vec<String>,
}

impl Line {
    /// Its words, as rich text. Whatever the game has given the story stays plain in them.
    pub fn markup(&self) -> Markup {
        Markup::new(self.source.trim_end_matches('\n'))
    }

    /// What follows each `#` in it.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// As ink has it, with its line break.
    #[cfg(feature = "__viewer")]
    pub(crate) fn raw(&self) -> &str {
        &self.source
    }
}

/// Where a [`Story`](crate::Story) stands, with its variables, to keep in a [save](crate::Save).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedStory {
    /// In ink's own format.
    state: String,
    line: Option<Line>,
}

pub(super) struct Run {
    ink: bladeink::story::Story,
    name: String,
    pub key: u64,
    pub line: Option<Line>,
}

impl Run {
    pub fn new(file: &Compiled, seed: i32) -> Result<Self> {
        let ink = bladeink::story::Story::new_with_seed(&arithmetic::guarded(&file.json), seed);
        let mut ink = ink.map_err(|cause| Error::new(ErrorKind::InvalidData, &file.name, cause))?;
        ink.set_allow_external_function_fallbacks(true);
        arithmetic::OPERATORS.iter().for_each(|(_, name)| {
            _ = ink.bind_external_function(name, arithmetic::calculate, true)
        });
        Ok(Self { ink, name: file.name.clone(), key: file.key, line: None })
    }

    /// ink reads ahead for glue, and so may call a query early or twice. It stops short of any other function.
    pub fn bind(&mut self, name: &str, is_query: bool) {
        let _ = self.ink.unbind_external_function(name);
        let _ = self.ink.bind_external_function(name, call_game, is_query);
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(ErrorKind::Script, &self.name, cause)
    }

    fn blame(&self, cause: StoryError) -> Error {
        match cause {
            StoryError::InvalidStoryState(message) | StoryError::BadArgument(message) => {
                // It can begin with advice for a programmer of the interpreter.
                self.error(message.rsplit("ERROR: ").next().unwrap_or_default())
            }
            other => self.error(other),
        }
    }

    pub fn has_next_line(&self) -> bool {
        self.ink.can_continue()
    }

    pub fn next_line(&mut self, call: &mut Call) -> Result<Line> {
        // It reads its clock at each step, and gives up when that runs backwards.
        let steps = Cell::new(0);
        self.ink.set_time_source(move || {
            Duration::from_nanos((steps.replace(steps.get() + 1) + 1) % MAX_STEPS)
        });
        // A debug build's interpreter panics where a sum overflows. A panic of the game's own goes on.
        let is_in_game = Cell::new(false);
        let mut call = |name: &str, arguments: &[Value]| {
            is_in_game.set(true);
            let result = call(name, arguments);
            is_in_game.set(false);
            result
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            CALL.set(&mut call, || self.ink.continue_async(f32::MAX))
        }));
        let outcome = outcome.map_err(|panic| {
            if is_in_game.get() {
                resume_unwind(panic)
            } else {
                self.error("the interpreter has failed; is a number too large?")
            }
        })?;
        outcome.map_err(|cause| match cause.to_string().contains("TimeSource") {
            true => self.error(format_args!(
                "it took {MAX_STEPS} steps with no line or choice; does it go round for ever?"
            )),
            false => self.blame(cause),
        })?;
        let (source, tags) = (self.ink.get_current_text(), self.ink.get_current_tags());
        let line = Line {
            source: source.map_err(|cause| self.blame(cause))?,
            tags: tags.map_err(|cause| self.blame(cause))?,
        };
        if !line.source.trim().is_empty() {
            self.line = Some(line.clone());
        }
        Ok(line)
    }

    pub fn choices(&self) -> Vec<Line> {
        self.ink
            .get_current_choice_infos()
            .into_iter()
            .map(|choice| Line { source: choice.text, tags: choice.tags })
            .collect()
    }

    pub fn choose(&mut self, choice: usize) -> Result<()> {
        let count = self.choices().len();
        if choice >= count {
            return Err(self.error(format_args!(
                "there is no choice {choice} among {count}, which count from 0"
            )));
        }
        self.line = None;
        self.ink.choose_choice_index(choice).map_err(|cause| self.blame(cause))
    }

    pub fn go_to(&mut self, knot: &str) -> Result<()> {
        if self.ink.get_visit_count_at_path_string(knot).is_err() {
            return Err(self.error(format_args!("there is no knot or stitch `{knot}`")));
        }
        self.line = None;
        self.ink.choose_path_string(knot, true, None).map_err(|cause| self.blame(cause))
    }

    pub fn get(&self, name: &str) -> Result<Value> {
        let value = self.ink.get_variable(name).ok_or_else(|| {
            Error::unknown(&self.name, "variable", name, self.ink.get_global_variables())
        })?;
        Ok(from_ink(&value))
    }

    pub fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        self.get(name)?;
        let value = to_ink(value).and_then(|value| value.ok_or("ink has no empty value"));
        let value = value.map_err(|cause| self.error(format_args!("`{name}`: {cause}")))?;
        self.ink.set_variable(name, &value).map_err(|cause| self.blame(cause))
    }

    pub fn save(&self) -> Result<SavedStory> {
        Ok(SavedStory {
            state: self.ink.save_state().map_err(|cause| self.blame(cause))?,
            line: self.line.clone(),
        })
    }

    /// For a new run. The story may have been rewritten since, and ink refuses a state that names anything which is gone.
    pub fn restore(&mut self, saved: &SavedStory) -> Result<()> {
        let parse = |json: &str| serde_json::from_str::<Json>(json).ok().filter(Json::is_object);
        let Some((mut state, blank)) = parse(&saved.state).zip(parse(&self.save()?.state)) else {
            return Err(self.error("its saved state is damaged"));
        };
        for counts in ["visitCounts", "turnIndices"] {
            let is_there =
                |path: &String, _: &mut Json| self.ink.get_visit_count_at_path_string(path).is_ok();
            state[counts].as_object_mut().into_iter().for_each(|counts| counts.retain(is_there));
        }
        if self.load(&state).is_ok() {
            self.line.clone_from(&saved.line);
            return Ok(());
        }
        for place in ["flows", "currentFlowName", "evalStack"] {
            state[place] = blank[place].clone();
        }
        state["flows"]["DEFAULT_FLOW"]["callstack"]["threads"][0]["callstack"][0] =
            json!({ "exp": false, "type": 0 });
        state.as_object_mut().map(|state| state.remove("currentDivertTarget"));
        self.load(&state)
    }

    fn load(&mut self, state: &Json) -> Result<()> {
        self.ink.load_state(&state.to_string()).map_err(|cause| self.blame(cause))
    }
}

fn call_game(name: &str, arguments: &[ValueType]) -> ExternalFunctionResult {
    let arguments = Vec::from_iter(arguments.iter().map(from_ink));
    let result = CALL
        .with(|call| call(name, &arguments))
        .map_err(|cause| ExternalFunctionError::new(cause.to_string()))?;
    to_ink(&result).map_err(ExternalFunctionError::new)
}

/// Within ink a string is markup, and outside it is text.
fn from_ink(value: &ValueType) -> Value {
    match value {
        ValueType::Bool(flag) => Value::Bool(*flag),
        ValueType::Int(number) => Value::Int((*number).into()),
        ValueType::Float(number) => Value::F32(*number),
        ValueType::String(text) => Value::Text(text.string.replace("<<", "<")),
        ValueType::List(list) => Value::Text(list.to_string()),
        ValueType::DivertTarget(path) => Value::Text(path.to_string()),
        ValueType::VariablePointer(_) => Value::None,
    }
}

fn to_ink(value: &Value) -> Result<Option<ValueType>, &'static str> {
    Ok(Some(match value {
        Value::None => return Ok(None),
        Value::Tuple(nothing) if nothing.is_empty() => return Ok(None),
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => {
            i32::try_from(*number).map_err(|_| "ink's whole numbers have 32 bits")?.into()
        }
        Value::F32(number) if number.is_finite() => (*number).into(),
        Value::F64(number) if (*number as f32).is_finite() => (*number as f32).into(),
        Value::Text(text) => Markup::escape(text).as_str().into(),
        Value::Choice(name, None) => name.as_ref().into(),
        _ => return Err("ink takes only booleans, finite numbers and strings"),
    }))
}
