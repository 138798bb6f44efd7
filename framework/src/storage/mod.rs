//! Saves. `saves` decides which file counts, `format` says what is in one, and a `store` holds them.

mod finite;
mod folder;
mod format;
mod migration;
mod names;
mod saves;
mod schema;
mod store;

pub(crate) use names::folder_name;
pub use saves::Saves;
pub use schema::{OldSave, Save};
#[cfg(target_arch = "wasm32")]
pub(crate) use store::SaveStore;
