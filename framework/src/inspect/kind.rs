use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::cell::LazyCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::field::lazy;
use super::{Arguments, Common, Document, Field, Inspect, Role, with_assets};
use crate::assets::Assets;
use crate::error::suggestion;
use crate::scene::{Entity, Value};

pub(crate) type Name = Cow<'static, str>;
pub(crate) type Fields = Vec<(Name, Value)>;

#[inline]
pub(crate) fn get<'a>(fields: &'a Fields, name: &str) -> Option<&'a Value> {
    fields.iter().find(|(own, _)| is_same(own, name)).map(|(_, value)| value)
}

/// `==` without its call to `memcmp`, which is slow for an empty string. Equal names are mostly one string, and others
/// mostly begin differently.
#[inline]
pub(crate) fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len()
        && (a.is_empty()
            || a.as_ptr() == b.as_ptr()
            || (a.bytes().next() == b.bytes().next() && a == b))
}

type Companion = (&'static str, fn() -> Kind);
pub(super) type Create = Rc<dyn Fn(&mut Arguments) -> Result<Box<dyn Any>, String>>;
type Check = Rc<dyn Fn(&mut dyn Any) -> Result<(), String>>;
type Blank = LazyCell<Box<dyn Any>, Box<dyn FnOnce() -> Box<dyn Any>>>;
pub(super) type Fits = fn(&dyn Any, &dyn Entity) -> Result<(), String>;

/// What a [`Class`](crate::Class) has besides.
pub(crate) struct Dynamic {
    /// Whether an object of its type is of this very class.
    pub(super) recognizes: Box<Recognizes>,
    /// Its own defaults for inherited fields.
    pub(super) presets: Fields,
}

type Recognizes = dyn Fn(&dyn Any) -> bool;

/// Those that a prefab has besides an entity's fields.
const PREFAB_WORDS: [&str; 5] = ["animation", "children", "components", "extends", "without"];

/// What a kind works out in every frame, so that a prefab is written without it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Computed {
    Clip,
    ChildPositions,
    OwnerPosition,
}

/// A type that a [`Factory`](crate::Factory) knows by name, with its fields. Get one from
/// [`Factory::kind`](crate::Factory::kind).
///
/// ```
/// # use footlight::{Assets, Factory};
/// let factory = Factory::new(Assets::default());
/// let filter = factory.kind("ImageSprite").unwrap().fields().find(|field| field.name() == "filter").unwrap();
/// assert_eq!(filter.variants(), ["Nearest", "Linear", "Mipmapped"]);
/// ```
pub struct Kind {
    pub(crate) name: Arc<str>,
    pub(crate) type_id: TypeId,
    pub(crate) role: Role,
    pub(crate) fields: Vec<Field>,
    /// For an entity, the kind of [`Common`] with this one's defaults.
    pub(crate) common: Option<Rc<Kind>>,
    pub(crate) fits: Option<Fits>,
    pub(crate) restarts: bool,
    pub(crate) computes: Vec<Computed>,
    pub(crate) is_permanent: bool,
    /// A skipped field that has no default, without which one cannot be made.
    pub(crate) unfilled: Option<&'static str>,
    pub(crate) companions: Vec<Companion>,
    pub(crate) dynamic: Option<Dynamic>,
    create: Create,
    /// Its own and its bases', each typed.
    pub(super) constructors: Vec<Rc<dyn Any>>,
    pub(super) checks: Vec<Check>,
    /// An object as it begins, if the defaults are those of one.
    pub(super) blank: Option<Rc<Blank>>,
    pub(super) view: Option<fn(&dyn Any) -> &dyn Entity>,
    assets: Option<Assets>,
}

impl Kind {
    /// What files call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a kind of entity. Files list components, movers, animation handlers and drones under
    /// `components`.
    pub fn is_entity(&self) -> bool {
        self.role.is_entity()
    }

    /// Its fields: for an entity those that every entity has, then those of its bases, and then its own.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        if let Some(assets) = &self.assets {
            with_assets(assets, || self.all_fields().for_each(|field| _ = field.default_value()));
        }
        self.all_fields()
    }

    /// Whether an entity is of this kind, or extends it.
    pub fn is_kind_of(&self, entity: &dyn Entity) -> bool {
        std::iter::successors(Some(entity), |link| link.base()).any(|link| self.is(link.as_any()))
    }

    pub(crate) fn is(&self, object: &dyn Any) -> bool {
        object.type_id() == self.type_id
            && self.dynamic.as_ref().is_none_or(|class| (class.recognizes)(object))
    }

    /// What a class has as the defaults of inherited fields. Its constructor sets those that the entity itself keeps.
    pub(crate) fn presets(&self) -> &Fields {
        static NONE: Fields = Vec::new();
        self.dynamic.as_ref().map_or(&NONE, |class| &class.presets)
    }

    /// A class has no migrations, so a stored field follows its new name, and one that is gone is dropped.
    pub(crate) fn upgrade(&self, stored: &mut Document) {
        if self.dynamic.is_none() {
            return;
        }
        stored.fields.retain_mut(|(name, _)| {
            let is_known = self.all_fields().any(|field| field.name == name);
            let renamed = self
                .fields
                .iter()
                .find(|field| field.former_name == Some(name))
                .filter(|_| !is_known);
            match renamed {
                Some(field) => *name = field.name.into(),
                None if !is_known => log::warn!(
                    "`{}` no longer has the field `{name}`, which a snapshot has",
                    self.name
                ),
                None => {}
            }
            is_known || renamed.is_some()
        });
    }

    pub(super) fn has_name(&self, name: &str) -> bool {
        self.all_fields().any(|field| field.name == name)
            || (self.is_entity() && PREFAB_WORDS.contains(&name))
    }

    pub(crate) fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.common.iter().flat_map(|common| &common.fields).chain(&self.fields)
    }

    /// One of its own or of a base's.
    pub(crate) fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| is_same(field.name, name))
    }

    /// Also one of those that every entity has.
    pub(crate) fn require(&self, name: &str) -> Result<&Field, String> {
        self.all_fields().find(|field| is_same(field.name, name)).ok_or_else(|| {
            let hint = suggestion(name, self.all_fields().map(|field| field.name));
            format!("`{}` has no field `{name}`{hint}", self.name)
        })
    }

    pub(super) fn new(type_id: TypeId, role: Role, create: Create) -> Self {
        Self {
            name: "".into(),
            type_id,
            role,
            fields: Vec::new(),
            common: None,
            fits: None,
            restarts: false,
            computes: Vec::new(),
            is_permanent: false,
            unfilled: None,
            companions: Vec::new(),
            dynamic: None,
            create,
            constructors: Vec::new(),
            checks: Vec::new(),
            blank: None,
            view: None,
            assets: None,
        }
    }

    pub(super) fn inherit(&mut self, base: Self) {
        self.constructors.extend(base.constructors);
        self.companions.extend(base.companions);
        self.computes.extend(base.computes);
        self.common = base.common;
        self.unfilled = self.unfilled.or(base.unfilled);
    }

    /// With the defaults that its blank gives.
    pub(super) fn finished(mut self) -> Self {
        let Some(blank) = self.blank.take() else { return self };
        self.unfilled = None;
        for field in &mut self.fields {
            let (blank, access) = (Rc::clone(&blank), Rc::clone(&field.access));
            field.set_default(lazy(move || access.get(&***blank)));
        }
        if let Some(view) = self.view {
            let mut common = Common::kind().build();
            common.blank = Some(Rc::new(LazyCell::new(Box::new(move || {
                Box::new(Common::of(view(&***blank))) as _
            }))));
            self.common = Some(Rc::new(common.finished()));
        }
        self
    }

    /// Ready for a factory. `common` is for an entity whose defaults are the usual ones.
    #[track_caller]
    pub(crate) fn named(self, name: &str, assets: &Assets, common: &Rc<Self>) -> Self {
        let mut kind = Self { name: name.into(), assets: Some(assets.clone()), ..self.finished() };
        kind.common = kind.is_entity().then(|| kind.common.take().unwrap_or(Rc::clone(common)));
        let mut names = Vec::from_iter(kind.all_fields().map(|field| field.name));
        if kind.is_entity() {
            names.extend(PREFAB_WORDS);
        }
        names.sort_unstable();
        if let Some([twice, _]) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            panic!(
                "`{name}` has a field `{twice}`, and so has its base or every entity; \
                 give it another name with `#[inspect(rename = \"…\")]`"
            );
        }
        kind
    }

    /// A new object. Fields that are not the kind's own, or that only code can give, are passed over.
    pub(crate) fn create(
        &self,
        given: &Fields,
        is_stored: bool,
        factory: &dyn Any,
    ) -> Result<Box<dyn Any>, String> {
        let mut arguments =
            Arguments { kind: self, given, is_stored, taken: Default::default(), factory };
        let mut object = (self.create)(&mut arguments)?;
        self.set_where(&mut *object, given, |name| {
            !arguments.taken.iter().any(|taken| is_same(taken, name))
        })?;
        Ok(object)
    }

    /// Sets those of its own fields that are given.
    pub(crate) fn set(&self, object: &mut dyn Any, given: &Fields) -> Result<(), String> {
        self.set_where(object, given, |_| true)
    }

    fn set_where(
        &self,
        object: &mut dyn Any,
        given: &Fields,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<(), String> {
        for field in &self.fields {
            if let Some(value) = get(given, field.name)
                && is_wanted(field.name)
                && !value.needs_code()
            {
                field.set(object, value)?;
            }
        }
        self.check(object)
    }

    /// Makes each of its own fields what is given, or else its default, and touches none that is so already.
    /// Returns whether any was not. `is_left` picks values that are not to be set.
    pub(crate) fn conform(
        &self,
        object: &mut dyn Any,
        given: &Fields,
        is_left: &dyn Fn(&Value) -> bool,
    ) -> Result<bool, String> {
        if !self.is(object) {
            return Err("another class has taken its place".into());
        }
        let mut has_changed = false;
        for field in &self.fields {
            let given = get(given, field.name);
            if (given.is_some() || !field.is_plainly_default(object))
                && let Some(wanted) = given.or_else(|| field.default_value())
                && field.get(object) != *wanted
                && !is_left(wanted)
            {
                if wanted.needs_code() {
                    log::warn!(
                        "the `{}` of a `{}` was {wanted}, which is lost",
                        field.name,
                        self.name
                    );
                    continue;
                }
                field.set(object, wanted)?;
                has_changed = true;
            }
        }
        if has_changed {
            self.check(object)?;
        }
        Ok(has_changed)
    }

    fn check(&self, object: &mut dyn Any) -> Result<(), String> {
        self.checks.iter().try_for_each(|check| check(object))
    }

    /// Adds the object's own fields to `fields`. Unless `with_defaults`, those that are as usual are left out.
    pub(crate) fn read(&self, object: &dyn Any, with_defaults: bool, fields: &mut Fields) {
        self.fields.iter().for_each(|field| field.read(object, with_defaults, fields));
    }

    /// Whether a part can go on an entity.
    pub(crate) fn check_fit(&self, part: &dyn Any, entity: &dyn Entity) -> Result<(), String> {
        self.fits.map_or(Ok(()), |fits| fits(part, entity))
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple(&self.name).field(&self.fields).finish()
    }
}
