//! Scripts, through the public API of `footlight-lua`.

mod api;
mod classes;
mod coroutines;
mod determinism;
mod errors;
mod fuzz;
mod language;
mod limits;
mod manual;
mod net;
mod reloading;
#[path = "../framework/resave.rs"]
mod resave;
mod snapshots;
mod story;
mod support;
mod touches;
