//! A logger of last resort, so that messages are not lost in a game that sets none.

use log::{LevelFilter, Log, Metadata, Record};

use super::{crash, current};

struct Console;

impl Log for Console {
    fn enabled(&self, metadata: &Metadata) -> bool {
        // The sound decoder remarks on every file that it opens, and on each turn of a loop.
        metadata.level() <= log::max_level() && !metadata.target().starts_with("symphonia")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let message = record.args().to_string();
            #[cfg(feature = "design")]
            crate::stage::note_log(record.level(), &message);
            crash::note_log(record.level(), &message);
            current::write_log(record.level(), &message);
        }
    }

    fn flush(&self) {}
}

pub(crate) fn log_to_console() {
    current::prepare_console();
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}
