//! History: how often each move has turned out well, so that such moves are tried first.

use arcade_chess::{Move, Position, Role};

use crate::corrections::Corrections;
use crate::running_score::nudge;

/// The number of pairs of a side and a square that it moves to.
const DESTINATIONS: usize = 2 * 64;
/// The number of those pairs when the role of the moving piece counts too.
const PIECE_DESTINATIONS: usize = Role::ALL.len() * DESTINATIONS;
/// A promotion that captures nothing is listed after the roles that can be captured.
const NO_VICTIM: usize = Role::ALL.len();

/// The indexes under which a move is kept in the history tables.
#[derive(Clone, Copy)]
pub(crate) struct MoveKey {
    /// Which piece arrives on which square.
    by_piece: u16,
    /// Which side moves between which squares.
    by_squares: u16,
}

/// The two moves before this one, the latest first. A pass (a null move) is `None`.
pub(crate) type Recent = [Option<MoveKey>; 2];

/// The history score of each move, and the running errors of the evaluation.
pub(crate) struct History {
    /// Quiet moves, by side and by their two squares.
    by_squares: Vec<i16>,
    /// Quiet moves, by a recent move that they follow.
    by_recent: Vec<[i16; PIECE_DESTINATIONS]>,
    /// Loud moves, which are captures and promotions, by what they capture.
    by_victim: Vec<[i16; PIECE_DESTINATIONS]>,
    pub corrections: Corrections,
}

impl MoveKey {
    pub fn of(position: &Position, chess_move: Move) -> Self {
        let role = position
            .board()
            .role_at(chess_move.from)
            .map_or(0, |role| role as usize);
        let by_side = position.turn() as usize * 64 + chess_move.to.index();
        Self {
            by_piece: (role * DESTINATIONS + by_side) as u16,
            by_squares: (chess_move.from.index() * DESTINATIONS + by_side) as u16,
        }
    }

    fn piece_index(self) -> usize {
        self.by_piece.into()
    }
}

impl History {
    pub fn new() -> Self {
        Self {
            by_squares: vec![0; 64 * DESTINATIONS],
            by_recent: vec![[0; PIECE_DESTINATIONS]; PIECE_DESTINATIONS],
            by_victim: vec![[0; PIECE_DESTINATIONS]; NO_VICTIM + 1],
            corrections: Corrections::new(),
        }
    }

    pub fn quiet_history(&self, recent: Recent, move_key: MoveKey) -> i32 {
        let after = |earlier: MoveKey| {
            i32::from(self.by_recent[earlier.piece_index()][move_key.piece_index()])
        };
        let alone = self.by_squares[usize::from(move_key.by_squares)];
        i32::from(alone) + recent[0].map_or(0, after) + recent[1].map_or(0, after)
    }

    pub fn loud_history(&self, position: &Position, chess_move: Move) -> i32 {
        self.by_victim[victim_index(position, chess_move)]
            [MoveKey::of(position, chess_move).piece_index()]
        .into()
    }

    /// Adds `bonus`, which may be negative, to the history score of a quiet move.
    pub fn reward_quiet(&mut self, recent: Recent, move_key: MoveKey, bonus: i32) {
        nudge(
            &mut self.by_squares[usize::from(move_key.by_squares)],
            bonus,
        );
        for earlier in recent.into_iter().flatten() {
            nudge(
                &mut self.by_recent[earlier.piece_index()][move_key.piece_index()],
                bonus,
            );
        }
    }

    /// Adds `bonus`, which may be negative, to the history score of a loud move.
    pub fn reward_loud(&mut self, position: &Position, chess_move: Move, bonus: i32) {
        let by_move = &mut self.by_victim[victim_index(position, chess_move)];
        nudge(
            &mut by_move[MoveKey::of(position, chess_move).piece_index()],
            bonus,
        );
    }
}

/// The bonus for a move that proves best in a search of `depth`.
pub(crate) fn bonus(depth: i32) -> i32 {
    const PER_PLY: i32 = 280;
    const MAX_BONUS: i32 = 2200;
    (PER_PLY * depth - PER_PLY / 2).min(MAX_BONUS)
}

fn victim_index(position: &Position, chess_move: Move) -> usize {
    position
        .victim(chess_move)
        .map_or(NO_VICTIM, |role| role as usize)
}
