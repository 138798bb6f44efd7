//! A tree and a text far larger than a game needs.

use footlight::Body;
use footlight::prelude::*;

use crate::support::*;

const DEPTH: usize = 10_000;

/// A phone's threads have about 1 MiB of stack, which a walk that recursed would use up.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap();
}

/// Returns the top and the bottom.
fn chain<T: Entity>(cx: &mut Context, link: impl Fn() -> T) -> (Handle<T>, Handle<T>) {
    let top = cx.add(link());
    (top, (1..DEPTH).fold(top, |parent, _| cx.add_to(parent, link())))
}

#[test]
fn a_tree_10_000_deep_is_drawn_touched_moved_and_removed() {
    on_a_small_stack(|| {
        let (mut game, log) = (empty_game(), Log::default());
        let clicks = log.clone();
        let (top, bottom) = game.with_context(|cx| {
            let (top, bottom) = chain(cx, || Group::y_sorted().at(vec2(1.0 / 256.0, 0.0)));
            let square = Painter::square(10.0, RED).at(vec2(0.0, 50.0));
            let leaf =
                cx.add_to(bottom, TouchButton::new(square, move |_, _| clicks.note("click")));
            cx.attach(leaf, Collider::new(Shape::circle(Vec2::ZERO, 5.0)));
            cx.attach(leaf, Body::kinematic(Shape::circle(Vec2::ZERO, 5.0)));
            (top, bottom)
        });
        // 10,000 / 256 is 39.06.
        assert_eq!(color_at(&mut game, 39, 50), RED);
        game.with_context(|cx| {
            cx[top].move_by(vec2(30.0, 0.0));
            cx.set_time_scale(top, 0.5);
            [true, false].into_iter().for_each(|paused| cx.set_paused(top, paused));
            assert!(cx.reparent(top, bottom).is_err() && cx.reparent(top, cx.hud()).is_ok());
        });
        game.tap(vec2(69.0, 50.0));
        assert_eq!(log.take(), "click");
        assert!(format!("{game:?}").lines().count() > DEPTH);

        game.with_context(|cx| cx.remove(top));
        assert!(!game.scene().contains(bottom) && color_at(&mut game, 69, 50) == Color::BLACK);
        game.with_context(|cx| chain(cx, Group::new));
    });
}

#[test]
fn layouts_clips_and_effects_can_be_10_000_deep() {
    on_a_small_stack(|| {
        let clipped = || Layout::column().with_clip(Rect::new(-500.0, -500.0, 1_000.0, 1_000.0));
        let flattened = || Layout::row().with_effect(Effect::flatten());
        for link in [Layout::column, clipped, flattened] {
            let mut game = empty_game();
            game.with_context(|cx| {
                let (top, bottom) = chain(cx, link);
                cx.attach(top, Anchored::to(Anchor::CENTER));
                cx.add_to(bottom, Painter::square(10.0, RED));
            });
            game.advance(FRAME);
            assert_eq!(color_at(&mut game, 50, 50), RED);
        }
    });
}

#[test]
fn a_text_of_1_mb_is_laid_out_and_drawn_whatever_it_holds() {
    for (piece, count) in [
        ("word ", 200_000),
        ("m", 1_000_000),
        ("a\n", 500_000),
        ("אב c ", 143_000),
        ("\u{301}", 500_000),
    ] {
        let text = piece.repeat(count);
        let sprite = TextSprite::new("").with_max_width(90.0).with_anchor(Anchor::TOP_LEFT);
        let mut game = empty_game();
        let sprite = game.with_context(|cx| cx.add(sprite.at(vec2(20.0, 0.0))));
        game.with_context(|cx| cx[sprite].set_text(&text));
        let ink = |text: &str| text.chars().filter(|letter| !letter.is_whitespace()).count();
        assert_eq!(game.scene()[sprite].layout().lines().map(ink).sum::<usize>(), ink(&text));
        assert!(game.screenshot().pixels().iter().any(|pixel| pixel[0] > 128), "{piece:?}");
    }
}
