//! The thread that runs the game's `main`, and the loop that `App::run` enters there.

use std::cell::RefCell;
use std::ffi::{c_char, c_int};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::{io, ptr, thread};

use super::host::Shared;
use super::link::{Message, ToGame};
use super::phone::Phone;
use crate::error::{Error, ErrorKind, Result};
use crate::platform::game_loop::{GameLoop, WindowOptions};
use crate::platform::system::{Report, System};
use crate::stage::{Setup, StageEvent};

/// As much as a desktop gives `main`.
const STACK_BYTES: usize = 8 << 20;

unsafe extern "C" {
    /// The C entry point that rustc writes for the game's program.
    fn main(count: c_int, arguments: *const *const c_char) -> c_int;
}

thread_local! {
    /// Left for `App::run`, since `main` takes no arguments.
    static LINK: RefCell<Option<(Receiver<Message>, Rc<Shared>)>> = const { RefCell::new(None) };
}

pub(super) fn start(host: Shared) -> io::Result<ToGame> {
    let (game, messages) = mpsc::channel();
    thread::Builder::new().name("game".into()).stack_size(STACK_BYTES).spawn(move || {
        let host = Rc::new(host);
        // It is detached when it ends.
        let _ = host.vm.attach_current_thread_permanently();
        LINK.set(Some((messages, Rc::clone(&host))));
        // std keeps the list, for `env::args`.
        let arguments = Box::leak(Box::new([c"game".as_ptr(), ptr::null()]));
        // SAFETY: the list has one C string and then null, and lives for good.
        let status = unsafe { main(1, arguments.as_ptr()) };
        LINK.take();
        // `cargo footlight apk --run` looks for this line, since the process lives on.
        super::write_log(log::Level::Info, &format!("the game has ended with status {status}"));
        host.call("finish", &[]);
    })?;
    Ok(ToGame(game))
}

pub(crate) fn run_window(mut setup: Setup, options: WindowOptions) -> Result<()> {
    let (messages, host) = LINK.take().ok_or_else(|| {
        Error::new(ErrorKind::Usage, "App::run", "on Android it can be called once, from `main`")
    })?;
    let mut phone = Phone::new(messages, host)?;

    // The first screen is entered when the window's size is known.
    let mut early = Vec::new();
    while phone.gl_generation().is_none() {
        let Some(message) = phone.next_message(true) else { return Ok(()) };
        match phone.apply(message)? {
            Some(Message::Activity(activity)) => setup.host.device.java_activity = activity,
            Some(Message::Report(Report::Event(StageEvent::Layout(layout)))) => {
                phone.layout = layout
            }
            Some(Message::Report(report)) => early.push(report),
            _ => {}
        }
    }
    let mut game = GameLoop::new(setup, options, phone);
    early
        .into_iter()
        .chain([Report::Focus(game.system.is_focused)])
        .for_each(|report| game.hear(report));

    // Only straight after a frame, so that a stream of messages cannot put the next one off.
    let mut may_sleep = false;
    while let Some(message) = game.system.next_message(std::mem::take(&mut may_sleep)) {
        if matches!(message, Message::Window(_) | Message::Redraw | Message::Focused(_)) {
            game.hear(Report::Outdated);
        }
        match game.system.apply(message)? {
            Some(Message::Report(report)) => game.hear(report),
            Some(Message::Assist { node, action }) => {
                let events = game
                    .system
                    .narration
                    .as_ref()
                    .map(|narration| narration.events_for(node, action, game.stage()));
                events.into_iter().flatten().for_each(|event| game.send(event));
            }
            Some(Message::Activity(activity)) => game.device_mut().java_activity = activity,
            Some(Message::Redraw | Message::Tick) => match game.frame() {
                Some(outcome) => return outcome,
                None => {
                    may_sleep = game.is_resting() || game.system.gl_generation().is_none();
                    continue;
                }
            },
            _ => game.follow_locale(),
        }
        game.hear(Report::Focus(game.system.is_focused));
    }
    Ok(())
}
