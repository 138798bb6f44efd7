//! Recording, playing back, and the debug overlay.

use std::fs;
use std::path::{Path, PathBuf};

use footlight::prelude::*;
use footlight::{CalendarTime, Insets, PadStick, Saves, StageEvent};
use tempfile::TempDir;

use crate::support::*;

/// Recorded by `play`, and never to be changed.
const FORMAT_1: &str = "tests/replays/format_1.replay";
const FORMAT_2: &str = "tests/replays/format_2.replay";

/// Its state hangs on everything that a replay must hold.
#[derive(Default)]
struct Diary(Vec<String>);

impl Screen for Diary {
    fn on_enter(&mut self, cx: &mut Context) {
        let saved: Option<String> = cx.saves().load("slot").unwrap();
        self.0.push(format!("{saved:?} {}", cx.random().range(0.0..1.0)));
        cx.saves().save("slot", &String::from("overwritten")).unwrap();
        cx.add(
            GestureDetector::new(Painter::square(40.0, RED).at(vec2(50.0, 50.0)))
                .on_drag(|target, drag, _| target.move_by(drag.delta)),
        );
    }

    fn update(&mut self, cx: &mut Context) {
        let (device, viewport) = (cx.device(), cx.viewport());
        let input = (
            cx.controls().direction("ui"),
            cx.controls().is_down("ui.confirm"),
            cx.keyboard().typed(),
        );
        self.0.push(format!(
            "{} {input:?} {} {:?} {:?}",
            cx.dt(),
            device.locale(),
            device.calendar_time(),
            viewport.safe_area()
        ));
        assert!(!cx.keyboard().was_pressed(Key::P), "on purpose");
    }

    fn on_pause(&mut self, _: &mut Context) {
        self.0.push("pause".into());
    }

    fn on_back(&mut self, _: &mut Context) {
        self.0.push("back".into());
    }
}

fn app() -> App {
    App::new("Diary", Diary::default()).with_size(vec2(100.0, 100.0))
}

fn play(path: &Path) -> Harness {
    let saves = Saves::in_memory();
    saves.save("slot", &String::from("é")).unwrap();
    let mut game =
        Harness::recording(app().with_seed(u64::MAX - 7).with_service(saves), path).unwrap();
    game.drag(vec2(50.0, 50.0), vec2(71.3, 60.7), 0.05);
    game.set_locale("he-IL");
    game.set_calendar_time(CalendarTime::new(1_000_000, 7_200));
    game.type_text("ש\"");
    game.send(StageEvent::PadStick { pad: 1, stick: PadStick::Left, position: vec2(0.3, -0.7) });
    game.send(StageEvent::Tilt(Vec2::X));
    game.send(StageEvent::Wheel { pixel: Vec2::ONE, notches: Vec2::Y });
    game.press_pad(PadButton::South);
    game.send(StageEvent::PadLost(1));
    game.frame(0.012_345_679);
    game.pause();
    game.send(StageEvent::LowMemory);
    game.resize(200, 150);
    game.set_insets(Insets::new(40, 2, 3, 4));
    game.resume();
    game.back();
    game.press(Key::Left);
    game
}

fn scratch() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("bug.replay");
    (folder, path)
}

fn diary(game: &Harness) -> &[String] {
    &game.screen::<Diary>().unwrap().0
}

#[test]
fn a_replay_gives_the_same_state_and_frame_and_leaves_the_players_saves_alone() {
    let (_folder, path) = scratch();
    let (mut played, own_saves) = (play(&path), Saves::in_memory());
    for path in [&path, Path::new(FORMAT_1), Path::new(FORMAT_2)] {
        let mut replayed = Harness::replay(app().with_service(own_saves.clone()), path).unwrap();
        assert_eq!(diary(&replayed), diary(&played));
        assert_eq!(replayed.screenshot().pixels(), played.screenshot().pixels());
    }
    assert_eq!(own_saves.slots(), Ok(Vec::new()));
}

#[test]
fn a_recording_holds_the_input_that_crashed_the_game() {
    let (_folder, path) = scratch();
    let mut game = play(&path);
    assert_panics("on purpose", || game.press(Key::P));
    std::mem::forget(game);
    assert_panics("on purpose", || Harness::replay(app(), &path));
}

#[test]
fn a_file_cut_at_any_byte_plays_as_far_as_it_goes() {
    let (_folder, path) = scratch();
    let (whole, bytes) = (Harness::replay(app(), FORMAT_2).unwrap(), fs::read(FORMAT_2).unwrap());
    let header = bytes.iter().position(|byte| *byte == b'\n').unwrap();
    let mut most = 0;
    for length in 0..=bytes.len() {
        fs::write(&path, &bytes[..length]).unwrap();
        match Harness::replay(app(), &path) {
            Ok(game) => {
                assert!(
                    diary(&whole).starts_with(diary(&game)) && diary(&game).len() >= most,
                    "{length}"
                );
                most = diary(&game).len();
            }
            Err(error) => assert!(length < header, "{length}: {error}"),
        }
    }
    assert_eq!(most, diary(&whole).len());
}

#[test]
fn a_wrong_file_is_refused_by_name_and_is_not_recorded_over() {
    let (_folder, path) = scratch();
    let good = fs::read_to_string(FORMAT_1).unwrap();
    for (text, expected) in [
        (good.replacen(":1,", ":3,", 1), ": the replay has format 3"),
        (good.replacen("Diary", "Chess", 1), r#": this is a replay of "Chess""#),
        (good.replacen("Touch", "Torch", 1), ":2: the replay is damaged"),
        (good.replacen("[100,100]", "[0,100]", 1), ":1: no window"),
        ("Dear diary".into(), ": this is not a replay"),
    ] {
        fs::write(&path, text).unwrap();
        assert_fails(Harness::replay(app(), &path), &format!("{}{expected}", path.display()));
    }
    assert!(Harness::recording(app(), &path).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "Dear diary");
    fs::File::create(&path).unwrap().set_len(129 << 20).unwrap();
    assert_fails(Harness::replay(app(), &path), &format!("{}: the file is larger", path.display()));
}

#[test]
fn a_replay_that_drifts_names_the_first_frame_that_differs() {
    type Change = fn(&mut Context);
    let game_with = |change: Change, frame: u32| {
        App::new("Drift", move |cx: &mut Context| {
            let hero = cx.add(TextSprite::new("@").with_animation(Tween::move_by(Vec2::X, 1.0)));
            cx.set_name(hero, "hero");
            cx.attach(hero, Health::new(10.0));
            cx.after((frame as f32 - 0.5) * FRAME, change);
        })
    };
    let (_folder, path) = scratch();
    Harness::recording(game_with(|_| {}, 1), &path).unwrap().advance(0.5);
    Harness::replay(game_with(|_| {}, 1), &path).unwrap();

    let changes: [Change; 8] = [
        |cx| cx.find_mut::<Sprite>("hero").unwrap().move_by(vec2(0.0, 0.1)),
        |cx| cx.find_mut::<Sprite>("hero").unwrap().rotate(0.1),
        |cx| cx.find_mut::<Sprite>("hero").unwrap().set_visible(false),
        |cx| cx.find_mut::<TextSprite>("hero").unwrap().set_text("&"),
        |cx| cx.send(cx.named("hero").unwrap(), Damage::new(1.0)),
        |cx| _ = cx.add(Sprite::new()),
        |cx| _ = cx.random().bits(),
        |cx| cx.quit(),
    ];
    for (change, frame) in changes.into_iter().zip([1, 2, 7, 12, 20, 29, 30, 9]) {
        let expected = format!("{}: the replay has drifted: frame {frame},", path.display());
        assert_fails(Harness::replay(game_with(change, frame), &path), &expected);
        Harness::replay_input(game_with(change, frame), &path).unwrap();
    }
}

#[test]
fn a_replay_outlasts_a_new_title_and_a_loading_screen() {
    let (_folder, path) = scratch();
    Harness::recording(app(), &path).unwrap();
    let boxed: Box<dyn Screen> = Box::new(footlight::Loading::new(Diary::default()));
    Harness::replay(App::new("Tagebuch", boxed), &path).unwrap();
    let refusal = format!(r#"{}: this is a replay of "framework""#, path.display());
    assert_fails(Harness::replay(app().with_id("other"), &path), &refusal);
}

#[test]
fn the_overlay_comes_and_goes_on_its_key() {
    let mut game = Harness::new(app().with_debug_key(Some(Key::F3)));
    let plain = game.screenshot();
    game.press(Key::F3);
    assert_ne!(game.screenshot().pixels(), plain.pixels());
    game.press(Key::F3);
    assert_eq!(game.screenshot().pixels(), plain.pixels());
}
