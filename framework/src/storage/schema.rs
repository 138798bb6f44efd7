//! What a game's own types say of their versions.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, ErrorKind, Result};

/// A type that [`Saves`](crate::Saves) can keep. `impl Save for Progress {}` is all that a first
/// version needs.
///
/// When the type changes, raise its version. If serde cannot read the old form as the new, keep the
/// old type and convert it:
///
/// ```
/// # use footlight::{OldSave, Save, Saves};
/// # use serde::{Deserialize, Serialize};
/// #[derive(Serialize, Deserialize)]
/// struct FirstPurse { gold: u32 }
///
/// impl Save for FirstPurse {}
///
/// #[derive(Serialize, Deserialize)]
/// struct Purse { pennies: u64 }
///
/// impl Save for Purse {
///     const VERSION: u32 = 2;
///
///     fn migrate(old: &OldSave) -> footlight::Result<Self> {
///         let FirstPurse { gold } = old.read()?;
///         Ok(Self { pennies: u64::from(gold) * 240 })
///     }
/// }
///
/// let saves = Saves::in_memory();
/// saves.save("purse", &FirstPurse { gold: 2 })?;
/// assert_eq!(saves.load::<Purse>("purse")?.unwrap().pennies, 480);
/// # Ok::<(), footlight::Error>(())
/// ```
pub trait Save: Serialize + DeserializeOwned {
    /// Written with each save. One with a higher number is neither loaded nor overwritten.
    const VERSION: u32 = 1;

    /// Makes one of a save with a lower version. By default that is read as this type, which suits new
    /// fields that have `#[serde(default)]`. From version 3 it has to be written, or an earlier step would be
    /// passed over for a player who has skipped a release; leaving it out then fails the build.
    ///
    /// # Errors
    /// If it cannot be read.
    fn migrate(old: &OldSave) -> Result<Self> {
        const { assert!(Self::VERSION < 3, "from version 3, a `Save` has to write `migrate`") };
        old.read()
    }
}

/// A save of an earlier version, for [`Save::migrate`].
#[derive(Clone, Copy, Debug)]
pub struct OldSave<'a> {
    file: &'a str,
    version: u32,
    json: &'a str,
    /// The version whose `migrate` is running, which must not be called again.
    migrating_to: Option<u32>,
}

impl<'a> OldSave<'a> {
    pub(super) fn new(file: &'a str, version: u32, json: &'a str) -> Self {
        Self { file, version, json, migrating_to: None }
    }

    /// The version that it was written with.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Reads it as an earlier type. If it is older still, that type's own `migrate` runs, so each version
    /// need know only the one before.
    ///
    /// # Errors
    /// If it does not have that type's form.
    pub fn read<T: Save>(&self) -> Result<T> {
        if self.version < T::VERSION && self.migrating_to.is_none_or(|version| T::VERSION < version)
        {
            return T::migrate(&Self { migrating_to: Some(T::VERSION), ..*self });
        }
        serde_json::from_str(self.json).map_err(|cause| {
            let cause =
                format!("its version {} does not fit the game's type: {cause}", self.version);
            Error::new(ErrorKind::InvalidData, self.file, cause)
        })
    }
}

macro_rules! saved_as_they_are {
    ($($plain:ty),*) => {$(impl Save for $plain {})*};
}

saved_as_they_are!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64, String);

impl<T: Serialize + DeserializeOwned> Save for Vec<T> {}

impl<K: Serialize + DeserializeOwned + Ord, V: Serialize + DeserializeOwned> Save
    for BTreeMap<K, V>
{
}
