//! Which pixels a triangle covers, by the rules that GPUs use.

use std::ops::Range;

use glam::{DVec2, Vec2};

use crate::assets::Region;

/// Corners are rounded to this fraction of a pixel, as on most GPUs.
const SUBPIXELS: f64 = 256.0;

/// Calls `span` with each row and its columns whose centres are inside the triangle.
///
/// A centre on a left or bottom edge is inside, and one on a right or top edge is not, so
/// triangles that share an edge neither overlap nor leave a gap. That is OpenGL's usual choice
/// as it looks with y pointing down.
pub(super) fn for_each_span(
    corners: [Vec2; 3],
    clip: Region,
    mut span: impl FnMut(u32, Range<u32>),
) {
    let mut corners = corners.map(|corner| (corner.as_dvec2() * SUBPIXELS).round() / SUBPIXELS);
    // The library's sort would add 4 KB to a game for these three.
    for upper in [0, 1, 0] {
        if corners[upper].y > corners[upper + 1].y {
            corners.swap(upper, upper + 1);
        }
    }
    let [top, middle, bottom] = corners;

    let first_row_after = |y: f64| (((y - 0.5).floor() + 1.0) as u32).clamp(clip.min.y, clip.max.y);
    let first_column_from = |x: f64| ((x - 0.5).ceil() as u32).clamp(clip.min.x, clip.max.x);
    for row in first_row_after(top.y)..first_row_after(bottom.y) {
        let y = f64::from(row) + 0.5;
        let long = crossing(top, bottom, y);
        let short =
            if y <= middle.y { crossing(top, middle, y) } else { crossing(middle, bottom, y) };
        span(row, first_column_from(long.min(short))..first_column_from(long.max(short)));
    }
}

fn crossing(upper: DVec2, lower: DVec2, y: f64) -> f64 {
    upper.x + (y - upper.y) * (lower.x - upper.x) / (lower.y - upper.y)
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, vec2};

    use super::*;
    use crate::geometry::Rect;
    use crate::random::Random;

    #[test]
    fn a_fan_covers_each_pixel_of_its_square_once() {
        let mut random = Random::new(3);
        let square = [vec2(0.5, 0.5), vec2(8.5, 0.5), vec2(8.5, 8.5), vec2(0.5, 8.5)];
        for _ in 0..200 {
            // On half pixels, so that many edges pass exactly through centres.
            let hub = (random.point_in(Rect::new(1.0, 1.0, 7.0, 7.0)) * 2.0).round() / 2.0;
            let mut counts = [[0; 10]; 10];
            for side in 0..4 {
                let triangle = [hub, square[side], square[(side + 1) % 4]];
                for_each_span(
                    triangle,
                    Region::new(UVec2::ZERO, UVec2::splat(10)),
                    |row, columns| {
                        columns.for_each(|column| counts[row as usize][column as usize] += 1);
                    },
                );
            }
            let expected: [[i32; 10]; 10] = std::array::from_fn(|y| {
                std::array::from_fn(|x| i32::from(x < 8 && (1..9).contains(&y)))
            });
            assert_eq!(counts, expected, "around {hub}");
        }
    }
}
