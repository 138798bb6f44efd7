//! `cargo footlight gradle`.

use std::fs;

use anyhow::{Context, Result};
use serde_json::json;

use super::{Abi, MIN_API, TARGET_API, pack};
use crate::output::{File, read};
use crate::project::{Project, Selection};
use crate::scaffold;

const ACTIVITY: &str = "game.MainActivity";
const FILES: [(&str, &str); 10] = [
    (".gitignore", include_str!("../../template/gradle/gitignore")),
    ("settings.gradle", include_str!("../../template/gradle/settings.gradle")),
    ("build.gradle", include_str!("../../template/gradle/root.gradle")),
    ("gradle.properties", "android.useAndroidX=true\n"),
    (
        "gradle/wrapper/gradle-wrapper.properties",
        include_str!("../../template/gradle/wrapper.properties"),
    ),
    ("app/build.gradle", include_str!("../../template/gradle/app.gradle")),
    ("app/src/main/AndroidManifest.xml", include_str!("../../template/gradle/AndroidManifest.xml")),
    (
        "app/src/main/java/game/MainActivity.java",
        include_str!("../../template/gradle/MainActivity.java"),
    ),
    ("footlight/build.gradle", include_str!("../../template/gradle/footlight.gradle")),
    (
        "footlight/rules.pro",
        "# The game's library calls these by name.\n-keep class org.footlight.** { *; }\n",
    ),
];

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The processors to build for, with commas between; at first, arm64-v8a
    #[arg(long, value_delimiter = ',')]
    abi: Vec<Abi>,
}

pub fn run(options: &Options) -> Result<()> {
    let project = Project::find(&options.selection, &[])?;
    let settings = &project.settings;
    let (folder, mut files) = (project.folder().join("android"), Vec::new());
    let features = scaffold::remember(&folder, "features", project.features.clone(), &mut files);
    let given = Vec::from_iter(options.abi.iter().map(|abi| abi.name())).join(",");
    let abis = scaffold::remember(
        &folder,
        "abi",
        Some(given).filter(|given| !given.is_empty()),
        &mut files,
    );
    let abis = Vec::from_iter(abis.as_deref().unwrap_or(Abi::Arm64.name()).split(','));
    // As JSON, so that nothing in it is taken for Groovy.
    let game = json!({
        "id": settings.id, "version": settings.version, "versionCode": settings.version_code()?,
        "minSdk": MIN_API, "targetSdk": TARGET_API, "abis": abis, "flags": project.selection_flags(features),
    });
    files.extend(FILES.map(|(path, text)| (path.into(), text.into())));
    files.push(("footlight/game.json".into(), format!("{game:#}\n").into()));
    let sources = pack::sources(settings, ACTIVITY)?.into_iter().chain(java_sources(&project)?);
    files.extend(sources.map(|(path, contents)| (format!("footlight/src/main/{path}"), contents)));
    scaffold::write_project(&folder, &files)
}

fn java_sources(project: &Project) -> Result<Vec<File>> {
    let folder = project.dependency_folder("footlight")?.join("android/src/org/footlight");
    let mut files = Vec::new();
    for entry in
        fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        files.push((
            format!("java/org/footlight/{}", entry.file_name().display()),
            read(&entry.path())?,
        ));
    }
    files.sort();
    Ok(files)
}
