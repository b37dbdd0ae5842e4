//! A move, and a list of moves.

use std::fmt;

use arrayvec::ArrayVec;

use crate::piece::Role;
use crate::square::Square;

/// No position has more moves than nine queens and the other pieces would, each on an open board.
pub const MAX_MOVES: usize = 9 * 27 + 2 * (14 + 13 + 8) + 8 + 2;

/// A move. Castling is the king's move of two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it goes.
    pub to: Square,
    /// What a pawn becomes on the last rank.
    pub promotion: Option<Role>,
}

/// The moves of one position, held on the stack.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// The two squares and any promotion, as UCI writes them: `e2e4`, `b7b8q`.
impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.from, self.to)?;
        match self.promotion {
            Some(role) => write!(formatter, "{}", role.letter().to_ascii_lowercase()),
            None => Ok(()),
        }
    }
}
