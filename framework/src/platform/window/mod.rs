//! Runs a game in miniquad's window: on Windows, on macOS, or in a browser's canvas. Each has a module that mends it.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod events;
#[cfg(not(target_arch = "wasm32"))]
mod keys;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(windows)]
mod windows;

use std::cell::RefCell;
use std::rc::Rc;

#[cfg(not(target_arch = "wasm32"))]
use desktop::Desktop as Current;
use events::Events;
use glam::{UVec2, Vec2};
use miniquad::conf::{Conf, WebGLVersion};
#[cfg(target_arch = "wasm32")]
use web::Browser as Current;
#[cfg(all(target_arch = "wasm32", feature = "net"))]
pub(super) use web::call;
#[cfg(target_arch = "wasm32")]
pub(super) use web::{
    LocalStorage, data_folder, prefetch, prepare_console, read_packaged, write_log,
};
#[cfg(windows)]
pub(super) use windows::prepare_console;

#[cfg(target_os = "macos")]
pub(super) use super::desktop::prepare_console;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use super::desktop::{data_folder, read_packaged, write_log};
use super::game_loop::{GameLoop, WindowOptions};
use crate::error::Result;
use crate::stage::Setup;

/// miniquad returns nothing from its loop, so the way it ended is left here.
type Outcome = Rc<RefCell<Result<()>>>;

pub(crate) fn run_window(setup: Setup, options: WindowOptions) -> Result<()> {
    let size = setup.viewport.pixel_size().as_ivec2();
    let mut conf = Conf {
        // A NUL would end the C string that the title is passed as.
        window_title: options.title.replace('\0', ""),
        window_width: size.x,
        window_height: size.y,
        high_dpi: true,
        // 1 can select a multisampled framebuffer.
        sample_count: 0,
        icon: None,
        ..Conf::default()
    };
    conf.platform.webgl_version = WebGLVersion::WebGL2;

    let outcome = Outcome::new(RefCell::new(Ok(())));
    let reported = Rc::clone(&outcome);
    miniquad::start(conf, move || {
        // After miniquad has set a hook of its own.
        prepare_console();
        Box::new(Events::new(GameLoop::new(setup, options, Current::new()), reported))
    });
    outcome.replace(Ok(()))
}

fn pixel_size() -> UVec2 {
    Vec2::from(miniquad::window::screen_size()).as_uvec2()
}
