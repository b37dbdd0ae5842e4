//! The pieces that are won and lost along a line of play.

use std::fmt;

use arcade_chess::{Game, Move, Position, Role, Square};
use arcade_core::list;

/// What one side has lost and won, once the even trades are left out.
#[derive(Default)]
pub struct Trade {
    pub lost: Vec<Role>,
    pub won: Vec<Role>,
    /// What promotions have added for this side, less what they have for the other, in pawns.
    promoted: i32,
}

/// A piece on its square. It prints as `the knight on f3`.
#[derive(Clone, Copy)]
pub struct Target {
    pub role: Role,
    pub square: Square,
}

/// The usual value of a piece in pawns. The king's is more than any other's.
pub fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 100,
    }
}

/// What `chess_move` captures and adds by promotion, in pawns.
pub fn gain(position: &Position, chess_move: Move) -> i32 {
    position.victim(chess_move).map_or(0, value) + growth(chess_move)
}

fn growth(chess_move: Move) -> i32 {
    (chess_move.promotion).map_or(0, |role| value(role) - value(Role::Pawn))
}

impl Trade {
    /// What `line` brings the side that makes its first move.
    pub fn of(line: &Game) -> Self {
        let side = line.positions()[0].turn();
        let mut trade = Self::default();
        for (position, chess_move) in line.history() {
            let (sign, ours, theirs) = if position.turn() == side {
                (1, &mut trade.won, &mut trade.lost)
            } else {
                (-1, &mut trade.lost, &mut trade.won)
            };
            if let Some(victim) = position.victim(chess_move) {
                match theirs.iter().position(|&role| value(role) == value(victim)) {
                    Some(place) => drop(theirs.remove(place)),
                    None => ours.push(victim),
                }
            }
            trade.promoted += sign * growth(chess_move);
        }
        trade
    }

    /// What the side has gained in all, in pawns.
    pub fn gain(&self) -> i32 {
        let total = |roles: &[Role]| roles.iter().copied().map(value).sum::<i32>();
        total(&self.won) - total(&self.lost) + self.promoted
    }

    /// Whether the side has won no more than pawns, and so few that they do not pay for a `role`.
    pub fn has_little_for(&self, role: Role) -> bool {
        let has_only_pawns = self.won.iter().all(|&won| won == Role::Pawn);
        self.lost.contains(&role) && has_only_pawns && (self.won.len() as i32) < value(role)
    }
}

impl Target {
    pub fn on(position: &Position, square: Square) -> Option<Self> {
        let role = position.board().role_at(square)?;
        Some(Self { role, square })
    }

    pub fn captured_by(position: &Position, chess_move: Move) -> Option<Self> {
        position.victim(chess_move)?;
        let passed_pawn = Square::new(chess_move.to.file(), chess_move.from.rank());
        Self::on(position, chess_move.to).or_else(|| Self::on(position, passed_pawn))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the {} on {}", self.role, self.square)
    }
}

/// `a rook and two pawns`.
pub fn in_words(roles: &[Role]) -> String {
    let words = |role: Role| match roles.iter().filter(|&&other| other == role).count() {
        0 => None,
        1 if role == Role::Queen => Some("the queen".to_owned()),
        1 => Some(format!("a {role}")),
        2 => Some(format!("two {role}s")),
        count => Some(format!("{count} {role}s")),
    };
    list(Role::ALL.into_iter().rev().filter_map(words), "and")
}
