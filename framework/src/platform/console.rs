//! A logger of last resort, so that messages are not lost in a game that sets none.

use log::{LevelFilter, Log, Metadata, Record};

use super::current;

struct Console;

impl Log for Console {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &Record) {
        current::write_log(record.level(), &record.args().to_string());
    }

    fn flush(&self) {}
}

pub(crate) fn log_to_console() {
    current::report_panics();
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}
