//! Animations as data. A `file` has clips, whose `track`s key fields by name, and the rules of a state `machine`. An
//! `animator` plays one on a subtree.

mod animator;
mod file;
mod machine;
mod track;

pub use animator::Animator;
pub use file::Timeline;
