//! Runs each workload for Footlight and for macroquad in turn, and prints the medians.
//!
//! `cargo run --release -p footlight-bench [WORKLOAD...]`. docs/performance.md has the method.

mod colliding;
mod contestant;
mod display;
mod floor;
mod font;
mod panning;
mod particles;
mod physics;
mod villagers;
mod workload;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use display::Xvfb;
use footlight::{Image, Tolerance};
use workload::{Job, Workload};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const ROUNDS: usize = 5;
/// The contestants round corners differently, so a few pixels on each sprite's edges differ.
const SAME_PICTURE: Tolerance = Tolerance::new(2, 0.01);

#[derive(Clone, Copy, PartialEq)]
enum Driver {
    /// Mesa accepts every call and draws nothing, which leaves the framework's own cost.
    Noop,
    Llvmpipe,
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.split_first() {
        Some((first, job)) if first.starts_with("--") => play(first, job),
        _ if cfg!(debug_assertions) => Err("timings mean nothing without --release".into()),
        Some((first, [])) if first == "colliding" => {
            colliding::report();
            Ok(())
        }
        Some((first, [path])) if first == "font" => font::report(path),
        Some((first, [])) if first == "panning" => {
            panning::report();
            Ok(())
        }
        Some((first, [])) if first == "particles" => compare_particles(),
        Some((first, [])) if first == "physics" => physics::report(),
        Some((first, [])) if first == "villagers" => villagers::report(),
        _ => compare(&arguments),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn play(role: &str, job: &[String]) -> Outcome<()> {
    let job = Job::parse(job).ok_or("a contestant takes WORKLOAD FRAMES SCREENSHOT")?;
    match role {
        "--play" => contestant::play(job)?,
        "--particles" => particles::play(job)?,
        "--floor" => floor::play(job),
        other => return Err(format!("there is no flag {other}").into()),
    }
    Ok(())
}

/// The floor is that of `moving`, whose picture it is first held to.
fn compare_particles() -> Outcome<()> {
    let side = |role| Ok::<_, std::io::Error>((std::env::current_exe()?, role));
    let mut race = Race {
        sides: [side("--play")?, side("--floor")?],
        draws_the_same: true,
        xvfb: Xvfb::start()?,
    };
    race.run(Workload::Moving, Driver::Llvmpipe)?;
    (race.sides[0], race.draws_the_same) = (side("--particles")?, false);
    println!(
        "| Rasterising | 100,000 particles, ms | Floor, ms | Cost against the floor |\n| --- | --- | --- | --- |"
    );
    for (driver, label) in [(Driver::Noop, "none"), (Driver::Llvmpipe, "llvmpipe")] {
        let [ours, floor] = race.run(Workload::Moving, driver)?;
        println!("| {label} | {ours:.2} | {floor:.2} | {:.2} |", ours / floor);
    }
    Ok(())
}

fn compare(names: &[String]) -> Outcome<()> {
    let known = Workload::ALL.map(Workload::name).join(", ");
    if let Some(unknown) = names.iter().find(|name| Workload::named(name).is_none()) {
        return Err(format!(
            "there is no workload {unknown:?}; the workloads are {known} and, alone, colliding, font FILE, panning, particles, physics and villagers"
        )
        .into());
    }
    let race = Race {
        sides: [(std::env::current_exe()?, "--play"), (build_peer()?, "--play")],
        draws_the_same: true,
        xvfb: Xvfb::start()?,
    };

    println!(
        "| Workload | Rasterising | Footlight, ms | macroquad, ms | Speed ratio |\n| --- | --- | --- | --- | --- |"
    );
    for workload in Workload::ALL
        .into_iter()
        .filter(|it| names.is_empty() || names.iter().any(|name| name == it.name()))
    {
        for (driver, label) in [(Driver::Noop, "none"), (Driver::Llvmpipe, "llvmpipe")] {
            let [ours, theirs] = race.run(workload, driver)?;
            println!(
                "| `{}` | {label} | {ours:.2} | {theirs:.2} | {:.2} |",
                workload.name(),
                theirs / ours
            );
        }
    }
    println!("\nBoth drew the same pictures.");
    Ok(())
}

fn build_peer() -> Outcome<PathBuf> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("macroquad/Cargo.toml");
    let target = std::env::current_exe()?.with_file_name("peers");
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--release", "--locked", "--manifest-path"])
        .arg(manifest)
        .arg("--target-dir")
        .arg(&target);
    if !cargo.status()?.success() {
        return Err("macroquad's side did not build".into());
    }
    Ok(target.join("release/macroquad-contestant"))
}

struct Race {
    /// Footlight's, then the other's: a program and its first argument.
    sides: [(PathBuf, &'static str); 2],
    draws_the_same: bool,
    xvfb: Xvfb,
}

impl Race {
    /// Each contestant's milliseconds per frame: the median of its rounds' medians.
    fn run(&self, workload: Workload, driver: Driver) -> Outcome<[f64; 2]> {
        let folder = tempfile::tempdir()?;
        let pictures = ["footlight.png", "other.png"].map(|name| folder.path().join(name));
        let mut times = [[0.0; ROUNDS]; 2];
        for round in 0..ROUNDS {
            for (side, times) in times.iter_mut().enumerate() {
                times[round] = self.time(&self.sides[side], workload, driver, &pictures[side])?;
            }
        }
        if driver == Driver::Llvmpipe
            && self.draws_the_same
            && let Err(mismatch) = SAME_PICTURE
                .compare(&Image::load(&pictures[0])?, &opaque(&Image::load(&pictures[1])?))
        {
            return Err(
                format!("the pictures in {} differ: {mismatch}", folder.keep().display()).into()
            );
        }
        Ok(times.map(|mut times| workload::median(&mut times)))
    }

    fn time(
        &self,
        (program, role): &(PathBuf, &str),
        workload: Workload,
        driver: Driver,
        picture: &Path,
    ) -> Outcome<f64> {
        let frames = if driver == Driver::Noop { "120" } else { "16" };
        let mut command = Command::new(program);
        command
            .args([role, workload.name(), frames])
            .arg(picture)
            .env("DISPLAY", &self.xvfb.display);
        if driver == Driver::Noop {
            // Mesa crashes with the first but not the second.
            command.env("GALLIUM_NOOP", "1").env("GALLIUM_THREAD", "0");
        }
        let output = command.stderr(Stdio::inherit()).output()?;
        if !output.status.success() {
            return Err(format!("{} ended with {}", program.display(), output.status).into());
        }
        Ok(String::from_utf8(output.stdout)?.trim().parse()?)
    }
}

/// A window's alpha channel is never shown.
fn opaque(picture: &Image) -> Image {
    Image::from_fn(picture.width(), picture.height(), |x, y| {
        picture.pixel(x, y).expect("inside").with_alpha(1.0)
    })
}
