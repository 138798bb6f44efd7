//! Entities from RON files.
//!
//! A file's text (`source`) is read into `record`s, merged with those that it extends into a
//! `description`, and checked against a `factory`'s kinds to give a `template`.

mod built_in;
mod description;
mod factory;
mod params;
mod record;
mod source;
mod template;
mod values;

pub use factory::Factory;
pub use template::Prefab;
