//! English and Arabic.

use emberfield::autopilot::tap;
use emberfield::world::Villager;
use footlight::prelude::*;

use crate::support::*;

#[test]
fn every_message_is_in_both_languages_and_in_the_font() {
    let ids = |file: &'static str| {
        let lines = file.lines().filter(|line| !line.starts_with('#'));
        Vec::from_iter(lines.filter_map(|line| Some(line.split_once(" =")?.0)))
    };
    let (english, arabic) =
        (include_str!("../../assets/text/en.ftl"), include_str!("../../assets/text/ar.ftl"));
    assert_eq!(ids(english), ids(arabic));
    let font = on_the_field(0).with_context(|cx| cx.shared::<Theme>().font.clone());
    assert_eq!(
        arabic.chars().find(|letter| !letter.is_control() && !font.has_glyph(*letter)),
        None
    );
    let names = include_str!("../../assets/world.ron")
        .split("name: \"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap());
    assert_eq!(
        names.filter(|name| english.contains(&format!("\n{name} = {name}\n    .says = "))).count(),
        34
    );
}

#[test]
fn an_upright_phone_set_to_arabic_shows_each_screen_in_arabic() {
    let mut game = Harness::new(emberfield::app());
    game.set_locale("ar-EG");
    game.resize(270, 585);
    game.advance(2.0);
    game.assert_frame("tests/frames/arabic_title.png");
    tap(&mut game, "settings");
    game.assert_frame("tests/frames/arabic_settings.png");
    game.back();
    tap(&mut game, "play");
    let ada = game.scene().find::<Villager>("Ada").unwrap().position();
    put_hero(&mut game, ada - vec2(14.0, 0.0));
    game.advance(1.0);
    assert!(game.scene().find::<TextSprite>("speech").unwrap().text().starts_with("آدا: العشاء"));
    game.assert_frame("tests/frames/arabic_field.png");
}
