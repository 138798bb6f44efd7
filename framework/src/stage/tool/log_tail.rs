//! The last lines of the log, for a tool to show.

use std::collections::VecDeque;
use std::sync::Mutex;

use log::Level;

use crate::assets::lock;

const MOST_LINES: usize = 500;

/// The log is the whole process's.
static LINES: Mutex<VecDeque<(Level, String)>> = Mutex::new(VecDeque::new());

pub(crate) fn note_log(level: Level, message: &str) {
    let mut lines = lock(&LINES);
    if lines.len() == MOST_LINES {
        lines.pop_front();
    }
    lines.push_back((level, message.into()));
}

pub(super) fn take() -> VecDeque<(Level, String)> {
    std::mem::take(&mut lock(&LINES))
}
