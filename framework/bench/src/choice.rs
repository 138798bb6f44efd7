//! What can be named together on the command line, and printed as JSON.

use serde_json::{Map, Value, json};

use crate::workload::Workload;
use crate::{Outcome, colliding, hello, physics, standings, wasm};

/// A measurement other than a raced workload.
struct Other {
    name: &'static str,
    report: fn() -> Outcome<()>,
    json: fn() -> Outcome<Value>,
}

const OTHERS: [Other; 5] = [
    Other {
        name: "churned-llvmpipe",
        report: standings::report_llvmpipe,
        json: standings::llvmpipe_json,
    },
    Other { name: "colliding", report: colliding::report, json: colliding::json },
    Other { name: "physics", report: physics::report, json: physics::json },
    Other { name: "hello", report: hello::report, json: hello::json },
    Other { name: "wasm", report: wasm::report, json: wasm::json },
];

pub fn run(words: &[&str]) -> Outcome<()> {
    let (mut workloads, mut others) = (Vec::new(), Vec::new());
    for &name in words.iter().filter(|word| !["--json", "--display"].contains(word)) {
        match Workload::RACED.into_iter().find(|workload| workload.name() == name) {
            Some(workload) => workloads.push(workload),
            None => others.push(other_named(name)?),
        }
    }
    let (as_json, on_display) = (words.contains(&"--json"), words.contains(&"--display"));
    if workloads.is_empty() && others.is_empty() {
        workloads.extend(Workload::RACED);
        others.extend(OTHERS.iter().filter(|_| as_json));
    }
    match (as_json, on_display) {
        (false, false) => print_tables(&workloads, &others),
        (true, false) => print_json(&workloads, &others),
        (false, true) if others.is_empty() => standings::report_on_display(&workloads),
        _ => Err("--display takes only workloads that are raced, and no --json".into()),
    }
}

fn other_named(name: &str) -> Result<&'static Other, String> {
    OTHERS.iter().find(|other| other.name == name).ok_or_else(|| {
        let raced = Workload::RACED.map(Workload::name).join(", ");
        let others = OTHERS.map(|other| other.name).join(", ");
        format!("there is no workload {name:?}; there are {raced}, {others} and, alone, font FILE, lights, lua, panning, particles, paths, scaling, snapshot, still, turnover and villagers")
    })
}

fn print_tables(workloads: &[Workload], others: &[&Other]) -> Outcome<()> {
    if !workloads.is_empty() {
        standings::report(workloads)?;
    }
    others.iter().try_for_each(|other| {
        println!();
        (other.report)()
    })
}

/// One that fails, as for a missing tool, has its `error` in place of figures, so that the others' are not lost.
fn print_json(workloads: &[Workload], others: &[&Other]) -> Outcome<()> {
    let raced = workloads.iter().map(|&workload| (workload.name(), standings::json(workload)));
    let (mut members, mut failed) = (Map::new(), Vec::new());
    for (name, outcome) in raced.chain(others.iter().map(|other| (other.name, (other.json)()))) {
        let entry = outcome.unwrap_or_else(|error| {
            failed.push(format!("{name}: {error}"));
            json!({ "error": error.to_string() })
        });
        members.insert(name.into(), entry);
    }
    println!("{}", Value::Object(members));
    if failed.is_empty() { Ok(()) } else { Err(failed.join("\n").into()) }
}
