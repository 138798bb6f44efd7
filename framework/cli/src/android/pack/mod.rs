//! Puts libraries, a manifest and an icon into an APK or an app bundle.
//!
//! Both hold the same `document`s. An APK has them in Android's `binary` form, and a bundle as
//! `protobuf`.

mod binary;
mod document;
mod icon;
mod manifest;
mod protobuf;

use std::io::{Cursor, Write};

use anyhow::Result;
use document::{Element, Resource, Value};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::PAGE_BYTES;
use super::link::Library;
use super::sign::{self, Key};
use crate::settings::Settings;

pub type Packer = fn(&App, &[Library], Option<&Key>) -> Result<Vec<u8>>;

/// All of a package but its code.
pub struct App {
    id: String,
    manifest: Element,
    resources: [Resource; 3],
}

impl App {
    pub fn new(settings: &Settings, is_debuggable: bool) -> Result<Self> {
        Ok(Self {
            id: settings.id.clone(),
            manifest: manifest::manifest(settings, is_debuggable)?,
            resources: icon::resources(settings)?,
        })
    }

    /// The resources that are files, with their paths.
    fn files(&self, encode: fn(&Element) -> Vec<u8>) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.resources.iter().filter_map(move |resource| match &resource.value {
            Value::Png(path, bytes) => Some((path.to_string(), bytes.clone())),
            Value::Xml(path, root) => Some((path.to_string(), encode(root))),
            _ => None,
        })
    }
}

/// Nothing is compressed: Android maps the libraries and the resource table straight from the file.
pub fn apk(app: &App, libraries: &[Library], key: Option<&Key>) -> Result<Vec<u8>> {
    let mut files = vec![
        ("AndroidManifest.xml".into(), binary::xml(&app.manifest)),
        ("resources.arsc".into(), binary::table(&app.id, &app.resources)),
    ];
    files.extend(app.files(binary::xml).chain(library_files(libraries)));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let archive = zip(&files, |path| {
        stored.with_alignment(if path.starts_with("lib/") { PAGE_BYTES } else { 4 })
    })?;
    match key {
        Some(key) => sign::apk(&archive, key),
        None => Ok(archive),
    }
}

pub fn aab(app: &App, libraries: &[Library], key: Option<&Key>) -> Result<Vec<u8>> {
    let base = [
        ("manifest/AndroidManifest.xml".into(), protobuf::xml(&app.manifest)),
        ("resources.pb".into(), protobuf::table(&app.id, &app.resources)),
        ("native.pb".into(), protobuf::native_folders(libraries.iter().map(|library| library.abi))),
    ];
    let base = base.into_iter().chain(app.files(protobuf::xml)).chain(library_files(libraries));
    let mut files = vec![("BundleConfig.pb".into(), protobuf::bundle_config())];
    files.extend(base.map(|(path, contents)| (format!("base/{path}"), contents)));
    if let Some(key) = key {
        // A reader that streams the archive needs the signature first.
        files.splice(..0, sign::jar(&files, key)?);
    }
    zip(&files, |_| SimpleFileOptions::default().compression_method(CompressionMethod::Deflated))
}

fn library_files(libraries: &[Library]) -> impl Iterator<Item = (String, Vec<u8>)> {
    libraries.iter().map(|library| (format!("lib/{}", library.path()), library.contents.clone()))
}

fn zip(
    files: &[(String, Vec<u8>)],
    options: impl Fn(&str) -> SimpleFileOptions,
) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        archive.start_file(path, options(path))?;
        archive.write_all(contents)?;
    }
    Ok(archive.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use serde_json::json;

    use super::*;

    #[test]
    fn damaged_settings_are_refused_by_name_or_can_be_packed() {
        let sample = json!({
            "id": "org.studio.game", "label": "Étoile", "version": "1.2.3-beta", "version-code": 7,
            "icon-background": "#0a0b0c", "orientation": "portrait", "permissions": ["INTERNET", "a.b"],
            "android-imports": { "libc": ["sendfile"] },
        });
        let pieces = [
            "",
            ".",
            "-",
            "#",
            "0",
            "9999999999",
            "é",
            "星",
            "🎮",
            "\\u0000",
            "\\n",
            "\",\"",
            "[",
            "]",
        ];
        let (mut random, mut packed, mut refused) = (StdRng::seed_from_u64(10), 0, 0);
        for _ in 0..600 {
            let mut text = Vec::from_iter(sample.to_string().chars());
            let start = random.random_range(..text.len() - 3);
            let piece = pieces.choose(&mut random).unwrap();
            let piece = piece.repeat(*[1, 1, 70, 40_000].choose(&mut random).unwrap());
            text.splice(start..start + random.random_range(..4_usize), piece.chars());
            // Cargo refuses what is not TOML before it comes here.
            let Ok(table) = serde_json::from_str(&String::from_iter(text)) else { continue };
            match Settings::read(&table, "game", "0.1.0", "Cargo.toml".as_ref()) {
                Ok(settings) => {
                    let app = App::new(&settings, false).unwrap();
                    assert!(apk(&app, &[], None).is_ok() && aab(&app, &[], None).is_ok());
                    packed += 1;
                }
                Err(error) => {
                    assert!(error.to_string().contains("Cargo.toml: `package.metadata.footlight"));
                    refused += 1;
                }
            }
        }
        assert!(packed > 20 && refused > 20, "{packed} were packed, and {refused} refused");
    }
}
