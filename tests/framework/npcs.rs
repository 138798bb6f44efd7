//! NPCs who keep their schedules, seen or not.

use footlight::prelude::*;
use footlight::{GoalUnreachable, Npc, World};

use crate::support::*;
use crate::village::*;

/// Nine cells across the farm, seven along the lane and five through the inn.
const TO_DINNER: &str = r#""06:00": "farm/a", "18:00": "inn/t""#;

fn position(game: &Harness, name: &str) -> Option<Vec2> {
    game.scene().world_position(game.scene().named(name)?)
}

fn set_stopped(game: &mut Harness, is_stopped: bool) {
    game.with_context(|cx| {
        cx.component_mut::<Npc>(cx.named("Ada").unwrap()).unwrap().set_stopped(is_stopped)
    });
}

#[test]
fn an_unseen_npc_is_where_its_pace_puts_it_and_gets_an_entity_there() {
    let mut game = visiting(&assets(&npc("Ada", TO_DINNER)), "inn/B");
    for (seconds, area, cell) in [
        (10.0, "farm", (0, 0)),
        (4.0, "farm", (4, 0)),
        (7.0, "lane", (2, 0)),
        (8.0, "inn", (3, 0)),
        (9.0, "inn", (5, 0)),
    ] {
        game.advance(seconds);
        let (actual_area, actual) = whereabouts(&mut game, "Ada");
        assert_eq!(actual_area, area);
        assert_near(actual, middle(cell.0, cell.1));
        assert_eq!(position(&game, "Ada"), (area == "inn").then_some(actual));
    }

    let mut game = visiting(&assets(&npc("Ada", TO_DINNER)), "inn/B");
    game.advance(21.5);
    go(&mut game, "lane/l");
    assert_near(position(&game, "Ada").unwrap(), middle(2, 0) + vec2(5.0, 0.0));
    assert_eq!(
        game.scene().component::<Npc>(game.scene().named("Ada").unwrap()).unwrap().velocity(),
        vec2(10.0, 0.0)
    );
    game.advance(5.0);
    assert_eq!(position(&game, "Ada"), None);
}

#[test]
fn one_who_is_never_watched_keeps_step_with_one_who_is_followed_all_day() {
    // Some times come before she has arrived, so that she turns round on the way.
    let schedule = r#""06:00": "farm/b", "06:07": "lane/l", "09:30": "lane/e", "09:41": "farm/h", "18:00": "inn/t", "23:59": "farm/a""#;
    let assets = assets(&npc("Ada", schedule));
    let [mut followed, mut unseen] = ["farm/c"; 2].map(|place| visiting(&assets, place));
    let mut areas_seen = 0;
    for _ in 0..4 * 1_440 {
        let (area, _) = whereabouts(&mut followed, "Ada");
        for (game, is_following) in [(&mut followed, true), (&mut unseen, false)] {
            let wanted = ["farm/c", "lane/l", "inn/t"]
                .into_iter()
                .find(|place| place.starts_with(&area) == is_following)
                .unwrap();
            if !ask(game, |world| wanted.starts_with(world.area().unwrap())) {
                go(game, wanted);
                areas_seen += u32::from(is_following);
            }
            assert_eq!(position(game, "Ada").is_some(), is_following);
        }
        assert_eq!(position(&followed, "Ada"), Some(whereabouts(&mut unseen, "Ada").1));
        [&mut followed, &mut unseen].into_iter().for_each(|game| game.frame(0.25));
        assert_eq!(whereabouts(&mut followed, "Ada"), whereabouts(&mut unseen, "Ada"));
    }
    assert!(areas_seen >= 8, "{areas_seen}");
    assert_eq!(whereabouts(&mut unseen, "Ada"), ("farm".into(), middle(9, 4)));
    assert_eq!(
        ask(&mut unseen, |world| (world.time().day(), world.time().to_string())),
        (1, "17:50".into())
    );
}

#[test]
fn a_walk_is_smooth_keeps_out_of_walls_and_goes_round_by_another_area() {
    let mut game =
        visiting(&assets(&npc("Ada", r#""06:00": "farm/b", "17:51": "lane/e""#)), "farm/c");
    let (mut last, mut areas) = (whereabouts(&mut game, "Ada"), String::from("farm"));
    for _ in 0..60 * 30 {
        game.advance(FRAME);
        let now = whereabouts(&mut game, "Ada");
        if now.0 == last.0 {
            assert!(now.1.distance(last.1) <= CELL * FRAME + 1e-3);
        } else {
            areas += &format!(" {}", now.0);
        }
        let rows = [("farm", &FARM[..]), ("lane", &LANE), ("inn", &INN)]
            .into_iter()
            .find(|entry| entry.0 == now.0)
            .unwrap()
            .1;
        assert_ne!(
            rows[(now.1.y / CELL) as usize].as_bytes()[(now.1.x / CELL) as usize],
            b'#',
            "{now:?}"
        );
        last = now;
    }
    assert_eq!((&*areas, last.1), ("farm lane inn lane", middle(11, 2)));
}

#[test]
fn one_who_is_spoken_to_stands_and_is_that_much_later() {
    let mut game = visiting(&assets(&npc("Ada", TO_DINNER)), "farm/c");
    // Across the time to set out, and then on the way.
    for (before, place) in [(9.0, middle(0, 0)), (2.0, middle(2, 0))] {
        game.advance(before);
        set_stopped(&mut game, true);
        game.advance(3.0);
        assert_near(position(&game, "Ada").unwrap(), place);
        assert!(!ask(&mut game, |world| world.npc("Ada").unwrap().is_walking));
        set_stopped(&mut game, false);
    }
    game.advance(1.0);
    set_stopped(&mut game, true);
    game.advance(1.0);
    go(&mut game, "inn/B");
    game.advance(2.0);
    assert_near(whereabouts(&mut game, "Ada").1, middle(5, 0));
}

#[test]
fn a_goal_with_no_way_to_it_is_reported_once_and_the_day_goes_on() {
    let mut game = visiting(
        &assets(&npc("Ada", r#""06:00": "farm/a", "18:00": "farm/c", "18:30": "farm/b""#)),
        "inn/t",
    );
    let log = Log::default();
    let heard = log.clone();
    game.with_context(|cx| {
        cx.listen_to(cx.root(), 0, move |lost: &mut GoalUnreachable, cx| {
            heard.note(format!("{} {} {}", cx.shared::<World>().time(), lost.npc, lost.place));
            Propagation::Continue
        })
    });
    game.advance(39.0);
    assert_eq!(
        (log.take(), whereabouts(&mut game, "Ada").1),
        ("18:00 Ada farm/c".into(), middle(0, 0))
    );
    game.advance(4.0);
    assert_eq!((log.take(), whereabouts(&mut game, "Ada").1), (String::new(), middle(0, 2)));
}

#[test]
fn a_crowd_is_routed_over_several_steps_and_none_is_the_later_for_it() {
    const CROWD: usize = 2_000;
    let npcs = String::from_iter(
        (0..CROWD).map(|n| npc(&n.to_string(), r#""06:00": "farm/a", "17:51": "inn/t""#)),
    );
    let mut game = visiting(&assets(&npcs), "inn/B");
    let walking =
        |game: &mut Harness| ask(game, |world| world.npcs().filter(|npc| npc.is_walking).count());
    // With no time to search ahead.
    game.with_context(|cx| cx.shared_mut::<World>().skip_to(17, 50));
    let mut saved = serde_json::to_value(game.with_context(|cx| cx.save_world())).unwrap();
    saved["minutes"] = (17.0 * 60.0 + 51.0).into();
    game.with_context(|cx| {
        cx.restore_world(&serde_json::from_value(saved).unwrap(), cx.named("hero").unwrap())
    })
    .unwrap();
    game.advance(FRAME);
    assert!((1..CROWD / 10).contains(&walking(&mut game)));
    game.advance(3.0 - FRAME);
    assert_eq!(walking(&mut game), CROWD);
    assert!(ask(&mut game, |world| world
        .npcs()
        .all(|npc| npc.position.abs_diff_eq(middle(3, 0), 1e-3))));
}

#[test]
fn a_dialog_halts_the_clock_and_skipping_puts_everyone_in_their_place() {
    let mut game = visiting(&assets(&npc("Ada", TO_DINNER)), "inn/B");
    game.with_context(|cx| cx.push_dialog(|_: &mut Context| {}));
    game.advance(20.0);
    assert_eq!(ask(&mut game, World::time).to_string(), "17:50");
    game.back();
    for (hour, day, expected) in [(19, 0, Some(middle(5, 0))), (7, 1, None)] {
        game.with_context(|cx| cx.shared_mut::<World>().skip_to(hour, 0));
        game.advance(FRAME);
        assert_eq!((ask(&mut game, World::time).day(), position(&game, "Ada")), (day, expected));
    }
}

#[test]
fn an_npc_remembers_from_area_to_area_and_in_a_save() {
    let assets = assets(&(npc("Ada", TO_DINNER) + &npc("Bo", TO_DINNER)));
    let mut game = visiting(&assets, "farm/c");
    game.with_context(|cx| cx.remember(cx.named("Ada").unwrap(), "gifts", 2));
    go(&mut game, "inn/B");
    game.advance(40.0);
    let saved = game.with_context(|cx| cx.save_world().unwrap());

    let mut game = visiting(&assets, "farm/c");
    game.with_context(|cx| cx.restore_world(&saved, cx.named("hero").unwrap())).unwrap();
    let gifts = game
        .with_context(|cx| ["Ada", "Bo"].map(|name| cx.recall(cx.named(name).unwrap(), "gifts")));
    assert_eq!(gifts, [Some(2), None]);
}
