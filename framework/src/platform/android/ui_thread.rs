//! What the UI thread keeps: the current activity, and the game that outlives it.

use std::cell::RefCell;
use std::ffi::{CStr, c_int, c_void};
use std::io::{self, PipeReader, Read};
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use ndk_sys::{self as ndk, ANativeActivity};

use super::gamepads::Gamepads;
use super::java::Java;
use super::link::{Message, Request, ToGame, ToUi};
use super::tilt::Accelerometer;
use super::{game_thread, logcat};
use crate::input::DeviceRequest;
use crate::stage::StageEvent;

thread_local! {
    /// Set while a game's `main` runs.
    static UI: RefCell<Option<Ui>> = const { RefCell::new(None) };
}

pub(super) struct Ui {
    pub game: ToGame,
    pub gamepads: Gamepads,
    requests: Receiver<Request>,
    wake_pipe: PipeReader,
    current: Option<Activity>,
    keeps_screen_on: bool,
    wants_tilt: bool,
    accelerometer: Option<Accelerometer>,
}

struct Activity {
    raw: *mut ANativeActivity,
    java: Java,
    is_resumed: bool,
    has_focus: bool,
}

/// Does nothing once the game has ended.
pub(super) fn with_ui<R>(act: impl FnOnce(&mut Ui) -> R) -> Option<R> {
    UI.with_borrow_mut(|ui| ui.as_mut().map(act))
}

/// Gives a new activity to the running game, or starts one for it.
///
/// # Safety
/// The activity lives until it is released, or another is adopted.
pub(super) unsafe fn adopt(raw: *mut ANativeActivity) {
    logcat::capture_standard_streams();
    logcat::report_panics();
    with_ui(Ui::release_activity);
    // SAFETY: the caller vouches for it.
    let java = unsafe { Java::new(&*raw) };
    // SAFETY: the path is a C string that lives as long as the activity.
    let folder = unsafe { CStr::from_ptr((*raw).internalDataPath) }.to_string_lossy();
    UI.with_borrow_mut(|ui| {
        let ui = ui.get_or_insert_with(|| {
            Ui::start_game(&java, (*folder).into()).expect("the game's thread starts")
        });
        java.extend_into_cutouts();
        java.hide_system_bars();
        ui.game.send(Message::Activity(java.share()));
        // Focus comes well after the first frame, which should not show a paused game.
        ui.current = Some(Activity { raw, java, is_resumed: false, has_focus: true });
        ui.report_configuration();
        ui.apply_screen_flag();
    });
}

impl Ui {
    fn start_game(java: &Java, folder: PathBuf) -> io::Result<Self> {
        let ((sender, requests), (wake_pipe, writer)) = (mpsc::channel(), io::pipe()?);
        let (events, ident) = (ndk::ALOOPER_EVENT_INPUT as c_int, ndk::ALOOPER_POLL_CALLBACK);
        // SAFETY: the UI thread has a looper, and the pipe is removed from it before it closes.
        unsafe {
            let (looper, descriptor) = (ndk::ALooper_forThread(), wake_pipe.as_raw_fd());
            ndk::ALooper_addFd(looper, descriptor, ident, events, Some(on_wake), null_mut());
        }
        let to_ui = ToUi { requests: sender, wake_pipe: Arc::new(writer) };
        let game = game_thread::start(java.vm(), to_ui, folder)?;
        Ok(Self {
            game,
            requests,
            wake_pipe,
            gamepads: Gamepads::default(),
            current: None,
            keeps_screen_on: false,
            wants_tilt: false,
            accelerometer: None,
        })
    }

    /// Null between activities.
    pub fn activity(&self) -> *mut ANativeActivity {
        self.current.as_ref().map_or(null_mut(), |activity| activity.raw)
    }

    pub fn release_activity(&mut self) {
        if self.current.take().is_some() {
            self.power_accelerometer();
            self.game.send(Message::Focused(false));
            self.game.send(Message::Activity(None));
            self.game.send_and_wait(Message::Window(None));
        }
    }

    pub fn java(&self) -> Option<&Java> {
        self.current.as_ref().map(|activity| &activity.java)
    }

    pub fn set_resumed(&mut self, is_resumed: bool) {
        self.change_focus(|activity| activity.is_resumed = is_resumed);
    }

    pub fn set_focused(&mut self, has_focus: bool) {
        self.change_focus(|activity| {
            activity.has_focus = has_focus;
            // A dialog or the notification shade brings the bars back.
            if has_focus {
                activity.java.hide_system_bars();
            }
        });
    }

    fn change_focus(&mut self, change: impl FnOnce(&mut Activity)) {
        let Some(activity) = &mut self.current else { return };
        change(activity);
        if self.is_in_foreground() {
            self.game.send(Message::Focused(true));
        } else {
            self.game.send_and_wait(Message::Focused(false));
        }
        self.power_accelerometer();
    }

    fn is_in_foreground(&self) -> bool {
        self.current.as_ref().is_some_and(|activity| activity.is_resumed && activity.has_focus)
    }

    fn power_accelerometer(&mut self) {
        let is_needed = self.wants_tilt && self.is_in_foreground();
        self.accelerometer =
            if is_needed { self.accelerometer.take().or_else(Accelerometer::start) } else { None };
    }

    pub fn report_tilt(&mut self) {
        let turns = self.java().and_then(Java::quarter_turns).unwrap_or(0);
        if let Some(tilt) = self.accelerometer.as_ref().and_then(|sensor| sensor.read(turns)) {
            self.game.send(Message::Event(StageEvent::Tilt(tilt)));
        }
    }

    pub fn measure_insets(&self) {
        if let Some(insets) = self.java().and_then(Java::insets) {
            self.game.send(Message::Insets(insets));
        }
    }

    pub fn report_configuration(&self) {
        let Some(activity) = &self.current else { return };
        // SAFETY: the current activity is alive, and the configuration is deleted once.
        let dots_per_inch = unsafe {
            let configuration = ndk::AConfiguration_new();
            ndk::AConfiguration_fromAssetManager(configuration, (*activity.raw).assetManager);
            let density = ndk::AConfiguration_getDensity(configuration);
            ndk::AConfiguration_delete(configuration);
            density
        };
        let is_known = (1..ndk::ACONFIGURATION_DENSITY_ANY as i32).contains(&dots_per_inch);
        let medium = ndk::ACONFIGURATION_DENSITY_MEDIUM as f32;
        let density = if is_known { dots_per_inch as f32 / medium } else { 1.0 };
        self.game.send(Message::Configuration { density, locale: activity.java.locale() });
    }

    fn carry_out(&mut self, request: DeviceRequest) {
        match (request, self.java()) {
            (DeviceRequest::KeepScreenOn(keep_on), _) => {
                self.keeps_screen_on = keep_on;
                self.apply_screen_flag();
            }
            (DeviceRequest::Vibrate { seconds }, Some(java)) => java.vibrate(seconds),
            (DeviceRequest::OpenUrl(url), Some(java)) => java.open_url(&url),
            (DeviceRequest::SoftKeyboard(show), Some(java)) => java.show_soft_keyboard(show),
            #[cfg(feature = "design")]
            (DeviceRequest::Download { .. }, _) => {}
            (DeviceRequest::Copy(_) | DeviceRequest::Paste, _) | (_, None) => {}
        }
    }

    fn apply_screen_flag(&self) {
        let Some(activity) = &self.current else { return };
        let flag = ndk::AWINDOW_FLAG_KEEP_SCREEN_ON;
        let (add, remove) = if self.keeps_screen_on { (flag, 0) } else { (0, flag) };
        // SAFETY: the current activity is alive.
        unsafe { ndk::ANativeActivity_setWindowFlags(activity.raw, add, remove) };
    }

    /// Serves one request, and returns whether the game still runs.
    fn serve_request(&mut self) -> bool {
        let _ = self.wake_pipe.read(&mut [0]);
        match self.requests.try_recv() {
            Ok(Request::Device(request)) => self.carry_out(request),
            Ok(Request::MeasureInsets) => self.measure_insets(),
            Ok(Request::SenseTilt(is_wanted)) => {
                self.wants_tilt = is_wanted;
                self.power_accelerometer();
            }
            Ok(Request::Finish) | Err(_) => return false,
        }
        true
    }

    fn finish(self) {
        // SAFETY: this is the looper's thread, and the current activity is alive.
        unsafe {
            ndk::ALooper_removeFd(ndk::ALooper_forThread(), self.wake_pipe.as_raw_fd());
            if let Some(activity) = &self.current {
                ndk::ANativeActivity_finish(activity.raw);
            }
        }
    }
}

extern "C" fn on_wake(_: c_int, _: c_int, _: *mut c_void) -> c_int {
    if with_ui(Ui::serve_request) == Some(false) {
        UI.take().into_iter().for_each(Ui::finish);
    }
    1
}
