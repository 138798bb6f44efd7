//! Running programs, and recognising the demo's screens.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use footlight::{Image, Tolerance};
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const DEMO: &str = env!("CARGO_BIN_EXE_emberfield");
/// Where scratch packages are built, so that they share their dependencies.
pub const SCRATCH_TARGET: &str = env!("CARGO_TARGET_TMPDIR");
/// Compiling is most of these tests' time. One profile also lets all packages share dependencies.
const QUICK_TO_COMPILE: [(&str, &str); 3] = [
    ("CARGO_PROFILE_DEV_OPT_LEVEL", "0"),
    ("CARGO_PROFILE_DEV_DEBUG", "false"),
    ("CARGO_PROFILE_DEV_LTO", "off"),
];
/// Games with these share their dependencies on Android and the web. They are the demo's, the probe's `net`, and `svg`.
pub const CROSS_FEATURES: &str = "'audio', 'ink', 'net', 'paths', 'physics', 'svg', 'translations'";
/// Games with these share one build of the framework for this machine, with or without the editor or the probe's sound.
pub const HOST_FEATURES: &str = "'audio', 'design'";
pub const NDK_CLANG: &str =
    "toolchains/llvm/prebuilt/linux-x86_64/bin/x86_64-linux-android26-clang";
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(90);

// Parts of the demo at 960 × 540: left, top, width and height.
pub const HEADING: [u32; 4] = [180, 100, 600, 90];
pub const PAUSE_BUTTON: [u32; 4] = [904, 16, 40, 40];
pub const PANEL: [u32; 4] = [320, 150, 320, 230];
pub const GROUND: [u32; 4] = [100, 100, 300, 300];
// Parts of the dungeon.
pub const DUNGEON_HEADING: [u32; 4] = [240, 140, 480, 330];
pub const DUNGEON_CHESTS: [u32; 4] = [320, 90, 320, 140];

/// The title, the field and the pause dialog.
pub fn golden_frames() -> [Image; 3] {
    ["title", "field", "pause"].map(|name| Image::load(format!("tests/frames/{name}.png")).unwrap())
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "never saw {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Builds some of the workspace's programs, and returns their paths.
pub fn build_programs(selection: &[&str]) -> Vec<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    // Cargo has set these for the test. ring's build script watches them, so all above it would be built again.
    let is_of_test =
        |name: &String| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    std::env::vars()
        .map(|(name, _)| name)
        .filter(is_of_test)
        .for_each(|name| _ = cargo.env_remove(name));
    cargo.env_remove("OUT_DIR");
    let messages =
        succeed(cargo.args(["build", "--workspace", "--message-format=json"]).args(selection));
    let messages =
        messages.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from)).collect()
}

pub fn built_tool() -> PathBuf {
    static TOOL: LazyLock<PathBuf> = LazyLock::new(|| build_tool_and(&[]));
    TOOL.clone()
}

/// With the viewer beside it, so that `view` builds none.
pub fn built_tool_with_viewer() -> PathBuf {
    static TOOL: LazyLock<PathBuf> = LazyLock::new(|| build_tool_and(&["--bin=footlight-viewer"]));
    TOOL.clone()
}

fn build_tool_and(others: &[&str]) -> PathBuf {
    // Beside an example it has the features of the tests' own build, which so need not be repeated.
    let built = build_programs(&[&["--bin=cargo-footlight", "--example=hello"], others].concat());
    let is_tool = |path: &PathBuf| path.file_stem().is_some_and(|stem| stem == "cargo-footlight");
    built.into_iter().find(is_tool).unwrap()
}

/// A new game, and the folder that keeps it alive. Games share a target folder, so those that are
/// built at once need names of their own.
pub fn new_package(name: &str, features: &str) -> (TempDir, PathBuf) {
    new_package_with(name, features, &[])
}

pub fn new_package_with(name: &str, features: &str, flags: &[&str]) -> (TempDir, PathBuf) {
    let parent = TempDir::with_prefix("my games ").unwrap();
    succeed(tool(&built_tool(), parent.path()).args(["new", name, "--path", ROOT]).args(flags));
    let game = parent.path().join(name);
    lock_as_here(&game);
    drop_debug_information(&game);
    add_features(&game, features);
    (parent, game)
}

pub fn add_features(game: &Path, features: &str) {
    edit_manifest(game, r#"["prefab"]"#, &format!("['prefab', {features}]"));
}

/// No variable overrides the template's setting for dependencies, with which none would be shared with the demo.
pub fn drop_debug_information(game: &Path) {
    edit_manifest(game, r#"debug = "line-tables-only""#, "debug = false");
}

pub fn lock_as_here(game: &Path) {
    fs::copy(Path::new(ROOT).join("Cargo.lock"), game.join("Cargo.lock")).unwrap();
}

/// A new game whose source is `probe.rs`, which needs `audio` among its features.
pub fn probe_package(label: &str, features: &str) -> (TempDir, PathBuf) {
    let (parent, game) = new_package("Probe", features);
    edit_manifest(&game, "\"Probe\"", &format!("'{label}'"));
    edit_manifest(&game, "[dependencies]", "[dependencies]\nlog = '0.4'");
    let settings = "permissions = ['POST_NOTIFICATIONS', 'CAMERA']\nlinks = ['probe://', 'https://example.invalid/play']";
    edit_manifest(
        &game,
        "orientation =",
        &format!("{settings}\nweb-script = 'page.js'\norientation ="),
    );
    let files: [(&str, &[u8]); 6] = [
        ("src/main.rs", include_bytes!("probe.rs")),
        ("page.js", include_bytes!("probe.js")),
        ("build.rs", br#"fn main() { footlight_build::embed_assets_except(&["far"]) }"#),
        ("assets/far/every byte #1.bin", &Vec::from_iter(0..=255)),
        ("assets/far/é.txt", "\u{feff}Zoë".as_bytes()),
        ("assets/far/star.png", &fs::read(game.join("assets/star.png")).unwrap()),
    ];
    fs::create_dir(game.join("assets/far")).unwrap();
    files.iter().for_each(|(path, contents)| fs::write(game.join(path), contents).unwrap());
    (parent, game)
}

/// The probe for Android and the web, which shares the dungeon's build of the framework.
pub fn full_probe_package(label: &str) -> (TempDir, PathBuf) {
    with_luas_build(probe_package(label, CROSS_FEATURES))
}

/// A new game for Android, which shares that build too.
pub fn cross_package(name: &str) -> (TempDir, PathBuf) {
    with_luas_build(new_package(name, CROSS_FEATURES))
}

/// With `ink`, the framework depends on the build helper, and so on its features.
fn with_luas_build((parent, game): (TempDir, PathBuf)) -> (TempDir, PathBuf) {
    edit_manifest(&game, "footlight-build = {", "footlight-build = { features = ['lua'],");
    (parent, game)
}

/// The example `lua_dungeon` as a game of its own. It also logs how each runaway recursion ends.
pub fn dungeon_package() -> (TempDir, PathBuf) {
    let (parent, game) = new_package_with("Dungeon", CROSS_FEATURES, &["--lua"]);
    edit_manifest(&game, "footlight-lua = {", "footlight-lua = { features = ['tiled'],");
    let example = Path::new(ROOT).join("framework/lua");
    fs::remove_dir_all(game.join("assets/scripts")).unwrap();
    succeed(Command::new("cp").arg("-r").arg(example.join("assets")).arg(&game));
    fs::copy(example.join("examples/lua_dungeon/main.rs"), game.join("src/main.rs")).unwrap();
    let recursion = "for _, f in ipairs { function(f) return 1 + f(f) end, function(f) ('a'):gsub('.', function() f(f) end) end } do
        print('recursion', select(2, pcall(f, f)):match('stack overflow')) end";
    fs::write(game.join("assets/recursion.lua"), recursion).unwrap();
    (parent, game)
}

/// Its title and its first floor, at 960 × 600.
pub fn dungeon_frames() -> [Image; 2] {
    ["title", "cellar"]
        .map(|name| Image::load(format!("framework/lua/examples/lua_dungeon/{name}.png")).unwrap())
}

pub fn edit_manifest(game: &Path, old: &str, new: &str) {
    let manifest = fs::read_to_string(game.join("Cargo.toml")).unwrap();
    assert!(manifest.contains(old));
    fs::write(game.join("Cargo.toml"), manifest.replacen(old, new, 1)).unwrap();
}

#[cfg(unix)]
pub fn write_script(path: &Path, body: &str) {
    use std::os::unix::fs::PermissionsExt;

    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// Where [`scratch_cargo`] builds.
pub fn host_builds() -> PathBuf {
    Path::new(SCRATCH_TARGET).join("host builds")
}

/// Cargo, for a scratch package in `folder` that runs on this machine.
pub fn scratch_cargo(folder: &Path) -> Command {
    let mut cargo = without_display(env!("CARGO"));
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", host_builds()).envs(QUICK_TO_COMPILE);
    cargo
}

/// `cargo footlight`, which builds for this machine where [`scratch_cargo`] does.
pub fn scratch_tool(program: &Path) -> Command {
    let mut command = without_display(program);
    command
        .env("CARGO", env!("CARGO"))
        .env("CARGO_TARGET_DIR", host_builds())
        .envs(QUICK_TO_COMPILE);
    command
}

/// The cargo that has the other platforms' targets, which `.ci/run` names if it is not this one.
pub fn cross_cargo() -> PathBuf {
    std::env::var_os("CROSS_CARGO").unwrap_or(env!("CARGO").into()).into()
}

/// Where the one test that needs it puts a stand-in for Google's NDK.
pub fn mock_ndk() -> PathBuf {
    Path::new(SCRATCH_TARGET).join("mock ndk")
}

/// `cargo footlight`, as the cross toolchain's cargo would start it in `folder`.
pub fn tool(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.arg("footlight").current_dir(folder).env("CARGO", cross_cargo());
    command.env("CARGO_TARGET_DIR", Path::new(SCRATCH_TARGET).join("cross builds"));
    // Cargo builds everything afresh for another linker. The tool's own flag outranks this one until `--ndk` names it.
    command.env("CARGO_TARGET_X86_64_LINUX_ANDROID_LINKER", mock_ndk().join(NDK_CLANG));
    command.envs(QUICK_TO_COMPILE);
    command.env("ANDROID_USER_HOME", Path::new(SCRATCH_TARGET).join("android home"));
    command
}

/// `cargo footlight apk` for the stand-in's processor, for which the framework has been built already.
pub fn x86_apk(folder: &Path) -> Command {
    let mut command = tool(&built_tool(), folder);
    // conda-forge has this target only for another version of Rust.
    command.envs(std::env::var_os("X86_ANDROID_CARGO").map(|cargo| ("CARGO", cargo)));
    command.args(["apk", "--abi", "x86_64"]);
    command
}

/// The flag that gives a package of this workspace [`CROSS_FEATURES`].
pub fn cross_features_flag() -> String {
    let features =
        CROSS_FEATURES.split(", ").map(|name| format!("footlight/{}", name.trim_matches('\'')));
    format!("--features={}", Vec::from_iter(features).join(","))
}

pub fn without_display(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Returns all that the command printed.
#[track_caller]
pub fn fail_with(command: &mut Command, message: &str) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let said = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert!(!status.success() && said.contains(message), "{command:?} said: {said}");
    said
}

#[track_caller]
pub fn screenshot(mut command: Command, flags: &str) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a shot.png");
    succeed(command.args(flags.split(' ')).arg("--screenshot").arg(&file));
    Image::load(file).unwrap()
}

/// A child process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Whether a rectangle is the same in two pictures, but for flames and sparks.
pub fn same_in(a: &Image, b: &Image, [x, y, width, height]: [u32; 4]) -> bool {
    let crop = |image: &Image| {
        Image::from_fn(width, height, |dx, dy| image.pixel(x + dx, y + dy).unwrap())
    };
    Tolerance::new(4, 0.15).compare(&crop(a), &crop(b)).is_ok()
}

/// What the probe logs when X is pressed, if it runs from a package.
pub const PROBE_READS_ITS_PACKAGE: [&str; 2] = [r#"far Ok(true) Ok("Zoë")"#, "notices true"];

/// The probe's `CrashReport`, after "secret" was typed and P was pressed.
#[track_caller]
pub fn assert_is_the_probes_crash(report: &str, system: &str) {
    for part in [
        "<b>on purpose</b>",
        "main.rs:",
        "probe 0.1.0 (",
        &format!(") debug {system} "),
        "INFO typed …",
    ] {
        assert!(report.contains(part), "no {part} in {report}");
    }
    assert!(!report.contains("sec"), "{report}");
}

/// A program of the JDK that `.ci/run` names, since Android's classes need a newer one than Debian has.
pub fn jdk(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("JDK_21").expect("JDK_21 is the folder of JDK 21")).join(path)
}

/// All that `framework/android/fetch-tools` has got.
pub fn java_tools() -> Vec<PathBuf> {
    let jars = fs::read_dir(Path::new(ROOT).join("target/java/jars"))
        .expect("framework/android/build-dex has run");
    let mut jars = Vec::from_iter(
        jars.map(|jar| jar.unwrap().path()).filter(|jar| jar.extension().unwrap() == "jar"),
    );
    // These two hold copies of other libraries, which must not come first.
    jars.sort_by_key(|jar| {
        (["android-all", "r8-"].map(|name| jar.to_string_lossy().contains(name)), jar.clone())
    });
    jars
}

/// Whether this is loud, and is a stretch of what a `Harness` hears on the demo's title.
pub fn is_the_title_music(heard: &[[f32; 2]]) -> bool {
    static MUSIC: LazyLock<Vec<[f32; 2]>> = LazyLock::new(|| {
        emberfield::autopilot::start(emberfield::app()).record_sound(|game| game.advance(60.0))
    });
    let is_same =
        |(a, b): (&[f32; 2], &[f32; 2])| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) < 2e-3;
    heard.iter().any(|frame| frame[0] > 0.05)
        && MUSIC.windows(heard.len()).any(|part| part.iter().zip(heard).all(is_same))
}

/// Whether this is the probe's tone, whole: 500 Hz on the left alone.
pub fn is_the_tone(heard: &[[f32; 2]], rate: f32) -> bool {
    // Every sine, and nothing with a jump or a gap, has x[n - 1] + x[n + 1] = 2 cos(w) x[n].
    let twice_cosine = 2.0 * (500.0 * std::f32::consts::TAU / rate).cos();
    let peak = heard.iter().fold(0.0, |most, frame| frame[0].max(most));
    (peak - 0.5 * std::f32::consts::SQRT_2).abs() < 0.01
        && heard.windows(3).all(|frames| {
            (frames[0][0] + frames[2][0] - twice_cosine * frames[1][0]).abs() < 2e-4
                && frames[1][1].abs() < 1e-3
        })
}

pub fn is_silence(heard: &[[f32; 2]]) -> bool {
    heard.iter().all(|frame| *frame == [0.0; 2])
}
