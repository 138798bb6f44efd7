//! Saves in the browser's `localStorage`, through `web/storage.js`.
#![allow(unsafe_code)]

use std::io;

use crate::storage::SaveStore;

// What `footlight_storage` is asked to do.
const GET: u32 = 0;
const SET: u32 = 1;
const REMOVE: u32 = 2;
const LIST: u32 = 3;
// What it returns in place of the length of its answer.
const MISSING: isize = -1;
const FULL: isize = -2;

// SAFETY: these match `web/storage.js`. A pointer and a length are only used during the call.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn footlight_storage(
        action: u32,
        key: *const u8,
        key_length: usize,
        value: *const u8,
        length: usize,
    ) -> isize;
}

/// Its keys all begin with this.
pub(in crate::platform) struct LocalStorage(pub String);

impl LocalStorage {
    fn ask(&self, action: u32, name: &str, value: &[u8]) -> io::Result<Option<Vec<u8>>> {
        let key = self.describe(name);
        // SAFETY: each pointer and length are those of one slice.
        match unsafe {
            footlight_storage(action, key.as_ptr(), key.len(), value.as_ptr(), value.len())
        } {
            length @ 0.. => Ok(Some(super::take_answer(length.unsigned_abs()))),
            MISSING => Ok(None),
            FULL => {
                Err(io::Error::new(io::ErrorKind::QuotaExceeded, "the browser's storage is full"))
            }
            _ => Err(io::Error::other("the browser allows this page no storage")),
        }
    }
}

impl SaveStore for LocalStorage {
    fn describe(&self, name: &str) -> String {
        format!("{}{name}", self.0)
    }

    fn read(&self, name: &str, _: usize) -> io::Result<Option<Vec<u8>>> {
        self.ask(GET, name, &[])
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.ask(SET, name, bytes).map(drop)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.ask(REMOVE, name, &[]).map(drop)
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let lines = self.ask(LIST, "", &[])?.unwrap_or_default();
        Ok(String::from_utf8_lossy(&lines).lines().map(String::from).collect())
    }
}
