//! A place that keeps files by name.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

pub(crate) trait SaveStore {
    /// What messages call a file.
    fn describe(&self, name: &str) -> String;

    /// `None` if there is no such file. Of one that is longer than `limit`, a part longer than that will do.
    fn read(&self, name: &str, limit: usize) -> io::Result<Option<Vec<u8>>>;

    /// Once it returns, the file outlasts a crash. If it fails or is cut short, the file is as it was.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// It is no failure if there is no such file.
    fn remove(&self, name: &str) -> io::Result<()>;

    fn names(&self) -> io::Result<Vec<String>>;
}

#[derive(Default)]
pub(super) struct Memory(pub RefCell<BTreeMap<String, Vec<u8>>>);

impl SaveStore for Memory {
    fn describe(&self, name: &str) -> String {
        name.into()
    }

    fn read(&self, name: &str, _: usize) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.0.borrow_mut().remove(name);
        Ok(())
    }

    fn names(&self) -> io::Result<Vec<String>> {
        Ok(self.0.borrow().keys().cloned().collect())
    }
}
