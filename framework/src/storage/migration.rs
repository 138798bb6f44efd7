//! Brings saves over from the place that the first release chose by the game's title.

use std::collections::BTreeSet;
use std::io;

use super::saves::{LATEST, MAX_BYTES, PREVIOUS};
use super::store::SaveStore;

/// Copies the slots that `new` lacks, once. If that fails, both are as they were.
pub(super) fn copy_slots(
    old: &dyn SaveStore,
    new: &dyn SaveStore,
    old_name: &str,
) -> io::Result<()> {
    // Without it, a slot that the player has deleted would come back.
    let receipt = format!(".copied-{:08x}", crc32fast::hash(old_name.as_bytes()));
    let present = new.names()?;
    // Where the old place cannot be listed, as when the title names some other program's file, it has no saves.
    let stems = stems_among(&old.names().unwrap_or_default());
    if stems.is_empty() || present.contains(&receipt) {
        return Ok(());
    }
    let missing = &stems - &stems_among(&present);
    // The latest first, so that a crash between the two cannot leave only the earlier.
    let files =
        missing.iter().flat_map(|stem| [LATEST, PREVIOUS].map(|end| format!("{stem}{end}")));
    let copy = |name: String| match old.read(&name, MAX_BYTES)? {
        Some(bytes) => new.write(&name, &bytes),
        None => Ok(()),
    };
    let outcome = files.clone().try_for_each(copy).and_then(|()| new.write(&receipt, b""));
    outcome.inspect_err(|_| files.for_each(|name| _ = new.remove(&name)))
}

pub(super) fn stems_among(names: &[String]) -> BTreeSet<String> {
    let stems = names.iter().filter_map(|it| it.strip_suffix(LATEST).or(it.strip_suffix(PREVIOUS)));
    stems.map(String::from).collect()
}
