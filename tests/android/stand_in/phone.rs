//! What the system and the player do. `Phone.java` and `Player.java` have the half of it that is Java.

use std::fmt::Display;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use footlight::Image;

use super::aaudio::output;
use super::egl::gpu;
use super::jvm::Java;
use super::logcat;
use super::window::{self, Window};
use crate::support::{SCRATCH_TARGET, wait_for};

/// From `KeyEvent`.
pub mod key {
    pub const VOLUME_UP: i32 = 24;
    pub const A: i32 = 29;
    pub const C: i32 = 31;
    pub const E: i32 = 33;
    pub const F: i32 = 34;
    pub const G: i32 = 35;
    pub const H: i32 = 36;
    pub const J: i32 = 38;
    pub const K: i32 = 39;
    pub const L: i32 = 40;
    pub const M: i32 = 41;
    pub const N: i32 = 42;
    pub const P: i32 = 44;
    pub const R: i32 = 46;
    pub const S: i32 = 47;
    pub const T: i32 = 48;
    pub const U: i32 = 49;
    pub const V: i32 = 50;
    pub const X: i32 = 52;
    pub const Z: i32 = 54;
    pub const DEL: i32 = 67;
    pub const BUTTON_A: i32 = 96;
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub size: [i32; 2],
    pub dots_per_inch: i32,
    /// Left, top, right and bottom.
    pub notch: [i32; 4],
    pub locale: &'static str,
}

const AS_SOLD: Settings =
    Settings { size: [200, 200], dots_per_inch: 160, notch: [0; 4], locale: "pt-BR" };

pub struct Phone {
    java: Java,
    api_level: i32,
    settings: Settings,
}

/// The lifecycle.
impl Phone {
    pub(super) fn new(java: Java, api_level: i32) -> Self {
        let mut phone = Self { java, api_level, settings: AS_SOLD };
        phone.configure(|_| {});
        phone
    }

    /// Ends each script's game, and gives the next a clean log.
    pub fn play_each(&mut self, scripts: &[fn(&mut Self)]) {
        for (number, script) in scripts.iter().enumerate() {
            logcat::print(&format!("script {number}"));
            script(self);
            if self.is("hasActivity") {
                self.act("pressEscape", &[]);
                self.wait_for_finish();
            }
            logcat::clear();
            self.configure(|settings| *settings = AS_SOLD);
        }
    }

    /// Calls the Java method of this name, runs the UI thread until it is idle, and returns the result as text.
    #[track_caller]
    pub fn act(&self, method: &str, arguments: &[&dyn Display]) -> String {
        let result = self.java.call(method, arguments);
        for line in self.java.call("settle", &[]).lines() {
            let (priority, text) = line.split_once(' ').unwrap();
            logcat::record(priority.parse().unwrap(), text);
        }
        result
    }

    #[track_caller]
    pub fn is_true(&self, method: &str, arguments: &[&dyn Display]) -> bool {
        self.act(method, arguments) == "true"
    }

    #[track_caller]
    pub fn is(&self, method: &str) -> bool {
        self.is_true(method, &[])
    }

    pub fn launch(&mut self) {
        self.create_activity();
        self.come_back();
    }

    pub fn create_activity(&mut self) {
        self.act("createActivity", &[]);
    }

    pub fn come_back(&mut self) {
        self.resume();
        self.show_window();
        self.set_focus(true);
    }

    pub fn resume(&mut self) {
        self.act("resume", &[]);
    }

    /// A window that shows already is taken away first.
    pub fn show_window(&mut self) {
        self.hide_window();
        *window::SHOWN.lock().unwrap() = Some(Window::create());
        self.act("createSurface", &[]);
    }

    fn hide_window(&mut self) {
        self.act("destroySurface", &[]);
        window::SHOWN.lock().unwrap().take().into_iter().for_each(Window::destroy);
    }

    pub fn set_focus(&mut self, has_focus: bool) {
        self.act("setFocus", &[&has_focus]);
    }

    pub fn pause(&mut self) {
        self.act("pause", &[]);
    }

    pub fn go_home(&mut self) {
        self.pause();
        self.set_focus(false);
        self.hide_window();
        self.act("stop", &[]);
    }

    pub fn destroy_activity(&mut self) {
        self.act("destroyActivity", &[]);
    }

    /// Changes the phone, and tells the activity if there is one.
    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        let Settings { size, dots_per_inch, notch: [left, top, right, bottom], locale } =
            self.settings;
        *window::SIZE.lock().unwrap() = size;
        self.act(
            "configure",
            &[&size[0], &size[1], &dots_per_inch, &locale, &left, &top, &right, &bottom],
        );
    }

    /// To one of this rate, or to none.
    pub fn change_sound_device(&mut self, rate: Option<i32>) {
        output().change_device(rate);
    }

    pub fn refuse_a_frame(&mut self) {
        gpu().fails_next_swap = true;
    }

    pub fn lose_gl_context(&mut self) {
        gpu().is_context_lost = true;
    }
}

/// The player.
impl Phone {
    pub fn tap(&mut self, x: f32, y: f32) {
        self.finger_down(0, x, y);
        self.finger_up(0);
    }

    pub fn finger_down(&mut self, id: i32, x: f32, y: f32) {
        self.act("fingerDown", &[&id, &x, &y]);
    }

    pub fn finger_move(&mut self, id: i32, x: f32, y: f32) {
        self.act("fingerMove", &[&id, &x, &y]);
    }

    pub fn finger_up(&mut self, id: i32) {
        self.act("fingerUp", &[&id]);
    }

    /// Returns whether the app handled the key.
    pub fn press(&mut self, code: i32) -> bool {
        self.is_true("pressAt", &[&code, &0])
    }

    pub fn back(&mut self) {
        self.act("back", &[]);
    }
}

/// What a test can see. The UI thread runs during every wait.
impl Phone {
    pub fn api_level(&self) -> i32 {
        self.api_level
    }

    pub fn is_the_vm_and_the_activity(&self, pointers: &str) -> bool {
        self.java.is_the_vm_and_the_activity(pointers)
    }

    pub fn forgive(&self, warning: &str) {
        logcat::forgive(warning);
    }

    pub fn last_frame(&self) -> Image {
        gpu().last_frame.clone().expect("a frame has been drawn")
    }

    pub fn frames_drawn(&self) -> u64 {
        gpu().swaps
    }

    pub fn internal_files(&self) -> PathBuf {
        super::internal_files().into()
    }

    pub fn has_sound_open(&self) -> bool {
        output().is_open()
    }

    pub fn count_lines(&self, start: &str) -> usize {
        logcat::count(start)
    }

    #[track_caller]
    fn wait<T>(&self, what: &str, mut look: impl FnMut() -> Option<T>) -> T {
        wait_for(what, || {
            self.act("hasActivity", &[]);
            look()
        })
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: fn(&Self) -> bool) {
        self.wait(what, || holds(self).then_some(()));
    }

    /// Returns the rest of the line.
    #[track_caller]
    pub fn wait_for_line(&self, start: &str) -> String {
        self.wait(start, || logcat::take(logcat::INFO, start))
    }

    #[track_caller]
    pub fn expect_warning(&self, start: &str) {
        self.wait(start, || logcat::take(logcat::WARN, start));
    }

    /// Looks only at new frames. The one that it finds is saved, for people to look at.
    #[track_caller]
    pub fn wait_for_frame(&self, what: &str, is_it: impl Fn(&Image) -> bool) -> Image {
        let before = gpu().swaps;
        self.wait_for_picture(what, before, is_it)
    }

    /// For a still picture, which is drawn only once: any frame counts that came after so many.
    #[track_caller]
    pub fn wait_for_picture(
        &self,
        what: &str,
        before: u64,
        is_it: impl Fn(&Image) -> bool,
    ) -> Image {
        let frame = self.wait(what, || {
            let has_swapped = gpu().swaps > before;
            has_swapped.then(|| self.last_frame()).filter(&is_it)
        });
        frame.save_png(format!("{SCRATCH_TARGET}/stand-in/{what}.png")).unwrap();
        frame
    }

    /// Listens to 4,800 frames at a time, from now on.
    #[track_caller]
    pub fn wait_for_sound(&self, what: &str, is_it: impl Fn(&[[f32; 2]]) -> bool) {
        output().heard.clear();
        self.wait(what, || {
            let heard =
                Some(output()).filter(|output| output.heard.len() >= 4_800)?.heard.split_off(0);
            is_it(&heard[heard.len() - 4_800..]).then_some(())
        });
    }

    /// Then takes the activity down, and checks that the game has left nothing behind.
    #[track_caller]
    pub fn wait_for_finish(&mut self) {
        self.wait_until("the activity finish", |phone| phone.is("isFinishing"));
        self.go_home();
        self.destroy_activity();
        self.wait_until("the game's thread end", |_| game_cpu_time().is_none());
        assert!(!gpu().has_context);
    }

    /// Draws nothing, and comes to rest: a thread that spins never has a stretch with no CPU time.
    #[track_caller]
    pub fn assert_idle(&self) {
        let swaps = gpu().swaps;
        self.wait("the game's thread sleep", || {
            let before = game_cpu_time()?;
            std::thread::sleep(Duration::from_millis(600));
            (game_cpu_time()? == before).then_some(())
        });
        assert_eq!(gpu().swaps, swaps, "the game draws in the background");
    }
}

/// In nanoseconds. `None` if the game has no thread.
fn game_cpu_time() -> Option<u64> {
    let times = fs::read_to_string(format!("/proc/self/task/{}/schedstat", gpu().thread));
    times.ok()?.split(' ').next()?.parse().ok()
}
