//! `cargo footlight ios`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use image::DynamicImage;
use serde_json::json;

use crate::output::{File, write, write_all};
use crate::project::{Project, Selection};
use crate::settings::{Orientation, Settings};
use crate::{build, icon, markup, payload, scaffold};

/// As game.xcconfig has it.
const PROGRAM: &str = "game";
const ICON_SIDE: u32 = 1_024;
/// A picture that is not an opaque square keeps this far within the rounded corners.
const UNCUT_SIDE: u32 = 768;
/// 128 points, at three pixels each.
const LAUNCH_SIDE: u32 = 384;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Build the game into this app instead, as the project does
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Rust's name for the device or the simulator
    #[arg(long, value_name = "TRIPLE", default_value = "aarch64-apple-ios", requires = "into")]
    target: String,
}

pub fn run(options: &Options) -> Result<()> {
    if let Some(app) = &options.into {
        return build_into(
            app,
            &Project::find(&options.selection, &[&options.target])?,
            &options.target,
        );
    }
    let project = Project::find(&options.selection, &[])?;
    let (folder, mut files) = (project.folder().join("ios"), Vec::new());
    let features = scaffold::remember(&folder, "features", project.features.clone(), &mut files);
    let quoted = Vec::from_iter(
        project
            .selection_flags(features)
            .iter()
            .map(|flag| format!("'{}'", flag.replace('\'', r"'\''"))),
    );
    let texts = [
        (".gitignore", "xcuserdata/\n".into()),
        (
            "game.xcodeproj/project.pbxproj",
            include_str!("../template/xcode/project.pbxproj").into(),
        ),
        ("PrivacyInfo.xcprivacy", include_str!("../template/xcode/PrivacyInfo.xcprivacy").into()),
        ("footlight/Info.plist", info(&project.settings)?),
        (
            "footlight/build.sh",
            markup::fill(
                include_str!("../template/xcode/build.sh"),
                &[("flags", &quoted.join(" "))],
            ),
        ),
        (
            "footlight/game.xcconfig",
            markup::fill(
                include_str!("../template/xcode/game.xcconfig"),
                &[("id", &project.settings.bundle_id())],
            ),
        ),
    ];
    files.extend(texts.map(|(path, text)| (path.into(), text.into())));
    files.extend(
        catalog(&project.settings)?
            .into_iter()
            .map(|(path, contents)| (format!("footlight/Assets.xcassets/{path}"), contents)),
    );
    scaffold::write_project(&folder, &files)
}

fn build_into(app: &Path, project: &Project, target: &str) -> Result<()> {
    ensure!(
        app.extension().is_some_and(|extension| extension == "app"),
        "{} is not an app",
        app.display()
    );
    let built = build::run(project.cargo(Some(target)))?;
    let payload = payload::gather(project, &[&built], &[])?;
    // Xcode keeps the app between builds, with any asset that has since been removed.
    let _ = fs::remove_dir_all(app.join("assets"));
    write_all(app, &payload.files)?;
    write(&app.join(PROGRAM), &built.program)?;
    #[cfg(unix)]
    fs::set_permissions(app.join(PROGRAM), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}

fn info(settings: &Settings) -> Result<String> {
    let all = ["Portrait", "PortraitUpsideDown", "LandscapeLeft", "LandscapeRight"];
    let allowed = match settings.orientation {
        Orientation::Any => &all[..],
        Orientation::Portrait => &all[..2],
        Orientation::Landscape => &all[2..],
    };
    let orientations = String::from_iter(
        allowed.iter().map(|way| format!("<string>UIInterfaceOrientation{way}</string>")),
    );
    // Xcode expands variables here, and this one is a dollar sign.
    let label = markup::escape(&settings.label).replace('$', "$(DOLLAR)");
    let (version, build) = (settings.numeric_version()?, settings.version_code()?.to_string());
    let values = [
        ("label", &*label),
        ("version", &version),
        ("build", &build),
        ("orientations", &orientations),
    ];
    Ok(markup::fill(include_str!("../template/xcode/Info.plist"), &values))
}

/// The icon, and the launch screen's colour and picture.
fn catalog(settings: &Settings) -> Result<Vec<File>> {
    let (picture, [_, red, green, blue]) =
        (icon::picture(settings)?, settings.icon_background.to_be_bytes());
    let shown = if icon::is_opaque_square(&picture) { ICON_SIDE } else { UNCUT_SIDE };
    // The App Store refuses an icon that has an alpha channel.
    let opaque =
        DynamicImage::from(icon::on_square(&picture, shown, ICON_SIDE, [red, green, blue, 255]))
            .into_rgb8();
    let [red, green, blue] = [red, green, blue].map(|channel| format!("{channel:#04X}"));
    let color = json!({ "color-space": "srgb", "components": { "red": red, "green": green, "blue": blue, "alpha": "1.000" } });
    let lists = [
        ("", json!({})),
        (
            "AppIcon.appiconset/",
            json!({ "images": [{ "filename": "icon.png", "idiom": "universal", "platform": "ios", "size": "1024x1024" }] }),
        ),
        (
            "LaunchIcon.imageset/",
            json!({ "images": [{ "filename": "icon.png", "idiom": "universal", "scale": "3x" }] }),
        ),
        (
            "LaunchBackground.colorset/",
            json!({ "colors": [{ "color": color, "idiom": "universal" }] }),
        ),
    ];
    let mut files = Vec::from_iter(lists.map(|(folder, mut list)| {
        list["info"] = json!({ "author": "xcode", "version": 1 });
        (format!("{folder}Contents.json"), format!("{list:#}\n").into())
    }));
    files.push(("AppIcon.appiconset/icon.png".into(), icon::png(opaque)?));
    files.push(("LaunchIcon.imageset/icon.png".into(), icon::plain_png(settings, LAUNCH_SIDE)?));
    Ok(files)
}
