//! Queries, masks, triggers and events mean the same for a collider, a body and a tile map.

use footlight::glam::ivec2;
use footlight::prelude::*;
use footlight::{Body, Tile, TileLayout, TileMap, Tileset};

use crate::physics::*;
use crate::physics_events::{hear, phases};
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Trigger,
    Sensor,
    Solid,
    Map,
    Fixed,
    FixedInHalves,
    Kinematic,
    Dynamic,
    DynamicInHalves,
}
use Kind::*;

const TRIGGERS: [Kind; 2] = [Trigger, Sensor];
const SOLIDS: [Kind; 5] = [Solid, Map, Fixed, FixedInHalves, Kinematic];
const ALL: u32 = u32::MAX;

fn every_kind() -> impl Iterator<Item = Kind> {
    TRIGGERS.into_iter().chain(SOLIDS).chain([Dynamic, DynamicInHalves])
}

/// A square of 16, with its top left corner at `place`.
fn add_square(scene: &mut Scene, kind: Kind, place: Vec2, layers: u32, mask: u32) -> EntityId {
    if kind == Map {
        let tileset = Tileset::new(plain_image(16, 16, RED), 16, 16).with_solid([0]);
        let mut map = TileMap::new(tileset, TileLayout::orthogonal(Vec2::splat(16.0)));
        map.set_tile(ivec2(0, 0), Tile::new(0));
        let map = scene.add(map.at(place));
        let collider = scene.component_mut::<Collider>(map).unwrap();
        collider.set_layers(layers);
        collider.set_mask(mask);
        return map.id();
    }
    let entity = scene.add(Sprite::new().at(place)).id();
    let square = Shape::rect(Rect::new(0.0, 0.0, 16.0, 16.0));
    let halves = [0.0, 8.0].map(|y| Shape::rect(Rect::new(0.0, y, 16.0, 8.0)));
    let body = match kind {
        Sensor => Body::fixed(square).sensor(),
        Fixed => Body::fixed(square),
        FixedInHalves => Body::fixed(halves),
        Kinematic => Body::kinematic(square),
        Dynamic => Body::dynamic(square),
        DynamicInHalves => Body::dynamic(halves),
        _ => {
            let collider = Collider::new(square).with_layers(layers).with_mask(mask);
            scene.attach(entity, if kind == Solid { collider.solid() } else { collider });
            return entity;
        }
    };
    scene.attach(entity, body.with_layers(layers).with_mask(mask).upright());
    entity
}

/// A ball of radius 2 that comes from the left, level with a square at the origin.
fn add_runner(scene: &mut Scene, is_body: bool, speed: f32, layers: u32, mask: u32) -> EntityId {
    let (start, velocity) = (vec2(-20.25, 5.0), Vec2::X * speed);
    if is_body {
        let body = Body::dynamic(ball(2.0)).with_velocity(velocity);
        return add(scene, start.x, start.y, body.with_layers(layers).with_mask(mask)).id();
    }
    let motion = Motion::new().with_velocity(velocity).with_mover(Slide::new());
    let runner = scene.add(MovingEntity::new(Sprite::new().at(start), motion));
    scene.attach(runner, Collider::new(ball(2.0)).with_layers(layers).with_mask(mask));
    runner.id()
}

#[test]
fn points_shapes_and_rays_find_every_kind_by_its_layers() {
    for kind in every_kind() {
        let mut scene = weightless();
        let square = add_square(&mut scene, kind, vec2(100.0, 0.0), 0b110, 0);
        let probe = scene.add(Sprite::new().at(vec2(115.0, 1.0)));
        scene.attach(probe, Collider::new(Shape::point(Vec2::ZERO)).with_layers(0));
        scene.with_context(|cx| {
            for (shape, mask, is_found) in [
                (Shape::point(vec2(101.0, 15.0)), 0b010, true),
                (Shape::point(vec2(101.0, 15.0)), 0b001, false),
                (Shape::point(vec2(99.0, 15.0)), ALL, false),
                // The corner is 5 away.
                (Shape::circle(vec2(97.0, -4.0), 5.1), 0b100, true),
                (Shape::circle(vec2(97.0, -4.0), 4.9), ALL, false),
            ] {
                let expected = Vec::from_iter(is_found.then_some(square));
                assert_eq!(cx.overlapping(&shape, mask), expected, "{kind:?} {shape:?}");
            }
            assert!(cx.overlaps(probe, square), "{kind:?}");

            let (from, to) = (vec2(20.0, -55.0), vec2(180.0, 65.0));
            let [hit] = cx.cast_ray_all(from, to, 0b010)[..] else { panic!("{kind:?}") };
            assert_eq!((hit.entity, hit.normal), (square, Vec2::NEG_X));
            assert_near(hit.point, vec2(100.0, 5.0));
            assert_within(hit.distance, 100.0, 1e-3);
            assert_eq!(cx.cast_ray(from, to, ALL), (!TRIGGERS.contains(&kind)).then_some(hit));
            assert_eq!(cx.cast_ray_all(from, to, 0b001), []);
            assert_eq!(cx.cast_ray_all(from, vec2(99.0, 4.25), ALL), []);

            let solids = cx.solids_in(Rect::new(90.0, 1.0, 20.0, 2.0));
            assert_eq!(solids.len(), usize::from(SOLIDS.contains(&kind)), "{kind:?}");
            cx.remove(square);
            assert_eq!(cx.cast_ray_all(from, to, ALL), []);
        });
    }
}

#[test]
fn a_query_finds_a_body_where_the_last_step_or_the_game_has_left_it() {
    let mut scene = weightless();
    let puck = add(&mut scene, 0.0, 0.0, Body::dynamic(ball(1.0)).with_velocity(vec2(60.0, 0.0)));
    let at = |scene: &mut Scene, x| {
        scene.with_context(|cx| cx.overlapping(&Shape::point(vec2(x, 0.0)), 1))
    };
    for x in [30.0, 60.0] {
        run_for(&mut scene, 0.5);
        assert_eq!([at(&mut scene, x), at(&mut scene, x - 30.0)], [vec![puck.id()], vec![]]);
    }
    scene[puck].set_position(vec2(500.0, 0.0));
    assert_eq!(at(&mut scene, 500.0), [puck.id()]);
    scene.detach::<Body>(puck);
    assert!(at(&mut scene, 500.0).is_empty());
}

#[test]
fn a_ray_enters_any_shape_where_marching_along_it_does() {
    let (mut random, mut hits) = (Random::new(7), 0);
    for round in 0..600 {
        let mut point = || random.direction() * random.range(0.0..20.0);
        let shape = match round % 3 {
            0 => Shape::circle(point(), 6.0),
            1 => Shape::capsule(point(), point(), 3.0),
            _ => Shape::polygon([point(), point(), point(), point(), point()]),
        };
        let from = point() * 2.0;
        let direction = (point() - from).normalize();
        let mut scene = Scene::new();
        let wall = scene.add(Sprite::new());
        scene.attach(wall, Collider::new(shape.clone()).solid());
        let hit = scene.with_context(|cx| cx.cast_ray(from, from + direction * 80.0, 1));

        let is_inside = |point| shape.overlaps(&Shape::point(point));
        let mut marks = (0..8_000_u16).map(|step| f32::from(step) / 100.0);
        let entry = marks.find(|&far| is_inside(from + direction * far)).filter(|&far| far > 0.0);
        assert_eq!(hit.is_some(), entry.is_some(), "{shape:?} {from} {direction}");
        if let Some((hit, entry)) = hit.zip(entry) {
            assert_within(hit.distance, entry - 0.005, 0.006);
            // Only along the true normal does a ball just clear the shape.
            let ball = |radius| Shape::circle(hit.point + hit.normal * 5.0, radius);
            assert!(ball(5.01).overlaps(&shape) && !ball(4.99).overlaps(&shape));
            hits += 1;
        }
    }
    assert!(hits > 100);
}

#[test]
fn each_side_of_a_trigger_hears_by_its_own_mask_at_any_speed() {
    for (kind, is_body) in TRIGGERS.into_iter().flat_map(|kind| [(kind, false), (kind, true)]) {
        for (speed, expected) in [(60.0, "Enter Stay Exit"), (3_000.0, "Enter Exit")] {
            for minds in [[true, true], [true, false], [false, true], [false, false]] {
                let mut scene = weightless();
                let [own, other] =
                    [(0b10, 0), (0b01, 1)].map(|(bit, side)| bit * u32::from(minds[side]));
                let gate = add_square(&mut scene, kind, Vec2::ZERO, 0b01, own);
                let runner = add_runner(&mut scene, is_body, speed, 0b10, other);
                let heard = [gate, runner].map(|entity| hear(&mut scene, entity));
                run_for(&mut scene, 1.0);

                let case = format!("{kind:?} {is_body} {speed} {minds:?}");
                assert_within(scene.world_position(runner).unwrap().x, speed - 20.25, 0.01);
                for (side, normal) in [Vec2::X, Vec2::NEG_X].into_iter().enumerate() {
                    let heard = heard[side].take();
                    assert_eq!(phases(&heard), if minds[side] { expected } else { "" }, "{case}");
                    heard.iter().take(1).for_each(|enter| assert_near(enter.normal, normal));
                }
            }
        }
    }
}

#[test]
fn a_solid_stops_whatever_has_its_layer_in_its_mask_whatever_its_own_mask() {
    for (kind, is_body) in SOLIDS.into_iter().flat_map(|kind| [(kind, false), (kind, true)]) {
        for (wall_mask, layers, mask) in [(ALL, 2, 1), (0, 2, 1), (0, 0, ALL), (2, 2, 2), (0, 2, 2)]
        {
            let mut scene = weightless();
            let wall = add_square(&mut scene, kind, Vec2::ZERO, 1, wall_mask);
            let runner = add_runner(&mut scene, is_body, 60.0, layers, mask);
            let heard = hear(&mut scene, wall);
            run_for(&mut scene, 1.0);

            let case = format!("{kind:?} {is_body} {wall_mask} {layers} {mask}");
            let (x, is_stopped) = (scene.world_position(runner).unwrap().x, mask & 1 != 0);
            assert!((x - if is_stopped { -2.0 } else { 39.75 }).abs() < 0.3, "{case}: {x}");
            if !is_stopped {
                let expected = if wall_mask == 0 { "" } else { "Enter Stay Exit" };
                assert_eq!(phases(&heard.take()), expected, "{case}");
            }
        }
    }
}

#[test]
fn two_dynamic_bodies_push_only_if_both_mind_and_one_that_minds_alone_still_hears() {
    for (mask, is_pushed) in [(ALL, true), (1, false)] {
        let mut scene = weightless();
        let block = add_square(&mut scene, Dynamic, Vec2::ZERO, 1, mask);
        let runner = add_runner(&mut scene, true, 60.0, 2, ALL);
        let heard = [block, runner].map(|entity| hear(&mut scene, entity));
        run_for(&mut scene, 1.0);
        // Equal masses that do not bounce share the momentum.
        let speed = body(&mut scene, block).velocity().x;
        assert_within(speed, if is_pushed { 30.0 } else { 0.0 }, 1.0);
        assert_eq!(heard.map(|heard| !heard.take().is_empty()), [is_pushed, true]);
    }
}

#[test]
fn an_entity_with_a_body_and_a_collider_has_one_touch() {
    let mut scene = Scene::new();
    let floor = add_floor(&mut scene);
    let stone = add(&mut scene, 0.0, -40.0, Body::dynamic(ball(5.0)));
    scene.attach(stone, Collider::new(ball(12.0)));
    let heard = [stone, floor].map(|entity| hear(&mut scene, entity));
    run_for(&mut scene, 3.0);
    scene.detach::<Collider>(stone);
    run_for(&mut scene, 0.5);
    scene.remove(floor);
    run_for(&mut scene, 0.1);
    let heard = heard[0].take();
    assert_eq!(phases(&heard), "Enter Stay Exit");
    assert!(heard[0].impulse == 0.0 && heard.iter().any(|touch| touch.impulse > 100.0));
}

#[test]
fn a_fixed_sensor_ignores_the_scenery_and_hears_a_solid_that_comes_to_it() {
    let mut scene = weightless();
    let goal = add_square(&mut scene, Sensor, Vec2::ZERO, 1, ALL);
    for kind in [Solid, Map, Fixed, Sensor] {
        add_square(&mut scene, kind, vec2(0.0, 8.0), 1, ALL);
    }
    let hero = add_square(&mut scene, Solid, vec2(-50.0, -10.0), 1, ALL);
    let heard = hear(&mut scene, goal);
    run_for(&mut scene, 0.5);
    scene[hero.cast::<Sprite>()].set_position(vec2(0.0, -10.0));
    scene.advance(FRAME);
    assert_eq!(Vec::from_iter(heard.take().iter().map(|touch| touch.other)), [hero]);
}

#[test]
fn a_trigger_that_is_added_late_finds_a_sleeping_body() {
    let mut scene = Scene::new();
    add_floor(&mut scene);
    let stone = add(&mut scene, 0.0, -5.0, Body::dynamic(ball(5.0)));
    run_for(&mut scene, 4.0);
    assert!(scene.component::<Body>(stone).unwrap().is_asleep());
    let lava = add_square(&mut scene, Trigger, vec2(0.0, -17.0), 1, ALL);
    let heard = hear(&mut scene, lava);
    run_for(&mut scene, 0.5);
    assert_eq!(heard.borrow().iter().filter(|touch| touch.other == stone.id()).count(), 30);
}

#[test]
fn a_fixed_sensor_hears_a_kinematic_body_that_stands_still() {
    let mut scene = weightless();
    add_square(&mut scene, Kinematic, Vec2::ZERO, 1, ALL);
    let blast = add_square(&mut scene, Sensor, Vec2::splat(8.0), 1, ALL);
    let heard = hear(&mut scene, blast);
    run_for(&mut scene, 0.1);
    assert_eq!(phases(&heard.take()), "Enter Stay");
}

#[test]
fn a_query_sees_a_teleport_and_a_change_of_kind_at_once() {
    let mut scene = weightless();
    let block = add_square(&mut scene, Dynamic, Vec2::ZERO, 1, ALL);
    scene.advance(FRAME);
    body(&mut scene, block).set_kind(footlight::BodyKind::Fixed);
    assert_eq!(scene.with_context(|cx| cx.solids_in(Rect::new(1.0, 1.0, 1.0, 1.0)).len()), 1);
    body(&mut scene, block).teleport(vec2(300.0, 0.0));
    let hit = scene.with_context(|cx| cx.cast_ray(vec2(-50.0, 5.0), vec2(400.0, 5.0), ALL));
    assert_within(hit.unwrap().distance, 350.0, 1e-3);
}

#[test]
fn a_body_of_several_shapes_is_one_thing_to_rays_sweeps_and_stretches() {
    let mut scene = weightless();
    add_square(&mut scene, FixedInHalves, Vec2::ZERO, 1, ALL);
    assert_eq!(scene.with_context(|cx| cx.cast_ray(vec2(8.0, 2.0), vec2(8.0, 99.0), ALL)), None);

    // Circles stay round, so these have a radius of 15.
    let beads = [-20.0, 20.0].map(|x| Shape::circle(vec2(x, 0.0), 5.0));
    let wide = add(&mut scene, 0.0, 500.0, Body::fixed(beads));
    scene[wide].set_scale(vec2(3.0, 1.0));
    assert_eq!(
        scene.with_context(|cx| cx.overlapping(&Shape::point(vec2(60.0, 514.0)), ALL)),
        [wide.id()]
    );

    // It turns by half a radian in a step, and the fly is between two of those.
    let blade = [-100.0, 0.0].map(|x| Shape::rect(Rect::new(x, -1.0, 100.0, 2.0)));
    let sword = add(&mut scene, 900.0, 0.0, Body::kinematic(blade).sensor());
    body(&mut scene, sword).set_spin(30.0);
    let fly = scene.add(Sprite::new().at(vec2(900.0, 0.0) + Vec2::from_angle(1.75) * 90.0));
    scene.attach(fly, Collider::new(ball(2.0)));
    let heard = hear(&mut scene, fly);
    run_for(&mut scene, 0.1);
    assert_eq!(phases(&heard.take()), "Enter Exit");
}

#[test]
fn a_pooled_bullet_is_swept_from_where_it_is_put_and_not_on_the_way_there() {
    let mut scene = weightless();
    let gates = [0.0, 300.0].map(|y| add_square(&mut scene, Trigger, vec2(0.0, y), 1, ALL));
    add(&mut scene, 0.0, 100.0, Body::dynamic(ball(200.0)).with_layers(2).with_mask(0));
    let bullet = add(&mut scene, 50.0, 600.0, Body::dynamic(ball(1.0)).with_mask(1));
    let heard = hear(&mut scene, bullet);
    run_for(&mut scene, 0.1);
    body(&mut scene, bullet).teleport(vec2(-20.0, 5.0));
    body(&mut scene, bullet).set_velocity(vec2(3_000.0, 0.0));
    scene.advance(FRAME);
    assert_eq!(Vec::from_iter(heard.take().iter().map(|touch| touch.other)), [gates[0]]);
}

#[test]
fn a_fast_solid_that_only_crosses_a_sliders_sensor_does_not_shove_it() {
    let mut scene = weightless();
    let slider = add_runner(&mut scene, false, 0.0, 1, ALL);
    scene.attach(slider, Body::kinematic(ball(60.0)).sensor());
    let motion = Motion::new().with_velocity(vec2(1_800.0, 0.0));
    let train = scene.add(MovingEntity::new(Sprite::new().at(vec2(-300.0, 40.0)), motion));
    scene.attach(train, Collider::new(slab(16.0, 16.0)).solid());
    run_for(&mut scene, 0.5);
    assert_near(scene.world_position(slider).unwrap(), vec2(-20.25, 5.0));
}

#[test]
fn a_touch_lasts_through_a_pause_or_sleep_and_ends_with_the_mask() {
    for seconds in [0.2, 4.0] {
        let mut scene = Scene::new();
        let plate = add_square(&mut scene, Solid, Vec2::ZERO, 1, ALL);
        let block = add_square(&mut scene, Dynamic, vec2(0.0, -16.0), 1, ALL);
        let heard = hear(&mut scene, plate);
        for is_paused in [false, true, false] {
            scene.set_paused(block, is_paused);
            run_for(&mut scene, seconds);
        }
        assert_eq!(phases(&heard.take()), "Enter Stay");
        scene.component_mut::<Collider>(plate).unwrap().set_mask(0);
        run_for(&mut scene, 0.1);
        assert_eq!(phases(&heard.take()), "Exit");
    }
}

struct Mine {
    sprite: Sprite,
    log: Log,
}

#[entity(extends(sprite: Sprite), implements(Collidable))]
impl Entity for Mine {}

impl Collidable for Mine {
    fn on_collision(&mut self, collision: &Collision, cx: &mut Context) {
        self.log.note(format!("mine {:?}", collision.phase));
        cx.remove(cx.me());
    }
}

struct Painted(Mine);

#[entity(extends(0: Mine))]
impl Entity for Painted {}

struct Loud(Painted);

#[entity(extends(0: Painted), implements(Collidable))]
impl Entity for Loud {}

impl Collidable for Loud {
    fn on_collision(&mut self, collision: &Collision, cx: &mut Context) {
        self.log.note("bang");
        self.0.on_collision(collision, cx);
    }
}

#[test]
fn an_entity_hears_its_own_collisions_and_a_subclass_inherits_or_overrides_that() {
    for is_body in [false, true] {
        for (level, expected) in ["mine Enter", "mine Enter", "bang, mine Enter"].iter().enumerate()
        {
            let (mut scene, log) = (weightless(), Log::default());
            let mine = Mine { sprite: Sprite::new(), log: log.clone() };
            let mine = match level {
                0 => scene.add(mine).id(),
                1 => scene.add(Painted(mine)).id(),
                _ => scene.add(Loud(Painted(mine))).id(),
            };
            if is_body {
                scene.attach(mine, Body::fixed(ball(8.0)));
            } else {
                scene.attach(mine, Collider::new(ball(8.0)));
            }
            add_runner(&mut scene, true, 60.0, 1, ALL);
            run_for(&mut scene, 1.0);
            assert_eq!((log.take().as_str(), scene.contains(mine)), (*expected, false));
        }
    }
}
