//! Bodies among tile maps and other solid colliders.

use footlight::glam::ivec2;
use footlight::prelude::*;
use footlight::{Body, Tile, TileLayout, TileMap, Tileset};

use crate::physics::*;
use crate::physics_events::{hear, phases};
use crate::support::*;

/// Of tiles of 16, with its top at y = 0.
fn add_ground(scene: &mut Scene, columns: i32, rows: i32) -> Handle<TileMap> {
    let tileset = Tileset::new(plain_image(16, 16, RED), 16, 16).with_solid([0]);
    let mut map = TileMap::new(tileset, TileLayout::orthogonal(Vec2::splat(16.0)));
    (0..columns * rows)
        .for_each(|index| map.set_tile(ivec2(index % columns, index / columns), Tile::new(0)));
    scene.add(map)
}

#[test]
fn a_box_slides_across_a_map_without_catching_on_its_tiles() {
    let mut scene = Scene::new();
    let map = add_ground(&mut scene, 200, 2);
    let pushed = Body::dynamic(slab(20.0, 20.0)).with_friction(0.0).with_velocity(vec2(700.0, 0.0));
    let block = add(&mut scene, 20.0, -10.0, pushed);
    let heard = hear(&mut scene, block);
    for _ in 0..240 {
        scene.advance(FRAME);
        assert_within(scene[block].position().y, -10.0, 0.3);
    }
    // The two frictions have a mean of 0.25.
    assert_within(scene[block].position().x, 20.0 + 700.0 * 4.0 - 0.25 * G * 8.0, 10.0);
    assert_eq!((phases(&heard.borrow()), heard.borrow()[0].other), ("Enter Stay".into(), map.id()));
}

#[test]
fn a_ball_lands_and_rolls_on_tiles_as_on_one_slab() {
    for (x, speed) in [(33.0, 0.0), (29.0, 0.0), (32.0, 0.0), (20.0, 100.0), (20.0, 400.0)] {
        let [on_tiles, on_slab] = [true, false].map(|is_tiled| {
            let mut scene = Scene::new();
            if is_tiled {
                add_ground(&mut scene, 100, 2);
            } else {
                let floor = scene.add(Sprite::new());
                scene.attach(
                    floor,
                    Collider::new(Shape::rect(Rect::new(0.0, 0.0, 1600.0, 32.0))).solid(),
                );
            }
            let rolled = Body::dynamic(ball(8.0)).with_velocity(Vec2::X * speed);
            let ball = add(&mut scene, x, if speed == 0.0 { -60.0 } else { -8.0 }, rolled);
            let heard = hear(&mut scene, ball);
            run_for(&mut scene, 2.0);
            (scene[ball].position(), phases(&heard.take()))
        });
        assert!(on_tiles.0.distance(on_slab.0) < 0.1 + speed / 50.0, "{on_tiles:?} {on_slab:?}");
        assert_eq!(on_tiles.1, on_slab.1);
    }
}

#[test]
fn a_sleeping_body_falls_when_the_tile_under_it_is_dug_out() {
    let mut scene = Scene::new();
    let map = add_ground(&mut scene, 9, 3);
    let stone = add(&mut scene, 72.0, -50.0, Body::dynamic(ball(6.0)));
    for (row, expected) in [(0, -6.0), (1, 10.0), (2, 26.0)] {
        run_for(&mut scene, 3.0);
        assert_within(scene[stone].position().y, expected, 0.5);
        assert!(scene.component::<Body>(stone).unwrap().is_asleep());
        scene[map].set_tile(ivec2(4, row), None);
    }
    let down = |x| move |cx: &mut Context| cx.cast_ray(vec2(x, -900.0), vec2(x, 900.0), 1);
    let hits = [8.0, 65.0]
        .map(|x| scene.with_context(down(x)).map(|hit| (hit.entity, hit.distance, hit.normal)));
    assert_eq!(hits, [Some((map.id(), 900.0, Vec2::NEG_Y)), None]);
}

#[test]
fn only_the_solids_near_a_body_are_asked_for_and_only_once() {
    let (mut scene, asked) = (Scene::new(), std::rc::Rc::new(std::cell::Cell::new(0.0)));
    let (ground, area_asked) = (scene.add(Sprite::new()), asked.clone());
    let endless = Collider::from_parts(Rect::new(-1e8, 0.0, 2e8, 9.0), move |area, add| {
        area_asked.set(area_asked.get() + area.size().element_product());
        add(Collider::new(Shape::rect(Rect::new(-500.0, 0.0, 1_000.0, 9.0))).solid());
    });
    scene.attach(ground, endless);
    let stone = add(&mut scene, 0.0, -50.0, Body::dynamic(ball(6.0)));
    let heard = hear(&mut scene, ground);
    run_for(&mut scene, 1.0);
    assert_eq!(heard.borrow()[0].other, stone.id());
    assert!(asked.take() < 1_000.0 * 1_000.0);
    run_for(&mut scene, 1.0);
    assert_eq!(asked.get(), 0.0);

    scene.remove(ground);
    run_for(&mut scene, 1.0);
    assert!(scene[stone].position().y > 100.0);
}

#[test]
fn a_one_way_platform_lets_a_body_up_and_then_bears_it() {
    let mut scene = Scene::new();
    let platform = scene.add(Sprite::new());
    scene
        .attach(platform, Collider::new(Shape::rect(Rect::new(-100.0, 0.0, 200.0, 8.0))).one_way());
    let jumpers = [(-50.0, ball(6.0)), (50.0, slab(12.0, 12.0))].map(|(x, shape)| {
        add(&mut scene, x, 60.0, Body::dynamic(shape).with_velocity(vec2(0.0, -400.0)))
    });
    run_for(&mut scene, 0.5);
    jumpers
        .iter()
        .for_each(|jumper| assert_within(scene[*jumper].position().y, 60.0 - 200.0 + G / 8.0, 1.0));
    run_for(&mut scene, 3.0);
    jumpers.iter().for_each(|jumper| assert_within(scene[*jumper].position().y, -6.0, 0.5));
}
