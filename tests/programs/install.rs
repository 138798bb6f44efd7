//! `cargo footlight`, installed as a user would install it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use tempfile::TempDir;

use crate::android_packages::assert_ships_small_and_with_its_settings;
use crate::support::*;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Both installs build programs of the same names into one target folder.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

fn install(home: &Path, source: &[&str]) -> PathBuf {
    // Cargo takes an earlier commit's or archive's build of the tool for a fresh one.
    succeed(scratch_cargo(Path::new(ROOT)).args(["clean", "--package", "cargo-footlight"]));
    succeed(
        scratch_cargo(home).args(["install", "--debug", "--locked", "--root", "."]).args(source),
    );
    home.join("bin/cargo-footlight")
}

fn new_game(program: &Path, home: &Path, source: &[&str]) -> PathBuf {
    succeed(tool(program, home).args(["new", "Star Catcher"]).args(source));
    let game = home.join("Star Catcher");
    drop_debug_information(&game);
    game
}

fn with_features(game: &Path, features: &str, check: impl FnOnce()) {
    let manifest = fs::read(game.join("Cargo.toml")).unwrap();
    add_features(game, features);
    check();
    fs::write(game.join("Cargo.toml"), manifest).unwrap();
}

fn assert_works(program: &Path, game: &Path) {
    assert!(succeed(scratch_cargo(game).arg("test")).contains("2 passed"));

    let mut run = scratch_cargo(game);
    run.args(["run", "--"]);
    assert_eq!(
        screenshot(run, "--headless").pixel(180, 320),
        Some(footlight::Color::hex(0xffb347))
    );

    succeed(tool(program, game).arg("doctor"));
}

fn assert_packs_for_the_web(program: &Path, game: &Path) {
    succeed(tool(program, game).args(["web", "--out", "my site"]));
    assert!(fs::read(game.join("my site/game.wasm")).unwrap().starts_with(b"\0asm"));
}

#[test]
#[ignore = "needs git, the registry and the wasm32 and Android targets"]
fn from_a_git_url_it_makes_a_game_that_runs_and_tests() {
    let _turn = ONE_AT_A_TIME.lock();
    let (home, url) = (TempDir::with_prefix("my home ").unwrap(), format!("file://{ROOT}"));
    let program = install(home.path(), &["--git", &url, "cargo-footlight"]);
    let game = new_game(&program, home.path(), &["--git", &url]);
    with_features(&game, HOST_FEATURES, || assert_works(&program, &game));
}

#[test]
#[ignore = "needs tar, the registry, the wasm32 and Android targets, Debian's Android tools and a JDK"]
fn from_package_archives_it_makes_a_game_that_runs_tests_and_packs() {
    let _turn = ONE_AT_A_TIME.lock();
    let home = TempDir::with_prefix("my home ").unwrap();
    let packages = [
        "footlight",
        "footlight-build",
        "footlight-macros",
        "footlight-lua",
        "footlight-editor",
        "footlight-viewer",
        "cargo-footlight",
    ];
    let mut pack = scratch_cargo(Path::new(ROOT));
    pack.args(["package", "--no-verify", "--allow-dirty", "--target-dir"]).arg(home.path());
    succeed(pack.args(packages.map(|name| format!("--package={name}"))));
    for name in packages {
        let archive = format!("package/{name}-{VERSION}.crate");
        succeed(Command::new("tar").args(["-xzf", &archive]).current_dir(home.path()));
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let packed = fs::read(home.path().join(format!("{name}-{VERSION}/{licence}")));
            assert_eq!(packed.unwrap(), fs::read(Path::new(ROOT).join(licence)).unwrap());
        }
    }

    let program = install(home.path(), &["--path", &format!("cargo-footlight-{VERSION}")]);

    // The unpacked archives stand in for the registry's.
    let patches = packages[..5].iter().map(|name| format!("{name}.path = '{name}-{VERSION}'\n"));
    fs::create_dir(home.path().join(".cargo")).unwrap();
    fs::write(
        home.path().join(".cargo/config.toml"),
        "[patch.crates-io]\n".to_owned() + &String::from_iter(patches),
    )
    .unwrap();
    let game = new_game(&program, home.path(), &[]);
    // The other test takes the newest of each dependency. This one shares those that have been built.
    lock_as_here(&game);
    with_features(&game, HOST_FEATURES, || assert_works(&program, &game));
    // Cargo has dropped from the lock what only other features need.
    lock_as_here(&game);
    with_features(&game, CROSS_FEATURES, || assert_packs_for_the_web(&program, &game));
    // A release build is slow, so this one serves every check of one.
    assert_ships_small_and_with_its_settings(&program, &game);
}

#[cfg(unix)]
#[test]
#[ignore = "builds the tool"]
fn a_missing_target_gives_the_command_that_installs_it() {
    // A toolchain with no targets: the real rustc, with an empty sysroot.
    let sysroot = TempDir::new().unwrap();
    let (rustc, real) =
        (sysroot.path().join("rustc"), Path::new(env!("CARGO")).with_file_name("rustc"));
    write_script(&rustc, &format!("exec {real:?} --sysroot {:?} \"$@\"", sysroot.path()));

    let program = built_tool();
    for (command, target) in [
        ("doctor", "wasm32-unknown-unknown"),
        ("doctor", "aarch64-linux-android"),
        ("web", "wasm32-unknown-unknown"),
        ("apk", "aarch64-linux-android"),
        ("aab --abi armeabi-v7a", "armv7-linux-androideabi"),
    ] {
        let mut run = tool(&program, Path::new(ROOT));
        fail_with(
            run.args(command.split(' ')).env("RUSTC", &rustc),
            &format!("run `rustup target add {target}`"),
        );
    }
}
