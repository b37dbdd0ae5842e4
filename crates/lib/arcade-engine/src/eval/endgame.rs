//! Endgames of standard chess in which material misleads: those that are hard to win, and the mate
//! of a bare king.

use arcade_chess::{Bitboard, Board, Color, Position, Role, Square};

use super::officers;
use crate::exchange::piece_value;
use crate::score::Score;

/// What is left of a lead that is too small to win with, as a divisor.
const DRAWISH: Score = 8;
/// The bonus for an endgame that is known to be won.
const KNOWN_WIN: Score = 2000;
/// The bonus for each step that drives a bare king to a corner.
const CORNERING: Score = 30;
/// The bonus for each step that brings the stronger side's king nearer.
const CLOSING_IN: Score = 15;

/// Corrects the `score` that the weights give the side to move.
pub(super) fn adjust(position: &Position, score: Score) -> Score {
    let board = position.board();
    let (leader, sign) = if score > 0 {
        (position.turn(), 1)
    } else {
        (!position.turn(), -1)
    };
    if !position.rules().has_draws() {
        score
    } else if cannot_force_mate(board, leader) {
        score / DRAWISH
    } else if is_bare(board, !leader) && has_mating_force(board, leader) {
        sign * bare_king_score(board, leader)
    } else {
        score
    }
}

/// Whether [`adjust`] may change the score of `position`.
pub(super) fn is_special(position: &Position) -> bool {
    let board = position.board();
    let is_special_for = |color| {
        let is_ahead = material(board, color) >= material(board, !color);
        is_bare(board, !color) && has_mating_force(board, color)
            || is_ahead && cannot_force_mate(board, color)
    };
    position.rules().has_draws() && Color::ALL.into_iter().any(is_special_for)
}

/// Without pawns it takes more than an extra minor piece to win, and more than two knights.
fn cannot_force_mate(board: &Board, color: Color) -> bool {
    board.pieces(color, Role::Pawn).is_empty()
        && (material(board, color) - material(board, !color)
            <= piece_value(Role::Bishop) + piece_value(Role::Pawn) / 2
            || !has_mating_force(board, color))
}

fn has_mating_force(board: &Board, color: Color) -> bool {
    let material = material(board, color);
    material >= piece_value(Role::Rook) && material != 2 * piece_value(Role::Knight)
}

fn is_bare(board: &Board, color: Color) -> bool {
    !board.by_color(color).many()
}

/// The score of `strong_side` against a bare king, which is mated in a corner with the other king
/// near.
fn bare_king_score(board: &Board, strong_side: Color) -> Score {
    let (Some(king), Some(bare_king)) = (board.king(strong_side), board.king(!strong_side)) else {
        return KNOWN_WIN;
    };
    // A lone bishop mates only in a corner of its own colour.
    let bishops = board.by_role(Role::Bishop);
    let needs_bishop =
        material(board, strong_side) == piece_value(Role::Bishop) + piece_value(Role::Knight);
    let suits = |corner: &Square| {
        !needs_bishop || Bitboard::DARK.has(*corner) == (bishops & Bitboard::DARK).any()
    };
    let corners = [0, 7, 56, 63]
        .map(Square::from_index)
        .into_iter()
        .filter(suits);
    let to_corner = corners
        .map(|corner| steps(bare_king, corner))
        .min()
        .unwrap_or(0);
    let pawns = board.by_role(Role::Pawn).count() as Score * piece_value(Role::Pawn);
    KNOWN_WIN + material(board, strong_side) + pawns
        - CORNERING * to_corner
        - CLOSING_IN * steps(king, bare_king)
}

/// The files and ranks between two squares, added up.
fn steps(one: Square, other: Square) -> Score {
    (one.file().abs_diff(other.file()) + one.rank().abs_diff(other.rank())).into()
}

/// The value of the officers of `color`.
fn material(board: &Board, color: Color) -> Score {
    let roles = officers(board, color)
        .into_iter()
        .filter_map(|square| board.role_at(square));
    roles.map(piece_value).sum()
}
