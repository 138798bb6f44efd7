//! The editor, worked as a designer works it.

mod designer;
mod emberfield_rooms;
#[path = "../../framework/editor/examples/editor/game.rs"]
mod game;
mod handles;
mod inspector;
mod painting;
mod placing;
mod random_edits;
mod saving;
mod selecting;
mod time;
