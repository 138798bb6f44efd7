//! The framework's guarantees, tested through its public API.

mod assets;
mod behaviors;
mod culling;
mod device;
mod drawing;
mod fixed_step;
mod graph;
mod handlers;
mod harness;
mod image_sprite;
mod keyboard;
mod lifecycle;
mod screens;
mod services;
mod sleeping;
mod square_font;
mod subclassing;
mod support;
mod text;
mod touch;
mod touch_button;
mod tree_model;
mod viewport;
