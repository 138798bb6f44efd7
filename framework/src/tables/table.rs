//! The handle, and how an id leads to it.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::format;
use crate::assets::{Asset, AssetId, Decode, Image, Reading, Versions};
use crate::error::Result;
use crate::inspect::with_assets;

/// A value of the game's own type, read from a RON, JSON or CSV file. It derefs to that value.
///
/// Load it from an id, as in `res::TOWERS_CSV.load()`, or by its path with
/// [`Assets::load`](crate::Assets::load). The file's extension tells the format. For CSV, `T` is a
/// list of rows such as `Vec<Tower>`, or a map from each row's first cell.
///
/// Clones share the value. After a hot reload they all give the new one, so keep the handle and not a
/// copy of what it holds. A broken save logs its error, and the last good version stays.
///
/// ```
/// use footlight::{Assets, Table};
///
/// #[derive(serde::Deserialize)]
/// struct Tower { name: String, cost: u32, range: f32 }
///
/// let assets = Assets::from_files([("towers.csv", "Name;Cost;Range\nArrow;50;3,5\n")]);
/// let towers: Table<Vec<Tower>> = assets.load("towers.csv")?;
/// assert_eq!((towers[0].cost, towers[0].range), (50, 3.5));
/// # footlight::Result::<()>::Ok(())
/// ```
#[doc(alias("DataTable", "ScriptableObject", "config", "csv", "json", "spreadsheet"))]
pub struct Table<T>(Arc<Versions<T>>);

impl AssetId<[u8]> {
    /// The file as a [`Table`], read now unless another handle of that type is alive.
    ///
    /// ```no_run
    /// # use footlight::{AssetId, Table};
    /// // Pass it `res::PRICES_JSON`.
    /// fn prices(id: AssetId<[u8]>) -> footlight::Result<Table<Vec<u32>>> {
    ///     id.load()
    /// }
    /// ```
    ///
    /// The id of an image, or of any other asset, does not give a table:
    ///
    /// ```compile_fail,E0308
    /// # use footlight::{AssetId, Image, Table};
    /// fn prices(id: AssetId<Image>) -> footlight::Result<Table<Vec<u32>>> {
    ///     id.load()
    /// }
    /// ```
    ///
    /// # Errors
    /// If the file is of another format, is too large or does not fit `T`, naming the line.
    pub fn load<T: DeserializeOwned + Send + Sync + 'static>(self) -> Result<Table<T>> {
        self.__file().load()
    }
}

/// Panics if the embedded file is broken; the id's `load` returns the error instead.
impl<T: DeserializeOwned + Send + Sync + 'static> From<AssetId<[u8]>> for Table<T> {
    #[track_caller]
    fn from(id: AssetId<[u8]>) -> Self {
        match id.load() {
            Ok(table) => table,
            Err(error) => panic!("{error}"),
        }
    }
}

impl<T: DeserializeOwned + Send + Sync + 'static> Asset for Table<T> {
    fn from_shared(shared: Arc<Versions<T>>) -> Self {
        Self(shared)
    }

    fn __address(&self) -> *const () {
        Arc::as_ptr(&self.0).cast()
    }
}

impl<T: DeserializeOwned + Send + Sync + 'static> Decode for Table<T> {
    type Data = T;
    const RELOAD_ORDER: Option<u8> = Some(2);

    fn decode(file: &Reading) -> Result<T> {
        with_assets(file.assets(), || format::read(file.name(), file.bytes()))
    }

    fn images(&self) -> Vec<Image> {
        Vec::new()
    }
}

impl<T> Deref for Table<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.latest()
    }
}

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: fmt::Debug> fmt::Debug for Table<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.latest().fmt(f)
    }
}
