//! What the smallest game costs to build from nothing, and how large it is.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Outcome;

const OURS: &str = include_str!("../../examples/hello.rs");
const THEIRS: &str = r#"
use macroquad::prelude::*;

#[macroquad::main("Hello")]
async fn main() {
    loop {
        clear_background(DARKBLUE);
        draw_text("Hello, macroquad", 200.0, 270.0, 64.0, WHITE);
        next_frame().await;
    }
}
"#;

pub fn report() -> Outcome<()> {
    let bench = Path::new(env!("CARGO_MANIFEST_DIR"));
    let template = fs::read_to_string(bench.join("../cli/template/Cargo.toml.in"))?;
    let profile =
        &template[template.find("[profile.release]").ok_or("the template has no profile")?..];
    let shared = profile.split("\n\n").next().unwrap_or(profile);
    let framework = bench.join("..");

    let ours =
        build(OURS, &format!("footlight.path = {framework:?}\n{profile}"), &bench.join("../.."))?;
    let theirs =
        build(THEIRS, &format!("macroquad = \"0.4\"\n{shared}"), &bench.join("macroquad"))?;
    println!(
        "| hello | CPU seconds | Against macroquad | Stripped, MB |\n| --- | --- | --- | --- |"
    );
    for (name, (seconds, megabytes)) in [("Footlight", ours), ("macroquad", theirs)] {
        println!("| {name} | {seconds:.0} | {:.2} | {megabytes:.2} |", seconds / theirs.0);
    }
    Ok(())
}

/// Returns the CPU seconds and the megabytes, with the versions that `workspace` has locked.
fn build(source: &str, dependencies: &str, workspace: &Path) -> Outcome<(f64, f64)> {
    let folder = tempfile::tempdir()?;
    let root = folder.path();
    let package = "[package]\nname = \"hello\"\nedition = \"2024\"\n[workspace]\n[dependencies]";
    fs::create_dir(root.join("src"))?;
    fs::write(root.join("src/main.rs"), source)?;
    fs::write(root.join("Cargo.toml"), format!("{package}\n{dependencies}"))?;
    fs::copy(workspace.join("Cargo.lock"), root.join("Cargo.lock"))?;

    let before = seconds_of_children()?;
    let mut cargo = Command::new(env!("CARGO"));
    if !cargo
        .args(["build", "--release", "--target-dir", "target"])
        .current_dir(root)
        .status()?
        .success()
    {
        return Err("hello did not build".into());
    }
    let bytes = fs::metadata(root.join("target/release/hello"))?.len();
    Ok((seconds_of_children()? - before, bytes as f64 / 1e6))
}

/// Fields 16 and 17 of proc_pid_stat(5), in hundredths. The second field, a name, may hold spaces.
fn seconds_of_children() -> Outcome<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let (_, from_third) = stat.rsplit_once(") ").ok_or("/proc/self/stat has no name")?;
    let ticks = from_third.split(' ').skip(13).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
}
