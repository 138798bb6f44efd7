//! Reads the files that have changed, and turns their classes into kinds. If anything is wrong, nothing changes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use footlight::{Error, Result};

use crate::class::{Class, Role};
use crate::declaration::Declaration;
use crate::roles;
use crate::runtime::{Runtime, located};
use crate::scripts::script_error;
use crate::vm::{Memory, Outcome, Table, Val};

const MAX_MIB: usize = 4;

pub struct Loader {
    /// The steps in modules.lua.
    steps: Table,
    /// What each file held when it was last loaded.
    pub sources: RefCell<BTreeMap<String, String>>,
    /// With those that are being loaded.
    paths: RefCell<Vec<String>>,
}

/// A call of `class`.
struct Heading {
    base: String,
    file: String,
    table: Table,
}

impl Loader {
    pub fn new(memory: &Memory, steps: Table) -> Self {
        Self { steps: memory.keep(steps), sources: RefCell::default(), paths: RefCell::default() }
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.paths.borrow().iter().any(|known| known == path)
    }

    /// The file that `require` means. It can only be one that has been listed among the assets.
    pub fn resolve(&self, name: &str) -> Outcome<String> {
        let (stem, paths) = (
            name.strip_suffix(".lua").unwrap_or(name).replace(['.', '\\'], "/"),
            self.paths.borrow(),
        );
        let wanted = [format!("{stem}.lua"), format!("{stem}/init.lua")];
        let found = wanted
            .iter()
            .find_map(|wanted| paths.iter().find(|path| path.eq_ignore_ascii_case(wanted)));
        let names = || paths.iter().map(|path| path[..path.len() - 4].replace('/', "."));
        Ok(found.ok_or_else(|| Error::unknown("`require`", "script", name, names()))?.clone())
    }
}

impl Runtime {
    pub fn load_changed(self: &Rc<Self>) -> Result<()> {
        let (assets, mut changed) = (self.factory.assets(), BTreeMap::new());
        let paths = Vec::from_iter(
            assets.paths().into_iter().filter(|path| path.to_ascii_lowercase().ends_with(".lua")),
        );
        for path in &paths {
            let source = assets.text(path)?;
            if source.len() > MAX_MIB << 20 {
                return Err(script_error(
                    path,
                    format_args!("a script can have at most {MAX_MIB} MiB"),
                ));
            }
            if self.loader.sources.borrow().get(path) != Some(&source) {
                changed.insert(path.clone(), source);
            }
        }
        self.loader.paths.replace(paths);
        if changed.is_empty() {
            return Ok(());
        }
        let declarations =
            self.stage(&changed).inspect_err(|_| _ = self.step("abandon", Val::Nil))?;
        self.commit(declarations)?;
        self.loader.sources.borrow_mut().extend(changed);
        self.generation.update(|last| last + 1);
        Ok(())
    }

    fn step(&self, name: &str, argument: Val) -> Result<Option<Table>> {
        let result = self.vm.call(self.memory().field(self.loader.steps, name), &[argument]);
        result.map(Val::table).map_err(|failure| located(&failure.message, "the scripts"))
    }

    fn stage(
        self: &Rc<Self>,
        changed: &BTreeMap<String, String>,
    ) -> Result<BTreeMap<String, Declaration>> {
        let (memory, chunks) = (self.memory(), self.memory().table());
        let _kept = memory.root(chunks.into());
        for (path, source) in changed {
            let chunk = self.vm.compile(path, source).map_err(|message| located(&message, path))?;
            memory.set(chunks, memory.text(path), chunk);
        }
        let all = self
            .step("stage", chunks.into())?
            .into_iter()
            .flat_map(Table::items)
            .filter_map(Val::table);
        let headings = BTreeMap::from_iter(all.filter_map(|class| {
            let text = |name| memory.field(class, name).text().map(String::from);
            Some((
                text("name")?,
                Heading {
                    base: text("base")?,
                    file: text("file")?,
                    table: memory.field(class, "table").table()?,
                },
            ))
        }));
        let mut declarations = BTreeMap::new();
        headings.keys().try_for_each(|name| self.declare(name, &headings, &mut declarations))?;

        let classes = declarations
            .iter()
            .map(|(name, declaration)| roles::class_for(self, name, declaration));
        self.factory.define(classes).map_err(|error| {
            let is_named = |name: &&String| error.to_string().starts_with(&format!("`{name}`"));
            script_error(
                headings.keys().find(is_named).map_or("the scripts", |name| &headings[name].file),
                &error,
            )
        })?;
        Ok(declarations)
    }

    /// With those of its bases that are not declared yet.
    fn declare(
        &self,
        name: &str,
        headings: &BTreeMap<String, Heading>,
        done: &mut BTreeMap<String, Declaration>,
    ) -> Result<()> {
        let mut line = Vec::new();
        let mut next = name;
        while let Some(heading) = headings.get(next).filter(|_| !done.contains_key(next)) {
            if line.contains(&next) {
                return Err(script_error(&heading.file, format_args!("`{next}` extends itself")));
            }
            line.push(next);
            next = &heading.base;
        }
        let mut base =
            done.get(next).cloned().unwrap_or_else(|| Declaration::of_role(Role::of_base(next)));
        for name in line.into_iter().rev() {
            let Heading { file, table, .. } = &headings[name];
            if !matches!(Role::of_base(name), Role::Entity(_)) {
                return Err(script_error(file, format_args!("a class cannot be called `{name}`")));
            }
            if matches!(&base.role, Role::Entity(kind) if !self.factory.kind(kind).is_some_and(footlight::Kind::is_entity))
            {
                let kinds =
                    self.factory.kinds().filter(|kind| kind.is_entity()).map(footlight::Kind::name);
                let known = kinds.chain(headings.keys().map(|name| &**name)).chain([
                    "Component",
                    "AnimationHandler",
                    "Drone",
                    "Screen",
                ]);
                return Err(Error::unknown(file, "class or kind of entity", next, known));
            }
            base = base
                .extended(self, name, file, *table)
                .map_err(|cause| script_error(file, format_args!("`{name}`: {cause}")))?;
            done.insert(name.into(), base.clone());
        }
        Ok(())
    }

    fn commit(self: &Rc<Self>, declarations: BTreeMap<String, Declaration>) -> Result<()> {
        let (tables, mut old) = (self.step("commit", Val::Nil)?, BTreeMap::new());
        for (name, declaration) in declarations {
            let own = declaration
                .lineage
                .iter()
                .filter_map(|name| self.memory().field(tables?, name).table())
                .collect();
            let mut classes = self.classes.borrow_mut();
            let class = classes
                .entry(name.clone())
                .or_insert_with(|| Rc::new(Class::new(self, &name, declaration.clone())));
            old.insert(name, class.redefine(self.memory(), declaration, own));
        }
        for object in self.live_objects() {
            object.follow_declaration(self, &old[&object.class.name]);
        }
        Ok(())
    }
}
