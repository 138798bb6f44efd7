//! The classes of a factory, which all its clones share and which can be defined again.

use std::any::{Any, TypeId};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::Factory;
use crate::error::{Error, ErrorKind, Result, no_such};
use crate::inspect::{Class, Kind, with_assets};
use crate::scene::Listed;

/// One version of them. A later one hangs on the last, so that a borrowed kind is never freed.
#[derive(Default)]
pub(super) struct Classes {
    pub kinds: BTreeMap<Arc<str>, Rc<Kind>>,
    /// How the objects of each type tell their class.
    types: BTreeMap<TypeId, fn(&dyn Any) -> &str>,
    next: OnceCell<Box<Classes>>,
}

impl Classes {
    pub fn newest(&self) -> &Self {
        std::iter::successors(Some(self), |older| older.next.get().map(|next| &**next))
            .last()
            .unwrap_or(self)
    }

    pub fn kind_of(&self, listed: &Listed) -> Option<&Rc<Kind>> {
        let class_of = self.types.get(&listed.type_id)?;
        let kind = self.kinds.get(listed.object.map_or(listed.variant, class_of))?;
        listed.object.is_none_or(|object| kind.is(object)).then_some(kind)
    }
}

/// # Classes
impl Factory {
    /// Adds classes, each in place of any earlier class of its name. Every clone of the factory knows them from then on, as do
    /// the prefabs that have been loaded.
    ///
    /// ```
    /// # use footlight::{Assets, Class, Factory, Field, Instance, Value, prelude::*};
    /// struct Stat { class: &'static str, points: Value }
    ///
    /// impl Component for Stat {
    ///     fn variant(&self) -> &str { self.class }
    /// }
    ///
    /// impl Instance for Stat {
    ///     fn class(&self) -> &str { self.class }
    ///     fn field(&self, _: &str) -> Result<Value, String> { Ok(self.points.clone()) }
    ///     fn set_field(&mut self, _: &str, value: &Value) -> Result<(), String> { Ok(self.points = value.clone()) }
    /// }
    ///
    /// let factory = Factory::new(Assets::from_files([("elf.ron", "Sprite(components: [Luck(points: 7), Wit()])")]));
    /// factory.define(["Luck", "Wit"].map(|class| {
    ///     let points = Field::declare("points", "any", |value| Ok(value.clone())).with_default(Value::Int(1));
    ///     Class::component(class, move || Ok(Stat { class, points: Value::Int(1) })).with_field(points)
    /// }))?;
    ///
    /// let elf = factory.load("elf.ron")?.document();
    /// assert_eq!((elf.get("Luck.points")?, elf.get("Wit.points")?), (7, 1));
    /// # Ok::<(), footlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If one has the name of another sort of kind, its base is no kind of entity, or a field or a default is not right. The
    /// message begins with its name, and none has been added.
    pub fn define(&self, classes: impl IntoIterator<Item = Class>) -> Result<()> {
        let old = self.classes();
        let mut new =
            Classes { kinds: old.kinds.clone(), types: old.types.clone(), next: OnceCell::new() };
        for class in classes {
            let name = class.name.clone();
            new.types.insert(class.type_id, class.class_of);
            let kind = with_assets(self.assets(), || self.kind_from(class));
            let kind = kind.map_err(|cause| {
                Error::new(ErrorKind::InvalidData, format_args!("`{name}`"), cause)
            })?;
            new.kinds.insert(Arc::clone(&kind.name), Rc::new(kind));
        }
        old.next.get_or_init(|| Box::new(new));
        Ok(())
    }

    fn kind_from(&self, class: Class) -> Result<Kind, String> {
        if self.is_compiled(&class.name) {
            return Err("the game has a kind of this name already".into());
        }
        let bases = || self.compiled_kinds().filter(|kind| kind.is_entity());
        let base = class.base.as_deref().map(|name| {
            let missing = || no_such("kind of entity", name, bases().map(|kind| kind.name()));
            bases().find(|kind| kind.name() == name).ok_or_else(missing)
        });
        let name = class.name.clone();
        Ok(class.into_kind(base.transpose()?)?.named(&name, self.assets(), self.shared_common()))
    }

    /// The present version of a kind that something has kept.
    pub(super) fn newest_of<'a>(&'a self, kind: &'a Rc<Kind>) -> &'a Rc<Kind> {
        let newest = kind.dynamic.as_ref().and_then(|_| self.classes().kinds.get(&kind.name));
        newest.filter(|newest| newest.type_id == kind.type_id).unwrap_or(kind)
    }
}
