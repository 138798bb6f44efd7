//! What colliding movers cost, as their number grows and against the baseline's release. Nothing is drawn.

use std::process::Command;

use serde_json::{Value, json};

use crate::crowd::{self, COUNT, STEPS, milliseconds_per_frame};
use crate::race::alternate;
use crate::workload::median;
use crate::{Outcome, baseline};

const COUNTS: [u32; 3] = [10_000, 30_000, 100_000];
const ROUNDS: usize = 5;

fn report_growth() {
    let mut scenes = COUNTS.map(crowd::new);
    let rounds = [(); ROUNDS].map(|()| scenes.each_mut().map(milliseconds_per_frame));
    let time = |size: usize| median(&mut rounds.map(|round| round[size]));
    println!(
        "| Movers | Collision events a frame | ms | Cost of each, against the first |\n| --- | --- | --- | --- |"
    );
    for (size, (count, scene)) in COUNTS.into_iter().zip(&mut scenes).enumerate() {
        let events = crowd::events(scene) / (ROUNDS * STEPS) as u64;
        let ratio = time(size) / f64::from(count) / (time(0) / f64::from(COUNTS[0]));
        println!("| {count} | {events} | {:.2} | {ratio:.2} |", time(size));
    }
}

/// The milliseconds and the events of a frame, today and then at the baseline.
fn against_baseline() -> Outcome<[Vec<f64>; 2]> {
    let mut today = Command::new(std::env::current_exe()?);
    today.arg("--crowd");
    alternate([today, Command::new(baseline::build()?)])
}

pub fn report() -> Outcome<()> {
    report_growth();
    let [today, then] = against_baseline()?;
    println!(
        "\n| {COUNT} movers | Collision events a frame | ms | Cost against the baseline |\n| --- | --- | --- | --- |"
    );
    for (name, figures) in [("Today", &today), ("The baseline", &then)] {
        println!("| {name} | {} | {:.2} | {:.2} |", figures[1], figures[0], figures[0] / then[0]);
    }
    Ok(())
}

pub fn json() -> Outcome<Value> {
    let [today, then] = against_baseline()?;
    Ok(json!({
        "footlight_ms": today[0],
        "baseline_ms": then[0],
        "footlight_events": today[1],
        "baseline_events": then[1],
    }))
}
