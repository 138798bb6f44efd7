//! Images, and the typed ids of embedded files.

mod bitmap;
mod decode;
mod file;
mod id;
mod image;
mod set;

pub(crate) use bitmap::{Bitmap, Region};
pub(crate) use file::{check_size, read_file};
pub(crate) use id::Decode;
pub use id::{Asset, AssetId, EmbeddedFile};
pub use image::Image;
pub(crate) use image::ImageData;
pub use set::Assets;

/// A number that tells one loaded thing from all others in the process.
/// It only keys caches: no order that a game can see depends on it.
pub(crate) fn unique_key() -> u64 {
    use std::sync::atomic::{AtomicU64, Ordering};
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
