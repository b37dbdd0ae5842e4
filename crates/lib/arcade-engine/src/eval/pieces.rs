//! Each piece by itself: where it stands and what it reaches.

use arcade_chess::{Bitboard, Board, Color, Position, Role, Square, attacks, pawn_attacks};

use super::{Tally, Term};

/// The officers' roles. A term that is "by the officer's role" has its cases in this order.
pub(super) const OFFICERS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// The term for the mobility of each of [`OFFICERS`].
pub(super) const MOBILITY: [Term; 4] = [
    Term::KnightMobility,
    Term::BishopMobility,
    Term::RookMobility,
    Term::QueenMobility,
];

/// The squares that one side attacks.
pub(super) struct AttackMap {
    pub king: Square,
    by_role: [Bitboard; 6],
    pub all: Bitboard,
    /// The squares that two pieces or more attack.
    pub twice: Bitboard,
    /// How many officers attack the squares round the enemy king.
    pub king_attackers: usize,
}

impl AttackMap {
    fn of_king_and_pawns(position: &Position, us: Color) -> Self {
        let (board, king) = (position.board(), king_of(position.board(), us));
        let mut reach = Self {
            king,
            by_role: [Bitboard::EMPTY; 6],
            all: Bitboard::EMPTY,
            twice: Bitboard::EMPTY,
            king_attackers: 0,
        };
        let round_king = attacks(Role::King, king, Bitboard::EMPTY) & position.rules().squares();
        reach.include(Role::King, round_king);
        reach.include(Role::Pawn, pawn_attacks(us, board.pieces(us, Role::Pawn)));
        reach
    }

    pub fn by(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    fn include(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role as usize] |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }
}

/// Counts the terms of each piece of `us`, and gives the squares that they attack.
pub(super) fn count_terms(position: &Position, us: Color, tally: &mut impl Tally) -> AttackMap {
    let board = position.board();
    let mut reach = AttackMap::of_king_and_pawns(position, us);
    count_placement(position, us, reach.king, tally);
    count_officers(position, us, &mut reach, tally);
    count_minors(board, us, tally);
    count_rooks(board, us, tally);
    reach
}

/// Counts what each officer attacks, and adds that to `reach`.
fn count_officers(position: &Position, us: Color, reach: &mut AttackMap, tally: &mut impl Tally) {
    let board = position.board();
    let enemy_king = king_of(board, !us);
    let king_zone = attacks(Role::King, enemy_king, Bitboard::EMPTY);
    let fixed = board.pieces(us, Role::Pawn) | Bitboard::of(reach.king);
    let useful = !(fixed | pawn_attacks(!us, board.pieces(!us, Role::Pawn)));
    for (officer, role) in OFFICERS.into_iter().enumerate() {
        for square in board.pieces(us, role) {
            let reached = attacks(role, square, board.occupied()) & position.rules().squares();
            reach.include(role, reached);
            tally.add(MOBILITY[officer], [(reached & useful).count() as usize]);
            tally.add(
                Term::KingApproach,
                [officer, square.distance(enemy_king).into()],
            );
            if (reached & king_zone).any() {
                reach.king_attackers += 1;
                tally.add_many(
                    Term::KingZoneAttack,
                    [officer],
                    (reached & king_zone).count(),
                );
            }
        }
    }
}

fn count_placement(position: &Position, us: Color, king: Square, tally: &mut impl Tally) {
    let mirror = if king.file() < 4 { 7 } else { 0 };
    for role in Role::ALL {
        for square in position.board().pieces(us, role) {
            let seen = Square::new(
                square.file() ^ mirror,
                position.rules().rank_for(us, square.rank()),
            );
            tally.add(Term::Material, [role as usize]);
            tally.add(Term::Placement, [role as usize, seen.index()]);
        }
    }
}

fn count_minors(board: &Board, us: Color, tally: &mut impl Tally) {
    let by_pawns = |color| pawn_attacks(color, board.pieces(color, Role::Pawn));
    let outposts = by_pawns(us) & !by_pawns(!us).filled_forward(!us);
    let bishops = board.pieces(us, Role::Bishop);
    for square in outposts & (bishops | board.pieces(us, Role::Knight)) {
        tally.add(Term::Outpost, [bishops.has(square).into()]);
    }
    if bishops.many() {
        tally.add(Term::BishopPair, []);
    }
    for bishop in bishops {
        let shade = if Bitboard::DARK.has(bishop) {
            Bitboard::DARK
        } else {
            !Bitboard::DARK
        };
        tally.add_many(
            Term::BishopPawns,
            [],
            (board.pieces(us, Role::Pawn) & shade).count(),
        );
    }
}

fn count_rooks(board: &Board, us: Color, tally: &mut impl Tally) {
    for rook in board.pieces(us, Role::Rook) {
        let pawns = Bitboard::file(rook.file()) & board.by_role(Role::Pawn);
        if (pawns & board.by_color(us)).is_empty() {
            tally.add(Term::RookFile, [pawns.is_empty().into()]);
        }
    }
}

fn king_of(board: &Board, color: Color) -> Square {
    board
        .king(color)
        .expect("a search ends a line before a king is captured")
}
