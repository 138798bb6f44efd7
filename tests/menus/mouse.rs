//! Hover, the other buttons, and on-screen controls.

use footlight::prelude::*;
use footlight::{Click, Hover, MouseButton, StageEvent};

use crate::support::*;

#[test]
fn hover_and_the_other_buttons_reach_the_entity_beneath_or_else_the_root() {
    let (mut game, (log, heard)) = (game(), logs());
    let button = show(&mut game, Button::new("Tower", |_, _| panic!("that is the left button's")));
    for (target, name) in [(button.id(), "tower"), (game.scene().root(), "root")] {
        let (hovers, clicks) = (log.clone(), log.clone());
        game.with_context(|cx| {
            cx.listen_to(target, 0, move |hover: &mut Hover, _| {
                hovers.note(format!("{name}:{:?}", hover.phase))
            });
            cx.listen_to(target, 0, move |click: &mut Click, cx| {
                assert_eq!(cx.mouse().is_down(click.button), click.is_down);
                clicks.note(format!("{name}:{:?}:{}", click.button, click.is_down));
            });
        });
    }
    game.hover(MIDDLE + 1.0);
    game.click(MouseButton::Right, MIDDLE);
    assert!(game.scene()[button].is_hovered());
    game.click(MouseButton::Middle, Vec2::ONE);
    assert_eq!(game.with_context(|cx| cx.mouse().screen_position()), Some(Vec2::ONE));
    game.tap(Vec2::ONE);
    assert_eq!(
        heard.take(),
        "tower:Enter tower:Move tower:Right:true tower:Right:false tower:Exit root:Enter root:Middle:true root:Middle:false root:Exit"
    );
}

#[test]
fn on_screen_controls_show_only_while_the_player_uses_touch() {
    let controls = || Controls::new().with_action("jump", [Key::J.into()]);
    let others: [fn(&mut Harness); 3] = [
        |game| game.press(Key::A),
        |game| game.press_pad(PadButton::North),
        |game| game.hover(Vec2::ONE),
    ];
    for (use_another, is_pinned) in
        others.into_iter().flat_map(|other| [(other, false), (other, true)])
    {
        let mut game = Harness::new(app().with_controls(if is_pinned {
            controls().with_on_screen_controls_always()
        } else {
            controls()
        }));
        let stick = show(&mut game, VirtualStick::fixed("ui"));
        let hidden = show(&mut game, VirtualStick::fixed("ui"));
        let button = show(&mut game, ActionButton::new("jump", ShapeSprite::circle(20.0)));
        game.with_context(|cx| cx[hidden].set_visible(false));
        let shown = |game: &Harness| {
            [
                game.scene()[stick].is_visible(),
                game.scene()[button].is_visible(),
                game.scene()[hidden].is_visible(),
            ]
        };
        game.send(StageEvent::PadStick {
            pad: 0,
            stick: footlight::PadStick::Left,
            position: vec2(0.05, 0.0),
        });
        game.frame(0.0);
        assert_eq!(shown(&game), [true, true, false]);
        assert_eq!(labels(&game, footlight::Role::Stick), ["ui"]);
        use_another(&mut game);
        assert_eq!(shown(&game), [is_pinned, is_pinned, false]);
        game.touch(0, TouchPhase::Down, MIDDLE);
        assert!(
            shown(&game) == [true, true, false]
                && game.with_context(|cx| cx.controls().is_down("jump"))
        );
    }
}
