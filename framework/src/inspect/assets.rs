//! Assets as their paths.

use std::any::{Any, type_name};
use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserializer, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::assets::{Asset, Assets, Image, SpriteSheet};
use crate::scene::{Opaque, short_name};
use crate::text::Font;

thread_local! {
    /// serde gives a type no way to be handed anything while it is read.
    static ASSETS: RefCell<Option<Assets>> = const { RefCell::new(None) };
}

/// Has paths be those of a set while `convert` runs.
pub(crate) fn with_assets<R>(assets: &Assets, convert: impl FnOnce() -> R) -> R {
    let outer = ASSETS.replace(Some(assets.clone()));
    let result = convert();
    ASSETS.set(outer);
    result
}

/// Writes its path, or else an opaque value that holds it. `shared` is the address of its data.
pub(crate) fn write_asset<T: Asset + Sync, S: Serializer>(
    asset: &T,
    name: &str,
    shared: *const (),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match ASSETS.with_borrow(|assets| assets.as_ref()?.path_of(name, Some(shared))) {
        Some(path) => serializer.serialize_str(path),
        None => Opaque::holding(&pathless::<T>(name), asset.clone()).serialize(serializer),
    }
}

fn pathless<T>(name: &str) -> String {
    format!(
        "the `{}` {name:?}, which is not among the factory's assets",
        short_name(type_name::<T>())
    )
}

pub(crate) fn read_asset<'de, T: Asset, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    deserializer.deserialize_str(PathVisitor(PhantomData))
}

struct PathVisitor<T>(PhantomData<T>);

impl<'de, T: Asset + Any> Visitor<'de> for PathVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<T, E> {
        let assets = ASSETS.with_borrow(Option::clone);
        let assets =
            assets.ok_or_else(|| E::custom("an asset can be named only in a prefab or a table"))?;
        assets.load(path).map_err(E::custom)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        Opaque::read(map, &self)
    }
}

/// Has serde write and read a kind of asset as its path.
macro_rules! by_path {
    ($kind:ty) => {
        /// As its path among the assets of the [`Factory`](crate::Factory) that describes it.
        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let shared = $crate::Asset::__address(self);
                $crate::inspect::write_asset(self, self.name(), shared, serializer)
            }
        }

        /// From its path among the assets, while a prefab or a table is read.
        impl<'de> serde::Deserialize<'de> for $kind {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::inspect::read_asset(deserializer)
            }
        }
    };
}
pub(crate) use by_path;

by_path!(Image);
by_path!(Font);
by_path!(SpriteSheet);

/// What messages call an asset, for a type that keeps no handle to it. It is written as that asset's path.
#[cfg(feature = "tiled")]
pub(crate) struct AssetName<T>(pub String, pub Option<T>);

#[cfg(feature = "tiled")]
impl<T> Serialize for AssetName<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match ASSETS.with_borrow(|assets| assets.as_ref()?.path_of(&self.0, None)) {
            Some(path) => serializer.serialize_str(path),
            None => Err(serde::ser::Error::custom(pathless::<T>(&self.0))),
        }
    }
}

/// With the asset itself.
#[cfg(feature = "tiled")]
impl<'de, T: Asset> de::Deserialize<'de> for AssetName<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let path = String::deserialize(deserializer)?;
        let asset = PathVisitor(PhantomData).visit_str(&path)?;
        let name = ASSETS.with_borrow(|assets| assets.as_ref().map(|assets| assets.name_of(&path)));
        Ok(Self(name.unwrap_or(path), Some(asset)))
    }
}
