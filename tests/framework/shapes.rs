//! Shapes, against the parts of pixels that they truly cover; nine-slices and repeating sprites.

use std::f32::consts::{PI, TAU};

use footlight::prelude::*;
use footlight::{Backend, LineCap, LineJoin, Tolerance};

use crate::support::*;

on_both_backends!(
    each_shape_covers_what_its_formula_does,
    a_translucent_stroke_is_even_where_it_crosses_itself,
    gradients_follow_their_stops,
    a_nine_slice_keeps_its_corners_and_has_no_seams,
    a_repeating_sprite_tiles_from_its_offset,
);

const MIDDLE: Vec2 = vec2(50.0, 50.0);

fn picture_of(entity: impl Entity, backend: Backend) -> Image {
    let mut game = game_on(backend);
    game.with_context(|cx| cx.add(entity));
    game.screenshot()
}

/// The worst pixel's error, and the error in the whole area as a part of that.
fn errors(picture: &Image, is_inside: impl Fn(Vec2) -> bool) -> (f32, f32) {
    let (mut worst, mut drawn, mut area) = (0.0_f32, 0.0, 0.0);
    for (x, y) in (0..10_000).map(|index| (index % 100, index / 100)) {
        let samples = (0..64).map(|index| {
            vec2(x as f32, y as f32) + (vec2((index % 8) as f32, (index / 8) as f32) + 0.5) / 8.0
        });
        let (cover, level) = (
            samples.filter(|point| is_inside(*point)).count() as f32 / 64.0,
            picture.pixel(x, y).unwrap().r,
        );
        (worst, drawn, area) = (worst.max((level - cover).abs()), drawn + level, area + cover);
    }
    (worst, (drawn / area - 1.0).abs())
}

fn from_segment(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
}

fn is_in_polygon(point: Vec2, corners: &[Vec2]) -> bool {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    edges
        .filter(|(a, b)| {
            (a.y > point.y) != (b.y > point.y)
                && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        })
        .count()
        % 2
        == 1
}

fn each_shape_covers_what_its_formula_does(backend: Backend) {
    let fill = |outline| ShapeSprite::new(outline).with_fill(Color::WHITE);
    let pen = |width| Stroke::new(width, Color::WHITE);
    let area = Rect::new(20.25, 30.5, 60.0, 40.0);
    let (a, b) = (vec2(10.0, 20.0), vec2(90.0, 55.0));
    let line = |stroke| ShapeSprite::new(Outline::line(a, b)).with_stroke(stroke);
    let in_line = move |point: Vec2, half: Vec2| {
        Vec2::from_angle(-(b - a).to_angle())
            .rotate(point - a.midpoint(b))
            .abs()
            .cmplt(half + Vec2::X * a.distance(b) / 2.0)
            .all()
    };
    let arrow = [vec2(10.0, 10.0), vec2(90.0, 50.0), vec2(10.0, 90.0), vec2(40.0, 50.0)];
    let parabola =
        Outline::starting_at(vec2(10.0, 90.0)).quadratic_to(vec2(50.0, -70.0), vec2(90.0, 90.0));
    type IsInside<'a> = &'a dyn Fn(Vec2) -> bool;
    let cases: [(&str, ShapeSprite, IsInside); 11] = [
        ("circle", fill(Outline::circle(MIDDLE, 33.3)), &|point| point.distance(MIDDLE) < 33.3),
        (
            "scaled",
            fill(Outline::circle(Vec2::ZERO, 0.01)).with_scale(Vec2::splat(3_000.0)).at(MIDDLE),
            &|point| point.distance(MIDDLE) < 30.0,
        ),
        ("ring", fill(Outline::circle(MIDDLE, 40.0).arc(MIDDLE, 20.0, 0.0, TAU)), &|point| {
            (20.0..40.0).contains(&point.distance(MIDDLE))
        }),
        ("rectangle", fill(Outline::rect(area)), &|point| area.contains(point)),
        ("rounded", fill(Outline::rounded_rect(area, 12.0)), &|point| {
            point.distance(point.clamp(area.min + 12.0, area.max - 12.0)) < 12.0
        }),
        ("concave", fill(Outline::polygon(arrow)), &|point| is_in_polygon(point, &arrow)),
        ("path", fill(parabola), &|point| {
            point.y < 90.0 && point.y > 10.0 + (point.x - 50.0).powi(2) / 20.0
        }),
        ("line", line(pen(5.0)), &|point| in_line(point, vec2(0.0, 2.5))),
        ("square ends", line(pen(8.0).with_cap(LineCap::Square)), &|point| {
            in_line(point, vec2(4.0, 4.0))
        }),
        ("round ends", line(pen(12.0).with_cap(LineCap::Round)), &|point| {
            from_segment(point, a, b) < 6.0
        }),
        ("frame", ShapeSprite::new(Outline::rect(area)).with_stroke(pen(6.0)), &|point| {
            area.grown(3.0).contains(point) && !area.grown(-3.0).contains(point)
        }),
    ];
    for (name, shape, is_inside) in cases {
        let (worst, in_all) = errors(&picture_of(shape, backend), is_inside);
        assert!(
            worst < 0.35 && in_all < 0.015,
            "{name}: a pixel is off by {worst}, and the area by {in_all}"
        );
    }
    let whole = Rect::new(20.0, 30.0, 60.0, 40.0);
    assert_eq!(
        errors(&picture_of(fill(Outline::rect(whole)), backend), |point| whole.contains(point)),
        (0.0, 0.0)
    );
    let hair =
        errors(&picture_of(line(pen(0.25)), backend), |point| in_line(point, vec2(0.0, 0.125)));
    assert!(hair.0 < 0.15 && hair.1 < 0.05, "{hair:?}");
}

fn a_translucent_stroke_is_even_where_it_crosses_itself(backend: Backend) {
    let mut random = Random::new(2);
    for case in 0..40 {
        let points = [(); 6].map(|()| random.point_in(Rect::new(10.0, 10.0, 80.0, 80.0)));
        let stroke = Stroke::new(9.0, Color::WHITE.with_alpha(0.4))
            .with_cap(LineCap::Round)
            .with_join(LineJoin::Round);
        let picture =
            picture_of(ShapeSprite::new(Outline::polyline(points)).with_stroke(stroke), backend);
        for (x, y) in (0..10_000).map(|index| (index % 100, index / 100)) {
            let distance = points
                .windows(2)
                .map(|ends| from_segment(vec2(x as f32, y as f32) + 0.5, ends[0], ends[1]))
                .fold(f32::MAX, f32::min);
            let level = picture.pixel(x, y).unwrap().to_bytes()[0];
            assert!(
                (distance > 3.3 || level == 102) && (distance < 5.7 || level == 0),
                "case {case}: {level} at {x}, {y}, {distance} from {points:?}"
            );
        }
    }
}

fn gradients_follow_their_stops(backend: Backend) {
    let stops = [(0.0, RED), (0.25, GREEN), (1.0, BLUE)];
    let color = |t: f32| {
        if t < 0.25 {
            RED.lerp(GREEN, t.max(0.0) * 4.0)
        } else {
            GREEN.lerp(BLUE, (t.min(1.0) - 0.25) / 0.75)
        }
    };
    type Place = fn(Vec2) -> f32;
    let paints: [(Paint, Place); 2] = [
        (Paint::linear(vec2(20.0, 20.0), vec2(80.0, 80.0), stops), |point| {
            (point.x + point.y - 40.0) / 120.0
        }),
        (Paint::radial(vec2(40.0, 50.0), 45.0, stops), |point| {
            point.distance(vec2(40.0, 50.0)) / 45.0
        }),
    ];
    for (paint, place) in paints {
        let picture = picture_of(
            ShapeSprite::new(Outline::rect(Rect::new(0.0, 0.0, 100.0, 100.0))).with_fill(paint),
            backend,
        );
        let expected =
            Image::from_fn(100, 100, |x, y| color(place(vec2(x as f32, y as f32) + 0.5)));
        Tolerance::new(3, 0.0).compare(&expected, &picture).unwrap();
    }
}

fn a_nine_slice_keeps_its_corners_and_has_no_seams(backend: Backend) {
    let panel = |image: Image, size| {
        NineSlice::new(image, Rect::new(3.0, 2.0, 2.0, 1.0), size).with_filter(Filter::Nearest)
    };
    let picture = picture_of(panel(numbered_image(9, 7), vec2(100.0, 100.0)).at(MIDDLE), backend);
    let column = |x: u32| {
        if x < 3 {
            x
        } else if x >= 96 {
            x - 91
        } else {
            3 + u32::from(x >= 50)
        }
    };
    let row = |y: u32| if y >= 96 { y - 93 } else { y.min(2) };
    let expected = Image::from_fn(100, 100, |x, y| {
        if x == 49 { picture.pixel(x, y).unwrap() } else { numbered(column(x), row(y)) }
    });
    assert!(picture.pixels() == expected.pixels());

    let mut random = Random::new(5);
    for _ in 0..30 {
        let panel = panel(
            plain_image(9, 7, Color::WHITE.with_alpha(0.4)),
            random.point_in(Rect::new(2.0, 2.0, 20.0, 20.0)),
        );
        let panel =
            panel.with_scale(Vec2::splat(random.range(0.5..4.0))).at(MIDDLE + random.direction());
        let inside = panel.bounds().transformed(panel.transform().matrix()).grown(-0.6);
        let picture = picture_of(panel, backend);
        let mut pixels = (0..10_000)
            .map(|index| (index % 100, index / 100))
            .filter(|(x, y)| inside.contains(vec2(*x as f32, *y as f32) + 0.5));
        assert!(pixels.all(|(x, y)| picture.pixel(x, y).unwrap().to_bytes()[0] == 102));
    }
}

fn a_repeating_sprite_tiles_from_its_offset(backend: Backend) {
    let mut floor = RepeatingSprite::new(numbered_image(7, 5), vec2(1e6, 60.0))
        .with_anchor(Anchor::TOP_LEFT)
        .at(vec2(10.0, 20.0));
    floor.set_offset(vec2(-2.0, 13.0));
    let expected = Image::from_fn(100, 100, |x, y| {
        if x >= 10 && (20..80).contains(&y) {
            numbered((x - 8) % 7, (y + 2) % 5)
        } else {
            Color::BLACK
        }
    });
    Tolerance::new(1, 0.0).compare(&expected, &picture_of(floor, backend)).unwrap();
}

#[test]
fn a_stroke_stays_within_its_bounds_at_any_corner() {
    for join in [LineJoin::Miter, LineJoin::Round, LineJoin::Bevel] {
        for degrees in (4..180).step_by(5) {
            let corner = [-1.0, 0.0, 1.0_f32].map(|side| {
                MIDDLE + 20.0 * side.abs() * Vec2::from_angle(side * degrees as f32 * PI / 360.0)
            });
            let shape = ShapeSprite::new(Outline::polyline(corner))
                .with_stroke(Stroke::new(10.0, Color::WHITE).with_join(join));
            let (bounds, picture) = (shape.bounds().grown(1.5), picture_of(shape, Backend::Cpu));
            let leftmost =
                (0..100).find(|x| picture.pixel(*x, 50).unwrap().r > 0.0).unwrap() as f32;
            assert!(bounds.min.x <= leftmost, "{join:?} at {degrees}°");
            // SVG's rule: a miter is drawn while it is at most four widths long.
            let miter = 5.0 / (degrees as f32 * PI / 360.0).sin();
            assert!(
                join != LineJoin::Miter || miter > 20.0 || (50.0 - miter - leftmost).abs() < 2.0,
                "{degrees}°: {leftmost}"
            );
        }
    }
}

#[test]
fn no_outline_however_wild_panics() {
    let mut random = Random::new(9);
    let numbers = [0.0, 1.0, 50.0, 50.0, 50.001, 99.0, -1e7, 1e-30, 1e30, f32::NAN, f32::INFINITY];
    for _ in 0..600 {
        let mut number = || *random.pick(&numbers).unwrap();
        let [a, b, c, d] = [(); 4].map(|()| vec2(number(), number()));
        let outline = Outline::polyline([a, b, a, c])
            .cubic_to(d, a, b)
            .close()
            .arc(c, number(), number(), number())
            .quadratic_to(b, d);
        assert!(outline.place_at(0.5).position.is_finite());
        let stroke = Stroke::new(number(), Paint::radial(a, number(), [(number(), RED)]))
            .with_join(LineJoin::Round)
            .with_cap(LineCap::Round);
        let shape = ShapeSprite::new(outline)
            .with_fill(Paint::linear(a, b, []))
            .with_stroke(stroke)
            .with_scale(Vec2::splat(number()));
        let mut game = empty_game();
        game.with_context(|cx| cx.add(shape));
        game.frame(FRAME);
        assert!(game.stats().triangles < 100_000);
    }
}

#[test]
#[ignore = "needs surfaceless EGL"]
fn gl_draws_random_shapes_as_the_cpu_does() {
    let mut random = Random::new(4);
    for _ in 0..20 {
        let points = [(); 7].map(|()| random.point_in(Rect::new(-45.0, -45.0, 90.0, 90.0)));
        let [cpu, gl] = [Backend::Cpu, Backend::Gl].map(|backend| {
            let paint = Paint::radial(points[0], 60.0, [(0.0, RED), (1.0, BLUE.with_alpha(0.5))]);
            let shape = ShapeSprite::new(Outline::polygon(points))
                .with_fill(paint)
                .with_stroke(Stroke::new(3.0, GREEN));
            picture_of(shape.at(MIDDLE).with_rotation(0.3), backend)
        });
        Tolerance::BACKENDS.compare(&cpu, &gl).unwrap();
    }
}
