//! Messages to and from the code around a game, the player's keyboard layout, and screen readers' actions.

use footlight::prelude::*;
use footlight::{Assist, DeviceRequest, LinkOpened, Message, Role, StageEvent};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Buy {
    product: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Bought {
    coins: u32,
}

impl Message for Buy {
    const NAME: &str = "buy";
}

impl Message for Bought {
    const NAME: &str = "bought";
}

#[derive(Default)]
struct Shop {
    coins: u32,
}

impl Screen for Shop {
    fn on_enter(&mut self, _: &mut Context) {}

    fn update(&mut self, cx: &mut Context) {
        if cx.keyboard().was_pressed(Key::B) {
            cx.device_mut().send(&Buy { product: "sack".into() });
        }
        while let Some(Bought { coins }) = cx.device_mut().receive() {
            self.coins += coins;
        }
    }
}

fn shop() -> App {
    App::new("Shop", Shop::default())
}

fn coins(game: &Harness) -> u32 {
    game.screen::<Shop>().unwrap().coins
}

fn french() -> StageEvent {
    StageEvent::Layout(vec![
        (Key::Q, 'a'),
        (Key::A, 'q'),
        (Key::W, 'z'),
        (Key::Z, 'w'),
        (Key::M, ','),
        (Key::Semicolon, 'm'),
        (Key::Apostrophe, 'ù'),
    ])
}

#[test]
fn a_replay_has_the_answers_of_a_fake_with_no_fake() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shop.replay");
    let mut game = Harness::recording(shop(), &path).unwrap();
    game.answer(|buy: Buy| Bought { coins: 25 * buy.product.len() as u32 });
    game.send(french());
    game.press(Key::B);
    game.advance(0.1);
    assert_eq!((coins(&game), game.take_device_requests()), (100, vec![]));

    let mut again = Harness::replay(shop(), &path).unwrap();
    assert_eq!(
        (coins(&again), again.with_context(|cx| cx.controls().label(Key::W))),
        (100, "Z".into())
    );
}

#[test]
fn a_message_that_no_fake_takes_is_a_request() {
    let mut game = Harness::new(shop());
    game.press(Key::B);
    assert_eq!(
        game.take_device_requests(),
        [DeviceRequest::Message { name: "buy".into(), json: r#"{"product":"sack"}"#.into() }]
    );
}

#[test]
fn a_message_waits_through_the_background_and_under_another_screen() {
    let mut game = Harness::new(shop());
    game.with_context(|cx| cx.push_screen(|_: &mut Context| {}));
    game.pause();
    game.send(StageEvent::message(&Bought { coins: 7 }));
    game.send(StageEvent::message(&LinkOpened::new("shop://sale")));
    game.resume();
    game.advance(0.5);
    game.with_context(|cx| cx.pop_screen());
    game.advance(0.1);
    assert_eq!(coins(&game), 7);
    assert_eq!(
        game.with_context(|cx| cx.device_mut().receive()),
        Some(LinkOpened::new("shop://sale"))
    );
}

#[test]
fn messages_that_do_not_fit_or_are_too_many_do_not_block_the_rest() {
    let mut game = Harness::new(shop());
    let huge = format!(r#"{{"coins":9{}}}"#, " ".repeat(1 << 20));
    for json in ["", "{", r#"{"coins":-1}"#, &huge, r#"{"coins":2,"extra":[]}"#] {
        game.send(StageEvent::Message { name: "bought".into(), json: json.into() });
    }
    game.advance(0.1);
    assert_eq!(coins(&game), 2);
    (0..1_500).for_each(|_| game.send(StageEvent::message(&Bought { coins: 1 })));
    game.advance(0.1);
    assert_eq!(coins(&game), 1_002);
}

#[test]
fn prompts_and_shortcuts_follow_the_letters_of_the_layout() {
    let mut game = Harness::new(App::new("Name", |cx: &mut Context| {
        let field = cx.add(TextField::new(""));
        cx.set_name(field, "name");
        cx.focus(field);
    }));
    let keys = [Key::W, Key::M, Key::Apostrophe, Key::Slash, Key::Digit1, Key::Space];
    for (layout, undo, labels) in [
        (StageEvent::Layout(Vec::new()), Key::Z, ["W", "M", "'", "/", "1", "Space"]),
        (french(), Key::W, ["Z", ",", "Ù", "/", "1", "Space"]),
        (
            StageEvent::Layout(vec![(Key::W, 'ц'), (Key::Z, 'я'), (Key::Slash, 'ß')]),
            Key::Z,
            ["Ц", "M", "'", "ß", "1", "Space"],
        ),
    ] {
        game.send(layout);
        assert_eq!(game.with_context(|cx| keys.map(|key| cx.controls().label(key))), labels);
        game.type_text("oops");
        game.key_down(Key::LeftControl);
        game.press(undo);
        game.key_up(Key::LeftControl);
        assert_eq!(game.scene().find::<TextField>("name").unwrap().text(), "");
    }
}

#[test]
fn a_screen_reader_scrolls_a_list_and_brings_a_row_into_view() {
    let mut game = Harness::new(App::new("Levels", |cx: &mut Context| {
        let list = cx.add_to(cx.hud(), ScrollList::new(Layout::column()));
        cx.attach(list, Anchored::fill());
        (0..60).for_each(|level| {
            _ = cx.add_to(list, Button::new(format!("Level {level}"), |_, _| {}))
        });
    }));
    game.advance(0.1);
    let tree = game.scene().accessibility_tree();
    let (list, last) =
        (tree.iter().position(|node| node.description.role == Role::List).unwrap(), tree.len() - 1);
    let mut bottom_after = |node, action| {
        game.send(StageEvent::Assist { node, action });
        game.advance(1.0);
        game.scene().accessibility_tree()[last].area.max.y
    };
    let start = bottom_after(usize::MAX, Assist::Forward);
    assert!(start > 540.0 && bottom_after(list, Assist::Forward) < start);
    assert_eq!(bottom_after(list, Assist::Backward), start);
    assert!(bottom_after(last, Assist::Reveal) <= 540.0);
}
