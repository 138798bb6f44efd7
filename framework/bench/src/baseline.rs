//! Builds today's crowd of colliding movers against the release that `.ci/baseline` names.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::Outcome;
use crate::tools::{cache, run, source};

const MANIFEST: &str = r#"
[package]
name = "footlight-bench"
edition = "2024"

[dependencies]
cpu-time = "1"
footlight.workspace = true
"#;
const MAIN: &str =
    "#![allow(dead_code)] mod crowd; mod timing; mod workload; fn main() { crowd::play() }";
/// They take the place of that release's benchmark, and so have its lock file and its profile.
const FILES: [(&str, &str); 5] = [
    ("Cargo.toml", MANIFEST),
    ("src/main.rs", MAIN),
    ("src/crowd.rs", include_str!("crowd.rs")),
    ("src/timing.rs", include_str!("timing.rs")),
    ("src/workload.rs", include_str!("workload.rs")),
];

pub fn build() -> Outcome<PathBuf> {
    let root = check_out()?;
    run(Command::new(env!("CARGO"))
        .args(["build", "--release", "--package", "footlight-bench", "--target-dir", "target"])
        .current_dir(&root))?;
    Ok(root.join("target/release/footlight-bench"))
}

fn check_out() -> Outcome<PathBuf> {
    let commit = fs::read_to_string(source("../../.ci/baseline"))?;
    let root = cache("baseline")?.join(commit.trim());
    if !root.exists() {
        // It gets its name only when it is whole.
        let (archive, unpacked) = (root.with_extension("tar"), cache("baseline/unpacked")?);
        run(Command::new("git")
            .args(["archive", commit.trim(), "--output"])
            .arg(&archive)
            .current_dir(source("../..")))?;
        run(Command::new("tar").arg("-xf").arg(&archive).current_dir(&unpacked))?;
        fs::remove_file(archive)?;
        fs::rename(unpacked, &root)?;
    }
    for (name, text) in FILES {
        let path = root.join("framework/bench").join(name);
        // Cargo builds again whatever has been written again.
        if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
            fs::write(path, text)?;
        }
    }
    Ok(root)
}
