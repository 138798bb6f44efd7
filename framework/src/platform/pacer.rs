//! Turns readings of the clock into frame times, within a cap on the frame rate.

/// A display's refresh comes a little early as often as late, and must not be passed over for that.
const SLACK_SECONDS: f64 = 0.002;

/// Between frames that draw nothing.
#[cfg(not(any(target_arch = "wasm32", target_os = "ios")))]
pub(super) const REST: std::time::Duration = std::time::Duration::from_micros(16_667);

#[derive(Default)]
pub(super) struct Pacer {
    last_frame_at: Option<f64>,
    /// When the last frame was due, which keeps the rate exact when frames come late.
    last_due_at: f64,
}

impl Pacer {
    /// The next frame takes no time, however long the wait for it.
    pub fn restart(&mut self) {
        self.last_frame_at = None;
    }

    /// How long to wait before the next frame; zero if it is due.
    pub fn wait(&self, now: f64, cap: Option<u32>) -> f64 {
        let (Some(cap), Some(_)) = (cap, self.last_frame_at) else { return 0.0 };
        let interval = 1.0 / f64::from(cap);
        let wait = self.last_due_at + interval - now;
        // A longer wait means that the clock was set back.
        if wait > SLACK_SECONDS && wait <= interval + SLACK_SECONDS { wait } else { 0.0 }
    }

    /// Starts a frame, and returns the time since the last. The stage bounds it.
    pub fn begin_frame(&mut self, now: f64, cap: Option<u32>) -> f32 {
        let interval = cap.map_or(0.0, |cap| 1.0 / f64::from(cap));
        self.last_due_at =
            (self.last_due_at + interval).clamp(now - interval / 2.0, now + SLACK_SECONDS);
        self.last_frame_at.replace(now).map_or(0.0, |then| now - then) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_is_met_on_any_display_and_no_time_is_lost() {
        for (display, cap) in [(60, 30), (60, 60), (60, 45), (90, 60), (144, 60), (60, 120)] {
            let (mut pacer, mut frames, mut seconds) = (Pacer::default(), 0_u32, 0.0);
            for refresh in 0..10 * display {
                let now =
                    1e9 + f64::from(refresh) / f64::from(display) + 0.0005 * f64::from(refresh % 3);
                if pacer.wait(now, Some(cap)) == 0.0 {
                    seconds += pacer.begin_frame(now, Some(cap));
                    frames += 1;
                }
            }
            assert!(
                frames.abs_diff(10 * cap.min(display)) <= 1,
                "{frames} frames at {cap} on {display}"
            );
            assert!((seconds - 10.0).abs() < 0.05);
        }
    }

    #[test]
    fn a_clock_that_is_set_back_does_not_stall_the_game() {
        let mut pacer = Pacer::default();
        pacer.begin_frame(5_000.0, Some(30));
        assert!(pacer.wait(5_000.001, Some(30)) > 0.0);
        assert_eq!(pacer.wait(1_400.0, Some(30)), 0.0);
    }
}
