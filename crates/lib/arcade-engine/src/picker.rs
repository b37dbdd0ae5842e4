//! Move ordering. Alpha-beta is quick when the best move comes first.
//!
//! Moves are generated in stages, since an early one often makes the rest unnecessary.

use arcade_chess::{MOST_MOVES, Move, Position};
use arrayvec::ArrayVec;

use crate::exchange::{gain, wins_at_least};
use crate::history::{Arrival, History, Recent};

/// How many points of history weigh as much as one of material.
const MERIT_PER_CENTIPAWN: i32 = 16;

/// The kinds of move, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The best move of an earlier search of this position.
    Remembered,
    ListLoud,
    /// Captures and promotions that lose no material, the largest gain first.
    GoodLoud,
    /// The quiet move that last refuted another position at this ply.
    Killer,
    ListQuiet,
    /// The other quiet moves, by their history.
    Quiet,
    /// Captures and promotions that lose material.
    BadLoud,
}

/// Gives each legal move of one position once, the most promising first.
pub(crate) struct Picker {
    stage: Stage,
    remembered: Option<Move>,
    killer: Option<Move>,
    recent: Recent,
    wants_quiet: bool,
    /// The moves of this stage that are still to come, and the promise of each.
    waiting: ArrayVec<(i32, Move), MOST_MOVES>,
    /// More losing moves than fit here are tried among the good ones.
    bad_loud: ArrayVec<Move, 16>,
}

impl Picker {
    pub fn new(remembered: Option<Move>, killer: Option<Move>, recent: Recent) -> Self {
        Self {
            stage: Stage::Remembered,
            remembered,
            killer: killer.filter(|_| killer != remembered),
            recent,
            wants_quiet: true,
            waiting: ArrayVec::new(),
            bad_loud: ArrayVec::new(),
        }
    }

    /// Gives no more quiet moves.
    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// Whether the move given last is a capture or a promotion that loses material.
    pub fn is_at_bad_loud(&self) -> bool {
        self.stage == Stage::BadLoud
    }

    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            let (step, next_stage) = match self.stage {
                Stage::Remembered => (self.remembered_move(position), Stage::ListLoud),
                Stage::ListLoud => {
                    self.list_loud(position, history);
                    (None, Stage::GoodLoud)
                }
                Stage::GoodLoud => match self.best_good_loud(position) {
                    None => (None, Stage::Killer),
                    step => return step,
                },
                Stage::Killer | Stage::ListQuiet | Stage::Quiet if !self.wants_quiet => {
                    (None, Stage::BadLoud)
                }
                Stage::Killer => (self.killer_move(position), Stage::ListQuiet),
                Stage::ListQuiet => {
                    self.list_quiet(position, history);
                    (None, Stage::Quiet)
                }
                Stage::Quiet => match self.take_best() {
                    None => (None, Stage::BadLoud),
                    step => return step,
                },
                Stage::BadLoud => return self.bad_loud.pop_at(0),
            };
            self.stage = next_stage;
            if step.is_some() {
                return step;
            }
        }
    }

    fn remembered_move(&self, position: &Position) -> Option<Move> {
        let is_wanted = |step| self.wants_quiet || position.is_loud(step);
        self.remembered
            .filter(|&step| is_wanted(step) && position.is_legal(step))
    }

    fn killer_move(&self, position: &Position) -> Option<Move> {
        self.killer
            .filter(|&step| !position.is_loud(step) && position.is_legal(step))
    }

    fn list_loud(&mut self, position: &Position, history: &History) {
        for &step in &position.loud_moves() {
            if Some(step) != self.remembered {
                let promise =
                    gain(position, step) * MERIT_PER_CENTIPAWN + history.loud_merit(position, step);
                self.waiting.push((promise, step));
            }
        }
    }

    fn list_quiet(&mut self, position: &Position, history: &History) {
        for &step in &position.quiet_moves() {
            if Some(step) != self.remembered && Some(step) != self.killer {
                self.waiting.push((
                    history.quiet_merit(self.recent, Arrival::of(position, step)),
                    step,
                ));
            }
        }
    }

    fn best_good_loud(&mut self, position: &Position) -> Option<Move> {
        loop {
            let step = self.take_best()?;
            if wins_at_least(position, step, 0) || self.bad_loud.try_push(step).is_err() {
                return Some(step);
            }
        }
    }

    /// Most lists are never finished, so finding the best each time beats sorting.
    fn take_best(&mut self) -> Option<Move> {
        let (best, _) = self
            .waiting
            .iter()
            .enumerate()
            .max_by_key(|(_, (promise, _))| *promise)?;
        Some(self.waiting.swap_remove(best).1)
    }
}
