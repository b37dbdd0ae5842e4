//! A chess clock. It is told how much time has passed, and never looks for itself.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use arcade_chess::Color;
use arcade_core::quote;

use crate::time_budget::{DEFAULT_OVERHEAD, TimeBudget};

/// The most minutes at the start, and the most seconds after a move.
const MAX_NUMBER: u32 = 600;
/// Below this, a clock shows tenths of a second.
const SHORT_OF_TIME: Duration = Duration::from_secs(10);

/// The time for a game, as players write it: `5+3` is five minutes, and three seconds a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    start_seconds: u32,
    increment_seconds: u32,
}

/// The time that White and Black have left.
pub type Times = [Duration; 2];

#[derive(Clone)]
pub struct Clock {
    control: TimeControl,
    left: Times,
    /// The times at the start of each ply, which come back when a move is taken back.
    by_ply: BTreeMap<usize, Times>,
}

impl TimeControl {
    /// So many `minutes` for each side, and so many `seconds` more after each move.
    pub const fn new(minutes: u32, seconds: u32) -> Self {
        Self {
            start_seconds: 60 * minutes,
            increment_seconds: seconds,
        }
    }

    /// The value of PGN's `TimeControl` tag, which counts in seconds and has no `+0`.
    pub fn tag(self) -> String {
        match self.increment_seconds {
            0 => self.start_seconds.to_string(),
            increment => format!("{}+{increment}", self.start_seconds),
        }
    }

    fn increment(self) -> Duration {
        Duration::from_secs(self.increment_seconds.into())
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
            let start = (60.0 * minutes.trim().parse::<f64>().ok()?).round();
            let increment_seconds = seconds.trim().parse().ok()?;
            let is_in_range = (1.0..=f64::from(60 * MAX_NUMBER)).contains(&start)
                && increment_seconds <= MAX_NUMBER;
            is_in_range.then_some(Self {
                start_seconds: start as u32,
                increment_seconds,
            })
        };
        read().ok_or_else(|| {
            format!(
                "{} is not a time such as 5+3, which is 5 minutes and 3 seconds a move; \
                 the minutes must be above 0, and neither number may pass {MAX_NUMBER}",
                quote(text)
            )
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // Two decimals of a minute are enough to tell any two seconds apart.
        let minutes = (f64::from(self.start_seconds) / 60.0 * 100.0).round() / 100.0;
        write!(formatter, "{minutes}+{}", self.increment_seconds)
    }
}

impl Clock {
    /// A clock with the full time for each side, in a game that has had this many `plies`.
    pub fn new(control: TimeControl, plies: usize) -> Self {
        let start = Duration::from_secs(control.start_seconds.into());
        Self::with_times(control, [start; 2], plies)
    }

    /// A clock on which these times are `left`.
    pub fn with_times(control: TimeControl, left: Times, plies: usize) -> Self {
        Self {
            control,
            left,
            by_ply: BTreeMap::from([(plies, left)]),
        }
    }

    pub fn control(&self) -> TimeControl {
        self.control
    }

    pub fn left(&self, color: Color) -> Duration {
        self.left[color as usize]
    }

    pub fn run(&mut self, color: Color, elapsed: Duration) {
        self.left[color as usize] = self.left(color).saturating_sub(elapsed);
    }

    /// Gives `mover` the increment for a move, after which the game has this many `plies`.
    pub fn press(&mut self, mover: Color, plies: usize) {
        self.left[mover as usize] += self.control.increment();
        self.by_ply.retain(|&earlier, _| earlier < plies);
        self.record(plies);
    }

    /// Makes the present times those after this many `plies`.
    pub fn record(&mut self, plies: usize) {
        self.by_ply.insert(plies, self.left);
    }

    /// The times after this many `plies`, or the first times that it knows after them.
    pub fn times_after(&self, plies: usize) -> Times {
        let first_known = self.by_ply.range(plies..).next();
        first_known.map_or(self.left, |(_, &times)| times)
    }

    /// Puts back the [times after](Self::times_after) this many `plies`.
    pub fn set_back(&mut self, plies: usize) {
        self.left = self.times_after(plies);
    }

    /// What the computer may spend on a move of `color`.
    pub fn budget(&self, color: Color) -> TimeBudget {
        TimeBudget {
            remaining: Some(self.left(color)),
            increment: self.control.increment(),
            overhead: DEFAULT_OVERHEAD,
            ..TimeBudget::default()
        }
    }

    /// Whether `color` has only a few seconds.
    pub fn is_short(&self, color: Color) -> bool {
        self.left(color) < SHORT_OF_TIME
    }

    /// What the clock of `color` shows: `4:57`, or `0:08.3`. It is rounded up, so only a fallen
    /// flag shows 0.
    pub fn face(&self, color: Color) -> String {
        let milliseconds = self.left(color).as_millis();
        let (tenths, seconds) = (milliseconds.div_ceil(100), milliseconds.div_ceil(1000));
        if self.is_short(color) {
            format!("0:{:02}.{}", tenths / 10, tenths % 10)
        } else {
            format!("{}:{:02}", seconds / 60, seconds % 60)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faces(clock: &Clock) -> [String; 2] {
        Color::ALL.map(|color| clock.face(color))
    }

    #[test]
    fn a_time_control_is_read_in_minutes_and_tagged_in_seconds() {
        for (text, tag) in [("5+3", "300+3"), ("10", "600"), ("0.5 + 1", "30+1")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().tag(), tag);
        }
        for text in [
            "", "0", "0+3", "-1", "5+", "5+-1", "5+1.5", "nan", "inf", "601", "5+601",
        ] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn every_time_control_reads_back_as_it_prints() {
        for start_seconds in 1..=60 * MAX_NUMBER {
            let control = TimeControl {
                start_seconds,
                increment_seconds: 2,
            };
            assert_eq!(control.to_string().parse(), Ok(control));
        }
    }

    #[test]
    fn a_move_earns_its_increment_and_taking_it_back_restores_the_time() {
        let mut clock = Clock::new(TimeControl::new(1, 2), 0);
        clock.run(Color::White, Duration::from_millis(12_500));
        clock.press(Color::White, 1);
        clock.run(Color::Black, Duration::from_millis(51_750));
        assert_eq!(faces(&clock), ["0:50", "0:08.3"]);
        clock.set_back(0);
        assert_eq!(faces(&clock), ["1:00", "1:00"]);
        clock.set_back(1);
        assert_eq!(faces(&clock), ["0:50", "1:00"]);
    }
}
