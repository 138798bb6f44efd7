//! A zip of an app.

use anyhow::Result;
use zip::write::SimpleFileOptions;

use super::{Game, under};
use crate::settings::Settings;
use crate::{icon, markup, output};

const INFO: &str = include_str!("../../template/macos.plist");
/// Each kind of entry that holds a PNG, with its side.
const ICONS: [(&[u8; 4], u32); 4] = [(b"ic11", 32), (b"ic07", 128), (b"ic08", 256), (b"ic09", 512)];

pub(super) fn pack(game: Game) -> Result<Vec<u8>> {
    let Game { settings, name, program, payload } = game;
    let [id, label, version, build] = [
        settings.bundle_id(),
        markup::escape(&settings.label),
        settings.numeric_version()?,
        settings.version_code()?.to_string(),
    ];
    let info = markup::fill(
        INFO,
        &[
            ("id", &id),
            ("label", &label),
            ("program", name),
            ("version", &version),
            ("build", &build),
        ],
    );
    let mut files = vec![("Info.plist".into(), info.into()), (format!("MacOS/{name}"), program)];
    files.extend(under(
        "Resources",
        payload.into_iter().chain([("icon.icns".into(), icns(settings)?)]),
    ));
    // Finder shows the folder's name.
    let app = settings.label.replace(['/', '\\', ':'], "-");
    let files = under(
        &format!(
            "{}.app/Contents",
            Some(app.trim_start_matches('.')).filter(|app| !app.is_empty()).unwrap_or(name)
        ),
        files,
    );
    output::zip(&files, |path| {
        SimpleFileOptions::default().unix_permissions(if path == files[1].0 {
            0o755
        } else {
            0o644
        })
    })
}

fn icns(settings: &Settings) -> Result<Vec<u8>> {
    let entry = |kind: &[u8; 4], data: &[u8]| {
        [kind, &(8 + data.len() as u32).to_be_bytes()[..], data].concat()
    };
    let pictures =
        ICONS.iter().map(|(kind, side)| Ok(entry(kind, &icon::plain_png(settings, *side)?)));
    Ok(entry(b"icns", &pictures.collect::<Result<Vec<_>>>()?.concat()))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;

    #[test]
    #[ignore = "needs unzip, plistutil and icns2png"]
    fn other_tools_read_the_app() {
        let settings =
            Settings { label: "../Q&A <星>".into(), ..Settings::new("my_game", "1.2.3-beta") };
        let payload = vec![("LICENSES.txt".into(), "terms".into())];
        let archive = pack(Game {
            settings: &settings,
            name: "game",
            program: b"#!/bin/sh\necho runs".into(),
            payload,
        })
        .unwrap();
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.zip"), archive).unwrap();
        let script = "unzip -q game.zip && cd ./-Q*.app/Contents && MacOS/game && cat Resources/LICENSES.txt && \
            icns2png -l Resources/icon.icns && plistutil -i Info.plist -f bin | plistutil -f xml";
        let said =
            Command::new("sh").args(["-c", script]).current_dir(&folder).output().unwrap().stdout;
        let said = String::from_utf8_lossy(&said);
        for part in [
            "runs\nterms",
            "512x512",
            ">com.example.my-game<",
            ">1.2.3<",
            ">../Q&amp;A &lt;星&gt;<",
        ] {
            assert!(said.contains(part), "no {part} in {said}");
        }
    }
}
