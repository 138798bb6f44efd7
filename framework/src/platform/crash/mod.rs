//! Leaves a report when the game panics, and hands it over at the next start.

mod typed_text;

use std::collections::VecDeque;
use std::panic::{self, PanicHookInfo};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once};
use std::{env, fmt};

use log::Level;
use serde::{Deserialize, Serialize};
use typed_text::TypedText;

use super::{package, stores};
use crate::assets::lock;
use crate::input::Message;
use crate::stage::StageEvent;
use crate::storage::Save;

const SLOT: &str = "report";
const MOST_LINES: usize = 20;
const MOST_LINE_BYTES: usize = 2_000;

/// A panic belongs to the whole process.
static WATCH: Mutex<Watch> =
    Mutex::new(Watch { game: String::new(), log: VecDeque::new(), typed: TypedText::new() });

/// Whether there has been a panic since the last frame ended. Any that follow it are only its consequences.
static HAS_REPORT: AtomicBool = AtomicBool::new(false);

struct Watch {
    game: String,
    log: VecDeque<String>,
    typed: TypedText,
}

/// A [`Message`] that tells the game that its previous run panicked. It can be [received](crate::Device::receive)
/// from the first `update` on, and comes only once. Footlight does not upload it anywhere.
///
/// Each word that has a part of anything that the player typed or pasted in that run is replaced by `…`.
///
/// ```
/// # use footlight::{CrashReport, prelude::*};
/// fn offer_report(cx: &mut Context) {
///     if let Some(report) = cx.device_mut().receive::<CrashReport>() {
///         cx.device_mut().share(report.to_string());
///     }
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CrashReport {
    /// What the panic said.
    pub message: String,
    /// The file, line and column in the source.
    pub place: String,
    /// The game's id, its package's version with the build's hash, `debug` or `release`, the system and the
    /// architecture. The version is `unpackaged` for a game that `cargo footlight` has not packaged.
    pub build: String,
    /// The last 20 lines of the log, oldest first. A game that sets a logger of its own gets none.
    pub log: Vec<String>,
}

impl Message for CrashReport {
    const NAME: &str = "footlight.crash";
}

impl Save for CrashReport {}

/// All of it, on several lines.
impl fmt::Display for CrashReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\npanicked at {}: {}", self.build, self.place, self.message)?;
        self.log.iter().try_for_each(|line| write!(f, "\n{line}"))
    }
}

/// Starts to report panics, and takes the report that the last run left.
pub(super) fn watch(game: &str) -> Option<CrashReport> {
    game.clone_into(&mut lock(&WATCH).game);
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !HAS_REPORT.swap(true, Ordering::Relaxed) {
                write_report(panic);
            }
            note_log(Level::Error, &panic.to_string());
            earlier(panic);
        }));
    });
    let store = stores::crash_reports(game);
    let report = store.load(SLOT).ok().flatten()?;
    store.delete(SLOT).is_ok().then_some(report)
}

/// The game has come to the end of a frame, so it has outlived any panic: one that was caught, or one on another thread.
pub(super) fn note_frame() {
    if HAS_REPORT.swap(false, Ordering::Relaxed) {
        let store = stores::crash_reports(&lock(&WATCH).game);
        let _ = store.delete(SLOT);
    }
}

pub(super) fn note_log(level: Level, message: &str) {
    let log = &mut lock(&WATCH).log;
    if log.len() == MOST_LINES {
        log.pop_front();
    }
    log.push_back(format!("{level} {}", shortened(message)));
}

pub(super) fn note_event(event: &StageEvent) {
    lock(&WATCH).typed.follow(event);
}

pub(super) fn note_typed(text: &str) {
    lock(&WATCH).typed.add(text);
}

fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_LINE_BYTES)]
}

fn write_report(panic: &PanicHookInfo) {
    let version = package::version().unwrap_or_else(|| "unpackaged".into());
    let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
    let system = if cfg!(target_arch = "wasm32") { "web" } else { env::consts::OS };
    let watch = lock(&WATCH);
    let report = CrashReport {
        message: watch.typed.hide_in(shortened(panic.payload_as_str().unwrap_or_default())),
        place: panic.location().map(ToString::to_string).unwrap_or_default(),
        build: format!("{} {version} {profile} {system} {}", watch.game, env::consts::ARCH),
        log: watch.log.iter().map(|line| watch.typed.hide_in(line)).collect(),
    };
    let store = stores::crash_reports(&watch.game);
    // Saving can log.
    drop(watch);
    let _ = store.save(SLOT, &report);
}
