//! One moment of a game, and what a move does to it.

use crate::attacks::pawn_attacks;
use crate::bitboard::Bitboard;
use crate::board::Board;
use crate::castling::Castle;
use crate::moves::Move;
use crate::piece::{Color, Piece, Role};
use crate::rules::Rules;
use crate::square::Square;
use crate::zobrist;

/// A legal position. It is cheap to copy and has no history. It prints as its FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) rules: Rules,
    pub(crate) board: Board,
    pub(crate) turn: Color,
    /// The squares of the rooks that may still castle.
    pub(crate) castling: Bitboard,
    /// The square that a pawn has just passed, but only if it can legally be captured there.
    pub(crate) en_passant: Option<Square>,
    pub(crate) halfmove_clock: u32,
    pub(crate) move_number: u32,
    pub(crate) key: u64,
}

impl Position {
    /// The position in which a game of `rules` starts.
    pub fn start(rules: Rules) -> Self {
        Self::from_fen(rules, rules.start_fen()).expect("the starting position is legal")
    }

    /// They stay the same in every position that follows.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where the pieces stand.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The plies since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move, which starts at 1 and grows after Black's turn.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// A hash of all that makes two positions the same for repetition.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Whether an enemy piece could capture the king of `color`, were it that piece's turn.
    #[inline]
    pub fn king_is_attacked(&self, color: Color) -> bool {
        self.board.king(color).is_some_and(|king| {
            let attackers = self.board.attackers(!color, king, self.board.occupied());
            // A pawn with nothing to promote to cannot take even the king on the last rank.
            let pawns_are_barred =
                || self.rules.last_rank(!color).has(king) && !self.can_promote(!color);
            let officers = attackers & !self.board.by_role(Role::Pawn);
            officers.any() || (attackers.any() && !pawns_are_barred())
        })
    }

    /// Whether the side to move can capture the enemy king. A side that has already lost cannot.
    #[inline]
    pub fn can_capture_king(&self) -> bool {
        !self.rules.has_check()
            && self.king_is_attacked(!self.turn)
            && self.board.king(self.turn).is_some()
            && !self.is_stuck()
    }

    /// Whether the side to move is in check. In Simplified Chess it never is.
    pub fn in_check(&self) -> bool {
        self.rules.has_check() && self.king_is_attacked(self.turn)
    }

    /// Whether there is a piece to which a pawn of `color` may promote.
    #[inline]
    pub(crate) fn can_promote(&self, color: Color) -> bool {
        let is_allowed = |role| self.rules.allows_promotion(&self.board, color, role);
        Role::PROMOTIONS.into_iter().any(is_allowed)
    }

    /// The role of the piece that the legal `chess_move` captures.
    #[inline]
    pub fn victim(&self, chess_move: Move) -> Option<Role> {
        if self.is_en_passant(chess_move) {
            Some(Role::Pawn)
        } else {
            self.board.role_at(chess_move.to)
        }
    }

    /// Whether the legal `chess_move` captures or promotes.
    #[inline]
    pub fn is_loud(&self, chess_move: Move) -> bool {
        self.board.occupied().has(chess_move.to)
            || chess_move.promotion.is_some()
            || self.is_en_passant(chess_move)
    }

    /// The position after `chess_move`, which must be legal.
    #[must_use]
    #[inline]
    pub fn after(&self, chess_move: Move) -> Self {
        let (us, them) = (self.turn, !self.turn);
        let role = self
            .board
            .role_at(chess_move.from)
            .expect("a legal move starts at a piece");
        let mut next = self.after_pass();
        next.toggle(us, role, chess_move.from);
        next.toggle(us, chess_move.promotion.unwrap_or(role), chess_move.to);
        if self.board.by_color(them).has(chess_move.to)
            && let Some(victim) = self.board.role_at(chess_move.to)
        {
            next.toggle(them, victim, chess_move.to);
            next.halfmove_clock = 0;
        }
        if role == Role::Pawn {
            next.halfmove_clock = 0;
            if self.en_passant == Some(chess_move.to) {
                next.toggle(them, Role::Pawn, chess_move.to.offset(them.forward()));
            } else if chess_move.to == chess_move.from.offset(2 * us.forward()) {
                next.offer_en_passant(chess_move.from.offset(us.forward()));
            }
        }
        if self.castling.any() {
            next.update_castling(role, chess_move);
        }
        next
    }

    /// The position if the side to move could pass. It must not be in check.
    #[must_use]
    #[inline]
    pub fn after_pass(&self) -> Self {
        let mut next = *self;
        if let Some(square) = next.en_passant.take() {
            next.key ^= zobrist::rights(Bitboard::of(square));
        }
        next.turn = !self.turn;
        next.key ^= zobrist::BLACK_TO_MOVE;
        next.halfmove_clock = self.halfmove_clock.saturating_add(1);
        next.move_number = self
            .move_number
            .saturating_add(u32::from(self.turn == Color::Black));
        next
    }

    #[inline]
    pub(crate) fn is_en_passant(&self, chess_move: Move) -> bool {
        self.en_passant == Some(chess_move.to)
            && self.board.by_role(Role::Pawn).has(chess_move.from)
    }

    /// Notes that an enemy pawn has just `passed` a square, if the side to move can capture it
    /// there.
    #[inline]
    pub(crate) fn offer_en_passant(&mut self, passed: Square) {
        if self.en_passant_capturers(passed).any() {
            self.en_passant = Some(passed);
            self.key ^= zobrist::rights(Bitboard::of(passed));
        }
    }

    /// The pawns that can legally capture on the square that an enemy pawn has just `passed`.
    #[inline]
    pub(crate) fn en_passant_capturers(&self, passed: Square) -> Bitboard {
        let (us, them) = (self.turn, !self.turn);
        let victim = Bitboard::of(passed).forward(them);
        let mut capturers =
            pawn_attacks(them, Bitboard::of(passed)) & self.board.pieces(us, Role::Pawn);
        for from in capturers {
            // Two pawns leave their squares at once, so the usual test for a pin is not enough.
            let occupied =
                self.board.occupied() ^ victim ^ Bitboard::of(from) ^ Bitboard::of(passed);
            let is_exposed = |king| (self.board.attackers(them, king, occupied) & !victim).any();
            if self.board.king(us).is_some_and(is_exposed) {
                capturers ^= Bitboard::of(from);
            }
        }
        capturers
    }

    /// After `chess_move` by a `role`, moves the rook if it was castling, and drops the rights that
    /// are lost.
    #[inline]
    fn update_castling(&mut self, role: Role, chess_move: Move) {
        let mover = !self.turn;
        let mut lost = Bitboard::of(chess_move.from) | Bitboard::of(chess_move.to);
        if role == Role::King {
            lost |= Castle::rights_of(mover);
            for castle in Castle::of(mover) {
                if (castle.king_from, castle.king_to) == (chess_move.from, chess_move.to) {
                    self.toggle(mover, Role::Rook, castle.rook_from);
                    self.toggle(mover, Role::Rook, castle.rook_to);
                }
            }
        }
        self.key ^= zobrist::rights(self.castling & lost);
        self.castling &= !lost;
    }

    /// Puts a piece on `square`, or takes it off if it is there.
    #[inline]
    fn toggle(&mut self, color: Color, role: Role, square: Square) {
        let piece = Piece { color, role };
        self.board.toggle(piece, square);
        self.key ^= zobrist::piece(piece, square);
    }
}
