//! Grids, flow fields and the agents that walk them.

use std::cell::Cell;
use std::f32::consts::SQRT_2;
use std::rc::Rc;

use footlight::glam::{IVec2, ivec2};
use footlight::prelude::*;
use footlight::{Arrived, NavArea, NavGrid, Navigate, NoRoute, Tile, TileLayout, TileMap, Tileset};

use crate::kinds::{factory_with, spawn_text};
use crate::snapshots::assert_plays_on;
use crate::support::*;

const SIDE: i32 = 12;
const FIELD: Rect = Rect::new(0.0, 0.0, 200.0, 200.0);
const WEST: Vec2 = vec2(15.0, 105.0);
const EAST: Vec2 = vec2(185.0, 105.0);

fn cells() -> impl Iterator<Item = IVec2> {
    (0..SIDE * SIDE).map(|index| ivec2(index % SIDE, index / SIDE))
}

fn middle(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

fn random_grid(random: &mut Random, dearest: usize) -> NavGrid {
    let mut grid = NavGrid::new(Rect::new(0.0, 0.0, SIDE as f32, SIDE as f32), Vec2::ONE);
    for cell in cells().skip(1) {
        grid.set_cost(cell, (random.below(10) > 2).then(|| 1 + random.below(dearest) as u8));
    }
    grid
}

/// From the top left cell to each, by Bellman and Ford.
fn least_costs(grid: &NavGrid) -> Vec<f32> {
    let index = |cell: IVec2| (cell.x + cell.y * SIDE) as usize;
    let mut least = Vec::from_iter(cells().map(|_| f32::INFINITY));
    least[0] = 0.0;
    let mut steps = Vec::new();
    for from in cells() {
        for step in (0..9).map(|way| ivec2(way % 3 - 1, way / 3 - 1)) {
            let passed = [IVec2::ZERO, step, step.with_x(0), step.with_y(0)];
            if let [Some(a), Some(b), Some(_), Some(_)] = passed.map(|way| grid.cost(from + way)) {
                let cost = step.as_vec2().length() * f32::from(a + b) / 2.0;
                steps.push((index(from), index(from + step), cost));
            }
        }
    }
    loop {
        let before = least.clone();
        for &(from, to, cost) in &steps {
            least[to] = least[to].min(least[from] + cost);
        }
        if least == before {
            return least;
        }
    }
}

/// It panics at a blocked cell.
fn cost_along(path: &[Vec2], grid: &NavGrid) -> f32 {
    let hundredths = path.windows(2).flat_map(|leg| {
        let cost = |part: u8| {
            grid.cost(grid.cell_at(leg[0].lerp(leg[1], (f32::from(part) + 0.5) / 100.0)))
        };
        (0..100).map(move |part| f32::from(cost(part).unwrap()) * leg[0].distance(leg[1]))
    });
    hundredths.sum::<f32>() / 100.0
}

#[test]
fn paths_and_flow_fields_are_as_cheap_as_bellman_and_fords() {
    let (mut random, goal, mut reached) = (Random::new(1), middle(IVec2::ZERO), 0);
    for round in 0..20 {
        let grid = random_grid(&mut random, 1 + round % 2 * 5);
        let field = grid.flow_field(goal);
        for (cell, least) in cells().zip(least_costs(&grid)).filter(|it| grid.cost(it.0).is_some())
        {
            let (start, path) = (middle(cell), grid.path(middle(cell), goal));
            let answers =
                [path.is_some(), grid.can_reach(start, goal), field.cost(start).is_some()];
            assert_eq!(answers, [least.is_finite(); 3]);
            let Some(path) = path else { continue };
            assert!((field.cost(start).unwrap() - least).abs() <= 0.005 * least);
            assert_eq!((path[0], path[path.len() - 1]), (start, goal));
            assert!(cost_along(&path, &grid) <= 1.05 * least, "{round}: {path:?}");
            let flow = |at: Vec2, _| at + 0.1 * field.direction(at).unwrap();
            assert!((0..10 + 15 * least as usize).fold(start, flow).distance(goal) < 0.11);
            reached += 1;
        }
    }
    assert!(reached > 500);
}

#[test]
fn a_path_over_open_ground_is_one_straight_line() {
    let (grid, ends) =
        (NavGrid::new(FIELD, Vec2::splat(10.0)), [vec2(13.0, 17.0), vec2(191.0, 84.0)]);
    assert_eq!(grid.path(ends[0], ends[1]).unwrap(), ends);
    for far in [Vec2::NAN, Vec2::INFINITY, Vec2::splat(-1e30)] {
        assert_eq!((grid.path(ends[0], far), grid.path(far, ends[0])), (None, None));
    }
    assert_panics("a grid can have up to", || NavGrid::new(FIELD, Vec2::splat(0.01)));
}

#[test]
fn a_tower_would_block_exactly_where_it_takes_the_last_way() {
    let (mut random, mut verdicts) = (Random::new(2), [0; 2]);
    for _ in 0..6 {
        let grid = random_grid(&mut random, 1);
        let reached = cells().zip(least_costs(&grid)).filter(|it| it.1.is_finite());
        let (far, _) = reached.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        for cell in cells() {
            let mut after = grid.clone();
            after.set_cost(cell, None);
            let is_lost = least_costs(&after)[(far.x + far.y * SIDE) as usize].is_infinite();
            let tower = Shape::rect(grid.cell_rect(cell));
            let blocks = grid.would_block(&tower, [middle(far)], middle(IVec2::ZERO));
            assert_eq!(blocks, is_lost || cell == far, "{cell}");
            verdicts[usize::from(blocks)] += 1;
        }
    }
    assert!(verdicts.iter().all(|count| *count > 20));
}

fn field() -> (Scene, Handle<NavArea>) {
    let mut scene = Scene::new();
    let area = scene.add(NavArea::new(FIELD, 10.0));
    (scene, area)
}

pub fn add_solid(scene: &mut Scene, shape: Shape) -> Handle<Sprite> {
    let solid = scene.add(Sprite::new());
    scene.attach(solid, Collider::new(shape).solid());
    solid
}

fn add_ant(
    scene: &mut Scene,
    at: Vec2,
    agent: Navigate,
    log: &Log,
) -> Handle<MovingEntity<Sprite>> {
    let ant = scene.add(MovingEntity::new(Sprite::new().at(at), Motion::new().with_mover(agent)));
    let (arrivals, failures) = (log.clone(), log.clone());
    scene.listen_to(ant, 0, move |_: &mut Arrived, _| arrivals.note("arrived"));
    scene.listen_to(ant, 0, move |_: &mut NoRoute, _| failures.note("no route"));
    ant
}

/// Returns how far it went.
fn walk(
    scene: &mut Scene,
    ant: Handle<MovingEntity<Sprite>>,
    seconds: f32,
    outside: &Shape,
) -> f32 {
    let legs = (0..(seconds / FRAME) as u32).map(|_| {
        let before = scene[ant].position();
        scene.advance(FRAME);
        assert!(!outside.overlaps(&Shape::point(scene[ant].position())));
        before.distance(scene[ant].position())
    });
    legs.sum()
}

#[test]
fn an_agent_goes_round_a_rock_by_nearly_the_shortest_way() {
    let ((mut scene, _), log) = (field(), Log::default());
    let (center, radius) = (WEST.midpoint(EAST), 40.0_f32);
    let rock = Shape::circle(center, radius);
    add_solid(&mut scene, rock.clone());
    let ant = add_ant(&mut scene, WEST, Navigate::new(EAST, 100.0), &log);
    // Two tangents and the arc between them.
    let away = WEST.distance(center);
    let shortest = 2.0 * ((away * away - radius * radius).sqrt() + radius * (radius / away).asin());
    let walked = walk(&mut scene, ant, 5.0, &rock);
    assert!((shortest..1.15 * shortest).contains(&walked), "{walked} against {shortest}");
    assert!(scene[ant].position().distance(EAST) < 1.0);
    assert_eq!(log.take(), "arrived");
}

#[test]
fn an_agent_waits_at_a_wall_that_goes_up_and_goes_on_when_it_opens() {
    let ((mut scene, _), log) = (field(), Log::default());
    let ant = add_ant(&mut scene, WEST, Navigate::new(EAST, 100.0), &log);
    run_for(&mut scene, 0.5);
    let wall = Shape::rect(Rect::new(100.0, 0.0, 10.0, 200.0));
    let gate = add_solid(&mut scene, wall.clone());
    walk(&mut scene, ant, 2.0, &wall);
    assert_eq!(log.take(), "no route");

    scene[gate].move_by(vec2(0.0, 20.0));
    walk(&mut scene, ant, 5.0, &Shape::rect(Rect::new(100.0, 20.0, 10.0, 200.0)));
    assert_eq!(log.take(), "arrived");
}

#[test]
fn an_agent_follows_an_entity_from_under_a_moved_parent() {
    let ((mut scene, _), log) = (field(), Log::default());
    let (prey, parent) = (scene.add(Sprite::new().at(EAST)), scene.add(Group::new().at(WEST)));
    let ant = add_ant(&mut scene, Vec2::ZERO, Navigate::new(prey, 100.0), &log);
    scene.reparent(ant, parent).unwrap();
    run_for(&mut scene, 1.0);
    scene[prey].set_position(vec2(105.0, 15.0));
    run_for(&mut scene, 4.0);
    assert!(scene.world_position(ant).unwrap().distance(vec2(105.0, 15.0)) < 1.0);
    assert_eq!(log.take(), "arrived");
}

#[test]
fn an_area_follows_its_tiles_zones_and_layers() {
    let mut scene = Scene::new();
    let swamp = Shape::rect(Rect::new(0.0, 50.0, 20.0, 10.0));
    let area = NavArea::new(FIELD, 10.0).with_tile_cost(1, 7).with_zone(swamp, 3).with_mask(1);
    let area = scene.add(area);
    let tileset = Tileset::new(plain_image(20, 10, RED), 10, 10).with_solid([0]);
    let map = scene.add(TileMap::new(tileset, TileLayout::orthogonal(Vec2::splat(10.0))));
    let ghost = scene.add(Sprite::new().at(vec2(25.0, 55.0)));
    scene.attach(ghost, Collider::new(Shape::circle(Vec2::ZERO, 4.0)).solid().with_layers(2));
    let costs = |scene: &mut Scene| {
        scene.with_context(|cx| [0, 1, 2, 3].map(|x| cx.nav_grid(area).cost(ivec2(x, 5))))
    };
    assert_eq!(costs(&mut scene), [Some(3), Some(3), Some(1), Some(1)]);
    scene[map].set_tile(ivec2(1, 5), Tile::new(1));
    scene[map].set_tile(ivec2(3, 5), Tile::new(0));
    assert_eq!(costs(&mut scene), [Some(3), Some(7), Some(1), None]);
    scene.remove(map);
    scene[area].set_zones([]);
    assert_eq!(costs(&mut scene), [Some(1); 4]);
}

#[test]
fn a_crowd_gets_through_a_gap_whether_it_shares_a_goal_or_not() {
    for spread in [0.0, 1.0] {
        let ((mut scene, _), arrivals) = (field(), Rc::new(Cell::new(0)));
        add_solid(&mut scene, Shape::rect(Rect::new(100.0, 10.0, 10.0, 190.0)));
        let mut random = Random::new(3);
        for _ in 0..200 {
            let start = random.point_in(Rect::new(5.0, 5.0, 80.0, 190.0));
            let goal = EAST.lerp(start + vec2(110.0, 0.0), spread);
            let ant = add_ant(&mut scene, start, Navigate::new(goal, 100.0), &Log::default());
            let arrivals = Rc::clone(&arrivals);
            scene.listen_to(ant, 0, move |_: &mut Arrived, _| arrivals.set(arrivals.get() + 1));
        }
        // No way is longer than two diagonals.
        run_for(&mut scene, 2.0 * SQRT_2 * 200.0 / 100.0 + 1.0);
        assert_eq!(arrivals.get(), 200);
    }
}

#[test]
fn an_agent_from_a_prefab_walks_on_after_a_snapshot() {
    const LEVEL: &str = r#"Group(children: [
        NavArea(area: (0, 0, 100, 100), cell_size: 10),
        Sprite(position: (50, 50), components: [Collider(shape: Circle(radius: 20), solid: true)]),
        MovingSprite(image: "red.png", position: (5, 55), components: [Navigate(target: Point(95, 55), speed: 40)]),
    ])"#;
    assert_plays_on(
        &factory_with(&[]),
        40,
        |_, _| {},
        |factory, cx| _ = spawn_text(factory, LEVEL, cx),
    );
}
