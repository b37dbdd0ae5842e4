//! A move, and a list of moves.

use std::fmt;

use arrayvec::ArrayVec;

use crate::piece::Role;
use crate::position::Position;
use crate::square::Square;

/// No position has more moves than nine queens and the other pieces would, each on an open board.
pub const MOST_MOVES: usize = 9 * 27 + 2 * (14 + 13 + 8) + 8 + 2;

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
pub type MoveList = ArrayVec<Move, MOST_MOVES>;

impl Position {
    /// The legal move that prints as `name`, such as `e2e4` or `b7b8q`, in any letter case.
    pub fn move_named(&self, name: &str) -> Option<Move> {
        let promotion = match name.get(4..)?.parse() {
            Ok(letter) => Some(Role::from_letter(letter)?),
            Err(_) if name.len() == 4 => None,
            Err(_) => return None,
        };
        let (from, to) = (
            Square::from_name(name.get(..2)?)?,
            Square::from_name(name.get(2..4)?)?,
        );
        Some(Move {
            from,
            to,
            promotion,
        })
        .filter(|&step| self.is_legal(step))
    }
}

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
