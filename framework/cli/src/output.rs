//! Reading and writing whole files, with errors that name them.

use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A path with forward slashes, and the contents.
pub type File = (String, Vec<u8>);

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_all(folder: &Path, files: &[File]) -> Result<()> {
    files.iter().try_for_each(|(path, contents)| write(&folder.join(path), contents))
}

/// The line that reports a package, with `details` after its size.
pub fn summary(path: &Path, bytes: usize, details: &str, is_release: bool) -> String {
    let hint = if is_release { "" } else { ". This is a debug build; --release is far smaller." };
    format!("Wrote {} ({:.2} MB{details}){hint}", path.display(), bytes as f64 / 1e6)
}

/// A slip in `--out` must not cost anyone a keystore. A file may be written over if it begins with `start`.
pub fn refuse_other_file(path: &Path, start: [u8; 2], kind: &str) -> Result<()> {
    ensure!(!path.is_dir(), "{} is a folder; --out takes the name of a file", path.display());
    let mut found = [0; 2];
    let has_contents =
        fs::File::open(path).and_then(|mut file| file.read_exact(&mut found)).is_ok();
    ensure!(
        !has_contents || found == start,
        "{} exists and is not {kind}; choose another --out",
        path.display()
    );
    Ok(())
}

pub fn zip(files: &[File], options: impl Fn(&str) -> SimpleFileOptions) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        archive.start_file(path, options(path))?;
        archive.write_all(contents)?;
    }
    Ok(archive.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_size_of_a_debug_build_comes_with_a_hint() {
        assert_eq!(summary(Path::new("web"), 2_500_000, "", true), "Wrote web (2.50 MB)");
        assert_eq!(
            summary(Path::new("a.apk"), 50_000_000, ", packed in 1 s", false),
            "Wrote a.apk (50.00 MB, packed in 1 s). This is a debug build; --release is far smaller."
        );
    }
}
