//! The title, the field, the dialogs and the ending.

mod backdrop;
mod field;
mod hud;
mod menu;
mod pause;
mod settings;
mod thumbs;
mod title;
mod victory;

pub use field::Field;
pub use pause::Pause;
pub use settings::Settings;
pub use title::Title;
pub use victory::Victory;
