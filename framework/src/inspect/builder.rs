use std::any::{Any, TypeId};
use std::cell::LazyCell;
use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::field::{Access, CLOSURE, lazy, value_of};
use super::kind::Fits;
use super::{Arguments, Computed, Field, FieldValue, Inspect, Kind, Role};
use crate::scene::{AnimationHandler, Component, Entity, Opaque, Service, Value};

pub(super) type Constructor<T> = Box<dyn Fn(&mut Arguments) -> Result<T, String>>;

/// Lists the fields of a `T`, for an [`Inspect`] that is written by hand.
///
/// The kind is a resource, a shared value or a screen unless a method such as [`entity`](Self::entity) says
/// otherwise.
///
/// ```
/// # use footlight::{Inspect, KindBuilder};
/// struct Score(u32);
///
/// impl Inspect for Score {
///     fn kind() -> KindBuilder<Self> {
///         KindBuilder::new(|_| Ok(Self(0)))
///             .param("points", |score| score.0, |score, points: u32| Ok(score.0 = points))
///             .default(|| 0_u32)
///     }
/// }
/// ```
#[must_use]
pub struct KindBuilder<T> {
    pub(super) kind: Kind,
    object: PhantomData<fn(T)>,
}

fn cast<T: 'static>(object: &dyn Any) -> &T {
    object.downcast_ref().expect("a kind is used on objects of its own type")
}

fn cast_mut<T: 'static>(object: &mut dyn Any) -> &mut T {
    object.downcast_mut().expect("a kind is used on objects of its own type")
}

struct Accessors<T, V>(fn(&T) -> V, fn(&mut T, V) -> Result<(), String>);

impl<T: 'static, V: FieldValue> Access for Accessors<T, V> {
    fn get(&self, object: &dyn Any) -> Value {
        value_of(&self.0(cast(object)))
    }

    fn set(&self, object: &mut dyn Any, value: &Value) -> Result<(), String> {
        self.1(cast_mut(object), value.read().map_err(|cause| cause.to_string())?)
    }
}

struct Place<T, V>(fn(&T) -> &V, fn(&mut T) -> &mut V);

impl<T: 'static, V: FieldValue> Access for Place<T, V> {
    fn get(&self, object: &dyn Any) -> Value {
        value_of(self.0(cast(object)))
    }

    fn set(&self, object: &mut dyn Any, value: &Value) -> Result<(), String> {
        *self.1(cast_mut(object)) = value.read().map_err(|cause| cause.to_string())?;
        Ok(())
    }
}

/// A field of the base that lies at a place.
struct Inherited<T, B>(Place<T, B>, Rc<dyn Access>);

impl<T: 'static, B: 'static> Access for Inherited<T, B> {
    fn get(&self, object: &dyn Any) -> Value {
        self.1.get(self.0.0(cast(object)))
    }

    fn set(&self, object: &mut dyn Any, value: &Value) -> Result<(), String> {
        self.1.set(self.0.1(cast_mut(object)), value)
    }
}

/// Whether an object has a closure, which no value can set.
struct Code<T>(fn(&T) -> bool);

impl<T: 'static> Access for Code<T> {
    fn get(&self, object: &dyn Any) -> Value {
        if self.0(cast(object)) { Value::Opaque(Opaque::named(CLOSURE)) } else { Value::None }
    }

    fn set(&self, _: &mut dyn Any, _: &Value) -> Result<(), String> {
        Ok(())
    }
}

impl<T: 'static> KindBuilder<T> {
    /// A kind whose objects `construct` makes.
    pub fn new(construct: impl Fn(&mut Arguments) -> Result<T, String> + 'static) -> Self {
        let construct: Rc<Constructor<T>> = Rc::new(Box::new(construct));
        let boxed = Rc::clone(&construct);
        let create = Rc::new(move |arguments: &mut Arguments| Ok(Box::new(boxed(arguments)?) as _));
        let mut kind = Kind::new(TypeId::of::<T>(), Role::resource::<T>(), create);
        kind.constructors.push(construct);
        Self { kind, object: PhantomData }
    }

    /// A kind whose objects all begin as `make` makes them. That also gives the default of every field, so a
    /// subclass can choose its base's image.
    pub fn starting_as(make: fn() -> T) -> Self {
        let mut builder = Self::new(move |_| Ok(make()));
        builder.kind.blank = Some(Rc::new(LazyCell::new(Box::new(move || Box::new(make()) as _))));
        builder
    }

    /// Takes in the fields of the kind that this one extends.
    pub fn base<B: Inspect>(mut self, get: fn(&T) -> &B, get_mut: fn(&mut T) -> &mut B) -> Self {
        let base = B::kind().kind.finished();
        for field in &base.fields {
            let access = Rc::new(Inherited(Place(get, get_mut), Rc::clone(&field.access)));
            let default_test = field
                .default_test
                .clone()
                .map(|test| Rc::new(move |object: &dyn Any| test(get(cast(object)))) as _);
            self.kind.fields.push(Field { access, default_test, ..field.clone() });
        }
        for check in base.checks.iter().cloned() {
            self.kind.checks.push(Rc::new(move |object| check(get_mut(cast_mut(object)))));
        }
        self.kind.inherit(base);
        self
    }

    /// Adds a parameter: a field that a designer sets. A file must give it, unless it has a default or is an
    /// `Option`. `set` should take whatever `get` can give.
    pub fn param<V: FieldValue>(
        self,
        name: &'static str,
        get: fn(&T) -> V,
        set: fn(&mut T, V) -> Result<(), String>,
    ) -> Self {
        self.with_field(Field::new::<V>(name, Rc::new(Accessors(get, set))), false)
    }

    /// Adds a field that play changes. A snapshot keeps it, and a prefab does not have it.
    pub fn state<V: FieldValue>(
        self,
        name: &'static str,
        get: fn(&T) -> V,
        set: fn(&mut T, V) -> Result<(), String>,
    ) -> Self {
        self.with_field(Field::new::<V>(name, Rc::new(Accessors(get, set))), true)
    }

    /// Says what the last field is when it is left out, which is also what the constructor must leave it as.
    pub fn default<V: FieldValue>(mut self, default: fn() -> V) -> Self {
        self.last().set_default(lazy(move || value_of(&default())));
        self
    }

    /// Describes the last field, for tools.
    pub fn doc(mut self, doc: &'static str) -> Self {
        self.last().doc = doc;
        self
    }

    /// Has prefabs and patches keep the last field within a range.
    pub fn range(mut self, range: RangeInclusive<impl Into<f64>>) -> Self {
        let (least, most) = range.into_inner();
        self.last().range = Some(least.into()..=most.into());
        self
    }

    /// Has `check` run whenever fields have been set, after those of the bases. It can refuse values that do not go
    /// together, and bring up to date whatever follows from them.
    pub fn check(mut self, check: fn(&mut T) -> Result<(), String>) -> Self {
        self.kind.checks.push(Rc::new(move |object| check(cast_mut(object))));
        self
    }

    /// Makes it a kind of entity, which also has the fields that every entity has.
    pub fn entity(mut self) -> Self
    where
        T: Entity,
    {
        self.kind.view = Some(|object| cast::<T>(object));
        self.with_role(Role::entity::<T>())
    }

    /// Makes it a kind of component.
    pub fn component(self) -> Self
    where
        T: Component,
    {
        self.with_role(Role::component::<T>())
    }

    /// Makes it a kind of animation handler, which a file lists among the components.
    pub fn handler(self) -> Self
    where
        T: AnimationHandler,
    {
        self.with_role(Role::handler::<T>())
    }

    /// Makes it a kind of service, which a snapshot keeps.
    pub fn service(self) -> Self
    where
        T: Service,
    {
        self.with_role(Role::service::<T>())
    }

    #[doc(hidden)]
    pub fn __place<V: FieldValue>(
        self,
        name: &'static str,
        is_state: bool,
        get: fn(&T) -> &V,
        get_mut: fn(&mut T) -> &mut V,
    ) -> Self {
        self.with_field(Field::new::<V>(name, Rc::new(Place(get, get_mut))), is_state)
    }

    /// `default` is that of the last field's type, if that has one.
    #[doc(hidden)]
    pub fn __type_default<V: FieldValue>(mut self, default: Option<fn() -> V>) -> Self {
        let (field, default) =
            (self.last(), default.and_then(|make| lazy(move || value_of(&make()))));
        if field.is_state {
            field.default = default
        } else {
            field.fallback = default
        }
        self
    }

    /// Notes a field that is skipped, and that only the game's code can fill unless it has a default.
    #[doc(hidden)]
    pub fn __skipped(mut self, name: &'static str, has_default: bool) -> Self {
        self.kind.unfilled = self.kind.unfilled.or((!has_default).then_some(name));
        self
    }

    fn with_field(mut self, field: Field, is_state: bool) -> Self {
        self.kind.fields.push(Field { is_state, ..field });
        self
    }

    fn last(&mut self) -> &mut Field {
        self.kind.fields.last_mut().expect("a field must be added first")
    }
}

/// For the built-in kinds.
impl<T: 'static> KindBuilder<T> {
    /// For an object that is always there already.
    pub(crate) fn existing() -> Self {
        let mut builder = Self::new(|_| Err("the scene must have one already".into()));
        builder.kind.is_permanent = true;
        builder
    }

    /// A restore does not take it out of the scene.
    #[cfg(feature = "physics")]
    pub(crate) fn permanent(mut self) -> Self {
        self.kind.is_permanent = true;
        self
    }

    pub(crate) fn with_role(mut self, role: Role) -> Self {
        self.kind.role = role;
        self
    }

    /// The last field has no default, though it is an `Option`.
    pub(crate) fn required(mut self) -> Self {
        self.last().set_default(None);
        self
    }

    /// `test` says yes only if the last field is at its default.
    pub(crate) fn default_test(mut self, test: impl Fn(&T) -> bool + 'static) -> Self {
        let field = self.last();
        if field.default.is_some() {
            field.default_test = Some(Rc::new(move |object| test(cast(object))));
        }
        self
    }

    pub(crate) fn positive(self) -> Self {
        self.range(f32::MIN_POSITIVE..=f32::INFINITY)
    }

    /// The range of the last field is only what a tool should offer.
    pub(crate) fn usually(mut self, range: RangeInclusive<f32>) -> Self {
        self.last().is_range_loose = true;
        self.range(range)
    }

    pub(super) fn needs(mut self, behavior: crate::scene::Behavior) -> Self {
        self.last().needs = Some(behavior);
        self
    }

    /// Changes the default of a base's field.
    pub(crate) fn default_of(mut self, name: &str, default: Value) -> Self {
        let field = self.kind.fields.iter_mut().find(|field| field.name == name);
        field.expect("the base has it").set_default(lazy(move || default));
        self
    }

    /// Adds a field that is opaque while the object has a closure, so that this is not dropped in silence.
    pub(crate) fn closure(self, name: &'static str, is_there: fn(&T) -> bool) -> Self {
        self.with_field(Field::new::<Option<()>>(name, Rc::new(Code(is_there))), true)
            .doc("A closure, which only the game's code can give.")
    }

    /// For a part: what is wrong with putting it on an entity.
    pub(crate) fn fits(mut self, fits: Fits) -> Self {
        self.kind.fits = Some(fits);
        self
    }

    /// For a component that reads its fields in `on_attach`: a patch has that run again.
    pub(crate) fn restarts(mut self) -> Self {
        self.kind.restarts = true;
        self
    }

    pub(crate) fn computes(mut self, what: Computed) -> Self {
        self.kind.computes.push(what);
        self
    }

    /// Another kind that is registered with this one.
    pub(crate) fn with_companion<C: Inspect>(mut self, name: &'static str) -> Self {
        self.kind.companions.push((name, || C::kind().kind));
        self
    }

    pub(crate) fn build(self) -> Kind {
        self.kind
    }
}

impl<T> fmt::Debug for KindBuilder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("KindBuilder").field(&self.kind.fields).finish()
    }
}
