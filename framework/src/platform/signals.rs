//! Has Ctrl-C, SIGTERM and SIGHUP close the game's screens before they end the process.

#[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
#[allow(unsafe_code)]
mod system {
    use std::ffi::c_int;
    use std::sync::atomic::{AtomicI32, Ordering};

    use libc::{SIG_DFL, SIGINT, SIGTERM};

    #[cfg(unix)]
    const SIGNALS: [c_int; 3] = [SIGINT, SIGTERM, libc::SIGHUP];
    #[cfg(not(unix))]
    const SIGNALS: [c_int; 2] = [SIGINT, SIGTERM];
    #[cfg(unix)]
    const SECONDS_TO_SAVE: u32 = 10;

    /// The first that has come, or 0.
    static CAUGHT: AtomicI32 = AtomicI32::new(0);

    /// Puts the signals off for as long as it lives. Dropping it delivers one that has come.
    pub(crate) struct HeldSignals(Vec<c_int>);

    impl HeldSignals {
        /// One that the game or its launcher handles or ignores is left to them.
        pub fn begin() -> Self {
            let held =
                Vec::from_iter(SIGNALS.into_iter().filter(|signal| has_default_action(*signal)));
            for &signal in &held {
                // SAFETY: the handler has the type that C expects, and makes only signal-safe calls.
                unsafe { libc::signal(signal, note as extern "C" fn(c_int) as libc::sighandler_t) };
            }
            Self(held)
        }

        pub fn has_caught() -> bool {
            CAUGHT.load(Ordering::Relaxed) != 0
        }
    }

    impl Drop for HeldSignals {
        fn drop(&mut self) {
            // SAFETY: these calls take only numbers.
            unsafe {
                self.0.iter().for_each(|signal| _ = libc::signal(*signal, SIG_DFL));
                // So that a shell sees why the game ended.
                if !self.0.is_empty() && Self::has_caught() {
                    libc::raise(CAUGHT.load(Ordering::Relaxed));
                }
            }
        }
    }

    /// A game that hangs still ends: at a second Ctrl-C, or after a while. The others often come twice.
    extern "C" fn note(signal: c_int) {
        if CAUGHT.compare_exchange(0, signal, Ordering::Relaxed, Ordering::Relaxed).is_ok() {
            // SAFETY: both take only numbers, and are signal-safe.
            unsafe {
                if signal == SIGINT {
                    libc::signal(SIGINT, SIG_DFL);
                }
                #[cfg(unix)]
                libc::alarm(SECONDS_TO_SAVE);
            }
        }
    }

    #[cfg(unix)]
    fn has_default_action(signal: c_int) -> bool {
        // SAFETY: zeros are a valid `sigaction`, and with no new one the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == SIG_DFL
        }
    }

    #[cfg(not(unix))]
    fn has_default_action(signal: c_int) -> bool {
        // SAFETY: `SIG_GET` only reads.
        unsafe { libc::signal(signal, libc::SIG_GET) == SIG_DFL }
    }
}

/// A page and an activity are paused by their platforms.
#[cfg(any(target_arch = "wasm32", target_os = "android"))]
mod system {
    pub(crate) struct HeldSignals;

    impl HeldSignals {
        pub fn begin() -> Self {
            Self
        }

        pub fn has_caught() -> bool {
            false
        }
    }
}

pub(crate) use system::HeldSignals;
