use footlight::FollowPath;
use footlight::prelude::*;

use crate::support::*;

type Body = MovingEntity<Sprite>;

const SHAPES: [fn() -> Shape; 2] = [
    || Shape::rect(Anchor::BOTTOM.place(vec2(12.0, 20.0))),
    || Shape::circle(vec2(0.0, -6.0), 6.0),
];

fn add_solid(scene: &mut Scene, shape: Shape) -> EntityId {
    let solid = scene.add(Sprite::new()).id();
    scene.attach(solid, Collider::new(shape).solid());
    solid
}

fn add_body(scene: &mut Scene, position: Vec2, shape: Shape, motion: Motion) -> Handle<Body> {
    let body = scene.add(MovingEntity::new(Sprite::new().at(position), motion));
    scene.attach(body, Collider::new(shape));
    body
}

fn add_walker(scene: &mut Scene, position: Vec2, shape: Shape) -> Handle<Body> {
    add_body(
        scene,
        position,
        shape,
        Motion::new().with_mover(Gravity::new(1_000.0)).with_mover(Slide::platformer()),
    )
}

fn is_on_ground(scene: &Scene, body: Handle<Body>) -> bool {
    scene[body].motion().mover::<Slide>().unwrap().is_on_ground()
}

/// Returns how many of the steps ended in the air.
fn walk(scene: &mut Scene, body: Handle<Body>, speed: f32, steps: u32) -> usize {
    let in_the_air = (0..steps).filter(|_| {
        scene[body].motion_mut().velocity.x = speed;
        scene.advance(FRAME);
        !is_on_ground(scene, body)
    });
    in_the_air.count()
}

#[track_caller]
fn assert_close(actual: Vec2, expected: Vec2) {
    assert!(actual.abs_diff_eq(expected, 0.25), "{actual} should be {expected}");
}

#[test]
fn nothing_gets_through_thin_walls_at_any_speed_or_angle() {
    let mut random = Random::new(5);
    for shape in SHAPES {
        let mut scene = Scene::new();
        let room = scene.add(Group::new().with_rotation(0.3));
        let walls = [0, 1, 2].map(|side| {
            let wall = scene.add_to(
                room,
                Sprite::new().with_rotation(side as f32 * std::f32::consts::TAU / 3.0),
            );
            scene.attach(
                wall,
                Collider::new(Shape::rect(Rect::new(-200.0, 60.0, 400.0, 0.01))).solid(),
            );
            wall
        });
        let body =
            add_body(&mut scene, Vec2::ZERO, shape(), Motion::new().with_mover(Slide::new()));
        for _ in 0..2_000 {
            scene[body].motion_mut().velocity =
                random.direction() * 10_f32.powf(random.range(1.0..6.0));
            scene.advance(FRAME);
            for wall in walls {
                let across = scene
                    .world_transform(wall)
                    .unwrap()
                    .inverse()
                    .transform_point2(scene[body].position())
                    .y;
                assert!(across < 60.1, "{}", scene[body].position());
            }
        }
    }
}

#[test]
fn it_slides_along_a_wall_and_bumps_it_once() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let wall = add_solid(&mut scene, Shape::rect(Rect::new(26.0, -500.0, 10.0, 1_000.0)));
    let unminded = add_solid(&mut scene, Shape::rect(Rect::new(10.0, -500.0, 1.0, 1_000.0)));
    scene.component_mut::<Collider>(unminded).unwrap().set_layers(0);
    let body =
        add_body(&mut scene, Vec2::ZERO, SHAPES[0](), Motion::new().with_mover(Slide::new()));
    let bumps = log.clone();
    scene.listen_to(body, 0, move |bump: &mut Bump, _| {
        bumps.note(format!("{} {}", bump.solid == wall, bump.normal + 0.0));
        Propagation::Continue
    });
    scene[body].motion_mut().velocity.y = 30.0;
    walk(&mut scene, body, 60.0, 60);
    assert_close(scene[body].position(), vec2(20.0, 30.0));
    assert_eq!(
        (scene[body].motion().velocity, log.take().as_str()),
        (vec2(0.0, 30.0), "true [-1, 0]")
    );
}

#[test]
fn it_glides_over_the_seams_between_tiles_even_far_from_the_origin() {
    for (shape, origin, speed) in [
        (0, 0.0, 97.0),
        (1, 0.0, 60.0),
        (0, 20_000.0, 240.0),
        (1, -20_000.0, 120.0),
        (0, 0.0, 120.0),
    ] {
        let (mut scene, origin) = (Scene::new(), Vec2::splat(origin));
        for tile in -1..90 {
            add_solid(
                &mut scene,
                Shape::rect(Rect::new(16.0 * tile as f32, 0.0, 16.0, 16.0).moved_by(origin)),
            );
        }
        let body = add_walker(&mut scene, origin, SHAPES[shape]());
        assert_eq!(walk(&mut scene, body, speed, 300), 0);
        assert_close(scene[body].position(), origin + vec2(5.0 * speed, 0.0));
    }
}

#[test]
fn it_stands_on_a_slope_and_walks_over_a_hill_without_leaving_the_ground() {
    for shape in SHAPES {
        let mut scene = Scene::new();
        add_solid(&mut scene, Shape::rect(Rect::new(-100.0, 0.0, 600.0, 10.0)));
        add_solid(
            &mut scene,
            Shape::polygon([vec2(50.0, 0.0), vec2(150.0, -100.0), vec2(300.0, 0.0)]),
        );
        let body = add_walker(&mut scene, Vec2::ZERO, shape());
        assert_eq!(walk(&mut scene, body, 100.0, 60), 0);
        let halfway = scene[body].position();
        assert!((halfway.x - 100.0).abs() < 2.0 && halfway.y < -49.0, "{halfway}");
        assert_eq!(walk(&mut scene, body, 0.0, 600), 0);
        assert_close(scene[body].position(), halfway);
        assert_eq!(walk(&mut scene, body, 100.0, 150), 0);
        assert!(
            scene[body].position().abs_diff_eq(vec2(350.0, 0.0), 3.0),
            "{}",
            scene[body].position()
        );
    }
}

#[test]
fn a_steep_slope_is_not_climbed_or_stood_on() {
    let mut scene = Scene::new();
    add_solid(&mut scene, Shape::rect(Rect::new(-100.0, 0.0, 600.0, 10.0)));
    add_solid(&mut scene, Shape::polygon([vec2(50.0, 0.0), vec2(100.0, -100.0), vec2(100.0, 0.0)]));
    let [walker, faller] =
        [Vec2::ZERO, vec2(80.0, -90.0)].map(|place| add_walker(&mut scene, place, SHAPES[0]()));
    walk(&mut scene, walker, 200.0, 120);
    assert_close(scene[walker].position(), vec2(44.0, 0.0));
    assert!(scene[faller].position().y > -0.1);
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_through() {
    let mut scene = Scene::new();
    add_solid(&mut scene, Shape::rect(Rect::new(-100.0, 0.0, 200.0, 10.0)));
    let ledge = scene.add(Sprite::new());
    scene.attach(ledge, Collider::new(Shape::rect(Rect::new(-100.0, -40.0, 200.0, 8.0))).one_way());
    let body = add_walker(&mut scene, Vec2::ZERO, SHAPES[0]());
    // Jumps reach v²/2g: 31 is too low, and 61 is enough.
    for (speed, height) in [(250.0, 0.0), (350.0, -40.0)] {
        scene[body].motion_mut().velocity.y = -speed;
        scene.advance(FRAME);
        assert!(!is_on_ground(&scene, body));
        run_for(&mut scene, 1.0);
        assert_close(scene[body].position(), vec2(0.0, height));
    }
    for _ in 0..2 {
        scene[body].motion_mut().mover_mut::<Slide>().unwrap().drop_through();
        run_for(&mut scene, 1.0);
        assert!(is_on_ground(&scene, body) && scene[body].position().y.abs() < 0.1);
    }
}

#[test]
fn a_moving_platform_carries_its_rider_whichever_moves_first() {
    for (rider_is_older, is_one_way) in [(false, false), (false, true), (true, false), (true, true)]
    {
        let mut scene = Scene::new();
        let older = rider_is_older.then(|| add_walker(&mut scene, vec2(0.0, -20.0), SHAPES[0]()));
        let route =
            FollowPath::new([vec2(30.0, -200.0), vec2(200.0, 100.0), vec2(-50.0, 100.0)], 150.0);
        let platform = scene.add(MovingEntity::new(Sprite::new(), Motion::new().with_mover(route)));
        let collider = Collider::new(Shape::rect(Rect::new(-30.0, 0.0, 60.0, 4.0)));
        scene.attach(platform, if is_one_way { collider.one_way() } else { collider.solid() });
        let rider = older.unwrap_or_else(|| add_walker(&mut scene, vec2(0.0, -20.0), SHAPES[0]()));

        run_for(&mut scene, 0.5);
        let place = scene[rider].position().x - scene[platform].position().x;
        assert_eq!(walk(&mut scene, rider, 0.0, 600), 0, "{rider_is_older} {is_one_way}");
        assert!(
            scene[rider].position().abs_diff_eq(vec2(-50.0 + place, 100.0), 0.5),
            "{}",
            scene[rider].position()
        );
    }
}

#[test]
fn a_solid_that_moves_into_it_pushes_it_and_a_scaled_parent_changes_nothing() {
    let mut scene = Scene::new();
    let parent = scene.add(Group::new().with_scale(Vec2::splat(2.0)));
    let body =
        add_body(&mut scene, Vec2::ZERO, SHAPES[0](), Motion::new().with_mover(Slide::new()));
    scene.reparent(body, parent).unwrap();
    let ram =
        scene.add(MovingEntity::new(Sprite::new(), Motion::new().with_velocity(vec2(60.0, 0.0))));
    scene.attach(ram, Collider::new(Shape::rect(Rect::new(-40.0, -99.0, 20.0, 200.0))).solid());
    scene.advance(1.0);
    scene[ram].motion_mut().velocity = Vec2::ZERO;
    scene.advance(0.1);
    assert_close(scene.world_position(body).unwrap(), vec2(40.0 + 12.0, 0.0));
}

#[test]
fn it_fits_a_corridor_of_its_own_height_and_gets_no_collision() {
    for slide in [Slide::new(), Slide::platformer()] {
        let mut scene = Scene::new();
        for (tile, y) in (-1..20).flat_map(|tile| [(tile, 0.0), (tile, -36.0)]) {
            add_solid(&mut scene, Shape::rect(Rect::new(16.0 * tile as f32, y, 16.0, 16.0)));
        }
        let body = add_body(
            &mut scene,
            Vec2::ZERO,
            SHAPES[0](),
            Motion::new().with_mover(Gravity::new(900.0)).with_mover(slide),
        );
        scene.listen_to(body, 0, |collision: &mut Collision, _| -> Propagation {
            panic!("{collision:?}")
        });
        walk(&mut scene, body, 100.0, 120);
        assert_close(scene[body].position(), vec2(200.0, 0.0));
    }
}

#[test]
fn neither_a_moving_ancestor_nor_a_solid_child_shifts_it() {
    let mut scene = Scene::new();
    let ship = scene
        .add(MovingEntity::new(Sprite::new(), Motion::new().with_velocity(vec2(120.0, -30.0))));
    let deck = add_solid(&mut scene, Shape::rect(Rect::new(-100.0, 0.0, 200.0, 10.0)));
    let sailor = add_walker(&mut scene, Vec2::ZERO, SHAPES[0]());
    let buckler = add_solid(&mut scene, Shape::circle(vec2(6.0, -10.0), 5.0));
    for (child, parent) in [(deck, ship), (sailor.id(), ship), (buckler, sailor)] {
        scene.reparent(child, parent).unwrap();
    }
    assert_eq!(walk(&mut scene, sailor, 0.0, 300), 0);
    assert_close(scene[sailor].position(), Vec2::ZERO);
}

#[test]
fn a_bouncing_slider_is_mirrored_by_a_wall_at_any_speed() {
    for (speed, restitution) in [(100.0, 1.0), (100.0, 0.5), (50_000.0, 1.0)] {
        let mut scene = Scene::new();
        add_solid(&mut scene, Shape::rect(Rect::new(26.0, -1e5, 1.0, 2e5)));
        let slide = Slide::new().with_restitution(restitution);
        let motion = Motion::new().with_velocity(vec2(speed, 30.0)).with_mover(slide);
        let ball = add_body(&mut scene, Vec2::ZERO, SHAPES[1](), motion);
        run_for(&mut scene, 0.5);
        // Its radius is 6, so it turns at 20.
        assert_close(scene[ball].position(), vec2(20.0 - restitution * (speed / 2.0 - 20.0), 15.0));
        assert_near(scene[ball].motion().velocity, vec2(-speed * restitution, 30.0));
    }
}

#[test]
fn a_wall_of_tiles_mirrors_a_slider_as_one_wall_does_however_near_a_seam() {
    let mut random = Random::new(11);
    for shape in SHAPES.into_iter().cycle().take(2_000) {
        let mut scene = Scene::new();
        for tile in -2..2 {
            add_solid(&mut scene, Shape::rect(Rect::new(26.0, 32.0 * tile as f32, 32.0, 32.0)));
        }
        let velocity = vec2(random.range(50.0..400.0), random.range(-300.0..300.0));
        // Its middle is within 1 of the seam when it turns, at 20.
        let turn = vec2(20.0, 6.0 + random.range(-1.0..1.0));
        let start = turn - velocity * random.range(0.02..0.05);
        let slide = Slide::new().with_restitution(1.0);
        let motion = Motion::new().with_velocity(velocity).with_mover(slide);
        let ball = add_body(&mut scene, start, shape(), motion);
        run_for(&mut scene, 0.1);
        let (actual, mirrored) = (scene[ball].motion().velocity, velocity * vec2(-1.0, 1.0));
        assert!(actual.angle_to(mirrored).abs() < 0.005, "{actual} should be {mirrored}");
    }
}

#[test]
fn time_in_the_air_counts_from_the_ledge() {
    let mut scene = Scene::new();
    add_solid(&mut scene, Shape::rect(Rect::new(-50.0, 0.0, 60.0, 10.0)));
    let body = add_walker(&mut scene, Vec2::ZERO, SHAPES[0]());
    let in_air = |scene: &Scene| scene[body].motion().mover::<Slide>().unwrap().seconds_in_air();
    assert_eq!((walk(&mut scene, body, 60.0, 5), in_air(&scene)), (0, 0.0));
    let steps = walk(&mut scene, body, 60.0, 30);
    assert!(steps > 10 && (in_air(&scene) - steps as f32 * FRAME).abs() < 1e-5);
}

#[test]
fn a_dropped_ball_comes_to_rest_unless_it_keeps_all_its_speed() {
    for restitution in [0.5, 0.7, 0.8, 0.9, 0.95, 1.0] {
        let mut scene = Scene::new();
        add_solid(&mut scene, Shape::rect(Rect::new(-50.0, 100.0, 100.0, 10.0)));
        let slide = Slide::new().with_restitution(restitution);
        let motion = Motion::new().with_mover(Gravity::new(900.0)).with_mover(slide);
        let ball = add_body(&mut scene, Vec2::ZERO, SHAPES[1](), motion);
        let mut top_of_the_next = |seconds: f32| {
            let heights = (0..(seconds / FRAME) as u32).map(|_| {
                scene.advance(FRAME);
                100.0 - scene[ball].position().y
            });
            heights.fold(0.0, f32::max)
        };
        top_of_the_next(0.5);
        assert!((top_of_the_next(0.9) - 100.0 * restitution * restitution).abs() < 12.0);
        top_of_the_next(20.0);
        assert_eq!(top_of_the_next(1.0).round() == 0.0, restitution < 1.0, "{restitution}");
    }
}
