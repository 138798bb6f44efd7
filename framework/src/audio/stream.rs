//! A long sound, decoded ahead by one thread for the mixer to read on another.

use std::collections::VecDeque;
use std::sync::Arc;

use kira::Frame;
use rtrb::{Consumer, Producer, RingBuffer};

use super::decoder::{Decoder, to_stereo};
use super::sound::SoundData;

/// At the sound's own pitch.
const SECONDS_AHEAD: f32 = 0.5;

/// Dropping it tells the reader that the sound has ended.
pub(super) struct Stream {
    name: String,
    bytes: Arc<[u8]>,
    is_looping: bool,
    /// `None` before each pass through the file.
    decoder: Option<Decoder>,
    /// What is left of the last packet.
    waiting: VecDeque<Frame>,
    ring: Producer<Frame>,
}

impl Stream {
    /// Nothing is decoded yet.
    pub fn new(sound: &SoundData, bytes: &Arc<[u8]>, is_looping: bool) -> (Self, Consumer<Frame>) {
        let (ring, reader) = RingBuffer::new((sound.rate as f32 * SECONDS_AHEAD) as usize);
        let (name, bytes) = (sound.name.clone(), Arc::clone(bytes));
        (Self { name, bytes, is_looping, decoder: None, waiting: VecDeque::new(), ring }, reader)
    }

    /// Returns whether there is more to come.
    pub fn fill(&mut self) -> bool {
        let outcome = self.try_fill().inspect_err(|cause| log::error!("{}: {cause}", self.name));
        outcome == Ok(true) && !self.ring.is_abandoned()
    }

    fn try_fill(&mut self) -> Result<bool, String> {
        while let room @ 1.. = self.ring.slots() {
            if let Ok(chunk) = self.ring.write_chunk_uninit(room.min(self.waiting.len())) {
                let count = chunk.len();
                chunk.fill_from_iter(self.waiting.drain(..count));
            }
            if !self.waiting.is_empty() {
                break;
            }
            let decoder = match &mut self.decoder {
                Some(decoder) => decoder,
                None => self.decoder.insert(Decoder::open(&self.bytes)?),
            };
            let channels = decoder.channels;
            match decoder.next()? {
                Some(samples) => self.waiting.extend(samples.chunks_exact(channels).map(to_stereo)),
                None if self.is_looping => self.decoder = None,
                None => return Ok(false),
            }
        }
        Ok(true)
    }
}
