//! The timer that makes the piece fall. The time is an argument, and no key can delay a tick.

use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Timer {
    /// When the present interval began, unless the game is stopped.
    began: Option<Instant>,
}

impl Timer {
    /// How long to sleep. Without an `interval` the timer stops, and later starts afresh.
    pub fn wait(&mut self, interval: Option<Duration>, now: Instant) -> Option<Duration> {
        self.began = interval.map(|_| self.began.unwrap_or(now));
        Some((self.began? + interval?).saturating_duration_since(now))
    }

    /// Whether the interval is over. If so, the next one has begun.
    pub fn fires(&mut self, interval: Option<Duration>, now: Instant) -> bool {
        let (Some(began), Some(interval)) = (self.began, interval) else {
            return false;
        };
        let due = began + interval;
        if now >= due {
            // A late tick does not delay the next, but missed ones are not made up in a burst.
            self.began = Some(if now < due + interval { due } else { now });
        }
        now >= due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: Option<Duration> = Some(Duration::from_millis(400));

    /// The times at which the timer fires, if the loop wakes at `wakes` with those intervals.
    fn fired(wakes: impl IntoIterator<Item = (u64, Option<Duration>)>) -> Vec<u64> {
        let (start, mut timer) = (Instant::now(), Timer::default());
        let mut fires = |&(ms, interval): &(u64, Option<Duration>)| {
            let now = start + Duration::from_millis(ms);
            timer.wait(interval, now);
            timer.fires(interval, now)
        };
        wakes
            .into_iter()
            .filter(&mut fires)
            .map(|(ms, _)| ms)
            .collect()
    }

    #[test]
    fn a_held_key_does_not_move_the_beat() {
        let wakes = (0..1300).step_by(30).map(|ms| (ms, TICK));
        assert_eq!(fired(wakes), [420, 810, 1200]);
    }

    #[test]
    fn missed_ticks_are_not_made_up() {
        assert_eq!(
            fired([0, 5000, 5001, 5400].map(|ms| (ms, TICK))),
            [5000, 5400]
        );
    }

    #[test]
    fn a_held_game_sleeps_and_then_gets_a_whole_interval() {
        assert_eq!(Timer::default().wait(None, Instant::now()), None);
        let wakes = [
            (0, TICK),
            (300, None),
            (900, TICK),
            (1299, TICK),
            (1300, TICK),
        ];
        assert_eq!(fired(wakes), [1300]);
    }
}
