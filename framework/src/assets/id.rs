//! The ids that `footlight-build` generates.

use std::fmt;
use std::marker::PhantomData;

use super::{Asset, Assets};
use crate::error::Result;

/// Declares the module `res`, with an [`AssetId`] for each file under `assets/`.
///
/// The game's `build.rs` must call `footlight_build::embed_assets()`. The file
/// `assets/ui/Play Button.png` becomes `res::ui::PLAY_BUTTON_PNG`, so a misspelt name does not
/// compile. `res::all()` gives them all as [`Assets`](crate::Assets), to find by path.
#[macro_export]
macro_rules! assets {
    () => {
        /// The files under `assets/`.
        #[allow(dead_code)]
        pub mod res {
            include!(env!(
                "FOOTLIGHT_ASSETS",
                "`assets!()` needs a build.rs whose `main` calls `footlight_build::embed_assets()`"
            ));
        }
    };
}

/// A file under `assets/`, typed by the [`Asset`] that it holds, or else as
/// `AssetId<[u8]>`. See [`assets!`](crate::assets!).
///
/// Pass it wherever the asset is wanted. The file is decoded on first use and shared for as long
/// as any handle to it lives, so keep one for an asset that is used on and off.
pub struct AssetId<T: ?Sized> {
    file: &'static EmbeddedFile,
    kind: PhantomData<fn(&T)>,
}

/// The static behind an [`AssetId`].
pub struct EmbeddedFile {
    path: &'static str,
    /// `None` if it stays outside the program.
    pub(super) bytes: Option<&'static [u8]>,
    set: fn() -> Assets,
}

impl EmbeddedFile {
    /// `set` gives all the game's files, among which this one may name others.
    pub const fn new(
        path: &'static str,
        bytes: Option<&'static [u8]>,
        set: fn() -> Assets,
    ) -> Self {
        Self { path, bytes, set }
    }

    pub(crate) fn set(&self) -> Assets {
        (self.set)()
    }

    pub(crate) fn path_in_set(&self) -> &'static str {
        self.path.split_once('/').map_or(self.path, |(_, rest)| rest)
    }

    pub(crate) fn load<T: Asset>(&self) -> Result<T> {
        self.set().load(self.path_in_set())
    }

    /// The file's id.
    pub const fn id<T: ?Sized>(&'static self) -> AssetId<T> {
        AssetId { file: self, kind: PhantomData }
    }
}

impl<T: ?Sized> AssetId<T> {
    /// The file's path from the package's folder, with forward slashes.
    pub const fn path(self) -> &'static str {
        self.file.path
    }

    #[doc(hidden)]
    pub const fn __file(self) -> &'static EmbeddedFile {
        self.file
    }

    /// The file's contents when the game was built.
    ///
    /// # Panics
    /// If `build.rs` keeps the file outside the program. [`Assets::bytes`] reads those.
    pub const fn bytes(self) -> &'static [u8] {
        self.file.bytes.expect("this file is not embedded; read it with `res::all().bytes(path)`")
    }
}

impl<T: Asset> AssetId<T> {
    /// A handle to the asset, decoded now unless another handle is alive.
    ///
    /// # Errors
    /// If the file, or one that it names, is missing, damaged or too large.
    pub fn load(self) -> Result<T> {
        self.file.load()
    }

    #[track_caller]
    pub(crate) fn expect_loaded(self) -> T {
        match self.load() {
            Ok(asset) => asset,
            Err(error) => panic!("{error}"),
        }
    }
}

impl<T: ?Sized> Clone for AssetId<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for AssetId<T> {}

impl<T: ?Sized> PartialEq for AssetId<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.file, other.file)
    }
}

impl<T: ?Sized> Eq for AssetId<T> {}

impl<T: ?Sized> fmt::Debug for AssetId<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AssetId({:?})", self.path())
    }
}
