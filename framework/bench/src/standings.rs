//! The workloads that every framework runs, as tables or as JSON.

use std::env::current_exe;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::race::{Driver, Entry, Race};
use crate::workload::Workload;
use crate::{Outcome, peers};

struct Programs {
    own: PathBuf,
    macroquad: PathBuf,
}

impl Programs {
    fn build() -> Outcome<Self> {
        Ok(Self { own: current_exe()?, macroquad: peers::build_macroquad()? })
    }

    /// Footlight, macroquad and the floor.
    fn native(&self, workload: Workload) -> [Entry<'_>; 3] {
        [
            Entry(&self.own, "--play", workload),
            Entry(&self.macroquad, "--play", workload),
            Entry(&self.own, "--floor", workload),
        ]
    }

    /// Those, and then LÖVE and PixiJS.
    fn all(&self, workload: Workload) -> [Entry<'_>; 5] {
        let [ours, macroquad, floor] = self.native(workload);
        let [love, pixi] = ["--love", "--pixi"].map(|role| Entry(&self.own, role, workload));
        [ours, macroquad, floor, love, pixi]
    }
}

pub fn report(workloads: &[Workload]) -> Outcome<()> {
    peers::prepare_scripted()?;
    let (programs, race) = (Programs::build()?, Race::start()?);
    println!(
        "| Workload | Rasterising | Footlight, ms | macroquad, ms | LÖVE, ms | PixiJS, ms | Floor, ms | Speed against macroquad | Against the fastest peer |\n|{}",
        " --- |".repeat(9)
    );
    for &workload in workloads {
        let name = workload.name();
        race.check_pictures(&programs.all(workload))?;
        let [ours, macroquad, floor, love, pixi] =
            race.time(programs.all(workload), Driver::Noop)?;
        println!(
            "| `{name}` | none | {ours:.3} | {macroquad:.3} | {love:.3} | {pixi:.3} | {floor:.3} | {:.2} | {:.2} |",
            macroquad / ours,
            macroquad.min(love).min(pixi) / ours
        );
        let [ours, macroquad, floor] = race.time(programs.native(workload), Driver::Llvmpipe)?;
        println!(
            "| `{name}` | llvmpipe | {ours:.2} | {macroquad:.2} | | | {floor:.2} | {:.2} | |",
            macroquad / ours
        );
    }
    println!("\nAll five drew the same pictures.");
    Ok(())
}

pub fn json(workload: Workload) -> Outcome<Value> {
    peers::prepare_scripted()?;
    let (programs, race) = (Programs::build()?, Race::start()?);
    race.check_pictures(&programs.all(workload))?;
    let [ours, macroquad, floor, love, pixi] = race.time(programs.all(workload), Driver::Noop)?;
    Ok(json!({
        "footlight_ms": ours,
        "macroquad_ms": macroquad,
        "love_ms": love,
        "pixi_ms": pixi,
        "floor_ms": floor,
    }))
}

/// Footlight's and macroquad's milliseconds.
fn churned_on_llvmpipe() -> Outcome<[f64; 2]> {
    let (programs, race) = (Programs::build()?, Race::start()?);
    let [ours, macroquad, _] = programs.native(Workload::Churned);
    race.check_pictures(&[ours, macroquad])?;
    race.time([ours, macroquad], Driver::Llvmpipe)
}

pub fn report_llvmpipe() -> Outcome<()> {
    let [ours, macroquad] = churned_on_llvmpipe()?;
    println!(
        "| On llvmpipe | Footlight, ms | macroquad, ms | Speed against macroquad |\n| --- | --- | --- | --- |"
    );
    println!("| `churned` | {ours:.2} | {macroquad:.2} | {:.2} |", macroquad / ours);
    Ok(())
}

pub fn llvmpipe_json() -> Outcome<Value> {
    let [ours, macroquad] = churned_on_llvmpipe()?;
    Ok(json!({ "footlight_ms": ours, "macroquad_ms": macroquad }))
}

pub fn report_on_display(workloads: &[Workload]) -> Outcome<()> {
    let (race, programs) = (Race::on_display()?, Programs::build()?);
    println!(
        "| Workload | Clock | Footlight, ms | macroquad, ms | Floor, ms | Speed against macroquad |\n|{}",
        " --- |".repeat(6)
    );
    for &workload in workloads {
        let (name, entries) = (workload.name(), programs.native(workload));
        // A desktop may resize a window, and the tolerance was chosen for llvmpipe.
        if let Err(mismatch) = race.check_pictures(&entries) {
            eprintln!("warning: {name}: {mismatch}");
        }
        let figures = race.figures(entries, Driver::Installed)?;
        for (place, clock) in ["CPU", "wall"].into_iter().enumerate() {
            let [ours, macroquad, floor] = figures.each_ref().map(|figures| figures[place]);
            println!(
                "| `{name}` | {clock} | {ours:.3} | {macroquad:.3} | {floor:.3} | {:.2} |",
                macroquad / ours
            );
        }
    }
    Ok(())
}
