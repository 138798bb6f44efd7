//! Runs a game in miniquad's window: on a desktop, or in a browser's canvas.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_os = "linux")]
mod display;
#[cfg(target_os = "linux")]
mod event_queue;
mod events;
#[cfg(all(feature = "gamepads", not(target_arch = "wasm32")))]
mod gamepads;
mod keys;
#[cfg(target_arch = "wasm32")]
mod local_storage;
#[cfg(target_arch = "wasm32")]
mod web;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[cfg(not(target_arch = "wasm32"))]
use desktop::Desktop as Current;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use desktop::{report_panics, write_log};
use events::Events;
use glam::{UVec2, Vec2};
use miniquad::conf::{Conf, WebGLVersion};
#[cfg(target_arch = "wasm32")]
use web::Browser as Current;
#[cfg(target_arch = "wasm32")]
pub(super) use web::{report_panics, write_log};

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
    #[cfg(target_os = "linux")]
    let _connection = display::connect(&mut conf.platform.linux_backend)?;
    conf.platform.webgl_version = WebGLVersion::WebGL2;

    let outcome = Outcome::new(RefCell::new(Ok(())));
    let reported = Rc::clone(&outcome);
    miniquad::start(conf, move || {
        // After miniquad has set a hook of its own.
        report_panics();
        Box::new(Events::new(GameLoop::new(setup, options, Current::new()), reported))
    });
    outcome.replace(Ok(()))
}

/// Where a file that a flag names is.
pub(crate) fn locate(path: &Path) -> PathBuf {
    path.into()
}

fn pixel_size() -> UVec2 {
    Vec2::from(miniquad::window::screen_size()).as_uvec2()
}
