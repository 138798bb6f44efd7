//! Saving a file again, for the tests of hot reload.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

/// Each save is counted and gets a time of its own, however coarse the file system's clock.
pub fn resave(path: &Path, contents: impl AsRef<[u8]>, saves: &mut u64) {
    fs::create_dir_all(path.with_file_name("")).unwrap();
    fs::write(path, contents).unwrap();
    *saves += 1;
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(UNIX_EPOCH + Duration::from_secs(*saves)).unwrap();
}
