//! The timer that makes the piece fall. The time is an argument, and no key can delay a tick.

use std::time::Duration;

#[derive(Default)]
pub struct Timer {
    /// How much of the present interval has passed.
    waited: Duration,
}

impl Timer {
    /// How long it is until the `interval` is over.
    pub fn left(&self, interval: Duration) -> Duration {
        interval.saturating_sub(self.waited)
    }

    /// Counts the time that has `passed`, and says whether that ends the `interval`.
    pub fn fires(&mut self, passed: Duration, interval: Duration) -> bool {
        self.waited += passed;
        let Some(late) = self.waited.checked_sub(interval) else {
            return false;
        };
        // A late tick does not delay the next, but missed ones are not made up in a burst.
        self.waited = if late < interval {
            late
        } else {
            Duration::ZERO
        };
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times at which a timer of 400 ms fires, if the loop wakes at `wakes`.
    fn fired(wakes: impl IntoIterator<Item = u64>) -> Vec<u64> {
        let (mut before, mut timer) = (0, Timer::default());
        let fires = |&now: &u64| {
            let passed = now - std::mem::replace(&mut before, now);
            timer.fires(Duration::from_millis(passed), Duration::from_millis(400))
        };
        wakes.into_iter().filter(fires).collect()
    }

    #[test]
    fn a_held_key_does_not_move_the_beat() {
        assert_eq!(fired((0..1300).step_by(30)), [420, 810, 1200]);
    }

    #[test]
    fn missed_ticks_are_not_made_up() {
        assert_eq!(fired([0, 5000, 5001, 5400]), [5000, 5400]);
    }
}
