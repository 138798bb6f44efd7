//! The title, the field, the pause dialog and the ending.

mod backdrop;
mod field;
mod hud;
mod pause;
mod title;
mod victory;

pub use field::Field;
pub use pause::Pause;
pub use title::Title;
pub use victory::Victory;
