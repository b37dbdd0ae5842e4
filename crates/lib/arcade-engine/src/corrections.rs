//! Correction history: by how much the evaluation has missed the search's score in similar positions.
//!
//! Positions are similar when their pawns stand alike, or the other pieces of one side do.

use arcade_chess::{Bitboard, Color, Position, Role};

use crate::running_score::nudge;
use crate::score::Score;

/// The slots for each kind of likeness, as a power of two.
const SLOT_BITS: u32 = 13;
/// The kinds of likeness.
const KINDS: usize = 3;
/// The sum of a position's slots is in these fractions of a centipawn.
const GRAIN: i32 = 256;
/// The largest step that one search can move a slot by.
const LARGEST_STEP: i32 = 4096;

/// The running errors of the evaluation, by side to move.
pub(crate) struct Corrections(Vec<[i16; 2]>);

impl Corrections {
    pub fn new() -> Self {
        Self(vec![[0; 2]; KINDS << SLOT_BITS])
    }

    /// What to add to the evaluation of `position`.
    pub fn of(&self, position: &Position) -> Score {
        let errors = slots(position).map(|slot| i32::from(self.0[slot][position.turn() as usize]));
        errors.iter().sum::<i32>() / GRAIN
    }

    /// Notes that a search of `depth` found `position` better by `error` than its corrected evaluation.
    pub fn learn(&mut self, position: &Position, error: Score, depth: i32) {
        let step = (2 * error * depth).clamp(-LARGEST_STEP, LARGEST_STEP);
        for slot in slots(position) {
            nudge(&mut self.0[slot][position.turn() as usize], step);
        }
    }
}

fn slots(position: &Position) -> [usize; KINDS] {
    let board = position.board();
    let pawns = board.by_role(Role::Pawn);
    let pieces = |color| board.by_color(color) & !pawns;
    let likenesses: [Bitboard; KINDS] = [pawns, pieces(Color::White), pieces(Color::Black)];
    std::array::from_fn(|kind| (kind << SLOT_BITS) + likenesses[kind].hash(SLOT_BITS))
}
