//! Rows, columns and anchors.

use footlight::Insets;
use footlight::prelude::*;

use crate::support::*;

fn block(width: f32, height: f32) -> Widget {
    Widget::new().with_size(vec2(width, height))
}

#[track_caller]
fn assert_box(game: &Harness, entity: impl Into<EntityId>, [x, y, width, height]: [f32; 4]) {
    let area = game.scene().world_bounds(entity).unwrap();
    assert_near(area.min, vec2(x, y));
    assert_near(area.size(), vec2(width, height));
}

#[test]
fn a_row_shares_spare_room_and_stretches_only_widgets() {
    let mut game = roomy_game();
    let children = game.with_context(|cx| {
        let row = cx.add(Layout::row().with_gap(10.0).with_padding(5.0));
        cx.attach(row, Anchored::to(Anchor::TOP).with_relative_size(vec2(1.0, 0.25)));
        let picture = ImageSprite::new(plain_image(10, 10, RED))
            .with_anchor(Anchor::BOTTOM_RIGHT)
            .with_scale(vec2(4.0, 2.0));
        [
            cx.add_to(row, block(20.0, 30.0)).id(),
            cx.add_to(row, picture).id(),
            cx.add_to(row, Widget::new().with_grow(1.0)).id(),
            cx.add_to(row, Widget::new().with_grow(2.0)).id(),
        ]
    });
    game.advance(FRAME);
    let expected = [
        [5.0, 35.0, 20.0, 30.0],
        [35.0, 40.0, 40.0, 20.0],
        [85.0, 5.0, 100.0, 90.0],
        [195.0, 5.0, 200.0, 90.0],
    ];
    children.into_iter().zip(expected).for_each(|(child, area)| assert_box(&game, child, area));

    game.with_context(|cx| cx[children[1]].expect::<Sprite>().set_visible(false));
    game.with_context(|cx| cx.remove(children[2]));
    game.advance(FRAME);
    assert_box(&game, children[3], [35.0, 5.0, 360.0, 90.0]);
    game.advance(0.1);
    assert_eq!(
        (game.stats().entities_updated, game.stats().entities_rendered),
        (0, 0),
        "a still layout sleeps"
    );
}

#[test]
fn nested_layouts_settle_in_one_frame_whatever_order_they_were_made_in() {
    let mut game = roomy_game();
    let (outer, last) = game.with_context(|cx| {
        let inner = cx.add(Layout::row().with_gap(0.0));
        let outer =
            cx.add(Layout::column().with_gap(0.0).with_align(Anchor::RIGHT).at(vec2(100.0, 100.0)));
        cx.add_to(outer, block(100.0, 10.0));
        cx.reparent(inner, outer).unwrap();
        cx.add_to(inner, block(20.0, 30.0));
        (outer, cx.add_to(inner, block(40.0, 10.0)))
    });
    game.advance(FRAME);
    assert_box(&game, outer, [50.0, 80.0, 100.0, 40.0]);
    assert_box(&game, last, [90.0, 100.0, 40.0, 10.0]);
}

#[test]
fn what_is_anchored_stays_inside_the_insets_through_rotation() {
    let mut game = roomy_game();
    let (corner, page) = game.with_context(|cx| {
        let (corner, page) = (
            cx.add_to(cx.hud(), Painter::square(20.0, RED)),
            cx.add_to(cx.hud(), block(5_000.0, 100.0)),
        );
        cx.attach(corner, Anchored::to(Anchor::TOP_RIGHT).with_margin(4.0));
        cx.attach(page, Anchored::to(Anchor::BOTTOM));
        (corner, page)
    });
    // With no frame between, as when a phone asks for a picture at once.
    game.resize(400, 800);
    game.set_insets(Insets::new(0, 50, 0, 30));
    assert_box(&game, corner, [376.0, -146.0, 20.0, 20.0]);
    assert_box(&game, page, [0.0, 470.0, 400.0, 100.0]);
    game.resize(800, 400);
    game.set_insets(Insets::new(30, 0, 50, 0));
    assert_box(&game, corner, [526.0, 4.0, 20.0, 20.0]);
    assert_box(&game, page, [-170.0, 300.0, 720.0, 100.0]);
}

#[test]
fn a_badge_keeps_to_its_widget_and_takes_no_room() {
    let mut game = roomy_game();
    let (column, badge) = game.with_context(|cx| {
        let column = cx.add(Layout::column());
        cx.add_to(column, block(60.0, 40.0));
        let badge = cx.add_to(column, Painter::square(10.0, RED));
        cx.attach(badge, Anchored::to(Anchor::TOP_RIGHT));
        (column, badge)
    });
    game.advance(FRAME);
    assert_box(&game, column, [-30.0, -20.0, 60.0, 40.0]);
    assert_box(&game, badge, [20.0, -20.0, 10.0, 10.0]);
}

#[test]
fn a_row_that_is_too_long_squeezes_its_widgets() {
    let mut game = roomy_game();
    let buttons = game.with_context(|cx| {
        let row = cx.add(Layout::row().with_gap(0.0));
        cx.attach(row, Anchored::to(Anchor::TOP));
        [(); 2]
            .map(|()| cx.add_to(row, Button::new("Geschwindigkeitsbegrenzung aufheben", |_, _| {})))
    });
    game.advance(FRAME);
    assert_box(&game, buttons[1], [200.0, 0.0, 200.0, 48.0]);
}
