//! Skins, icons, and themes and fonts that reload.

use footlight::prelude::*;
use footlight::{Assets, Skin};

use crate::support::*;

const MIDDLE_OF_SKIN: Rect = Rect::new(2.0, 2.0, 4.0, 4.0);

#[test]
fn a_button_is_drawn_from_the_skin_of_its_state() {
    let states =
        [("", 0x110000), (".hovered", 0x220000), (".pressed", 0x330000), (".focused", 0x440000)];
    let theme = states.into_iter().fold(Theme::default(), |theme, (state, color)| {
        theme.with_skin(format!("button{state}"), Skin::new(plain(color), MIDDLE_OF_SKIN))
    });
    let mut game = Harness::new(app().with_shared(theme));
    show(&mut game, Button::new("", |_, _| {}));
    let steps: [fn(&mut Harness); 4] = [
        |_| {},
        |game| game.hover(MIDDLE),
        |game| game.touch(0, TouchPhase::Down, MIDDLE),
        |game| {
            game.touch(0, TouchPhase::Up, MIDDLE);
            game.press(Key::Tab);
        },
    ];
    let reds = steps.map(|step| {
        step(&mut game);
        color_at(&mut game, MIDDLE)[0]
    });
    assert_eq!(reds, [0x11, 0x22, 0x33, 0x44]);
}

#[test]
fn an_icon_stands_before_the_label_in_either_direction() {
    for (mirror, side) in [(false, -1.0), (true, 1.0)] {
        let mut game = Harness::new(app().with_shared(Theme::default().with_mirror(mirror)));
        let button = show(&mut game, Button::new("Buy it", |_, _| {}).with_icon(plain(0x00ff00)));
        let (width, label) = (game.scene()[button].size().x, game.scene()[button].label().size().x);
        assert!((width - (12.0 + 24.0 + 8.0 + label + 12.0)).abs() < 1e-3);
        assert_eq!(
            color_at(&mut game, MIDDLE + vec2(side * (width / 2.0 - 24.0), 0.0)),
            [0, 255, 0, 255]
        );
    }
}

#[test]
fn widgets_follow_a_theme_file_and_keep_the_last_good_one() {
    let mut folder = Folder::new();
    folder.write_png("red.png", &plain(0xff0000));
    folder.write("theme.ron", r##"Theme(surface: "#0000ff")"##);
    let mut game =
        Harness::new(app().with_shared(Theme::load(&folder.assets, "theme.ron").unwrap()));
    let button = show(&mut game, Button::new("", |_, _| {}));
    assert_eq!(color_at(&mut game, MIDDLE), [0, 0, 255, 255]);
    for text in [
        r#"Theme(control_size: 80, skins: { "button": (image: "red.png", middle: (2, 2, 4, 4)) })"#,
        "Theme(oops",
    ] {
        folder.save_again("theme.ron", text, &mut game);
        assert_eq!(
            (color_at(&mut game, MIDDLE), game.scene()[button].size().y),
            ([255, 0, 0, 255], 80.0)
        );
    }
    let later = show(&mut game, Slider::new(0.0..=1.0, 0.0, |_, _| {}));
    assert_eq!(game.scene()[later].size().y, 80.0);
}

#[test]
fn a_bad_theme_names_its_file_and_its_fault() {
    let mut folder = Folder::new();
    folder.write_png("a.png", &plain(0));
    for (text, expected) in [
        ("Theme(\n  acent: 1)", "did you mean `accent`"),
        ("Theme(gap: -1)", "`gap` cannot be -1"),
        (
            r#"Theme(skins: { "button.down": (image: "a.png", middle: (1, 1, 2, 2)) })"#,
            "a state is one of hovered",
        ),
        (r#"Theme(skins: { "button": (image: "a.png", middle: (1, 1, 20, 2)) })"#, "is not within"),
        (r#"Theme(icons: { "coin": "b.png" })"#, "b.png"),
    ] {
        folder.write("theme.ron", text);
        let error = Theme::load(&folder.assets, "theme.ron").unwrap_err().to_string();
        assert!(error.contains("theme.ron") && error.contains(expected), "{error}");
    }
}

#[test]
fn text_follows_a_font_that_is_saved_again_also_through_its_fallbacks() {
    let (mut folder, mut game) = (Folder::new(), game());
    folder.write("a.ttf", dejavu::sans::regular());
    let font: Font = folder.assets.load("a.ttf").unwrap();
    let fonts = [
        font.clone(),
        font.with_fallback(Font::default()),
        square_font::font().with_fallback(&font),
    ];
    let text = |font: &Font| TextSprite::new("Wait").with_font(font);
    let sprites = fonts.each_ref().map(|font| show(&mut game, text(font)));
    let before = sprites.map(|sprite| game.scene()[sprite].size().x);
    folder.save_again("a.ttf", dejavu::sans_mono::regular(), &mut game);

    let mut fresh = crate::support::game();
    for ((font, sprite), before) in fonts.iter().zip(sprites).zip(before) {
        show(&mut fresh, text(font));
        // Each letter of DejaVu Sans Mono is 1233 of 2048 wide.
        assert!(
            game.scene()[sprite].size().x == 4.0 * 24.0 * 1233.0 / 2048.0
                && game.scene()[sprite].size().x != before
        );
    }
    assert!(game.screenshot().pixels() == fresh.screenshot().pixels());
}

#[test]
fn an_svgs_text_is_drawn_in_the_font_that_it_names_or_else_the_default() {
    let ink = |family: &str| {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><text y="12" font-size="16" font-family="{family}">A</text></svg>"#
        );
        let assets = Assets::from_files([
            ("a.svg", svg.into_bytes()),
            ("fonts/My_Square-Regular.ttf", square_font::bytes()),
        ]);
        assets
            .load::<Image>("a.svg")
            .unwrap()
            .pixels()
            .iter()
            .map(|pixel| u32::from(pixel[3]))
            .sum::<u32>()
            / 255
    };
    // Its `A` is a square of half an em.
    assert_eq!(ink("My Square"), 64);
    assert!((15..60).contains(&ink("Nowhere")) && ink("Nowhere") == ink("serif"));
}
