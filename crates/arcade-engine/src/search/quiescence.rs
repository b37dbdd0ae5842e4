//! Quiescence search. An evaluation in the middle of an exchange is nonsense, so at the end of its
//! depth a line goes on with captures and promotions until the position is calm.

use arcade_chess::{Move, Position};

use super::Search;
use super::endings::{gives_king_away, is_near_rule_7, without_safe_moves};
use super::node::Expect;
use crate::exchange::gain;
use crate::history::Arrival;
use crate::picker::Picker;
use crate::score::{DRAW, Score, Window, is_loss};
use crate::table::{Bound, Entry};

/// What a capture is expected to gain at most, beyond the piece that it takes.
const DELTA_MARGIN: Score = 200;

impl Search<'_> {
    /// The score of `position` once the captures are played out.
    pub(super) fn quiesce(&mut self, position: &Position, ply: usize, window: Window) -> Score {
        let entry = self.table.find(position.key(), ply);
        if let Some(entry) = entry.filter(|entry| !window.is_open() && entry.settles(window.beta)) {
            return entry.score;
        }
        let evaluation = self.evaluation(position, entry);
        // A side may decline every capture and keep what it has, unless its king is attacked.
        let is_calm = !position.king_is_attacked(position.turn());
        let standing = is_calm.then(|| Self::estimate(position, evaluation, entry));
        let (score, best_move) = match standing {
            Some(score) if score >= window.beta => (score, None),
            _ => self.search_captures(
                position,
                ply,
                window,
                standing,
                entry.and_then(|entry| entry.best_move),
            ),
        };
        if !self.stopped {
            let bound = Bound::of(score, window);
            self.table.store(
                position.key(),
                ply,
                Entry {
                    best_move,
                    score,
                    bound,
                    depth: 0,
                    evaluation,
                },
            );
        }
        score
    }

    fn search_captures(
        &mut self,
        position: &Position,
        ply: usize,
        mut window: Window,
        standing: Option<Score>,
        remembered: Option<Move>,
    ) -> (Score, Option<Move>) {
        let mut picker = Picker::new(remembered, None, self.recent(ply));
        let mut best = standing.unwrap_or_else(|| without_safe_moves(position, ply));
        let mut best_move = None;
        let may_prune = !is_near_rule_7(position);
        while best < window.beta {
            window.alpha = window.alpha.max(best);
            // Quiet moves are tried only until one gets the king out of attack.
            if !is_loss(best) {
                picker.skip_quiet();
            }
            let Some(step) = picker.next(position, self.history) else {
                break;
            };
            if may_prune && !is_loss(best) && picker.is_at_bad_loud() {
                break;
            }
            let is_too_small =
                |standing| standing + gain(position, step) + DELTA_MARGIN <= window.alpha;
            if may_prune && standing.is_some_and(is_too_small) {
                continue;
            }
            let child = position.after(step);
            if gives_king_away(&child) {
                continue;
            }
            self.frames[ply].played = Some(Arrival::of(position, step));
            let score = self.descend(&child, ply, 0, window, Expect::AllMoves);
            if self.stopped {
                return (DRAW, None);
            }
            best = best.max(score);
            if score > window.alpha {
                best_move = Some(step);
            }
        }
        (best, best_move)
    }
}
