//! The files that every package holds beside the program, and that the game reads by these paths.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};

use crate::build::Built;
use crate::notices;
use crate::output::{File, read};
use crate::project::Project;

pub struct Payload {
    pub files: Vec<File>,
    /// It changes with the program and with any of the files.
    pub build_id: String,
}

/// `builds` has one program for each of the project's targets. `others` are further files that the build's id must follow.
pub fn gather(project: &Project, builds: &[&Built], others: &[File]) -> Result<Payload> {
    let mut sources = BTreeMap::new();
    for (package, path) in builds.iter().flat_map(|built| &built.external) {
        ensure!(
            !path.contains(['\r', '\n', '\\']),
            "{path:?} has a line break or a backslash, which a package cannot hold; rename it"
        );
        let owner = sources.entry(path).or_insert(package);
        ensure!(*owner == package, "two crates keep a file {path} outside the program; rename one");
    }
    let mut files = vec![("LICENSES.txt".into(), notices::text(project)?.into_bytes())];
    for (path, package) in sources {
        files.push((path.clone(), read(&project.folder_of(package).join(path))?));
    }
    let contents = builds
        .iter()
        .map(|built| &built.program)
        .chain(files.iter().chain(others).map(|file| &file.1));
    let build_id = short_hash(contents.fold(Sha256::new(), Digest::chain_update));
    files.push((
        "VERSION.txt".into(),
        format!("{} ({build_id})\n", project.settings.version).into(),
    ));
    Ok(Payload { files, build_id })
}

pub fn short_hash(hash: Sha256) -> String {
    hash.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}
