//! Cuts off events that cause each other without end.

use super::QueuedEvent;
use crate::error::{Error, ErrorKind};

const MAX_LENGTH: usize = 10_000;
const MAX_EVENTS: usize = 1_000_000;
/// The last so many links are named, which takes in a whole loop of any likely size.
const NAMED_LINKS: usize = 8;

/// The events that follow from one callback. Those that it sent itself are not counted.
#[derive(Default)]
pub(in crate::scene) struct Chain {
    last_round: usize,
    length: usize,
    events: usize,
    names: Vec<String>,
    is_cut: bool,
}

impl Chain {
    /// `round` counts from the callback, and `waiting` is the length of the queue.
    pub fn admits(&mut self, queued: &dyn QueuedEvent, round: usize, waiting: usize) -> bool {
        if round == 0 || self.is_cut {
            return !self.is_cut;
        }
        self.length += usize::from(std::mem::replace(&mut self.last_round, round) != round);
        self.events += 1;
        self.is_cut = self.length > MAX_LENGTH || self.events + waiting > MAX_EVENTS;
        if self.is_cut || (self.length + NAMED_LINKS > MAX_LENGTH && self.names.len() < NAMED_LINKS)
        {
            let name = queued.name();
            if !self.names.contains(&name) {
                self.names.push(name);
            }
        }
        !self.is_cut
    }

    pub fn error(self) -> Option<Error> {
        self.is_cut.then(|| {
            let cause = "these events keep causing more, so the chain was cut off";
            Error::new(ErrorKind::TooLarge, self.names.join(" and "), cause)
        })
    }
}
