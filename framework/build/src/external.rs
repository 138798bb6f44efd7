//! Picks the files that stay outside the program.

use crate::FOLDER;
use crate::scan::Entry;

/// Marks each file that is, or is under, one of `paths`. Returns their paths from the package's folder.
pub fn mark(entries: &mut [Entry], paths: &[&str]) -> Result<Vec<String>, String> {
    let mut files = Vec::new();
    for given in paths {
        let path = given.replace('\\', "/");
        let parts = Vec::from_iter(path.split('/').filter(|part| !["", "."].contains(part)));
        if !mark_at(entries, &parts, &mut files) {
            return Err(format!(
                "build.rs: {FOLDER}/ has no file, and no folder with files, called `{given}`"
            ));
        }
    }
    Ok(files)
}

fn mark_at(entries: &mut [Entry], parts: &[&str], files: &mut Vec<String>) -> bool {
    let is_meant =
        |name: &str| parts.first().is_none_or(|part| part.to_lowercase() == name.to_lowercase());
    let (rest, mut is_found) = (parts.get(1..).unwrap_or_default(), parts.is_empty());
    for entry in entries.iter_mut().filter(|entry| is_meant(&entry.name)) {
        match &mut entry.children {
            Some(children) => is_found |= mark_at(children, rest, files),
            None if rest.is_empty() => {
                is_found = true;
                if !std::mem::replace(&mut entry.is_external, true) {
                    files.push(entry.path.clone());
                }
            }
            None => {}
        }
    }
    is_found
}
