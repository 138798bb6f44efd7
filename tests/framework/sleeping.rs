//! Still things cost nothing, and what is cached stays true.

use std::cell::Cell;
use std::rc::Rc;

use footlight::prelude::*;

use crate::support::*;

/// How many entities the next frame updates, and how many it renders.
fn next_frame(game: &mut Harness) -> (usize, usize) {
    game.frame(FRAME);
    (game.stats().entities_updated, game.stats().entities_rendered)
}

#[test]
fn an_entity_sleeps_until_it_is_fetched_mutably() {
    let mut game = empty_game();
    let sprite = game.with_context(|cx| cx.add(Painter::square(10.0, RED)));
    assert_eq!([next_frame(&mut game), next_frame(&mut game)], [(1, 1), (0, 0)]);

    game.with_context(|cx| _ = cx[sprite].position());
    assert_eq!(next_frame(&mut game), (0, 0));
    game.with_context(|cx| _ = cx.get_mut(sprite));
    assert_eq!([next_frame(&mut game), next_frame(&mut game)], [(1, 1), (0, 0)]);
    assert_eq!(game.stats().quads, 1);
}

#[test]
fn a_handler_keeps_it_awake_until_it_finishes() {
    let mut game = empty_game();
    let once = ImageAnimation::new([0]).with_frame_delay(2.5 * FRAME).with_trend(Trend::Once);
    game.with_context(|cx| cx.add(ImageSprite::new(plain_image(4, 4, RED)).with_animation(once)));
    assert_eq!([(); 4].map(|()| next_frame(&mut game).0), [1, 1, 1, 0]);
}

#[test]
fn moving_a_parent_or_the_camera_neither_wakes_nor_renders_a_child() {
    let mut game = empty_game();
    let parent = game.with_context(|cx| {
        let parent = cx.add(Group::new());
        cx.add_to(parent, Painter::square(10.0, RED));
        parent
    });
    game.advance(0.1);
    game.with_context(|cx| {
        cx[parent].move_by(vec2(20.0, 20.0));
        cx.camera_mut().position.x -= 30.0;
    });
    assert_eq!(next_frame(&mut game), (1, 0));
    assert_eq!(color_at(&mut game, 50, 20), RED);
}

#[test]
fn what_render_reads_from_the_canvas_is_a_dependency() {
    let (log, mut game) = (Log::default(), empty_game());
    let (scale_log, rect_log) = (log.clone(), log.clone());
    game.with_context(|cx| {
        cx.add(Painter::new(move |canvas| {
            scale_log.note(format!("scale {}", canvas.pixel_scale()))
        }));
        cx.add(Painter::new(move |canvas| {
            rect_log.note(format!("from {}", canvas.visible_rect().min))
        }));
    });
    game.advance(0.1);
    assert_eq!(log.take(), "scale 1, from [0, 0]");

    game.with_context(|cx| cx.camera_mut().position.x += 8.0);
    game.advance(0.1);
    assert_eq!(log.take(), "from [8, 0]");

    game.with_context(|cx| cx.camera_mut().zoom = 2.0);
    game.advance(0.1);
    assert_eq!(log.take(), "scale 2, from [33, 25]");
}

#[test]
fn a_volatile_entity_follows_shared_state_even_from_off_screen() {
    struct Marker(Sprite, Rc<Cell<Vec2>>);

    #[entity(extends(0: Sprite), implements(Renderable))]
    impl Entity for Marker {}

    #[inherit]
    impl Renderable for Marker {
        fn render(&self, canvas: &mut Canvas) {
            canvas.rect(self.bounds(), RED);
        }

        fn bounds(&self) -> Rect {
            Rect::centered(self.1.get(), Vec2::splat(4.0))
        }

        fn is_volatile(&self) -> bool {
            true
        }
    }

    let (place, mut game) = (Rc::new(Cell::new(Vec2::splat(-500.0))), empty_game());
    game.with_context(|cx| cx.add(Marker(Sprite::new(), Rc::clone(&place))));
    game.advance(0.1);
    for x in [20, 70] {
        place.set(vec2(x as f32, 50.0));
        assert_eq!(next_frame(&mut game), (0, 1));
        assert_eq!(color_at(&mut game, x, 50), RED);
    }
}
