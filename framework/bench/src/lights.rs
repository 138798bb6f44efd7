//! What 100 lights among 1,000 solids add to an update and a draw list, all on screen. Nothing is rasterised.

use std::f32::consts::TAU;

use footlight::prelude::*;
use footlight::{AmbientLight, Light};

use crate::timing::milliseconds;
use crate::workload::{HEIGHT, WIDTH, median};

const LIGHTS: usize = 100;
const SOLIDS: usize = 1_000;
const RADIUS: f32 = 100.0;
const ROUNDS: usize = 9;
const FRAMES: usize = 120;
const CASES: [(&str, usize, bool); 3] =
    [("None", 0, false), ("100 still", LIGHTS, false), ("100 moving", LIGHTS, true)];

fn game(lights: usize, are_moving: bool) -> Harness {
    let night = move |cx: &mut Context| {
        let (screen, mut random) = (Rect::new(0.0, 0.0, WIDTH, HEIGHT), Random::new(1));
        let block = Image::from_fn(8, 8, |_, _| Color::WHITE);
        cx.add(AmbientLight::new(Color::hex(0x202020)));
        for _ in 0..SOLIDS {
            let solid = ImageSprite::new(&block).at(random.point_in(screen));
            let (shape, solid) = (Shape::rect(solid.bounds()), cx.add(solid));
            cx.attach(solid, Collider::new(shape).solid());
        }
        for _ in 0..lights {
            let arm = cx.add(Group::new().at(random.point_in(screen)));
            cx.add_to(arm, Light::point(RADIUS).at(random.direction() * 40.0));
            if are_moving {
                cx[arm].set_animation(Tween::rotate_by(TAU, 4.0).forever());
            }
        }
    };
    Harness::new(App::new("Lights", night).with_size(vec2(WIDTH, HEIGHT)))
}

fn milliseconds_per_frame(game: &mut Harness) -> f64 {
    median(&mut [(); FRAMES].map(|()| milliseconds(|| game.frame(1.0 / 60.0)).1))
}

pub fn report() {
    let mut games = CASES.map(|(_, lights, are_moving)| game(lights, are_moving));
    let rounds = [(); ROUNDS].map(|()| games.each_mut().map(milliseconds_per_frame));
    let time = |case: usize| median(&mut rounds.map(|round| round[case]));
    println!("| Lights | Triangles | ms | Cost against the first |\n| --- | --- | --- | --- |");
    for (case, ((name, ..), game)) in CASES.into_iter().zip(&games).enumerate() {
        let triangles = game.stats().triangles;
        println!("| {name} | {triangles} | {:.3} | {:.2} |", time(case), time(case) / time(0));
    }
}
