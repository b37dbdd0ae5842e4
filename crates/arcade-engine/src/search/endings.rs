//! Where a line stops.
//!
//! In Simplified Chess a move may leave its own king attacked. The search treats that as standard
//! chess treats an illegal move, and so never plays on to the capture itself.

use arcade_chess::{Position, Role};

use super::Search;
use crate::eval::officers;
use crate::score::{DRAW, Score, loss_at};

/// A repetition is looked for this many plies back at most.
const LONGEST_CIRCLE: u32 = 100;

impl Search<'_> {
    /// The score of `position` at `ply`, if the line is over there without a look at its moves.
    pub(super) fn ending(&self, position: &Position, ply: usize) -> Option<Score> {
        if position.is_stuck() {
            Some(loss_at(ply))
        } else {
            (self.is_repetition(position) || is_drawn(position)).then_some(DRAW)
        }
    }

    /// Whoever could do better than repeat a position could have done so the first time.
    ///
    /// Simplified Chess has no draws, but a side that is ahead still gains nothing from a circle.
    fn is_repetition(&self, position: &Position) -> bool {
        let reversible_plies = position.halfmove_clock().min(LONGEST_CIRCLE) as usize;
        let mut earlier = self
            .keys
            .iter()
            .rev()
            .take(reversible_plies + 1)
            .step_by(2)
            .skip(2);
        earlier.any(|&key| key == position.key())
    }
}

fn is_drawn(position: &Position) -> bool {
    let is_mate = || position.in_check() && position.legal_moves().is_empty();
    let is_dead = position.rules().has_draws() && position.lacks_mating_material();
    is_dead || position.fifty_moves_pass_in(0) && !is_mate()
}

/// The score of `position` at `ply`, when no move there keeps the king.
pub(super) fn without_safe_moves(position: &Position, ply: usize) -> Score {
    if !position.rules().has_check() {
        // The player moves, and then the king is captured.
        loss_at(ply + 2)
    } else if position.in_check() {
        loss_at(ply)
    } else {
        DRAW
    }
}

/// Whether the opponent's army is so small that one capture may win by rule 7, whatever it costs.
pub(super) fn is_near_rule_7(position: &Position) -> bool {
    const FEW: u32 = 3;
    let (board, them) = (position.board(), !position.turn());
    let free_pawns = || board.pieces(them, Role::Pawn).forward(them) & !board.occupied();
    position.rules().king_alone_loses()
        && !officers(board, them).many()
        && (free_pawns().is_empty() || board.by_color(them).count() <= FEW)
}
