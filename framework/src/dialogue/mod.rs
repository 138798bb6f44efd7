//! Dialogue in ink. A `file` is a compiled story, a `run` is one playing of it, and a `story` holds that for a game.

mod arithmetic;
mod dialogue_box;
mod file;
mod run;
mod story;
mod teller;

pub use dialogue_box::DialogueBox;
pub use run::{Line, SavedStory};
pub use story::Story;
pub use teller::StoryTeller;
