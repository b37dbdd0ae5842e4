//! Correction history: by how much the evaluation has missed the search's score in similar
//! positions.
//!
//! Positions are similar when their pawns stand alike, or the other pieces of one side do.

use arcade_chess::{Bitboard, Color, Position, Role};

use crate::running_score::nudge;
use crate::score::Score;

/// Each kind of similarity has two to the power of this many slots.
const SLOT_BITS: u32 = 13;
/// The kinds of similarity: the pawns, White's other pieces, and Black's other pieces.
const KINDS: usize = 3;
/// The sum of a position's slots is divided by this to give centipawns.
const UNITS_PER_CENTIPAWN: i32 = 256;
/// The largest step that one search can move a slot by.
const MAX_STEP: i32 = 4096;

/// The running errors of the evaluation, by side to move.
pub(crate) struct Corrections(Vec<[i16; 2]>);

impl Corrections {
    pub fn new() -> Self {
        Self(vec![[0; 2]; KINDS << SLOT_BITS])
    }

    /// What to add to the evaluation of `position`.
    pub fn of(&self, position: &Position) -> Score {
        let errors = slots(position).map(|slot| i32::from(self.0[slot][position.turn() as usize]));
        errors.iter().sum::<i32>() / UNITS_PER_CENTIPAWN
    }

    /// Notes that a search of `depth` found `position` better by `error` than its corrected
    /// evaluation.
    pub fn learn(&mut self, position: &Position, error: Score, depth: i32) {
        let step = (2 * error * depth).clamp(-MAX_STEP, MAX_STEP);
        for slot in slots(position) {
            nudge(&mut self.0[slot][position.turn() as usize], step);
        }
    }
}

fn slots(position: &Position) -> [usize; KINDS] {
    let board = position.board();
    let pawns = board.by_role(Role::Pawn);
    let pieces = |color| board.by_color(color) & !pawns;
    let groups: [Bitboard; KINDS] = [pawns, pieces(Color::White), pieces(Color::Black)];
    std::array::from_fn(|kind| (kind << SLOT_BITS) + groups[kind].hash(SLOT_BITS))
}
