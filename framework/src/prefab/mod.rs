//! Entities from RON files.
//!
//! A file's text (`source`) is read into `record`s, merged with those that it extends into a
//! `description`, and checked against a `factory`'s kinds to give a `template`.

mod brackets;
mod built_in;
mod description;
mod factory;
#[cfg(feature = "paths")]
mod footprint;
mod loaded;
#[cfg(feature = "tiled")]
mod object;
mod params;
mod record;
mod source;
mod template;
mod values;

pub use factory::Factory;
pub use loaded::Prefab;
#[cfg(feature = "paths")]
pub(crate) use {footprint::Footprint, record::Record, source::Span, values::Positive};
#[cfg(feature = "tiled")]
pub(crate) use {
    object::{Recipe, Recipes},
    source::no_such,
};

/// What data tables share with prefabs, so that both are written alike and their errors read alike.
#[cfg(feature = "tables")]
pub(crate) mod notation {
    pub(crate) use super::params::error::{Cause, ReadError};
    pub(crate) use super::params::whole::read_whole;
    pub(crate) use super::source::{Span, explanation, no_such, read as read_ron};
    pub(crate) use super::values::with_assets;
}
