//! What the search of one position teaches the rest.

use arcade_chess::Move;
use arrayvec::ArrayVec;

use super::Search;
use super::node::Node;
use crate::history::{self, MoveKey};
use crate::score::{Score, is_decisive};
use crate::table::Bound;

/// The moves that were searched and were not best. Any that do not fit get no penalty.
pub(super) type Failures = ArrayVec<Move, 32>;

impl Search<'_> {
    /// Raises the history of the `refutation` that caused a cutoff, and lowers that of the
    /// `failures` tried before it.
    pub(super) fn learn_cutoff(&mut self, node: &Node, refutation: Move, failures: &Failures) {
        let (position, recent) = (node.position, self.recent(node.ply));
        let bonus = history::bonus(node.depth);
        let is_quiet = !position.is_loud(refutation);
        if is_quiet {
            self.frames[node.ply].killer = Some(refutation);
        }
        let blamed = failures.iter().map(|&chess_move| (chess_move, -bonus));
        for (chess_move, bonus) in blamed.chain([(refutation, bonus)]) {
            if position.is_loud(chess_move) {
                self.history.reward_loud(position, chess_move, bonus);
            } else if is_quiet {
                self.history
                    .reward_quiet(recent, MoveKey::of(position, chess_move), bonus);
            }
        }
    }

    /// Notes how far the evaluation of `node` was from its `score`, unless a capture explains the
    /// gap.
    pub(super) fn learn_correction(&mut self, node: &Node, score: Score, best_move: Option<Move>) {
        let is_tactical = is_decisive(score)
            || best_move.is_some_and(|chess_move| node.position.is_loud(chess_move));
        let bound = Bound::of(score, node.window);
        if let Some(evaluation) = node.evaluation
            && !is_tactical
            && bound.settles(score, evaluation)
        {
            self.history
                .corrections
                .learn(node.position, score - evaluation, node.depth);
        }
    }
}
