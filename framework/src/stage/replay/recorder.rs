use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::Serialize;

use super::{Entry, FORMAT, Header, MARK, SaveFile, digest};
use crate::assets::output;
use crate::error::{Error, ErrorKind, Result};
use crate::input::{CalendarTime, Device};
use crate::stage::stack::Stack;
use crate::stage::{Setup, StageEvent};
use crate::storage::Saves;

/// Writes each line, with no buffer, before the stage acts on it. So the file holds whatever crashed the game.
pub(crate) struct Recorder {
    name: String,
    /// `None` after a write has failed.
    file: Option<File>,
    line: Vec<u8>,
    locale: String,
    calendar: CalendarTime,
}

impl Recorder {
    pub fn create(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        if path.is_file() {
            let mut start = Vec::new();
            let read = File::open(path)
                .and_then(|file| file.take(MARK.len() as u64).read_to_end(&mut start));
            if read.is_ok() && !MARK.as_bytes().starts_with(&start) {
                return Err(Error::new(
                    ErrorKind::Usage,
                    name,
                    "this is not a replay, so it is not recorded over",
                ));
            }
        }
        let file =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path));
        let file = file.map_err(|cause| {
            Error::new(ErrorKind::Io, &name, format!("could not write it: {cause}"))
        })?;
        output::protect(path);
        Ok(Self {
            name,
            file: Some(file),
            line: Vec::new(),
            locale: String::new(),
            calendar: CalendarTime::default(),
        })
    }

    pub(in crate::stage) fn begin(&mut self, setup: &Setup) {
        let Setup { host, viewport, .. } = setup;
        let saves = host.service::<Saves>().map(Saves::files).unwrap_or_default().into_iter();
        let as_text = |bytes| {
            String::from_utf8(bytes)
                .map_or_else(|error| SaveFile::Bytes(error.into_bytes()), SaveFile::Text)
        };
        (self.locale, self.calendar) = (host.device.locale.clone(), host.device.calendar);
        self.write(&Header {
            footlight_replay: FORMAT,
            game: setup.id.clone(),
            seed: setup.seed,
            pixels: viewport.pixel_size,
            density: viewport.density,
            insets: viewport.insets,
            locale: self.locale.clone(),
            calendar: self.calendar,
            layout: host.input.controls.layout.clone(),
            saves: saves.map(|(name, bytes)| (name, as_text(bytes))).collect(),
        });
    }

    pub(in crate::stage) fn event(&mut self, event: StageEvent, device: &Device) {
        self.follow(device);
        self.write(&Entry::Event(event));
    }

    pub(in crate::stage) fn frame(&mut self, dt: f32, device: &Device) {
        self.follow(device);
        self.write(&Entry::Frame(dt));
    }

    pub(in crate::stage) fn digest(&mut self, stack: &Stack) {
        self.write(&Entry::Digest(digest::of(stack)));
    }

    fn follow(&mut self, device: &Device) {
        if self.locale != device.locale {
            self.locale.clone_from(&device.locale);
            self.write(&Entry::Locale(device.locale.clone()));
        }
        if self.calendar != device.calendar {
            self.calendar = device.calendar;
            self.write(&Entry::Calendar(device.calendar));
        }
    }

    fn write(&mut self, value: &impl Serialize) {
        let Some(file) = &mut self.file else { return };
        self.line.clear();
        let made = serde_json::to_writer(&mut self.line, value).map_err(io::Error::from);
        self.line.push(b'\n');
        if let Err(cause) = made.and_then(|()| file.write_all(&self.line)) {
            log::error!("{}: the recording ends here, and the game goes on: {cause}", self.name);
            self.file = None;
        }
    }
}
