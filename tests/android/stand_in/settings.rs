use std::sync::{Mutex, MutexGuard};

/// The state of the phone, which every part of the stand-in reads.
#[derive(Clone, Copy)]
pub struct Settings {
    pub api_level: i32,
    pub size: [i32; 2],
    pub dots_per_inch: i32,
    /// Left, top, right and bottom.
    pub notch: [i32; 4],
    pub locale: &'static str,
    pub has_browser: bool,
    /// As `Display.getRotation` counts.
    pub quarter_turns: i64,
    // These belong to the newest activity's window.
    pub is_attached: bool,
    pub hides_bars: bool,
    pub draws_around_notch: bool,
    pub keeps_screen_on: bool,
    pub shows_keyboard: bool,
}

pub fn settings() -> MutexGuard<'static, Settings> {
    static SETTINGS: Mutex<Settings> = Mutex::new(Settings {
        api_level: 0,
        size: [200, 200],
        dots_per_inch: 160,
        notch: [0; 4],
        locale: "pt-BR",
        has_browser: true,
        quarter_turns: 0,
        shows_keyboard: false,
        is_attached: false,
        hides_bars: false,
        draws_around_notch: false,
        keeps_screen_on: false,
    });
    SETTINGS.lock().unwrap()
}
