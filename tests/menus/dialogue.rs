//! Stories, and the box that shows them.

use footlight::prelude::*;
use footlight::{Assets, DialogueBox, Factory, Role, SavedStory, Story};

use crate::support::*;

const INN: &str = r#"EXTERNAL gold()
EXTERNAL pay(price, what)
VAR name = ""
VAR nights = 0
== inn
Hello, <b>{name}</b>. # wave
A bed?
+ {gold() >= 3} [Yes, I have {gold()}]
    ~ pay(3, "bed")
    ~ nights++
    You sleep {~well|badly|late|early|long}, {RANDOM(1, 1000)}.
    -> inn
+ [No] -> END
"#;

fn story(ink: &str) -> Story {
    Story::load(&Assets::from_files([("a.ink", ink)]), "a.ink").unwrap()
}

fn inn(seed: u64) -> App {
    let story = story(INN)
        .with_query("gold", |(), cx| *cx.shared::<i32>())
        .with_function("pay", |(price, _): (i32, String), cx| *cx.shared_mut::<i32>() -= price);
    app().with_seed(seed).with_shared(7).with_shared(story)
}

fn read_on(game: &mut Harness) -> String {
    game.with_context(|cx| {
        Vec::from_iter(std::iter::from_fn(|| {
            Some(cx.story().next_line().unwrap()?.markup().text().to_owned())
        }))
    })
    .join("|")
}

fn sleep(game: &mut Harness) -> String {
    game.with_context(|cx| cx.story().choose(0)).unwrap();
    read_on(game)
}

fn at_the_inn(seed: u64) -> Harness {
    let mut game = Harness::new(inn(seed));
    game.with_context(|cx| cx.story().go_to("inn")).unwrap();
    read_on(&mut game);
    game
}

#[test]
fn a_story_calls_the_game_and_what_it_is_given_stays_text() {
    let mut game = Harness::new(inn(0));
    game.with_context(|cx| cx.story().set("name", "</b><<x").and(cx.story().go_to("inn"))).unwrap();
    assert_eq!(read_on(&mut game), "Hello, </b><<x.|A bed?");
    let choices = |game: &mut Harness| {
        game.with_context(|cx| {
            Vec::from_iter(
                cx.story().choices().unwrap().iter().map(|line| line.markup().text().to_owned()),
            )
        })
    };
    assert_eq!(choices(&mut game), ["Yes, I have 7", "No"]);
    (0..2).for_each(|_| _ = sleep(&mut game));
    assert_eq!(choices(&mut game), ["No"]);
    game.with_context(|cx| {
        assert_eq!(
            (cx.story().get("nights").unwrap(), cx.story().get::<String>("name").unwrap()),
            (2_u8, "</b><<x".into())
        )
    });
}

#[test]
fn chance_follows_the_games_seed_and_a_save() {
    assert!(
        sleep(&mut at_the_inn(1)) == sleep(&mut at_the_inn(1))
            && sleep(&mut at_the_inn(1)) != sleep(&mut at_the_inn(2))
    );
    let (mut game, mut later) = (at_the_inn(1), Harness::new(inn(9)));
    let json = serde_json::to_string(&game.with_context(|cx| cx.story().save()).unwrap()).unwrap();
    later
        .with_context(|cx| cx.story().restore(&serde_json::from_str::<SavedStory>(&json).unwrap()))
        .unwrap();
    assert_eq!(sleep(&mut later), sleep(&mut game));
}

#[test]
fn a_save_keeps_its_variables_when_its_place_is_written_out() {
    let mut game = at_the_inn(0);
    sleep(&mut game);
    let saved = game.with_context(|cx| cx.story().save()).unwrap();
    game.with_context(|cx| {
        cx.set_shared(story(
            "VAR nights = 0\nVAR new = 5\nFrom the top.\n== camp\n{nights} {new}\n-> END",
        ));
        cx.story().restore(&saved).unwrap();
        assert!(
            cx.story().next_line().unwrap().is_none() && cx.story().choices().unwrap().is_empty()
        );
        cx.story().go_to("camp").unwrap();
    });
    assert_eq!(read_on(&mut game), "1 5");
}

#[test]
fn a_save_opens_in_a_story_that_has_lost_any_one_line() {
    let ink = "LIST mood = (glad), sad\nVAR next = -> yard\nVAR n = 0\n-> hall\n== hall\n~ n = 3\nOne.\n-> aside ->\n* A\n  Two.\n* B\n  Three.\n- Four.\n-> next\n== aside\nPsst.\nHush.\n->->\n== yard\nFive.\n-> END";
    let (mut game, mut saves) = (Harness::new(app().with_shared(story(ink))), Vec::new());
    game.with_context(|cx| {
        while cx.story().next_line().unwrap().is_some() || cx.story().choose(1).is_ok() {
            saves.push(cx.story().save().unwrap());
        }
    });
    let without = |gone| Vec::from_iter(ink.lines().filter(|line| *line != gone)).join("\n");
    let updates = ink.lines().map(without).chain(["VAR n = 0\nVAR mood = 1\nVAR next = 2".into()]);
    let updates =
        updates.filter_map(|ink| Story::load(&Assets::from_files([("a.ink", ink)]), "a.ink").ok());
    assert_eq!(saves.len(), 8);
    for update in updates {
        game.with_context(|cx| {
            cx.set_shared(update);
            for saved in &saves {
                cx.story().restore(saved).unwrap();
                assert_eq!(cx.story().get::<i32>("n").unwrap(), 3);
                while let Ok(Some(_)) = cx.story().next_line() {}
            }
        });
    }
}

#[test]
fn each_fault_is_an_error_that_names_the_story_and_the_game_goes_on() {
    let ink = "EXTERNAL peek()\nVAR gold = 0\n== spin\n~ gold++\n-> spin\n== look\n{peek()}\n-> END\n== none\n{1 / (gold - gold)}\n-> END\n== big\n{2147483647 * 2} {7 / 2} {7 % 4} {1.0 / 4}\n== fine\nFine.\n-> END";
    let peek = |(), cx: &mut Context| cx.story().get::<i32>("gold").unwrap_err().to_string();
    let mut game = Harness::new(app().with_shared(story(ink).with_function("peek", peek)));
    game.with_context(|cx| {
        let mut story = cx.story();
        for (outcome, expected) in [
            (story.go_to("nowhere"), "a.ink: there is no knot or stitch `nowhere`"),
            (story.set("gould", 1), "did you mean `gold`"),
            (story.set("gold", u64::MAX), "a.ink: `gold`: ink's whole numbers have 32 bits"),
            (story.go_to("none").and_then(|()| story.next_line().map(drop)), "it divides by zero"),
            (
                story.go_to("big").and_then(|()| story.next_line().map(drop)),
                "a.ink: ran out of content",
            ),
            (story.choose(0), "a.ink: there is no choice 0"),
            (
                story.go_to("spin").and_then(|()| story.next_line().map(drop)),
                "a.ink: it took 1000000 steps",
            ),
        ] {
            let error = outcome.unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
        story.go_to("look").unwrap();
    });
    assert!(read_on(&mut game).contains("it is waiting for this function"));
    game.with_context(|cx| cx.story().go_to("fine")).unwrap();
    assert_eq!(read_on(&mut game), "Fine.");
}

#[test]
fn a_story_goes_on_with_new_words_when_a_part_is_saved_again() {
    let (mut folder, mut game) = (Folder::new(), game());
    folder.write("a.ink", "INCLUDE b.ink\nVAR n = 0\n-> talk");
    folder.write("b.ink", "== talk\n~ n = 4\nOne.\nTwo.\n-> END");
    game.with_context(|cx| cx.set_shared(Story::load(&folder.assets, "a.ink").unwrap()));
    game.with_context(|cx| cx.story().next_line()).unwrap();
    folder.save_again("b.ink", "== talk\n~ n = 5\nOne.\nDeux {n}.\n-> END", &mut game);
    folder.save_again("b.ink", "== talk\n-> lost", &mut game);
    assert_eq!(read_on(&mut game), "Deux 4.");
}

fn open_box(cx: &mut Context) {
    cx.add_to(cx.hud(), DialogueBox::new().starting_at("inn").sending("over").at(MIDDLE));
}

#[test]
fn a_box_types_each_line_and_then_offers_the_choices() {
    let inputs: [fn(&mut Harness); 2] =
        [|game| game.tap(MIDDLE), |game| game.press_pad(PadButton::South)];
    for go_on in inputs {
        let (mut game, (log, heard)) = (Harness::new(inn(0)), logs());
        game.with_context(|cx| {
            (
                open_box(cx),
                cx.listen_to(cx.root(), 0, move |signal: &mut Signal, _| log.note(signal.name())),
            )
        });
        game.frame(0.0);
        go_on(&mut game);
        assert_eq!(labels(&game, Role::Label), ["Hello, ."]);
        go_on(&mut game);
        assert!(labels(&game, Role::Label) == ["A bed?"] && labels(&game, Role::Button).is_empty());
        game.advance(0.5);
        assert_eq!(labels(&game, Role::Button), ["Yes, I have 7", "No"]);
        assert_eq!(game.stats().entities_updated, 0);
        [PadButton::Down, PadButton::South].into_iter().for_each(|button| game.press_pad(button));
        assert_eq!((game.scene().count::<DialogueBox>(), &*heard.take()), (0, "over"));
    }
}

#[test]
fn a_snapshot_brings_a_talk_back_where_it_stood() {
    let (mut game, factory) = (Harness::new(inn(0)), Factory::new(Assets::default()));
    game.with_context(open_box);
    game.advance(1.0);
    game.press(Key::Enter);
    game.with_context(|cx| factory.save(cx, "talk", |saved, _| saved.unwrap()));
    game.advance(1.0);
    game.tap_labelled(Role::Button, "No");
    game.with_context(|cx| factory.restore(cx, "talk", |restored, _| _ = restored.unwrap()));
    game.advance(1.0);
    assert_eq!(
        [labels(&game, Role::Label), labels(&game, Role::Button)].concat(),
        ["A bed?", "Yes, I have 7", "No"]
    );
}

#[test]
fn a_talk_with_chance_and_a_paste_replays_exactly() {
    let (folder, words) =
        (tempfile::tempdir().unwrap(), |game: &Harness| labels(game, Role::Label));
    let app = || {
        let enter = |cx: &mut Context| {
            cx.set_shared(story(
                "VAR name = \"\"\n== inn\nName?\n{name} {RANDOM(1, 9999)}\n-> END",
            ));
            open_box(cx);
            cx.add(
                TextField::new("")
                    .on_change(|name, cx| cx.story().set("name", name.text()).unwrap())
                    .at(vec2(200.0, 30.0)),
            );
        };
        App::new("Talk", enter).with_size(2.0 * MIDDLE)
    };
    let mut game = Harness::recording(app().with_seed(5), folder.path().join("talk")).unwrap();
    game.advance(1.0);
    game.set_clipboard("Ada");
    game.tap(vec2(200.0, 30.0));
    chord(&mut game, &[Key::LeftControl], Key::V);
    game.tap(MIDDLE);
    let said = words(&game);
    drop(game);
    assert!(said[0].starts_with("Ada "));
    assert_eq!(words(&Harness::replay(app(), folder.path().join("talk")).unwrap()), said);
}

#[test]
fn a_hurried_press_takes_no_choice_and_the_last_of_many_can_be_reached() {
    let ink =
        format!("== inn\nWhat will you have?\n{}+ [Leave] -> END", "+ [Ale] -> inn\n".repeat(20));
    let mut game = Harness::new(app().with_shared(story(&ink)));
    game.with_context(|cx| {
        let talk = cx.add_to(cx.hud(), DialogueBox::new().starting_at("inn"));
        cx.attach(talk, Anchored::to(Anchor::BOTTOM));
    });
    game.frame(0.0);
    (0..3).for_each(|_| game.press(Key::Enter));
    assert_eq!(labels(&game, Role::Button).len(), 21);
    (0..5).for_each(|_| game.drag(vec2(200.0, 370.0), vec2(200.0, 60.0), 0.2));
    game.advance(2.0);
    game.tap_labelled(Role::Button, "Leave");
    assert_eq!(game.scene().count::<DialogueBox>(), 0);
}
