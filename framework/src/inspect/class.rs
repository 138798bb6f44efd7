//! Kinds that are defined while the game runs, so that many share one Rust type.

use std::any::{Any, TypeId};
use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Mutex;

use super::field::{Access, lazy};
use super::kind::{Create, Dynamic};
use super::{Arguments, Common, Field, Fields, Kind, Role, get};
use crate::scene::{AnimationHandler, Component, Entity, Opaque, Value};

/// An object of a [`Class`], which keeps its own fields by name. It needs the feature `prefab`.
pub trait Instance: 'static {
    /// The name of its class. A component also gives this as its [`variant`](Component::variant).
    fn class(&self) -> &str;

    /// The value of a field that its class declares.
    ///
    /// # Errors
    /// With what the field holds, such as `a function`, if no file can hold that.
    fn field(&self, name: &str) -> Result<Value, String>;

    /// Changes such a field.
    ///
    /// # Errors
    /// If the value does not fit.
    fn set_field(&mut self, name: &str, value: &Value) -> Result<(), String>;
}

/// A kind that is described at run time, as a scripting language's classes are. Hand it to
/// [`Factory::define`](crate::Factory::define), which has an example. It needs the feature `prefab`.
///
/// ```
/// # use footlight::{Assets, Class, Factory, Instance, Value, prelude::*};
/// # struct Tag(&'static str);
/// # impl Component for Tag {
/// #     fn variant(&self) -> &str { self.0 }
/// # }
/// # impl Instance for Tag {
/// #     fn class(&self) -> &str { self.0 }
/// #     fn field(&self, _: &str) -> Result<Value, String> { Err("nothing".into()) }
/// #     fn set_field(&mut self, _: &str, _: &Value) -> Result<(), String> { Ok(()) }
/// # }
/// // `Tag` is one Rust type, a `Component` and an `Instance`, that stands for both classes.
/// let factory = Factory::new(Assets::from_files([("hay.ron", "Sprite(components: [Flammable()])")]));
/// factory.define(["Flammable", "Edible"].map(|name| Class::component(name, move || Ok(Tag(name)))))?;
/// assert!(factory.load("hay.ron").is_ok());
/// # Ok::<(), footlight::Error>(())
/// ```
#[must_use]
pub struct Class {
    pub(crate) name: String,
    /// The kind of entity that it extends.
    pub(crate) base: Option<String>,
    pub(crate) type_id: TypeId,
    pub(crate) class_of: fn(&dyn Any) -> &str,
    role: Role,
    make: Make,
    view: Option<Views>,
    access: fn(&'static str) -> Rc<dyn Access>,
    fields: Vec<Field>,
    defaults: Fields,
}

type Make = Rc<dyn Fn(Option<Box<dyn Entity>>) -> Result<Box<dyn Any>, String>>;

/// The ways from an object to its base.
#[derive(Clone, Copy)]
struct Views(fn(&dyn Any) -> &dyn Any, fn(&mut dyn Any) -> &mut dyn Any);

const OWN_TYPE: &str = "a kind is used on objects of its own type, which have their base";

impl Class {
    /// A class of entities that extends the kind `base`, and has its fields. `make` is handed a new one of those, for the
    /// entity to give as its [`base`](Entity::base).
    pub fn entity<T: Instance + Entity>(
        name: &str,
        base: &str,
        make: impl Fn(Box<dyn Entity>) -> Result<T, String> + 'static,
    ) -> Self {
        let view = Views(
            |object| object.downcast_ref().and_then(T::base).expect(OWN_TYPE).as_any(),
            |object| object.downcast_mut().and_then(T::base_mut).expect(OWN_TYPE).as_any_mut(),
        );
        let class = Self::of(name, Role::entity::<T>(), move |base| make(base.expect(OWN_TYPE)));
        Self { base: Some(base.into()), view: Some(view), ..class }
    }

    /// A class of components.
    pub fn component<T: Instance + Component>(
        name: &str,
        make: impl Fn() -> Result<T, String> + 'static,
    ) -> Self {
        Self::of(name, Role::component::<T>(), move |_| make())
    }

    /// A class of animation handlers.
    pub fn handler<T: Instance + AnimationHandler>(
        name: &str,
        make: impl Fn() -> Result<T, String> + 'static,
    ) -> Self {
        Self::of(name, Role::handler::<T>(), move |_| make())
    }

    /// A class of screens or resources, whose fields a snapshot keeps.
    pub fn other<T: Instance>(name: &str, make: impl Fn() -> Result<T, String> + 'static) -> Self {
        Self::of(name, Role::resource::<T>(), move |_| make())
    }

    pub(crate) fn of<T: Instance>(
        name: &str,
        role: Role,
        make: impl Fn(Option<Box<dyn Entity>>) -> Result<T, String> + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            base: None,
            type_id: TypeId::of::<T>(),
            class_of: |object| object.downcast_ref::<T>().map_or("", T::class),
            role,
            make: Rc::new(move |base| Ok(Box::new(make(base)?))),
            view: None,
            access: |name| Rc::new(ByName::<T>(name, PhantomData)),
            fields: Vec::new(),
            defaults: Vec::new(),
        }
    }

    /// Adds a field from [`Field::declare`]. A new object must have it at its default.
    pub fn with_field(mut self, field: Field) -> Self {
        self.fields.push(Field { access: (self.access)(field.name), ..field });
        self
    }

    /// Gives another default to a parameter of the base, or to one that every entity has.
    pub fn with_default(mut self, field: &str, value: Value) -> Self {
        self.defaults.retain(|(old, _)| old != field);
        self.defaults.push((field.to_owned().into(), value));
        self
    }

    pub(crate) fn into_kind(self, base: Option<&Rc<Kind>>) -> Result<Kind, String> {
        let presets = self.presets(base)?;
        let mut kind =
            Kind::new(self.type_id, self.role, self.constructor(base.cloned(), presets.clone()));
        let mut base_type = None;
        if let Some((base, view)) = base.zip(self.view) {
            extend(&mut kind, base, view, &presets);
            base_type = Some((view, base.type_id));
        }
        for field in self.fields {
            if kind.has_name(field.name) {
                return Err(format!("it declares `{}`, which it has already", field.name));
            }
            kind.fields.push(field);
        }
        let (name, class_of) = (self.name, self.class_of);
        // A class can be defined again with another base, while objects of the old one live.
        let recognizes = move |object: &dyn Any| {
            class_of(object) == name
                && base_type.is_none_or(|(view, base)| view.0(object).type_id() == base)
        };
        kind.dynamic = Some(Dynamic { recognizes: Box::new(recognizes), presets });
        Ok(kind)
    }

    /// Its defaults for inherited fields, as their types write them.
    fn presets(&self, base: Option<&Rc<Kind>>) -> Result<Fields, String> {
        let checked = self.defaults.iter().map(|(name, value)| {
            let field = base
                .ok_or_else(|| format!("it has no base with a field `{name}`"))?
                .require(name)?;
            let value = field.accept(value).map_err(|cause| field.blame(&cause))?;
            Ok((field.static_name().into(), value))
        });
        checked.collect()
    }

    fn constructor(&self, base: Option<Rc<Kind>>, presets: Fields) -> Create {
        let make = Rc::clone(&self.make);
        Rc::new(move |arguments: &mut Arguments| {
            let Some(base) = &base else { return make(None) };
            let Role::Entity(boxed) = base.role else {
                unreachable!("it was looked up among the entities")
            };
            let given = Vec::from_iter(arguments.given.iter().chain(&presets).cloned());
            let mut entity = boxed(base.create(&given, arguments.is_stored, arguments.factory)?);
            arguments.taken.extend(base.fields.iter().map(Field::static_name));
            if let Some(table) = &base.common {
                let mut common = Common::of(&*entity);
                table.set(&mut common, &presets)?;
                common.write_entity(&mut *entity);
            }
            make(Some(entity))
        })
    }
}

fn extend(kind: &mut Kind, base: &Kind, view: Views, presets: &Fields) {
    let with_preset = |mut field: Field| {
        if let Some(value) = get(presets, field.name).cloned() {
            field.set_default(lazy(move || value));
        }
        field
    };
    kind.fields.extend(base.fields.iter().map(|field| {
        let access = Rc::new(OfBase(view, Rc::clone(&field.access)));
        with_preset(Field { access, default_test: None, ..field.clone() })
    }));
    for check in base.checks.iter().cloned() {
        kind.checks.push(Rc::new(move |object| check(view.1(object))));
    }
    let mut common = <Common as super::Inspect>::kind().build();
    common.fields =
        Vec::from_iter(base.common.iter().flat_map(|all| &all.fields).cloned().map(with_preset));
    (kind.common, kind.unfilled) = (Some(Rc::new(common)), base.unfilled);
    kind.computes.clone_from(&base.computes);
}

struct ByName<T>(&'static str, PhantomData<fn(T)>);

impl<T: Instance> Access for ByName<T> {
    fn get(&self, object: &dyn Any) -> Value {
        let value = object.downcast_ref::<T>().expect(OWN_TYPE).field(self.0);
        value.unwrap_or_else(|held| Value::Opaque(Opaque::named(&held)))
    }

    fn set(&self, object: &mut dyn Any, value: &Value) -> Result<(), String> {
        object.downcast_mut::<T>().expect(OWN_TYPE).set_field(self.0, value)
    }
}

struct OfBase(Views, Rc<dyn Access>);

impl Access for OfBase {
    fn get(&self, object: &dyn Any) -> Value {
        self.1.get(self.0.0(object))
    }

    fn set(&self, object: &mut dyn Any, value: &Value) -> Result<(), String> {
        self.1.set(self.0.1(object), value)
    }
}

/// What a declared field has until a class takes it.
pub(super) struct Unplaced;

impl Access for Unplaced {
    fn get(&self, _: &dyn Any) -> Value {
        Value::None
    }

    fn set(&self, _: &mut dyn Any, _: &Value) -> Result<(), String> {
        Ok(())
    }
}

/// Fields hold their words as static text. Each different one is kept once, however often its class is defined.
pub(super) fn intern(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = crate::assets::lock(&KEPT);
    let text = kept.get(text).copied().unwrap_or_else(|| text.to_owned().leak());
    kept.insert(text);
    text
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple(&self.name).field(&self.fields).finish()
    }
}
