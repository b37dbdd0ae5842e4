//! How the two games differ. No other file asks which game is being played.
//!
//! John Lewis's Simplified Chess changes seven things:
//!
//! 1. The board has seven ranks.
//! 2. There is no check. A king may stand under attack, and capturing it wins.
//! 3. There are no draws.
//! 4. Pawns never move two squares, so there is no en passant.
//! 5. There is no castling.
//! 6. A pawn promotes only to a piece that its side has lost. With none, it may not enter the last rank.
//! 7. A player who can move only the king, or nothing, loses.

use std::fmt;

use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::piece::{Color, Role};

/// Which game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// John Lewis's Simplified Chess.
    Simplified,
    /// FIDE's laws.
    Standard,
}

impl Rules {
    /// Simplified Chess comes first.
    pub const ALL: [Self; 2] = [Self::Simplified, Self::Standard];

    pub(crate) const fn start_fen(self) -> &'static str {
        match self {
            Self::Simplified => "rnbqkbnr/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1",
            Self::Standard => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        }
    }

    /// Rule 1: the number of ranks.
    #[inline]
    pub const fn ranks(self) -> u8 {
        match self {
            Self::Simplified => 7,
            Self::Standard => 8,
        }
    }

    /// Rule 2: whether a king must be kept out of attack. If not, it can be captured.
    #[inline]
    pub const fn has_check(self) -> bool {
        matches!(self, Self::Standard)
    }

    /// Rule 3: whether a game can be drawn.
    #[inline]
    pub const fn has_draws(self) -> bool {
        matches!(self, Self::Standard)
    }

    /// Rule 4: whether a pawn's first move may be two squares.
    #[inline]
    pub(crate) const fn has_double_step(self) -> bool {
        matches!(self, Self::Standard)
    }

    /// Rule 5: whether a king may castle.
    pub(crate) const fn has_castling(self) -> bool {
        matches!(self, Self::Standard)
    }

    /// Rule 6: whether a pawn promotes only to a piece that its side has lost.
    #[inline]
    pub(crate) const fn promotes_from_pile(self) -> bool {
        matches!(self, Self::Simplified)
    }

    /// Rule 7: whether a player who can move only the king loses.
    #[inline]
    pub const fn king_alone_loses(self) -> bool {
        matches!(self, Self::Simplified)
    }

    /// Whether a pawn of `color` on `board` may become a `role`, one of [`Role::PROMOTIONS`].
    #[inline]
    pub fn allows_promotion(self, board: &Board, color: Color, role: Role) -> bool {
        !self.promotes_from_pile() || board.captured(color, role) > 0
    }

    /// The squares that exist in this game. Simplified Chess has no eighth rank.
    #[inline]
    pub const fn squares(self) -> Bitboard {
        Bitboard(!0 >> (8 * (8 - self.ranks())))
    }

    /// The rank that is `steps` ahead of the home rank of `color`. It also converts back.
    #[inline]
    pub const fn rank_for(self, color: Color, steps: u8) -> u8 {
        match color {
            Color::White => steps,
            Color::Black => self.ranks() - 1 - steps,
        }
    }

    /// The squares on which the pawns of `color` promote.
    #[inline]
    pub(crate) const fn last_rank(self, color: Color) -> Bitboard {
        Bitboard::rank(self.rank_for(color, self.ranks() - 1))
    }
}

/// The game's name in a sentence.
impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Simplified => "Simplified Chess",
            Self::Standard => "standard chess",
        })
    }
}
