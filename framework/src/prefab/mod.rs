//! Entities from RON files.
//!
//! A file's text (`source`) is read into `record`s, merged with those that it extends into a
//! `description`, and checked against a `factory`'s kinds to give a `template`, with a `recipe` for each entity and part.

mod brackets;
mod classes;
mod description;
mod factory;
#[cfg(feature = "paths")]
mod footprint;
mod instances;
mod loaded;
mod names;
#[cfg(feature = "tiled")]
mod object;
mod params;
mod parts;
mod recipe;
mod record;
mod renewal;
mod source;
mod template;
mod theme;

pub use factory::Factory;
#[cfg(feature = "paths")]
pub(crate) use footprint::Footprint;
#[cfg(feature = "tiled")]
pub(crate) use instances::Instances;
pub use loaded::Prefab;
#[cfg(feature = "design")]
pub(crate) use object::{RESERVED, is_parameter, prefab_path};
#[cfg(feature = "tiled")]
pub(crate) use object::{Recipe, Recipes};
pub(crate) use {
    description::{Description, MAX_DEPTH, identifying_fields},
    names::NameIndex,
    parts::{BuiltIn, add_mover, attach, check_owner},
    record::Record,
    source::Span,
};

/// What data tables and timelines share with prefabs, so that all are written alike and their errors read alike.
pub(crate) mod notation {
    #[cfg(feature = "tables")]
    pub(crate) use super::{
        params::error::{Cause, ReadError},
        source::{explanation, read as read_ron},
    };
    pub(crate) use super::{params::whole::read_whole, source::Span};
}
#[cfg(feature = "tiled")]
pub(crate) use template::Peers;
