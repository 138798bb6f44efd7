//! Images and sprite sheets, and how any asset is found, shared and reloaded.

mod asset;
mod bitmap;
mod decode;
mod default_font;
mod density;
#[cfg(feature = "design")]
mod drafts;
mod file;
mod id;
mod image;
pub(crate) mod output;
pub(crate) mod path;
mod profile;
mod reload;
mod set;
pub(crate) mod sheet;
mod source;
mod spelling;
#[cfg_attr(not(feature = "svg"), path = "no_svg.rs")]
mod svg;
pub(crate) mod text;
pub(crate) mod xml;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use asset::Asset;
pub(crate) use asset::{Decode, Reading, Versions, impl_asset};
pub(crate) use bitmap::{Bitmap, Region, unpremultiply};
pub(crate) use default_font::default_font_file;
pub(crate) use file::{check_size, read_file};
pub use id::{AssetId, EmbeddedFile};
pub use image::Image;
pub(crate) use image::ImageData;
pub(crate) use reload::{reload_every_set, start_reloading};
pub use set::Assets;
#[cfg(feature = "aseprite")]
pub use sheet::Slice;
pub use sheet::SpriteSheet;
pub use source::Package;

/// A number that tells one loaded thing from all others in the process.
/// It only keys caches: no order that a game can see depends on it.
pub(crate) fn unique_key() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// For data that no panic leaves half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
