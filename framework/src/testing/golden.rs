//! Holding a frame against a picture on disk.

use std::path::Path;

use super::Tolerance;
use crate::assets::Image;

const UPDATE_VARIABLE: &str = "FOOTLIGHT_UPDATE_FRAMES";

/// `Err` holds what to tell the developer.
pub(super) fn check(actual: &Image, golden: &Path, tolerance: Tolerance) -> Result<(), String> {
    let save =
        |picture: &Image, path: &Path| picture.save_png(path).map_err(|error| error.to_string());
    let (actual_path, diff_path) =
        (golden.with_extension("actual.png"), golden.with_extension("diff.png"));
    for leftover in [&actual_path, &diff_path] {
        // Usually there is none.
        let _ = std::fs::remove_file(leftover);
    }

    let (problem, difference) =
        match Image::load(golden).map(|expected| tolerance.compare(&expected, actual)) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(mismatch)) => (format!("{}: {mismatch}", golden.display()), Some(mismatch)),
            Err(unreadable) => (unreadable.to_string(), None),
        };
    if std::env::var_os(UPDATE_VARIABLE).is_some_and(|value| value == "1") {
        return save(actual, golden);
    }

    save(actual, &actual_path)?;
    let mut report = format!("{problem}\n  this frame: {}", actual_path.display());
    if let Some(mismatch) = difference {
        save(mismatch.picture(), &diff_path)?;
        report += &format!("\n  difference: {}", diff_path.display());
    }
    Err(format!(
        "{report}\nLook at it. If it is right, run the test again with {UPDATE_VARIABLE}=1."
    ))
}
