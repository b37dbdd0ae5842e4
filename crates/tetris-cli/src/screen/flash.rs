//! The moment after rows are cleared in bonus mode. The time is an argument.
//!
//! Only the picture lingers. The game goes on under it, so no key is lost or has to wait.

use std::time::{Duration, Instant};

use arcade_tetris::bonus::Tetris;

const ROWS_FLASH: Duration = Duration::from_millis(180);
const POINTS_SHOW: Duration = Duration::from_millis(1200);

/// What is still shown of the last rows that were cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Afterglow {
    pub rows_flash: bool,
    pub points: Option<u64>,
}

#[derive(Default)]
pub struct Flash {
    score: u64,
    /// When rows were last cleared, and for how many points.
    cleared: Option<(Instant, u64)>,
}

impl Flash {
    /// A flash that takes no notice of what has happened so far.
    pub fn after(tetris: &Tetris) -> Self {
        let score = tetris.game().score;
        Self {
            score,
            cleared: None,
        }
    }

    /// Looks at the game after a command.
    pub fn notice(&mut self, tetris: &Tetris, now: Instant) {
        let score = tetris.game().score;
        if score != self.score {
            let points = score.saturating_sub(self.score);
            self.cleared = (!tetris.cleared_rows().is_empty()).then_some((now, points));
            self.score = score;
        }
    }

    pub fn afterglow(&self, now: Instant) -> Afterglow {
        let within = |time| self.cleared.filter(|&(then, _)| now < then + time);
        Afterglow {
            rows_flash: within(ROWS_FLASH).is_some(),
            points: within(POINTS_SHOW).map(|(_, points)| points),
        }
    }

    /// How long it is until the picture changes.
    pub fn wait(&self, now: Instant) -> Option<Duration> {
        let (then, _) = self.cleared?;
        let mut ends = [ROWS_FLASH, POINTS_SHOW]
            .into_iter()
            .map(|time| then + time);
        ends.find(|&end| end > now).map(|end| end - now)
    }
}
