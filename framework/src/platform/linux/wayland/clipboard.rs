//! A seat's selection, whose text goes from one program to another through a pipe.

use std::ffi::CStr;
use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::time::Duration;

use super::protocol::{Argument, Event, Object, is_readable};

const TEXT: &CStr = c"text/plain;charset=utf-8";
const MOST_BYTES: usize = 1 << 20;

pub(super) struct Clipboard {
    manager: Object,
    device: Object,
    offer: Option<Object>,
    copied: String,
    incoming: Option<(PipeReader, Vec<u8>)>,
}

impl Clipboard {
    pub fn new(manager: Object, seat: Object) -> Self {
        let device = manager.make(
            "get_data_device",
            "wl_data_device",
            &[Argument::New, Argument::Object(seat.proxy)],
        );
        Self { manager, device, offer: None, copied: String::new(), incoming: None }
    }

    /// `serial` is that of the player's last input.
    pub fn copy(&mut self, text: String, serial: i32) {
        self.copied = text;
        let source = self.manager.make("create_data_source", "wl_data_source", &[Argument::New]);
        source.send("offer", &[Argument::Text(TEXT)]);
        self.device
            .send("set_selection", &[Argument::Object(source.proxy), Argument::Number(serial)]);
    }

    pub fn paste(&mut self) {
        let Ok((reader, writer)) = io::pipe() else { return };
        self.offer.iter().for_each(|offer| {
            offer.send("receive", &[Argument::Text(TEXT), Argument::File(writer.as_fd())])
        });
        self.incoming = Some((reader, Vec::new()));
    }

    pub fn read(&mut self, event: Event) {
        let offer = (!event.object.is_null()).then(|| Object::of(event.object, "wl_data_offer"));
        match &*event.name {
            "selection" => {
                std::mem::replace(&mut self.offer, offer).into_iter().for_each(Object::destroy)
            }
            // Something is dragged over the window.
            "enter" => offer.into_iter().for_each(Object::destroy),
            "cancelled" => Object::of(event.from, "wl_data_source").destroy(),
            "send" => {
                let (text, pipe) = (self.copied.clone(), event.file.map(File::from));
                // The reader may be slow, or be this very thread.
                std::thread::spawn(move || pipe.map(|mut pipe| pipe.write_all(text.as_bytes())));
            }
            _ => {}
        }
    }

    /// The text that was asked for, once it has all come.
    pub fn take_pasted(&mut self) -> Option<String> {
        let ((pipe, text), mut part) = (self.incoming.as_mut()?, [0; 4_096]);
        while is_readable(pipe.as_raw_fd(), Duration::ZERO) {
            match pipe.read(&mut part) {
                Ok(length @ 1..) if text.len() < MOST_BYTES => text.extend(&part[..length]),
                _ => {
                    return self
                        .incoming
                        .take()
                        .map(|(_, text)| String::from_utf8_lossy(&text).into());
                }
            }
        }
        None
    }
}
