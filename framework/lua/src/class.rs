//! A Lua class as its objects hold it. It stays the same while its file is loaded again.

use std::cell::{Cell, Ref, RefCell};
use std::rc::{Rc, Weak};

use crate::declaration::Declaration;
use crate::runtime::Runtime;
use crate::vm::{Memory, Root, Table, Val};

/// What a class is in the end, by the base that its line begins with.
#[derive(Clone, PartialEq)]
pub enum Role {
    /// With the kind in Rust that it extends.
    Entity(String),
    Component,
    Handler,
    Drone,
    Screen,
}

/// Declares the hooks that every game has, each with its name in Lua.
macro_rules! hooks {
    ($($hook:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Hook { $($hook),* }

        impl Hook {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$hook),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$hook => $name),* }
            }
        }
    };
}

hooks! {
    Attach = "on_attach",
    Detach = "on_detach",
    Update = "update",
    FixedUpdate = "fixed_update",
    Touch = "on_touch",
    Collision = "on_collision",
    Signal = "on_signal",
    Action = "on_action",
    Advance = "advance",
    Enter = "on_enter",
    Ready = "on_ready",
    Exit = "on_exit",
    Resize = "on_resize",
    Pause = "on_pause",
    Resume = "on_resume",
    Back = "on_back",
    Result = "on_result",
}

pub struct Class {
    pub name: String,
    runtime: Weak<Runtime>,
    declaration: RefCell<Declaration>,
    /// Its own table and then its bases'.
    tables: RefCell<Vec<Table>>,
    /// The hooks that it had when it was loaded.
    hooks: [Cell<Val>; Hook::ALL.len()],
    roots: RefCell<Vec<Root>>,
    has_stopped_any: Cell<bool>,
    /// It stays true, since a finger may be on an object when its `on_touch` is deleted.
    is_touchable: Cell<bool>,
    /// The generation in which it met the limit on steps. Each of a crowd would otherwise hold the game up in turn.
    pub stopped_in: Cell<u32>,
}

impl Role {
    pub fn of_base(base: &str) -> Self {
        match base {
            "Component" => Self::Component,
            "AnimationHandler" => Self::Handler,
            "Drone" => Self::Drone,
            "Screen" => Self::Screen,
            kind => Self::Entity(kind.into()),
        }
    }
}

impl Class {
    pub fn new(runtime: &Rc<Runtime>, name: &str, declaration: Declaration) -> Self {
        let (tables, hooks, roots, has_stopped_any, is_touchable, stopped_in) = Default::default();
        let (name, runtime, declaration) =
            (name.into(), Rc::downgrade(runtime), declaration.into());
        Self {
            name,
            runtime,
            declaration,
            tables,
            hooks,
            roots,
            has_stopped_any,
            is_touchable,
            stopped_in,
        }
    }

    #[inline]
    pub fn runtime(&self) -> Option<Rc<Runtime>> {
        self.runtime.upgrade()
    }

    pub fn declaration(&self) -> Ref<'_, Declaration> {
        self.declaration.borrow()
    }

    /// Returns the old declaration.
    pub fn redefine(
        &self,
        memory: &Memory,
        declaration: Declaration,
        tables: Vec<Table>,
    ) -> Declaration {
        self.tables.replace(tables);
        Hook::ALL
            .into_iter()
            .for_each(|hook| self.hooks[hook as usize].set(self.member(memory.text(hook.name()))));
        self.roots.replace(self.hooks.iter().map(|hook| memory.root(hook.get())).collect());
        self.is_touchable
            .update(|was| was || self.has(Hook::Touch) || declaration.hit_shape.is_some());
        self.declaration.replace(declaration)
    }

    /// A method or a constant, of its own or inherited.
    #[inline]
    pub fn member(&self, name: Val) -> Val {
        self.tables
            .borrow()
            .iter()
            .map(|table| table.get(name))
            .find(|member| !member.is_nil())
            .unwrap_or_default()
    }

    /// The names of the functions that it does not inherit, in order.
    pub fn own_methods(&self) -> Vec<String> {
        let entries = self.tables.borrow().first().map(|table| table.entries()).unwrap_or_default();
        let methods = entries.iter().filter(|(_, member)| matches!(member, Val::Code(_)));
        let mut names =
            Vec::from_iter(methods.filter_map(|(name, _)| name.text().map(String::from)));
        names.sort();
        names
    }

    #[inline]
    pub fn has(&self, hook: Hook) -> bool {
        !self.hook(hook).is_nil()
    }

    #[inline]
    pub fn hook(&self, hook: Hook) -> Val {
        self.hooks[hook as usize].get()
    }

    /// While this is false, no object need be asked whether it has been stopped.
    #[inline]
    pub fn has_stopped_any(&self) -> bool {
        self.has_stopped_any.get()
    }

    pub fn note_stop(&self) {
        self.has_stopped_any.set(true);
    }

    #[inline]
    pub fn is_touchable(&self) -> bool {
        self.is_touchable.get()
    }

    pub fn extends(&self, name: &str) -> bool {
        self.declaration().lineage.iter().any(|own| own == name)
    }
}
