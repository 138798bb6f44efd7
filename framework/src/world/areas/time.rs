use std::fmt;

pub(super) const MINUTES_PER_DAY: f64 = 1_440.0;

/// A moment on a [`World`](crate::World)'s clock. It prints as `18:05`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct WorldTime {
    /// Since the midnight that began day 0.
    pub(super) minutes: f64,
}

impl WorldTime {
    /// How many midnights have passed.
    pub fn day(self) -> u32 {
        (self.whole_minutes() / 1_440) as u32
    }

    /// From 0 to 23.
    pub fn hour(self) -> u32 {
        (self.whole_minutes() / 60 % 24) as u32
    }

    /// From 0 to 59.
    pub fn minute(self) -> u32 {
        (self.whole_minutes() % 60) as u32
    }

    /// The hours since midnight, with their fraction.
    pub fn hours(self) -> f32 {
        (self.minutes % MINUTES_PER_DAY / 60.0) as f32
    }

    /// Steps are `f32`, so their sum can fall a hair short.
    fn whole_minutes(self) -> u64 {
        (self.minutes + 1e-3) as u64
    }
}

impl fmt::Display for WorldTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.hour(), self.minute())
    }
}

/// The minutes since midnight of `6:05` or `18:30`.
pub(super) fn parse_time_of_day(text: &str) -> Result<f64, String> {
    let number = |digits: &str, limit| {
        digits.parse::<u16>().ok().filter(|number| *number < limit && !digits.starts_with('+'))
    };
    let parts = text.trim().split_once(':').filter(|(_, minute)| minute.len() == 2);
    let minutes =
        parts.and_then(|(hour, minute)| Some(number(hour, 24)? * 60 + number(minute, 60)?));
    minutes
        .map(f64::from)
        .ok_or_else(|| format!("{text:?} is not a time from \"00:00\" to \"23:59\""))
}
