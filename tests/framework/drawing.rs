//! The rules that both back ends keep.

use footlight::prelude::*;
use footlight::{Backend, Tolerance};

use crate::support::*;

on_both_backends!(
    tiles_show_no_seam_or_neighbour,
    clear_black_margins_leave_no_dark_fringe,
    blending_over_opaque_stays_opaque,
    a_hundred_thousand_quads_all_appear,
    a_mesh_of_any_size_appears,
    equal_z_keeps_its_order_across_textures,
    a_lost_context_changes_nothing,
    filters_sample_by_their_formulas,
    mipmaps_average_what_linear_skips,
    canvas_shapes_cover_their_pixels,
    sleepers_survive_the_reuse_of_atlas_space,
    numbers_that_are_not_finite_draw_nothing,
);

fn every_pixel(game: &mut Harness, holds: impl Fn([u8; 4]) -> bool) -> bool {
    game.screenshot().pixels().iter().copied().all(holds)
}

fn assert_picture(game: &mut Harness, levels: u8, expected: impl FnMut(u32, u32) -> Color) {
    let actual = game.screenshot();
    Tolerance::new(levels, 0.0)
        .compare(&Image::from_fn(actual.width(), actual.height(), expected), &actual)
        .unwrap();
}

fn tiles_show_no_seam_or_neighbour(backend: Backend) {
    let sheet = Image::from_fn(48, 48, |x, y| if (x / 16, y / 16) == (1, 1) { GREEN } else { RED });
    let mut random = Random::new(1);
    for filter in [Filter::Nearest, Filter::Linear, Filter::Mipmapped] {
        let mut game = game_on(backend);
        game.with_context(|cx| {
            cx.set_background(BLUE);
            for index in 0..20 * 20 {
                let mut tile = ImageSprite::new(&sheet).with_grid(3, 3).with_filter(filter);
                tile.goto_frame(4);
                cx.add(tile.at(vec2((index % 20) as f32, (index / 20) as f32) * 16.0 - 160.0));
            }
        });
        for round in 0..120 {
            let (mut position, mut zoom) =
                (random.direction() * 9.0, 2_f32.powf(random.range(-1.0..2.0)));
            if round % 3 == 0 {
                // Edges that pass exactly through pixel centres.
                (position, zoom) = ((position * 4.0).round() / 4.0, (zoom * 2.0).round() / 2.0);
            }
            game.with_context(|cx| {
                (cx.camera_mut().position, cx.camera_mut().zoom) = (position, zoom)
            });
            assert!(
                every_pixel(&mut game, |pixel| pixel == GREEN.to_bytes()),
                "{filter:?} at {position} × {zoom}"
            );
        }
    }
}

fn clear_black_margins_leave_no_dark_fringe(backend: Backend) {
    let art = Image::from_fn(32, 32, |x, y| {
        if (x % 11).min(y % 7) > 2 { Color::WHITE } else { Color::TRANSPARENT }
    });
    for filter in [Filter::Linear, Filter::Mipmapped] {
        for scale in [0.2, 0.7, 2.3] {
            let mut game = game_on(backend);
            game.with_context(|cx| {
                cx.set_background(Color::WHITE);
                let sprite =
                    ImageSprite::new(&art).with_filter(filter).with_scale(Vec2::splat(scale));
                cx.add(sprite.with_rotation(0.4).at(vec2(50.3, 50.6)));
            });
            assert!(
                every_pixel(&mut game, |pixel| pixel.iter().all(|&level| level >= 254)),
                "{filter:?} × {scale}"
            );
        }
    }
}

fn blending_over_opaque_stays_opaque(backend: Backend) {
    let mut game = game_on(backend);
    game.with_context(|cx| {
        cx.set_background(BLUE);
        cx.add(ImageSprite::new(plain_image(200, 200, RED.with_alpha(0.8))).with_alpha(0.5));
    });
    assert_picture(&mut game, 1, |_, _| Color::rgb(0.4, 0.0, 0.6));
    assert!(every_pixel(&mut game, |[.., alpha]| alpha == 255));
}

/// A different colour for each pixel of a picture of 400 × 250.
fn numbered(x: u32, y: u32) -> Color {
    Color::hex(1 + y * 400 + x)
}

fn large_game(backend: Backend) -> Harness {
    let mut game = Harness::new(empty_app().with_size(vec2(400.0, 250.0)));
    game.set_backend(backend).unwrap();
    game
}

fn a_hundred_thousand_quads_all_appear(backend: Backend) {
    let (dot, mut game) = (plain_image(1, 1, Color::WHITE), large_game(backend));
    game.with_context(|cx| {
        for (x, y) in (0..100_000).map(|index| (index % 400, index / 400)) {
            cx.add(
                ImageSprite::new(&dot).with_tint(numbered(x, y)).at(vec2(x as f32, y as f32) + 0.5),
            );
        }
    });
    game.frame(FRAME);
    assert_eq!((game.stats().quads, game.stats().batches), (100_000, 1));
    assert_picture(&mut game, 0, numbered);
}

fn a_mesh_of_any_size_appears(backend: Backend) {
    let vertices = (0..100_000).flat_map(|index| {
        let (x, y) = (index % 400, index / 400);
        let corners = [vec2(0.1, 0.1), vec2(1.2, 0.1), vec2(0.1, 1.2)];
        corners.map(|corner| Vertex::new(vec2(x as f32, y as f32) + corner, numbered(x, y)))
    });
    let mesh =
        Mesh::new(vertices, (0..100_000).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)));
    let mut game = large_game(backend);
    game.with_context(|cx| cx.add(Painter::new(move |canvas| canvas.mesh(&mesh))));
    assert_picture(&mut game, 0, numbered);
}

fn equal_z_keeps_its_order_across_textures(backend: Backend) {
    let colors = [RED, GREEN, BLUE, Color::WHITE];
    // The second is too large to share a texture; the third is a mesh and the fourth a rectangle.
    let (small, large) = (plain_image(4, 4, colors[0]), plain_image(2_100, 4, colors[1]));
    let mut game = game_on(backend);
    game.with_context(|cx| {
        for x in 0..100 {
            let (small, large, area) =
                (small.clone(), large.clone(), Rect::new(0.0, 0.0, 100.0, 100.0));
            let corners = [Vec2::ZERO, vec2(300.0, 0.0), vec2(0.0, 300.0)];
            let paint = move |canvas: &mut Canvas| match x % 4 {
                0 => canvas.image(&small, area),
                1 => canvas.image(&large, area),
                2 => canvas
                    .mesh(&Mesh::new(corners.map(|at| Vertex::new(at, colors[2])), [[0, 1, 2]])),
                _ => canvas.rect(area, colors[3]),
            };
            cx.add(Painter::new(paint).at(vec2(x as f32, 0.0)));
        }
    });
    assert_picture(&mut game, 0, |x, _| colors[x as usize % 4]);
}

#[test]
fn separate_images_filters_and_rectangles_share_a_batch() {
    let mut game = empty_game();
    game.with_context(|cx| {
        for filter in [Filter::Nearest, Filter::Linear, Filter::Mipmapped].repeat(8) {
            cx.add(Painter::square(4.0, BLUE));
            cx.add(
                ImageSprite::new(plain_image(64, 64, RED))
                    .with_filter(filter)
                    .with_scale(Vec2::splat(0.1)),
            );
        }
    });
    game.frame(FRAME);
    assert_eq!((game.stats().quads, game.stats().batches), (48, 1));
}

fn a_lost_context_changes_nothing(backend: Backend) {
    let mut game = game_on(backend);
    game.with_context(|cx| {
        cx.add(ImageSprite::new(Image::from_fn(90, 90, numbered)));
        cx.add(TextSprite::new("Lost").at(vec2(50.0, 70.0)));
    });
    game.advance(0.1);
    let before = game.screenshot();
    for _ in 0..2 {
        game.set_backend(backend).unwrap();
        Tolerance::EXACT.compare(&before, &game.screenshot()).unwrap();
    }
}

fn filters_sample_by_their_formulas(backend: Backend) {
    let ramp = Image::from_fn(2, 1, |x, _| if x == 0 { Color::BLACK } else { Color::WHITE });
    for filter in [Filter::Nearest, Filter::Linear] {
        let mut game = game_on(backend);
        let sprite = ImageSprite::new(&ramp).with_filter(filter).with_scale(vec2(50.0, 100.0));
        game.with_context(|cx| cx.add(sprite.at(vec2(50.0, 50.0))));
        assert_picture(&mut game, 2, |x, _| {
            // The two texels' centres lie at 25 and 75.
            let blend = ((x as f32 + 0.5 - 25.0) / 50.0).clamp(0.0, 1.0);
            Color::BLACK
                .lerp(Color::WHITE, if filter == Filter::Nearest { blend.round() } else { blend })
        });
    }
}

fn mipmaps_average_what_linear_skips(backend: Backend) {
    let lines =
        Image::from_fn(800, 800, |x, _| if x % 8 == 0 { Color::WHITE } else { Color::BLACK });
    let mut game = game_on(backend);
    let sprite =
        ImageSprite::new(lines).with_anchor(Anchor::TOP_LEFT).with_scale(Vec2::splat(0.125));
    let sprite = game.with_context(|cx| cx.add(sprite));
    assert_picture(&mut game, 0, |_, _| Color::BLACK);
    game.with_context(|cx| cx[sprite].set_filter(Filter::Mipmapped));
    assert_picture(&mut game, 1, |_, _| Color::rgb(0.125, 0.125, 0.125));
}

fn canvas_shapes_cover_their_pixels(backend: Backend) {
    let halves = Image::from_fn(2, 1, |x, _| if x == 0 { RED } else { BLUE });
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let square = |color: fn(Vec2) -> Color| {
        Mesh::new(
            corners.map(|unit| Vertex::new(unit * 20.0, color(unit)).with_uv(unit)),
            [[0, 1, 2], [0, 3, 2]],
        )
    };
    let (gradient, textured) =
        (square(|unit| Color::rgb(unit.x, unit.y, 0.0)), square(|_| Color::WHITE));
    let textured = textured.with_image(halves, Filter::Nearest);

    let mut game = game_on(backend);
    let paint = move |canvas: &mut Canvas| {
        canvas.mesh(&gradient);
        canvas.line(vec2(30.0, 10.0), vec2(60.0, 10.0), 4.0, GREEN);
        canvas.with_transform(Transform::IDENTITY.with_position(vec2(0.0, 40.0)), |canvas| {
            canvas.mesh(&textured);
            canvas.with_tint(BLUE, |canvas| {
                canvas.rect(Rect::new(30.0, 0.0, 5.0, 5.0), Color::WHITE)
            });
        });
        // A centre on a left or bottom edge is inside.
        canvas.rect(Rect::new(70.5, 70.5, 5.0, 5.0), Color::WHITE);
    };
    game.with_context(|cx| cx.add(Painter::new(paint)));
    assert_picture(&mut game, 1, |x, y| match (x, y) {
        (0..20, 0..20) => Color::rgb((x as f32 + 0.5) / 20.0, (y as f32 + 0.5) / 20.0, 0.0),
        (30..60, 8..12) => GREEN,
        (0..10, 40..60) => RED,
        (10..20, 40..60) | (30..35, 40..45) => BLUE,
        (70..75, 71..76) => Color::WHITE,
        _ => Color::BLACK,
    });
}

fn sleepers_survive_the_reuse_of_atlas_space(backend: Backend) {
    let mut game = game_on(backend);
    let add = |game: &mut Harness, color, x| {
        let sprite = ImageSprite::new(plain_image(900, 900, color)).with_scale(Vec2::splat(0.02));
        let handle = game.with_context(|cx| cx.add(sprite.at(vec2(x, 50.0))));
        game.advance(2.0 * FRAME);
        handle
    };
    let mut passer_by = add(&mut game, BLUE, 80.0);
    add(&mut game, RED, 20.0);
    for color in [GREEN, BLUE].repeat(4) {
        game.with_context(|cx| cx.remove(passer_by));
        passer_by = add(&mut game, color, 80.0);
        assert_eq!([color_at(&mut game, 20, 50), color_at(&mut game, 80, 50)], [RED, color]);
    }
    assert_eq!(game.stats().image_bytes, 2_048 * 2_048 * 4);

    game.with_context(|cx| cx.clear_children(cx.root()));
    game.frame(FRAME);
    assert_eq!(game.stats().image_bytes, 0);
}

fn numbers_that_are_not_finite_draw_nothing(backend: Backend) {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let mut game = game_on(backend);
        game.with_context(|cx| {
            cx.add(Painter::square(10.0, RED).at(vec2(bad, 5.0)));
            cx.add(Painter::square(10.0, RED).with_rotation(bad));
            cx.add(TextSprite::new("bad").with_scale(Vec2::splat(bad)));
            cx.add(TextSprite::new("bad").with_font_size(bad));
            cx.add(Painter::new(move |canvas| {
                canvas.line(Vec2::ZERO, vec2(bad, 50.0), 4.0, RED);
                let corners = [Vec2::ZERO, vec2(90.0, 0.0), vec2(0.0, bad)];
                canvas.mesh(&Mesh::new(corners.map(|at| Vertex::new(at, RED)), [[0, 1, 2]]));
            }));
        });
        game.tap(vec2(5.0, 5.0));
        assert_eq!((game.stats().quads, game.stats().triangles), (0, 0), "{bad}");
        assert_picture(&mut game, 0, |_, _| Color::BLACK);
    }
}
