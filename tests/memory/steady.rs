//! What a steady frame allocates, what a sprite takes, and what turnover leaves behind.

use footlight::prelude::*;

use crate::heap::{Usage, counted};

fn tile() -> Image {
    Image::from_fn(16, 16, |_, _| Color::WHITE)
}

fn scattered(image: &Image, cx: &mut Context, extent: f32) -> ImageSprite {
    ImageSprite::new(image).at(vec2(cx.random().range(0.0..extent), cx.random().range(0.0..extent)))
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut game = Harness::new(App::new("Steady", |cx: &mut Context| {
        let (image, sorted) = (tile(), cx.add(Group::y_sorted()));
        for number in 0..3_000 {
            let (mut sprite, way) =
                (scattered(&image, cx, 1_500.0), cx.random().direction() * 80.0);
            let (walk, pulse) =
                (Tween::move_by(way, 0.5), Tween::scale_by(Vec2::splat(2.0), 0.125));
            match number % 3 {
                0 => {}
                1 => _ = sprite.add_animation(walk.yoyo().forever()),
                _ => _ = sprite.add_animation(walk.alongside(pulse.yoyo()).yoyo().forever()),
            }
            cx.add_to(if number % 2 == 0 { sorted.id() } else { cx.root() }, sprite);
        }
        let menu = cx.add_to(cx.hud(), footlight::Layout::column());
        cx.attach(menu, Anchored::to(Anchor::CENTER));
        cx.add_to(menu, Button::new("Play", |_, _| {}));
        cx.add(
            TextSprite::new("Spinning")
                .at(vec2(200.0, 200.0))
                .with_animation(Tween::rotate_by(1.0, 1.0).forever()),
        );
        cx.add(Swing);
    }));
    game.advance(4.0);
    assert_eq!(counted(|| game.advance(2.0)).calls, 0);
    assert_eq!((game.stats().entities_updated, game.stats().entities_rendered), (2_002, 0));
}

/// Swings the camera round once a second.
struct Swing;

#[entity]
impl Entity for Swing {
    fn update(&mut self, cx: &mut Context) -> Activity {
        cx.camera_mut().position =
            400.0 + 100.0 * Vec2::from_angle(cx.elapsed() as f32 * std::f32::consts::TAU);
        Activity::Awake
    }
}

#[test]
fn an_image_sprite_in_a_scene_takes_at_most_400_bytes() {
    for count in [70_000, 100_000, 130_000] {
        let (mut game, image) = (Harness::new(App::new("Crowd", |_: &mut Context| {})), tile());
        let Usage { bytes, .. } = counted(|| {
            game.with_context(|cx| {
                for _ in 0..count {
                    let sprite = scattered(&image, cx, 5_000.0);
                    cx.add(sprite);
                }
            });
            // What loading needed is given back within a few frames.
            game.advance(0.25);
        });
        assert!(bytes / count <= 400, "{} bytes each, of {count}", bytes / count);
    }
}

#[test]
fn memory_is_flat_over_100_000_frames_of_turnover() {
    let (mut game, image) = (Harness::new(App::new("Turnover", |_: &mut Context| {})), tile());
    let mut passing = std::collections::VecDeque::new();
    let mut play = |frames| {
        for _ in 0..frames {
            game.with_context(|cx| {
                let sprite = scattered(&image, cx, 50_000.0);
                passing.push_back(cx.add(sprite));
                passing.drain(..passing.len().saturating_sub(200)).for_each(|id| _ = cx.remove(id));
            });
            game.frame(1.0 / 60.0);
        }
    };
    play(10_000);
    let Usage { bytes, .. } = counted(|| play(100_000));
    // A hash table may yet double once. A leak of one byte a frame would be six times this.
    assert!(bytes < 16_384, "{bytes} bytes more");
}
