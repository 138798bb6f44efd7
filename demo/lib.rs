//! Emberfield, Footlight's demo: for five nights, gather embers and relight a field's lanterns while
//! the lizards multiply. Or follow the villagers to supper.

pub mod autopilot;
mod best_score;
mod caption;
mod flourishes;
pub mod lizards;
pub mod night;
mod panel;
mod plank;
pub mod powers;
mod preferences;
mod saved_game;
pub mod screens;
mod style;
pub mod world;

use footlight::prelude::*;
use footlight::{AssetId, Loading, Sound, Translations};

footlight::assets!();

/// What is on screen whichever way a phone is held. The art is drawn at one pixel to the unit.
const SIZE: Vec2 = vec2(270.0, 270.0);

/// Loaded ahead, so that none is decoded in the frame that first plays it.
const SOUNDS: [AssetId<Sound>; 11] = {
    use res::sounds::*;
    [
        CLICK_WAV,
        CRACKLE_OGG,
        EMBER_WAV,
        EVENING_OGG,
        FAINT_OGG,
        FANFARE_OGG,
        HURT_WAV,
        KINDLE_OGG,
        KNOCK_WAV,
        LAMPLIGHTER_OGG,
        POOF_WAV,
    ]
};

/// The game, ready to be run or tested.
pub fn app() -> App {
    let loading = Loading::new(screens::Title)
        .with_asset(res::TITLE_PNG)
        .with_asset(res::WORLD_RON)
        .with_asset(res::VILLAGERS_JSON);
    let translations = Translations::load(&res::all(), ["text/en.ftl", "text/ar.ftl"]);
    let scripts = world::scripts().expect("the scripts are part of the program");
    let app = App::new("Emberfield", SOUNDS.into_iter().fold(loading, Loading::with_asset))
        .with_size(SIZE)
        .with_scaling(Scaling::Expand)
        .with_window_size(960, 540)
        .with_shared(style::theme())
        .with_shared(world::story().expect("the story is part of the program"))
        .with_controls(controls())
        .with_service(translations.expect("the text is part of the program"));
    #[cfg(feature = "editor")]
    let app = app.with_tool(
        footlight_editor::Editor::new(scripts.factory().clone()).with_screen(screens::rehearse),
    );
    app.with_service(scripts)
}

fn controls() -> Controls {
    Controls::new()
        .with_direction("walk", [Input::ARROWS, Input::WASD, Input::LEFT_STICK, Input::DPAD])
        .with_action(
            "run",
            [Key::LeftShift.into(), Key::RightShift.into(), PadButton::South.into()],
        )
        .with_action("pause", [PadButton::Start.into()])
}
