//! What the smallest game costs to build, to build again and to start, and how large it is.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use serde_json::{Map, Value};
use tempfile::TempDir;

use crate::tools::{run, source};
use crate::workload::median;
use crate::{Outcome, first_frame};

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
/// macroquad's README asks for it, and leaves the game itself unoptimised.
const THEIR_DEV_PROFILE: &str = "[profile.dev.package.'*']\nopt-level = 3";
/// Both games have this number, in the place of their greeting.
const EDITED: &str = "270.0";
const EDITS: usize = 5;

struct Row {
    key: &'static str,
    title: &'static str,
    /// Footlight's and macroquad's.
    figures: [f64; 2],
}

pub fn report() -> Outcome<()> {
    let rows = measure()?;
    println!("| hello | Footlight | macroquad | Against macroquad |\n| --- | --- | --- | --- |");
    for Row { title, figures: [ours, theirs], .. } in rows {
        println!("| {title} | {ours:.2} | {theirs:.2} | {:.2} |", ours / theirs);
    }
    Ok(())
}

pub fn json() -> Outcome<Value> {
    let mut members = Map::new();
    for Row { key, figures: [ours, theirs], .. } in measure()? {
        members.insert(format!("footlight_{key}"), ours.into());
        members.insert(format!("macroquad_{key}"), theirs.into());
    }
    Ok(members.into())
}

fn measure() -> Outcome<[Row; 5]> {
    let games = games()?;
    let [ours, theirs] = &games;
    let clean = [ours.build("release")?.cpu, theirs.build("release")?.cpu];
    let [our_program, their_program] = games.each_ref().map(Game::release);
    let bytes = [fs::metadata(&our_program)?.len(), fs::metadata(&their_program)?.len()];
    let first_frame = first_frame::milliseconds([&our_program, &their_program])?;

    games.iter().try_for_each(|game| game.build("dev").map(drop))?;
    let rebuilds = (1..=EDITS).map(|edit| Ok([ours.rebuild(edit)?, theirs.rebuild(edit)?]));
    let rebuilds = rebuilds.collect::<Outcome<Vec<_>>>()?;
    let rebuild = |clock: fn(&Seconds) -> f64| {
        [0, 1].map(|game| {
            median(&mut Vec::from_iter(rebuilds.iter().map(|round| clock(&round[game]))))
        })
    };
    let row = |key, title, figures| Row { key, title, figures };
    Ok([
        row("build_cpu_s", "A clean release build, CPU seconds", clean),
        row(
            "rebuild_cpu_s",
            "A rebuild after an edit, CPU seconds",
            rebuild(|seconds| seconds.cpu),
        ),
        row("rebuild_wall_s", "The same, wall seconds", rebuild(|seconds| seconds.wall)),
        row("stripped_mb", "Stripped, MB", bytes.map(|bytes| bytes as f64 / 1e6)),
        row("first_frame_ms", "From exec to the first frame, ms", first_frame),
    ])
}

/// Footlight's has a new game's profiles. macroquad's shares the one for a release, less its packages.
fn games() -> Outcome<[Game; 2]> {
    let template = fs::read_to_string(source("../cli/template/Cargo.toml.in"))?;
    let template = template.replace("{{", "{").replace("}}", "}");
    let from =
        |table| template.find(table).map(|at| &template[at..]).ok_or("the template has no profile");
    let (profiles, release) = (from("\n[profile.")?, from("\n[profile.release]")?);
    let shared = release.split("\n\n").next().unwrap_or(release);
    let ours = format!("footlight.path = {:?}{profiles}", source(".."));
    let theirs = format!("macroquad = \"0.4\"{shared}\n{THEIR_DEV_PROFILE}");
    Ok([
        Game::new(OURS, &ours, &source("../.."))?,
        Game::new(THEIRS, &theirs, &source("macroquad"))?,
    ])
}

struct Seconds {
    cpu: f64,
    wall: f64,
}

struct Game {
    folder: TempDir,
    main: &'static str,
}

impl Game {
    /// It has the versions that `workspace` has locked.
    fn new(main: &'static str, dependencies: &str, workspace: &Path) -> Outcome<Self> {
        if !main.contains(EDITED) {
            return Err(format!("hello has no {EDITED} to edit").into());
        }
        let folder = tempfile::tempdir()?;
        let root = folder.path();
        let package =
            "[package]\nname = \"hello\"\nedition = \"2024\"\n[workspace]\n[dependencies]";
        fs::create_dir(root.join("src"))?;
        fs::write(root.join("src/main.rs"), main)?;
        fs::write(root.join("Cargo.toml"), format!("{package}\n{dependencies}"))?;
        fs::copy(workspace.join("Cargo.lock"), root.join("Cargo.lock"))?;
        Ok(Self { folder, main })
    }

    fn release(&self) -> PathBuf {
        self.folder.path().join("target/release/hello")
    }

    fn build(&self, profile: &str) -> Outcome<Seconds> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--profile", profile, "--target-dir", "target"]);
        // A user's shell has nothing that overrides the profile, or that remembers other builds.
        let overrides = ["CARGO_PROFILE_", "CARGO_INCREMENTAL", "RUSTC_WRAPPER"];
        for (name, _) in std::env::vars_os() {
            if overrides.iter().any(|start| name.to_string_lossy().starts_with(start)) {
                cargo.env_remove(name);
            }
        }
        let (before, start) = (seconds_of_children()?, Instant::now());
        run(cargo.current_dir(self.folder.path()))?;
        Ok(Seconds { wall: start.elapsed().as_secs_f64(), cpu: seconds_of_children()? - before })
    }

    fn rebuild(&self, edit: usize) -> Outcome<Seconds> {
        let edited = self.main.replace(EDITED, &format!("{EDITED}{edit}"));
        fs::write(self.folder.path().join("src/main.rs"), edited)?;
        self.build("dev")
    }
}

/// Fields 16 and 17 of proc_pid_stat(5), in hundredths. The second field, a name, may hold spaces.
fn seconds_of_children() -> Outcome<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let (_, from_third) = stat.rsplit_once(") ").ok_or("/proc/self/stat has no name")?;
    let ticks = from_third.split(' ').skip(13).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
}
