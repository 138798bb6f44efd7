//! Puts code, assets, a manifest and an icon into an APK or an app bundle.
//!
//! Both hold the same `document`s. An APK has them in Android's `binary` form, and a bundle as
//! `protobuf`. A Gradle project has them as `source`.

mod binary;
mod document;
mod icon;
mod manifest;
mod protobuf;
mod source;

use anyhow::Result;
use document::{Element, Resource, Value};
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use super::PAGE_BYTES;
use super::link::Library;
use super::sign::{self, Key};
use crate::output::{File, zip};
use crate::settings::Settings;

pub type Packer = fn(&App, Contents, Option<&Key>) -> Result<Vec<u8>>;

/// Deflating these again would only slow their loading.
const COMPRESSED: [&str; 8] = [".png", ".jpg", ".jpeg", ".webp", ".gif", ".ogg", ".mp3", ".flac"];

/// What the game's build gives.
#[derive(Default)]
pub struct Contents {
    pub libraries: Vec<Library>,
    pub dex: Vec<u8>,
    pub assets: Vec<File>,
}

impl Contents {
    fn into_files(self, dex_path: &str) -> impl Iterator<Item = File> {
        let assets =
            self.assets.into_iter().map(|(path, contents)| (format!("assets/{path}"), contents));
        let libraries = self
            .libraries
            .into_iter()
            .map(|library| (format!("lib/{}", library.path()), library.contents));
        [(dex_path.into(), self.dex)].into_iter().chain(assets).chain(libraries)
    }
}

/// What follows from the settings alone.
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

/// Android maps the libraries and the resource table straight from the file.
pub fn apk(app: &App, contents: Contents, key: Option<&Key>) -> Result<Vec<u8>> {
    let mut files = vec![
        ("AndroidManifest.xml".into(), binary::xml(&app.manifest)),
        ("resources.arsc".into(), binary::table(&app.id, &app.resources)),
    ];
    files.extend(app.files(binary::xml).chain(contents.into_files("classes.dex")));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let archive = zip(&files, |path| {
        let is_compressed = COMPRESSED.iter().any(|ending| path.to_lowercase().ends_with(ending));
        match path {
            _ if path.starts_with("lib/") => stored.with_alignment(PAGE_BYTES),
            _ if path == "resources.arsc" || is_compressed => stored.with_alignment(4),
            _ => stored.compression_method(CompressionMethod::Deflated),
        }
    })?;
    match key {
        Some(key) => sign::apk(&archive, key),
        None => Ok(archive),
    }
}

pub fn aab(app: &App, contents: Contents, key: Option<&Key>) -> Result<Vec<u8>> {
    let base = [
        ("manifest/AndroidManifest.xml".into(), protobuf::xml(&app.manifest)),
        ("resources.pb".into(), protobuf::table(&app.id, &app.resources)),
        (
            "native.pb".into(),
            protobuf::native_folders(contents.libraries.iter().map(|library| library.abi)),
        ),
    ];
    let base = base
        .into_iter()
        .chain(app.files(protobuf::xml))
        .chain(contents.into_files("dex/classes.dex"));
    let mut files = vec![("BundleConfig.pb".into(), protobuf::bundle_config())];
    files.extend(base.map(|(path, contents)| (format!("base/{path}"), contents)));
    if let Some(key) = key {
        // A reader that streams the archive needs the signature first.
        files.splice(..0, sign::jar(&files, key)?);
    }
    zip(&files, |_| SimpleFileOptions::default().compression_method(CompressionMethod::Deflated))
}

/// The manifest and the resources of a Gradle module.
pub fn sources(settings: &Settings, activity: &str) -> Result<Vec<File>> {
    let manifest =
        ("AndroidManifest.xml".into(), source::xml(&manifest::for_gradle(settings, activity)));
    Ok(icon::resources(settings)?.iter().filter_map(source::resource).chain([manifest]).collect())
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
            "links": ["https://studio.org/play", "stars://"], "android-imports": { "libc": ["sendfile"] },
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
                    assert!(
                        [apk, aab].iter().all(|pack| pack(&app, Contents::default(), None).is_ok())
                    );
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
