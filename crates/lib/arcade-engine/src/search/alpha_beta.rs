//! The search of one position to a given depth.

use arcade_chess::{Move, Position};

use super::Search;
use super::endings::without_safe_moves;
use super::learning::Failures;
use super::node::{Branch, Expect, Node, Query};
use crate::picker::Picker;
use crate::score::{DRAW, INFINITY, MAX_PLIES, Score, Window, is_loss, loss_at, win_at};

impl Search<'_> {
    /// The score of `child` for the side that has just moved at `ply`, which asks the `query`.
    pub(super) fn descend(&mut self, child: &Position, ply: usize, query: Query) -> Score {
        let (ply, window) = (ply + 1, query.window.flipped());
        self.count_node();
        self.frames[ply].line.clear();
        self.keys.push(child.key());
        let score = match self.ending(child, ply) {
            Some(score) => score,
            None if self.stopped || ply == MAX_PLIES => DRAW,
            None if query.depth <= 0 => self.quiesce(child, ply, window),
            None => self.search(child, ply, Query { window, ..query }),
        };
        self.keys.pop();
        -score
    }

    /// The score of `position`. One that falls outside the query's window is only a bound.
    fn search(&mut self, position: &Position, ply: usize, query: Query) -> Score {
        let window = query.window;
        // No line from here can beat a quicker win that is already known.
        if window.alpha >= win_at(ply + 1) {
            return window.alpha;
        } else if window.beta <= loss_at(ply) {
            return window.beta;
        }
        let entry = self.table.find(position.key(), ply);
        if let Some(score) = entry.and_then(|entry| entry.answer(query.depth, window)) {
            return score;
        }

        let mut node = self.node(position, ply, query, entry);
        self.frames[ply + 1].killer = None;
        if let Some(score) = self.prune_node(&node) {
            return score;
        }
        node.depth -= node.no_table_move_reduction();
        let (score, best_move) = self.search_moves(&node, None);
        if !self.stopped {
            self.learn_correction(&node, score, best_move);
            self.remember(&node, score, best_move);
        }
        score
    }

    /// The best score among the moves of `node` but the `excluded`, and its move if it beats alpha.
    pub(super) fn search_moves(
        &mut self,
        node: &Node,
        excluded: Option<Move>,
    ) -> (Score, Option<Move>) {
        let (position, ply) = (node.position, node.ply);
        let mut picker = Picker::new(node.table_move(), self.frames[ply].killer, self.recent(ply));
        let (mut best, mut best_move, mut window) = (-INFINITY, None, node.window);
        let mut failures = Failures::new();
        let mut order = 0;
        let may_prune = node.may_prune_moves();
        while let Some(chess_move) = picker.next(position, self.history) {
            let branch = self.branch(node, chess_move, order);
            if Some(chess_move) == excluded || branch.child.can_capture_king() {
                continue;
            }
            order += 1;
            // Nothing is pruned until some move is known not to lose.
            if may_prune && !is_loss(best) && node.prunes(&branch, window.alpha, &mut picker) {
                continue;
            }
            let depth = node.depth - 1 + self.extension(node, &branch);
            let score = self.search_branch(node, &branch, depth, window);
            if self.stopped {
                return (DRAW, None);
            }
            best = best.max(score);
            if score > window.alpha {
                (best_move, window.alpha) = (Some(chess_move), score);
                self.adopt_line(node, chess_move);
            }
            if score >= window.beta {
                self.learn_cutoff(node, chess_move, &failures);
                break;
            }
            let _ = failures.try_push(chess_move);
        }
        match (order, excluded) {
            (0, Some(_)) => (window.alpha, None),
            (0, None) => (without_safe_moves(position, ply), None),
            _ => (best, best_move),
        }
    }

    /// Principal variation search: after the first move, only asks whether `branch` is any better.
    ///
    /// For a late move, that is asked at less depth first.
    pub(super) fn search_branch(
        &mut self,
        node: &Node,
        branch: &Branch,
        depth: i32,
        window: Window,
    ) -> Score {
        let (child, ply, better) = (&branch.child, node.ply, window.alpha + 1);
        self.frames[ply].played = Some(branch.move_key);
        let reduction = node.late_move_reduction(branch).min(depth - 1);
        if reduction > 0 {
            let score = self.descend(
                child,
                ply,
                Query::at_least(better, depth - reduction, Expect::Cutoff),
            );
            if score < better {
                return score;
            }
        }
        if branch.order > 0 || !window.is_open() {
            let score = self.descend(
                child,
                ply,
                Query::at_least(better, depth, node.expect.opposite()),
            );
            if score < better || !window.is_open() {
                return score;
            }
        }
        self.descend(child, ply, Query::exact(depth, window))
    }

    /// Makes `chess_move`, and the best line after it, the best line from a `node` of the principal
    /// variation.
    pub(super) fn adopt_line(&mut self, node: &Node, chess_move: Move) {
        if node.window.is_open() {
            let (upper, lower) = self.frames.split_at_mut(node.ply + 1);
            let line = &mut upper[node.ply].line;
            line.clear();
            line.push(chess_move);
            line.extend_from_slice(&lower[0].line);
        }
    }
}
