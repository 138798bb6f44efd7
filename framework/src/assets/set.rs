//! Files by their paths, for data that names other files.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, fs};

use super::{Asset, EmbeddedFile, read_file};
use crate::error::{Error, ErrorKind, Result, suggestion};

/// A game's files, found by their paths under `assets/`, as one data file names another.
///
/// [`assets!`](crate::assets!) gives the embedded ones as `res::all()`. A path has `/` or `\`
/// between its parts, and cannot lead out of the set. Clones share the files.
///
/// ```
/// # use footlight::Assets;
/// let assets = Assets::from_files([("levels/one.txt", "#..#")]);
/// assert_eq!(*assets.bytes("levels/one.txt").unwrap(), *b"#..#");
/// assert!(assets.bytes("level/one.txt").unwrap_err().to_string().ends_with("did you mean `levels/one.txt`?"));
/// ```
#[derive(Clone)]
pub struct Assets(Arc<Source>);

enum Source {
    Listed(BTreeMap<String, Listed>),
    Folder(PathBuf),
}

enum Listed {
    Embedded(&'static EmbeddedFile),
    Owned(Vec<u8>),
}

impl Assets {
    /// The files in a folder, each read when it is asked for. Android and the web have no such folder.
    pub fn from_folder(folder: impl Into<PathBuf>) -> Self {
        Self(Arc::new(Source::Folder(folder.into())))
    }

    /// Paths with their contents, as from a download or in a test.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
    ) -> Self {
        let files = files
            .into_iter()
            .map(|(path, bytes)| (path.into().replace('\\', "/"), Listed::Owned(bytes.into())));
        Self(Arc::new(Source::Listed(files.collect())))
    }

    #[doc(hidden)]
    pub fn __embedded(files: &[&'static EmbeddedFile]) -> Self {
        let under_assets =
            |path: &'static str| path.split_once('/').map_or(path, |(_, rest)| rest).into();
        let files = files
            .iter()
            .map(|&file| (under_assets(file.id::<[u8]>().path()), Listed::Embedded(file)));
        Self(Arc::new(Source::Listed(files.collect())))
    }

    /// A file's contents.
    ///
    /// # Errors
    /// If there is no such file, naming the nearest that there is; or if it cannot be read.
    pub fn bytes(&self, path: &str) -> Result<Cow<'_, [u8]>> {
        let path = Self::normalize(path)?;
        let missing = |others: Vec<&str>| {
            Error::new(
                ErrorKind::Io,
                &path,
                format!("there is no such asset{}", suggestion(&path, others)),
            )
        };
        match &*self.0 {
            Source::Listed(files) => match files.get(&path) {
                Some(Listed::Embedded(file)) => Ok(file.id::<[u8]>().bytes().into()),
                Some(Listed::Owned(bytes)) => Ok(bytes.into()),
                None => Err(missing(files.keys().map(String::as_str).collect())),
            },
            Source::Folder(folder) if folder.join(&path).is_file() => {
                Ok(read_file(&folder.join(&path))?.into())
            }
            Source::Folder(folder) => {
                let parent = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
                let beside = fs::read_dir(folder.join(parent)).into_iter().flatten().flatten();
                let beside = Vec::from_iter(
                    beside.map(|entry| format!("{parent}{}", entry.file_name().display())),
                );
                Err(missing(beside.iter().map(String::as_str).collect()))
            }
        }
    }

    /// An [`Image`](crate::Image) or a [`Font`](crate::Font). An embedded one is shared with its
    /// [`AssetId`](crate::AssetId).
    ///
    /// # Errors
    /// If there is no such file, or it is of another kind or damaged.
    pub fn load<T: Asset>(&self, path: &str) -> Result<T> {
        let path = Self::normalize(path)?;
        if let Source::Listed(files) = &*self.0
            && let Some(Listed::Embedded(file)) = files.get(&path)
        {
            return file.id().load();
        }
        T::decode(&path, &self.bytes(&path)?).map(T::from_shared)
    }

    /// The one spelling of a path.
    pub(crate) fn normalize(path: &str) -> Result<String> {
        let mut parts = Vec::new();
        for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
            let stays_inside =
                if part == ".." { parts.pop().is_some() } else { !part.contains(':') };
            if !stays_inside {
                return Err(Error::new(
                    ErrorKind::InvalidData,
                    path,
                    "the path leads out of the assets",
                ));
            }
            parts.extend((part != "..").then_some(part));
        }
        Ok(parts.join("/"))
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Source::Listed(files) => f.debug_list().entries(files.keys()).finish(),
            Source::Folder(folder) => folder.fmt(f),
        }
    }
}
