//! Lists and pagers.

use footlight::StageEvent;
use footlight::prelude::*;

use crate::support::*;

const MIDDLE: Vec2 = vec2(200.0, 200.0);

/// Forty buttons, each 50 high, from the top of the screen down.
fn add_list(cx: &mut Context, parent: EntityId, log: &Log) -> Handle<ScrollList> {
    let list = cx.add_to(parent, ScrollList::new(Layout::column().with_gap(2.0).with_padding(0.0)));
    (0..40).for_each(|number| _ = cx.add_to(list, logging_button(log, &number.to_string())));
    list
}

fn with_list(log: &Log) -> (Harness, Handle<ScrollList>) {
    let mut game = roomy_game();
    let list = game.with_context(|cx| add_list(cx, cx.root(), log));
    game.with_context(|cx| cx.attach(list, Anchored::fill()));
    game.advance(FRAME);
    (game, list)
}

fn drag_and_rest(game: &mut Harness, offset: Vec2) {
    game.touch(0, TouchPhase::Down, MIDDLE + 20.0);
    game.touch(0, TouchPhase::Move, MIDDLE + 20.0 + offset);
    game.advance(0.2);
    game.touch(0, TouchPhase::Up, MIDDLE + 20.0 + offset);
    game.advance(1.0);
}

#[test]
fn a_list_is_dragged_by_its_buttons_and_stops_at_its_ends() {
    let log = Log::default();
    let (mut game, list) = with_list(&log);
    drag_and_rest(&mut game, vec2(0.0, 100.0));
    drag_and_rest(&mut game, vec2(10.0, -150.0));
    game.tap(vec2(200.0, 10.0));
    assert_eq!((game.scene()[list].offset(), log.take()), (150.0, "3".into()));
    game.with_context(|cx| cx[list].set_offset(f32::INFINITY));
    game.advance(FRAME);
    game.send(StageEvent::Wheel { pixel: MIDDLE, notches: vec2(0.0, -2.0) });
    game.advance(FRAME);
    assert_eq!(game.scene()[list].offset(), 1_998.0 - 400.0 - 96.0);
}

#[test]
fn a_glide_goes_as_far_at_any_frame_rate_and_a_touch_stops_it_without_a_click() {
    let log = Log::default();
    for dt in [1.0 / 120.0, 0.1] {
        let (mut game, list) = with_list(&log);
        game.drag(vec2(200.0, 320.0), vec2(200.0, 140.0), 0.2);
        (0..(4.0 / dt) as u32).for_each(|_| game.frame(dt));
        // 900 units a second glide a third of that, less the last crawl.
        assert!(
            (game.scene()[list].offset() - (180.0 + 300.0)).abs() < 5.0,
            "{}",
            game.scene()[list].offset()
        );
        assert_eq!(game.stats().entities_updated, 0);

        game.drag(vec2(200.0, 320.0), vec2(200.0, 140.0), 0.2);
        game.tap(MIDDLE + 20.0);
        let stopped = game.scene()[list].offset();
        game.advance(1.0);
        assert_eq!((game.scene()[list].offset(), log.take()), (stopped, String::new()));
    }
}

#[test]
fn the_focus_scrolls_a_list_and_what_is_clipped_cannot_be_touched() {
    let log = Log::default();
    let (mut game, list) = with_list(&log);
    (0..12).for_each(|_| game.press(Key::Down));
    game.advance(FRAME);
    game.press(Key::Enter);
    assert_eq!(
        (game.scene()[list].offset(), log.take()),
        (11.0 * 50.0 + 48.0 - 400.0, "11".into())
    );
    game.with_context(|cx| {
        cx.swap_component::<Anchored>(list, Anchored::fill().with_margin(100.0))
    });
    game.advance(FRAME);
    game.tap(vec2(200.0, 350.0));
    assert_eq!(log.take(), "");
}

#[test]
fn a_slider_in_a_list_in_a_pager_each_take_their_own_drags() {
    let log = Log::default();
    let mut game = roomy_game();
    let (pager, list, slider) = game.with_context(|cx| {
        let pager = cx.add(Pager::new(Layout::row().with_padding(0.0)));
        cx.attach(pager, Anchored::fill());
        let list = add_list(cx, pager.id(), &log);
        cx.add_to(pager, Widget::new());
        let fifth = cx.children(list).nth(4).unwrap();
        let slider = cx.add_to(fifth, Slider::new(0.0..=1.0, 0.0, |_, _| {}));
        (pager, list, slider)
    });
    game.advance(FRAME);
    let state = |game: &Harness| {
        (game.scene()[slider].value(), game.scene()[list].offset(), game.scene()[pager].page())
    };
    drag_and_rest(&mut game, vec2(150.0, 20.0));
    assert_eq!(state(&game), (1.0, 0.0, 0));
    drag_and_rest(&mut game, vec2(-20.0, -100.0));
    assert_eq!(state(&game), (1.0, 100.0, 0));
    drag_and_rest(&mut game, vec2(-210.0, 0.0));
    assert_eq!((state(&game), log.take()), ((1.0, 100.0, 1), String::new()));
}

#[test]
fn a_pager_turns_by_a_flick_or_the_focus_and_keeps_its_page_through_a_resize() {
    let log = Log::default();
    let (mut game, turns) = (roomy_game(), log.clone());
    let pages = game.with_context(|cx| {
        let pager = cx.add(
            Pager::new(Layout::row())
                .on_change(move |pager, _| turns.note(pager.page().to_string())),
        );
        cx.attach(pager, Anchored::fill());
        ["a", "b", "c"].map(|name| cx.add_to(pager, logging_button(&log, name)))
    });
    game.advance(FRAME);
    drag_and_rest(&mut game, vec2(-150.0, 0.0));
    game.tap(MIDDLE);
    game.drag(MIDDLE, MIDDLE - vec2(40.0, 0.0), 0.1);
    game.advance(1.0);
    game.resize(900, 400);
    assert_near(game.scene().world_position(pages[1]).unwrap(), MIDDLE);
    game.with_context(|cx| cx.focus(pages[1]));
    [Key::Right, Key::Right, Key::Enter].into_iter().for_each(|key| game.press(key));
    game.advance(1.0);
    assert_near(game.scene().world_position(pages[2]).unwrap(), MIDDLE);
    assert_eq!((log.take().as_str(), game.stats().entities_updated), ("a, 1, 2, c", 0));
}

#[test]
fn keys_go_through_pages_and_lines_of_plain_text_both_ways() {
    let (log, mut game) = (Log::default(), roomy_game());
    let (pager, list) = game.with_context(|cx| {
        let pager = cx.add(Pager::new(Layout::row()));
        cx.attach(pager, Anchored::fill());
        (0..2).for_each(|_| _ = cx.add_to(pager, TextSprite::new("How to play")));
        let list = cx.add_to(pager, ScrollList::new(Layout::column()));
        (0..60).for_each(|_| _ = cx.add_to(list, TextSprite::new("Credits")));
        cx.add_to(list, logging_button(&log, "OK"));
        (pager, list)
    });
    game.advance(FRAME);
    let mut press = |key, times| {
        (0..times).for_each(|_| game.press(key));
        (game.scene()[pager].page(), game.scene()[list].offset())
    };
    assert_eq!(
        [press(Key::Right, 2), press(Key::Right, 1), press(Key::Down, 2)],
        [(1, 0.0), (2, 0.0), (2, 96.0)]
    );
    let (_, end) = press(Key::Down, 60);
    press(Key::Enter, 1);
    assert_eq!([press(Key::Up, 3), press(Key::Left, 2)], [(2, end - 144.0), (0, end - 144.0)]);
    assert_eq!(log.take(), "OK");
}

#[test]
fn the_focus_neither_acts_on_nor_jumps_to_what_is_out_of_sight() {
    let (log, mut game) = (Log::default(), roomy_game());
    let (pager, footer) = game.with_context(|cx| {
        let screen = cx.add(Layout::column());
        cx.attach(screen, Anchored::fill());
        let pager = cx.add_to(screen, Pager::new(Layout::row().with_grow(1.0)));
        let first = cx.add_to(pager, logging_button(&log, "first"));
        cx.focus(first);
        add_list(cx, pager.id(), &log);
        (pager, cx.add_to(screen, logging_button(&log, "footer")))
    });
    game.advance(0.1);
    drag_and_rest(&mut game, vec2(-210.0, 0.0));
    [Key::Enter, Key::Enter].into_iter().for_each(|key| game.press(key));
    game.with_context(|cx| cx.focus(footer));
    [Key::Down, Key::Enter, Key::Up, Key::Enter].into_iter().for_each(|key| game.press(key));
    assert_eq!((log.take().as_str(), game.scene()[pager].page()), ("0, footer, 5", 1));
}

#[test]
fn a_list_keeps_the_focus_in_sight_when_a_keyboard_comes_up() {
    let (mut game, list) = with_list(&Log::default());
    let eighth = game.scene().children(list).nth(7).unwrap();
    game.with_context(|cx| cx.focus(eighth));
    game.advance(0.1);
    game.set_insets(footlight::Insets::new(0, 0, 0, 200));
    game.advance(0.1);
    assert_eq!(game.scene()[list].offset(), 7.0 * 50.0 + 48.0 - 200.0);
}

#[test]
fn a_row_can_be_held_or_swiped_without_clicking_and_still_scrolls_its_list() {
    let (log, mut game) = (Log::default(), roomy_game());
    let (holds, swipes) = (log.clone(), log.clone());
    let row = GestureDetector::new(logging_button(&log, "click").with_size(vec2(0.0, 900.0)))
        .with_axis(Vec2::X)
        .on_long_press(move |_, _, _| holds.note("hold"))
        .on_fling(move |_, _, _| swipes.note("swipe"));
    let list = game.with_context(|cx| {
        let list = cx.add(ScrollList::new(Layout::column()));
        cx.attach(list, Anchored::fill());
        cx.add_to(list, row);
        list
    });
    game.advance(FRAME);
    game.drag(MIDDLE, MIDDLE, 0.6);
    game.drag(MIDDLE, MIDDLE + vec2(90.0, 10.0), 0.1);
    game.tap(MIDDLE);
    drag_and_rest(&mut game, vec2(10.0, -90.0));
    assert_eq!((log.take().as_str(), game.scene()[list].offset()), ("hold, swipe, click", 90.0));
}
