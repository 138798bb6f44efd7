//! What adding and removing 10,000 entities a frame costs, in a small scene and a huge one. Nothing is drawn.

use cpu_time::ProcessTime;
use footlight::prelude::*;

use crate::workload::median;

const CROWDS: [usize; 2] = [10_000, 1_000_000];
const TURNOVER: usize = 10_000;

pub fn report() {
    let image = Image::from_fn(16, 16, |_, _| Color::WHITE);
    let sprite = |number: usize| {
        ImageSprite::new(&image).at(20.0 * vec2((number % 1_000) as f32, (number / 1_000) as f32))
    };
    let mut scenes = CROWDS.map(|crowd| {
        let mut scene = Scene::new();
        (0..crowd).for_each(|index| _ = scene.add(sprite(index)));
        (scene, Vec::new())
    });
    let frames = [(); 101].map(|()| {
        scenes.each_mut().map(|(scene, passing)| {
            let start = ProcessTime::now();
            passing.drain(..).for_each(|id| _ = scene.remove(id));
            passing.extend((0..TURNOVER).map(|index| scene.add(sprite(index))));
            scene.advance(1.0 / 60.0);
            start.elapsed().as_secs_f64() * 1e3
        })
    });
    let time = |size: usize| median(&mut frames.map(|frame| frame[size]));
    println!("| Still entities | ms | Cost against the first |\n| --- | --- | --- |");
    for (size, crowd) in CROWDS.into_iter().enumerate() {
        println!("| {crowd} | {:.2} | {:.2} |", time(size), time(size) / time(0));
    }
}
