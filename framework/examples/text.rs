//! Wrapping, fallback, colours, a typewriter and translations:
//! `cargo run -p footlight --features translations --example text`.

use footlight::prelude::*;
use footlight::{Assets, Translations};

const GOLD: Color = Color::hex(0xffcd75);

const ENGLISH: &str = "
found = { $count ->
    [one] { $name } found a key.
   *[other] { $name } found { $count } keys.
}";
const HEBREW: &str = "
found = { $count ->
    [one] { $name } מצאה מפתח אחד.
    [two] { $name } מצאה שני מפתחות.
   *[other] { $name } מצאה { $count } מפתחות.
}";

fn add_samples(cx: &mut Context, column: Handle<Layout>) {
    let title = TextSprite::new("Outline and shadow").with_font_size(48.0).with_color(GOLD);
    cx.add_to(
        column,
        title.with_outline(3.0, Color::hex(0xb13e53)).with_shadow(vec2(3.0, 4.0), Color::BLACK),
    );
    cx.add_to(
        column,
        TextSprite::new("Take the ")
            .with_span("golden key", GOLD)
            .with_span(" <b>as it is</b>", Color::WHITE),
    );
    cx.add_to(column, TextSprite::new("العربية تتصل حروفها، والأرقام 123 تبقى من اليسار."));

    let story = "Lines break where Unicode allows, and what is left over after the last of them gives way to an ellipsis, however much there is.";
    cx.add_to(
        column,
        TextSprite::new(story)
            .with_max_width(520.0)
            .with_max_lines(2)
            .with_animation(Typewriter::new(120.0)),
    );
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    let column = cx.add(Layout::column().with_gap(24.0));
    cx.attach(column, Anchored::fill());
    add_samples(cx, column);

    let (news, row) = (
        cx.add_to(column, TextSprite::new("Pick a language, more than once.")),
        cx.add_to(column, Layout::row()),
    );
    for (tag, label) in [("en", "English"), ("he", "עברית")] {
        let mut count = 0;
        let button = Button::new(label, move |_, cx| {
            count += 1;
            if let Some(translations) = cx.service_mut::<Translations>() {
                translations.choose(Some(tag));
            }
            let words = cx.tr_with("found", &[("name", "Ada".into()), ("count", count.into())]);
            cx[news].set_text(words);
        });
        cx.add_to(row, button);
    }
}

fn main() -> footlight::Result<()> {
    let files = Assets::from_files([("en.ftl", ENGLISH), ("he.ftl", HEBREW)]);
    let translations = Translations::load(&files, ["en.ftl", "he.ftl"])?;
    App::new("Text", enter).with_service(translations).run_with(Flags::from_args())
}
