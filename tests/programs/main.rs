//! The demo, the examples and `cargo footlight`, run as programs.

#[cfg(unix)]
mod android_linking;
mod android_packages;
#[cfg(unix)]
mod android_phone;
mod browser;
mod compiler;
mod desktop;
mod edited_maps;
mod editor;
#[cfg(target_os = "linux")]
mod external_assets;
mod headless;
mod install;
#[cfg(target_os = "linux")]
mod ios;
mod lua;
#[cfg(target_os = "linux")]
mod platforms;
#[expect(
    dead_code,
    reason = "a program of its own, declared here so that it is formatted and linted"
)]
mod probe;
mod saving;
#[path = "../framework/server.rs"]
#[expect(dead_code, reason = "shared with the tests of the framework")]
mod server;
mod sound_server;
mod support;
mod view;
mod visits;
mod web;
