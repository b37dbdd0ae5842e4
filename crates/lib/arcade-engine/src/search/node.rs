//! What the search knows about a position, and about a move from it.

use arcade_chess::{Move, Position};

use super::Search;
use crate::eval::{evaluate, fade};
use crate::history::MoveKey;
use crate::score::{Score, Window, is_decisive};
use crate::table::{Bound, Entry};

/// What the search expects of a position, from its place in the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expect {
    /// Some move will refute the opponent's last.
    Cutoff,
    /// Every move must be looked at.
    AllMoves,
}

/// What is asked about a position.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub depth: i32,
    pub window: Window,
    pub expect: Expect,
}

/// A position that is being searched.
pub(super) struct Node<'a> {
    pub position: &'a Position,
    pub ply: usize,
    pub depth: i32,
    pub window: Window,
    pub expect: Expect,
    /// What the table remembers of it.
    pub entry: Option<Entry>,
    /// The evaluation as the weights give it, and as the table keeps it.
    pub raw_evaluation: Score,
    /// The corrected evaluation. With the king attacked there is none, since it would say little.
    pub evaluation: Option<Score>,
    /// The evaluation is better than on this side's last turn.
    pub is_improving: bool,
}

/// A move that is about to be searched.
pub(super) struct Branch {
    pub chess_move: Move,
    pub child: Position,
    pub move_key: MoveKey,
    /// How many moves were tried before it.
    pub order: usize,
    /// Its history if it is quiet, or `None` if it is loud.
    pub quiet_history: Option<i32>,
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

impl Query {
    /// Asks for the score within `window`, by a search of `depth`.
    pub fn exact(depth: i32, window: Window) -> Self {
        Self {
            depth,
            window,
            expect: Expect::AllMoves,
        }
    }

    /// Asks only whether the score is at least `beta`, which is far cheaper.
    pub fn at_least(beta: Score, depth: i32, expect: Expect) -> Self {
        Self {
            depth,
            window: Window::at(beta),
            expect,
        }
    }
}

impl Node<'_> {
    /// The best move of an earlier search.
    pub fn table_move(&self) -> Option<Move> {
        self.entry.and_then(|entry| entry.best_move)
    }

    /// The best guess at the score: the evaluation, unless an earlier search has improved on it.
    pub fn estimate(&self) -> Option<Score> {
        let evaluation = self.evaluation?;
        let improves = |entry: &Entry| {
            entry.bound.settles(entry.score, evaluation) && !is_decisive(entry.score)
        };
        Some(
            self.entry
                .filter(improves)
                .map_or(evaluation, |entry| entry.score),
        )
    }
}

impl Search<'_> {
    /// Evaluates `position`, and gathers what is known about it, with the table's `entry`.
    #[inline]
    pub(super) fn node<'a>(
        &mut self,
        position: &'a Position,
        ply: usize,
        query: Query,
        entry: Option<Entry>,
    ) -> Node<'a> {
        let Query {
            depth,
            window,
            expect,
        } = query;
        let raw_evaluation = entry.map_or_else(
            || evaluate(position, self.weights),
            |entry| entry.evaluation,
        );
        let is_calm = !position.king_is_attacked(position.turn());
        let evaluation =
            is_calm.then(|| fade(position, raw_evaluation) + self.history.corrections.of(position));
        let last_turn = ply
            .checked_sub(2)
            .and_then(|ply| self.frames[ply].evaluation);
        self.frames[ply].evaluation = evaluation;
        // `None` is below every score, so getting the king out of attack is an improvement.
        let is_improving = evaluation > last_turn;
        Node {
            position,
            ply,
            depth,
            window,
            expect,
            entry,
            raw_evaluation,
            evaluation,
            is_improving,
        }
    }

    /// Describes `chess_move`, the move with this `order` at `node`.
    #[inline]
    pub(super) fn branch(&self, node: &Node, chess_move: Move, order: usize) -> Branch {
        let (position, child) = (node.position, node.position.after(chess_move));
        self.table.prefetch(child.key());
        let move_key = MoveKey::of(position, chess_move);
        let history_score = || self.history.quiet_history(self.recent(node.ply), move_key);
        Branch {
            chess_move,
            child,
            move_key,
            order,
            quiet_history: (!position.is_loud(chess_move)).then(history_score),
            gives_check: child.king_is_attacked(child.turn()),
        }
    }

    /// Puts the result of searching `node` in the table.
    pub(super) fn remember(&mut self, node: &Node, score: Score, best_move: Option<Move>) {
        let entry = Entry {
            best_move,
            score,
            bound: Bound::of(score, node.window),
            depth: node.depth,
            evaluation: node.raw_evaluation,
        };
        self.table.store(node.position.key(), node.ply, entry);
    }
}
