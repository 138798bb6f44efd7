//! The title, the field, the dialogs and how a night ends.

mod backdrop;
mod coach;
mod ending;
mod field;
mod hud;
mod menu;
mod pause;
#[cfg(feature = "editor")]
mod rehearsal;
mod settings;
mod start_over;
mod thumbs;
mod title;

pub use ending::{Ending, Outcome};
pub use field::Field;
pub use pause::Pause;
#[cfg(feature = "editor")]
pub use rehearsal::rehearse;
pub use settings::Settings;
pub use title::Title;
