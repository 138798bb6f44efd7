//! All that one game's scripts share.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};

use footlight::{Context, Error, Factory, Screen, Value};

use crate::api;
use crate::class::Class;
use crate::events::Event;
use crate::handles::Handles;
use crate::loader::Loader;
use crate::lookahead::Lookahead;
use crate::object::Object;
use crate::scripts::script_error;
use crate::vm::{Memory, Outcome, Text, Vm};

/// Hooks that each add something, and screens that each open another, would otherwise never let a frame end.
const MOST_ADDITIONS: u32 = 40_000;
const MOST_SCREEN_CHANGES: u32 = 100;

/// Its factory's kinds, its functions in Lua and its objects hold it weakly.
pub struct Runtime {
    pub vm: Vm,
    pub factory: Factory,
    pub handles: Handles,
    pub loader: Loader,
    pub lookahead: Lookahead,
    /// The keys `x` and `y`.
    pub axes: [Text; 2],
    pub classes: RefCell<BTreeMap<String, Rc<Class>>>,
    /// Those that have a table in Lua, by serial.
    pub objects: RefCell<BTreeMap<i64, Weak<Object>>>,
    pub functions: RefCell<BTreeMap<String, Rc<Function>>>,
    pub events: RefCell<BTreeMap<String, Event>>,
    pub screens: RefCell<BTreeMap<String, MakeScreen>>,
    /// How often files have been loaded. What was stopped in an earlier generation runs again.
    pub generation: Cell<u32>,
    /// The last generation whose hooks have had their spelling checked.
    pub spelling_checked_in: Cell<u32>,
    pub has_entered_a_screen: Cell<bool>,
    pub has_lost_a_scene: Cell<bool>,
    quota: Cell<Quota>,
    /// The roster of the scene that has reported a failed reload in this frame. Each open scene hears of one reload.
    pub failed_reload: Cell<Option<i64>>,
    /// The first line of each failure since files were last reloaded.
    known_failures: RefCell<BTreeSet<String>>,
    failures: RefCell<Vec<Error>>,
    last_serial: Cell<i64>,
    /// What has been printed in a browser before the game had a logger.
    unlogged: RefCell<Vec<String>>,
}

/// One of the game's, with the types of its argument and its result.
pub struct Function {
    pub call: Box<Call>,
    pub types: [&'static str; 2],
}

type Call = dyn Fn(&[Value], &mut Context) -> footlight::Result<Value>;
pub type MakeScreen = Rc<dyn Fn() -> Box<dyn Screen>>;

/// What scripts have done in this frame.
#[derive(Clone, Copy, Default)]
struct Quota {
    additions: u32,
    screen_changes: u32,
}

impl Runtime {
    pub fn new(factory: Factory) -> Rc<Self> {
        Rc::new_cyclic(|runtime| {
            let vm = Vm::new();
            let memory = vm.memory();
            let axes = ["x", "y"].map(|axis| memory.keep(memory.key(axis)));
            let handles = Handles::new(memory);
            let loader = Loader::new(memory, api::install(&vm, &handles, runtime));
            Self {
                vm,
                factory,
                handles,
                loader,
                lookahead: Lookahead::default(),
                axes,
                classes: RefCell::default(),
                objects: RefCell::default(),
                functions: RefCell::default(),
                events: RefCell::default(),
                screens: RefCell::default(),
                generation: Cell::default(),
                spelling_checked_in: Cell::default(),
                has_entered_a_screen: Cell::default(),
                has_lost_a_scene: Cell::default(),
                quota: Cell::default(),
                failed_reload: Cell::default(),
                known_failures: RefCell::default(),
                failures: RefCell::default(),
                last_serial: Cell::default(),
                unlogged: RefCell::default(),
            }
        })
    }

    pub fn memory(&self) -> &Memory {
        self.vm.memory()
    }

    pub fn next_serial(&self) -> i64 {
        self.last_serial.update(|last| last + 1);
        self.last_serial.get()
    }

    /// Files run before the game has started its logger, and a test has none.
    pub fn print(&self, line: String) {
        if log::max_level() != log::LevelFilter::Off {
            log::info!("{line}");
        } else if cfg!(target_arch = "wasm32") {
            self.unlogged.borrow_mut().push(line);
        } else {
            println!("{line}");
        }
    }

    pub fn begin_frame(&self) {
        self.unlogged.take().into_iter().for_each(|line| log::info!("{line}"));
        self.lookahead.begin_frame();
        self.quota.take();
        self.failed_reload.take();
    }

    pub fn count_addition(&self) -> Outcome<u32> {
        self.quota.update(|quota| Quota { additions: quota.additions.saturating_add(1), ..quota });
        let count = self.quota.get().additions;
        if count > MOST_ADDITIONS {
            return Err(format!(
                "scripts can spawn and attach at most {MOST_ADDITIONS} things in a frame"
            )
            .into());
        }
        Ok(count)
    }

    pub fn count_screen_change(&self) -> Outcome<()> {
        self.quota.update(|quota| Quota {
            screen_changes: quota.screen_changes.saturating_add(1),
            ..quota
        });
        if self.quota.get().screen_changes > MOST_SCREEN_CHANGES {
            return Err(format!(
                "scripts can change screens at most {MOST_SCREEN_CHANGES} times in a frame"
            )
            .into());
        }
        Ok(())
    }

    /// Keeps an error for `report`, since an animation handler has no context. A crowd that fails alike is reported once.
    pub fn note_failure(&self, error: Error) {
        let heading = error.to_string().lines().next().unwrap_or_default().to_owned();
        if self.known_failures.borrow_mut().insert(heading) {
            self.failures.borrow_mut().push(error);
        }
    }

    /// A reload takes failures off the screen, so each is news again.
    pub fn forget_failures(&self) {
        self.known_failures.take();
    }

    pub fn report(&self, cx: &mut Context) {
        self.failures.take().into_iter().for_each(|error| cx.fail(error));
    }
}

/// An error of the interpreter's message, which begins with a file unless no script was running.
pub fn located(message: &str, fallback: &str) -> Error {
    match message.split_once(": ").filter(|(place, _)| place.to_lowercase().contains(".lua")) {
        Some((place, cause)) => script_error(place, cause),
        None => script_error(fallback, message),
    }
}
