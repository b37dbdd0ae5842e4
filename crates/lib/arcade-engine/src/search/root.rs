//! The top of the search: iterative deepening, and the choice of a move.

use arcade_chess::{Move, Role};

use super::endings::without_safe_moves;
use super::node::Query;
use super::proof::{PROOF_PLIES, shortest_win};
use super::{Report, Search};
use crate::exchange::gain;
use crate::score::{INFINITY, Score, Verdict, Window, is_decisive, is_win, plies_to_end, win_at};

/// The deepest iteration. It leaves room within the longest line for captures at the end.
const MAX_DEPTH: u32 = 100;
/// From this depth on, a search first tries a narrow window round the last score.
const ASPIRATION_DEPTH: i32 = 5;
/// Half the width of that window. It doubles each time that the score falls outside.
const ASPIRATION_MARGIN: Score = 18;
/// Pruning can hide a quicker win, so deepening goes on for this many plies beyond a forced one.
const PLIES_BEYOND_A_WIN: i32 = 6;
/// A search that has come this far can spare the time to look for a short forced win.
const NODES_BEFORE_PROOF: u64 = 60_000;
/// So can one that is allowed this many nodes, since the proof does not use them up.
const BUDGET_FOR_PROOF: u64 = 20_000;

/// A move at the root.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub chess_move: Move,
    /// How much a weak level overrates the move. It never hides a forced win or loss.
    pub bias: Score,
}

/// The best move so far is the first candidate. This is its score, and the line that it leads to.
struct Best {
    score: Score,
    line: Vec<Move>,
}

impl Search<'_> {
    /// Finds the best of the `candidates`, which are legal moves. There is none if they are empty.
    pub fn run(mut self, mut candidates: Vec<Candidate>) -> Option<Report> {
        let root = self.root;
        candidates.sort_by_key(|candidate| -gain(root, candidate.chess_move));
        let first = candidates.first()?.chess_move;
        if root.victim(first) == Some(Role::King) {
            return Some(self.settle(first, win_at(1)));
        }
        candidates.retain(|candidate| !root.after(candidate.chess_move).can_capture_king());
        if candidates.is_empty() {
            return Some(self.settle(first, without_safe_moves(root, 0)));
        }

        Some(self.deepen(&mut candidates))
    }

    /// Iterative deepening: each depth orders the moves for the next, and gives a move to fall back
    /// on.
    fn deepen(&mut self, candidates: &mut [Candidate]) -> Report {
        let mut best = Best {
            score: 0,
            line: vec![candidates[0].chess_move],
        };
        let max_depth = self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) as i32;
        let mut tried_proof = false;
        for depth in 1..=max_depth {
            self.root_depth = depth;
            self.search_with_aspiration(candidates, &mut best);
            if !tried_proof && self.is_time_for_proof(&best, max_depth) {
                tried_proof = true;
                if self.prove_win(candidates, &mut best) {
                    break;
                }
            }
            if self.stopped
                || self.observer.deepened(&self.report(&best)).is_break()
                || self.is_settled(&best)
            {
                break;
            }
        }
        self.report(&best)
    }

    /// Whether the game's end is known, and a deeper search is unlikely to change its distance.
    fn is_settled(&self, best: &Best) -> bool {
        is_decisive(best.score) && self.root_depth >= plies_to_end(best.score) + PLIES_BEYOND_A_WIN
    }

    /// A proof is tried once a win is in sight, or the search is or will be long, or it is at its
    /// `max_depth`.
    fn is_time_for_proof(&self, best: &Best, max_depth: i32) -> bool {
        let is_worth_it = is_win(best.score)
            || self.nodes > NODES_BEFORE_PROOF
            || self.limits.nodes >= Some(BUDGET_FOR_PROOF)
            || self.root_depth == max_depth;
        is_worth_it && !self.stopped && self.root_depth >= PROOF_PLIES as i32
    }

    /// Whether there is a short forced win. If the search has missed it, it becomes the `best`.
    fn prove_win(&mut self, candidates: &[Candidate], best: &mut Best) -> bool {
        let moves = candidates.iter().map(|candidate| candidate.chess_move);
        let win = shortest_win(self.root, moves, self.observer);
        if let Some((chess_move, plies)) = win.filter(|&(_, plies)| win_at(plies) > best.score) {
            *best = Best {
                score: win_at(plies),
                line: vec![chess_move],
            };
        }
        win.is_some()
    }

    /// The report on a `chess_move` whose `score` needs no search.
    fn settle(&mut self, chess_move: Move, score: Score) -> Report {
        self.root_depth = 1;
        self.report(&Best {
            score,
            line: vec![chess_move],
        })
    }

    fn report(&self, best: &Best) -> Report {
        Report {
            depth: self.root_depth as u32 - u32::from(self.stopped),
            nodes: self.nodes,
            verdict: Verdict::of(best.score),
            line: best.line.clone(),
        }
    }

    /// Aspiration windows: a narrow window cuts more, and the score seldom moves far in one ply.
    fn search_with_aspiration(&mut self, candidates: &mut [Candidate], best: &mut Best) {
        let mut window = Window::FULL;
        let mut margin = ASPIRATION_MARGIN;
        let below = |score: Score, margin: Score| (score - margin).max(-INFINITY);
        let above = |score: Score, margin: Score| (score + margin).min(INFINITY);
        if self.root_depth >= ASPIRATION_DEPTH {
            (window.alpha, window.beta) = (below(best.score, margin), above(best.score, margin));
        }
        while !self.stopped {
            let score = self.search_root(candidates, window, best);
            margin *= 2;
            if score <= window.alpha {
                window.alpha = below(score, margin);
            } else if score >= window.beta {
                window.beta = above(score, margin);
            } else {
                break;
            }
        }
    }

    /// Searches each candidate once. One that proves better goes first, even if time then runs out.
    fn search_root(
        &mut self,
        candidates: &mut [Candidate],
        mut window: Window,
        best: &mut Best,
    ) -> Score {
        let node = self.node(self.root, 0, Query::exact(self.root_depth, window), None);
        let mut highest = -INFINITY;
        for order in 0..candidates.len() {
            let Candidate { chess_move, bias } = candidates[order];
            let branch = self.branch(&node, chess_move, order);
            let unbiased = Window {
                alpha: biased(window.alpha, -bias),
                beta: biased(window.beta, -bias),
            };
            let score = biased(
                self.search_branch(&node, &branch, node.depth - 1, unbiased),
                bias,
            );
            if self.stopped {
                break;
            }
            highest = highest.max(score);
            if score > window.alpha {
                window.alpha = score;
                candidates[..=order].rotate_right(1);
                self.adopt_line(&node, chess_move);
                best.score = score;
                best.line.clone_from(&self.frames[0].line);
            }
            if score >= window.beta {
                break;
            }
        }
        highest
    }
}

fn biased(score: Score, bias: Score) -> Score {
    if is_decisive(score) {
        score
    } else {
        score + bias
    }
}
