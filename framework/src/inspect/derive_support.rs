//! What `#[derive(Inspect)]` relies on. It is public only for the macro's sake and can change at any time.
//!
//! A macro cannot see which traits a type has. So each question is an inherent function that exists where the trait
//! is implemented, and a function of [`Lacking`] that is found otherwise.

use std::marker::PhantomData;

use super::KindBuilder;
use crate::scene::{AnimationHandler, Component, Entity, Service};

/// Asks about a `T`.
pub struct Ask<T>(PhantomData<T>);

impl<T: Default> Ask<T> {
    /// What makes its default.
    pub fn default_maker() -> Option<fn() -> T> {
        Some(T::default)
    }
}

macro_rules! roles {
    ($($method:ident $(: $role:ident)?,)*) => {
        $($(impl<T: $role> Ask<T> {
            /// Gives the kind this role.
            pub fn $method(kind: KindBuilder<T>) -> KindBuilder<T> {
                kind.$method()
            }
        })?)*

        /// The answers for a type that lacks the trait.
        pub trait Lacking<T> {
            /// It has no default.
            fn default_maker() -> Option<fn() -> T> {
                None
            }

            $(/// Leaves the kind as it is.
            fn $method(kind: KindBuilder<T>) -> KindBuilder<T> {
                kind
            })*
        }
    };
}

// `gameplay` answers for movers and drones.
roles! { service: Service, handler: AnimationHandler, drone, mover, component: Component, entity: Entity, }

impl<T> Lacking<T> for Ask<T> {}

/// The value of a skipped field.
pub fn skipped<T>(name: &str, default: Option<fn() -> T>) -> Result<T, String> {
    default
        .map(|make| make())
        .ok_or_else(|| format!("its field `{name}` is skipped, and has no default"))
}
