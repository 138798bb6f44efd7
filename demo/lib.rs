//! Emberfield, Footlight's demo: walk a field at dusk, gather embers and relight its lanterns,
//! or follow the villagers to supper.

pub mod autopilot;
mod caption;
mod flourishes;
pub mod lizards;
pub mod powers;
mod saved_game;
pub mod screens;
mod style;
pub mod world;

use footlight::prelude::*;
use footlight::{AssetId, Loading, Sound};

footlight::assets!();

/// The logical size. The art is drawn at one pixel to the unit.
const SIZE: Vec2 = vec2(480.0, 270.0);

/// Loaded ahead, so that none is decoded in the frame that first plays it.
const SOUNDS: [AssetId<Sound>; 10] = {
    use res::sounds::*;
    [
        CLICK_WAV,
        CRACKLE_OGG,
        EMBER_WAV,
        EVENING_OGG,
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
        .with(res::TITLE_PNG)
        .with(res::WORLD_RON)
        .with(res::VILLAGERS_JSON);
    App::new("Emberfield", SOUNDS.into_iter().fold(loading, Loading::with))
        .with_size(SIZE.x, SIZE.y)
        .with_scaling(Scaling::Expand)
        .with_window_size(960, 540)
        .with_shared(style::Style::load())
}
