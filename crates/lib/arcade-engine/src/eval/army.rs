//! How many pieces a side has left. Under rule 7 a side loses when only its king can move, so its
//! last officer and its last pawns are worth more than their material.

use arcade_chess::Role;

use super::{Tally, Term, View, officers};

pub(super) fn count_terms(view: &View, tally: &mut impl Tally) {
    let officers = officers(view.board, view.us).count() as usize;
    let pawns = view.board.pieces(view.us, Role::Pawn).count() as usize;
    tally.add(Term::Officers, [officers.min(7)]);
    tally.add(Term::Pawns, [officers.min(2), pawns]);
}
