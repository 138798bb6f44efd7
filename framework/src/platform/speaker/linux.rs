//! PulseAudio, which PipeWire also speaks, or else ALSA. Their libraries are opened at run time, so a
//! build needs neither.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr::{null, null_mut};
use std::sync::Arc;

use crate::audio::Mix;
use crate::platform::library::functions;

const FRAMES_PER_WRITE: usize = 480;
const LATENCY_IN_WRITES: u32 = 5;

type Handle = *mut c_void;

functions!(Pulse in "libpulse-simple.so.0" {
    pa_simple_new(
        *const c_char, *const c_char, c_int, *const c_char, *const c_char, &SampleSpec, *const c_void,
        &[u32; 5], &mut c_int
    ) -> Handle;
    pa_simple_write(Handle, *const c_void, usize, *mut c_int) -> c_int;
    pa_simple_free(Handle);
    pa_strerror(c_int) -> *const c_char;
});

functions!(Alsa in "libasound.so.2" {
    snd_lib_error_set_local(AlsaLogger) -> Option<AlsaLogger>;
    snd_pcm_open(&mut Handle, *const c_char, c_int, c_int) -> c_int;
    snd_pcm_set_params(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
    snd_pcm_writei(Handle, *const c_void, c_ulong) -> c_long;
    snd_pcm_recover(Handle, c_int, c_int) -> c_int;
    snd_pcm_close(Handle) -> c_int;
    snd_strerror(c_int) -> *const c_char;
});

type AlsaLogger =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

#[repr(C)]
struct SampleSpec {
    format: c_int,
    rate: u32,
    channels: u8,
}

/// Added to the number of a little-endian format, it gives this machine's.
const BYTE_ORDER: c_int = cfg!(target_endian = "big") as c_int;

enum Backend {
    Pulse(&'static Pulse),
    Alsa(&'static Alsa),
}

pub(super) struct Device(Backend, Handle);

impl Device {
    pub fn open(_: &Arc<Mix>, name: &str) -> Result<Self, String> {
        Self::pulse(name).or_else(|first| {
            Self::alsa().map_err(|second| format!("PulseAudio: {first}; ALSA: {second}"))
        })
    }

    fn pulse(name: &str) -> Result<Self, String> {
        const PLAYBACK: c_int = 1;
        const FLOAT32LE: c_int = 5;
        let (pulse, name, mut error) = (Pulse::get()?, CString::new(name).unwrap_or_default(), 0);
        let spec =
            SampleSpec { format: FLOAT32LE + BYTE_ORDER, rate: Mix::FIRST_RATE, channels: 2 };
        // The second is the length to keep queued. The rest are left to the server.
        let mut buffer = [u32::MAX; 5];
        buffer[1] = LATENCY_IN_WRITES * (FRAMES_PER_WRITE * size_of::<[f32; 2]>()) as u32;
        // SAFETY: the pointers outlive the call, and null asks for the default server, sink and channels.
        let handle = unsafe {
            (pulse.pa_simple_new)(
                null(),
                name.as_ptr(),
                PLAYBACK,
                null(),
                c"game".as_ptr(),
                &spec,
                null(),
                &buffer,
                &mut error,
            )
        };
        if handle.is_null() {
            Err(describe(pulse.pa_strerror, error))
        } else {
            Ok(Self(Backend::Pulse(pulse), handle))
        }
    }

    fn alsa() -> Result<Self, String> {
        const PLAYBACK: c_int = 0;
        const FLOAT_LE: c_int = 14;
        const RW_INTERLEAVED: c_int = 3;
        /// ALSA would print a line for each card and plugin that it tries.
        extern "C" fn ignore(
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: *mut c_void,
        ) {
        }

        let (alsa, mut handle) = (Alsa::get()?, null_mut());
        let check = |code| if code < 0 { Err(describe(alsa.snd_strerror, code)) } else { Ok(()) };
        let microseconds =
            LATENCY_IN_WRITES * FRAMES_PER_WRITE as u32 * 1_000_000 / Mix::FIRST_RATE;
        // SAFETY: the name is a C string, and the handle is used only once it is open.
        unsafe {
            (alsa.snd_lib_error_set_local)(ignore);
            check((alsa.snd_pcm_open)(&mut handle, c"default".as_ptr(), PLAYBACK, 0))?;
            let device = Self(Backend::Alsa(alsa), handle);
            check((alsa.snd_pcm_set_params)(
                handle,
                FLOAT_LE + BYTE_ORDER,
                RW_INTERLEAVED,
                2,
                Mix::FIRST_RATE,
                1,
                microseconds,
            ))?;
            Ok(device)
        }
    }

    /// Waits until the device has room. Returns false if it has gone.
    pub fn play_a_while(&mut self, mix: &Mix) -> bool {
        let mut frames = [[0.0_f32; 2]; FRAMES_PER_WRITE];
        mix.render(&mut frames);
        let start = frames.as_ptr().cast();
        // SAFETY: the handle is open, and each length is that of `frames`.
        unsafe {
            match self.0 {
                Backend::Pulse(pulse) => {
                    (pulse.pa_simple_write)(self.1, start, size_of_val(&frames), null_mut()) >= 0
                }
                Backend::Alsa(alsa) => {
                    let written = (alsa.snd_pcm_writei)(self.1, start, frames.len() as c_ulong);
                    written >= 0 || (alsa.snd_pcm_recover)(self.1, written as c_int, 1) >= 0
                }
            }
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe {
            match self.0 {
                Backend::Pulse(pulse) => (pulse.pa_simple_free)(self.1),
                Backend::Alsa(alsa) => _ = (alsa.snd_pcm_close)(self.1),
            }
        }
    }
}

fn describe(text_of: unsafe extern "C" fn(c_int) -> *const c_char, code: c_int) -> String {
    // SAFETY: both libraries give a static C string, or null.
    let text = unsafe { text_of(code).as_ref().map(|text| CStr::from_ptr(text)) };
    text.map_or_else(|| format!("error {code}"), |text| text.to_string_lossy().into())
}
