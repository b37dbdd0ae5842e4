//! Pawns: their structure, and their chances of promotion.

use arcade_chess::{Bitboard, Color, Role, Square, attacks};

use super::{Tally, Term, View, officers};

/// The best piece that a side's pawn could become now. In standard chess it is always a queen.
#[derive(Clone, Copy, PartialEq)]
enum BestPromotion {
    Nothing,
    Minor,
    Rook,
    Queen,
}

pub(super) fn count_terms(view: &View, tally: &mut impl Tally) {
    let us = view.us;
    let pawns = view.board.pieces(us, Role::Pawn);
    let opposed = ahead_of(view.board.pieces(!us, Role::Pawn), !us);
    let best_promotion = best_promotion(view);
    tally.add_many(
        Term::BestPromotion,
        [best_promotion as usize],
        pawns.count(),
    );
    count_chains(view, pawns, tally);
    count_weaknesses(view, pawns, opposed, tally);
    for pawn in pawns & !(opposed | opposed.beside() | ahead_of(pawns, !us)) {
        tally.add(Term::Passed, [best_promotion as usize, rank_of(view, pawn)]);
        count_path(view, pawn, tally);
        count_race(view, pawn, best_promotion, tally);
    }
}

fn count_chains(view: &View, pawns: Bitboard, tally: &mut impl Tally) {
    for pawn in pawns & pawns.beside() {
        tally.add(Term::Phalanx, [rank_of(view, pawn)]);
    }
    for pawn in pawns & view.ours.by(Role::Pawn) {
        tally.add(Term::Chained, [rank_of(view, pawn)]);
    }
}

/// The `opposed` squares have an enemy pawn somewhere in front.
fn count_weaknesses(view: &View, pawns: Bitboard, opposed: Bitboard, tally: &mut impl Tally) {
    let us = view.us;
    let (behind, level_or_ahead) = (ahead_of(pawns, !us), pawns.filled_forward(us));
    let isolated = pawns & !(behind | level_or_ahead).beside();
    tally.add_many(Term::Isolated, [], isolated.count());
    tally.add_many(Term::Doubled, [], (pawns & behind).count());

    let barred = view.theirs.by(Role::Pawn) | view.board.pieces(!us, Role::Pawn);
    let backward = pawns & !level_or_ahead.beside() & barred.forward(!us);
    tally.add_many(Term::Backward, [0], (backward & opposed).count());
    tally.add_many(Term::Backward, [1], (backward & !opposed).count());
}

/// Every square in front of these `squares`, as `color` sees it.
#[inline(always)]
fn ahead_of(squares: Bitboard, color: Color) -> Bitboard {
    squares.forward(color).filled_forward(color)
}

/// What helps a passed `pawn` along its file, and what is in its way.
fn count_path(view: &View, pawn: Square, tally: &mut impl Tally) {
    let (board, us, rank) = (view.board, view.us, rank_of(view, pawn));
    let next = Bitboard::of(pawn).forward(us);
    let path = next.filled_forward(us) & view.position.rules().squares();
    let obstacles = board.occupied() | (view.theirs.all & !view.ours.all);
    if (next & obstacles).is_empty() {
        tally.add(
            Term::PassedFree,
            [(path & obstacles).is_empty().into(), rank],
        );
    } else if (next & board.by_color(!us)).any() {
        tally.add(Term::PassedBlocked, [rank]);
    }
    let behind = ahead_of(Bitboard::of(pawn), !us) & attacks(Role::Rook, pawn, board.occupied());
    for rook in behind & board.by_role(Role::Rook) {
        tally.add(Term::PassedRook, [board.by_color(us).has(rook).into()]);
    }
}

/// How near the kings are to a passed `pawn`.
fn count_race(view: &View, pawn: Square, best_promotion: BestPromotion, tally: &mut impl Tally) {
    let (rules, rank) = (view.position.rules(), rank_of(view, pawn));
    let on_file = |rank: u8| Square::new(pawn.file(), rules.rank_for(view.us, rank));
    let (next, last) = (on_file(rank as u8 + 1), on_file(rules.ranks() - 1));
    let (escort, chaser) = (view.ours.king, view.theirs.king);
    tally.add_many(Term::PassedOwnKing, [rank], escort.distance(next).into());
    tally.add_many(Term::PassedEnemyKing, [rank], chaser.distance(next).into());

    let head_start = u8::from(view.position.turn() != view.us);
    let outruns_king = pawn.distance(last) + head_start < chaser.distance(last);
    if outruns_king
        && best_promotion != BestPromotion::Nothing
        && officers(view.board, !view.us).is_empty()
    {
        tally.add(Term::Unstoppable, []);
    }
}

fn best_promotion(view: &View) -> BestPromotion {
    let is_allowed = |role| {
        view.position
            .rules()
            .allows_promotion(view.board, view.us, role)
    };
    match Role::PROMOTIONS.into_iter().find(|&role| is_allowed(role)) {
        Some(Role::Queen) => BestPromotion::Queen,
        Some(Role::Rook) => BestPromotion::Rook,
        Some(_) => BestPromotion::Minor,
        None => BestPromotion::Nothing,
    }
}

fn rank_of(view: &View, pawn: Square) -> usize {
    view.position.rules().rank_for(view.us, pawn.rank()).into()
}
