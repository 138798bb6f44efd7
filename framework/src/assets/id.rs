//! The ids that `footlight-build` generates.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError, Weak};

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

/// A file that is embedded in the program, typed by what it holds: `AssetId<Image>`,
/// `AssetId<Font>`, or `AssetId<[u8]>` for any other. See [`assets!`](crate::assets!).
///
/// Pass it wherever the asset is wanted. The file is decoded on first use and shared for as long
/// as any handle to it lives, so keep one for an asset that is used on and off.
pub struct AssetId<T: ?Sized> {
    file: &'static EmbeddedFile,
    kind: PhantomData<fn(&T)>,
}

/// A kind of asset that an [`AssetId`] can load. Only Footlight implements it.
pub trait Asset: Decode {}

/// How an asset is made and shared. It cannot be named outside the crate, which seals [`Asset`].
pub trait Decode: Sized {
    #[doc(hidden)]
    type Shared: Any + Send + Sync;
    #[doc(hidden)]
    fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Self::Shared>>;
    #[doc(hidden)]
    fn from_shared(shared: Arc<Self::Shared>) -> Self;
}

/// The static behind an [`AssetId`].
pub struct EmbeddedFile {
    path: &'static str,
    bytes: &'static [u8],
    decoded: Mutex<Option<Weak<dyn Any + Send + Sync>>>,
}

impl EmbeddedFile {
    /// A file that has not been decoded yet.
    pub const fn new(path: &'static str, bytes: &'static [u8]) -> Self {
        Self { path, bytes, decoded: Mutex::new(None) }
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

    /// The file's contents.
    pub const fn bytes(self) -> &'static [u8] {
        self.file.bytes
    }
}

impl<T: Asset> AssetId<T> {
    /// A handle to the asset, decoded now unless another handle is alive.
    ///
    /// # Errors
    /// If the file is not what its name says, is damaged or is too large.
    pub fn load(self) -> Result<T> {
        let mut decoded = self.file.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        let alive = decoded.as_ref().and_then(Weak::upgrade).and_then(|any| any.downcast().ok());
        let shared = match alive {
            Some(shared) => shared,
            None => T::decode(self.path(), self.bytes())?,
        };
        *decoded = Some(Arc::downgrade(&shared) as Weak<dyn Any + Send + Sync>);
        Ok(T::from_shared(shared))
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
