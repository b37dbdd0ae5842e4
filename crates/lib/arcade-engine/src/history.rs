//! History: how often each move has turned out well, so that such moves are tried first.

use arcade_chess::{Move, Position, Role};

use crate::corrections::Corrections;
use crate::running_score::nudge;

/// Either side, moving to any square.
const DESTINATIONS: usize = 2 * 64;
/// Each of those, by each role.
const ARRIVALS: usize = Role::ALL.len() * DESTINATIONS;
/// A promotion that captures nothing is listed after the roles that can be captured.
const NO_VICTIM: usize = Role::ALL.len();

/// A move as history knows it.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    /// Which piece arrives on which square.
    by_piece: u16,
    /// Which side moves between which squares.
    by_squares: u16,
}

/// The two moves before this one, the latest first. A pass is `None`.
pub(crate) type Recent = [Option<Arrival>; 2];

/// The merits of moves, and the errors of the evaluation.
pub(crate) struct History {
    /// Quiet moves, by side and by their two squares.
    by_squares: Vec<i16>,
    /// Quiet moves, by a recent move that they follow.
    by_recent: Vec<[i16; ARRIVALS]>,
    /// Loud moves, by what they capture.
    by_victim: Vec<[i16; ARRIVALS]>,
    pub corrections: Corrections,
}

impl Arrival {
    pub fn of(position: &Position, step: Move) -> Self {
        let role = position
            .board()
            .role_at(step.from)
            .map_or(0, |role| role as usize);
        let by_side = position.turn() as usize * 64 + step.to.index();
        Self {
            by_piece: (role * DESTINATIONS + by_side) as u16,
            by_squares: (step.from.index() * DESTINATIONS + by_side) as u16,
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
            by_recent: vec![[0; ARRIVALS]; ARRIVALS],
            by_victim: vec![[0; ARRIVALS]; NO_VICTIM + 1],
            corrections: Corrections::new(),
        }
    }

    pub fn quiet_merit(&self, recent: Recent, arrival: Arrival) -> i32 {
        let after = |earlier: Arrival| {
            i32::from(self.by_recent[earlier.piece_index()][arrival.piece_index()])
        };
        let alone = self.by_squares[usize::from(arrival.by_squares)];
        i32::from(alone) + recent[0].map_or(0, after) + recent[1].map_or(0, after)
    }

    pub fn loud_merit(&self, position: &Position, step: Move) -> i32 {
        self.by_victim[victim_index(position, step)][Arrival::of(position, step).piece_index()]
            .into()
    }

    /// Adds `bonus`, which may be negative, to the merit of a quiet move.
    pub fn reward_quiet(&mut self, recent: Recent, arrival: Arrival, bonus: i32) {
        nudge(&mut self.by_squares[usize::from(arrival.by_squares)], bonus);
        for earlier in recent.into_iter().flatten() {
            nudge(
                &mut self.by_recent[earlier.piece_index()][arrival.piece_index()],
                bonus,
            );
        }
    }

    /// Adds `bonus`, which may be negative, to the merit of a loud move.
    pub fn reward_loud(&mut self, position: &Position, step: Move, bonus: i32) {
        let by_arrival = &mut self.by_victim[victim_index(position, step)];
        nudge(
            &mut by_arrival[Arrival::of(position, step).piece_index()],
            bonus,
        );
    }
}

/// The bonus for a move that proves best in a search of `depth`.
pub(crate) fn bonus(depth: i32) -> i32 {
    const PER_PLY: i32 = 280;
    const LARGEST: i32 = 2200;
    (PER_PLY * depth - PER_PLY / 2).min(LARGEST)
}

fn victim_index(position: &Position, step: Move) -> usize {
    position
        .victim(step)
        .map_or(NO_VICTIM, |role| role as usize)
}
