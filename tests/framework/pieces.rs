//! Concave outlines, cut into convex shapes.

use std::f32::consts::TAU;

use footlight::Random;
use footlight::prelude::*;

/// By the shoelace formula.
fn area(corners: &[Vec2]) -> f64 {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    edges.map(|(a, b)| a.as_dvec2().perp_dot(b.as_dvec2())).sum::<f64>().abs() / 2.0
}

fn star(random: &mut Random) -> Vec<Vec2> {
    let count = 5 + random.below(30);
    let tip = |number| Vec2::from_angle(TAU * number as f32 / count as f32);
    (0..count).map(|number| tip(number) * (10 + random.below(90)) as f32).collect()
}

/// Drawn on a grid, so that corners repeat and many lie in line.
fn skyline(random: &mut Random) -> Vec<Vec2> {
    let count = 2 + random.below(12);
    let roofs = (0..count).flat_map(|left| {
        let height = 1 + random.below(4);
        [left, left + 1].map(|x| 16.0 * vec2(x as f32, height as f32))
    });
    roofs.chain([vec2(16.0 * count as f32, 0.0), Vec2::ZERO]).collect()
}

#[test]
fn pieces_have_the_area_of_their_outline_at_any_size() {
    let mut random = Random::new(1);
    for scale in [1e-6, 1e-4, 0.01, 1.0, 1e4, 1e12] {
        for round in 0..200 {
            let mut outline = [star, skyline][round % 2](&mut random);
            let turn = Vec2::from_angle([0.0, 0.0, 0.7][random.below(3)]) * scale;
            outline.iter_mut().for_each(|corner| *corner = turn.rotate(*corner));
            if random.below(2) == 0 {
                outline.reverse();
            }
            let pieces = Shape::pieces(&outline);
            let total: f64 = pieces.iter().map(|piece| area(piece.corners())).sum();
            assert!((total / area(&outline) - 1.0).abs() < 1e-3, "{outline:?}");
        }
    }
}
