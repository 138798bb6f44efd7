//! A game's own types, from RON, JSON and CSV files.

mod csv;
mod format;
mod names;
mod strict;
mod table;

pub use table::Table;
