//! Making and changing Lua's values from Rust. Nothing here runs Lua or its collector, so it can be used at any time.

use std::cell::RefCell;
use std::rc::Rc;

use lua_gc::{Heap, HeapGuard};
use lua_types::{LuaClosure, LuaError, LuaValue};
use lua_vm::api;
use lua_vm::state::{ExternalRootKey, GlobalState, LuaState, LuaTableRefExt};

use super::{Limit, Outcome, Table, Text, Val};

pub struct Memory {
    /// A coroutine that never runs, since the interpreter allocates through one and any other may be busy.
    spare: Rc<RefCell<LuaState>>,
    global: Rc<RefCell<GlobalState>>,
    heap: Rc<Heap>,
    vector_metatable: Table,
}

/// Keeps a value from the collector.
pub struct Root {
    value: Val,
    key: ExternalRootKey,
    global: Rc<RefCell<GlobalState>>,
}

impl Memory {
    pub(super) fn new(main: &mut LuaState) -> Self {
        lua_vm::state::new_thread(main, None).expect("a coroutine is only allocated");
        let LuaValue::Thread(thread) = main.pop() else { unreachable!("it was just pushed") };
        let vector_metatable = main.new_table();
        main.external_root_value(LuaValue::Thread(thread));
        main.external_root_value(LuaValue::Table(vector_metatable));
        let global = main.global();
        Self {
            spare: Rc::clone(&global.threads[&thread.id].state),
            global: main.global_rc(),
            heap: Rc::clone(&global.heap),
            vector_metatable: Table(vector_metatable),
        }
    }

    #[inline]
    pub(super) fn enter(&self) -> HeapGuard {
        HeapGuard::push(&self.heap)
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.heap.would_collect()
    }

    pub(super) fn is_of(&self, state: &LuaState) -> bool {
        Rc::ptr_eq(&state.global_rc(), &self.global)
    }

    fn allocate<R>(&self, make: impl FnOnce(&mut LuaState) -> R) -> R {
        let _heap = self.enter();
        make(&mut self.spare.borrow_mut())
    }

    #[inline(always)]
    pub(super) fn raw(&self, value: Val) -> LuaValue {
        value.raw().unwrap_or_else(|vector| self.vector(vector))
    }

    fn vector(&self, vector: footlight::Vec2) -> LuaValue {
        let data = Box::from(vector.to_array().map(f32::to_ne_bytes).as_flattened());
        let metatable = RefCell::new(Some(self.vector_metatable.0));
        let _heap = self.enter();
        LuaValue::UserData(lua_types::GcRef::new(lua_types::LuaUserData {
            data,
            metatable,
            uv: RefCell::default(),
            host_value: RefCell::default(),
        }))
    }

    pub fn globals(&self) -> Table {
        Val::of(self.global.borrow().globals).table().expect("the globals are a table")
    }

    pub fn vector_metatable(&self) -> Table {
        self.vector_metatable
    }

    pub fn key(&self, text: &str) -> Text {
        Text(
            self.allocate(|state| state.intern_str(text.as_bytes()))
                .expect("a string is only allocated"),
        )
    }

    pub fn text(&self, text: &str) -> Val {
        Val::Text(self.key(text))
    }

    pub fn table(&self) -> Table {
        let table = self.allocate(LuaState::new_table);
        self.heap.register_allocation_token(table.identity());
        Table(table)
    }

    pub fn record<'a>(&self, fields: impl IntoIterator<Item = (&'a str, Val)>) -> Table {
        let table = self.table();
        fields.into_iter().for_each(|(name, value)| self.set(table, self.text(name), value));
        table
    }

    pub fn list(&self, items: impl IntoIterator<Item = Val>) -> Table {
        let table = self.table();
        items.into_iter().zip(1..).for_each(|(item, place)| self.set(table, Val::Int(place), item));
        table
    }

    pub fn field(&self, table: Table, name: &str) -> Val {
        table.get(self.text(name))
    }

    /// With no metamethod. A key that is nil or NaN is passed over.
    pub fn set(&self, table: Table, key: Val, value: Val) {
        let (key, value) = (self.raw(key), self.raw(value));
        self.allocate(|state| {
            state.gc_table_barrier_back(&table.0, &value);
            let _ = LuaTableRefExt::raw_set(&table.0, state, key, value);
        });
    }

    pub fn set_metatable(&self, table: Table, metatable: Table) {
        self.allocate(|state| {
            [table, metatable].into_iter().for_each(|table| state.push(LuaValue::Table(table.0)));
            api::set_metatable(state, -2).expect("both are tables");
            state.pop();
        });
    }

    pub fn root(&self, value: Val) -> Root {
        let raw = self.raw(value);
        Root {
            value,
            key: self.global.borrow_mut().external_roots.insert(raw),
            global: Rc::clone(&self.global),
        }
    }

    /// Keeps a value for as long as the interpreter.
    pub fn keep<T: Into<Val> + Copy>(&self, value: T) -> T {
        let raw = self.raw(value.into());
        self.global.borrow_mut().external_roots.insert(raw);
        value
    }

    /// Counts work that Rust does for a script towards its limit.
    pub fn spend(&self, steps: usize) -> Outcome<()> {
        let spare = self.spare.borrow();
        spare.sandbox_charge(steps as u64);
        Limit::met(&spare).map_or(Ok(()), |limit| Err(limit.to_string().into()))
    }

    /// Meets the limit on memory ahead of an allocation that would.
    pub fn reserve(&self, bytes: usize) -> Outcome<()> {
        self.spare.borrow().sandbox_reserve(bytes);
        self.spend(0)
    }
}

impl Root {
    #[inline]
    pub fn get(&self) -> Val {
        self.value
    }
}

impl Drop for Root {
    fn drop(&mut self) {
        self.global.borrow_mut().external_roots.remove(self.key);
    }
}

/// `repoint(function, swaps)` changes each upvalue that is a key of `swaps` to its value there, also in the functions that
/// those hold.
pub(super) fn repoint(state: &mut LuaState) -> Result<usize, LuaError> {
    let LuaValue::Table(swaps) = api::positive_index_value(state, 2) else { return Ok(0) };
    let (mut open, mut seen) =
        (vec![api::positive_index_value(state, 1)], std::collections::BTreeSet::new());
    while let Some(value) = open.pop() {
        let LuaValue::Function(LuaClosure::Lua(function)) = value else { continue };
        for place in
            (0..function.upvals.len()).filter(|place| seen.insert((function.identity(), *place)))
        {
            let held = state.upvalue_get(&function, place);
            match swaps.get(&held) {
                LuaValue::Nil => open.push(held),
                other => state.upvalue_set(&function, place, other)?,
            }
        }
    }
    Ok(0)
}
