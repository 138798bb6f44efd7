//! A tower defence. Build a maze of towers, and keep ten waves of beetles from the lighthouse. It needs the features `net`,
//! `paths` and `tables`.

mod beetle;
mod board;
mod ending;
mod hud;
mod level;
mod server;
mod tower;

use footlight::prelude::*;
use footlight::{Assets, Factory, Prefab, Table};
use serde::Deserialize;

/// A row of assets/waves.csv.
#[derive(Deserialize)]
struct Wave {
    beetle: String,
    count: u32,
    seconds_apart: f32,
    health: f32,
    speed: f32,
    bounty: u32,
    night: bool,
}

/// What every screen shares.
#[derive(Clone)]
struct Game {
    factory: Factory,
    waves: Table<Vec<Wave>>,
    /// One for each wave.
    beetles: Vec<Prefab>,
    scores_url: String,
}

/// An example has no build.rs of its own. In a game this is `res::all()`.
fn assets() -> Assets {
    Assets::from_files([
        ("waves.csv", include_str!("assets/waves.csv")),
        ("beetle.ron", include_str!("assets/beetle.ron")),
        ("runner.ron", include_str!("assets/runner.ron")),
        ("brute.ron", include_str!("assets/brute.ron")),
        ("beetle.timeline.ron", include_str!("assets/beetle.timeline.ron")),
    ])
}

fn app(scores_url: String) -> footlight::Result<App> {
    let factory = Factory::new(assets())
        .with_kind::<beetle::Beetle>("Beetle")
        .with_kind::<board::Board>("Board")
        .with_kind::<level::Level>("Level")
        .with_kind::<level::Purse>("Purse")
        .with_kind::<tower::Tower>("Tower")
        .with_kind::<tower::FrostTower>("FrostTower")
        .with_kind::<tower::Mortar>("Mortar");
    let waves: Table<Vec<Wave>> = factory.assets().load("waves.csv")?;
    let beetles = waves.iter().map(|wave| factory.load(&wave.beetle)).collect::<Result<_, _>>()?;
    Ok(App::new("Towers", level::Level::default())
        .with_id("footlight-towers-example")
        .with_background(Color::hex(0x16241c))
        .with_shared(Game { factory, waves, beetles, scores_url }))
}

fn main() -> footlight::Result<()> {
    app(server::start())?.run_with(Flags::from_args())
}

#[cfg(test)]
mod tests;
