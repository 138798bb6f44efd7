//! The limits on one call into Lua. They count work and not time, so a replay meets them where the game did.

use std::cell::{Cell, OnceCell};
use std::fmt;
use std::rc::Rc;

use lua_types::{GcRef, LuaClosure, LuaError, LuaValue, UpVal};
use lua_vm::api::{self, GcArgs};
use lua_vm::state::{LuaState, SANDBOX_TRIP_MEMORY, SANDBOX_TRIP_NONE};

use super::instrument::FUEL_NAME;
use super::register;

/// A step is a call, a turn of a loop or a move of a pattern.
const MAX_STEPS: u64 = 10_000_000;
/// The steps between two looks at the limits.
const FUEL: i64 = 1_000;
/// What is still in use after a collection.
const MAX_MEMORY: usize = 64 << 20;
/// With garbage, and with what stopped scripts have left in globals.
const MAX_HEAP: usize = 4 * MAX_MEMORY;
const BYTES_PER_STEP: usize = 64;
/// How often Lua can go through Rust and back, as for a metamethod, `pcall` or a coroutine. The interpreter's own 200 would
/// overflow the stack of a page or of a phone's thread: each time takes about 5 KB, or 45 KB unoptimised.
const MAX_NESTING: u32 = if cfg!(unoptimized) { 16 } else { 64 };
const OWN_NESTING: u32 = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    Steps,
    Memory,
}

pub(super) struct Limits {
    ceiling: Cell<usize>,
    heap: Rc<lua_gc::Heap>,
    /// Its size when the running call began.
    heap_before: Cell<usize>,
    /// It has passed the ceiling little by little, so that no one call is to blame.
    pub has_crept_over: Cell<bool>,
    /// The one variable that all instrumented code counts down.
    fuel: OnceCell<GcRef<UpVal>>,
}

impl Limit {
    #[inline]
    pub(super) fn met(state: &LuaState) -> Option<Self> {
        match state.global().sandbox.tripped.get() {
            SANDBOX_TRIP_NONE => None,
            SANDBOX_TRIP_MEMORY => Some(Self::Memory),
            _ => Some(Self::Steps),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps => write!(
                f,
                "it has run for {} million steps without a break; is there an endless loop?",
                MAX_STEPS / 1_000_000
            ),
            Self::Memory => {
                write!(f, "the scripts need more than their {} MiB of memory", MAX_MEMORY >> 20)
            }
        }
    }
}

impl Limits {
    pub fn install(main: &mut LuaState) -> Rc<Self> {
        let limits = Rc::new(Self {
            heap: Rc::clone(&main.global().heap),
            heap_before: Cell::new(0),
            has_crept_over: Cell::new(false),
            ceiling: Cell::new(MAX_MEMORY),
            fuel: OnceCell::new(),
        });
        main.install_sandbox_limits(1, Some(MAX_STEPS), Some(MAX_HEAP));
        // Its hook on every instruction would double the cost of a script, so instrumented code counts in its place.
        lua_vm::debug::set_hook(main, None, 0, 0);
        main.n_ccalls += OWN_NESTING - MAX_NESTING;

        // A table whose finaliser leaves another, and so runs after every collection.
        let metatable = LuaValue::Table(main.new_table());
        main.external_root_value(metatable);
        let leave_garbage = move |state: &mut LuaState| {
            let garbage = LuaValue::Table(state.new_table());
            [garbage, metatable].into_iter().for_each(|value| state.push(value));
            api::set_metatable(state, -2).map(|_| _ = state.pop())
        };
        let shared = Rc::clone(&limits);
        let finalizer = register(main, move |state| {
            shared.after_collection(state);
            leave_garbage(state).map(|()| 0)
        });
        [metatable, finalizer].into_iter().for_each(|value| main.push(value));
        api::set_field(main, -2, b"__gc")
            .and_then(|()| leave_garbage(main))
            .expect("these are plain tables");
        main.pop();
        limits
    }

    /// Has a file that has just been compiled count down the same fuel as the others.
    pub fn share_fuel(&self, state: &mut LuaState, file: LuaValue) {
        let LuaValue::Function(LuaClosure::Lua(function)) = file else { return };
        let is_fuel = |name: Option<GcRef<lua_types::LuaString>>| {
            name.is_some_and(|name| name.as_bytes() == FUEL_NAME.as_bytes())
        };
        let place = function
            .proto
            .upvalues
            .iter()
            .position(|upvalue| is_fuel(upvalue.name))
            .expect("each file begins with a step");
        let first = || {
            state.external_root_value(file);
            function.upval(place)
        };
        function.set_upval(place, *self.fuel.get_or_init(first));
    }

    /// A string can double at each step, which cannot wait for the fuel to run out.
    fn after_collection(&self, state: &mut LuaState) {
        let in_use = state.global().total_bytes();
        if in_use > self.ceiling.get() {
            if in_use > self.heap_before.get() + MAX_MEMORY / 8 {
                state.global().sandbox.mem_limit.set(Some(0));
            } else {
                self.has_crept_over.set(true);
                self.raise_ceiling(in_use);
            }
        }
        if state.sandbox_charge((in_use / BYTES_PER_STEP) as u64).is_some() {
            self.fuel.get().into_iter().for_each(|fuel| fuel.set_closed_value(LuaValue::Int(0)));
        }
    }

    #[inline]
    pub fn renew(&self, main: &LuaState) {
        self.heap_before.set(self.heap.bytes_used());
        let sandbox = &main.global().sandbox;
        sandbox.instr_remaining.set(MAX_STEPS);
        if sandbox.tripped.get() != SANDBOX_TRIP_NONE {
            sandbox.mem_limit.set(Some(MAX_HEAP));
            main.sandbox_reset();
        }
    }

    /// What cannot be freed must not get the next script stopped.
    pub fn recover(&self, main: &mut LuaState) {
        self.ceiling.set(usize::MAX);
        self.renew(main);
        api::gc(main, GcArgs::Collect);
        self.raise_ceiling(self.heap.bytes_used());
    }

    fn raise_ceiling(&self, in_use: usize) {
        self.ceiling.set((in_use + MAX_MEMORY / 4).clamp(MAX_MEMORY, MAX_HEAP));
    }
}

/// What instrumented code calls when its fuel has run out.
pub(super) fn refuel(state: &mut LuaState) -> Result<usize, LuaError> {
    collect_if_due(state);
    state.sandbox_charge(FUEL as u64).map_or(Ok(()), Err)?;
    state.push(LuaValue::Int(FUEL));
    Ok(1)
}

/// The interpreter looks only after what it has allocated itself.
#[inline]
pub(super) fn collect_if_due(state: &mut LuaState) {
    if state.global().heap.would_collect() {
        state.gc_check_needed = true;
        state.gc_check_step();
    }
}
