//! Where a set's files are, and finding one whatever the case of its letters.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::path;
use crate::error::{Error, ErrorKind, Result, suggestion};

pub(super) struct Source {
    pub listed: BTreeMap<String, Cow<'static, [u8]>>,
    /// Where the files are, or where the listed ones came from.
    pub folder: Option<PathBuf>,
    /// What messages put before a path.
    pub prefix: String,
    by_lowercase: BTreeMap<String, Vec<String>>,
}

impl Source {
    pub fn new(
        listed: BTreeMap<String, Cow<'static, [u8]>>,
        folder: Option<PathBuf>,
        prefix: String,
    ) -> Self {
        let mut by_lowercase = BTreeMap::<_, Vec<_>>::new();
        for path in listed.keys() {
            by_lowercase.entry(path.to_lowercase()).or_default().push(path.clone());
        }
        Self { listed, folder, prefix, by_lowercase }
    }

    /// The true spelling of a normalised path.
    pub fn resolve(&self, path: &str, searches_folder: bool) -> Result<String> {
        let folder = self.folder.as_deref().filter(|_| searches_folder);
        let listed = self.by_lowercase.get(&path.to_lowercase()).cloned();
        let mut found = listed.or_else(|| Some(spellings_in(folder?, path))).unwrap_or_default();
        found.sort_unstable();
        let cause = match &found[..] {
            _ if found.iter().any(|it| it == path) => return Ok(path.into()),
            [only] => return Ok(only.clone()),
            [first, second, ..] => format!("it could mean `{first}` or `{second}`; rename one"),
            [] => {
                let beside = folder.map(|it| entries(it, path::folder(path))).unwrap_or_default();
                let others =
                    self.listed.keys().chain(beside.iter().filter(|_| self.listed.is_empty()));
                format!("there is no such asset{}", suggestion(path, others.map(String::as_str)))
            }
        };
        Err(Error::new(ErrorKind::Io, path, cause))
    }
}

/// The files whose paths differ from `path` only in case.
fn spellings_in(root: &Path, path: &str) -> Vec<String> {
    if root.join(path).is_file() {
        return vec![path.into()];
    }
    let mut found = vec![String::new()];
    for part in path.split('/').map(str::to_lowercase) {
        let all = found.iter().flat_map(|folder| entries(root, folder));
        let matching = all.filter(|entry| path::file_name(entry).to_lowercase() == part);
        found = matching.map(|entry| entry + "/").collect();
    }
    let paths = found.iter().map(|entry| entry.trim_end_matches('/'));
    paths.filter(|path| root.join(path).is_file()).map(String::from).collect()
}

fn entries(root: &Path, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
    entries.map(|entry| format!("{folder}{}", entry.file_name().display())).collect()
}
