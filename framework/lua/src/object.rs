//! One instance of a class: its fields, and the calls of its hooks.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use footlight::{Context, EntityId, Value};

use crate::class::{Class, Hook};
use crate::declaration::Declaration;
use crate::events::Listeners;
use crate::handles::OBJECT;
use crate::roster::Roster;
use crate::runtime::{Runtime, located};
use crate::scripts::{Scripts, script_error};
use crate::site::{Reach, Site};
use crate::tasks::Tasks;
use crate::vm::{ENTITY, Limit, Root, Table, Val};

pub const DROPPED: &str = "its `Scripts` have been dropped; pass them to `App::with_service`";

/// It has no table in Lua until it is in a scene, so checking a prefab costs the interpreter nothing.
pub struct Object {
    pub class: Rc<Class>,
    bound: OnceCell<Bound>,
    /// The fields that it has been given before it has a table.
    given: RefCell<Vec<(String, Value)>>,
    /// The generation in which it had an error.
    stopped_in: Cell<u32>,
    /// Its `on_attach` or `on_enter`, if that had the error.
    failed_start: Cell<Option<Hook>>,
    pub place: Cell<Option<Place>>,
    pub listeners: Listeners,
    pub tasks: Tasks,
}

struct Bound {
    table: Table,
    serial: i64,
    _root: Root,
}

/// Where in a scene an object is.
#[derive(Clone, Copy)]
pub struct Place {
    /// The entity whose events it hears.
    pub target: EntityId,
    /// The one whose pause and time scale it follows. A screen keeps the scene's own pace.
    pub pacer: Option<EntityId>,
    /// That of the scene's roster, once the object has been attached.
    pub scene: Option<i64>,
}

/// What a table is for.
#[derive(Clone, Copy)]
pub enum Binding {
    Entity(EntityId),
    PartOf(EntityId),
    Alone,
}

impl Place {
    pub fn at(entity: EntityId) -> Self {
        Self { target: entity, pacer: Some(entity), scene: None }
    }
}

impl Runtime {
    pub fn live_objects(&self) -> Vec<Rc<Object>> {
        self.objects.borrow().values().filter_map(Weak::upgrade).collect()
    }

    pub fn object_of(&self, table: Table) -> Option<Rc<Object>> {
        if let Val::Int(serial) = table.get(OBJECT) {
            self.objects.borrow().get(&serial)?.upgrade()
        } else {
            None
        }
    }
}

impl Object {
    pub fn new(runtime: &Weak<Runtime>, class: &str) -> Result<Rc<Self>, String> {
        let class = runtime
            .upgrade()
            .and_then(|runtime| runtime.classes.borrow().get(class).cloned())
            .ok_or(DROPPED)?;
        let (bound, given, stopped_in, failed_start, place, listeners, tasks) = Default::default();
        Ok(Rc::new(Self { class, bound, given, stopped_in, failed_start, place, listeners, tasks }))
    }

    #[inline]
    pub fn runtime(&self) -> Option<Rc<Runtime>> {
        self.class.runtime()
    }

    #[inline]
    pub fn table(&self) -> Option<Table> {
        self.bound.get().map(|bound| bound.table)
    }

    /// Its table, which is made now if it has none. An entity takes the one that other scripts may hold for its id already.
    pub fn bind(self: &Rc<Self>, runtime: &Runtime, binding: Binding) -> Table {
        let bound = self.bound.get_or_init(|| {
            let (memory, handles, serial) =
                (runtime.memory(), &runtime.handles, runtime.next_serial());
            let table = if let Binding::Entity(id) = binding {
                handles.of_entity(memory, id)
            } else {
                handles.blank(memory)
            };
            memory.set(table, OBJECT, Val::Int(serial));
            if let Binding::PartOf(owner) = binding {
                memory.set(table, memory.text("owner"), handles.of_entity(memory, owner).into());
            }
            if let Binding::Entity(id) | Binding::PartOf(id) = binding {
                self.place.set(Some(Place::at(id)));
            }
            let given = self.given.take();
            for field in &self.class.declaration().fields {
                let value = given
                    .iter()
                    .find(|(name, _)| *name == field.name)
                    .map_or(&field.default, |(_, value)| value);
                memory.set(table, memory.text(&field.name), field.sort.load(runtime, value));
            }
            runtime.objects.borrow_mut().insert(serial, Rc::downgrade(self));
            Bound { table, serial, _root: memory.root(table.into()) }
        });
        bound.table
    }

    pub fn field(&self, name: &str) -> Result<Value, String> {
        let declaration = self.class.declaration();
        let Some(field) = declaration.field(name) else { return Ok(Value::None) };
        let Some(table) = self.table() else {
            let given = self.given.borrow();
            return Ok(given
                .iter()
                .find(|(own, _)| own == name)
                .map_or(&field.default, |(_, value)| value)
                .clone());
        };
        let runtime = self.runtime().ok_or(DROPPED)?;
        field
            .sort
            .store(&runtime, runtime.memory().field(table, name))
            .map_err(|cause| format!("what no file can: {cause}"))
    }

    pub fn set_field(&self, name: &str, value: &Value) -> Result<(), String> {
        let declaration = self.class.declaration();
        // A prefab that was read before the class was last loaded can have one that is gone.
        let Some(field) = declaration.field(name) else { return Ok(()) };
        match self.table() {
            Some(table) => {
                let runtime = self.runtime().ok_or(DROPPED)?;
                runtime.memory().set(
                    table,
                    runtime.memory().text(name),
                    field.sort.load(&runtime, value),
                );
            }
            None => {
                self.given.borrow_mut().retain(|(old, _)| old != name);
                self.given.borrow_mut().push((name.into(), value.clone()));
            }
        }
        Ok(())
    }

    /// A new field gets its default, and so does a parameter that was at its old one.
    pub fn follow_declaration(&self, runtime: &Runtime, old: &Declaration) {
        let (Some(table), memory) = (self.table(), runtime.memory()) else { return };
        for field in &self.class.declaration().fields {
            let is_at =
                |default: &Value| self.field(&field.name).is_ok_and(|value| value == *default);
            if old.field(&field.name).is_none_or(|old| {
                !field.is_state && old.default != field.default && is_at(&old.default)
            }) {
                memory.set(
                    table,
                    memory.text(&field.name),
                    field.sort.load(runtime, &field.default),
                );
            }
        }
    }

    #[inline]
    pub fn is_stopped(&self, runtime: &Runtime) -> bool {
        [self.stopped_in.get(), self.class.stopped_in.get()].contains(&runtime.generation.get())
    }

    /// Its runtime, if it has this hook and has not been stopped.
    #[inline]
    fn ready_for(&self, hook: Hook) -> Option<Rc<Runtime>> {
        // A screen that has had an error must still save, and must not take Back for the end of the game.
        let is_vital = matches!(hook, Hook::Pause | Hook::Back | Hook::Exit);
        self.class
            .has(hook)
            .then(|| self.runtime())
            .flatten()
            .filter(|runtime| is_vital || !self.is_stopped(runtime))
    }

    /// For a call that the scene has lent nothing to. Its entity is lent all the same, so that every hook works alike.
    pub fn with_site<R>(&self, cx: &mut Context, call: impl FnOnce(&mut Site) -> R) -> R {
        match self
            .place
            .get()
            .map(|place| place.target)
            .filter(|id| *id != cx.root() && cx.try_get(*id).is_ok())
        {
            Some(id) => cx.lend(id, |entity, cx| call(&mut Site::lending(entity, cx))),
            None => call(&mut Site::new(cx)),
        }
    }

    /// Calls a hook with `self` and up to two more arguments. It gives `None` if there is no such hook, or it fails.
    #[inline]
    pub fn call_hook(
        &self,
        hook: Hook,
        site: &mut Site,
        arguments: impl FnOnce(&Runtime) -> [Val; 2],
    ) -> Option<Val> {
        let runtime = self.ready_for(hook)?;
        let ([first, second], function) = (arguments(&runtime), self.class.hook(hook));
        site.hook = Some(hook);
        self.call(&runtime, function, &[self.table()?.into(), first, second], site)
    }

    #[inline]
    pub fn call(
        &self,
        runtime: &Runtime,
        function: Val,
        arguments: &[Val],
        site: &mut Site,
    ) -> Option<Val> {
        site.this = self.table();
        if let Reach::Scene(cx) = &mut site.reach {
            cx.profile_as(&self.class.name);
        }
        match site.run(runtime, || runtime.vm.call(function, arguments)) {
            Ok(result) => Some(result),
            Err(failure) => {
                self.stop(runtime, &failure.message, failure.limit, site);
                None
            }
        }
    }

    #[cold]
    pub fn stop(&self, runtime: &Runtime, message: &str, limit: Option<Limit>, site: &mut Site) {
        self.stopped_in.set(runtime.generation.get());
        self.class.note_stop();
        if limit.is_some() {
            self.class.stopped_in.set(runtime.generation.get());
        }
        if limit == Some(Limit::Memory) {
            self.drop_scratch(runtime);
            // Their locals may be what holds the memory.
            site.cx().into_iter().for_each(|cx| self.tasks.end_all(cx));
            runtime.vm.recover();
        }
        runtime.note_failure(located(message, &self.class.declaration().file));
        let is_start = matches!(site.hook, Some(Hook::Attach | Hook::Enter | Hook::Ready));
        let (spawned, first_task) = (std::mem::take(&mut site.spawned), site.first_task);
        if is_start {
            self.failed_start.set(site.hook);
        }
        if let Ok(cx) = site.cx() {
            // It will begin again when the file is mended.
            if is_start {
                first_task.into_iter().for_each(|first| self.tasks.end_from(first, cx));
                spawned.into_iter().for_each(|entity| _ = cx.remove(entity));
            }
            runtime.report(cx);
        }
    }

    /// Its declared fields stay, since they may be the player's.
    fn drop_scratch(&self, runtime: &Runtime) {
        let Some(table) = self.table() else { return };
        for (key, _) in table
            .entries()
            .into_iter()
            .filter(|(key, _)| key.text().is_some_and(|name| name.starts_with('_')))
        {
            runtime.memory().set(table, key, Val::Nil);
        }
    }

    /// Before its first hook in a scene.
    pub fn attach(self: &Rc<Self>, binding: Binding, place: Place, cx: &mut Context) {
        cx.profile_as(&self.class.name);
        let Some(runtime) = self.runtime() else {
            return cx.fail(script_error(format_args!("`{}`", self.class.name), DROPPED));
        };
        if cx.service::<Scripts>().is_none() {
            cx.add_stage_service(Scripts(Rc::clone(&runtime)));
        }
        self.bind(&runtime, binding);
        self.place.set(Some(Place { scene: Some(Roster::of(&runtime, cx).serial), ..place }));
        self.listen(&runtime, cx);
    }

    /// After its last.
    pub fn detach(&self, cx: &mut Context) {
        self.place.set(None);
        self.tasks.end_all(cx);
        self.listeners.end_all(cx);
    }

    /// Its class may have new hooks, and no longer the fault that stopped it.
    pub fn follow_reload(self: &Rc<Self>, runtime: &Rc<Runtime>, cx: &mut Context) {
        self.listen(runtime, cx);
        self.release_tasks(runtime, cx);
        if let Some(pacer) = self.place.get().and_then(|place| place.pacer) {
            let _ = cx.try_get_mut(pacer);
        }
        match self.failed_start.take() {
            Some(Hook::Enter) => self.enter(cx),
            Some(hook) => self.with_site(cx, |site| {
                // Its base's has run.
                site.cause = None;
                self.call_hook(hook, site, |_| Default::default());
            }),
            None => {}
        }
    }
}

/// Whoever still holds its table gets an error, and not its last values.
impl Drop for Object {
    fn drop(&mut self) {
        let Some((bound, runtime)) = self.bound.get().zip(self.runtime()) else { return };
        runtime.objects.borrow_mut().remove(&bound.serial);
        if bound.table.get(OBJECT) == Val::Int(bound.serial) {
            for (key, _) in bound.table.entries().into_iter().filter(|(key, _)| *key != ENTITY) {
                runtime.memory().set(
                    bound.table,
                    key,
                    if key == OBJECT { Val::Bool(false) } else { Val::Nil },
                );
            }
        }
    }
}
