//! The ways in which a game ends.

use std::fmt;

use crate::bitboard::Bitboard;
use crate::piece::{Color, Role};
use crate::position::Position;

/// The plies without a capture or a pawn move after which a draw can be claimed.
const FIFTY_MOVES: u32 = 100;
/// The plies without one that end the game.
const SEVENTY_FIVE_MOVES: u32 = 150;

/// Why a game is over. A win names its winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Simplified Chess: the loser's king was captured.
    KingCaptured(Color),
    /// Simplified Chess: the loser can move only the king.
    OnlyKingMoves(Color),
    /// Simplified Chess: the loser cannot move at all.
    NoMoves(Color),
    /// The loser is in check, with no way out.
    Checkmate(Color),
    /// The side to move is not in check, and has no move.
    Stalemate,
    /// Neither side has the pieces to give checkmate.
    InsufficientMaterial,
    /// The same position has stood five times.
    FivefoldRepetition,
    /// Each side has made 75 moves without a capture or a pawn move.
    SeventyFiveMoves,
    /// The same position has stood three times, and a player claims the draw.
    ThreefoldRepetition,
    /// Each side has made 50 moves without a capture or a pawn move, and a player claims the draw.
    FiftyMoves,
    /// The loser gave up.
    Resignation(Color),
    /// One player offered a draw, and the other accepted.
    Agreement,
    /// The game's record gives this winner, or a draw, and the board does not show why.
    Recorded(Option<Color>),
    /// This side gave up when it could no longer be checkmated, which is a draw.
    DrawnResignation(Color),
    /// The loser's time ran out.
    Timeout(Color),
    /// This side's time ran out when it could no longer be checkmated, which is a draw.
    DrawnTimeout(Color),
}

impl Ending {
    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::KingCaptured(winner)
            | Self::OnlyKingMoves(winner)
            | Self::NoMoves(winner)
            | Self::Checkmate(winner)
            | Self::Resignation(winner)
            | Self::Timeout(winner) => Some(winner),
            Self::Recorded(winner) => winner,
            _ => None,
        }
    }
}

/// The result and its reason, without a full stop: `White wins: checkmate`.
impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let reason = match *self {
            Self::KingCaptured(Color::White) => "the black king is captured",
            Self::KingCaptured(Color::Black) => "the white king is captured",
            Self::OnlyKingMoves(winner) => &format!("{} can move only the king", !winner),
            Self::NoMoves(winner) => &format!("{} has no legal move", !winner),
            Self::Checkmate(_) => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::FivefoldRepetition => "fivefold repetition",
            Self::SeventyFiveMoves => "75 moves without a capture or a pawn move",
            Self::ThreefoldRepetition => "threefold repetition",
            Self::FiftyMoves => "50 moves without a capture or a pawn move",
            Self::Resignation(winner) => &format!("{} resigns", !winner),
            Self::Agreement => "by agreement",
            Self::Recorded(_) => "that is the recorded result",
            Self::DrawnResignation(side) => {
                &format!("{side} resigns, but {} cannot give checkmate", !side)
            }
            Self::Timeout(winner) => &format!("{} is out of time", !winner),
            Self::DrawnTimeout(side) => {
                &format!("{side} is out of time, but {} cannot give checkmate", !side)
            }
        };
        match self.winner() {
            Some(winner) => write!(formatter, "{winner} wins: {reason}"),
            None => write!(formatter, "Draw: {reason}"),
        }
    }
}

impl Position {
    /// The ending that this position shows by itself. [`Game`](crate::Game) adds repetition.
    pub fn ending(&self) -> Option<Ending> {
        let opponent = !self.turn;
        if self.board.king(self.turn).is_none() {
            Some(Ending::KingCaptured(opponent))
        } else if self.is_stuck() && self.king_can_move() {
            Some(Ending::OnlyKingMoves(opponent))
        } else if self.is_stuck() {
            Some(Ending::NoMoves(opponent))
        } else if !self.rules.has_draws() {
            None
        } else if self.legal_moves().is_empty() {
            Some(if self.in_check() {
                Ending::Checkmate(opponent)
            } else {
                Ending::Stalemate
            })
        } else if self.lacks_mating_material() {
            Some(Ending::InsufficientMaterial)
        } else {
            (self.halfmove_clock >= SEVENTY_FIVE_MOVES).then_some(Ending::SeventyFiveMoves)
        }
    }

    /// How the game ends if `side` resigns here (FIDE's Article 5.1.2).
    pub fn resignation_of(&self, side: Color) -> Ending {
        if self.can_lose(side) {
            Ending::Resignation(!side)
        } else {
            Ending::DrawnResignation(side)
        }
    }

    /// How the game ends if the time of `side` runs out here (FIDE's Article 6.9).
    pub fn timeout_of(&self, side: Color) -> Ending {
        if self.can_lose(side) {
            Ending::Timeout(!side)
        } else {
            Ending::DrawnTimeout(side)
        }
    }

    /// Whether the fifty-move rule gives a draw after this many more `plies` without progress.
    #[inline]
    pub fn fifty_moves_pass_in(&self, plies: u32) -> bool {
        self.rules.has_draws() && self.halfmove_clock.saturating_add(plies) >= FIFTY_MOVES
    }

    /// Whether the kings have with them only one knight, or only bishops on one colour of square.
    #[inline]
    pub fn lacks_mating_material(&self) -> bool {
        let others = self.board.occupied() & !self.board.by_role(Role::King);
        let bishops = self.board.by_role(Role::Bishop);
        others == bishops & Bitboard::DARK
            || others == bishops & !Bitboard::DARK
            || (others == self.board.by_role(Role::Knight) && !others.many())
    }
}
