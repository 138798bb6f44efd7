//! What the system and the player do, in the order of callbacks that Android documents.

use std::path::{Path, PathBuf};
use std::time::Duration;

use footlight::Image;

use super::aaudio::output;
use super::activity::{Activity, Callback, OnCreate};
use super::egl::gpu;
use super::input::{self, Event, Finger, Kind};
use super::settings::{Settings, settings};
use super::window::Window;
use super::{jvm, loader, logcat, looper, sensors};
use crate::support::{SCRATCH_TARGET, wait_for};

pub struct Phone {
    on_create: OnCreate,
    activity: Option<&'static Activity>,
    fingers: Vec<Finger>,
}

/// The lifecycle.
impl Phone {
    pub(super) fn boot(library: &Path, api_level: i32) -> Self {
        settings().api_level = api_level;
        looper::prepare();
        jvm::attach_ui_thread();
        let entry = loader::load(library, "ANativeActivity_onCreate");
        // SAFETY: this is its type in `native_activity.h`.
        let on_create = unsafe { std::mem::transmute::<*const (), OnCreate>(entry) };
        Self { on_create, activity: None, fingers: Vec::new() }
    }

    fn activity(&self) -> &'static Activity {
        self.activity.expect("there is an activity")
    }

    pub fn launch(&mut self) {
        self.create_activity();
        self.come_back();
    }

    pub fn create_activity(&mut self) {
        self.activity = Some(Activity::create(self.on_create));
    }

    pub fn come_back(&mut self) {
        self.activity().call(Callback::Start, 0);
        self.resume();
        self.show_window();
        self.set_focus(true);
    }

    pub fn resume(&mut self) {
        self.activity().call(Callback::Resume, 0);
    }

    /// No first resize is promised.
    pub fn show_window(&mut self) {
        settings().is_attached = true;
        self.activity().window.set(Some(Window::create()));
        self.activity().call_about_window(Callback::WindowCreated);
        self.activity().call_about_window(Callback::WindowRedrawNeeded);
    }

    pub fn set_focus(&mut self, has_focus: bool) {
        settings().hides_bars &= has_focus;
        self.activity().call(Callback::WindowFocusChanged, has_focus.into());
    }

    pub fn pause(&mut self) {
        self.activity().call(Callback::Pause, 0);
    }

    pub fn go_home(&mut self) {
        self.pause();
        self.set_focus(false);
        self.activity().destroy_window();
        self.activity().call(Callback::Stop, 0);
    }

    pub fn destroy_activity(&mut self) {
        self.activity.take().expect("there is an activity").destroy();
    }

    /// As when a task is cleared and launched again: the old activity stops after the new one shows.
    pub fn replace_activity_before_it_is_destroyed(&mut self) {
        let old = self.activity();
        self.pause();
        self.launch();
        old.call(Callback::WindowFocusChanged, 0);
        old.call(Callback::Stop, 0);
        old.destroy();
    }

    /// Changes the phone, and tells the activity if there is one.
    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut settings());
        if let Some(activity) = self.activity {
            activity.call(Callback::ConfigurationChanged, 0);
            activity.call_about_window(Callback::WindowResized);
            activity.call_about_window(Callback::WindowRedrawNeeded);
        }
    }

    /// Nothing in the configuration changes, so the activity hears nothing.
    pub fn turn_upside_down(&mut self) {
        settings().notch.rotate_left(2);
    }

    pub fn warn_of_low_memory(&mut self) {
        self.activity().call(Callback::LowMemory, 0);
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
        self.fingers.push(Finger { id, x, y });
        self.send_about_finger(id, [input::DOWN, input::POINTER_DOWN], 0);
    }

    pub fn finger_move(&mut self, id: i32, x: f32, y: f32) {
        let index = self.index_of(id);
        self.fingers[index] = Finger { id, x, y };
        self.send_motion(input::MOVE, 0);
    }

    pub fn finger_up(&mut self, id: i32) {
        self.lift(id, 0);
    }

    pub fn reject_as_palm(&mut self, id: i32) {
        self.lift(id, input::FLAG_CANCELED);
    }

    pub fn cancel_touches(&mut self) {
        self.send_motion(input::CANCEL, 0);
        self.fingers.clear();
    }

    /// Returns whether the app handled the key.
    pub fn press(&mut self, code: i32) -> bool {
        self.send_key(code, input::DOWN, 0) & self.send_key(code, input::UP, 0)
    }

    pub fn start_and_call_off(&mut self, code: i32) {
        self.send_key(code, input::DOWN, 0);
        self.send_key(code, input::UP, input::FLAG_CANCELED);
    }

    pub fn move_pad(&mut self, axes: &[(i32, f32)]) {
        assert!(self.activity().queue.deliver(Event {
            action: input::MOVE,
            flags: 0,
            kind: Kind::Joystick(axes.into())
        }));
    }

    pub fn unplug_pad(&mut self) {
        self.activity().queue.deliver(Event {
            action: input::CANCEL,
            flags: 0,
            kind: Kind::Joystick(Vec::new()),
        });
    }

    /// In metres a second squared, along the device's own axes.
    pub fn accelerate(&mut self, acceleration: [f32; 3]) {
        sensors::report(acceleration);
    }

    fn lift(&mut self, id: i32, flags: i32) {
        self.send_about_finger(id, [input::UP, input::POINTER_UP], flags);
        self.fingers.remove(self.index_of(id));
    }

    fn index_of(&self, id: i32) -> usize {
        self.fingers.iter().position(|finger| finger.id == id).expect("the finger is down")
    }

    fn send_about_finger(&self, id: i32, [alone, among_others]: [i32; 2], flags: i32) {
        let action = if self.fingers.len() == 1 {
            alone
        } else {
            among_others | (self.index_of(id) as i32) << 8
        };
        self.send_motion(action, flags);
    }

    fn send_motion(&self, action: i32, flags: i32) {
        assert!(self.activity().queue.deliver(Event {
            action,
            flags,
            kind: Kind::Motion(self.fingers.clone())
        }));
    }

    fn send_key(&self, code: i32, action: i32, flags: i32) -> bool {
        self.activity().queue.deliver(Event { action, flags, kind: Kind::Key(code) })
    }
}

/// What a test can see. The UI thread's looper runs during every wait.
impl Phone {
    pub fn settings(&self) -> Settings {
        *settings()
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

    pub fn senses_tilt(&self) -> bool {
        sensors::is_on()
    }

    pub fn count_lines(&self, start: &str) -> usize {
        logcat::count(start)
    }

    /// The VM, and the app's one reference to an activity, which must be the current one.
    pub fn java_pointers(&self) -> String {
        let [held] = jvm::activity_references(self.activity().object())[..] else {
            panic!("activities are leaked")
        };
        assert!(jvm::is_same_object(held, self.activity().object()));
        format!("{:?} {held:?}", jvm::vm())
    }

    #[track_caller]
    fn wait<T>(&self, what: &str, mut look: impl FnMut() -> Option<T>) -> T {
        wait_for(what, || {
            looper::run_until_quiet();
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
        self.wait_until("the activity finish", |phone| phone.activity().is_finishing.get());
        self.go_home();
        self.destroy_activity();
        self.wait_until("the game's thread detach", |_| jvm::game_cpu_time().is_none());
        assert!(!gpu().has_context && jvm::activity_references(std::ptr::null_mut()).is_empty());
    }

    /// Draws nothing, and comes to rest: a thread that spins never has a stretch with no CPU time.
    #[track_caller]
    pub fn assert_idle(&self) {
        let swaps = gpu().swaps;
        self.wait("the game's thread sleep", || {
            let before = jvm::game_cpu_time()?;
            std::thread::sleep(Duration::from_millis(600));
            (jvm::game_cpu_time()? == before).then_some(())
        });
        assert_eq!(gpu().swaps, swaps, "the game draws in the background");
    }
}
