//! The harness itself.

use footlight::prelude::*;

use crate::support::*;

#[test]
fn advance_passes_exactly_the_time_it_is_given() {
    let (log, mut game) = (Log::default(), empty_game());
    game.with_context(|cx| cx.add(Scripted::logging(&log, "x")));
    game.advance(0.5);
    assert_eq!(log.take().matches("Update").count(), 30);
    game.advance(0.025);
    assert!((game.with_context(|cx| cx.elapsed()) - 0.525).abs() < 1e-6);
}

#[test]
fn a_drag_arrives_as_one_move_for_each_frame() {
    struct Follower(Painter, u32);

    #[entity(extends(0: Painter), implements(Touchable))]
    impl Entity for Follower {}

    impl Touchable for Follower {
        fn on_touch(&mut self, touch: &Touch, _: &mut Context) -> Propagation {
            self.1 += u32::from(touch.phase() == TouchPhase::Move);
            self.move_by(touch.delta());
            Propagation::Stop
        }
    }

    let mut game = empty_game();
    let follower = game.with_context(|cx| cx.add(Follower(Painter::square(10.0, RED), 0)));
    game.drag(vec2(1.0, 1.0), vec2(61.0, 31.0), 0.25);
    assert_near(game.scene()[follower].position(), vec2(60.0, 30.0));
    assert_eq!(game.scene()[follower].1, 15);
}

#[test]
fn a_failed_golden_frame_leaves_the_frame_and_the_difference() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let mut game = empty_game();
    assert_panics("frame.png: cannot read it", || game.assert_frame(file("frame.png")));
    std::fs::rename(file("frame.actual.png"), file("frame.png")).unwrap();

    let dot = game.with_context(|cx| cx.add(Painter::square(2.0, RED).at(vec2(31.0, 41.0))));
    assert_panics(
        "4 pixels are off by more than 2 levels, and 0 may be; the first is at (30, 40)",
        || {
            game.assert_frame(file("frame.png"));
        },
    );
    let difference = Image::load(file("frame.diff.png")).unwrap();
    assert_eq!(
        [difference.pixel(30, 40), difference.pixel(29, 40)],
        [Color::hex(0xff00ff), Color::BLACK].map(Some)
    );

    game.with_context(|cx| cx.remove(dot));
    game.assert_frame(file("frame.png"));
    assert!(!file("frame.actual.png").exists() && !file("frame.diff.png").exists());

    game.resize(50, 100);
    assert_panics("the size is 50×100 and should be 100×100", || {
        game.assert_frame(file("frame.png"))
    });
}

#[test]
fn text_is_tapped_wherever_the_camera_shows_it() {
    let (mut game, log) = (roomy_game(), Log::default());
    game.with_context(|cx| {
        cx.camera_mut().position = vec2(1_000.0, 0.0);
        let (label, log) = (TextSprite::new("Far").with_anchor(Anchor::TOP_LEFT), log.clone());
        cx.add_to(cx.hud(), logging_button(&log, "Near").at(vec2(60.0, 40.0)));
        cx.add(TouchButton::new(label.at(vec2(1_050.0, 50.0)), move |button, _| {
            log.note(button.text())
        }));
    });
    ["Far", "Near"].into_iter().for_each(|text| game.tap_text(text));
    assert_eq!(log.take(), "Far, Near");
    game.with_context(|cx| {
        let list = cx.add_to(
            cx.hud(),
            ScrollList::new(Layout::column().with_size(vec2(90.0, 60.0))).at(vec2(300.0, 40.0)),
        );
        ["1", "2", "3"].map(|name| cx.add_to(list, logging_button(&log, name)))
    });
    game.advance(FRAME);
    assert_panics("`3` is hidden, clipped or off screen", || game.tap_text("3"));
    assert_panics("nothing has the text `near`; did you mean `Near`?", || game.tap_text("near"));
}
