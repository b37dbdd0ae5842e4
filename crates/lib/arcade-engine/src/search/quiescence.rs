//! Quiescence search. An evaluation in the middle of an exchange is misleading, so at the end of its
//! depth a line goes on with captures and promotions until the position is calm.

use arcade_chess::{Move, Position};

use super::Search;
use super::endings::{is_near_rule_7, without_safe_moves};
use super::node::{Node, Query};
use crate::exchange::gain;
use crate::history::MoveKey;
use crate::picker::Picker;
use crate::score::{Score, Window, is_loss};

/// What a capture is expected to gain at most, beyond the piece that it takes.
const DELTA_MARGIN: Score = 200;

impl Search<'_> {
    /// The score of `position` once the captures are played out.
    pub(super) fn quiesce(&mut self, position: &Position, ply: usize, window: Window) -> Score {
        let entry = self.table.find(position.key(), ply);
        if let Some(score) = entry.and_then(|entry| entry.answer(0, window)) {
            return score;
        }
        let node = self.node(position, ply, Query::exact(0, window), entry);
        // A side may decline every capture and keep what it has, unless its king is attacked.
        let (score, best_move) = match node.estimate() {
            Some(stand_pat) if stand_pat >= window.beta => (stand_pat, None),
            stand_pat => self.search_urgent_moves(&node, stand_pat),
        };
        if !self.stopped {
            self.remember(&node, score, best_move);
        }
        score
    }

    /// The best of `stand_pat` and the loud moves. With no `stand_pat`, the king must first be
    /// saved.
    fn search_urgent_moves(
        &mut self,
        node: &Node,
        stand_pat: Option<Score>,
    ) -> (Score, Option<Move>) {
        let (position, ply, mut window) = (node.position, node.ply, node.window);
        let mut picker = Picker::new(node.table_move(), None, self.recent(ply));
        let mut best = stand_pat.unwrap_or_else(|| without_safe_moves(position, ply));
        let mut best_move = None;
        let may_prune = !is_near_rule_7(position);
        while best < window.beta && !self.stopped {
            window.alpha = window.alpha.max(best);
            // Quiet moves are tried only until one gets the king out of attack.
            if !is_loss(best) {
                picker.skip_quiet();
            }
            let Some(chess_move) = picker.next(position, self.history) else {
                break;
            };
            if may_prune && !is_loss(best) && picker.is_at_bad_loud() {
                break;
            }
            let is_too_small =
                |stand_pat| stand_pat + gain(position, chess_move) + DELTA_MARGIN <= window.alpha;
            if may_prune && stand_pat.is_some_and(is_too_small) {
                continue;
            }
            let child = position.after(chess_move);
            self.table.prefetch(child.key());
            if child.can_capture_king() {
                continue;
            }
            self.frames[ply].played = Some(MoveKey::of(position, chess_move));
            let score = self.descend(&child, ply, Query::exact(0, window));
            best = best.max(score);
            if score > window.alpha {
                best_move = Some(chess_move);
            }
        }
        (best, best_move)
    }
}
