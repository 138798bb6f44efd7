//! What every kind of asset has in common: how it is read, and how its handles share it.

use std::any::Any;
use std::cell::RefCell;
use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use super::{Assets, Image, check_size, path};
use crate::error::{Error, ErrorKind, Result};

/// A kind of file that [`Assets`] and an [`AssetId`](crate::AssetId) can load, such as an [`Image`],
/// a [`SpriteSheet`](crate::SpriteSheet) or a [`Font`](crate::Font). Only Footlight implements it.
///
/// A file that was cut off is an error wherever its format shows that. A count or a length that is only a little
/// out is accepted.
pub trait Asset: Decode {
    #[doc(hidden)]
    fn from_shared(shared: Arc<Versions<Self::Data>>) -> Self;

    /// The same for all handles to one asset.
    #[doc(hidden)]
    fn __address(&self) -> *const ();
}

/// Makes a type an [`Asset`] that its id, or a reference to it, can stand for.
macro_rules! impl_asset {
    ($kind:ty) => {
        impl $crate::Asset for $kind {
            fn from_shared(shared: Arc<Versions<Self::Data>>) -> Self {
                Self(shared)
            }

            fn __address(&self) -> *const () {
                Arc::as_ptr(&self.0).cast()
            }
        }

        /// Panics if the embedded file is broken; [`AssetId::load`](crate::AssetId::load) returns the
        /// error instead.
        impl From<$crate::AssetId<$kind>> for $kind {
            #[track_caller]
            fn from(id: $crate::AssetId<$kind>) -> Self {
                id.expect_loaded()
            }
        }

        impl From<&$kind> for $kind {
            fn from(asset: &$kind) -> Self {
                asset.clone()
            }
        }
    };
}
pub(crate) use impl_asset;

/// How an asset is made and shared. It cannot be named outside the crate, which seals [`Asset`].
pub trait Decode: Clone + Send + 'static {
    #[doc(hidden)]
    type Data: Any + Send + Sync;
    /// When it is reloaded, which is after the kinds that it can name. `None` for never.
    #[doc(hidden)]
    const RELOAD_ORDER: Option<u8> = Some(1);
    #[doc(hidden)]
    fn decode(file: &Reading) -> Result<Self::Data>;
    /// Those that it draws with.
    #[doc(hidden)]
    fn images(&self) -> Vec<Image>;
}

/// An asset's data, and a link to what has replaced it.
///
/// Handles hold the first version, so none that they have lent out is ever freed under them.
pub struct Versions<T> {
    data: T,
    next: OnceLock<Arc<Self>>,
}

impl<T> std::fmt::Debug for Versions<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Versions")
    }
}

impl<T> Versions<T> {
    pub(crate) fn new(data: T) -> Arc<Self> {
        Arc::new(Self { data, next: OnceLock::new() })
    }

    #[inline]
    pub(crate) fn latest(&self) -> &T {
        &self.last().data
    }

    pub(crate) fn has_several(&self) -> bool {
        self.next.get().is_some()
    }

    pub(super) fn push(&self, data: T) {
        self.last().next.get_or_init(|| Self::new(data));
    }

    #[inline]
    fn last(&self) -> &Self {
        let mut version = self;
        while let Some(next) = version.next.get() {
            version = next;
        }
        version
    }
}

/// A file that is being decoded, and its way to the files that it names.
pub struct Reading<'a> {
    assets: &'a Assets,
    path: &'a str,
    name: String,
    bytes: &'a [u8],
    /// The files whose change would change the result.
    inputs: RefCell<Vec<String>>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(assets: &'a Assets, path: &'a str, bytes: &'a [u8]) -> Self {
        let inputs = RefCell::new(vec![path.into()]);
        Self { assets, path, name: assets.name_of(path), bytes, inputs }
    }

    /// Decodes a file that has no others around it.
    pub(crate) fn alone<T: Asset>(name: &str, bytes: &[u8]) -> Result<T> {
        check_size(name, bytes.len() as u64)?;
        let nothing = Assets::default();
        let file = Reading { name: name.into(), ..Reading::new(&nothing, "", bytes) };
        Ok(T::from_shared(Versions::new(T::decode(&file)?)))
    }

    pub(crate) fn assets(&self) -> &'a Assets {
        self.assets
    }

    pub(crate) fn path(&self) -> &'a str {
        self.path
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    pub(crate) fn invalid(&self, cause: impl Display) -> Error {
        Error::new(ErrorKind::InvalidData, &self.name, cause)
    }

    /// The true path of another file, which then counts among this one's inputs, found or not.
    pub(crate) fn resolve(&self, path: &str) -> Result<String> {
        let found = self.assets.resolve(path);
        self.depend_on(found.as_deref().unwrap_or(path));
        found
    }

    /// As [`resolve`](Self::resolve), for a file that need not be there.
    pub(crate) fn find(&self, path: &str) -> Option<String> {
        let found = self.assets.find(path);
        self.depend_on(found.as_deref().unwrap_or(path));
        found
    }

    fn depend_on(&self, input: &str) {
        self.assets.watch(input);
        self.inputs.borrow_mut().push(input.into());
    }

    /// The image that this file names by a path from its own folder.
    pub(crate) fn image(&self, reference: &str) -> Result<Image> {
        let image = path::join(self.path, reference)
            .and_then(|path| self.assets.load(&self.resolve(&path)?));
        image.map_err(|error| error.within(&self.name))
    }

    pub(super) fn into_inputs(self) -> Vec<String> {
        self.inputs.into_inner()
    }
}
