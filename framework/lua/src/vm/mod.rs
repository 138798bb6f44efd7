//! The interpreter. Nothing outside this folder names it.
//!
//! Garbage is collected only while Lua runs, and never while a function of ours does. So a [`Val`] is good until the next
//! [`Vm::call`] or the end of the native function that has it. What must last longer needs a [`Root`].

mod instrument;
mod limits;
mod memory;
mod order;
mod trace;
mod value;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use instrument::tokens;
pub use limits::Limit;
use limits::Limits;
use lua_gc::HeapGuard;
use lua_types::{LuaClosure, LuaError, LuaStatus, LuaValue};
use lua_vm::api::{self, GcArgs};
use lua_vm::state::{LuaCallable, LuaState};
pub use memory::{Memory, Root};
pub use order::ENTITY;
use scoped_tls_hkt::scoped_thread_local;
pub use trace::PRELUDE;
pub use value::{Table, Text, Val};

/// What a native function gives, or the message of the error that it raises.
pub type Outcome<T = Val> = Result<T, Box<dyn std::error::Error>>;

pub const MAX_ARGUMENTS: usize = 8;

scoped_thread_local!(
    /// The coroutine that has called Rust. A call back into Lua must run on it, or its locals would be read from stale copies.
    static mut RUNNING: LuaState
);

pub struct Vm {
    main: RefCell<LuaState>,
    memory: Rc<Memory>,
    limits: Rc<Limits>,
    explain: LuaValue,
    /// What instrumented code calls.
    helpers: [LuaValue; 2],
}

pub struct Failure {
    /// With the file, the line and a traceback, if a script was running.
    pub message: String,
    pub limit: Option<Limit>,
}

impl Failure {
    #[cold]
    pub fn plain(message: String) -> Box<Self> {
        Box::new(Self { message, limit: None })
    }

    #[cold]
    fn of(error: Option<LuaError>, limit: Option<Limit>) -> Box<Self> {
        let message =
            error.map(|error| error.message_lossy()).or(limit.map(|limit| limit.to_string()));
        Box::new(Self { message: message.unwrap_or_default(), limit })
    }
}

impl Vm {
    pub fn new() -> Self {
        let mut main = omnilua::LuaRuntime::new().expect("Lua 5.4 starts").into_state();
        let _heap = HeapGuard::push(&main.global().heap);
        api::gc(&mut main, GcArgs::Inc { pause: 0, stepmul: 0, stepsize: 0 });
        let memory = Rc::new(Memory::new(&mut main));
        let limits = Limits::install(&mut main);
        let explain = register(&main, trace::explain_here);
        let helpers = [register(&main, limits::refuel), register(&main, order::stamp)];
        Self { main: RefCell::new(main), memory, limits, explain, helpers }
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The functions that the prelude needs of the interpreter itself.
    pub fn internals(&self) -> [(&'static str, Val); 6] {
        let main = self.main.borrow();
        let all: [(_, lua_vm::state::LuaCFunction); 6] = [
            ("explain", trace::explain_coroutine),
            ("fail", trace::fail),
            ("ordered_keys", order::ordered_keys),
            ("repoint", memory::repoint),
            ("serial", order::serial),
            ("successor", order::successor),
        ];
        all.map(|(name, function)| (name, Val::of(register(&main, function))))
    }

    /// A Lua function that calls `native`. It lasts as long as the interpreter.
    pub fn function(&self, native: impl Fn(&[Val]) -> Outcome + 'static) -> Val {
        let memory = Rc::clone(&self.memory);
        let callable = move |state: &mut LuaState| {
            let (count, mut arguments) = (api::get_top(state) as usize, [Val::Nil; MAX_ARGUMENTS]);
            if count > MAX_ARGUMENTS {
                return Err(trace::error(
                    state,
                    &format!("this function takes at most {MAX_ARGUMENTS} arguments"),
                ));
            }
            for (argument, place) in arguments[..count].iter_mut().zip(1..) {
                *argument = Val::of(api::positive_index_value(state, place));
            }
            match RUNNING.set(state, || native(&arguments[..count])) {
                Ok(result) => state.push(memory.raw(result)),
                Err(cause) => return Err(trace::error(state, &cause.to_string())),
            }
            limits::collect_if_due(state);
            Ok(1)
        };
        Val::of(register(&self.main.borrow(), callable))
    }

    /// The function that a file's source is.
    pub fn compile(&self, name: &str, source: &str) -> Result<Val, String> {
        self.parse(name, source)?;
        let maker = self.parse(name, &instrument::instrument(name, source)?)?;
        let file =
            self.call(maker, &self.helpers.map(Val::of)).map_err(|failure| failure.message)?;
        self.with_state(|state, _| self.limits.share_fuel(state, self.memory.raw(file)))?;
        Ok(file)
    }

    fn parse(&self, name: &str, source: &str) -> Result<Val, String> {
        self.with_state(|state, _| {
            // Some of the parser's messages have no line, so it is handed one at a time and they are counted.
            let mut lines = Vec::from_iter(source.split_inclusive('\n').map(Vec::from)).into_iter();
            let (lines_read, chunk) = (Rc::new(Cell::new(0)), format!("@{name}"));
            let count = Rc::clone(&lines_read);
            let status = api::load(
                state,
                Box::new(move |_| Ok(lines.next().inspect(|_| count.update(|read| read + 1)))),
                Some(chunk.as_bytes()),
                Some(b"t"),
            );
            match (status.map_err(|cause| cause.message_lossy())?, state.pop()) {
                (LuaStatus::Ok, function) => Ok(Val::of(function)),
                (_, cause) => Err(trace::in_file(
                    name,
                    lines_read.get(),
                    &LuaError::Syntax(cause).message_lossy(),
                )),
            }
        })?
    }

    /// Returns the function's first result. Unless Lua is running already, it has all its limits afresh.
    pub fn call(&self, function: Val, arguments: &[Val]) -> Result<Val, Box<Failure>> {
        let push = |state: &mut LuaState| {
            api::check_stack(state, arguments.len() as i32 + 1);
            [function]
                .iter()
                .chain(arguments)
                .for_each(|value| state.push(self.memory.raw(*value)));
        };
        self.protected(push, 1, |state| Val::of(state.pop()))
    }

    /// Like `call`, for what thousands of objects do in each frame.
    #[inline(always)]
    pub fn take_turn(&self, function: Val, object: Table, dt: f32) -> Result<(), Box<Failure>> {
        // Converting any value would take it through memory, and stall.
        let Val::Code(function) = function else {
            return self.call(function, &[object.into(), Val::Float(dt.into())]).map(drop);
        };
        self.protected(
            #[inline(always)]
            |state| {
                state.push(function.0);
                state.push(LuaValue::Table(object.0));
                state.push(LuaValue::Float(dt.into()));
            },
            0,
            |_| (),
        )
    }

    /// `push` gives a function and its arguments, and `pop` takes so many results.
    #[inline(always)]
    fn protected<R>(
        &self,
        push: impl FnOnce(&mut LuaState),
        results: i32,
        pop: impl FnOnce(&mut LuaState) -> R,
    ) -> Result<R, Box<Failure>> {
        let outcome = self.with_state(
            #[inline(always)]
            |state, is_outermost| {
                if is_outermost {
                    self.limits.renew(state);
                }
                let top = state.top_idx();
                state.push(self.explain);
                push(state);
                if self.memory.is_full() {
                    limits::collect_if_due(state);
                }
                // A script may have caught the error that its limit raised.
                let result =
                    match (state.protected_call_raw(top + 1, results, top), Limit::met(state)) {
                        (Ok(()), None) => Ok(pop(state)),
                        (result, limit) => Err(Failure::of(result.err(), limit)),
                    };
                state.set_top(top);
                result
            },
        );
        outcome.map_err(Failure::plain)?
    }

    /// Whether the scripts have outgrown their memory since this was last asked, with no one call to blame.
    pub fn take_overflow(&self) -> bool {
        self.limits.has_crept_over.take()
    }

    /// Frees all garbage now, such as what a script has taken before it was stopped.
    pub fn recover(&self) {
        if let Ok(mut main) = self.main.try_borrow_mut() {
            let _heap = self.memory.enter();
            self.limits.recover(&mut main);
        }
    }

    #[inline(always)]
    fn with_state<R>(&self, run: impl FnOnce(&mut LuaState, bool) -> R) -> Result<R, String> {
        let _heap = self.memory.enter();
        match self.main.try_borrow_mut() {
            Ok(mut main) => Ok(run(&mut main, true)),
            Err(_) => self.with_running(run),
        }
    }

    #[cold]
    fn with_running<R>(&self, run: impl FnOnce(&mut LuaState, bool) -> R) -> Result<R, String> {
        let nested = RUNNING
            .is_set()
            .then(|| RUNNING.with(|state| self.memory.is_of(state).then(|| run(state, false))));
        nested
            .flatten()
            .ok_or_else(|| "these scripts are waiting for those of another `Scripts`".into())
    }
}

/// Coroutines and native functions each hold the interpreter that holds them.
impl Drop for Vm {
    fn drop(&mut self) {
        let mut global = self.main.get_mut().global_mut();
        let held = (std::mem::take(&mut global.threads), std::mem::take(&mut global.c_functions));
        drop(global);
        drop(held);
    }
}

fn register(
    state: &LuaState,
    function: impl Fn(&mut LuaState) -> Result<usize, LuaError> + 'static,
) -> LuaValue {
    let functions = &mut state.global_mut().c_functions;
    functions.push(LuaCallable::Rust(Rc::new(function)));
    LuaValue::Function(LuaClosure::LightC(functions.len() - 1))
}
