//! What a side threatens to win, and the space that it controls.

use arcade_chess::{Bitboard, Role, attacks, pawn_attacks};

use super::{Tally, Term, View, officers};

pub(super) fn count_terms(view: &View, tally: &mut impl Tally) {
    count_targets(view, tally);
    count_pawn_pushes(view, tally);
    count_queen_attacks(view, tally);
    count_space(view, tally);
}

fn count_targets(view: &View, tally: &mut impl Tally) {
    let (board, us, ours, theirs) = (view.board, view.us, view.ours, view.theirs);
    let threats = [
        (Term::PawnThreat, ours.by(Role::Pawn)),
        (
            Term::MinorThreat,
            ours.by(Role::Knight) | ours.by(Role::Bishop),
        ),
        (Term::RookThreat, ours.by(Role::Rook)),
        (Term::Hanging, ours.all & !theirs.all),
        (
            Term::Overpowered,
            ours.twice & !theirs.twice & !theirs.by(Role::Pawn),
        ),
    ];
    let has_move = usize::from(view.position.turn() == us);
    for target in board.by_color(!us) & !board.by_role(Role::King) & ours.all {
        let victim = board.role_at(target).map_or(0, |role| role as usize);
        for (term, attacked) in threats {
            tally.add_many(term, [has_move, victim], attacked.has(target).into());
        }
    }
    tally.add_many(Term::Loose, [], (officers(board, us) & !ours.all).count());
}

fn count_pawn_pushes(view: &View, tally: &mut impl Tally) {
    let (board, us, ours, theirs) = (view.board, view.us, view.ours, view.theirs);
    let steps =
        board.pieces(us, Role::Pawn).forward(us) & !board.occupied() & !theirs.by(Role::Pawn);
    tally.add_many(Term::MobilePawn, [], steps.count());
    let safe_steps = steps & (ours.all | !theirs.all);
    let targets = pawn_attacks(us, safe_steps) & officers(board, !us);
    tally.add_many(Term::PushThreat, [], targets.count());
}

fn count_queen_attacks(view: &View, tally: &mut impl Tally) {
    let (board, us, ours, theirs) = (view.board, view.us, view.ours, view.theirs);
    let usable = !theirs.twice & !board.by_color(us);
    for queen in board.pieces(!us, Role::Queen) {
        let posts = |role| attacks(role, queen, board.occupied()) & ours.by(role) & usable;
        let for_knights = posts(Role::Knight) & !theirs.by(Role::Pawn);
        // The queen attacks a slider in return, so that one needs a defender.
        let for_sliders = (posts(Role::Bishop) | posts(Role::Rook)) & ours.twice;
        tally.add_many(Term::QueenHunt, [0], for_knights.count());
        tally.add_many(Term::QueenHunt, [1], for_sliders.count());
    }
}

fn count_space(view: &View, tally: &mut impl Tally) {
    const MIDDLE_RANK: u8 = 3;
    let (us, ours, theirs) = (view.us, view.ours, view.theirs);
    let rules = view.position.rules();
    let enemy_half = Bitboard::rank(rules.rank_for(!us, MIDDLE_RANK)).filled_forward(us);
    let controlled = enemy_half & ours.all & !theirs.all;
    tally.add_many(Term::Control, [], controlled.count());
    let firmly_held = theirs.by(Role::Pawn) | (theirs.twice & !ours.twice);
    let contested = ours.all & theirs.all & !firmly_held;
    tally.add_many(Term::Contested, [], contested.count());
}
