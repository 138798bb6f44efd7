//! `ANativeWindow`. Windows are never freed, so that a late use is caught and does no harm.

use std::sync::{Mutex, MutexGuard};

exports!(
    ANativeWindow_fromSurface ANativeWindow_release ANativeWindow_getWidth ANativeWindow_getHeight
    ANativeWindow_setBuffersGeometry
);

pub const RGBA_8888: i32 = 1;
pub const RGBX_8888: i32 = 2;
pub const RGB_565: i32 = 4;

/// That of the activity's surface, while it has one.
pub static SHOWN: Mutex<Option<&Window>> = Mutex::new(None);
pub static SIZE: Mutex<[i32; 2]> = Mutex::new([0; 2]);

pub struct Window(Mutex<State>);

pub struct State {
    pub format: i32,
    pub has_surface: bool,
    references: u32,
    is_alive: bool,
}

impl Window {
    pub fn create() -> &'static Self {
        let state = State { format: RGB_565, has_surface: false, references: 0, is_alive: true };
        Box::leak(Box::new(Self(Mutex::new(state))))
    }

    #[track_caller]
    pub fn state(&self) -> MutexGuard<'_, State> {
        let state = self.0.lock().unwrap();
        assert!(state.is_alive, "the window is used after surfaceDestroyed");
        state
    }

    pub fn destroy(&self) {
        let mut state = self.state();
        assert!(!state.has_surface && state.references == 0, "the game still holds the window");
        state.is_alive = false;
    }

    pub fn size(&self) -> [i32; 2] {
        drop(self.state());
        *SIZE.lock().unwrap()
    }
}

extern "C" fn ANativeWindow_fromSurface(_: usize, surface: usize) -> &'static Window {
    let window = SHOWN.lock().unwrap().filter(|_| surface != 0).expect("the surface is alive");
    window.state().references += 1;
    window
}

extern "C" fn ANativeWindow_release(window: &Window) {
    let mut state = window.state();
    state.references = state.references.checked_sub(1).expect("it was acquired");
}

extern "C" fn ANativeWindow_getWidth(window: &Window) -> i32 {
    window.size()[0]
}

extern "C" fn ANativeWindow_getHeight(window: &Window) -> i32 {
    window.size()[1]
}

extern "C" fn ANativeWindow_setBuffersGeometry(
    window: &Window,
    width: i32,
    height: i32,
    format: i32,
) -> i32 {
    assert_eq!([width, height], [0, 0], "buffers of a fixed size would not follow a rotation");
    window.state().format = format;
    0
}
