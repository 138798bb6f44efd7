//! Runs each workload for Footlight, its peers and a flat array in turn, and prints the medians.
//!
//! `cargo run --release -p footlight-bench -- [--json | --display] [WORKLOAD...]`. docs/performance.md has the method.

mod baseline;
mod choice;
mod colliding;
mod contestant;
mod crowd;
mod display;
mod export;
mod first_frame;
mod floor;
mod font;
mod hello;
mod lights;
mod lua;
mod panning;
mod particles;
mod paths;
mod peers;
mod physics;
mod race;
mod sheet;
mod snapshot;
mod standings;
mod still;
mod timing;
mod tools;
mod turnover;
mod villagers;
mod wasm;
mod workload;

use std::env::current_exe;
use std::process::ExitCode;

use race::{Driver, Entry, Race};
use workload::{Job, Workload};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let outcome = run(&Vec::from_iter(std::env::args().skip(1)));
    outcome
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(arguments: &[String]) -> Outcome<()> {
    let job = || Job::parse(&arguments[1..]).ok_or("a contestant takes WORKLOAD FRAMES SCREENSHOT");
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["--play", ..] => contestant::play(job()?)?,
        ["--particles", ..] => particles::play(job()?)?,
        ["--floor", ..] => floor::play(job()?),
        ["--love", ..] => peers::play_love(job()?)?,
        ["--pixi", ..] => peers::play_pixi(job()?)?,
        ["--crowd"] => crowd::play(),
        ["--menu", menu] => still::play(menu == "turning")?,
        _ if cfg!(debug_assertions) => return Err("timings mean nothing without --release".into()),
        ["font", path] => font::report(path)?,
        ["lights"] => lights::report(),
        ["lua"] => lua::report()?,
        ["panning"] => panning::report(),
        ["particles"] => compare_particles()?,
        ["paths"] => paths::report(),
        ["scaling"] => compare_sizes()?,
        ["snapshot"] => snapshot::report()?,
        ["still"] => still::report()?,
        ["turnover"] => turnover::report(),
        ["villagers"] => villagers::report()?,
        ref words => choice::run(words)?,
    }
    Ok(())
}

fn compare_sizes() -> Outcome<()> {
    let (own, race) = (current_exe()?, Race::start()?);
    println!(
        "| Workload | ms | Ten times as large, ms | Cost against the first |\n| --- | --- | --- | --- |"
    );
    for sizes in [[Workload::Moving, Workload::Million], [Workload::World, Workload::WideWorld]] {
        let [small, large] =
            race.time(sizes.map(|size| Entry(&own, "--play", size)), Driver::Noop)?;
        println!("| `{}` | {small:.2} | {large:.2} | {:.2} |", sizes[0].name(), large / small);
    }
    Ok(())
}

/// The floor is that of `moving`.
fn compare_particles() -> Outcome<()> {
    let (own, race) = (current_exe()?, Race::start()?);
    println!(
        "| Rasterising | 100,000 particles, ms | Floor, ms | Cost against the floor |\n| --- | --- | --- | --- |"
    );
    for driver in Driver::BOTH {
        let [ours, floor] = race.time(
            ["--particles", "--floor"].map(|role| Entry(&own, role, Workload::Moving)),
            driver,
        )?;
        println!("| {} | {ours:.2} | {floor:.2} | {:.2} |", driver.label(), ours / floor);
    }
    Ok(())
}
