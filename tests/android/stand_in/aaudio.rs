//! libaaudio: one output, which draws on a stream from a thread of its own.

use std::ffi::{CStr, c_char};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

exports!(
    AAudio_convertResultToText AAudio_createStreamBuilder AAudioStreamBuilder_delete
    AAudioStreamBuilder_openStream AAudioStreamBuilder_setChannelCount AAudioStreamBuilder_setDataCallback
    AAudioStreamBuilder_setErrorCallback AAudioStreamBuilder_setFormat AAudioStreamBuilder_setPerformanceMode
    AAudioStream_close AAudioStream_getChannelCount AAudioStream_getFormat AAudioStream_getFramesPerBurst
    AAudioStream_getSampleRate AAudioStream_getXRunCount AAudioStream_requestStart AAudioStream_requestStop
    AAudioStream_setBufferSizeInFrames
);

const ERROR_DISCONNECTED: i32 = -899;
const ERROR_UNAVAILABLE: i32 = -889;
const FORMAT_FLOAT: i32 = 2;
const LOW_LATENCY: i32 = 12;
const BURST: usize = 192;
const CALLBACK_THREAD: &str = "AAudio";

type OnData = extern "C" fn(usize, usize, &mut [[f32; 2]; BURST], i32) -> i32;
type OnError = extern "C" fn(usize, usize, i32);

/// Each callback is with its argument.
#[derive(Clone, Copy, Default)]
struct Builder {
    format: i32,
    channels: i32,
    on_data: Option<(OnData, usize)>,
    on_error: Option<(OnError, usize)>,
}

struct Stream {
    /// Stands for its address, and is never used again.
    handle: usize,
    made_by: Builder,
    rate: i32,
    is_started: bool,
    is_disconnected: bool,
}

pub struct Output {
    /// `None` while there is no device.
    rate: Option<i32>,
    stream: Option<Stream>,
    opened: usize,
    pub heard: Vec<[f32; 2]>,
}

pub fn output() -> MutexGuard<'static, Output> {
    static OUTPUT: Mutex<Output> =
        Mutex::new(Output { rate: Some(48_000), stream: None, opened: 0, heard: Vec::new() });
    assert_ne!(
        thread::current().name(),
        Some(CALLBACK_THREAD),
        "AAudio is called from its own callback"
    );
    OUTPUT.lock().unwrap()
}

impl Output {
    pub fn is_open(&self) -> bool {
        self.stream.is_some()
    }

    pub fn change_device(&mut self, rate: Option<i32>) {
        self.rate = rate;
        self.heard.clear();
        if let Some(stream) = self.stream.as_mut().filter(|stream| !stream.is_disconnected) {
            stream.is_disconnected = true;
            let (on_error, user) =
                stream.made_by.on_error.expect("the game would never learn of it");
            call_back(|| on_error(stream.handle, user, ERROR_DISCONNECTED));
        }
    }

    #[track_caller]
    fn stream(&mut self, handle: usize) -> &mut Stream {
        self.stream
            .as_mut()
            .filter(|stream| stream.handle == handle)
            .expect("the stream is not open")
    }

    /// Returns whether the stream is still running.
    fn play_burst(&mut self, handle: usize) -> bool {
        let running = self.stream.as_ref().filter(|stream| {
            stream.handle == handle && stream.is_started && !stream.is_disconnected
        });
        let Some((on_data, user)) = running.and_then(|stream| stream.made_by.on_data) else {
            return false;
        };
        let mut burst = [[f32::NAN; 2]; BURST];
        call_back(|| assert_eq!(on_data(handle, user, &mut burst, BURST as i32), 0));
        assert!(
            burst.as_flattened().iter().all(|sample| sample.abs() <= 1.0),
            "a sample is unwritten or too loud"
        );
        self.heard.extend(burst);
        true
    }
}

fn call_back(callback: impl FnOnce() + Send) {
    thread::scope(|scope| {
        _ = thread::Builder::new()
            .name(CALLBACK_THREAD.into())
            .spawn_scoped(scope, callback)
            .unwrap()
    });
}

extern "C" fn AAudio_convertResultToText(result: i32) -> *const c_char {
    const TEXT: &CStr = c"AAUDIO_ERROR_UNAVAILABLE";
    assert_eq!(result, ERROR_UNAVAILABLE, "no other failure is returned");
    TEXT.as_ptr()
}

extern "C" fn AAudio_createStreamBuilder(builder: &mut *mut Builder) -> i32 {
    *builder = Box::into_raw(Box::default());
    0
}

extern "C" fn AAudioStreamBuilder_delete(_: Box<Builder>) -> i32 {
    0
}

extern "C" fn AAudioStreamBuilder_setFormat(builder: &mut Builder, format: i32) {
    builder.format = format;
}

extern "C" fn AAudioStreamBuilder_setChannelCount(builder: &mut Builder, channels: i32) {
    builder.channels = channels;
}

extern "C" fn AAudioStreamBuilder_setPerformanceMode(_: &mut Builder, mode: i32) {
    assert_eq!(mode, LOW_LATENCY, "effects would lag");
}

extern "C" fn AAudioStreamBuilder_setDataCallback(
    builder: &mut Builder,
    callback: OnData,
    user: usize,
) {
    builder.on_data = Some((callback, user));
}

extern "C" fn AAudioStreamBuilder_setErrorCallback(
    builder: &mut Builder,
    callback: OnError,
    user: usize,
) {
    builder.on_error = Some((callback, user));
}

extern "C" fn AAudioStreamBuilder_openStream(builder: &Builder, stream: &mut usize) -> i32 {
    assert_eq!(
        (builder.format, builder.channels),
        (FORMAT_FLOAT, 2),
        "no other format is modelled"
    );
    let mut output = output();
    assert!(!output.is_open(), "the last stream was never closed");
    let Some(rate) = output.rate else { return ERROR_UNAVAILABLE };
    output.opened += 1;
    *stream = output.opened;
    output.stream = Some(Stream {
        handle: *stream,
        made_by: *builder,
        rate,
        is_started: false,
        is_disconnected: false,
    });
    0
}

extern "C" fn AAudioStream_requestStart(stream: usize) -> i32 {
    output().stream(stream).is_started = true;
    thread::spawn(move || {
        while output().play_burst(stream) {
            thread::sleep(Duration::from_millis(4));
        }
    });
    0
}

extern "C" fn AAudioStream_requestStop(stream: usize) -> i32 {
    output().stream(stream).is_started = false;
    0
}

extern "C" fn AAudioStream_close(stream: usize) -> i32 {
    let mut output = output();
    assert!(!output.stream(stream).is_started, "a running stream is closed");
    output.stream = None;
    0
}

extern "C" fn AAudioStream_getFormat(stream: usize) -> i32 {
    output().stream(stream).made_by.format
}

extern "C" fn AAudioStream_getChannelCount(stream: usize) -> i32 {
    output().stream(stream).made_by.channels
}

extern "C" fn AAudioStream_getSampleRate(stream: usize) -> i32 {
    output().stream(stream).rate
}

extern "C" fn AAudioStream_getFramesPerBurst(stream: usize) -> i32 {
    output().stream(stream);
    BURST as i32
}

extern "C" fn AAudioStream_getXRunCount(stream: usize) -> i32 {
    output().stream(stream);
    0
}

extern "C" fn AAudioStream_setBufferSizeInFrames(stream: usize, frames: i32) -> i32 {
    output().stream(stream);
    assert!(frames > 0 && frames % BURST as i32 == 0, "a buffer is a whole number of bursts");
    frames
}
