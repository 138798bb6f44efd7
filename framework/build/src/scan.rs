//! Lists the files that are assets.

use std::fs;
use std::io;
use std::path::Path;

use crate::formats::is_image_but_not_png;
use crate::kind::Kind;

const MAX_DEPTH: usize = 32;
const MAX_FILE_MIB: u64 = 256;

pub struct Entry {
    pub name: String,
    /// From the package's folder, with forward slashes.
    pub path: String,
    pub kind: Kind,
    /// Whether it is, or holds, an image in another format than PNG.
    pub has_other_images: bool,
    /// Whether it is shipped beside the program, and not in it.
    pub is_external: bool,
    /// `None` for a file.
    pub children: Option<Vec<Entry>>,
}

/// The contents of `folder` in order of name, without litter and empty folders.
pub fn scan(package: &Path, folder: &str) -> Result<Vec<Entry>, String> {
    if folder.matches('/').count() > MAX_DEPTH {
        return Err(format!(
            "{folder}: more than {MAX_DEPTH} folders deep; does a link lead back up?"
        ));
    }
    let mut entries = Vec::new();
    for found in fs::read_dir(package.join(folder)).map_err(|cause| unreadable(folder, &cause))? {
        let name = found.map_err(|cause| unreadable(folder, &cause))?.file_name();
        let path = format!("{folder}/{}", name.display());
        if is_litter(&name.to_string_lossy()) {
            continue;
        }
        let name = name
            .into_string()
            .map_err(|_| format!("{path}: the name is not Unicode; rename it"))?;
        let metadata =
            fs::metadata(package.join(&path)).map_err(|cause| unreadable(&path, &cause))?;
        if metadata.is_dir() {
            let children = scan(package, &path)?;
            if !children.is_empty() {
                let has_other_images = children.iter().any(|child| child.has_other_images);
                entries.push(Entry {
                    name,
                    path,
                    kind: Kind::Other,
                    has_other_images,
                    is_external: false,
                    children: Some(children),
                });
            }
        } else if !metadata.is_file() {
            return Err(format!("{path}: not a regular file"));
        } else if metadata.len() > MAX_FILE_MIB << 20 {
            return Err(format!("{path}: the file is larger than the limit of {MAX_FILE_MIB} MiB"));
        } else {
            let (file, failed) = (package.join(&path), |cause| unreadable(&path, &cause));
            let kind = Kind::of(&file).map_err(failed)?;
            let has_other_images = is_image_but_not_png(&file).map_err(failed)?;
            entries.push(Entry {
                name,
                path,
                kind,
                has_other_images,
                is_external: false,
                children: None,
            });
        }
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entries)
}

fn unreadable(path: &str, cause: &io::Error) -> String {
    format!("{path}: cannot read it: {cause}")
}

fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 5] = ["thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r"];
    const ENDINGS: [&str; 9] = [
        "~",
        ".bak",
        ".tmp",
        ".orig",
        ".swp",
        ".swo",
        ".tiled-session",
        "-autosave.kra",
        ":zone.identifier",
    ];
    let name = name.to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || NAMES.contains(&name.as_str())
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// With every line ending in a line feed.
#[cfg(feature = "ink")]
pub fn read_text(package: &Path, path: &str) -> Result<String, String> {
    let bytes = fs::read(package.join(path)).map_err(|cause| unreadable(path, &cause))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => Err(format!("{path}: the text is not UTF-8; save it as that")),
    }
}
