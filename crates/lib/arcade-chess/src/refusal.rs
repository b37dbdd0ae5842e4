//! The reason why a move is refused.
//!
//! The generator alone decides what is legal. This file only puts its verdict into words.

use arcade_core::list;

use crate::attacks::{attacks, between, pawn_attacks};
use crate::bitboard::Bitboard;
use crate::castling::Castle;
use crate::moves::Move;
use crate::piece::{Color, Role};
use crate::position::Position;
use crate::rules::Rules;
use crate::square::Square;
use crate::written::Pattern;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Reason {
    #[error("the game is over")]
    GameOver,
    #[error("{0} is off the board, which has {1} ranks")]
    OffBoard(Square, u8),
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("the {0} on {1} is not your piece")]
    NotYours(Role, Square),
    #[error("the piece on {0} is a {1}, not a {2}")]
    OtherRole(Square, Role, Role),
    #[error("no {0} of yours can go to {1}")]
    NoneReaches(Role, Square),
    #[error("no {0} of yours can go from there to {1}")]
    NoneReachesFromThere(Role, Square),
    #[error("the {0} on {1} cannot go to {2}: {how}", how = way_of_moving(*.0))]
    WrongShape(Role, Square, Square),
    #[error("the {0} is already on {1}")]
    AlreadyThere(Role, Square),
    #[error("a pawn never moves two squares in {0}")]
    NoDoubleStep(Rules),
    #[error("a pawn moves two squares only on its first move")]
    LateDoubleStep,
    #[error("the path is blocked on {0}")]
    Blocked(Square),
    #[error("the path is blocked on {0}, and a pawn captures only diagonally")]
    PawnBlocked(Square),
    #[error("your own {0} is on {1}")]
    OwnPiece(Role, Square),
    #[error("there is nothing to capture on {0}")]
    NothingToCapture(Square),
    #[error("en passant is allowed only just after the pawn's two-square move")]
    LateEnPassant,
    #[error("only a pawn that reaches the last rank promotes")]
    NotAPromotion,
    #[error("a pawn cannot promote to a {0}")]
    NeverPromotesTo(Role),
    #[error("{0} has no captured piece to promote to")]
    EmptyPile(Color),
    #[error("{0} has no captured {1} to promote to")]
    NotInPile(Color, Role),
    #[error("the king would be in check from the {0} on {1}")]
    WouldBeInCheck(Role, Square),
    #[error("there is no castling in {0}")]
    NoCastling(Rules),
    #[error("the right to castle on that side is lost: the king or the rook has moved")]
    CastlingLost,
    #[error("the king cannot castle out of check")]
    CastlingInCheck,
    #[error("the king cannot castle through check on {0}")]
    CastlingThroughCheck(Square),
    #[error("{0} {1}s can go there: type {2}")]
    Ambiguous(&'static str, Role, String),
}

impl Reason {
    /// Whether a piece that moves in the right way was found, and something else stops it.
    pub fn is_near_miss(&self) -> bool {
        !matches!(
            self,
            Self::NoneReaches(..) | Self::NoneReachesFromThere(..) | Self::WrongShape(..)
        )
    }

    /// How close the move came to being legal. When several pieces fit, the closest is explained.
    fn nearness(&self) -> u8 {
        match self {
            _ if !self.is_near_miss() => 0,
            Self::AlreadyThere(..) | Self::NoDoubleStep(_) | Self::LateDoubleStep => 1,
            Self::Blocked(_) => 2,
            _ => 3,
        }
    }
}

impl Position {
    /// Why no legal move fits `pattern`.
    pub(crate) fn why_nothing_fits(&self, pattern: &Pattern) -> Reason {
        if self.legal_moves().is_empty() {
            return Reason::GameOver;
        }
        let mut squares = pattern.from().into_iter().chain([pattern.to]);
        if let Some(square) = squares.find(|&square| !self.rules.squares().has(square)) {
            return Reason::OffBoard(square, self.rules.ranks());
        }
        if let Some(from) = pattern.from() {
            return self.why_not_from(from, pattern);
        }
        let role = pattern.role.unwrap_or(Role::Pawn);
        let movers = self.movers(pattern);
        let reasons = movers
            .into_iter()
            .map(|from| self.why_not(role, from, pattern));
        match reasons.max_by_key(Reason::nearness) {
            Some(reason) if reason.is_near_miss() || !movers.many() => reason,
            _ if pattern.file.or(pattern.rank).is_none() => Reason::NoneReaches(role, pattern.to),
            _ => Reason::NoneReachesFromThere(role, pattern.to),
        }
    }

    /// Names the spellings that tell apart the `moves` of several pieces of one role.
    pub(crate) fn why_ambiguous(&self, moves: &[Move]) -> Reason {
        let mut moves = moves.to_vec();
        moves.sort_by_key(|chess_move| chess_move.from);
        moves.dedup_by_key(|chess_move| chess_move.from);
        let count = match moves.len() {
            2 => "two",
            3 => "three",
            _ => "several",
        };
        let spellings = list(moves.iter().map(|&chess_move| self.san(chess_move)), "or");
        Reason::Ambiguous(count, self.mover(moves[0]), spellings)
    }

    /// Why the mover may not make its `castle`.
    pub(crate) fn why_no_castling(&self, castle: &Castle) -> Reason {
        let occupied = self.board.occupied();
        if !self.rules.has_castling() {
            Reason::NoCastling(self.rules)
        } else if !self.castling.has(castle.rook_from) {
            Reason::CastlingLost
        } else if let Some(square) = self.blocker(castle.king_from, castle.rook_from) {
            Reason::Blocked(square)
        } else if self.in_check() {
            Reason::CastlingInCheck
        } else if (self.board.attackers(!self.turn, castle.rook_to, occupied)).any() {
            Reason::CastlingThroughCheck(castle.rook_to)
        } else {
            self.why_unsafe(castle.king_from, castle.king_to)
        }
    }

    fn why_not_from(&self, from: Square, pattern: &Pattern) -> Reason {
        match (self.board.piece_at(from), pattern.role) {
            (None, _) => Reason::NoPiece(from),
            (Some(piece), _) if piece.color != self.turn => Reason::NotYours(piece.role, from),
            (Some(piece), Some(named)) if piece.role != named => {
                Reason::OtherRole(from, piece.role, named)
            }
            (Some(piece), _) => self.why_not(piece.role, from, pattern),
        }
    }

    /// Why the mover's `role` on `from` cannot make the move of `pattern`.
    fn why_not(&self, role: Role, from: Square, pattern: &Pattern) -> Reason {
        let to = pattern.to;
        let chess_move = Move {
            from,
            to,
            promotion: None,
        };
        let obstacle = match role {
            _ if from == to => Some(Reason::AlreadyThere(role, to)),
            _ if self.is_legal(chess_move) => None,
            Role::Pawn => self.pawn_obstacle(from, to),
            _ => self.officer_obstacle(role, from, to),
        };
        let captures_nothing = pattern.is_capture && self.victim(chess_move).is_none();
        obstacle
            .or_else(|| captures_nothing.then_some(Reason::NothingToCapture(to)))
            .or_else(|| self.promotion_obstacle(role, pattern))
            .unwrap_or_else(|| self.why_unsafe(from, to))
    }

    fn officer_obstacle(&self, role: Role, from: Square, to: Square) -> Option<Reason> {
        let home = self.rules.rank_for(self.turn, 0);
        let is_meant = |castle: &&Castle| {
            let on_home_rank = |square: Square| Square::new(square.file(), home);
            (on_home_rank(castle.king_from), on_home_rank(castle.king_to)) == (from, to)
        };
        match Castle::of(self.turn).iter().find(is_meant) {
            Some(castle) if role == Role::King => Some(self.why_no_castling(castle)),
            _ if !attacks(role, from, Bitboard::EMPTY).has(to) => {
                Some(Reason::WrongShape(role, from, to))
            }
            _ => (self.blocker(from, to).map(Reason::Blocked)).or_else(|| self.own_piece(to)),
        }
    }

    fn pawn_obstacle(&self, from: Square, to: Square) -> Option<Reason> {
        let (us, pawn) = (self.turn, Bitboard::of(from));
        let is_occupied = self.board.occupied().has(to);
        let blocked_ahead = || {
            let enemy = self.board.by_color(!us).has(to);
            (self.own_piece(to)).or(enemy.then_some(Reason::PawnBlocked(to)))
        };
        if pawn.forward(us).has(to) {
            blocked_ahead()
        } else if pawn.forward(us).forward(us).has(to) {
            if !self.rules.has_double_step() {
                Some(Reason::NoDoubleStep(self.rules))
            } else if from.rank() != self.rules.rank_for(us, 1) {
                Some(Reason::LateDoubleStep)
            } else {
                (self.blocker(from, to).map(Reason::Blocked)).or_else(blocked_ahead)
            }
        } else if !pawn_attacks(us, pawn).has(to) {
            Some(Reason::WrongShape(Role::Pawn, from, to))
        } else if is_occupied {
            self.own_piece(to)
        } else {
            Some(self.why_no_en_passant(from, to))
        }
    }

    /// Why the pawn on `from` cannot go diagonally to the empty square `to`.
    fn why_no_en_passant(&self, from: Square, to: Square) -> Reason {
        let them = !self.turn;
        let beside = Square::new(to.file(), from.rank());
        if !self.rules.has_double_step()
            || from.rank() != self.rules.rank_for(them, 3)
            || !self.board.pieces(them, Role::Pawn).has(beside)
        {
            return Reason::NothingToCapture(to);
        }
        // A position forgets a passed square on which no capture is legal, so try it regardless.
        let hopeful = Self {
            en_passant: Some(to),
            ..*self
        };
        hopeful
            .check_after(from, to)
            .unwrap_or(Reason::LateEnPassant)
    }

    fn promotion_obstacle(&self, role: Role, pattern: &Pattern) -> Option<Reason> {
        let us = self.turn;
        let promotes = role == Role::Pawn && self.rules.last_rank(us).has(pattern.to);
        match pattern.promotion {
            _ if promotes && !self.can_promote(us) => Some(Reason::EmptyPile(us)),
            None => None,
            Some(_) if !promotes => Some(Reason::NotAPromotion),
            Some(new) if !Role::PROMOTIONS.contains(&new) => Some(Reason::NeverPromotesTo(new)),
            Some(new) if self.rules.allows_promotion(&self.board, us, new) => None,
            Some(new) => Some(Reason::NotInPile(us, new)),
        }
    }

    /// Why a move that nothing else stops would leave its king in check.
    fn why_unsafe(&self, from: Square, to: Square) -> Reason {
        self.check_after(from, to).unwrap_or(Reason::GameOver)
    }

    /// The check in which the mover's king would stand after the move.
    fn check_after(&self, from: Square, to: Square) -> Option<Reason> {
        let promotion = None;
        let board = self
            .after(Move {
                from,
                to,
                promotion,
            })
            .board;
        let checkers = board.attackers(!self.turn, board.king(self.turn)?, board.occupied());
        let checker = checkers.first()?;
        Some(Reason::WouldBeInCheck(board.role_at(checker)?, checker))
    }

    /// The first piece that stands between two squares.
    fn blocker(&self, from: Square, to: Square) -> Option<Square> {
        let blockers = between(from, to) & self.board.occupied();
        blockers
            .into_iter()
            .min_by_key(|&square| from.distance(square))
    }

    fn own_piece(&self, square: Square) -> Option<Reason> {
        let piece = self.board.piece_at(square)?;
        (piece.color == self.turn).then_some(Reason::OwnPiece(piece.role, square))
    }
}

fn way_of_moving(role: Role) -> &'static str {
    match role {
        Role::Pawn => "it steps one square forward, and captures diagonally",
        Role::Knight => "it jumps two squares one way and one across",
        Role::Bishop => "it moves along diagonals",
        Role::Rook => "it moves along ranks and files",
        Role::Queen => "it moves along ranks, files and diagonals",
        Role::King => "it moves one square",
    }
}
