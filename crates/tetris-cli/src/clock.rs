//! How a game's time is counted, and how it is written.

use std::time::Duration;

/// What moves the clock of bonus mode on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The screen measures the time, and records it as `wait`.
    Real,
    /// In line mode, each tick counts for as long as it would last on the screen.
    Ticks,
}

impl Clock {
    pub fn name(self) -> &'static str {
        match self {
            Self::Real => "real",
            Self::Ticks => "ticks",
        }
    }
}

/// `time` in minutes and whole seconds, such as `1:05`.
pub fn format_seconds(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

/// `time` to a tenth of a second, such as `1:05.3`.
pub fn format_tenths(time: Duration) -> String {
    format!("{}.{}", format_seconds(time), time.subsec_millis() / 100)
}
