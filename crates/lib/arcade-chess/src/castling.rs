//! The four ways to castle.
//!
//! A position holds its castling rights as the squares of the rooks that still have one.

use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::moves::Move;
use crate::piece::{Color, Role};
use crate::square::Square;

/// Where the king and the rook go in one way of castling.
pub(crate) struct Castle {
    /// The right's letter in a FEN.
    pub letter: char,
    pub king_from: Square,
    pub king_to: Square,
    pub rook_from: Square,
    pub rook_to: Square,
}

static CASTLES: [[Castle; 2]; 2] = [
    [Castle::kingside('K', 0), Castle::queenside('Q', 0)],
    [Castle::kingside('k', 7), Castle::queenside('q', 7)],
];

impl Castle {
    /// The two castles of `color`, kingside first.
    #[inline]
    pub fn of(color: Color) -> &'static [Self; 2] {
        &CASTLES[color as usize]
    }

    /// All four castles, in the order of a FEN.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        CASTLES.iter().flatten()
    }

    /// The rights that `color` loses by moving its king.
    #[inline]
    pub fn rights_of(color: Color) -> Bitboard {
        let [kingside, queenside] = Self::of(color);
        Bitboard::of(kingside.rook_from) | Bitboard::of(queenside.rook_from)
    }

    /// Whether the king and the rook of `color` stand where this castle starts.
    pub fn has_pieces_at_home(&self, board: &Board, color: Color) -> bool {
        board.king(color) == Some(self.king_from)
            && board.pieces(color, Role::Rook).has(self.rook_from)
    }

    pub fn king_move(&self) -> Move {
        Move {
            from: self.king_from,
            to: self.king_to,
            promotion: None,
        }
    }

    const fn kingside(letter: char, rank: u8) -> Self {
        Self {
            letter,
            king_from: Square::new(4, rank),
            king_to: Square::new(6, rank),
            rook_from: Square::new(7, rank),
            rook_to: Square::new(5, rank),
        }
    }

    const fn queenside(letter: char, rank: u8) -> Self {
        Self {
            letter,
            king_from: Square::new(4, rank),
            king_to: Square::new(2, rank),
            rook_from: Square::new(0, rank),
            rook_to: Square::new(3, rank),
        }
    }
}
