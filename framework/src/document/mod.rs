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
mod splice;
mod storable;
mod write;

pub use inspector::{Added, Inspector};
pub use patch::Patch;

use crate::error::{Error, ErrorKind};

/// The serial of the world's root, which stands for `on_enter` as a maker.
const SCREEN: u64 = 1;

fn invalid(subject: impl std::fmt::Display, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidData, subject, cause)
}
