//! Emberfield, played from its title to its endings.

mod field;
mod languages;
mod nights;
mod powers;
mod saving;
mod screens;
mod support;
mod village;
