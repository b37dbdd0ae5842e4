//! The evaluation: a guess at a position's score, made without looking ahead.
//!
//! It is a weighted sum. The other files here count what each side has of every [`Term`], and each
//! count is multiplied by a weight that was fitted to self-play games. A weight has one value for
//! the opening and one for the ending, blended by how many pieces are left.

mod army;
mod endgame;
mod features;
mod king;
mod pawns;
mod pieces;
mod terms;
#[cfg(test)]
mod tests;
mod threats;
mod weights;

use arcade_chess::{Bitboard, Board, Color, Position, Role};

pub use features::Features;
use pieces::AttackMap;
use terms::Term;
pub use weights::Weights;

use crate::score::{MAX_EVALUATION, Score};

/// The phase of a game with all its pieces. With only kings and pawns it is 0.
const OPENING_PHASE: i32 = 24;

/// Receives the counts of one side's terms. The search adds them up, and the tuner lists them.
trait Tally {
    /// The side has `count` of what the weight at `index` is for.
    fn record(&mut self, index: usize, count: u32);

    /// The side has `count` of the `case` of `term`.
    #[inline(always)]
    fn add_many<const N: usize>(&mut self, term: Term, case: [usize; N], count: u32) {
        self.record(term.index(case), count);
    }

    /// The side has one of the `case` of `term`.
    #[inline(always)]
    fn add<const N: usize>(&mut self, term: Term, case: [usize; N]) {
        self.add_many(term, case, 1);
    }
}

/// A position as one side sees it, with the squares that both sides attack.
struct View<'a> {
    position: &'a Position,
    board: &'a Board,
    us: Color,
    ours: &'a AttackMap,
    theirs: &'a AttackMap,
}

/// A running total for the opening and for the ending.
struct Sum<'a> {
    weights: &'a Weights,
    opening: Score,
    ending: Score,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn record(&mut self, index: usize, count: u32) {
        let (opening, ending) = self.weights.0[index];
        self.opening += Score::from(opening) * count as Score;
        self.ending += Score::from(ending) * count as Score;
    }
}

/// The score of `position` for the side to move.
pub(crate) fn evaluate(position: &Position, weights: &Weights) -> Score {
    let [ours, theirs] = count_terms(position, || Sum {
        weights,
        opening: 0,
        ending: 0,
    });
    let (opening, ending) = (ours.opening - theirs.opening, ours.ending - theirs.ending);
    let phase = phase(position.board());
    let score = (opening * phase + ending * (OPENING_PHASE - phase)) / OPENING_PHASE;
    endgame::adjust(position, score).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

/// Shrinks an `evaluation` as moves go by without a capture or a pawn move.
///
/// The side that is ahead gets the rest back only by making progress. Simplified Chess has no
/// fifty-move rule, so nothing else would push it to.
pub(crate) fn fade(position: &Position, evaluation: Score) -> Score {
    const HALVING_PLIES: i32 = 150;
    let idle_plies = position.halfmove_clock().min(1000) as i32;
    evaluation * HALVING_PLIES / (HALVING_PLIES + idle_plies)
}

/// The officers of `color`, which are its knights, bishops, rooks and queens.
pub(crate) fn officers(board: &Board, color: Color) -> Bitboard {
    board.by_color(color) & !board.by_role(Role::Pawn) & !board.by_role(Role::King)
}

/// Counts every term, for the side to move and then for its opponent.
#[inline(always)]
fn count_terms<T: Tally>(position: &Position, new_tally: impl Fn() -> T) -> [T; 2] {
    let sides = [position.turn(), !position.turn()];
    let mut tallies = [new_tally(), new_tally()];
    let reaches = [0, 1].map(|side| pieces::count_terms(position, sides[side], &mut tallies[side]));
    for (side, tally) in tallies.iter_mut().enumerate() {
        let view = View {
            position,
            board: position.board(),
            us: sides[side],
            ours: &reaches[side],
            theirs: &reaches[1 - side],
        };
        pawns::count_terms(&view, tally);
        king::count_terms(&view, tally);
        threats::count_terms(&view, tally);
        army::count_terms(&view, tally);
    }
    tallies[0].add(Term::Tempo, []);
    tallies
}

fn phase(board: &Board) -> i32 {
    let minors = (board.by_role(Role::Knight) | board.by_role(Role::Bishop)).count();
    let phase =
        minors + 2 * board.by_role(Role::Rook).count() + 4 * board.by_role(Role::Queen).count();
    OPENING_PHASE.min(phase as i32)
}
