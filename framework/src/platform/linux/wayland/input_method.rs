//! The protocol `text-input-v3`, through which the server's input method serves a window.

use super::protocol::{Argument, Event, Object};
use crate::geometry::Rect;
use crate::stage::StageEvent;

pub(super) struct InputMethod {
    object: Object,
    /// In the surface's units.
    caret: Option<Rect>,
    is_enabled: bool,
    /// Both count only once the server has said that it is done.
    settled: String,
    composing: String,
}

impl InputMethod {
    pub fn new(manager: Object, seat: Object) -> Self {
        let object = manager.make(
            "get_text_input",
            "zwp_text_input_v3",
            &[Argument::New, Argument::Object(seat.proxy)],
        );
        Self {
            object,
            caret: None,
            is_enabled: false,
            settled: String::new(),
            composing: String::new(),
        }
    }

    pub fn set_caret(&mut self, caret: Option<Rect>) {
        self.caret = caret;
        if std::mem::replace(&mut self.is_enabled, caret.is_some()) != caret.is_some() {
            self.object.send(if caret.is_some() { "enable" } else { "disable" }, &[]);
        }
        if let Some(area) = caret {
            let numbers = [area.min.x, area.min.y, 1.0, area.size().y];
            self.object.send(
                "set_cursor_rectangle",
                &numbers.map(|number| Argument::Number(number as i32)),
            );
        }
        self.object.send("commit", &[]);
    }

    pub fn read(&mut self, event: Event) -> Vec<StageEvent> {
        match &*event.name {
            // The server forgets its state whenever the focus moves.
            "enter" => {
                self.is_enabled = false;
                self.set_caret(self.caret);
            }
            "preedit_string" => self.composing = event.text,
            "commit_string" => self.settled = event.text,
            "done" => {
                let composing = StageEvent::Composing(std::mem::take(&mut self.composing));
                return self.settled.drain(..).map(StageEvent::Char).chain([composing]).collect();
            }
            _ => {}
        }
        Vec::new()
    }
}
