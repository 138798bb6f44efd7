//! A gzipped tar of one folder.

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Game, under};
use crate::icon;

pub(super) fn pack(game: Game) -> Result<Vec<u8>> {
    let Game { settings, name, program, payload } = game;
    // For whoever installs it. A backslash is the only character that means more than itself in a name.
    let label = settings.label.replace('\\', r"\\");
    let entry = format!(
        "[Desktop Entry]\nType=Application\nName={label}\nExec={name}\nIcon={name}\nCategories=Game;\n"
    );
    let own = [
        (name.into(), program),
        (format!("{name}.desktop"), entry.into()),
        (format!("{name}.png"), icon::plain_png(settings, 256)?),
    ];
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for (place, (path, contents)) in under(name, own.into_iter().chain(payload)).iter().enumerate()
    {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        header.set_mode(if place == 0 { 0o755 } else { 0o644 });
        header.set_mtime(std::time::UNIX_EPOCH.elapsed()?.as_secs());
        archive.append_data(&mut header, path, &contents[..])?;
    }
    Ok(archive.into_inner()?.finish()?)
}
