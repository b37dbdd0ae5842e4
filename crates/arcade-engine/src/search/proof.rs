//! A plain search for a short forced win.
//!
//! Pruning can hide a sacrifice or a zugzwang for a long time. This search prunes nothing, and is
//! still quick, because it evaluates nothing and looks only three moves ahead.

use arcade_chess::{Move, Position};

use super::endings::{FIFTY_MOVES, gives_king_away};

/// The length of the longest win that is proved.
pub(super) const PROOF_PLIES: usize = 5;

/// The first move of the shortest forced win that begins with one of `steps`, and its plies.
pub(super) fn shortest_win(
    root: &Position,
    steps: impl Iterator<Item = Move> + Clone,
) -> Option<(Move, usize)> {
    if root.rules().has_draws() && root.halfmove_clock() + PROOF_PLIES as u32 > FIFTY_MOVES {
        return None;
    }
    (1..=PROOF_PLIES).step_by(2).find_map(|plies| {
        let step = steps
            .clone()
            .find(|&step| loses(&root.after(step), plies - 1))?;
        Some((step, plies))
    })
}

/// Whether the side to move can win within `plies`.
fn wins(position: &Position, plies: usize) -> bool {
    let moves = position.legal_moves();
    moves
        .iter()
        .any(|&step| loses(&position.after(step), plies - 1))
}

/// Whether the side to move has lost, or must lose within `plies`.
fn loses(position: &Position, plies: usize) -> bool {
    if position.board().king(position.turn()).is_none() || position.is_stuck() {
        true
    } else if plies == 0 {
        position.in_check() && position.legal_moves().is_empty()
    } else {
        let moves = position.legal_moves();
        let fails = |&step: &Move| {
            let child = position.after(step);
            gives_king_away(&child) || wins(&child, plies - 1)
        };
        moves.iter().all(fails) && (!moves.is_empty() || position.in_check())
    }
}
