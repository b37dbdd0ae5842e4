//! A plain search for a short forced win.
//!
//! Pruning can hide a sacrifice or a zugzwang for a long time. This search prunes nothing, and is
//! still quick, because it evaluates nothing and looks only three moves ahead.

use arcade_chess::{Move, Position};

/// The length of the longest win that is proved.
pub(super) const PROOF_PLIES: usize = 5;

/// The positions after which it gives up, which take a few milliseconds. It does not watch the clock.
const MOST_POSITIONS: u32 = 150_000;

struct Prover {
    positions: u32,
}

/// The first move of the shortest forced win that begins with one of `steps`, and its plies.
pub(super) fn shortest_win(
    root: &Position,
    steps: impl Iterator<Item = Move> + Clone,
) -> Option<(Move, usize)> {
    if root.fifty_moves_pass_in(PROOF_PLIES as u32 - 1) {
        return None;
    }
    let mut prover = Prover { positions: 0 };
    (1..=PROOF_PLIES).step_by(2).find_map(|plies| {
        let step = steps
            .clone()
            .find(|&step| prover.loses(&root.after(step), plies - 1))?;
        Some((step, plies))
    })
}

impl Prover {
    /// Whether the side to move can win within `plies`.
    fn wins(&mut self, position: &Position, plies: usize) -> bool {
        let wins = |&step: &Move| self.loses(&position.after(step), plies - 1);
        position.legal_moves().iter().any(wins)
    }

    /// Whether the side to move has lost, or must lose within `plies`.
    fn loses(&mut self, position: &Position, plies: usize) -> bool {
        self.positions += 1;
        if position.board().king(position.turn()).is_none() || position.is_stuck() {
            true
        } else if plies == 0 || self.positions > MOST_POSITIONS {
            position.in_check() && position.legal_moves().is_empty()
        } else {
            let moves = position.legal_moves();
            let fails = |&step: &Move| {
                let child = position.after(step);
                child.can_capture_king() || self.wins(&child, plies - 1)
            };
            moves.iter().all(fails) && (!moves.is_empty() || position.in_check())
        }
    }
}
