//! Where a game keeps things.

use std::path::{Path, PathBuf};

use super::current;
use crate::storage::Saves;

#[cfg(not(target_arch = "wasm32"))]
fn store(id: &str, name: &str) -> Saves {
    // With no home, that leaves the working folder.
    let folder = current::data_folder(id).unwrap_or_else(|| crate::storage::folder_name(id).into());
    Saves::in_folder(folder.join(name))
}

#[cfg(target_arch = "wasm32")]
fn store(id: &str, name: &str) -> Saves {
    let root = if name == "saves" { "footlight".into() } else { format!("footlight-{name}") };
    Saves::on(current::LocalStorage(format!("{root}/{}/", crate::storage::folder_name(id))))
}

pub(super) fn saves(id: &str) -> Saves {
    store(id, "saves")
}

pub(super) fn crash_reports(id: &str) -> Saves {
    store(id, "crash")
}

/// Where a file that a flag names is. An app has no working folder, so there a relative path is among its own files.
pub(crate) fn locate(path: &Path) -> PathBuf {
    let folder =
        cfg!(any(target_os = "android", target_os = "ios")).then(|| current::data_folder(""));
    folder.flatten().unwrap_or_default().join(path)
}
