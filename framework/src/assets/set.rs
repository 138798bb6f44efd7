//! Files by their paths, for data that names other files.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::decode::{Opener, open_any, open_png};
use super::reload::{self, Loaded, Watch};
use super::source::{FileSource, Package, Search};
use super::{Asset, EmbeddedFile, Reading, Versions, lock, path, read_file};
use crate::error::Result;

/// A game's files, found by their paths under `assets/`, as one data file names another.
///
/// [`assets!`](crate::assets!) gives the embedded ones as `res::all()`. A path has `/` or `\`
/// between its parts, is found whatever the case and the Unicode normal form of its letters, and
/// cannot lead out of the set. Clones share the files.
///
/// ```
/// # use footlight::Assets;
/// let assets = Assets::from_files([("levels/one.txt", "#..#")]);
/// assert_eq!(*assets.bytes(r"Levels\One.txt").unwrap(), *b"#..#");
/// assert!(assets.bytes("level/one.txt").unwrap_err().to_string().ends_with("did you mean `levels/one.txt`?"));
/// ```
#[derive(Clone)]
#[doc(alias("AssetManager", "ResourceLoader"))]
pub struct Assets(pub(super) Arc<Set>);

pub(super) struct Set {
    pub source: FileSource,
    pub open_image: Opener,
    /// A file can be loaded as several types at once.
    pub loaded: Mutex<BTreeMap<String, Vec<Loaded>>>,
    pub watch: Mutex<Watch>,
    #[cfg(feature = "design")]
    pub drafts: Mutex<super::drafts::Drafts>,
}

impl Assets {
    /// The files in a folder, each read when it is asked for. Android and the web have no such folder.
    pub fn from_folder(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        let prefix = folder.join("").display().to_string();
        Self::new(FileSource::new(BTreeMap::new(), Some(folder), prefix), open_any)
    }

    /// Paths with their contents, as from a download or in a test.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
    ) -> Self {
        let files = files
            .into_iter()
            .map(|(path, bytes)| (path.into().replace('\\', "/"), Some(Cow::Owned(bytes.into()))));
        Self::new(FileSource::new(files.collect(), None, String::new()), open_any)
    }

    /// `folder` is where they came from, if it is to be watched.
    #[doc(hidden)]
    pub fn __embedded<const ONLY_PNG: bool>(
        files: &[&'static EmbeddedFile],
        folder: Option<&str>,
        package: Option<Package>,
    ) -> Self {
        let files = files.iter().map(|file| (file.path_in_set().into(), file.bytes.map(Cow::from)));
        let mut source =
            FileSource::new(files.collect(), folder.map(PathBuf::from), "assets/".into());
        source.package = package;
        Self::new(source, if ONLY_PNG { open_png } else { open_any })
    }

    fn new(source: FileSource, open_image: Opener) -> Self {
        let (loaded, watch) = Default::default();
        let assets = Self(Arc::new(Set {
            source,
            open_image,
            loaded,
            watch,
            #[cfg(feature = "design")]
            drafts: Mutex::default(),
        }));
        reload::register(&assets);
        assets
    }

    /// A file's contents.
    ///
    /// # Errors
    /// If there is no such file, naming the nearest that there is; or if it cannot be read.
    pub fn bytes(&self, path: &str) -> Result<Cow<'_, [u8]>> {
        let path = self.resolve(path)?;
        self.watch(&path);
        #[cfg(feature = "design")]
        if let Some(draft) = self.draft(&path) {
            return Ok(draft.into());
        }
        let FileSource { listed, folder, package, .. } = &self.0.source;
        match (listed.get(&path).filter(|_| self.saves_of(&path) == 0), package) {
            (Some(Some(bytes)), _) => Ok(Cow::Borrowed(bytes)),
            (Some(None), Some(package))
                if !folder.as_ref().is_some_and(|folder| folder.is_dir()) =>
            {
                Ok((package.read)(&self.name_of(&path))?.into())
            }
            _ => {
                let folder = folder.clone().unwrap_or_default();
                Ok(read_file(&Search::new(&folder).locate(&path))?.into())
            }
        }
    }

    /// Has a page download an asset, and the image of the same name that a sheet or a font is likely to draw from. Returns
    /// whether they have come.
    pub(crate) fn prefetch(&self, path: &str) -> bool {
        let (Some(package), Some(path)) = (self.0.source.package, self.find(path)) else {
            return true;
        };
        let image = format!("{}.png", path.rsplit_once('.').map_or(&*path, |(stem, _)| stem));
        let is_needed = |path: &&String| {
            let is_alive = |kinds: &Vec<Loaded>| kinds.iter().any(Loaded::is_alive);
            self.0.source.listed.get(*path) == Some(&None)
                && !lock(&self.0.loaded).get(*path).is_some_and(is_alive)
        };
        let needed = [&path, &image].into_iter().filter(is_needed);
        needed.filter(|path| !(package.prefetch)(&self.name_of(path))).count() == 0
    }

    /// A text file's contents, with every line ending in a line feed.
    ///
    /// # Errors
    /// As for [`bytes`](Self::bytes), or if it is neither UTF-8 nor UTF-16 with a byte order mark.
    pub fn text(&self, path: &str) -> Result<String> {
        super::text::decode(path, &self.bytes(path)?)
    }

    /// The path of every file that is not hidden, in order. From then on, a file that is added to the folder counts as a change
    /// to [reload](crate::Context::reload_assets).
    pub fn paths(&self) -> Vec<String> {
        let paths = self.0.source.paths(self.searches_folder());
        lock(&self.0.watch).paths.get_or_insert_with(|| paths.clone());
        #[cfg(feature = "design")]
        let paths = &paths | &lock(&self.0.drafts).contents.keys().cloned().collect();
        Vec::from_iter(paths)
    }

    fn searches_folder(&self) -> bool {
        self.0.source.listed.is_empty() || lock(&self.0.watch).has_looked
    }

    /// A handle to an [`Asset`], decoded now unless another handle is alive. An embedded one is
    /// shared with its [`AssetId`](crate::AssetId).
    ///
    /// # Errors
    /// If the file, or one that it names, is missing, of another kind or damaged.
    pub fn load<T: Asset>(&self, path: &str) -> Result<T> {
        if let Some(asset) = self.alive(path) {
            return Ok(asset);
        }
        let path = self.resolve(path)?;
        if let Some(asset) = self.alive(&path) {
            return Ok(asset);
        }
        // With no lock held, since it can load others.
        let (data, inputs) = self.decode::<T>(&path);
        let shared = Versions::new(data?);
        let mut loaded = lock(&self.0.loaded);
        let kinds = loaded.entry(path).or_default();
        if let Some(from_another_thread) = kinds.iter().find_map(Loaded::handle) {
            return Ok(from_another_thread);
        }
        kinds.retain(Loaded::is_alive);
        kinds.push(Loaded::new::<T>(&shared, inputs));
        Ok(T::from_shared(shared))
    }

    fn alive<T: Asset>(&self, path: &str) -> Option<T> {
        lock(&self.0.loaded).get(path)?.iter().find_map(Loaded::handle)
    }

    /// The data, and the files that it was read from.
    pub(crate) fn decode<T: Asset>(&self, path: &str) -> (Result<T::Data>, Vec<String>) {
        match self.bytes(path) {
            Ok(bytes) => {
                let file = Reading::new(self, path, &bytes);
                (T::decode(&file), file.into_inputs())
            }
            Err(error) => (Err(error), vec![path.into()]),
        }
    }

    /// The one spelling of a file's path.
    pub(crate) fn resolve(&self, path: &str) -> Result<String> {
        match self.find(path) {
            Some(found) => Ok(found),
            None => self.0.source.resolve(&path::normalize(path)?, self.searches_folder()),
        }
    }

    /// For a file that need not be there. For a missing one, [`resolve`](Self::resolve) compares every name to suggest one.
    pub(crate) fn find(&self, path: &str) -> Option<String> {
        let path = path::normalize(path).ok()?;
        let found = self.0.source.find(&path, self.searches_folder());
        #[cfg(feature = "design")]
        let found = found.or_else(|| {
            let (wanted, drafts) = (super::spelling::folded(&path), lock(&self.0.drafts));
            drafts.contents.keys().find(|new| super::spelling::folded(new) == wanted).cloned()
        });
        found
    }

    /// The path of the asset that messages call `name`, if that was loaded from this set, at this address.
    #[cfg(feature = "prefab")]
    pub(crate) fn path_of<'a>(&self, name: &'a str, address: Option<*const ()>) -> Option<&'a str> {
        let prefix = &self.0.source.prefix;
        let path = if prefix.is_empty() { name } else { name.strip_prefix(prefix)? };
        let is_it = |loaded: &Loaded| address.is_none_or(|address| address == loaded.address());
        lock(&self.0.loaded).get(path)?.iter().any(is_it).then_some(path)
    }

    /// What messages call a file.
    pub(crate) fn name_of(&self, path: &str) -> String {
        format!("{}{path}", self.0.source.prefix)
    }
}

/// A set with no files, for a `Factory` that needs none.
impl Default for Assets {
    fn default() -> Self {
        Self::from_files([("", ""); 0])
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.source {
            FileSource { listed, folder: Some(folder), .. } if listed.is_empty() => folder.fmt(f),
            FileSource { listed, .. } => f.debug_list().entries(listed.keys()).finish(),
        }
    }
}
