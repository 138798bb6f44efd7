//! Paths among assets, which mean the same on every platform.

use crate::error::{Error, ErrorKind, Result};

const SEPARATORS: [char; 2] = ['/', '\\'];

/// A path from the root of the assets, with forward slashes and no `.` or `..`.
pub(crate) fn normalize(path: &str) -> Result<String> {
    follow(Vec::new(), path)
}

/// Where a reference leads from the folder of the file at `from`.
pub(crate) fn join(from: &str, reference: &str) -> Result<String> {
    if is_absolute(reference) {
        return Err(leads_out(reference));
    }
    follow(folder(from).split_terminator('/').collect(), reference)
}

pub(crate) fn is_absolute(reference: &str) -> bool {
    reference.starts_with(SEPARATORS) || reference.contains(':')
}

/// With its last slash, or empty.
pub(crate) fn folder(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(SEPARATORS).next().unwrap_or(path)
}

/// What comes before the extension, and the extension with its dot.
pub(crate) fn split_extension(path: &str) -> (&str, &str) {
    let name = file_name(path);
    path.split_at(path.len() - name.rfind('.').map_or(0, |dot| name.len() - dot))
}

fn follow<'a>(mut parts: Vec<&'a str>, path: &'a str) -> Result<String> {
    for part in path.split(SEPARATORS) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(|| leads_out(path))?,
            _ if part.contains(':') => return Err(leads_out(path)),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

fn leads_out(path: &str) -> Error {
    Error::new(ErrorKind::InvalidData, path, "the path leads out of the assets")
}
