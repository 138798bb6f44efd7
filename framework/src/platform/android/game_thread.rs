//! The thread that runs the game's `main`, and the loop that `App::run` enters there.

use std::cell::RefCell;
use std::ffi::{c_char, c_int};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::{io, ptr, thread};

use jni::JavaVM;

use super::link::{Message, Request, ToGame, ToUi};
use super::phone::Phone;
use crate::error::{Error, ErrorKind, Result};
use crate::platform::game_loop::{GameLoop, WindowOptions};
use crate::platform::system::System;
use crate::stage::Setup;

/// As much as a desktop gives `main`.
const STACK_BYTES: usize = 8 << 20;

unsafe extern "C" {
    /// The C entry point that rustc writes for the game's program.
    fn main(count: c_int, arguments: *const *const c_char) -> c_int;
}

thread_local! {
    /// Left for `App::run`, since `main` takes no arguments.
    static LINK: RefCell<Option<(Receiver<Message>, ToUi, PathBuf)>> = const { RefCell::new(None) };
}

pub(super) fn start(vm: JavaVM, ui: ToUi, folder: PathBuf) -> io::Result<ToGame> {
    let (game, messages) = mpsc::channel();
    thread::Builder::new().name("game".into()).stack_size(STACK_BYTES).spawn(move || {
        let _attached = vm.attach_current_thread();
        LINK.set(Some((messages, ui.clone(), folder)));
        // std keeps the list, for `env::args`.
        let arguments = Box::leak(Box::new([c"game".as_ptr(), ptr::null()]));
        // SAFETY: the list has one C string and then null, and lives for good.
        unsafe { main(1, arguments.as_ptr()) };
        LINK.take();
        ui.send(Request::Finish);
    })?;
    Ok(ToGame(game))
}

/// An app has no working folder, so a relative path is among its internal files.
pub(crate) fn locate(path: &Path) -> PathBuf {
    LINK.with_borrow(|link| link.as_ref().map_or(path.into(), |(.., folder)| folder.join(path)))
}

pub(crate) fn run_window(mut setup: Setup, options: WindowOptions) -> Result<()> {
    let (messages, ui, folder) = LINK.take().ok_or_else(|| {
        Error::new(ErrorKind::Usage, "App::run", "on Android it can be called once, from `main`")
    })?;
    let mut phone = Phone::new(messages, ui, folder)?;

    // The first screen is entered when the window's size is known.
    while phone.gl_generation().is_none() {
        let Some(message) = phone.next_message(false) else { return Ok(()) };
        if let Some(Message::Activity(activity)) = phone.apply(message)? {
            setup.host.device.java_activity = activity;
        }
    }
    let mut game = GameLoop::new(setup, options, phone);
    game.set_focused(game.system.is_focused);

    // Only straight after a frame, so that a stream of messages cannot put the next one off.
    let mut may_sleep = false;
    while let Some(message) = game.system.next_message(std::mem::take(&mut may_sleep)) {
        if matches!(message, Message::Window(_) | Message::Redraw | Message::Focused(_)) {
            game.stop_resting();
        }
        match game.system.apply(message)? {
            Some(Message::Event(event)) => game.send(event),
            Some(Message::Activity(activity)) => game.device_mut().java_activity = activity,
            Some(Message::Redraw | Message::Tick) => match game.frame() {
                Some(outcome) => return outcome,
                None => {
                    may_sleep = game.is_resting();
                    continue;
                }
            },
            _ => game.follow_locale(),
        }
        game.set_focused(game.system.is_focused);
    }
    Ok(())
}
