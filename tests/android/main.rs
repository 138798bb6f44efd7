//! Real x86_64-linux-android libraries, played on a strict stand-in for Android.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod controls;
mod demo;
mod dungeon;
mod lifecycle;
mod services;
mod stand_in;
#[path = "../programs/support.rs"]
#[expect(dead_code, reason = "shared with the tests of programs")]
mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use footlight::{Color, Image};
use support::*;

static DEMO_LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| library(Path::new(ROOT), "demo"));
static PROBE_LIBRARY: LazyLock<PathBuf> =
    LazyLock::new(|| library(&probe_package("Probe", DEMO_FEATURES).1, "probe"));
static DUNGEON_LIBRARY: LazyLock<PathBuf> =
    LazyLock::new(|| library(&dungeon_package().1, "dungeon"));

/// Packs the game in `folder`, and takes the library out of its APK.
fn library(folder: &Path, name: &str) -> PathBuf {
    let out = Path::new(SCRATCH_TARGET).join("stand-in").join(name);
    let mut pack = tool(&built_tool(), folder);
    // conda-forge has this target only for another version of Rust.
    pack.envs(std::env::var_os("X86_ANDROID_CARGO").map(|cargo| ("CARGO", cargo)));
    succeed(pack.args(["apk", "--abi", "x86_64", "--out"]).arg(out.join("game.apk")));
    succeed(Command::new("unzip").args(["-oq", "game.apk"]).current_dir(&out));
    out.join("lib/x86_64/libmain.so")
}

/// A red square in the middle of blue, sharp to the pixel.
fn is_the_probe(frame: &Image) -> bool {
    let (edge, middle) =
        (frame.width() / 2 - frame.width().min(frame.height()) / 4, frame.height() / 2);
    [frame.pixel(edge - 1, middle), frame.pixel(edge, middle)]
        == [0x0000ff, 0xff0000].map(|rgb| Some(Color::hex(rgb)))
}
