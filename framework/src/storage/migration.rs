//! Brings saves over from the place that the first release chose by the game's title.

use std::io;

use super::names::{files_of, stems_among};
use super::saves::MAX_BYTES;
use super::store::SaveStore;

/// Copies the slots that `new` lacks, once. If that fails, both are as they were.
pub(super) fn copy_slots(old: &dyn SaveStore, new: &dyn SaveStore, old_id: &str) -> io::Result<()> {
    // Without it, a slot that the player has deleted would come back.
    let receipt = format!(".copied-{:08x}", crc32fast::hash(old_id.as_bytes()));
    let present = new.names()?;
    // Where the old place cannot be listed, as when the title names some other program's file, it has no saves.
    let old_files = old.names().unwrap_or_default();
    let stems = stems_among(&old_files);
    if stems.is_empty() || present.contains(&receipt) {
        return Ok(());
    }
    let missing = &stems - &stems_among(&present);
    // The latest first, so that a crash between the two cannot leave only the earlier.
    let files = missing.iter().flat_map(|stem| files_of(stem));
    let copy = |name: String| match old.read(&name, MAX_BYTES)? {
        Some(bytes) => new.write(&name, &bytes),
        None => Ok(()),
    };
    let outcome = files.clone().try_for_each(copy).and_then(|()| new.write(&receipt, b""));
    outcome.inspect_err(|_| files.for_each(|name| _ = new.remove(&name)))
}
