//! What a frame of a panning tile map costs, for a small map and a huge one. Nothing is rasterised.

use cpu_time::ProcessTime;
use footlight::glam::ivec2;
use footlight::prelude::*;
use footlight::{Tile, TileLayout, TileMap, Tileset};

use crate::workload::median;

const SIDES: [i32; 2] = [128, 2_048];
const ROUNDS: usize = 9;
const FRAMES: usize = 120;

fn game(side: i32) -> Harness {
    let image = Image::from_fn(64, 16, |x, y| Color::rgb(x as f32 / 64.0, y as f32 / 16.0, 0.5));
    let mut map =
        TileMap::new(Tileset::new(image, 16, 16), TileLayout::orthogonal(vec2(16.0, 16.0)));
    let mut random = Random::new(1);
    for place in 0..side * side {
        map.set_tile(ivec2(place % side, place / side), Tile::new(random.below(4) as u32));
    }
    let mut game =
        Harness::new(App::new("Panning", |_: &mut Context| {}).with_size(vec2(1_280.0, 720.0)));
    game.with_context(|cx| cx.add(map.at(Vec2::splat(-8.0 * side as f32))));
    game
}

fn milliseconds_per_frame(game: &mut Harness) -> f64 {
    median(&mut [(); FRAMES].map(|()| {
        let start = ProcessTime::now();
        game.with_context(|cx| {
            cx.camera_mut().position = Vec2::from_angle(cx.elapsed() as f32) * 350.0
        });
        game.frame(1.0 / 60.0);
        start.elapsed().as_secs_f64() * 1e3
    }))
}

pub fn report() {
    let mut games = SIDES.map(game);
    let rounds = [(); ROUNDS].map(|()| games.each_mut().map(milliseconds_per_frame));
    let time = |size: usize| median(&mut rounds.map(|round| round[size]));
    println!("| Map | Tiles drawn | ms | Against the first |\n| --- | --- | --- | --- |");
    for (size, (side, game)) in SIDES.into_iter().zip(&games).enumerate() {
        println!(
            "| {side} × {side} | {} | {:.3} | {:.2} |",
            game.stats().quads,
            time(size),
            time(size) / time(0)
        );
    }
}
