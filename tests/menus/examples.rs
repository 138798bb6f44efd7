//! The examples `shop` and `dialogue`, upright and on their sides, sharp and in Arabic.

use footlight::Role;
use footlight::prelude::*;

#[expect(dead_code, reason = "its `main`")]
#[path = "../../framework/examples/dialogue/main.rs"]
mod dialogue;
#[expect(dead_code, reason = "its `main`")]
#[path = "../../framework/examples/shop/main.rs"]
mod shop;

use crate::support::labels;

const PHONES: [(&str, &str, [u32; 2], f32); 4] = [
    ("portrait", "en", [360, 640], 1.0),
    ("landscape", "en", [640, 360], 1.0),
    ("dense", "en", [1080, 1920], 3.0),
    ("arabic", "ar", [360, 640], 1.0),
];

fn on_each_phone(app: fn() -> App, enter: fn(&mut Context), play: impl Fn(&mut Harness, &str)) {
    for (name, locale, [width, height], density) in PHONES {
        let mut game = Harness::new(app());
        game.set_locale(locale);
        game.resize(width, height);
        game.set_density(density);
        game.with_context(|cx| cx.replace_screen(enter));
        game.advance(3.0);
        play(&mut game, name);
    }
}

#[test]
fn a_gem_is_bought_and_dragged_to_the_ring() {
    on_each_phone(
        || shop::app().unwrap(),
        shop::enter,
        |game, phone| {
            let [buy, ring] = ["buy", "ring"].map(|message| game.with_context(|cx| cx.tr(message)));
            (0..2).for_each(|_| game.tap_labelled(Role::Button, &buy));
            let gem =
                game.labelled(Role::Slot, if phone == "arabic" { "جوهرة 1" } else { "Gem 1" });
            game.drag(gem.area.center(), game.labelled(Role::Slot, &ring).area.center(), 0.3);
            assert!(
                labels(game, Role::Slot).len() == 2
                    && labels(game, Role::Label).contains(&" 1,800".into())
            );
            game.assert_frame(format!("tests/frames/shop_{phone}.png"));
            for page in ["ledger", "settings"]
                .into_iter()
                .filter(|_| phone == "portrait" || phone == "arabic")
            {
                game.press(if phone == "arabic" { Key::Left } else { Key::Right });
                game.assert_frame(format!("tests/frames/shop_{page}_{phone}.png"));
            }
        },
    );
}

#[test]
fn the_ferrywoman_is_haggled_with() {
    on_each_phone(dialogue::app, dialogue::enter, |game, phone| {
        assert_eq!(labels(game, Role::Button).len(), 2);
        game.assert_frame(format!("tests/frames/dialogue_{phone}.png"));
        game.press(Key::Enter);
        game.advance(2.0);
        assert!(labels(game, Role::Button)[0].contains('4'));
    });
}
