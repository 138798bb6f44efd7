use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::f32::consts::{FRAC_PI_4, SQRT_2};
use std::rc::Rc;

use footlight::prelude::*;

use crate::support::*;

fn disc(radius: f32) -> Collider {
    Collider::new(Shape::circle(Vec2::ZERO, radius))
}

fn square(side: f32) -> Collider {
    Collider::new(Shape::rect(Anchor::CENTER.place(Vec2::splat(side))))
}

fn add(scene: &mut Scene, position: Vec2, collider: Collider) -> Handle<Sprite> {
    let entity = scene.add(Sprite::new().at(position));
    scene.attach(entity, collider);
    entity
}

struct Noter(Log);

impl Component for Noter {
    fn on_collision(&mut self, hit: &Collision, _: &mut dyn Entity, _: &mut Context) {
        self.0.note(format!("{:?} {} {}", hit.phase, hit.normal + 0.0, hit.depth));
    }
}

#[test]
fn circles_and_boxes_overlap_as_geometry_says() {
    let mut random = Random::new(2);
    let area = Rect::new(-10.0, -10.0, 20.0, 20.0);
    for _ in 0..5_000 {
        let [a, b] =
            [(); 2].map(|()| Rect::from_corners(random.point_in(area), random.point_in(area)));
        let [(p, r), (q, s)] = [(); 2].map(|()| (random.point_in(area), random.range(0.1..6.0)));
        // Turning both changes nothing.
        let turn =
            Transform::IDENTITY.with_rotation(random.range(0.0..7.0)).with_position(p).matrix();
        let overlap = |a: Shape, b: Shape| a.transformed(turn).overlaps(&b.transformed(turn));
        assert_eq!(overlap(Shape::rect(a), Shape::rect(b)), a.overlaps(b));
        assert_eq!(overlap(Shape::circle(p, r), Shape::circle(q, s)), p.distance(q) < r + s);
        assert_eq!(
            overlap(Shape::circle(p, r), Shape::rect(a)),
            p.clamp(a.min, a.max).distance(p) < r
        );
        assert_eq!(overlap(Shape::rect(a), Shape::point(p)), a.contains(p));
    }
}

#[test]
fn a_polygon_is_the_hull_of_its_points_and_a_degenerate_shape_is_nothing() {
    let triangle =
        Shape::polygon([vec2(0.0, 9.0), vec2(1.0, 1.0), vec2(9.0, 0.0), Vec2::ZERO, Vec2::ZERO]);
    assert_eq!(
        [4.4, 4.6].map(|at| triangle.overlaps(&Shape::point(Vec2::splat(at)))),
        [true, false]
    );
    for nothing in [
        Shape::polygon([Vec2::ZERO, Vec2::ONE, Vec2::splat(2.0)]),
        Shape::polygon([Vec2::ZERO, Vec2::X, Vec2::NAN]),
        Shape::circle(Vec2::ONE, -1.0),
        Shape::circle(Vec2::NAN, 1.0),
        Shape::rect(Rect::EVERYTHING),
        triangle.transformed(Transform::IDENTITY.with_scale(Vec2::X).matrix()),
    ] {
        assert!(!nothing.overlaps(&triangle) && !triangle.overlaps(&nothing), "{nothing:?}");
    }
}

#[test]
fn colliders_are_in_world_space_and_queries_see_every_move_at_once() {
    let mut scene = Scene::new();
    let arm = scene.add(Group::new().at(vec2(100.0, 0.0)).with_scale(Vec2::splat(2.0)));
    let hand = add(&mut scene, Vec2::ZERO, square(10.0));
    let finds =
        |cx: &mut Context, x: f32| cx.overlapping(&Shape::point(vec2(x, 0.0)), 1) == [hand.id()];
    scene.with_context(|cx| {
        assert!(finds(cx, 4.9) && !finds(cx, 5.1));
        cx.reparent(hand, arm).unwrap();
        assert!(finds(cx, 109.9) && !finds(cx, 110.1));
        cx[arm].set_rotation(FRAC_PI_4);
        assert!(finds(cx, 99.9 + 10.0 * SQRT_2) && !finds(cx, 100.1 + 10.0 * SQRT_2));
        cx.component_mut::<Collider>(hand).unwrap().set_layers(2);
        assert!(!finds(cx, 100.0));
        cx.component_mut::<Collider>(hand).unwrap().set_layers(1);
        cx.remove(arm);
        assert!(!finds(cx, 100.0));
    });
}

#[test]
fn a_touch_enters_stays_and_exits_also_by_removal() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let [a, b] = [0.0, 20.0].map(|x| add(&mut scene, vec2(x, 0.0), disc(5.0)));
    scene.attach(a, Noter(log.clone()));
    for x in [20.0, 8.0, 8.0, 7.0, 20.0, 20.0, -9.0] {
        scene[b].set_position(vec2(x, 0.0));
        scene.advance(FRAME);
    }
    scene.remove(b);
    run_for(&mut scene, 0.1);
    let expected = "Enter [-1, 0] 2, Stay [-1, 0] 2, Stay [-1, 0] 3, Exit [0, 0] 0, Enter [1, 0] 1, Exit [0, 0] 0";
    assert_eq!(log.take(), expected);
}

#[test]
fn a_listener_above_zero_can_keep_a_collision_from_the_hooks() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let [a, _] = [(); 2].map(|()| add(&mut scene, Vec2::ZERO, disc(5.0)));
    scene.attach(a, Noter(log.clone()));
    scene.listen_to(a, 1, |_: &mut Collision, _| Propagation::Stop);
    run_for(&mut scene, 0.1);
    assert_eq!(log.take(), "");
}

#[test]
fn a_games_own_test_has_the_last_word() {
    let mut scene = Scene::new();
    let ring = disc(50.0).with_test(|other| other.bounds().center().length() > 30.0);
    let [ring, inside, on_it] = [(100.0, ring), (110.0, disc(2.0)), (140.0, disc(2.0))]
        .map(|(x, collider)| add(&mut scene, vec2(x, 0.0), collider));
    scene.with_context(|cx| {
        assert!(cx.overlaps(on_it, ring) && !cx.overlaps(ring, inside));
        assert_eq!(cx.overlapping(&Shape::circle(vec2(110.0, 0.0), 1.0), 1), [inside.id()]);
    });
}

#[test]
fn the_events_tell_exactly_what_testing_every_pair_finds() {
    let (mut scene, mut random) = (Scene::new(), Random::new(3));
    let (area, touching) =
        (Rect::new(0.0, 0.0, 300.0, 300.0), Rc::new(RefCell::new(BTreeSet::new())));
    let (mut all, mut most) = (Vec::<Handle<Sprite>>::new(), 0);
    for _ in 0..200 {
        let size = 10_f32.powf(random.range(0.0..2.2));
        let collider = if random.chance(0.5) { disc(size) } else { square(size) };
        let collider =
            collider.with_layers(1 + random.below(3) as u32).with_mask(random.below(4) as u32);
        let (new, heard) = (add(&mut scene, random.point_in(area), collider), Rc::clone(&touching));
        scene.listen_to(new, 0, move |collision: &mut Collision, cx| {
            let (mut pairs, pair) = (heard.borrow_mut(), (cx.me(), collision.other));
            assert!(match collision.phase {
                CollisionPhase::Enter => pairs.insert(pair),
                CollisionPhase::Stay => pairs.contains(&pair),
                _ => pairs.remove(&pair),
            });
            Propagation::Continue
        });
        all.push(new);
        for _ in 0..random.below(6) {
            let moved = &mut scene[*random.pick(&all).unwrap()];
            moved.move_by(random.direction() * 12.0);
            moved.rotate(0.5);
        }
        if random.chance(0.6) {
            scene.remove(all.swap_remove(random.below(all.len())));
        }
        scene.advance(FRAME);

        let expected = scene.with_context(|cx| {
            let collider = |entity| cx.component::<Collider>(entity).unwrap();
            let pairs = all.iter().flat_map(|a| all.iter().map(|b| (a.id(), b.id())));
            BTreeSet::from_iter(pairs.filter(|&(a, b)| {
                a != b && collider(a).mask() & collider(b).layers() != 0 && cx.overlaps(a, b)
            }))
        });
        touching.borrow_mut().retain(|(hearer, _)| scene.contains(*hearer));
        assert_eq!(*touching.borrow(), expected);
        most = most.max(expected.len());
    }
    assert!(most > 100);
}

#[test]
fn still_colliders_are_neither_woken_nor_tested_again() {
    let (mut game, tests) = (empty_game(), Rc::new(Cell::new(0)));
    game.with_context(|cx| {
        for index in 0..1_000 {
            let tests = Rc::clone(&tests);
            let counted = disc(3.0).with_test(move |_| tests.replace(tests.get() + 1) < 0);
            add(cx, vec2(5.0 * index as f32, 0.0), counted);
        }
    });
    game.advance(0.1);
    assert!(tests.take() >= 999);
    game.advance(1.0);
    assert_eq!((tests.get(), game.stats().entities_updated), (0, 0));
}

#[test]
fn both_sides_hear_of_a_touch_whichever_is_older_and_whoever_removes_whom() {
    for bullet_is_older in [false, true] {
        let (mut scene, log) = (Scene::new(), Log::default());
        let [a, b, bystander] =
            [0.0, 1.0, 2.0].map(|x| add(&mut scene, vec2(x, 0.0), disc(5.0).with_mask(2)).id());
        let (bullet, hero) = if bullet_is_older { (a, b) } else { (b, a) };
        *scene.component_mut(bullet).unwrap() = disc(5.0).with_layers(2);
        scene.attach(hero, Health::new(100.0));
        scene.attach(bystander, Noter(log.clone()));
        scene.listen_to(bullet, 0, |hit: &mut Collision, cx| {
            cx.send(hit.other, Damage::new(10.0));
            cx.remove(cx.me());
            Propagation::Continue
        });
        scene.listen_to(hero, 0, |hit: &mut Collision, cx| {
            assert_eq!(cx.has_component::<Collider>(hit.other), hit.phase == CollisionPhase::Enter);
            cx.remove(hit.other);
            Propagation::Continue
        });
        run_for(&mut scene, 0.1);
        assert_eq!(scene.component::<Health>(hero).unwrap().current(), 90.0);
        assert!(!scene.contains(bullet) && log.take().is_empty());
    }
}

#[test]
fn a_paused_entity_hears_nothing_and_then_catches_up() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let [a, b] = [0.0, 8.0].map(|x| add(&mut scene, vec2(x, 0.0), disc(5.0)));
    scene.attach(a, Noter(log.clone()));
    for (x, expected) in
        [(8.0, "Enter [-1, 0] 2"), (9.0, "Stay [-1, 0] 1"), (50.0, "Exit [0, 0] 0")]
    {
        scene.set_paused(a, true);
        scene[b].set_position(vec2(x, 0.0));
        run_for(&mut scene, 0.1);
        scene.set_paused(a, false);
        scene.advance(FRAME);
        assert_eq!(log.take(), expected);
    }
}

#[test]
fn the_hud_is_a_space_of_its_own() {
    const ICONS: u32 = 1 << 3;
    let (mut scene, log, disc) = (Scene::new(), Log::default(), Shape::circle(Vec2::ZERO, 5.0));
    let places = [(scene.root(), 1), (scene.hud(), 1), (scene.hud(), ICONS)];
    let [hero, cursor, icon] = places.map(|(parent, layers)| {
        let (entity, log) = (scene.add_to(parent, Sprite::new()).id(), log.clone());
        scene.attach(entity, Collider::new(disc.clone()).with_layers(layers).solid());
        scene.listen_to(entity, 0, move |_: &mut Collision, _| log.note(layers.to_string()));
        entity
    });
    scene.advance(FRAME);
    assert_eq!(log.take(), "1, 8");
    assert_eq!(scene.lend(hero, |_, cx| cx.overlapping(&disc, u32::MAX)), [hero]);
    assert_eq!(scene.lend(hero, |_, cx| cx.overlapping(&disc, ICONS)), [icon]);
    assert_eq!(scene.lend(cursor, |_, cx| cx.overlapping(&disc, 1)), [hero, cursor]);
    assert_eq!(scene.with_context(|cx| cx.solids_in(disc.bounds())).len(), 1);
}

#[test]
fn two_colliders_that_are_made_of_parts_touch_where_their_parts_do() {
    let pair_of_posts = |way: Vec2| {
        Collider::from_parts(Rect::centered(Vec2::ZERO, Vec2::splat(44.0)), move |_, add| {
            [way, -way]
                .into_iter()
                .for_each(|center| add(Collider::new(Shape::circle(center, 2.0))));
        })
    };
    for (place, expected) in [(Vec2::ZERO, 0), (vec2(20.0, 17.0), 1), (vec2(20.0, 15.0), 0)] {
        let (mut scene, log) = (Scene::new(), Log::default());
        let [a, b] = [Vec2::ZERO, place].map(|position| scene.add(Sprite::new().at(position)));
        scene.attach(a, pair_of_posts(vec2(20.0, 0.0)));
        scene.attach(b, pair_of_posts(vec2(0.0, 20.0)));
        let noter = log.clone();
        scene.listen_to(a, 0, move |_: &mut Collision, _| noter.note("!"));
        scene.advance(FRAME);
        assert_eq!(log.take().len(), expected, "{place}");
    }
}
