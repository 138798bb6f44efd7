//! Kinds: types whose fields can be listed, read and set by name.
//!
//! A `builder` lists each `field` of a type, and gives a `kind` that no longer knows that type. serde turns a field
//! into a value and back.

mod arguments;
mod assets;
mod builder;
mod class;
mod common;
pub mod derive_support;
mod document;
mod field;
mod kind;
pub(crate) mod path;
mod role;
pub(crate) mod sameness;
mod variants;

pub use arguments::Arguments;
#[cfg(feature = "tiled")]
pub(crate) use assets::AssetName;
pub(crate) use assets::{by_path, read_asset, with_assets, write_asset};
pub use builder::KindBuilder;
pub use class::{Class, Instance};
pub(crate) use common::Common;
pub use document::Document;
pub(crate) use document::History;
pub(crate) use field::Outcome;
pub use field::{Field, FieldValue};
pub use kind::Kind;
pub(crate) use kind::{Computed, Fields, Name, get, is_same};
pub(crate) use role::{Role, unbox};

/// A type whose fields can be read and set by name, so that a [`Factory`](crate::Factory) can load, describe, patch,
/// write and snapshot it. It needs the feature `prefab`.
///
/// [Derive](macro@crate::Inspect) it. Write it by hand where a field is not kept as it is shown:
///
/// ```
/// # use footlight::{Inspect, KindBuilder, prelude::*};
/// struct Cannon { radians: f32 }
///
/// impl Component for Cannon {}
///
/// impl Inspect for Cannon {
///     fn kind() -> KindBuilder<Self> {
///         KindBuilder::new(|_| Ok(Self { radians: 0.0 }))
///             .param("degrees", |cannon| cannon.radians.to_degrees(), |cannon, degrees: f32| {
///                 cannon.radians = degrees.to_radians();
///                 Ok(())
///             })
///             .default(|| 0.0)
///             .range(0..=90)
///             .component()
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a kind",
    note = "add `#[derive(Inspect)]` to it"
)]
#[doc(alias("Reflect", "export", "Parcelable"))]
pub trait Inspect: Sized + 'static {
    /// How one is made, and what its fields are.
    fn kind() -> KindBuilder<Self>;
}

/// Adds fields to a [`KindBuilder`], a line to each: `param` or `state`, any further calls in square brackets, the
/// name, type and default, and then either its place or how to get and to set it.
macro_rules! fields {
    ($kind:expr, |$this:ident| {$(
        $(#[doc = $doc:literal])*
        $sort:ident $([$($call:tt)*])? $name:ident: $type:ty $(= $default:expr)? => $get:expr $(, $set:expr)?;
    )*}) => {
        $kind$(
            .$sort::<$type>(
                stringify!($name),
                |#[allow(unused_variables)] $this| $crate::inspect::fields!(@get $get $(, $set)?),
                |$this, $name| $crate::inspect::fields!(@set $name, $get $(, $set)?),
            )
            .doc(concat!($($doc),*))
            $(.default::<$type>(|| $default))?
            .default_test(|#[allow(unused_variables)] $this| {
                #[allow(unused_imports)]
                use $crate::inspect::sameness::{Plain as _, Unknown as _};
                let value: $type = $crate::inspect::fields!(@get $get $(, $set)?);
                $crate::inspect::fields!(@is_default value, $type $(, $default)?)
            })
            $(.$($call)*)?
        )*
    };
    (@is_default $value:ident, $type:ty, $default:expr) => {{
        let default: $type = $default;
        $value.is_plainly(&default)
    }};
    (@is_default $value:ident, $type:ty) => { $value.is_plainly_none() };
    (@get $place:expr) => { Clone::clone(&$place) };
    (@get $get:expr, $set:expr) => { $get };
    (@set $value:ident, $place:expr) => {{
        $place = $value;
        Ok(())
    }};
    (@set $value:ident, $get:expr, $set:expr) => {{
        #[allow(clippy::let_unit_value, reason = "a setter returns nothing, or a result")]
        let outcome = $set;
        $crate::inspect::Outcome::into_result(outcome)
    }};
}
pub(crate) use fields;

/// For serde's `serialize_with`, on what only the game's code can make.
pub(crate) fn refuse_closure<T, S: serde::Serializer>(_: &T, _: S) -> Result<S::Ok, S::Error> {
    Err(serde::ser::Error::custom(field::CLOSURE))
}

/// For serde's `skip_serializing_if`.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// For [`KindBuilder::fits`].
pub(crate) fn needs_a_place(
    _: &dyn std::any::Any,
    entity: &dyn crate::scene::Entity,
) -> Result<(), String> {
    entity
        .as_transformable()
        .map(drop)
        .ok_or_else(|| "it needs an entity that is `Transformable`".into())
}
