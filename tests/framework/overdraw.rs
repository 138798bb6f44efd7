//! How many pixels a frame fills, and which it spares.

use footlight::prelude::*;
use footlight::{Backend, Coverage, Effect, Tile, TileLayout, TileMap, Tileset, Tolerance};

use crate::support::*;

on_both_backends!(
    hidden_and_clear_parts_of_tiles_fill_nothing,
    a_textures_background_fills_nothing
);

#[track_caller]
fn assert_fills(game: &mut Harness, pixels: f32) {
    let filled = game.overdraw() * 100.0 * 100.0;
    assert!((filled - pixels).abs() < 0.1, "{filled} pixels should be {pixels}");
}

#[test]
fn overdraw_is_the_area_of_the_shapes_on_screen() {
    let mut game = empty_game();
    assert_fills(&mut game, 0.0);
    game.with_context(|cx| {
        cx.add(Painter::square(40.0, RED).at(vec2(50.0, 50.0)).with_rotation(0.3));
        // A quarter of the first is on screen, and half of the second, which stands on a corner.
        cx.add(Painter::square(20.0, RED));
        cx.add(Painter::square(10.0, RED).at(vec2(100.0, 50.0)).with_rotation(45_f32.to_radians()));
        let clipped = cx.add(Painter::square(60.0, RED).at(vec2(50.0, 50.0)));
        cx[clipped].set_clip(Some(Rect::new(0.0, 0.0, 5.0, 8.0)));
    });
    assert_fills(&mut game, 1_600.0 + 100.0 + 50.0 + 40.0);
}

fn hidden_and_clear_parts_of_tiles_fill_nothing(backend: Backend) {
    // Tiles of 10 × 10: red, blue, clear, and one with a green dot of 2 × 2.
    let sheet = Image::from_fn(40, 10, |x, y| match x {
        0..10 => RED,
        10..20 => BLUE,
        34..36 if (4..6).contains(&y) => GREEN,
        _ => Color::TRANSPARENT,
    });
    let layer = |number, columns| {
        let size = Vec2::splat(10.0);
        let mut map = TileMap::new(Tileset::new(&sheet, 10, 10), TileLayout::orthogonal(size));
        for cell in (0..columns).flat_map(|x| (0..10).map(move |y| footlight::glam::ivec2(x, y))) {
            map.set_tile(cell, Tile::new(number));
        }
        map
    };
    let mut game = game_on(backend);
    let blue = game.with_context(|cx| {
        [layer(0, 10), layer(1, 4), layer(2, 10), layer(3, 1)].map(|map| cx.add(map))[1]
    });
    let picture = |left: Color| {
        move |at: Vec2| match at {
            _ if (4.0..6.0).contains(&at.x) && (4.0..6.0).contains(&(at.y % 10.0)) => GREEN,
            _ if at.x < 40.0 => left,
            _ => RED,
        }
    };
    // A dot keeps a clear pixel all round.
    let dots = 10.0 * 4.0 * 4.0;
    assert_fills(&mut game, 10_000.0 + dots);
    assert_drawn(&mut game, Tolerance::EXACT, picture(BLUE));

    game.with_context(|cx| cx[blue].set_alpha(0.5));
    assert_fills(&mut game, 10_000.0 + 4_000.0 + dots);
    assert_drawn(&mut game, Tolerance::new(1, 0.0), picture(Color::rgb(0.5, 0.0, 0.5)));
}

fn a_textures_background_fills_nothing(backend: Backend) {
    let mut game = game_on(backend);
    game.with_context(|cx| {
        cx.set_background(BLUE);
        cx.set_screen_effects(Coverage::World, &[Effect::blur(0.0)]);
    });
    // The texture is drawn to the window.
    assert_fills(&mut game, 10_000.0);
    assert_drawn(&mut game, Tolerance::EXACT, |_| BLUE);
}
