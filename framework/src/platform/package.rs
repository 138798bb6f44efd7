//! The files that `cargo footlight` ships with a program.

use super::current;
use crate::assets::Package;
use crate::error::Result;

#[doc(hidden)]
pub const PACKAGE: Package = Package {
    read: current::read_packaged,
    #[cfg(target_arch = "wasm32")]
    prefetch: current::prefetch,
    #[cfg(not(target_arch = "wasm32"))]
    prefetch: |_| true,
};

/// The licence notices of the crates and fonts in this game, as plain text for a credits screen. `cargo footlight` puts them in
/// each package that it makes.
///
/// ```
/// let notices = footlight::licenses().unwrap_or_else(|error| error.to_string());
/// let lines: Vec<&str> = notices.lines().collect();
/// ```
///
/// # Errors
/// If the game is not running from a package, as under `cargo run`.
#[doc(alias("credits", "attribution", "notices"))]
pub fn licenses() -> Result<String> {
    Ok(String::from_utf8_lossy(&current::read_packaged("LICENSES.txt")?).into())
}

/// Such as `1.2.3 (5f3a09c1)`, where the second part tells one build of a version from another.
pub(super) fn version() -> Option<String> {
    Some(String::from_utf8_lossy(&current::read_packaged("VERSION.txt").ok()?).trim().into())
}
