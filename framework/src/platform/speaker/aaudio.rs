//! Android's AAudio, which asks for frames on a real-time thread of its own.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ndk_sys::{self as ndk, AAudioStream, aaudio_result_t};

use super::thread::TURN;
use crate::audio::Mix;

/// One burst plays while the next is made.
const FIRST_BURSTS: i32 = 2;

pub(super) struct Device {
    stream: *mut AAudioStream,
    /// What the callbacks are handed.
    shared: Arc<Shared>,
    bursts: i32,
    underruns: i32,
}

struct Shared {
    mix: Arc<Mix>,
    is_lost: AtomicBool,
}

impl Device {
    pub fn open(mix: &Arc<Mix>, _: &str) -> Result<Self, String> {
        let shared = Arc::new(Shared { mix: Arc::clone(mix), is_lost: false.into() });
        let (user, mut builder, mut stream) =
            (Arc::as_ptr(&shared).cast_mut().cast(), null_mut(), null_mut());
        // SAFETY: the builder and the stream are used only once made, and `shared` outlives the stream.
        unsafe {
            check(ndk::AAudio_createStreamBuilder(&mut builder))?;
            // The rate is left to the device, since only its own has a low latency.
            ndk::AAudioStreamBuilder_setFormat(builder, ndk::AAUDIO_FORMAT_PCM_FLOAT);
            ndk::AAudioStreamBuilder_setChannelCount(builder, 2);
            ndk::AAudioStreamBuilder_setPerformanceMode(
                builder,
                ndk::AAUDIO_PERFORMANCE_MODE_LOW_LATENCY as _,
            );
            ndk::AAudioStreamBuilder_setDataCallback(builder, Some(on_data), user);
            ndk::AAudioStreamBuilder_setErrorCallback(builder, Some(on_error), user);
            let opened = ndk::AAudioStreamBuilder_openStream(builder, &mut stream);
            ndk::AAudioStreamBuilder_delete(builder);
            check(opened)?;

            let device = Self { stream, shared, bursts: FIRST_BURSTS, underruns: 0 };
            let format =
                (ndk::AAudioStream_getFormat(stream), ndk::AAudioStream_getChannelCount(stream));
            let rate = ndk::AAudioStream_getSampleRate(stream);
            if format != (ndk::AAUDIO_FORMAT_PCM_FLOAT, 2) || rate <= 0 {
                return Err("AAudio gave a stream of another format".into());
            }
            mix.set_rate(rate.unsigned_abs());
            device.size_buffer();
            check(ndk::AAudioStream_requestStart(stream))?;
            Ok(device)
        }
    }

    /// Returns false once the device has changed, as when headphones are plugged in.
    pub fn play_a_while(&mut self, _: &Mix) -> bool {
        std::thread::sleep(TURN);
        // SAFETY: the stream is open.
        let underruns = unsafe { ndk::AAudioStream_getXRunCount(self.stream) };
        if underruns > self.underruns {
            (self.underruns, self.bursts) = (underruns, self.bursts + 1);
            self.size_buffer();
        }
        !self.shared.is_lost.load(Ordering::Relaxed)
    }

    fn size_buffer(&self) {
        // SAFETY: the stream is open. AAudio holds the size to the buffer's capacity.
        unsafe {
            let burst = ndk::AAudioStream_getFramesPerBurst(self.stream);
            ndk::AAudioStream_setBufferSizeInFrames(self.stream, burst.saturating_mul(self.bursts));
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the stream is open, and is not used again.
        unsafe {
            ndk::AAudioStream_requestStop(self.stream);
            // Before Android 11, a callback can still be running after a stop, and closing would free its stream.
            std::thread::sleep(TURN);
            ndk::AAudioStream_close(self.stream);
        }
    }
}

unsafe extern "C" fn on_data(
    _: *mut AAudioStream,
    user: *mut c_void,
    data: *mut c_void,
    frames: i32,
) -> i32 {
    // SAFETY: `user` is the device's `Shared`, and `data` has room for so many frames of two floats.
    unsafe {
        let out = std::slice::from_raw_parts_mut(data.cast(), frames.max(0) as usize);
        (*user.cast::<Shared>()).mix.render(out);
    }
    ndk::AAUDIO_CALLBACK_RESULT_CONTINUE as i32
}

/// A stream must not be closed or opened from here.
unsafe extern "C" fn on_error(_: *mut AAudioStream, user: *mut c_void, _: aaudio_result_t) {
    // SAFETY: `user` is the device's `Shared`.
    unsafe { &*user.cast::<Shared>() }.is_lost.store(true, Ordering::Relaxed);
}

fn check(result: aaudio_result_t) -> Result<(), String> {
    // SAFETY: it gives a static C string for any number.
    let text =
        || unsafe { CStr::from_ptr(ndk::AAudio_convertResultToText(result)) }.to_string_lossy();
    if result < 0 { Err(text().into()) } else { Ok(()) }
}
