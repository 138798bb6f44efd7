//! Tile maps made in code: their layouts, pictures and solids.

use footlight::glam::{IVec2, ivec2};
use footlight::prelude::*;
use footlight::{Backend, Bump, Stagger, Tile, TileLayout, TileMap, Tileset};

use crate::support::*;

const SQUARE: Vec2 = vec2(8.0, 8.0);

/// Red, white and blue tiles.
fn tricolor() -> Tileset {
    Tileset::new(Image::from_fn(24, 8, |x, _| [RED, Color::WHITE, BLUE][x as usize / 8]), 8, 8)
}

fn filled(tileset: Tileset, first: IVec2, side: i32, tile: impl Fn(IVec2) -> Tile) -> TileMap {
    let mut map = TileMap::new(tileset, TileLayout::orthogonal(SQUARE));
    (0..side * side)
        .map(|place| first + ivec2(place % side, place / side))
        .for_each(|cell| map.set_tile(cell, tile(cell)));
    map
}

#[test]
fn each_point_is_in_the_cell_whose_solid_shape_holds_it() {
    let (size, mut random) = (vec2(24.0, 16.0), Random::new(1));
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let lined = staggers.into_iter().flat_map(|stagger| {
        [TileLayout::staggered(size, stagger), TileLayout::hexagonal(size, 6.0, stagger)]
    });
    for layout in lined.chain([TileLayout::orthogonal(size), TileLayout::isometric(size)]) {
        let mut scene = Scene::new();
        let map = scene.add(TileMap::new(tricolor(), layout).solid());
        for _ in 0..300 {
            let point = random.point_in(Rect::new(-500.0, -500.0, 1_000.0, 1_000.0));
            let cell = layout.cell_at(point);
            assert_eq!(layout.cell_at(layout.center_of(cell)), cell);
            for (tile, hits) in [(Some(Tile::new(0)), 1), (None, 0)] {
                scene[map].set_tile(cell, tile);
                assert_eq!(
                    scene.with_context(|cx| cx.overlapping(&Shape::point(point), 1)).len(),
                    hits,
                    "{point} in {layout:?}"
                );
            }
        }
    }
}

fn no_seam_shows_at_any_zoom_or_offset(backend: Backend) {
    let (mut random, white) = (Random::new(2), Tile::new(1));
    for (first, filter) in [
        (0, Filter::Nearest),
        (0, Filter::Linear),
        (4_000, Filter::Nearest),
        (4_000, Filter::Linear),
    ] {
        let mut game = game_on(backend);
        let tile = |cell: IVec2| {
            [white, white.flipped_x(), white.flipped_diagonally()]
                [(cell.x + 2 * cell.y) as usize % 3]
        };
        game.with_context(|cx| {
            cx.add(filled(tricolor(), IVec2::splat(first), 40, tile).with_filter(filter))
        });
        for _ in 0..60 {
            let position =
                (first as f32 + 20.0) * SQUARE + random.direction() * random.range(0.0..8.0);
            let zoom = random.range(0.5..4.0);
            game.with_context(|cx| {
                (cx.camera_mut().position, cx.camera_mut().zoom) = (position, zoom)
            });
            assert!(
                game.screenshot().pixels().iter().all(|pixel| *pixel == [255; 4]),
                "at {position} and {zoom}"
            );
        }
    }
}

on_both_backends!(no_seam_shows_at_any_zoom_or_offset);

#[test]
fn a_huge_map_draws_only_what_a_small_one_does() {
    let quads = [32, 2_048].map(|side| {
        let mut game = empty_game();
        game.with_context(|cx| cx.add(filled(tricolor(), IVec2::ZERO, side, |_| Tile::new(0))));
        Vec::from_iter((0..20).map(|step| {
            game.with_context(|cx| {
                cx.camera_mut().position = Vec2::splat(52.0 + 7.0 * step as f32)
            });
            game.advance(FRAME);
            game.stats().quads
        }))
    });
    assert_eq!(quads[0], quads[1]);
    assert!(quads[0].iter().all(|count| (13 * 13..=14 * 14).contains(count)));
}

#[test]
fn edits_and_animations_show_and_a_still_map_sleeps() {
    let mut game = empty_game();
    let map = game.with_context(|cx| {
        cx.add(filled(tricolor().with_animation(1, [1, 2], 0.5), IVec2::ZERO, 2, |_| Tile::new(0)))
    });
    game.advance(0.1);
    assert_eq!((game.stats().entities_updated, game.stats().entities_rendered), (0, 0));

    game.with_context(|cx| {
        cx[map].set_tile(ivec2(0, 0), None);
        cx[map].set_tile(ivec2(5, 0), Tile::new(1));
    });
    for expected in [Color::WHITE, BLUE, Color::WHITE] {
        game.advance(0.1);
        assert_eq!([4, 12, 44].map(|x| color_at(&mut game, x, 4)), [Color::BLACK, RED, expected]);
        game.advance(0.4);
    }
    game.advance(0.1);
    for (scale, seconds, expected) in [(0.0, 0.5, BLUE), (5.0, 0.1, Color::WHITE), (1.0, 0.5, BLUE)]
    {
        game.with_context(|cx| cx.set_time_scale(cx.root(), scale));
        game.advance(seconds);
        assert_eq!(color_at(&mut game, 44, 4), expected, "at {scale}");
    }
    assert_panics("the tileset has no tile 3", || {
        game.with_context(|cx| cx[map].set_tile(IVec2::ZERO, Tile::new(3)))
    });
}

#[test]
fn a_platformer_runs_over_seams_meets_a_wall_and_drops_through_edits_and_planks() {
    let plank = Collider::new(Shape::rect(Rect::new(0.0, 0.0, 8.0, 2.0))).one_way();
    let mut map = TileMap::new(
        tricolor().with_solid([0]).with_collider(1, plank),
        TileLayout::orthogonal(SQUARE),
    );
    (0..20)
        .flat_map(|x| [ivec2(x, 5), ivec2(x, 15), ivec2(20, x)])
        .for_each(|cell| map.set_tile(cell, Tile::new(0)));
    map.set_tile(ivec2(19, 10), Tile::new(1));
    let (mut scene, log) = (Scene::new(), Log::default());
    let map = scene.add(map);
    let motion = Motion::new().with_mover(Gravity::new(900.0)).with_mover(Slide::platformer());
    let hero = scene.add(MovingEntity::new(Sprite::new().at(vec2(10.0, 30.0)), motion));
    scene.attach(hero, Collider::new(Shape::rect(Anchor::BOTTOM.place(vec2(6.0, 10.0)))));
    let bumps = log.clone();
    scene.listen_to(hero, 0, move |bump: &mut Bump, _| {
        bumps.note((bump.normal.round() + 0.0).to_string());
        Propagation::Continue
    });
    let strict = scene.listen_to(hero, 0, |collision: &mut Collision, _| -> Propagation {
        panic!("{collision:?}")
    });
    let settle = |scene: &mut Scene| {
        run_for(scene, 1.0);
        scene[hero].position().round()
    };

    assert_eq!(settle(&mut scene), vec2(10.0, 40.0));
    scene[hero].motion_mut().velocity.x = 100.0;
    assert_eq!([settle(&mut scene), settle(&mut scene)], [vec2(110.0, 40.0), vec2(157.0, 40.0)]);
    assert_eq!(log.take(), "[0, -1], [-1, 0]");
    scene[map].set_tile(ivec2(19, 5), None);
    assert_eq!(settle(&mut scene), vec2(157.0, 80.0));
    // Passing through a plank is an overlap.
    scene.unlisten(strict);
    scene[hero].motion_mut().mover_mut::<Slide>().unwrap().drop_through();
    assert_eq!(settle(&mut scene), vec2(157.0, 120.0));
}

#[test]
fn what_does_not_slide_hears_of_the_solid_tiles_alone() {
    let mut scene = Scene::new();
    let map = scene.add(
        filled(tricolor().with_solid([0]), IVec2::ZERO, 8, |cell| {
            Tile::new(u32::from(cell.x != 5))
        })
        .at(vec2(100.0, 0.0)),
    );
    let arrow = scene.add(MovingEntity::new(
        Sprite::new().at(vec2(90.0, 20.0)),
        Motion::new().with_velocity(vec2(60.0, 0.0)),
    ));
    scene.attach(arrow, Collider::new(Shape::circle(Vec2::ZERO, 1.5)));
    let log = Log::default();
    let heard = log.clone();
    scene.listen_to(arrow, 0, move |collision: &mut Collision, cx| {
        if collision.phase != CollisionPhase::Stay && collision.other == map.id() {
            heard.note(format!("{:?} {}", collision.phase, cx[arrow].position().x.round()));
        }
        Propagation::Continue
    });
    run_for(&mut scene, 2.0);
    assert_eq!(log.take(), "Enter 139, Exit 150");
}
