//! Positions and moves that are not worth a search. Each test here is sometimes wrong, but the time
//! that it saves lets the search go deeper.

use super::Search;
use super::endings::is_near_rule_7;
use super::node::{Branch, Node, Query};
use crate::eval::officers;
use crate::exchange::wins_at_least;
use crate::picker::Picker;
use crate::score::{Score, is_decisive};

/// Pruning by margins happens only this near the leaves.
const MAX_PRUNING_DEPTH: i32 = 8;
/// Razoring happens only this near the leaves.
const RAZOR_DEPTH: i32 = 4;

/// For each ply left: a lead over beta that the opponent is not expected to undo.
const REVERSE_FUTILITY_MARGIN: Score = 75;
/// For each ply left: a gap below alpha that only a capture is expected to close.
const RAZOR_MARGIN: Score = 250;
/// For each ply left, and one more: what a quiet move is expected to gain at most.
const FUTILITY_MARGIN: Score = 90;
/// For each ply left: the material that a quiet move may put at risk.
const QUIET_RISK: Score = 50;
/// For each ply left: the material that a capture may lose.
const LOUD_RISK: Score = 95;
/// For each ply left: the history below which a quiet move is left out.
const HISTORY_PRUNING_LIMIT: i32 = -3500;

/// Late move pruning allows this many moves, and the square of the depth more.
const EARLY_MOVES: i32 = 3;

/// A pass is tried only at this depth or more.
const PASS_DEPTH: i32 = 3;
/// It is searched at least this many plies less deeply than a move.
const PASS_REDUCTION: i32 = 3;
/// Each this many plies of depth take one more ply from that search.
const PASS_DEPTH_PER_PLY: i32 = 3;
/// Each lead of this much over beta takes one more ply from that search too.
const PASS_LEAD_PER_PLY: Score = 170;
/// A lead takes no more than this many plies.
const PASS_LEAD_PLIES: i32 = 3;

impl Search<'_> {
    /// A score that stands in for the search of `node`, if its estimate is far from its window.
    pub(super) fn prune_node(&mut self, node: &Node) -> Option<Score> {
        let estimate = node.estimate()?;
        if node.window.is_open() || is_decisive(node.window.beta) {
            return None;
        }
        node.reverse_futility(estimate)
            .or_else(|| self.razor(node, estimate))
            .or_else(|| self.null_move(node, estimate))
    }

    /// Razoring: far below alpha, look only at captures.
    fn razor(&mut self, node: &Node, estimate: Score) -> Option<Score> {
        let alpha = node.window.alpha;
        if node.depth > RAZOR_DEPTH
            || estimate + RAZOR_MARGIN * node.depth > alpha
            || is_near_rule_7(node.position)
        {
            return None;
        }
        Some(self.quiesce(node.position, node.ply, node.window)).filter(|&score| score <= alpha)
    }

    /// Null move: a side that stays above beta even after passing will do so after its best move.
    fn null_move(&mut self, node: &Node, estimate: Score) -> Option<Score> {
        let beta = node.window.beta;
        let follows_pass = self.recent(node.ply)[0].is_none();
        if node.depth < PASS_DEPTH || estimate < beta || follows_pass || node.risks_zugzwang() {
            return None;
        }
        let reduction = PASS_REDUCTION
            + node.depth / PASS_DEPTH_PER_PLY
            + ((estimate - beta) / PASS_LEAD_PER_PLY).min(PASS_LEAD_PLIES);
        self.frames[node.ply].played = None;
        let child = node.position.after_pass();
        let query = Query::at_least(beta, node.depth - 1 - reduction, node.expect.opposite());
        let score = self.descend(&child, node.ply, query);
        // A pass is not a legal move, so a win that was found after one is not proved.
        (score >= beta).then_some(if is_decisive(score) { beta } else { score })
    }
}

impl Node<'_> {
    /// Whether any move may be left out. Near a zugzwang or rule 7, any move may be the best.
    pub(super) fn may_prune_moves(&self) -> bool {
        self.depth <= MAX_PRUNING_DEPTH && !self.risks_zugzwang() && !is_near_rule_7(self.position)
    }

    /// Whether to leave `branch` out. It may also tell the `picker` to give no more quiet moves.
    pub(super) fn prunes(&self, branch: &Branch, alpha: Score, picker: &mut Picker) -> bool {
        let Some(history_score) = branch.quiet_history else {
            return picker.is_at_bad_loud() && self.loses_material(branch, LOUD_RISK);
        };
        if self.has_tried_enough(branch) {
            picker.skip_quiet();
        }
        let is_unpromising =
            self.is_futile(branch, alpha) || history_score < HISTORY_PRUNING_LIMIT * self.depth;
        is_unpromising && !branch.gives_check || self.loses_material(branch, QUIET_RISK)
    }

    /// Reverse futility: far above beta, take the lead for granted.
    fn reverse_futility(&self, estimate: Score) -> Option<Score> {
        let margin = REVERSE_FUTILITY_MARGIN * (self.depth - i32::from(self.is_improving));
        let is_safe = self.depth <= MAX_PRUNING_DEPTH && estimate - margin >= self.window.beta;
        // Under rule 7, a side without officers may be a move from losing, however many pawns it
        // has.
        let is_fragile = self.position.rules().king_alone_loses() && self.risks_zugzwang();
        (is_safe && !is_fragile).then_some((estimate + self.window.beta) / 2)
    }

    /// Futility: a quiet move will not lift an evaluation that is far below alpha.
    fn is_futile(&self, branch: &Branch, alpha: Score) -> bool {
        let depth = (self.depth - self.late_move_reduction(branch)).max(1);
        self.evaluation
            .is_some_and(|evaluation| evaluation + FUTILITY_MARGIN * (depth + 1) <= alpha)
    }

    /// Late move pruning: when this many well-ordered moves have failed, the quiet rest will too.
    fn has_tried_enough(&self, branch: &Branch) -> bool {
        let enough =
            (EARLY_MOVES + self.depth * self.depth) / if self.is_improving { 1 } else { 2 };
        branch.order as i32 >= enough
    }

    fn loses_material(&self, branch: &Branch, risk_per_ply: Score) -> bool {
        !wins_at_least(self.position, branch.chess_move, -risk_per_ply * self.depth)
    }

    /// With only a king and pawns, having to move is often what loses, the more so under rule 7.
    fn risks_zugzwang(&self) -> bool {
        officers(self.position.board(), self.position.turn()).is_empty()
    }
}
