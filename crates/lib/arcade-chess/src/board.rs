//! Where the pieces stand.

use crate::attacks::{attacks, diagonals, pawn_attacks, straights};
use crate::bitboard::Bitboard;
use crate::piece::{Color, Piece, Role};
use crate::square::Square;

/// The pieces on their squares, without the side to move or the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
}

impl Board {
    /// The squares that hold a piece.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares of all the pieces of `color`.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color as usize]
    }

    /// The squares of both sides' pieces of `role`.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    /// The squares of the pieces of `color` and `role`.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The square of the king of `color`, unless it has been captured.
    #[inline]
    pub fn king(&self, color: Color) -> Option<Square> {
        self.pieces(color, Role::King).first()
    }

    /// The role of the piece on `square`.
    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        // At most one term is not 0. A sum has no branch for the processor to guess wrong.
        let term = |role: Role| usize::from(self.by_role(role).has(square)) * (role as usize + 1);
        let number: usize = Role::ALL.into_iter().map(term).sum();
        Role::ALL.get(number.wrapping_sub(1)).copied()
    }

    /// The piece on `square`.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let is_white = self.by_color(Color::White).has(square);
        let color = if is_white { Color::White } else { Color::Black };
        self.role_at(square).map(|role| Piece { color, role })
    }

    /// How many pieces of `color` and `role` are captured: the starting set less those in play.
    #[inline]
    pub fn captured(&self, color: Color, role: Role) -> u32 {
        role.starting_count()
            .saturating_sub(self.pieces(color, role).count())
    }

    /// The pieces of `color` that attack `target`, when the `occupied` squares block sliders.
    #[inline(always)]
    pub fn attackers(&self, color: Color, target: Square, occupied: Bitboard) -> Bitboard {
        let mut attackers = self.leaping_attackers(color, target);
        let bishops = self.sliders(color, Role::Bishop) & diagonals(target);
        if bishops.any() {
            attackers |= bishops & attacks(Role::Bishop, target, occupied);
        }
        let rooks = self.sliders(color, Role::Rook) & straights(target);
        if rooks.any() {
            attackers |= rooks & attacks(Role::Rook, target, occupied);
        }
        attackers
    }

    /// The pawns, knights and king of `color` that attack `target`.
    #[inline(always)]
    pub(crate) fn leaping_attackers(&self, color: Color, target: Square) -> Bitboard {
        let leapers = |role| attacks(role, target, Bitboard::EMPTY) & self.by_role(role);
        let pawns = pawn_attacks(!color, Bitboard::of(target)) & self.by_role(Role::Pawn);
        (pawns | leapers(Role::Knight) | leapers(Role::King)) & self.by_color(color)
    }

    /// The pieces of `color` that slide as `role` does: those of that role, and the queens.
    #[inline]
    pub(crate) fn sliders(&self, color: Color, role: Role) -> Bitboard {
        (self.by_role(role) | self.by_role(Role::Queen)) & self.by_color(color)
    }

    /// Puts `piece` on `square`, or takes it off if it is there.
    #[inline]
    pub(crate) fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_role[piece.role as usize] ^= Bitboard::of(square);
        self.by_color[piece.color as usize] ^= Bitboard::of(square);
    }
}
