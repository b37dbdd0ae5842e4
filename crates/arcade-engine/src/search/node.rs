//! The search of one position to a given depth.

use arcade_chess::{Move, Position};
use arrayvec::ArrayVec;

use super::Search;
use super::endings::{gives_king_away, without_safe_moves};
use crate::eval::fade;
use crate::history::{self, Arrival};
use crate::picker::{Picker, is_loud};
use crate::score::{DRAW, INFINITY, MOST_PLIES, Score, Window, is_loss, loss_at, win_at};
use crate::table::{Bound, Entry};

/// The moves that were searched and were not best. Any beyond these escape the blame.
type Failures = ArrayVec<Move, 32>;

/// What the search expects of a position, from its place in the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expect {
    /// Some move will refute the opponent's last.
    Cutoff,
    /// Every move must be looked at.
    AllMoves,
}

/// A position that is being searched, and what is known of it.
pub(super) struct Node<'a> {
    pub position: &'a Position,
    pub ply: usize,
    pub depth: i32,
    pub window: Window,
    pub expect: Expect,
    /// What the table remembers of it.
    pub entry: Option<Entry>,
    /// The evaluation, unless the king is attacked: then it says little, and nothing is pruned.
    pub evaluation: Option<Score>,
    /// The evaluation is better than on this side's last turn.
    pub is_improving: bool,
}

/// A move that is about to be searched.
pub(super) struct Branch {
    pub step: Move,
    pub child: Position,
    /// How many moves were tried before it.
    pub order: usize,
    /// Its history if it is quiet, or `None` if it is loud.
    pub quiet_merit: Option<i32>,
    pub gives_check: bool,
}

impl Expect {
    /// What follows for the position after a move.
    pub fn opposite(self) -> Self {
        match self {
            Self::Cutoff => Self::AllMoves,
            Self::AllMoves => Self::Cutoff,
        }
    }
}

impl Search<'_> {
    /// The score of `child`, searched to `depth`, for the side that has just moved at `ply`.
    pub(super) fn descend(
        &mut self,
        child: &Position,
        ply: usize,
        depth: i32,
        window: Window,
        expect: Expect,
    ) -> Score {
        let ply = ply + 1;
        self.count_node();
        self.frames[ply].line.clear();
        self.keys.push(child.key());
        let score = match self.ending(child, ply) {
            Some(score) => score,
            None if self.stopped || ply == MOST_PLIES => DRAW,
            None if depth <= 0 => self.quiesce(child, ply, window.flipped()),
            None => self.search(child, ply, depth, window.flipped(), expect),
        };
        self.keys.pop();
        -score
    }

    /// The score of `position`. One that falls outside `window` is only a bound.
    pub(super) fn search(
        &mut self,
        position: &Position,
        ply: usize,
        depth: i32,
        window: Window,
        expect: Expect,
    ) -> Score {
        // No line from here can beat a quicker win that is already known.
        if window.alpha >= win_at(ply + 1) {
            return window.alpha;
        } else if window.beta <= loss_at(ply) {
            return window.beta;
        }
        let is_whole = self.frames[ply].excluded.is_none();
        let entry = self.table.find(position.key(), ply);
        if let Some(entry) = entry
            && is_whole
            && !window.is_open()
            && entry.depth >= depth
            && entry.settles(window.beta)
        {
            return entry.score;
        }

        let evaluation = self.evaluation(position, entry);
        let mut node = self.enter(position, ply, depth, window, expect, entry, evaluation);
        if is_whole
            && let Some(score) = self.prune_node(&node, Self::estimate(position, evaluation, entry))
        {
            return score;
        }
        node.depth -= node.unfamiliar_reduction();
        let (score, best_move) = self.search_moves(&node);
        if is_whole && !self.stopped {
            let (bound, depth) = (Bound::of(score, window), node.depth);
            self.table.store(
                position.key(),
                ply,
                Entry {
                    best_move,
                    score,
                    bound,
                    depth,
                    evaluation,
                },
            );
        }
        score
    }

    /// Principal variation search: after the first move, only asks whether `branch` is any better.
    ///
    /// That question is cheap, and for a late move it is asked at less depth first.
    pub(super) fn search_branch(
        &mut self,
        node: &Node,
        branch: &Branch,
        depth: i32,
        window: Window,
    ) -> Score {
        let (child, ply) = (&branch.child, node.ply);
        self.frames[ply].played = Some(Arrival::of(node.position, branch.step));
        let question = Window::at(window.alpha + 1);
        let reduction = node.late_move_reduction(branch).min(depth - 1);
        if reduction > 0 {
            let score = self.descend(child, ply, depth - reduction, question, Expect::Cutoff);
            if score <= window.alpha {
                return score;
            }
        }
        if branch.order > 0 || !window.is_open() {
            let score = self.descend(child, ply, depth, question, node.expect.opposite());
            if score <= window.alpha || !window.is_open() {
                return score;
            }
        }
        self.descend(child, ply, depth, window, Expect::AllMoves)
    }

    /// Describes `step`, the move with this `order` at `node`.
    pub(super) fn branch(&self, node: &Node, step: Move, order: usize) -> Branch {
        let child = node.position.after(step);
        let merit = || {
            self.history
                .quiet_merit(node.position, self.recent(node.ply), step)
        };
        Branch {
            step,
            child,
            order,
            quiet_merit: (!is_loud(node.position, step)).then(merit),
            gives_check: child.king_is_attacked(child.turn()),
        }
    }

    /// Makes `step`, and the best line after it, the best line at `ply`.
    pub(super) fn adopt_line(&mut self, ply: usize, step: Move) {
        let (upper, lower) = self.frames.split_at_mut(ply + 1);
        let line = &mut upper[ply].line;
        line.clear();
        line.push(step);
        line.extend_from_slice(&lower[0].line);
    }

    #[expect(clippy::too_many_arguments, reason = "they are the fields of the node")]
    fn enter<'a>(
        &mut self,
        position: &'a Position,
        ply: usize,
        depth: i32,
        window: Window,
        expect: Expect,
        entry: Option<Entry>,
        evaluation: Score,
    ) -> Node<'a> {
        let is_calm = !position.king_is_attacked(position.turn());
        let evaluation = is_calm.then(|| fade(position, evaluation));
        let last_turn = ply
            .checked_sub(2)
            .and_then(|ply| self.frames[ply].evaluation);
        self.frames[ply].evaluation = evaluation;
        self.frames[ply + 1].killer = None;
        let is_improving = evaluation > last_turn;
        Node {
            position,
            ply,
            depth,
            window,
            expect,
            entry,
            evaluation,
            is_improving,
        }
    }

    /// The best score among the moves of `node`, and the move if it is better than alpha.
    fn search_moves(&mut self, node: &Node) -> (Score, Option<Move>) {
        let (position, ply) = (node.position, node.ply);
        let excluded = self.frames[ply].excluded;
        let remembered = node.entry.and_then(|entry| entry.best_move);
        let mut picker = Picker::new(remembered, self.frames[ply].killer, self.recent(ply));
        let (mut best, mut best_move, mut window) = (-INFINITY, None, node.window);
        let mut failures = Failures::new();
        let mut order = 0;
        while let Some(step) = picker.next(position, self.history) {
            let branch = self.branch(node, step, order);
            if Some(step) == excluded || gives_king_away(&branch.child) {
                continue;
            }
            order += 1;
            // Nothing is pruned until some move is known not to lose.
            if !is_loss(best) && node.prunes(&branch, window.alpha, &mut picker) {
                continue;
            }
            let depth = node.depth - 1 + self.extension(node, &branch);
            let score = self.search_branch(node, &branch, depth, window);
            if self.stopped {
                return (DRAW, None);
            }
            best = best.max(score);
            if score > window.alpha {
                (best_move, window.alpha) = (Some(step), score);
                if node.window.is_open() {
                    self.adopt_line(ply, step);
                }
            }
            if score >= window.beta {
                self.learn(node, step, &failures);
                break;
            }
            let _ = failures.try_push(step);
        }
        match (order, excluded) {
            (0, Some(_)) => (window.alpha, None),
            (0, None) => (without_safe_moves(position, ply), None),
            _ => (best, best_move),
        }
    }

    /// Credits the `refutation` that caused a cutoff, and blames the `failures` tried before it.
    fn learn(&mut self, node: &Node, refutation: Move, failures: &Failures) {
        let (position, recent) = (node.position, self.recent(node.ply));
        let bonus = history::bonus(node.depth);
        let is_quiet = !is_loud(position, refutation);
        if is_quiet {
            self.frames[node.ply].killer = Some(refutation);
        }
        let blamed = failures.iter().map(|&step| (step, -bonus));
        for (step, bonus) in blamed.chain([(refutation, bonus)]) {
            if is_loud(position, step) {
                self.history.reward_loud(position, step, bonus);
            } else if is_quiet {
                self.history.reward_quiet(position, recent, step, bonus);
            }
        }
    }
}
