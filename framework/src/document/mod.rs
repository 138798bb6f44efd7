//! Entities as data, and back.
//!
//! `describe` reads a subtree into a document, and `build` makes entities of one. A `patch` changes what is in a
//! scene, `write` prints a prefab, and `edit` changes one in place. A `snapshot` is the documents of a whole scene.

mod apply;
mod build;
mod describe;
mod edit;
mod inspector;
mod pairing;
mod patch;
mod print;
mod slots;
mod snapshot;
pub(crate) mod splice;
mod storable;
mod write;

pub use inspector::{Added, Inspector};
pub use patch::Patch;
#[cfg(feature = "design")]
pub(crate) use {
    edit::{Editor, PrefabText},
    patch::{Action, Change},
    write::name_references,
};

use crate::error::{Error, ErrorKind};
use crate::scene::SCREEN;

fn invalid(subject: impl std::fmt::Display, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidData, subject, cause)
}
