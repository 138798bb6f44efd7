//! A talk with a ferrywoman, written in ink: choices, rich text, and calls to the game. It is in Arabic where the device is.

use footlight::prelude::*;
use footlight::{Assets, DialogueBox, Story};

const SIZE: Vec2 = vec2(360.0, 360.0);
const RIVER: Rect = Rect::new(-600.0, 110.0, 1_560.0, 900.0);

struct Coins(i32);

fn story(language: &str) -> footlight::Result<Story> {
    // A game with a build.rs passes `res::all()`, and its stories are compiled as it is built.
    let files = Assets::from_files([
        ("en.ink", include_str!("en.ink")),
        ("ar.ink", include_str!("ar.ink")),
    ]);
    Ok(Story::load(&files, &format!("{language}.ink"))?
        .with_query("coins", |(), cx| cx.shared::<Coins>().0)
        .with_function("pay", |fare: i32, cx| cx.shared_mut::<Coins>().0 -= fare))
}

fn add_river(cx: &mut Context) -> Handle<ShapeSprite> {
    cx.set_background(Color::hex(0x2b2a55));
    cx.add(ShapeSprite::circle(24.0).with_fill(Color::hex(0xfff1c1)).at(vec2(280.0, 40.0)));
    cx.add(ShapeSprite::new(Outline::rect(RIVER)).with_fill(Color::hex(0x2f5d8c)));
    let hull = Outline::polygon([
        vec2(-60.0, -14.0),
        vec2(60.0, -14.0),
        vec2(40.0, 12.0),
        vec2(-40.0, 12.0),
    ]);
    let boat =
        cx.add(ShapeSprite::new(hull).with_fill(Color::hex(0x8a5a3c)).at(vec2(110.0, 116.0)));
    let cloak = Outline::polygon([vec2(0.0, -56.0), vec2(16.0, -14.0), vec2(-16.0, -14.0)]);
    cx.add_to(boat, ShapeSprite::new(cloak).with_fill(Color::hex(0x1a1833)));
    cx.add_to(boat, ShapeSprite::circle(8.0).with_fill(Color::hex(0xe0b48c)).at(vec2(0.0, -54.0)));
    boat
}

fn begin(cx: &mut Context) -> footlight::Result<()> {
    let is_arabic = cx.device().locale().starts_with("ar");
    let (language, name) = if is_arabic { ("ar", "سندباد") } else { ("en", "traveller") };
    let coin = Image::from_fn(16, 16, |x, y| {
        Color::hex(0xffd166)
            .with_alpha((7.0 - (vec2(x as f32, y as f32) - 7.5).length()).clamp(0.0, 1.0))
    });
    cx.set_shared(Theme::default().with_icon("coin", coin).with_mirror(is_arabic));
    cx.set_shared(Coins(5));
    cx.set_shared(story(language)?);
    cx.story().set("name", name)?;

    let boat = add_river(cx);
    let talk =
        DialogueBox::new().starting_at("ferry").sending("talked").on_line(move |line, cx| {
            if line.tags().iter().any(|tag| tag == "cross") {
                cx[boat].set_animation(Tween::move_by(vec2(SIZE.x, 0.0), 6.0));
            }
        });
    let talk = cx.add_to(cx.hud(), talk);
    cx.attach(
        talk,
        Anchored::to(Anchor::BOTTOM).with_margin(12.0).with_relative_size(vec2(1.0, 0.0)),
    );
    cx.listen_to(cx.root(), 0, |_: &mut Signal, cx| {
        _ = cx.after(3.0, |cx| cx.replace_screen(enter))
    });
    Ok(())
}

/// Its one screen.
pub fn enter(cx: &mut Context) {
    begin(cx).unwrap_or_else(|error| cx.fail(error));
}

/// The game, ready to be run or tested.
pub fn app() -> App {
    App::new("Dialogue", enter)
        .with_size(SIZE)
        .with_scaling(Scaling::Expand)
        .with_window_size(960, 540)
}

fn main() -> footlight::Result<()> {
    app().run_with(Flags::from_args())
}
