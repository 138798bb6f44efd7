//! Lights and their shadows against their formulas, on both back ends.

use std::f32::consts::{FRAC_PI_2, PI};

use footlight::glam::ivec2;
use footlight::prelude::*;
use footlight::{AmbientLight, Backend, Light, Tile, TileLayout, TileMap, Tileset, Tolerance};

use crate::kinds::{factory_with, spawn_text};
use crate::paths::add_solid;
use crate::snapshots::assert_plays_on;
use crate::support::*;

on_both_backends!(
    lights_fall_off_and_add_up_over_the_ambient_light,
    a_cone_turns_with_its_entity,
    a_point_is_lit_if_nothing_solid_is_in_the_way,
    shadows_follow_solids_and_tiles_that_change,
    softness_blurs_the_edge_of_a_shadow,
    a_normal_map_is_brighter_where_it_faces_the_light,
);

const MIDDLE: Vec2 = vec2(50.0, 50.0);

/// A white floor.
fn night(backend: Backend, ambient: AmbientLight) -> Harness {
    let mut game = game_on(backend);
    game.with_context(|cx| {
        cx.add(Painter::square(100.0, Color::WHITE).at(MIDDLE));
        cx.add(ambient);
    });
    game
}

fn pitch_dark() -> AmbientLight {
    AmbientLight::new(Color::BLACK).with_softness(0.0)
}

fn strength(distance: f32, radius: f32) -> f32 {
    (1.0 - (distance / radius).powi(2)).max(0.0).powi(2)
}

/// But for this share of the pixels, which lie on edges.
#[track_caller]
fn assert_lit(game: &mut Harness, share: f32, formula: impl Fn(Vec2) -> Color) {
    game.frame(FRAME);
    assert_drawn(game, Tolerance::new(3, share), formula);
}

fn lights_fall_off_and_add_up_over_the_ambient_light(backend: Backend) {
    let mut game = night(backend, AmbientLight::new(Color::rgb(0.2, 0.0, 0.4)).with_softness(0.0));
    let [left, right] = [vec2(35.0, 50.0), vec2(65.0, 40.0)];
    game.with_context(|cx| {
        cx.add(Light::point(40.0).at(left).with_tint(Color::rgb(1.0, 1.0, 0.0)));
        cx.add(Light::point(15.0).at(right).with_scale(Vec2::splat(2.0)).with_alpha(0.5));
        let hidden = cx.add(Light::point(90.0).at(right));
        cx[hidden].set_visible(false);
    });
    assert_lit(&mut game, 0.0, |at| {
        let (a, b) = (strength(at.distance(left), 40.0), 0.5 * strength(at.distance(right), 30.0));
        Color::rgb((0.2 + a + b).min(1.0), (a + b).min(1.0), 0.4 + b)
    });
}

fn a_cone_turns_with_its_entity(backend: Backend) {
    let mut game = night(backend, pitch_dark());
    let cone = game.with_context(|cx| cx.add(Light::cone(50.0, 1.2).at(MIDDLE)));
    for facing in [0.0, 2.0, -PI] {
        game.with_context(|cx| cx[cone].set_rotation(facing));
        assert_lit(&mut game, 0.001, |at| {
            let is_inside = Vec2::from_angle(facing).angle_to(at - MIDDLE).abs() < 0.6;
            grey(f32::from(is_inside) * strength(at.distance(MIDDLE), 50.0))
        });
    }
}

fn a_point_is_lit_if_nothing_solid_is_in_the_way(backend: Backend) {
    let mut random = Random::new(1);
    for _ in 0..12 {
        let mut game = night(backend, pitch_dark());
        let mut place = || random.point_in(Rect::new(5.0, 5.0, 90.0, 90.0));
        let (source, mut solids) = (place(), Vec::new());
        for _ in 0..3 {
            solids.push(Shape::rect(Rect::centered(place(), place() / 4.0)));
            solids.push(Shape::circle(place(), 4.0));
        }
        game.with_context(|cx| {
            cx.add(Light::point(120.0).at(source));
            solids.iter().for_each(|solid| _ = add_solid(cx, solid.clone()));
        });
        solids.retain(|solid| !solid.overlaps(&Shape::point(source)));
        game.frame(FRAME);
        let picture = game.screenshot();
        // What a solid itself looks like is left open.
        let expected = Image::from_fn(100, 100, |x, y| {
            let at = vec2(x as f32, y as f32) + 0.5;
            let meets = |shape: Shape| solids.iter().any(|solid| solid.overlaps(&shape));
            match meets(Shape::point(at)) {
                true => picture.pixel(x, y).unwrap(),
                false if meets(Shape::capsule(source, at, 0.0)) => Color::BLACK,
                false => grey(strength(at.distance(source), 120.0)),
            }
        });
        Tolerance::new(3, 0.005).compare(&expected, &picture).unwrap();
    }
}

fn shadows_follow_solids_and_tiles_that_change(backend: Backend) {
    let mut game = night(backend, pitch_dark());
    let tileset = Tileset::new(plain_image(10, 10, RED), 10, 10).with_solid([0]);
    let (light, map, post) = game.with_context(|cx| {
        let map = TileMap::new(tileset, TileLayout::orthogonal(Vec2::splat(10.0)));
        let post = add_solid(cx, Shape::circle(vec2(30.0, 55.0), 5.0));
        (cx.add(Light::point(200.0).at(vec2(55.0, 55.0))), cx.add(map), post)
    });
    let mut lit_after = |change: &dyn Fn(&mut Context)| {
        game.with_context(change);
        game.frame(FRAME);
        [10, 90].map(|x| color_at(&mut game, x, 55).g > 0.5)
    };
    assert_eq!(lit_after(&|_| {}), [false, true]);
    assert_eq!(lit_after(&|cx| cx[map].set_tile(ivec2(7, 5), Tile::new(0))), [false, false]);
    assert_eq!(lit_after(&|cx| cx[post].move_by(vec2(0.0, 30.0))), [true, false]);
    assert_eq!(lit_after(&|cx| cx[light].shadow_mask = 0), [true, true]);
    assert_eq!(lit_after(&|cx| cx[light].shadow_mask = 1), [true, false]);
    assert_eq!(lit_after(&|cx| _ = cx.remove(map)), [true, true]);
    assert_eq!(lit_after(&|cx| _ = cx.remove(light)), [false, false]);
}

fn softness_blurs_the_edge_of_a_shadow(backend: Backend) {
    let mut game = night(backend, pitch_dark().with_softness(4.0));
    game.with_context(|cx| {
        cx.add(Light::point(5_000.0).at(vec2(-50.0, 50.0)));
        add_solid(cx, Shape::rect(Rect::new(-40.0, 50.0, 10.0, 100.0)));
    });
    game.frame(FRAME);
    // The normal distribution, at half a pixel past −2, −1, 0, 1 and 2 standard deviations.
    for (y, expected) in [(42, 0.970), (46, 0.809), (50, 0.450), (54, 0.130), (58, 0.017)] {
        let level = color_at(&mut game, 50, y).r;
        assert!((level - expected).abs() < 0.04, "{level} at {y}");
    }
}

fn a_normal_map_is_brighter_where_it_faces_the_light(backend: Backend) {
    // It faces right, left, up and nowhere, from left to right.
    let facings = [[218, 128, 218], [37, 128, 218], [128, 218, 218], [128, 128, 255]];
    let normals = Image::from_fn(16, 16, |x, _| {
        let [r, g, b] = facings[x as usize / 4];
        Color::from_bytes([r, g, b, 255])
    });
    let assets =
        files(&[], &[("a.png", plain_image(16, 16, grey(0.5))), ("a.normal.png", normals)]);
    let mut game = game_on(backend);
    let (stone, light) = game.with_context(|cx| {
        cx.add(pitch_dark());
        let stone = ImageSprite::new(assets.load::<Image>("a.png").unwrap());
        (cx.add(stone.at(MIDDLE)), cx.add(Light::point(1_000.0)))
    });
    for (from, rotation, mirror, expected) in [
        (Vec2::X, 0.0, 1.0, [1, -1, 0]),
        (Vec2::NEG_Y, 0.0, 1.0, [0, 0, 1]),
        (Vec2::X, FRAC_PI_2, 1.0, [0, 0, 1]),
        (Vec2::X, 0.0, -1.0, [-1, 1, 0]),
        (Vec2::Y, 0.0, -1.0, [0, 0, -1]),
    ] {
        game.with_context(|cx| {
            cx[light].set_position(MIDDLE + 300.0 * from);
            cx[stone].set_rotation(rotation);
            cx[stone].set_scale(vec2(mirror, 1.0));
        });
        game.frame(FRAME);
        let [levels @ .., flat] = [-6.0, -2.0, 2.0, 6.0].map(|x| {
            let at = (MIDDLE + Vec2::from_angle(rotation) * x * mirror).as_uvec2();
            color_at(&mut game, at.x, at.y).r
        });
        assert!((flat - 0.5 * strength(300.0, 1_000.0)).abs() < 0.02);
        let gains = levels.map(|level| ((level - flat) / 0.1).clamp(-1.0, 1.0) as i32);
        assert_eq!(gains, expected, "from {from}: {levels:?} beside {flat}");
    }
}

#[test]
fn a_normal_map_of_another_size_is_refused() {
    let images = [("a.png", plain_image(4, 4, RED)), ("a.normal.png", plain_image(4, 2, BLUE))];
    let assets = files(&[], &images);
    assert_fails(assets.load::<Image>("a.png"), "a.normal.png: a normal map must be as large");
}

#[test]
fn darkness_fades_with_its_alpha_and_spares_the_hud_and_what_is_above_it() {
    let mut game = night(Backend::Cpu, pitch_dark().with_alpha(0.75));
    game.with_context(|cx| {
        cx.add_to(cx.hud(), Painter::square(10.0, RED).at(vec2(10.0, 10.0)));
        let flame = cx.add(Painter::square(10.0, GREEN).at(vec2(30.0, 10.0)));
        cx.set_z(flame, AmbientLight::Z + 1);
    });
    assert_eq!([10, 30].map(|x| color_at(&mut game, x, 10)), [RED, GREEN]);
    assert!((color_at(&mut game, 50, 50).r - 0.25).abs() < 0.01);

    game.with_context(|cx| {
        let (ambient, _) = cx.all::<AmbientLight>().next().unwrap();
        cx[ambient].set_alpha(0.0);
    });
    game.frame(FRAME);
    assert_eq!((color_at(&mut game, 50, 50), game.stats().passes), (Color::WHITE, 0));
}

#[test]
fn still_lights_sleep_and_odd_ones_give_no_light() {
    let mut game = night(Backend::Cpu, pitch_dark());
    game.with_context(|cx| {
        for odd in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
            cx.add(Light::point(odd).at(MIDDLE));
            cx.add(Light::cone(30.0, -odd.abs()).at(MIDDLE));
        }
        cx.add(Light::point(30.0).at(Vec2::NAN));
        cx.add(Light::point(20.0));
    });
    game.frame(FRAME);
    assert_lit(&mut game, 0.0, |at| grey(strength(at.length(), 20.0)));
    assert_eq!((game.stats().entities_updated, game.stats().entities_rendered), (0, 0));
}

#[test]
fn a_night_from_a_prefab_comes_back_from_a_snapshot() {
    const LEVEL: &str = r##"ImageSprite(image: "page.png", position: (50, 50), scale: (5, 5), children: [
        AmbientLight(color: "#202040"),
        Light(radius: 9, angle: 2, components: [Tween(steps: [RotateBy(by: 3, seconds: 4)])]),
    ])"##;
    assert_plays_on(
        &factory_with(&[]),
        9,
        |_, _| {},
        |factory, cx| _ = spawn_text(factory, LEVEL, cx),
    );
}
