//! Where a set's files are, and finding one whatever the case and the normal form of its letters.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use super::spelling::{decomposed, folded};
use super::{lock, path};
use crate::error::{Error, ErrorKind, Result, suggestion};

/// As for a build. It also ends a link that leads back up.
const MAX_DEPTH: usize = 32;

/// Contents by their paths, or `None` for a file that stays in the package.
type Listed = BTreeMap<String, Option<Cow<'static, [u8]>>>;
/// Paths by their [`folded`] spelling.
type Spellings = BTreeMap<String, Vec<String>>;

/// How a platform gets at the files that are shipped with a program, by their paths in the package.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Package {
    pub(crate) read: fn(&str) -> Result<Vec<u8>>,
    /// Starts to download a file, and returns whether reading it would now take no waiting.
    pub(crate) prefetch: fn(&str) -> bool,
}

pub(super) struct FileSource {
    pub package: Option<Package>,
    pub listed: Listed,
    /// Where the files are, or where the listed ones came from.
    pub folder: Option<PathBuf>,
    /// What messages put before a path.
    pub prefix: String,
    spellings: Spellings,
    /// Kept, since each image asks for several files that are seldom there.
    search: Option<Mutex<Search>>,
}

/// A look at the files under a folder, which lists each folder no more than once.
pub(super) struct Search {
    root: PathBuf,
    folders: BTreeMap<String, Listing>,
    /// The folders that this look has been in. Others were listed by an earlier one, and may have changed.
    visited: BTreeSet<String>,
}

struct Listing {
    modified: Option<SystemTime>,
    spellings: Spellings,
}

impl FileSource {
    pub fn new(listed: Listed, folder: Option<PathBuf>, prefix: String) -> Self {
        let spellings = index(listed.keys().cloned().collect());
        let search = folder.as_deref().map(|root| Mutex::new(Search::new(root)));
        Self { package: None, listed, folder, prefix, spellings, search }
    }

    pub fn paths(&self, searches_folder: bool) -> BTreeSet<String> {
        let mut paths = BTreeSet::from_iter(self.listed.keys().cloned());
        let Some(root) = self.folder.as_deref().filter(|_| searches_folder) else { return paths };
        let mut folders = vec![String::new()];
        while let Some(folder) = folders.pop() {
            for path in entries(root, &folder)
                .into_iter()
                .filter(|path| !path::file_name(path).starts_with('.'))
            {
                if root.join(&path).is_file() {
                    paths.insert(path);
                } else if path.matches('/').count() < MAX_DEPTH {
                    folders.push(path + "/");
                }
            }
        }
        paths
    }

    /// The true spelling of a normalised path, if it means one file.
    pub fn find(&self, path: &str, searches_folder: bool) -> Option<String> {
        let [only] = self.candidates(path, searches_folder).try_into().ok()?;
        Some(only)
    }

    fn candidates(&self, path: &str, searches_folder: bool) -> Vec<String> {
        let search = self.search.as_ref().filter(|_| searches_folder);
        let listed = self.spellings.get(&folded(path)).cloned();
        let found = listed.or_else(|| Some(lock(search?).again().spellings(path)));
        closest(path, found.unwrap_or_default())
    }

    /// A folder's time is coarse, and can miss a change that has been seen in another way.
    pub fn forget_listings(&self) {
        self.search.iter().for_each(|search| lock(search).folders.clear());
    }

    /// As [`find`](Self::find), but it lists folders afresh, and says what is wrong. That takes a look at every other name.
    pub fn resolve(&self, path: &str, searches_folder: bool) -> Result<String> {
        let folder = self.folder.as_deref().filter(|_| searches_folder);
        self.forget_listings();
        let cause = match &self.candidates(path, searches_folder)[..] {
            [only] => return Ok(only.clone()),
            [first, second, ..] => format!("it could mean `{first}` or `{second}`; rename one"),
            [] => {
                let beside =
                    folder.map(|root| entries(root, path::folder(path))).unwrap_or_default();
                let others =
                    self.listed.keys().chain(beside.iter().filter(|_| self.listed.is_empty()));
                format!("there is no such asset{}", suggestion(path, others.map(String::as_str)))
            }
        };
        Err(Error::new(ErrorKind::Io, path, cause))
    }
}

impl Search {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), folders: BTreeMap::new(), visited: BTreeSet::new() }
    }

    /// Begins another look, which lists only the folders that have changed.
    fn again(&mut self) -> &mut Self {
        self.visited.clear();
        self
    }

    /// Where a file is now, since it can be saved again under another spelling.
    pub fn locate(&mut self, path: &str) -> PathBuf {
        match &closest(path, self.spellings(path))[..] {
            [only] => self.root.join(only),
            _ => self.root.join(path),
        }
    }

    /// The files that `path` could mean.
    fn spellings(&mut self, path: &str) -> Vec<String> {
        if self.root.join(path).is_file() {
            return vec![path.into()];
        }
        let mut found = vec![String::new()];
        for part in path.split('/') {
            for folder in std::mem::take(&mut found) {
                let wanted = folded(&format!("{folder}{part}"));
                let names = self.list(&folder).get(&wanted);
                found.extend(names.into_iter().flatten().map(|name| format!("{name}/")));
            }
        }
        let paths = found.iter().map(|entry| entry.trim_end_matches('/'));
        paths.filter(|path| self.root.join(path).is_file()).map(String::from).collect()
    }

    fn list(&mut self, folder: &str) -> &Spellings {
        if self.visited.insert(folder.into()) {
            let modified = fs::metadata(self.root.join(folder)).and_then(|it| it.modified()).ok();
            if self.folders.get(folder).is_none_or(|listing| listing.modified != modified) {
                let spellings = index(entries(&self.root, folder));
                self.folders.insert(folder.into(), Listing { modified, spellings });
            }
        }
        &self.folders[folder].spellings
    }
}

/// The very same spelling comes first, and then those in the same case.
fn closest(path: &str, mut found: Vec<String>) -> Vec<String> {
    let distance =
        |other: &String| u8::from(other != path) + u8::from(decomposed(other) != decomposed(path));
    let least = found.iter().map(distance).min();
    found.retain(|other| Some(distance(other)) == least);
    found.sort_unstable();
    found
}

fn index(paths: Vec<String>) -> Spellings {
    let mut spellings = Spellings::new();
    paths.into_iter().for_each(|path| spellings.entry(folded(&path)).or_default().push(path));
    spellings
}

fn entries(root: &Path, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
    entries.map(|entry| format!("{folder}{}", entry.file_name().display())).collect()
}
