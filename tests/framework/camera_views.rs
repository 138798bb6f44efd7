//! Second cameras, masks, and the camera that the player pans.

use footlight::prelude::*;
use footlight::{Backend, CameraView, PanCamera, Tolerance};

use crate::kinds::{factory_with, spawn_text};
use crate::snapshots::assert_plays_on;
use crate::support::*;

on_both_backends!(
    a_view_shows_the_world_through_its_own_camera,
    a_split_screen_follows_two_targets,
    a_mask_keeps_what_is_within_its_shapes_or_its_picture,
);

const MIDDLE: Vec2 = vec2(50.0, 50.0);
const FAR: Vec2 = vec2(1_000.0, 500.0);

#[track_caller]
fn assert_picture(game: &mut Harness, share: f32, formula: impl Fn(Vec2) -> Color) {
    game.frame(FRAME);
    assert_drawn(game, Tolerance::new(2, share), formula);
}

fn square(center: Vec2, side: f32) -> Rect {
    Rect::centered(center, Vec2::splat(side))
}

/// The colour of the first that has the point.
fn topmost(at: Vec2, layers: &[(Rect, Color)]) -> Color {
    layers.iter().find(|layer| layer.0.contains(at)).map_or(Color::BLACK, |layer| layer.1)
}

fn a_view_shows_the_world_through_its_own_camera(backend: Backend) {
    let mut game = game_on(backend);
    let (block, view) = game.with_context(|cx| {
        cx.add(Painter::square(10.0, GREEN).at(vec2(10.0, 10.0)));
        let view = CameraView::new(Vec2::splat(40.0)).looking_at(FAR).with_zoom(2.0);
        let block = cx.add(Painter::square(4.0, RED).at(FAR + 3.0));
        (block, cx.add_to(cx.hud(), view.with_background(BLUE).at(MIDDLE)))
    });
    let assert_block_at = |game: &mut Harness, block: Rect| {
        let (frame, near) = (square(MIDDLE, 40.0), square(vec2(10.0, 10.0), 10.0));
        let layers = [(block.intersection(frame), RED), (frame, BLUE), (near, GREEN)];
        assert_picture(game, 0.0, |at| topmost(at, &layers));
    };
    assert_block_at(&mut game, square(MIDDLE + 6.0, 8.0));
    game.with_context(|cx| cx[block].move_by(vec2(7.0, 0.0)));
    assert_block_at(&mut game, square(MIDDLE + vec2(20.0, 6.0), 8.0));
    game.with_context(|cx| cx[view].camera.zoom = 1.0);
    assert_block_at(&mut game, square(MIDDLE + vec2(10.0, 3.0), 4.0));
}

fn a_split_screen_follows_two_targets(backend: Backend) {
    let mut game = game_on(backend);
    game.with_context(|cx| {
        for (place, color, x) in [(vec2(50.0, 5.0), RED, 25.0), (FAR, GREEN, 75.0)] {
            let player = cx.add(Painter::square(10.0, color).at(place));
            let view = CameraView::new(vec2(50.0, 60.0)).following(player).split_screen();
            cx.add_to(cx.hud(), view.at(vec2(x, 50.0)));
        }
    });
    let layers = [(square(vec2(25.0, 50.0), 10.0), RED), (square(vec2(75.0, 50.0), 10.0), GREEN)];
    assert_picture(&mut game, 0.0, |at| topmost(at, &layers));
}

fn a_mask_keeps_what_is_within_its_shapes_or_its_picture(backend: Backend) {
    let mut game = game_on(backend);
    let wings = [Rect::new(-20.0, -5.0, 25.0, 10.0), Rect::new(0.0, -15.0, 10.0, 30.0)];
    let red = || Painter::square(80.0, RED).at(MIDDLE);
    let masked = red().with_effect(Effect::mask(wings.map(Shape::rect)));
    let masked = game.with_context(|cx| cx.add(masked));
    assert_picture(&mut game, 0.0, |at| topmost(at - MIDDLE, &wings.map(|wing| (wing, RED))));

    let veil =
        Effect::image_mask(plain_image(4, 4, BLUE.with_alpha(0.6)), square(Vec2::ZERO, 20.0));
    game.with_context(|cx| {
        cx.remove(masked);
        cx.add(red().with_effect(veil).with_scale(vec2(2.0, 1.0)));
    });
    let seen = [(Rect::centered(MIDDLE, vec2(40.0, 20.0)), Color::rgb(0.6, 0.0, 0.0))];
    assert_picture(&mut game, 0.0, |at| topmost(at, &seen));
}

/// It logs where it is tapped, in its own space and in the world.
struct Pad(Painter, Log);

#[entity(extends(0: Painter), implements(Touchable))]
impl Entity for Pad {}

impl Touchable for Pad {
    fn on_touch(&mut self, touch: &Touch, _: &mut Context) -> Propagation {
        if touch.is_tap() {
            self.1.note(format!("{} {}", touch.position().round(), touch.world_position().round()));
        }
        Propagation::Continue
    }
}

fn pad(side: f32, place: Vec2, log: &Log) -> Pad {
    Pad(Painter::square(side, RED).at(place), log.clone())
}

#[test]
fn a_touch_on_a_view_reaches_what_it_shows_and_not_what_it_covers() {
    for (passes, expected) in [(true, "[2, -3] [1002, 497]"), (false, "")] {
        let (mut game, log) = (empty_game(), Log::default());
        game.with_context(|cx| {
            cx.add(pad(10.0, FAR, &log));
            cx.add(pad(100.0, MIDDLE, &log));
            let view = CameraView::new(Vec2::splat(40.0)).looking_at(FAR).with_zoom(2.0);
            cx.add_to(cx.hud(), if passes { view } else { view.without_touches() }.at(MIDDLE));
        });
        game.tap(MIDDLE + vec2(4.0, -6.0));
        game.tap(MIDDLE + vec2(15.0, 0.0));
        assert_eq!(log.take(), expected);
        game.tap(vec2(5.0, 5.0));
        assert_eq!(log.take(), "[-45, -45] [5, 5]");
    }
}

#[test]
fn what_a_mask_hides_cannot_be_touched() {
    let (mut game, log) = (empty_game(), Log::default());
    game.with_context(|cx| {
        let round = Effect::mask(Shape::circle(Vec2::ZERO, 20.0));
        let window = cx.add(Group::new().at(MIDDLE).with_effect(round));
        cx.add_to(window, pad(100.0, Vec2::ZERO, &log));
    });
    [13.0, 15.0].into_iter().for_each(|way| game.tap(MIDDLE + way));
    assert_eq!(log.take(), "[13, 13] [63, 63]");
}

#[test]
fn a_view_in_the_world_that_looks_at_itself_ends() {
    let mut game = empty_game();
    game.with_context(|cx| {
        cx.add(Painter::square(20.0, RED).at(MIDDLE));
        let view = CameraView::new(Vec2::splat(40.0)).looking_at(MIDDLE).with_zoom(0.5);
        cx.add(view.with_background(BLUE).at(MIDDLE));
    });
    game.tap(MIDDLE);
    let layers = [(square(MIDDLE, 10.0), RED), (square(MIDDLE, 40.0), BLUE)];
    assert_picture(&mut game, 0.0, |at| topmost(at, &layers));
}

#[test]
fn a_subtree_is_drawn_into_an_image_in_its_own_space() {
    let mut scene = Scene::new();
    scene.add(Painter::square(5_000.0, BLUE));
    let card = scene.add(Group::new().at(FAR).with_rotation(1.0));
    scene.add_to(card, Painter::square(4.0, RED).at(vec2(4.0, 2.0)));
    let image = scene.draw_to_image(card, Rect::new(0.0, 0.0, 8.0, 6.0), 2.0);
    let red = |x, y| (4..12).contains(&x) && y < 8;
    let expected = Image::from_fn(16, 12, |x, y| if red(x, y) { RED } else { Color::TRANSPARENT });
    assert!(image.pixels() == expected.pixels());
    assert_panics("cannot be drawn", || scene.draw_to_image(card, Rect::EVERYTHING, 1.0));
}

fn panned(log: &Log) -> Harness {
    let mut game = roomy_game();
    game.with_context(|cx| {
        let level = PanCamera::new(Rect::new(0.0, 0.0, 1_000.0, 800.0)).with_zoom_range(0.5..=3.0);
        let level = cx.add(level);
        cx.add_to(level, pad(100.0, vec2(300.0, 300.0), log));
    });
    game
}

#[test]
fn a_drag_pans_within_bounds_and_a_tap_reaches_the_level() {
    let log = Log::default();
    let mut game = panned(&log);
    game.touch(0, TouchPhase::Down, vec2(300.0, 300.0));
    game.touch(0, TouchPhase::Move, vec2(250.0, 270.0));
    game.advance(0.5);
    game.touch(0, TouchPhase::Up, vec2(250.0, 270.0));
    game.advance(0.5);
    assert_near(game.scene().camera().position, vec2(250.0, 230.0));
    game.tap(vec2(255.0, 270.0));
    assert_eq!(log.take(), "[5, 0] [305, 300]");

    game.drag(vec2(390.0, 100.0), vec2(10.0, 300.0), 0.1);
    game.advance(2.0);
    assert_near(game.scene().camera().position, vec2(800.0, 200.0));
}

#[test]
fn a_pinch_keeps_the_ground_under_both_fingers_as_far_as_the_zoom_goes() {
    let mut game = panned(&Log::default());
    let starts = [vec2(250.0, 200.0), vec2(290.0, 200.0)];
    (0..2).for_each(|finger| game.touch(finger, TouchPhase::Down, starts[finger as usize]));
    let ends = [vec2(200.0, 180.0), vec2(280.0, 180.0)];
    (0..2).for_each(|finger| game.touch(finger, TouchPhase::Move, ends[finger as usize]));
    for (start, end) in starts.into_iter().zip(ends) {
        assert_near(game.with_context(|cx| cx.screen_to_world(end)), start);
    }
    game.touch(0, TouchPhase::Move, vec2(0.0, 180.0));
    assert_eq!(game.scene().camera().zoom, 3.0);
}

#[test]
fn views_and_masks_from_a_prefab_come_back_from_a_snapshot() {
    const LEVEL: &str = r#"PanCamera(bounds: (0, 0, 300, 300), children: [
        MovingSprite(name: "rat", image: "page.png", components: [Motion(velocity: (9, 9))]),
        CameraView(position: (60, 60), size: (40, 40), target: "rat", effects: [Mask([Circle(radius: 9)])]),
    ])"#;
    assert_plays_on(
        &factory_with(&[]),
        9,
        |_, _| {},
        |factory, cx| _ = spawn_text(factory, LEVEL, cx),
    );
}
