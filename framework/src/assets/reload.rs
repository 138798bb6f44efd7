//! Noticing that files have been saved again, and decoding what was loaded from them afresh.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::SystemTime;

use super::set::Set;
use super::source::Search;
use super::{Asset, Assets, Versions, lock, output};
use crate::error::Result;

/// The sets that have a folder. Only a debug build keeps the list.
static SETS: Mutex<Vec<Weak<Set>>> = Mutex::new(Vec::new());
/// Whether hot reload is on. `res::all()` may make its set at any time after that.
static IS_RELOADING: AtomicBool = AtomicBool::new(false);

type Shared = dyn Any + Send + Sync;
/// Returns the new inputs, also when it fails.
type Reload = fn(&Assets, &str, &Shared) -> (Result<()>, Vec<String>);

/// An asset that may still have handles.
#[derive(Clone)]
pub(super) struct Loaded {
    shared: Weak<Shared>,
    inputs: Vec<String>,
    turn: Option<u8>,
    reload: Reload,
}

#[derive(Default)]
pub(super) struct Watch {
    /// From then on, a file that has been added or edited since the build is read from the folder.
    pub has_looked: bool,
    /// All that there were, if the game has asked.
    pub paths: Option<BTreeSet<String>>,
    files: BTreeMap<String, Watched>,
}

struct Watched {
    /// `None` while it is missing, or has only been read from the program.
    stamp: Option<Stamp>,
    revision: u64,
}

/// When it was written, and its length.
type Stamp = (SystemTime, u64);

impl Loaded {
    pub fn new<T: Asset>(shared: &Arc<Versions<T::Data>>, inputs: Vec<String>) -> Self {
        let reload: Reload = |assets, path, shared| {
            let versions =
                shared.downcast_ref::<Versions<T::Data>>().expect("it was loaded as this");
            let (data, inputs) = assets.decode::<T>(path);
            (data.map(|data| versions.push(data)), inputs)
        };
        let shared = Arc::downgrade(shared);
        Self { shared, inputs, turn: T::RELOAD_ORDER, reload }
    }

    #[cfg(feature = "prefab")]
    pub fn address(&self) -> *const () {
        self.shared.as_ptr().cast()
    }

    pub fn handle<T: Asset>(&self) -> Option<T> {
        self.shared.upgrade()?.downcast().ok().map(T::from_shared)
    }

    pub fn is_alive(&self) -> bool {
        self.shared.strong_count() > 0
    }
}

impl Assets {
    /// Starts to look out for changes to a file, which need not exist yet.
    pub(crate) fn watch(&self, path: &str) {
        let Some(folder) = &self.0.source.folder else { return };
        let mut watch = lock(&self.0.watch);
        let prefers_folder = cfg!(debug_assertions) && watch.has_looked;
        watch.files.entry(path.into()).or_insert_with(|| {
            let file = folder.join(path);
            output::protect(&file);
            let stamp = stamp(&file);
            match self.0.source.listed.get(path) {
                Some(Some(built)) if prefers_folder && differs(&file, built) => {
                    Watched { stamp, revision: 1 }
                }
                Some(Some(_)) => Watched { stamp: None, revision: 0 },
                _ => Watched { stamp, revision: 0 },
            }
        });
    }

    #[cfg(any(
        feature = "prefab",
        all(feature = "ink", not(any(target_arch = "wasm32", target_os = "android")))
    ))]
    pub(crate) fn can_change(&self) -> bool {
        #[cfg(feature = "design")]
        if lock(&self.0.drafts).is_allowed {
            return true;
        }
        self.0.source.folder.is_some()
    }

    /// A number that grows whenever a file's contents are seen to change.
    #[cfg(feature = "prefab")]
    pub(crate) fn revision_of(&self, path: &str) -> u64 {
        #[cfg(feature = "design")]
        if let Some(drafts) = { lock(&self.0.drafts).revisions.get(path).copied() } {
            return drafts + self.saves_of(path);
        }
        self.saves_of(path)
    }

    /// How often a file has been seen to be saved again.
    pub(super) fn saves_of(&self, path: &str) -> u64 {
        lock(&self.0.watch).files.get(path).map_or(0, |file| file.revision)
    }

    /// Returns whether any file had changed. An asset that no longer loads stays as it was.
    pub(crate) fn reload_changed(&self) -> bool {
        let mut changed = self.find_changes();
        #[cfg(feature = "design")]
        {
            let mut drafts = lock(&self.0.drafts);
            drafts.generation += u64::from(!changed.is_empty());
            changed.append(&mut drafts.changed);
        }
        if changed.is_empty() {
            return false;
        }
        self.0.source.forget_listings();
        let mut all = Vec::new();
        for (path, kinds) in lock(&self.0.loaded).iter() {
            all.extend(kinds.iter().map(|loaded| (path.clone(), loaded.clone())));
        }
        all.sort_by_key(|(_, loaded)| loaded.turn);
        for (path, loaded) in all {
            if loaded.inputs.iter().any(|input| changed.contains(input))
                && self.reload(&path, &loaded)
            {
                changed.insert(path);
            }
        }
        true
    }

    fn reload(&self, path: &str, loaded: &Loaded) -> bool {
        let Some(shared) = loaded.turn.and(loaded.shared.upgrade()) else { return false };
        let (outcome, inputs) = (loaded.reload)(self, path, &*shared);
        let is_same = |other: &&mut Loaded| other.shared.ptr_eq(&loaded.shared);
        if let Some(kept) = lock(&self.0.loaded).get_mut(path).into_iter().flatten().find(is_same) {
            kept.inputs = inputs;
        }
        match &outcome {
            #[cfg(feature = "design")]
            // An editor would say this at each stroke.
            Ok(()) if !lock(&self.0.drafts).contents.is_empty() => {}
            Ok(()) => log::info!("{}: reloaded", self.name_of(path)),
            Err(error) => log::error!("{error}; the last good version stays"),
        }
        outcome.is_ok()
    }

    fn find_changes(&self) -> BTreeSet<String> {
        let mut changed = BTreeSet::new();
        let Some(folder) = &self.0.source.folder else { return changed };
        let mut watch = lock(&self.0.watch);
        watch.has_looked = true;
        if let Some(known) = &mut watch.paths {
            let now = self.0.source.paths(true);
            changed.extend(now.difference(known).cloned());
            *known = now;
        }
        let mut search = Search::new(folder);
        for (path, watched) in &mut watch.files {
            let file = search.locate(path);
            // An editor may remove a file for a moment while it saves.
            let Some(now) = stamp(&file) else { continue };
            if watched.stamp.replace(now) == Some(now) {
                continue;
            }
            let embedded = self
                .0
                .source
                .listed
                .get(path)
                .and_then(Option::as_ref)
                .filter(|_| watched.revision == 0);
            if embedded.is_none_or(|built| differs(&file, built)) {
                watched.revision += 1;
                changed.insert(path.clone());
            }
        }
        changed
    }
}

fn differs(file: &Path, built: &[u8]) -> bool {
    fs::read(file).is_ok_and(|now| now != built)
}

fn stamp(file: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub(super) fn register(assets: &Assets) {
    if cfg!(debug_assertions) && assets.0.source.folder.is_some() {
        let mut sets = lock(&SETS);
        sets.retain(|set| set.strong_count() > 0);
        sets.push(Arc::downgrade(&assets.0));
        lock(&assets.0.watch).has_looked = IS_RELOADING.load(Ordering::Relaxed);
    }
}

/// From now on, every set gives its folder's present files. Returns whether any that had been read has changed.
pub(crate) fn start_reloading() -> bool {
    IS_RELOADING.store(true, Ordering::Relaxed);
    reload_every_set()
}

/// Returns whether any file had changed.
pub(crate) fn reload_every_set() -> bool {
    let sets = Vec::from_iter(lock(&SETS).iter().filter_map(Weak::upgrade));
    sets.into_iter().filter(|set| Assets(Arc::clone(set)).reload_changed()).count() > 0
}
