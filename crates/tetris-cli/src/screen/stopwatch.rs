//! The game's own time, which stands still while the game cannot be seen.

use std::mem;
use std::time::{Duration, Instant};

/// A wait that overruns by more than this was stopped from outside, and the rest does not count.
const MAX_OVERRUN: Duration = Duration::from_millis(250);

pub struct Stopwatch {
    now: Instant,
    /// The real time up to which `now` has been brought.
    real: Instant,
}

impl Stopwatch {
    pub fn start(real: Instant) -> Self {
        Self { now: real, real }
    }

    pub fn now(&self) -> Instant {
        self.now
    }

    /// What is left of a `wait` that began at [`now`](Self::now), since drawing takes time too.
    pub fn left_of(&self, wait: Duration, real: Instant) -> Duration {
        wait.saturating_sub(real - self.real)
    }

    /// Counts the time up to `real`, in which the game meant to sleep for at most `wait`.
    pub fn run_to(&mut self, real: Instant, wait: Option<Duration>) {
        let passed = real - mem::replace(&mut self.real, real);
        self.now += wait.map_or(passed, |wait| passed.min(wait + MAX_OVERRUN));
    }

    /// Passes over the time up to `real`.
    pub fn skip_to(&mut self, real: Instant) {
        self.real = real;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_that_is_skipped_or_overrun_does_not_count() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut stopwatch = Stopwatch::start(start);
        stopwatch.run_to(start + ms(130), Some(ms(100)));
        stopwatch.skip_to(start + ms(5000));
        assert_eq!(stopwatch.left_of(ms(100), start + ms(5010)), ms(90));
        stopwatch.run_to(start + ms(9000), Some(ms(100)));
        assert_eq!(stopwatch.now() - start, ms(130 + 100) + MAX_OVERRUN);
    }
}
