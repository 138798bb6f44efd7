//! An hour of the demo under random input.

use std::collections::BTreeSet;
use std::sync::Mutex;

use emberfield::autopilot::{start, tap};
use emberfield::screens::{Ending, Field, Pause, Settings, Title};
use emberfield::world::Crate;
use footlight::prelude::*;
use footlight::{Insets, Physics, Stage, StageEvent, World};

use crate::heap::counted;

const ROUNDS: usize = 6;
const SECONDS_A_ROUND: f64 = 600.0;

/// Two games would share the demo's assets, and each thread count what the other has loaded or freed.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

struct Monkey {
    game: Harness,
    random: Random,
    /// The screens and areas that it has come to.
    seen: BTreeSet<&'static str>,
}

impl Monkey {
    fn act(&mut self) {
        let Self { game, random, .. } = self;
        let place = random.point_in(game.scene().viewport().visible());
        let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::LeftShift];
        let key = *random.pick(&keys).unwrap();
        match random.below(200) {
            0 if game.screen::<Title>().is_none() => game.back(),
            1 => {
                game.pause();
                game.send(StageEvent::LowMemory);
                game.resume();
            }
            2 => {
                let (width, height) =
                    *random.pick(&[(960, 540), (540, 1_170), (2_340, 1_080)]).unwrap();
                game.resize(width, height);
                game.set_insets(Insets::new(0, random.below(90) as u32, 0, 0));
            }
            3 if game.screen::<Field>().is_some() => {
                let place =
                    *random.pick(&["field/start", "village/from field", "inn/entrance"]).unwrap();
                game.with_context(|cx| cx.enter_area(place, cx.named("hero").unwrap()).unwrap());
            }
            4..20 => game.press(Key::Enter),
            20..50 => game.key_down(key),
            50..80 => game.key_up(key),
            80..130 => game.tap(place),
            _ => {
                let phases =
                    [TouchPhase::Down, TouchPhase::Move, TouchPhase::Up, TouchPhase::Cancel];
                game.touch(random.below(3) as u64, *random.pick(&phases).unwrap(), place);
            }
        }
    }

    fn look(&mut self) {
        let game = &mut self.game;
        let screens = [
            ("title", game.screen::<Title>().is_some()),
            ("settings", game.screen::<Settings>().is_some()),
            ("pause", game.screen::<Pause>().is_some()),
            ("ending", game.screen::<Ending>().is_some()),
        ];
        self.seen.extend(screens.into_iter().filter(|screen| screen.1).map(|screen| screen.0));
        if game.screen::<Field>().is_some() {
            let is_in =
                |area: &&str| game.with_context(|cx| cx.shared::<World>().area() == Some(area));
            self.seen.extend(["field", "village", "inn"].into_iter().filter(is_in));
            let bodies = game.scene().service::<Physics>().unwrap().body_count();
            assert!(bodies <= game.scene().all::<Crate>().count(), "{bodies} bodies");
        }
    }

    /// Only the waits between its actions are counted, so it plays for somewhat longer.
    fn play(&mut self, seconds: f64) {
        let mut played = 0.0;
        while played < seconds {
            self.act();
            let dt = self.random.range(0.15..0.25);
            self.game.frame(dt);
            self.game.take_device_requests();
            self.look();
            played += f64::from(dt);
        }
    }

    /// Goes to the same quiet state, and returns the voices and the bytes of textures there.
    fn rest(&mut self) -> (usize, usize) {
        let game = &mut self.game;
        game.pause();
        game.resume();
        game.resize(960, 540);
        game.finish_transition();
        while game.screen::<Title>().is_none() {
            game.with_context(|cx| cx.pop_screen());
        }
        tap(game, "settings");
        tap(game, "en");
        game.back();
        // The last game's world, its save and the glyphs that it showed differ from round to round.
        game.with_context(|cx| {
            let factory = cx.service::<footlight_lua::Scripts>().unwrap().factory().clone();
            cx.set_shared(World::new(emberfield::res::WORLD_RON, factory).unwrap());
            cx.saves().delete("game").unwrap();
        });
        game.send(StageEvent::LowMemory);
        game.advance(5.0);
        (game.with_context(|cx| cx.audio().voice_count()), game.stats().image_bytes)
    }
}

#[test]
fn an_hour_of_random_play_leaks_no_memory_textures_voices_or_bodies() {
    let _turn = ONE_AT_A_TIME.lock();
    let game = start(emberfield::app());
    let mut monkey = Monkey { game, random: Random::new(10), seen: BTreeSet::new() };
    let mut rests = Vec::with_capacity(ROUNDS);
    let growth = [(); ROUNDS].map(|()| {
        let round = || {
            monkey.play(SECONDS_A_ROUND);
            rests.push(monkey.rest());
        };
        counted(round).bytes
    });

    assert_eq!(monkey.seen.len(), 7, "it only saw {:?}", monkey.seen);
    assert!(rests.iter().all(|rest| *rest == (0, rests[0].1)), "{rests:?}");
    // The first round fills the caches. After it, a list may still grow to fit a busier frame.
    assert!(growth[1..].iter().sum::<isize>() < 256 << 10, "{growth:?}");
}

#[test]
fn memory_is_flat_over_changes_of_screen_with_a_speaker_or_none() {
    let _turn = ONE_AT_A_TIME.lock();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.replay");
    let mut game = Harness::recording(emberfield::app(), &path).unwrap();
    game.advance(0.5);
    let recorded = || std::fs::read_to_string(&path).unwrap();
    let loading = recorded();
    let mut play = || {
        tap(&mut game, "play");
        game.back();
        tap(&mut game, "give-up");
        game.take_device_requests();
        assert!(game.screen::<Title>().is_some());
    };
    play();
    let one_game = recorded()[loading.len()..].to_owned();
    let with_speaker = [4, 10].map(|games| counted(|| (0..games).for_each(|_| play())).bytes);

    // As under `--headless`, nothing draws on the mix of a stage alone.
    let mut stage = Stage::from(emberfield::app());
    let mut play = |lines: &str| {
        for line in
            lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap())
        {
            if let Some(dt) = line["Frame"].as_f64() {
                stage.advance(dt as f32);
                stage.draw();
            } else if let Some(event) = line.get("Event") {
                stage.send(serde_json::from_value(event.clone()).unwrap());
            }
        }
        assert!(stage.screen::<Title>().is_some());
    };
    play(&loading);
    let with_none = [5, 10].map(|games| counted(|| (0..games).for_each(|_| play(&one_game))).bytes);

    // The first games fill the caches. One stream of music that is left behind takes 170 KiB.
    assert!(with_speaker[1].max(with_none[1]) < 16 << 10, "{with_speaker:?} {with_none:?}");
}
