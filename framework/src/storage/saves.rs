use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;
use std::{fmt, io};

use super::folder::Folder;
use super::format::{self, Contents};
use super::migration::copy_slots;
use super::names::{files_of, slot_of, stem_in, stem_of, stems_among};
use super::store::{Memory, SaveStore};
use super::{OldSave, Save, finite};
use crate::error::{Error, ErrorKind, Result};
use crate::scene::{Context, Service};

const MAX_MIB: usize = 32;
pub(super) const MAX_BYTES: usize = MAX_MIB << 20;

/// The stage's service that keeps [`Save`] values in named slots, from [`Context::saves`]. Clones are
/// handles to the same slots.
///
/// A game that is run has them in its platform's usual place, and a [`Harness`](crate::Harness) in memory.
/// Pass one to [`App::with_service`](crate::App::with_service) to have another.
///
/// ```
/// # use footlight::{Saves, prelude::*};
/// fn count_visit(cx: &mut Context) {
///     let visits: u32 = cx.saves().load("visits").unwrap().unwrap_or(0);
///     cx.saves().save("visits", &(visits + 1)).unwrap();
/// }
///
/// let saves = Saves::in_memory();
/// for _ in 0..3 {
///     Harness::new(App::new("Visits", count_visit).with_service(saves.clone()));
/// }
/// assert_eq!(saves.load::<u32>("visits"), Ok(Some(3)));
/// ```
///
/// A slot's name is any text of 1 to 64 bytes.
#[derive(Clone)]
#[doc(alias("SharedPreferences", "Preferences", "ConfigFile", "localStorage"))]
pub struct Saves(Rc<dyn SaveStore>);

/// # Saves
impl Context<'_> {
    /// The stage's [`Saves`].
    pub fn saves(&mut self) -> Saves {
        if self.service::<Saves>().is_none() {
            self.add_stage_service(Saves::in_memory());
        }
        self.service::<Saves>().expect("it was just added").clone()
    }
}

/// A file whose checksum is right.
struct ValidFile {
    name: String,
    bytes: Vec<u8>,
    schema: u32,
    json: String,
}

/// What a slot's two files come to.
struct SlotFiles {
    newest: Option<ValidFile>,
    /// Each with its bytes, and the error that says what is wrong.
    damaged: Vec<(Vec<u8>, Error)>,
}

impl Saves {
    /// Slots that last as long as a handle to them does.
    pub fn in_memory() -> Self {
        Self::on(Memory::default())
    }

    /// Slots in a folder, which the first save makes. A browser has no folders.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self::on(Folder(folder.into()))
    }

    pub(crate) fn on(store: impl SaveStore + 'static) -> Self {
        Self(Rc::new(store))
    }

    /// Puts a value in a slot. When this returns it is on the disk, which can take tens of milliseconds,
    /// so save at a pause and not in every frame.
    ///
    /// # Errors
    /// [`NoSpace`](ErrorKind::NoSpace) if the disk or quota is full, [`TooNew`](ErrorKind::TooNew) if the slot
    /// has a later version, or if the value could not be loaded again: JSON has no NaN or infinity, and no
    /// tuple for a map's key. The slot is then as it was.
    pub fn save<T: Save>(&self, slot: &str, value: &T) -> Result<()> {
        let [latest, _] = files_of(&stem_of(slot)?);
        let json = finite::check(value)
            .and_then(|()| serde_json::to_string(value))
            .and_then(|json| serde_json::from_str::<T>(&json).map(|_| json));
        let json = json.map_err(|cause| {
            let cause = format!("the value could not be loaded again: {cause}");
            self.error(ErrorKind::InvalidData, &latest, cause)
        })?;
        self.save_json(slot, T::VERSION, &json)
    }

    pub(crate) fn save_json(&self, slot: &str, version: u32, json: &str) -> Result<()> {
        let stem = stem_of(slot)?;
        let [latest, previous] = files_of(&stem);
        let bytes = format::write(version, json);
        self.check_size(&latest, &bytes)?;

        let SlotFiles { newest, damaged } = self.find(&stem, version)?;
        for (bytes, error) in &damaged {
            self.keep_aside(&stem, bytes, error)?;
        }
        match newest.filter(|file| file.name == latest) {
            Some(old) if old.bytes == bytes => return Ok(()),
            Some(old) => self.write(&previous, &old.bytes)?,
            None => {}
        }
        self.write(&latest, &bytes)
    }

    /// A slot's value, or `None` if it is empty. If the latest save is damaged, a copy of that is kept
    /// aside with a warning in the log, and this gives the one before.
    ///
    /// # Errors
    /// [`TooNew`](ErrorKind::TooNew) if it has a later version. [`InvalidData`](ErrorKind::InvalidData) if no
    /// good save is left, or it is not a `T`; the slot can then be saved to, since a copy has been kept.
    pub fn load<T: Save>(&self, slot: &str) -> Result<Option<T>> {
        self.load_json(slot, T::VERSION, |file, version, json| {
            OldSave::new(file, version, json).read()
        })
    }

    /// `read` gets what messages call the file, its version and its value.
    pub(crate) fn load_json<T>(
        &self,
        slot: &str,
        known_version: u32,
        read: impl FnOnce(&str, u32, &str) -> Result<T>,
    ) -> Result<Option<T>> {
        let stem = stem_of(slot)?;
        let SlotFiles { newest, damaged } = self.find(&stem, known_version)?;
        // A full disk must not keep a game from loading. `save` insists on the copy.
        let keep_aside = |bytes: &[u8], error: &Error| {
            self.keep_aside(&stem, bytes, error)
                .unwrap_or_else(|failure| log::warn!("{error}; {failure}"));
        };
        damaged.iter().for_each(|(bytes, error)| keep_aside(bytes, error));
        match (newest, damaged.into_iter().next()) {
            (Some(ValidFile { name, bytes, schema, json }), _) => {
                let value = read(&self.0.describe(&name), schema, &json);
                value.map(Some).inspect_err(|error| keep_aside(&bytes, error))
            }
            (None, Some((_, error))) => Err(error),
            (None, None) => Ok(None),
        }
    }

    /// Empties a slot, whatever it has. Copies that were kept aside stay.
    ///
    /// # Errors
    /// If its files cannot be removed.
    pub fn delete(&self, slot: &str) -> Result<()> {
        // In this order, a crash between the two cannot bring the earlier one back.
        files_of(&stem_of(slot)?).iter().rev().try_for_each(|name| {
            self.0.remove(name).map_err(|cause| self.failed("remove", name, &cause))
        })
    }

    /// The names of the slots that are not empty, sorted.
    ///
    /// # Errors
    /// If the folder cannot be read.
    pub fn slots(&self) -> Result<Vec<String>> {
        let names = self.0.names().map_err(|cause| self.failed("read", "", &cause))?;
        let slots = stems_among(&names).into_iter().filter_map(slot_of);
        Ok(BTreeSet::from_iter(slots).into_iter().collect())
    }

    /// These, with a copy of what `former` has. If that cannot be made, the game goes on with `former`.
    pub(crate) fn taking_over(self, former: Self, former_id: &str) -> Self {
        if self.0.describe("") == former.0.describe("") {
            return self;
        }
        match copy_slots(&*former.0, &*self.0, former_id) {
            Ok(()) => self,
            Err(cause) => {
                log::warn!("{}", self.failed("copy the earlier saves to", "", &cause));
                former
            }
        }
    }

    /// Every slot's files that can be read, for a replay to start from.
    pub(crate) fn files(&self) -> Vec<(String, Vec<u8>)> {
        let mut names = self.0.names().unwrap_or_default();
        names.retain(|name| stem_in(name).is_some());
        names.sort_unstable();
        let read = |name: String| self.0.read(&name, MAX_BYTES).ok()?.map(|bytes| (name, bytes));
        names.into_iter().filter_map(read).collect()
    }

    /// In memory.
    pub(crate) fn of_files(files: impl Iterator<Item = (String, Vec<u8>)>) -> Self {
        Self::on(Memory(RefCell::new(files.collect())))
    }

    fn find(&self, stem: &str, known_schema: u32) -> Result<SlotFiles> {
        let mut damaged = Vec::new();
        for name in files_of(stem) {
            let read = self.0.read(&name, MAX_BYTES);
            let Some(bytes) = read.map_err(|cause| self.failed("read", &name, &cause))? else {
                continue;
            };
            self.check_size(&name, &bytes)?;
            let later = match format::read(&bytes) {
                Contents::Good { schema, json } if schema <= known_schema => {
                    let newest = Some(ValidFile { name, bytes, schema, json });
                    return Ok(SlotFiles { newest, damaged });
                }
                Contents::Good { schema, .. } => {
                    format!("version {schema}, and this knows only up to {known_schema}")
                }
                Contents::LaterFormat(format) => format!("format {format}"),
                Contents::Damaged(cause) => {
                    let cause = format!("the save is damaged: {cause}");
                    damaged.push((bytes, self.error(ErrorKind::InvalidData, &name, cause)));
                    continue;
                }
            };
            let cause = format!("the save is from a newer game, with {later}");
            return Err(self.error(ErrorKind::TooNew, &name, cause));
        }
        Ok(SlotFiles { newest: None, damaged })
    }

    /// The copy is named by its contents, so that meeting the same file again makes no other.
    fn keep_aside(&self, stem: &str, bytes: &[u8], why: &Error) -> Result<()> {
        let name = format!("{stem}.damaged-{:08x}", crc32fast::hash(bytes));
        if !self.0.read(&name, bytes.len()).is_ok_and(|kept| kept.as_deref() == Some(bytes)) {
            self.write(&name, bytes)?;
        }
        log::warn!("{why}; it is kept as {name}");
        Ok(())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.0.write(name, bytes).map_err(|cause| self.failed("write", name, &cause))
    }

    fn check_size(&self, name: &str, bytes: &[u8]) -> Result<()> {
        if bytes.len() > MAX_BYTES {
            let cause = format!("a save can have at most {MAX_MIB} MiB");
            return Err(self.error(ErrorKind::TooLarge, name, cause));
        }
        Ok(())
    }

    fn failed(&self, action: &str, name: &str, cause: &io::Error) -> Error {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        let is_full = matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge);
        let kind = if is_full { ErrorKind::NoSpace } else { ErrorKind::Io };
        self.error(kind, name, format!("cannot {action} it: {cause}"))
    }

    fn error(&self, kind: ErrorKind, name: &str, cause: String) -> Error {
        Error::new(kind, self.0.describe(name), cause)
    }
}

impl Service for Saves {}

impl fmt::Debug for Saves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Saves({:?})", self.0.describe(""))
    }
}
