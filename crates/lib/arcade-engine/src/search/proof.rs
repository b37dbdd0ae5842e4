//! A plain search for a short forced win.
//!
//! Pruning can hide a sacrifice or a zugzwang for a long time. This search prunes nothing, and is
//! still quick, because it evaluates nothing and looks only three moves ahead.

use arcade_chess::{Move, Position};

use super::{NODES_BETWEEN_STOP_CHECKS, Observer};

/// The length of the longest win that is proved.
pub(super) const PROOF_PLIES: usize = 5;

/// The positions after which it gives up, which take a few milliseconds.
const MAX_POSITIONS: u64 = 150_000;

struct Prover<'a> {
    /// It gives up when none are left, and what is not proved by then counts as false.
    positions_left: u64,
    observer: &'a mut dyn Observer,
}

/// The first move of the shortest forced win that begins with one of `moves`, and its plies.
pub(super) fn shortest_win(
    root: &Position,
    moves: impl Iterator<Item = Move> + Clone,
    observer: &mut dyn Observer,
) -> Option<(Move, usize)> {
    if root.fifty_moves_pass_in(PROOF_PLIES as u32 - 1) {
        return None;
    }
    let mut prover = Prover {
        positions_left: MAX_POSITIONS,
        observer,
    };
    (1..=PROOF_PLIES).step_by(2).find_map(|plies| {
        let chess_move = moves
            .clone()
            .find(|&chess_move| prover.loses(&root.after(chess_move), plies - 1))?;
        Some((chess_move, plies))
    })
}

impl Prover<'_> {
    /// Whether the side to move can win within `plies`.
    fn wins(&mut self, position: &Position, plies: usize) -> bool {
        let wins = |&chess_move: &Move| self.loses(&position.after(chess_move), plies - 1);
        position.legal_moves().iter().any(wins)
    }

    /// Whether the side to move has lost, or must lose within `plies`.
    fn loses(&mut self, position: &Position, plies: usize) -> bool {
        self.count_position();
        if position.board().king(position.turn()).is_none() || position.is_stuck() {
            true
        } else if plies == 0 || self.positions_left == 0 {
            position.in_check() && position.legal_moves().is_empty()
        } else {
            let moves = position.legal_moves();
            let fails = |&chess_move: &Move| {
                let child = position.after(chess_move);
                child.can_capture_king() || self.wins(&child, plies - 1)
            };
            moves.iter().all(fails) && (!moves.is_empty() || position.in_check())
        }
    }

    fn count_position(&mut self) {
        self.positions_left = self.positions_left.saturating_sub(1);
        let is_time_to_check = self.positions_left % NODES_BETWEEN_STOP_CHECKS == 1;
        if is_time_to_check && self.observer.must_stop() {
            self.positions_left = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use arcade_chess::Rules;

    use super::*;

    #[test]
    fn a_proof_is_dropped_when_the_search_must_stop() {
        let fen = "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq";
        let root = Position::from_fen(Rules::Standard, fen).unwrap();
        let plies = |must_stop| {
            let (moves, flag) = (root.legal_moves(), AtomicBool::new(must_stop));
            shortest_win(&root, moves.iter().copied(), &mut &flag).map(|(_, plies)| plies)
        };
        assert_eq!([plies(false), plies(true)], [Some(5), None]);
    }
}
