//! Files in a folder, each replaced in one step.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::store::SaveStore;

/// One name for all, so that writers that were killed leave no pile of them.
const UNFINISHED: &str = ".unfinished";
const LOCK: &str = ".lock";

/// It is made by the first write.
pub(super) struct Folder(pub PathBuf);

impl Folder {
    fn create(&self) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing = self.0.ancestors().take_while(is_missing).count();
        fs::create_dir_all(&self.0)?;
        self.0.ancestors().skip(1).take(missing).for_each(flush_names);
        Ok(())
    }
}

/// Puts a folder's list of names on the disk. Windows and some file systems cannot be asked to.
fn flush_names(folder: &Path) {
    let _ = File::open(folder.join(".")).and_then(|folder| folder.sync_all());
}

fn if_found<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

impl SaveStore for Folder {
    fn describe(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Option<Vec<u8>>> {
        let Some(file) = if_found(File::open(self.0.join(name)))? else { return Ok(None) };
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit as u64 + 1) as usize);
        file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.create()?;
        // Against a second copy of the game. Android has no such locks, and no second copy.
        let lock = File::options().append(true).read(true).create(true).open(self.0.join(LOCK))?;
        let _ = lock.lock();

        self.remove(UNFINISHED)?;
        let unfinished = self.0.join(UNFINISHED);
        let written = File::create_new(&unfinished).and_then(|mut file| {
            file.write_all(bytes)?;
            file.sync_all()
        });
        written
            .and_then(|()| fs::rename(&unfinished, self.0.join(name)))
            .inspect_err(|_| _ = fs::remove_file(&unfinished))?;
        flush_names(&self.0);
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        if if_found(fs::remove_file(self.0.join(name)))?.is_some() {
            flush_names(&self.0);
        }
        Ok(())
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let entries = if_found(fs::read_dir(self.0.join(".")))?.into_iter().flatten();
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
    }
}
