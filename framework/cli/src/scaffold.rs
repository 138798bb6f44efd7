//! Writes a project that the user goes on to edit, and writes it again without losing those edits.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::output::{File, write};
use crate::payload::short_hash;

/// A hash of each file as it was last written. It belongs in git, with the project.
const RECORD: &str = "footlight/written.txt";
/// What is in here follows the game's settings and Footlight's version.
const OURS: &str = "footlight/";

pub fn write_project(folder: &Path, files: &[File]) -> Result<()> {
    let old = fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
    let mut old = BTreeMap::from_iter(
        old.lines().filter_map(|line| line.split_once(' ')).map(|(hash, path)| (path, hash)),
    );
    let mut record = String::new();
    for (path, contents) in files {
        let (file, new, written) = (folder.join(path), hash(contents), old.remove(&**path));
        let found = fs::read(&file).ok().map(|bytes| hash(&bytes));
        let is_users = match &found {
            Some(found) => Some(&**found) != written && *found != new,
            None => written.is_some() && !path.starts_with(OURS),
        };
        if !is_users {
            write(&file, contents)?;
        } else if path.starts_with(OURS) && written != Some(&new) {
            eprintln!(
                "note: {} has your edits, so it is not brought up to date; delete it for that",
                file.display()
            );
        }
        record += &format!("{} {path}\n", written.filter(|_| is_users).unwrap_or(&new));
    }
    // Such as a class that Footlight no longer has.
    for (path, written) in
        old.into_iter().filter(|(path, _)| path.starts_with(OURS) && !path.contains(".."))
    {
        if fs::read(folder.join(path)).is_ok_and(|bytes| hash(&bytes) == written) {
            fs::remove_file(folder.join(path))?;
        }
    }
    write(&folder.join(RECORD), record.as_bytes())?;
    println!("Wrote {}", folder.display());
    Ok(())
}

/// The value of an option, which holds for later runs that do not give it. The file to write is added to `files`.
pub fn remember(
    folder: &Path,
    option: &str,
    given: Option<String>,
    files: &mut Vec<File>,
) -> Option<String> {
    let path = format!("{OURS}{option}.txt");
    let value =
        given.or_else(|| Some(fs::read_to_string(folder.join(&path)).ok()?.trim().into()))?;
    files.push((path, format!("{value}\n").into()));
    Some(value)
}

/// Git changes line endings, which is no edit.
fn hash(contents: &[u8]) -> String {
    short_hash(contents.split(|byte| *byte == b'\r').fold(Sha256::new(), Digest::chain_update))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_holds_until_it_is_given_again() {
        let folder = tempfile::tempdir().unwrap();
        for (given, expected) in [
            (None, None),
            (Some("a,b"), Some("a,b")),
            (None, Some("a,b")),
            (Some(""), Some("")),
            (None, Some("")),
        ] {
            let mut files = Vec::new();
            assert_eq!(
                remember(folder.path(), "features", given.map(String::from), &mut files).as_deref(),
                expected
            );
            write_project(folder.path(), &files).unwrap();
        }
    }

    #[test]
    fn only_what_the_user_has_left_alone_is_written_again() {
        let folder = tempfile::tempdir().unwrap();
        let at = |path| folder.path().join(path);
        let names = [
            "edited",
            "deleted",
            "crlf",
            "there before",
            "footlight/edited",
            "footlight/deleted",
            "footlight/dropped",
        ];
        let version = |names: &[&str], text: &str| {
            Vec::from_iter(names.iter().map(|name| (name.to_string(), text.into())))
        };
        fs::write(at("there before"), "mine").unwrap();
        write_project(folder.path(), &version(&names, "one\n")).unwrap();
        for (name, text) in [("edited", "mine"), ("footlight/edited", "mine"), ("crlf", "one\r\n")]
        {
            fs::write(at(name), text).unwrap();
        }
        ["deleted", "footlight/deleted"]
            .map(at)
            .iter()
            .for_each(|file| fs::remove_file(file).unwrap());

        for _ in 0..2 {
            write_project(folder.path(), &version(&names[..6], "two")).unwrap();
            let found = names.map(|name| fs::read_to_string(at(name)).unwrap_or_default());
            assert_eq!(found, ["mine", "", "two", "mine", "mine", "two", ""]);
        }
    }
}
