//! Keys, and the two kinds of signature: an APK's and a bundle's.

mod apk;
mod debug_key;
mod jar;
mod key;

pub use apk::apk;
pub use jar::jar;
pub use key::Key;
