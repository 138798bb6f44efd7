//! What a panel, a disabled layout and a field that is typed in keep from the game.

use footlight::prelude::*;
use footlight::{StageEvent, Wheel};

use crate::support::*;

const MIDDLE: Vec2 = vec2(200.0, 200.0);
/// In the menu, and on none of its children.
const MARGIN: Vec2 = vec2(110.0, 110.0);

/// A menu over a field that logs what reaches it.
fn game_under(menu: impl Entity, log: &Log) -> (Harness, EntityId) {
    let mut game = roomy_game();
    let menu = game.with_context(|cx| {
        let (taps, turns) = (log.clone(), log.clone());
        cx.add(TouchButton::new(Painter::square(400.0, BLUE).at(MIDDLE), move |_, _| {
            taps.note("field")
        }));
        cx.listen_to(cx.root(), 0, move |_: &mut Wheel, _| turns.note("wheel"));
        cx.add_to(cx.hud(), menu).id()
    });
    (game, menu)
}

fn column() -> Layout {
    Layout::column().with_size(Vec2::splat(200.0)).at(MIDDLE)
}

#[test]
fn a_background_keeps_touches_and_the_wheel_from_what_lies_beneath() {
    let log = Log::default();
    let noter = log.clone();
    let card = TouchButton::new(column().with_background(RED), move |_, _| noter.note("card"));
    for ((mut game, menu), expected) in [
        (game_under(column(), &log), "field, wheel"),
        (game_under(column().with_background(RED), &log), ""),
        (game_under(Plain(column().with_background(RED)), &log), ""),
        (game_under(card, &log), "card"),
    ] {
        game.with_context(|cx| cx.add_to(menu, logging_button(&log, "Buy")));
        game.advance(0.1);
        game.tap(MARGIN);
        game.send(StageEvent::Wheel { pixel: MARGIN, notches: Vec2::Y });
        game.frame(FRAME);
        assert_eq!(log.take(), expected);

        game.tap_text("Buy");
        game.tap(vec2(50.0, 50.0));
        game.with_context(|cx| cx[menu].expect::<dyn Renderable>().set_visible(false));
        game.tap(MARGIN);
        assert_eq!(log.take(), "Buy, field, field");
    }
}

#[test]
fn all_inside_a_disabled_layout_is_deaf_and_its_widgets_are_faint() {
    let log = Log::default();
    let (mut game, menu) = game_under(column(), &log);
    let (button, icon) = game.with_context(|cx| {
        let (row, noter) = (cx.add_to(menu, Layout::row()), log.clone());
        let icon = TouchButton::new(Painter::square(48.0, RED), move |_, _| noter.note("icon"));
        (cx.add_to(row, logging_button(&log, "Buy")), cx.add_to(row, icon))
    });
    game.advance(0.1);
    let try_all = |game: &mut Harness| {
        game.tap(game.place_of(button));
        game.tap(game.place_of(icon));
        game.with_context(|cx| cx.focus(button));
        game.frame(FRAME);
        game.press(Key::Enter);
        game.with_context(|cx| cx.clear_focus());
        game.frame(FRAME);
        (log.take(), game.screenshot())
    };
    let enable = |game: &mut Harness, widget: EntityId, is_enabled| {
        game.with_context(|cx| cx[widget.cast::<Widget>()].set_enabled(is_enabled));
    };

    // A finger that is down already does not click either.
    game.touch(0, TouchPhase::Down, game.place_of(button));
    enable(&mut game, menu, false);
    game.touch(0, TouchPhase::Up, game.place_of(button));
    let (heard, within_disabled) = try_all(&mut game);
    assert_eq!(heard, "");

    enable(&mut game, menu, true);
    assert_eq!(try_all(&mut game).0, "Buy, icon, Buy");
    enable(&mut game, button.id(), false);
    assert_eq!(try_all(&mut game).1.pixels(), within_disabled.pixels());
}

#[test]
fn keys_that_are_typed_into_a_field_work_none_of_the_games_actions() {
    let controls = Controls::new().with_action("jump", [Key::W.into(), PadButton::North.into()]);
    let mut game = Harness::new(empty_app().with_controls(controls));
    let jumps = |game: &mut Harness| {
        game.key_down(Key::W);
        let is_down = game.with_context(|cx| cx.controls().is_down("jump"));
        game.key_up(Key::W);
        is_down
    };
    let ends: [fn(&mut Harness, EntityId); 3] = [
        |game, _| game.press(Key::Enter),
        |game, _| game.with_context(|cx| cx.clear_focus()),
        |game, field| _ = game.with_context(|cx| cx.remove(field)),
    ];
    for end in ends {
        let field = game.with_context(|cx| cx.add(TextField::new("")).id());
        game.with_context(|cx| cx.focus(field));
        assert!(!jumps(&mut game));
        game.pad_down(PadButton::North);
        assert!(game.with_context(|cx| cx.controls().is_down("jump")));
        game.pad_up(PadButton::North);
        end(&mut game, field);
        assert!(jumps(&mut game));
    }
}
