//! Move ordering. Alpha-beta is quick when the best move comes first.
//!
//! Moves are generated in stages, since an early one often makes the rest unnecessary.

use arcade_chess::{MAX_MOVES, Move, Position};
use arrayvec::ArrayVec;

use crate::exchange::{gain, wins_at_least};
use crate::history::{History, MoveKey, Recent};

/// How many points of history weigh as much as one of material.
const HISTORY_PER_CENTIPAWN: i32 = 16;

/// The kinds of move, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The best move of an earlier search of this position.
    TableMove,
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
    table_move: Option<Move>,
    killer: Option<Move>,
    recent: Recent,
    wants_quiet: bool,
    /// The moves of this stage that are still to come, each with its priority.
    waiting: ArrayVec<(i32, Move), MAX_MOVES>,
    /// The captures that lose material. If there are too many, the rest are tried with the good
    /// ones.
    bad_loud: ArrayVec<Move, 16>,
}

impl Picker {
    pub fn new(table_move: Option<Move>, killer: Option<Move>, recent: Recent) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            killer: killer.filter(|_| killer != table_move),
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
            let (chess_move, next_stage) = match self.stage {
                Stage::TableMove => (self.table_move(position), Stage::ListLoud),
                Stage::ListLoud => {
                    self.list_loud(position, history);
                    (None, Stage::GoodLoud)
                }
                Stage::GoodLoud => match self.best_good_loud(position) {
                    None => (None, Stage::Killer),
                    chess_move => return chess_move,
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
                    chess_move => return chess_move,
                },
                Stage::BadLoud => return self.bad_loud.pop_at(0),
            };
            self.stage = next_stage;
            if chess_move.is_some() {
                return chess_move;
            }
        }
    }

    fn table_move(&self, position: &Position) -> Option<Move> {
        let is_wanted = |chess_move| self.wants_quiet || position.is_loud(chess_move);
        self.table_move
            .filter(|&chess_move| is_wanted(chess_move) && position.is_legal(chess_move))
    }

    fn killer_move(&self, position: &Position) -> Option<Move> {
        self.killer
            .filter(|&chess_move| !position.is_loud(chess_move) && position.is_legal(chess_move))
    }

    fn list_loud(&mut self, position: &Position, history: &History) {
        for &chess_move in &position.loud_moves() {
            if Some(chess_move) != self.table_move {
                let priority = gain(position, chess_move) * HISTORY_PER_CENTIPAWN
                    + history.loud_history(position, chess_move);
                self.waiting.push((priority, chess_move));
            }
        }
    }

    fn list_quiet(&mut self, position: &Position, history: &History) {
        for &chess_move in &position.quiet_moves() {
            if Some(chess_move) != self.table_move && Some(chess_move) != self.killer {
                self.waiting.push((
                    history.quiet_history(self.recent, MoveKey::of(position, chess_move)),
                    chess_move,
                ));
            }
        }
    }

    fn best_good_loud(&mut self, position: &Position) -> Option<Move> {
        loop {
            let chess_move = self.take_best()?;
            if wins_at_least(position, chess_move, 0) || self.bad_loud.try_push(chess_move).is_err()
            {
                return Some(chess_move);
            }
        }
    }

    /// A cutoff usually comes early, so finding the best move each time is quicker than sorting.
    fn take_best(&mut self) -> Option<Move> {
        let (best, _) = self
            .waiting
            .iter()
            .enumerate()
            .max_by_key(|(_, (priority, _))| *priority)?;
        Some(self.waiting.swap_remove(best).1)
    }
}
