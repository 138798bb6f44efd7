//! Writes a picture that a command line asks for, and never over a file that the same run has read.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;

use super::{Image, lock};
use crate::error::{Error, ErrorKind, Result};

static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Notes a file that this process reads, has embedded or is recording to.
pub(crate) fn protect(file: &Path) {
    lock(&INPUTS).extend(path::absolute(file));
}

/// Whether a PNG under this name would not pass for something else.
pub(crate) fn is_png_name(file: &Path) -> bool {
    file.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"))
}

/// Writes the picture as a PNG.
///
/// # Errors
/// If the file has been read, under any name or link, has another format's ending, or cannot be written.
pub fn write_output(picture: &Image, file: &Path) -> Result<()> {
    let refuse = |cause| Err(Error::new(ErrorKind::Usage, file.display(), cause));
    let is_output =
        |input: &PathBuf| input.is_file() && same_file::is_same_file(input, file).unwrap_or(false);
    if file.is_file() && lock(&INPUTS).iter().any(is_output) {
        refuse("that would overwrite a file that this run has read; choose another name")
    } else if !is_png_name(file) {
        refuse("the picture is a PNG, so end its name in .png")
    } else {
        picture.save_png(file)
    }
}
