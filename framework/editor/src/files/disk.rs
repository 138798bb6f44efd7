//! Replaces files in the assets folder, each in one step.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Outcome;

/// All are written beside their places before any is replaced, so a full disk leaves every one as it was.
pub fn write_all(folder: &Path, files: &[(&str, Vec<u8>)]) -> Outcome {
    let explain = |file: &str, cause: io::Error| format!("{file}: cannot save it: {cause}");
    let prepare = |(file, contents): &(&str, Vec<u8>)| {
        let place =
            locate(folder, file).and_then(|place| Ok((write_beside(&place, contents)?, place)));
        place.map_err(|cause| explain(file, cause))
    };
    let prepared = files.iter().map(prepare).collect::<Result<Vec<_>, _>>()?;
    for ((new, place), (file, _)) in prepared.into_iter().zip(files) {
        new.persist(&place).map_err(|failure| explain(file, failure.error))?;
        // Puts the new name on the disk too. Windows cannot be asked to.
        let _ = fs::File::open(place.with_file_name(".")).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

/// Where a file really is, or will be. A link within the folder is followed, and one that leads out is refused.
fn locate(folder: &Path, file: &str) -> io::Result<PathBuf> {
    let (root, outside) =
        (folder.canonicalize()?, || io::Error::other("it leads out of the assets folder"));
    let mut place = root.clone();
    for part in Path::new(file).components() {
        let Component::Normal(name) = part else { return Err(outside()) };
        place.push(name);
        if place.symlink_metadata().is_ok() {
            place = place.canonicalize()?;
        }
        if !place.starts_with(&root) {
            return Err(outside());
        }
    }
    Ok(place)
}

/// Under a hidden name, which a build passes over.
fn write_beside(place: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let (folder, old) =
        (place.with_file_name(""), fs::metadata(place).ok().map(|old| old.permissions()));
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    fs::create_dir_all(&folder)?;
    // Made as any file is, since a temporary one would be private.
    let mut new = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    new.write_all(contents)?;
    old.map_or(Ok(()), |old| new.as_file().set_permissions(old))?;
    new.as_file().sync_all().map(|()| new)
}
