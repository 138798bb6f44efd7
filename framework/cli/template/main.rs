//! Catch the star.

// A release opens no console on Windows.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use footlight::Factory;
use footlight::prelude::*;
use serde::{Deserialize, Serialize};

footlight::assets!();

const SIZE: Vec2 = vec2(360.0, 640.0);
const SLOT: &str = "game";
/// What you place with `cargo footlight edit` is saved in this file, under assets/.
const LEVEL: &str = "prefabs/level.ron";

struct Star {
    sprite: ImageSprite,
    score: Handle<TextSprite>,
    catches: u32,
}

#[entity(extends(sprite: ImageSprite), implements(Touchable))]
impl Entity for Star {
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.rotate(cx.dt());
        Activity::Awake
    }
}

impl Touchable for Star {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.is_tap() {
            self.catches += 1;
            cx[self.score].set_text(self.catches.to_string());
            cx.device_mut().vibrate(0.03);
            let sky = Rect::from_corners(Vec2::ZERO, SIZE).grown(-80.0);
            self.set_position(cx.random().point_in(sky));
        }
        Propagation::Stop
    }
}

/// A phone may kill a paused game, so this is saved at each pause.
/// When there is more to keep, let `Factory::resume` keep the whole scene.
#[derive(Serialize, Deserialize)]
struct Saved {
    catches: u32,
    position: Vec2,
    rotation: f32,
}

impl footlight::Save for Saved {}

struct Sky;

impl Screen for Sky {
    fn on_enter(&mut self, cx: &mut Context) {
        cx.set_background(Color::hex(0x1d2340));
        // Until there is a level, the game is built without the code that reads one, which is about 3 MB.
        if res::contains(LEVEL) {
            spawn_level(cx).unwrap_or_else(|error| cx.fail(error));
        }

        let saved = cx.saves().load(SLOT).inspect_err(|error| eprintln!("{error}")).ok().flatten();
        let Saved { catches, position, rotation } =
            saved.unwrap_or(Saved { catches: 0, position: SIZE / 2.0, rotation: 0.0 });

        let words = if catches == 0 { "Tap the star".into() } else { catches.to_string() };
        let score = cx.add_to(cx.hud(), TextSprite::new(words).at(vec2(SIZE.x / 2.0, 40.0)));
        cx.set_name(score, "score");
        let star = cx.add(Star { sprite: ImageSprite::new(res::STAR_PNG), score, catches }.at(position));
        cx[star].set_rotation(rotation);
    }

    fn on_pause(&mut self, cx: &mut Context) {
        let Some((_, star)) = cx.all::<Star>().next() else { return };
        let saved = Saved { catches: star.catches, position: star.position(), rotation: star.rotation() };
        cx.saves().save(SLOT, &saved).unwrap_or_else(|error| eprintln!("{error}"));
    }
}

fn spawn_level(cx: &mut Context) -> footlight::Result<()> {
    let level = factory().load(LEVEL)?;
    cx.spawn(&level, cx.root(), Vec2::ZERO);
    Ok(())
}

/// To place a type of your own in the editor, derive `Inspect` for it, and register it here with `with_kind`.
fn factory() -> Factory {
    Factory::new(res::all())
}

fn app() -> App {
    // The title is free to change. Saves are filed under the id.
    let app = App::new(env!("CARGO_PKG_NAME"), Sky).with_id(env!("CARGO_PKG_NAME"));
    #[cfg(feature = "editor")]
    let app = app.with_tool(footlight_editor::Editor::new(factory()));
    app.with_size(SIZE).with_scaling(Scaling::Expand)
}

fn main() -> footlight::Result<()> {
    app().run_with(Flags::from_args())
}

#[test]
fn tapping_the_star_scores() {
    let mut game = Harness::new(app());
    game.tap(SIZE / 2.0);
    assert_eq!(game.scene().find::<TextSprite>("score").unwrap().text(), "1");
}

#[test]
fn a_game_that_is_killed_after_a_pause_goes_on_where_it_was() {
    let saves = footlight::Saves::in_memory();
    let place = |game: &Harness| game.scene().all::<Star>().next().unwrap().1.position();
    let mut first = Harness::new(app().with_service(saves.clone()));
    first.tap(SIZE / 2.0);
    first.pause();

    let second = Harness::new(app().with_service(saves));
    assert_eq!(second.scene().find::<TextSprite>("score").unwrap().text(), "1");
    assert_eq!(place(&second), place(&first));
}
