//! A story as an asset: compiled by the game's build or, on a desktop, as it is read.

use std::sync::Arc;

use crate::assets::{Asset, Decode, Image, Reading, Versions, unique_key};
use crate::error::Result;

#[derive(Clone)]
pub(super) struct StoryFile(pub Arc<Versions<Compiled>>);

pub(super) struct Compiled {
    /// Another after each reload.
    pub key: u64,
    pub name: String,
    pub json: String,
}

impl Asset for StoryFile {
    fn from_shared(shared: Arc<Versions<Compiled>>) -> Self {
        Self(shared)
    }

    fn __address(&self) -> *const () {
        Arc::as_ptr(&self.0).cast()
    }
}

impl Decode for StoryFile {
    type Data = Compiled;

    fn decode(file: &Reading) -> Result<Compiled> {
        let built = file.assets().text(&format!("{}.compiled", file.path())).ok();
        Ok(Compiled { key: unique_key(), name: file.name().into(), json: json(file, built)? })
    }

    fn images(&self) -> Vec<Image> {
        Vec::new()
    }
}

#[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
fn json(file: &Reading, built: Option<String>) -> Result<String> {
    let assets = file.assets();
    if let Some(built) = built.filter(|_| !assets.can_change()) {
        return Ok(built);
    }
    let read = |path: &str| {
        file.resolve(path).and_then(|path| assets.text(&path)).map_err(|error| error.to_string())
    };
    footlight_build::__compile_ink(file.path(), &read).map_err(|message| {
        let (place, cause) = message.split_once(": ").unwrap_or((file.name(), &message));
        crate::Error::new(crate::ErrorKind::InvalidData, place, cause)
    })
}

#[cfg(any(target_arch = "wasm32", target_os = "android"))]
fn json(file: &Reading, built: Option<String>) -> Result<String> {
    built.ok_or_else(|| file.invalid("only a story that build.rs has compiled can be read here"))
}
