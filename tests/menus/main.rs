//! Widgets, rich text and dialogue, as a player meets them.

mod dialogue;
mod emoji;
mod examples;
mod layouts;
mod lists;
mod mouse;
#[path = "../framework/resave.rs"]
mod resave;
mod rich_text;
mod support;
mod themes;
mod typing;
mod widgets;
