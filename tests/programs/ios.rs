//! The Xcode project, and a game linked for iOS against libraries that hold only names.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use footlight::Image;
use object::{Object, ObjectSymbol};

use crate::support::*;

/// What a game takes from iOS, under each library's name.
const IMPORTS: &str = include_str!("ios_imports.txt");

/// The C library's functions are the same as on Android.
const C_FUNCTIONS: &str = include_str!("../../framework/cli/src/android/link/imports.txt");

fn write_stubs(sdk: &Path) {
    for section in IMPORTS.split('[').skip(1) {
        let (library, names) = section.split_once(']').unwrap();
        let path = match library.starts_with("lib") {
            true => format!("usr/lib/{library}"),
            false => format!("System/Library/Frameworks/{library}.framework/{library}"),
        };
        let usual = C_FUNCTIONS.split("[liblog]").next().unwrap().split_whitespace();
        let usual = usual.filter(|name| {
            library == "libSystem" && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        });
        let names =
            names.split_whitespace().map(String::from).chain(usual.map(|name| format!("_{name}")));
        let names = Vec::from_iter(names.map(|name| format!("'{name}'"))).join(", ");
        let stub = format!(
            "--- !tapi-tbd\ntbd-version: 4\ntargets: [arm64-ios]\ninstall-name: /{path}\n\
             exports:\n  - targets: [arm64-ios]\n    symbols: [{names}]\n...\n"
        );
        fs::create_dir_all(sdk.join(&path).parent().unwrap()).unwrap();
        fs::write(sdk.join(path + ".tbd"), stub).unwrap();
    }
}

#[test]
#[ignore = "needs the aarch64-apple-ios target and plistutil"]
fn the_projects_script_builds_an_app() {
    let (parent, game) = probe_package("Q&A $(x) <星>", "'audio'");
    succeed(tool(&built_tool(), &game).arg("ios"));
    let project = game.join("ios");
    let plist = |path: &str| {
        let script = format!("plistutil -i {path} -f bin | plistutil -f xml");
        succeed(Command::new("sh").args(["-c", &script]).current_dir(&project))
    };
    let info = plist("footlight/Info.plist");
    assert!(
        info.contains(">Q&amp;A $(DOLLAR)(x) &lt;星&gt;<") && !info.contains("Landscape"),
        "{info}"
    );
    assert!(plist("PrivacyInfo.xcprivacy").contains("C617.1"));
    let icon =
        Image::load(project.join("footlight/Assets.xcassets/AppIcon.appiconset/icon.png")).unwrap();
    assert!(icon.width() == 1_024 && icon.pixels()[0] == [0x1d, 0x23, 0x40, 255]);

    let objects = fs::read_to_string(project.join("game.xcodeproj/project.pbxproj")).unwrap();
    let ids = |text: &str| {
        BTreeSet::from_iter(text.match_indices("F007").map(|(at, _)| text[at..at + 24].to_owned()))
    };
    assert_eq!(
        ids(&objects),
        ids(&String::from_iter(
            objects.lines().filter_map(|line| Some(line.split_once(" = {isa")?.0))
        ))
    );
    let files = objects.split(" path = ").skip(1).map(|rest| rest.split(';').next().unwrap());
    assert_eq!(Vec::from_iter(files.filter(|path| !project.join(path).exists())), ["game.app"]);

    // As Xcode runs it, but for a cargo that passes the command to this build of the tool.
    let sdk = Path::new(SCRATCH_TARGET).join("iPhoneOS.sdk");
    write_stubs(&sdk);
    let mut xcode = Command::new("sh");
    xcode.arg(project.join("footlight/build.sh")).envs(
        tool(&built_tool(), &game).get_envs().filter_map(|(name, value)| Some((name, value?))),
    );
    xcode.envs([
        ("PLATFORM_NAME", "iphoneos"),
        ("ARCHS", "arm64"),
        ("CONFIGURATION", "Debug"),
        ("WRAPPER_NAME", "game.app"),
    ]);
    xcode.env("SRCROOT", &project).env("TARGET_BUILD_DIR", parent.path()).env("SDKROOT", &sdk);
    xcode
        .env("IPHONEOS_DEPLOYMENT_TARGET", "15.0")
        .env("CARGO_TARGET_AARCH64_APPLE_IOS_LINKER", "rust-lld");
    let home = std::env::var_os("CARGO_HOME")
        .unwrap_or_else(|| std::env::home_dir().unwrap().join(".cargo").into());
    write_script(
        &parent.path().join("bin/cargo"),
        r#"CARGO_HOME=$USUAL_HOME PATH=$USUAL_PATH exec "$TOOL" "$@""#,
    );
    xcode
        .env("CARGO_HOME", parent.path())
        .env("USUAL_HOME", home)
        .env("USUAL_PATH", std::env::var_os("PATH").unwrap());
    succeed(xcode.env("TOOL", built_tool()));

    let app = parent.path().join("game.app");
    assert!(
        ["LICENSES.txt", "VERSION.txt", "assets/far/star.png"]
            .iter()
            .all(|file| app.join(file).is_file())
    );
    let program = fs::read(app.join("game")).unwrap();
    let delegate = b"FootlightSceneDelegate";
    assert!(
        info.contains("FootlightSceneDelegate")
            && program.windows(delegate.len()).any(|part| part == delegate)
    );
    let program = object::File::parse(&*program).unwrap();
    assert_eq!(
        (program.architecture(), program.kind()),
        (object::Architecture::Aarch64, object::ObjectKind::Executable)
    );
    assert!(
        program
            .symbols()
            .any(|symbol| symbol.is_undefined() && symbol.name() == Ok("_UIApplicationMain"))
    );
}
