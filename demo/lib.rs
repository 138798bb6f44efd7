//! Emberfield, Footlight's demo: walk a field at dusk, gather embers and relight its lanterns.

pub mod autopilot;
pub mod lizards;
pub mod powers;
pub mod screens;
mod style;
pub mod world;

use footlight::prelude::*;

footlight::assets!();

/// The logical size. The art is drawn at one pixel to the unit.
const SIZE: Vec2 = vec2(480.0, 270.0);

/// The game, ready to be run or tested.
pub fn app() -> App {
    App::new("Emberfield", screens::Title)
        .with_size(SIZE.x, SIZE.y)
        .with_scaling(Scaling::Expand)
        .with_window_size(960, 540)
        .with_shared(style::Style::load())
}
