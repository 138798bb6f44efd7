//! Runs each workload for Footlight, macroquad and a flat array in turn, and prints the medians.
//!
//! `cargo run --release -p footlight-bench -- [--json] [WORKLOAD...]`. docs/performance.md has the method.

mod colliding;
mod contestant;
mod display;
mod floor;
mod font;
mod hello;
mod lights;
mod lua;
mod panning;
mod particles;
mod paths;
mod physics;
mod race;
mod snapshot;
mod still;
mod timing;
mod turnover;
mod villagers;
mod workload;

use std::env::current_exe;
use std::process::ExitCode;

use race::{Driver, Entry, Race, build_peer};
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
        ["--menu", menu] => still::play(menu == "turning")?,
        _ if cfg!(debug_assertions) => return Err("timings mean nothing without --release".into()),
        ["colliding"] => colliding::report(),
        ["font", path] => font::report(path)?,
        ["hello"] => hello::report()?,
        ["lights"] => lights::report(),
        ["lua"] => lua::report()?,
        ["panning"] => panning::report(),
        ["particles"] => compare_particles()?,
        ["paths"] => paths::report(),
        ["physics"] => physics::report()?,
        ["scaling"] => compare_sizes()?,
        ["snapshot"] => snapshot::report()?,
        ["still"] => still::report()?,
        ["turnover"] => turnover::report(),
        ["villagers"] => villagers::report()?,
        ref words if words.contains(&"--json") => print_json(&chosen(words)?)?,
        ref words => compare(&chosen(words)?)?,
    }
    Ok(())
}

fn chosen(words: &[&str]) -> Outcome<Vec<Workload>> {
    let find = |name: &&str| {
        Workload::RACED.into_iter().find(|known| known.name() == *name).ok_or_else(|| {
            let known = Workload::RACED.map(Workload::name).join(", ");
            format!("there is no workload {name:?}; there are {known} and, alone, colliding, font FILE, hello, lights, lua, panning, particles, paths, physics, scaling, snapshot, still, turnover and villagers")
        })
    };
    let named: Vec<_> =
        words.iter().filter(|word| **word != "--json").map(find).collect::<Result<_, _>>()?;
    Ok(if named.is_empty() { Workload::RACED.into() } else { named })
}

fn compare(workloads: &[Workload]) -> Outcome<()> {
    let (own, peer, race) = (current_exe()?, build_peer()?, Race::start()?);
    println!(
        "| Workload | Rasterising | Footlight, ms | macroquad, ms | Floor, ms | Speed against macroquad |\n| --- | --- | --- | --- | --- | --- |"
    );
    for &workload in workloads {
        let entries = [
            Entry(&own, "--play", workload),
            Entry(&peer, "--play", workload),
            Entry(&own, "--floor", workload),
        ];
        race.check_pictures(&entries)?;
        for driver in Driver::BOTH {
            let [ours, theirs, floor] = race.time(entries, driver)?;
            println!(
                "| `{}` | {} | {ours:.2} | {theirs:.2} | {floor:.2} | {:.2} |",
                workload.name(),
                driver.label(),
                theirs / ours
            );
        }
    }
    println!("\nAll three drew the same pictures.");
    Ok(())
}

fn print_json(workloads: &[Workload]) -> Outcome<()> {
    let (own, peer, race) = (current_exe()?, build_peer()?, Race::start()?);
    let mut members = Vec::new();
    for &workload in workloads {
        let entries = [Entry(&own, "--play", workload), Entry(&peer, "--play", workload)];
        race.check_pictures(&entries)?;
        let [ours, theirs] = race.time(entries, Driver::Noop)?;
        members.push(format!(
            r#""{}": {{"footlight_ms": {ours:.4}, "macroquad_ms": {theirs:.4}}}"#,
            workload.name()
        ));
    }
    println!("{{{}}}", members.join(", "));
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
