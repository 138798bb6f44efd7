//! Sounds that come from entities.

use std::f32::consts::PI;

use footlight::prelude::*;
use footlight::{Ears, Factory, Playback, Soundable};

use crate::sound::{level, now, ramp};
use crate::support::*;

fn hum() -> Playback {
    Playback::new(level(0.1, 0.5)).looping().with_range(100.0, 300.0)
}

/// With the listener at the origin, and a source there too.
fn with_source(playback: Playback) -> (Harness, Handle<Sprite>) {
    let mut game = empty_game();
    let source = game.with_context(|cx| {
        let (listener, source) = (cx.add(Sprite::new()), cx.add(Sprite::new()));
        cx.attach(listener, Ears::new());
        cx.attach(source, Soundable::playing(playback));
        source
    });
    (game, source)
}

/// What the manual says is heard of `hum` from there.
fn expected(offset: Vec2) -> Vec2 {
    let volume = (1.0 - ((offset.length() - 100.0) / 200.0).clamp(0.0, 1.0)).powi(2);
    let pan = (offset.x / 300.0).clamp(-1.0, 1.0);
    0.5 * volume * vec2((1.0 - pan).sqrt(), (1.0 + pan).sqrt())
}

fn voices(game: &mut Harness) -> usize {
    game.with_context(|cx| cx.audio().voice_count())
}

#[test]
fn volume_and_pan_follow_the_place() {
    let (mut game, source) = with_source(hum());
    for (x, y) in
        [(0, 0), (90, 0), (0, 200), (-150, 0), (120, -160), (300, 0), (0, 9_000), (-30, 40)]
    {
        let place = vec2(x as f32, y as f32);
        game.with_context(|cx| cx[source].set_position(place));
        assert_near(now(&mut game), expected(place));
        assert_eq!(voices(&mut game), usize::from(place.length() < 300.0));
    }
}

#[test]
fn a_source_is_heard_from_the_camera_as_it_is_seen() {
    let mut game = empty_game();
    game.with_context(|cx| {
        let parent = cx.add(Group::new().at(vec2(1_000.0, 0.0)));
        let source = cx.add_to(parent, Sprite::new().at(vec2(150.0, 0.0)));
        cx.attach(source, Soundable::playing(hum()));
        cx.camera_mut().position = vec2(1_000.0, 0.0);
    });
    assert_near(now(&mut game), expected(vec2(150.0, 0.0)));
    game.with_context(|cx| cx.camera_mut().rotation = PI);
    assert_near(now(&mut game), expected(vec2(-150.0, 0.0)));
}

#[test]
fn a_sound_ends_with_its_owner_its_component_or_a_stop() {
    let endings: [fn(EntityId, &mut Context); 3] = [
        |source, cx| _ = cx.remove(source),
        |source, cx| _ = cx.detach::<Soundable>(source),
        |source, cx| cx.component_mut::<Soundable>(source).unwrap().stop(),
    ];
    for end in endings {
        let (mut game, source) = with_source(hum());
        assert_near(now(&mut game), Vec2::splat(0.5));
        assert_eq!(game.stats().entities_updated, 0);
        game.with_context(|cx| end(source.id(), cx));
        assert_eq!((now(&mut game), voices(&mut game)), (Vec2::ZERO, 0));
    }
}

#[test]
fn a_sound_stands_still_while_its_owner_is_paused_or_its_screen_is_covered() {
    let (mut game, source) = with_source(ramp().into());
    let assert_held = |game: &mut Harness| {
        game.advance(2.0);
        assert_eq!(now(game), Vec2::ZERO);
    };
    game.advance(0.2);
    game.with_context(|cx| cx.set_paused(source, true));
    assert_held(&mut game);
    game.with_context(|cx| cx.set_paused(source, false));
    assert!((now(&mut game).x - 0.25).abs() < 0.01);

    game.with_context(|cx| cx.push_dialog(|_: &mut Context| {}));
    assert_held(&mut game);
    game.with_context(|cx| cx.pop_screen());
    assert!((now(&mut game).x - 0.3).abs() < 0.02);
}

#[test]
fn a_scene_takes_its_sounds_with_it_and_leaves_the_music() {
    let (mut game, _) = with_source(hum());
    game.with_context(|cx| {
        cx.play_at(vec2(0.0, 350.0), level(9.0, 0.4));
        cx.audio().play_music(level(1.0, 0.2), 0.0);
    });
    assert_near(now(&mut game), Vec2::splat(0.5 + 0.4 / 4.0 + 0.2));
    game.with_context(|cx| {
        cx.with_transition(footlight::Fade::new(9.0)).replace_screen(|_: &mut Context| {})
    });
    assert_near(now(&mut game), Vec2::splat(0.2));
    assert_eq!(voices(&mut game), 0);
}

#[test]
fn a_prefab_can_have_a_sound() {
    let prefab = r#"Group(components: [Soundable(sound: "hum.wav", volume: 0.5, looping: true)])"#;
    let sound = crate::sound_files::wav(1, 8_000, [0.5; 80]);
    let assets = footlight::Assets::from_files([("fan.ron", prefab.into()), ("hum.wav", sound)]);
    let mut game = empty_game();
    game.with_context(|cx| {
        let fan = cx.spawn(&Factory::new(assets).load("fan.ron").unwrap(), cx.root(), Vec2::ZERO);
        cx.attach(fan, Ears::new());
    });
    assert_near(now(&mut game), Vec2::splat(0.25));
}

#[test]
fn a_covered_screens_loops_leave_the_voices_to_the_one_above() {
    let (mut game, _) = with_source(hum());
    game.with_context(|cx| cx.audio().set_voice_limit(1));
    game.frame(FRAME);
    game.with_context(|cx| {
        cx.push_screen(|cx: &mut Context| _ = cx.audio().play(level(1.0, 0.25)))
    });
    assert_near(now(&mut game), Vec2::splat(0.25));
}

#[test]
fn a_source_in_the_hud_goes_with_the_camera_and_can_be_retuned() {
    let mut game = empty_game();
    let source = game.with_context(|cx| {
        cx.camera_mut().position.x += 9_000.0;
        let source = cx.add_to(cx.hud(), Sprite::new().at(vec2(50.0, 50.0)));
        cx.attach(source, Soundable::playing(ramp()));
        source
    });
    game.advance(0.2);
    game.with_context(|cx| {
        let sounds = cx.component_mut::<Soundable>(source).unwrap();
        sounds.set_volume(0.5);
        sounds.set_pitch(4.0);
    });
    assert_near(now(&mut game), Vec2::splat(0.5 * (0.2 + 4.0 * 0.05)));
}
