//! What it adds to a frame when 1,000 agents all need a new route on a map of 256 × 256 cells. Nothing is drawn.

use footlight::glam::ivec2;
use footlight::prelude::*;
use footlight::{NavArea, Navigate, Tile, TileLayout, TileMap, Tileset};

use crate::timing::milliseconds;
use crate::workload::median;

const AGENTS: usize = 1_000;
const SIDE: i32 = 256;
const CELL: f32 = 16.0;
/// Walls lie in the blocks between streets, so every crossing can be reached.
const BLOCK: i32 = 8;
const ROUNDS: usize = 5;
const CALM_FRAMES: usize = 60;

fn crossing(columns: std::ops::Range<i32>, random: &mut Random) -> Vec2 {
    let column = columns.start + random.below(columns.len()) as i32;
    (ivec2(column, random.below((SIDE / BLOCK) as usize) as i32) * BLOCK).as_vec2() * CELL + 8.0
}

/// All walk from the western third to the eastern.
fn town(goals: usize) -> (Scene, Handle<TileMap>) {
    let (mut scene, mut random) = (Scene::new(), Random::new(1));
    let tileset = Tileset::new(Image::from_fn(16, 16, |_, _| Color::WHITE), 16, 16).with_solid([0]);
    let mut map = TileMap::new(tileset, TileLayout::orthogonal(Vec2::splat(CELL)));
    for cell in (0..SIDE * SIDE).map(|index| ivec2(index % SIDE, index / SIDE)) {
        if (cell % BLOCK).min_element() > 0 && random.below(4) == 0 {
            map.set_tile(cell, Tile::new(0));
        }
    }
    scene.add(NavArea::new(Rect::from_corners(Vec2::ZERO, Vec2::splat(SIDE as f32 * CELL)), CELL));
    let goals = Vec::from_iter((0..goals).map(|_| crossing(22..32, &mut random)));
    for goal in goals.iter().cycle().take(AGENTS) {
        let walker = Sprite::new().at(crossing(0..10, &mut random));
        scene.add(MovingEntity::new(walker, Motion::new().with_mover(Navigate::new(*goal, 4.0))));
    }
    let map = scene.add(map);
    (scene, map)
}

fn frame(scene: &mut Scene) -> f64 {
    milliseconds(|| scene.advance(1.0 / 60.0)).1
}

/// The time of each frame, until every agent has a route.
fn serve(scene: &mut Scene) -> Vec<f64> {
    let agents = |scene: &Scene, test: fn(&Navigate) -> bool| {
        let walkers = scene.all::<MovingEntity<Sprite>>();
        walkers.filter(|(_, walker)| walker.motion().mover().is_some_and(test)).count()
    };
    let mut times = Vec::new();
    while times.len() < CALM_FRAMES || agents(scene, Navigate::is_searching) > 0 {
        times.push(frame(scene));
    }
    assert_eq!(agents(scene, |agent| agent.route().next().is_some()), AGENTS);
    times
}

/// A calm frame's time, and that of each after a wall with gaps has gone up across the town.
fn play(goals: usize) -> (f64, Vec<f64>) {
    let (mut scene, map) = town(goals);
    serve(&mut scene);
    let calm = median(&mut [(); CALM_FRAMES].map(|()| frame(&mut scene)));
    for row in (0..SIDE).filter(|row| row % (4 * BLOCK) != 0) {
        scene[map].set_tile(ivec2(SIDE / 2 + 4, row), Tile::new(0));
    }
    (calm, serve(&mut scene))
}

pub fn report() {
    println!(
        "| Goals | Calm frame, ms | Worst frame, ms | Added, ms | Frames until all have a route |"
    );
    println!("| --- | --- | --- | --- | --- |");
    for goals in [1, AGENTS] {
        let rounds = [(); ROUNDS].map(|()| play(goals));
        let (calm, frames) = (median(&mut rounds.each_ref().map(|it| it.0)), rounds[0].1.len());
        // Every round does the same work in each frame, so a frame's median leaves out the machine's hiccups.
        let of_frame = |frame: usize| median(&mut rounds.each_ref().map(|round| round.1[frame]));
        let worst = (0..frames).map(of_frame).fold(0.0, f64::max);
        println!("| {goals} | {calm:.2} | {worst:.2} | {:.2} | {frames} |", worst - calm);
    }
}
