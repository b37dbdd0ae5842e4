//! The kings: the shelter of our own, and the attack on the enemy's.

use arcade_chess::{Bitboard, Role, attacks};

use super::pieces::OFFICERS;
use super::{Tally, Term, View};

/// More attackers or weak squares than this count as this many.
const MAX_COUNTED: usize = 5;

pub(super) fn count_terms(view: &View, tally: &mut impl Tally) {
    count_shelter(view, tally);
    count_attack(view, tally);
    count_pins(view, tally);
}

fn count_shelter(view: &View, tally: &mut impl Tally) {
    let (us, king) = (view.us, view.ours.king);
    let pawns = view.board.pieces(us, Role::Pawn);
    let row = Bitboard::of(king) | Bitboard::of(king).beside();
    let (near, far) = (row.forward(us), row.forward(us).forward(us));
    tally.add_many(Term::Shelter, [0], (near & pawns).count());
    tally.add_many(Term::Shelter, [1], (far & pawns).count());
    let open = row & !pawns.filled_forward(!us);
    tally.add_many(Term::OpenFileAtKing, [], open.count());
    let flights = view.ours.by(Role::King) & !view.board.by_color(us) & !view.theirs.all;
    tally.add(Term::KingFlights, [flights.count() as usize]);
}

fn count_attack(view: &View, tally: &mut impl Tally) {
    let has_queen = usize::from(view.board.pieces(view.us, Role::Queen).any());
    let case = |count: usize| [has_queen, count.min(MAX_COUNTED)];
    let weak = view.theirs.by(Role::King) & view.ours.all & !view.theirs.twice;
    tally.add(Term::KingAttackers, case(view.ours.king_attackers));
    tally.add(Term::KingWeakSquares, case(weak.count() as usize));

    let safe = (!view.theirs.all | (weak & view.ours.twice)) & !view.board.by_color(view.us);
    for (officer, role) in OFFICERS.into_iter().enumerate() {
        let checks = attacks(role, view.theirs.king, view.board.occupied());
        if (checks & view.ours.by(role) & safe).any() {
            tally.add(Term::SafeCheck, [has_queen, officer]);
        }
    }
}

/// Pins, and the discovered attacks that wait behind one of our own pieces.
fn count_pins(view: &View, tally: &mut impl Tally) {
    let (board, king, occupied) = (view.board, view.theirs.king, view.board.occupied());
    for role in [Role::Bishop, Role::Rook] {
        let sliders = board.pieces(view.us, role) | board.pieces(view.us, Role::Queen);
        let shields = attacks(role, king, occupied) & occupied;
        for pinner in attacks(role, king, occupied ^ shields) & sliders & !shields {
            let pinned = (attacks(role, pinner, occupied) & shields).first();
            if let Some(piece) = pinned.and_then(|square| board.piece_at(square)) {
                tally.add(
                    Term::Pin,
                    [(piece.color == view.us).into(), piece.role as usize],
                );
            }
        }
    }
}
